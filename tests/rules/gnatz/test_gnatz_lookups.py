import icepool
import pytest

from companion.rules.charts import AIRCRAFT, ChartError, Figure
from companion.rules.dice import RollNeeded
from companion.rules.gnatz.charts import CHARTS, WEAPONS
from companion.rules.gnatz.gunnery import Shot, to_hit
from companion.rules.sources import Source
from tests.cast import JSON, look_up
from tests.rules.gnatz.jets import fire, game, jet

# A lookup's page reads the club's charts.
pytestmark = pytest.mark.django_db


def shot(**query):
    return look_up("gnatz", "to-hit", **query)


def test_a_long_shot_at_an_ace_behind_chaff_needs_16_on_three_dice():
    answer = shot(weapon="laim", range=10, altitude_gap=2, deflection=2, ecm=1, target_skill="ace", decoy=1)
    assert (answer["dice"], answer["needs"], answer["chance"]) == (3, 16, "5/108")
    assert [modifier["value"] for modifier in answer["modifiers"]] == [10, 2, 2, 1, 1]


@pytest.mark.parametrize(
    ("weapon", "dice", "needs"), [("laim", 4, 8), ("maim", 3, 8), ("saim", 2, 5), ("cannon", 1, 5)]
)
def test_ecm_counts_against_radar_missiles_only(weapon, dice, needs):
    answer = shot(weapon=weapon, range=5, ecm=3)
    assert (answer["dice"], answer["needs"]) == (dice, needs)


def test_flares_put_seven_hexes_beyond_a_short_range_missile():
    answer = shot(weapon="saim", range=7, decoy=1)
    assert (answer["dice"], answer["needs"], answer["chance"]) == (1, 7, "0")


def test_no_decoy_fools_a_cannon():
    assert shot(weapon="cannon", range=3, decoy=1) == shot(weapon="cannon", range=3)


@pytest.mark.parametrize("weapon", ["laim", "maim", "saim", "cannon"])
def test_only_aces_and_heroes_are_harder_to_hit(weapon):
    skills = ("green", "recruit", "average", "veteran", "ace", "hero")
    assert [shot(weapon=weapon, range=1, target_skill=skill)["needs"] for skill in skills] == [1, 1, 1, 1, 2, 3]


@pytest.mark.parametrize(("weapon", "most"), [("saim", 3), ("cannon", 2)])
def test_deflection_stops_at_three_for_missiles_and_two_for_cannon(weapon, most):
    assert shot(weapon=weapon, range=1, deflection=most)["needs"] == 1 + most
    beyond = shot(weapon=weapon, range=1, deflection=most + 1)
    assert (beyond["needs"], beyond["chance"]) == (None, "0")
    assert f"at most {most}" in beyond["reason"]


@pytest.mark.parametrize("weapon", WEAPONS)
@pytest.mark.parametrize("deflection", range(4))
def test_the_page_and_play_agree_for_the_same_taps(client, weapon, deflection):
    # A missile from any nearer could not miss, and would ask for no roll.
    taps = {"range": 2 if weapon == "cannon" else 5, "deflection": deflection, "altitude_gap": 0}
    play = game(jet("blue", "Anvil"), jet("red", "Cinder", chaff=0, flares=0))
    with pytest.raises(RollNeeded) as needed:
        fire(play, "Anvil", "Cinder", weapon, **taps)
    page = client.get("/rules/gnatz/to-hit/", {"weapon": weapon, **taps})
    assert page.context["quote"] == needed.value.ask.quote


def test_the_page_gives_head_on_cannon_a_roll_and_says_what_was_counted(client):
    quote = client.get("/rules/gnatz/to-hit/", {"weapon": "cannon", "range": 2, "deflection": 3}).context["quote"]
    assert (quote.needs, quote.notes) == (4, ("Cannon deflection counts as 2 at most.",))


def test_nothing_fires_outside_the_arc():
    assert "60° arc" in shot(weapon="laim", range=1, outside_arc=1)["reason"]


@pytest.mark.parametrize("bad", [{"range": -1}, {"range": 1000}, {"ecm": -1}, {"weapon": "bomb"}, {"range": ""}])
def test_bad_input_names_its_field(client, bad):
    response = client.get("/rules/gnatz/to-hit/", {"weapon": "laim", "range": 4, **bad}, headers=JSON)
    assert (response.status_code, list(response.json()["errors"])) == (400, list(bad))


@pytest.mark.parametrize(("weapon", "dice"), [("laim", 4), ("maim", 3), ("saim", 2)])
def test_the_odds_agree_with_icepool(weapon, dice):
    for hexes in range(27):
        for decoy in (False, True):
            expected = ((dice - decoy) @ icepool.d6).probability(">=", hexes)
            assert to_hit(Shot(weapon, hexes, decoy=decoy), CHARTS).chance == expected


def test_a_clubs_dice_reach_the_odds_and_are_owned_up_to():
    charts = CHARTS.with_chart(CHARTS["weapons"].with_figures({("saim", "dice"): Figure(3, Source.CLUB)}))
    quote = to_hit(Shot("saim", 13), charts)
    assert quote.dice == 3
    assert "typed in by the club" in quote.notes[0]


def test_each_location_has_its_stand_in_boxes():
    found = [tuple(look_up("gnatz", "location", roll=roll).values()) for roll in range(1, 7)]
    assert found == [("cockpit", 2), ("left_wing", 4), ("right_wing", 4), ("fuselage", 5), ("engines", 4), ("tail", 3)]
    assert {row.source() for key in ("location", "components") for row in CHARTS[key]} == {Source.STAND_IN}


def test_the_chance_of_a_kill_follows_the_boxes_left():
    def chance(**query):
        return look_up("gnatz", "damage", component="fuselage", **query)["kill_chance"]

    assert [chance(weapon="maim"), chance(weapon="cannon"), chance(weapon="cannon", filled=4)] == ["1/3", "0", "1"]


def test_a_part_with_no_box_left_is_already_a_kill(client):
    page = client.get("/rules/gnatz/damage/", {"weapon": "cannon", "component": "tail", "filled": 7}).text
    assert "Already shot down" in page
    assert "to kill" not in page


def test_the_skill_altitude_and_initiative_rolls_read_as_in_play():
    assert look_up("gnatz", "skill", roll=6) == {"skill": "hero", "defence": 2, "initiative": 2}
    assert look_up("gnatz", "altitude", roll=11) == {"altitude": 11}
    assert look_up("gnatz", "initiative", roll=3, skill="ace") == {"initiative": 4, "modifier": 1}


def test_the_interceptors_ecm_is_printed_and_its_load_is_ours():
    figures = dict(CHARTS[AIRCRAFT]["interceptor"].figures)
    assert figures.pop("ecm") == (0, Source.PRINTED)
    load = {"laim": 2, "maim": 2, "saim": 4, "cannon": 6, "chaff": 3, "flares": 3, "bombs": 0}
    assert figures == {name: (count, Source.STAND_IN) for name, count in load.items()}


def test_a_manoeuvres_speeds_cannot_run_backwards():
    with pytest.raises(ChartError, match="slowest speed is above"):
        CHARTS["manoeuvres"].with_figures({("left", "slowest"): Figure(7, Source.CLUB)})
