"""A pilot's fate, kept in step with the record sheet."""

from companion.rules.pieces import Fate, Plane
from companion.rules.table import Table


def follow_damage(table: Table, plane: Plane, damaged: bool) -> Table:
    """Set the pilot's fate to returned or damaged. One who has ejected or been killed stays so."""
    fate = Fate.DAMAGED if damaged else Fate.RETURNED
    if plane.destroyed or plane.fate in (fate, Fate.EJECTED, Fate.KILLED):
        return table
    return table.update(plane, fate=fate)


def in_words(table: Table, plane: Plane) -> str:
    """What became of the pilot, or of the machine if it has no crew."""
    if not table.rulebook.crewed(plane.type):
        if plane.destroyed:
            return "destroyed"
        return "damaged" if plane.fate is Fate.DAMAGED else "intact"
    if plane.fate in (Fate.KILLED, Fate.EJECTED) and not plane.destroyed:
        return f"pilot {plane.fate}"
    return plane.fate
