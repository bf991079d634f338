"""Which of a free game's four sides take part."""

import pytest

from companion.models import Game
from companion.play import store
from companion.play.setup import rematch
from companion.rules import engine
from companion.rules.charts import AIRCRAFT
from companion.rules.games import RULEBOOKS
from companion.rules.lineup import deal_seats
from companion.rules.missions import Entry
from companion.views.lineup import pack
from tests.cast import MemoryPlay, Play
from tests.rules.gnatz.jets import game, jet, shoot_down

FOUR_SIDED = [key for key, rulebook in RULEBOOKS.items() if any(len(each.sides) == 4 for each in rulebook.missions)]


def line_up(rules, places):
    """A plane for each of the free game's sides at these places."""
    rulebook = RULEBOOKS[rules]
    return [Entry(rulebook.mission["free"].sides[place].key, rulebook.charts[AIRCRAFT].rows[0].key) for place in places]


@pytest.mark.parametrize("rules", FOUR_SIDED)
@pytest.mark.parametrize(
    ("flown", "listed"), [([3, 2], [2, 3]), ([0, 3], [0, 3]), ([1, 2, 3], [1, 2, 3]), ([0], [0, 1]), ([2], [0, 2])]
)
def test_only_sides_with_planes_are_listed_and_a_lone_one_gets_an_opponent(rules, flown, listed):
    play = MemoryPlay(rules, "free", line_up(rules, flown), phones=1)
    sides = [play.table.terms.sides[place] for place in listed]
    assert list(play.table.sides) == sides
    assert [seat.name for seat in play.table.seats] == [side.title for side in sides]
    play.do("end", force=True)
    assert play.table.over


@pytest.mark.django_db
def test_green_against_gold_is_a_game_of_two_sides_in_their_own_colours():
    play = game(jet("green", "Anvil"), jet("gold", "Cinder"), jet("gold", "Dagger"), kind=Play)
    page = play.browser().get(play.url).text
    assert [word in page for word in ("Blue", "Red<", "side-0", "side-2", "side-3")] == [False] * 3 + [True] * 2
    shoot_down(play, "Anvil", "Cinder")
    play.do("adjust", "Dagger", what="status", value="destroyed")
    assert (play.table.winner, play.table.vp("green")) == ("green", 2)


def test_an_empty_side_that_was_dealt_a_seat_stays_in_the_game():
    sides = RULEBOOKS["gnatz"].mission["free"].sides
    assert engine.start("gnatz", "free", forces=line_up("gnatz", [2, 3]), seats=deal_seats(sides, {})).sides == sides


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("flown", "tapped", "listed"),
    [
        ([0, 2], [], ["ops", "corporation"]),
        ([0, 2], ["outlaws"], ["ops", "outlaws", "corporation"]),
        ([2], ["nomads"], ["corporation", "nomads"]),
        ([0, 1], ["outlaws"], ["ops", "outlaws"]),
    ],
)
def test_a_side_with_only_cars_plays_when_tapped_and_again_in_the_rematch(client, flown, tapped, listed):
    forces = pack(RULEBOOKS["jetcopter"].mission["free"], line_up("jetcopter", flown))
    client.post("/new/jetcopter/free/", {"forces": forces, "also_playing": tapped, "phones": "own", "do": "start"})
    Game.objects.update(over=True)
    first = Game.objects.get()
    for stored in (first, rematch(first.id)):
        table = store.load(store.find_game(stored.id))
        assert [side.key for side in table.sides] == [seat.side for seat in table.seats] == listed
