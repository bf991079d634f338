"""Where a figure comes from. The rulebooks have lost charts, so no figure travels without its source."""

from enum import StrEnum


class Source(StrEnum):
    PRINTED = "printed"
    RULING = "ruling"
    BASE_GAME = "base game"
    STAND_IN = "stand-in"
    CLUB = "club"

    @property
    def mark(self) -> str:
        """The sign set beside a figure where there is no room for the word."""
        return _SIGNS[self][0]

    @property
    def meaning(self) -> str:
        return _SIGNS[self][1]


_SIGNS = {
    Source.PRINTED: ("", "in the rulebook"),
    Source.RULING: ("§", "our reading of an unclear rule"),
    Source.BASE_GAME: ("‡", "from the game that this one extends"),
    Source.STAND_IN: ("†", "our own figure for a lost one"),
    Source.CLUB: ("*", "typed in by the club"),
}
_BY_STRENGTH = (Source.PRINTED, Source.RULING, Source.BASE_GAME, Source.CLUB, Source.STAND_IN)
MARKED = tuple(source for source in Source if source.mark)


def weakest(*sources: Source) -> Source:
    """The source of a figure worked out from several: one stand-in makes the whole a stand-in."""
    return max(sources, key=_BY_STRENGTH.index, default=Source.PRINTED)
