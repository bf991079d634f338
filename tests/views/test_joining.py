import pytest
from django.test import Client

from companion.models import Game
from companion.play import seats
from tests.rules.topgun.sorties import Sortie

pytestmark = pytest.mark.django_db


def join(client, name, play=None):
    play = play or Sortie("mission-2", phones=1)
    return client.post(f"{play.url}sit/", {"seat": 2, "name": name}, follow=True).text


def offered(client):
    return client.get(Sortie("mission-1", phones=1).url).text


@pytest.mark.parametrize("name", ["Ada", "Zoë; 100%", "آدم"])
def test_a_name_given_on_joining_is_offered_in_the_next_game(client, name):
    page = join(client, f" {name} ")
    assert (name in page, "(you)" in page) == (True, True)
    assert f'value="{name}"' in offered(client)
    assert f'value="{name}"' not in offered(Client())


def test_joining_needs_no_name(client):
    assert "Soviet (you)" in join(client, "")


def test_a_name_that_is_in_use_is_refused_and_stays_in_its_box(client):
    play = Sortie("mission-2", phones=1)
    play.browser(1).post(f"{play.url}players/", {"do": "rename 1", "name": "Chris"})
    page = join(client, "chris.", play)
    assert "Pick a seat" in page
    assert 'value="chris."' in page
    assert "at most 30 characters" in join(client, "x" * 31, play)
    assert 'value="Chris"' in offered(play.browser(1))


def test_a_remembered_name_does_not_rename_a_players_seat(client):
    join(client, "Ada")
    play = Sortie("mission-2", phones=1)
    seats.rename_seat(play.id, 2, "Ada Lovelace")
    assert "Ada Lovelace (you)" in join(client, "Ada", play)


@pytest.mark.parametrize(("phones", "host"), [("own", "Ada"), ("solo", "Ada"), ("one", "Scorekeeper")])
def test_whoever_starts_a_game_to_fly_in_it_has_their_name(client, phones, host):
    join(client, "Ada")
    started = client.post("/new/topgun/mission-1/", {"phones": phones})
    assert Game.objects.get(pk=started.url.split("/")[2]).seats.get(host=True).name == host
