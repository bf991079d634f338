"""The plotting clock, and the moves that it makes."""

import time

import pytest

from companion.play import bandit_seats, undo
from companion.play.perform import Command, Invalid
from companion.rules import clock
from companion.rules.gnatz import plotting as gnatz
from companion.rules.missions import Entry
from companion.rules.refusals import Refusal
from companion.rules.squadron import sheet as squadron
from companion.rules.topgun import sheet
from companion.rules.topgun.default_plot import default_plot
from companion.rules.topgun.positions import moving, where
from companion.rules.topgun.positions.hexes import Hex
from tests.twins import fetch
from tests.umpired import PLOTS, UMPIRE, MemoryUmpired, StoredUmpired

pytestmark = pytest.mark.django_db
DUEL = [Entry("american", "f-14", "Blue"), Entry("soviet", "mig-28", "Red")]


@pytest.fixture
def wait(monkeypatch):
    now = [int(time.time())]
    monkeypatch.setattr(time, "time", lambda: now[0])

    def passes(seconds):
        now[0] += seconds

    return passes


def polled(play, seat=None):
    return play.browser(seat).get(f"{play.url}poll/").json()["version"]


@pytest.mark.postgres
@pytest.mark.parametrize("rules", PLOTS)
def test_time_runs_out_once_at_anyone_s_poll_with_the_umpire_s_phone_away(rules, wait):
    play = StoredUmpired(rules)
    play.do("clock", allowed=30)
    wait(29)
    version = polled(play)
    assert ">0:01<" in fetch(play, None, "screen/")
    wait(1)
    assert polled(play) == polled(play) == version + 1
    assert not clock.is_plotting(play.table)
    assert all(plane.record(PLOTS[rules], 1).data for plane in play.table.flying if play.ruleset.crewed(plane.type))
    assert play.log(None).count("Time is up") == 1
    assert play.game.clock_ends == 0


def test_the_clock_starts_afresh_each_turn_on_restart_and_on_undo(wait):
    play = StoredUmpired("topgun", "mission-1")

    def left():
        return play.game.clock_ends and play.game.clock_ends - time.time()

    play.do("clock", allowed=45)
    wait(20)
    play.do("plot", 1, code="2-4")
    assert left() == 25
    play.do("clock", allowed=45)
    assert left() == 45
    wait(45)
    polled(play, 2)
    assert [str(sheet.plot_of(plane, 1)) for plane in play.table.planes] == ["2-4", "5-3"]
    play.undo(UMPIRE)
    assert (left(), play[2].records) == (45, {})
    play.do("time-up")
    wait(500)
    play.do("next", seat=2)
    play.do("next", seat=3)
    assert (play.table.turn, left()) == (2, 45)
    assert undo.undo_on_offer(play.game, play.view(3)), "the clock's starting is no action, and blocks no undo"
    play.do("clock", allowed=0)
    assert left() == 0
    play.undo(UMPIRE)
    play.do("end")
    assert left() == 0


def test_the_bandit_keeps_its_own_plot_and_flies_a_plane_added_to_its_seat(wait):
    play = StoredUmpired("topgun", "mission-1", switches=["radar"])
    play.do("next", force=True)
    bandit_seats.hand_over(play.id, 3, "rookie")
    play.perform(UMPIRE, Command("add-plane", choices={"side": "soviet", "seat": 3}))
    play.do("clock", allowed=30)
    bandit_seats.answer(play.id)
    wait(30)
    polled(play)
    assert play.log(None).count("has no plot") == 1
    assert where.judged(play.table)


def test_only_games_with_secret_plots_have_a_clock_and_it_has_limits():
    for play in (MemoryUmpired("reich"), MemoryUmpired("jetcopter"), MemoryUmpired("topgun", switches=["battletech"])):
        assert not play.offered("clock")
    play = MemoryUmpired("gnatz")
    with pytest.raises(Invalid, match="from 0 to 600"):
        play.do("clock", allowed=601)
    with pytest.raises(Refusal, match="at least 10 seconds"):
        play.do("clock", allowed=3)


def test_top_gun_flies_straight_at_its_speed_even_while_it_awaits_a_hint():
    play = MemoryUmpired("topgun", "free-flight-deck", DUEL, [])
    play.do("plot", "Blue", code="2-5")
    play.do("time-up")
    play.do("next", force=True)
    play.do("tail", "Blue", target="Red")
    play.do("time-up")
    assert [str(sheet.plot_of(plane, 2)) for plane in play.table.planes] == ["5-5", "5-3"]


def test_top_gun_guesses_no_level():
    play = MemoryUmpired("topgun", "free-flight-deck", DUEL, ["elevation"])
    play.table = play.table.set_track(1, "level", 0)
    play.do("time-up")
    assert "Still to be plotted, now in the open: Blue" in play.log(None)
    assert play["Blue"].flying


def test_with_the_radar_the_default_leaves_the_mat_only_where_every_level_plot_would():
    play = MemoryUmpired("topgun", "free-flight-deck", DUEL, ["radar"])
    play.do("next", force=True)
    turned = 0
    for place in (Hex(1, 1), Hex(2, 3), Hex(10, 2), Hex(18, 11), Hex(19, 21)):
        for facing in range(6):
            for speed in (1, 4, 6):
                table = where.put(play.table, 1, place.facing(facing)).set_track(1, "speed", speed)
                plane = table.plane(1)
                staying = [
                    plot for plot in sheet.handling(table, plane).legal() if not moving.outlook(table, plane, plot).edge
                ]
                plot = default_plot(table, plane)
                assert plot in staying or not staying
                turned += plot.turns
    assert turned


def test_planes_that_nobody_plots_stay_on_the_mat():
    play = MemoryUmpired("topgun", "mission-1", switches=["radar"])
    play.do("next", force=True)
    for _ in range(30):
        play.do("time-up")
        play.do("next", force=True)
    assert (play.table.turn, len(play.table.flying)) == (31, 2)


def test_gnatz_keeps_its_speed_and_altitude():
    play = MemoryUmpired("gnatz")
    play.do("plot", 1, code="left-5", altitude=2)
    play.do("time-up")
    play.do("initiative", auto=True)
    while play.table.turn == 1:
        play.do("skip", force=True)
    play.do("time-up")
    assert gnatz.plot_of(play[1], 2) == ("straight", 5, 2)


def test_flight_squadron_flies_straight_and_level():
    play = MemoryUmpired("squadron")
    level = squadron.level(play[1])
    play.do("time-up")
    assert (str(squadron.order_of(play[1], 1)), squadron.level(play[1])) == ("Straight", level)
