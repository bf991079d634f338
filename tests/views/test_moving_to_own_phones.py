"""A game on one phone moves to the players' own."""

import random
from dataclasses import replace

import pytest

from companion.play import autopilot, setup, store
from companion.play.perform import NotAllowed
from companion.rules import own_phones
from companion.rules.lineup import deal_seats
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from tests.cast import HTMX, MemoryPlay, Play
from tests.twins import fetch
from tests.umpired import MISSIONS

pytestmark = pytest.mark.django_db


def move(play, **choices):
    return play.browser(1).post(f"{play.url}own-phones/", choices)


def sheets(table):
    return [replace(plane, seat=0) for plane in table.planes], table.scores, table.turn


@pytest.mark.postgres
@pytest.mark.parametrize("rules", RULESETS)
def test_nothing_is_lost_and_the_scorekeeper_s_phone_is_the_host_s(rules):
    play = Play(rules, MISSIONS[rules])
    for _, _ in zip(range(12), play.play_out(), strict=False):
        pass
    play.browser(1)
    before, log = play.table, play.log(None)
    first, second = (side.key for side in before.sides)
    assert "Move to own phones" in fetch(play, 1, "menu/", headers=HTMX)
    for _ in range(2):
        assert move(play, my_side=second, **{f"players_{first}": 2}).url == f"{play.url}players/"
    table = play.table
    assert sheets(table) == sheets(before)
    assert play.log(None).startswith(f"{log} The game moves to own phones")
    assert [(seat.side, seat.host, seat.taken) for seat in table.seats] == [
        (second, True, True),
        (first, False, False),
        (first, False, False),
    ]
    assert all(table.seat_of(plane).side == plane.side for plane in table.planes)
    assert "Pick a seat" in fetch(play, None, "")
    assert "Move to own phones" not in fetch(play, 1, "menu/", headers=HTMX)
    while not play.table.over:
        play.do("end", force=True)
    assert not store.load(setup.rematch(play.id)).scorekeeper


@pytest.mark.parametrize(("rules", "switches"), [*((rules, None) for rules in RULESETS), ("topgun", ["radar"])])
def test_play_goes_on_from_any_moment(rules, switches):
    for actions in range(0, 16, 4):
        play, rng = MemoryPlay(rules, MISSIONS[rules], switches=switches), random.Random(actions)
        for _, _ in zip(range(actions), play.play_out(actions), strict=False):
            pass
        if play.table.over:
            continue
        turn = play.table.turn
        play.table = own_phones.move(play.table, deal_seats(play.table.sides, {}), this_turn=True)
        while not play.table.over and play.table.turn == turn:
            play.perform(*autopilot.choose(rules, play.table, rng))
        assert play.table.over or play.table.phase == "landing" or not play.table.scorekeeper


@pytest.mark.parametrize(("rules", "phase"), [("topgun", "plot"), ("gnatz", "scramble"), ("squadron", "orders")])
def test_an_untouched_turn_is_plotted_on_the_phones_unless_the_host_says_next_turn(rules, phase):
    now, later = Play(rules, MISSIONS[rules]), Play(rules, MISSIONS[rules])
    move(now)
    move(later, this_turn="False")
    assert (now.table.phase, now.table.scorekeeper, later.table.scorekeeper) == (phase, False, True)


def test_a_turn_under_way_is_finished_by_the_host_and_undo_reaches_back_into_it():
    play = Play("topgun", "mission-3")
    enemy = play.table.enemies(play[1])[0].number
    play.do("plot", enemy, code="5-3")
    assert "you finish it on this phone" in fetch(play, 1, "own-phones/")
    move(play)
    play.undo()
    assert not play[enemy].records
    with pytest.raises(NotAllowed):
        play.do("next", seat=2)
    play.do("plot", enemy, seat=1, code="5-4")
    play.do("next")
    assert (play.table.phase, play.offered("plot", enemy, seat=1)) == ("plot", False)
    play.undo()
    assert (play.table.phase, play.offered("plot", enemy, seat=1)) == ("fly", True)


def test_undo_cannot_give_a_plane_back_to_the_scorekeeper():
    play = Play("reich", "starter")
    last = play.table.planes[-1].number
    play.do("names", last, name="Otto")
    move(play)
    with pytest.raises(Refusal, match="Use Adjust instead"):
        play.undo()
    assert play[last].seat == 2


def test_a_hidden_plane_is_then_kept_from_the_host_of_the_other_side():
    play = Play("topgun", "mission-5")
    hidden = next(plane for plane in play.table.planes if plane.hidden).number
    play.do("names", hidden, name="Ghost")
    assert "You have seen the hidden planes" in fetch(play, 1, "own-phones/")
    move(play, my_side="american")
    for page in ("", "log/", "players/", "menu/", "sheets.html"):
        assert "Ghost" not in fetch(play, 1, page)
    assert "Ghost" in fetch(play, 2, "")


def test_the_scorekeeper_may_become_the_umpire():
    play = Play("squadron", "starter")
    move(play, my_side="(umpire)")
    assert (play.table.umpire.taken, len(play.table.seats)) == (True, 3)
    assert "sees no secrets" in play.log(None)
    assert play.offered("add-plane")


def test_only_the_scorekeeper_of_a_game_under_way_can_move_it():
    play = Play("jetcopter", "starter")
    assert play.browser(None).post(f"{play.url}own-phones/").status_code == 403
    assert "Your side must be one of" in move(play, my_side="moon").text
    play.do("end")
    assert move(play).status_code == 409
    assert len(play.table.seats) == 1
