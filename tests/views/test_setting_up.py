"""The set-up page, tapped in any order."""

import re
from copy import deepcopy
from html import unescape

import pytest

from companion.club import chart_edits
from companion.models import Game
from companion.play import store
from companion.rules.charts import AIRCRAFT
from companion.rules.lineup import named
from companion.rules.names import key_of
from companion.rulesets import RULESETS

pytestmark = pytest.mark.django_db
TOP_GUN = RULESETS["topgun"]
FREE = next(mission for mission in TOP_GUN.missions if mission.free)


class SetUp:
    """Sends the page's hidden fields back with each tap, as a browser does."""

    def __init__(self, client, mission=FREE.key):
        self.client, self.url = client, f"/new/topgun/{mission}/"
        self.page = client.get(self.url)

    def fields(self):
        hidden = re.findall(r'type="hidden" name="(forces|editing|key)" value="([^"]*)"', self.page.text)
        return {name: unescape(value) for name, value in hidden}

    def tap(self, button, **typed):
        own = {f"plane-{name}": value for name, value in typed.items()}
        self.page = self.client.post(self.url, {**self.fields(), **own, "do": button})
        return self.page


@pytest.fixture
def duel(client):
    """A free game with the first of its two planes open."""
    page = SetUp(client)
    while "edit 0" in page.page.text:
        page.tap("remove 0")
    for side in FREE.sides[:2]:
        page.tap(f"add {side.key} f-14")
    page.tap("edit 0")
    return page


def planes():
    return [(plane.name, plane.marking) for plane in store.load(Game.objects.get()).planes]


@pytest.mark.parametrize("button", ["keep 0", "edit 1", "remove 1", f"add {FREE.sides[0].key} f-14"])
def test_any_other_tap_keeps_the_open_plane(duel, button):
    assert duel.tap(button, name="Jinx", marking="red tail").status_code == 200
    assert duel.tap("start").status_code == 302
    assert planes()[0] == ("Jinx", "red tail")


def test_a_tap_waits_while_the_open_plane_is_wrong(duel):
    page = duel.tap("edit 1", name="x" * 31, marking="red tail")
    assert (page.status_code, duel.fields()["editing"]) == (400, "0")
    assert all(words in page.text for words in ("at most 30 characters", "red tail"))
    assert duel.tap("remove 0", name="x" * 31).status_code == 200


@pytest.mark.parametrize(
    ("name", "complaint"),
    [("f-14  b", "Another aircraft is called F-14 B"), ("\u200b", "Nothing in that name"), ("\u3164", "Nothing in")],
)
def test_a_name_must_be_seen_and_differ(duel, name, complaint):
    page = duel.tap("start", name=name)
    assert (page.status_code, complaint in page.text, Game.objects.count()) == (400, True, 0)


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_no_mission_comes_with_two_planes_of_one_name(ruleset):
    for mission in ruleset.missions:
        names = [key_of(entry.name) for entry in named(mission.forces, ruleset.charts)]
        assert len(set(names)) == len(names), mission.key


def test_a_typed_name_may_not_be_one_that_a_later_plane_is_given(duel):
    duel.tap(f"add {FREE.sides[0].key} f-14", name="F-14 C")
    assert "Two aircraft are called F-14 C" in duel.tap("start").text


def test_a_type_that_the_club_removes_is_named_and_the_start_waits(client):
    with chart_edits.editing(TOP_GUN) as charts:
        figures = {column: figure.value for column, figure in charts[AIRCRAFT]["f-14"].figures.items()}
        chart_edits.save_chart(TOP_GUN, chart_edits.with_own_type(TOP_GUN, charts[AIRCRAFT], "Paper Dart", figures))
    page = SetUp(client)
    first = page.page.text.count('value="edit ')
    page.tap(f"add {FREE.sides[1].key} club-paper-dart")
    page.tap(f"add {FREE.sides[0].key} f-14")
    page.tap(f"edit {first + 1}")
    with chart_edits.editing(TOP_GUN) as charts:
        chart_edits.save_chart(TOP_GUN, chart_edits.without_own_type(TOP_GUN, charts[AIRCRAFT], "club-paper-dart"))

    answer = page.tap("start", name="Jinx")
    assert (answer.status_code, Game.objects.count()) == (400, 0)
    assert "removed the Paper Dart" in answer.text
    assert (page.fields()["editing"], 'value="Jinx"' in answer.text) == (str(first), True)


@pytest.mark.postgres
def test_two_starts_from_one_page_make_one_game_unless_they_differ(client):
    page = SetUp(client, "mission-1")
    # The second tap leaves before the answer to the first has come.
    cookies, posted = deepcopy(client.cookies), page.fields() | {"do": "start"}
    first = client.post(page.url, posted)
    client.cookies.update(cookies)
    assert client.post(page.url, posted).url == first.url
    assert (Game.objects.count(), client.get(f"{first.url}poll/").json()["seat"]) == (1, 1)
    assert client.post(page.url, posted | {"phones": "own"}).url != first.url
