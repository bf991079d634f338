"""The Sturmbock's oath: ramming, and the court-martial of a pilot who comes home without a bomber (ruling 5)."""

from companion.rules import arrivals, checks, conditions, loss
from companion.rules.dice import Dice
from companion.rules.pieces import Fate, Plane, Score
from companion.rules.reich import combat, damage, flying, losses, rolls, sheet
from companion.rules.reich.aircraft import is_bomber, is_sturmbock
from companion.rules.reich.rolls import Weapon
from companion.rules.reich.sheet import LAST_HIT, RAMMED
from companion.rules.table import Table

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
    return losses.lose(table.unmark(plane, LAST_HIT), plane, RAMMED, side=bomber.side) if blow.fighter_lost else table


def faces_court_martial(table: Table, plane: Plane) -> bool:
    """Whether its pilot would be court-martialled, were the game to end now."""
    if not is_sturmbock(plane.type) or arrivals.yet_to_arrive(table, plane):
        return False
    enemies = [other for other in table.planes if other.side != plane.side and not arrivals.yet_to_arrive(table, other)]
    bombers = [enemy for enemy in enemies if is_bomber(enemy.type)]
    killers = {fact.by for bomber in bombers if (fact := loss.of(table, bomber))}
    return bool(bombers) and plane.number not in killers and not _brought_down(table, plane)


def _brought_down(table: Table, plane: Plane) -> bool:
    """Whether the plane was lost to an enemy, in a ram, or with its pilot."""
    fact = loss.of(table, plane)
    died_in_it = plane.fate is Fate.KILLED and not is_sentenced(table, plane)
    return fact is not None and (fact.how == RAMMED or bool(fact.by) or died_in_it)


def forfeit_key(plane: Plane) -> str:
    return f"court-martial {plane.number}"


def is_sentenced(table: Table, plane: Plane) -> bool:
    """Whether a court-martial stands against its pilot. The forfeit is the record of that, even when it is 0 VP."""
    return forfeit_key(plane) in table.scores


def forfeit(table: Table, plane: Plane) -> Score:
    """The score that leaves the pilot half of all that he has earned."""
    key = forfeit_key(plane)
    earned = sum(score.vp for score in table.scores.values() if score.plane == plane.number and score.key != key)
    return Score(key, plane.side, plane.number, reason=f"{plane}: court-martial", vp=earned // 2 - earned)


def court_martial(table: Table, plane: Plane) -> Table:
    text = f"The pilot of {plane} downed no heavy bomber. He is court-martialled, and counts as killed on half his VP."
    return table.announce(text).award(forfeit(table, plane)).update(plane, fate=Fate.KILLED)


def quash(table: Table, plane: Plane) -> Table:
    """Take a court-martial back. The pilot was alive to face it, so he has the fate that he had then."""
    alive = Fate.DAMAGED if sheet.damaged(plane) else Fate.RETURNED
    table = table.announce(f"The court-martial of the pilot of {plane} is quashed.").withdraw(forfeit_key(plane))
    return table.update(plane, fate=Fate.EJECTED if plane.destroyed else alive)
