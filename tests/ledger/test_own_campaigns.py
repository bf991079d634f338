"""A club's own campaign, from its plan to its winner. Everybody here is made up."""

import io
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from companion.club.restore import restore
from companion.ledger import recording
from companion.ledger.book import read_book
from companion.ledger.campaigns import delete_campaign, enlist
from companion.ledger.fixtures import call_off, next_stage
from companion.ledger.kinds import kind_of
from companion.ledger.plans import editing
from companion.ledger.plans.plan import END, ONWARD, WonBy
from companion.ledger.posting import post_game, reopen
from companion.models import Campaign, Result, Sortie
from companion.play import library
from companion.rules.pieces import Status
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from companion.views.site.files import files_of
from tests.cast import Play
from tests.club.test_backup import saved
from tests.ledger.club import HEADINGS, exported, form_at, load, submit, table, warnings
from tests.ledger.plans import HAWKS, OWLS, WHY, Opened, fly, forked, paper, path, planned, progress

GNATZ = RULESETS["gnatz"]


def words(response):
    return " ".join(response.text.replace("&#x27;", "'").split())


def titles(campaign):
    return [mission.title for mission in kind_of(campaign).missions.values()]


def club_mission(title="Dawn patrol", **changes):
    return library.add(GNATZ, replace(GNATZ.mission["starter"], key="dawn", title=title, **changes), replacing=True)


def test_an_organiser_writes_a_plan_that_anyone_can_read(organiser, client):
    submit(organiser, "/campaigns/new/", name="Spring", kind="own", rules="gnatz", first="The Hawks", second="Owls")
    plan = f"{Campaign.objects.get().get_absolute_url()}plan/"
    for key in ("starter", "courier", "provocation"):
        submit(organiser, f"{plan}add/", mission=key)
    submit(organiser, f"{plan}1/", side="red", second_wins=3, drawn=END)
    submit(organiser, f"{plan}rules/", carries_losses="on", won_by="last")

    page = words(client.get(plan))
    for sentence in (
        "The Hawks team plays the Owls team at Gnatz modern.",
        "The team that wins the last mission flown wins the campaign.",
        "This is the club's own rule, not a rulebook's.",
        "The Hawks team takes the Red side, and the Owls team the Blue side.",
        "After a win for the Hawks team, step 2 is next: The Courier.",
        "After a win for the Owls team, step 3 is next: Provocation.",
        "After a draw, the campaign ends.",
        "Whoever wins, step 3 is next: Provocation.",
    ):
        assert sentence in page
    assert "Change step" not in page


@pytest.mark.parametrize("rules", RULESETS)
def test_each_game_runs_from_the_roster_to_a_winner_with_the_sides_swapped(organiser, rules):
    key = "mission-3" if rules == "topgun" else "starter"
    campaign = planned(rules, key, key)
    home, (one, other) = campaign.get_absolute_url(), kind_of(campaign).plan.step(1).sides
    editing.set_step(campaign, 2, other, (END, END, END))
    for side in (one, other):
        assert organiser.get(f"{home}next/").status_code == 200
        game = Opened(campaign, own_phones=True)
        assert {seat.name: seat.side for seat in game.table.seats}["Bea"] == side
        assert "Duchess" in game.names(side)
        game.won_by(side)

    assert "The Hawks team wins the campaign, 2 wins to 0." in words(organiser.get(home))
    assert [row[:3] for row in table(campaign)] == [("Bea", 2, 2), ("Ivo", 2, 0)]
    assert warnings(campaign) == []
    assert "The campaign is over." in words(organiser.get(f"{home}next/", follow=True))
    for page in ("plan/", "standings.html", "logbooks.html", "pilots/", "results/new/", "settings/"):
        assert organiser.get(home + page).status_code == 200
    assert load(campaign, exported(campaign)).known == 2


