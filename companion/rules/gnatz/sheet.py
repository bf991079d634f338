"""A jet's control sheet, and the rolls that fill it in before the first turn."""

from companion.rules import checks
from companion.rules.charts import Charts
from companion.rules.dice import Dice
from companion.rules.gnatz.charts import CEILING, COMPONENTS, HIGHEST_ECM, LOAD, SKILLS
from companion.rules.pieces import Plane
from companion.rules.sources import Source
from companion.rules.table import Table

# Phases. PLOT and INITIATIVE also name the records that are written in them.
SCRAMBLE, PLOT, INITIATIVE, MOVE = "scramble", "plot", "initiative", "move"
# Records.
MOVED, FIRED, DECLARATION = "moved", "fired", "declaration"
GAPS_GIVEN = "gaps given"
# A marker and a track, each missing until it has been rolled.
SKILL, ALTITUDE = "skill", "altitude"
# The set-up choice that leaves a skill or an altitude to the dice.
ROLLED = "roll"
# What the players call each track.
LABELS = {
    ALTITUDE: "Altitude",
    **LOAD,
    "ecm": "ECM",
    **{key: f"{title} damage" for key, title in COMPONENTS.items()},
}


def require_game_on(table: Table) -> None:
    checks.require(not table.over, "The game is over.")


def equip(table: Table, plane: Plane) -> Table:
    ecm, source = plane.type.figures["ecm"]
    chosen = int(plane.options.get("ecm", ecm))
    # The rulebook leaves each jet's ECM to whoever sets up the game, so a choice made there needs no mark.
    table = table.add_track(plane, "ecm", HIGHEST_ECM, source if chosen == ecm else Source.PRINTED, chosen)
    for name in LOAD:
        usual, source = plane.type.figures[name]
        if count := int(plane.options.get(name, usual)):
            table = table.add_track(plane, name, count, source if count == usual else Source.CLUB)
    for row in table.charts["components"]:
        table = table.add_track(plane, row.key, row.whole("boxes"), row.source(), value=0)
    if (skill := plane.options.get(SKILL, ROLLED)) != ROLLED:
        table = table.mark(plane, SKILL, text=str(skill))
    if (altitude := plane.options.get(ALTITUDE, ROLLED)) != ROLLED:
        table = table.add_track(plane, ALTITUDE, CEILING, value=int(altitude))
    return table


def skill_of(plane: Plane) -> str:
    marker = plane.marker(SKILL)
    return marker.text if marker else "average"


def skill_rolled(roll: int) -> str:
    return list(SKILLS)[roll - 1]


def initiative_bonus(skill: str, charts: Charts) -> tuple[int, Source]:
    row = charts["skills"][skill]
    return row.whole("initiative"), row.source("initiative")


def damage_taken(plane: Plane) -> int:
    return sum(map(plane.count, COMPONENTS))


def wrecked_parts(plane: Plane) -> list[str]:
    return [name for name in COMPONENTS if plane.count(name) >= plane.tracks[name].capacity]


def unrolled(table: Table) -> list[Plane]:
    """The jets, reserves included, that still lack a skill or an altitude."""
    return [plane for plane in table.planes if not plane.marker(SKILL) or ALTITUDE not in plane.tracks]


def mine_to_roll(table: Table) -> list[Plane]:
    """The unrolled jets that the acting seat may roll for: its own, and any on paper, which must hold nobody up."""
    return [plane for plane in unrolled(table) if table.controls(plane) or not table.on_phone(plane)]


def scramble(table: Table, dice: Dice) -> Table:
    require_game_on(table)
    planes = mine_to_roll(table)
    checks.require(planes, "You have no skill or altitude left to roll.")
    return roll_up(table, dice, planes)


def roll_up(table: Table, dice: Dice, planes: list[Plane]) -> Table:
    for plane in planes:
        if not plane.marker(SKILL):
            roll = dice.roll(SKILL, f"{plane}'s skill", 1, by=plane)
            skill = skill_rolled(roll)
            table = table.mark(plane, SKILL, text=skill).announce(f"{plane} rolls {roll} for skill: {SKILLS[skill]}.")
        if ALTITUDE not in plane.tracks:
            roll = dice.roll(ALTITUDE, f"{plane}'s altitude", 2, by=plane)
            table = table.add_track(plane, ALTITUDE, CEILING, value=roll).announce(f"{plane} is at altitude {roll}.")
    return table


def welcome(table: Table, plane: Plane, dice: Dice) -> Table:
    return table if table.phase == SCRAMBLE else roll_up(table, dice, [plane])


def assign_skill(table: Table, plane: Plane, dice: Dice, skill: str) -> Table:
    require_game_on(table)
    skill = checks.one_of("Piloting skill", skill, SKILLS)
    if plane.options.get(SKILL, ROLLED) != ROLLED:
        # A rematch starts from the set-up choices.
        table = table.update(plane, options={**plane.options, SKILL: skill})
    return table.mark(plane, SKILL, text=skill).report(
        plane, f"Adjusted {plane}: the pilot's skill is {SKILLS[skill]}."
    )
