"""Games that are entered twice, started and not played on phones, called off, or reopened."""

import pytest

from companion.ledger import recording
from companion.ledger.book import read_book
from companion.ledger.campaigns import enlist
from companion.ledger.fixtures import Attendance, under_way
from companion.ledger.posting import post_game, reopen
from companion.ledger.recording import Signature
from companion.ledger.standings import league
from tests.cast import Play
from tests.ledger.club import HEADINGS, Mission, exported, form_at, heeding, load, pilots, submit, table, warnings

DUEL = {"title": "Duel", "date": "2025-11-01", "player_0_0": "Bea", "player_1_0": "Ivo", "winner": 0}


def paper(campaign):
    return f"{campaign.get_absolute_url()}results/new/?rules=topgun"


def names(campaign):
    return [result.name for result in read_book(campaign).results]


def kills(campaign):
    return {row[0]: row[5] for row in table(campaign)}


@pytest.mark.postgres
def test_a_used_key_with_another_game_is_never_taken_for_done(organiser, season):
    form = form_at(organiser, paper(season)) | DUEL
    organiser.post(paper(season), form)
    other = form | {"title": "Atoll"}
    answer = organiser.post(paper(season), other)
    assert (answer.status_code, names(season)) == (400, ["Duel"])
    assert "This form has already entered Duel of 1 November 2025" in answer.text
    assert form["key"] not in answer.text
    for _ in range(2):
        heeding(organiser, paper(season), other)
    assert names(season) == ["Duel", "Atoll"]


def test_nor_is_it_in_another_campaign_or_from_a_program(season, cowboys):
    load(season)
    book, signed = read_book(season), Signature("Ada", key="one key")
    made = [recording.enter(season, book.report(result), signed).pk for result in book.results * 2]
    assert made[:2] == made[2:]
    assert season.results.count() == 4
    with pytest.raises(recording.Faults):
        recording.enter(cowboys, book.report(book.results[0]), signed)


def test_a_used_key_with_another_correction_is_refused(organiser, season):
    submit(organiser, paper(season), **DUEL)
    address = f"{season.results.get().get_absolute_url()}correct/"
    form = form_at(organiser, address) | {"reason": "A slip"}
    statuses = [organiser.post(address, form | {"kills_0_0": count}).status_code for count in (1, 1, 2)]
    assert (statuses, kills(season)["Bea"]) == ([302, 302, 400], 1)


def test_the_same_mission_twice_in_a_night_is_two_games_and_says_so(organiser, season):
    submit(organiser, paper(season), **DUEL)
    assert "It is game 2 of that name on that day" in submit(organiser, paper(season), **DUEL).text
    assert table(season)[0][:2] == ("Bea", 2)


@pytest.mark.postgres
def test_a_game_that_is_moved_to_its_right_day_is_no_rematch(organiser, season):
    for _ in range(3):
        submit(organiser, paper(season), **DUEL)
    second = season.results.get(number=2).get_absolute_url()
    submit(organiser, f"{second}correct/", date="2025-11-08", reason="Wrong week")
    assert names(season) == ["Duel", "Duel (2)", "Duel"]


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (
            {"player_0_0": "Gus", "pilot_0_0": "Bear", "pilot_1_0": ""},
            "Bear is in the Soviet team, but on the American",
        ),
        (
            {"player_0_0": "Ivo", "pilot_0_0": "", "player_1_0": "Noor"},
            "Ivo is in the Soviet team, but on the American",
        ),
    ],
)
def test_somebody_on_the_enemys_side_is_warned_of_once(organiser, cowboys, slip, words):
    form = form_at(organiser, paper(cowboys)) | slip
    answer = organiser.post(paper(cowboys), form)
    assert (answer.status_code, words in answer.text, names(cowboys)) == (400, True, [])
    result = heeding(organiser, paper(cowboys), form).url
    assert "Corrected" in submit(organiser, f"{result}correct/", kills_0_0=1, reason="One more").text


def test_when_both_sides_lose_neither_rating_rises(season):
    load(season, f"{HEADINGS}2025-10-01,Duel,topgun,Al,Blue,,,loss,,,\n2025-10-01,Duel,topgun,Bo,Red,,,loss,,,\n")
    assert [row.rating for row in league(read_book(season)).rows] == [1000, 1000]


def test_a_level_from_paper_follows_a_correction_unless_somebody_gave_it(organiser, cowboys):
    submit(organiser, paper(cowboys), kills_0_0=1, kills_0_1=1)
    submit(organiser, paper(cowboys))
    first, second = (result.get_absolute_url() for result in cowboys.results.order_by("stage"))
    submit(organiser, f"{second}correct/", level_0_1=3, reason="As on her sheet")
    submit(organiser, f"{first}correct/", kills_0_0=4, kills_0_1=4, reason="Miscounted")
    assert [sortie.level for sortie in read_book(cowboys).results[1].sorties[:2]] == [2, 3]
    assert len(warnings(cowboys)) == 1


