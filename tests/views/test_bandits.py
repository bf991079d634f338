import html
import io
import random
import re
from dataclasses import replace

import pytest
from django.db import connection
from django.test import Client

from companion.club.backup import write_backup
from companion.club.restore import restore
from companion.ledger import campaigns, posting
from companion.models import Game, Sortie
from companion.models.game import new_token
from companion.play import autopilot, bandit_seats, presence, seats, store, undo
from companion.play.perform import Command, perform
from companion.rules import bandits
from companion.rulesets import RULESETS
from tests import twins
from tests.cast import HTMX, Play

pytestmark = [pytest.mark.django_db, pytest.mark.postgres]


class Started(Play):
    """A game begun from the set-up page. Its host is seat 1 unless `my_side` says otherwise."""

    def __init__(self, mission="mission-1", secret="fixed", **choices):
        self.ruleset, host = RULESETS["topgun"], Client()
        started = host.post(f"/new/topgun/{mission}/", {"phones": "solo", **choices})
        assert started.status_code == 302, started.text
        self.url, self.id = started.url, started.url.split("/")[2]
        Game.objects.filter(pk=self.id).update(secret=secret)
        self._browsers = {self.game.seats.get(host=True).number: host}

    def tap(self, action, who=None, /, seat=1, **data):
        answer = self.post(action, who, seat=seat, **data)
        assert "Kneeboard-Saved" in answer.headers, answer.text
        return answer

    def tap_undo(self, seat=1):
        return self.browser(seat).post(f"{self.url}undo/", headers=HTMX)

    def change_seats(self, do, seat=1, **data):
        return self.browser(seat).post(f"{self.url}players/", {"do": do, **data})

    def nudge(self, seat=1):
        return self.browser(seat).post(f"{self.url}bandit/").json()["more"]

    def page(self, address="", seat=1):
        return " ".join(html.unescape(self.browser(seat).get(self.url + address).text).split())

    def plot_of(self, number):
        record = self[number].record("plot", self.table.turn)
        return record and record.data["code"]


def flying(mission="mission-1", **choices):
    play = Started(mission, **choices)
    play.tap("next")
    return play


def under_its_guns(**choices):
    """Plots are open, with the bandit close behind the player."""
    play = Started(grade="ace", **choices)
    play.do("place", target=1, at="1010N")
    play.do("place", target=2, at="1013N")
    play.nudge()
    play.tap("next", force=1)
    return play


def test_every_top_gun_mission_offers_solo_play_and_no_other_game_does(client):
    assert client.get("/new/topgun/").text.count("?phones=solo") == len(RULESETS["topgun"].missions)
    assert "Play solo" not in client.get("/new/gnatz/").text
    mission = RULESETS["gnatz"].missions[0].key
    assert client.post(f"/new/gnatz/{mission}/", {"phones": "solo"}).status_code == 400


def test_the_solo_player_holds_the_chosen_side_against_the_chosen_grade():
    play = Started("mission-2", my_side="soviet", grade="veteran")
    assert bandits.grades(play.table) == {1: "veteran"}
    page = play.page(seat=2)
    assert "Soviet (you)" in page
    assert "American (veteran bandit)" in page
    assert "(free)" not in page
    assert "Seats are still free" not in page


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"phones": "solo", "battletech": 1}, "BattleTech"),
        ({"phones": "own", "players_american": 0}, "The bandit flies that side"),
        ({"phones": "solo", "grade": "maverick"}, "rookie, veteran, ace"),
    ],
)
def test_a_game_that_the_bandit_cannot_fly_is_not_started(client, choices, reason):
    refused = client.post("/new/topgun/cowboys-1/", choices)
    assert (refused.status_code, reason in refused.text, Game.objects.count()) == (400, True, 0)


def test_the_bandit_plots_first_and_reveals_once_the_player_has():
    play = flying()
    assert play.plot_of(2)
    assert play.table.phase == "plot"
    play.tap("plot", 1, code="5-2")
    assert play.table.phase == "combat"
    play.tap("next")
    assert (play.table.turn, play.table.phase) == (2, "plot")


