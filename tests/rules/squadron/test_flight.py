"""Orders, one move at a time."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules.squadron.aircraft import TYPES, flies
from companion.rules.squadron.flight import Attitude, Order, Pitch, Stunt, fly, speed, turn_points

LEVEL, CLIMB, DIVE = Order(), Order(Pitch.CLIMB), Order(Pitch.DIVE)
LOOP, SPLIT_S = Order(stunt=Stunt.LOOP), Order(stunt=Stunt.SPLIT_S)


def flights(type, level, *orders, add_up=False):
    now, flown = Attitude(level), []
    for order in orders:
        flown.append(fly(TYPES[type], now, order, add_up))
        now = flown[-1].end
    return flown


def levels(*args, **options):
    return [flight.end.level for flight in flights(*args, **options)]


@pytest.mark.parametrize(
    ("type", "pitch", "points"), [("zero", "level", 6), ("wildcat", "level", 3), ("avenger", "climb", 0)]
)
def test_turn_points_are_distance_over_turn_factor_rounded_down(type, pitch, points):
    assert turn_points(TYPES[type], Pitch(pitch)) == points


def test_spare_inches_do_not_carry_over_to_the_next_turn():
    *_, legal, illegal = flights("wildcat", 3, *[Order(turn=3)] * 3, Order(turn=-4))
    assert legal.words == "Fly 5″, turning 30° right at 1.5″, 3″ and 4.5″."
    assert (legal.objection, illegal.objection) == ("", "A move of 5″ allows at most 3 points.")


def test_a_devastator_gains_a_level_on_its_third_climb_order():
    assert levels("devastator", 2, *[CLIMB] * 6) == [2, 2, 3, 3, 3, 4]


def test_climb_orders_count_only_in_a_row_unless_the_house_rule_adds_them_up():
    assert levels("kate", 2, CLIMB, LEVEL, CLIMB) == [2, 2, 2]
    assert levels("kate", 2, CLIMB, LEVEL, CLIMB, add_up=True) == [2, 2, 3]


def test_taking_off_is_a_straight_climb_for_the_full_count():
    assert levels("avenger", 1, CLIMB, CLIMB, CLIMB) == [1, 1, 2]
    for order in (LEVEL, DIVE, Order(Pitch.CLIMB, 1), Order(Pitch.CLIMB, stunt=Stunt.LOOP)):
        assert flights("zero", 1, order)[0].objection == "Taking off is a straight climb."


def test_a_hurricane_takes_two_turns_to_loop_and_rolls_in_the_third():
    first, second, third = flights("hurricane", 3, LOOP, LOOP, LEVEL)
    assert first.words == "Fly 5″ straight. Loop in another 1″."
    assert (second.loop_at, second.end) == (1, Attitude(4, inverted_for=4))
    assert (third.roll_at, third.end) == (2, Attitude(4))


def test_a_diving_hurricane_loops_at_once_and_keeps_its_level():
    (flight,) = flights("hurricane", 6, Order(Pitch.DIVE, stunt=Stunt.LOOP, facing=4))
    assert flight.words == "Fly 8″ straight. Loop at 6″, to face 4 o'clock. Inverted for another 4″."
    assert flight.end.level == 6


def test_a_loop_left_out_of_an_order_starts_again():
    assert [flight.loop_at for flight in flights("hurricane", 3, LOOP, LEVEL, LOOP)] == [None] * 3


def test_an_inverted_aircraft_cannot_begin_another_loop():
    assert flights("zero", 3, LOOP, LOOP)[1].objection == "It must roll upright first."


def test_a_split_s_loses_a_level_and_comes_out_upright():
    assert flights("zero", 3, SPLIT_S)[0].end == Attitude(2)


@pytest.mark.parametrize("order", [LOOP, SPLIT_S])
def test_bombers_fly_no_aerobatics(order):
    assert flights("kate", 3, order)[0].objection == "The Kate cannot loop or fly a Split S."


def test_climbing_at_the_ceiling_stalls_on_the_spot():
    (flight,) = flights("devastator", 4, Order(Pitch.CLIMB))
    assert (flight.stalls, flight.distance, flight.end.level) == (True, 0, 4)


def test_looping_at_the_ceiling_stalls_where_the_loop_would_be():
    (flight,) = flights("zero", 6, Order(turn=6, stunt=Stunt.LOOP))
    assert (flight.stalls, flight.distance, flight.turns_at, flight.end) == (True, 5, [1, 2, 3, 4, 5], Attitude(6))


@pytest.mark.parametrize("order", [DIVE, SPLIT_S])
def test_reaching_level_1_without_landing_is_a_crash(order):
    assert flights("zero", 2, order)[0].crashes


def test_landing_is_a_straight_dive_from_level_2():
    (landing,) = flights("zero", 2, Order(Pitch.LAND))
    assert (landing.distance, landing.end.level, landing.crashes, landing.objection) == (7, 1, False, "")
    for level, order in ((3, Order(Pitch.LAND)), (2, Order(Pitch.LAND, 1))):
        assert flights("zero", level, order)[0].objection == "Landing is a straight dive from level 2."


ORDERS = st.builds(Order, st.sampled_from(Pitch), st.integers(-9, 9), st.sampled_from(Stunt), st.integers(4, 8))


@given(st.sampled_from([row.key for row in TYPES if flies(row)]), st.lists(ORDERS, max_size=12), st.booleans())
def test_even_forced_orders_keep_within_the_move_and_the_ceiling(type, orders, add_up):
    for flight in flights(type, 3, *orders, add_up=add_up):
        assert 1 <= flight.end.level <= TYPES[type].whole("ceiling")
        assert flight.stalls or flight.distance == speed(TYPES[type], flight.order.pitch)
        assert all(0 <= (at or 0) <= flight.distance for at in (*flight.turns_at, flight.loop_at, flight.roll_at))
        assert flight.words.endswith(".")
