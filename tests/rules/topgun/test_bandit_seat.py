"""The bandit at a table with players: what it does, what it waits for, and what it cannot know."""

from dataclasses import replace

import pytest

from companion.rules import bandits, engine, turns
from companion.rules.missions import Entry
from companion.rules.pieces import Fate, Status
from companion.rules.refusals import Refusal
from companion.rules.topgun import sheet
from companion.rules.topgun.bandit import duel
from companion.rules.topgun.charts import CHARTS
from companion.rules.topgun.maneuvers import Handling, Plot
from companion.rules.topgun.missions import US, USSR
from companion.rules.topgun.positions import flight, sight
from companion.rules.topgun.positions.hexes import Position
from companion.rules.topgun.positions.mat import Mat
from companion.rulesets.topgun.prompts import prompts
from tests.rules.topgun.bandit_games import BLUE, DECK, PAIR, PINK, RED, SCHOOL, TRIO, Solo

FAR_APART = ("0320N", "1702S")
RED_ON_BLUES_TAIL = ("1010N", "1013N")
MISS = {"to-hit": 2}


@pytest.mark.parametrize("mission", ["free-flight-school", SCHOOL, DECK])
def test_a_solo_turn_with_no_shot_is_a_plot_and_one_more_tap(mission):
    game = Solo(mission, forces=PAIR).put(*FAR_APART).answer()
    assert game.table.phase == sheet.SET_UP
    game.do("next").answer().do("plot", BLUE, code="5-1").answer()
    assert game.table.turn == 1
    assert "Plots revealed" in game.log
    game.do("next").answer()
    assert game.table.turn == 2
    assert game.plot(RED)
    assert not game.plot(BLUE)


def test_several_players_reveal_for_themselves():
    game = Solo("mission-2", players={US: 2}).begin().answer()
    game.do("plot", 1, code="5-1").do("plot", 2, code="5-1").answer()
    assert game.table.phase == sheet.PLOT


def test_it_accepts_places_that_only_the_host_could():
    game = Solo("mission-1").put("1002S").answer()
    assert turns.is_ready(game.table, game.table.seats[1])


@pytest.mark.parametrize("secret", "abc")
def test_its_plots_do_not_depend_on_whether_or_what_the_player_has_plotted(secret):
    plots = []
    for code in (None, "1-1", "5-6", "6-6"):
        game = Solo(DECK, forces=TRIO, secret=secret).begin("1012N", "0907S", "1308SW")
        if code:
            game.do("plot", BLUE, code=code)
        plots.append(game.answer().did("plot"))
    assert len(plots[0]) == 2
    assert all(each == plots[0] for each in plots)


@pytest.mark.parametrize("side", [US, USSR])
def test_a_hidden_plane_changes_neither_a_plot_nor_its_reason(side):
    lurker = Entry(side, "f-18", "Lurker", options={"hidden": True})
    with_it, without = (Solo(DECK, forces=forces).begin("1012N", "0907S") for forces in ([*PAIR, lurker], PAIR))
    assert with_it.answer().done == without.answer().done != []


def test_the_same_place_gives_the_same_plot_and_another_secret_may_not():
    game = Solo(SCHOOL, forces=PAIR).begin("1012N", "0907S").answer()
    first = game.plot(RED)
    game.put("0303N")
    assert game.plot(RED) is None
    assert game.answer().put("1012N").answer().plot(RED) == first
    others = (Solo(SCHOOL, forces=PAIR, secret=str(n)).begin("1012N", "0907S").answer() for n in range(12))
    assert len({other.plot(RED).data["code"] for other in others}) > 1


def test_its_reason_is_sealed_with_the_plot_and_told_at_the_reveal():
    game = Solo(SCHOOL, forces=PAIR).begin("1012N", "0907S").answer()
    why = game.plot(RED).data["why"]
    assert "Blue" in why
    assert why not in game.log
    assert why not in repr(engine.view(game.table, 1))
    assert sheet.why_of(game[RED], 1) == ""
    game.do("plot", BLUE, code="5-1").answer(**MISS)
    assert f"Red: {why}" in game.log
    assert sheet.why_of(engine.view(game.table, 1).plane(RED), 1) == why


