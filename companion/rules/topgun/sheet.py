"""A plane's record sheet: filling it in at set-up, and reading its state."""

from dataclasses import replace

from companion.rules import conditions
from companion.rules.arrivals import RESERVE
from companion.rules.missions import Mission
from companion.rules.pieces import Plane, Shown, Status
from companion.rules.sources import Source
from companion.rules.table import Table
from companion.rules.topgun.maneuvers import CEILING, FASTEST, Handling, Plot, School
from companion.rules.topgun.special_rules import PersonalPilots, Schooling

SCHOOL_MISSILES, HIGHEST_SKILL, STARTING_LEVEL = 2, 5, 3
# Phases. A scorekeeper's turn is the one phase FLY; with own phones it is PLOT, DECLARE (Flight Deck only), COMBAT.
FLY, PLOT, DECLARE, COMBAT, LANDING = "fly", "plot", "declare", "combat", "landing"
# With the radar, the planes are placed first.
SET_UP = "set-up"
# Markers
NO_R, SPIN, LOCK, TRACKING, TAIL, WATCHED = "no-r", "spin", "lock", "tracking", "tail", "watched"
LAST_HIT, LOST, MAY_EJECT, CHOICE, SHAKEN = "last-hit", "lost", "may-eject", "choice", "shaken"
DRIVEN_OFF, GONE, DITCHED, UNFLOWN = "driven-off", "gone", "ditched", "unflown"
# With LOCK or TRACKING after it, one that the radar has just let fall. Its value is the turn in which it fell.
FALLEN = "fallen-"
OPENED_FIRE = conditions.OPENED_FIRE
# Records, with PLOT
SHOT, DECOYS, HINT, CONTROL = "shot", "decoys", "hint", "control"
LABELS = {
    "top_end": "Top End",
    "missile": "Missiles",
    "ir": "IR",
    "rg": "RG",
    "bombs": "Bombs",
    "chaff": "Chaff",
    "flares": "Flares",
    "fuel": "Fuel used",
    "speed": "Speed",
    "level": "Level",
    "skill": "Skill",
    NO_R: "lost R turns",
    SPIN: "spin",
    LOCK: "lock-on",
    TRACKING: "gun tracking",
    TAIL: "tailing",
    DRIVEN_OFF: "driven off",
}


def school_of(mission: Mission) -> School:
    schooling = mission.rule_of(Schooling)
    return schooling.school if schooling else School.FLIGHT_DECK


def school(table: Table) -> School:
    return school_of(table.terms)


def lowest_level(mission: Mission) -> int:
    """The least skill that a player's own pilot flies at; 0 in a mission with no such pilots."""
    pilots = mission.rule_of(PersonalPilots)
    return pilots.lowest_level if pilots else 0


def on_deck(table: Table) -> bool:
    return school(table) is School.FLIGHT_DECK


def equip(table: Table, plane: Plane) -> Table:
    options, type = plane.options, plane.type
    if on_deck(table):
        bombs = bool(options.get("bombs")) and table.charts.on("battletech")
        missiles = [] if bombs else ["ir", "rg"]
        for name in ["top_end", "chaff", "flares", *missiles]:
            if type.whole(name):
                table = table.add_track(plane, name, type.whole(name), type.source(name))
        if bombs:
            table = table.add_track(plane, "bombs", type.whole("ir") + type.whole("rg"), type.source("ir", "rg"))
    else:
        table = table.add_track(plane, "top_end", FASTEST)
    if school(table) is School.TOP_GUN:
        table = table.add_track(plane, "missile", SCHOOL_MISSILES)
    table = table.add_track(plane, "speed", FASTEST, value=int(options.get("speed", 0)))
    if fuel := int(options.get("fuel", 0)):
        table = table.add_track(plane, "fuel", fuel, Source.CLUB if table.terms.free else Source.PRINTED, value=1)
    if table.charts.on("skill"):
        floor = lowest_level(table.terms) if options.get("personal") else 0
        table = table.add_track(plane, "skill", HIGHEST_SKILL, value=max(floor, int(options.get("skill", 0))))
    if table.charts.on("elevation"):
        table = table.add_track(plane, "level", CEILING, value=int(options.get("level", STARTING_LEVEL)))
    status = Status.RESERVE if options.get(RESERVE) else Status.FLYING
    return table.update(plane, status=status, hidden=bool(options.get("hidden")))


def top_end_lost(plane: Plane) -> int:
    track = plane.tracks["top_end"]
    return track.capacity - track.value


def damaged(plane: Plane) -> bool:
    return top_end_lost(plane) > 0 or plane.marker(NO_R) is not None


def has_r(table: Table, plane: Plane) -> bool:
    return (plane.type.flag("r_turns") or not on_deck(table)) and not plane.marker(NO_R)


def turns_over_fuel(plane: Plane) -> int:
    fuel = plane.tracks.get("fuel")
    return max(0, fuel.value - fuel.capacity) if fuel else 0


def on_map(table: Table, plane: Plane) -> bool:
    return plane.flying and not plane.hidden and table.phase not in (SET_UP, LANDING)


def in_control(table: Table, plane: Plane) -> bool:
    return on_map(table, plane) and not plane.marker(SPIN)


def just_shot_down(table: Table, plane: Plane) -> bool:
    """Whether it was shot down this turn. Fire is simultaneous, so it is still in the fight (ruling 17)."""
    lost = plane.marker(LOST)
    return plane.destroyed and table.phase != LANDING and bool(lost and lost.since == table.turn and lost.text == SHOT)


def fighting(table: Table, plane: Plane) -> bool:
    return in_control(table, plane) or just_shot_down(table, plane)


def engaged(table: Table, plane: Plane) -> bool:
    """Whether a shot by or at the plane has been shown but not rolled. It is then too late to leave or to spin."""
    if table.phase != COMBAT:
        return False
    shots = ((firer, firer.record(SHOT, table.turn)) for firer in table.planes)
    return any(
        plane.number in (firer.number, shot.data["target"]) and table.plane(shot.data["target"]).flying
        for firer, shot in shots
        if shot and shot.shown is Shown.OPEN and not shot.data.get("rolled")
    )


def free_to_move(table: Table, plane: Plane) -> bool:
    return table.phase != PLOT and on_map(table, plane) and not engaged(table, plane)


def quarry(table: Table, plane: Plane) -> list[Plane]:
    """The enemies that can be attacked, locked or tailed."""
    return [enemy for enemy in table.enemies(plane) if in_control(table, enemy)]


def plot_of(plane: Plane, turn: int) -> Plot | None:
    """The plane's plot for a turn; None if it has none, or if that is another seat's secret."""
    record = plane.record(PLOT, turn)
    return Plot.read(record.data["code"], record.data["climb"]) if record and record.data else None


def why_of(plane: Plane, turn: int) -> str:
    """The bandit's reason for a plot that has been shown; empty for a player's."""
    record = plane.record(PLOT, turn)
    return str(record.data.get("why", "")) if record and record.shown is Shown.OPEN else ""


def handling(table: Table, plane: Plane) -> Handling:
    """The plane as it stood before this turn's move, so that a plot can be made again."""
    record = plane.record(PLOT, table.turn)
    before = record.data if record and record.data else {}
    return replace(
        Handling.of(plane.type) if on_deck(table) else Handling(school(table)),
        top_end=plane.count("top_end"),
        speed=before.get("from_speed", plane.count("speed")),
        level=before.get("from_level", plane.count("level")),
        last=plot_of(plane, table.turn - 1),
        skill=plane.count("skill"),
        lost_r=plane.marker(NO_R) is not None,
        elevation=table.charts.on("elevation"),
    )
