"""Packs and cards hold only what is used, on few pages, and none of them half empty."""

import re
from dataclasses import replace

import pytest

from companion.models import ChartEdit, SwitchDefault
from companion.play.club_charts import charts_changed
from companion.printing.ladders import ladders_of
from companion.printing.order_forms import GameInHand, MissionPack
from companion.printing.sheets import mission_table
from companion.rules.charts import AIRCRAFT
from companion.rules.missions import Entry
from companion.rules.pieces import Seat
from companion.rules.view import view_for
from companion.rulesets import RULESETS
from companion.rulesets.drawing import box_rows
from tests.printing.pages import MM, Printout
from tests.printing.test_documents import page
from tests.printing.test_sheets import both_papers

pytestmark = pytest.mark.django_db
WELL_USED = 0.6


def words(html):
    """The words of a document's reference."""
    return " ".join(re.sub(r"<[^>]*>", " ", html.split('<div class="reference')[1]).split())


def reference_for(rules, mission, forces=None, switches=None):
    ruleset = RULESETS[rules]
    table = mission_table(ruleset, ruleset.mission[mission], ruleset.charts, forces)
    if switches is not None:
        table = replace(table, charts=table.charts.with_switches(*switches))
    order = MissionPack({"side": "all"}, ruleset, GameInHand(table, ""))
    return words(order.fill().html(order.paper))


@pytest.mark.parametrize(
    ("mission", "switches", "used", "unused"),
    [
        (
            "mission-1",
            [],
            ["5-6", "6 or more", "Lose 3 Top End"],
            ["6-1", "issile", "Tailing", "fuel", "Skill"],
        ),
        ("mission-3", ["skill"], ["Immelman", "Tailing", "fuel", "firer"], ["wash", "lock-on", "Landing", "IR"]),
        ("mission-4", [], ["two missiles"], ["fuel", "kill level", "Skill", "Control Sheet"]),
        ("mission-5", ["bailing"], ["Heavy rain", "Eject", "MiG-28"], ["Moderate", "MiG-21", "Elevation", "Aero"]),
        ("mission-7", ["elevation", "terrain"], ["Split S", "Climb", "peak", "Landing"], ["Eject", "Night", "points"]),
        ("cowboys-1", ["skill", "battletech"], ["Skill points", "Flamer", "Combat Fuel"], ["Climb", "F-18"]),
        ("mission-6", ["printed_charts"], ["Damage"], ["Maneuver Chart", "Firing arc"]),
    ],
)
def test_a_top_gun_pack_has_the_rules_of_its_level_and_options(mission, switches, used, unused):
    reference = reference_for("topgun", mission, switches=switches)
    assert [each for each in used if each not in reference] == []
    assert [each for each in unused if each in reference] == []


@pytest.mark.parametrize(
    ("rules", "types", "options", "starter_only"),
    [
        ("squadron", ["zero", "wildcat"], {}, ["Kate", "Bombs hit on", "Torpedo hits", "Anti-aircraft", "on a ship"]),
        ("reich", ["p-47", "me109g"], {}, ["Sturmbock", "Ramming", "Me262", "R4M hit", "Wgr21:", "high roll"]),
        ("jetcopter", ["small", "small"], {}, ["Chain gun", "bomb", "Slung cargo", "Spikes", "Crew of 3", "Turret"]),
        ("gnatz", ["interceptor"] * 2, {"laim": 0, "maim": 0}, ["LAIM", "MAIM"]),
    ],
)
def test_a_pack_leaves_out_the_types_and_weapons_that_nobody_has(rules, types, options, starter_only):
    sides = RULESETS[rules].mission["free"].sides
    forces = [Entry(side.key, type, options=options) for side, type in zip(sides, types, strict=False)]
    starter, plain = reference_for(rules, "starter"), reference_for(rules, "free", forces)
    assert [each for each in starter_only if each not in starter] == []
    assert [each for each in starter_only if each in plain] == []


def test_a_gnatz_pack_leaves_victory_to_its_briefing_and_rolls_for_skill_only_if_it_must():
    courier, provocation = (reference_for("gnatz", mission) for mission in ("courier", "provocation"))
    assert "last side flying" not in courier + provocation
    assert "Before the first turn" in provocation
    ready = [Entry(side, "interceptor", options={"skill": "ace", "altitude": 5}) for side in ("blue", "red")]
    assert "Before the first turn" not in reference_for("gnatz", "free", ready)


def boxes_by_row(rules, mission, side):
    ruleset = RULESETS[rules]
    view = view_for(mission_table(ruleset, ruleset.mission[mission], ruleset.charts), Seat(0, side, ""))
    return {rung.title: rung.boxes for _, rungs in ladders_of(ruleset.paper, view) for rung in rungs}


