"""Test flights: a simulated Mission 2 beside /healthz, the worker's memory over 200 games, and play meanwhile."""

import re
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean, median

import psutil

from benchmarks import Result, against
from benchmarks.serving import Table
from benchmarks.web import Handset
from companion.rulesets import RULESETS
from companion.test_flights.plan import USUAL_GAMES, USUAL_SEED
from companion.test_flights.planning import plan_for
from tests.servers import Server

ROUNDS = 30
PAGE = "/test-flight/topgun/mission-2/"
# By this game the bandit has worked out most of what it keeps.
WARM = 40


def one_game(server: Server) -> Iterator[Result]:
    ruleset, phone = RULESETS["topgun"], Handset(server.port)
    plan, pings, games = plan_for(ruleset, ruleset.mission["mission-2"]), [], []
    # Taking turns, so that a busy moment on the machine slows both alike.
    for game in range(ROUNDS):
        for _ in range(30):
            phone.ask("/healthz")
            pings.append(phone.seconds)
        began = time.perf_counter()
        plan.fly(USUAL_SEED, game)
        games.append(time.perf_counter() - began)
    yield Result("GET /healthz", median(pings) * 1000, "ms")
    yield from against(f"One simulated Mission 2, mean of {ROUNDS}", fmean(games), median(pings), 300)


def follow(server: Server, memory: dict[int, float]) -> None:
    """Start a test flight and watch its bar as a phone does, noting the worker's MB by the games flown."""
    phone = Handset(server.port)
    phone.ask(PAGE, {})
    (worker,) = psutil.Process(server.process.pid).children()
    while bar := re.search(r'<progress max="\d+" value="(\d+)"', phone.ask(PAGE)):
        try:
            memory[int(bar[1])] = worker.memory_info().rss / 1e6
        except psutil.NoSuchProcess:
            break
        time.sleep(1)


def whole_flight(server: Server) -> Iterator[Result]:
    table, memory = Table(server), dict[int, float]()
    idle = table.slow_actions(None)
    following = threading.Thread(target=follow, args=[server, memory])
    began = time.perf_counter()
    following.start()
    busy = table.slow_actions(following)
    if f"{USUAL_GAMES} games, seed" not in Handset(server.port).ask(PAGE):
        raise RuntimeError("The test flight did not finish.")
    yield Result(f"A test flight of {USUAL_GAMES} games, beside a table in play", time.perf_counter() - began, "s")
    yield Result("95th percentile of actions meanwhile, against idle", busy / idle, "×", 2)
    warm = memory[min(games for games in memory if games >= WARM)]
    yield Result(f"The worker's memory after {WARM} games", warm, "MB")
    yield Result("    at its highest, against that", max(memory.values()) / warm, "×", 1.2)


def measure() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        yield from one_game(server)
        yield from whole_flight(server)
