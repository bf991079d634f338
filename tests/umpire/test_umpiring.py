"""An umpire acts for any plane, adds planes, brings players back and sends messages, in every game."""

import io
import random
import re
from dataclasses import replace

import pytest

from companion.club import backup
from companion.club.restore import restore
from companion.ledger.campaigns import create_campaign
from companion.ledger.posting import post_game
from companion.models import Sortie
from companion.play import autopilot, seats, setup, store
from companion.play.perform import Command, Invalid, NotAllowed, actions_for
from companion.rules import engine
from companion.rules.refusals import Refusal
from companion.rules.topgun import edges
from companion.rules.topgun.positions import where
from companion.rulesets import RULESETS
from tests.cast import HTMX, Play
from tests.twins import PAGES, fetch
from tests.umpired import MISSIONS, UMPIRE, MemoryUmpired, StoredUmpired

pytestmark = pytest.mark.django_db
every_game = pytest.mark.parametrize("rules", RULESETS)
TOOLS = ("add-plane", "bring-back", "message", "clock", "time-up")


@every_game
@pytest.mark.parametrize(("side", "told"), [("(umpire)", "sees no secrets"), ("(umpire, sees all)", "sees every plot")])
def test_the_host_sets_up_as_umpire_and_all_are_told_what_the_umpire_sees(client, rules, side, told):
    url = client.post(f"/new/{rules}/{MISSIONS[rules]}/", {"phones": "own", "my_side": side}).url
    table = store.load(store.find_game(url.split("/")[2]))
    assert (table.umpire.host, table.umpire.taken, table.scorekeeper) == (True, True, False)
    assert {table.seat_of(plane).side for plane in table.planes} == {each.key for each in table.sides}
    for page in (*PAGES, "print/", "mission-pack.html", "counters.html"):
        assert client.get(url + page).status_code == 200
    assert "Add a plane" in client.get(url).text
    assert "The umpire takes charge of the game." in client.get(url + "log/").text
    client.cookies.clear()
    assert all(told in client.get(url + page).text for page in ("", "log/", "players/"))
    assert "Add a plane" not in client.get(url).text


@every_game
def test_only_an_umpire_has_the_tools(rules):
    umpired, plain = MemoryUmpired(rules), Play(rules, MISSIONS[rules], phones=1)
    umpired.down(1)
    assert all(umpired.offered(tool, seat=UMPIRE) for tool in TOOLS[:3])
    assert not any(umpired.offered(tool, seat=2) or plain.offered(tool, seat=1) for tool in TOOLS)
    with pytest.raises(NotAllowed):
        umpired.do("names", 1, seat=3, name="Mine")


@every_game
def test_an_umpire_is_offered_all_that_a_plane_s_own_player_is(rules):
    play = MemoryUmpired(rules, sees_all=True)
    for _, _ in zip(range(60), play.play_out(), strict=False):
        mine = {(rule.key, plane.number) for rule, plane in engine.offers(play.view(UMPIRE)) if plane}
        views = [play.view(seat) for seat in (2, 3)]
        assert mine == {(rule.key, plane.number) for view in views for rule, plane in engine.offers(view) if plane}


def test_the_log_says_when_the_umpire_acts_and_a_player_s_reminders_are_under_more():
    play = StoredUmpired("topgun")
    assert "Your turn to plot" not in play.prompts(UMPIRE)
    play.do("names", 1, seat=UMPIRE, name="Goose")
    assert "Umpire acts for" in play.log(None)
    enemy = play.table.enemies(play[1])[0]
    play.do("tail", 1, target=enemy.number)
    play.do("plot", enemy.number, code="5-3")
    assert "Tailing hint" in fetch(play, UMPIRE, "more/?plane=1", headers=HTMX)


@every_game
def test_a_plane_is_added_with_a_seat_for_its_player_and_undone_exactly(rules):
    play = StoredUmpired(rules)
    before, model = play.rows(), play[1]
    plane = play.add(side=model.side, type=model.type.key, name="Walker", marking="red tail")
    seat = play.table.seat_of(plane)
    assert (seat.number, seat.side, seat.taken) == (4, model.side, False)
    assert (plane.tracks.keys(), plane.status) == (model.tracks.keys(), model.status)
    assert "Walker" in fetch(play, None, "")
    after = play.rows()
    play.undo()
    assert play.rows() == before
    play.redo()
    assert play.rows() == after
    play.undo()
    assert play.add(side=model.side).seat == 4, "the seat that was left spare is used first"


