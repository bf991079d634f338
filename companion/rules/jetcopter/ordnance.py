"""What a jetcopter drops: bombs, passives, and spikes or mines on a jetcopter below (rulings 6 and 12 to 14)."""

from dataclasses import dataclass
from typing import NamedTuple

from companion.rules import checks, conditions
from companion.rules.charts import Row
from companion.rules.dice import Dice
from companion.rules.jetcopter import aiming, combat, criticals, damage, gunnery, sheet
from companion.rules.jetcopter.charts import ALTITUDES
from companion.rules.jetcopter.damage import Attacker
from companion.rules.jetcopter.gunnery import CARGO, GROUND, NOE, ROOF
from companion.rules.jetcopter.sheet import BOMBS, PASSIVES, UNLISTED
from companion.rules.odds import Quote
from companion.rules.pieces import Plane
from companion.rules.table import Table

MOST_PHASES = 6
NOTHING = "nothing"
DUMPED = ("spikes", "mines")
_BOMB = "bomb "


@dataclass(frozen=True)
class Fall:
    """The details of a bomb's marker: the altitude at which it goes off, and how many phases it takes to get there."""

    altitude: str
    on_target: bool
    delay: int


class Bomb(NamedTuple):
    """A bomb in the air: when it lands, at what altitude, and what it was aimed at."""

    turn: int
    phase: int
    number: int
    target: int
    altitude: str
    on_target: bool
    delay: int

    def when(self, turn: int) -> str:
        """When it lands, in words, as seen from a turn."""
        if not self.delay:
            return "at once" if self.turn == turn else f"in turn {self.turn}"
        return f"in phase {self.phase}" + (f" of turn {self.turn}" if self.turn != turn else "")


def bombs_falling(table: Table, plane: Plane) -> list[Bomb]:
    """Its bombs that are in the air, soonest first. They outlast the jetcopter that dropped them."""
    bombs = []
    for marker in plane.markers.values():
        if fall := plane.detail(Fall, marker.kind, marker.target):
            bomb = Bomb(
                turn=marker.since,
                phase=marker.value,
                number=int(marker.kind.removeprefix(_BOMB)),
                target=marker.target,
                altitude=fall.altitude,
                on_target=fall.on_target,
                delay=fall.delay,
            )
            bombs.append(bomb)
    return sorted(bombs)


def carries(plane: Plane, stores: tuple[str, ...]) -> list[str]:
    """Those of the stores that it set out with, whether or not any are left."""
    return [store for store in stores if store in plane.tracks]


def may_drop(table: Table, plane: Plane, stores: tuple[str, ...]) -> bool:
    return plane.flying and any(map(plane.count, stores))


def may_bomb(table: Table, plane: Plane) -> bool:
    return may_drop(table, plane, (BOMBS,))


def may_lay_passive(table: Table, plane: Plane) -> bool:
    return may_drop(table, plane, PASSIVES)


def may_dump(table: Table, plane: Plane) -> bool:
    return may_drop(table, plane, DUMPED)


def usual_range(levels: int) -> int:
    """The range of something that falls so many levels, unless the players measure it."""
    return max(1, levels)


def _require_to_drop(table: Table, plane: Plane, stores: tuple[str, ...], what: str) -> None:
    checks.require(plane.flying, f"{plane} must be in the air to drop anything.")
    checks.require(may_drop(table, plane, stores), f"{plane} has no {what} to drop.")


def _use(table: Table, plane: Plane, store: str, amount: int = 1) -> Table:
    table = table.forbid(combat.crew_objection(plane))
    return table.forbid("" if plane.count(store) else f"{plane} has no {store} left.").spend(plane, store, amount)


def _name(table: Table, target: int) -> str:
    return table.plane(target).name if target else "an unlisted target"


def _rolled(weapon: Row, quote: Quote, roll: int) -> str:
    """The roll in words. An accuracy of 0 is not in the quote's sum, but the number needed still takes its mark."""
    return f"needs {quote.needs}{weapon.source('accuracy').mark or quote.mark}, rolls {roll}"


def drop_bomb(
    table: Table,
    plane: Plane,
    dice: Dice,
    target: int,
    distance: int,
    moving: bool,
    other: int = 0,
    phase: int = 1,
    phases: int = MOST_PHASES,
    altitude: str = GROUND,
) -> Table:
    """`phase` is the one now being played, and `phases` how many a turn has at present."""
    plane = table.plane(plane)
    _require_to_drop(table, plane, (BOMBS,), "bombs")
    target = aiming.checked_target(target, sheet.foes(table, plane))
    distance, other = aiming.checked_range(distance), aiming.checked_modifiers(other)
    moving = checks.yes_or_no("A moving target", moving)
    phase = checks.whole_number("The phase", phase, 1, MOST_PHASES)
    phases = checks.whole_number("The phases in a turn", phases, 1, MOST_PHASES)
    altitude = aiming.altitude_of(table, target, checks.one_of("The target's altitude", altitude, ALTITUDES))

    height = sheet.altitude(plane)
    table = _use(table, plane, BOMBS).forbid(gunnery.bomb_objection(height, altitude, table.charts))
    table = conditions.note_fire(table, plane)
    weapon = table.charts["drops"]["bomb"]
    quote = gunnery.drop_quote(weapon, altitude, distance, other, table.charts, moving)
    roll, hit = dice.test("to-hit", "To hit", quote)
    delay = gunnery.bomb_delay(height, altitude, table.charts) or 0
    # A bomb that lands at once has no use for the phase.
    turns, index = divmod(phase - 1 + delay, max(phase, phases)) if delay else (0, 0)
    number = 1 + max((bomb.number for bomb in bombs_falling(table, plane)), default=0)
    bomb = Bomb(
        turn=table.turn + turns,
        phase=index + 1,
        number=number,
        target=target,
        altitude=altitude,
        on_target=hit,
        delay=delay,
    )
    fall = Fall(altitude, on_target=hit, delay=delay)
    table = table.mark(plane, f"{_BOMB}{number}", target, value=bomb.phase, since=bomb.turn, details=fall)
    aim = "Put its marker under the jetcopter" if hit else "Scatter its marker like a grenade"
    return table.announce(
        f"{plane} bombs {_name(table, target)}: {_rolled(weapon, quote, roll)}, {'on' if hit else 'off'} target. "
        f"{aim}. It lands {bomb.when(table.turn)}."
    )


