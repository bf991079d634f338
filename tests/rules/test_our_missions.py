"""Our own missions for the four games whose rulebooks have none."""

from dataclasses import replace

import pytest

from companion.play import autopilot
from companion.rules.arrivals import Arrival
from companion.rules.awards import Award
from companion.rules.conditions import CONDITIONS, OPENED_FIRE, STATES, Planes, TurnReached
from companion.rules.games import RULEBOOKS
from companion.rules.missions import Formation, Reminder, SideBriefing, parts_of
from companion.rules.outcomes import OUTCOMES
from companion.rules.pieces import Status
from companion.rules.refusals import Forbidden
from companion.rules.scoring import Bonus, Ladder
from companion.rules.standing_orders import FireHeld
from tests.cast import MemoryPlay
from tests.rules.test_mission_terms import QUIET

GAME_OF = {
    "courier": "gnatz",
    "provocation": "gnatz",
    "anchorage": "squadron",
    "last-flight-in": "squadron",
    "extraction": "jetcopter",
    "salvage": "jetcopter",
    "straggler": "reich",
    "two-waves": "reich",
}
MISSIONS = [RULEBOOKS[rules].mission[key] for key, rules in GAME_OF.items()]


def begin(key):
    return MemoryPlay(GAME_OF[key], key)


def wait(play, turn=99):
    """Play on with no shot fired and nobody bailing out, until that turn begins or the game ends."""
    while not play.table.over and play.table.turn < turn:
        offered = {action.key for action, plane in autopilot.offers(play.ruleset.key, play.view()) if not plane}
        play.do(min(QUIET & offered, key=lambda action: action == "next"), auto=True, force=True)


def tell(play, story):
    """Each event is a turn to wait for, or a plane's name and what becomes of it."""
    for event in story:
        if isinstance(event, int):
            wait(play, event)
        else:
            name, _, status = event.rpartition(" ")
            play.do("adjust", name, what="status", value=status)


@pytest.mark.parametrize(
    ("key", "story", "winner", "verdict", "turn"),
    [
        ("courier", ["Courier destroyed"], "red", "The Courier was shot down.", 1),
        ("courier", [9, "Courier left"], "blue", "The Courier got through.", 9),
        ("courier", ["Gannet destroyed", "Heron destroyed"], "blue", "The last side flying.", 1),
        ("courier", [], "red", "The Courier ran out of time.", 12),
        ("provocation", ["Otter destroyed", "Kettle destroyed"], "blue", "Ahead on points, 3 VP† to 2.", 8),
        ("provocation", ["Kettle destroyed", "Otter destroyed"], "red", "Ahead on points, 3 VP† to 2.", 8),
        ("provocation", [], "", "Level on 0 VP.", 8),
        ("anchorage", ["Cruiser destroyed"], "allied", "The cruiser was sunk.", 1),
        ("anchorage", ["Zero A destroyed", "Fuel dump destroyed"], "allied", "Ahead on points, 2 VP† to 1.", 12),
        ("anchorage", ["Fuel dump destroyed"], "", "Level on 1 VP†.", 12),
        ("anchorage", [], "japanese", "Ahead on points, 1 VP† to 0.", 12),
        ("last-flight-in", [8, "Peggy A landed", "Peggy B landed"], "japanese", "Both Peggys landed.", 8),
        ("last-flight-in", ["Peggy A destroyed", "Peggy B destroyed"], "allied", "Both Peggys were lost.", 1),
        ("last-flight-in", [], "allied", "No supplies came in time.", 12),
        ("last-flight-in", ["Peggy A landed", "Peggy B destroyed"], "allied", "More kills, 1 to 0.", 1),
        ("last-flight-in", ["Peggy A landed", "Hurricane destroyed"], "japanese", "More kills, 1 to 0.", 12),
        ("last-flight-in", ["Peggy A landed"], "", "The sides lost as many planes as each other.", 12),
        ("extraction", ["Usher landed", 2, "Usher flying", "Usher left"], "ops", "The witness was flown out.", 2),
        ("extraction", ["Usher landed", "Usher left"], "outlaws", "The Ops left without the witness.", 1),
        ("extraction", ["Usher landed", 2, "Usher destroyed"], "outlaws", "The witness has no way out.", 2),
        ("extraction", ["Wasp destroyed", "Buzzard destroyed"], "ops", "No Outlaw was left to stop the Ops.", 1),
        ("extraction", [], "outlaws", "The Ops ran out of time.", 10),
        ("salvage", ["Dividend left"], "corporation", "Ahead on points, 4 VP† to 2.", 1),
        ("salvage", [], "nomads", "Ahead on points, 2 VP† to 0.", 8),
        ("straggler", ["Tail-end destroyed"], "luftwaffe", "The straggler was brought down.", 1),
        ("straggler", [9, "Tail-end left"], "allies", "The straggler reached the coast.", 9),
        ("straggler", ["Dora destroyed", "Zerstörer left"], "allies", "No German was left to give chase.", 1),
        ("straggler", ["Dora destroyed", "Zerstörer destroyed", "Tail-end destroyed"], "", "The bomber fell", 1),
        ("straggler", [], "", "The bomber was lost to sight in cloud.", 12),
        ("two-waves", ["Able destroyed", "Baker destroyed", "Charlie destroyed"], "luftwaffe", "The whole box", 1),
        ("two-waves", ["Able destroyed", "Baker destroyed"], "luftwaffe", "Ahead on points, 10 VP† to 2.", 10),
        ("two-waves", ["Able destroyed"], "", "Level on 4 VP†.", 10),
        ("two-waves", [], "allies", "Ahead on points, 6 VP† to 0.", 10),
    ],
)
def test_each_verdict_can_be_reached(key, story, winner, verdict, turn):
    play = begin(key)
    tell(play, story)
    wait(play)
    assert (play.table.winner, play.table.verdict[: len(verdict)], play.table.turn) == (winner, verdict, turn)


