"""Bandit against bandit. A refused command would raise."""

from dataclasses import replace
from functools import cache

import pytest

from companion.rules import engine, simulation
from companion.rules.charts import Figure
from companion.rules.conditions import Count, Planes
from companion.rules.engine import Command
from companion.rules.missions import Entry
from companion.rules.outcomes import Decided
from companion.rules.pieces import Status
from companion.rules.sources import Source
from companion.rules.topgun import sheet
from companion.rules.topgun.bandit import why
from companion.rules.topgun.charts import CHARTS
from companion.rules.topgun.missions import MISSIONS, SCENARIOS, US, USSR
from companion.rules.topgun.positions import where
from companion.rules.topgun.special_rules import FAR, LEFT_BY
from tests.rules.topgun.bandit_games import DECK, PAIR, SCHOOL, TRIO

PRINTED = [mission.key for mission in MISSIONS if not mission.free]


class Flown:
    def __init__(self, table, secret="made up", last_turn=simulation.LAST_TURN):
        steps = list(simulation.steps(table, secret, last_turn))
        self.commands, self.table = [command for command, _ in steps], steps[-1][1]
        self.log = " ".join(line.text for _, after in steps for line in after.lines)

    def did(self, action):
        return [command for command in self.commands if command.action == action]

    def edge_of(self, number):
        gone = self.table.plane(number).marker("gone")
        return gone.text if gone else None

    def check_clean(self):
        for mistake in (why.NO_ROOM, "does not allow", "into the terrain", "Overruled"):
            assert mistake not in self.log


@cache
def flown(key):
    return Flown(simulation.start("topgun", key))


def under_way(mission, **more):
    table = simulation.start("topgun", mission, **more)
    return engine.step(engine.step(table, 1, Command("next")), 2, Command("next"))


def without(table, *numbers):
    for number in numbers:
        table = table.destroy(number)
    return table


@pytest.mark.parametrize("key", PRINTED)
def test_aces_finish_every_mission_with_nobody_off_the_mat_by_mistake(key):
    game = flown(key)
    assert game.table.over
    game.check_clean()


@pytest.mark.parametrize("key", PRINTED[:4])
def test_nobody_leaves_a_school_fight(key):
    assert "leaves the map" not in flown(key).log


@pytest.mark.parametrize("grade", ["rookie", "veteran"])
def test_the_other_grades_finish_too(grade):
    game = Flown(simulation.start("topgun", "mission-6", grade))
    assert game.table.over
    game.check_clean()


def test_a_game_follows_from_its_secret_and_its_terms_and_not_its_key():
    renamed = replace(SCENARIOS["mission-7"], key="sidra", title="Sidra")
    assert Flown(simulation.start("topgun", renamed)).commands == flown("mission-7").commands
    assert Flown(simulation.start("topgun", renamed), "another", 3).did("plot") != flown("mission-7").did("plot")[:12]


def test_old_records_are_dropped_and_an_unfinished_game_stops():
    table = simulation.play(simulation.start("topgun", "cowboys-1"), "made up", last_turn=2)
    assert (table.turn, table.over) == (3, False)
    assert {turn for plane in table.planes for turn, _ in plane.records} == {2}


def test_intruders_run_for_the_far_edge_and_their_escorts_stay_with_them():
    game = Flown(without(under_way("cowboys-1"), 7, 8, 9, 10))
    assert [game.edge_of(number) for number in (3, 4, 5, 6)] == ["far"] * 4
    assert game.table.turn <= 6
    assert "It stayed with A-6" in game.log


@pytest.mark.parametrize("secret", "ab")
def test_escorts_go_to_meet_the_enemy(secret):
    game = Flown(simulation.start("topgun", "cowboys-1"), secret, last_turn=2)
    assert all(where.position_of(game.table.plane(number)).row <= 16 for number in (1, 2))


def test_it_runs_for_an_edge_that_wins_a_clubs_own_mission():
    through = Decided(Count(Planes(US, "a-7", states=(LEFT_BY[FAR],)), at_least=1), US, "The strike got through.")
    forces = (Entry(US, "a-7"), Entry(USSR, "a-6"))
    game = Flown(simulation.start("topgun", replace(SCENARIOS[DECK], forces=forces, outcomes=(through,))))
    assert game.table.verdict == "The strike got through."


def test_it_does_not_give_a_free_game_away_for_lack_of_fuel():
    forces = [replace(entry, options={"fuel": 1}) for entry in PAIR]
    assert "leaves the map" not in Flown(simulation.start("topgun", DECK, forces=forces), last_turn=4).log