@pytest.mark.parametrize(("winner", "steps"), [("Hawks", [1, 2, 4]), ("Owls", [1, 3, 4]), ("", [1])])
def test_the_winner_chooses_the_path(winner, steps):
    campaign = forked()
    assert path(campaign) == [1]
    fly(campaign, 1, winner)
    assert path(campaign) == steps


def test_a_mission_out_of_its_turn_is_refused_with_the_cause():
    campaign = forked()
    with pytest.raises(Refusal, match="go in order, and Starter: Patrol has no result"):
        fly(campaign, 2, "Hawks")
    fly(campaign, 1, "Hawks")
    with pytest.raises(Refusal, match="because a win for the Hawks team in Starter: Patrol leads to The Courier"):
        fly(campaign, 3, "Hawks")


@pytest.mark.parametrize(
    ("won_by", "second", "headline"),
    [
        (WonBy.WINS, "Hawks", "The Hawks team wins the campaign, 2 wins to 0."),
        (WonBy.WINS, "Owls", "The Owls team wins the campaign, 9 VP to 3. The teams are level on 1 win each."),
        (WonBy.VP, "Hawks", "The Owls team wins the campaign, 9 VP to 3."),
        (WonBy.LAST, "Owls", "The Owls team wins the campaign, by winning The Courier."),
        (WonBy.LAST, "", "The campaign is drawn, as its last mission was: The Courier."),
    ],
)
def test_the_plan_says_how_the_campaign_is_won(won_by, second, headline):
    campaign = planned("gnatz", "starter", "courier", won_by=won_by)
    fly(campaign, 1, "Hawks", vp=(3, 0))
    assert progress(campaign).winner == ""
    fly(campaign, 2, second, vp=(0, 9))
    assert progress(campaign).headline == headline
    assert progress(campaign).winner == (headline.split()[1] if " wins the" in headline else "")


def test_a_changed_winner_changes_the_path_and_loses_nothing(client):
    campaign = forked()
    first, second = fly(campaign, 1, "Hawks"), fly(campaign, 2, "Hawks", vp=(5, 0))
    fly(campaign, 4, "Owls")
    before = progress(campaign)

    recording.correct(campaign, first.pk, paper(campaign, 1, "Owls"), WHY)
    cause = "a win for the Owls team in Starter: Patrol leads to Provocation"
    off = f"The Courier is not in the teams' score, because {cause}."
    assert warnings(campaign) == [f"{off} It still counts for its players and pilots."]
    for address in (campaign.get_absolute_url(), first.get_absolute_url()):
        assert off in words(client.get(address))
    assert (progress(campaign).next.number, progress(campaign).totals) == (3, {"Hawks": 0, "Owls": 0})
    assert [row[:2] for row in table(campaign)] == [("Ivo", 3), ("Bea", 3)]
    # What is off the path, or past the gap, can still be put right.
    recording.void(campaign, second.pk, WHY)
    recording.restore(campaign, second.pk, WHY)
    last = campaign.results.get(stage=4).pk
    for vp in ((0, 1), (0, 0)):
        recording.correct(campaign, last, paper(campaign, 4, "Owls", vp=vp), WHY)

    recording.correct(campaign, first.pk, paper(campaign, 1, "Hawks"), WHY)
    assert (progress(campaign), warnings(campaign)) == (before, [])


def test_a_game_under_way_that_the_path_leaves_is_pointed_out_and_can_still_be_posted():
    campaign = forked()
    first = fly(campaign, 1, "Hawks")
    game = Opened(campaign)
    recording.void(campaign, first.pk, WHY)
    assert "The Courier is under way, but what comes next depends on Starter: Patrol" in warnings(campaign)[0]
    assert game.won_by("red").stage == 2
    assert path(campaign) == [1]


