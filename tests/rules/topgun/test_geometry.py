"""Hexes, moves and sights, with no game around them."""

import math
import random
from itertools import product

import pytest

from companion.rules.charts import Figure
from companion.rules.sources import Source
from companion.rules.topgun.charts import CHARTS
from companion.rules.topgun.maneuvers import CODES, Plot
from companion.rules.topgun.positions.flight import fly
from companion.rules.topgun.positions.hexes import Hex, Position, line_touches, turned
from companion.rules.topgun.positions.mat import Mat, Peak
from companion.rules.topgun.positions.sight import arc_numbers, sight
from companion.rules.topgun.positions.words import move_in_words

at = Position.read
MIDDLE = Hex(40, 40)


@pytest.mark.parametrize(
    ("start", "code", "end"),
    [
        ("1010N", "5-4", "1006N"),
        ("1010N", "3-2", "1109NE"),
        ("1010N", "3-2R", "1109SE"),
        ("1010N", "3-2W", "1109N"),
        ("1010N", "2-2R", "0909SW"),
        ("1010N", "6-1", "0809N"),
        ("1010N", "6-1R", "0809NW"),
        ("1010N", "6-6R", "1009SW"),
        ("1110NE", "5-3", "1408NE"),
        ("1010S", "6-6", "1011N"),
    ],
)
def test_a_plot_fixes_the_move(start, code, end):
    assert str(fly(at(start), Plot.read(code), CHARTS).end) == end


@pytest.mark.parametrize(
    ("start", "code", "edge"),
    [("0202NW", "5-3", "west"), ("1002N", "5-2", "north"), ("1002N", "5-1", ""), ("1920SE", "5-1", "east")],
)
def test_the_edge_that_a_move_leaves_by(start, code, edge):
    assert Mat().edge_left_by(fly(at(start), Plot.read(code), CHARTS).hexes) == edge


def test_a_path_may_stray_off_the_mat_if_it_ends_on_it():
    flight = fly(at("0110NW"), Plot.read("4-3"), CHARTS)
    strays = [place for place in flight.hexes if not Mat().holds(place)]
    assert strays
    assert Mat().edge_left_by(flight.hexes) == ""


def seen(plane, target, charts=CHARTS):
    return sight(at(plane), at(target), charts)


@pytest.mark.parametrize(("target", "figures"), [("1006S", (4, 10, 2, 5)), ("1108NE", (3, 9, 5, 3))])
def test_the_rulebooks_two_examples(target, figures):
    found = seen("1010N", target)
    assert (found.range, found.gun, found.missile, found.angle.value) == figures


def test_directly_astern_is_tailing_ir_zone_and_jet_wash_but_no_near_collision():
    found = seen("1010N", "1009N")
    assert (found.tailing, found.ir_zone, found.jet_wash, found.collision) == (True, True, True, False)
    assert found.angle == (0, Source.STAND_IN)


def test_a_plane_facing_the_other_way_is_in_the_ir_zone_but_not_the_wash():
    found = seen("1010S", "1009N")
    assert (found.tailing, found.ir_zone, found.jet_wash) == (False, True, False)


def test_two_abreast_have_no_shot_and_nearly_collide():
    found = seen("1010N", "1210N")
    assert (found.arc_hex, found.gun, found.missile, found.collision) == ("", 0, 0, True)


@pytest.mark.parametrize(("other", "collides"), [("1210N", False), ("1009S", True), ("1010SE", True), ("1008S", False)])
def test_the_house_rule_for_near_collisions(other, collides):
    assert seen("1010N", other, CHARTS.with_switches("nose_to_nose")).collision is collides


def test_a_clubs_own_charts_are_the_ones_read():
    arc = CHARTS["firing-arc"].with_figures({("0_5", "gun"): Figure(12, Source.CLUB)})
    paths = CHARTS["maneuvers"].with_figures({("3-3", "path"): Figure("R F F F", Source.CLUB)})
    angles = CHARTS["angle-by-facing"].with_figures({("0", "ahead"): Figure(1, Source.CLUB)})
    charts = CHARTS.with_chart(arc).with_chart(paths).with_chart(angles)
    assert (seen("1010N", "1005N", charts).gun, seen("1010N", "1005N", charts).angle.value) == (12, 1)
    assert str(fly(at("1010N"), Plot.read("3-3"), charts).end) == "1309NE"


