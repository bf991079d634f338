"""Whatever is sent to a form or a lookup of any game, the answer is never a 500, and a refusal changes nothing."""

import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from companion.play import autopilot
from companion.rulesets import RULESETS
from tests.cast import HTMX, JSON, Play
from tests.test_contract import LOOKUPS, MISSIONS, as_posted, fullest_mission

pytestmark = pytest.mark.django_db
ODD = ["", " ", "0", "1", "2", "-1", "13", "999", "1000", "9" * 5000, "1.5", "²", "٣", "NaN", "on", "\0", "<b>", "=1+1"]
COMMON_FIELDS = ("plane", "key", "roll-to-hit")
junk = st.sampled_from(ODD) | st.text(max_size=12)
shared_client = settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.mark.parametrize(("rules", "lookup"), LOOKUPS)
@shared_client
@given(data=st.data())
def test_lookups(client, rules, lookup, data):
    form = RULESETS[rules].lookup[lookup].form({}, RULESETS[rules].charts)
    rng = data.draw(st.randoms(use_true_random=False))
    query = {name: autopilot.choose_value(field, rng) for name, field in form.fields.items()}
    query |= data.draw(st.dictionaries(st.sampled_from(sorted(query)), junk, min_size=1, max_size=2))
    answer = client.get(f"/rules/{rules}/{lookup}/", query, headers=JSON)
    assert answer.status_code == (400 if "errors" in answer.json() else 200)
    assert client.get(f"/rules/{rules}/{lookup}/", query).status_code == answer.status_code


@pytest.mark.parametrize("rules", RULESETS)
def test_every_field_of_every_action(rules):
    """Each form met in a random game, on one phone or on several, is sent again and again with one field spoiled."""
    ruleset, rng, spoiled = RULESETS[rules], random.Random(2), set()
    mission = ruleset.mission[fullest_mission(rules)]
    for phones in (0, 1):
        switches = [] if phones else [switch.key for switch in ruleset.switches_for(mission)]
        play = Play(rules, mission.key, switches=switches, phones=phones)
        met = 0
        for seat, command in first_of_each_action(play, rng):
            met += 1
            fields = [name for name in [*command.choices, *COMMON_FIELDS] if (command.action, name) not in spoiled]
            spoiled.update((command.action, name) for name in fields)
            spoil(play, seat, command, fields, rng)
        assert met > 5


def first_of_each_action(play, rng):
    """Plays the game out, and yields a seat and a good command for each action when it is first offered."""
    rules, met = play.ruleset.key, set()
    for _ in play.play_out(seed=2):
        for seat in play.table.seats:
            view = play.view(seat.number)
            for action, plane in autopilot.offers(rules, view):
                if action.key not in met:
                    met.add(action.key)
                    choices = autopilot.fill_in(action, view, plane, rng)
                    yield seat.number, autopilot.Command(action.key, plane.number if plane else 0, choices)


def spoil(play, seat, command, fields, rng):
    address, before = f"{play.url}do/{command.action}/", play.rows()
    good = as_posted(command, play.table) | {"force": 1}
    for name in fields:
        # One view reads the common fields for every action, so between them the actions try all the odd values.
        for value in rng.sample(ODD, 1 if name in COMMON_FIELDS else 3):
            data = {**good, "key": f"{rng.random()}"[2:], name: value}
            assert play.browser(seat).post(address, {**data, "preview": 1}, headers=HTMX).status_code < 500
            entries = play.game.log.count()
            answer = play.browser(seat).post(address, data, headers=HTMX)
            assert answer.status_code < 500
            if play.game.log.count() > entries:
                take_back(play, seat)
            elif answer.status_code != 200:
                assert "alert error" in answer.text
            assert play.rows() == before


def take_back(play, seat):
    entry = play.game.log.latest("number")
    by = 1 if entry.told_secret else seat
    assert play.browser(by).post(f"{play.url}undo/", {"entry": entry.key}).status_code == 302


@pytest.mark.parametrize(("rules", "mission"), [(r, m) for r, m in MISSIONS if m == fullest_mission(r)])
@shared_client
@given(data=st.data())
def test_setting_up(client, rules, mission, data):
    ruleset = RULESETS[rules]
    listed = ruleset.mission[mission]
    options = ruleset.entry_form({}, ruleset.charts, listed, ruleset.charts["aircraft"][listed.forces[0].type]).fields
    names = ["forces", "editing", "phones", "my_side", "plane-name", *(f"plane-{name}" for name in options)]
    verbs = st.sampled_from(["start", "keep 0", "edit 0", "remove 0", "add ", "keep ", "edit ", "remove "])
    posted = data.draw(st.dictionaries(st.sampled_from(names), junk, max_size=3))
    posted["do"] = data.draw(verbs | st.tuples(verbs, junk).map("".join))
    assert client.post(f"/new/{rules}/{mission}/", posted).status_code in (200, 302, 400)


@pytest.mark.parametrize("value", ODD, ids=range(len(ODD)))
@pytest.mark.postgres
def test_the_other_addresses(value):
    play = Play("topgun", "mission-2", phones=1)
    host = play.browser(1)
    posts = [("players/", {"do": f"{verb} {value}"}) for verb in ("free", "paper", "phone", "add")]
    posts[:1] = [("players/", {"do": "rename", "name": value}), ("sit/", {"seat": value})]
    posts += [(page, {field: value}) for page in ("undo/", "redo/") for field in ("entry", "key")]
    answers = [host.post(play.url + page, data) for page, data in posts]
    answers += [host.get(play.url + page, {"plane": value, "page": value}) for page in ("more/", "log/")]
    answers += [host.post("/join/", {"code": value}), host.post(f"{play.url}players/", {"do": f"free {value}"})]
    answers += [host.get(address.format(value)) for address in ("/games/{}/", "/rules/{}/", "/new/topgun/{}/")]
    assert max(answer.status_code for answer in answers) < 500


@pytest.mark.postgres
def test_a_name_past_the_limit_is_refused_and_kept_in_the_form():
    play = Play("topgun", "mission-1")
    answer = play.post("names", 1, name="x" * 31, marking="red tail")
    assert (answer.status_code, play[1].name) == (400, "F-14")
    assert all(words in answer.text for words in ("at most 30 characters", "x" * 31, "red tail"))
