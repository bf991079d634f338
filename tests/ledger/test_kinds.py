"""The ledger runs a campaign that another game brings, with no word of it in shared code."""

import pytest

from companion.ledger.kinds import KINDS
from companion.ledger.kinds.chain import ChainKind
from companion.ledger.posting import post_game
from companion.models import Campaign
from companion.play.perform import Command, perform
from companion.rules.lineup import Berth
from companion.rulesets import RULESETS
from companion.rulesets.campaigns import Chain
from companion.rulesets.topgun.campaign import SKILL
from tests.ledger.club import submit, table

GNATZ = RULESETS["gnatz"]
PATROL = GNATZ.mission["starter"]


def one_player_flies_a_side(mission, teams):
    return [Berth(entry, teams[entry.side][0].player, None) for entry in mission.forces]


BORDER_WAR = Chain(
    key="border-war",
    title="Border war",
    blurb="Gnatz: one patrol",
    mention="a border war",
    ruleset=GNATZ,
    teams=PATROL.sides,
    missions=(PATROL,),
    missions_in_brief="the patrol",
    skill=SKILL,
    level_in=lambda mission, level: level,
    line_up=one_player_flies_a_side,
)


@pytest.fixture(autouse=True)
def _brought(monkeypatch):
    monkeypatch.setitem(KINDS, BORDER_WAR.key, ChainKind.of(BORDER_WAR))


def test_another_games_chain_runs_from_the_roster_to_a_winner(organiser):
    assert "or a border war" in organiser.get("/campaigns/").text
    submit(organiser, "/campaigns/new/", name="Spring", kind="border-war")
    home = Campaign.objects.get().get_absolute_url()
    submit(organiser, f"{home}players/", name="Bea", call_sign="Duchess", team="blue")
    submit(organiser, f"{home}players/", name="Ivo", call_sign="Bear", team="red")
    submit(organiser, f"{home}next/")

    game = Campaign.objects.get().fixtures.get().game_id
    perform(game, 1, Command("adjust-score", choices={"side": "red", "vp": 3}))
    perform(game, 1, Command("end"))
    post_game(game)

    page = organiser.get(f"{home}next/", follow=True).text
    assert "The Red team wins the campaign, 3 VP to 0." in page
    assert [word for word in ("Top Gun", "Cowboys", "American") if word in page] == []
    assert [row[:3] for row in table(Campaign.objects.get())] == [("Ivo", 1, 1), ("Bea", 1, 0)]
    assert "Border war · 1 game" in " ".join(organiser.get("/campaigns/").text.split())
