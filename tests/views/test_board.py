"""What the board puts first, folds, and makes a moment of."""

import random
import re
from html import unescape

import pytest

from companion.play import autopilot
from companion.rules.dice import RollNeeded
from companion.rules.gnatz import initiative
from companion.rules.missions import Entry
from companion.rulesets import RULESETS
from tests.cast import HTMX, MemoryPlay, Play
from tests.rules.reich.sky import shoot_down, sky

pytestmark = pytest.mark.django_db
SURE = {"weapon": "ir", "hex": "0_4", "angle": 0}


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def found(pattern, play, seat=1, page=""):
    board = play.browser(seat).get(play.url + page, headers=HTMX).text
    return [words(part) for part in re.findall(pattern, board, re.DOTALL)]


def highlights(play, seat=1):
    return found(r'<p[^>]*class="highlight[^>]*>(.*?)</p>', play, seat)


def next_thing(play, seat=1):
    return found(r'<ul class="prompts next"[^>]*>(.*?)</ul>', play, seat)


def form(play, action, who, **choices):
    query = {"plane": play[who].number, **choices}
    return play.browser().get(f"{play.url}do/{action}/", query, headers=HTMX).text


def in_combat(mission):
    play = Play("topgun", mission, phones=1)
    for plane in play.table.planes:
        play.do("plot", plane.number, code="5-4")
    play.do("next")
    return play


def test_a_hit_and_a_kill_are_told_to_the_victim_in_the_second_person_and_go_with_an_undo():
    play = in_combat("mission-2")
    play.do("fire", 1, target=3, rolls={"to-hit": 9, "damage": 6})
    victim, killer = play[3].name, play[2].name
    assert highlights(play, 1) == highlights(play, None) == [f"Hit {victim} takes a hit"]
    assert highlights(play, 2) == [f"You are hit {victim} takes a hit"]
    play.do("fire", 2, target=3, rolls={"to-hit": 9, "damage": 12})
    assert highlights(play, 1) == [f"Kill {killer} destroys {victim}"]
    assert highlights(play, 2) == [f"You are down {killer} destroys {victim}"]
    play.undo(1)
    assert highlights(play, 2) == [f"You are hit {victim} takes a hit"]


def test_a_hit_stays_with_its_victim_for_the_turn_but_never_stands_over_the_firers_next_miss():
    play = in_combat("mission-2")
    play.do("fire", 1, target=3, rolls={"to-hit": 9, "damage": 6})
    play.do("fire", 2, target=3, rolls={"to-hit": 2})
    play.do("fire", 3, target=1, rolls={"to-hit": 2})
    assert (len(highlights(play, 1)), len(highlights(play, 2))) == (0, 1)
    play.do("next", seat=1)
    play.do("next", seat=2)
    assert (play.table.turn, highlights(play, 2)) == (2, [])


def test_a_correction_is_no_hit():
    play = Play("topgun", "mission-1")
    play.do("adjust", 1, what="top_end", value=3)
    assert (play[1].count("top_end"), highlights(play)) == (3, [])


@pytest.mark.parametrize("rules", RULESETS)
def test_every_game_shows_a_hit_or_a_kill_and_its_ending(rules):
    play = Play(rules, RULESETS[rules].missions[0].key)
    for _ in play.play_out(seed=3):
        if any(told.startswith(("Hit", "Kill")) for told in highlights(play)):
            break
    else:
        pytest.fail("No hit was shown.")
    play.do("end", result=play.table.sides[0].key, force=True)
    assert found(r'<p class="win[^>]*>(.*?)</p>', play) == ["Victory"]


def test_each_phone_is_told_whether_it_won():
    play = Play("topgun", "mission-1", phones=1)
    play.do("end", result="soviet")
    assert [found(r'<p class="win[^>]*>(.*?)</p>', play, seat) for seat in (1, 2)] == [["You lose"], ["You win"]]


def test_a_winner_is_told_of_a_last_loss_in_the_third_person():
    play = sky(["p-47", "p-51"], "me109g", phones=1, kind=Play)
    shoot_down(play, "me109g", "p-47")
    assert highlights(play)[0].startswith("You are down")
    play.do("end", result="allies", force=True)
    assert highlights(play) == ["Kill me109g destroys p-47"]


