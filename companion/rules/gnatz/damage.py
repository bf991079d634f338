"""Hit location, damage boxes and kills."""

from companion.rules import loss, scoring
from companion.rules.dice import Dice
from companion.rules.gnatz import sheet
from companion.rules.gnatz.charts import COMPONENTS
from companion.rules.pieces import Fate, Plane, Status
from companion.rules.questions import as_usual
from companion.rules.table import Table

# Markers by which a change to the sheet is noticed: the boxes last counted, and that they downed the jet.
COUNTED, WRECKED = "damage counted", "wrecked"
# No count matches this, so a jet that is brought back has its fate worked out afresh.
RECOUNT = -1
HIT_BY = "hit by"
# How a jet is lost to an enemy.
SHOT = "shot"


def take_hit(table: Table, dice: Dice, firer: Plane, target: Plane, weapon: str) -> Table:
    """Roll for the location and then for the amount, and fill the boxes. Points beyond the component's are lost."""
    row = table.charts["weapons"][weapon]
    place = table.charts["location"].at(dice.roll("location", "Location", 1))
    part, points = place.text("component"), row.whole("damage")
    name = COMPONENTS[part]
    taken, boxes, source = target.tracks[part]
    if count := row.whole("damage_dice"):
        points += dice.roll("damage", f"{name} damage ({boxes - taken}{source.mark} to kill)", count)
    filled = min(boxes, taken + points)
    table = table.set_track(target, part, filled).unmark(target, HIT_BY).mark(target, HIT_BY, firer)
    amount = f"{points}{row.source('damage', 'damage_dice').mark}"
    text = f"{target} takes {amount} in the {name.lower()}{place.source().mark}: {filled} of {boxes}{source.mark}."
    table = table.announce(text)
    if filled == boxes:
        table = loss.record(table.destroy(target), target, SHOT, by=firer.number).announce(f"{target} is shot down.")
        table = scoring.recount(table, target)
    return note_damage(table, table.plane(target))


def note_damage(table: Table, plane: Plane) -> Table:
    """Note how the jet's boxes stand. The pilot's fate follows only a change in them, so one set by hand stands."""
    if not (plane.destroyed and sheet.wrecked_parts(plane)):
        table = table.unmark(plane, WRECKED)
    elif not plane.marker(WRECKED):
        table = table.mark(plane, WRECKED)

    counted = plane.marker(COUNTED)
    taken = RECOUNT if plane.destroyed else sheet.damage_taken(plane)
    if taken == (counted.value if counted else 0):
        return table
    table = table.mark(plane, COUNTED, value=taken)
    return table if plane.destroyed else table.update(plane, fate=Fate.DAMAGED if taken else Fate.RETURNED)


def follow_adjustments(table: Table) -> Table:
    """Make statuses, fates and scores agree with boxes or a status that a program has set directly."""
    adjuster = table.rulebook.adjuster
    for plane in table.planes:
        counted = plane.marker(COUNTED)
        if plane.marker(WRECKED) and not (plane.destroyed and sheet.wrecked_parts(plane)):
            status = Status.FLYING if plane.destroyed else plane.status
            revived = adjuster.restore(table, plane, as_usual).update(plane, status=status)
            table = scoring.follow(table, revived, plane)
        elif plane.destroyed and counted and counted.value == RECOUNT and not loss.of(table, plane):
            # Release 0.1.0 stored nothing of a loss that scored for nobody, and that score stands.
            table = loss.record(table, plane, turn=counted.since)
    table = adjuster.catch_up(table)
    for plane in table.planes:
        table = note_damage(table, plane)
    return table
