"""Two plain pilots for the bandit to be measured against, in a Top Gun School duel.

They share none of its judgement. Each scores a pair of end places as its own best shot, less the enemy's, plus a little
for pointing at the enemy and being near it. Both use a tailing hint, and neither leaves the mat if it can help it.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from math import hypot, sqrt
from random import Random
from typing import NamedTuple

from companion.rules import odds
from companion.rules.topgun.charts import CHARTS
from companion.rules.topgun.maneuvers import Handling, Plot, direction
from companion.rules.topgun.positions.flight import fly
from companion.rules.topgun.positions.hexes import NORTH, Hex, Offset, Position, length, turned
from companion.rules.topgun.positions.mat import Mat
from companion.rules.topgun.positions.sight import sight

# Roughly what a hit is worth, in kills. A missile is not fired at a longer shot than this.
GUN, MISSILE, LONGEST_MISSILE_SHOT = 0.3, 0.6, 9
POINTING, NEARNESS = 0.03, 0.003
MAT, _ORIGIN = Mat(), Hex(0, 0).facing(NORTH)


class Aircraft(NamedTuple):
    position: Position
    handling: Handling
    missiles: int


Pilot = Callable[[Aircraft, Aircraft, str, Random], Plot]


def assumes_straight(me: Aircraft, enemy: Aircraft, hint: str, luck: Random) -> Plot:
    """The best reply to the enemy's flying straight on at its speed or, if a hint says not, to its gentlest turn."""
    speed = enemy.handling.carried or 4
    plots = [plot for plot in _legal(enemy.handling) if _direction(plot) == (hint or "straight")]
    guess = min(plots, key=lambda plot: (bool(plot.special or plot.stack), abs(plot.white - speed), plot.red in (1, 4)))
    return _best_reply(me, enemy, [_end(enemy.position, guess)], luck)


def takes_the_average(me: Aircraft, enemy: Aircraft, hint: str, luck: Random) -> Plot:
    """The best reply on average to all the plots that keep the enemy on the mat."""
    ends = [_end(enemy.position, plot) for plot in _legal(enemy.handling) if hint in ("", _direction(plot))]
    return _best_reply(me, enemy, [end for end in ends if MAT.holds(end.hex)] or ends, luck)


def weapon_for(me: Position, target: Position, missiles: int) -> str:
    """The weapon to fire; empty with no shot."""
    return _shot(me.offset_of(target.hex), (target.facing - me.facing) % 6, bool(missiles))[1]


def _best_reply(me: Aircraft, enemy: Aircraft, guesses: list[Position], luck: Random) -> Plot:
    places = [(guess.column, guess.hex.depth, guess.facing) for guess in guesses]
    armed = bool(me.missiles), bool(enemy.missiles)

    def score(plot: Plot) -> float:
        end = _end(me.position, plot)
        column, depth, facing = end.column, end.hex.depth, end.facing
        total = sum([_score(its - column, depth - deep, facing, turn, armed) for its, deep, turn in places])
        return total / len(places) + luck.random() / 1e6

    ranked = sorted(_legal(me.handling), key=score, reverse=True)
    return next((plot for plot in ranked if _stays_on(me.position, me.handling, plot, turns=2)), ranked[0])


def _stays_on(start: Position, handling: Handling, plot: Plot, turns: int) -> bool:
    """Whether the plot ends on the mat, and so many more could after it."""
    end = _end(start, plot)
    if not turns or not MAT.holds(end.hex):
        return MAT.holds(end.hex)
    then = replace(handling, speed=handling.speed_after(plot), last=plot)
    return any(_stays_on(end, then, following, turns - 1) for following in _legal(then))


@cache
def _score(east: int, north: int, facing: int, its_facing: int, armed: tuple[bool, bool]) -> float:
    right, ahead = turned((east, north), -facing)
    own, _ = _shot((right, ahead), (its_facing - facing) % 6, armed[0])
    theirs, _ = _shot(turned((-east, -north), -its_facing), (facing - its_facing) % 6, armed[1])
    pointing = ahead / (hypot(right * sqrt(3), ahead) or 1)
    return own - theirs + POINTING * pointing - NEARNESS * length((east, north))


@cache
def _shot(offset: Offset, its_facing: int, has_missile: bool) -> tuple[float, str]:
    seen = sight(_ORIGIN, _ORIGIN.hex_at(offset).facing(its_facing), CHARTS)
    gun, missile = seen.gun + int(seen.angle.value), seen.missile + int(seen.angle.value)
    shots = [(0.0, "")]
    if seen.gun and gun <= 12:
        shots.append((GUN * float(odds.at_least(gun)), "gun"))
    if seen.missile and has_missile and missile <= LONGEST_MISSILE_SHOT:
        shots.append((MISSILE * float(odds.at_least(missile)), "missile"))
    return max(shots)


_legal = cache(Handling.legal)


@cache
def _direction(plot: Plot) -> str:
    return direction(plot, CHARTS)


@cache
def _end(start: Position, plot: Plot) -> Position:
    return fly(start, plot, CHARTS).end