def test_gnatz_lists_its_jets_in_order_of_initiative_on_every_phone():
    play = Play("gnatz", "starter", phones=1)
    rng = random.Random(1)
    while play.table.phase != "move":
        play.perform(*autopilot.choose("gnatz", play.table, rng))
    for seat in (1, 2):
        assert found(r'class="whose">\s*<b>(.*?)</b>', play, seat) == [jet.name for jet in initiative.order(play.table)]


def test_an_unarmed_gnatz_jet_has_no_fire_button():
    play = Play("gnatz", "courier")
    rng = random.Random(1)
    while play.table.phase != "move":
        play.perform(*autopilot.choose("gnatz", play.table, rng, avoid=["leave"]))
    courier, escort = (
        found(rf'aria-label="{name}"[^>]*>(.*?)</article>', play)[0].split() for name in ("Courier", "Ember")
    )
    assert "Fire" in escort
    assert "Fire" not in courier


def test_one_planes_prompts_share_the_dock_and_many_of_a_kind_fold():
    play = Play("topgun", "cowboys-4")
    for firer, target in ((1, 11), (1, 12), (2, 11), (3, 11), (4, 11)):
        play.do("lock", firer, target=target)
    play.do("next")
    (first,) = next_thing(play)
    assert re.findall(r"(F-14 .): is (MiG-28 .)", first) == [("F-14 A", "MiG-28 A"), ("F-14 A", "MiG-28 B")]
    assert found(r"<summary>(.*?)</summary>", play) == ["3 more like F-14 A: F-14 B, F-14 C and F-14 D"]


def test_a_choice_that_is_only_on_offer_is_never_the_next_thing():
    play = Play("topgun", "mission-3")
    play.do("tail", "Iceman", target="MiG-21 B")
    play.do("next")
    assert "Iceman is tailing MiG-21 B" in found(r'<ul class="prompts">(.*?)</ul>', play)[0]
    assert next_thing(play) == []


def test_one_phone_opens_the_next_form_only_in_a_run_and_own_phones_always():
    one, own = Play("topgun", "mission-2"), Play("topgun", "mission-2", phones=1)
    assert 'id="action"' not in one.post("plot", 1, code="5-4").text
    assert 'name="run"' in one.post("plot", 2, code="5-4", run=1).text
    assert 'id="action"' in own.post("plot", 1, code="5-4").text


@pytest.mark.parametrize(
    ("switches", "code", "said"),
    [
        ((), "3-4", "forward 2, turn right, forward 2†"),
        ((), "6-6", "Immelman: forward 1, turn about"),
        (("printed_charts",), "3-4", "Turn"),
        (("printed_charts",), "3-2", "forward 1, turn right, forward 1"),
    ],
)
def test_one_phone_shows_a_move_in_words_in_the_list_and_the_dock(switches, code, said):
    play = Play("topgun", "mission-3", switches=switches)
    play.do("plot", 1, code=code)
    assert found(r'<span class="words">(.*?)</span>', play) == [said, said]


def test_a_shot_that_cannot_miss_asks_only_for_its_damage():
    play = Play("topgun", "cowboys-1")
    drawn = form(play, "fire", "F-14 A", target=7, **SURE)
    assert ("Cannot miss" in drawn, "roll-to-hit" in drawn, "roll-damage" in drawn) == (True, False, True)
    play.do("fire", "F-14 A", target=7, rolls={"damage": 4}, **SURE)
    assert "(IR missile): cannot miss. Hit. Damage 4" in play.log()


def test_a_shot_that_can_miss_by_one_is_still_rolled():
    with pytest.raises(RollNeeded, match="To hit"):
        MemoryPlay("topgun", "cowboys-1").do("fire", "F-14 B", target=7, **SURE | {"angle": 1})


