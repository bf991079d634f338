from dataclasses import replace

import pytest
import zxingcpp

from companion.rules.charts import AIRCRAFT
from companion.rules.pieces import LONGEST_NAME
from companion.rulesets import RULESETS
from tests.cast import Play
from tests.printing.pages import Printout

pytestmark = pytest.mark.django_db
every_game = pytest.mark.parametrize("rules", [key for key, ruleset in RULESETS.items() if ruleset.paper])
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
