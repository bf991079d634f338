"""Missions and teams are known by their keys, so a title can change and nothing else does."""

from dataclasses import replace

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from companion.ledger import cowboys as released
from companion.ledger.book import read_book
from companion.ledger.campaigns import create_campaign
from companion.ledger.kinds import KINDS, kind_of
from companion.ledger.kinds.chain import ChainKind
from companion.ledger.posting import Crew, post_game
from companion.ledger.recording import Signature, correct
from companion.models import Game, Result, Sortie
from companion.rules.refusals import Refusal
from companion.rulesets.topgun.campaign import COWBOYS
from tests.cast import Play
from tests.ledger.club import HEADINGS, Mission, exported, form_at, load, pilots, submit, table, warnings

TITLES = ("Dawn", "Noon", "Dusk", "Night")
TEAMS = ("Navy", "Bandits")
ON_PAPER = f"""{HEADINGS}\
2025-11-18,Cowboys 1: Bushwacked,topgun,Bea,American,Duchess,F-14,win,4,12,returned
2025-11-18,Cowboys 1: Bushwacked,topgun,Ivo,Soviet,Bear,MiG-28,loss,1,6,killed
2025-11-18,Head 'Em Off at the Pass,topgun,Bea,USA,Duchess,F-14,loss,0,2,returned
2025-11-18,Head 'Em Off at the Pass,topgun,Gus,russians,Rook,MiG-28,win,1,5,returned
"""


@pytest.fixture
def retitle(monkeypatch):
    def retitle(titles=TITLES, teams=TEAMS):
        sides = tuple(side._replace(title=title) for side, title in zip(COWBOYS.teams, teams, strict=True))
        missions = zip(COWBOYS.missions, titles, strict=True)
        chain = replace(
            COWBOYS, teams=sides, missions=tuple(replace(m, title=title, sides=sides) for m, title in missions)
        )
        monkeypatch.setitem(KINDS, chain.key, ChainKind.of(chain))

    return retitle


def vp(campaign):
    return [stage.vp for stage in kind_of(campaign).progress(read_book(campaign)).stages]


def figures(campaign):
    return table(campaign), pilots(campaign), vp(campaign), sorted(campaign.players.values_list("name", "team"))


def test_results_keep_their_figures_and_show_the_new_titles(cowboys, retitle, client):
    load(cowboys, ON_PAPER)
    before, file = figures(cowboys), exported(cowboys)
    assert vp(cowboys) == [[12, 6], [2, 5], [0, 0], [0, 0]]
    retitle()
    assert figures(cowboys) == before
    for old, new in zip((m.title for m in COWBOYS.missions), TITLES, strict=True):
        file = file.replace(old, new)
    assert exported(cowboys) == file.replace("American", "Navy").replace("Soviet", "Bandits")
    page = client.get(cowboys.get_absolute_url()).text
    assert "The Navy team leads, 14 VP to 11." in page
    assert [old for old in ("American", "Soviet", "Bushwacked") if old in page] == []


def test_teams_that_swap_titles_keep_their_own_vp(cowboys, retitle):
    load(cowboys, ON_PAPER)
    retitle(teams=("Soviet", "American"))
    assert kind_of(cowboys).progress(read_book(cowboys)).totals == {"Soviet": 14, "American": 11}
    assert load(cowboys, exported(cowboys)).known == 2


def test_files_in_the_old_words_and_the_new_tell_the_same_games(cowboys, retitle):
    load(cowboys, ON_PAPER)
    old_file = exported(cowboys)
    retitle()
    for number, file in enumerate((old_file, exported(cowboys))):
        assert load(cowboys, file).summary(replaced=False) == "Imported 0 games (0 rows). 2 already in the ledger."
        copy = create_campaign(f"Copy {number}", COWBOYS.key)
        load(copy, file)
        assert exported(copy) == exported(cowboys)
        assert copy.players.get(name="Gus").team == "soviet"