def test_a_sure_shot_takes_a_programs_roll_and_shows_no_dice_of_the_apps():
    given, rolled = MemoryPlay("topgun", "cowboys-1"), MemoryPlay("topgun", "cowboys-1")
    given.do("fire", "F-14 A", target=7, rolls={"to-hit": 2, "damage": 4}, **SURE)
    assert given[7].count("top_end") == 4
    rolled.do("fire", "F-14 A", target=7, auto=True, **SURE)
    assert [roll.name for roll in rolled.dice if roll.faces] == ["damage"]


def test_a_sure_gnatz_missile_goes_straight_to_its_location():
    play = MemoryPlay("gnatz", RULESETS["gnatz"].missions[0].key)
    play.do("scramble", rolls={"skill": 3, "altitude": 7, "skill-2": 3, "altitude-2": 7})
    play.do(
        "fire", "Anvil", target="Cinder", weapon="laim", range=1, altitude_gap=0, rolls={"location": 4, "damage": 1}
    )
    assert "It cannot miss: a hit." in play.log()


def test_a_volley_that_all_hits_says_so_before_its_damage_is_asked():
    play = Play("squadron", "free", [Entry("allied", "hurricane"), Entry("japanese", "peggy")])
    drawn = words(form(play, "fire", 1, target=2, range=2, clock=6, gap=0))
    assert "all 8, with no roll Cannot miss" in drawn
    play.do("fire", 1, target=2, range=2, clock=6, gap=0, rolls={"damage": 0})
    assert "8 that cannot miss: 8 hit" in play.log()


def test_the_landing_shows_its_total_and_the_fuel_left():
    play = Play("topgun", "cowboys-1")
    play.do("adjust", "A-6 A", what="top_end", value=2)
    for plane in play.table.planes_of("american"):
        play.do("leave", plane.number, edge="far")
    play.do("next")
    assert "Fuel 14 turns left" in found(r'<article[^>]*aria-label="A-6 A">(.*?)</article>', play)[0]
    assert re.search(r"Needs 7\+.* −3 .* −1 Total −4", words(form(play, "land", "A-6 A", seas=1)))


@pytest.mark.parametrize(("facing", "place"), [("0", (1, 0)), ("1", (4, 1)), ("3", (1, 8)), ("9", (1, 0))])
def test_the_arc_turns_to_the_planes_facing(facing, place):
    drawn = form(Play("topgun", "mission-3"), "fire", 1, facing=facing)
    four_ahead = re.search(r'--right:(\d+);--down:(\d+)">\s*<input[^>]*value="0_4"', drawn)
    assert tuple(map(int, four_ahead.groups())) == place


def test_tailing_has_its_picture_unless_it_would_be_a_guess_at_the_printed_chart():
    ours, printed = (Play("topgun", "mission-3", switches=on) for on in ((), ("printed_charts",)))
    assert [form(play, "tail", 1).count("<figure") for play in (ours, printed)] == [2, 0]


def test_a_reich_card_leads_with_what_would_down_the_plane():
    play = Play("reich", RULESETS["reich"].missions[0].key)
    play.do("other-damage", "Mustang", wing=17)
    card = found(r'aria-label="Mustang">.*?</header>(.*?)</article>', play)[0]
    assert card.startswith("3 more to the wing would down it")


@pytest.mark.parametrize(("germans", "others"), [(["me109g", "me109k"], ["Other attacks"]), ("me109g", [])])
def test_a_last_shot_is_the_docks_only_fire_button(germans, others):
    play = sky("p-47", germans, kind=Play)
    shoot_down(play, "p-47", "me109g")
    seat = play["me109g"].seat
    assert next_thing(play, seat)[0].endswith("still has its shot this turn. Fire")
    assert found(r'<button[^>]*class="attack"[^>]*>(.*?)</button>', play, seat) == others


def test_the_table_screen_lists_the_kills_newest_first():
    play = Play("topgun", "cowboys-1", switches=("terrain",))
    play.do("fire", "F-14 A", target=7, rolls={"damage": 7}, **SURE)
    play.do("terrain", "A-6 B")
    (feed,) = found(r'<section class="kills"[^>]*>(.*?)</section>', play, None, "screen/")
    assert feed == "Kills Turn 1 A-6 B lost Turn 1 F-14 A ➜ MiG-28 A"
