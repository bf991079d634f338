import random
import re

import pytest
from django.test import Client

from companion.models import Game
from companion.play import autopilot
from companion.play.perform import play_command
from companion.rules import bandits, engine
from companion.rules.dice import Dice
from companion.rules.lineup import deal_seats
from companion.rulesets.topgun import TOP_GUN
from companion.rulesets.topgun.coach import HEAD_ON, lesson

FLIGHT = "/first-flight/topgun/"


def states(seed):
    """The player's view at each step of a Mission 1 that they fly at random."""
    mission, rng = TOP_GUN.mission["mission-1"], random.Random(seed)
    table = engine.start(TOP_GUN.rulebook, mission, seats=deal_seats(mission.sides, {}), bandits={2: "rookie"})
    for _ in range(150):
        while due := bandits.next_command(table, str(seed)):
            table = engine.step(table, *due, Dice(secret=str(seed)))
        yield engine.view(table, 1)
        if table.over:
            return
        table = play_command("topgun", table, *autopilot.choose("topgun", table, rng), str(seed)).table


@pytest.mark.parametrize("seed", range(4))
def test_the_coach_always_has_a_lesson_and_suggests_only_moves_that_can_be_flown(seed):
    for view in states(seed):
        assert lesson(view, "").text
        if plotting := lesson(view, "plot"):
            code = re.search(r"Try (\d-\d)", plotting.text)[1]
            engine.step(view, 1, engine.Command("plot", 1, {"code": code}))


def test_the_coach_says_when_its_move_risks_a_head_on_pass():
    lessons = [plotting.text for seed in range(4) for view in states(seed) if (plotting := lesson(view, "plot"))]
    assert lessons[0].endswith(f"Try 5-5: forward 5. {HEAD_ON}")
    assert any(HEAD_ON not in text for text in lessons)


@pytest.mark.django_db
def test_only_the_phone_that_took_off_is_coached_and_a_second_tap_starts_no_second_game(client):
    started = [client.post(FLIGHT, {"key": "once"}) for _ in range(2)]
    assert Game.objects.count() == 1
    assert started[0].cookies[f"kneeboard-coach-{started[1].url.split('/')[-2]}"]["path"] == started[1].url
    assert "Place the planes" in client.get(started[0].url).text
    assert "Place the planes" not in Client().get(started[0].url).text


@pytest.mark.django_db
def test_its_links_lead_somewhere_and_a_game_with_no_coach_says_so(client):
    page = client.get(FLIGHT).text.partition("<main")[2].partition("</main>")[0]
    links = [link.replace("&amp;", "&") for link in re.findall(r'href="([^"]+)"', page)]
    assert [client.get(link).status_code for link in links] == [200] * 3
    assert "has no coached flight" in client.get("/first-flight/gnatz/").text
