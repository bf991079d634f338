from fractions import Fraction

import pytest
from icepool import d6

from companion.rules.charts import ChartError, Figure, roll_chart, whole
from companion.rules.dice import Dice, RollNeeded
from companion.rules.odds import at_least, percent
from companion.rules.refusals import Refusal
from companion.rules.sources import Source, weakest


def one_die_chart(*spans):
    return roll_chart("test", "Test", 1, [whole("n", "N", 0, 9)], [(a, b, [n]) for a, b, n in spans], Source.PRINTED)


@pytest.mark.parametrize("dice", range(1, 5))
def test_odds_agree_with_icepool(dice):
    assert all(at_least(needs, dice) == (dice @ d6).probability(">=", needs) for needs in range(-1, 27))


def test_rounding_never_makes_a_certainty():
    chances = (Fraction(0), Fraction(1, 1296), Fraction(7, 12), Fraction(1295, 1296), Fraction(1))
    assert [percent(chance) for chance in chances] == ["0%", "<1%", "58%", ">99%", "100%"]


def test_a_roll_chart_rejects_gaps_and_overlaps():
    with pytest.raises(ChartError, match="a gap at 4"):
        one_die_chart((1, 3, 0), (5, 6, 1))
    with pytest.raises(ChartError, match="an overlap at 3"):
        one_die_chart((1, 3, 0), (3, 6, 1))


def test_a_chart_rejects_a_figure_of_the_wrong_kind_and_names_its_cell():
    with pytest.raises(ChartError, match="Test, 2: N must be a whole number from 0 to 9"):
        one_die_chart((1, 6, 0)).with_figures({("2", "n"): Figure(True, Source.CLUB)})


def test_equal_rolls_read_as_a_span_and_a_modified_roll_reads_the_nearest_end():
    chart = one_die_chart((1, 3, 0), (4, 6, 1))
    assert [title for title, _ in chart.for_reading()] == ["1–3", "4–6"]
    assert (chart.at(-2).key, chart.at(9).key) == ("1", "6")


def test_one_stand_in_makes_a_worked_figure_a_stand_in():
    assert weakest(Source.PRINTED, Source.STAND_IN, Source.CLUB) is Source.STAND_IN


def test_dice_ask_for_the_first_roll_that_they_lack():
    dice = Dice({"hit": 7})
    assert dice.roll("hit", "To hit") == 7
    with pytest.raises(RollNeeded) as asked:
        dice.roll("hit", "To hit again")
    assert asked.value.ask.name == "hit-2"


def test_a_total_that_the_dice_cannot_show_is_refused():
    with pytest.raises(Refusal, match="from 2 to 12"):
        Dice({"hit": 13}).roll("hit", "To hit")


def test_the_apps_dice_are_fair():
    dice = Dice(secret="fixed")
    faces = [dice.roll("any", "Any", 1) for _ in range(3000)]
    assert all(430 < faces.count(face) < 570 for face in range(1, 7))
