"""Players report paper games, and opponents and organisers answer."""

import datetime
import random
from dataclasses import replace

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from companion.ledger import merging, recording
from companion.ledger.campaigns import change_player, create_campaign, delete_campaign, enlist
from companion.ledger.claims import queue, reporting
from companion.ledger.league import enrolling
from companion.ledger.plans import editing
from companion.ledger.plans.plan import END
from companion.models import Claim, ClaimedSortie, Player, Result
from companion.rules.refusals import Refusal
from tests.ledger.claims import address, claimed, confirm, duel, make_theirs, played, waiting
from tests.ledger.club import HEADINGS, form_at, load, pilots, submit
from tests.ledger.leagues import NAMES, beat, phone_of, player, schedule
from tests.ledger.nights import words
from tests.ledger.plans import HAWKS, Opened, fly, forked, planned, progress
from tests.ledger.test_any_input import AWKWARD

ANN_WON = [("Ann", 1, 1, 0, 0, 0, 0), ("Bo", 1, 0, 0, 1, 0, 0)]
BO_WON = [("Bo", 1, 1, 0, 0, 0, 0), ("Ann", 1, 0, 0, 1, 0, 0)]
# The values of the chips under "Who won?" in the pairing's form.
ANN, BO = "0", "1"


@pytest.fixture
def season(season):
    enrolling.enrol(season, NAMES)
    return season


@pytest.fixture
def pairing(season):
    row = season.rounds.create(number=1, method="by-hand")
    return row.pairings.create(table=1, player=player(season, "Ann"), opponent=player(season, "Bo"))


@pytest.fixture
def paper(season, pairing):
    return reverse("report-pairing", args=[season.pk, pairing.pk])


@pytest.fixture
def ann(season):
    return phone_of(season, "Ann")


@pytest.fixture
def bo(season):
    return phone_of(season, "Bo")


def meeting(season):
    return schedule(season).numbered(1).meetings[0]


def history():
    return list(Result.objects.get().entries.order_by("id").values_list("kind", "by", "reason", "changes"))


@pytest.mark.postgres
def test_a_paper_game_counts_once_the_opponent_confirms_it_from_home(season, paper, ann, bo):
    assert paper in ann.get("/").text
    assert "It counts once Bo or an organiser confirms it." in submit(ann, paper, winner=ANN).text
    assert (played(season), meeting(season).reported, meeting(season).is_begun) == ([], "waiting", True)
    assert "waiting to be confirmed" in Client().get(reverse("round", args=[season.pk, 1])).text
    home, confirming = bo.get("/").text, address(season, "confirm-claim")
    assert ("Ann beat Bo" in home, confirming in home, confirming in ann.get("/").text) == (True, True, False)
    tap = form_at(bo, "/")
    assert "The game is in the ledger" in bo.post(confirming, tap, follow=True).text
    assert "no longer waiting" in bo.post(confirming, tap, follow=True).text
    assert (played(season), meeting(season).outcome, Claim.objects.exists()) == (ANN_WON, "Ann won", False)
    assert history() == [("confirmed", "", "Reported by Ann, and confirmed by Bo.", "")]


def test_figures_and_more_aircraft_can_be_added_and_no_pilot_joins_until_the_game_counts(season, paper, ann, bo):
    form = form_at(ann, paper) | {"winner": ANN, "pilot_0": "Jinx", "kills_0": 2, "vp_0": 12}
    grown = ann.post(paper, form | {"add": 1})
    assert (grown.status_code, 'name="kills_2"' in grown.text, waiting(season)) == (200, True, [])
    ann.post(paper, form | {"extra": "1 0", "pilot_2": "Bear", "fate_2": "killed", "vp_2": 3})
    assert "Bear (Bo): 3 VP, killed" in bo.get("/").text
    assert pilots(season) == {}
    confirm(bo, season)
    assert played(season) == [("Ann", 1, 1, 0, 0, 2, 12), ("Bo", 1, 0, 0, 1, 0, 3)]
    assert {name: career[-1] for name, career in pilots(season).items()} == {"Jinx": True, "Bear": False}
    assert Result.objects.get().sorties.count() == 3
    next_time = [form_at(phone, reverse("report-paper", args=[season.pk]))["pilot_0"] for phone in (ann, bo)]
    assert next_time == ["Jinx", ""]


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({}, "Tap who won."),
        ({"winner": "7"}, "must be one of"),
        ({"winner": ANN, "kills_0": "1000"}, "from 0 to 999"),
        ({"winner": ANN, "date": "2099-01-01"}, "has not come yet"),
        ({"winner": ANN, "pilot_0": "x" * 61}, "at most 60"),
        ({"winner": ANN, "fate_1": "absent"}, "valid choice"),
        ({"winner": ANN, "extra": "0 -1 99 x", "pilot_0": "Jinx", "pilot_2": "jinx"}, "flies two aircraft"),
    ],
)
def test_a_slip_is_named_and_what_was_typed_is_kept(season, paper, ann, changes, complaint):
    answer = submit(ann, paper, vp_1=4321, **changes)
    assert (answer.status_code, complaint in answer.text, "4321" in answer.text) == (400, True, True)
    assert waiting(season) == []