def blast_objection(bomb: Bomb, plane: Plane) -> str:
    if sheet.altitude(plane) == bomb.altitude:
        return ""
    return f"The bomb goes off at {ALTITUDES[bomb.altitude]}, and {plane} is at {ALTITUDES[sheet.altitude(plane)]}."


def under_a_bomb(table: Table) -> list[Plane]:
    """The jetcopters that a bomb can land on. Once it is falling, it knows no side."""
    return [plane for plane in table.planes if sheet.on_table(table, plane)]


def forget_bomb(table: Table, plane: Plane, number: int) -> Table:
    return table.unmark(plane, f"{_BOMB}{number}")


def land_bomb(table: Table, plane: Plane, dice: Dice, bomb: int, target: int | str, armour: int = 0) -> Table:
    """`target` is what lies under the bomb: a jetcopter's number, UNLISTED with its roof `armour`, or NOTHING."""
    plane = table.plane(plane)
    falling = {each.number: each for each in bombs_falling(table, plane)}
    checks.require(falling, f"{plane} has no bomb in the air.")
    landing = falling[checks.one_of("The bomb that lands", bomb, falling)]
    if target != NOTHING:
        target = aiming.checked_target(target, under_a_bomb(table))
    armour = aiming.checked_armour(armour)

    table = forget_bomb(table, plane, bomb)
    if isinstance(target, str):
        return table.announce(f"The bomb from {plane} hits nothing.")
    table = table.forbid(blast_objection(landing, table.plane(target)) if target else "")
    table = table.announce(f"The bomb from {plane} hits {_name(table, target)}.")
    blast = combat.damage_of(table.charts["drops"]["bomb"])
    if target == UNLISTED:
        return damage.hit_unlisted(table, dice, ROOF, blast, armour)
    return damage.hit_listed(table, table.plane(target), dice, ROOF, blast, Attacker.of(plane))


def passive_objection(altitude: str) -> str:
    return "" if altitude == NOE else f"Passives work only from NOE, not from {ALTITUDES[altitude]}."


def lay_passive(table: Table, plane: Plane, dice: Dice, store: str) -> Table:
    plane = table.plane(plane)
    _require_to_drop(table, plane, PASSIVES, "passives")
    store = checks.one_of("The passive", store, carries(plane, PASSIVES))
    table = _use(table, plane, store).forbid(passive_objection(sheet.altitude(plane)))
    return table.announce(f"{plane} lays {store}. Put the counter under the jetcopter.")


def dump(
    table: Table, plane: Plane, dice: Dice, store: str, target: int, distance: int, other: int = 0, armour: int = 0
) -> Table:
    """Empty a spike or mine layer over a jetcopter one level down."""
    plane = table.plane(plane)
    _require_to_drop(table, plane, DUMPED, "spikes or mines")
    store = checks.one_of("The layer to empty", store, carries(plane, DUMPED))
    target = aiming.checked_target(target, sheet.foes(table, plane))
    distance, other = aiming.checked_range(distance), aiming.checked_modifiers(other)
    armour = aiming.checked_armour(armour)

    height = sheet.altitude(plane)
    altitude = aiming.altitude_of(table, target, gunnery.altitude_at(gunnery.level(height) - 1))
    table = _use(table, plane, store, plane.count(store)).forbid(gunnery.dump_objection(height, altitude))
    table = conditions.note_fire(table, plane)
    weapon = table.charts["drops"]["dump"]
    quote = gunnery.drop_quote(weapon, altitude, distance, other, table.charts)
    roll, hit = dice.test("to-hit", "To hit", quote)
    outcome = f"{_rolled(weapon, quote, roll)}, {'hits' if hit else 'misses'}"
    table = table.announce(f"{plane} empties its {store} over {_name(table, target)}: {outcome}.")
    if not hit:
        return table
    if target == UNLISTED:
        table = damage.hit_unlisted(table, dice, ROOF, combat.damage_of(weapon), armour)
        return table.announce("It must make a rotor check now.")
    victim, by = table.plane(target), Attacker.of(plane)
    table = damage.hit_listed(damage.credit(table, victim, by), victim, dice, ROOF, combat.damage_of(weapon), by)
    return table if table.plane(victim).destroyed else criticals.roll_for_rotors(table, victim, dice)


def has_cargo(table: Table, plane: Plane) -> bool:
    return sheet.on_table(table, plane) and plane.count(CARGO) > 0


def release_cargo(table: Table, plane: Plane, dice: Dice) -> Table:
    plane = table.plane(plane)
    sheet.require_on_table(table, plane)
    checks.require(has_cargo(table, plane), f"{plane} has no cargo.")
    text = f"{plane} lets go of its cargo, which has {plane.count(CARGO)} damage points left."
    return table.set_track(plane, CARGO, 0).announce(text)
