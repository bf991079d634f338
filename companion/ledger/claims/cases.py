"""The claims that wait, read in the same few queries however many there are.

Nothing tells a claim that an organiser has entered or imported its game. That is worked out here, from later results.
"""

import datetime
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.urls import reverse

from companion.ledger.claims.versions import Version, listed, opposed, outcomes, parties_of
from companion.ledger.league.schedule import schedule_of
from companion.ledger.records import Book
from companion.ledger.reports import Report, ReportedSortie
from companion.models import Claim, ClaimedSortie, ClaimVersion, LedgerEntry, Player, Result, Sortie, Staging
from companion.models.staging import shown
from companion.play.writing import reading


class Twin(NamedTuple):
    """A result in the ledger that may be a claim's own game."""

    id: int
    title: str
    date: datetime.date


@dataclass(frozen=True)
class Case:
    """A claim as it stands, and who may do what with it."""

    claim: Claim
    # The earlier first. That one always has sorties.
    versions: list[Version]
    # Its game has changed since it was reported, so its figures may be wrong.
    is_stale: bool = False
    # While it has one, only an organiser can say that it is another game.
    twin: Twin | None = None
    # Its game is in the ledger by other means, so nobody is shown it.
    is_closed: bool = False

    @property
    def first(self) -> Version:
        return self.versions[0]

    @property
    def is_disputed(self) -> bool:
        return len(self.versions) > 1

    @property
    def url(self) -> str:
        return self.claim.get_absolute_url()

    @property
    def twin_url(self) -> str:
        return reverse("result", args=[self.claim.campaign_id, self.twin.id]) if self.twin else ""

    @property
    def occasion(self) -> str:
        """Such as "Round 2, Mission 1"."""
        round_ = str(self.claim.pairing.round) if self.claim.pairing else ""
        return ", ".join(dict.fromkeys(filter(None, (round_, self.first.report.title))))

    @property
    def opponents(self) -> list[str]:
        """The names of those who can confirm the first version."""
        reporter = self.first.player.name
        others = (party for party in parties_of(self.first.report) if reporter not in party.players)
        return [name for party in others for name in party.players if name not in self.first.team_mates]

    @property
    def summary(self) -> str:
        """Who won or, in a dispute, who played."""
        return " against ".join(party.who for party in self.first.parties) if self.is_disputed else self.first.verdict

    @property
    def trouble(self) -> str:
        """Why an opponent's word will not make it count; empty if it will."""
        if self.is_stale:
            return "The game has changed since it was reported, so it must be reported again."
        if self.twin:
            return "The ledger may have this game already, so it is for an organiser to decide."
        if self.is_disputed:
            return f"{self.first.player} and {self.versions[1].player} disagree, so it is for an organiser to settle."
        return ""

    @property
    def standing(self) -> str:
        """What it waits for, in a sentence."""
        return self.trouble or f"It counts once {listed([*self.opponents, 'an organiser'], 'or')} confirms it."

    def has(self, player: Player) -> bool:
        return any(player.name in outcomes(version.report) for version in self.versions)

    def version_of(self, player: Player | None) -> Version | None:
        return next((version for version in self.versions if version.player == player), None)

    def numbered(self, version_id: int) -> Version | None:
        return next((version for version in self.versions if version.id == version_id), None)

    def other_than(self, player: Player) -> Version | None:
        return next((version for version in self.versions if version.player != player), None)

    def may_answer(self, player: Player) -> bool:
        """Whether the player is an opponent of the only reporter so far."""
        return not self.is_disputed and self.first.is_opposed_by(player)

    def confirmable_by(self, player: Player) -> Version | None:
        """The version that this player's word would make count. In a dispute, only its two players have a say."""
        other = self.other_than(player)
        if self.is_stale or self.twin or other is None:
            return None
        if not other.is_opposed_by(player) or player.name in other.team_mates:
            return None
        return other if not self.is_disputed or self.version_of(player) else None

    def is_own_word(self, player: Player | None) -> bool:
        """Whether an organiser who is this player would only be confirming their own side's report."""
        if player is None or self.is_disputed or self.twin:
            return False
        return self.has(player) and not self.first.is_opposed_by(player)


def cases_in(book: Book) -> list[Case]:
    """All of one campaign's claims, closed ones too, the oldest first."""
    cases = []
    for case in read_cases(Claim.objects.filter(campaign=book.campaign)):
        meeting = schedule_of(book).meeting(case.claim.pairing_id) if case.claim.pairing_id else None
        # An earlier result can settle a pairing too, by being corrected or restored.
        if meeting and (result := meeting.result) and not case.twin:
            case = replace(case, twin=Twin(result.id, result.name, result.date))
        cases.append(case)
    return cases


def waiting_in(book: Book) -> list[Case]:
    return [case for case in cases_in(book) if not case.is_closed]


def find(book: Book, claim_id: int) -> Case | None:
    return next((case for case in waiting_in(book) if case.claim.pk == claim_id), None)


def read_cases(claims: QuerySet[Claim]) -> list[Case]:
    """Pass whole campaigns' claims, since a later result closes only one of those that it might be."""
    with reading():
        rows = claims.select_related("campaign", "pairing__round").order_by("id")
        found = list(rows.annotate(stamp=F("game__stamp")))
        if not found:
            return []
        versions, stamps = _versions(claims)
        cases = [
            Case(claim, versions[claim.pk], is_stale=bool(claim.game_id) and stamps[claim.pk] != {claim.stamp})
            for claim in found
            if versions[claim.pk]
        ]
        return _with_twins(cases, claims)