def test_nothing_that_the_player_is_shown_depends_on_the_bandits_plot():
    games = {}
    for secret in "abcdefgh":
        play = flying(secret=secret)
        games[play.plot_of(2)] = play
    one, other, *_ = games.values()
    forms = ("plot/?plane=1", "plot/?plane=2", "adjust/?plane=2")
    assert twins.all_that_is_shown(one, 1, *forms) == twins.all_that_is_shown(other, 1, *forms)


def test_nobody_can_get_into_the_bandits_seat(client):
    play = flying()
    assert "Pick a seat" not in client.get(play.url).text
    assert "The bandit flies for Soviet" in client.post(f"{play.url}sit/", {"seat": 2}, follow=True).text
    link = play.game.seats.get(number=2).get_absolute_url()
    assert client.get(link).status_code == 404
    assert play.change_seats("paper 2").status_code == 400
    assert play.change_seats("host 2").status_code == 400
    assert play.change_seats("bandit 1", grade="ace").status_code == 400
    assert play.post("plot", 2, code="5-1").status_code == 403
    assert play.game.phones.count() == 1


def test_the_host_alone_can_correct_the_bandits_plane():
    play = Started("mission-2", phones="own", players_american=2, players_soviet=0)
    assert play.post("names", 3, seat=2, name="Ivan").status_code == 403
    play.tap("names", 3, name="Ivan")
    assert play[3].name == "Ivan"
    more = play.page("more/?plane=3")
    assert ("Adjust" in more, "Leave the map" in more) == (True, False)


def test_the_bandit_is_never_away(monkeypatch):
    play = flying()
    monkeypatch.setattr(presence, "AWAY_AFTER", -1)
    assert play.browser(1).get(f"{play.url}poll/").json()["away"] == []


def test_one_undo_takes_back_an_action_with_the_bandits_answer_which_is_then_made_again():
    play = under_its_guns()
    before = play.rows()
    play.tap("plot", 1, code="5-1")
    after = play.rows()
    assert "MiG-28" in play.page().partition('id="latest"')[2].partition("</a>")[0]
    assert play.game.log.filter(action="fire").exists()
    assert "with the bandit's answer" in html.unescape(play.tap_undo().text)
    assert not play.nudge()
    assert play.rows() == before
    play.tap("plot", 1, code="5-1")
    assert play.rows() == after


def test_undo_walks_back_to_the_start_and_redo_brings_back_the_bandits_plot():
    play, states = Started(), []
    for action, who, choices in [("next", None, {}), ("plot", 1, {"code": "5-1"}), ("next", None, {})]:
        states.append(play.rows())
        play.tap(action, who, **choices)
    last = play.rows()
    play.tap_undo()
    play.browser(1).post(f"{play.url}redo/")
    assert play.rows() == last
    for state in reversed(states):
        assert 'id="undo"' in play.page()
        play.tap_undo()
        assert play.rows() == state
    assert 'id="undo"' not in play.page()


@pytest.mark.parametrize(("mission", "side"), [("mission-3", "soviet"), ("mission-5", "american")])
def test_every_action_of_a_random_player_undoes_with_its_answer(mission, side, caplog):
    play, rng = Started(mission, my_side=side, grade="veteran"), random.Random(0)

    def act(seat, command):
        entry = perform(play.id, seat, replace(command, key=new_token()))
        while bandit_seats.answer(play.id):
            pass
        return entry

    while bandit_seats.answer(play.id):
        pass
    for _ in range(25):
        if play.table.over:
            break
        before = play.rows()
        seat, command = autopilot.choose("topgun", play.table, rng)
        entry = act(seat, command)
        after = play.rows()
        assert undo.undo_on_offer(play.game, play.view(seat)).key == entry.key
        play.undo(seat)
        bandit_seats.answer(play.id)
        assert play.rows() == before
        act(seat, command)
        assert play.rows() == after
    assert not caplog.records


