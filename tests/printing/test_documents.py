"""Every document on both papers, and what each may show."""

import re
from dataclasses import replace

import pytest
from django.test import Client

from companion.club import chart_edits
from companion.models import ChartEdit
from companion.play.club_charts import charts_changed
from companion.printing.order_forms import IN_A_GAME, orders_for
from companion.rules.charts import AIRCRAFT
from companion.rulesets import RULESETS
from tests.cast import Play
from tests.printing.pages import Printout
from tests.printing.test_sheets import both_papers, every_game, game_with_hard_names
from tests.twins import normalised

pytestmark = pytest.mark.django_db
AIDS = [
    (key, name)
    for key, ruleset in RULESETS.items()
    for name in orders_for(ruleset)
    if name not in ("sheet", "sheets", "charts", "card", "mission-pack", "set-up-map", "mat")
]


def page(address, client=None, **query):
    response = (client or Client()).get(address, query)
    assert response.status_code == 200, response.text[-600:]
    return response.text


@both_papers
@pytest.mark.parametrize(("rules", "name"), AIDS)
def test_every_page_of_an_aid_has_a_check_ruler(rules, name, paper):
    printout = Printout(f"/print/{rules}/{name}.pdf", paper=paper).check()
    assert printout.text.count("then measure") == len(printout.pages)


@every_game
@both_papers
def test_a_pack_holds_the_whole_evening_whatever_the_names(rules, paper):
    play = game_with_hard_names(rules)
    text = Printout(f"{play.url}mission-pack.pdf", play.browser(), paper=paper).check().text
    charts = [chart.title for chart in play.ruleset.paper.excerpt(play.table).charts if chart.rows]
    assert len(charts) >= 4
    for part in ("Set-up and forces", "Result slip", "quick reference", *charts):
        assert part in text


@every_game
def test_the_large_print_reference_names_every_type_and_has_room_for_the_clubs_own(rules):
    ruleset, own = RULESETS[rules], "W" * chart_edits.LONGEST_TITLE
    types = ruleset.charts[AIRCRAFT]
    figures = {column: figure.value for column, figure in types.rows[0].figures.items()}
    with chart_edits.editing(ruleset):
        chart_edits.save_chart(ruleset, chart_edits.with_own_type(ruleset, types, own, figures))
    text = Printout(f"/print/{rules}/charts.pdf", paper="letter", large=1).check(smallest=12).text
    assert [row.title for row in types if row.title not in text] == []
    assert own in text.replace(" ", "")


@every_game
def test_every_mission_side_and_type_can_be_printed(rules):
    ruleset = RULESETS[rules]
    for mission in (mission for mission in ruleset.missions if mission.forces):
        for side in {entry.side for entry in mission.forces}:
            pack = page(f"/print/{rules}/mission-pack.html", mission=mission.key, side=side)
            assert pack.count('<section class="sheet') == sum(entry.side == side for entry in mission.forces)
    for row in ruleset.charts[AIRCRAFT]:
        assert page(f"/print/{rules}/sheet.html", aircraft=row.key, copies=3).count('<section class="sheet') == 3


def test_a_cowboys_pack_has_its_own_ladder_with_stand_ins_marked():
    pack = page("/print/topgun/mission-pack.html", mission="cowboys-2")
    assert re.findall(r"Cowboys \d: VP", pack) == ["Cowboys 2: VP"]
    assert re.search(r"<b>22†</b><svg.*?</svg> F-18 #4", pack)


def test_a_clubs_figure_reaches_the_reference_marked_but_not_a_game_already_begun():
    play = Play("topgun", "mission-1")
    ChartEdit.objects.create(rules="topgun", chart="rolls", row="splash", column="needs", value=11)
    charts_changed()
    assert re.search(r"Survive a splash</th>\s*<td>11\*</td>", page("/print/topgun/charts.html"))
    assert re.search(r"Survive a splash</th>\s*<td>8†</td>", page(f"{play.url}charts.html"))


def test_only_its_own_sides_pack_shows_a_hidden_plane():
    assert "MiG-28 C" in page("/print/topgun/mission-pack.html", mission="mission-5", side="soviet")
    assert "MiG-28 C" not in page("/print/topgun/mission-pack.html", mission="mission-5", side="american")


def with_a_secret(call_sign, code):
    *seen, hidden = RULESETS["topgun"].mission["mission-5"].forces
    play = Play("topgun", "mission-5", [*seen, replace(hidden, name=call_sign)], phones=1)
    play.do("plot", "MiG-28 A", code=code)
    return play


