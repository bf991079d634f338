"""Whether Kneeboard's own missions are even, by the same test flight that a designer gets."""

from collections.abc import Iterator

from benchmarks import Result
from companion.rulesets import RULESETS
from companion.test_flights.plan import USUAL_GAMES, USUAL_SEED
from companion.test_flights.planning import plan_for
from companion.test_flights.report import FAIR_UP_TO, Report
from companion.test_flights.tally import Ending, Tally


def measure() -> Iterator[Result]:
    ruleset = RULESETS["topgun"]
    for mission in (mission for mission in ruleset.missions if mission.ours):
        plan, tally = plan_for(ruleset, mission), Tally()
        for game in range(USUAL_GAMES):
            tally.add(Ending.of(plan.fly(USUAL_SEED, game)))
        yield Result(f"{mission.title}: median of {tally.games} games", tally.median_turns, "turns")
        yield Result("    drawn", tally.draws, "")
        for side, _, share in Report(plan, USUAL_SEED, tally).wins:
            won = f"    {side.title}: {share.games} of {share.out_of} decided, ± {share.margin:.0f}"
            yield Result(won, share.percent, "%", FAIR_UP_TO)
