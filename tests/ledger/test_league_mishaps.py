"""Where a league's parts meet: something changes while a game is under way, or a report waits."""

import pytest
from django.urls import reverse

from companion.ledger import campaigns, deleting, merging, posting, recording
from companion.ledger.book import read_book
from companion.ledger.claims import reporting
from companion.ledger.league import enrolling, honours, rounds, seating
from companion.ledger.league.seating import Seating
from companion.ledger.posting import Crew
from companion.ledger.recording import Signature
from companion.ledger.standings import league
from companion.models import Game, Result
from companion.rules.refusals import Refusal
from tests.ledger.claims import claimed, confirm, waiting
from tests.ledger.leagues import NAMES, beat, drawn, phone_of, play_round, player, schedule
from tests.ledger.nights import address, finish, flew, inputs, pair, season_of, send, words
from tests.ledger.plans import Opened, planned

pytestmark = pytest.mark.django_db
WHY = Signature("Ada", "A slip.")


def points(season):
    return {row.player: row.points for row in league(read_book(season)).rows if row.points}


def ids(season, *names):
    return [player(season, name).pk for name in names]


def open_for(season, name):
    return [each.round.number for each in schedule(season).meetings_of(*ids(season, name)) if each.is_open]


def finished(pairing):
    """The pairing's game, played on its first player's phone."""
    send(phone_of(pairing.round.campaign, pairing.player.name), address(pairing), phones="one")
    game = Game.objects.latest("started")
    finish(game, "american")
    return game


@pytest.mark.parametrize(("is_confirmed", "expected"), [(True, {"Ann": 3}), (False, {"Bo": 3})])
def test_a_winner_who_drops_out_before_the_report_is_answered_gives_no_walkover_yet(is_confirmed, expected):
    season = season_of("Ann", "Bo")
    [row] = rounds.draw_swiss(season)
    claim = claimed(season, "Ann", "Bo", row.pairings.get()).claim
    enrolling.drop_out(season, *ids(season, "Ann"))
    assert points(season) == {}
    assert honours.champions(read_book(season)) is None
    assert "still waits" in rounds.why_no_swiss(read_book(season))
    if is_confirmed:
        confirm(phone_of(season, "Bo"), season)
    else:
        reporting.withdraw(season, *ids(season, "Ann"), claim.pk)
    assert points(season) == expected


def test_a_reported_game_is_neither_given_nor_promised_a_walkover():
    season = season_of("Ann", "Bo")
    pairing, ann = pair(season, "Ann", "Bo"), phone_of(season, "Ann")
    leaving = reverse("drop-out", args=[season.pk, *ids(season, "Ann")])
    assert "walkover" in words(ann.get(leaving))
    claimed(season, "Ann", "Bo", pairing)
    assert "walkover" not in words(ann.get(leaving))
    with pytest.raises(Refusal, match="dismiss the report first"):
        seating.change_table(season, pairing.pk, Seating(*ids(season, "Ann", "Bo")), "opponent")


@pytest.mark.parametrize("name", NAMES)
def test_whoever_comes_back_to_a_round_robin_has_all_their_games_again(name):
    season = season_of(*NAMES)
    rounds.draw_round_robin(season)
    before = open_for(season, name)
    # Two others play their last game early.
    beat(season, *next(two for two in drawn(season, 5) if name not in two and None not in two))
    enrolling.drop_out(season, *ids(season, name))
    assert open_for(season, name) == []
    enrolling.come_back(season, *ids(season, name))
    assert open_for(season, name) == before


def test_coming_back_leaves_the_walkovers_of_rounds_that_are_past():
    season = season_of(*NAMES[:4])
    rounds.draw_round_robin(season)
    enrolling.drop_out(season, *ids(season, "Ann"))
    play_round(season, 1)
    play_round(season, 2)
    enrolling.come_back(season, *ids(season, "Ann"))
    assert open_for(season, "Ann") == [2, 3]


def test_a_table_whose_result_is_void_can_be_changed_and_its_round_deleted():
    season = season_of("Ann", "Bo", "Cy")
    pairing = pair(season, "Ann", "Bo", "topgun", "mission-7", bye="Cy")
    result = posting.post_game(finished(pairing).id)
    recording.void(season, result.pk, WHY)
    assert rounds.why_it_stays(read_book(season), 1) == ""
    seating.change_table(season, pairing.pk, Seating(*ids(season, "Ann", "Cy")))
    pairing.refresh_from_db()
    assert (drawn(season, 1), pairing.game) == ([("Ann", "Cy"), ("Bo", None)], None)


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_paired_game_that_counts_as_another_leaves_the_pairing_to_be_played(elsewhere):
    season = season_of("Ann", "Bo", "Cy")
    pairing = pair(season, "Ann", "Bo", "topgun", "mission-7")
    game = finished(pairing)
    campaign = campaigns.create_campaign("Friendlies") if elsewhere else season
    posting.post_game(game.id, campaign, {1: Crew("Ann"), 2: Crew("Ann"), 3: Crew("Cy"), 4: Crew("Cy")})
    ann = phone_of(season, "Ann")
    assert "Report the result" not in words(ann.get("/"))
    assert "Report a paper game" in words(ann.get("/"))
    send(ann, address(pairing))
    pairing.refresh_from_db()
    assert pairing.game_id not in (None, game.id)


