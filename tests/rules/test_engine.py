import re
import subprocess
import sys
from dataclasses import dataclass, fields, replace

import pytest

from companion.rules import engine
from companion.rules.dice import RollNeeded
from companion.rules.engine import Command, Dice
from companion.rules.lineup import deal_seats
from companion.rules.missions import Entry
from companion.rules.pieces import Plane, Seat
from companion.rules.refusals import Forbidden, NotFound, Refusal
from companion.rules.table import Table
from companion.rules.topgun.missions import SIDES
from tests.servers import ROOT

SHOT = Command("fire", plane=1, choices={"target": 2})


def test_the_manuals_example_plays_mission_1_to_its_verdict_without_django():
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs/engine.md").read_text("utf-8"), re.S)[1]
    script = f"import sys\nsys.modules['django'] = None\n{example}"
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert done.stderr == ""
    assert re.fullmatch(r"(American|Soviet) wins in turn \d+\. First to score a kill\.", done.stdout.splitlines()[-1])


def test_a_step_asks_for_a_missing_roll_and_says_only_what_it_did():
    start = engine.start("topgun", "mission-1")
    with pytest.raises(RollNeeded, match="Damage"):
        engine.step(start, 1, SHOT, Dice({"to-hit": 6}))
    missed = engine.step(start, 1, SHOT, Dice({"to-hit": 5}))
    assert [line.text for line in missed.lines] == ["F-14 fires at MiG-28: needs 6, rolls 5. Miss."]
    assert [line.text for line in engine.step(missed, 1, Command("next")).lines] == ["Turn 2 begins."]
    assert start == engine.start("topgun", "mission-1")


def test_dice_that_serve_a_whole_game_roll_as_fresh_ones_would():
    start, kept = engine.start("topgun", "mission-1"), Dice(secret="seed")
    first = engine.step(start, 1, SHOT, kept)
    assert engine.step(start, 1, SHOT, kept) == first == engine.step(start, 1, SHOT, Dice(secret="seed"))


def test_what_is_forbidden_can_be_forced_and_the_log_says_so():
    table = engine.start("topgun", "mission-7")
    shot = Command("fire", 1, {"target": 3, "hex": "7"})
    with pytest.raises(Forbidden):
        engine.step(table, 1, shot, Dice({"to-hit": 2}))
    forced = engine.step(table, 1, replace(shot, force=True), Dice({"to-hit": 2}))
    assert forced.lines[0].text == "Overruled: The F-14s may not fire until they are fired on."


def test_a_hidden_plane_is_refused_in_the_same_words_as_one_that_does_not_exist():
    table = engine.start("topgun", "mission-5", seats=deal_seats(SIDES, {}))

    def refusal(command):
        with pytest.raises(Refusal) as raised:
            engine.step(table, 1, command)
        return type(raised.value), str(raised.value)

    assert refusal(Command("appear", 5)) == refusal(Command("appear", 55))
    assert refusal(Command("appear", 5))[0] is NotFound
    assert refusal(Command("tail", 1, {"target": 5})) == refusal(Command("tail", 1, {"target": 55}))


@pytest.mark.parametrize(
    ("game", "mission", "more", "cause"),
    [
        ("chess", "mission-1", {}, "The game must be one of: topgun"),
        ("topgun", "mission-8", {}, "The mission must be one of: mission-1"),
        ("topgun", "free-flight-deck", {}, "from 1 to 60 aircraft"),
        ("topgun", "mission-1", {"switches": ["elevation"]}, "A switch must be one of: radar, printed_charts"),
        ("topgun", "mission-1", {"forces": [Entry("american", "spitfire")]}, "an aircraft type or a side"),
        ("topgun", "mission-3", {"forces": [Entry("american", "f-14", options={"skill": 9})]}, "from 0 to 5"),
        ("topgun", "mission-1", {"seats": [Seat(1, "american", "Ann", host=True)]}, "MiG-28 has no seat"),
    ],
)
def test_a_game_that_cannot_start_is_refused_with_the_cause(game, mission, more, cause):
    with pytest.raises(Refusal, match=cause):
        engine.start(game, mission, **more)


def test_a_field_that_the_view_does_not_list_stays_private():
    @dataclass(frozen=True)
    class LaterPlane(Plane):
        ambush: str = ""

    @dataclass(frozen=True)
    class LaterTable(Table):
        ambush: str = ""

    def later(kind, value, **changes):
        return kind(**{field.name: getattr(value, field.name) for field in fields(value)} | changes, ambush="north")

    table = engine.step(engine.start("topgun", "mission-1"), 1, SHOT, Dice(secret="seed"))
    view = engine.view(later(LaterTable, table, planes=tuple(later(LaterPlane, plane) for plane in table.planes)), 1)
    assert "north" not in repr(view)
    assert table.attempts
    assert table.lines
    assert (view.attempts, view.lines) == ({}, ())
