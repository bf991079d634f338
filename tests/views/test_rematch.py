"""A rematch can swap the sides or change the set-up, and everyone who follows gets the same game."""

import re

import pytest

from companion.models import Game
from companion.play import store
from companion.play.perform import Command, perform
from companion.rules import bandits
from tests.cast import HTMX, Play

pytestmark = pytest.mark.django_db


def ended(*arguments, **options):
    play = Play(*arguments, **options)
    play.do("end", force=True)
    return play


def started_and_ended(client, address, **chosen):
    url = client.post(address, chosen).url
    perform(url.split("/")[2], 1, Command("end", force=True))
    return url


def table_at(url):
    return store.load(store.find_game(url.split("/")[2]))


def packed(page):
    return re.search(r'name="forces" value="([^"]+)"', page.text)[1]


def test_swapping_moves_every_phone_to_the_other_side_once():
    play = ended("gnatz", "courier", phones=2)
    play.browser(1)
    play.game.seats.filter(number=1).update(name="Ann")
    Game.objects.filter(pk=play.id).update(stamp="renamed")
    first = play.browser(3).post(f"{play.url}rematch/", {"swap": 1})
    late = play.browser(1).post(f"{play.url}rematch/", {"swap": 1}, follow=True)
    table = table_at(first.url)
    assert late.redirect_chain[-1][0] == first.url == play.browser(2).post(f"{play.url}rematch/").url
    assert [(seat.side, seat.name, seat.host) for seat in table.seats] == [
        ("red", "Ann", True),
        ("red", "Red 2", False),
        ("blue", "Blue 1", False),
        ("blue", "Blue 2", False),
    ]
    assert [plane.seat for plane in table.planes] == [3, 4, 3, 1, 2, 1]
    assert "had already begun" in late.text
    assert "The Blue side and the Red side swap players." in play.log(2)
    briefing = play.browser(1).get(f"{first.url}briefing/").text
    assert ("Draw its flares" in briefing, "Shoot early" in briefing) == (True, False)


def test_three_sides_each_move_one_along():
    play = ended("jetcopter", "salvage", phones=1)
    table = table_at(play.browser(1).post(f"{play.url}rematch/", {"swap": 1}).url)
    assert [seat.name for seat in table.seats] == ["Corporation", "Nomads", "Outlaws"]
    assert [plane.seat for plane in table.planes] == [3, 3, 1, 1, 2, 2]


def test_on_one_phone_a_swap_tells_the_players_to_change_places():
    play = ended("reich", "straggler")
    page = play.browser().post(f"{play.url}rematch/", {"swap": 1}, follow=True)
    assert "The Allies and the Luftwaffe swap players." in page.text
    assert table_at(page.redirect_chain[-1][0]).scorekeeper


def test_an_umpire_stays_the_umpire(client):
    url = started_and_ended(client, "/new/squadron/starter/", phones="own", my_side="(umpire)", players_allied=2)
    table = table_at(client.post(f"{url}rematch/", {"swap": 1}).url)
    assert table.umpire.host
    assert [seat.name for seat in table.seats[1:]] == ["Allied", "Japanese 1", "Japanese 2"]
    assert [plane.seat for plane in table.planes] == [3, 4, 3, 2, 2, 2]


def test_a_solo_player_takes_the_bandits_side_against_a_better_bandit(client):
    url = started_and_ended(client, "/new/topgun/mission-1/", phones="solo", my_side="american")
    page = client.get(f"{url}rematch/set-up/")
    assert 'name="radar"' not in page.text
    table = table_at(client.post(f"{url}rematch/set-up/", {"forces": packed(page), "swap": True, "grade_2": "ace"}).url)
    assert [(seat.side, seat.host) for seat in table.seats] == [("soviet", True), ("american", False)]
    assert (bandits.grades(table), table.charts.on("radar")) == ({2: "ace"}, True)


def test_the_page_opens_with_the_finished_games_set_up_and_starts_the_changed_one():
    play = Play("gnatz", "starter", switches=["any_shots"], phones=2)
    play.do("names", "Anvil", name="Maple", marking="")
    play.do("end", force=True)
    browser, address = play.browser(4), f"{play.url}rematch/set-up/"
    page = browser.get(address)
    assert "Maple" in page.text
    for tap in ("remove 2", "add blue interceptor"):
        page = browser.post(address, {"forces": packed(page), "do": tap}, headers=HTMX)
    assert not play.game.rematch_id
    url = browser.post(address, {"forces": packed(page), "do": "start"}).url
    table = table_at(url)
    assert [(p.name, p.seat) for p in table.planes][:3] == [("Maple", 1), ("Biscuit", 2), ("Dagger", 4)]
    assert (table.planes[3].side, table.charts.on("any_shots")) == ("blue", True)
    assert play.browser(1).post(f"{play.url}rematch/").url == play.browser(2).get(address).url == url
    assert play.browser(2).post(address, {"do": "edit 0"}, headers=HTMX)["HX-Redirect"] == url


def test_an_added_plane_is_lettered_with_its_fellows_and_a_switch_can_go_off():
    play = ended("squadron", "starter", switches=["climbs_add_up"])
    browser, address = play.browser(), f"{play.url}rematch/set-up/"
    page = browser.post(address, {"do": "remove 1"})
    page = browser.post(address, {"forces": packed(page), "do": "add japanese zero"})
    table = table_at(browser.post(address, {"forces": packed(page), "climbs_add_up": False}).url)
    assert [plane.name for plane in table.planes_of("japanese")] == ["Zero A", "Kate", "Zero B"]
    assert not table.charts.on("climbs_add_up")


def test_a_set_up_that_cannot_start_is_refused_and_leaves_the_rematch_open():
    play = ended("jetcopter", "starter", phones=1)
    browser, address = play.browser(), f"{play.url}rematch/set-up/"
    page = browser.post(address, {"do": "add nomads small"})
    assert (page.status_code, "cannot be added" in page.text) == (400, True)
    for _ in range(4):
        page = browser.post(address, {"forces": packed(page), "do": "remove 0"})
    page = browser.post(address, {"forces": packed(page)})
    assert (page.status_code, "A game needs from 1" in page.text, play.game.rematch_id) == (400, True, None)


def test_a_game_in_progress_has_no_rematch_to_set_up():
    play = Play("gnatz", "starter")
    assert "Finish this game" in play.browser().get(f"{play.url}rematch/set-up/").text
