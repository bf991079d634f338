"""Random players, with no database."""

import pytest

from companion.play.perform import actions_for
from companion.rules.jetcopter import sheet
from companion.rules.table import kill_key
from companion.rulesets.jetcopter import JETCOPTERS
from tests.books import check_log_adds_up
from tests.cast import AMBUSH_ACTIONS, MemoryPlay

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
    assert not (table.over and any(debt.waive for debt in table.rulebook.owed(table)))


def test_random_games_end_keep_their_sheets_straight_and_use_every_action():
    unused, seed = {action.key for action in JETCOPTERS.actions} - AMBUSH_ACTIONS, 0
    while seed < 8 or unused:
        assert seed < 40, f"Never taken: {unused}"
        play = MemoryPlay("jetcopter", "starter", phones=seed % 2, secret=str(seed))
        for command in play.play_out(seed, MOST_ACTIONS):
            check(play.table)
            unused.discard(command.action)
        seed += 1


def due(table):
    """Each marker of a roll or a bomb that is owed, by its jetcopter."""
    return {
        plane.number: {kind for kind, _ in plane.markers if kind in sheet.OWED or kind.startswith("bomb ")}
        for plane in table.planes
    }


@pytest.mark.parametrize("on_paper", [(), (2,), (3,), (3, 4), (2, 3, 4)])
def test_with_any_mix_of_paper_and_phones_nothing_owed_is_lost(on_paper):
    for seed in range(2):
        play = MemoryPlay("jetcopter", "starter", phones=2, secret=f"{on_paper} {seed}")
        for seat in on_paper:
            play.put_on_paper(seat)
        before = play.table
        for command in play.play_out(seed, MOST_ACTIONS):
            table = play.table
            if command.action in ("next", "finish"):
                assert due(table) == due(before)
            if on_paper:
                assert not any(play.offered("next", seat=seat) for seat in (2, 3, 4))
            for debt in () if table.over else table.rulebook.owed(table):
                keeper = 1 if debt.plane.seat in on_paper else debt.plane.seat
                buttons = [button for prompt in JETCOPTERS.prompts(play.view(keeper)) for button in prompt.buttons]
                assert (debt.action, debt.plane.number) in [(button.action, button.plane) for button in buttons]
                assert play.offered(debt.action, debt.plane.number, seat=keeper)
            before = table
        assert not any(due(play.table).values())
        check_log_adds_up(play)