def _versions(claims: QuerySet[Claim]) -> tuple[dict[int, list[Version]], dict[int, set[str]]]:
    """Each claim's versions, and the stamps that its game had when they were given."""
    sorties: dict[int, list[ReportedSortie]] = defaultdict(list)
    teams: dict[int, dict[str, str]] = defaultdict(dict)
    team_of: dict[int, dict[str, str]] = defaultdict(dict)
    rows = ClaimedSortie.objects.filter(version__claim__in=claims).select_related("player").order_by("id")
    for row in rows.annotate(enrolled_in=F("player__enrolment__team")):
        sorties[row.version_id].append(_sortie(row))
        if row.player and (team := row.player.team or row.enrolled_in):
            team_of[row.version_id][row.player.name] = team
        if row.team:
            teams[row.version_id][row.side] = row.team
    versions: dict[int, list[Version]] = defaultdict(list)
    stamps: dict[int, set[str]] = defaultdict(set)
    for each in ClaimVersion.objects.filter(claim__in=claims).select_related("player", "claim").order_by("id"):
        report = Report(
            date=each.date,
            title=each.title,
            rules=each.rules,
            flights=tuple(sorties[each.pk]),
            stage=each.claim.stage,
            mission=each.mission,
            teams=teams[each.pk],
        )
        own_team = None if each.claim.pairing_id else team_of[each.pk].get(each.player.name)
        mates = frozenset(name for name, team in team_of[each.pk].items() if team == own_team)
        versions[each.claim_id].append(Version(each.pk, each.player, report, each.words, mates))
        stamps[each.claim_id].add(each.stamp)
    return versions, stamps


def _sortie(row: ClaimedSortie) -> ReportedSortie:
    return ReportedSortie(
        side=row.side,
        outcome=row.outcome,
        player=row.player.name if row.player else "",
        pilot=row.pilot,
        aircraft=row.aircraft,
        kills=row.kills,
        vp=row.vp,
        fate=row.fate,
        skill_points=row.skill_points,
        level=row.level,
        plane=row.plane,
    )


class _Later(NamedTuple):
    """A result that an organiser has put in the ledger, with the side and outcome of each player who has a claim."""

    twin: Twin
    rules: str
    game_id: str | None
    sides: dict[str, str]
    outcomes: dict[str, str]

    def may_be(self, case: Case) -> bool:
        if self.twin.id <= case.claim.after_result or (self.game_id and case.claim.game_id):
            return False
        pairs = opposed(case.first.report)
        met = (pair for pair in combinations(self.sides, 2) if self.sides[pair[0]] != self.sides[pair[1]])
        return any(frozenset(pair) in pairs for pair in met)

    def surely_is(self, case: Case) -> bool:
        """It has settled the claim's pairing or, for a friendly, tells the same tale of the same day."""
        reports = (version.report for version in case.versions if version.report.sorties)
        return bool(case.claim.pairing_id) or any(
            (report.date, report.rules) == (self.twin.date, self.rules)
            and outcomes(report).items() <= self.outcomes.items()
            for report in reports
        )


def _with_twins(cases: list[Case], claims: QuerySet[Claim]) -> list[Case]:
    stagings = list(Staging.objects.all())
    counted = Result.objects.filter(state=Result.State.COUNTED, campaign__in=claims.values("campaign"), stage__gt=0)
    flown = set(shown(counted, stagings).values_list("campaign", "stage"))
    later = _later_results(claims, stagings)
    found = []
    for case in cases:
        candidates = later[case.claim.campaign_id]
        if case.claim.stage:
            case = replace(case, is_closed=(case.claim.campaign_id, case.claim.stage) in flown)
        elif alike := [result for result in candidates if result.may_be(case)]:
            sure = next((result for result in alike if result.surely_is(case)), None)
            if sure:
                candidates.remove(sure)
            case = replace(case, twin=(sure or alike[0]).twin, is_closed=sure is not None)
        found.append(case)
    return found


def _later_results(claims: QuerySet[Claim], stagings: list[Staging]) -> dict[int, list[_Later]]:
    """By campaign. A confirmed result is left out: it was another claim, and so another game."""
    claimed_before = ClaimedSortie.objects.filter(
        version__claim__in=claims, player=OuterRef("player"), version__claim__after_result__lt=OuterRef("result")
    )
    confirmed = LedgerEntry.objects.filter(result=OuterRef("result"), kind=LedgerEntry.Kind.CONFIRMED)
    players = ClaimedSortie.objects.filter(version__claim__in=claims).values("player")
    rows = Sortie.objects.filter(
        Q(player__in=players, result__state=Result.State.COUNTED), Exists(claimed_before), ~Exists(confirmed)
    )
    results: dict[int, _Later] = {}
    by_campaign: dict[int, list[_Later]] = defaultdict(list)
    for sortie in shown(rows, stagings).select_related("result", "player").order_by("result", "id"):
        result = sortie.result
        if result.pk not in results:
            twin = Twin(result.pk, result.title, result.date)
            results[result.pk] = _Later(twin, result.rules, result.game_id, {}, {})
            by_campaign[result.campaign_id].append(results[result.pk])
        results[result.pk].sides[str(sortie.player)] = sortie.side
        results[result.pk].outcomes[str(sortie.player)] = sortie.outcome
    return by_campaign
