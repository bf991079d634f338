"""The limit on starting games, finding older ones, and deleting them."""

import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from companion.ledger.deleting import delete_game
from companion.models import Game
from companion.play import allowance, news, seats
from companion.views import actions, games
from tests.cast import Play

pytestmark = [pytest.mark.django_db, pytest.mark.postgres]
NEW = "/new/topgun/mission-1/"


@pytest.fixture
def organiser():
    browser = Client()
    browser.force_login(User.objects.create_user("Ada"), "django.contrib.auth.backends.ModelBackend")
    return browser


def listed(page):
    return re.findall(r'href="(/games/\w+/)"', page.text)


def test_a_phone_at_its_limit_is_told_so_and_makes_room_by_deleting_or_waiting(client, monkeypatch):
    monkeypatch.setattr(allowance, "MOST_FOR_A_PHONE", 2)
    first, last = (client.post(NEW, {"key": key}).url for key in ("first", "last"))
    refused = client.post(NEW)
    assert (refused.status_code, "This phone has 2 games" in refused.text) == (400, True)
    assert client.post(NEW, {"key": "last"}).url == last, "a repeat starts nothing, so it is not refused"
    assert Client().post(NEW).status_code == 302
    client.post(f"{first}delete/")
    assert [client.post(NEW).status_code for _ in range(2)] == [302, 400]
    Game.objects.update(started=timezone.now() - timedelta(hours=25))
    assert client.post(NEW).status_code == 302


def test_the_clubs_limit_holds_for_new_cookies_and_rematches_but_not_for_organisers(organiser, monkeypatch):
    monkeypatch.setattr(allowance, "MOST_FOR_THE_CLUB", 1)
    play = Play("topgun", "mission-1")
    play.do("end")
    assert "The club has 1 games" in Client().post(NEW).text
    assert "The club has 1 games" in play.browser(1).post(f"{play.url}rematch/", follow=True).text
    assert organiser.post(NEW).status_code == 302
    assert Game.objects.count() == 2


def test_older_games_are_a_tap_from_home_and_can_be_searched(client, monkeypatch):
    monkeypatch.setattr(games, "GAMES_TO_A_PAGE", 4)
    mine = [client.post(NEW).url for _ in range(7)][::-1]
    anothers = Play("topgun", "mission-1")
    Game.objects.update(over=True)
    oldest = Game.objects.earliest("started")
    seats.rename_seat(oldest.id, 1, "Zoe Quill")
    home = client.get("/")
    assert (listed(home), 'href="/games/"' in home.text) == (mine[:5], True)
    assert listed(client.get("/games/")) + listed(client.get("/games/?page=2")) == mine
    for typed in (" zoe  quill", oldest.code.lower()):
        assert listed(client.get("/games/", {"find": typed})) == [mine[-1]]
    assert "?find=top+gun&amp;page=2" in client.get("/games/", {"find": "top gun"}).text
    for typed in (anothers.game.code, "%", "a\0b", "x" * 5000):
        assert "No game matches" in client.get("/games/", {"find": typed, "page": "x"}).text


def test_only_the_host_or_an_organiser_deletes_and_is_asked_first(organiser):
    play, other = Play("topgun", "mission-3", phones=1), Play("topgun", "mission-1")
    for seat in (2, None):
        assert "delete/" not in play.browser(seat).get(f"{play.url}menu/").text + play.browser(seat).get("/games/").text
        assert play.browser(seat).post(f"{play.url}delete/").status_code == 403
    assert f"{play.url}delete/" in play.browser(1).get(f"{play.url}menu/").text
    assert "Delete for good" in play.browser(1).get(f"{play.url}delete/").text
    assert Game.objects.count() == 2
    assert "is deleted" in play.browser(1).post(f"{play.url}delete/", follow=True).text
    assert "may have been deleted" in play.browser(1).post(f"{play.url}delete/").text
    assert listed(organiser.post(f"{other.url}delete/", follow=True)) == []


def test_no_row_is_left_and_the_tables_phones_are_woken(monkeypatch, django_capture_on_commit_callbacks):
    def counts():
        return {model: model.objects.count() for model in apps.get_app_config("companion").get_models()}

    Play("topgun", "mission-1")
    before, heard = counts(), []
    play = Play("topgun", "mission-3", phones=1)
    guest = play.browser(2)
    play.do("plot", 3, code="3-2")
    monkeypatch.setattr(news, "listeners", [heard.append])
    with django_capture_on_commit_callbacks(execute=True):
        delete_game(play.id)
    assert (counts(), heard) == (before, [news.News(play.id)])
    assert "Kneeboard-Gone" in guest.get(f"{play.url}poll/").headers


def test_a_tap_that_a_deletion_overtakes_is_told_that_the_game_is_gone(monkeypatch):
    play, perform = Play("topgun", "mission-1"), actions.perform

    def overtaken(*arguments, **options):
        delete_game(play.id)
        return perform(*arguments, **options)

    monkeypatch.setattr(actions, "perform", overtaken)
    answer = play.browser(1).post(f"{play.url}do/adjust-score/", {"side": "american", "vp": 1, "key": "late"})
    assert (answer.status_code, "deleted" in answer.text) == (404, True)


def test_deleting_a_rematch_offers_the_first_game_another():
    play = Play("topgun", "mission-1")
    play.do("end")
    rematch = play.browser(1).post(f"{play.url}rematch/").url
    version = play.game.version
    play.browser(1).post(f"{rematch}delete/")
    assert play.game.version > version
    assert play.browser(1).post(f"{play.url}rematch/").url not in (rematch, play.url)
