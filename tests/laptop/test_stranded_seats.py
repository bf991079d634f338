"""The laptop has another address than when the seats were taken."""

import pytest
from django.contrib.auth.models import User
from django.test import Client

from companion.play import setup
from companion.play.stranded import stranded_seats
from tests.adapters import HALL, HOME
from tests.rules.topgun.sorties import Sortie

pytestmark = [pytest.mark.django_db, pytest.mark.postgres]
WARNING = "address has changed.</b>"


def sit(play, number, host):
    phone = Client(headers={"Host": f"{host}:8000"})
    assert phone.get(play.game.seats.get(number=number).get_absolute_url()).status_code == 302
    return phone


def taken(play):
    return [seat.number for seat in play.table.seats if seat.taken]


@pytest.fixture
def play(join):
    """Four seats: three were taken at home, and one in the laptop's own browser."""
    join(HOME)
    play = Sortie("mission-2", phones=2)
    for number in (1, 2, 3):
        sit(play, number, HOME[1])
    sit(play, 4, "127.0.0.1")
    return play


@pytest.fixture
def organiser():
    browser = Client(headers={"Host": "127.0.0.1:8000"})
    browser.force_login(User.objects.create_user("Ada"), "django.contrib.auth.backends.ModelBackend")
    return browser


def test_an_organiser_is_warned_and_frees_them_and_a_player_finds_their_plot_again(play, join, organiser):
    play.do("plot", 3, code="3-2")
    join(HALL)
    for path in ("/", "/connect/", "/club/"):
        assert "1 unfinished game at 192.168.1.5" in " ".join(organiser.get(path).text.split())
    games = organiser.post("/club/free-seats/", follow=True).text
    assert "3 seats are free" in games
    assert play.game.code in games
    assert taken(play) == [4]
    assert "An organiser freed the seats of American 1, American 2 and Soviet 1." in play.log(None)
    assert WARNING not in organiser.get("/").text
    phone = Client(headers={"Host": "10.0.0.7:8000"})
    assert "Plotted 3-2" in phone.post(f"{play.url}sit/", {"seat": 3}, follow=True).text
    assert "No seat is held" in organiser.post("/club/free-seats/", follow=True).text
    assert taken(play) == [3, 4]


def test_anyone_else_is_warned_but_must_sign_in_even_at_the_laptop(play, join):
    join(HALL)
    laptop = Client(headers={"Host": "127.0.0.1:8000"})
    assert "Sign in to free them" in laptop.get("/").text
    assert laptop.post("/club/free-seats/").status_code == 403
    assert laptop.post(f"{play.url}players/", {"do": "free-all"}).status_code == 403
    assert taken(play) == [1, 2, 3, 4]


@pytest.mark.parametrize("networks", [[HOME], [], [HALL, ("en1", HOME[1])]], ids=["same", "none yet", "one more"])
def test_no_seat_is_stranded_while_its_address_works_or_may_come_back(play, join, organiser, networks):
    join(*networks)
    assert WARNING not in organiser.get("/").text
    organiser.post("/club/free-seats/")
    assert taken(play) == [1, 2, 3, 4]


def test_a_given_address_counts_as_working_until_it_is_changed(join, settings):
    join(HALL)
    play = Sortie("mission-1", phones=1)
    settings.KNEEBOARD_URL = "http://192.168.1.5:8000"
    settings.ALLOWED_HOSTS = ["192.168.1.5", "old.test"]
    sit(play, 1, "192.168.1.5")
    sit(play, 2, "old.test")
    assert stranded_seats().games == []
    settings.KNEEBOARD_URL, settings.ALLOWED_HOSTS = "http://new.test", ["new.test"]
    assert stranded_seats() == (["192.168.1.5", "old.test"], [play.id])


def test_a_finished_game_is_left_alone_but_its_rematch_is_not(play, join):
    play.do("end")
    join(HALL)
    assert stranded_seats().games == []
    rematch = setup.rematch(play.id)
    assert stranded_seats().games == [rematch.id]


def test_a_host_frees_every_seat_but_their_own_and_a_second_tap_says_no_more(play):
    host, guest, players = sit(play, 1, HOME[1]), sit(play, 2, HOME[1]), f"{play.url}players/"
    assert "Free 3 seats" in host.get(players).text
    assert "free-all" not in guest.get(players).text
    assert guest.post(players, {"do": "free-all"}).status_code == 403
    host.post(players, {"do": "free-all"})
    said = play.log(None)
    host.post(players, {"do": "free-all"})
    assert (taken(play), play.log(None)) == ([1], said)
    assert guest.get(f"{play.url}poll/").json()["seat"] == 0


def test_an_organiser_frees_all_of_one_games_seats_though_no_address_was_kept(play, organiser):
    play.game.phones.update(address="")
    organiser.post(f"{play.url}players/", {"do": "free-all"})
    assert taken(play) == []
