"""How far two teams have come through a campaign's set missions."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import NamedTuple

from companion.ledger.names import counted
from companion.ledger.plans.plan import DRAWN, Plan, WonBy
from companion.ledger.plans.wording import the_team
from companion.ledger.records import Book, StoredResult, StoredSortie
from companion.ledger.reports import WIN, ReportedSortie, leader
from companion.ledger.standings import Race
from companion.rules.missions import Mission


class Stage(NamedTuple):
    number: int
    mission: Mission
    # The result that counts for it, if there is one.
    played: StoredResult | None
    # Each team's, in the campaign's order of teams.
    vp: list[int]

    @property
    def winner(self) -> str:
        """The winning team's title. It is empty for a draw, and until the mission counts."""
        return _winning_side(self.played.sorties) if self.played else ""


class Progress(NamedTuple):
    """That of a campaign which the team with more VP wins."""

    # Those that have been flown or are sure to be. A step that a result has led away from is not among them.
    stages: list[Stage]
    # Each team's VP under its title, for showing.
    totals: dict[str, int]

    @property
    def next(self) -> Stage | None:
        """The first stage with no result that counts."""
        return next((stage for stage in self.stages if not stage.played), None)

    @property
    def flown(self) -> list[Stage]:
        return [stage for stage in self.stages if stage.played]

    @property
    def by_vp(self) -> bool:
        return True

    @property
    def score(self) -> dict[str, int]:
        """The figure to show beside each team's title."""
        return self.totals

    @property
    def winner(self) -> str:
        """The winning team's title. It is empty until every mission counts, and for a draw."""
        return "" if self.next else leader(self.totals)

    @property
    def marked(self) -> bool:
        """Whether any of the VP drew on a figure that is not the rulebook's."""
        return any(stage.played and stage.played.source.mark for stage in self.stages)

    @property
    def headline(self) -> str:
        return self._standing() if self.flown else "No mission has been flown yet."

    def _standing(self) -> str:
        ahead = leader(self.totals)
        more, fewer = sorted(self.totals.values(), reverse=True)
        if not ahead:
            return f"The teams are level on {more} VP." if self.next else f"The campaign is drawn, at {more} VP each."
        return f"{self._in_front(ahead)}, {more} VP to {fewer}."

    def _in_front(self, team: str) -> str:
        return f"{the_team(team, capital=True)} {'leads' if self.next else 'wins the campaign'}"

    @property
    def race(self) -> Race:
        """Each team's running total of VP, mission by mission."""
        done = self.flown
        lines = {team: [0, *accumulate(stage.vp[place] for stage in done)] for place, team in enumerate(self.totals)}
        return Race("VP", ["Start", *(f"No. {stage.number}" for stage in done)], lines)


class ByWins(Progress):
    """The team that wins more missions wins the campaign, and VP settle a tie."""

    @property
    def by_vp(self) -> bool:
        return False

    @property
    def score(self) -> dict[str, int]:
        return {team: sum(stage.winner == team for stage in self.stages) for team in self.totals}

    @property
    def winner(self) -> str:
        return "" if self.next else leader(self.score) or leader(self.totals)

    def _standing(self) -> str:
        more, fewer = sorted(self.score.values(), reverse=True)
        wins = counted(more, "win")
        if ahead := leader(self.score):
            return f"{self._in_front(ahead)}, {wins} to {fewer}."
        if leader(self.totals):
            return f"{super()._standing()} The teams are level on {wins} each."
        return f"The teams are level on {wins} each." if self.next else f"The campaign is drawn, at {wins} each."

    @property
    def race(self) -> Race:
        done = self.flown
        lines = {team: [0, *accumulate(int(stage.winner == team) for stage in done)] for team in self.totals}
        return Race("Wins", ["Start", *(f"No. {stage.number}" for stage in done)], lines)


class ByLastMission(ByWins):
    """The team that wins the last mission wins the campaign, whatever came before."""

    @property
    def winner(self) -> str:
        return self.stages[-1].winner if self.stages and not self.next else ""

    def _standing(self) -> str:
        if self.next:
            return "The last mission will decide the campaign."
        last = self.stages[-1].mission.title
        if self.winner:
            return f"{self._in_front(self.winner)}, by winning {last}."
        return f"The campaign is drawn, as its last mission was: {last}."


_SCORED: Mapping[WonBy, type[Progress]] = {WonBy.VP: Progress, WonBy.WINS: ByWins, WonBy.LAST: ByLastMission}


def _winning_side(sorties: Iterable[StoredSortie | ReportedSortie]) -> str:
    return next((sortie.side for sortie in sorties if sortie.outcome == WIN), "")


def winning_team(sorties: Iterable[StoredSortie | ReportedSortie], teams: Mapping[str, str]) -> str:
    """The key of the team that won. `teams` gives each title's key. A game that nobody won leads where a draw does."""
    return teams.get(_winning_side(sorties), DRAWN)


def winners_in(book: Book, leaving_out: Iterable[int] = ()) -> dict[int, str]:
    """The winning team's key for each stage that counts, leaving out the results with these ids."""
    gone = set(leaving_out)
    return {result.stage: winning_team(result.sorties, book.teams) for result in book.counted if result.id not in gone}


def progress_through(book: Book, plan: Plan) -> Progress:
    """Where the teams stand, by the results that lie on the plan's path."""
    results = {result.stage: result for result in book.counted}
    stages = []
    totals = Counter[str]()
    for number in plan.path(winners_in(book)):
        result = results.get(number)
        vp = book.team_vp.get(result.id, Counter()) if result else Counter()
        totals.update(vp)
        stages.append(Stage(number, plan.missions[number], result, [vp[team.key] for team in plan.teams]))
    return _SCORED[plan.won_by](stages, {title: totals[team] for team, title in plan.teams})
