"""Top Gun School duels through the engine, between bandits or against a plain pilot in a player's seat."""

from collections.abc import Iterator
from random import Random

from benchmarks import pilots
from benchmarks.pilots import Aircraft, Pilot
from companion.rules import bandits, engine, lineup
from companion.rules.engine import Command, Dice
from companion.rules.missions import Entry
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import combat, sequence, sheet, tailing
from companion.rules.topgun.missions import SIDES
from companion.rules.topgun.positions import where
from companion.rules.topgun.positions.hexes import Position

TURNS = 20
SEATS = lineup.deal_seats(SIDES, {})
FORCES = [Entry(side.key, "f-5") for side in SIDES]


def start(grades: dict[int, str], luck: Random) -> Table:
    """Each plane is somewhere in its own half, facing the other."""
    table = engine.start("topgun", "free-top-gun-school", forces=FORCES, seats=SEATS, switches=(), bandits=grades)
    table = where.put(table, 1, Position(luck.randint(6, 14), luck.randint(15, 19), 0))
    return where.put(table, 2, Position(luck.randint(6, 14), luck.randint(3, 7), 3))


def duel(grade: str, opponent: str | Pilot, seed: int) -> int:
    """1 if the bandit of that grade wins, -1 if it loses, and 0 if neither or both are down after the last turn."""
    own, other = (1, 2) if seed % 2 else (2, 1)
    luck, secret = Random(seed), f"duel {seed}"
    table = start({own: grade, other: opponent} if isinstance(opponent, str) else {own: grade}, luck)
    dice = Dice(secret=secret)
    while not table.over and table.turn <= TURNS:
        found = bandits.next_command(table, secret)
        if found is None:
            assert not isinstance(opponent, str)
            found = other, next(_commands(engine.view(table, other), opponent, luck))
        table = engine.step(table, *found, dice)
    return int(table.plane(own).flying) - int(table.plane(other).flying)


def _commands(view: Table, pilot: Pilot, luck: Random) -> Iterator[Command]:
    plane, enemy = sorted(view.planes, key=view.controls, reverse=True)
    me, target = _aircraft(view, plane), _aircraft(view, enemy)
    if tailing.hint_is_ready(view, plane):
        yield Command("hint", plane.number)
    if view.phase == sheet.PLOT and plane in sequence.unplotted(view):
        hint = plane.record(sheet.HINT, view.turn)
        yield Command("plot", plane.number, {"code": str(pilot(me, target, hint.data["words"] if hint else "", luck))})
    weapon = pilots.weapon_for(me.position, target.position, me.missiles)
    if weapon and combat.may_fire(view, plane):
        yield Command("fire", plane.number, {"target": enemy.number, "weapon": weapon})
    yield Command("next")


def _aircraft(view: Table, plane: Plane) -> Aircraft:
    position = where.position_of(plane)
    assert position is not None
    return Aircraft(position, sheet.handling(view, plane), plane.count("missile"))
