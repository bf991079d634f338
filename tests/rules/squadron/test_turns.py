"""What a game remembers from turn to turn, who it waits for, and how it ends."""

import random
from collections import Counter

import pytest

from companion.rules.missions import Entry
from companion.rules.refusals import Forbidden, Refusal
from companion.rules.squadron import sheet
from companion.rules.squadron.aircraft import TYPES, flies
from companion.rules.squadron.missions import FREE
from companion.rules.squadron.rulebook import RULEBOOK
from tests.cast import AMBUSH_ACTIONS, Play
from tests.rules.squadron.games import allied, fly, game, japanese, shoot
from tests.twins import all_that_is_shown


def test_a_loop_and_its_roll_carry_across_turns():
    play = game(allied("hurricane"), japanese("zero"))
    fly(play, "Hurricane", stunt="loop", facing=5)
    play.do("next")
    assert "Hurricane is 1″ short of its Loop." in play.prompts()
    with pytest.raises(Forbidden, match="needs an order to finish its Loop"):
        play.do("next")
    fly(play, "Hurricane")
    assert "Loop at 1″, to face 5 o'clock. Up to level 4. Inverted for another 2″." in play.log()
    play.do("next")
    play.do("next")
    assert "Hurricane has rolled upright." in play.log()
    assert sheet.attitude(play["Hurricane"]) == (4, 0, 0, None)


@pytest.mark.parametrize(("switches", "level"), [([], 3), (["climbs_add_up"], 4)])
def test_a_turn_with_no_order_breaks_a_climb(switches, level):
    play = game(japanese("kate"), allied("wildcat"), switches=switches)
    fly(play, "Kate", "climb")
    play.do("next")
    assert "Kate has had 1 of 2 climb orders." in play.prompts()
    play.do("next")
    fly(play, "Kate", "climb")
    assert play["Kate"].count("level") == level


def test_an_order_entered_again_replaces_the_first_until_the_aircraft_has_fired():
    play = game(japanese("zero"), allied("wildcat"))
    fly(play, "Zero", "climb")
    fly(play, "Zero", "dive")
    assert play["Zero"].count("level") == 2
    shoot(play, "Zero", "F4F", {"hit": 0}, range=6)
    assert not play.offered("order", "Zero")


def test_a_stall_must_be_rolled_before_anything_else():
    play = game(japanese("zero", level=6), allied("wildcat", level=6))
    fly(play, "Zero", "climb")
    assert not play.offered("fire", "Zero")
    for early in (lambda: play.do("next"), lambda: shoot(play, "F4F", "Zero")):
        with pytest.raises(Forbidden, match="Zero must roll for its stall"):
            early()
    play.do("stall", "Zero", {"stall": 6})
    assert play["Zero"].count("level") == 3


def test_a_crash_scores_for_the_enemy_side_and_leaves_no_last_shot():
    play = game(japanese("zero", level=2), allied("wildcat"))
    with pytest.raises(Forbidden, match="crashes"):
        fly(play, "Zero", "dive")
    fly(play, "Zero", "dive", force=True)
    (score,) = play.table.scores.values()
    assert (score.side, score.plane, score.vp, score.kills) == ("allied", 0, 1, 0)
    assert not play.offered("fire", "Zero")


def test_among_three_sides_a_crash_that_nobody_caused_scores_nothing():
    play = game(japanese("zero"), allied("wildcat"), Entry("third", "hurricane"))
    fly(play, "Zero", "stall")
    play.do("stall", "Zero", {"stall": 2})
    assert (play["Zero"].destroyed, play.table.scores) == (True, {})


def test_an_aircraft_that_lands_is_out_of_the_fight_until_it_takes_off_again():
    play = game(japanese("zero", level=2), japanese("kate"), allied("wildcat"))
    fly(play, "Zero", "land")
    assert (play["Zero"].status, play["Zero"].fate) == ("landed", "returned")
    play.do("next")
    play.do("start-up", "Zero")
    fly(play, "Zero", "climb")
    assert "Airborne at level 2." in play.log()


def test_the_fight_goes_on_while_a_bomber_has_a_load_and_a_target():
    play = game(japanese("kate", level=2), allied("destroyer", aa=1))
    play.do("next")
    play.do("torpedo", "Kate", {"strike": 3})
    assert play.offered("aa", "Destroyer")
    play.do("next")
    assert (play.table.over, play.table.winner) == (True, "")


