"""One of the bandit's planes against one enemy: every pair of their plots, and what each of its own is worth."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean
from typing import NamedTuple

from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import sheet, tailing
from companion.rules.topgun.bandit import course, guessing, orders, worth
from companion.rules.topgun.bandit.atlas import Atlas
from companion.rules.topgun.bandit.fliers import Flier, flier, start_of
from companion.rules.topgun.bandit.grades import Grade
from companion.rules.topgun.bandit.grids import Worths, grid
from companion.rules.topgun.bandit.guessing import Hint
from companion.rules.topgun.maneuvers import School
from companion.rules.topgun.positions import where
from companion.rules.topgun.positions.hexes import Position
from companion.rules.topgun.positions.mat import Mat
from companion.rules.topgun.sheet import DRIVEN_OFF, HINT, LOCK, TAIL

# Beyond this range, two planes have nothing to fear from each other's coming move.
OUT_OF_REACH = 18
# Against any enemy but the first it tries only so many plots, and shots count for less, since each plane has but one.
GLANCE, ASIDE = 13, 0.5
# With more planes than this on the map, it tries only so many even of the first enemy's plots.
CROWD, IN_A_CROWD = 8, 37
# In hexes: how much nearer an enemy seems if it is tailed or locked, or is running for an edge.
HELD, RUNNER = 4, 5
# The hexes of a detour from which it takes terrain to block the line of fire.
BEHIND_A_RIDGE = 3
# Its caution wears off as a fight drags on: the share that is left in each spell of so many turns.
PATIENCE, SPELL = (1.0, 1.0, 0.9, 0.55, 0.3, 0.2), 6
# There a plane can stop dead or dash away, so a careful one is never caught, and a first game would drag.
AT_FLIGHT_SCHOOL = 0.3
# An enemy with several planes to fire at may pick another. And an escort that hangs back covers nobody.
IN_COMPANY, AS_ESCORT = 0.45, 0.5


class Matchup(NamedTuple):
    enemy: Flier
    hint: Hint | None
    # The chance of each of the enemy's options.
    chances: list[float]
    # For each of the bandit's options.
    worths: list[float]
    shots: Worths
    threats: Worths

    def gain(self, end: Position) -> float:
        """What it can expect to do to the enemy from that place in this turn."""
        return guessing.expected(grid(self.shots, [end], self.enemy.ends), self.chances)[0]

    def risk(self, ends: Sequence[Position]) -> float:
        """What it can expect to suffer, on average over those places."""
        return fmean(guessing.expected(grid(self.threats, ends, self.enemy.ends), self.chances))


def enemies_in_mind(view: Table, me: Flier, charges: list[Plane], grade: Grade) -> list[Plane]:
    """Its target, and then the other enemies that are nearest."""
    enemies = [enemy for enemy in sheet.quarry(view, me.plane) if not enemy.marker(DRIVEN_OFF)]
    places = {enemy.number: start_of(view, enemy).hex for enemy in enemies}

    def apart(enemy: Plane) -> int:
        return me.start.hex.range_to(places[enemy.number])

    def remoteness(enemy: Plane) -> float:
        held = me.plane.marker(TAIL, enemy.number) or me.plane.marker(LOCK, enemy.number)
        from_charges = min((start_of(view, charge).hex.range_to(places[enemy.number]) for charge in charges), default=0)
        runs = not me.orders.edges and orders.edges_to_reach(view, enemy)
        return apart(enemy) + from_charges - (HELD if held else 0) - (RUNNER if runs else 0)

    if len(enemies) < 2:
        return enemies
    target = min(enemies, key=remoteness)
    return [target, *sorted((enemy for enemy in enemies if enemy is not target), key=apart)][: grade.watches]


def weigh(
    view: Table, atlas: Atlas, me: Flier, on_course: Sequence[float], enemies: list[Plane], grade: Grade, escorts: bool
) -> list[Matchup]:
    """A matchup with each enemy that is within reach, in their order."""
    mat, caution = where.mat_of(view), _caution(view, me, grade, escorts)
    crowded = sum(sheet.on_map(view, plane) for plane in view.planes) > CROWD
    matchups: list[Matchup] = []
    for plane in enemies:
        if me.start.hex.range_to(start_of(view, plane).hex) > OUT_OF_REACH:
            continue
        enemy, hint = flier(view, atlas, plane), _hint_from(view, me.plane, plane)
        enemy = guessing.narrowed(enemy, hint) if hint else enemy
        if not enemy.options:
            continue
        first = not matchups
        if crowded or not first:
            enemy = _thinned(enemy, IN_A_CROWD if first else GLANCE)
        own = worth.arms_of(view, me.plane, plane, thrifty=True)
        theirs = worth.arms_of(view, plane, me.plane, thrifty=False)
        net = grid(worth.net(atlas, own, theirs, me.orders.appetite, caution), me.ends, enemy.ends)
        ways_round = course.detours_to(mat, me.options, enemy.start.hex, me.handling.elevation)
        for index, option in enumerate(me.options):
            # Nothing is fired by or at a plane that has left, or that is behind a ridge.
            if option.edge or ways_round[index] >= BEHIND_A_RIDGE:
                net[index] = [0.0] * len(enemy.options)
        shots, threats = worth.of_shots(atlas, own), worth.of_threats(atlas, theirs)
        chances = [1 / len(enemy.options)] * len(enemy.options)
        if first and grade.reads_target:
            its_course = enemy.course(mat, me.start.hex_at((0, 4)))
            watched = tailing.watching(view, plane)
            gives_hint = watched is not None and watched.number == me.plane.number
            aiming_at = partial(_aiming_at, mat, enemy, shots, threats)
            chances, worths = guessing.outguess(net, me, on_course, its_course, aiming_at, gives_hint)
        else:
            worths = guessing.expected(net, chances if first else [ASIDE * chance for chance in chances])
        matchups.append(Matchup(enemy, hint, chances, worths, shots, threats))
    return matchups


def _aiming_at(mat: Mat, enemy: Flier, shots: Worths, threats: Worths, place: Position) -> list[float]:
    """What each of its options is worth to an enemy that looks no further than the bandit's ending at that place."""
    (suffered,), (dealt,) = grid(shots, [place], enemy.ends), grid(threats, [place], enemy.ends)
    return [way + gain - loss for way, gain, loss in zip(enemy.course(mat, place.hex), dealt, suffered, strict=True)]


def _caution(view: Table, me: Flier, grade: Grade, escorts: bool) -> float:
    caution = grade.caution * PATIENCE[min(view.turn // SPELL, len(PATIENCE) - 1)]
    if escorts:
        caution *= AS_ESCORT
    if sheet.school(view) is School.FLIGHT:
        return caution * AT_FLIGHT_SCHOOL
    in_company = sum(sheet.on_map(view, friend) for friend in view.planes_of(me.plane.side)) > 1
    return caution * IN_COMPANY if in_company else caution


def _hint_from(view: Table, plane: Plane, enemy: Plane) -> Hint | None:
    record = plane.record(HINT, view.turn)
    watched = tailing.watching(view, plane) if record else None
    return Hint.read(record.data["words"]) if record and watched and watched.number == enemy.number else None


def _thinned(enemy: Flier, most: int) -> Flier:
    """The enemy with an even sample of its options."""
    count = len(enemy.options)
    if count <= most:
        return enemy
    return enemy._replace(options=[enemy.options[n * count // most] for n in range(most)])
