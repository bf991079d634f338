"""The columns of a results file, and finding them under a title or in any order."""

import re
from collections.abc import Sequence

from companion.ledger.names import squash

COLUMNS = (
    "date",
    "game",
    "number",
    "rules",
    "player",
    "side",
    "pilot",
    "aircraft",
    "result",
    "kills",
    "vp",
    "fate",
    "skill_points",
    "level",
)
# Written only where some game has one, so that other files stay as they have always been.
FINGERPRINT = "fingerprint"
ALL_COLUMNS = (*COLUMNS, FINGERPRINT)
REQUIRED = ("date", "game", "rules", "player", "side", "result")
# When a form was sent, as the usual makers of forms head it.
_TIMESTAMPS = ("timestamp", "completiontime", "submissiondate", "submittedat", "submitdate", "starttime")
# Each is used only if the column's own name is absent.
_OTHER_NAMES = {
    "date": ("dateplayed", "played", "day", *_TIMESTAMPS),
    "game": ("gamename", "mission", "scenario"),
    "number": ("gamenumber",),
    "rules": ("ruleset", "system"),
    "player": ("playername", "name"),
    "side": ("team",),
    "pilot": ("callsign", "pilotname"),
    "aircraft": ("aircrafttype", "plane"),
    "result": ("outcome",),
    "kills": ("kill",),
    "vp": ("vps", "victorypoints"),
}


def _name(heading: str) -> str:
    """The heading's letters and digits. A remark in brackets is no part of it."""
    return squash(re.sub(r"\(.*\)|\[.*]", "", heading[:60]))


def is_timestamp(heading: str) -> bool:
    return _name(heading) in _TIMESTAMPS


def places(cells: Sequence[str]) -> dict[str, list[int]]:
    """Where each known column stands in a row of headings."""
    headings = [_name(cell) for cell in cells]
    found = {}
    for column in ALL_COLUMNS:
        names = (squash(column), *_OTHER_NAMES.get(column, ()))
        if name := next((name for name in names if name in headings), None):
            found[column] = [place for place, heading in enumerate(headings) if heading == name]
    return found


def likeness(cells: Sequence[str]) -> int:
    """How many of the required headings a row holds."""
    return len(places(cells).keys() & REQUIRED)
