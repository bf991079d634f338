"""Drawing rounds, settling their pairings and changing them."""

import csv
import datetime
import io

import pytest
from django.core.management import CommandError, call_command

from companion.ledger import merging, recording
from companion.ledger.league import enrolling, phones, rounds, seating
from companion.ledger.league.rounds import Occasion
from companion.ledger.league.seating import Seating
from companion.models import Campaign, Enrolment
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from tests.ledger.club import HEADINGS, load
from tests.ledger.leagues import NAMES, beat, drawn, play_round, player, schedule


@pytest.fixture
def by_hand(season):
    """Ann against Bo at table 1, Cy against Dee at table 2, and a bye for Ewa. Returns each name's id."""
    ids = {each.name: each.pk for each in enrolling.enrol(season, NAMES)}
    rounds.add_round(season)
    for one, other in (("Ann", "Bo"), ("Cy", "Dee"), ("Ewa", None)):
        seating.add_table(season, 1, Seating(ids[one], ids.get(other)))
    return ids


def outcomes(season):
    return [meeting.outcome for meeting in schedule(season).meetings]


def pairing_at(season, place):
    return schedule(season).rounds[0].meetings[place].pairing.pk


def command(*arguments):
    call_command(*arguments, stdout=(said := io.StringIO()))
    return said.getvalue()


def test_the_commands_enrol_and_draw_a_round_robin():
    assert command("enrol", "--campaign", "Spring", "Ann", "=Bo", "Cy") == "Enrolled in Spring: Ann, =Bo, Cy.\n"
    rows = list(csv.DictReader(io.StringIO(command("pair", "--campaign", "spring", "--round-robin"))))
    assert [(row["round"], row["table"]) for row in rows] == [(n, table) for n in "123" for table in ("1", "")]
    assert sorted(row["player"] for row in rows if not row["opponent"]) == ["'=Bo", "Ann", "Cy"]
    with pytest.raises(CommandError, match="already been drawn against everyone"):
        command("pair", "--campaign", "Spring", "--round-robin")


def test_the_command_draws_a_swiss_round_only_when_the_last_is_played(season):
    command("enrol", "--campaign", "Winter", *NAMES[:4])
    assert len(command("pair", "--campaign", "Winter", "--swiss").splitlines()) == 3
    with pytest.raises(CommandError, match="Round 1 still waits for"):
        command("pair", "--campaign", "Winter", "--swiss")
    winners = {min(pair) for pair in drawn(season, 1)}
    play_round(season, 1)
    top, _ = csv.DictReader(io.StringIO(command("pair", "--campaign", "Winter", "--swiss")))
    assert (top["round"], top["table"], {top["player"], top["opponent"]}) == ("2", "1", winners)


@pytest.mark.parametrize(
    ("names", "said"),
    [
        (["Ann", "ANN"], "listed twice"),
        (["Ann", " "], "will not do"),
        (["x" * 61], "1 to 60"),
        (["(nobody)"], "not do"),
    ],
)
def test_a_refused_name_enrols_nobody_and_makes_no_season(names, said):
    with pytest.raises(CommandError, match=said):
        command("enrol", "--campaign", "Spring", *names)
    assert not Campaign.objects.exists()


def test_enrolling_again_keeps_the_player_and_their_link(season):
    load(season)
    enrolling.enrol(season, ["bea"])
    key = Enrolment.objects.get().key
    enrolling.enrol(season, ["BEA"])
    assert [(each.player.name, each.key) for each in Enrolment.objects.all()] == [("Bea", key)]


def test_a_campaign_of_set_missions_has_no_draws(cowboys):
    for arguments in (["enrol", "Ann"], ["pair", "--swiss"]):
        with pytest.raises(CommandError, match="two teams"):
            command(*arguments, "--campaign", cowboys.name)


def test_a_result_settles_the_earliest_open_pairing_and_a_void_one_opens_it(season):
    enrolling.enrol(season, NAMES[:2])
    beat(season, "Ann", "Bo")
    for number in (1, 2):
        rounds.add_round(season)
        seating.add_table(season, number, Seating(player(season, "Ann").pk, player(season, "Bo").pk))
    assert outcomes(season) == ["", ""]

    load(season, HEADINGS + "2026-04-01,Duel,topgun,ann,Blue,,,loss,,,\n2026-04-01,Duel,topgun,BO,Red,,,win,,,\n")
    assert outcomes(season) == ["Bo won", ""]
    typed = beat(season, "Ann", "Bo", draw=True)
    assert outcomes(season) == ["Bo won", "A draw"]
    recording.void(season, typed.pk, recording.Signature("Ada", "A slip"))
    assert outcomes(season) == ["Bo won", ""]


