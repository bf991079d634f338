"""Guessing an enemy's plot. Plots are simultaneous, so a guess is a weight for each, and never just one."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from heapq import nlargest
from math import exp
from operator import mul
from typing import NamedTuple

from companion.rules.topgun.bandit.fliers import Flier
from companion.rules.topgun.bandit.grids import Grid
from companion.rules.topgun.bandit.moves import Option
from companion.rules.topgun.maneuvers import STRAIGHT, Plot
from companion.rules.topgun.positions.hexes import Position

# An enemy's plot that is worse for it by this much is taken to be a third as likely. Averages lie closer together.
SPREAD, CLOSE_SPREAD = 0.02, 0.005
# The shares of enemies who plot at random, expect it to fly straight on, play the averages, and think a step further.
CARELESS, HOPEFUL, CAREFUL, CUNNING = 0.05, 0.42, 0.48, 0.05
ANSWERS_FORESEEN = 8


class Hint(NamedTuple):
    direction: str
    # Empty and 0 where they are not told.
    pitch: str = ""
    speed: int = 0

    @classmethod
    def read(cls, words: str) -> "Hint":
        """From what a tailing pilot is told, such as "left, up, speed 4"."""
        direction, *rest = words.split(", ")
        pitch = next((word for word in rest if word in ("up", "down", "level")), "")
        speed = next((int(word.split()[1]) for word in rest if word.startswith("speed ")), 0)
        return cls(direction, pitch, speed)


def pitch_of(plot: Plot) -> str:
    return "up" if plot.climb > 0 else "down" if plot.climb else "level"


def narrowed(enemy: Flier, hint: Hint) -> Flier:
    """The enemy with only the plots that fit the hint. If none does, it has overruled something."""
    directions = ("left", "right") if " or " in hint.direction else (hint.direction,)
    options: list[Option] = []
    for option in enemy.options:
        plots = tuple(
            plot
            for plot in option.plots
            if hint.pitch in ("", pitch_of(plot)) and hint.speed in (0, enemy.handling.speed_after(plot))
        )
        if plots and option.move.direction in directions:
            options.append(option._replace(plots=plots))
    return enemy._replace(options=options) if options else enemy


def lots(worths: Sequence[float], spread: float = SPREAD) -> list[float]:
    """Chances that add up to 1, and favour what is worth more."""
    best = max(worths)
    weights = [exp((worth - best) / spread) for worth in worths]
    total = sum(weights)
    return [weight / total for weight in weights]


def expected(grid: Iterable[Sequence[float]], chances: Sequence[float]) -> list[float]:
    return [sum(map(mul, row, chances)) for row in grid]


def _straight_on(me: Flier, options: list[Option]) -> Position:
    """The end of the option that is nearest to flying on as it is."""

    def change(option: Option) -> tuple[bool, bool, int]:
        plot = option.plots[0]
        return plot.red != STRAIGHT, bool(plot.stack), abs(plot.white - (me.handling.carried or 4))

    return min(options, key=change).end


def outguess(
    net: Grid,
    me: Flier,
    own_course: Sequence[float],
    its_course: Sequence[float],
    aiming_at: Callable[[Position], Sequence[float]],
    gives_hint: bool,
) -> tuple[list[float], list[float]]:
    """The chance of each of the enemy's plots, and what each of the bandit's is then worth.

    `aiming_at` gives what each of the enemy's plots seems worth to it if it is sure where the bandit will be. An enemy
    that is given a hint answers left, right and straight each in its own way.
    """
    told: dict[str, list[int]] = defaultdict(list)
    for index, option in enumerate(me.options):
        told[option.move.direction if gives_hint else ""].append(index)
    worths, guesses = [0.0] * len(net), []
    for indices in told.values():
        rows = [net[index] for index in indices]
        hopeful = lots(aiming_at(_straight_on(me, [me.options[index] for index in indices])))
        chances = _read(rows, hopeful, [own_course[index] for index in indices], its_course)
        guesses.append(chances)
        for index, worth in zip(indices, expected(rows, chances), strict=True):
            worths[index] = worth
    return [sum(chances) / len(guesses) for chances in zip(*guesses, strict=True)], worths


def _read(net: Grid, hopeful: list[float], own_course: Sequence[float], its_course: Sequence[float]) -> list[float]:
    """The chance of each of the enemy's plots. `net` has a row for each of the bandit's, and what it gains by each."""

    def replies(losses: Sequence[float], spread: float) -> list[float]:
        return lots([course - loss for course, loss in zip(its_course, losses, strict=True)], spread)

    careful = replies([sum(column) / len(net) for column in zip(*net, strict=True)], CLOSE_SPREAD)
    plain = [(one + other) / 2 for one, other in zip(hopeful, careful, strict=True)]
    answers = lots([course + gain for course, gain in zip(own_course, expected(net, plain), strict=True)])
    likeliest = nlargest(ANSWERS_FORESEEN, range(len(net)), key=answers.__getitem__)
    total = sum(answers[index] for index in likeliest)
    rows, shares = [net[index] for index in likeliest], [answers[index] / total for index in likeliest]
    cunning = replies(expected(zip(*rows, strict=True), shares), SPREAD)
    floor = CARELESS / len(its_course)
    return [floor + HOPEFUL * a + CAREFUL * b + CUNNING * c for a, b, c in zip(hopeful, careful, cunning, strict=True)]
