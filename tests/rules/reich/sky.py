"""Free games for the tests. Each plane is named for its type, as in `sky("p-47", "me109g")["p-47"]`."""

from companion.rules.missions import Entry
from companion.rules.reich.damage import hits_owed
from companion.rules.reich.missions import ALLIES, LUFTWAFFE
from tests.cast import MemoryPlay

BOMBER, STURMBOCK = "heavy-bomber", "fw190a8-r8"


def plane(type, name="", **options):
    return Entry("", type, name or type, options=options)


def _entries(side, planes):
    listed = planes if isinstance(planes, list) else [planes]
    made = (plane(each) if isinstance(each, str) else each for each in listed)
    return [Entry(side, entry.type, entry.name, options=entry.options) for entry in made]


def sky(allies, germans, phones=0, kind=MemoryPlay):
    return kind("reich", "free", _entries(ALLIES, allies) + _entries(LUFTWAFFE, germans), phones=phones)


def shoot(play, firer, target, roll=6, range=0, **choices):
    return play.do("fire", firer, {"to-hit": roll}, target=target, range=range, **choices)


def shoot_down(play, firer, target, bail_out=6):
    shoot(play, firer, target)
    play.do("damage", target, tail=99)
    play.do("bail-out", target, {"bail-out": bail_out})


def owed(play, who):
    return [str(hit.chits) for hit in hits_owed(play[who])]
