"""The same random game twice: once entered rightly, and once with a wrong entry that Adjust puts right later."""

import random
from copy import copy
from dataclasses import replace

import pytest

from companion.play import autopilot
from companion.play.perform import Command
from companion.rules import loss
from companion.rules.charts import Figure
from companion.rules.dice import RollNeeded
from companion.rules.refusals import Refusal
from companion.rules.scoring import Ladder, Scoring
from companion.rules.sources import Source
from companion.rules.squadron.missions import FREE
from tests.books import books, check_log_adds_up
from tests.cast import MemoryPlay
from tests.rules.squadron.games import allied, japanese

RUNGS = tuple(Figure(vp, Source.CLUB) for vp in (7, 4, 2))
MISSION = replace(FREE, scoring=Scoring(ladders=(Ladder("kate", "Kate", RUNGS),)))
ATTACKS = ("fire", "aa", "bomb", "torpedo")
# These would end most games before anything could go wrong in them.
RARE = ("leave", "cloud")


def new_game(seed, cruiser=4, load=2):
    forces = [
        japanese("kate", "Kate A", level=2),
        japanese("kate", "Kate B", load=1),
        japanese("kate", "Kate C", level=4, load=1),
        japanese("peggy", level=4),
        japanese("boat", aa=2, aa_dice=6),
        allied("p-38", level=4, load=load),
        allied("wildcat"),
        allied("cruiser", aa=2, damage=cruiser),
    ]
    return MemoryPlay("squadron", MISSION, forces, secret=str(seed))


def fork(play):
    twin = copy(play)
    twin.lines = list(play.lines)
    return twin


def random_command(play, rng):
    return autopilot.choose("squadron", play.table, rng, avoid=RARE)[1]


def enter_with_dice(play, command, rng):
    """Tap in rolls, which are mostly all or nothing."""
    rolls = {}
    while True:
        try:
            return play.perform(1, replace(command, rolls=rolls, roll_for_me=False))
        except RollNeeded as needed:
            answers = needed.ask.answers
            rolls[needed.ask.name] = rng.choice([answers[0], answers[-1], answers[-1], rng.choice(answers)])


def play_on(right, wrong, rng, steps, leaving_alone):
    """Give both games the same commands. None is for or against the plane whose sheet is wrong."""
    for _ in range(steps):
        command = random_command(right, rng)
        if leaving_alone in (command.plane, command.choices.get("target")):
            continue
        trials = fork(right), fork(wrong)
        try:
            for trial in trials:
                trial.perform(1, command)
        except Refusal:
            continue
        if not any(trial.table.over for trial in trials):
            right, wrong = trials
    return right, wrong


def mistype_a_roll(seed, rng, actions):
    """Two games that have just parted over one command's dice, with that command and the plane that it touched."""
    play = new_game(seed)
    while not play.table.over:
        command = random_command(play, rng)
        if command.action in actions and rng.random() < 0.7:
            right, wrong = fork(play), fork(play)
            enter_with_dice(right, command, rng)
            enter_with_dice(wrong, command, rng)
            if books(right.table) != books(wrong.table):
                return right, wrong, command, command.choices.get("target", command.plane)
        play.perform(1, command)
    return None


def put_right(wrong, rightly, command, turn, lost_before, rng):
    """Make the taps that a player would, who knows how the plane's sheet should read."""
    who, newly_lost = rightly.number, rightly.destroyed and not wrong[rightly.number].destroyed
    by = "crashed" if command.action == "stall" else command.plane
    when = {"turn": turn, "before": next_kate(wrong, turn, lost_before)}
    if newly_lost and rng.random() < 0.5:
        wrong.do("adjust", who, what="status", value="destroyed", by=by, **when)
    elif command.action == "stall":
        facts = {"now": "crashed", **when} if newly_lost else {}
        wrong.do("adjust", who, what="level", value=rightly.count("level"), **facts)
    else:
        facts = {"by": by, **when} if newly_lost else {}
        wrong.do("adjust", who, what="damage", value=rightly.count("damage"), **facts)


def next_kate(play, turn, lost_before):
    """The first Kate to go down in that turn after the mistake, or 0."""
    kates = [plane for plane, fact in loss.in_order(play.table) if plane.type.key == "kate" and fact.turn == turn]
    return next((plane.number for plane in kates if plane.number not in lost_before), 0)


def finish_alike(right, wrong, rng):
    assert books(wrong.table) == books(right.table)
    for step in range(40):
        if right.table.over:
            break
        command = random_command(right, rng) if step < 39 else Command("end", force=True)
        for play in (right, wrong):
            play.perform(1, command)
    assert books(wrong.table) == books(right.table)
    assert wrong.table.over
    check_log_adds_up(right)
    check_log_adds_up(wrong)


def maybe_end(right, wrong, rng):
    """Some mistakes come to light only in the debrief."""
    if rng.random() < 0.3:
        for play in (right, wrong):
            play.do("end", force=True)


def put_right_later(right, wrong, command, victim, rng):
    turn = right.table.turn
    lost_before = {plane.number for plane in wrong.table.planes if plane.destroyed}
    right, wrong = play_on(right, wrong, rng, rng.randint(0, 25), leaving_alone=victim)
    maybe_end(right, wrong, rng)
    put_right(wrong, right[victim], command, turn, lost_before, rng)
    finish_alike(right, wrong, rng)


@pytest.mark.parametrize(("actions", "seeds"), [(ATTACKS, 6), (("bomb", "torpedo"), 6), (("stall",), 4)])
def test_a_wrong_roll_put_right_later_leaves_the_same_books(actions, seeds):
    losses_in_dispute = 0
    for seed in range(seeds):
        rng = random.Random(seed)
        if not (parted := mistype_a_roll(seed, rng, actions)):
            continue
        one, other, command, victim = parted
        losses_in_dispute += one[victim].destroyed != other[victim].destroyed
        # Either roll may have been the right one.
        put_right_later(fork(one), fork(other), command, victim, rng)
        put_right_later(fork(other), fork(one), command, victim, rng)
    assert losses_in_dispute


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("who", "mistake", "choices"), [("Cruiser", {"cruiser": 9}, {"damage": 4}), ("P-38J", {"load": 0}, {"load": 2})]
)
def test_a_wrong_set_up_choice_put_right_later_leaves_the_same_books(seed, who, mistake, choices):
    rng = random.Random(seed)
    right, wrong = new_game(seed), new_game(seed, **mistake)
    for play in (right, wrong):
        play.do("torpedo", "Kate A", {"strike": 6, "ship-hit": 6})
    right, wrong = play_on(right, wrong, rng, 20, leaving_alone=right[who].number)
    maybe_end(right, wrong, rng)
    wrong.do("adjust", who, what="set-up", **choices)
    finish_alike(right, wrong, rng)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("status", ["left", "landed"])
def test_a_wrong_exit_put_right_later_leaves_the_same_books(seed, status):
    rng = random.Random(seed)
    right, wrong = new_game(seed), new_game(seed)
    if status == "left":
        wrong.do("leave", "Kate A")
    else:
        wrong.do("order", "Kate A", pitch="land", turn=0)
    for play in (right, wrong):
        play.do("next")
    right, wrong = play_on(right, wrong, rng, 15, leaving_alone=1)
    maybe_end(right, wrong, rng)
    wrong.do("adjust", "Kate A", what="status", value="flying", level=2)
    finish_alike(right, wrong, rng)