def test_a_level_that_was_given_stands_though_another_pilot_is_due_the_same(organiser, cowboys):
    submit(organiser, paper(cowboys), kills_0_0=4)
    second = submit(organiser, paper(cowboys)).request["PATH_INFO"]
    submit(organiser, f"{second}correct/", level_0_0=1, reason="She flew from her old sheet")
    submit(organiser, f"{second}correct/", vp_0_0=6, reason="Miscounted")
    assert [sortie.level for sortie in read_book(cowboys).results[1].sorties[:2]] == [1, 1]
    assert len(warnings(cowboys)) == 1


@pytest.mark.postgres
def test_a_started_mission_that_is_entered_from_paper_is_closed(organiser, cowboys):
    bea = cowboys.players.get(name="Bea").pk
    game = Mission(cowboys, attendance={bea: Attendance(stand_in="Gus")})
    submit(organiser, paper(cowboys), kills_0_0=2)
    assert kills(cowboys)["Gus"] == 2
    assert "under way" not in organiser.get(cowboys.get_absolute_url()).text
    assert "has another result for this mission" in game.browser().get(f"{game.url}log/").text
    assert Mission(cowboys).game.mission == "cowboys-2"


def test_so_is_one_whose_result_comes_in_a_file_or_replaces_a_reopened_game(cowboys):
    (game := Mission(cowboys)).finish()
    post_game(game.id)
    reopen(game.id, Signature("Ada"))
    load(cowboys, f"{HEADINGS}2025-11-18,Cowboys 1,topgun,Bea,American,Duchess,,win,1,6,")
    assert under_way(cowboys) == []
    assert sorted(cowboys.results.values_list("state", flat=True)) == ["counted", "void"]


def test_the_levels_on_printed_sheets_stand_when_an_earlier_result_changes(organiser, cowboys):
    first = submit(organiser, paper(cowboys)).request["PATH_INFO"]
    Mission(cowboys)
    submit(organiser, paper(cowboys))
    submit(organiser, f"{first}correct/", kills_0_0=4, reason="Miscounted")
    assert [text[-45:] for text in warnings(cowboys)] == ["at level 1, but the ledger now gives level 2."]


@pytest.mark.postgres
def test_calling_off_asks_first_and_call_signs_still_find_their_players(organiser, cowboys):
    game = Mission(cowboys, attendance={cowboys.players.get(name="Noor").pk: Attendance(stand_in="Gus")})
    game.down("Sparks", "Bear")
    game.down("Frost", "Duchess")
    game.finish()
    address = f"{cowboys.get_absolute_url()}call-off/{game.id}/"
    assert f'href="{address}"' in organiser.get(cowboys.get_absolute_url()).text
    assert "Keep it" in organiser.get(address).text
    assert under_way(cowboys)
    organiser.post(address)
    assert not cowboys.fixtures.exists()
    assert "nothing to call off" in organiser.post(address, follow=True).text
    submit(organiser, f"{game.url}post/", side_american="Bea", side_soviet="Ivo")
    assert kills(cowboys) == {"Bea": 0, "Cal": 1, "Ivo": 0, "Gus": 1}


def test_so_do_those_of_a_mission_that_the_campaign_did_not_start(organiser, cowboys):
    game = Mission(cowboys)
    cowboys.fixtures.all().delete()
    game.down("Sparks", "Bear")
    game.finish()
    submit(organiser, f"{game.url}post/", side_american="Bea", side_soviet="Ivo")
    assert kills(cowboys) == {"Bea": 0, "Cal": 1, "Ivo": 0, "Noor": 0}


def test_a_pilot_in_a_game_under_way_outlasts_the_correction_of_their_only_result(organiser, cowboys):
    enlist(cowboys, "Gus", "american", "Rook")
    result = submit(organiser, paper(cowboys), player_1_1="Hal", pilot_1_1="Wren").request["PATH_INFO"]
    game = Mission(cowboys)
    submit(organiser, f"{result}correct/", player_1_1="Noor", pilot_1_1="Frost", reason="Wrong sheet")
    game.down("Wren", "Rook")
    game.finish()
    post_game(game.id)
    assert (kills(cowboys)["Hal"], pilots(cowboys)["Wren"][0]) == (1, 1)


def test_a_plane_renamed_in_a_reopened_game_is_posted_under_its_new_name(organiser, season):
    game = Play("topgun", "mission-3")
    while not game.game.over:
        game.do("end")
    submit(organiser, f"{game.url}post/", side_american="Bea", side_soviet="Ivo", pilot_2="Frost")
    reopen(game.id, Signature("Ada"))
    game.do("names", "Maverick", name="Vixen")
    post_game(game.id)
    assert sorted(pilots(season)) == ["Frost", "Vixen"]
    assert "Maverick" not in exported(season)
