"""Choosing a plot: weigh each against the likely plots of the nearest enemies, and draw lots among the good ones."""

from collections.abc import Sequence
from heapq import nlargest
from math import log
from random import Random
from typing import NamedTuple

from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import sheet
from companion.rules.topgun.bandit import course, levels, matchups, orders, safety, why, worth
from companion.rules.topgun.bandit.atlas import Atlas
from companion.rules.topgun.bandit.fliers import Flier, flier, start_of
from companion.rules.topgun.bandit.grades import grade_of
from companion.rules.topgun.bandit.grids import grid
from companion.rules.topgun.maneuvers import Plot
from companion.rules.topgun.positions import flight, where
from companion.rules.topgun.positions.hexes import Hex, Position

# An escort chases no enemy that is further than this from its charges.
LEASH = 9
# The last of so many plots is drawn at least exp(-LONG_ODDS) times as often as the best.
IN_THE_DRAW, LONG_ODDS = 5, 4.5
# In kills, for each hex that terrain adds to the way to its target.
DETOUR = 0.03
# A near collision with a friend puts two of its side's planes at risk.
BOTH_ROLL = 2
# The range and the speed of planes that only circle, and what a hex further off is worth for each turn gone.
CIRCLING, RESTLESS = 2, 0.005


class Choice(NamedTuple):
    plot: Plot
    why: str


def choose(view: Table, plane: Plane, seed: int) -> Choice:
    """It reads no record of this turn but its own seat's, and takes no account of a hidden plane."""
    atlas, mat, grade = Atlas(view.charts), where.mat_of(view), grade_of(view)
    me = flier(view, atlas, plane)
    if not me.options:
        return Choice(safety.last_resort(atlas, mat, me), why.NO_ROOM)
    charges = [] if me.orders.edges else orders.charges_of(view, plane)
    enemies = matchups.enemies_in_mind(view, me, charges, grade)
    on_course = me.course(mat, _goal(view, enemies, charges))
    fights = matchups.weigh(view, atlas, me, on_course, enemies, grade, escorts=bool(charges))
    terms = [on_course, *(fight.worths for fight in fights)]
    if enemies and not me.orders.edges:
        terms.append(_restlessness(view, me, enemies[0]))
        ways_round = course.detours_to(mat, me.options, start_of(view, enemies[0]).hex, me.handling.elevation)
        terms.append([-DETOUR * hexes for hexes in ways_round])
    if sheet.on_deck(view) and (friends := _friends_ends(view, plane)):
        near_misses = grid(worth.of_near_misses(atlas), me.ends, friends)
        terms.append([-BOTH_ROLL * sum(costs) for costs in near_misses])
    worths = [sum(each) for each in zip(*terms, strict=True)]

    # With the place in the seed, a lookup that is asked with one seed all game long still draws afresh.
    luck = Random(f"{seed}/{view.turn}/{plane.number}/{me.start}")
    main = fights[0] if fights else None
    spread = grade.spread if me.orders.edges else max(grade.spread, _least_spread(worths))
    candidates = (
        (index, plot) for index in _drawn(worths, spread, luck) for plot in levels.in_order(me, index, main, luck)
    )
    index, plot = safety.first_safe(atlas, mat, me, candidates)
    return Choice(plot, why.line(me, index, fights, charges, worth.fights_with_locks(view, plane)))


def _goal(view: Table, enemies: list[Plane], charges: list[Plane]) -> Hex:
    """The hex to close on: a little ahead of its target, or of the friend that it covers."""
    chased = [start_of(view, enemy) for enemy in enemies[:1]]
    covered = [start_of(view, charge) for charge in charges]
    if covered and not any(enemy.hex.range_to(friend.hex) <= LEASH for enemy in chased for friend in covered):
        return covered[len(covered) // 2].hex_at((0, 12))
    return chased[0].hex_at((0, 4)) if chased else where.mat_of(view).middle


def _restlessness(view: Table, me: Flier, enemy: Plane) -> list[float]:
    """Two slow planes side by side can circle for ever with no shot. As the fight drags on, it breaks away."""
    there = start_of(view, enemy).hex
    if max(me.start.hex.range_to(there), me.handling.speed, sheet.handling(view, enemy).speed) > CIRCLING:
        return [0.0] * len(me.options)
    return [RESTLESS * view.turn * min(end.hex.range_to(there), CIRCLING + 2) for end in me.ends]


def _friends_ends(view: Table, plane: Plane) -> list[Position]:
    """Where the planes that this seat has already plotted will be."""
    ends = []
    for other in view.planes:
        friend = other.seat == plane.seat and other.number != plane.number and sheet.on_map(view, other)
        if friend and (plot := sheet.plot_of(other, view.turn)):
            ends.append(flight.fly(start_of(view, other), plot, view.charts).end)
    return ends


def _least_spread(worths: Sequence[float]) -> float:
    """However far its best plot leads, the next few keep a chance, since a fixed choice can be learnt."""
    best = nlargest(IN_THE_DRAW, worths)
    return (best[0] - best[-1]) / LONG_ODDS


def _drawn(worths: Sequence[float], spread: float, luck: Random) -> list[int]:
    """Their places, in the order in which lots weighted by exp(worth / spread) would draw them."""
    keys = [spread * log(-log(luck.random() or 0.5)) - each for each in worths]
    return sorted(range(len(worths)), key=keys.__getitem__)
