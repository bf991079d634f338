"""From a finished game to the ledger, and back again."""

import datetime
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from django.utils import timezone

from companion.ledger import recording, write_ups
from companion.ledger.book import read_directory
from companion.ledger.campaigns import changing, set_posted
from companion.ledger.fingerprints import fingerprint_of
from companion.ledger.kinds import kind_of
from companion.ledger.names import LONGEST_NAME
from companion.ledger.recording import Kind, Signature, State
from companion.ledger.records import Book
from companion.ledger.reports import Faults, Report, ReportedSortie, contradictions, outcome_for
from companion.ledger.skills import level_flown
from companion.models import (
    Assignment,
    Campaign,
    Claim,
    DismissedGame,
    Fixture,
    Game,
    Pairing,
    Result,
    Sortie,
    TableName,
)
from companion.play import store
from companion.rules.lineup import has_default_name
from companion.rules.pieces import Plane
from companion.rules.refusals import Refusal
from companion.rules.table import Table
from companion.rules.umpire import is_replacement
from companion.rulesets import RULESETS


class Crew(NamedTuple):
    player: str = ""
    pilot: str = ""


def result_of(game_id: str) -> Result | None:
    return Result.objects.filter(game=game_id).select_related("campaign").first()


def campaign_of(game_id: str) -> Campaign | None:
    """The campaign that holds a game's result, started it or has been offered it, if any."""
    if result := result_of(game_id):
        return result.campaign
    fixture = Fixture.objects.filter(game=game_id).exclude(campaign=None).select_related("campaign").first()
    known = fixture or Claim.objects.filter(game=game_id).select_related("campaign").first()
    return known.campaign if known else None


def known_crews(game_id: str, table: Table) -> dict[int, Crew]:
    """Who flew each plane, by its number: as last posted, as the campaign dealt them, or as the table names them."""
    at_table = {plane.number: _named_at(table, plane) for plane in table.planes}
    crews = dict(at_table)
    for rows in (Assignment.objects.filter(fixture__game=game_id), Sortie.objects.filter(result__game=game_id)):
        for plane, player, pilot in rows.filter(plane__gt=0).values_list("plane", "player__name", "pilot__call_sign"):
            crews[plane] = Crew(player or "", pilot or "")
    for earlier in TableName.objects.filter(result__game=game_id):
        if earlier.plane in at_table:
            crews[earlier.plane] = _renamed(crews[earlier.plane], earlier, at_table[earlier.plane])
    return crews


def _renamed(posted: Crew, earlier: TableName, at_table: Crew) -> Crew:
    """The crew as posted, but with any name that the table has changed since the game was reopened."""
    return Crew(
        player=posted.player if at_table.player == earlier.player else at_table.player,
        pilot=posted.pilot if at_table.pilot == earlier.pilot else at_table.pilot,
    )


def with_owners(campaign: Campaign, crews: Mapping[int, Crew]) -> dict[int, Crew]:
    """The crews, with the pilot's own player wherever there is a call sign and no player, if that says who it is."""
    found = dict(crews)
    if kind_of(campaign).has_stand_ins:
        directory = read_directory(campaign)
        for plane, crew in crews.items():
            if not crew.player and (pilot := directory.pilot(crew.pilot)):
                found[plane] = crew._replace(player=pilot.player.name)
    return found


def _named_at(table: Table, plane: Plane) -> Crew:
    """The names that players typed for a plane and its seat. Until then they are named after their type and side."""
    seat = table.seat_of(plane)
    unnamed_seat = has_default_name(seat, table.sides)
    unnamed_plane = re.sub(r" ([A-Z]|\d+)$", "", plane.name) in (plane.type.title, *plane.type.title.split())
    # The fresh plane of a player who was brought back is no new pilot for the roster.
    no_pilot = unnamed_plane or is_replacement(plane)
    return Crew("" if unnamed_seat else seat.name, "" if no_pilot else plane.name[:LONGEST_NAME])


def crewed(rules: str, table: Table) -> list[Plane]:
    """The planes that fly sorties. Whatever a ship or a ground target scores is its side's."""
    return [plane for plane in table.planes if RULESETS[rules].crewed(plane.type)]


def _sorties(rules: str, table: Table, crews: Mapping[int, Crew]) -> Iterator[ReportedSortie]:
    """A sortie for each crewed plane, and one for whatever a side scored without them."""
    for side in table.sides:
        outcome = outcome_for(side.key, table.winner)
        unclaimed = [score for score in table.scores.values() if score.side == side.key]
        planes = [plane for plane in crewed(rules, table) if plane.side == side.key]
        for plane in planes:
            own = [score for score in unclaimed if score.plane == plane.number]
            unclaimed = [score for score in unclaimed if score.plane != plane.number]
            player, pilot = crews.get(plane.number, Crew())
            pilot = pilot if player else ""
            yield ReportedSortie(
                side=side.title,
                outcome=outcome,
                player=player,
                pilot=pilot,
                aircraft=plane.type.title,
                kills=sum(score.kills for score in own),
                vp=sum(score.vp for score in own),
                fate=plane.fate.value,
                skill_points=sum(score.skill_points for score in own) if pilot else 0,
                level=level_flown(rules, plane) if pilot else None,
                plane=plane.number,
            )
        vp, kills = sum(score.vp for score in unclaimed), sum(score.kills for score in unclaimed)
        if vp or kills or not planes:
            yield ReportedSortie(side.title, outcome, kills=kills, vp=vp)


