"""Keeping a plane on the mat and out of the terrain, in this turn and the next few."""

from collections.abc import Container, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from companion.rules.topgun.bandit import moves
from companion.rules.topgun.bandit.atlas import Atlas
from companion.rules.topgun.bandit.fliers import Flier
from companion.rules.topgun.bandit.moves import Option
from companion.rules.topgun.maneuvers import Handling, Plot
from companion.rules.topgun.positions.hexes import Position
from companion.rules.topgun.positions.mat import BOTTOM, EAST, TOP, WEST, Mat

MOST_PLOTS_CHECKED, TURNS_LOOKED_AHEAD, MOST_PLACES_TRIED = 24, 3, 30


def first_safe(atlas: Atlas, mat: Mat, me: Flier, candidates: Iterator[tuple[int, Plot]]) -> tuple[int, Plot]:
    """The first plot from which it could fly on even if badly hit; failing that, one from which it could if not."""
    second_best = None
    for index, plot in islice(candidates, MOST_PLOTS_CHECKED):
        option, then = me.options[index], moves.after(me.handling, plot)
        if option.edge:
            return index, plot
        if can_fly_on(atlas, mat, then, option.end, me.orders.exits):
            if can_fly_on(atlas, mat, crippled(then), option.end, me.orders.exits):
                return index, plot
            second_best = second_best or (index, plot)
    if second_best:
        return second_best
    index = max(range(len(me.options)), key=lambda index: _room(atlas, mat, me, me.options[index]))
    return index, me.options[index].plots[-1]


def _room(atlas: Atlas, mat: Mat, me: Flier, option: Option) -> int:
    """How many moves it would have in the next turn."""
    then = moves.after(me.handling, option.plots[-1])
    return sum(1 for _ in moves.options(atlas, mat, then, option.end, me.orders.exits))


def last_resort(atlas: Atlas, mat: Mat, me: Flier) -> Plot:
    """Any edge is better than a mountain."""
    ways_out = moves.options(atlas, mat, me.handling, me.start, (TOP, BOTTOM, WEST, EAST))
    way_out = next(ways_out, None) or moves.every_move(atlas, me.handling, me.start.facing)[0]
    return way_out.plots[-1]


@lru_cache(maxsize=1024)
def crippled(handling: Handling) -> Handling:
    """The plane's limits if it were shot down to its last box of Top End."""
    return replace(handling, top_end=1, lost_r=True)


def can_fly_on(atlas: Atlas, mat: Mat, handling: Handling, start: Position, exits: Container[str]) -> bool:
    """Whether some run of plots keeps it clear of the terrain and the edges for the next few turns."""
    ways = [(handling, _each_plot(moves.options(atlas, mat, handling, start, exits)))]
    tried = 0
    while ways and tried < MOST_PLACES_TRIED:
        before, plots = ways[-1]
        found = next(plots, None)
        if found is None:
            ways.pop()
            continue
        option, plot = found
        if option.edge or len(ways) == TURNS_LOOKED_AHEAD:
            return True
        then = moves.after(before, plot)
        ways.append((then, _each_plot(moves.options(atlas, mat, then, option.end, exits))))
        tried += 1
    return False


def _each_plot(among: Iterator[Option]) -> Iterator[tuple[Option, Plot]]:
    return ((option, plot) for option in among for plot in option.plots)