@pytest.mark.parametrize(("code", "way", "columns"), [("2-4", "left", range(5, 11)), ("3-4", "right", range(10, 16))])
def test_it_waits_for_its_hint_and_follows_it(code, way, columns):
    game = Solo(SCHOOL, forces=PAIR).begin(*RED_ON_BLUES_TAIL).answer()
    assert game.done == []
    game.do("plot", BLUE, code=code).answer(**MISS)
    assert [command.action for command in game.done[:2]] == ["hint", "plot"]
    assert f"saw Blue turn {way}" in game.log
    assert game.at(RED).column in columns


def test_its_planes_give_hints():
    game = Solo(SCHOOL, forces=PAIR).begin("1013N", "1010N").answer().do("hint", BLUE)
    assert game[BLUE].record("hint", 1).data["words"] in ("left", "right", "straight")


def test_it_fires_a_missile_only_at_fair_odds():
    assert Solo(SCHOOL, forces=PAIR).after_the_move("1010N", "1014N").answer().did("fire")[0].choices == {
        "target": BLUE,
        "weapon": "missile",
    }
    assert Solo(SCHOOL, forces=PAIR).after_the_move("1010S", "1016N").answer().did("fire") == []


def test_it_fires_back_as_it_goes_down():
    game = Solo(SCHOOL, forces=PAIR).after_the_move("1010S", "1016N").answer()
    game.do("fire", BLUE, rolls={"to-hit": 12, "damage": 7}, target=RED, weapon="missile").answer(**MISS)
    assert game[RED].destroyed
    assert game.did("fire")
    assert not game.table.over


def test_it_thinks_again_when_a_place_is_corrected():
    game = Solo(DECK, forces=PAIR).after_the_move("1010N", "1014N").answer()
    assert game.did("declare")[0].choices == {"target": BLUE, "weapon": "ir"}
    game.put("1018N").answer()
    assert game.did("hold-fire")
    assert game.did("decoys")[-1].choices == {"decoys": "flares"}
    game.put("0303N").answer()
    assert game.did("decoys")[-1].choices == {"decoys": "none"}
    assert game.do("next").table.turn == 2


def test_it_leaves_a_flight_deck_combat_phase_for_the_player_to_end():
    game = Solo(DECK, forces=PAIR).after_the_move("1010N", "1015N").answer().do("next").answer(damage=2)
    assert game.did("roll-shot")
    assert (game.table.turn, game.table.phase) == (1, sheet.COMBAT)
    assert game.do("next").answer()[RED].marker("lock", BLUE) is None, "It fired a missile, so it gains no lock."


def test_it_locks_and_then_fires_by_radar():
    game = Solo(DECK, forces=PAIR).after_the_move("1006S", "1012N").answer().do("next")
    assert game[RED].marker("lock", BLUE)
    game.do("plot", BLUE, code="5-1").do("plot", RED, code="5-1").answer()
    assert game.did("declare")[0].choices["weapon"] == "rg"


def test_it_rolls_for_control_when_told_to_and_recovers():
    game = Solo(DECK, forces=PAIR).after_the_move("0320N", "1010S").answer()
    game.do("overrule", subject=RED, kind="control", holds=True).answer(control=2, facing=1)
    assert game[RED].marker("spin")
    game.do("next").answer().do("plot", BLUE, code="5-1").answer(recovery=9).do("next").answer()
    assert game.did("recover")
    assert game.plot(RED)


def test_it_chooses_damage_and_ejects():
    game = Solo(DECK, "victim_chooses", forces=PAIR).after_the_move("1012N", "1010N")
    game.do("declare", BLUE, target=RED, weapon="gun").answer().do("next")
    assert game.do("roll-shot", BLUE, rolls={"to-hit": 12, "damage": 5}).answer()[RED].count("top_end") == 4
    game = Solo(DECK, "bailing", forces=PAIR).after_the_move("1014N", "1010N")
    game.do("declare", BLUE, target=RED, weapon="ir").answer().do("next")
    game.do("roll-shot", BLUE, rolls={"to-hit": 12, "damage": 7}).answer(eject=9)
    assert game[RED].fate is Fate.EJECTED


@pytest.mark.parametrize(("top_end", "action"), [(6, "land"), (1, "eject")])
def test_it_lands_unless_the_odds_are_hopeless(top_end, action):
    game = Solo(DECK, "bailing", "both_land", forces=PAIR).begin()
    game.table = game.table.set_track(RED, "top_end", top_end).at(sheet.LANDING)
    assert [command.action for command in game.answer().done] == [action]


def test_a_hidden_plane_springs_on_a_tail():
    forces = [*PAIR, Entry(USSR, "mig-28", "Pink", options={"hidden": True})]
    game = Solo(DECK, forces=forces).after_the_move("1010N", "1111N").answer(control=12)
    assert sight.sight(game.at(PINK), game.at(BLUE), CHARTS).tailing
    assert PINK in [command.plane for command in game.did("declare")]


