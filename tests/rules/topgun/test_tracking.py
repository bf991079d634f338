"""The radar in play, straight on the engine."""

from dataclasses import replace

import pytest

from companion.rules import engine
from companion.rules.engine import Command, Dice
from companion.rules.lineup import SCOREKEEPER, deal_seats
from companion.rules.missions import Entry
from companion.rules.pieces import Status
from companion.rules.refusals import Forbidden, Refusal
from companion.rules.topgun import legal, radar
from companion.rules.topgun.missions import MISSIONS, SIDES
from companion.rules.topgun.positions import holds, setting_up, shots, starting, where

BLUE, RED, PINK = 1, 2, 3
TRIO = [Entry("american", "f-14", "Blue"), Entry("soviet", "mig-28", "Red"), Entry("soviet", "mig-28", "Pink")]
PRINTED = [mission.key for mission in MISSIONS if not mission.free]


class Fight:
    def __init__(self, mission, *switches, phones=False, forces=None, radar=True):
        seats = deal_seats(SIDES, {}) if phones else (SCOREKEEPER,)
        switches = [*switches, "radar"] if radar else switches
        self.table = engine.start("topgun", mission, forces=forces, seats=seats, switches=switches)
        self.log = ""

    def __getitem__(self, number):
        return self.table.plane(number)

    def do(self, action, plane=0, rolls=None, force=False, seat=None, **choices):
        seat = seat or (self[plane].seat if plane else 1)
        self.table = engine.step(self.table, seat, Command(action, plane, choices, force), Dice(rolls or {}))
        self.log += " ".join(line.text for line in self.table.lines) + " "

    def put(self, *places):
        for number, place in enumerate(places, 1):
            self.do("place", target=number, at=place)

    def next(self):
        for seat in self.table.seats:
            self.do("next", seat=seat.number)

    def fly(self, *codes):
        for number, code in enumerate(codes, 1):
            self.do("plot", number, code=code)

    def at(self, number):
        return str(where.position_of(self[number]))

    def shots(self, number):
        return {(s.aim.target, str(s.aim.weapon)): s.quote.needs for s in shots.allowed(self.table, self[number])}

    def held(self, number, kind):
        return {marker.target: radar.turns_held(self.table, marker) for marker in self[number].marked(kind)}


def trio(*switches, places=("1015N", "1012N", "0318N"), mission="free-flight-deck", **more):
    """Blue starts three hexes behind Red, and Pink is out of the way."""
    fight = Fight(mission, *switches, forces=TRIO, **more)
    fight.put(*places)
    fight.next()
    return fight


def straight_on(fight):
    fight.fly("5-1", "5-1", "5-1")


@pytest.mark.parametrize("size", [(19, 21), (15, 17), (30, 24), (99, 99)])
@pytest.mark.parametrize("mission", PRINTED)
def test_every_mission_has_legal_starting_places(mission, size):
    fight = Fight(mission)
    fight.do("size-mat", columns=size[0], rows=size[1])
    places = where.on_mat(fight.table)
    assert places.keys() == {plane.number for plane in fight.table.flying if not plane.hidden}
    assert all(where.mat_of(fight.table).holds(place.hex) for place in places.values())
    fight.next()
    assert (fight.table.turn, fight.table.phase) == (1, "fly")


def ranges(fight, *pairs):
    places = where.on_mat(fight.table)
    return [places[one].hex.range_to(places[other].hex) for one, other in pairs]


def test_the_usual_places_are_as_the_rulebook_sets_up():
    assert ranges(Fight("mission-3"), (1, 2), (1, 4), (2, 5)) == [3, 6, 6]
    assert ranges(Fight("mission-4"), (1, 2), (3, 4), (1, 4), (2, 3)) == [1, 5, 5, 5]
    assert ranges(Fight("mission-6"), (1, 2), (4, 5), (6, 7), (4, 6)) == [3, 0, 0, 3]
    assert ranges(Fight("mission-7"), (1, 2), (1, 3), (2, 4)) == [3, 5, 5]
    assert ranges(Fight("cowboys-3"), (9, 10)) == [2]


