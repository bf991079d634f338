"""A side that flies short keeps what its mission needs."""

from dataclasses import replace

import pytest

from companion.rules import engine, mission_check, shortage
from companion.rules.games import RULEBOOKS
from companion.rules.mission_edits import numbers_of
from companion.rules.pieces import Status

LISTED = [(rules, each.key) for rules, book in RULEBOOKS.items() for each in book.missions if each.forces]


def short(rules, key, **losses):
    mission = RULEBOOKS[rules].mission[key]
    return shortage.shortened(RULEBOOKS[rules], mission, losses or dict.fromkeys(dict(mission.sides), 99))


def names(mission, side):
    return [entry.name for entry in mission.forces if entry.side == side]


@pytest.mark.parametrize(("rules", "key"), LISTED)
def test_at_its_shortest_every_mission_starts_with_both_sides_in_the_air_and_nothing_decided(rules, key):
    mission = short(rules, key)
    table = engine.start(rules, mission)
    seen = [plane for plane in table.planes if plane.status is Status.FLYING and not plane.hidden]
    flying = {plane.side for plane in seen if table.rulebook.crewed(plane.type)}
    assert flying == {entry.side for entry in RULEBOOKS[rules].mission[key].forces}
    assert mission_check.faults(RULEBOOKS[rules], mission) == []
    assert not mission.ends_when.holds(table)
    ending = [outcome for outcome in mission.outcomes if getattr(outcome, "ends_fight", False)]
    assert [outcome for outcome in ending if outcome.verdict(table)] == []


def test_the_last_listed_stay_home():
    assert names(short("gnatz", "courier", blue=1), "blue") == ["Courier", "Ember"]
    assert names(short("gnatz", "courier", blue=9), "blue") == ["Courier"]


def test_a_plane_that_decides_the_mission_flies_though_it_is_listed_last():
    assert names(short("topgun", "mission-4", soviet=1), "soviet") == ["Viper"]


def test_a_mission_that_is_won_by_downing_both_enemies_is_won_by_downing_the_one_that_flies():
    table = engine.start("topgun", short("topgun", "mission-2", soviet=1))
    assert len(table.planes) == 3
    table = table.update(table.plane(3), status=Status.DESTROYED)
    assert next(filter(None, (each.verdict(table) for each in table.terms.outcomes))).winner == "american"


def test_a_bomber_flies_wherever_it_is_listed_and_the_whole_box_is_the_bombers_that_fly():
    reich = RULEBOOKS["reich"]
    mission = reich.mission["two-waves"]
    shorter = shortage.shortened(reich, replace(mission, forces=mission.forces[::-1]), {"allies": 3})
    assert [entry.type for entry in shorter.forces if entry.side == "allies"].count("heavy-bomber") == 1
    assert (len(names(shorter, "allies")), shorter.outcomes[0].when.at_least) == (2, 1)


def test_ships_stay_and_the_sketch_still_places_the_same_planes():
    whole, shorter = RULEBOOKS["squadron"].mission["anchorage"], short("squadron", "anchorage")
    assert {"cruiser", "ground"} <= {entry.type for entry in shorter.forces}

    def placed(mission):
        return {
            (formation.across, formation.top, mission.forces[number - 1].name, mission.forces[number - 1].type)
            for formation in mission.layout.formations
            for number in numbers_of(mission, formation.planes)
        }

    assert placed(shorter) < placed(whole)
