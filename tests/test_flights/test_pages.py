"""Test flights through their pages, with the real worker flying a few games."""

import time
from dataclasses import replace

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from companion.play import library
from companion.rules.pieces import Side
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from companion.test_flights import tower, worker
from companion.test_flights.logbook import Logbook, Orders
from companion.test_flights.plan import MOST_GAMES, Plan
from companion.test_flights.planning import plan_for
from companion.test_flights.tally import Ending
from companion.views import test_flights as views

pytestmark = pytest.mark.django_db
TOP_GUN = RULESETS["topgun"]
DUEL = TOP_GUN.mission["mission-1"]
PAGE, OTHER_PAGE = "/test-flight/topgun/mission-1/", "/test-flight/topgun/mission-2/"
IN_THE_LIBRARY = reverse("library-mission", args=["topgun", "mission-1"])
GAMES = 3


@pytest.fixture(autouse=True)
def empty_sky(settings, tmp_path, monkeypatch):
    settings.KNEEBOARD_DATA = tmp_path
    monkeypatch.setattr(views, "USUAL_GAMES", GAMES)
    yield
    if flight := tower.airborne():
        tower.stop(flight)


@pytest.fixture
def endless(monkeypatch):
    monkeypatch.setattr(views, "USUAL_GAMES", MOST_GAMES)


def phone():
    client = Client()
    client.get(PAGE)
    return client


def organiser():
    client = Client()
    client.force_login(User.objects.create_user("organiser"), "django.contrib.auth.backends.ModelBackend")
    return client


def land():
    given_up = time.monotonic() + 120
    while tower.airborne():
        assert time.monotonic() < given_up
        time.sleep(0.05)


def words(answer):
    return " ".join(answer.text.split())


def logbook(mission=DUEL):
    return tower.logbook_of(plan_for(TOP_GUN, mission).digest)


def flown_here(games=GAMES, mission=DUEL):
    """A logbook with that many games, flown without a second process."""
    plan = plan_for(TOP_GUN, mission)
    logbook(mission).begin(Orders(plan, 1, games))
    worker.fly(logbook(mission))
    logbook(mission).begin(Orders(plan, 1, GAMES))
    return logbook(mission)


def stop(client, page=PAGE):
    return client.post(f"{page}stop/", {"sky": tower.airborne().digest[:8]}, follow=True)


def test_one_tap_flies_it_and_any_phone_can_read_the_results():
    client = phone()
    assert "Start the test flight" in client.get(PAGE).text
    assert tower.airborne() is None
    client.post(PAGE)
    land()
    page = words(Client().get(PAGE))
    for part in ("3 games, seed 1", "±", "Drawn", "usually lasts", "at turn 60", "MiG-28", "did not model"):
        assert part in page
    plan = plan_for(TOP_GUN, DUEL)
    assert logbook().endings() == [Ending.of(plan.fly(1, game)) for game in range(GAMES)]


def test_a_second_tap_shows_the_results_and_fly_again_takes_one_new_seed():
    client = phone()
    flown_here()
    client.post(PAGE)
    assert tower.airborne() is None
    for _ in range(2):
        client.post(PAGE, {"after": 1})
        land()
    assert "3 games, seed 2" in client.get(PAGE).text


def test_one_flies_at_a_time_and_only_its_phone_or_an_organiser_stops_it(endless):
    first, second = phone(), phone()
    assert "<progress" in first.post(PAGE, follow=True).text
    flight = tower.airborne()
    assert "Not started" not in second.post(PAGE, follow=True).text
    refused = second.post(OTHER_PAGE, follow=True).text
    assert "only one flies at a time" in refused
    assert "/stop/" not in refused
    assert stop(second).status_code == 403
    first.post(f"{PAGE}stop/", {"sky": "an earlier flight"})
    assert tower.airborne() == flight

    stop(first)
    land()
    assert "It was stopped." in first.get(PAGE).text
    second.post(OTHER_PAGE)
    stop(organiser())
    land()


def test_the_bar_moves_by_itself_and_the_page_reloads_at_the_end(endless):
    client = phone()
    client.post(PAGE)
    poll = f"{PAGE}?sky={tower.airborne().digest[:8]}"
    assert client.get(poll, headers={"HX-Request": "true"}).text.startswith("<progress")
    stop(client)
    land()
    assert client.get(poll, headers={"HX-Request": "true"})["HX-Refresh"] == "true"


