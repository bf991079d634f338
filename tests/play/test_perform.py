from dataclasses import replace

import pytest

from companion.models import AircraftType, Game
from companion.play import store, undo
from companion.play.club_charts import charts_changed, club_charts, sync_aircraft_types
from companion.play.perform import Command, Invalid, KeyUsed, NotAllowed, NotFound, Stale, perform
from companion.rules.dice import RollNeeded
from companion.rulesets import RULESETS
from tests.rules.topgun.sorties import Sortie, duel

pytestmark = [pytest.mark.django_db, pytest.mark.postgres]
SHOT = {"target": 2, "weapon": "ir", "hex": 7, "angle": 0}


def test_the_retry_of_a_last_missile_is_not_refused_and_not_fired_twice():
    play = duel()
    play.do("adjust", "Blue", what="ir", value=1)
    command = Command("fire", 1, SHOT, {"to-hit": 2})
    first = perform(play.id, 1, command)
    rows = play.rows()
    assert (perform(play.id, 1, command), play.rows()) == (first, rows)


def test_a_form_drawn_for_another_turn_is_refused_but_not_one_for_a_name():
    play = duel()
    play.next()
    with pytest.raises(Stale, match="now in turn 2"):
        perform(play.id, 1, Command("next", moment="1.fly"))
    perform(play.id, 1, Command("names", 1, {"name": "Jinx"}, moment="1.fly"))
    assert (play.table.turn, play[1].name) == (2, "Jinx")


def test_simultaneous_plots_do_not_refuse_each_other():
    play = duel(phones=1)
    for seat in (1, 2):
        perform(play.id, seat, Command("plot", seat, {"code": "5-3"}, moment="1.plot"))
    assert [bool(plane.records) for plane in play.table.planes] == [True, True, False]


@pytest.mark.parametrize(
    ("seat", "command", "refusal"),
    [
        (1, Command("fire", 1, SHOT, {"to-hit": 12}), RollNeeded),
        (1, Command("fire", 1, {**SHOT, "target": 1}), Invalid),
        (1, Command("fire", 9, SHOT), NotFound),
        (1, Command("warp", 1), NotFound),
        (1, Command("land", 1), NotAllowed),
        (None, Command("next"), NotAllowed),
    ],
)
def test_an_action_that_stops_changes_nothing(seat, command, refusal):
    play = duel()
    before = play.rows(), play.game.log.count()
    with pytest.raises(refusal):
        perform(play.id, seat, command)
    assert (play.rows(), play.game.log.count()) == before


def test_a_posted_game_cannot_change():
    play = duel()
    play.next()
    Game.objects.update(posted=True)
    for attempt in (play.next, play.undo):
        with pytest.raises(NotAllowed, match="reopen"):
            attempt()


def test_an_app_roll_cannot_be_fished_for_by_undo_or_by_another_target_or_weapon():
    play = duel()
    first = play.do("fire", "Blue", auto=True, **SHOT).dice[0]
    play.undo()
    again = play.do("fire", "Blue", auto=True, **{**SHOT, "target": 3, "weapon": "gun"}).dice[0]
    assert again == first
    assert play.log().count(f"rolls {first[2]}.") == 2


def test_app_rolls_differ_by_game_turn_and_plane():
    def rolls(secret):
        play, thrown = Sortie("mission-2", secret=secret), []
        for _ in range(2):
            for plane in (1, 2):
                thrown.append(tuple(play.do("fire", plane, {"damage": 7}, auto=True, target=3).dice[0][3]))
            play.next()
        return thrown

    assert len(set(rolls("a"))) > 2
    assert rolls("a") == rolls("a") != rolls("b")


def set_club_top_end(value):
    tomcat = AircraftType.objects.get(rules="topgun", key="f-14")
    tomcat.figures["figures"]["top_end"] = [value, "club"]
    tomcat.figures["figures"]["acc"] = [1, "stand-in"]
    tomcat.save()
    charts_changed()


def test_a_game_keeps_the_figures_that_it_began_with():
    old = duel()
    set_club_top_end(4)
    assert (old["Blue"].type.whole("top_end"), duel()["Blue"].tracks["top_end"]) == (6, (4, 4, "club"))


def test_syncing_the_aircraft_types_keeps_club_figures_and_renews_the_rest():
    set_club_top_end(4)
    sync_aircraft_types()
    tomcat = club_charts(RULESETS["topgun"])["aircraft"]["f-14"]
    assert (tomcat.whole("top_end"), tomcat.whole("acc")) == (4, 3)


def test_a_chart_or_column_that_an_older_game_lacks_takes_todays_default():
    play = duel()
    frozen = Game.objects.get().frozen
    del frozen["charts"]["landing"], frozen["charts"]["aircraft"]["f-14"]["locks"]
    Game.objects.update(frozen=frozen, secret="older")
    assert play.table.charts == RULESETS["topgun"].charts


def test_only_a_sheet_loads_the_whole_turn_record():
    play = duel()
    for _ in range(4):
        play.do("plot", "Blue", code="5-3")
        play.next()
    assert [len(store.load(play.game, history).plane(1).records) for history in (False, True)] == [1, 4]
    assert replace(play.table, planes=()) == replace(store.load(play.game, True), planes=())


def test_a_key_used_for_one_action_does_not_pass_another_off_as_done():
    play = duel()
    perform(play.id, 1, Command("next", key="once"))
    with pytest.raises(NotAllowed, match="used for something else"):
        perform(play.id, 1, Command("plot", 1, {"code": "5-3"}, key="once"))


@pytest.mark.parametrize(
    "other",
    [{"choices": {**SHOT, "target": 3}}, {"rolls": {"to-hit": 3}}, {"plane": 2}, {"force": True}, {"moment": "2.fly"}],
)
def test_a_used_key_with_other_content_is_never_done(other):
    play = duel()
    command = Command("fire", 1, SHOT, {"to-hit": 2})
    perform(play.id, 1, command)
    rows = play.rows()
    with pytest.raises(KeyUsed, match="those were saved"):
        perform(play.id, 1, replace(command, **other))
    assert play.rows() == rows


def test_the_key_of_an_undo_does_not_pass_a_redo_off_as_done():
    play = duel()
    play.next()
    first = undo.undo(play.id, 1, key="once")
    assert undo.undo(play.id, 1, key="once") == first
    with pytest.raises(KeyUsed):
        undo.redo(play.id, 1, key="once")