@pytest.mark.parametrize(
    ("mission", "place", "reason"),
    [
        ("mission-1", "1011N", "in its own half"),
        ("cowboys-1", "1018N", "within 3 rows of its own edge"),
        ("mission-5", "0221N", "within 3 hexes of each other"),
        ("mission-3", "1215N", "at least 6 hexes from the enemy"),
    ],
)
def test_places_that_break_the_set_up_must_be_overruled(mission, place, reason):
    fight = Fight(mission)
    fight.put(place)
    with pytest.raises(Forbidden, match=reason):
        fight.do("next")
    fight.do("next", force=True)
    assert (fight.at(1), fight.table.phase) == (place, "fly")


@pytest.mark.parametrize(("place", "cause"), [("2010N", "no hex 2010"), ("10N", "such as 1010NE"), (7, "such as")])
def test_a_place_that_does_not_exist_is_refused(place, cause):
    with pytest.raises(Refusal, match=cause):
        Fight("mission-1").put(place)


def test_mission_7_starts_with_the_tails_on():
    fight = Fight("mission-7", phones=True)
    fight.next()
    assert (fight.held(3, "tail"), fight.held(4, "tail"), fight.table.phase) == ({1: 1}, {2: 1}, "plot")


def test_each_plane_needs_a_plot_or_a_placing_and_no_shot_is_found_before():
    fight = trio()
    fight.fly("5-1", "5-1")
    assert fight.shots(BLUE) == {}
    with pytest.raises(Forbidden, match=r"Pink needs a plot or a placing\. Otherwise Pink stays where it is"):
        fight.do("next")
    with pytest.raises(Forbidden, match="needs a plot or a placing for Pink"):
        fight.do("fire", BLUE, target=RED, weapon="gun")
    fight.do("place", target=PINK, at="0316N")
    assert fight.shots(BLUE) == {(RED, "gun"): 8, (RED, "ir"): 3}


def test_overruling_the_wait_leaves_a_plane_where_it_is_and_the_turn_open():
    fight = trio()
    fight.fly("5-1", "5-1")
    fight.do("next", force=True)
    assert (fight.at(PINK), fight.table.turn, len(fight.shots(BLUE))) == ("0318N", 1, 2)


def test_a_plot_made_again_flies_from_where_the_first_began():
    fight = trio()
    fight.do("plot", BLUE, code="5-4")
    fight.do("plot", BLUE, code="3-2")
    assert fight.at(BLUE) == "1114NE"


def test_a_shot_needs_only_its_target_and_weapon():
    fight = trio()
    straight_on(fight)
    assert [command.choices for command in legal.shots(engine.view(fight.table, 1))] == [
        {"target": RED, "weapon": "ir"},
        {"target": RED, "weapon": "gun"},
    ]
    fight.do("fire", BLUE, {"to-hit": 8, "damage": 4}, target=RED, weapon="gun")
    assert fight[RED].count("top_end") == 4


def test_flight_school_has_a_shot_at_any_numbered_hex_and_none_outside():
    fight = trio(mission="free-flight-school", places=("1015N", "1009S", "1016N"))
    fight.put("1015N", "1009S", "1015S")
    assert fight.shots(BLUE) == {(RED, "gun"): 6}
    with pytest.raises(Forbidden, match="outside"):
        fight.do("fire", BLUE, {"to-hit": 2}, target=PINK)


def test_an_ir_missile_needs_the_exhaust_and_gains_from_the_afterburner():
    fight = trio(places=("1018N", "1015N", "1002S"))
    fight.fly("5-6", "5-6", "5-4")
    assert fight.shots(BLUE)[RED, "ir"] == 2
    with pytest.raises(Forbidden, match="Blue is not in the IR zone of Pink"):
        fight.do("fire", BLUE, target=PINK, weapon="ir")
    assert (PINK, "ir") not in fight.shots(BLUE)


