"""Kneeboard says "saved" or "not saved" only when it knows."""

from copy import deepcopy

import pytest
from django.db import OperationalError

from tests.cast import HTMX, Play

pytestmark = pytest.mark.django_db


def test_a_form_sent_again_with_other_choices_comes_back_under_a_new_key():
    play = Play("topgun", "mission-1")
    assert play.post("names", 1, name="Jinx", key="once")["Kneeboard-Saved"] == "once"
    assert play.post("names", 1, name="Jinx", key="once")["Kneeboard-Saved"] == "once"
    answer = play.post("names", 1, name="Vixen", key="once")
    assert (answer.status_code, play[1].name) == (403, "Jinx")
    assert all(words in answer.text for words in ("These were not", 'value="Vixen"'))
    assert 'value="once"' not in answer.text


def test_a_draft_keeps_its_rolls_saves_nothing_and_is_dropped_once_saved():
    play = Play("topgun", "mission-2")
    shot = {"target": 3, "roll-to-hit": 12, "roll-damage": 7, "key": "once"}
    rows = play.rows()
    assert 'name="roll-to-hit" value="12"' in play.post("fire", 1, preview="draft", **shot).text
    assert play.rows() == rows
    play.post("fire", 1, **shot)
    assert play.post("fire", 1, preview="draft", **shot).status_code == 204


def test_a_poll_tells_only_its_own_seat_whether_a_key_was_saved():
    play = Play("topgun", "mission-1", phones=1)
    play.post("plot", 1, code="5-4", key="once")

    def saved(seat, key):
        return play.browser(seat).get(f"{play.url}poll/", headers={"Kneeboard-Key": key}).json()["saved"]

    assert [saved(1, "once"), saved(1, "other"), saved(2, "once"), saved(None, "once")] == [True, False, False, False]
    assert list(play.browser(1).get(f"{play.url}poll/").json()) == ["version", "seat", "away"]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("error", [RuntimeError, OperationalError])
@pytest.mark.parametrize(
    ("failing", "saved"), [("companion.play.log.append", False), ("companion.views.actions.table_context", True)]
)
def test_a_failure_says_not_saved_only_before_the_commit(monkeypatch, error, failing, saved):
    def fail(*_, **__):
        raise error("made up")

    play = Play("topgun", "mission-1")
    play.browser().raise_request_exception = False
    monkeypatch.setattr(failing, fail)
    answer = play.post("names", 1, name="Jinx")
    assert answer.status_code >= 500
    assert (play[1].name == "Jinx", "may have been saved" in answer.text) == (saved, saved)
    assert ("not saved" in answer.text.lower()) is not saved


def test_a_new_phone_has_its_seat_although_the_answer_was_lost(client):
    play = Play("topgun", "mission-1", phones=1)
    client.get(play.url)
    cookies = deepcopy(client.cookies)
    client.post(f"{play.url}sit/", {"seat": 2})
    client.cookies = cookies
    assert "is taken" not in client.post(f"{play.url}sit/", {"seat": 2}, follow=True).text
    assert client.get(f"{play.url}poll/").json()["seat"] == 2


@pytest.mark.parametrize("name", ["\u200b", "\u3164"])
def test_a_plane_is_never_renamed_to_nothing(name):
    play = Play("topgun", "mission-1")
    before = play[1].name
    assert play.post("names", 1, name=name).status_code == 400
    assert play[1].name == before


def test_lookups_opened_in_a_game_lead_back_to_it(client):
    play = Play("topgun", "mission-1")
    query = f"?from_game={play.id}"
    assert f'href="/rules/topgun/{query}"' in play.browser().get(f"{play.url}menu/", headers=HTMX).text
    index = client.get(f"/rules/topgun/{query}").text
    assert f'href="{play.url}" class="back"' in index
    for page in ("charts", play.ruleset.lookups[0].key):
        assert f'href="/rules/topgun/{page}/{query}"' in index
        answer = client.get(f"/rules/topgun/{page}/{query}")
        assert (answer.status_code, f'href="/rules/topgun/{query}"' in answer.text) == (200, True)
    assert 'href="/" class="back"' in client.get("/rules/topgun/?from_game=..").text
