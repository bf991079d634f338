"""What sets the three grades apart. Values are in kills: a certain kill is worth 1."""

from typing import NamedTuple

from companion.rules import bandits
from companion.rules.table import Table


class Grade(NamedTuple):
    # How many of the nearest enemies it keeps in mind.
    watches: int
    # Whether it asks which plots are good for its target. If not, it takes them all as equally likely.
    reads_target: bool
    # How much an enemy's shot counts against one of its own.
    caution: float
    # A plot that is worse by this much is drawn about a third as often.
    spread: float
    # The chance of a missile's hitting at which it spends a decoy.
    decoys_from: float


GRADES = {
    bandits.ROOKIE: Grade(watches=1, reads_target=False, caution=0.3, spread=0.04, decoys_from=0.7),
    bandits.VETERAN: Grade(watches=2, reads_target=False, caution=1.0, spread=0.01, decoys_from=0.4),
    bandits.ACE: Grade(watches=3, reads_target=True, caution=2.1, spread=0.005, decoys_from=0.25),
}


def grade_of(view: Table) -> Grade:
    """That of the view's seat. A player's seat is advised by an ace."""
    assert view.me is not None
    return GRADES[bandits.grade_of(view, view.me.number) or bandits.ACE]
