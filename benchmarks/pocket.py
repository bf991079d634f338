"""The pocket edition's weight, and its processor time in Chromium against the same work on this machine's Python."""

import gzip
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

import psutil
from playwright.sync_api import sync_playwright

from benchmarks import Result, against
from benchmarks.serving import SHOT
from benchmarks.web import Handset
from tests.pocket import hosting
from tests.pocket.phones import PocketPhone
from tests.servers import ROOT, Server, environment

STARTS, ROUNDS, TURNS = 5, 9, 20
TURN = (("plot", {"plane": 1, "code": "5-4"}), ("fire", SHOT), ("next", {}))
ACT = """async (actions) => {
  const headers = { "HX-Request": "true", "Content-Type": "application/x-www-form-urlencoded" };
  for (const [address, body] of actions) {
    const answer = await (await fetch(address, { method: "POST", headers, body })).text();
    if (!answer.includes('id="board"')) throw new Error(answer);
  } }"""
NATIVE_START = """
from wsgiref.util import setup_testing_defaults
from companion.wsgi import application
setup_testing_defaults(request := {})
assert application(request, lambda *started: None).status_code == 200
"""


def seconds_of(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:4]) for process in processes)


def native_start(data: Path) -> float:
    before = psutil.Process().cpu_times()
    subprocess.run([sys.executable, "-c", NATIVE_START], cwd=ROOT, env=environment(data), check=True)
    return sum(psutil.Process().cpu_times()[2:4]) - sum(before[2:4])


def warm_start(phone: PocketPhone) -> float:
    before = seconds_of(phone.processes())
    phone.reload()
    return seconds_of(phone.processes()) - before


def native_action(server: Server, phone: Handset, game: str) -> float:
    process = [psutil.Process(server.process.pid)]
    before = seconds_of(process)
    for action, choices in TURN * TURNS:
        phone.act(game, action, **choices)
    return (seconds_of(process) - before) / (len(TURN) * TURNS)


def pocket_action(phone: PocketPhone, game: str) -> float:
    actions = [
        (f"{phone.address}{game}do/{action}/", urlencode({"key": secrets.token_hex(16), **choices}))
        for action, choices in TURN * TURNS
    ]
    before = seconds_of(phone.processes())
    phone.page.evaluate(ACT, actions)
    return (seconds_of(phone.processes()) - before) / len(actions)


def measure() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site, data = Path(scratch, "site"), Path(scratch, "data")
        hosting.build(site).check_returncode()
        weight = sum(len(gzip.compress(file.read_bytes())) for file in site.rglob("*") if file.is_file())
        yield Result("The whole site, gzipped", weight / 1e6, "MB", 14)

        host = hosting.Host(site, Path(scratch, "www")).start()
        phone = PocketPhone(playwright.chromium, host, Path(scratch, "profile")).open()
        host.stop()
        with Server(data) as server:
            handset = Handset(server.port)
            served, game = handset.start("cowboys-4"), phone.start_game("topgun", "cowboys-4")
            # Away from the table, whose polls and redrawing are no part of the native figure either.
            phone.go()
            actions = [(native_action(server, handset, served), pocket_action(phone, game)) for _ in range(ROUNDS)]
        starts = [(native_start(data), warm_start(phone)) for _ in range(STARTS)]
        for name, samples, limit in (("An action, stored", actions, 3), ("A warm start to the home page", starts, 8)):
            native, pocket = map(median, zip(*samples, strict=True))
            yield Result(f"{name}: native", native * 1000, "ms")
            yield from against(f"{name}: in the browser", pocket, native, limit)
        phone.context.close()
