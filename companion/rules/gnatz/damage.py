"""Hit location, damage boxes and kills."""

from companion.rules import scoring
from companion.rules.charts import Figure
from companion.rules.dice import Dice
from companion.rules.gnatz import sheet
from companion.rules.gnatz.charts import COMPONENTS
from companion.rules.pieces import Fate, Plane, Score, Status
from companion.rules.sources import Source
from companion.rules.table import Table, kill_key

# Markers by which a change made with Adjust is noticed: the boxes last counted, and that they downed the jet.
COUNTED, WRECKED = "damage counted", "wrecked"
# No count matches this, so a jet that is brought back has its fate worked out afresh.
RECOUNT = -1
HIT_BY = "hit by"
# For a jet whose type has no ladder in the mission.
KILL_VP = Figure(1, Source.STAND_IN)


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
    return _follow(table.announce(text), table.plane(target))


def follow_adjustments(table: Table) -> Table:
    for plane in table.planes:
        table = _follow(table, plane)
    return scoring.close_up_ladders(table)


def _follow(table: Table, plane: Plane) -> Table:
    """Bring a jet's status, its boxes, its pilot's fate and the score into agreement."""
    parts, was_wrecked = sheet.wrecked_parts(plane), plane.marker(WRECKED)
    if was_wrecked and not (parts and plane.destroyed):
        table = _bring_back(table, plane)
    elif parts and not was_wrecked:
        table = table.mark(plane, WRECKED)
        if not plane.destroyed:
            table = table.destroy(plane).announce(f"{plane} is shot down.")
    plane = table.plane(plane)
    if not plane.destroyed:
        return _note_fate(table, plane)
    counted = plane.marker(COUNTED)
    if counted is None or counted.value != RECOUNT:
        table = table.mark(plane, COUNTED, value=RECOUNT)
    return _score(table, plane)


def _bring_back(table: Table, plane: Plane) -> Table:
    """Undo a kill. The players have corrected the jet's status or its last box, and the other must follow."""
    for part in sheet.wrecked_parts(plane):
        table = table.spend(plane, part).announce(f"{plane} has one box back: {COMPONENTS[part].lower()}.")
    if plane.destroyed:
        table = table.update(plane, status=Status.FLYING, fate=Fate.DAMAGED).announce(f"{plane} is flying again.")
    return table.unmark(plane, WRECKED).withdraw(kill_key(plane))


def _note_fate(table: Table, plane: Plane) -> Table:
    """Set the pilot's fate from the boxes, but only when they have changed, so that a fate set by hand stands."""
    counted, taken = plane.marker(COUNTED), sheet.damage_taken(plane)
    if taken == (counted.value if counted else 0):
        return table
    return table.mark(plane, COUNTED, value=taken).update(plane, fate=Fate.DAMAGED if taken else Fate.RETURNED)


def _score(table: Table, victim: Plane) -> Table:
    """The kill goes to the last jet that hit it, or failing that to the other side, if there is only one."""
    key = kill_key(victim)
    if key in table.scores:
        return table
    vp, source = scoring.kill_points(table, victim, KILL_VP)
    if hits := victim.marked(HIT_BY):
        firer = table.plane(hits[0].target)
        reason = f"{firer} shot down {victim}"
        score = Score(key=key, side=firer.side, plane=firer.number, reason=reason, vp=vp, kills=1, source=source)
        return table.award(score)
    others = [side.key for side in table.sides if side.key != victim.side]
    if len(others) > 1:
        return table
    return table.award(Score(key=key, side=others[0], plane=0, reason=f"{victim} went down", vp=vp, source=source))
