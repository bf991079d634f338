import re
from dataclasses import replace
from itertools import islice

import pytest
import zxingcpp

from companion.printing.sheets import sheets_of
from companion.rules.charts import AIRCRAFT
from companion.rules.pieces import LONGEST_NAME, Shown
from companion.rulesets import RULESETS
from tests.cast import Play
from tests.printing.pages import Printout
from tests.twins import fetch

pytestmark = pytest.mark.django_db
every_game = pytest.mark.parametrize("rules", RULESETS)
both_papers = pytest.mark.parametrize("paper", ["a4", "letter"])
NAMES = ["W" * LONGEST_NAME, "Żółć Błyskawica", "Щука Жуковский", "零戦の撃墜王" * 5]


def game_with_hard_names(rules):
    mission = [mission for mission in RULESETS[rules].missions if mission.forces][-1]
    forces = [mission.forces[0], mission.forces[-1]] * 2
    return Play(rules, mission.key, [replace(e, name=n, marking=n) for e, n in zip(forces, NAMES, strict=True)])


@every_game
@both_papers
def test_blank_sheets_share_one_page(rules, paper):
    printout = Printout(f"/print/{rules}/sheet.pdf", paper=paper, copies=RULESETS[rules].paper.per_page).check()
    assert len(printout.pages) == 1


@every_game
@both_papers
def test_a_large_print_sheet_for_a_type_has_a_page_to_itself(rules, paper):
    kind = RULESETS[rules].charts[AIRCRAFT].rows[0]
    printout = Printout(f"/print/{rules}/sheet.pdf", paper=paper, aircraft=kind.key, copies=2, large=1)
    assert len(printout.check(smallest=10.9).pages) == 2
    assert kind.title in printout.text


@every_game
@both_papers
def test_a_games_sheets_hold_any_name_and_a_code_that_opens_the_game(rules, paper):
    play = game_with_hard_names(rules)
    printout = Printout(f"{play.url}sheets.pdf", play.browser(), paper=paper).check()
    for name in NAMES:
        assert name.replace(" ", "") in printout.text.replace(" ", "")
    codes = {code.text for code in zxingcpp.read_barcodes(printout.picture(dpi=200))}
    assert codes == {f"http://club.test:8000{play.url}"}


def test_a_top_gun_sheet_shows_the_dice_flown_and_starts_again_after_turn_20():
    play = Play("topgun", "mission-3", phones=1)
    table = play.table

    def sheet_on(turn):
        flown = replace(table, turn=turn).write(1, "plot", {"code": "3-2R", "climb": 0}, Shown.OPEN)
        (drawn,) = sheets_of(play.ruleset, flown, flown.planes[:1])
        return re.findall(r">([^<>]+)</text>", drawn[drawn.index('class="dice"') :])

    assert sheet_on(7)[:20] == [str(turn) for turn in range(1, 21)]
    assert sheet_on(21)[:20] == [str(turn) for turn in range(21, 41)]
    assert sheet_on(7)[-3:] == sheet_on(21)[-3:] == ["3", "2", "R"]


@every_game
def test_the_sheets_of_a_game_well_under_way_still_fit(rules):
    mission = [mission for mission in RULESETS[rules].missions if mission.forces][-1]
    play = Play(rules, mission.key, [mission.forces[0], mission.forces[-1]] * 2, phones=1)
    before = fetch(play, 1, "sheets.html")
    list(islice(play.play_out(), 50))
    assert fetch(play, 1, "sheets.html") != before
    Printout(f"{play.url}sheets.pdf", play.browser(), paper="letter", side="all").check()
