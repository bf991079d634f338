"""One of the bandit's planes against one enemy: every pair of their plots, and what each of its own is worth."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import sheet, tailing
from companion.rules.topgun.bandit import guessing, orders, worth
from companion.rules.topgun.bandit.atlas import Atlas
from companion.rules.topgun.bandit.fliers import Flier, flier, start_of
from companion.rules.topgun.bandit.grades import Grade
from companion.rules.topgun.bandit.guessing import Hint
from companion.rules.topgun.positions import where
from companion.rules.topgun.sheet import DRIVEN_OFF, HINT, LOCK, TAIL

# Beyond this range, two planes have nothing to fear from each other's coming move.
OUT_OF_REACH = 18
# Against any enemy but the first it tries only so many plots, and its own shots count for less, since it has but one.
GLANCE, SECOND_SHOT = 16, 0.5
# In hexes: how much nearer an enemy seems if it is tailed or locked, or is running for a bonus.
HELD, RUNNER = 4, 5
# Its caution wears off as a fight drags on, to this share by that turn.
LEAST_CAUTION, OUT_OF_PATIENCE = 0.3, 30


class Matchup(NamedTuple):
    enemy: Flier
    hint: Hint | None
    # The chance of each of the enemy's options.
    chances: list[float]
    # For each of the bandit's options: its worth, and what it does to and suffers from each of the enemy's.
    worths: list[float]
    gains: Sequence[Sequence[float]]
    risks: Sequence[Sequence[float]]

    def gain(self, index: int) -> float:
        return guessing.expected([self.gains[index]], self.chances)[0]

    def risk(self, index: int) -> float:
        return guessing.expected([self.risks[index]], self.chances)[0]


def enemies_in_mind(view: Table, me: Flier, charges: list[Plane], grade: Grade) -> list[Plane]:
    """Its target, and then the other enemies that are nearest."""
    enemies = [enemy for enemy in sheet.quarry(view, me.plane) if not enemy.marker(DRIVEN_OFF)]
    places = {enemy.number: start_of(view, enemy).hex for enemy in enemies}

    def apart(enemy: Plane) -> int:
        return me.start.hex.range_to(places[enemy.number])

    def remoteness(enemy: Plane) -> float:
        held = me.plane.marker(TAIL, enemy.number) or me.plane.marker(LOCK, enemy.number)
        from_charges = min((start_of(view, charge).hex.range_to(places[enemy.number]) for charge in charges), default=0)
        runs = not me.orders.edges and orders.edges_with_bonus(view, enemy)
        return apart(enemy) + from_charges - (HELD if held else 0) - (RUNNER if runs else 0)

    if len(enemies) < 2:
        return enemies
    target = min(enemies, key=remoteness)
    return [target, *sorted((enemy for enemy in enemies if enemy is not target), key=apart)][: grade.watches]


def weigh(
    view: Table, atlas: Atlas, me: Flier, course: Sequence[float], enemies: list[Plane], grade: Grade
) -> list[Matchup]:
    """A matchup with each enemy that is within reach, in their order."""
    caution = grade.caution * max(LEAST_CAUTION, 1 - (1 - LEAST_CAUTION) * view.turn / OUT_OF_PATIENCE)
    matchups: list[Matchup] = []
    for plane in enemies:
        if me.start.hex.range_to(start_of(view, plane).hex) > OUT_OF_REACH:
            continue
        enemy, hint = flier(view, atlas, plane), _hint_from(view, me.plane, plane)
        enemy = guessing.narrowed(enemy, hint) if hint else enemy
        if not enemy.options:
            continue
        appetite, first = me.orders.appetite, not matchups
        if not first:
            enemy, appetite = _at_a_glance(enemy), appetite * SECOND_SHOT
        gains, risks = _grids(view, atlas, me, enemy)
        net = [
            [appetite * gain - caution * risk for gain, risk in zip(*rows, strict=True)]
            for rows in zip(gains, risks, strict=True)
        ]
        if first and grade.reads_target:
            its_course = enemy.course(where.mat_of(view), me.start.hex_at((0, 4)))
            chances = guessing.read(net, me, course, its_course)
        else:
            chances = [1 / len(enemy.options)] * len(enemy.options)
        matchups.append(Matchup(enemy, hint, chances, guessing.expected(net, chances), gains, risks))
    return matchups


def _hint_from(view: Table, plane: Plane, enemy: Plane) -> Hint | None:
    record = plane.record(HINT, view.turn)
    watched = tailing.watching(view, plane) if record else None
    return Hint.read(record.data["words"]) if record and watched and watched.number == enemy.number else None


def _at_a_glance(enemy: Flier) -> Flier:
    count = len(enemy.options)
    return (
        enemy._replace(options=[enemy.options[n * count // GLANCE] for n in range(GLANCE)]) if count > GLANCE else enemy
    )


def _grids(view: Table, atlas: Atlas, me: Flier, enemy: Flier) -> tuple[guessing.Grid, guessing.Grid]:
    mine, theirs = me.ends, enemy.ends
    gains = worth.grid(worth.of_places(atlas, worth.arms_of(view, me.plane, enemy.plane, thrifty=True)), mine, theirs)
    threat = worth.of_places(atlas, worth.arms_of(view, enemy.plane, me.plane, thrifty=False))
    risks: list[Sequence[float]] = list(zip(*worth.grid(threat, theirs, mine), strict=True))
    # Nothing is fired by or at a plane that has left.
    for index, option in enumerate(me.options):
        if option.edge:
            gains[index] = risks[index] = [0.0] * len(theirs)
    return gains, risks
