"""With elevation: whether to climb or dive, once the path over the mat is chosen."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from companion.rules.topgun.bandit.fliers import Flier
from companion.rules.topgun.bandit.matchups import Matchup
from companion.rules.topgun.maneuvers import Plot

# What a shot keeps of its worth at the level aimed at, and one off it (ruling 19).
REACH = {0: 1.0, 1: 0.75}
# In kills: for each level between it and its target, for each above the ground up to a safe one, and its whim.
CLOSING, HEIGHT, SAFE_LEVEL, WHIM = 0.005, 0.003, 3, 0.01


def in_order(me: Flier, index: int, fight: Matchup | None, luck: Random) -> Sequence[Plot]:
    """The plots of one of its options, the best first."""
    plots, end = me.options[index].plots, me.options[index].end
    if len(plots) == 1:
        return plots
    gain, risk = (fight.gain(end) * me.orders.appetite, fight.risk([end])) if fight else (0.0, 0.0)
    its_level, climbs = (fight.enemy.handling.level, _likely_climbs(fight)) if fight else (0, {})

    def worth(plot: Plot) -> float:
        level = me.handling.level + plot.climb
        total = HEIGHT * min(level, SAFE_LEVEL) + WHIM * luck.random()
        for climb, chance in climbs.items():
            above = its_level + climb - level
            total += chance * (gain * _reach(plot.climb, above) - risk * _reach(climb, -above))
            total += chance * CLOSING * abs(above) * (1 if me.orders.edges else -1)
        return total

    return sorted(plots, key=worth, reverse=True)


def _reach(climb: int, target_above: int) -> float:
    aimed_at = max(-1, min(1, climb))
    return REACH.get(abs(target_above - aimed_at), 0.0)


def _likely_climbs(fight: Matchup) -> dict[int, float]:
    chances: dict[int, float] = defaultdict(float)
    for option, chance in zip(fight.enemy.options, fight.chances, strict=True):
        for plot in option.plots:
            chances[plot.climb] += chance / len(option.plots)
    return chances