def test_the_outlaws_win_the_salvage_by_downing_the_hauler():
    play = begin("salvage")
    play.do("adjust", "Dividend", what="status", value="destroyed", by=play["Crowbar"].number)
    play.do("cargo-falls", "Dividend", outcome="wrecked")
    wait(play)
    assert (play.table.winner, play.table.verdict) == ("outlaws", "Ahead on points, 4 VP† to 2.")


@pytest.mark.parametrize("key", GAME_OF)
def test_random_players_finish_on_their_own_phones(key):
    play = MemoryPlay(GAME_OF[key], key, phones=1)
    assert "fire" in [command.action for command in play.play_out(seed=2)]


@pytest.mark.parametrize(
    ("key", "story", "late", "turn"),
    [
        ("anchorage", [], "Zero C", 5),
        ("last-flight-in", [], "Lightning", 5),
        ("extraction", [3, "Usher landed"], "Tick", 4),
        ("straggler", [], "Spitfire", 4),
        ("two-waves", [], "Schwalbe", 5),
        ("two-waves", ["Able destroyed"], "Sturmbock", 2),
    ],
)
def test_reserves_arrive_when_the_briefing_says(key, story, late, turn):
    play = begin(key)
    tell(play, [*story, turn - 1])
    assert play[late].status is Status.RESERVE
    wait(play, turn)
    assert play[late].flying


def shoot(play, firer, target, **more):
    wait_for_initiative(play)
    play.do("fire", firer, target=target, weapon="cannon", range=5, rolls={"hit": 1}, altitude_gap=0, **more)


def wait_for_initiative(play):
    while play.table.phase != "move":
        play.do("scramble" if play.table.phase == "scramble" else "initiative", auto=True)


def test_the_alert_jet_comes_two_turns_after_blue_fires():
    play = begin("courier")
    shoot(play, "Ember", "Heron", force=True)
    wait(play, 2)
    assert not play["Ibis"].flying
    wait(play, 3)
    assert play["Ibis"].flying