def test_adjusting_damage_or_status_keeps_the_score_in_step():
    play = game(japanese("peggy"), allied("wildcat"))
    play.do("adjust", "Peggy", what="damage", value=0)
    assert (play["Peggy"].destroyed, play.table.vp("allied")) == (True, 3)
    play.do("adjust", "Peggy", what="status", value="flying")
    assert (play["Peggy"].count("damage"), play["Peggy"].fate, play.table.vp("allied")) == (1, "damaged", 0)
    play.do("adjust", "Peggy", what="damage", value=3)
    play.do("adjust", "Peggy", what="level", value=0)
    assert (play["Peggy"].fate, play["Peggy"].count("level")) == ("returned", 1)


def test_own_phones_wait_for_every_order_and_then_for_every_seat():
    play = game(japanese("zero"), allied("wildcat"), allied("boat"), phones=1)
    fly(play, "Zero", "climb")
    assert (play["Zero"].count("level"), play.offered("next", seat=2)) == (3, False)
    fly(play, "F4F")
    play.do("next", seat=2)
    assert (play["Zero"].count("level"), play.offered("order", "Zero")) == (4, False)
    play.do("next", seat=2)
    assert (play.table.turn, play.prompts(2)) == (1, "Waiting for Japanese.")
    play.do("next", seat=1)
    assert (play.table.turn, play.table.phase) == (2, "orders")


def test_a_seat_on_paper_holds_nobody_up_and_the_host_enters_its_orders():
    play = game(japanese("zero"), allied("wildcat"), phones=1)
    play.put_on_paper(2)
    fly(play, "Zero")
    play.do("next")
    fly(play, "F4F", "dive", seat=1)
    play.do("next")
    assert (play.table.turn, play["F4F"].count("level")) == (2, 2)


def test_a_seat_cannot_order_anothers_aircraft():
    play = game(japanese("zero"), allied("wildcat"), phones=1)
    with pytest.raises(Refusal, match="flown by Allied"):
        fly(play, "F4F", seat=1)


@pytest.mark.django_db
@pytest.mark.parametrize(
    "secret",
    [{"turn": -3, "stunt": "loop", "facing": 4}, {"pitch": "stall"}, {"pitch": "climb", "turn": 4, "force": True}],
    ids=["loop", "stall", "forced"],
)
def test_games_that_differ_only_in_a_secret_order_look_the_same_to_the_opponent_and_a_spectator(secret):
    plain, other = (Play("squadron", "starter", phones=1) for _ in range(2))
    for play, order in ((plain, {}), (other, secret)):
        play.browser(1)
        play.browser(2)
        fly(play, "Wildcat A", **order)
    forms = ("order/?plane=1", "order/?plane=4")
    for seat in (1, None):
        assert all_that_is_shown(plain, seat, *forms) == all_that_is_shown(other, seat, *forms)
    assert plain.log(2) != other.log(2)
    for play in (plain, other):
        play.do("next", force=True)
    assert plain.log(None) != other.log(None)


def random_game(seed, taken):
    """Five types at various heights, and some targets. Yields the table after each action."""
    rng = random.Random(seed)
    kinds = rng.sample(list(filter(flies, TYPES)), 5)
    forces = [
        Entry(FREE.sides[n % 2].key, row.key, options={"level": rng.randint(1, 4)}) for n, row in enumerate(kinds)
    ]
    forces += [japanese("cruiser", aa=2), allied("destroyer"), allied("aa")]
    play = game(*forces, phones=seed % 2, secret=str(seed))
    for command in play.play_out(seed, most=1500):
        taken[command.action] += 1
        yield play.table


def test_random_games_keep_their_books_straight_and_use_every_action():
    taken = Counter()
    for table in (table for seed in range(10) for table in random_game(seed, taken)):
        for plane in table.planes:
            assert 1 <= sheet.level(plane) <= plane.type.whole("ceiling")
            assert plane.count("damage") or plane.destroyed
            assert plane.destroyed == (f"kill {plane.number}" in table.scores) == (plane.fate == "killed")
        assert sum(table.vp(side.key) for side in table.sides) == sum(
            plane.tracks["damage"].capacity for plane in table.planes if plane.destroyed
        )
    assert set(taken) == {rule.key for rule in RULEBOOK.rules} - AMBUSH_ACTIONS
