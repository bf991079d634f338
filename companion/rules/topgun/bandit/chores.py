"""The rolls and small choices that a plane owes: control, recovery, damage, its declared shot, ejecting and landing."""

from collections.abc import Iterator

from companion.rules.command import Command
from companion.rules.conditions import LANDED, Planes
from companion.rules.missions import parts_of
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import combat, hazards, landing, losses, sheet
from companion.rules.topgun.gunnery import Weapon
from companion.rules.topgun.positions import where
from companion.rules.topgun.sheet import CHOICE, MAY_EJECT, PLOT, SHAKEN

# With less chance than this of getting down on the deck, the pilot takes to the parachute.
WORST_LANDING = 1 / 3
# From this skill, R turns cannot be lost.
KEEPS_R = 3


def commands(view: Table, plane: Plane) -> Iterator[Command]:
    if losses.must_choose_damage(view, plane):
        yield Command("choose-damage", plane.number, {"lose_r": _gives_up_r(plane)})
    if plane.marker(MAY_EJECT):
        yield Command("eject", plane.number)
    if plane.marker(SHAKEN) and hazards.may_lose_control(view, plane) and not where.unmoved(view):
        yield Command("control", plane.number, {"cause": hazards.cause_owed(plane)})
    # Not while plots are open, or its roll would come before the players' choices.
    if view.phase != PLOT and hazards.must_recover(view, plane):
        speed = min(hazards.fastest_recovery(view, plane), 1 + sheet.handling(view, plane).brake)
        level = sheet.STARTING_LEVEL if hazards.level_unknown(view, plane) else 0
        yield Command("recover", plane.number, {"speed": speed, "level": level})
    if combat.must_roll(view, plane) and not awaits_decoys(view, plane):
        yield Command("roll-shot", plane.number)
    if landing.must_land(view, plane):
        yield Command("eject" if _would_rather_eject(view, plane) else "land", plane.number)


def awaits_decoys(view: Table, plane: Plane) -> Plane | None:
    """The target of the plane's declared missile, if it is flown from paper and has yet to say what it dropped."""
    shot = combat.aim_of(view, plane) if combat.must_roll(view, plane) else None
    if shot is None:
        return None
    target = view.plane(shot.target)
    return target if target.count(Weapon(shot.weapon).decoy) and combat.may_drop_decoys(view, target) else None


def _gives_up_r(plane: Plane) -> bool:
    """It keeps its R turns only while the extra box would still leave it the Brake and the Immelman."""
    top_end = plane.tracks["top_end"]
    left = top_end.value - plane.marked(CHOICE)[0].value - 1
    return plane.count("skill") >= KEEPS_R or 2 * left <= top_end.capacity


def _would_rather_eject(view: Table, plane: Plane) -> bool:
    chance = landing.landing_quote(view, plane, landing.weather_at(view)).chance
    if chance >= WORST_LANDING or not losses.may_eject_now(view, plane):
        return False
    landings_count = any(isinstance(part, Planes) and LANDED in part.states for part in parts_of(view.terms.outcomes))
    return not (chance and landings_count)
