"""A file that comes back after the ledger, or the file, has been corrected."""

import dataclasses
import datetime

import pytest

from companion.ledger import recording
from companion.ledger.book import read_book
from companion.ledger.campaigns import change_player
from companion.ledger.recording import Signature
from companion.models import LedgerEntry, Result, Sortie
from companion.rules.refusals import Refusal
from tests.ledger.club import HEADINGS, RESULTS, STANDINGS, exported, load, pilots, table
from tests.ledger.files.spreadsheets import as_csv, rows_of

NEXT_DAY = datetime.date(2025, 11, 19)


def correct(campaign, name="Night raid", **changes):
    book = read_book(campaign)
    stored = next(result for result in book.results if result.title == name)
    report = dataclasses.replace(book.report(stored), **changes)
    recording.correct(campaign, stored.id, report, Signature("Ada", "A slip"))


def edited_export(campaign, call_sign, **cells):
    headings, *rows = rows_of(exported(campaign))
    row = next(row for row in rows if row[headings.index("pilot")] == call_sign)
    for column, value in cells.items():
        row[headings.index(column)] = value
    return as_csv([headings, *rows])


@pytest.mark.parametrize("replace", [False, True])
@pytest.mark.parametrize(
    ("changes", "now"),
    [({"date": NEXT_DAY}, "Night raid of 2025-11-19"), ({"title": "Dawn raid"}, "Dawn raid of 2025-11-18")],
)
def test_a_game_whose_date_or_title_was_corrected_counts_once_with_a_note(season, changes, now, replace):
    load(season)
    correct(season, **changes)
    before = exported(season)
    plan = load(season, replace=replace)
    assert (plan.new, plan.known) == ([], 2)
    assert plan.notes[0].startswith(f"Line 2: Night raid of 2025-11-18 has since been corrected to {now}")
    assert exported(season) == before
    assert table(season) == STANDINGS


def test_so_does_an_export_made_between_two_corrections(season):
    load(season)
    correct(season, date=NEXT_DAY)
    between = exported(season)
    correct(season, title="Dawn raid")
    assert [load(season, file).known for file in (RESULTS, between)] == [2, 2]


def test_the_files_figures_can_be_taken_and_the_corrected_date_stands(season):
    load(season)
    correct(season, date=NEXT_DAY)
    load(season, RESULTS.replace("win,2,12", "win,3,12"), replace=True)
    assert table(season)[0] == ("Bea", 2, 1, 1, 0, 4, 16)
    assert Result.objects.get(title="Night raid").date == NEXT_DAY


def test_other_players_game_under_the_old_date_and_title_is_new(season):
    load(season)
    correct(season, date=NEXT_DAY)
    rows = "2025-11-18,Night raid,topgun,Cal,Blue,,,win,,,\n2025-11-18,Night raid,topgun,Ivo,Red,,,loss,,,\n"
    assert len(load(season, HEADINGS + rows).new) == 1


def test_a_date_changed_in_the_file_instead_is_pointed_out(season):
    load(season)
    (note,) = load(season, RESULTS.replace("2025-11-18", "2025-11-19")).notes
    assert "has just the players and figures of Night raid of 2025-11-18" in note


def test_a_new_game_cannot_take_the_place_of_a_corrected_one_in_the_same_file(season):
    load(season)
    correct(season, date=NEXT_DAY)
    rows = "2025-11-19,Night raid,topgun,Cal,Blue,,,win,,,\n2025-11-19,Night raid,topgun,Ivo,Red,,,loss,,,\n"
    with pytest.raises(Refusal, match=r"Line 8: .* Give this one another number"):
        load(season, RESULTS + rows)


def test_a_result_says_which_file_and_line_it_came_from(season):
    load(season, file_name="winter.ods")
    assert [entry.reason for entry in LedgerEntry.objects.order_by("id")] == [
        "From winter.ods, line 2.",
        "From winter.ods, line 6.",
    ]


def test_kills_changed_in_an_export_bring_their_skill_points(season):
    load(season)
    plan = load(season, file := edited_export(season, "Duchess", kills=4), replace=True)
    assert "Duchess's skill points were left from other kills" in plan.notes[0]
    assert Sortie.objects.get(pilot__call_sign="Duchess").skill_points == 12
    assert load(season, file, replace=True).known == 2


def test_skill_points_changed_by_hand_are_taken_with_a_warning(season):
    load(season)
    (note,) = load(season, edited_export(season, "Duchess", skill_points=9), replace=True).notes
    assert note.startswith("Line 2: Duchess is given 9 skill points, but the kills and fate earn 6.")
    assert Sortie.objects.get(pilot__call_sign="Duchess").skill_points == 9


def test_a_level_changed_alone_is_taken(season):
    load(season)
    file = edited_export(season, "Duchess", level=3)
    assert len(load(season, file).differing) == 1
    load(season, file, replace=True)
    assert Sortie.objects.get(pilot__call_sign="Duchess").level == 3
    assert "level 3" in LedgerEntry.objects.get(kind=LedgerEntry.Kind.CORRECTED).changes


def test_old_names_reach_a_renamed_player_and_pilot(season):
    load(season)
    bea = season.players.get(name="Bea")
    change_player(season, bea.pk, "Beatrice", "", {bea.pilots.get(call_sign="Duchess").pk: "Queen"})
    plan = load(season, RESULTS + RESULTS.removeprefix(HEADINGS).replace("2025-", "2026-"))
    assert (plan.known, len(plan.new), plan.newcomers) == (2, 2, [])
    assert table(season)[0][:2] == ("Beatrice", 4)
    assert pilots(season)["Queen"][0] == 4
    assert "Duchess" not in pilots(season)
