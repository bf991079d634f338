"""Who was in a game on phones. A campaign's dealing says so, or a personal link on a seat's phone: never a name."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from companion.ledger import posting
from companion.ledger.kinds import kind_of
from companion.ledger.league import honours
from companion.ledger.league.schedule import schedule_of
from companion.ledger.posting import Crew
from companion.ledger.records import Book, StoredResult
from companion.ledger.shelf import shared_book
from companion.models import Assignment, Campaign, Game, Phone, Player, PlayerPhone, Sortie
from companion.rules import bandits
from companion.rules.pieces import Plane, Seat
from companion.rules.table import Table


class Place(NamedTuple):
    """The aircraft that one seat flew for one side. A scorekeeper's seat has a place on each."""

    key: str
    side: str
    seat: Seat
    planes: list[Plane]
    is_whole_side: bool


@dataclass(frozen=True)
class Offer:
    """A finished game as one campaign would take it."""

    campaign: Campaign
    # Who flew each plane, by its number, as far as that is known.
    known: dict[int, Crew]
    # The title of the side of each of those players, by name.
    sides: dict[str, str]
    # The call signs that were typed at the table, for the rest.
    call_signs: dict[int, str]
    # The places of whose player nothing is known.
    unknown: list[Place]
    # Those whose phones are in its seats, but for an umpire's.
    seated: set[str]

    def has_flown(self, player: Player) -> bool:
        return player.name in self.sides

    def is_open_to(self, player: Player) -> bool:
        """Whether the player is known to have flown, or holds a seat and may be one of the unknown."""
        return self.has_flown(player) or (player.name in self.seated and bool(self.unknown))

    def crews(self, players: Mapping[str, str]) -> dict[int, Crew]:
        """Every plane's crew, given a player's name, or none, for the key of each unknown place."""
        told = {
            plane.number: Crew(players[place.key], self.call_signs[plane.number])
            for place in self.unknown
            for plane in place.planes
        }
        return told | self.known


def offers_by(players: list[Player], game: Game, table: Table) -> list[tuple[Player, Offer]]:
    """Where a phone may offer the game, given who it is in each campaign.

    One that the player has finished with comes last, and of the rest the one that knows most comes first.
    """
    if not players:
        return []
    owner = posting.campaign_of(game.id)
    found = []
    for player in players:
        campaign = player.campaign
        if campaign == owner or (owner is None and kind_of(campaign).takes(game.rules, game.mission)):
            offer = offer_to(campaign, game, table)
            if offer.is_open_to(player):
                found.append((player, offer))
    return sorted(found, key=lambda each: _rank(*each)) if len(found) > 1 else found


def _rank(player: Player, offer: Offer) -> tuple[bool, int]:
    return honours.is_over_for(shared_book(offer.campaign), player.pk), len(offer.unknown)


def settled_from_paper(book: Book) -> dict[str, StoredResult]:
    """By a paired game's id, the result that has settled its pairing in its place."""
    return {
        game_id: meeting.result
        for meeting in schedule_of(book).meetings
        if meeting.result and (game_id := meeting.pairing.game_id) and game_id != meeting.result.game_id
    }


def offer_to(campaign: Campaign, game: Game, table: Table) -> Offer:
    named = posting.known_crews(game.id, table)
    dealt, holders = _dealt(campaign, game), _holders(campaign, game)
    places = _places(game, table)
    sides: dict[str, set[str]] = defaultdict(set)
    for place in places:
        for name in holders[place.seat.number]:
            sides[name].add(place.side)
        for plane in place.planes:
            if plane.number in dealt:
                sides[dealt[plane.number]].add(place.side)
    known: dict[int, Crew] = {}
    unknown = []
    for place in places:
        names = {dealt[plane.number] for plane in place.planes if plane.number in dealt}
        # Somebody who held seats on two sides, as a scorekeeper does, has shown neither to be their own.
        names = names or {name for name in holders[place.seat.number] if len(sides[name]) == 1}
        regular = names.pop() if len(names) == 1 else ""
        fliers = {plane.number: dealt.get(plane.number, regular) for plane in place.planes}
        known |= {plane: Crew(name, named[plane].pilot) for plane, name in fliers.items() if name}
        if not all(fliers.values()) and not bandits.grade_of(table, place.seat.number):
            unknown.append(place)
    seated = {name for place in places for name in holders[place.seat.number]}
    flew_for = {known[plane.number].player: p.side for p in places for plane in p.planes if plane.number in known}
    return Offer(campaign, known, flew_for, {plane: crew.pilot for plane, crew in named.items()}, unknown, seated)


def _places(game: Game, table: Table) -> list[Place]:
    flown: dict[tuple[str, Seat], list[Plane]] = defaultdict(list)
    for plane in posting.crewed(game.rules, table):
        flown[plane.side, table.seat_of(plane)].append(plane)
    seats_of = Counter(side for side, _ in flown)
    return [
        Place(f"{side}_{seat.number}", table.side_title(side), seat, planes, is_whole_side=seats_of[side] == 1)
        for (side, seat), planes in flown.items()
    ]


def _dealt(campaign: Campaign, game: Game) -> dict[int, str]:
    """The player of each plane that the campaign dealt, or that it had when the game was last posted."""
    dealt: dict[int, str] = {}
    for rows in (Assignment.objects.filter(fixture__game=game), Sortie.objects.filter(result__game=game)):
        dealt.update(rows.filter(plane__gt=0, player__campaign=campaign).values_list("plane", "player__name"))
    return dealt


def _holders(campaign: Campaign, game: Game) -> dict[int, set[str]]:
    """By a seat's number, the campaign's players whose phones are in it."""
    seats = dict(Phone.objects.filter(game=game).values_list("digest", "seat__number"))
    phones = PlayerPhone.objects.filter(digest__in=seats, enrolment__player__campaign=campaign)
    holders: dict[int, set[str]] = defaultdict(set)
    for digest, name in phones.values_list("digest", "enrolment__player__name"):
        holders[seats[digest]].add(name)
    return holders