def test_neither_the_reporter_nor_their_other_phone_nor_a_bystander_can_confirm(season, pairing, ann):
    claim = claimed(season, "Ann", "Bo", pairing).claim
    for phone in (ann, phone_of(season, "Ann"), phone_of(season, "Cy"), Client()):
        assert confirm(phone, season).status_code == 403
    for name in ("Ann", "Cy"):
        with pytest.raises(Refusal, match="not yours to confirm"):
            reporting.confirm(season, player(season, name).pk, claim.pk, claim.versions.get().pk)
    assert played(season) == []


def test_two_who_report_the_same_outcome_have_agreed_and_each_adds_their_own_figures(season, paper, ann, bo):
    his = form_at(bo, paper) | {"winner": ANN, "kills_0": 1, "kills_1": 1}
    submit(ann, paper, winner=ANN, kills_0=2)
    bo.post(paper, his)
    assert "in the ledger already" in bo.post(paper, his, follow=True).text
    assert played(season) == [("Ann", 1, 1, 0, 0, 2, 0), ("Bo", 1, 0, 0, 1, 1, 0)]
    note = "Not counted, from Bo's report: Ann: 1 kill, returned."
    assert history() == [("confirmed", "", "Reported by both Ann and Bo.", note)]


def test_a_report_sent_twice_waits_once_and_another_from_the_same_form_is_refused(season, paper, ann):
    form = form_at(ann, paper) | {"winner": ANN}
    assert ann.post(paper, form).url == ann.post(paper, form).url == ann.get(paper).url == address(season)
    assert "You have already reported this game" in ann.post(paper, form | {"winner": BO}).text
    assert waiting(season)[0].first.verdict == "Ann beat Bo"


@pytest.mark.postgres
def test_different_outcomes_are_a_dispute_that_both_see_and_an_organiser_settles(season, paper, ann, bo, organiser):
    his = form_at(bo, paper) | {"winner": BO}
    submit(ann, paper, winner=ANN)
    bo.post(paper, his)
    assert meeting(season).reported == "disputed"
    for phone, page in ((ann, "/"), (bo, "/"), (organiser, reverse("queue"))):
        assert "Disputed: Ann against Bo" in phone.get(page).text
    assert "1 dispute" in organiser.get("/").text
    [case] = waiting(season)
    ruling = form_at(organiser, address(season)) | {"version": case.versions[1].id}
    organiser.post(address(season, "uphold-claim"), ruling)
    assert played(season) == BO_WON
    assert history() == [("confirmed", "Ada", "Reported by Bo, disputed by Ann, and upheld by an organiser.", "")]
    assert "Nothing is waiting" in organiser.get(reverse("queue")).text


def test_a_few_words_dispute_a_report_and_an_organiser_can_give_the_result(season, pairing, ann, bo, organiser):
    claimed(season, "Ann", "Bo", pairing)
    assert "Change it, or say what is wrong" in submit(bo, address(season, "dispute-claim")).text
    submit(bo, address(season, "dispute-claim"), words="<b>Time</b> ran out")
    for phone in (ann, organiser):
        assert "&lt;b&gt;Time&lt;/b&gt; ran out" in phone.get(address(season)).text
    submit(organiser, address(season, "settle-claim"), winner="draw")
    assert played(season) == [("Ann", 1, 0, 1, 0, 0, 0), ("Bo", 1, 0, 1, 0, 0, 0)]
    assert "Time" not in Client().get(Result.objects.get().get_absolute_url()).text


