"""From the table, or from paper, to the ledger; and putting a result right."""

import pytest

from companion.ledger.campaigns import create_campaign
from companion.ledger.posting import Crew, post_game
from companion.models import Campaign, Result
from companion.play import seats
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from tests.cast import Play
from tests.ledger.club import HEADINGS, STANDINGS, exported, form_at, load, submit, table, warnings

SIDES = {"side_american": "Bea", "side_soviet": "Ivo"}
WON = [("Bea", 1, 1, 0, 0, 1, 0), ("Ivo", 1, 0, 0, 1, 0, 0)]


def finish(game):
    while not game.game.over:
        game.do("end")
    return game


@pytest.fixture
def game():
    game = Play("topgun", "mission-1")
    game.do("fire", "F-14", rolls={"to-hit": 12, "damage": 12})
    return finish(game)


@pytest.mark.postgres
def test_a_game_posted_twice_reopened_and_corrected_counts_each_kill_once(game, organiser, season):
    form = form_at(organiser, f"{game.url}post/") | SIDES
    organiser.post(f"{game.url}post/", form)
    assert "is in the ledger, under Winter" in organiser.post(f"{game.url}post/", form, follow=True).text
    assert table(season) == WON
    submit(organiser, f"{game.url}reopen/")
    assert table(season) == []
    assert "Who flew for" not in organiser.get(f"{game.url}post/").text
    submit(organiser, f"{game.url}post/")
    submit(organiser, f"{Result.objects.get().get_absolute_url()}correct/", pilot_0_0="Duchess", reason="Her pilot")
    assert table(season) == WON
    kinds = Result.objects.get().entries.order_by("id").values_list("kind", flat=True)
    assert list(kinds) == ["posted", "reopened", "posted", "corrected"]


@pytest.mark.postgres
def test_a_posted_game_is_closed_until_it_is_reopened_and_phones_are_told(game, organiser):
    version = game.game.version
    submit(organiser, f"{game.url}post/", season="Spring", **SIDES)
    assert game.game.version > version
    with pytest.raises(Refusal, match="ledger"):
        game.do("adjust-score", side="soviet", vp=3)
    submit(organiser, f"{game.url}reopen/")
    game.undo()
    game.do("adjust-score", side="soviet", vp=3)
    finish(game)
    submit(organiser, f"{game.url}post/")
    assert ",(nobody),Soviet,,,loss,0,3," in exported(Campaign.objects.get(name="Spring"))


def test_a_refused_posting_makes_no_season_and_keeps_what_was_typed(game, organiser):
    response = submit(organiser, f"{game.url}post/", season="Spring", side_american="Bea", side_soviet="bea")
    assert (response.status_code, "on two sides" in response.text, "Spring" in response.text) == (400, True, True)
    assert not Campaign.objects.exists()
    assert not game.game.posted


def test_players_who_named_their_seats_are_not_asked_again(organiser, season):
    game = finish(Play("topgun", "mission-3", phones=1))
    seats.rename_seat(game.id, 1, "Bea")
    page = organiser.get(f"{game.url}post/").text
    assert ("Who flew for American" in page, "Who flew for Soviet" in page) == (False, True)
    submit(organiser, f"{game.url}post/", side_soviet="Ivo")
    assert sorted(pilot.call_sign for pilot in season.players.get(name="Bea").pilots.all()) == ["Iceman", "Maverick"]
    assert not season.players.get(name="Ivo").pilots.exists()


def test_a_plane_named_after_any_word_of_its_type_has_no_pilot(organiser, season):
    game = finish(Play("squadron", "starter"))
    assert game["Wildcat A"].type.title == "F4F Wildcat"
    submit(organiser, f"{game.url}post/", side_japanese="Bea", side_allied="Ivo")
    assert [list(player.pilots.all()) for player in season.players.all()] == [[], []]


def test_an_unfinished_game_cannot_be_posted_and_shows_no_planes(organiser, season):
    game = Play("topgun", "mission-5", phones=1)
    page = organiser.post(f"{game.url}post/", SIDES, follow=True).text
    assert "not over yet" in page
    assert "MiG" not in page


