"""Moving, leaving, naming and removing seats, and passing on the host's role."""

import pytest
from django.contrib.auth.models import User
from django.test import Client

from companion.models import Seat
from companion.play import seats, undo
from companion.play.perform import Command, perform
from companion.rules.refusals import Refusal
from tests.cast import HTMX
from tests.rules.topgun.sorties import Sortie
from tests.twins import all_that_is_shown

pytestmark = [pytest.mark.django_db, pytest.mark.postgres]


@pytest.fixture
def play():
    """Two seats a side. The host, their teammate and one opponent are seated."""
    play = Sortie("mission-2", phones=2)
    for seat in (1, 2, 3):
        play.browser(seat)
    return play


def tap(play, seat, do, **more):
    return play.browser(seat).post(f"{play.url}players/", {"do": do, **more})


def seat_of(phone, play):
    return phone.get(f"{play.url}poll/").json()["seat"]


def link(play, number):
    return play.game.seats.get(number=number).get_absolute_url()


def hosts(play):
    return [seat.number for seat in play.table.seats if seat.host]


def test_a_phone_that_returns_to_a_seat_on_paper_is_told_and_takes_it_back(play):
    tap(play, 1, "paper 3")
    board = play.browser(3).get(play.url).text
    assert "Your seat is on paper" in board
    assert 'value="phone 3"' in board
    assert "Your seat is on paper" not in play.browser(3).get(f"{play.url}screen/").text
    assert "Soviet 1 plays on paper. The host can" in play.browser(None).get(play.url).text
    assert tap(play, 2, "phone 3").status_code == 403
    assert tap(play, 3, "phone 3").url == play.url
    assert play.offered("plot", 3)
    assert "Your seat is on paper" not in play.browser(3).get(play.url).text


def test_a_second_tap_says_nothing_more_in_the_log(play):
    for seat, do in [(1, "paper 4"), (3, "leave"), (1, "rename 1")]:
        tap(play, seat, do, name="Ann")
        said = play.log()
        assert tap(play, seat, do, name="Ann").status_code == 302
        assert play.log() == said


def test_a_moved_seat_leaves_its_old_phone_watching(play, client):
    play.do("plot", 3, code="3-2")
    assert "Plotted 3-2" in client.get(link(play, 3), follow=True).text
    assert (seat_of(client, play), seat_of(play.browser(3), play)) == (3, 0)
    assert "3-2" not in play.browser(3).get(f"{play.url}log/").text
    assert link(play, 3) not in play.browser(3).get(f"{play.url}players/").text
    assert "Soviet 1 moves to another phone." in play.log(None)


def test_checking_a_seat_link_moves_nothing(play, client):
    client.head(link(play, 3))
    assert seat_of(play.browser(3), play) == 3


def test_anyone_can_leave_a_seat_and_pick_another(play):
    old_link = link(play, 3)
    assert tap(play, 3, "leave").url == play.url
    assert seat_of(play.browser(3), play) == 0
    assert play.browser(3).get(old_link).status_code == 404
    play.browser(3).post(f"{play.url}sit/", {"seat": 4})
    assert [seat.taken for seat in play.table.seats] == [True, True, False, True]


def test_a_host_who_leaves_passes_the_role_to_a_player_with_a_phone(play):
    tap(play, 1, "paper 2")
    assert "Soviet 1 will be the host" in play.browser(1).get(f"{play.url}players/").text
    tap(play, 1, "leave")
    assert hosts(play) == [3]
    assert "American 1 leaves their seat. Soviet 1 is now the host." in play.log(None)


@pytest.mark.parametrize("phones", [0, 1])
def test_the_role_waits_with_the_seat_when_the_last_player_leaves(client, phones):
    play = Sortie("mission-1", phones=phones)
    tap(play, 1, "leave")
    client.post(f"{play.url}sit/", {"seat": 1})
    assert [seat_of(client, play)] == hosts(play) == [1]


def test_a_host_who_opens_a_teammates_link_is_asked_first_and_stays_the_host(play):
    host = play.browser(1)
    assert "Keep my seat" in host.get(link(play, 2)).text
    assert (seat_of(host, play), seat_of(play.browser(2), play)) == (1, 2)
    host.post(link(play, 2))
    assert (seat_of(host, play), seat_of(play.browser(2), play)) == (2, 0)
    assert hosts(play) == [2]
    assert not play.table.seats[0].taken


def test_a_host_who_takes_a_seat_on_paper_brings_it_onto_the_phone(play):
    tap(play, 1, "paper 4")
    play.browser(1).post(link(play, 4))
    assert (hosts(play), play.table.seats[3].on_paper) == ([4], False)


def test_the_hosts_role_is_passed_only_to_a_seat_on_a_phone(play):
    assert "Soviet 2 is not on a phone" in tap(play, 1, "host 4").text
    assert tap(play, 2, "host 2").status_code == 403
    tap(play, 1, "host 3")
    assert hosts(play) == [3]
    assert (play.offered("end", seat=1), play.offered("end", seat=3)) == (False, True)
    assert tap(play, 1, "free 2").status_code == 403