def test_a_friendly_reported_before_the_draw_is_not_that_rounds_game():
    season = season_of("Ann", "Bo")
    claimed(season, "Ann", "Bo")
    rounds.draw_swiss(season)
    confirm(phone_of(season, "Bo"), season)
    assert (Result.objects.count(), open_for(season, "Ann")) == (1, [1])
    beat(season, "Bo", "Ann")
    assert schedule(season).numbered(1).meetings[0].outcome == "Bo won"


def test_a_table_added_for_a_game_that_is_already_reported_is_settled_by_it():
    season = season_of("Ann", "Bo")
    rounds.add_round(season)
    claimed(season, "Ann", "Bo")
    seating.add_table(season, 1, Seating(*ids(season, "Ann", "Bo")))
    confirm(phone_of(season, "Bo"), season)
    assert schedule(season).numbered(1).meetings[0].outcome == "Ann won"


def test_a_friendlys_form_says_when_it_would_replace_a_walkover():
    season = season_of("Ann", "Bo")
    pairing = pair(season, "Ann", "Bo")
    seating.change_table(season, pairing.pk, Seating(*ids(season, "Ann", "Bo")), "player")
    page = phone_of(season, "Ann").get(reverse("report-paper", args=[season.pk]))
    assert "replaces the walkover in Round 1" in words(page)


def test_a_host_is_offered_to_delete_only_a_game_that_they_may():
    season = season_of("Ann", "Bo")
    ann, pairing = phone_of(season, "Ann"), pair(season, "Ann", "Bo", "topgun", "mission-7")
    send(ann, address(pairing))
    paired = Game.objects.get()
    send(ann, "/new/topgun/mission-1/")
    for game in Game.objects.all():
        may = not deleting.why_kept(game, by_organiser=False)
        assert may == (game != paired)
        for page in (reverse("menu", args=[game.id]), reverse("your-games")):
            assert (reverse("delete-game", args=[game.id]) in ann.get(page).text) == may


def test_a_season_that_has_ended_gives_way_to_one_that_has_not():
    running, ended = season_of("Ann", "Bo", name="Ladder"), season_of("Ann", "Bo", name="Cup")
    ann = phone_of(running, "Ann")
    ann.get(player(ended, "Ann").enrolment.get_absolute_url())
    veteran = flew(ended, "Ann", "Veteran")
    assert inputs(ann.get("/new/topgun/mission-7/"))["pilot"] == veteran
    rounds.draw_swiss(ended)
    play_round(ended, 1)
    assert inputs(ann.get("/new/topgun/mission-7/"))["pilot"] == "none"
    send(ann, "/new/topgun/mission-7/")
    finish(game := Game.objects.get(), "american")
    assert inputs(ann.get(reverse("report-game", args=[game.id])))["campaign"] == str(running.pk)
    rookie = flew(running, "Ann", "Rookie")
    assert inputs(ann.get("/new/topgun/mission-7/"))["pilot"] == rookie


def test_two_games_of_one_mission_do_not_bar_a_merger_of_their_players():
    season = season_of("Ann", "Anne", "Bo", "Cy")
    for first, second in (("Ann", "Bo"), ("Cy", "Anne")):
        send(phone_of(season, first), address(pair(season, first, second, "topgun", "mission-7")))
    with pytest.raises(Refusal, match="different sides"):
        merging.merge_players(season, *ids(season, "Ann", "Bo"))
    merging.merge_players(season, *ids(season, "Ann", "Anne"))
    assert open_for(season, "Ann") == [1, 2]


def test_a_wingman_lost_in_a_players_paper_report_is_missing_from_the_next_mission():
    campaign = planned("gnatz", "starter", "starter", losses=True)
    bea, form = phone_of(campaign, "Bea"), reverse("report-paper", args=[campaign.pk])
    send(bea, form, winner="0", fate_3="ejected")
    [case] = waiting(campaign)
    assert [(each.player, each.pilot) for each in case.first.report.sorties if each.fate == "ejected"] == [("Ivo", "")]
    confirm(phone_of(campaign, "Ivo"), campaign)
    game = Opened(campaign)
    assert [len(game.names(side.key)) for side in game.table.sides] == [2, 1]