def test_a_round_robin_has_dates_and_a_mission(season):
    enrolling.enrol(season, NAMES[:4])
    mission = RULESETS["topgun"].mission["mission-1"]
    rows = rounds.draw_round_robin(season, Occasion(datetime.date(2026, 1, 6), "topgun", mission), days_apart=14)
    assert [(row.date.isoformat(), row.title) for row in rows] == [
        (day, mission.title) for day in ("2026-01-06", "2026-01-20", "2026-02-03")
    ]
    assert [rows[0].first_side, rows[0].second_side] == [side.title for side in mission.sides]


def test_a_round_robin_drawn_again_takes_in_a_late_joiner_and_keeps_what_is_played(season):
    enrolling.enrol(season, NAMES[:4])
    rounds.draw_round_robin(season)
    play_round(season, 1)
    first = drawn(season, 1)
    enrolling.enrol(season, ["Ewa"])
    rounds.draw_round_robin(season)
    games = [frozenset(meeting.players) for meeting in schedule(season).meetings if meeting.opponent]
    assert (drawn(season, 1), len(games), len(set(games))) == (first, 10, 10)


def test_a_drop_out_is_left_out_until_they_are_brought_back(season, by_hand):
    enrolling.drop_out(season, by_hand["Bo"])
    enrolling.drop_out(season, by_hand["Ewa"])
    assert outcomes(season) == ["Walkover for Ann", ""]
    enrolling.come_back(season, by_hand["Bo"])
    assert outcomes(season) == ["", ""]
    play_round(season, 1)
    rounds.draw_swiss(season)
    assert sorted(name for pair in drawn(season, 2) for name in pair) == ["Ann", "Bo", "Cy", "Dee"]


@pytest.mark.parametrize(
    ("seats", "expected"),
    [
        (("Bo", "Ann"), [("Bo", "Ann"), ("Cy", "Dee"), ("Ewa", None)]),
        (("Ann", "Cy"), [("Ann", "Cy"), ("Bo", "Dee"), ("Ewa", None)]),
        (("Ann", "Ewa"), [("Ann", "Ewa"), ("Cy", "Dee"), ("Bo", None)]),
        (("Cy", "Dee"), [("Cy", "Dee"), ("Ann", "Bo"), ("Ewa", None)]),
        (("Ann", None), [("Cy", "Dee"), ("Ann", None), ("Ewa", None)]),
    ],
)
def test_whoever_comes_to_a_table_changes_places_with_whoever_leaves_it(season, by_hand, seats, expected):
    pairing = pairing_at(season, 0)
    for _ in range(2):
        seating.change_table(season, pairing, Seating(*map(by_hand.get, seats)))
        assert drawn(season, 1) == expected


def test_two_pairings_never_share_a_table(season, by_hand):
    seating.change_table(season, pairing_at(season, 0), Seating(by_hand["Ann"], by_hand["Bo"], table=2))
    assert [(each.pairing.table, each.player.name) for each in schedule(season).meetings] == [
        (1, "Cy"),
        (2, "Ann"),
        (None, "Ewa"),
    ]


def test_a_late_joiner_can_meet_whoever_had_the_bye(season, by_hand):
    [late] = enrolling.enrol(season, ["Flo"])
    seating.add_table(season, 1, Seating(late.pk, by_hand["Ewa"]))
    assert drawn(season, 1) == [("Ann", "Bo"), ("Cy", "Dee"), ("Flo", "Ewa")]
    with pytest.raises(Refusal, match="Flo is already at table 3"):
        seating.add_table(season, 1, Seating(late.pk, by_hand["Ewa"]))


def test_what_has_been_played_stays_as_it_was_drawn(season, by_hand):
    beat(season, "Cy", "Dee")
    before, first, played = drawn(season, 1), pairing_at(season, 0), pairing_at(season, 1)
    for change in (
        lambda: seating.change_table(season, first, Seating(by_hand["Ewa"], by_hand["Cy"])),
        lambda: seating.change_table(season, played, Seating(by_hand["Cy"], by_hand["Ewa"])),
        lambda: seating.remove_table(season, played),
        lambda: rounds.delete_from(season, 1),
    ):
        with pytest.raises(Refusal, match="has a game"):
            change()
        assert drawn(season, 1) == before


def test_a_merged_player_keeps_their_pairings_and_phones(season, by_hand):
    [twin] = enrolling.enrol(season, ["Anne"])
    phones.make_theirs(Enrolment.objects.get(player=twin).key, "a phone")
    rounds.add_round(season)
    seating.add_table(season, 2, Seating(by_hand["Cy"], twin.pk))
    with pytest.raises(Refusal, match="both in round 1"):
        merging.merge_players(season, by_hand["Ann"], by_hand["Cy"])

    merging.merge_players(season, twin.pk, by_hand["Ann"])
    assert (drawn(season, 1)[0], drawn(season, 2)) == (("Anne", "Bo"), [("Cy", "Anne")])
    assert phones.player_on("a phone", season).name == "Anne"
