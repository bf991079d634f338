"""Opening a Cowboys campaign's next mission with the right pilots at the right levels."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import NamedTuple

from companion.ledger import cowboys
from companion.ledger.book import Book, read_book
from companion.ledger.campaigns import changing, commission, player_called
from companion.ledger.careers import Career
from companion.ledger.names import key_of
from companion.models import Assignment, Campaign, Game, Player
from companion.play.setup import SCOREKEEPER, start_game
from companion.rules.pieces import LONGEST_NAME, Seat
from companion.rules.refusals import Refusal
from companion.rules.topgun.campaign import Berth, Flier, line_up

_NUMERALS = ("II", "III", "IV", "V")


class Member(NamedTuple):
    """A player as a mission finds them. With no career, `call_sign` is a suggestion for their new pilot."""

    player: Player
    career: Career | None
    call_sign: str
    level: int


class Attendance(NamedTuple):
    absent: bool = False
    # Whoever flies this player's pilot instead.
    stand_in: str = ""
    # For a player who needs a new pilot.
    call_sign: str = ""


def muster(book: Book, stage: int) -> list[Member]:
    skills, serving = cowboys.Skills(book.campaign), cowboys.serving(cowboys.careers_before(book, stage).values())
    members = []
    for player in sorted((player for player in book.players.values() if player.team), key=lambda p: p.team):
        career = serving.get(player.pk)
        call_sign = career.pilot.call_sign if career else _successor(book, player)
        members.append(Member(player, career, call_sign, skills.level_due(stage, career.earned if career else 0)))
    return members


def _successor(book: Book, player: Player) -> str:
    first = next((pilot.call_sign for pilot in book.pilots.values() if pilot.player_id == player.pk), player.name)
    taken = {pilot.key for pilot in book.pilots.values()}
    names = (f"{first[: LONGEST_NAME - 4].strip()} {_NUMERALS[n] if n < len(_NUMERALS) else n + 2}" for n in count())
    return next(name for name in names if key_of(name) not in taken)


def next_stage(book: Book) -> cowboys.Stage:
    """Raises Refusal while there is none to start."""
    stage = cowboys.progress(book).next
    if not book.campaign.cowboys:
        raise Refusal("A season has no set missions. Start any game from the home page, and post it when it ends.")
    if stage is None:
        raise Refusal("All four missions have been played.")
    if waiting := cowboys.under_way(book.campaign):
        raise Refusal(f"{waiting[0].game.title} is under way. Post it or call it off first.")
    if played := cowboys.reopened(book, stage.number):
        raise Refusal(f"{played.title} has been reopened. Post it again or void it first.")
    return stage


def open_next_mission(
    campaign: Campaign,
    attendance: Mapping[int, Attendance] | None = None,
    own_phones: bool = False,
    host: int = 0,
    switches: Iterable[str] | None = None,
) -> Game:
    """`attendance` and `host` go by players' ids. Anyone left out of `attendance` flies their own pilot."""
    with changing(campaign) as book:
        stage = next_stage(book)
        teams = _teams(book, stage.number, attendance or {})
        berths = line_up(stage.mission, teams)
        seats = _seats(teams, book.players[host].name if host in book.players else "") if own_phones else []
        numbers = {seat.name: seat.number for seat in seats}
        flown_by = {plane: numbers[berth.player] for plane, berth in enumerate(berths, 1) if own_phones}
        forces = [berth.entry for berth in berths]
        chosen = None if switches is None else {*switches, "skill"}
        game = start_game(cowboys.RULESET, stage.mission, forces, chosen, seats or [SCOREKEEPER], flown_by)
        _assign(read_book(book.campaign), game, berths)
    return game


def _teams(book: Book, stage: int, attendance: Mapping[int, Attendance]) -> dict[str, list[Flier]]:
    teams: dict[str, list[Flier]] = {}
    sides: dict[str, str] = {}
    for player, career, call_sign, level in muster(book, stage):
        present = attendance.get(player.pk, Attendance())
        if present.absent:
            continue
        pilot = career.pilot if career else commission(player, present.call_sign or call_sign)
        name = player_called(book.campaign, present.stand_in).name if present.stand_in else player.name
        if sides.setdefault(name, player.team) != player.team:
            raise Refusal(f"{name} cannot fly for both teams. Choose another stand-in.")
        teams.setdefault(player.team, []).append(Flier(name, pilot.call_sign, level))
    return teams


def _seats(teams: Mapping[str, list[Flier]], host: str) -> list[Seat]:
    sides = {flier.player: side for side, fliers in teams.items() for flier in fliers}
    if host and host not in sides:
        raise Refusal(f"{host} is not flying, so this phone cannot take their seat.")
    host = host or next(iter(sides))
    return [Seat(number, sides[name], name, name == host, taken=False) for number, name in enumerate(sides, 1)]


def _assign(book: Book, game: Game, berths: list[Berth]) -> None:
    fixture = book.campaign.fixtures.create(game=game)
    players = {player.name: player for player in book.players.values()}
    pilots = {pilot.call_sign: pilot for pilot in book.pilots.values()}
    Assignment.objects.bulk_create(
        Assignment(
            fixture=fixture,
            plane=plane,
            player=players[player],
            pilot=pilots[flier.call_sign] if flier else None,
            level=flier.level if flier else None,
        )
        for plane, (_, player, flier) in enumerate(berths, 1)
    )


def call_off(campaign: Campaign, game_id: str) -> None:
    """Part a game from the campaign, so that its mission can be set up afresh. The game itself is kept."""
    with changing(campaign) as book:
        book.campaign.fixtures.filter(game=game_id, game__posted=False).delete()
