"""Reading a whole campaign at once, in the same few queries whatever its size."""

from collections import Counter, defaultdict
from dataclasses import replace

from django.db.models import Count, QuerySet

from companion.ledger.aliases import Directory
from companion.ledger.kinds import kind_of
from companion.ledger.records import Book, Party, StoredResult, StoredSortie
from companion.ledger.reports import Report
from companion.models import (
    Campaign,
    Enrolment,
    Pairing,
    Pilot,
    PilotAlias,
    Player,
    PlayerAlias,
    Result,
    Score,
    Sortie,
    Staging,
)
from companion.models.staging import shown
from companion.play.writing import reading
from companion.rules.sources import Source, weakest

__all__ = ["Book", "Flown", "Party", "Played", "read_book", "read_directory", "read_report", "with_own_people"]

# Their released names.
Flown = StoredSortie
Played = StoredResult


def read_book(campaign: Campaign) -> Book:
    """The campaign as it stands. Set missions and teams go by the titles that its kind gives them today."""
    with reading():
        stagings = _stagings(campaign)
        players, pilots, directory = _people(campaign, stagings)
        sorties, team_vp = _sorties(campaign, shown(Sortie.objects.filter(result__campaign=campaign), stagings))
        results = _results(campaign, shown(campaign.results.all(), stagings), sorties)
        enrolments = Enrolment.objects.filter(player__campaign=campaign).defer("key").order_by("id")
        return Book(
            campaign=campaign,
            players=players,
            pilots=pilots,
            results=results,
            teams=kind_of(campaign).team_keys,
            team_vp=team_vp,
            directory=directory,
            enrolments={enrolment.player_id: enrolment for enrolment in enrolments},
            rounds=list(campaign.rounds.order_by("number")),
            pairings=list(Pairing.objects.filter(round__campaign=campaign).order_by("round__number", "id")),
            versions_waiting=dict(
                campaign.claims.exclude(pairing=None).values_list("pairing").annotate(Count("versions"))
            ),
            fingerprints=dict(
                shown(campaign.results.exclude(fingerprint=""), stagings).values_list("id", "fingerprint")
            ),
        )


def with_own_people(book: Book) -> Book:
    """The book with its players and pilots read afresh, so that changing them changes no other book."""
    with reading():
        players, pilots, directory = _people(book.campaign, _stagings(book.campaign))
    return replace(book, players=players, pilots=pilots, directory=directory)


def read_report(result: Result) -> Report:
    """Within `changing`, one result as it is stored, without reading the rest of its campaign."""
    campaign, rows = result.campaign, Sortie.objects.filter(result=result)
    sorties, _ = _sorties(campaign, rows)
    [stored] = _results(campaign, campaign.results.filter(pk=result.pk), sorties)
    players = {player.pk: player for player in Player.objects.filter(pk__in=rows.values("player"))}
    pilots = {pilot.pk: pilot for pilot in Pilot.objects.filter(pk__in=rows.values("pilot"))}
    return Book(campaign, players, pilots, [stored], teams=kind_of(campaign).team_keys).report(stored)


def read_directory(campaign: Campaign) -> Directory:
    """The campaign's people alone, for whoever needs none of its results."""
    with reading():
        _, _, directory = _people(campaign, _stagings(campaign))
    return directory


def _stagings(campaign: Campaign) -> list[Staging]:
    return list(Staging.objects.filter(campaign=campaign))


def _people(campaign: Campaign, stagings: list[Staging]) -> tuple[dict[int, Player], dict[int, Pilot], Directory]:
    players = {player.pk: player for player in shown(campaign.players.order_by("id"), stagings)}
    pilots = {
        pilot.pk: pilot for pilot in shown(Pilot.objects.filter(player__campaign=campaign).order_by("id"), stagings)
    }
    directory = Directory(
        players,
        pilots,
        player_aliases=PlayerAlias.objects.filter(player__campaign=campaign),
        pilot_aliases=PilotAlias.objects.filter(pilot__player__campaign=campaign),
        has_stand_ins=kind_of(campaign).has_stand_ins,
    )
    return players, pilots, directory


def _sorties(
    campaign: Campaign, rows: QuerySet[Sortie]
) -> tuple[dict[int, list[StoredSortie]], dict[int, Counter[str]]]:
    """Each result's sorties, and each result's VP by team."""
    teams = kind_of(campaign).teams
    sorties: dict[int, list[StoredSortie]] = defaultdict(list)
    team_vp: dict[int, Counter[str]] = defaultdict(Counter)
    # Sides, aircraft and fates repeat, and one copy of each halves the size of a book.
    one_copy: dict[object, object] = {}
    for result, team, *values in rows.order_by("id").values_list("result", "team", *StoredSortie._fields).iterator():
        sortie = StoredSortie._make(map(one_copy.setdefault, values, values))
        if team in teams:
            sortie = sortie._replace(side=teams[team])
            team_vp[result][team] += sortie.vp
        sorties[result].append(sortie)
    return sorties, dict(team_vp)


def _results(
    campaign: Campaign, results: QuerySet[Result], sorties: dict[int, list[StoredSortie]]
) -> list[StoredResult]:
    missions, sources = kind_of(campaign).missions, _sources(results)
    rows = results.order_by("stage", "date", "id")
    return [
        StoredResult(
            id=row.id,
            date=row.date,
            title=missions[row.stage].title if row.stage in missions else row.title,
            number=row.number,
            rules=row.rules,
            stage=row.stage,
            state=row.state,
            game_id=row.game_id,
            source=sources[row.game_id],
            sorties=sorties[row.id],
        )
        for row in rows.values_list("id", "date", "title", "number", "rules", "stage", "state", "game_id", named=True)
    ]


def _sources(results: QuerySet[Result]) -> dict[str | None, Source]:
    """The weakest source among each posted game's VP, by the game's id."""
    sources: dict[str | None, Source] = defaultdict(lambda: Source.PRINTED)
    scores = Score.objects.filter(game__in=results.exclude(game=None).values("game")).exclude(vp=0)
    for game, source in scores.values_list("game", "source").distinct():
        sources[game] = weakest(sources[game], Source(source))
    return sources