def test_a_dispute_over_figures_alone_lasts_until_the_figures_agree(season, pairing, ann, bo):
    claimed(season, "Ann", "Bo", pairing, kills=3)
    submit(bo, address(season, "dispute-claim"), kills_0="")
    submit(ann, address(season, "correct-claim"), kills_0=2)
    assert (meeting(season).reported, played(season)) == ("disputed", [])
    submit(ann, address(season, "correct-claim"), kills_0="")
    assert played(season) == ANN_WON


def test_either_player_ends_a_dispute_by_coming_round(season, pairing, ann, bo):
    claimed(season, "Ann", "Bo", pairing)
    submit(bo, address(season, "dispute-claim"), winner=BO)
    [case] = waiting(season)
    assert "not yours to confirm" in confirm(ann, season).text
    ann.post(address(season, "confirm-claim"), {"version": case.versions[1].id})
    assert played(season) == BO_WON


def test_a_correction_is_not_confirmed_or_upheld_from_a_page_that_showed_the_old_report(
    season, pairing, ann, bo, organiser
):
    claimed(season, "Ann", "Bo", pairing)
    old = {route: form_at(phone, address(season)) for route, phone in (("confirm", bo), ("uphold", organiser))}
    objection = form_at(bo, address(season, "dispute-claim")) | {"words": "No"}
    submit(ann, address(season, "correct-claim"), kills_0=9)
    for route, phone in (("confirm", bo), ("uphold", organiser)):
        assert "has been changed" in phone.post(address(season, f"{route}-claim"), old[route], follow=True).text
    assert "has been changed" in bo.post(address(season, "dispute-claim"), objection).text
    assert (played(season), meeting(season).reported) == ([], "waiting")


def test_an_organiser_does_not_uphold_a_report_that_was_disputed_after_their_page_was_drawn(
    season, pairing, bo, organiser
):
    claimed(season, "Ann", "Bo", pairing)
    tap = form_at(organiser, reverse("queue"))
    submit(bo, address(season, "dispute-claim"), words="No")
    assert "has been changed" in organiser.post(address(season, "uphold-claim"), tap, follow=True).text
    assert played(season) == []


def test_a_correction_answers_an_objection_in_words_and_waits_afresh(season, pairing, ann, bo):
    claimed(season, "Ann", "Bo", pairing)
    submit(bo, address(season, "dispute-claim"), words="It was a draw")
    submit(ann, address(season, "correct-claim"))
    assert meeting(season).reported == "disputed"
    submit(ann, address(season, "correct-claim"), winner="draw")
    assert (meeting(season).reported, waiting(season)[0].first.verdict) == ("waiting", "Ann drew with Bo")


def test_withdrawing_frees_the_pairing_or_leaves_the_opponents_version_to_confirm(season, pairing, ann, bo):
    claimed(season, "Ann", "Bo", pairing)
    submit(bo, address(season, "dispute-claim"), words="Not played yet")
    ann.post(address(season, "withdraw-claim"))
    assert (waiting(season), meeting(season).is_begun) == ([], False)
    claimed(season, "Ann", "Bo", pairing)
    claimed(season, "Bo", "Ann", pairing)
    ann.post(address(season, "withdraw-claim"))
    assert confirm(bo, season).status_code == 403
    confirm(ann, season)
    assert played(season) == BO_WON


def test_an_organiser_who_plays_reports_and_confirms_as_a_player_but_not_their_own_word(season, paper, bo, organiser):
    make_theirs(organiser, season, "Ann")
    submit(organiser, paper, winner=ANN)
    [case] = waiting(season)
    upholding = address(season, "uphold-claim")
    assert upholding not in organiser.get(reverse("queue")).text + organiser.get(address(season)).text
    ruling = {"version": case.first.id, "seen": queue.seen(case)}
    assert "another organiser must confirm it" in organiser.post(upholding, ruling, follow=True).text
    assert played(season) == []
    submit(bo, address(season, "dispute-claim"), words="No")
    organiser.post(upholding, ruling | {"seen": queue.seen(waiting(season)[0])})
    assert history()[0][-1] == "The organiser, Ann, flew in it."
    claimed(season, "Cy", "Ann")
    assert "Confirmed" in confirm(organiser, season).text


