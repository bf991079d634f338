import html
import re

import pytest

from companion.models import AircraftType, ChartEdit, SwitchDefault
from companion.play.club_charts import club_charts, sync_aircraft_types
from companion.rules.charts import AIRCRAFT
from companion.rules.missions import Entry
from companion.rules.sources import Source
from companion.rulesets import RULESETS
from tests.cast import Play, look_up

TOP_GUN = RULESETS["topgun"]
EDITOR = "/club/charts/topgun/"
CHARTS = [(rules, chart.key) for rules, ruleset in RULESETS.items() for chart in ruleset.charts]


def figure(chart, row, column):
    return club_charts(TOP_GUN)[chart][row].figures[column]


def stand_ins(client):
    return int(re.search(r"(\d+) figures in the charts", client.get("/club/stand-ins/").text)[1])


def as_drawn(page):
    """What a browser would post from an untouched editor."""
    shown = {name: html.unescape(value) for name, value in re.findall(r'name="was\.([^"]+)" value="([^"]*)"', page)}
    return shown | {f"was.{name}": value for name, value in shown.items()}


@pytest.mark.postgres
def test_an_edit_reaches_lookups_paper_and_new_games_but_no_game_already_begun(organiser):
    begun = Play("topgun", "mission-5")
    organiser.post(f"{EDITOR}landing/", {"night.value": "−3"})
    night = {"label": "Night", "value": -3, "source": "club"}
    assert night in look_up("topgun", "landing", night=1)["modifiers"]
    assert Play("topgun", "mission-5").table.charts["landing"]["night"].figures["value"] == (-3, Source.CLUB)
    assert begun.table.charts["landing"]["night"].figures["value"] == (-1, Source.STAND_IN)

    blank = organiser.get("/print/topgun/sheet.html?aircraft=f-14").text
    organiser.post(f"{EDITOR}aircraft/?row=f-14", {"f-14.rg": "6"})
    assert organiser.get("/print/topgun/sheet.html?aircraft=f-14").text != blank


def test_the_stand_in_count_falls_only_for_figures_changed_or_confirmed(organiser):
    before = stand_ins(organiser)
    untouched = as_drawn(organiser.get(f"{EDITOR}landing/").text)
    assert "Nothing was changed" in organiser.post(f"{EDITOR}landing/", untouched, follow=True).text
    assert stand_ins(organiser) == before
    organiser.post(f"{EDITOR}landing/", untouched | {"tick.night.value": "confirm", "rain.value": "-2"})
    assert figure("landing", "night", "value") == (-1, Source.CLUB)
    assert figure("landing", "heavy", "value").source is Source.STAND_IN
    assert stand_ins(organiser) == before - 1


@pytest.mark.postgres
def test_two_organisers_on_one_chart_keep_each_others_changes(organiser):
    page = as_drawn(organiser.get(f"{EDITOR}landing/").text)
    organiser.post(f"{EDITOR}landing/", page | {"night.value": "-4"})
    organiser.post(f"{EDITOR}landing/", page | {"rain.value": "-2"})
    assert [figure("landing", row, "value").value for row in ("night", "rain")] == [-4, -2]


def test_typing_the_printed_figure_back_makes_it_printed_again(organiser):
    for value in ("-2", "-1"):
        organiser.post(f"{EDITOR}landing/", {"rain.value": value})
    assert figure("landing", "rain", "value") == (-1, Source.PRINTED)


@pytest.mark.parametrize(
    ("address", "typed", "told"),
    [
        ("landing/", {"rain.value": "-2", "night.value": "dark"}, "Night: To the roll must be a whole number"),
        ("maneuvers/", {"1-1.path": "F Q"}, "A path is 1 to 16 steps"),
        ("angles/", {"0.when": "a\0b"}, "invisible character, U+0000"),
        ("firing-arc/?row=0_1", {"0_1.gun": "1"}, "from 2 to 12"),
        ("skill-levels/", {"1.points": "25"}, "more points than the one before"),
    ],
)
def test_a_figure_that_the_rules_cannot_read_is_explained_and_nothing_is_saved(organiser, address, typed, told):
    response = organiser.post(EDITOR + address, typed)
    assert (response.status_code, told in response.text) == (400, True)
    assert not ChartEdit.objects.exists()