def test_a_mission_that_comes_twice_is_posted_and_reposted_to_its_own_step():
    campaign = forked()
    Opened(campaign).won_by("blue")
    Opened(campaign).won_by("blue")
    again = Opened(campaign)
    assert again.game.title == "Starter: Patrol (step 4)"
    again.won_by("blue")
    reopen(again.id, WHY)
    post_game(again.id)
    assert [stage.winner for stage in progress(campaign).stages] == ["Hawks", "Hawks", "Owls"]


def test_a_game_started_from_the_home_page_is_the_step_that_is_due():
    campaign = forked()
    fly(campaign, 1, "Hawks")
    fly(campaign, 2, "Hawks")
    game = Play("gnatz", "starter")
    game.do("end", result="red")
    crews = {1: ("Ivo", "Bear"), 3: ("Bea", "Duchess")}
    assert post_game(game.id, campaign, crews).stage == 4
    assert progress(campaign).stages[-1].winner == "Hawks"


def test_a_game_in_which_the_teams_flew_each_others_sides_waits_for_the_plan_to_agree(organiser, season):
    campaign = planned("gnatz", "starter")
    game = Play("gnatz", "starter")
    game.do("end", result="red")
    assert form_at(organiser, f"{game.url}post/")["campaign"] == str(season.pk)
    crews = {1: ("Ivo", "Bear"), 3: ("Bea", "Duchess")}
    with pytest.raises(Refusal, match="first swap the sides of step 1"):
        post_game(game.id, campaign, crews)
    editing.set_step(campaign, 1, "red", (END, END, END))
    post_game(game.id, campaign, crews)
    assert progress(campaign).winner == "Hawks"


def test_a_team_flies_the_next_mission_short_by_what_it_lost_and_never_with_none(organiser):
    campaign = planned("gnatz", "starter", "starter", "starter", losses=True)
    first = Opened(campaign)
    for plane in (2, 3, 4):
        first.do("adjust", plane, what="status", value=Status.DESTROYED)
    first.won_by("blue")

    page = words(organiser.get(f"{campaign.get_absolute_url()}next/"))
    assert "The Hawks team lost 1 aircraft in Starter: Patrol, and flies 1 short." in page
    assert "The Owls team lost 2 aircraft in Starter: Patrol, but flies only 1 short" in page
    second = Opened(campaign)
    assert (len(second.names("blue")), len(second.names("red"))) == (1, 1)
    assert "the club's own rule, not a rulebook's" in second.table.terms.briefing[1][1]
    second.won_by("blue")
    assert warnings(campaign) == []
    assert len(Opened(campaign).table.planes) == 4


def test_losses_are_not_carried_unless_the_plan_says_so():
    campaign = planned("gnatz", "starter", "starter")
    fly(campaign, 1, "Hawks", lost=(1, 1))
    assert len(Opened(campaign).table.planes) == 4


def test_corrected_losses_are_pointed_out_in_the_game_that_followed():
    campaign = planned("gnatz", "starter", "courier", losses=True)
    first = fly(campaign, 1, "Hawks", lost=(0, 1))
    game = Opened(campaign)
    assert warnings(campaign) == []
    recording.correct(campaign, first.pk, paper(campaign, 1, "Hawks"), WHY)
    assert "The Courier is under way with other aircraft" in warnings(campaign)[0]
    game.won_by("blue")
    assert warnings(campaign) == ["The Owls team flew 2 aircraft in The Courier, but the ledger now gives it 3."]


@pytest.mark.parametrize("started", [False, True])
def test_the_paper_form_has_a_row_for_each_aircraft_that_could_be_lost_and_asks_who_won(organiser, started):
    campaign = forked(losses=True)
    fly(campaign, 1, "Owls", lost=(1, 0))
    fly(campaign, 3, "Owls", lost=(0, 1))
    if started:
        Opened(campaign)
    address = f"{campaign.get_absolute_url()}results/new/"
    form = form_at(organiser, address)
    assert "winner" not in form
    rows = dict(zip((form["side_0"], form["side_1"]), form["shape"].split(), strict=True))
    assert (form["title"], rows) == ("4", {"Hawks": "2", "Owls": "1"})
    submit(organiser, address, winner="0")
    assert progress(campaign).stages[-1].winner == form["side_0"]
    assert not campaign.fixtures.exists()