def test_the_arc_as_drawn_is_the_arc_as_read():
    plane = at("2020SW")
    hexes = [Hex(*place) for place in product(range(10, 31), repeat=2)]
    read = {place: sight(plane, place.facing(0), CHARTS).missile for place in hexes}
    assert {place: number for place, number in read.items() if number} == arc_numbers(plane, "missile", CHARTS)


def swung(position, hexsides):
    return MIDDLE.shifted(*turned(MIDDLE.offset_to(position.hex), hexsides)).facing(position.facing + hexsides)


def mirrored(position):
    east, north = MIDDLE.offset_to(position.hex)
    return MIDDLE.shifted(-east, north).facing(-position.facing)


def shifted(position, east, north):
    return position.hex.shifted(east, north).facing(position.facing)


def near_the_middle(rng):
    return Position(rng.randint(37, 43), rng.randint(37, 43), rng.randrange(6))


def rearrangements(rng):
    hexsides, east = rng.randrange(1, 6), rng.randint(-9, 9)
    north = east + 2 * rng.randint(-5, 5)
    return [lambda position: swung(position, hexsides), lambda position: shifted(position, east, north)]


def test_sights_and_lines_of_fire_survive_turning_shifting_and_mirroring_the_mat():
    rng = random.Random(1)
    for _ in range(1500):
        places = plane, target, peak = [near_the_middle(rng) for _ in range(3)]
        expected = sight(plane, target, CHARTS)._replace(arc_hex="")
        for move in (*rearrangements(rng), mirrored):
            assert sight(move(plane), move(target), CHARTS)._replace(arc_hex="") == expected
            assert line_touches(*(move(place).hex for place in places)) == line_touches(plane.hex, target.hex, peak.hex)


def mirror_image(plot):
    if plot.turns:
        return plot._replace(red=5 - plot.red)
    if plot.special in ("Roll", "Scissors"):
        return plot._replace(white=plot.white + (1 if plot.white % 2 else -1))
    return plot._replace(stack={"R": "W", "W": "R", "": ""}[plot.stack])


def test_every_move_survives_turning_shifting_and_mirroring_the_mat():
    rng = random.Random(2)
    for code, stack in product(CODES, ("", "R", "W")):
        plot, start = Plot.read(code + stack), near_the_middle(rng)
        end = fly(start, plot, CHARTS).end
        for move in rearrangements(rng):
            assert fly(move(start), plot, CHARTS).end == move(end)
        assert fly(mirrored(start), mirror_image(plot), CHARTS).end == mirrored(end)


def centre(place):
    return 1.5 * place.column, place.depth * math.sqrt(3) / 2


def test_a_line_meets_the_hexes_that_a_ruler_would():
    """Every point of a line lies in the hex whose centre is nearest."""
    rng = random.Random(3)
    hexes = [Hex(*place) for place in product(range(36, 45), repeat=2)]
    for _ in range(25):
        start, end = near_the_middle(rng).hex, near_the_middle(rng).hex
        (x, y), (to_x, to_y) = centre(start), centre(end)
        points = [(x + (to_x - x) * step / 60, y + (to_y - y) * step / 60) for step in range(61)]
        crossed = {min(hexes, key=lambda place: math.dist(centre(place), point)) for point in points}
        touched = {place for place in hexes if line_touches(start, end, place)}
        assert crossed <= touched
        assert all(min(math.dist(centre(place), point) for point in points) < 1.05 for place in touched)


def test_a_line_along_a_hexside_is_blocked_from_either_side():
    for peak in ("1110", "1111"):
        assert Mat(peaks=(Peak(Hex.read(peak), 3),)).blocks(Hex(10, 10), Hex(12, 10), level=3)
    assert not Mat(peaks=(Peak(Hex(11, 10), 3),)).blocks(Hex(10, 10), Hex(12, 10), level=4)


@pytest.mark.parametrize(
    ("code", "climb", "words"),
    [
        ("3-4", 0, "forward 2, turn right, forward 2"),
        ("5-3W", -2, "forward 3, turn left, dive 2"),
        ("6-1", 0, "slip left 2"),
        ("6-6", 1, "forward 1, turn about, climb 1"),
        ("4-1R", 0, "turn right, forward 1, turn right twice"),
        ("4-1W", 0, "turn right, forward 1"),
    ],
)
def test_a_move_in_words(code, climb, words):
    assert move_in_words(Plot.read(code, climb), CHARTS) == words


@pytest.mark.parametrize("text", ["", "101N", "1010", "1010E", "1010NN", "١٠١٠N"])
def test_what_is_not_a_position(text):
    with pytest.raises(ValueError, match="not a position"):
        at(text)