def test_mission_5_is_fought_with_locks():
    game = flown("mission-5")
    assert not game.did("declare")
    assert not game.did("decoys")
    assert game.did("appear")
    assert "is driven off" in game.log
    assert game.table.winner


def test_a_plane_that_is_driven_off_leaves_at_top_speed():
    game = Flown(under_way("mission-5").mark(3, sheet.DRIVEN_OFF), last_turn=2)
    assert game.table.plane(3).count("speed") == 6
    assert game.table.plane(3).status is Status.LEFT


def test_the_tomcats_hold_their_fire():
    for key, enemy in (("mission-6", "MiG-28"), ("mission-7", "SU-22")):
        first = flown(key).log.split(" declares ")[0].rsplit(". ", 1)[1]
        assert first.startswith(enemy)


def test_the_libyans_stay_their_four_turns_and_then_leave():
    table = under_way("mission-7")
    for number in (3, 4):
        table = table.mark(number, sheet.OPENED_FIRE)
    # With nobody able to hit, only the orders are left.
    arc = CHARTS["firing-arc"]
    blanks = {(row.key, weapon): Figure(0, Source.CLUB) for row in arc for weapon in ("gun", "missile")}
    game = Flown(replace(table, charts=table.charts.with_chart(arc.with_figures(blanks))))
    assert game.table.verdict == "Both SU-22s fired, stayed four turns and got away."
    assert game.table.turn <= 8


def test_a_withdrawal_sends_only_the_damaged_planes_to_its_edge():
    table = without(under_way("cowboys-4"), *range(2, 11), *range(13, 21)).set_track(11, "top_end", 5)
    game = Flown(table, last_turn=2)
    assert game.edge_of(11) == "home"
    assert game.table.plane(12).flying


def test_planes_that_must_cross_the_map_do_so_before_their_fuel_is_gone():
    table = without(under_way("cowboys-2"), *range(2, 9), *range(10, 17)).set_track(9, "fuel", 5)
    game = Flown(table.set_track(1, "ir", 0).set_track(1, "rg", 0))
    assert game.edge_of(9) == "far"
    assert game.table.plane(9).count("fuel") <= 10


def set_up(table, *commands):
    for action, choices in commands:
        table = engine.step(table, 1, Command(action, 0, choices))
    return table


RIDGE = [("mark-terrain", {"at": f"{column:02d}11", "height": 6}) for column in range(1, 14)]
HILLS = [("mark-terrain", {"at": at, "height": 3}) for at in ("0608", "1007", "1409", "0814", "1215", "1613")]


@pytest.mark.parametrize("switches", [("terrain",), ("terrain", "elevation")])
def test_it_fights_among_mountains(switches):
    table = set_up(simulation.start("topgun", DECK, forces=TRIO, switches=switches), *RIDGE, *HILLS)
    game = Flown(table, last_turn=15)
    game.check_clean()
    assert game.did("declare")
    assert any(command.choices.get("climb") for command in game.did("plot")) == ("elevation" in switches)


def test_intruders_find_the_way_round_a_ridge():
    table = set_up(simulation.start("topgun", "cowboys-1", switches=["terrain"]), *RIDGE)
    game = Flown(without(table, 7, 8, 9, 10), last_turn=12)
    assert [game.edge_of(number) for number in (3, 4, 5, 6)] == ["far"] * 4


@pytest.mark.parametrize(("columns", "rows"), [(10, 10), (10, 60), (99, 99)])
def test_it_finds_the_enemy_on_a_mat_of_any_size(columns, rows):
    table = simulation.start("topgun", SCHOOL, forces=PAIR)
    game = Flown(set_up(table, ("size-mat", {"columns": columns, "rows": rows})), last_turn=25)
    game.check_clean()
    assert game.did("fire")


def test_it_flies_by_a_clubs_own_charts():
    """Here left and right are swapped, and every path is a hex longer."""
    maneuvers = CHARTS["maneuvers"]
    swapped = str.maketrans("LR<>", "RL><")
    paths = {(row.key, "path"): Figure(f"F {row.text('path').translate(swapped)}", Source.CLUB) for row in maneuvers}
    charts = CHARTS.with_chart(maneuvers.with_figures(paths))
    table = simulation.start("topgun", SCHOOL, forces=PAIR, charts=charts, switches=["printed_charts"])
    game = Flown(table, last_turn=25)
    game.check_clean()
    assert game.did("fire")


def test_it_tells_the_app_a_level_that_has_been_lost():
    forces = [Entry(US, "a-7"), Entry(USSR, "mig-25")]
    table = under_way(DECK, forces=forces, switches=["elevation"]).set_track(1, "level", 0)
    assert where.trail_of(Flown(table, last_turn=1).table.plane(1), 1).level > 0