def test_a_nudge_recovers_from_a_request_that_died_before_the_bandit_answered():
    play = flying()
    perform(play.id, 1, Command("plot", 1, {"code": "5-1"}))
    assert play.table.phase == "plot"
    assert f'data-bandit="{play.url}bandit/"' in play.page()
    assert not play.nudge()
    assert play.table.phase == "combat"


def test_a_big_side_thinks_only_when_nudged_and_a_few_commands_at_a_time():
    play = flying("cowboys-4")
    assert not play.game.log.filter(seat=2).exists()
    assert play.nudge()
    assert play.game.log.filter(seat=2).count() == bandit_seats.MOST_AT_A_TIME
    while play.nudge():
        pass
    assert all(play.plot_of(plane.number) for plane in play.table.planes_of("soviet") if not plane.hidden)
    assert play.game.log.filter(action="plot").count() > bandit_seats.MOST_AT_A_TIME


def test_a_lone_player_is_not_invited_to_reveal_what_the_bandit_is_about_to():
    play = flying()
    perform(play.id, 1, Command("plot", 1, {"code": "5-1"}))
    assert play.table.phase == "plot"
    assert re.search(r'class="primary idle"[^>]*> ?Reveal early', play.page())
    assert "Reveal them" not in play.page()


@pytest.mark.django_db(transaction=True)
def test_the_bandit_thinks_with_no_lock_and_drops_a_choice_that_has_been_overtaken(monkeypatch):
    play = flying()
    perform(play.id, 1, Command("plot", 1, {"code": "5-1"}))
    think, locked = bandits.next_command, []

    def overtaken(table, secret):
        locked.append(connection.in_atomic_block)
        if len(locked) == 1:
            play.undo()
        return think(table, secret)

    monkeypatch.setattr(bandits, "next_command", overtaken)
    bandit_seats.answer(play.id)
    assert locked == [False, False]
    assert (play.table.phase, play.plot_of(1)) == ("plot", None)


def test_two_players_fly_together_against_it_and_each_undoes_their_own():
    play = Started("mission-2", phones="own", players_american=2, players_soviet=0)
    assert bandits.grades(play.table) == {3: "rookie"}
    for seat in (1, 2):
        play.tap("next", seat=seat)
    plots = [play.plot_of(3), play.plot_of(4)]
    play.tap("plot", 1, code="5-1")
    play.tap("plot", 2, seat=2, code="5-2")
    assert play.tap_undo(1).status_code == 200
    assert [play.plot_of(number) for number in (1, 2, 3, 4)] == [None, "5-2", *plots]
    play.tap("plot", 1, code="5-3")
    play.tap("next", seat=2)
    assert play.table.phase == "combat"


def test_it_flies_against_a_seat_on_paper():
    play = Started("mission-2", phones="own", players_american=2, players_soviet=0)
    play.change_seats("paper 2")
    play.tap("next")
    play.tap("plot", 1, code="5-1")
    play.tap("next")
    play.tap("plot", 2, code="5-1")
    play.tap("next")
    assert play.table.turn == 2


@pytest.mark.parametrize("mission", ["mission-1", "cowboys-1"])
def test_bandits_on_both_sides_fly_one_turn_for_each_tap(mission):
    play = Started(mission, phones="own", players_american=0, players_soviet=0)
    assert (play.table.phase, play.view().me.umpire) == ("set-up", True)
    for turn in (1, 2, 3):
        play.tap("next")
        while play.nudge():
            pass
        assert (play.table.turn, play.table.phase in ("declare", "combat")) == (turn, True)