def test_a_bad_plane_is_refused_with_the_reason_and_adds_no_seat():
    play = StoredUmpired("topgun")
    with pytest.raises(Refusal, match="There is already a"):
        play.add(name=play[1].name.lower())
    with pytest.raises(Invalid, match="Flown by must be one of"):
        play.perform(UMPIRE, Command("add-plane", choices={"side": "american", "seat": 3}))
    assert len(play.table.seats) == 3
    while len(play.table.seats) < 24:
        seats.add_seat(play.id, "american")
    planes = play.table.planes
    with pytest.raises(Refusal, match="at most 24 seats"):
        play.add(side="soviet")
    assert play.table.planes == planes


def test_no_plane_is_added_past_the_limit_or_after_the_fight():
    play = MemoryUmpired("topgun", "mission-1")
    for _ in range(58):
        play.add()
    with pytest.raises(Refusal, match="at most 60 aircraft"):
        play.add()
    assert len({plane.name for plane in play.table.planes}) == 60
    landing = MemoryUmpired("topgun", "mission-5")
    landing.do("end")
    with pytest.raises(Refusal, match="cannot be done just now"):
        landing.add()


def test_an_added_plane_is_not_taken_for_one_that_was_hidden():
    play = MemoryUmpired("topgun", "mission-5")
    play.add(side="soviet")
    assert edges.unseen(play.view(2), "soviet") == 1


def test_undoing_an_added_plane_takes_its_secret_choices_with_it():
    play = StoredUmpired("topgun", "mission-5")
    play.do("time-up")
    before, plane = play.rows(), play.add(side="american")
    target = play.table.enemies(plane)[0].number
    play.do("declare", plane.number, target=target, weapon="gun", hex=7, angle=0)
    play.undo(plane.seat)
    play.do("decoys", plane.number, decoys="chaff")
    play.undo(UMPIRE)
    assert play.rows() == before
    with pytest.raises(Refusal):
        play.redo(plane.seat)


@every_game
def test_a_downed_player_comes_back_once_in_a_fresh_plane_and_the_kill_stands(rules):
    play = StoredUmpired(rules)
    fresh = play[1]
    play.down(1)
    scores, before = play.table.scores, play.rows()
    play.do("bring-back", auto=True)
    back = play.table.planes[-1]
    assert (back.name, back.seat, back.type, back.status) == (f"{fresh} #2", fresh.seat, fresh.type, fresh.status)
    assert all(back.tracks[name] == track for name, track in fresh.tracks.items() if name != "altitude")
    assert play[1].destroyed
    assert play.table.scores == scores != {}
    assert not play.offered("bring-back")
    play.undo()
    assert play.rows() == before
    play.redo()
    play.down(back.number)
    play.do("bring-back", auto=True)
    assert play.table.planes[-1].name == f"{fresh} #3"


@pytest.mark.parametrize("rules", ["topgun", "gnatz", "squadron", "reich"])
def test_the_last_turn_waits_for_the_umpire_who_may_bring_a_player_back(rules):
    play = MemoryUmpired(rules, "mission-1" if rules == "topgun" else None)
    if play.offered("time-up"):
        play.do("time-up")
    if rules == "gnatz":
        play.do("initiative", auto=True)
    for plane in play.table.planes_of(play[1].side):
        play.down(plane.number)
    rng, all_but_going_on = random.Random(0), actions_for(rules).keys() - {"next", "moved"}
    with pytest.raises(autopilot.Stuck):  # noqa: PT012
        for _ in range(40):
            play.perform(*autopilot.choose(rules, _without_umpire_s_phone(play.table), rng, all_but_going_on))
    assert (play.table.over, play.table.turn) == (False, 1)
    play.do("bring-back", target=1, auto=True)
    while play.table.turn == 1:
        play.do("next" if play.offered("next") else "skip", force=True)
    assert not play.table.over


def _without_umpire_s_phone(table):
    return replace(table, seats=(table.seats[0]._replace(on_paper=True), *table.seats[1:]))


def test_with_the_radar_an_added_or_returned_plane_stands_at_its_own_edge():
    play = MemoryUmpired("topgun", switches=["radar"])
    play.do("next", force=True)
    added = play.add(side="soviet")
    play.down(1)
    play.do("bring-back")
    assert where.position_of(play[added.number]).row == 1
    assert where.position_of(play.table.planes[-1]).row == where.mat_of(play.table).rows
    play.do("time-up")
    assert where.judged(play.table)


@every_game
def test_a_message_reaches_only_those_it_is_for_and_comes_down_again(rules):
    play = StoredUmpired(rules)
    unaware = play.browser(3).get(f"{play.url}poll/").json()["version"]
    play.do("message", to=f"side:{play[1].side}", text="Bandits <b>low</b>")
    assert play.browser(3).get(f"{play.url}poll/").json()["version"] == unaware
    play.do("message", text="Ten minutes left")
    for seat in (UMPIRE, 2, 3, None):
        board = fetch(play, seat, "")
        assert "Ten minutes left" in board
        assert ("Bandits &lt;b&gt;low" in board) == ("Bandits" in play.log(seat)) == (seat in (UMPIRE, 2))
    play.undo()
    assert "from-umpire" not in fetch(play, 3, "")