def _report(game: Game, table: Table, crews: Mapping[int, Crew], date: datetime.date) -> Report:
    return Report(
        date=date,
        title=game.title,
        rules=game.rules,
        flights=tuple(_sorties(game.rules, table, crews)),
        mission=game.mission,
        teams={side.title: side.key for side in table.sides},
    )


def post_game(
    game_id: str,
    campaign: Campaign | None = None,
    crews: Mapping[int, Crew] | None = None,
    by: str = "",
    date: datetime.date | None = None,
) -> Result:
    """Put a finished game in the ledger, once. A campaign's own game needs nothing but its id."""
    campaign = campaign or campaign_of(game_id)
    if campaign is None:
        raise Refusal("Choose the campaign that this game belongs to.")
    with changing(campaign) as book:
        game, result = store.find_game(game_id, lock=True), result_of(game_id)
        if game.posted and result:
            return result
        if not game.over:
            raise Refusal("Finish this game before posting it.")
        report = as_played(campaign, game, crews, date)
        return post_within(book, game, report, Kind.POSTED, Signature(by))


def as_played(
    campaign: Campaign, game: Game, crews: Mapping[int, Crew] | None, date: datetime.date | None = None
) -> Report:
    """A finished game as the campaign would be told of it. One that was posted there before keeps its date."""
    before = campaign.results.filter(game=game).first()
    table = store.load(game)
    crews = with_owners(campaign, known_crews(game.id, table)) if crews is None else crews
    return _report(game, table, crews, date or (before.date if before else day_of(game)))


def for_a_file(game: Game, crews: Mapping[int, Crew]) -> Report:
    """A finished game as its results file tells it. Raises Faults if no campaign would take it."""
    report = _report(game, store.load(game), crews, day_of(game))
    if faults := list(contradictions(report)):
        raise Faults(faults)
    return replace(report, fingerprint=fingerprint_of(game.id, game.secret))


def post_within(
    book: Book, game: Game, report: Report, kind: str, signature: Signature, notes: Iterable[str] = ()
) -> Result:
    """Within `changing`, make the report the result of a locked game that is not posted, and close the game."""
    campaign, result = book.campaign, result_of(game.id)
    moved = None
    if result and result.campaign != campaign:
        result.game = None
        recording.set_state(result, State.VOID, Kind.VOIDED, Signature(signature.by, f"Moved to {campaign.name}."))
        moved, result = result, None
    # Its results file may have come first.
    result = result or campaign.results.filter(fingerprint=fingerprint_of(game.id, game.secret)).first()
    before = book.find(result.pk) if result else None
    result = result or Result()
    result.game, result.state = game, State.COUNTED
    recording.put(book, replace(report, number=result.number), result)
    changes = recording.changes_to(book.report(before), result) if before else ()
    if moved:
        write_ups.carry_over(moved, result)
    result.table_names.all().delete()
    recording.sign(result, kind, signature, (*notes, *changes))
    Fixture.objects.filter(game=game).exclude(campaign=campaign).delete()
    Pairing.objects.filter(game=game).exclude(round__campaign=campaign).update(game=None)
    Claim.objects.filter(game=game).delete()
    DismissedGame.objects.filter(game=game).delete()
    set_posted(game, True, f"Posted to the ledger: {campaign.name}.")
    return result


def day_of(game: Game) -> datetime.date:
    return timezone.localdate(game.started)


def reopen(game_id: str, signature: Signature) -> None:
    """Let a posted game change. Its result stops counting until it is posted again."""
    campaign = campaign_of(game_id)
    if campaign is None:
        raise Refusal("This game is not in the ledger.")
    with changing(campaign):
        game, result = store.find_game(game_id, lock=True), result_of(game_id)
        if game.posted and result:
            recording.set_state(result, State.REOPENED, Kind.REOPENED, signature)
            set_posted(game, False, "Reopened: this game is out of the ledger until it is posted again.")
            _note_table_names(game, result)


def _note_table_names(game: Game, result: Result) -> None:
    """A campaign's own game flies the pilots that it was dealt, whatever its planes come to be called."""
    result.table_names.all().delete()
    if not Fixture.objects.filter(game=game).exists():
        table = store.load(game)
        for plane in table.planes:
            player, pilot = _named_at(table, plane)
            result.table_names.create(plane=plane.number, player=player, pilot=pilot)
