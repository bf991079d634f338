"""How far two teams have come through a campaign's set missions."""

from collections import Counter
from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple

from companion.ledger.records import Book, StoredResult
from companion.ledger.reports import leader
from companion.ledger.standings import Race
from companion.rules.missions import Mission


class Stage(NamedTuple):
    number: int
    mission: Mission
    # The result that counts for it, if there is one.
    played: StoredResult | None
    # Each team's, in the campaign's order of teams.
    vp: list[int]


class Progress(NamedTuple):
    stages: list[Stage]
    # Each team's VP under its title, for showing.
    totals: dict[str, int]

    @property
    def next(self) -> Stage | None:
        """The first stage with no result that counts."""
        return next((stage for stage in self.stages if not stage.played), None)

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
        if not any(stage.played for stage in self.stages):
            return "No mission has been flown yet."
        ahead = leader(self.totals)
        more, fewer = sorted(self.totals.values(), reverse=True)
        if not ahead:
            return f"The teams are level on {more} VP." if self.next else f"The campaign is drawn, at {more} VP each."
        return f"The {ahead} team {'leads' if self.next else 'wins the campaign'}, {more} VP to {fewer}."

    @property
    def race(self) -> Race:
        """Each team's running total of VP, mission by mission."""
        done = [stage for stage in self.stages if stage.played]
        lines = {team: [0, *accumulate(stage.vp[place] for stage in done)] for place, team in enumerate(self.totals)}
        return Race("VP", ["Start", *(f"No. {stage.number}" for stage in done)], lines)


def progress_through(book: Book, missions: Mapping[int, Mission], teams: Mapping[str, str]) -> Progress:
    """Where the teams stand. `missions` go by stage, and `teams` gives each key's title."""
    results = {result.stage: result for result in book.counted}
    stages = []
    totals = Counter[str]()
    for number, mission in missions.items():
        result = results.get(number)
        vp = book.team_vp.get(result.id, Counter()) if result else Counter()
        totals.update(vp)
        stages.append(Stage(number, mission, result, [vp[team] for team in teams]))
    return Progress(stages, {title: totals[team] for team, title in teams.items()})
