"""A game on phones is offered to its campaign at the debrief; and the organisers' queue of games never posted."""

import io

import pytest
from django.urls import reverse

from companion.club import backup
from companion.club.restore import restore
from companion.ledger.campaigns import create_campaign
from companion.ledger.claims import queue
from companion.ledger.league import enrolling
from companion.models import Claim, DismissedGame, Game, Result, Seat
from companion.rulesets import RULESETS
from tests.cast import Play
from tests.ledger import nights
from tests.ledger.claims import address, claimed, confirm, finish, make_theirs, played, waiting, won_by_the_americans
from tests.ledger.club import Mission, form_at, heeding, pilots, submit
from tests.ledger.leagues import NAMES, beat, phone_of, player, schedule

ANN_WON = [("Ann", 1, 1, 0, 0, 0, 0), ("Bo", 1, 0, 0, 1, 0, 0)]


@pytest.fixture
def season(season):
    enrolling.enrol(season, NAMES)
    return season


@pytest.fixture
def game():
    return won_by_the_americans()


@pytest.fixture
def offer(game):
    return reverse("report-game", args=[game.id])


@pytest.fixture
def ann(season, game):
    return make_theirs(game.browser(1), season, "Ann")


@pytest.fixture
def bo(season, game):
    return make_theirs(game.browser(2), season, "Bo")


@pytest.fixture
def pairing(season, game):
    row = season.rounds.create(number=1, method="by-hand")
    return row.pairings.create(table=1, player=player(season, "Ann"), opponent=player(season, "Bo"), game=game.game)


@pytest.mark.postgres
def test_either_player_offers_the_game_with_nothing_to_fill_in_and_the_other_confirms(season, game, offer, ann, bo):
    assert "Report the result" in bo.get(game.url).text
    assert "Report the result" not in game.browser(None).get(game.url).text
    version = game.game.version
    submit(bo, offer)
    assert game.game.version > version
    assert ("Confirm the result" in ann.get(game.url).text, ann.get(offer).url) == (True, address(season))
    assert (played(season), game.game.posted, queue.tally()) == ([], False, (0, 1, 0))
    confirm(ann, season)
    assert (played(season), game.game.posted, Result.objects.get().game_id) == (ANN_WON, True, game.id)
    assert [entry.kind for entry in Result.objects.get().entries.all()] == ["confirmed"]


def test_both_offering_it_counts_it_once(season, offer, ann, bo):
    forms = [(phone, form_at(phone, offer)) for phone in (ann, ann, bo, bo, ann)]
    for phone, form in forms:
        assert phone.post(offer, form).status_code == 302
    assert (played(season), Claim.objects.exists()) == (ANN_WON, False)


def test_a_seats_name_makes_nobody_a_player(season, game, offer, ann):
    Seat.objects.filter(game=game.id, number=2).update(name="Bo")
    assert game.browser(2).get(offer).status_code == phone_of(season, "Bo").get(offer).status_code == 403
    assert "Tap who it was" in submit(ann, offer).text
    assert submit(ann, offer, flew_soviet_2=player(season, "Ann").pk).status_code == 400
    submit(ann, offer, flew_soviet_2=player(season, "Cy").pk)
    assert confirm(game.browser(2), season).status_code == confirm(phone_of(season, "Bo"), season).status_code == 403
    submit(ann, f"{offer}?again", flew_soviet_2=player(season, "Bo").pk)
    confirm(phone_of(season, "Bo"), season)
    assert played(season) == ANN_WON


def test_one_player_on_both_phones_must_say_who_was_who_and_cannot_confirm(season, game, offer, ann):
    second = make_theirs(game.browser(2), season, "Ann")
    submit(ann, offer, flew_american_1=player(season, "Ann").pk, flew_soviet_2=player(season, "Bo").pk)
    assert (confirm(second, season).status_code, played(season)) == (403, [])


def test_on_one_phone_the_player_says_which_side_was_theirs_and_whom_they_played(season):
    game = won_by_the_americans(phones=0)
    phone, offer = make_theirs(game.browser(1), season, "Bo"), reverse("report-game", args=[game.id])
    ann, bo, cy = (player(season, name).pk for name in NAMES[:3])
    assert "only a game that you flew in" in submit(phone, offer, flew_american_1=ann, flew_soviet_1=cy).text
    assert "cannot have flown for both" in submit(phone, offer, flew_american_1=bo, flew_soviet_1=bo).text
    submit(phone, offer, flew_american_1=ann, flew_soviet_1=bo)
    confirm(phone_of(season, "Ann"), season)
    assert played(season) == ANN_WON