def test_blue_holds_fire_until_red_attacks_which_costs_red():
    play = begin("provocation")
    assert "The Blue side must hold fire. It is cleared once Red attacks, or in turn 4." in play.prompts()
    wait_for_initiative(play)
    with pytest.raises(Forbidden, match="The Blue side must hold fire"):
        shoot(play, "Javelin", "Otter")
    play.do("bomb", "Otter")
    assert "hold fire" not in play.prompts()
    wait(play)
    assert (play.table.winner, play.table.vp("blue")) == ("blue", 2)


@pytest.mark.parametrize("rules", sorted(set(GAME_OF.values())))
def test_an_order_to_hold_fire_stops_a_shot_in_each_game(rules):
    play = MemoryPlay(rules, "starter")
    before = play.table
    for command in play.play_out(seed=2):
        if command.action == "fire" and not command.force:
            break
        before = play.table
    order = FireHeld(before.plane(command.plane).side, TurnReached(999), "Wait for it.")
    play.table = replace(before, own_mission=replace(before.terms, special_rules=(order,)))
    with pytest.raises(Forbidden, match="must hold fire"):
        play.perform(1, command)


def test_an_attack_in_turn_4_costs_red_nothing():
    play = begin("provocation")
    wait(play, 4)
    wait_for_initiative(play)
    play.do("bomb", "Otter")
    assert (bool(play["Otter"].marker(OPENED_FIRE)), play.table.vp("blue")) == (True, 0)


def test_the_last_red_jet_is_told_to_withdraw_until_it_has():
    play = begin("provocation")
    tell(play, ["Otter destroyed"])
    assert "withdraw" not in play.prompts()
    tell(play, ["Nettle destroyed"])
    assert "Mallet must withdraw. Red has lost two jets." in play.prompts()


@pytest.mark.parametrize("mission", MISSIONS, ids=GAME_OF)
def test_each_is_marked_as_ours_briefs_every_side_and_sketches_every_plane_that_starts(mission):
    play = begin(mission.key)
    assert "Kneeboard's own" in mission.origin
    assert [each.side for each in mission.side_briefings] == [side.key for side in mission.sides]
    sketched = sorted(spot.plane.number for spot in play.ruleset.paper.sketch(play.table).spots)
    assert sketched == [plane.number for plane in play.table.planes if plane.status is not Status.RESERVE]


@pytest.mark.parametrize(
    ("key", "rows"),
    [("straggler", ["fighter", "bomber"]), ("two-waves", ["fighter", "survivor"])],
)
def test_a_pack_lists_only_the_usual_vp_that_its_mission_gives(key, rows):
    play = begin(key)
    assert [row.key for row in play.ruleset.paper.ladders(play.table)[0]] == rows


def test_between_them_they_use_all_of_the_shared_vocabulary():
    parts = [part for mission in MISSIONS for part in parts_of(mission)]
    terms = {*CONDITIONS, *OUTCOMES, Arrival, Award, Bonus, Formation, Ladder, Reminder, SideBriefing}
    picked = [part for part in parts if isinstance(part, Planes)]
    states = {state for rules in GAME_OF.values() for state in RULEBOOKS[rules].state}
    assert terms | set(RULEBOOKS["gnatz"].special_rules) <= {type(part) for part in parts}
    assert {state for planes in picked for state in planes.states} == states >= set(STATES)
    assert all(any(getattr(planes, member) for planes in picked) for member in ("side", "type", "name", "number"))


@pytest.mark.parametrize(
    ("rules", "types", "options"),
    [
        ("gnatz", set(), {"skill", "ecm", "altitude", "bombs", "laim"}),
        ("squadron", {"cruiser", "ground", "aa", "avenger", "peggy"}, {"level", "load", "aa"}),
        ("jetcopter", {"small", "standard", "large"}, {"bombs", "spikes", "mines", "oil", "smoke", "cargo"}),
        ("reich", {"me410-bk5", "fw190a8-r8", "me262", "fw190d", "spitfire-ix"}, {"wgr21", "r4m", "formation"}),
    ],
)
def test_each_games_pair_brings_its_own_special_equipment(rules, types, options):
    forces = [entry for mission in MISSIONS if GAME_OF[mission.key] == rules for entry in mission.forces]
    assert types <= {entry.type for entry in forces}
    assert options <= {name for entry in forces for name in entry.options}
