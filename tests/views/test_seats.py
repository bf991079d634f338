import pytest
from django.db import connection
from django.test import Client
from pytest_django.asserts import assertNotContains

from companion.models import Seat
from companion.play import presence, seats
from companion.play.perform import Command, perform
from tests.rules.topgun.sorties import Sortie

pytestmark = [pytest.mark.django_db, pytest.mark.postgres]


@pytest.fixture
def play():
    play = Sortie("mission-2", phones=1)
    play.browser(1)
    return play


def pulse(client, play):
    return client.get(f"{play.url}poll/").json()


def sit(client, play, seat):
    return client.post(f"{play.url}sit/", {"seat": seat}, follow=True).text


def as_host(play, do):
    return play.browser(1).post(f"{play.url}players/", {"do": do})


def test_a_short_code_leads_to_the_game_whatever_its_case(client, play):
    assert "Pick a seat" in client.post("/join/", {"code": f" {play.game.code.lower()} "}, follow=True).text


def test_guessing_codes_is_limited_for_each_address(client, play):
    statuses = [client.post("/join/", {"code": "AAAAA"}).status_code for _ in range(seats.MOST_GUESSES)]
    assert set(statuses) == {404}
    assert client.post("/join/", {"code": play.game.code}).status_code == 429
    assert client.post("/join/", {"code": play.game.code}, REMOTE_ADDR="127.0.0.2").status_code == 302


def test_a_free_seat_is_taken_once_and_a_phone_takes_only_one(client, play):
    assert "already has a seat" in sit(play.browser(1), play, 2)
    assert "Soviet (you)" in sit(client, play, 2)
    assert "Soviet is taken" in sit(Client(), play, 2)


def test_the_home_page_lists_only_this_phones_games(client, play):
    assert play.url in play.browser(1).get("/").text
    assertNotContains(client.get("/"), play.url)


def test_a_lost_seat_comes_back_through_the_host_with_its_plot_and_everyone_is_told(client, play):
    lost, old_key = play.browser(2), play.game.seats.get(number=2).get_absolute_url()
    play.do("plot", 3, code="3-2")
    as_host(play, "free 2")
    assert "Plotted 3-2" in sit(client, play, 2)
    assert "The American player freed the seat of the Soviet player. The Soviet player takes a seat." in play.log(None)
    assert (pulse(lost, play)["seat"], lost.get(old_key).status_code) == (0, 404)


@pytest.mark.parametrize("do", ["free 1", "paper 1", "add soviet"])
@pytest.mark.parametrize("seat", [2, None])
def test_only_the_host_changes_the_seats(play, seat, do):
    assert play.browser(seat).post(f"{play.url}players/", {"do": do}).status_code == 403


def test_a_late_joiner_gets_a_seat_and_is_handed_a_plane(client, play):
    play.do("plot", 1, code="5-2")
    as_host(play, "add soviet")
    sit(client, play, 3)
    assert [choice.value for choice in play.form("hand-over", 4).fields["seat"].choices] == [3]
    perform(play.id, 2, Command("hand-over", 4, {"seat": 3}))
    assert "Plot MiG-28 B" in client.get(play.url).text


def test_a_players_name_stays_text(play):
    play.browser(1).post(f"{play.url}players/", {"do": "rename", "name": "<i>Zoë</i>"})
    page = play.browser(None).get(play.url).text
    assert "&lt;i&gt;Zoë&lt;/i&gt;" in page
    assert "<i>Zoë" not in page


def test_a_poll_is_one_query_and_its_version_follows_the_view(play, django_assert_num_queries, monkeypatch):
    monkeypatch.setattr(presence, "SEEN_EVERY", 10**6)
    before = pulse(play.browser(1), play)
    # PostgreSQL is also asked whether a restore is under way.
    with django_assert_num_queries(1 if connection.vendor == "sqlite" else 2):
        assert pulse(play.browser(1), play) == before
    play.do("plot", 3, code="3-2")
    assert pulse(play.browser(1), play)["version"] == before["version"] + 1


def test_a_phone_that_stops_polling_is_away_until_it_polls_again(play):
    play.browser(2)
    Seat.objects.filter(number=2).update(seen=0)
    assert pulse(play.browser(1), play)["away"] == [2]
    pulse(play.browser(2), play)
    assert pulse(play.browser(1), play)["away"] == []


def test_everyone_keeps_their_seat_in_the_one_rematch(play):
    play.browser(2)
    play.do("end")
    first, second = (play.browser(seat).post(f"{play.url}rematch/") for seat in (2, 1))
    assert first.url == second.url != play.url
    assert play.browser(2).get(f"{first.url}poll/").json()["seat"] == 2
