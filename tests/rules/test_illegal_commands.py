"""The engine, with no form before it, refuses what is illegal and leaves the table as it was.

Each command is a legal one from a recorded game, spoilt in one way chosen by a seeded generator.
"""

import random
from collections import defaultdict
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import pytest

from companion.play.perform import actions_for
from companion.rules import engine
from companion.rules.engine import Command, Dice
from companion.rules.games import RULEBOOKS
from companion.rules.refusals import Refusal
from companion.rules.table import Table
from tests.cast import AMBUSH_ACTIONS, MemoryPlay
from tests.recorded import state
from tests.recorded.replay import recordings, replay

each_game = pytest.mark.parametrize("rules", RULEBOOKS)
MOMENTS_FOR_EACH_RULE = 12
# No choice takes any of these. The text has a control character and is too long for any note.
NONSENSE = ("\x07" + "x" * 300, -5000, 5000, 1.5, {"a": 1}, ["nonsense"])


class Moment(NamedTuple):
    table: Table
    seat: int
    command: Command


@cache
def moments(rules):
    """For each rule, some moments at which it was played."""
    found = defaultdict(list)
    for game in recordings(rules):
        played = [
            Moment(table, seat, Command(action, plane, choices, force))
            for table, (seat, action, plane, choices, force, *_) in zip(replay(game), game["steps"], strict=False)
        ]
        # A replay that a mended fault cuts short can end on a step that is no longer legal.
        if not outcome(*played[-1]):
            played.pop()
        for moment in played:
            found[moment.command.action].append(moment)
    for moment in radar_moments() if rules == "topgun" else ():
        found[moment.command.action].append(moment)
    rng = random.Random(rules)
    return {action: rng.sample(seen, min(len(seen), MOMENTS_FOR_EACH_RULE)) for action, seen in found.items()}


def radar_moments():
    """The recorded games are older than the radar, so its own rules are played here."""
    play = MemoryPlay("topgun", "mission-6", switches=["radar", "terrain", "elevation"], phones=1)
    for action, choices in (
        ("size-mat", {"columns": 15, "rows": 25}),
        ("mark-terrain", {"at": "0812", "height": 2}),
        ("place", {"target": 1, "at": "0720NE", "level": 4}),
        ("overrule", {"subject": 1, "kind": "tail", "target": play["MiG-28 A"].number, "holds": True}),
    ):
        if action == "overrule":
            play.do("next", seat=1)
            play.do("next", seat=2)
        yield Moment(play.table, 1, Command(action, 0, choices))


def every_moment(rules):
    return [moment for some in moments(rules).values() for moment in some]


def outcome(table, seat, command):
    """The next table, or None if the command is refused. Either way the table given must be untouched."""
    before = state.fingerprint(table), dict(table.attempts)
    try:
        return engine.step(table, seat, command, Dice(secret="fixed"))
    except Refusal as refusal:
        message = str(refusal)
    finally:
        assert (state.fingerprint(table), dict(table.attempts)) == before
    assert message.endswith("."), message
    return None


def forced(command, **choices):
    return replace(command, choices={**command.choices, **choices}, force=True)


@each_game
def test_the_moments_cover_every_rule_that_random_players_use(rules):
    used = {key for key, action in actions_for(rules).items() if action.weight}
    if rules != "topgun":
        used -= AMBUSH_ACTIONS
    if rules == "gnatz":
        used.remove("bomb")  # Its usual load has none, so no recorded game drops one.
    if rules == "reich":
        # No Sturmbock in the recorded games rams. The game's own tests try illegal rams.
        used.remove("ram")
    if rules == "jetcopter":
        # The recorded games have none of these, so the game's own tests spoil them.
        used -= {"crash-over", "cargo-falls", "car-back"}
    assert used <= set(moments(rules))
    for table, seat, command in every_moment(rules):
        assert outcome(table, seat, command), command


@each_game
def test_a_command_from_the_wrong_seat_or_for_the_wrong_plane_is_refused(rules):
    for table, seat, command in every_moment(rules):
        command = forced(command)
        assert not outcome(table, None, command)
        assert not outcome(table, 99, command)
        assert not outcome(table, seat, replace(command, action="barrel-roll"))
        assert not outcome(table, seat, replace(command, plane=99))
        assert not outcome(table, seat, replace(command, plane=0 if command.plane else 1))
        for other in table.seats:
            if command.plane and other.side != table.plane(command.plane).side and not other.host:
                assert not outcome(table, other.number, command), command