def test_a_game_against_a_guest_waits_for_an_organiser(season, offer, ann, organiser):
    assert "It counts once an organiser confirms it" in submit(ann, offer, flew_soviet_2=0).text
    organiser.post(address(season, "uphold-claim"), form_at(organiser, reverse("queue")))
    assert played(season) == ANN_WON[:1]


def test_a_team_mate_cannot_confirm(season):
    game = won_by_the_americans(phones=2, mission="mission-2")
    phones = [make_theirs(game.browser(seat), season, name) for seat, name in enumerate(NAMES[:4], 1)]
    offer = reverse("report-game", args=[game.id])
    second = form_at(phones[1], offer)
    submit(phones[0], offer)
    assert "already reported" in phones[1].post(offer, second).text
    assert (confirm(phones[1], season).status_code, played(season)) == (403, [])
    confirm(phones[3], season)
    assert len(played(season)) == 4


def test_a_player_of_two_seasons_can_choose_the_other(season, game, offer, ann, bo):
    enrolling.enrol(newer := create_campaign("Spring"), ["Ann", "Cy"])
    make_theirs(ann, newer, "Ann")
    assert form_at(ann, offer)["campaign"] == str(season.pk)
    submit(ann, f"{offer}?campaign={newer.pk}", flew_soviet_2=player(newer, "Cy").pk)
    assert (len(waiting(newer)), waiting(season), bo.get(offer).status_code) == (1, [], 403)


@pytest.mark.postgres
@pytest.mark.parametrize("change", ["undone", "corrected"])
def test_a_game_that_changes_after_it_is_offered_is_not_confirmed(season, game, offer, ann, bo, organiser, change):
    old_offer = form_at(bo, offer)
    submit(ann, offer)
    ruling = form_at(organiser, address(season))
    if change == "undone":
        game.undo()
    else:
        game.do("adjust-score", side="soviet", vp=3)
    assert address(season, "confirm-claim") not in bo.get("/").text
    assert "those figures cannot count" in confirm(bo, season).text
    assert "those figures cannot count" in organiser.post(address(season, "uphold-claim"), ruling, follow=True).text
    if change == "undone":
        game.do("end", result="soviet")
    assert "has changed since you opened this page" in bo.post(offer, old_offer).text
    submit(bo, offer)
    assert (played(season), waiting(season)[0].first.player.name) == ([], "Bo")
    confirm(ann, season)
    parties = {sortie.side: (sortie.outcome, sortie.vp) for sortie in Result.objects.get().sorties.order_by("id")}
    assert parties["Soviet"] == (("win", 0) if change == "undone" else ("loss", 3))


def test_the_opponents_version_of_a_game_closes_that_game_and_says_that_it_differs(season, game, offer, ann, bo):
    submit(ann, offer)
    submit(bo, address(season, "dispute-claim"), winner="1")
    ann.post(address(season, "confirm-claim"), {"version": waiting(season)[0].versions[1].id})
    assert (played(season)[0][:3], game.game.posted, queue.tally().total) == (("Bo", 1, 1), True, 0)
    assert "own log gives" in ann.get(Result.objects.get().get_absolute_url()).text


def test_a_paper_report_and_the_game_itself_are_one_game(season, game, pairing, offer, ann, bo):
    assert bo.get(reverse("report-pairing", args=[season.pk, pairing.pk])).url == offer
    claimed(season, "Ann", "Bo", pairing, kills=5)
    submit(bo, offer)
    assert (played(season), game.game.posted) == (ANN_WON, True)


def test_a_paired_game_is_not_counted_again_once_an_organiser_has_entered_it(
    season, game, pairing, offer, ann, bo, organiser
):
    submit(ann, offer)
    assert schedule(season).meeting(pairing.pk).reported == "waiting"
    beat(season, "Ann", "Bo")
    assert queue.tally().total == 0
    assert "in the ledger already" in bo.get(offer, follow=True).text
    posting = form_at(organiser, f"{game.url}post/") | {"side_american": "Ann", "side_soviet": "Bo"}
    assert "already has a result" in organiser.post(f"{game.url}post/", posting).text
    claimed(season, "Cy", "Dee")
    assert (played(season), queue.tally()) == (ANN_WON, (0, 1, 0))
    heeding(organiser, f"{game.url}post/", posting)
    assert Result.objects.count() == 2


def test_posting_takes_the_place_of_a_report_and_a_reopened_game_is_offered_again(
    season, game, offer, ann, bo, organiser
):
    submit(ann, offer)
    submit(organiser, f"{game.url}post/", side_american="Ann", side_soviet="Bo")
    submit(organiser, f"{game.url}reopen/")
    assert (waiting(season), played(season)) == ([], [])
    submit(bo, offer)
    confirm(ann, season)
    assert (played(season), Result.objects.count()) == (ANN_WON, 1)