def test_the_players_may_overrule_the_radars_reading_of_a_shot():
    fight = trio()
    straight_on(fight)
    with pytest.raises(Forbidden, match="reads this shot differently"):
        fight.do("fire", BLUE, {"to-hit": 2}, target=RED, weapon="gun", hex="6", angle=0)
    fight.do("fire", BLUE, {"to-hit": 2}, force=True, target=PINK, weapon="gun", hex="6", angle=0)
    assert "Overruled: The radar has Pink outside" in fight.log
    assert "needs 6" in fight.log


def test_locks_tracking_and_tails_stand_with_no_command():
    fight = trio()
    straight_on(fight)
    assert (fight.held(BLUE, "tracking"), list(fight.held(BLUE, "tail"))) == ({RED: 1}, [RED])
    fight.next()
    straight_on(fight)
    assert (fight.held(BLUE, "lock"), fight.held(BLUE, "tracking")) == ({RED: 2}, {RED: 2})
    assert fight.shots(BLUE) == {(RED, "rg"): 2, (RED, "ir"): 3, (RED, "gun"): 4}
    assert radar.unconfirmed(fight.table, fight[BLUE]) == []


def test_no_lock_is_taken_in_the_turn_of_a_missile():
    fight = trio()
    straight_on(fight)
    fight.do("fire", BLUE, {"to-hit": 2}, target=RED, weapon="ir")
    fight.next()
    assert fight.held(BLUE, "lock") == {}


def test_holds_that_fell_by_a_wrong_place_come_back_with_their_counts():
    fight = trio()
    straight_on(fight)
    fight.next()
    fight.put("1013S", "1010N", "0316N")
    assert not any(fight.held(BLUE, kind) for kind in ("lock", "tracking", "tail"))
    fight.put("1013N")
    assert (fight.held(BLUE, "lock"), fight.held(BLUE, "tracking")) == ({RED: 2}, {RED: 2})
    assert list(fight.held(BLUE, "tail")) == [RED]


def test_holds_that_stay_fallen_start_afresh():
    fight = trio()
    for facing in ("N", "S", "N"):
        if where.judged(fight.table):
            fight.next()
        fight.put(f"1013{facing}", "1010N", "0316N")
    assert (fight.held(BLUE, "lock"), fight.held(BLUE, "tracking")) == ({}, {RED: 1})


def test_a_plane_with_more_to_lock_and_tail_than_it_may_keeps_what_it_has_until_told():
    forces = [Entry("american", "f-18", "Blue"), *TRIO[1:]]
    fight = Fight("free-flight-deck", forces=forces)
    fight.next()
    fight.put("1015N", "1011N", "0305N")
    fight.next()
    fight.put("1015N", "1011N", "1013N")
    assert (list(fight.held(BLUE, "lock")), list(fight.held(BLUE, "tail"))) == ([RED], [RED])
    assert holds.locks_on_offer(fight.table, fight[BLUE]) == holds.tails_on_offer(fight.table, fight[BLUE]) != []
    fight.do("tail", BLUE, target=PINK)
    fight.do("lock", BLUE, target=PINK, drop=RED)
    fight.put("1015N")
    fight.next()
    assert (list(fight.held(BLUE, "lock")), list(fight.held(BLUE, "tail"))) == ([PINK], [PINK])


@pytest.mark.parametrize("kind", ["lock", "tracking", "tail"])
def test_an_overruled_finding_outlasts_a_correction_but_not_the_turn(kind):
    fight = trio()
    straight_on(fight)
    fight.next()
    straight_on(fight)
    fight.do("overrule", subject=BLUE, kind=kind, target=RED, holds=False)
    fight.do("overrule", subject=BLUE, kind=kind, target=PINK, holds=True)
    fight.do("place", target=PINK, at="0315N")
    assert list(fight.held(BLUE, kind)) == [PINK]
    fight.next()
    straight_on(fight)
    assert PINK not in fight.held(BLUE, kind)


