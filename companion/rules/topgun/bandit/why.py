"""The line in which the bandit explains a plot. It is given no hidden plane, so it can name none."""

from collections import defaultdict
from operator import itemgetter

from companion.rules.pieces import Plane
from companion.rules.topgun.bandit.fliers import Flier
from companion.rules.topgun.bandit.matchups import Matchup
from companion.rules.topgun.sheet import LOCK, TAIL

NO_ROOM = "It had no room left to turn."
# In kills: a gain or a risk that is worth a mention.
NOTABLE = 0.06
# The risk of an ordinary plot is judged from one in so many.
SAMPLE = 9
_WAYS = {"left": "turn left", "right": "turn right", "straight": "hold its line"}


def line(me: Flier, index: int, fights: list[Matchup], charges: list[Plane], with_locks: bool) -> str:
    if me.orders.why:
        return me.orders.why
    if not fights:
        return f"It stayed with {charges[0]}, to cover it." if charges else "It looked for the enemy."
    end, target = me.options[index].end, fights[0].enemy
    gain, fight = max(((each.gain(end), each) for each in fights), key=itemgetter(0))
    if gain >= NOTABLE:
        return f"{_belief(fight)}, and {_attack(me.plane, fight.enemy.plane, with_locks)}."
    for enemy in (each.enemy.plane for each in fights):
        if enemy.marker(TAIL, me.plane.number):
            return f"It tried to shake {enemy} off its tail."
        if enemy.marker(LOCK, me.plane.number):
            return f"It tried to break the lock of {enemy}."
    if fights[0].risk(me.ends[::SAMPLE]) - fights[0].risk([end]) >= NOTABLE / 2:
        return f"{_belief(fights[0])}, and tried to keep out of its sights."
    if charges:
        return f"It went for {target.plane}, to cover {charges[0]}."
    if end.hex.range_to(target.start.hex) < me.start.hex.range_to(target.start.hex):
        return f"It saw no good shot yet, and worked its way in on {target.plane}."
    return f"It saw no good shot yet, and made room to come round on {target.plane}."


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
