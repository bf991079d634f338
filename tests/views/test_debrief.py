"""The story page, the replay and the printed map of trails."""

import re
from html import unescape

import pytest
from django.test import Client

from companion.play import rows, store
from companion.play.writing import writing
from companion.rules import bandits, engine
from companion.rules.dice import Dice
from companion.rules.missions import Entry
from companion.rules.topgun.positions import history
from companion.rules.view import view_for
from companion.rulesets import RULESETS
from companion.rulesets.topgun.replay import scenes
from tests.cast import HTMX, Play
from tests.printing.pages import Printout
from tests.printing.test_sheets import both_papers, every_game, game_with_hard_names
from tests.rules.topgun.test_tracking import BLUE, PINK, RED, TRIO, Fight, straight_on, trio

pytestmark = pytest.mark.django_db


def stored(table, phones=0):
    """A game in the database with the rows of one that was played on the engine."""
    forces = [Entry(plane.side, plane.type.key, plane.name, options=plane.options) for plane in table.planes]
    play = Play("topgun", table.mission, forces, table.charts.switches, phones)
    with writing():
        store.write(play.game, rows.changes_between(play.table, table))
    return play


def ended(fight):
    return fight.table.finish("", "Stopped.")


def told(table):
    """The words of each scene, by turn."""
    return {scene.turn: [*scene.losses, *scene.events, *scene.moves] for scene in scenes(view_for(table, None))}


def a_kill():
    """Blue misses Red in turn 1, and downs it in turn 2 as Pink leaves by the west edge."""
    fight = trio(places=("1015N", "1012N", "0118N"))
    straight_on(fight)
    fight.do("fire", BLUE, {"to-hit": 2}, target=RED, weapon="gun")
    fight.next()
    fight.fly("5-1", "5-1", "2-3")
    fight.do("fire", BLUE, {"to-hit": 12, "damage": 2}, target=RED, weapon="gun")
    return fight


def test_each_turn_is_told_with_its_moves_shots_losses_and_exits():
    words = told(ended(a_kill()))
    assert words[0] == [
        "Blue starts at 1015 facing N.",
        "Red starts at 1012 facing N.",
        "Pink starts at 0118 facing N.",
    ]
    assert words[1][:2] == ["Blue fires at Red (Gun) and misses.", "Blue flies 5-1 (forward 1) to 1014 facing N."]
    assert words[2][:3] == [
        "Red is shot down at 1010 by Blue.",
        "Pink leaves by a side edge.",
        "Blue fires at Red (Gun) and hits.",
    ]
    assert words[2][-1] == "Pink flies 2-3 (forward 2, turn left, forward 1) off the mat."


def test_placings_and_a_spin_are_replayed():
    fight = trio()
    fight.do("plot", PINK, code="5-2")
    fight.put("1012N", "1011N", "0416NE")
    fight.do("control", BLUE, {"control": 2, "facing": 3}, cause="wash")
    fight.next()
    fight.do("plot", RED, code="5-2")
    fight.do("plot", PINK, code="5-1")
    fight.do("recover", BLUE, {"recovery": 12}, speed=1)
    fight.next()
    fight.do("plot", BLUE, code="5-1")
    words = told(ended(fight))
    assert words[1] == [
        "Blue spins.",
        "Blue is put at 1012 facing SE.",
        "Red is put at 1011 facing N.",
        "Pink flies 5-2 (forward 2), then is put at 0416 facing NE.",
    ]
    assert words[2][:2] == ["Blue recovers from its spin.", "Blue stays at 1012 facing SE."]
    assert words[3][:2] == [
        "Blue flies 5-1 (forward 1) to 1113 facing SE.",
        "Red has no move on the radar, and was last at 1009 facing N.",
    ]


def test_an_attack_on_an_aerospace_fighter_has_no_target_to_draw():
    fight = trio("battletech")
    straight_on(fight)
    fight.do("aerospace", BLUE, weapon="strafe")
    assert RULESETS["topgun"].panel(fight.table) is not None
    assert "Blue flies 5-1 (forward 1) to 1014 facing N." in told(ended(fight))[1]


def test_a_trail_ends_at_the_peak_that_it_met():
    fight = trio("terrain")
    fight.do("mark-terrain", at="0316")
    fight.fly("5-1", "5-1", "5-4")
    fight.next()
    fight.fly("5-1", "5-1")
    first, second = history.turns_of(ended(fight))
    assert list(map(str, first.legs[PINK].flight.hexes)) == ["0317", "0316"]
    assert told(ended(fight))[1][0] == "Pink crashes at 0316."
    assert list(second.legs) == [BLUE, RED]


def test_a_radar_that_came_and_went_replays_its_own_turns_on_its_own_mat_and_tells_of_later_losses():
    fight = Fight("free-flight-deck", forces=TRIO, radar=False)
    fight.next()
    fight.do("start-radar")
    fight.do("size-mat", columns=30, rows=30)
    fight.put("2525N", "2522N", "0318N")
    fight.next()
    straight_on(fight)
    fight.next()
    fight.do("drop-radar")
    fight.next()
    fight.do("fire", BLUE, {"to-hit": 12, "damage": 2}, target=RED, weapon="gun", hex="7", angle=0)
    fight.next()
    words = told(ended(fight))
    assert list(words) == [2, 4]
    assert words[2][0] == "Blue flies 5-1 (forward 1) to 2524 facing N."
    assert words[4] == ["Red is shot down by Blue.", "Blue fires at Red (Gun).", "The radar did not follow this turn."]
    play = stored(ended(fight))
    assert "Replay the fight" in play.browser().get(play.url).text
    assert "Turn 2 of 5" in Client().get(f"{play.url}replay/").text
    assert "The radar did not follow" in Client().get(f"{play.url}replay/?turn=4").text
    assert "The radar followed 1 of the 5 turns" in Printout(f"{play.url}trails.pdf").check().text


