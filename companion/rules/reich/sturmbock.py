"""The Sturmbock's oath: ramming, and the court-martial of a pilot who comes home without a bomber (ruling 5)."""

from companion.rules import arrivals, checks, conditions
from companion.rules.dice import Dice
from companion.rules.pieces import Fate, Plane, Score
from companion.rules.reich import combat, damage, flying, losses, rolls, sheet
from companion.rules.reich.aircraft import is_bomber, is_sturmbock
from companion.rules.reich.rolls import Weapon
from companion.rules.reich.sheet import LAST_HIT, RAMMED
from companion.rules.table import Table, kill_key

TRIED_RAM = "tried-ram"


def rammable(table: Table, plane: Plane) -> list[Plane]:
    able = plane.flying and is_sturmbock(plane.type)
    return [enemy for enemy in table.enemies(plane) if able and is_bomber(enemy.type)]


def ram_objection(table: Table, plane: Plane) -> str:
    if not combat.guns_silent(table, plane):
        return f"{plane} may ram only when its guns cannot fire."
    if combat.has_fired(table, plane, Weapon.GUNS):
        return f"{plane} fired its guns this turn."
    if sheet.done_this_turn(table, plane, TRIED_RAM):
        return f"{plane} has tried to ram this turn."
    return flying.chits_objection(plane)


def ram(table: Table, plane: Plane, dice: Dice, target: int) -> Table:
    bombers = rammable(table, plane)
    checks.require(bombers, f"{plane} cannot ram: that takes a flying Sturmbock and an enemy heavy bomber on the map.")
    bomber = checks.plane_among("The bomber", target, bombers)
    table = conditions.note_fire(table.forbid(ram_objection(table, plane)), plane)
    roll = dice.roll("ram", "Ram", 1, rolls.ramming(table.charts))
    blow = rolls.blow_at(table.charts["ramming"], roll)
    table = table.announce(f"{plane} tries to ram {bomber} and rolls {roll}: {blow.words}{blow.source.mark}.")
    table = damage.strike(table.mark(plane, TRIED_RAM), bomber, plane, blow, RAMMED)
    # It fell by its own act, so no gunner is credited with it.
    return losses.lose(table.unmark(plane, LAST_HIT), plane, RAMMED) if blow.fighter_lost else table


def faces_court_martial(table: Table, plane: Plane) -> bool:
    """Whether its pilot would be court-martialled, were the game to end now."""
    if not is_sturmbock(plane.type) or arrivals.yet_to_arrive(table, plane):
        return False
    enemies = [other for other in table.planes if other.side != plane.side and not arrivals.yet_to_arrive(table, other)]
    bombers = [enemy for enemy in enemies if is_bomber(enemy.type)]
    killers = {table.scores[key].plane for key in map(kill_key, bombers) if key in table.scores}
    brought_down = plane.destroyed and (
        sheet.how_lost(plane) == RAMMED or plane.marker(LAST_HIT) is not None or plane.fate is Fate.KILLED
    )
    return bool(bombers) and plane.number not in killers and not brought_down


def court_martial(table: Table, plane: Plane) -> Table:
    earned = sum(score.vp for score in table.scores.values() if score.plane == plane.number)
    forfeit = Score(
        key=f"court-martial {plane.number}",
        side=plane.side,
        plane=plane.number,
        reason=f"{plane}: court-martial",
        vp=earned // 2 - earned,
    )
    text = f"The pilot of {plane} downed no heavy bomber. He is court-martialled and counts as killed"
    text += f", keeping {earned // 2} of his {earned} VP." if earned else "."
    return table.award(forfeit).update(plane, fate=Fate.KILLED).announce(text)
