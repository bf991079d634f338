"""The line in which the bandit explains a plot. It is given no hidden plane, so it can name none."""

from collections import defaultdict

from companion.rules.pieces import Plane
from companion.rules.topgun.bandit.fliers import Flier
from companion.rules.topgun.bandit.matchups import Matchup
from companion.rules.topgun.sheet import LOCK, TAIL

NO_ROOM = "It had no room left to turn."
# In kills: a gain or a risk that is worth a mention.
NOTABLE = 0.08
_WAYS = {"left": "turn left", "right": "turn right", "straight": "hold its line"}


def line(me: Flier, index: int, fights: list[Matchup], charges: list[Plane], with_locks: bool) -> str:
    if me.orders.why:
        return me.orders.why
    if not fights:
        return f"It stays with {charges[0]}, to cover it." if charges else "It looks for the enemy."
    fight = max(fights, key=lambda each: each.gain(index))
    danger = max(fights, key=_usual_risk)
    enemy, dodged = fight.enemy.plane, _usual_risk(danger) - danger.risk(index)
    if fight.gain(index) >= max(NOTABLE, dodged):
        return f"{_belief(fight)}, and {_attack(me.plane, enemy, with_locks)}."
    if danger.enemy.plane.marker(TAIL, me.plane.number):
        return f"It tries to shake {danger.enemy.plane} off its tail."
    if danger.enemy.plane.marker(LOCK, me.plane.number):
        return f"It tries to break the lock of {danger.enemy.plane}."
    if dodged >= NOTABLE / 2:
        return f"{_belief(danger)}, and tried to keep out of its sights."
    target = fights[0].enemy
    if charges:
        return f"It goes for {target.plane}, to cover {charges[0]}."
    if me.options[index].end.hex.range_to(target.start.hex) < me.start.hex.range_to(target.start.hex):
        return f"It closes on {target.plane}, with no good shot to go for yet."
    return f"It makes room to come round on {target.plane}."


def _usual_risk(fight: Matchup) -> float:
    """The risk of a plot picked at random, from a sample."""
    sample = range(0, len(fight.risks), 7)
    return sum(fight.risk(index) for index in sample) / len(sample)


def _belief(fight: Matchup) -> str:
    if fight.hint and fight.hint.direction in _WAYS:
        return f"From its tail it saw {fight.enemy.plane} {_WAYS[fight.hint.direction]}"
    ways: dict[str, float] = defaultdict(float)
    for option, chance in zip(fight.enemy.options, fight.chances, strict=True):
        ways[option.move.direction] += chance
    likeliest = max(ways, key=ways.__getitem__)
    if ways[likeliest] < 0.5:
        return f"It thought that {fight.enemy.plane} might go either way"
    return f"It expected {fight.enemy.plane} to {_WAYS[likeliest]}"


def _attack(plane: Plane, enemy: Plane, with_locks: bool) -> str:
    if not with_locks:
        return "went for a shot"
    return "tried to hold its lock" if plane.marker(LOCK, enemy.number) else "went for a lock"
