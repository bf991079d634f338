"""Opening the next mission of a chain, with the right pilots at the right levels."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import apnumber

from companion.ledger.book import Book, read_book
from companion.ledger.campaigns import changing, commission, player_called
from companion.ledger.careers import Career, careers_before, serving
from companion.ledger.kinds import kind_of
from companion.ledger.kinds.chain import ChainKind
from companion.ledger.progress import Stage
from companion.ledger.records import StoredResult
from companion.ledger.settling import part
from companion.models import Assignment, Campaign, Fixture, Game, Player, Result
from companion.play.club_charts import club_charts
from companion.play.setup import default_switches, start_game
from companion.rules.alphabet import dictionary_order
from companion.rules.lineup import SCOREKEEPER, Berth, Flier, with_umpire
from companion.rules.pieces import ALL_SEEING_UMPIRE, LONGEST_NAME, Seat
from companion.rules.refusals import Refusal

_NUMERALS = ("II", "III", "IV", "V")


class Member(NamedTuple):
    """A player as a mission finds them. With no career, `call_sign` is a suggestion for their new pilot."""

    player: Player
    career: Career | None
    call_sign: str
    # 0 for a mission that is flown without skill.
    level: int


class Attendance(NamedTuple):
    absent: bool = False
    # Whoever flies this player's pilot instead.
    stand_in: str = ""
    # For a player who needs a new pilot.
    call_sign: str = ""


def chain_kind(campaign: Campaign) -> ChainKind:
    """The campaign's kind. Raises Refusal unless it has a chain of missions."""
    kind = kind_of(campaign)
    if not isinstance(kind, ChainKind):
        raise Refusal("A season has no set missions. Start any game from the home page, and post it when it ends.")
    return kind


def muster(book: Book, stage: int) -> list[Member]:
    """Every player in a team, team by team, as they come to this stage."""
    players = sorted((player for player in _as_they_joined(book) if player.team), key=lambda player: player.team)
    if not players:
        return []
    kind = chain_kind(book.campaign)
    scale, pilots = kind.scale(book.campaign), serving(careers_before(book, stage).values())
    members = []
    for player in players:
        career = pilots.get(player.pk)
        call_sign = career.pilot.call_sign if career else _successor(book, player)
        level = kind.level_due(scale, stage, career.earned if career else 0)
        members.append(Member(player, career, call_sign, level))
    return members


def by_name(members: Iterable[Member]) -> list[Member]:
    """The members team by team, in the order for showing them. Planes go in the order of `muster`."""
    return sorted(members, key=lambda member: (member.player.team, dictionary_order(member.player.name)))


def _as_they_joined(book: Book) -> list[Player]:
    """The players in order of joining. Among those who came with results, the results tell it: a name may be newer."""
    owners = dict.fromkeys(book.players[book.pilots[pilot].player_id] for pilot in book.first_sorties)
    with_results = [player for player in owners if not player.enlisted]
    in_order = iter(with_results)
    return [next(in_order) if player in with_results else player for player in book.players.values()]


def _successor(book: Book, player: Player) -> str:
    """A free call sign for a player's next pilot, such as "Bear II"."""
    pilots = (book.pilots[number] for number in (*book.first_sorties, *book.pilots))
    first = next((pilot.call_sign for pilot in pilots if pilot.player_id == player.pk), player.name)
    names = (f"{first[: LONGEST_NAME - 4].strip()} {_NUMERALS[n] if n < len(_NUMERALS) else n + 2}" for n in count())
    return next(name for name in names if not book.directory.pilot(name, player))


def call_sign_for(book: Book, player: Player) -> str:
    """A call sign to suggest for a season's new pilot. A player's first goes by their own name."""
    has_pilots = any(pilot.player_id == player.pk for pilot in book.pilots.values())
    return _successor(book, player) if has_pilots else player.name[:LONGEST_NAME].strip()


def under_way(campaign: Campaign) -> list[Fixture]:
    """The campaign's games that are not in the ledger yet."""
    waiting = campaign.fixtures.filter(game__posted=False).select_related("game").defer("game__frozen")
    return list(waiting.order_by("game__mission"))


def reopened(book: Book, stage: int) -> StoredResult | None:
    """The stage's result whose game has been reopened, if there is one."""
    results = (result for result in book.results if result.stage == stage)
    return next((result for result in results if result.state == Result.State.REOPENED), None)


