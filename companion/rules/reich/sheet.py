"""A plane's record sheet: filling it in at set-up, and reading its state."""

from companion.rules import loss
from companion.rules.charts import Row
from companion.rules.pieces import Plane
from companion.rules.reich.aircraft import Guns, is_bomber, read_engines, read_guns
from companion.rules.reich.rolls import Weapon
from companion.rules.sources import Source
from companion.rules.table import Table

QUALITIES = ("novice", "average", "ace")
USUAL_QUALITY = "average"
# Tracks, with the special weapons and the engines
AMMO, QUALITY, AIRFRAME = "ammo", "quality", ("fuselage", "wing", "tail")
# Markers
CHITS, LAST_HIT, LOST, MAY_BAIL, ESCAPE = "chits", "last-hit", loss.LOST, "may-bail", "escape"
TAILING, STRAGGLER, BK5_JAMMED = "tailing", "straggler", "bk5-jammed"
# What a shot said of this turn's flying, kept for the turn's other shots
AT_SPEED, STALLED = "at-speed", "stalled"
ON_FIRE, SMOKING, WOUNDED, CONTROLS = "on-fire", "smoking", "wounded", "controls"
ONE_GUN_OUT, GUNS_OUT, OBSERVER_OUT = "one-gun-out", "guns-out", "observer-out"
# How a plane was lost: the text of its LOST marker
SHOT, RAMMED, CRASHED, ABANDONED = "shot", "rammed", "crashed", "abandoned"
# How its pilot lived through that: the text of its ESCAPE marker
JUMPED, FORCED_LANDING = "jumped", "forced-landing"


def engine_tracks(type: Row) -> dict[str, int]:
    points = read_engines(type.text("engines"))
    return {"engine": points[0]} if len(points) == 1 else {f"engine_{n}": each for n, each in enumerate(points, 1)}


def equip(table: Table, plane: Plane) -> Table:
    type, options = plane.type, plane.options
    for name, points in engine_tracks(type).items():
        table = table.add_track(plane, name, points, type.source("engines"))
    for name in (*AIRFRAME, AMMO, Weapon.BK5.value):
        if type.whole(name):
            table = table.add_track(plane, name, type.whole(name), type.source(name))
    for name in (Weapon.WGR21.value, Weapon.R4M.value):
        if options.get(name) and type.whole(name):
            table = table.add_track(plane, name, int(options[name]), type.source(name))
    if is_bomber(type):
        return table if options.get("formation", True) else table.mark(plane, STRAGGLER)
    quality = QUALITIES.index(str(options.get(QUALITY, USUAL_QUALITY)))
    return table.add_track(plane, QUALITY, len(QUALITIES) - 1, Source.STAND_IN, quality)


def guns(plane: Plane) -> Guns:
    return read_guns(plane.type.text("guns"))


def engines(plane: Plane) -> list[str]:
    return list(engine_tracks(plane.type))


def running(plane: Plane) -> list[str]:
    """The tracks of the engines that still have points."""
    return [engine for engine in engines(plane) if plane.count(engine)]


def parts(plane: Plane) -> list[str]:
    """The tracks that take damage."""
    return [*engines(plane), *AIRFRAME]


def part_name(track: str) -> str:
    return track.replace("_", " ")


def damaged(plane: Plane) -> bool:
    holed = any(plane.count(part) < plane.tracks[part].capacity for part in parts(plane))
    return holed or any(map(plane.marker, (ON_FIRE, SMOKING, WOUNDED, CONTROLS, ONE_GUN_OUT, GUNS_OUT, OBSERVER_OUT)))


def gliding(plane: Plane) -> bool:
    return plane.flying and not running(plane)


def in_formation(plane: Plane) -> bool:
    """Whether it is a heavy bomber that keeps its place, which takes an engine (ruling 14)."""
    return is_bomber(plane.type) and bool(running(plane)) and not plane.marker(STRAGGLER)


def loaded(plane: Plane) -> bool:
    """Whether it still carries a Wgr21. No other weapon makes a plane Loaded (ruling 4)."""
    return plane.count(Weapon.WGR21) > 0


def last_attacker(plane: Plane) -> int:
    """The number of the last enemy that damaged the plane, or 0."""
    last_hit = plane.marker(LAST_HIT)
    return last_hit.value if last_hit else 0


def how_lost(plane: Plane) -> str:
    lost = plane.marker(LOST)
    return lost.text if lost else ""


def just_shot_down(table: Table, plane: Plane) -> bool:
    lost = plane.marker(LOST)
    return lost is not None and (lost.since, lost.text) == (table.turn, SHOT)


def in_the_fight(table: Table, plane: Plane) -> bool:
    """Whether it is flying, or was shot down this turn and so keeps its shot: fire is simultaneous (ruling 9)."""
    return plane.flying or just_shot_down(table, plane)


def done_this_turn(table: Table, plane: Plane, kind: str) -> bool:
    return any(marker.since == table.turn for marker in plane.marked(kind))
