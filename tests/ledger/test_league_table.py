"""A season's points, tie-breaks, teams and champion."""

import pytest

from companion.ledger import standings
from companion.ledger.book import read_book
from companion.ledger.league import enrolling, honours, rounds, seating
from companion.ledger.league.points import Points
from companion.ledger.league.seating import Seating
from companion.ledger.league.settings import set_points
from companion.rules.refusals import Refusal
from tests.ledger.club import load
from tests.ledger.leagues import NAMES, beat, drawn, play_round, player, schedule


def league(season):
    season.refresh_from_db()
    return standings.league(read_book(season))


def places(season):
    return [(row.place, row.player, row.points) for row in league(season).rows]


def champions(season):
    season.refresh_from_db()
    return honours.champions(read_book(season))


def test_the_points_are_the_seasons_own_for_earlier_games_too(season):
    beat(season, "Ann", "Bo")
    beat(season, "Bo", "Cy", draw=True)
    assert places(season) == [(1, "Ann", 3), (2, "Cy", 1), (3, "Bo", 1)]
    ratings = [row.rating for row in league(season).rows]

    set_points(season, Points(win=4, draw=2, loss=1, tie_breaks=()), 0)
    assert places(season) == [(1, "Ann", 4), (2, "Bo", 3), (3, "Cy", 2)]
    assert league(season).tie_break == "A win is 4 points, a draw 2 and a loss 1. Ties share the place."
    assert standings.race(league(season)).lines == {"Ann": [0, 4], "Bo": [0, 3], "Cy": [0, 2]}
    assert sorted(row.rating for row in league(season).rows) == sorted(ratings)


@pytest.mark.parametrize(
    ("tie_breaks", "order"),
    [
        (("kills",), [(1, "Bo"), (2, "Ann"), (2, "Cy")]),
        (("schedule",), [(1, "Ann"), (1, "Bo"), (3, "Cy")]),
        # Ann has not met Cy, so it parts none of the three.
        (("head_to_head",), [(1, "Ann"), (1, "Bo"), (1, "Cy")]),
        (("schedule", "head_to_head"), [(1, "Ann"), (2, "Bo"), (3, "Cy")]),
        (("schedule", "kills", "head_to_head"), [(1, "Bo"), (2, "Ann"), (3, "Cy")]),
    ],
)
def test_tie_breaks_apply_in_the_order_chosen(season, tie_breaks, order):
    beat(season, "Ann", "Bo")
    beat(season, "Bo", "Dee", kills=2)
    beat(season, "Cy", "Ewa")
    set_points(season, Points(tie_breaks=tie_breaks), 0)
    assert [(place, name) for place, name, _ in places(season)[:3]] == order


@pytest.mark.parametrize(
    ("points", "said"),
    [
        (Points(win=1, draw=2), "A win must be worth more"),
        (Points(win=0, draw=0), "A win must be worth more"),
        (Points(tie_breaks=("kills", "wins", "kills")), "Two of the tie-breaks are more kills"),
    ],
)
def test_points_that_make_no_sense_are_refused(season, points, said):
    with pytest.raises(Refusal, match=said):
        set_points(season, points, 0)


def test_a_swiss_bye_scores_once_its_round_is_under_way_and_is_no_win(season):
    enrolling.enrol(season, NAMES[:3])
    set_points(season, Points(bye=2), 0)
    rounds.draw_swiss(season)
    assert [points for _, _, points in places(season)] == [0, 0, 0]
    assert not league(season).is_begun

    play_round(season, 1)
    row = league(season).rows[1]
    assert (row.player, row.points, row.games, row.wins, row.remarks) == (drawn(season, 1)[1][0], 2, 0, 0, "1 bye")
    assert "a bye 2" in league(season).tie_break
    assert standings.race(league(season)).lines[row.player] == [0, 2]


def test_a_round_robins_byes_score_nothing_and_it_ends_with_a_champion(season):
    enrolling.enrol(season, NAMES[:3])
    rounds.draw_round_robin(season)
    for number in (1, 2, 3):
        assert champions(season) is None
        play_round(season, number)
    assert places(season) == [(1, "Ann", 6), (2, "Bo", 3), (3, "Cy", 0)]
    assert champions(season) == (["Ann"], [], 3)


def test_rounds_by_hand_have_a_champion_only_once_their_number_is_set(season):
    ann, bo = enrolling.enrol(season, NAMES[:2])
    rounds.add_round(season)
    seating.add_table(season, 1, Seating(ann.pk, bo.pk))
    beat(season, "Ann", "Bo", draw=True)
    assert champions(season) is None
    set_points(season, Points(), 1)
    assert champions(season).players == ["Ann", "Bo"]


def test_a_walkover_has_a_wins_points_until_the_game_is_played_after_all(season):
    enrolling.enrol(season, NAMES[:2])
    rounds.draw_swiss(season)
    enrolling.drop_out(season, player(season, "Ann").pk)
    assert [(row.player, row.points, row.wins, row.remarks) for row in league(season).rows] == [
        ("Bo", 3, 0, "1 walkover")
    ]
    beat(season, "Ann", "Bo")
    assert [(row.player, row.points, row.remarks) for row in league(season).rows] == [
        ("Ann", 3, "dropped out"),
        ("Bo", 0, ""),
    ]
    assert schedule(season).rounds[0].meetings[0].outcome == "Ann won"


def test_byes_belong_to_the_overall_table_and_to_no_one_games(season):
    load(season)
    rounds.draw_swiss(season)
    play_round(season, 1)
    overall, *games = standings.leagues(read_book(season))
    assert [sum(row.byes for row in table.rows) for table in (overall, *games)] == [1, 0, 0]


def test_a_team_has_its_players_points(season):
    enrolling.enrol(season, ["Ann", "Dee"], "Red Arrows")
    enrolling.enrol(season, ["Bo"], "Blues")
    enrolling.enrol(season, ["Cy"], " BLUES")
    enrolling.enrol(season, ["Ewa"])
    beat(season, "Ann", "Bo")
    beat(season, "Bo", "Dee")
    beat(season, "Cy", "Ewa", draw=True)
    teams = honours.teams(read_book(season))
    assert [(team.place, team.name, team.points, team.players) for team in teams] == [
        (1, "Blues", 4, ["Bo", "Cy"]),
        (2, "Red Arrows", 3, ["Ann", "Dee"]),
    ]
