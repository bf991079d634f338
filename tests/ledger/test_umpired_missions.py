"""A mission of Cowboys with an umpire, from its set-up to the ledger."""

import pytest

from companion.ledger.fixtures import open_next_mission
from companion.models import Game, Sortie
from companion.rules import turns
from companion.rules.pieces import ALL_SEEING_UMPIRE, UMPIRE
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from tests.cast import HTMX
from tests.ledger.club import Mission, pilots, submit, table, warnings


class Started(Mission):
    """The mission that a page has just started."""

    def __init__(self):
        self.id = Game.objects.get().id
        self.ruleset, self.url, self._browsers = RULESETS["topgun"], f"/games/{self.id}/", {}


def start(organiser, campaign, **choices):
    page = submit(organiser, f"{campaign.get_absolute_url()}next/", **choices)
    return Started(), page.text


def shoot_down(game, firer, victim):
    game.do("adjust", victim, seat=1, auto=True, what="status", value="destroyed", by=game[firer].number)


@pytest.mark.postgres
@pytest.mark.parametrize("kind", [UMPIRE, ALL_SEEING_UMPIRE])
def test_an_umpire_runs_a_mission_and_only_the_players_are_posted(cowboys, organiser, kind):
    game, page = start(organiser, cowboys, phones="own", host=kind)
    seats = game.table.seats
    assert [(seat.name, seat.host, seat.taken) for seat in seats[:2]] == [("Umpire", True, True), ("Bea", False, False)]
    assert seats[0].side == kind
    assert [game.table.seat_of(game[pilot]).name for pilot in ("Duchess", "Sparks", "Bear", "Frost")] == [
        seat.name for seat in seats[1:]
    ]
    assert "Call time" in page

    assert "Kneeboard-Saved" in organiser.post(f"{game.url}do/time-up/", {"auto": 1}, headers=HTMX).headers
    assert game.table.phase != "plot"
    shoot_down(game, "Duchess", "Bear")
    game.do("eject", "Bear", seat=1, rolls={"eject": 2})
    while not game.game.over:
        game.do("end", seat=1, auto=True)
    assert "The game is in the ledger." in submit(organiser, f"{game.url}post/").text

    assert {(player, kills) for player, *_, kills, _ in table(cowboys)} == {
        ("Bea", 1),
        ("Cal", 0),
        ("Ivo", 0),
        ("Noor", 0),
    }
    assert Sortie.objects.count() == len(game.table.planes)
    assert pilots(cowboys)["Duchess"] == (1, 13, 1, True)
    assert pilots(cowboys)["Bear"] == (0, 10, 1, False)
    assert not warnings(cowboys)
    assert open_next_mission(cowboys).mission == "cowboys-2"


@pytest.mark.parametrize("in_mid_game", [False, True])
def test_a_campaign_s_umpire_brings_on_no_plane(cowboys, organiser, in_mid_game):
    game, _ = start(organiser, cowboys, phones="one" if in_mid_game else "own", host=UMPIRE)
    if in_mid_game:
        assert game.table.umpire is None
        submit(organiser, f"{game.url}own-phones/", my_side=UMPIRE)
    for plane in game.table.planes_of("soviet"):
        shoot_down(game, "Duchess", plane.name)

    page = organiser.get(game.url).text
    assert "Message" in page
    assert "Add a plane" not in page
    assert "Bring back" not in page
    assert not turns.umpire_has_last_word(game.table)
    with pytest.raises(Refusal):
        game.do("bring-back", seat=1, target=game["Bear"].number)
    with pytest.raises(Refusal):
        game.do("add-plane", seat=1, side="soviet", type=game["Bear"].type.key)