def next_stage(book: Book) -> Stage:
    """The stage to fly next. Raises Refusal while there is none to start."""
    progress = chain_kind(book.campaign).progress(book)
    stage = progress.next
    if not progress.stages:
        raise Refusal("This campaign has no missions yet. Add them to its plan first.")
    if stage is None and kind_of(book.campaign).club_made:
        raise Refusal("The campaign is over. To go on with it, add a mission to its plan.")
    if stage is None:
        raise Refusal(f"All {apnumber(len(progress.stages))} missions have been played.")
    if waiting := under_way(book.campaign):
        raise Refusal(f"{waiting[0].game.title} is under way. Post it or call it off first.")
    if result := reopened(book, stage.number):
        raise Refusal(f"{result.title} has been reopened. Post it again or void it first.")
    return stage


def open_next_mission(
    campaign: Campaign,
    attendance: Mapping[int, Attendance] | None = None,
    own_phones: bool = False,
    host: int = 0,
    switches: Iterable[str] | None = None,
    umpire: str = "",
) -> Game:
    """Start the next mission's game. `attendance` and `host` go by players' ids; anyone left out is present.

    On own phones, `umpire` is UMPIRE or ALL_SEEING_UMPIRE for a host who flies for neither team.
    """
    with changing(campaign) as book:
        kind, stage = chain_kind(book.campaign), next_stage(book).number
        mission, sides = kind.strength(book, stage).mission, kind.plan.sides(stage)
        teams = {sides[team]: fliers for team, fliers in _teams(book, stage, attendance or {}).items()}
        berths = kind.line_up(mission, stage, teams)
        host_name = book.players[host].name if host in book.players else ""
        seats = _seats(teams, host_name) if own_phones else []
        umpired = own_phones and bool(umpire)
        if umpired:
            seats = list(with_umpire(seats, sees_all=umpire == ALL_SEEING_UMPIRE))
        numbers = {seat.name: seat.number for seat in seats if not seat.umpire}
        flown_by = {plane: numbers[berth.player] for plane, berth in enumerate(berths, 1) if own_phones}
        forces = [berth.entry for berth in berths]
        if switches is None:
            switches = default_switches(kind.chain.ruleset, mission, club_charts(kind.chain.ruleset))
        chosen = {*switches, *kind.always_on(stage)}
        game = start_game(
            kind.chain.ruleset, mission, forces, chosen, seats or [SCOREKEEPER], flown_by, no_new_planes=umpired
        )
        _assign(read_book(book.campaign), game, stage, berths)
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
        if present.stand_in:
            # Should this be the first of the pilot's sorties to count, it must not make them the stand-in's.
            player.pilots.filter(pk=pilot.pk).update(enlisted=True)
        if sides.setdefault(name, player.team) != player.team:
            raise Refusal(f"{name} cannot fly for both teams. Choose another stand-in.")
        teams.setdefault(player.team, []).append(Flier(name, pilot.call_sign, level))
    return teams


def _seats(teams: Mapping[str, list[Flier]], host: str) -> list[Seat]:
    sides = {flier.player: side for side, fliers in teams.items() for flier in fliers}
    if host and host not in sides:
        raise Refusal(f"{host} is not flying, so this phone cannot take their seat.")
    host = host or next(iter(sides))
    return [Seat(number, sides[name], name, host=name == host, taken=False) for number, name in enumerate(sides, 1)]


def _assign(book: Book, game: Game, stage: int, berths: list[Berth]) -> None:
    fixture = book.campaign.fixtures.create(game=game, stage=stage)
    players = {player.name: player for player in book.players.values()}
    pilots = {pilot.call_sign: pilot for pilot in book.pilots.values()}
    Assignment.objects.bulk_create(
        Assignment(
            fixture=fixture,
            plane=plane,
            player=players[player],
            pilot=pilots[flier.call_sign] if flier else None,
            level=flier.level if flier and flier.level else None,
        )
        for plane, (_, player, flier) in enumerate(berths, 1)
    )


def call_off(campaign: Campaign, game_id: str) -> None:
    """Part a game from the campaign, so that its mission can be set up afresh. The game itself is kept."""
    with changing(campaign) as book:
        for fixture in book.campaign.fixtures.filter(game=game_id, game__posted=False):
            part(fixture)