@pytest.mark.parametrize(
    ("rules", "mission", "side", "row", "boxes"),
    [
        ("topgun", "last-ditch", "soviet", "An SU-22 off the far edge", 3),
        ("topgun", "the-needle", "american", "An A-7 off the far edge", 2),
        ("topgun", "the-needle", "american", "The MiG-23 survives", 1),
        ("gnatz", "courier", "blue", "An enemy jet shot down", 3),
        ("squadron", "anchorage", "japanese", "Avenger", 2),
        ("jetcopter", "salvage", "outlaws", "Each Nomad not destroyed", 2),
        ("jetcopter", "salvage", "outlaws", "A car or bike", 6),
        ("reich", "two-waves", "allies", "A bomber survives, in some missions", 3),
    ],
)
def test_a_row_of_victory_points_has_a_box_for_each_chance(rules, mission, side, row, boxes):
    assert boxes_by_row(rules, mission, side)[row] == box_rows(boxes)


def test_no_row_is_kept_for_other_types_when_there_are_none():
    assert not [row for row in boxes_by_row("gnatz", "provocation", "blue") if "other type" in row]


def test_a_hidden_planes_type_is_not_in_the_other_sides_reference():
    packs = (page("/print/topgun/mission-pack.html", mission="cowboys-3", side=side) for side in ("american", "soviet"))
    assert ["F-18" in words(pack) for pack in packs] == [True, False]


@pytest.mark.parametrize(
    ("rules", "mission", "paper", "pages"),
    [
        ("topgun", "mission-1", "letter", 2),
        ("topgun", "mission-3", "a4", 4),
        ("topgun", "cowboys-1", "letter", 5),
        ("topgun", "the-needle", "a4", 4),
        ("topgun", "the-needle", "letter", 5),
        ("squadron", "anchorage", "a4", 3),
        *((rules, "starter", "letter", 3) for rules in ("gnatz", "squadron", "jetcopter", "reich")),
    ],
)
def test_a_pack_is_short_and_no_page_is_half_empty(rules, mission, paper, pages):
    printout = Printout(f"/print/{rules}/mission-pack.pdf", mission=mission, paper=paper).check()
    assert len(printout.pages) == pages
    assert min(printout.filled()) > WELL_USED


@both_papers
@pytest.mark.parametrize("level", RULESETS["topgun"].paper.levels)
def test_each_level_of_top_gun_has_a_card_of_two_sides(level, paper):
    printout = Printout("/print/topgun/card.pdf", level=level, paper=paper).check()
    assert len(printout.pages) == 2
    assert min(printout.filled()) > WELL_USED
    for part in ("Sequence of play", "Firing arc", "Damage", "Maneuver Chart"):
        assert part in printout.text
    assert ("Immelman" in printout.text) == (level != "flight-school")
    assert ("Landing" in printout.text) == (level == "flight-deck")


@pytest.mark.parametrize("rules", [key for key, ruleset in RULESETS.items() if not ruleset.paper.levels])
def test_the_whole_reference_of_a_game_with_one_level_fits_one_card(rules):
    ruleset = RULESETS[rules]
    printout = Printout(f"/print/{rules}/charts.pdf", paper="letter").check()
    assert len(printout.pages) <= 2
    assert min(printout.filled()) > WELL_USED
    charts = [chart.title for chart in ruleset.charts if chart.key not in ruleset.paper.off_reference]
    types = [row.title for row in ruleset.charts[AIRCRAFT]]
    assert [title for title in (*charts, *types) if title not in printout.text] == []


def test_a_card_has_the_clubs_figures():
    ChartEdit.objects.create(rules="topgun", chart="rolls", row="school", column="needs", value=8)
    ChartEdit.objects.create(rules="topgun", chart="school-damage", row="3", column="lost", value=4)
    charts_changed()
    card = words(page("/print/topgun/card.html"))
    assert "roll of 8* or more" in card
    assert "3 Lose 4 Top End*" in card


def test_the_slip_has_an_empty_box_for_each_call_sign_that_a_pen_can_use():
    slip = page("/print/topgun/mission-pack.html", mission="mission-3").split('class="slip"')[1]
    assert re.search(r"<td>Maverick, F-14 Tomcat</td>\s*<td></td>\s*<td></td>", slip)
    printout = Printout("/print/topgun/mission-pack.pdf", mission="mission-1", paper="letter")
    runs = list(printout.runs(printout.pages[0]))
    player, call_sign, kills = (next(r for r in runs if r.text.startswith(w)) for w in ("Player", "Pilot", "Kills"))
    assert min(call_sign.left - player.left, kills.left - call_sign.left) > 36 * MM
    first, second = (run for run in runs if run.text in ("American", "Soviet") and run.top < player.top)
    assert first.top - second.top > 7 * MM


def test_a_pack_has_one_log_at_most():
    packs = (page("/print/topgun/mission-pack.html", mission=mission) for mission in ("mission-1", "cowboys-4"))
    assert [pack.count("Log of the game") for pack in packs] == [0, 1]


def test_large_print_does_not_end_on_a_scrap():
    assert min(Printout("/print/reich/charts.pdf", paper="letter", large=1).filled()) > 0.5


def test_a_card_with_every_house_rule_has_those_of_its_level_and_still_two_sides():
    for switch in RULESETS["topgun"].switches:
        SwitchDefault.objects.create(rules="topgun", switch=switch.key, on=True)
    charts_changed()
    assert "House rules" not in page("/print/topgun/card.html", level="flight-school")
    printout = Printout("/print/topgun/card.pdf", level="flight-deck", paper="letter").check()
    assert "Both sides land" in printout.text
    assert len(printout.pages) == 2
