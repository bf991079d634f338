"""Who played whom, in a few words, for a line in a list of games."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from django.db.models import OuterRef, Subquery

from companion import models
from companion.ledger.records import Book, StoredResult
from companion.ledger.reports import LOSS, WIN
from companion.rules.bandits import BANDIT
from companion.rules.lineup import has_default_name
from companion.rules.pieces import Seat, Side
from companion.rules.turns import names

MOST_NAMED = 6
# By a game's id, the names on each side, by the side's title.
Lineups = dict[str, dict[str, list[str]]]


def in_words(sides: Mapping[str, Iterable[str]], between: str = "against") -> str:
    """Such as "Ann and Bo against Cy". A side with no known player goes by its title; with none at all it is empty."""
    players = {title: list(dict.fromkeys(own)) for title, own in sides.items()}
    if not any(players.values()):
        return ""
    return f" {between} ".join(_few(own) if own else title for title, own in players.items())


def _few(players: list[str]) -> str:
    if len(players) > MOST_NAMED:
        players = [*players[: MOST_NAMED - 1], f"{len(players) - MOST_NAMED + 1} others"]
    return names(players)


def of_result(book: Book, result: StoredResult) -> str:
    """Such as "Cy beat Ann and Bo", since a result's headline names only the side that won."""
    parties = sorted(result.parties, key=lambda party: party.outcome != WIN)
    sides = {
        party.side: [book.players[sortie.player_id].name for sortie in party.sorties if sortie.player_id]
        for party in parties
    }
    return in_words(sides, "beat" if [party.outcome for party in parties] == [WIN, LOSS] else "against")


def of_games(ids: Sequence[str]) -> dict[str, str]:
    """By each game's id, its players as posted, else as a campaign dealt them, else as their seats are named."""
    if not ids:
        return {}
    stored = models.Game.objects.filter(pk__in=ids).values_list("id", "frozen__sides")
    sides = {game: [Side(*side) for side in listed] for game, listed in stored}
    posted, dealt, seated = _posted(list(sides)), _dealt(sides), _seated(sides)
    found = dict.fromkeys(ids, "")
    for game, own in sides.items():
        at_table = {side.title: dealt[game][side.title] or seated[game][side.title] for side in own}
        found[game] = in_words(posted[game]) or in_words(at_table)
    return found


def _lineups() -> Lineups:
    return defaultdict(lambda: defaultdict(list))


def _posted(ids: Sequence[str]) -> Lineups:
    lineups = _lineups()
    sorties = models.Sortie.objects.filter(result__game__in=ids, result__game__posted=True).order_by("id")
    for game, side, player in sorties.values_list("result__game", "side", "player__name"):
        lineups[game][side] += [player] if player else []
    return lineups


def _dealt(sides: Mapping[str, list[Side]]) -> Lineups:
    lineups = _lineups()
    plane = models.Aircraft.objects.filter(game=OuterRef("fixture__game"), number=OuterRef("plane"))
    dealt = models.Assignment.objects.filter(fixture__game__in=list(sides)).order_by("plane")
    for game, side, player in dealt.values_list("fixture__game", Subquery(plane.values("side")), "player__name"):
        lineups[game][dict(sides[game]).get(side, "")].append(player)
    return lineups


def _seated(sides: Mapping[str, list[Side]]) -> Lineups:
    lineups = _lineups()
    grades = models.Marker.objects.filter(game__in=list(sides), kind__startswith=BANDIT).exclude(text="")
    bandits = set(grades.values_list("game", "kind"))
    seats = models.Seat.objects.filter(game__in=list(sides))
    for game, number, side, name in seats.values_list("game", "number", "side", "name"):
        own = lineups[game][dict(sides[game]).get(side, "")]
        if (game, f"{BANDIT}{number}") in bandits:
            own.append("the bandit")
        elif not has_default_name(Seat(number, side, name), sides[game]):
            own.append(name)
    return lineups
