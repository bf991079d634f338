"""Keeping the roster in step with the results, so that a slip which is put right leaves nothing behind.

What an organiser chose is marked `enlisted`, and stands. All else is worked out again after each change.
"""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, QuerySet

from companion.ledger.book import read_book
from companion.ledger.kinds import kind_of
from companion.ledger.records import Book, StoredResult
from companion.ledger.renaming import spell
from companion.models import Assignment, Campaign, ClaimedSortie, Fixture, LedgerEntry, Pilot, Player, Result, Sortie
from companion.play import log, store


def settle(campaign: Campaign) -> None:
    """Work out again all that follows from the results. Call it inside `changing`, once they have been changed."""
    kind = kind_of(campaign)
    if kind.keeps_roster:
        book = read_book(campaign)
        _follow_results(book)
        _close_fixtures(book)
        _void_superseded(book)
    forget_unused(campaign)
    if kind.carried_skill:
        kind.note_levels(read_book(campaign))


def waiting_assignments(campaign: Campaign) -> QuerySet[Assignment]:
    """Return who flies what in those of the campaign's games that have no result yet."""
    posted = campaign.results.exclude(game=None).values("game")
    return Assignment.objects.filter(fixture__campaign=campaign).exclude(fixture__game__in=posted)


def forget_unused(campaign: Campaign) -> None:
    """Drop the players and pilots that a correction has left with no sortie, such as a misspelt name."""
    for people in unused_people(campaign):
        people.delete()


def unused_people(campaign: Campaign) -> tuple[QuerySet[Pilot], QuerySet[Player]]:
    """Return the pilots with no sortie, and the players who have none and, once those pilots are gone, no pilot."""
    pilots, players = Pilot.objects.filter(player__campaign=campaign), campaign.players.filter(pilots=None)
    if kind_of(campaign).keeps_roster:
        pilots, players = pilots.filter(enlisted=False), players.filter(enlisted=False)
    else:
        players = players.filter(enrolment=None)
    for rows in (Sortie.objects.all(), waiting_assignments(campaign)):
        pilots = pilots.exclude(Exists(rows.filter(pilot=OuterRef("pk"))))
        players = players.exclude(Exists(rows.filter(player=OuterRef("pk"))))
    return pilots, players.exclude(Exists(ClaimedSortie.objects.filter(player=OuterRef("pk"))))


def _follow_results(book: Book) -> None:
    """A pilot who came with a result belongs to whoever first flew them, and brings that player into the team."""
    teams: dict[int, str] = {}
    for pilot_id, sortie in book.first_sorties.items():
        pilot = book.pilots[pilot_id]
        if not pilot.enlisted and sortie.player_id and pilot.player_id != sortie.player_id:
            pilot.player_id = sortie.player_id
            pilot.save()
        teams.setdefault(pilot.player_id, book.teams.get(sortie.side, ""))
    for player in book.players.values():
        if not player.enlisted and player.team != teams.get(player.pk, ""):
            player.team = teams.get(player.pk, "")
            player.save()


def _close_fixtures(book: Book) -> None:
    """Call off each started mission whose result has come from elsewhere, as when it was played on its sheets."""
    kind, results = kind_of(book.campaign), {result.stage: result for result in book.counted if result.stage}
    for fixture in book.campaign.fixtures.filter(game__posted=False).select_related("game").defer("game__frozen"):
        result = results.get(kind.stage_started(fixture) or 0)
        if result is None or result.game_id == fixture.game_id:
            continue
        game = store.find_game(fixture.game_id, lock=True)
        # The sheets were printed with these levels, so they are facts.
        for pilot, level in fixture.assignments.exclude(pilot=None).values_list("pilot", "level"):
            sorties = Sortie.objects.filter(result=result.id, pilot=pilot, level=None)
            sorties.update(level=level, level_derived=False)
        part(fixture)
        log.notice(game, store.load(game), f"Closed: {book.campaign.name} has another result for this mission.")


def _void_superseded(book: Book) -> None:
    """A reopened game cannot be posted again once its mission has another result, so nothing is left to wait for."""
    taken = {result.stage for result in book.counted if result.stage}
    for result in book.campaign.results.filter(state=Result.State.REOPENED, stage__in=taken):
        result.state = Result.State.VOID
        result.save()
        result.entries.create(kind=LedgerEntry.Kind.VOIDED, reason="This mission has another result.")


def part(fixture: Fixture) -> None:
    """Take a game from its campaign. It keeps its assignments, in case it is posted after all."""
    fixture.campaign = None
    fixture.save()


def join_pilots(kept: Pilot, gone: Pilot) -> Pilot:
    """Return the earlier of the two rows, with the sorties of both and the call sign of `kept`."""
    call_sign, owner = kept.call_sign, owner_after_merger(kept, gone)
    first, second = sorted((kept, gone), key=lambda pilot: pilot.pk)
    Sortie.objects.filter(pilot=second).update(pilot=first)
    Assignment.objects.filter(pilot=second).update(pilot=first)
    second.aliases.exclude(key__in=first.aliases.values("key")).update(pilot=first)
    first.player_id, first.enlisted = owner, first.enlisted or second.enlisted
    second.delete()
    spell(first, call_sign)
    first.aliases.filter(key=first.key).delete()
    return first


def owner_after_merger(kept: Pilot, gone: Pilot) -> int:
    """Return the id of the merged pilot's player: that of `kept`, unless an organiser named only `gone`."""
    return gone.player_id if gone.enlisted and not kept.enlisted else kept.player_id


def retire_replaced(before: Book, rewritten: Iterable[int]) -> None:
    """Drop each enlisted pilot whose only sortie was in one of these results, and has been corrected away.

    If another of the player's pilots has taken the sortie, the call sign was wrong and the two are one. Failing that,
    a player's first pilot stays, since they joined together.
    """
    if not kind_of(before.campaign).keeps_roster:
        return
    for number in rewritten:
        after = read_book(before.campaign)
        was_there, is_there = _pilots_in(before.find(number)), _pilots_in(after.find(number))
        flown = {sortie.pilot_id for result in after.results for sortie in result.sorties}
        newcomers = {after.pilots[pilot].player_id: after.pilots[pilot] for pilot in is_there - was_there}
        for pilot in after.pilots.values():
            if not pilot.enlisted or pilot.pk not in was_there or pilot.pk in flown:
                continue
            if heir := newcomers.pop(pilot.player_id, None):
                join_pilots(heir, pilot)
            elif _is_spare(after, pilot):
                pilot.delete()


def _pilots_in(result: StoredResult | None) -> set[int]:
    return {sortie.pilot_id for sortie in result.sorties if sortie.pilot_id} if result else set()


def _is_spare(book: Book, pilot: Pilot) -> bool:
    """Return whether the pilot is a replacement whom no game under way has been given."""
    replacement = Pilot.objects.filter(player=pilot.player_id, pk__lt=pilot.pk).exists()
    return replacement and not waiting_assignments(book.campaign).filter(pilot=pilot).exists()