def test_a_dismissed_report_counts_for_nothing_and_can_be_made_again(season, pairing, organiser):
    claimed(season, "Ann", "Bo", pairing)
    organiser.post(address(season, "dismiss-claim"), form_at(organiser, address(season)))
    assert (waiting(season), played(season)) == ([], [])
    assert claimed(season, "Bo", "Ann", pairing).claim


def test_a_friendly_is_between_enrolled_players_and_a_rematch_is_asked_about(season, ann, bo):
    friendly = reverse("report-paper", args=[season.pk])
    assert submit(ann, friendly, winner="0", opponent=player(season, "Ann").pk).status_code == 400
    against_bo = {"winner": "0", "opponent": player(season, "Bo").pk, "rules": "gnatz"}
    submit(ann, friendly, **against_bo)
    same_game = form_at(bo, friendly) | {"winner": "1", "opponent": player(season, "Ann").pk, "rules": "gnatz"}
    bo.post(friendly, same_game)
    assert (played(season), Result.objects.get().rules) == (ANN_WON, "gnatz")
    assert "Is this another game?" in bo.post(friendly, same_game).text
    assert waiting(season) == []
    bo.post(friendly, same_game | {"anyway": "another"})
    confirm(ann, season)
    assert played(season)[0][:3] == ("Ann", 2, 2)


def test_a_friendly_against_the_paired_opponent_is_the_pairings_game(season, pairing):
    claimed(season, "Ann", "Bo")
    assert meeting(season).reported == "waiting"
    assert claimed(season, "Ann", "Bo", pairing, by="Bo").result
    assert played(season) == ANN_WON


def entered(season, report):
    return recording.enter(season, report, recording.Signature("Ada"))


def imported(season, report):
    rows = (f"{report.date},Duel,topgun,{each.player},{each.side},,,{each.outcome},,,\n" for each in report.sorties)
    load(season, HEADINGS + "".join(rows))


@pytest.mark.postgres
@pytest.mark.parametrize("put_in", [entered, imported])
@pytest.mark.parametrize("is_paired", [True, False])
def test_a_result_that_an_organiser_puts_in_meanwhile_closes_the_report(season, request, bo, put_in, is_paired):
    claimed(season, "Ann", "Bo", request.getfixturevalue("pairing") if is_paired else None)
    confirming, tap = address(season, "confirm-claim"), form_at(bo, address(season))
    put_in(season, duel("Bo", "Ann") if is_paired else duel("Ann", "Bo"))
    assert (queue.tally().total, confirming in bo.get("/").text) == (0, False)
    assert "no longer waiting" in bo.post(confirming, tap, follow=True).text
    assert played(season) == (BO_WON if is_paired else ANN_WON)


def test_a_result_that_only_may_be_the_reported_friendly_leaves_it_to_an_organiser(season, bo, organiser):
    claimed(season, "Ann", "Bo")
    beat(season, "Bo", "Ann")
    assert "may have this game already" in confirm(bo, season).text
    assert played(season) == BO_WON
    assert "Count it as another game" in organiser.get(address(season)).text
    organiser.post(address(season, "uphold-claim"), form_at(organiser, address(season)))
    assert Result.objects.count() == 2


def test_an_old_result_that_is_restored_into_the_pairing_holds_the_report(season, pairing, bo):
    result = beat(season, "Ann", "Bo")
    recording.void(season, result.pk, recording.Signature("Ada", "A slip"))
    claimed(season, "Ann", "Bo", pairing)
    recording.restore(season, result.pk, recording.Signature("Ada", "It was right"))
    confirm(bo, season)
    assert played(season) == ANN_WON


