"""Records random games of every mission as a release plays them, for later engines to replay.

Copy this folder into a checkout of the release, and there run `python -m tests.recorded.record FILE`.
It uses only what version 0.1.0 published. A kept file never changes.
"""

import gzip
import json
import os
import random
import sys
from dataclasses import asdict, replace
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.core.management import call_command  # noqa: E402

from companion.models import Game  # noqa: E402
from companion.play import autopilot, seats, store  # noqa: E402
from companion.play.perform import Command, actions_for, perform  # noqa: E402
from companion.play.secrets import view_for  # noqa: E402
from companion.play.setup import SCOREKEEPER, deal_seats, sides_in_play, start_game  # noqa: E402
from companion.rules.missions import Entry  # noqa: E402
from companion.rules.refusals import Refusal  # noqa: E402
from companion.rulesets import RULESETS  # noqa: E402
from tests.recorded import state  # noqa: E402

WAYS = ("one phone", "own phones", "a seat on paper")
MOST_STEPS = 400
# How often a player does what the autopilot never would: corrects, or overrules.
UNRULY = 0.12


def free_forces(ruleset, mission, rng):
    types = [row.key for row in ruleset.charts["aircraft"]]
    sides = mission.sides[: rng.randint(2, len(mission.sides))]
    return [Entry(side.key, rng.choice(types)) for side in sides for _ in range(2)]


def unruly(rules, table, rng):
    """A seat and a forced command, whose choices may be any on the form."""
    view = view_for(table, rng.choice([seat for seat in table.seats if not seat.on_paper]))
    offered = [(action, plane) for action, plane in autopilot.offers(rules, view) if action.key != "end"]
    action, plane = rng.choice(offered or [(actions_for(rules)["end"], None)])
    choices = {}
    while unfilled := [item for item in action.form(choices, view, plane).fields.items() if item[0] not in choices]:
        name, field = unfilled[0]
        greyed = [choice.value for choice in getattr(field, "choices", ()) if choice.forbidden]
        choices[name] = rng.choice(greyed) if greyed else autopilot.choose_value(field, rng)
    # In Missions 5 and 7 the release took any plane put in reserve for Mission 6's Alert-5.
    if choices.get("value") == "reserve":
        choices["value"] = "flying"
    return view.me.number, Command(action.key, plane.number if plane else 0, choices, roll_for_me=True, force=True)


def choices_of(rules, table, seat, command):
    """As the rule takes them, or as the form read them where the release then packed them into an object."""
    view = view_for(table, table.seats[seat - 1])
    plane = view.plane(command.plane) if command.plane else None
    form = actions_for(rules)[command.action].form(command.choices, view, plane)
    assert form.is_valid()
    return form.cleaned_data if "aim" in form.choices() else form.choices()


def play(game, rng, see):
    """Yields each step until the game ends, as the host makes it do if it drags on."""
    for count in range(MOST_STEPS + 20):
        table = store.load(store.find_game(game.id))
        if table.over:
            return
        try:
            if count >= MOST_STEPS:
                seat, command = 1, Command("end", force=True)
            else:
                seat, command = (unruly if rng.random() < UNRULY else autopilot.choose)(game.rules, table, rng)
            entry = perform(game.id, seat, command)
        except (Refusal, autopilot.Stuck):
            continue
        choices = choices_of(game.rules, table, seat, command)
        rolls = {name: result for name, _, result, _ in entry.dice}
        after = see(store.load(store.find_game(game.id)), command, entry)
        yield [seat, command.action, command.plane, choices, command.force, rolls, after]


def record(ruleset, mission, way, seed, see=lambda table, command, entry: state.fingerprint(table)):
    rng = random.Random(f"{ruleset.key} {mission.key} {way} {seed}")
    forces = free_forces(ruleset, mission, rng) if mission.free else None
    switches = [switch.key for switch in ruleset.switches_for(mission) if rng.random() < 0.45]
    sides = sides_in_play(mission, forces or mission.forces)
    dealt = (SCOREKEEPER,) if way == WAYS[0] else deal_seats(sides, {sides[0].key: rng.randint(1, 2)})
    game = start_game(ruleset, mission, forces, switches, dealt)
    secret = f"{rng.getrandbits(64):x}"
    Game.objects.filter(pk=game.id).update(secret=secret)
    if way == WAYS[2]:
        seats.set_on_paper(game.id, len(dealt), True)
    start = store.load(store.find_game(game.id))
    return {
        "rules": ruleset.key,
        "mission": mission.key,
        "way": way,
        "forces": forces and [asdict(replace(entry, options={})) for entry in forces],
        "switches": switches,
        "seats": start.seats,
        "secret": secret,
        "start": state.fingerprint(start),
        "steps": list(play(game, rng, see)),
        "result": state.result(store.load(store.find_game(game.id))),
    }


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    games = [
        record(ruleset, mission, way, seed)
        for ruleset in RULESETS.values()
        for mission in ruleset.missions
        for way in WAYS
        # As many games again where there are few missions.
        for seed in range(1 if len(ruleset.missions) > 2 else 2)
    ]
    lines = "".join(json.dumps(game, separators=(",", ":")) + "\n" for game in games)
    Path(sys.argv[1]).write_bytes(gzip.compress(lines.encode(), mtime=0))
