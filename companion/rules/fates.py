"""A pilot's fate, kept in step with the record sheet."""

from companion.rules.pieces import Fate, Plane
from companion.rules.table import Table


def follow_damage(table: Table, plane: Plane, damaged: bool) -> Table:
    """Set the pilot's fate to returned or damaged. One who has ejected or been killed stays so."""
    fate = Fate.DAMAGED if damaged else Fate.RETURNED
    if plane.destroyed or plane.fate in (fate, Fate.EJECTED, Fate.KILLED):
        return table
    return table.update(plane, fate=fate)