def as_seen(play, seat, name, **query):
    return normalised(play.game, page(f"{play.url}{name}.html", play.browser(seat), **query))


@pytest.mark.parametrize("name", IN_A_GAME)
def test_two_games_that_differ_in_secrets_give_opponents_and_onlookers_the_same_document(name):
    one, other = with_a_secret("Ghost", "5-3"), with_a_secret("Wraith", "2-4")
    for seat in (1, None):
        for side in ("", "soviet", "all"):
            assert as_seen(one, seat, name, side=side) == as_seen(other, seat, name, side=side)
    assert ("Ghost" in as_seen(one, 2, name)) == (name != "charts")


def test_a_sheet_shows_its_own_seats_sealed_plot():
    assert as_seen(with_a_secret("Ghost", "5-3"), 2, "sheets") != as_seen(with_a_secret("Ghost", "2-4"), 2, "sheets")


def test_a_name_stays_text():
    first, second = RULESETS["topgun"].mission["mission-1"].forces
    play = Play("topgun", "mission-1", [replace(first, name="<b>&", marking="<img src=x>"), second])
    assert "<b>& F-14 Tomcat" in Printout(f"{play.url}sheets.pdf").text
    assert "&lt;b&gt;&amp;" in page(f"{play.url}counters.html")
    assert "<img src=x" not in page(f"{play.url}mission-pack.html") + page(f"{play.url}print/")


@pytest.mark.parametrize(
    ("address", "status", "words"),
    [
        ("topgun/sheet.pdf?copies=201", 400, "from 1 to 200"),
        ("topgun/sheet.pdf?copies=0", 400, "from 1 to 200"),
        ("topgun/sheet.html?copies=²", 400, "whole number"),
        ("topgun/sheet.pdf?aircraft=sopwith", 400, "f-14"),
        ("topgun/charts.pdf?paper=a3", 400, "a4, letter"),
        ("topgun/mission-pack.pdf?mission=free-flight-deck", 400, "mission-1"),
        ("topgun/mission-pack.pdf?side=swiss", 400, "american, soviet, all"),
        ("hex-mat.pdf?width=30ft&height=30ft", 400, "the most is 200"),
        ("hex-mat.pdf?hex=0in", 400, "from 5mm"),
        ("hex-mat.pdf?hex=5mm&width=6ft&height=6ft", 400, "the most is 110,000"),
        ("hex-mat.pdf?hex=2", 400, "such as 1in"),
        ("hex-mat.pdf?width=nanin", 400, "such as 22in"),
        ("hex-mat.pdf?width=1e9mm", 400, "such as 22in"),
        ("hex-mat.pdf?hex=10in&height=5in", 400, "at least one hex"),
        ("hex-mat.pdf?hex=1cm&numbers=1", 400, "15mm or more"),
        ("chess/sheet.pdf", 404, "no such game"),
        ("topgun/turn-templates.pdf", 404, "no such document"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(address, status, words):
    response = Client().get(f"/print/{address}")
    assert response.status_code == status
    assert words in response.text


def test_the_paper_chosen_on_the_print_page_serves_addresses_that_name_none():
    client = Client()
    assert "size: 210.000mm" in page("/print/topgun/sheet.html", client)
    client.get("/print/?paper=letter")
    assert "size: 215.900mm" in page("/print/topgun/sheet.html", client)
    assert "size: 210.000mm" in page("/print/topgun/sheet.html", client, paper="a4")


@pytest.mark.parametrize(
    ("rules", "rungs"),
    [
        ("gnatz", [("1†", "An enemy jet shot down")]),
        ("squadron", [("1†", "Zero"), ("1†", "Kate"), ("1†", "F4F Wildcat"), ("2†", "Destroyer")]),
        ("jetcopter", [("1†", "Small jetcopter"), ("2†", "Standard jetcopter"), ("1†", "A car or bike")]),
    ],
)
def test_a_game_with_no_chart_of_vp_still_has_a_ladder_in_its_pack(rules, rungs):
    assert re.findall(r"<p>\s*<b>([^<]+)</b>([^<]+)<br><svg", page(f"/print/{rules}/mission-pack.html")) == rungs


def test_a_plane_has_one_number_in_both_sides_packs():
    packs = [page("/print/topgun/mission-pack.html", mission="cowboys-3", side=side) for side in ("american", "soviet")]
    forces = [pack.split('<section class="forces">')[1].split("</section>")[0] for pack in packs]
    american, soviet = (set(re.findall(r"<b>(\d+)</b>([^<]+)", listed)) for listed in forces)
    assert soviet < american
    assert len(american - soviet) == 2
