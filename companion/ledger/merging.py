"""Making one player or pilot of two."""

from collections import defaultdict
from collections.abc import Iterator
from operator import attrgetter

from companion.ledger import settling
from companion.ledger.campaigns import changing
from companion.ledger.kinds import kind_of
from companion.ledger.league.enrolling import hand_over
from companion.ledger.league.schedule import schedule_of
from companion.ledger.records import Book
from companion.ledger.renaming import Person, add_alias, claim_name, spell
from companion.models import Aircraft, Assignment, Campaign, ClaimedSortie, ClaimVersion, Pilot, Player, Sortie, WriteUp
from companion.rules.refusals import Refusal


def merge_players(campaign: Campaign, named: int, other: int) -> Player:
    """Make one player of two, by their ids, under the name of `named`. Returns that player."""
    with changing(campaign) as book:
        if named == other or not {named, other} <= book.players.keys():
            raise Refusal("Choose two of this campaign's players.")
        kept, gone = book.players[named], book.players[other]
        check_merger(book, kept, gone)
        player = _join_players(book, kept, gone)
        settling.settle(book.campaign)
    return player


def merge_pilots(campaign: Campaign, named: int, other: int) -> Pilot:
    """Make one pilot of two, by their ids, under the call sign of `named`. Returns that pilot."""
    with changing(campaign) as book:
        if named == other or not {named, other} <= book.pilots.keys():
            raise Refusal("Choose two of this campaign's pilots.")
        kept, gone = book.pilots[named], book.pilots[other]
        check_merger(book, kept, gone)
        names = [kept.call_sign, gone.call_sign]
        pilot = settling.join_pilots(kept, gone)
        for name in names:
            add_alias(pilot, name)
        settling.settle(book.campaign)
    return pilot


def check_merger(book: Book, one: Person, other: Person) -> None:
    """Raise Refusal if the ledger shows that these two players, or two pilots, are different people."""
    if isinstance(one, Pilot) and isinstance(other, Pilot):
        if one.player_id != other.player_id and not kind_of(book.campaign).has_stand_ins:
            raise Refusal(f"{one} and {other} belong to different players. Merge the players first.")
        _check_pilots(book, one, other)
    elif isinstance(one, Player) and isinstance(other, Player):
        for game, sides in _sides_taken(book, "player", one, other):
            if len(set(sides)) > 1:
                raise Refusal(f"{one} and {other} were on different sides in {game}. Put that game right first.")
        for drawn in schedule_of(book).rounds:
            if all(any(meeting.has(player.pk) for meeting in drawn.meetings) for player in (one, other)):
                raise Refusal(f"{one} and {other} are both in round {drawn.round.number}. Take one out of it first.")
        for pilot, namesake in _namesakes(book, one, other):
            _check_pilots(book, pilot, namesake)


def _check_pilots(book: Book, one: Pilot, other: Pilot) -> None:
    for game, sides in _sides_taken(book, "pilot", one, other):
        if len(sides) > 1:
            raise Refusal(f"{one} and {other} each flew an aircraft in {game}. Put that game right first.")


def _sides_taken(book: Book, role: str, one: Person, other: Person) -> Iterator[tuple[str, list[str]]]:
    """Yield each game in words, with the side of each aircraft that had either as its `role`: player or pilot."""
    both, flier = (one.pk, other.pk), attrgetter(f"{role}_id")
    for result in book.results:
        sides = [sortie.side for sortie in result.sorties if flier(sortie) in both]
        if sides:
            yield f"{result.name} of {result.date.day} {result.date:%B %Y}", sides
    under_way = defaultdict(list)
    assigned = settling.waiting_assignments(book.campaign).filter(**{f"{role}__in": both})
    for game, title, plane in assigned.values_list("fixture__game", "fixture__game__title", "plane"):
        under_way[game, title].append(Aircraft.objects.get(game=game, number=plane).side)
    yield from ((title, sides) for (_, title), sides in under_way.items())
    if role == "player":
        reported = defaultdict(list)
        claimed = ClaimedSortie.objects.filter(player__in=both)
        for version, title, side in claimed.values_list("version", "version__title", "side"):
            reported[version, title].append(side)
        yield from ((f"the waiting report of {title}", sides) for (_, title), sides in reported.items())


def _namesakes(book: Book, one: Player, other: Player) -> list[tuple[Pilot, Pilot]]:
    """Return each pair of their pilots who share a call sign."""
    own = {pilot.key: pilot for pilot in book.pilots.values() if pilot.player_id == one.pk}
    theirs = (pilot for pilot in book.pilots.values() if pilot.player_id == other.pk)
    return [(own[pilot.key], pilot) for pilot in theirs if pilot.key in own]


def team_after_merger(kept: Player, gone: Player) -> str:
    """Return the key of the merged player's team: that of `kept`, unless only `gone` has one from an organiser."""
    chosen = [player.team for player in (kept, gone) if player.enlisted]
    return next(filter(None, chosen or [kept.team, gone.team]), "")


def _join_players(book: Book, kept: Player, gone: Player) -> Player:
    """Return the earlier of the two rows, which holds their place in the team, with all that was the later's."""
    name, alias, team = kept.name, gone.name, team_after_merger(kept, gone)
    for pilot, namesake in _namesakes(book, kept, gone):
        settling.join_pilots(pilot, namesake)
    first, second = sorted((kept, gone), key=lambda player: player.pk)
    Sortie.objects.filter(player=second).update(player=first)
    Assignment.objects.filter(player=second).update(player=first)
    ClaimVersion.objects.filter(player=second).update(player=first)
    ClaimedSortie.objects.filter(player=second).update(player=first)
    WriteUp.objects.filter(player=second).update(player=first)
    hand_over(second, first)
    second.pilots.update(player=first)
    second.aliases.update(player=first)
    first.team, first.enlisted = team, first.enlisted or second.enlisted
    second.delete()
    spell(first, name)
    add_alias(first, alias)
    for pilot in first.pilots.filter(key__in=first.pilots.values("aliases__key")):
        claim_name(pilot)
    return first
