"""What a phone downloads, and how much the database is asked."""

import gzip
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from companion.rulesets import RULESETS
from tests.cast import HTMX, Play
from tests.test_contract import fullest_mission

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("page", ["", "screen/"])
def test_script_and_style_together_are_at_most_50_kb_gzipped(rules, page):
    play = Play(rules, fullest_mission(rules))
    addresses = re.findall(r'"(/static/[^"]+\.(?:js|css))', play.browser().get(play.url + page).text)
    files = [b"".join(play.browser().get(address).streaming_content) for address in addresses]
    assert len(files) >= 6
    assert sum(len(gzip.compress(file)) for file in files) <= 50_000


def test_pages_bar_inline_script_and_hold_none(client):
    page = client.get("/")
    assert page.status_code == 200
    assert "script-src 'self';" in page["Content-Security-Policy"]
    assert not re.search(r"<script(?![^>]* src=)|\son[a-z]+=", page.text)


def test_healthz_does_not_touch_the_database(client, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert client.get("/healthz").status_code == 200


def queries(play):
    play.browser().get(play.url)
    with CaptureQueriesContext(connection) as asked:
        assert play.browser().get(play.url).status_code == 200
        assert 'id="board"' in play.post("plot", 1, code="5-4").text
        assert 'id="board"' in play.post("next").text
    return len(asked)


def test_the_table_asks_the_same_queries_whatever_the_planes_the_log_and_the_club():
    small = Play("topgun", "cowboys-1")
    small.do("next")
    few = queries(small)
    big = Play("topgun", "cowboys-2")
    for _ in range(30):
        big.do("next")
        Play("topgun", "mission-1")
    assert queries(big) == few


def test_cards_that_are_kept_follow_the_game_and_give_each_tap_a_new_key():
    one, other = Play("topgun", "cowboys-1"), Play("topgun", "cowboys-1")
    assert "Flew" not in one.browser().get(one.url).text
    assert "Flew 5-4" in one.post("plot", 1, code="5-4").text
    board = other.browser().get(other.url).text
    assert "Flew" not in board
    assert one.id not in board
    keys = [re.findall(r"[0-9a-f]{32}", one.browser().get(one.url, headers=HTMX).text) for _ in range(2)]
    assert keys[0]
    # Undo names the same entry each time.
    assert set(keys[0]) & set(keys[1]) == {one.game.log.latest("number").key}