def test_one_entered_result_closes_only_one_of_two_reports_between_the_same_players(season, pairing):
    row = season.rounds.create(number=2, method="by-hand")
    again = row.pairings.create(table=1, player=pairing.opponent, opponent=pairing.player)
    claimed(season, "Ann", "Bo", pairing)
    claimed(season, "Bo", "Ann", again)
    beat(season, "Ann", "Bo")
    claimed(season, "Cy", "Dee")
    assert [(case.claim.pairing_id, case.twin) for case in waiting(season)] == [(again.pk, None), (None, None)]


def test_a_player_can_have_only_so_many_reports_waiting(season):
    def report(name, weeks_ago):
        day = timezone.localdate() - datetime.timedelta(weeks=weeks_ago)
        return reporting.report_paper(season, player(season, name).pk, replace(duel(name, "Ewa"), date=day))

    for weeks_ago in range(reporting.MOST_WAITING):
        report("Ann", weeks_ago)
    with pytest.raises(Refusal, match="You have 10 reports waiting"):
        report("Ann", 20)
    assert report("Bo", 0).claim


def test_a_form_for_a_draw_that_has_changed_saves_nothing(season, pairing, paper, ann):
    form = form_at(ann, paper) | {"winner": ANN}
    pairing.opponent = player(season, "Cy")
    pairing.save()
    assert "was not saved" in ann.post(paper, form, follow=True).text
    assert waiting(season) == []


def test_a_report_follows_its_players_through_a_renaming_and_a_merger(season, bo):
    claimed(season, "Cy", "Bo")
    change_player(season, player(season, "Bo").pk, "Bob", "", {})
    with pytest.raises(Refusal, match="different sides in the waiting report"):
        merging.merge_players(season, player(season, "Bob").pk, player(season, "Cy").pk)
    merging.merge_players(season, player(season, "Ann").pk, player(season, "Cy").pk)
    confirm(bo, season)
    assert [row[:3] for row in played(season)] == [("Ann", 1, 1), ("Bob", 1, 0)]


def test_a_player_in_a_waiting_report_outlasts_their_enrolment_and_the_report_goes_with_its_campaign(season):
    claimed(season, "Ann", "Bo")
    enrolling.remove(season, player(season, "Bo").pk)
    assert waiting(season)[0].first.verdict == "Ann beat Bo"
    delete_campaign(season)
    assert [model.objects.count() for model in (Claim, ClaimedSortie, Player)] == [0, 0, 0]


def test_the_pages_make_as_many_queries_for_many_reports_as_for_one(season, pairing, bo, organiser):
    claimed(season, "Ann", "Bo", pairing)
    pages = [(bo, "/"), (bo, address(season)), (bo, address(season, "dispute-claim"))]
    pages += [(organiser, reverse("queue")), (organiser, "/"), (bo, reverse("report-paper", args=[season.pk]))]

    def queries():
        counts = []
        for phone, page in pages:
            phone.get(page)
            with CaptureQueriesContext(connection) as made:
                assert phone.get(page).status_code == 200
            counts.append(len(made))
        return counts

    few = queries()
    enrolling.enrol(other := create_campaign("Spring"), NAMES)
    for name in ("Cy", "Dee", "Ewa"):
        claimed(season, name, "Bo")
        claimed(other, name, "Ann")
        beat(other, "Ann", name)
    claimed(season, "Bo", "Cy")
    assert queries() == few


def test_a_mission_of_cowboys_is_confirmed_by_the_other_team_and_not_by_a_team_mate(cowboys):
    bea, cal, ivo = (phone_of(cowboys, name) for name in ("Bea", "Cal", "Ivo"))
    paper = reverse("report-paper", args=[cowboys.pk])
    his = form_at(cal, paper) | {"winner": "0"}
    submit(bea, paper, winner="0", kills_0=1, vp_0=6, fate_2="killed", fate_3="absent")
    assert confirm(cal, cowboys).status_code == 403
    assert "Bea has already reported this game" in cal.post(paper, his).text
    confirm(ivo, cowboys)
    assert (Result.objects.get().stage, [row[0] for row in played(cowboys)]) == (1, ["Bea", "Cal", "Ivo"])
    assert (pilots(cowboys)["Duchess"], pilots(cowboys)["Bear"][-1]) == ((1, 13, 1, True), False)
    assert "was not saved" in cal.post(paper, his, follow=True).text
    assert waiting(cowboys) == []