@each_game
def test_a_choice_that_is_nonsense_or_unknown_is_refused(rules):
    for table, seat, command in every_moment(rules):
        assert not outcome(table, seat, forced(command, colour="red")), command
        assert not outcome(table, seat, forced(command, table="red")), command
        for name in command.choices:
            for nonsense in NONSENSE:
                assert not outcome(table, seat, forced(command, **{name: nonsense})), (command, name, nonsense)


@each_game
def test_no_attack_is_made_on_a_wingman(rules):
    tried = 0
    for table, seat, command in every_moment(rules):
        # A bomb comes down on whoever is under it.
        if command.plane and "target" in command.choices and command.action != "bomb-lands":
            for wingman in table.planes_of(table.plane(command.plane).side):
                assert not outcome(table, seat, forced(command, target=wingman.number)), command
                tried += 1
    assert tried > 20


@each_game
def test_a_rule_that_is_not_open_refuses_by_itself(rules):
    rng, tried = random.Random(rules), 0
    for table, seat, _ in rng.sample(every_moment(rules), 100):
        view = engine.view(table, seat)
        for action, examples in moments(rules).items():
            rule, command = table.rulebook.rule[action], forced(rng.choice(examples).command)
            plane = rng.choice(view.planes) if rule.for_plane and view.planes else None
            if table.over or rule.for_plane != bool(plane) or rule.open_to(view, plane):
                continue
            assert not outcome(table, seat, replace(command, plane=plane.number if plane else 0)), command
            # Whose plane it is, and who is the host, are the engine's to check. The rest is the rule's own.
            if (view.controls(plane) if plane else view.me.host) and (view.me.host or not rule.host_only):
                with pytest.raises(Refusal):
                    rule.apply(replace(table, me=view.me, forcing=True), plane, Dice(secret="x"), command.choices)
                tried += 1
    assert tried > 100


def as_tapped(command):
    """Jetcopters' form takes a speed as its tens and its units."""
    speed = command.choices.get("speed") if command.action == "fly" else None
    return {**command.choices, "speed": speed - speed % 10, "units": speed % 10} if speed else command.choices


@each_game
def test_the_engine_takes_no_choice_that_the_form_would_not(rules):
    """Choices are swapped for others that were legal elsewhere, or for small numbers."""
    rng, refused = random.Random(rules), 0
    for action, examples in moments(rules).items():
        values = defaultdict(list)
        for example in examples:
            for name, value in example.command.choices.items():
                values[name] += [value, rng.randint(-3, 13)] if type(value) is int else [value]
        for table, seat, legal in examples:
            for name, others in values.items():
                for value in rng.sample(others, min(3, len(others))):
                    command = forced(legal, **{name: value})
                    if after := outcome(table, seat, command):
                        check_against_form(actions_for(rules)[action], Moment(table, seat, command), after)
                    else:
                        refused += 1
    assert refused > 50


def check_against_form(action, moment, after):
    """Each choice is one that the form accepts, or one that it does not ask for and that made no difference."""
    table, seat, command = moment
    view = engine.view(table, seat)
    # The damage form of Defence of the Reich has a field for each of the totals.
    totals = command.choices.get("totals", {})
    form = action.form({**as_tapped(command), **totals}, view, view.find_plane(command.plane))
    assert not set(form.errors) & {*command.choices, *totals}, (command, form.errors)
    assert {part for part, points in totals.items() if points} <= set(form.fields), command
    # Top Gun's forms ask for a place as a hex and a facing.
    in_parts = {"totals", "at"} if "facing" in form.fields else {"totals"}
    assert "at" not in command.choices or not set(form.errors) & {"hex", "facing"}, (command, form.errors)
    asked = {name: value for name, value in command.choices.items() if name in form.fields or name in in_parts}
    if asked != command.choices:
        without = outcome(table, seat, replace(command, choices=asked))
        assert without, command
        assert (state.fingerprint(without), without.lines) == (state.fingerprint(after), after.lines), command