def test_a_hidden_plane_with_no_friend_left_comes_on_at_once():
    forces = [*PAIR, Entry(USSR, "mig-28", "Pink", options={"hidden": True})]
    game = Solo(DECK, forces=forces).begin()
    game.table = game.table.update(RED, status=Status.LEFT)
    assert not game.answer()[PINK].hidden


def test_it_plays_no_turn_away_while_a_player_has_only_a_hidden_plane():
    game = Solo("mission-5", grades={1: "ace"}).begin()
    game.table = game.table.update(3, status=Status.LEFT).update(4, status=Status.LEFT)
    assert (game.answer().table.turn, game.table.phase) == (1, sheet.PLOT)


def test_it_plots_in_the_open_for_a_seat_that_missed_the_reveal():
    game = Solo(SCHOOL, forces=PAIR).begin(*FAR_APART).do("plot", BLUE, code="5-1").do("next", force=True).answer()
    assert "Red flies" in game.log


def on_paper(mission):
    return Solo(mission, forces=[*PAIR, Entry(US, "f-14", "Navy")], players={US: 2}).put_on_paper(2)


def test_it_waits_for_a_paper_planes_move_and_for_its_decoys():
    navy = 3
    game = on_paper(DECK).after_the_move("0320N", "1014N").answer()
    assert game.done == []
    game.do("place", target=navy, at="1010N").answer().do("next").answer()
    assert game.did("declare")
    assert not game.did("roll-shot")
    asked = next(each for each in prompts(engine.view(game.table, 1)) if "What did Navy drop?" in each.text)
    assert len(asked.buttons) == 4
    game.step(1, engine.Command("drop-decoys", navy, {"decoys": "flares"}))
    assert game.answer().did("roll-shot")


def test_it_says_its_hint_aloud_to_a_tailer_on_paper():
    game = on_paper(SCHOOL).begin("0320N", "1010N", "1013N").answer()
    assert "For Navy, on its tail: Red is going" in game.log


def test_it_does_nothing_without_the_radar_and_will_not_play_battletech():
    table = Solo(SCHOOL, forces=PAIR).begin().table
    assert bandits.next_command(table.unnote("mat"), "made up") is None
    with pytest.raises(Refusal, match="BattleTech"):
        Solo(DECK, "battletech", forces=PAIR)


@pytest.mark.parametrize("grade", bandits.GRADES)
def test_the_lookup_is_the_bandit_of_a_game(grade):
    game = Solo(SCHOOL, forces=PAIR, grades={2: grade}).begin("1012N", "0907S")
    table = game.table.set_track(BLUE, "speed", 3).set_track(RED, "speed", 5).set_track(RED, "top_end", 4)
    for seed in range(5):
        # Lots are drawn by the plane's number, and the lookup's is the first.
        view = engine.view(replace(table, turn=duel.TURN), 2)
        view = replace(view, planes=(replace(view.plane(RED), number=1), replace(view.plane(BLUE), number=2)))
        played = view.rulebook.bandit(view, seed).choices
        red, blue = duel.Duellist(game.at(RED), 5, top_end=4), duel.Duellist(game.at(BLUE), 3)
        assert str(duel.choose(CHARTS, Mat(), red, blue, grade, seed).plot) == played["code"] + played["stack"]


@pytest.mark.parametrize("place", ["1005N", "0503NW", "1517SE", "0110S"])
def test_near_an_edge_the_lookups_plot_is_legal_and_stays_on_the_mat(place):
    start, last = Position.read(place), Plot.read("1-6")
    plane, enemy = duel.Duellist(start, 6, no_r=True, last=last), duel.Duellist(Position.read("1010N"), 4)
    for seed in range(10):
        plot = duel.choose(CHARTS, Mat(), plane, enemy, "rookie", seed).plot
        assert not Handling(speed=6, last=last, lost_r=True).objection(plot)
        assert Mat().holds(flight.fly(start, plot, CHARTS).end.hex)


def test_the_lookup_answers_even_when_every_plot_leaves_the_mat():
    trapped, enemy = duel.Duellist(Position.read("0101N"), 6, last=Plot(1, 6)), duel.Duellist(Position(1, 1, 3), 1)
    assert "no room" in duel.choose(CHARTS, Mat(), trapped, enemy, "ace", 0).why
