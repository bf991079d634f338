"""A pairing's own game: opening it once, and whose its seats are."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from companion.ledger.campaigns import changing
from companion.ledger.league import pilots
from companion.ledger.league.schedule import Meeting, schedule_of
from companion.ledger.records import Book
from companion.models import Campaign, Game, Pairing, Player
from companion.play import library, store
from companion.play.setup import start_game
from companion.rules.lineup import SCOREKEEPER, sides_in_play
from companion.rules.missions import Entry, Mission
from companion.rules.names import namesake
from companion.rules.pieces import Seat, Side
from companion.rules.refusals import Refusal
from companion.rules.table import Table
from companion.rulesets import RULESETS
from companion.rulesets.base import RuleSet

REDRAWN = "The draw has changed since that page was opened."


class Overtaken(Refusal):
    """The pairing is no longer what its player was shown."""


@dataclass(frozen=True)
class Opening:
    """How the first player to tap has set the game up."""

    ruleset: RuleSet
    mission: Mission
    forces: Sequence[Entry]
    switches: Iterable[str]
    # The id of that player, who hosts.
    host: int
    # By the player's id.
    picks: Mapping[int, pilots.Pick] = field(default_factory=dict)
    one_phone: bool = False
    opponent_on_paper: bool = False


def as_drawn(meeting: Meeting) -> str:
    """What a form carries, so that it cannot start a game other than the one that it showed."""
    row, pairing = meeting.round, meeting.pairing
    return f"{pairing.player_id} {pairing.opponent_id} {row.rules} {row.mission}".strip()


def mission_of(meeting: Meeting) -> tuple[RuleSet, Mission] | None:
    """The round's mission; None if it has none, or that has left the library."""
    ruleset = RULESETS.get(meeting.round.rules)
    mission = library.find(ruleset, meeting.round.mission) if ruleset else None
    return (ruleset, mission) if ruleset and mission else None


def why_closed(book: Book, meeting: Meeting) -> str:
    """Why there is no game to play; empty if there is."""
    if meeting.is_open and meeting.reported and not meeting.game_id:
        return f"{meeting.player} against {meeting.opponent} has already been reported as played."
    if meeting.is_open:
        return ""
    if meeting.opponent is None:
        return f"{meeting.player} has a bye in round {meeting.round.number}."
    gone = [each for each in meeting.players if each.pk in book.enrolments and book.enrolments[each.pk].dropped_out]
    cause = f"{gone[0]} has dropped out. " if gone and not meeting.result else ""
    return f"{cause}{meeting.player} against {meeting.opponent} is settled: {meeting.outcome}."


def open_game(campaign: Campaign, shown: Meeting, opening: Opening) -> tuple[Game, bool]:
    """Return the pairing's game, and whether this call made it. Raises Refusal, or Overtaken."""
    with changing(campaign) as book:
        meeting = schedule_of(book).meeting(shown.pairing.pk)
        if meeting is None or as_drawn(meeting) != as_drawn(shown):
            raise Overtaken(REDRAWN)
        if reason := why_closed(book, meeting):
            raise Overtaken(reason)
        if meeting.game_id:
            return store.find_game(meeting.game_id), False
        sides = sides_in_play(opening.mission, opening.forces)
        switches = {*opening.switches, *pilots.skill_switches(book.campaign, opening.ruleset, opening.mission)}
        seats = [SCOREKEEPER] if opening.one_phone else _seats(meeting, sides, opening)
        game = start_game(opening.ruleset, opening.mission, opening.forces, switches, seats)
        game = store.find_game(game.id, lock=True)
        table = store.load(game)
        for player, side in zip(meeting.players, table.sides, strict=False):
            seat = seat_for(table, side.key).number
            if not pilots.planes_for(game.rules, table, seat, side.key):
                raise Refusal(f"{player} has nothing to fly. {side.title} needs an aircraft.")
            pilots.put_in(book, game, player.pk, seat, side.key, opening.picks.get(player.pk, pilots.Pick()))
        Pairing.objects.filter(pk=meeting.pairing.pk).update(game=game)
    return game, True


def _seats(meeting: Meeting, sides: Sequence[Side], opening: Opening) -> list[Seat]:
    """A seat for each player, and an open one for any further side."""
    seats: list[Seat] = []
    for player, side in zip(meeting.players, sides, strict=False):
        host = player.pk == opening.host
        on_paper = opening.opponent_on_paper and not host
        seats.append(Seat(len(seats) + 1, side.key, player.name, host=host, on_paper=on_paper, taken=False))
    for side in sides[len(seats) :]:
        name = f"{side.title} 1" if namesake(side.title, [seat.name for seat in seats]) else side.title
        seats.append(Seat(len(seats) + 1, side.key, name, taken=False))
    return seats


def seat_for(table: Table, side: str) -> Seat:
    """The seat of whoever was drawn for this side: its first, or on one phone the scorekeeper's."""
    return next(seat for seat in table.seats if seat.side in (side, ""))


def pairing_of(game_id: str) -> Pairing | None:
    return Pairing.objects.filter(game=game_id).select_related("round", "player", "opponent").first()


def sides_drawn(pairing: Pairing, table: Table) -> dict[str, Player]:
    """The player of each side of a paired game, by the side's key."""
    players = [player for player in (pairing.player, pairing.opponent) if player]
    return {side.key: player for side, player in zip(table.sides, players, strict=False)}


def reserved(pairing: Pairing | None, table: Table) -> dict[int, list[Player]]:
    """Who may take each reserved seat, by its number. Either player may keep the score."""
    holders: dict[int, list[Player]] = {}
    for side, player in sides_drawn(pairing, table).items() if pairing else ():
        holders.setdefault(seat_for(table, side).number, []).append(player)
    return holders


def check_may_sit(game: Game, seat: int, players: Iterable[Player]) -> None:
    """Raise Refusal if the seat is reserved, and for none of these players."""
    pairing = pairing_of(game.id)
    holders = reserved(pairing, store.load(game)).get(seat) if pairing else None
    if holders and not any(player in holders for player in players):
        names = " or ".join(player.name for player in holders)
        raise Refusal(f"That seat is kept for {names}. If that is you, open your personal link, then tap Play.")