def test_a_reset_that_would_break_its_chart_is_refused(organiser):
    organiser.post(f"{EDITOR}skill-levels/", {"1.points": "25", "2.points": "28"})
    assert organiser.post(f"{EDITOR}skill-levels/", {"tick.2.points": "reset"}).status_code == 400
    organiser.post(f"{EDITOR}skill-levels/", {"tick.1.points": "reset"})
    assert [figure("skill-levels", level, "points") for level in "12"] == [(10, Source.PRINTED), (28, Source.CLUB)]


@pytest.mark.parametrize(("rules", "key"), CHARTS)
def test_every_chart_opens_has_its_stand_ins_confirmed_and_resets(organiser, rules, key):
    ruleset, address = RULESETS[rules], f"/club/charts/{rules}/{key}/"
    first = ruleset.charts[key]
    assert organiser.get(address).status_code == 200
    row = next((row for row in first if row.source() is Source.STAND_IN), first.rows[0])
    posted = as_drawn(organiser.get(address, {"row": row.key}).text)
    assert len(posted) == 2 * len(first.columns)
    assert organiser.post(address, posted | {"do": "confirm"}, query_params={"row": row.key}).status_code == 302
    now = club_charts(ruleset)[key][row.key]
    assert now.source() is not Source.STAND_IN
    assert [value for value, _ in now.figures.values()] == [value for value, _ in row.figures.values()]
    organiser.post(address, {"do": "reset"})
    assert club_charts(ruleset)[key] == first


@pytest.mark.postgres
def test_a_type_of_the_clubs_own_is_added_flown_renamed_and_removed(organiser):
    organiser.post(f"{EDITOR}aircraft/?copy=f-18", {"name": " Sea  Harrier ", "f-18.top_end": "5"})
    sync_aircraft_types()
    harrier = club_charts(TOP_GUN)[AIRCRAFT]["club-sea-harrier"]
    assert (harrier.title, harrier.whole("top_end"), harrier.source()) == ("Sea Harrier", 5, Source.CLUB)
    assert figure(AIRCRAFT, "f-18", "top_end") == (6, Source.STAND_IN)
    sides = TOP_GUN.mission["free-flight-deck"].sides
    play = Play("topgun", "free-flight-deck", [Entry(side.key, harrier.key) for side in sides[:2]])

    organiser.post(f"{EDITOR}aircraft/?row={harrier.key}", {"name": "Harrier"})
    organiser.post(f"{EDITOR}aircraft/", {"do": "reset"})
    assert AircraftType.objects.get(own=True).title == "Harrier"
    organiser.post(f"{EDITOR}aircraft/?row={harrier.key}", {"do": "remove"})
    assert club_charts(TOP_GUN)[AIRCRAFT] == TOP_GUN.charts[AIRCRAFT]
    assert "Sea Harrier" in play.browser().get(play.url).text


@pytest.mark.parametrize("name", ["", "x" * 41, "f-14 TOMCAT", "a\0"])
def test_a_new_type_needs_a_name_of_its_own(organiser, name):
    assert organiser.post(f"{EDITOR}aircraft/?copy=f-18", {"name": name}).status_code == 400
    assert not AircraftType.objects.filter(own=True).exists()


def test_names_with_no_latin_letters_get_keys_of_their_own(organiser):
    for name in ("МиГ", "零戦"):
        organiser.post(f"{EDITOR}aircraft/?copy=f-18", {"name": name})
    assert AircraftType.objects.filter(own=True).count() == 2


@pytest.mark.postgres
def test_default_switches_start_new_games_and_are_stored_only_where_they_differ(organiser):
    organiser.post(EDITOR, {"elevation": "1", "skill": "0"})
    assert dict(SwitchDefault.objects.values_list("switch", "on")) == {"elevation": True, "skill": False}
    assert Play("topgun", "mission-7").table.charts.on("elevation")
    organiser.post(EDITOR, {"elevation": "0", "skill": "1"})
    assert not SwitchDefault.objects.exists()


def test_players_read_the_charts_and_cannot_change_them(client, db):
    for address in ("/club/", "/club/charts/", "/club/stand-ins/", "/club/charts.json"):
        assert client.get(address).status_code == 200
    for address in (EDITOR, f"{EDITOR}landing/", "/club/import-charts/", "/club/backups/", "/club/organisers/"):
        assert (client.get(address).status_code, client.post(address).status_code) == (302, 403)


@pytest.mark.parametrize("address", ["chess/", "topgun/nothing/", "topgun/landing/?row=x", "topgun/aircraft/?copy="])
def test_an_unknown_game_chart_or_row_is_not_found(organiser, address):
    assert organiser.get(f"/club/charts/{address}").status_code == 404
