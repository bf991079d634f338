import json
from typing import Any

from django.core.management import CommandParser

from companion.ledger.names import quoted, rules_named
from companion.management.output import ExportCommand
from companion.play import library
from companion.rules import checks
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from companion.test_flights.plan import HIGHEST_SEED, MOST_GAMES, USUAL_GAMES, USUAL_SEED
from companion.test_flights.planning import plan_for
from companion.test_flights.report import Report
from companion.test_flights.tally import Ending, Tally


class Command(ExportCommand):
    help = "Play a mission many times, bandit against bandit, and write who won as JSON."
    suffix = ".json"
    file_encoding = "utf-8"

    def add_arguments(self, parser: CommandParser) -> None:
        flown = ", ".join(key for key, ruleset in RULESETS.items() if ruleset.has_bandit)
        parser.add_argument("game", metavar="GAME", help=f"A game that has a bandit: {flown}.")
        parser.add_argument("key", metavar="KEY", help="The mission, built in or the club's, such as mission-2.")
        games = f"From 1 to {MOST_GAMES:,}. The default is {USUAL_GAMES}."
        parser.add_argument("--games", metavar="N", type=int, default=USUAL_GAMES, help=games)
        seeds = f"From 0 to {HIGHEST_SEED:,}. The default is {USUAL_SEED}. The same seed gives the same answer."
        parser.add_argument("--seed", metavar="S", type=int, default=USUAL_SEED, help=seeds)
        super().add_arguments(parser)

    def handle(
        self, *args: Any, game: str, key: str, games: int, seed: int, output: str | None = None, **options: Any
    ) -> None:
        checks.whole_number("--games", games, 1, MOST_GAMES)
        checks.whole_number("--seed", seed, 0, HIGHEST_SEED)
        rules = rules_named(game)
        if rules is None:
            raise Refusal(f"There is no game called {quoted(game)}. Kneeboard has: {', '.join(RULESETS)}.")
        ruleset = RULESETS[rules]
        mission = library.find(ruleset, key)
        if mission is None:
            listed = [each.key for each in ruleset.missions if not each.free]
            keys = ", ".join([*listed, *library.kept(ruleset).values_list("key", flat=True)])
            raise Refusal(f"{ruleset.title} has no mission {quoted(key)}. It has: {keys}.")
        plan, tally = plan_for(ruleset, mission), Tally()
        for number in range(games):
            tally.add(Ending.of(plan.fly(seed, number)))
        answer = {"rules": rules, "mission": mission.key, **Report(plan, seed, tally).plain()}
        self.export(json.dumps(answer, indent=2, ensure_ascii=False), output)
