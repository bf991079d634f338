"""A plan is a value. Its steps are numbered from 1 and lead only to later ones, so every campaign ends."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, Self

from companion.ledger.names import squash
from companion.rules import own_types
from companion.rules.charts import AIRCRAFT
from companion.rules.missions import Mission
from companion.rules.pieces import Side
from companion.rulesets.base import RuleSet
from companion.rulesets.campaigns import Chain

# Where a result may lead, besides a step's number. After the last step, ONWARD is the end too.
END, ONWARD = 0, -1
# In place of the winning team's key.
DRAWN = ""


class WonBy(StrEnum):
    WINS = "wins"
    VP = "vp"
    LAST = "last"


@dataclass(frozen=True)
class Step:
    mission: Mission
    # The key of the side that each team takes, in the plan's order of teams.
    sides: tuple[str, ...]
    # Where a win for the first team leads, a win for the second, and a draw.
    leads: tuple[int, ...] = (ONWARD, ONWARD, ONWARD)


@dataclass(frozen=True)
class Plan:
    ruleset: RuleSet
    teams: tuple[Side, Side]
    steps: tuple[Step, ...] = ()
    won_by: WonBy = WonBy.WINS
    carries_losses: bool = False

    @classmethod
    def of(cls, chain: Chain[Any]) -> Self:
        """A game's own campaign: every mission in order, and then the team with more VP wins."""
        sides = tuple(team.key for team in chain.teams)
        return cls(chain.ruleset, chain.teams, tuple(Step(mission, sides) for mission in chain.missions), WonBy.VP)

    def step(self, number: int) -> Step:
        return self.steps[number - 1]

    @cached_property
    def missions(self) -> dict[int, Mission]:
        """Each step's mission by the step's number, under a title that no other step has."""
        missions, seen = {}, set()
        for number, step in enumerate(self.steps, 1):
            mission = step.mission
            while squash(mission.title) in seen:
                mission = replace(mission, title=f"{mission.title} (step {number})")
            seen.add(squash(mission.title))
            missions[number] = mission
        return missions

    @property
    def winners(self) -> tuple[str, ...]:
        """The three ways in which a mission can end, in the order of a step's `leads`."""
        return (*(team.key for team in self.teams), DRAWN)

    def sides(self, number: int) -> dict[str, str]:
        """The key of the side that each team takes in this step, by the team's key."""
        return {team.key: side for team, side in zip(self.teams, self.step(number).sides, strict=True)}

    def after(self, number: int) -> dict[str, int]:
        """The step that follows this one, or END, by the winning team's key."""
        onward = number + 1 if number < len(self.steps) else END
        leads = (onward if lead == ONWARD else lead for lead in self.step(number).leads)
        return dict(zip(self.winners, leads, strict=True))

    def forks_at(self, number: int) -> bool:
        return len(set(self.after(number).values())) > 1

    @cached_property
    def straight(self) -> bool:
        """Whether every step is flown, whoever wins."""
        return self.path({}) == list(self.missions)

    def path(self, winners: Mapping[int, str]) -> list[int]:
        """The steps that are sure to be flown, given the winner of each that has one. It stops at an open fork."""
        path, number = [], 1 if self.steps else END
        while number != END:
            path.append(number)
            if number not in winners and self.forks_at(number):
                break
            number = self.after(number)[winners.get(number, DRAWN)]
        return path

    def reachable_from(self, start: int) -> set[int]:
        """This step, and those that some run of results leads to from it."""
        found = {start}
        for number in self.missions:
            if number in found:
                found.update(self.after(number).values())
        return found


def aircraft_of(ruleset: RuleSet, mission: Mission) -> dict[int, str]:
    """The type's title for each of the mission's planes that has a crew, by its number in the line-up."""
    types = own_types.charts_for(mission, ruleset.charts)[AIRCRAFT]
    rows = {number: types[entry.type] for number, entry in enumerate(mission.forces, 1)}
    return {number: row.title for number, row in rows.items() if ruleset.crewed(row)}