def test_those_who_have_flown_most_are_marked_absent_when_aircraft_are_short(organiser):
    campaign = planned("topgun", "mission-1", "mission-1")
    cal = enlist(campaign, "Cal", HAWKS, "Sparks")
    address = f"{campaign.get_absolute_url()}next/"
    assert form_at(organiser, address)[f"attends_{cal.pk}"] == "absent"
    assert (
        "The Hawks team has 1 plane for 2 pilots." in submit(organiser, address, **{f"attends_{cal.pk}": "here"}).text
    )
    fly(campaign, 1, "Hawks")
    submit(organiser, address)
    assert set(campaign.fixtures.get().assignments.values_list("pilot__call_sign", flat=True)) == {"Sparks", "Bear"}


def test_a_page_for_a_mission_that_is_no_longer_next_starts_nothing(organiser):
    campaign = forked()
    address = f"{campaign.get_absolute_url()}next/"
    stale = form_at(organiser, address)
    fly(campaign, 1, "Owls")
    assert "The next mission is now Provocation" in organiser.post(address, stale, follow=True).text
    assert not campaign.fixtures.exists()


def test_top_guns_skill_carries_over_in_the_missions_that_have_it():
    campaign = planned("topgun", "mission-1", "mission-3")
    report = paper(campaign, 1, "Hawks")
    recording.enter(campaign, report.with_sorties([report.sorties[0]._replace(kills=4), report.sorties[1]]), WHY)
    assert set(Sortie.objects.values_list("level", flat=True)) == {None}
    game = Opened(campaign, switches=())
    assert (game["Duchess"].count("skill"), game["Bear"].count("skill"), warnings(campaign)) == (2, 1, [])


def test_a_plane_that_the_mission_knows_by_name_keeps_it_and_no_two_share_one():
    campaign = planned("gnatz", "courier")
    enlist(campaign, "Cal", HAWKS, "Flint")
    game = Opened(campaign)
    assert [(plane.name, plane.marking) for plane in game.table.planes_of("blue")] == [
        ("Courier", "flown by Duchess"),
        ("Flint", "as Ember"),
        ("Interceptor C", "as Flint"),
    ]
    assert game.won_by("blue").sorties.get(plane=1).pilot.call_sign == "Duchess"


def test_a_file_follows_the_path_and_may_name_the_missions_own_sides():
    campaign = forked()
    rows = [
        "2026-03-01,Starter: Patrol,gnatz,Bea,Blue,Duchess,,loss,0,0,",
        "2026-03-01,Starter: Patrol,gnatz,Ivo,Owls,Bear,,win,0,0,",
        "2026-03-02,{},gnatz,Bea,hawks,Duchess,,win,0,0,",
        "2026-03-02,{},gnatz,Ivo,Owls,Bear,,loss,0,0,",
    ]
    file = HEADINGS + "\n".join(rows)
    with pytest.raises(Refusal, match="Line 4: The Courier is not to be flown"):
        load(campaign, file.replace("{}", "The Courier"))
    with pytest.raises(Refusal, match=r"call it “Starter: Patrol \(step 4\)”"):
        load(campaign, file.replace("{}", "Starter: Patrol"))
    assert not Result.objects.exists()
    load(campaign, file.replace("{}", "Provocation"))
    assert [stage.winner for stage in progress(campaign).flown] == ["Owls", "Hawks"]


def test_the_library_can_change_without_changing_the_campaign():
    club_mission()
    campaign = planned("gnatz", "dawn", "dawn")
    stored = club_mission("Dusk patrol")
    editing.set_mission(campaign, 2, "dawn")
    library.delete(stored)
    assert titles(campaign) == ["Dawn patrol", "Dusk patrol"]
    assert [Opened(campaign).won_by("blue").title for _ in range(2)] == titles(campaign)


