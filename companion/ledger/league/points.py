"""What a season gives points for."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

from companion.ledger.league.schedule import DrawnRound, schedule_of
from companion.ledger.records import Book
from companion.ledger.reports import DRAW, LOSS, WIN
from companion.models import Campaign, Round

MOST_POINTS = 10
# By the key that a campaign stores: how a sentence names each.
TIE_BREAKS = {
    "wins": "more wins",
    "vp": "more VP",
    "kills": "more kills",
    "games": "fewer games",
    "schedule": "strength of schedule (SoS)",
    "head_to_head": "head-to-head",
}


@dataclass(frozen=True)
class Points:
    win: int = 3
    draw: int = 1
    loss: int = 0
    bye: int = 3
    tie_breaks: tuple[str, ...] = ("wins", "vp", "kills", "games")

    @classmethod
    def of(cls, campaign: Campaign) -> Self:
        tie_breaks = tuple(key for key in campaign.tie_breaks.split() if key in TIE_BREAKS)
        return cls(campaign.win_points, campaign.draw_points, campaign.loss_points, campaign.bye_points, tie_breaks)

    def worth(self, outcome: str) -> int:
        return {WIN: self.win, DRAW: self.draw, LOSS: self.loss}[outcome]

    def in_words(self, by_vp: bool, with_byes: bool) -> str:
        others = [f"a draw {self.draw}"]
        if self.loss:
            others.append(f"a loss {self.loss}")
        if with_byes:
            others.append(f"a bye {self.bye}")
        *first, last = [f"A win is {self.win} {'point' if self.win == 1 else 'points'}", *others]
        ties = ", then ".join(TIE_BREAKS[key] for key in self.tie_breaks if by_vp or key != "vp")
        return f"{', '.join(first)} and {last}. " + (f"Ties go to {ties}." if ties else "Ties share the place.")


class Unplayed(NamedTuple):
    """Points for a bye or a walkover. They come with no game, and so with no win."""

    player: int
    points: int
    is_bye: bool
    date: datetime.date


def unplayed(book: Book) -> Iterator[Unplayed]:
    points = Points.of(book.campaign)
    for drawn in schedule_of(book).rounds:
        if not drawn.is_reached:
            continue
        for meeting in drawn.meetings:
            if winner := meeting.walked_over:
                yield Unplayed(winner.pk, points.win, False, _day_of(book, drawn))
            # In a round robin everybody rests, so points for it would only flatter whoever rests first.
            elif meeting.opponent is None and drawn.round.method != Round.Method.ROUND_ROBIN:
                yield Unplayed(meeting.player.pk, points.bye, True, _day_of(book, drawn))


def _day_of(book: Book, drawn: DrawnRound) -> datetime.date:
    played = (meeting.result.date for meeting in drawn.meetings if meeting.result)
    return min(played, default=None) or drawn.round.date or book.campaign.made.date()
