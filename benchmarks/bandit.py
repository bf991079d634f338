"""Top Gun's bandit: what its thinking costs beside /healthz, how well it duels, and how it flies the missions."""

import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median

from benchmarks import Result, against, duels, pilots
from benchmarks.web import Handset
from companion.rules import simulation
from companion.rules.bandits import ACE, ROOKIE, VETERAN
from companion.rules.missions import Mission
from companion.rules.table import Table
from companion.rules.topgun.bandit import why
from companion.rules.topgun.missions import MISSIONS, US
from tests.servers import Server

DUELS, GAMES, ROUNDS = 200, 20, 9
# While both sides of Cowboys 4 are still nearly whole.
OPENING_TURNS = 4


def measure() -> Iterator[Result]:
    yield from costs()
    yield from strength()
    yield from missions()


def _plotting_times(table: Table, secret: str, last_turn: int) -> list[float]:
    """For each turn, the time that the first side takes to decide on all its plots and make them."""
    turns: dict[int, float] = defaultdict(float)
    began = time.perf_counter()
    for command, after in simulation.steps(table, secret, last_turn):
        if command.action in ("plot", "hint") and after.plane(command.plane).side == US:
            turns[after.turn] += time.perf_counter() - began
        began = time.perf_counter()
    return list(turns.values())


def costs() -> Iterator[Result]:
    times: dict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        phone = Handset(server.port)
        # Taking turns, so that a busy moment on the machine slows all alike.
        for seed in range(ROUNDS):
            for _ in range(50):
                phone.ask("/healthz")
                times["healthz"].append(phone.seconds)
            times["duel"] += _plotting_times(duels.start({1: ACE, 2: ACE}, Random(seed)), f"cost {seed}", duels.TURNS)
            side = _plotting_times(simulation.start("topgun", "cowboys-4"), f"cost {seed}", OPENING_TURNS)
            times["side"].append(max(side))
            began = time.perf_counter()
            simulation.play(simulation.start("topgun", "mission-2"), f"cost {seed}")
            times["game"].append(time.perf_counter() - began)
    unit = median(times["healthz"])
    yield Result("GET /healthz", unit * 1000, "ms")
    yield from against("An ace's plot in a duel", median(times["duel"]), unit, 15)
    yield from against("All ten plots of a side of Cowboys 4, in its slowest turn", median(times["side"]), unit, 300)
    yield from against("A whole Mission 2 between aces", median(times["game"]), unit)


def strength() -> Iterator[Result]:
    pairings: list[tuple[str, str, str | pilots.Pilot, float, float | None]] = [
        (ACE, "a pilot who assumes straight flight", pilots.assumes_straight, 85, 20),
        (ACE, "a pilot who takes the best average", pilots.takes_the_average, 85, 20),
        (ACE, "the veteran", VETERAN, 55, None),
        (VETERAN, "the rookie", ROOKIE, 55, None),
    ]
    for grade, name, opponent, of_decided, of_all in pairings:
        results = Counter(duels.duel(grade, opponent, seed) for seed in range(DUELS))
        won, decided = results[1], results[1] + results[-1]
        yield Result(f"The {grade}'s wins in {DUELS} duels against {name}", 100 * won / DUELS, "%", least=of_all)
        yield Result(f"    of the {decided} decided", 100 * won / max(1, decided), "%", least=of_decided)


def missions() -> Iterator[Result]:
    for mission in MISSIONS:
        if not mission.free:
            yield from _between_aces(mission)


def _between_aces(mission: Mission) -> Iterator[Result]:
    """A command that is refused stops the benchmark."""
    ends, mistakes = [], 0
    for seed in range(GAMES):
        steps = list(simulation.steps(simulation.start("topgun", mission), f"game {seed}"))
        mistakes += sum(command.choices.get("why") == why.NO_ROOM for command, _ in steps)
        ends.append(steps[-1][1])
    yield Result(f"{mission.title}: median of {GAMES} games", median(end.turn for end in ends), "turns")
    for side in mission.sides:
        yield Result(f"    won by: {side.title}", 100 * sum(end.winner == side.key for end in ends) / GAMES, "%")
    going = sum(not end.over for end in ends)
    yield Result(f"    still going after turn {simulation.LAST_TURN}", 100 * going / GAMES, "%", 10)
    yield Result("    planes off the mat by mistake", mistakes, "", 0)