@pytest.mark.parametrize(
    ("rules", "key", "cause"),
    [("gnatz", "free", "lists no aircraft"), ("jetcopter", "salvage", "more than two"), ("reich", "\0", "not among")],
)
def test_a_mission_that_two_teams_cannot_be_dealt_is_refused(rules, key, cause):
    with pytest.raises(Refusal, match=cause):
        planned(rules, key)


@pytest.mark.parametrize(("first", "cause"), [("", "Give each team a name"), ("!", "a letter"), ("OWLS.", "same name")])
def test_the_teams_need_names_that_a_file_can_tell_apart(organiser, first, cause):
    answer = submit(organiser, "/campaigns/new/", name="Spring", kind="own", first=first, second="Owls")
    assert (answer.status_code, cause in answer.text, Campaign.objects.exists()) == (400, True, False)


def test_a_plan_has_no_loops_and_has_its_limits(monkeypatch):
    campaign = planned("gnatz", *["starter"] * editing.MOST_STEPS)
    for lead in (1, 2, 21, -2):
        with pytest.raises(Refusal, match="cannot go on for ever"):
            editing.set_step(campaign, 2, "blue", (lead, END, END))
    with pytest.raises(Refusal, match="at most 20 steps"):
        editing.add_step(campaign, "starter")
    monkeypatch.setattr(editing, "MOST_CHARACTERS", len(campaign.plan))
    with pytest.raises(Refusal, match="Choose a smaller"):
        editing.set_mission(campaign, 1, "provocation")


def test_results_keep_leading_to_the_same_missions_when_steps_move():
    campaign = forked()
    editing.swap_steps(campaign, 2)
    assert titles(campaign)[1:3] == ["Provocation", "The Courier"]
    assert kind_of(campaign).plan.step(1).leads == (3, 2, END)
    with pytest.raises(Refusal, match="so it must come before it"):
        editing.swap_steps(campaign, 3)
    editing.remove_step(campaign, 2)
    assert kind_of(campaign).plan.step(1).leads == (2, ONWARD, END)


def test_what_is_flown_or_under_way_stays_and_the_rest_can_change():
    campaign = forked()
    fly(campaign, 1, "Owls")
    game = Opened(campaign)
    for change, cause in (
        (lambda: editing.set_mission(campaign, 1, "courier"), "Patrol has been flown"),
        (lambda: editing.set_step(campaign, 1, "red", (2, 3, END)), "keeps its sides"),
        (lambda: editing.set_step(campaign, 1, "blue", (2, 4, END)), "nothing would lead to it"),
        (lambda: editing.remove_step(campaign, 2), "Provocation is under way"),
        (
            lambda: editing.set_terms(campaign, "A", "B", WonBy.VP, False, RULESETS["reich"]),
            "has Gnatz modern missions",
        ),
    ):
        with pytest.raises(Refusal, match=cause):
            change()
    claim = campaign.claims.create(stage=4, after_result=0)
    with pytest.raises(Refusal, match="is under way"):
        editing.remove_step(campaign, 4)
    claim.delete()
    editing.set_mission(campaign, 4, "courier")
    call_off(campaign, game.id)
    editing.set_step(campaign, 1, "blue", (2, 4, END))
    editing.set_terms(campaign, "Kites", "Crows", WonBy.WINS, False)
    assert next_stage(read_book(campaign)).mission.title == "The Courier (step 4)"
    assert progress(campaign).headline == "The Crows team leads, 1 win to 0."


def test_a_void_result_is_kept_when_its_step_is_given_another_mission(client, organiser):
    campaign = planned("gnatz", "starter")
    wrong = fly(campaign, 1, "Hawks")
    recording.void(campaign, wrong.pk, WHY)
    editing.set_mission(campaign, 1, "courier")
    assert "Starter: Patrol" in client.get(wrong.get_absolute_url()).text
    with pytest.raises(Refusal, match="taken out of the plan"):
        recording.restore(campaign, wrong.pk, WHY)
    submit(organiser, f"{wrong.get_absolute_url()}correct/", title=1, reason="It was this one.")
    recording.restore(campaign, wrong.pk, WHY)
    assert progress(campaign).winner == "Hawks"