@pytest.mark.parametrize("started", ["before", "after"])
def test_a_game_is_posted_by_its_keys_whatever_titles_it_began_with(cowboys, retitle, started):
    """No spelling knows the titles that the game began with."""
    retitle(("One", "Two", "Three", "Four"), ("Left", "Right"))
    if started == "after":
        retitle()
    game = Mission(cowboys)
    game.down("Duchess", "Bear")
    game.finish()
    retitle()
    result = post_game(game.id)
    assert (result.stage, result.title, vp(cowboys)[0]) == (1, "Dawn", [6, 0])
    assert set(result.sorties.values_list("team", "side")) == {("american", "Navy"), ("soviet", "Bandits")}


def test_a_game_under_way_is_doubted_whatever_its_title(cowboys):
    load(cowboys, ON_PAPER)
    Game.objects.filter(pk=Mission(cowboys).id).update(title="Tuesday's game")
    book = read_book(cowboys)
    report = book.report(book.results[1])
    dead = report.with_sorties(sortie._replace(fate="killed") for sortie in report.sorties)
    correct(cowboys, book.results[1].id, dead, Signature("Ada", "Both fell"))
    assert any(text.startswith("Duchess is flying in Cowboys 3") for text in warnings(cowboys))


def test_a_game_does_not_pass_for_a_mission_by_its_title(cowboys):
    game = Play("topgun", "mission-1")
    game.do("end")
    with pytest.raises(Refusal, match="“Mission 1” is not one of this campaign's games"):
        post_game(game.id, cowboys, {1: Crew("Bea"), 2: Crew("Ivo")})


def test_the_form_tells_missions_of_one_title_apart(cowboys, retitle, organiser):
    retitle(["Patrol"] * 4)
    for points in (3, 5):
        submit(organiser, f"{cowboys.get_absolute_url()}results/new/", vp_0_0=points)
    assert vp(cowboys) == [[3, 0], [5, 0], [0, 0], [0, 0]]
    assert [result.number for result in read_book(cowboys).results] == [1, 1]


def test_a_new_title_is_no_correction(cowboys, retitle, organiser):
    load(cowboys, ON_PAPER)
    retitle()
    address = f"{cowboys.results.get(stage=1).get_absolute_url()}correct/"
    assert "Nothing differs" in submit(organiser, address, reason="None").text


def test_the_form_still_takes_a_missions_title(cowboys, organiser):
    address = f"{cowboys.get_absolute_url()}results/new/"
    organiser.post(address, form_at(organiser, address) | {"title": "Cowboys 1: Bushwacked", "vp_1_0": 4})
    assert vp(cowboys)[0] == [0, 4]


def test_the_released_names_answer_as_they_did(cowboys, season):
    load(cowboys, ON_PAPER)
    book = read_book(cowboys)
    assert (cowboys.cowboys, season.cowboys) == (True, False)
    assert released.progress(book).totals == {"American": 14, "Soviet": 11}
    assert [released.stage_named(title) for title in ("cowboys 1 bushwhacked", "Mission 4", "Atoll")] == [1, 4, None]
    assert [released.team_named(side) for side in ("U.S. Navy", "USSR", "Blue")] == ["american", "soviet", ""]
    assert [released.Skills(campaign).after(3)[:2] for campaign in (cowboys, season)] == [(13, 1), (3, 0)]
    assert released.Skills(cowboys).level_due(4, 0) == 2


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_results_stored_by_title_gain_their_keys(cowboys, season):
    for campaign in (cowboys, season):
        load(campaign, ON_PAPER)

    def stored():
        return sorted(Result.objects.values_list("id", "key")), sorted(Sortie.objects.values_list("id", "team"))

    before = stored()
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    try:
        executor.migrate([("companion", "0002_marker_details")])
        assert cowboys.results.values_list("key", flat=True).get(stage=1) == "cowboys 1: bushwacked"
    finally:
        MigrationExecutor(connection).migrate(latest)
    assert stored() == before
    assert load(cowboys, ON_PAPER).known == 2