def test_a_mission_that_an_organiser_enters_meanwhile_closes_its_report(cowboys, organiser):
    submit(phone_of(cowboys, "Ivo"), reverse("report-paper", args=[cowboys.pk]), winner="1")
    assert queue.tally().reports == 1
    submit(organiser, reverse("enter-result", args=[cowboys.pk]), winner="0")
    assert (queue.tally().total, Result.objects.count()) == (0, 1)


def test_a_clubs_own_campaign_takes_reports_from_paper_and_phones_for_a_mission_that_it_holds_twice():
    campaign = forked()
    bea, ivo = phone_of(campaign, "Bea"), phone_of(campaign, "Ivo")
    paper = reverse("report-paper", args=[campaign.pk])
    submit(bea, paper, winner="1")
    with pytest.raises(Refusal, match="under way"):
        editing.set_step(campaign, 1, "red", (2, 3, END))
    confirm(ivo, campaign)
    assert progress(campaign).next.number == 3
    fly(campaign, 3, "Hawks")
    game = Opened(campaign)
    while not game.game.over:
        game.do("end", result="red")
    submit(ivo, reverse("report-game", args=[game.id]))
    assert waiting(campaign)[0].first.verdict == "Bea beat Ivo"
    confirm(bea, campaign)
    assert (Result.objects.get(game=game.id).stage, progress(campaign).next) == (4, None)


def test_a_member_for_whom_the_mission_has_no_aircraft_has_not_flown_unless_they_report_it():
    campaign = planned("topgun", "mission-1")
    enlist(campaign, "Cal", HAWKS, "Sparks")
    paper = reverse("report-paper", args=[campaign.pk])
    submit(bea := phone_of(campaign, "Bea"), paper, winner="0")
    assert waiting(campaign)[0].first.verdict == "Bea beat Ivo"
    bea.post(address(campaign, "withdraw-claim"))
    submit(phone_of(campaign, "Cal"), paper, winner="0", fate_0="absent")
    assert waiting(campaign)[0].first.verdict == "Cal beat Ivo"


def test_team_mates_confirm_each_other_only_when_they_were_drawn_together(season, pairing, bo, organiser):
    enrolling.enrol(season, NAMES[:3], "Hawks")
    claimed(season, "Cy", "Bo")
    assert "It counts once an organiser confirms it" in confirm(bo, season).text
    assert address(season, "dispute-claim") in bo.get(address(season)).text
    with pytest.raises(Refusal, match="Cy has already reported this game"):
        claimed(season, "Cy", "Bo", by="Bo")
    assert (played(season), waiting(season)[0].is_disputed) == ([], False)
    organiser.post(address(season, "dismiss-claim"), form_at(organiser, address(season)))
    claimed(season, "Ann", "Bo", pairing)
    confirm(bo, season)
    assert played(season) == ANN_WON


def test_a_waiting_report_lets_its_players_go_on_to_their_next_game(season, pairing, ann):
    row = season.rounds.create(number=2, method="by-hand")
    row.pairings.create(table=4, player=pairing.player, opponent=player(season, "Cy"))
    claimed(season, "Ann", "Bo", pairing)
    home = words(ann.get("/"))
    assert ("Reported: Ann beat Bo" in home, "You against Cy, table 4" in home) == (True, True)


@pytest.mark.postgres
def test_no_form_fails_whatever_is_sent(season, pairing, ann, bo, organiser):
    claimed(season, "Ann", "Bo", pairing)
    rng, friendly = random.Random(3), reverse("report-paper", args=[season.pk])
    pages = [(ann, friendly), (ann, address(season, "correct-claim")), (bo, address(season, "dispute-claim"))]
    for phone, page in [*pages, (organiser, address(season, "settle-claim"))]:
        form = form_at(phone, page) | {"winner": BO, "opponent": player(season, "Cy").pk, "fate_0": ""}
        for name in sorted({*form, "add"} - {"csrfmiddlewaretoken"}):
            with transaction.atomic():
                changes = {name: rng.choice(AWKWARD)}
                assert phone.post(page, form | changes).status_code in (200, 302, 400), changes
                assert queue.tally().total in (0, 1, 2)
                transaction.set_rollback(True)
