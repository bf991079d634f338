"""A season's rounds as they stand: which result has settled each pairing, and what is still to play.

It follows from the book alone, so a result settles a pairing however it came, and a void one opens it again.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from companion.ledger.names import rules_title
from companion.ledger.records import Book, StoredResult
from companion.ledger.reports import WIN
from companion.models import Pairing, Player, Result, Round

WAITING, DISPUTED = "waiting", "disputed"


@dataclass(frozen=True)
class Meeting:
    """A pairing, and what has come of it."""

    round: Round
    pairing: Pairing
    player: Player
    opponent: Player | None
    result: StoredResult | None
    # WAITING or DISPUTED while a player's report of it does not count yet.
    reported: str = ""
    # The id of its game on phones. One that is void, or counts as other players' game, is no longer its game.
    game_id: str | None = None

    @property
    def players(self) -> list[Player]:
        return [self.player, self.opponent] if self.opponent else [self.player]

    @property
    def is_open(self) -> bool:
        """Whether it waits for a result. A walkover holds off while a report says that the game was played."""
        return self.opponent is not None and self.result is None and (bool(self.reported) or not self.pairing.walkover)

    @property
    def is_begun(self) -> bool:
        """Whether it has a result, a report or a game, so that its players can no longer be changed."""
        return self.result is not None or bool(self.reported) or self.game_id is not None

    @property
    def walked_over(self) -> Player | None:
        """Whoever has won without playing."""
        if self.result or self.reported or not self.pairing.walkover:
            return None
        winners: dict[str, Player | None] = {
            Pairing.Walkover.PLAYER: self.player,
            Pairing.Walkover.OPPONENT: self.opponent,
        }
        return winners.get(self.pairing.walkover)

    @property
    def outcome(self) -> str:
        """What came of it, in a few words; empty while it is open and nobody has reported it."""
        if self.opponent is None:
            return "Bye"
        if self.result:
            outcomes = outcomes_of(self.result)
            winners = [player.name for player in self.players if outcomes.get(player.pk) == WIN]
            return f"{' and '.join(winners)} won" if winners else self.result.headline.partition(",")[0]
        if self.reported:
            return "Reported, but disputed" if self.reported == DISPUTED else "Reported, waiting to be confirmed"
        if self.walked_over:
            return f"Walkover for {self.walked_over.name}"
        return "Not played" if self.pairing.walkover else ""

    def has(self, player_id: int) -> bool:
        return player_id in (self.pairing.player_id, self.pairing.opponent_id)

    def against(self, player_id: int) -> Player | None:
        """The other player; None for a bye."""
        return self.opponent if player_id == self.player.pk else self.player

    def side_of(self, player_id: int) -> str:
        """The title of the player's side; empty if the round has no mission."""
        return self.round.first_side if player_id == self.player.pk else self.round.second_side


@dataclass(frozen=True)
class DrawnRound:
    round: Round
    meetings: list[Meeting]
    # Whether its byes and walkovers have their points yet.
    is_reached: bool

    @property
    def mission(self) -> str:
        """Its game's title and its mission's; empty if the players choose."""
        return f"{rules_title(self.round.rules)}: {self.round.title}" if self.round.mission else ""

    @property
    def is_begun(self) -> bool:
        return any(meeting.is_begun for meeting in self.meetings)

    @property
    def is_complete(self) -> bool:
        return not any(meeting.is_open for meeting in self.meetings)


