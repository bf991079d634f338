"""What the table screen shows beyond a phone's board."""

from dataclasses import dataclass
from typing import Any

from companion.play.log import VisibleEntry
from companion.rules import loss
from companion.rules.pieces import Plane
from companion.views.access import Sitting
from companion.views.board import Team
from companion.views.highlights import picture_of

RECENT_LINES = 5


@dataclass(frozen=True)
class Kill:
    """A line of the feed. `by` is None for a plane that nobody downed."""

    turn: int
    victim: dict[str, Any]
    by: dict[str, Any] | None


def _drawn(seated: Sitting, plane: Plane) -> dict[str, Any]:
    return {"name": plane.name, "place": seated.view.side_place(plane.side), "picture": picture_of(seated, plane)}


def _kills(seated: Sitting) -> list[Kill]:
    """Return every loss so far, newest first."""
    feed = []
    for victim, fact in reversed(loss.in_order(seated.view)):
        by = seated.view.find_plane(fact.by)
        feed.append(Kill(turn=fact.turn, victim=_drawn(seated, victim), by=_drawn(seated, by) if by else None))
    return feed


def screen_context(seated: Sitting, sides: list[Team], latest: list[VisibleEntry]) -> dict[str, Any]:
    """Return the sides dealt to the two flanks, the feed of kills, and the log's last lines in order."""
    flanks = [sides[::2], sides[1::2]]
    lines = [line for entry in reversed(latest) if not entry.undone for line in entry.lines]
    return {
        "flanks": flanks,
        "most_cards": max(sum(len(team.cards) for team in flank) for flank in flanks),
        "kills": _kills(seated),
        "recent": lines[-RECENT_LINES:],
    }