def test_a_message_has_limits_and_lasts_until_the_next_turn_ends():
    play = StoredUmpired("jetcopter")
    assert "at most 200 characters" in play.post("message", text="x" * 201).text
    assert play.post("message", text=" ").status_code == 400
    play.do("message", text="Rain")
    shown = []
    for _ in range(3):
        shown.append("from-umpire" in fetch(play, 2, ""))
        play.do("next")
    assert shown == [True, True, False]


def test_the_umpire_stays_the_host():
    play = StoredUmpired("reich")
    umpire, _ = play.browser(UMPIRE), play.browser(2)
    assert "always the host" in umpire.post(f"{play.url}players/", {"do": "host 2"}).text
    umpire.post(play.game.seats.get(number=3).get_absolute_url())
    assert [seat.host for seat in play.table.seats] == [True, False, False]
    seats.take_seat(play.id, UMPIRE, "another phone")
    seats.leave_seat(play.id, UMPIRE)
    assert [seat.host for seat in play.table.seats] == [True, False, False]


@pytest.mark.postgres
@every_game
def test_an_umpired_game_is_backed_up_posted_and_played_again(rules):
    play = StoredUmpired(rules, sees_all=True)
    listed = len(play.table.planes)
    play.down(1)
    play.do("bring-back", auto=True)
    walker = play.add(name="Walker")
    table = play.table
    backup.write_backup(saved := io.BytesIO())
    play.undo()
    restore(io.BytesIO(saved.getvalue()), replace=True)
    assert play.table == table
    while not play.table.over:
        play.do("end", force=True)
    again = store.load(setup.rematch(play.id))
    assert again.seats == play.table.seats
    assert [(plane.name, plane.seat) for plane in again.planes[listed:]] == [("Walker", walker.seat)]
    seats.rename_seat(play.id, 2, "Ann")
    post_game(play.id, create_campaign("Open day"))
    flown = Sortie.objects.filter(plane__gt=listed).order_by("plane").values_list("player__name", "pilot")
    assert list(flown) == [("Ann", None), (None, None)]


@pytest.mark.parametrize(("rules", "switches"), [*((rules, None) for rules in RULESETS), ("topgun", ["radar"])])
def test_a_random_game_with_a_busy_umpire_plays_on_and_can_always_be_drawn(rules, switches):
    play, rng, ruleset = MemoryUmpired(rules, switches=switches), random.Random(3), RULESETS[rules]
    for step in range(70):
        if play.table.over:
            break
        tools = [tool for tool in TOOLS if play.offered(tool)]
        if step % 7 == 3 and tools:
            tool = rng.choice([tool for tool in tools if tool not in ("message", "clock")])
            choices = autopilot.fill_in(actions_for(rules)[tool], play.view(UMPIRE), None, rng)
            choices.pop("name", None)
            play.perform(UMPIRE, Command(tool, choices=choices, roll_for_me=True))
        else:
            play.perform(*autopilot.choose(rules, play.table, rng))
        view = play.view(rng.choice([None, 1, 2, 3]))
        assert all(prompt.text for prompt in ruleset.prompts(view))
        assert all(ruleset.card(view, plane) for plane in view.planes)
    assert len(play.table.planes) > len(play.table.terms.forces)


@pytest.mark.parametrize(("rules", "switches"), [*((rules, None) for rules in RULESETS), ("topgun", ["radar"])])
def test_every_form_that_an_umpire_is_offered_opens_and_so_does_the_debrief(rules, switches):
    play, opened = StoredUmpired(rules, switches=switches), set()
    play.down(1)
    play.do("bring-back", auto=True)
    play.add()
    for _, _ in zip(range(25), play.play_out(), strict=False):
        for action, plane in autopilot.offers(rules, play.view(UMPIRE)):
            if action.key not in opened:
                opened.add(action.key)
                fetch(play, UMPIRE, f"do/{action.key}/?plane={plane.number if plane else 0}", headers=HTMX)
                fetch(play, UMPIRE, "", headers=HTMX)
    while not play.table.over:
        play.do("end", force=True)
    assert f"{play[1]} #2" in fetch(play, UMPIRE, "")
    assert not {"You win", "You lose"} & set(re.findall(r"You \w+", fetch(play, UMPIRE, "")))
    assert setup.rematch(play.id).seats.count() == 4