def test_a_flight_that_was_cut_short_carries_on_to_the_same_results():
    with (flown_here(games=1).folder / "games.jsonl").open("ab") as games:
        games.write(b'["sovi')
    client = phone()
    page = words(client.get(PAGE))
    assert "It ended when Kneeboard was stopped. 1 of 3 games were flown." in page
    assert "Carry on" in page
    client.post(PAGE)
    land()
    plan = plan_for(TOP_GUN, DUEL)
    assert logbook().endings() == [Ending.of(plan.fly(1, game)) for game in range(GAMES)]


def test_a_long_flight_gives_way(endless, monkeypatch):
    monkeypatch.setattr(tower, "TIME_LIMIT", 0)
    phone().post(PAGE)
    land()
    assert "It gave way to others" in Client().get(PAGE).text


def test_a_game_that_the_bandit_cannot_fly_is_named(monkeypatch):
    def refuse(*_):
        raise Refusal("A made-up reason.")

    monkeypatch.setattr(Plan, "fly", refuse)
    flown_here()
    assert "The bandit could not fly game 1: A made-up reason." in Client().get(PAGE).text


def test_the_sample_is_a_decided_game_drawn_turn_by_turn():
    assert Client().get(f"{PAGE}replay/").status_code == 404
    book = flown_here()
    ending = book.endings()[book.sample().game]
    assert ending.winner
    start = Client().get(f"{PAGE}replay/").text
    assert "<svg" in start
    assert "F-14 starts at" in start
    last = Client().get(f"{PAGE}replay/?turn={ending.turns}", headers={"HX-Request": "true"}).text
    assert f"Turn {ending.turns} of {ending.turns}" in last
    assert "First to score a kill." in last
    assert Client().get(f"{PAGE}replay/?turn=99").status_code == 404


def test_a_drafts_results_follow_it_into_the_library_until_it_changes():
    forces = tuple(replace(entry, name=f"<i>{number}") for number, entry in enumerate(DUEL.forces))
    mission = replace(DUEL, title="Made up", forces=forces, sides=(Side("american", "<i>Blue"), DUEL.sides[1]))
    draft = library.new_draft(TOP_GUN, mission, library.Owner(phone="made up"))
    flown_here(mission=library.mission_of(draft))
    for page in ("", "replay/", "replay/?turn=1"):
        text = Client().get(f"/test-flight/topgun/{draft.key}/{page}").text
        assert "&lt;i&gt;0" in text
        assert "<i>" not in text
    library.keep(draft)
    assert "3 games, seed 1" in Client().get("/test-flight/topgun/made-up/").text
    library.add(TOP_GUN, replace(mission, key="made-up", forces=DUEL.forces * 2), replacing=True)
    assert "has not been flown as it now stands" in words(Client().get("/test-flight/topgun/made-up/"))


def test_organisers_only_covers_it(settings):
    settings.KNEEBOARD_ORGANISERS_ONLY = True
    assert PAGE not in Client().get(IN_THE_LIBRARY).text
    assert "Only an organiser can start" in Client().get(PAGE).text
    assert phone().post(PAGE).status_code == 403
    assert tower.airborne() is None
    organiser().post(PAGE)
    assert logbook().orders.seed == 1


@pytest.mark.parametrize(
    ("address", "why"),
    [
        ("topgun/free-flight-deck", "no planes of its own"),
        (f"gnatz/{RULESETS['gnatz'].missions[0].key}", "has no bandit"),
        ("topgun/nothing", "no such mission"),
    ],
)
def test_what_cannot_be_flown_says_why(address, why):
    answer = phone().post(f"/test-flight/{address}/")
    assert (answer.status_code, why in answer.text) == (404, True)


def test_only_the_latest_flights_are_kept(monkeypatch):
    monkeypatch.setattr(tower, "MOST_KEPT", 1)
    older = Logbook(logbook().folder.with_name("older"))
    older.begin(Orders(plan_for(TOP_GUN, DUEL), 1, 1))
    phone().post(PAGE)
    assert (older.folder.exists(), logbook().folder.exists()) == (False, True)