def test_a_second_tap_or_a_stale_page_changes_nothing_twice(organiser):
    campaign = planned("gnatz", "starter", "courier")
    plan = f"{campaign.get_absolute_url()}plan/"
    adding = form_at(organiser, f"{plan}add/") | {"mission": "provocation"}
    for _ in range(2):
        organiser.post(f"{plan}add/", adding)
    step = form_at(organiser, f"{plan}1/")
    organiser.post(f"{plan}1/", step | {"do": "remove"})
    for again in ({"do": "remove"}, {"side": "red"}):
        assert "have changed since you opened" in organiser.post(f"{plan}1/", step | again, follow=True).text
    campaign.refresh_from_db()
    assert titles(campaign) == ["The Courier", "Provocation"]
    assert "no longer in the plan" in organiser.get(f"{plan}3/", follow=True).text


def test_a_campaign_with_no_missions_says_so_everywhere(organiser):
    campaign = planned("reich")
    home = campaign.get_absolute_url()
    assert "Plan the missions" in organiser.get(home).text
    for page in ("next/", "results/new/"):
        assert "has no missions yet" in organiser.get(home + page, follow=True).text
    assert organiser.get(f"{home}standings.html").status_code == 200
    with pytest.raises(Refusal, match="has no missions yet"):
        fly(campaign, 1)


def test_cowboys_has_a_plan_that_cannot_be_changed(organiser, cowboys):
    plan = f"{cowboys.get_absolute_url()}plan/"
    page = words(organiser.get(plan))
    assert "The team with more VP over all the missions wins" in page
    assert "Whoever wins, step 4 is next" in page
    assert organiser.post(f"{plan}add/", {"mission": "mission-1"}).status_code == 404
    with pytest.raises(Refusal, match="follows its rulebook"):
        editing.remove_step(cowboys, 4)


def test_the_published_site_has_the_plan():
    campaign = forked()
    result = fly(campaign, 1, "Hawks")
    site = {name: content.decode() for name, content in files_of(read_book(campaign)) if name.endswith(".html")}
    assert 'href="plan.html"' in site["index.html"]
    assert f'href="game-{result.pk}.html"' in site["plan.html"]
    assert "After a draw, the campaign ends." in site["plan.html"]


def test_pages_make_as_many_queries_for_a_long_campaign_and_a_long_list(client):
    campaign = planned("gnatz", *["starter"] * 6, losses=True)
    home = campaign.get_absolute_url()

    def queries():
        with CaptureQueriesContext(connection) as made:
            for address in ("/campaigns/", home, f"{home}plan/"):
                assert client.get(address).status_code == 200
        return len(made)

    fly(campaign, 1, "Hawks", lost=(1, 0))
    few = queries()
    for step in range(2, 6):
        fly(campaign, step, "Owls")
        planned("reich", "starter", name=f"Another {step}")
    assert queries() == few


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_a_backup_brings_it_back_in_the_middle_of_a_mission():
    stored = club_mission()
    campaign = planned("gnatz", "dawn", "dawn", losses=True)
    library.delete(stored)
    fly(campaign, 1, "Owls", lost=(1, 0))
    game, content = Opened(campaign), saved()
    delete_campaign(campaign)

    restore(io.BytesIO(content), replace=True)
    campaign = Campaign.objects.get()
    assert warnings(campaign) == []
    assert game.won_by("red").stage == 2
    assert progress(campaign).headline == "The Owls team wins the campaign, 2 wins to 0."
    assert kind_of(campaign).teams == {HAWKS: "Hawks", OWLS: "Owls"}
