"""Hidden planes in the four games whose rulebooks have none."""

import random
from dataclasses import replace

import pytest

from companion.play import autopilot, library, setup, store
from companion.play.perform import Command
from companion.rules import outcomes, turns
from companion.rules.arrivals import Arrival
from companion.rules.conditions import Planes, TurnReached
from companion.rules.pieces import Status
from companion.rules.refusals import NotFound
from companion.rulesets import RULESETS
from tests.cast import MemoryPlay, Play
from tests.twins import all_that_is_shown, fetch

each_game = pytest.mark.parametrize("rules", ["gnatz", "squadron", "jetcopter", "reich"])
ENEMY, OWNER = 1, 2


def ambushed(rules, **options):
    """The starter, with a hidden plane for its second side in the middle of the line-up."""
    starter = RULESETS[rules].mission["starter"]
    first, *others = starter.forces
    like = next(entry for entry in others if entry.side == starter.sides[1].key)
    known = {"skill": "ace", "altitude": 5} if rules == "gnatz" else {}
    ghost = replace(like, name="Ghost", options={**known, "hidden": True, **options})
    return replace(starter, forces=(first, ghost, *others))


@each_game
def test_it_waits_through_an_arrival_and_enters_in_the_turn_after_it_appears(rules):
    everyone = Arrival("The rest", Planes(), TurnReached(2), "the north")
    play = MemoryPlay(rules, replace(ambushed(rules), arrivals=(everyone,)), phones=1)
    play.table = turns.start_next_turn(play.table)
    assert (play.view(ENEMY).find_plane(2), play["Ghost"].status) == (None, Status.RESERVE)
    assert "Ghost is hidden" in play.prompts(OWNER)
    with pytest.raises(NotFound):
        play.do("appear", "Ghost", seat=ENEMY)
    play.do("appear", "Ghost")
    assert not play.offered("appear", "Ghost")
    assert play.view(ENEMY).plane(2).status is Status.RESERVE
    assert "Ghost is sighted" in play.prompts(ENEMY)
    assert turns.start_next_turn(play.table).plane(2).flying


@each_game
def test_the_host_shows_a_paper_players(rules):
    play = MemoryPlay(rules, ambushed(rules), phones=1)
    assert not play.offered("appear-on-paper")
    play.put_on_paper(OWNER)
    play.do("appear-on-paper")
    assert "Ghost is sighted" in play.log(ENEMY)
    assert not play.offered("appear-on-paper")


@each_game
def test_it_is_sighted_once_it_has_no_friend_left_and_the_fight_waits_for_it(rules):
    play = MemoryPlay(rules, ambushed(rules), phones=1)
    for friend in play.table.planes_of(play["Ghost"].side):
        if not friend.hidden and friend.name != "Ghost":
            play.do("adjust", friend.number, what="status", value="left")
    assert "Ghost is sighted" in play.log(ENEMY)
    assert not outcomes.fight_is_over(play.table)


@pytest.mark.parametrize("seed", range(3))
@each_game
def test_random_play_never_gives_it_away_and_ends_with_it_shown(rules, seed):
    play, rng = MemoryPlay(rules, ambushed(rules), phones=1), random.Random(seed)
    for _ in range(60):
        if play.table.over:
            break
        seat, command = autopilot.choose(rules, play.table, rng)
        if command.action != "appear":
            play.perform(seat, command)
        if play[2].hidden:
            assert "Ghost" not in play.log(ENEMY) + play.prompts(ENEMY) + play.log(None)
        assert outcomes.fight_is_over(play.view(ENEMY)) == outcomes.fight_is_over(play.table)
    if not play.table.over:
        play.perform(1, Command("end", 0, {}, roll_for_me=True, force=True))
    assert not play[2].hidden


@pytest.mark.django_db
@each_game
def test_what_its_player_does_to_it_leaves_no_trace(rules):
    one, other = (Play(rules, ambushed(rules), phones=1) for _ in range(2))
    for play in (one, other):
        play.browser(ENEMY), play.browser(OWNER)
    one.do("names", "Ghost", name="Wraith", marking="black")
    assert all_that_is_shown(one, ENEMY) == all_that_is_shown(other, ENEMY)
    assert "Ghost" not in fetch(other, ENEMY, "mission-pack.html")
    assert "Ghost" in fetch(other, OWNER, "mission-pack.html")


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("rules", "options", "why"),
    [
        ("reich", {"reserve": True}, "not both"),
        ("reich", {"hidden": 3}, "yes or no"),
        ("gnatz", {"skill": "roll"}, "rolling for them would give it away"),
    ],
)
def test_what_cannot_be_hidden_is_a_fault(rules, options, why):
    assert not library.faults(RULESETS[rules], ambushed(rules))
    assert why in str(library.faults(RULESETS[rules], ambushed(rules, **options))[0])


@pytest.mark.django_db
def test_a_rematch_hides_it_again():
    play = Play("reich", ambushed("reich"), phones=1)
    play.do("appear", "Ghost")
    play.perform(1, Command("end", 0, {}, roll_for_me=True, force=True))
    again = store.load(setup.rematch(play.id))
    assert [plane.name for plane in again.planes if plane.hidden] == ["Ghost"]
