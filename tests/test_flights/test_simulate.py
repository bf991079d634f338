"""`kneeboard simulate`, and a test flight on a real server."""

import json
import time
from dataclasses import replace
from io import StringIO

import psutil
import pytest
from django.core.management import CommandError, call_command

from benchmarks.web import Handset
from companion.play import library
from companion.rulesets import RULESETS
from tests.servers import Server, run

pytestmark = pytest.mark.django_db


def simulate(*arguments):
    out = StringIO()
    call_command("simulate", *arguments, stdout=out)
    return json.loads(out.getvalue())


@pytest.mark.server
def test_the_same_seed_gives_the_same_answer_in_any_process(data):
    arguments = ("topgun", "mission-2", "--games", "4", "--seed", "7")
    done = run(data, "simulate", *arguments)
    answer = json.loads(done.stdout)
    assert (done.returncode, done.stderr) == (0, "")
    assert answer == simulate(*arguments)
    assert answer["games"] == answer["wins"]["american"] + answer["wins"]["soviet"] + answer["draws"] == 4
    assert 1 < answer["median_turns"] <= 60
    assert {**simulate(*arguments[:-1], "8"), "seed": 7} != answer


def test_a_club_mission_flies_like_the_one_it_copies():
    ruleset = RULESETS["topgun"]
    library.add(ruleset, replace(ruleset.mission["mission-1"], key="copy", title="Copy"))
    original = simulate("topgun", "mission-1", "--games", "2")
    assert simulate("topgun", "copy", "--games", "2") == {**original, "mission": "copy"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("chess", "mission-1"), "There is no game called"),
        (("topgun", "mision-1"), "It has: mission-1, "),
        (("topgun", "free-flight-deck"), "no planes of its own"),
        (("gnatz", RULESETS["gnatz"].missions[0].key), "has no bandit"),
        (("topgun", "mission-1", "--games", "0"), "--games"),
        (("topgun", "mission-1", "--games", "10001"), "--games"),
        (("topgun", "mission-1", "--seed", "-1"), "--seed"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(CommandError, match=message):
        simulate(*arguments)


def wait_until(condition):
    given_up = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < given_up
        time.sleep(0.1)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.server
def test_the_worker_gives_way_to_play_and_ends_with_a_server_that_is_killed(data):
    page = "/test-flight/topgun/mission-2/"
    with Server(data) as server:
        phone, serving = Handset(server.port), psutil.Process(server.process.pid)
        phone.ask(page, {})
        wait_until(lambda: 'value="0"' not in phone.ask(page))
        (worker,) = serving.children()
        assert worker.nice() > serving.nice()
        server.process.kill()
        wait_until(lambda: has_ended(worker))
    with Server(data) as server:
        shown = Handset(server.port).ask(page)
    assert "It ended when Kneeboard was stopped." in shown
    assert "Carry on" in shown
