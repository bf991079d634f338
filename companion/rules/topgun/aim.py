"""What a shot can be aimed at, and how: the choices that are open to a firer, and the check of those made."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from companion.rules import checks
from companion.rules.charts import Row
from companion.rules.pieces import Plane
from companion.rules.refusals import Refusal
from companion.rules.sources import Source
from companion.rules.table import Table
from companion.rules.topgun import radar, sheet
from companion.rules.topgun.gunnery import PITCHES, Weapon
from companion.rules.topgun.maneuvers import CEILING, School
from companion.rules.topgun.positions import where
from companion.rules.topgun.sheet import PLOT, SHOT, TRACKING

# By the fifth turn even a 12 has been halved to 1.
MOST_TURNS_IN_ARC = 5
MOST_LEVELS_APART = CEILING - 1
# For players who read the To-Hit Number off a chart of their own.
PLAIN_NUMBERS = tuple(str(number) for number in range(2, 13))


@dataclass(frozen=True)
class Aim:
    """What the players read off the table. `hex` is a key of the firing arc, or a plain To-Hit Number."""

    target: int = 0
    weapon: str = Weapon.GUN
    hex: str = ""
    angle: int = 0
    turns_in_arc: int = 1
    afterburner: bool = False
    pitch: str = "level"
    target_level: int = 0
    blocked: bool = False


def weapons(table: Table, plane: Plane) -> list[Weapon]:
    return [weapon for weapon in Weapon if weapon is Weapon.GUN or weapon in plane.tracks]


def targets(table: Table, plane: Plane) -> list[Plane]:
    enemies = (other for other in table.planes if other.side != plane.side and not other.hidden)
    return sheet.quarry(table, plane) + [enemy for enemy in enemies if sheet.just_shot_down(table, enemy)]


def arc_hexes(table: Table, weapon: Weapon) -> list[Row]:
    """The hexes of the firing arc that the weapon reaches. Those with the printed chart get none of our guesses."""
    rows = [row for row in table.charts["firing-arc"] if row.whole(weapon.chart)]
    guessed = any(row.source(weapon.chart) is Source.STAND_IN for row in rows)
    return [] if guessed and table.charts.on("printed_charts") else rows


def angles(table: Table) -> list[int]:
    return [int(row.key) for row in table.charts["angles"]]


def most_turns_in_arc(table: Table) -> int:
    return min(table.turn, MOST_TURNS_IN_ARC) if sheet.on_deck(table) else 1


def as_known(table: Table, plane: Plane, target: Plane, weapon: Weapon) -> Aim:
    """A shot with all that the app has seen filled in. Its hex and angle are for the players to add."""
    aim = Aim(target.number, weapon)
    if weapon is Weapon.GUN:
        held = radar.turns_held(table, plane.marker(TRACKING, target.number))
        aim = replace(aim, turns_in_arc=min(held, most_turns_in_arc(table)))
    if weapon is Weapon.IR:
        aim = replace(aim, afterburner=_on_afterburner(table, target))
    if levels := radar.known_levels(table, plane, target):
        aim = replace(aim, target_level=levels[1])
    return replace(aim, pitch=radar.known_pitch(table, plane) or aim.pitch)


def on_radar(table: Table, plane: Plane, target: Plane, weapon: Weapon) -> Aim | None:
    """The whole shot as the positions give it; None if the target is outside the weapon's arc, or the radar is off."""
    seen = where.sight_of(table, plane, target)
    if seen is None or not seen.arc_hex:
        return None
    if sheet.school(table) is School.FLIGHT:
        return Aim(target.number)
    if not (seen.gun if weapon is Weapon.GUN else seen.missile):
        return None
    aim = as_known(table, plane, target, weapon)
    return replace(aim, hex=seen.arc_hex, angle=int(seen.angle.value), blocked=where.blocked(table, plane, target))


def _outside_the_arc(target: Plane) -> str:
    return f"The radar has {target} outside that weapon's arc."


def radar_objection(table: Table, plane: Plane, aim: Aim) -> str:
    """Why the positions do not allow the shot as the players give it, or nothing."""
    target, weapon = table.plane(aim.target), Weapon(aim.weapon)
    seen = where.sight_of(table, plane, target)
    if seen is None:
        return ""
    if waiting := where.still_moving(table):
        return waiting
    found = on_radar(table, plane, target, weapon)
    if found is None:
        return _outside_the_arc(target)
    if weapon is Weapon.IR and not seen.ir_zone:
        return f"{plane} is not in the IR zone of {target}."
    same_number = aim.hex in (found.hex, str(seen.gun if weapon is Weapon.GUN else seen.missile))
    return "" if same_number and replace(aim, hex=found.hex) == found else "The radar reads this shot differently."


def _on_afterburner(table: Table, target: Plane) -> bool:
    """Whether the target's plot says so or, with none, an earlier shot at it this turn did."""
    if plot := target.record(PLOT, table.turn):
        return bool(plot.data.get("afterburner"))
    shots = (plane.record(SHOT, table.turn) for plane in table.planes)
    return any(shot.data.get("target") == target.number and shot.data.get("afterburner") for shot in shots if shot)


def checked_position(table: Table, weapon: Weapon, choices: Mapping[str, Any]) -> Aim:
    """A shot with only its weapon, hex and angle. Refuses a hex or an angle that the charts do not have."""
    places = [*(row.key for row in arc_hexes(table, weapon)), *PLAIN_NUMBERS]
    return Aim(
        weapon=weapon,
        hex=checks.one_of("The target's hex", str(choices.get("hex", "")), places),
        angle=checks.one_of("The angle", choices.get("angle", 0), angles(table)),
    )


def checked(table: Table, plane: Plane, choices: Mapping[str, Any]) -> Aim:
    """The shot that a command describes. What could not matter to it is dropped, and what is not open is refused.

    With the radar on, a command may leave out all but its target and weapon.
    """
    checks.some_of("A shot's choice", list(choices), [each.name for each in fields(Aim)])
    given = Aim(**choices)
    target = checks.plane_among("The target", given.target, targets(table, plane))
    weapon = checks.one_of("The weapon", given.weapon, weapons(table, plane))
    in_school = sheet.school(table) is School.FLIGHT
    if where.tracked(table) and not in_school and "hex" not in choices:
        checks.require(choices.keys() <= {"target", "weapon"}, "Give the whole shot, or only its target and weapon.")
        if found := on_radar(table, plane, target, weapon):
            return found
        raise Refusal(where.still_moving(table) or _outside_the_arc(target))
    aim = Aim() if in_school else checked_position(table, weapon, choices)
    turns_in_arc = checks.whole_number("Turns in the gun arc", given.turns_in_arc, 1, most_turns_in_arc(table))
    afterburner = checks.yes_or_no("Afterburner", given.afterburner)
    elevation, terrain = table.charts.on("elevation"), table.charts.on("terrain")
    apart = MOST_LEVELS_APART if elevation else 0
    return replace(
        aim,
        target=target.number,
        turns_in_arc=turns_in_arc if weapon is Weapon.GUN else 1,
        afterburner=afterburner and weapon is Weapon.IR,
        pitch=checks.one_of("The pitch", given.pitch, PITCHES if elevation else ["level"]),
        target_level=checks.whole_number("The target's level against yours", given.target_level, -apart, apart),
        blocked=checks.one_of("Terrain in the way", given.blocked, [False, True] if terrain else [False]),
    )
