import io
import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from companion.club import organisers
from companion.models import Invitation
from tests.cast import Play

pytestmark = [pytest.mark.django_db, pytest.mark.postgres]
BEN = {"username": "Ben", "password": "wingman 77"}


def signed_in(browser):
    return browser.get("/club/organisers/").status_code == 200


def sign_in(name="Ada", password="tailhook 42", query="", address="127.0.0.1"):
    return Client(REMOTE_ADDR=address).post(f"/club/sign-in/{query}", {"username": name, "password": password})


def link_from(organiser):
    return re.search(r"/club/invitation/[0-9a-f]{32}/", organiser.post("/club/organisers/", {"do": "invite"}).text)[0]


def test_the_first_organiser_spends_every_link_printed_at_start_up(client):
    first, second = organisers.invite(), organisers.invite()
    assert "no organiser yet" in client.get("/club/sign-in/").text
    assert "Welcome, Ben" in client.post(first, BEN, follow=True).text
    assert signed_in(client)
    for link in (first, second):
        assert Client().post(link, {**BEN, "username": "Cy"}).status_code == 404
    assert organisers.names() == ["Ben"]


def test_an_invitation_works_once_and_only_its_digest_is_kept(organiser, client):
    link = link_from(organiser)
    assert link.split("/")[3] not in str(list(Invitation.objects.values()))
    assert "Ada has invited you" in client.get(link).text
    client.post(link, BEN)
    assert organisers.names() == ["Ada", "Ben"]
    assert "has been used" in Client().get(link).text


def test_an_invitation_lapses_after_a_week_or_is_withdrawn(organiser, client):
    old = link_from(organiser)
    Invitation.objects.update(made=timezone.now() - timedelta(days=8))
    new = link_from(organiser)
    organiser.post("/club/organisers/", {"do": f"withdraw {organisers.open_invitations().get().digest}"})
    assert [client.get(link).status_code for link in (old, new)] == [404, 404]


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ({"username": " aDA "}, "already an organiser"),
        ({"username": "x" * 31}, "at most 30"),
        ({"username": "a\0b"}, "control character"),
        ({"password": "short"}, "too short"),
        ({"password": "password"}, "too common"),
    ],
)
def test_a_bad_name_or_password_is_explained_and_keeps_the_link(organiser, client, typed, told):
    link = link_from(organiser)
    response = client.post(link, BEN | typed)
    assert (response.status_code, told in response.text) == (400, True)
    assert client.post(link, BEN).status_code == 302


@pytest.mark.parametrize(
    ("wanted", "reached"), [("/club/games/", "/club/games/"), ("//elsewhere.invalid/", "/club/"), ("nowhere", "/club/")]
)
def test_signing_in_ignores_case_and_goes_on_only_to_our_own_pages(organiser, wanted, reached):
    assert sign_in("ADA", query=f"?next={wanted}").url == reached


def test_five_wrong_passwords_hold_that_address_off_for_ten_minutes(organiser):
    assert [sign_in(password=f"guess {n}").status_code for n in range(5)] == [400] * 4 + [429]
    assert "Wait 10 minutes" in sign_in().text
    assert "guess" not in str(list(AccessAttempt.objects.values()))
    assert sign_in(address="127.0.0.2").status_code == 302
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=11))
    assert sign_in().status_code == 302


def test_a_reset_password_lifts_the_wait_and_signs_other_phones_out(organiser):
    for _ in range(5):
        sign_in(password="forgotten")
    call_command("reset_password", "ada", stdout=(printed := io.StringIO()))
    assert sign_in(password=printed.getvalue().strip()).status_code == 302
    assert sign_in().status_code == 400
    assert not signed_in(organiser)
    with pytest.raises(CommandError, match="The organisers are: Ada"):
        call_command("reset_password", "Bob")


def test_changing_a_password_needs_the_old_one(organiser):
    change = {"password": "wrong", "new_password": "afterburner 9"}
    assert "not your password" in organiser.post("/club/password/", change).text
    organiser.post("/club/password/", change | {"password": "tailhook 42"})
    assert signed_in(organiser)
    assert sign_in(password="afterburner 9").status_code == 302
    organiser.post("/club/sign-out/")
    assert not signed_in(organiser)


def test_a_removed_organiser_loses_their_sign_in_and_their_invitations(organiser, client):
    client.post(link_from(organiser), BEN)
    bens = link_from(client)
    assert "cannot remove yourself" in organiser.post("/club/organisers/", {"do": "remove Ada"}).text
    organiser.post("/club/organisers/", {"do": "remove Ben"})
    assert not signed_in(client)
    assert client.get(bens).status_code == 404


def test_an_organiser_finds_a_game_and_frees_its_lost_scorekeeper(organiser, client):
    play = Play("topgun", "mission-1")
    play.browser()
    assert client.get("/club/games/").url == "/club/sign-in/?next=/club/games/"
    assert f"{play.url}players/" in organiser.get("/club/games/?page=x").text
    organiser.post(f"{play.url}players/", {"do": "free 1"})
    assert not play.game.seats.get().taken


def test_being_signed_in_costs_the_health_check_nothing(organiser, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert organiser.get("/healthz").text == "ok"


def test_reloading_the_page_of_an_invitation_makes_no_other_and_revives_none(organiser):
    def invite():
        return organiser.post("/club/organisers/", {"do": "invite", "key": "once"})

    assert invite().context["link"] == invite().context["link"]
    organiser.post("/club/organisers/", {"do": f"withdraw {organisers.open_invitations().get().digest}"})
    assert ("used or withdrawn" in invite().text, organisers.open_invitations().count()) == (True, 0)
