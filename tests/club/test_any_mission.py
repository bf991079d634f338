"""Whatever the check accepts can be played, and whatever a file holds is answered in words."""

import json
import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.club import mission_files
from companion.play import autopilot, library
from companion.play.perform import Command
from companion.rules.refusals import Refusal
from companion.rules.topgun.sheet import LANDING
from companion.rulesets import RULESETS
from tests.cast import MemoryPlay, Play
from tests.club.made_up_missions import Inventor

pytestmark = pytest.mark.django_db


def play_a_while(play, rng, actions):
    """Random play and then the end, with every seat's prompts and cards worked out on the way."""
    for _ in range(actions):
        if play.table.over:
            return
        play.perform(*autopilot.choose(play.ruleset.key, play.table, rng))
        view = play.view(rng.choice(play.table.seats).number)
        list(play.ruleset.prompts(view))
        for plane in view.planes:
            play.ruleset.card(view, plane)
    if not play.table.over:
        play.perform(1, Command("end", 0, {}, roll_for_me=True, force=True))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("rules", RULESETS)
def test_any_accepted_mission_starts_and_plays(rules, seed):
    rng = random.Random(seed)
    mission = Inventor(RULESETS[rules], rng).invent()
    play = MemoryPlay(rules, mission, phones=seed % 2)
    play_a_while(play, rng, 60)
    # A Top Gun fight that ends in its first turn may still have planes to land.
    assert play.table.turn > 1 or play.table.over or play.table.phase == LANDING


@pytest.mark.parametrize("seed", [100])
@pytest.mark.parametrize("rules", RULESETS)
def test_any_accepted_mission_has_its_pages_and_its_text_stays_text(rules, seed):
    ruleset, rng = RULESETS[rules], random.Random(seed)
    file = mission_files.export_mission(ruleset, Inventor(ruleset, rng).invent())
    library.add(*mission_files.read_file(file.encode()))
    play = Play(rules, library.find(ruleset, "made-up"))
    pages = [f"/library/{rules}/made-up/", f"/new/{rules}/", f"/new/{rules}/made-up/"]
    pages += [f"/print/{rules}/{name}.html?mission=made-up" for name in ("mission-pack", "counters")]
    in_game = [play.url + page for page in ("", "screen/", "briefing/", "log/", "mission-pack.html")]
    answers = [play.browser().get(page) for page in pages + in_game]
    play_a_while(play, rng, 15)
    answers += [play.browser().get(page) for page in in_game]
    for answer in answers:
        assert (answer.status_code, "<b>{x}" in answer.text) == (200, False), answer.request["PATH_INFO"]


def places(plain):
    """Every member and item, as (what holds it, its name or place)."""
    for step in plain if isinstance(plain, dict) else range(len(plain)) if isinstance(plain, list) else ():
        yield plain, step
        yield from places(plain[step])


FILES = [mission_files.export_mission(each, mission) for each in RULESETS.values() for mission in each.missions]
ODD = [None, True, -1, 0, 2.5, 3.0, 10**30, float("nan"), "", " ", "\0", "\ud800", "x" * 3000, [], {}, [[]], [{}]]


@pytest.mark.parametrize("seed", range(4))
def test_no_damage_to_a_file_gives_a_traceback(seed):
    rng, accepted = random.Random(seed), 0
    for _ in range(100):
        plain = json.loads(rng.choice(FILES))
        every = list(places(plain))
        (holder, step), (other, other_step) = rng.sample(every, 2)
        if rng.random() < 0.2:
            del holder[step]
        else:
            holder[step] = rng.choice([*ODD, *[json.loads(json.dumps(other[other_step]))] * 8])
        try:
            ruleset, mission = mission_files.read_file(json.dumps(plain).encode())
        except Refusal as refusal:
            # It can be shown, whatever it quotes.
            str(refusal).encode()
            continue
        accepted += 1
        if mission.forces:
            assert MemoryPlay(ruleset.key, mission).table.planes
    assert 0 < accepted < 100


@given(st.binary() | st.sampled_from(FILES).flatmap(lambda file: st.integers(0, 2000).map(lambda n: file[:n].encode())))
def test_no_bytes_give_a_traceback(content):
    with suppress(Refusal):
        assert mission_files.read_file(content)[1].club