@pytest.mark.postgres
def test_a_reopened_game_can_move_to_another_season(game, organiser, season):
    submit(organiser, f"{game.url}post/", **SIDES)
    submit(organiser, f"{game.url}reopen/")
    submit(organiser, f"{game.url}post/", campaign=0, season="Spring")
    assert (table(season), table(Campaign.objects.get(name="Spring"))) == ([], WON)


@pytest.mark.postgres
def test_deleting_a_campaign_takes_its_name_and_frees_its_games(game, organiser, season):
    submit(organiser, f"{game.url}post/", **SIDES)
    assert submit(organiser, f"{season.get_absolute_url()}delete/", name="Spring").status_code == 400
    submit(organiser, f"{season.get_absolute_url()}delete/", name="winter")
    assert not Campaign.objects.exists()
    assert not game.game.posted


@pytest.mark.parametrize("rules", RULESETS)
def test_any_game_posts_all_its_vp_and_its_export_imports_again(rules, season):
    game = Play(rules, next(mission.key for mission in RULESETS[rules].missions if mission.forces))
    game.do("adjust-score", side=game.table.sides[0].key, vp=-5)
    over = finish(game).table
    result = post_game(game.id, season, {plane.number: Crew(plane.side, plane.name) for plane in over.planes})
    assert sum(sortie.vp for sortie in result.sorties.all()) == sum(score.vp for score in over.scores.values())
    load(copy := create_campaign("Copy"), exported(season))
    assert exported(copy) == exported(season)


def paper(season):
    return f"{season.get_absolute_url()}results/new/?rules=topgun"


PAPER = {"title": "Duel", "player_0_0": "Bea", "kills_0_0": 1, "player_1_0": "Ivo", "winner": 0}


@pytest.mark.postgres
def test_a_paper_game_goes_in_once_and_its_rematch_gets_a_number(organiser, season):
    form = form_at(organiser, paper(season)) | PAPER
    for _ in range(2):
        organiser.post(paper(season), form)
    assert table(season) == WON
    assert "Duel (2)" in submit(organiser, paper(season), **PAPER).text


def test_adding_a_row_keeps_the_form_and_saves_nothing(organiser, season):
    response = submit(organiser, paper(season), player_0_0="Bea", do="row 1")
    assert (response.status_code, 'value="Bea"' in response.text, "player_1_1" in response.text) == (200, True, True)
    assert not season.results.exists()


@pytest.mark.postgres
def test_a_result_is_voided_and_restored_only_with_a_reason(organiser, season):
    load(season)
    address = season.results.get(title="Night raid").get_absolute_url()
    assert submit(organiser, f"{address}void/").status_code == 400
    assert "Only practice" in submit(organiser, f"{address}void/", reason="Only practice").text
    assert load(season).set_aside == 1
    assert [row[:2] for row in table(season)] == [("Bea", 1), ("Michał", 1)]
    submit(organiser, f"{address}restore/", reason="It counted")
    assert table(season) == STANDINGS


def test_a_correction_from_a_stale_form_or_with_no_change_is_refused(organiser, season):
    load(season)
    address = f"{season.results.get(title='Night raid').get_absolute_url()}correct/"
    stale = form_at(organiser, address)
    assert "Nothing differs" in submit(organiser, address, reason="None").text
    submit(organiser, address, player_0_2="Noel", reason="Spelling")
    assert "since you opened it" in organiser.post(address, stale | {"vp_0_0": 1, "reason": "Late"}).text
    assert sorted(season.players.values_list("name", flat=True)) == ["Bea", "Michał", "Noel"]


def test_in_a_season_too_a_death_warns_of_later_games(organiser, season):
    load(season)
    load(season, f"{HEADINGS}2025-12-09,Rematch,topgun,bea,Blue,duchess,,win,,,")
    submit(
        organiser, f"{season.results.get(title='Night raid').get_absolute_url()}correct/", fate_0_0="killed", reason="r"
    )
    assert warnings(season) == ["Duchess flew in Rematch after being killed in Night raid."]
