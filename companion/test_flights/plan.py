"""All that decides how a test flight's games go, as plain JSON. It needs no database to be flown."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from companion.play.frozen import thaw
from companion.play.plain import read_mission
from companion.rules import simulation
from companion.rules.table import Table
from companion.rules.turns import names
from companion.rulesets import RULESETS
from companion.rulesets.base import RuleSet

USUAL_GAMES, MOST_GAMES = 200, 10_000
USUAL_SEED, HIGHEST_SEED = 1, 999_999


@dataclass(frozen=True)
class Plan:
    rules: str
    # The mission and the charts, as a game freezes them.
    frozen: dict[str, Any]

    @property
    def ruleset(self) -> RuleSet:
        return RULESETS[self.rules]

    @cached_property
    def digest(self) -> str:
        """The same for any two missions that play alike."""
        return hashlib.sha256(json.dumps([self.rules, self.frozen], sort_keys=True).encode()).hexdigest()[:32]

    @cached_property
    def table(self) -> Table:
        """How each of its games starts. Raises Refusal."""
        rulebook = self.ruleset.rulebook
        charts, _ = thaw(self.frozen, rulebook.charts)
        return simulation.start(rulebook, read_mission(self.frozen["mission"], rulebook), charts=charts)

    def fly(self, seed: int, game: int, history: bool = False) -> Table:
        """The end of one game, counted from 0. No game depends on another, so a flight can stop and carry on."""
        return simulation.play(self.table, f"test flight {seed}/{game}", history=history)

    def not_modelled(self) -> Iterator[str]:
        yield "People. Both sides are the ace bandit, which never bluffs, tires or misreads a chart."
        yield "The briefing. Only the mission's rules and conditions are played, and not what its words ask."
        yield from self.ruleset.test_flight_caveats(self.table)
        offered = self.ruleset.switches_for(self.table.terms)
        for switch in offered:
            if switch.key in self.ruleset.not_test_flown and switch.key in self.frozen["switches_wanted"]:
                yield f"{switch.title}. The bandit cannot fly it, so it was switched off."
        chosen = names(switch.title for switch in offered if self.table.charts.on(switch.key))
        yield f"Other options and charts. These are the club's charts, with {chosen or 'every option off'}."