def test_mission_5_drives_a_plane_off_and_takes_that_back_with_the_place():
    fight = Fight("mission-5")
    fight.next()
    places = ("1015N", "0320S", "1011N", "1802N")
    for _ in range(2):
        fight.put(*places)
        fight.next()
    fight.put(*places)
    assert fight[3].marker("driven-off")
    fight.put("1015S")
    assert not fight[3].marker("driven-off")


def test_jet_wash_is_owed_before_a_shot_and_a_spin_turns_the_plane():
    fight = trio()
    fight.put("1012N", "1011N", "0316N")
    assert (fight[BLUE].marker("shaken").text, fight[RED].marker("shaken")) == ("wash", None)
    with pytest.raises(Forbidden, match="must roll for control first"):
        fight.do("fire", BLUE, target=RED, weapon="gun")
    with pytest.raises(Forbidden, match="Blue must roll for the jet wash"):
        fight.do("next")
    fight.do("control", BLUE, {"control": 2, "facing": 3}, cause="wash")
    fight.next()
    assert fight.at(BLUE) == "1012SE"
    assert [plane.number for plane in where.unmoved(fight.table)] == [RED, PINK]


def test_a_near_collision_needs_the_same_level_and_can_be_overruled():
    fight = trio("elevation")
    fight.put("1012N", "1212N", "0316N")
    assert [bool(fight[number].marker("shaken")) for number in (BLUE, RED, PINK)] == [True, True, False]
    fight.do("overrule", subject=RED, kind="control", holds=False)
    fight.do("place", target=PINK, at="0315N")
    assert not fight[RED].marker("shaken")
    fight.do("place", target=RED, at="1212N", level=4)
    assert not fight[BLUE].marker("shaken")


def test_elevation_is_carried_through_a_placing_and_limits_the_arc():
    fight = trio("elevation")
    fight.do("place", target=RED, at="1011N", level=4)
    fight.do("place", target=PINK, at="0316N")
    fight.do("plot", BLUE, code="5-1")
    assert fight.shots(BLUE)[RED, "gun"] == 9
    fight.do("plot", BLUE, code="5-1", climb=-1)
    assert (fight.shots(BLUE), fight.held(BLUE, "tracking")) == ({}, {})
    fight.next()
    assert [fight[number].count("level") for number in (BLUE, RED, PINK)] == [2, 4, 3]


def test_terrain_blocks_fire_and_locks_below_its_top():
    fight = trio("terrain", "elevation")
    straight_on(fight)
    fight.do("mark-terrain", at="1012", height=2)
    assert len(fight.shots(BLUE)) == 2
    fight.do("mark-terrain", at="1012", height=3)
    assert (fight.shots(BLUE), holds.locks_on_offer(fight.table, fight[BLUE])) == ({}, [])


def test_a_path_through_terrain_is_a_crash_that_a_placing_takes_back():
    fight = trio("terrain", "bailing", "any_loss")
    fight.do("mark-terrain", at="0316")
    fight.do("plot", PINK, code="5-4")
    assert (fight[PINK].destroyed, fight.at(PINK)) == (True, "0316N")
    fight.do("place", target=PINK, at="0414N")
    assert (fight[PINK].flying, fight[PINK].marker("may-eject"), fight.table.scores) == (True, None, {})


def test_an_exit_scores_by_its_edge_and_a_placing_takes_it_back():
    fight = Fight("cowboys-1")
    fight.do("place", target=3, at="0202N")
    fight.do("place", target=4, at="0110NW")
    fight.do("next", force=True)
    fight.do("plot", 3, code="5-2")
    fight.do("plot", 4, code="5-2")
    assert (fight[3].status, fight[3].marker("gone").text, fight.table.vp("american")) == (Status.LEFT, "far", 4)
    assert "a side edge, which the mission does not allow" in fight.log
    fight.do("place", target=3, at="0201N")
    assert (fight[3].flying, fight.table.vp("american")) == (True, 0)


