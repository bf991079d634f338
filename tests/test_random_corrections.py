"""However a game is adjusted, it can be drawn, undone and played on, and its log adds up to its score."""

import random

import pytest

from companion.play import autopilot
from companion.play.perform import Command, actions_for
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from companion.rulesets.fields import Number
from tests.books import check_log_adds_up
from tests.cast import HTMX, Play

pytestmark = pytest.mark.django_db
STEPS = 40
SHARE_ADJUSTED = 0.4


def random_choices(view, plane, rng):
    """Field by field, since each answer may raise another question. Half change the status, on which most hangs."""
    form_class = actions_for(view.rulebook.key)["adjust"].form
    choices = {"what": "status"} if rng.random() < 0.5 else {}
    while True:
        fields = form_class(choices, view, plane).fields
        name = next((name for name in fields if name not in choices), None)
        if name is None:
            return choices
        field = fields[name]
        if isinstance(field, Number):
            choices[name] = rng.choice([field.low, rng.randint(field.low, min(field.high, 12))])
        else:
            choices[name] = autopilot.choose_value(field, rng)


def adjust_at_random(play, rng):
    plane = rng.choice(play.table.planes)
    view = play.view(plane.seat)
    choices = random_choices(view, view.plane(plane.number), rng)
    command, before = Command("adjust", plane.number, choices, roll_for_me=True), play.rows()
    try:
        play.perform(plane.seat, command)
    except Refusal:
        return False
    play.undoes_exactly(plane.seat, command, before)
    assert play.browser(plane.seat).get(play.url, headers=HTMX).status_code == 200
    return True


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("rules", RULESETS)
def test_a_game_plays_on_after_any_corrections(rules, seed):
    rng, ruleset = random.Random(f"{rules} {seed}"), RULESETS[rules]
    mission = rng.choice([mission for mission in ruleset.missions if 0 < len(mission.forces) <= 6])
    switches = [switch.key for switch in ruleset.switches_for(mission) if rng.random() < 0.6]
    play = Play(rules, mission.key, switches=switches, phones=seed % 2, secret=str(seed))
    corrections = 0
    for _ in range(STEPS):
        if play.table.over or rng.random() < SHARE_ADJUSTED:
            corrections += adjust_at_random(play, rng)
        else:
            play.perform(*autopilot.choose(rules, play.table, rng))
        check_log_adds_up(play)
    assert corrections
