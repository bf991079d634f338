"""What every rule set must do, whatever the game."""

import random
from dataclasses import replace

import pytest

from companion.play import autopilot
from companion.play.perform import actions_for, moment_of
from companion.rules.charts import AIRCRAFT
from companion.rulesets import RULESETS
from tests.cast import HTMX, JSON, Play

pytestmark = pytest.mark.django_db
LOOKUPS = [(rules, lookup) for rules, ruleset in RULESETS.items() for lookup in ruleset.lookup]
MISSIONS = [(rules, mission) for rules, ruleset in RULESETS.items() for mission in ruleset.mission]
WITH_RADAR = ("radar", "elevation", "terrain", "bailing")


def fullest_mission(rules):
    """The richest rules at a size that plays quickly: a starter, or the last listed mission of at most six planes."""
    if "starter" in RULESETS[rules].mission:
        return "starter"
    return [mission.key for mission in RULESETS[rules].missions if 0 < len(mission.forces) <= 6][-1]


def as_posted(command, table):
    return {**command.choices, "plane": command.plane, "auto": 1, "key": command.key, "moment": moment_of(table)}


@pytest.mark.parametrize("phones", [0, pytest.param(1, marks=pytest.mark.postgres)])
@pytest.mark.parametrize(("rules", "switches"), [*((rules, None) for rules in RULESETS), ("topgun", WITH_RADAR)])
def test_a_random_game_renders_prints_repeats_harmlessly_and_undoes_exactly(rules, switches, phones):
    play, rng, opened = Play(rules, fullest_mission(rules), None, switches, phones), random.Random(1), set()
    for _ in range(3000):
        table = play.table
        if table.over:
            break
        for seat in table.seats:
            for action, plane in autopilot.offers(rules, play.view(seat.number)):
                if action.key not in opened:
                    opened.add(action.key)
                    query = {"plane": plane.number if plane else 0}
                    page = play.browser(seat.number).get(f"{play.url}do/{action.key}/", query, headers=HTMX)
                    assert page.status_code == 200
                    assert "<form" in page.text

        seat, command = autopilot.choose(rules, table, rng)
        address, data, before = f"{play.url}do/{command.action}/", as_posted(command, table), play.rows()
        assert play.browser(seat).post(address, {**data, "preview": 1}, headers=HTMX).status_code == 200
        assert play.rows() == before
        assert 'id="board"' in play.browser(seat).post(address, data, headers=HTMX).text
        after, entries = play.rows(), play.game.log.count()
        assert play.browser(seat).post(address, data).status_code == 302
        assert (play.rows(), play.game.log.count()) == (after, entries)
        play.undoes_exactly(seat, command, before)

    assert play.table.over
    assert "Rematch" in play.browser(1).get(play.url).text
    for page in ("log/", "briefing/", "players/", "screen/", "menu/"):
        assert play.browser(None).get(play.url + page).status_code == 200
    assert play.browser(1).get(f"{play.url}sheets.pdf").content.startswith(b"%PDF")
    again = play.browser(1).post(f"{play.url}rematch/", follow=True)
    assert "Turn 1" in again.text


@pytest.mark.parametrize(("rules", "mission"), MISSIONS)
def test_every_mission_can_be_set_up_and_every_type_flown(client, rules, mission):
    ruleset = RULESETS[rules]
    assert client.get(f"/new/{rules}/{mission}/").status_code == 200
    listed = ruleset.mission[mission]
    if not listed.free:
        assert "Turn 1" in client.post(f"/new/{rules}/{mission}/", follow=True).text
        return
    model = next(other.forces[0] for other in ruleset.missions if other.forces)
    forces = [
        replace(model, side=listed.sides[place % 2].key, type=row.key, name="", options={})
        for place, row in enumerate(ruleset.charts[AIRCRAFT])
    ]
    play = Play(rules, mission, forces)
    assert play.browser().get(play.url).text.count("<article") == len(forces)


@pytest.mark.parametrize(("rules", "lookup"), LOOKUPS)
def test_every_lookup_answers_as_a_page_a_fragment_and_json(client, rules, lookup):
    address, rng = f"/rules/{rules}/{lookup}/", random.Random(0)
    assert client.get(address).status_code == 200
    form = RULESETS[rules].lookup[lookup].form({}, RULESETS[rules].charts)
    answered = 0
    for _ in range(8):
        query = {name: autopilot.choose_value(field, rng) for name, field in form.fields.items()}
        statuses = {client.get(address, query, headers=headers).status_code for headers in ({}, HTMX, JSON)}
        assert statuses in ({200}, {400})
        answered += statuses == {200}
    assert answered


@pytest.mark.parametrize("rules", RULESETS)
def test_charts_read_as_a_page_and_every_track_has_a_label(client, rules):
    ruleset = RULESETS[rules]
    assert client.get(f"/rules/{rules}/charts/").text.count('class="chart"') == len(ruleset.charts.by_key)
    tracks = {name for plane in Play(rules, fullest_mission(rules)).table.planes for name in plane.tracks}
    assert tracks <= set(ruleset.labels)
    assert len(actions_for(rules)) == len(ruleset.actions) + 10, "an action's key is used twice"