def test_a_hidden_plane_comes_on_only_when_it_appeared():
    fight = Fight("mission-5")
    fight.next()
    fight.fly("5-2", "5-2", "5-2", "5-2")
    fight.next()
    fight.do("appear", 5)
    fight.fly("5-2", "5-2", "5-2", "5-2", "5-1")
    words = told(ended(fight))
    assert "MiG-28 C" not in " ".join(words[0] + words[1])
    assert re.fullmatch(r"MiG-28 C comes on at \d{4} facing S, then .*", words[2][-1])


def test_nothing_is_replayed_told_or_mapped_before_the_game_is_over():
    play = stored(a_kill().table)
    for page, status in (("replay/", 404), ("story/", 404), ("trails.pdf", 400), ("trails.html", 400)):
        answer = play.browser().get(play.url + page)
        assert answer.status_code == status
        assert re.search(r"once (the game|it) is over", answer.text)
    assert "Trails and kills" not in play.browser().get(f"{play.url}print/").text


@every_game
def test_a_game_without_the_radar_has_a_story_and_no_replay(rules):
    play = game_with_hard_names(rules)
    with writing():
        store.write(play.game, rows.changes_between(play.table, play.table.finish("", "Stopped.")))
    board = play.browser().get(play.url).text
    assert "Not an aircraft was lost." in board
    assert "Replay the fight" not in board
    assert Client().get(f"{play.url}replay/").status_code == 404
    assert "It ended in a draw. Stopped.\nhttp://" in Client().get(f"{play.url}story/").text


def test_the_replay_steps_by_address_and_refuses_a_turn_that_it_lacks():
    play = stored(ended(a_kill()))
    fragment = Client().get(f"{play.url}replay/?turn=2", headers=HTMX).text
    assert "<html" not in fragment
    assert "Red is shot down at 1010 by Blue." in fragment
    assert (fragment.count('class="burst'), fragment.count('class="hit"'), fragment.count('class="jet')) == (1, 1, 3)
    for turn in ("3", "-1", "x"):
        answer = Client().get(f"{play.url}replay/?turn={turn}")
        assert (answer.status_code, "It runs from turn 1 to turn 2." in answer.text) == (404, True)


def test_the_shared_page_is_the_same_for_every_phone_and_holds_no_key_or_secret():
    def stopped_with(code, call_sign):
        *seen, hidden = RULESETS["topgun"].mission["mission-5"].forces
        forces = [*seen, Entry(hidden.side, hidden.type, call_sign, options=hidden.options)]
        fight = Fight("mission-5", phones=True, forces=forces)
        fight.next()
        fight.do("plot", 3, code=code)
        return stored(ended(fight), phones=1)

    one, other = stopped_with("5-3", "Ghost"), stopped_with("2-4", "Wraith")
    pages = set()
    for play in (one, other):
        for seat in (1, 2, None):
            page = play.browser(seat).get(f"{play.url}story/").text
            assert not [seat.key for seat in play.game.seats.all() if seat.key in page]
            pages.add(re.sub(r'<svg role="img" aria-label="QR.*?</svg>', "", page).replace(play.id, ""))
    assert len(pages) == 1


def test_call_signs_stay_text():
    fight = a_kill()
    fight.table = fight.table.update(BLUE, name="<b>&\"'").update(RED, name="</textarea>")
    play = stored(ended(fight))
    for page in ("", "story/", "replay/?turn=2", "trails.html"):
        text = Client().get(play.url + page).text
        assert "<b>&\"'" in unescape(text)
        assert '<b>&"' not in text
        assert "downed </textarea>" not in text


@both_papers
def test_a_short_fight_is_one_page_with_its_story_and_its_kill(paper):
    play = stored(ended(a_kill()))
    printout = Printout(f"{play.url}trails.pdf", paper=paper).check()
    assert len(printout.pages) == 1
    assert "Blue downed Red" in printout.text
    assert "Red: is shot down at 1010 by Blue, turn 2" in printout.text
    assert "Trails and kills" in play.browser().get(f"{play.url}print/").text


def test_a_crowded_fight_is_also_mapped_stage_by_stage_in_black_and_white():
    table = Fight("cowboys-4", phones=True).table
    for seat in table.seats:
        table = bandits.assign(table, seat.number, bandits.ROOKIE)
    while table.turn < 4:
        table = engine.step(table, *bandits.next_command(table, "fixed"), Dice(secret="fixed"))
    play = stored(table.finish("", "Stopped."), phones=1)
    printout = Printout(f"{play.url}trails.pdf", paper="letter").check()
    assert len(printout.pages) == 2
    page = Client().get(f"{play.url}trails.html").text
    assert re.findall(r"<h3>(Turn.*?)</h3>", page) == ["Turn 1", "Turn 2", "Turn 3"]
    whole = page.partition("Stage by stage</h2>")[0]
    assert sorted(map(int, re.findall(r'font-weight="bold">(\d+)</text>', whole))) == list(range(1, 21))
    red, green, blue = printout.picture().convert("RGB").split()
    assert red.tobytes() == green.tobytes() == blue.tobytes()