def test_a_sealed_plot_moves_nothing_until_the_reveal():
    fight = trio(phones=True)
    before = where.on_mat(fight.table)
    fight.do("plot", RED, code="5-4")
    assert where.on_mat(fight.table) == before


def declared():
    fight = trio(phones=True, places=("1015N", "1012S", "0318N"))
    fight.fly("5-1", "6-6", "5-1")
    fight.do("next")
    fight.do("place", target=RED, at="1011N")
    fight.do("declare", BLUE, target=RED, weapon="gun")
    fight.do("next")
    return fight


def test_a_correction_asks_every_seat_again_and_aims_a_declared_shot_afresh():
    fight = declared()
    fight.do("place", seat=2, target=RED, at="1012N")
    fight.do("next", seat=2)
    assert fight.table.phase == "declare"
    fight.do("next")
    fight.do("roll-shot", BLUE, {"to-hit": 2})
    assert "needs 7" in fight.log


def test_a_declared_shot_lapses_if_a_correction_takes_the_target_out_of_the_arc():
    fight = declared()
    fight.do("place", seat=2, target=RED, at="1614N")
    fight.next()
    assert "no longer has its shot" in fight.log


def test_a_hidden_plane_has_no_place_until_it_appears_behind_a_friend():
    fight = Fight("mission-5", phones=True)
    fight.put("1010N", "1310N", "1009N")
    for seat in (1, 2):
        fight.do("next", seat=seat, force=True)
    assert where.position_of(fight[5]) is None
    with pytest.raises(Forbidden, match="in an enemy's too"):
        fight.do("appear", 5, at="1010N")
    fight.do("appear", 5)
    assert list(fight.held(5, "tail")) == [1]
    assert starting.hiding_objection(fight.table, fight[5], where.position_of(fight[1])) != ""


def test_alert_5_comes_on_at_its_own_edge():
    fight = Fight("mission-6")
    fight.next()
    fight.do("next", force=True)
    fight.do("fire", 4, {"to-hit": 2}, force=True, target=1, weapon="gun", hex="9")
    while not fight[3].flying:
        fight.do("next", force=True)
    assert (where.position_of(fight[3]).row, where.position_of(fight[3]).heading) == (21, "N")


def test_with_tracking_dropped_the_players_are_asked_again():
    fight = trio()
    straight_on(fight)
    fight.next()
    fight.do("drop-radar")
    assert where.on_mat(fight.table) == {}
    assert [held.kind for held in radar.unconfirmed(fight.table, fight[BLUE])] == ["lock", "tracking"]
    fight.next()
    assert fight.table.turn == 3


def test_the_radar_can_be_switched_on_in_mid_game():
    fight = Fight("mission-1", radar=False)
    fight.next()
    fight.do("start-radar")
    fight.put("1005N", "1002N")
    assert setting_up.objections(fight.table) == []
    fight.next()
    fight.fly("5-1", "5-1")
    assert (fight.table.turn, fight.shots(1)) == (2, {(2, "gun"): 6})


def test_a_plane_on_paper_is_plotted_once_the_dice_are_shown():
    fight = trio(phones=True)
    seats = (fight.table.seats[0], fight.table.seats[1]._replace(on_paper=True))
    fight.table = replace(fight.table, seats=seats)
    fight.do("plot", BLUE, code="5-1")
    fight.do("next")
    assert [plane.number for plane in where.unmoved(fight.table)] == [RED, PINK]
    for number in (RED, PINK):
        fight.do("plot", number, seat=1, code="5-1")
    assert len(fight.shots(BLUE)) == 2