@dataclass(frozen=True)
class Schedule:
    rounds: list[DrawnRound]

    @property
    def meetings(self) -> Iterator[Meeting]:
        return (meeting for drawn in self.rounds for meeting in drawn.meetings)

    @property
    def current(self) -> DrawnRound | None:
        """The first round with a game to play."""
        return next((drawn for drawn in self.rounds if not drawn.is_complete), None)

    def numbered(self, number: int) -> DrawnRound | None:
        return next((drawn for drawn in self.rounds if drawn.round.number == number), None)

    def meeting(self, pairing_id: int) -> Meeting | None:
        return next((meeting for meeting in self.meetings if meeting.pairing.pk == pairing_id), None)

    def meetings_of(self, player_id: int) -> list[Meeting]:
        return [meeting for meeting in self.meetings if meeting.has(player_id)]

    def next_for(self, player_id: int) -> Meeting | None:
        """The player's earliest open pairing."""
        return next((meeting for meeting in self.meetings_of(player_id) if meeting.is_open), None)

    def bye_for(self, player_id: int) -> Meeting | None:
        """The player's bye in the current round, if they have one."""
        meetings = self.current.meetings if self.current else []
        return next((meeting for meeting in meetings if meeting.opponent is None and meeting.has(player_id)), None)


def schedule_of(book: Book) -> Schedule:
    return book.figure(_schedule)


def outcomes_of(result: StoredResult) -> dict[int, str]:
    """Each player's win, draw or loss, by the player's id."""
    return {sortie.player_id: sortie.outcome for sortie in result.sorties if sortie.player_id}


def opposed_in(result: StoredResult) -> Iterator[tuple[int, int]]:
    """The ids of every two players who were on different sides."""
    sides = {sortie.player_id: sortie.side for sortie in result.sorties if sortie.player_id}
    return ((one, other) for one, other in combinations(sides, 2) if sides[one] != sides[other])


def _schedule(book: Book) -> Schedule:
    results = _settled(book)
    closed = {result.game_id for result in book.results if result.state != Result.State.REOPENED}
    pairings: dict[int, list[Pairing]] = defaultdict(list)
    for pairing in book.pairings:
        pairings[pairing.round_id].append(pairing)
    rounds: list[DrawnRound] = []
    all_complete = True
    for row in book.rounds:
        meetings = [
            Meeting(
                round=row,
                pairing=pairing,
                player=book.players[pairing.player_id],
                opponent=book.players[pairing.opponent_id] if pairing.opponent_id else None,
                result=results.get(pairing.pk),
                reported="" if pairing.pk in results else _reported(book, pairing),
                game_id=None if pairing.game_id in closed and pairing.pk not in results else pairing.game_id,
            )
            for pairing in sorted(pairings[row.pk], key=lambda each: (each.opponent_id is None, each.table, each.pk))
        ]
        all_complete = all_complete and not any(meeting.is_open for meeting in meetings)
        rounds.append(DrawnRound(row, meetings, all_complete or any(meeting.result for meeting in meetings)))
    return Schedule(rounds)


def _reported(book: Book, pairing: Pairing) -> str:
    versions = book.versions_waiting.get(pairing.pk, 0)
    if not versions:
        return ""
    return WAITING if versions == 1 else DISPUTED


def _settled(book: Book) -> dict[int, StoredResult]:
    """The result that settles each pairing, by the pairing's id."""
    waiting: dict[frozenset[int], list[Pairing]] = defaultdict(list)
    for pairing in book.pairings:
        if pairing.opponent_id:
            waiting[frozenset((pairing.player_id, pairing.opponent_id))].append(pairing)
    if not waiting:
        return {}
    paired_games = {pairing.game_id for pairing in book.pairings if pairing.game_id}
    settled = {}
    # A game that was opened for a pairing has the first claim on it.
    for result in sorted(book.counted, key=lambda each: (each.game_id not in paired_games, each.id)):
        for pair in opposed_in(result):
            pairings = waiting.get(frozenset(pair), [])
            if closed := _settled_by(result, pairings):
                pairings.remove(closed)
                settled[closed.pk] = result
    return settled


def _settled_by(result: StoredResult, pairings: list[Pairing]) -> Pairing | None:
    """Of two players' pairings in order: the game's own, else the earliest open one, else the earliest walkover."""
    own = [pairing for pairing in pairings if result.game_id and pairing.game_id == result.game_id]
    drawn_before = [pairing for pairing in pairings if pairing.after_result < result.id]
    return min(own or drawn_before, key=lambda pairing: bool(pairing.walkover), default=None)