def test_an_organiser_replaces_a_host_who_has_gone(play):
    organiser = Client()
    organiser.force_login(User.objects.create_user("organiser"), "django.contrib.auth.backends.ModelBackend")
    organiser.post(f"{play.url}players/", {"do": "host 2"})
    assert hosts(play) == [2]


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("chris.", "There is already a Chris"),
        ("Ｃｈｒｉｓ\u200d", "There is already a Chris"),
        ("soviet 2", "A free seat is called Soviet 2"),
        ("\u200b", "cannot be empty"),
        ("\u3164", "cannot be empty"),
        ("x" * 31, "at most 30"),
    ],
)
def test_a_seats_name_must_be_seen_and_its_own(play, name, reason):
    tap(play, 1, "rename", name="Chris")
    refused = tap(play, 3, "rename", name=name)
    assert refused.status_code == 400
    assert reason in refused.text
    assert f'value="{name}"' in refused.text
    assert play.table.seats[2].name == "Soviet 1"


def test_a_program_cannot_seat_a_second_chris_either(play):
    seats.rename_seat(play.id, 1, "Chris")
    with pytest.raises(Refusal, match="already a Chris"):
        seats.take_seat(play.id, 4, "a phone", name="CHRIS")
    seats.rename_seat(play.id, 1, "CHRIS")
    assert play.table.seats[0].name == "CHRIS"


def test_seats_that_were_stored_with_one_name_can_be_told_apart(play):
    Seat.objects.update(name="Chris")
    tap(play, 2, "rename", name="Chris P")
    assert [seat.name for seat in play.table.seats[:2]] == ["Chris", "Chris P"]


def test_only_the_host_names_another_seat(play):
    assert tap(play, 2, "rename 4", name="Dee").status_code == 403
    tap(play, 1, "rename 4", name="Dee")
    assert play.table.seats[3].name == "Dee"
    assert "no such seat" in tap(play, 1, "rename 9", name="Eve").text


def test_an_added_seat_gets_a_name_of_its_own(play):
    tap(play, 3, "rename", name="Soviet 3")
    tap(play, 1, "add soviet")
    assert play.table.seats[-1].name == "Soviet 4"


def test_a_spare_seat_is_removed_and_the_game_goes_on_to_a_rematch(play):
    tap(play, 1, "add soviet")
    tap(play, 1, "add american")
    page = play.browser(1).get(f"{play.url}players/").text
    assert [number for number in range(1, 7) if f'"remove {number}"' in page] == [5, 6]
    assert tap(play, 2, "remove 5").status_code == 403
    tap(play, 1, "remove 5")
    play.do("end")
    rematch = play.browser(1).post(f"{play.url}rematch/").url
    assert list(Seat.objects.filter(game=rematch.split("/")[2]).values_list("number", flat=True)) == [1, 2, 3, 4, 6]


@pytest.mark.parametrize(("number", "reason"), [(1, "seat cannot be removed"), (3, "is in use"), (4, "has planes")])
def test_a_seat_that_is_not_spare_stays(play, number, reason):
    assert reason in tap(play, 1, f"remove {number}").text
    assert len(play.table.seats) == 4


def test_a_removed_seats_secrets_and_planes_never_come_back(play):
    play.do("plot", 4, code="3-2")
    handed = perform(play.id, 4, Command("hand-over", 4, {"seat": 3}))
    tap(play, 1, "remove 4")
    with pytest.raises(Refusal, match="seat that has been removed"):
        undo.undo(play.id, 1, handed.key)
    tap(play, 1, "add american")
    newcomer = play.table.seats[-1].number
    assert newcomer == 5
    assert "3-2" not in play.log(newcomer)


def with_a_third_seat(hidden_plane):
    """Mission 5, whose plane 5 is hidden, with a free Soviet seat that may have been handed it."""
    play = Sortie("mission-5", phones=1)
    play.browser(2)
    tap(play, 1, "add soviet")
    if hidden_plane:
        perform(play.id, 2, Command("hand-over", 5, {"seat": 3}))
    return play


def test_a_seat_with_only_a_hidden_plane_implies_nothing_even_when_it_is_removed():
    with_plane, without = with_a_third_seat(True), with_a_third_seat(False)
    assert "no planes" in without.browser(2).get(f"{without.url}players/").text
    for onlooker in (1, None):
        shown = all_that_is_shown(with_plane, onlooker)
        assert shown == all_that_is_shown(without, onlooker)
        assert "no planes" not in shown["players/"]
    for play in (with_plane, without):
        assert tap(play, 1, "remove 3").status_code == 302
    assert all_that_is_shown(with_plane, 1) == all_that_is_shown(without, 1)
    assert (with_plane[5].seat, with_plane[5].hidden) == (2, True)
    assert "is handed over to Soviet." in with_plane.log(2)


def test_the_table_screen_follows_a_rematch_unless_the_ending_is_undone(play, client):
    play.do("end")
    assert client.get(f"{play.url}screen/").status_code == 200
    rematch = play.browser(1).post(f"{play.url}rematch/").url
    assert client.get(f"{play.url}screen/").url == f"{rematch}screen/"
    assert client.get(f"{play.url}screen/", headers=HTMX)["HX-Redirect"] == f"{rematch}screen/"
    assert f"{rematch}players/" in client.get(f"{play.url}players/").text
    play.undo()
    assert client.get(f"{play.url}screen/").status_code == 200
