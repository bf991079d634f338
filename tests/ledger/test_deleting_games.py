"""Deleting a game that a campaign knows of."""

import pytest

from companion.models import Game, Result
from tests.cast import Play
from tests.ledger.club import Mission, submit, table

pytestmark = pytest.mark.postgres


def test_a_posted_game_is_kept_and_once_reopened_only_an_organiser_deletes_it(organiser, season):
    game = Play("topgun", "mission-1")
    game.do("end")
    host, address = game.browser(1), f"{game.url}delete/"
    submit(organiser, f"{game.url}post/", side_american="Bea", side_soviet="Ivo")
    for browser in (host, organiser):
        assert "is in the ledger" in browser.post(address).text
        assert address not in browser.get(f"{game.url}menu/").text
    submit(organiser, f"{game.url}reopen/")
    assert "only an organiser" in host.post(address).text
    assert "will be void" in organiser.get(address).text
    organiser.post(address)
    result = Result.objects.get()
    assert (Game.objects.count(), result.state, table(season)) == (0, "void", [])
    assert "Its game was deleted" in organiser.get(result.get_absolute_url()).text


def test_deleting_a_mission_under_way_lets_it_be_set_up_again(organiser, cowboys):
    game = Mission(cowboys)
    title = game.game.title
    assert "called off" in organiser.get(f"{game.url}delete/").text
    organiser.post(f"{game.url}delete/")
    assert not Game.objects.exists()
    assert Mission(cowboys).game.title == title