@pytest.mark.postgres
def test_a_backup_carries_reports_disputes_and_dismissals(season, game, offer, ann, bo):
    submit(ann, offer)
    claimed(season, "Cy", "Dee")
    claimed(season, "Dee", "Cy")
    queue.dismiss_games([won_by_the_americans().id])
    backup.write_backup(saved := io.BytesIO())
    Claim.objects.all().delete()
    DismissedGame.objects.all().delete()
    restore(io.BytesIO(saved.getvalue()), replace=True)
    assert queue.tally() == (1, 1, 0)
    offered = waiting(season)[0]
    bo.post(reverse("confirm-claim", args=[season.pk, offered.claim.pk]), {"version": offered.first.id})
    assert played(season) == ANN_WON


def test_only_an_organiser_deletes_a_reported_game(season, game, offer, ann, bo, organiser):
    submit(bo, offer)
    assert "only an organiser can delete it" in ann.post(f"{game.url}delete/").text
    organiser.post(f"{game.url}delete/")
    assert (Game.objects.count(), Claim.objects.count()) == (0, 0)


def test_a_mission_of_cowboys_is_offered_by_any_player_who_was_dealt_into_it(cowboys):
    mission = Mission(cowboys)
    mission.down("Duchess", "Bear")
    finish(mission)
    noor, offer = phone_of(cowboys, "Noor"), reverse("report-game", args=[mission.id])
    assert offer in noor.get("/").text
    submit(noor, offer)
    assert confirm(phone_of(cowboys, "Ivo"), cowboys).status_code == 403
    confirm(phone_of(cowboys, "Cal"), cowboys)
    assert (Result.objects.get().stage, pilots(cowboys)["Duchess"]) == (1, (1, 13, 1, True))


def test_finished_games_wait_in_the_queue_until_they_are_posted_or_dismissed(season, game, organiser):
    others = [won_by_the_americans() for _ in range(3)]
    others[2].undo()
    for page in ("/", "/club/", "/campaigns/"):
        assert "Results waiting: 3" in organiser.get(page).text
        assert "Results waiting" not in game.browser().get(page).text
    assert f"{game.url}post/" in organiser.get(reverse("queue")).text
    submit(organiser, f"{game.url}post/", side_american="Ann", side_soviet="Bo")
    for _ in range(2):
        organiser.post(reverse("dismiss-games"), {"games": f"{others[0].id} {others[2].id} \0"})
    finish(others[2])
    assert set(queue.unposted().values_list("id", flat=True)) == {others[1].id, others[2].id}
    submit(organiser, f"{others[0].url}post/", side_american="Cy", side_soviet="Dee")
    assert Result.objects.count() == 2


def test_a_rematch_leaves_the_report_of_the_first_game_good(season, game, offer, ann, bo):
    submit(ann, offer)
    assert bo.post(f"{game.url}rematch/").status_code == 302
    assert Game.objects.count() == 2
    confirm(bo, season)
    assert played(season) == ANN_WON


def test_when_both_report_a_game_its_own_figures_count_and_not_any_that_were_typed(season, offer, ann, bo):
    his = form_at(bo, offer)
    submit(ann, offer)
    submit(ann, address(season, "correct-claim"), kills_0=9)
    bo.post(offer, his)
    assert played(season) == ANN_WON


def test_a_team_mate_who_is_put_on_the_other_side_of_a_mission_cannot_confirm_it(cowboys):
    game = finish(Play("topgun", "cowboys-1"))
    bea = make_theirs(game.browser(1), cowboys, "Bea")
    fliers = {"flew_american_1": player(cowboys, "Bea").pk, "flew_soviet_1": player(cowboys, "Cal").pk}
    submit(bea, reverse("report-game", args=[game.id]), **fliers)
    assert "not yours to confirm" in confirm(phone_of(cowboys, "Cal"), cowboys).text
    assert played(cowboys) == []


@pytest.mark.parametrize("rules", RULESETS)
def test_a_paired_game_of_any_rules_goes_from_play_to_the_ledger(season, rules):
    mission = next(mission for mission in RULESETS[rules].missions if mission.forces)
    pairing = nights.pair(season, "Ann", "Bo", rules, mission.key)
    ann, bo = phone_of(season, "Ann"), phone_of(season, "Bo")
    nights.send(ann, nights.address(pairing))
    game = Game.objects.get()
    while not Game.objects.get().over:
        nights.finish(game, mission.sides[1].key)
    submit(bo, reverse("report-game", args=[game.id]))
    confirm(ann, season)
    assert schedule(season).meeting(pairing.pk).outcome == "Bo won"
