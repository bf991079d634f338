"""Games that a release played give the same dice, states, scores and verdicts in today's engine."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from companion.play.plain import plain_mission, read_mission
from companion.rules.games import RULEBOOKS
from tests.recorded.replay import played_out, recordings, replay
from tests.servers import ROOT


def released(rules):
    """Our own missions came after the release, all but the starters."""
    return sorted(key for key, mission in RULEBOOKS[rules].mission.items() if not mission.ours or key == "starter")


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_every_released_mission_replays_with_django_out_of_reach(rules):
    command = [sys.executable, "-m", "tests.recorded.replay", rules]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", timeout=300)
    assert (done.stderr, done.stdout.split()) == ("", released(rules))


@pytest.mark.parametrize(("rules", "key"), [(rules, key) for rules in RULEBOOKS for key in released(rules)])
def test_a_stored_copy_under_another_key_plays_the_same(rules, key):
    rulebook = RULEBOOKS[rules]
    stored = json.dumps(plain_mission(replace(rulebook.mission[key], key="a-copy", title="A copy"), rulebook))
    copy = read_mission(json.loads(stored), rulebook)
    game = next(game for game in recordings(rules) if game["mission"] == key and played_out(game))
    *_, end = replay(game, copy)
    assert (end.mission, end.over) == ("a-copy", True)
