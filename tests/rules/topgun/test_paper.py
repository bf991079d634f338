"""The printed record sheet."""

from companion.rulesets.drawing import box_rows
from companion.rulesets.topgun.record_sheet import TURNS, record_sheet
from tests.rules.topgun.sorties import memory_duel


def crosses_off(play, used):
    _, boxes = record_sheet(play.table, play["Blue"])["fuel"]
    return boxes == box_rows(10, used, TURNS, 4.3)


def test_fuel_is_crossed_off_only_for_moves_that_have_been_made():
    play = memory_duel(fuel=10)
    assert crosses_off(play, 0)
    play.next(2)
    assert crosses_off(play, 2)
    play.do("plot", "Blue", code="5-4")
    assert crosses_off(play, 3)
