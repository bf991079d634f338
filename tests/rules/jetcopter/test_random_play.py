"""Random players, with no database."""

from companion.play.perform import actions_for
from companion.rules.jetcopter import ending, sheet
from companion.rules.table import kill_key
from companion.rulesets.jetcopter import JETCOPTERS
from tests.cast import MemoryPlay

MOST_ACTIONS = 600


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
        play = MemoryPlay("jetcopter", "starter", phones=seed % 2, secret=str(seed))
        for command in play.play_out(seed, MOST_ACTIONS):
            check(play.table)
            unused.discard(command.action)
        seed += 1
