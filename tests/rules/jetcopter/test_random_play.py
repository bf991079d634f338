"""Random players, straight on the rules, with no database."""

import random
from dataclasses import replace

from companion.play import autopilot
from companion.play.perform import actions_for
from companion.play.secrets import seat_numbered, view_for
from companion.play.setup import SCOREKEEPER, deal_seats, lay_table
from companion.rules.dice import Dice
from companion.rules.jetcopter import ending, sheet
from companion.rules.table import kill_key
from companion.rulesets.jetcopter import JETCOPTERS

STARTER = JETCOPTERS.mission["starter"]
MOST_ACTIONS = 600


def play_out(seed):
    rng, seats = random.Random(seed), deal_seats(STARTER.sides[:2], {}) if seed % 2 else (SCOREKEEPER,)
    table = lay_table(JETCOPTERS, STARTER, JETCOPTERS.charts, seats=seats)
    for _ in range(MOST_ACTIONS):
        seat, command = autopilot.choose("jetcopter", table, rng)
        view, action = view_for(table, seat_numbered(table, seat)), actions_for("jetcopter")[command.action]
        plane = view.plane(command.plane) if command.plane else None
        form, dice = action.form(command.choices, view, plane), Dice({}, str(seed), table, command.plane)
        assert form.is_valid()
        table = action.apply(replace(table, me=view.me, lines=()), plane, dice, form.choices())
        table = dice.counted(JETCOPTERS.settle(table))
        yield action.key, table
        if table.over:
            return
    raise AssertionError(f"Game {seed} did not end.")


def check(table):
    assert JETCOPTERS.settle(table) == table
    assert table.lines
    for prompt in JETCOPTERS.prompts(table):
        assert {button.action for button in prompt.buttons} <= set(actions_for("jetcopter"))
    for plane in table.planes:
        assert all(0 <= track.value <= track.capacity for track in plane.tracks.values())
        assert plane.destroyed == (kill_key(plane) in table.scores)
        if sheet.on_table(table, plane):
            assert plane.count("points")
            assert plane.flying == (sheet.altitude(plane) != "ground")
        else:
            assert not any(map(plane.marker, sheet.OWED))
    assert not (table.over and ending.unsettled(table))


def test_random_games_end_keep_their_sheets_straight_and_use_every_action():
    unused, seed = {action.key for action in JETCOPTERS.actions}, 0
    while seed < 8 or unused:
        assert seed < 40, f"Never taken: {unused}"
        for action, table in play_out(seed):
            check(table)
            unused.discard(action)
        seed += 1