def test_it_takes_over_from_a_player_who_left_and_gives_the_seat_back():
    play = Started(phones="own", radar=1)
    leaver, link = play.browser(2), play.game.seats.get(number=2).get_absolute_url()
    for seat in (1, 2):
        play.tap("next", seat=seat)
    assert play.change_seats("bandit 2", seat=2, grade="ace").status_code == 403
    play.change_seats("bandit 2", grade="ace")
    assert play.plot_of(2)
    assert "You are watching" in leaver.get(play.url).text
    assert leaver.get(link).status_code == 404
    play.change_seats("bandit 2")
    assert "Soviet (you)" in leaver.post(f"{play.url}sit/", {"seat": 2}, follow=True).text
    play.tap("plot", 1, code="5-1")
    assert play.table.phase == "plot"
    assert "The bandit flies for Soviet, as ace. A player flies for Soviet again." in play.log(None)


def test_with_the_radar_off_the_host_is_led_to_switch_it_on_and_cannot_then_undo_that():
    play = Started(phones="own")
    assert f"{play.url}do/start-radar/" in play.page("players/")
    assert "flies by the radar" in play.change_seats("bandit 2", grade="ace").text
    play.tap("start-radar")
    assert play.change_seats("bandit 2", grade="ace").status_code == 302
    assert "flies by the radar" in play.tap_undo().text
    play.tap("next")
    assert play.plot_of(2)


def test_a_spare_bandit_seat_can_be_removed():
    play = flying()
    seats.add_seat(play.id, "soviet")
    play.change_seats("bandit 3", grade="ace")
    play.change_seats("remove 3")
    play.change_seats("add soviet")
    assert bandits.grades(play.table) == {2: "rookie"}


def roll_for_it(play, pad, **tapped):
    hidden = dict(re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', pad.text))
    return play.browser(1).post(f"{play.url}bandit/dice/", {**hidden, **tapped}, headers=HTMX)


def first_roll(pad):
    return re.search(r'<button\s+name="(roll-[^"]+)"', pad.text)[1]


def test_the_player_may_roll_its_dice_and_undo_a_mistaken_total():
    play = under_its_guns(players_roll=1)
    play.tap("plot", 1, code="5-1")
    waiting = play.rows()
    assert "MiG-28: Fire at F-14." in play.page()
    to_hit = play.browser(1).get(f"{play.url}bandit/dice/", headers=HTMX)
    assert "from 2 to 12" in roll_for_it(play, to_hit, **{first_roll(to_hit): 13}).text
    damage = roll_for_it(play, to_hit, **{first_roll(to_hit): 9})
    assert play.rows() == waiting
    for _ in range(2):
        roll_for_it(play, damage, **{first_roll(damage): 5})
    assert play[1].count("top_end") == 4
    assert f"{play.url}bandit/dice/" not in play.page()
    play.tap_undo()
    assert play.rows() == waiting
    play.change_seats("dice app")
    assert play.game.log.filter(action="fire", undone_by=None).count() == 1
    assert play.browser(1).get(f"{play.url}bandit/dice/", headers=HTMX).status_code == 409


def test_a_restored_game_has_its_bandit_and_undoes_its_answers():
    play = flying()
    before = play.rows()
    play.tap("plot", 1, code="5-1")
    write_backup(saved := io.BytesIO())
    Game.objects.all().delete()
    restore(io.BytesIO(saved.getvalue()), replace=True)
    play.tap_undo()
    assert play.rows() == before
    play.tap("plot", 1, code="5-2")
    assert play.table.phase == "combat"


def test_a_rematch_keeps_the_bandit_and_the_game_posts_to_the_ledger():
    play = flying(grade="ace", players_roll=1)
    play.change_seats("rename 1", name="Ada")
    play.tap("end", result="american")
    again = store.load(store.find_game(play.browser(1).post(f"{play.url}rematch/").url.split("/")[2]))
    assert (bandits.grades(again), bandits.players_roll(again), again.phase) == ({2: "ace"}, True, "set-up")
    posting.post_game(play.id, campaigns.create_campaign("Made-up season"))
    assert set(Sortie.objects.values_list("player__name", flat=True)) == {"Ada", None}
    assert play.change_seats("bandit 2").status_code == 400
