"""Columns filled only on a game's first row, exports from forms, and rematches."""

import datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from companion.ledger.files.dates import readings
from companion.ledger.files.reading import read_file, read_results
from companion.models import Result
from companion.rules.refusals import Refusal
from tests.cast import HTMX
from tests.ledger.club import load, table
from tests.ledger.files.spreadsheets import games_in

PLAIN, NUMBERED = "date,game,rules,player,side,result\n", "date,game,number,rules,player,side,result\n"


def told(text):
    """Each game as its day of the month, title, number, rules and players."""
    return [
        f"{game.date.day} {game.title} {game.number} {game.rules} {' '.join(sortie.player for sortie in game.sorties)}"
        for game in games_in(text)
    ]


def notes(text):
    return read_results(text.encode()).notes


@pytest.mark.parametrize("empty", [",,", "〃,〃,〃", "2025-11-18,,", "18 Nov 2025,,topgun", ",Duel,"])
def test_a_games_own_columns_carry_down(empty):
    text = f"{PLAIN}2025-11-18,Duel,topgun,Bea,Blue,W\n{empty},Ivo,Red,L\n"
    assert told(text) == ["18 Duel 1 topgun Bea Ivo"]
    assert notes(text) == []


def test_a_date_and_rules_written_once_for_the_night_carry_to_its_other_games_with_a_note():
    text = f"{PLAIN}2025-11-18,Duel,topgun,Bea,Blue,W\n,,,Ivo,Red,L\n,Sweep,,Cal,Blue,W\n,,,Noor,Red,L\n"
    assert told(text) == ["18 Duel 1 topgun Bea Ivo", "18 Sweep 1 topgun Cal Noor"]
    assert notes(text) == [
        "A new game with no date was given that of the game above: line 4.",
        "A new game with no rules was given those of the game above: line 4.",
    ]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (",,,Bea,Blue,W", "Line 2: This row has no date, no game, no rules."),
        ("2025-11-18,Duel,topgun,Bea,Blue,W\n2025-11-25,,,Ivo,Red,L", "Line 3: This row has no game."),
        ("2025-11-18,Duel,topgun,Bea,Blue,W\n,,,Ivo,,", "Line 3: This row has no side, no result."),
        (
            "2025-11-18,Duel,topgun,Bea,Blue,W\n,Sweep,topgun,Cal,Blue,W\n2025-11-25,Sweep,topgun,Ivo,Red,L",
            "Line 3: This row has no date.",
        ),
    ],
)
def test_a_gap_that_nothing_above_explains_is_a_fault(rows, cause):
    with pytest.raises(Refusal, match=cause):
        games_in(PLAIN + rows)


def test_a_title_missing_from_a_file_that_otherwise_repeats_them_is_pointed_out():
    rows = "2025-11-18,Duel,topgun,Bea,Blue,W\n2025-11-18,Duel,topgun,Ivo,Red,L\n2025-11-18,,topgun,Cal,Red,L\n"
    (note,) = notes(PLAIN + rows)
    assert note == "A row with no game, under rows that each name theirs, was counted in that game: line 4."


@pytest.mark.parametrize("slip", ["2025-11-18,Dual", "2025-11-19,Duel"])
def test_a_game_that_a_mistyped_title_or_date_parts_is_pointed_out(slip):
    (note,) = notes(f"{PLAIN}2025-11-18,Duel,topgun,Bea,Blue,W\n{slip},topgun,Ivo,Red,L\n")
    assert note.startswith("Line 2: Duel of 2025-11-18 has only one side. If the rows beside it")


def numbered(numbers):
    crews = ("Bea,Blue,win", "Ivo,Red,loss", "Cal,Blue,win", "Noor,Red,loss")
    rows = zip(numbers.split(","), crews, strict=True)
    return NUMBERED + "".join(f"2025-11-18,Duel,{number},topgun,{crew}\n" for number, crew in rows)


@pytest.mark.parametrize(
    ("numbers", "first", "second", "note"),
    [
        ("1,,2,", 1, 2, ""),
        ("1,1,2,2", 1, 2, ""),
        (",,2,2", 1, 2, ""),
        ("2,,1,", 2, 1, ""),
        (",,2,", 1, 2, "was counted in the numbered game above, and not in game 1: line 5."),
        ("2,2,,", 2, 1, "was counted in game 1, and not in the numbered game above: line 4."),
    ],
)
def test_a_number_carries_down_unless_the_file_repeats_it(numbers, first, second, note):
    assert told(numbered(numbers)) == [f"18 Duel {first} topgun Bea Ivo", f"18 Duel {second} topgun Cal Noor"]
    assert notes(numbered(numbers)) == ([f"A row with no number {note}"] if note else [])


def test_a_number_alone_starts_a_rematch_and_never_carries_to_another_game():
    rows = "2025-11-18,Duel,,topgun,Bea,Blue,W\n,,2,,Cal,Blue,W\n,,,,Ivo,Red,L\n,Sweep,,gnatz,Noor,Red,D\n"
    assert told(NUMBERED + rows) == ["18 Duel 1 topgun Bea", "18 Duel 2 topgun Cal Ivo", "18 Sweep 1 gnatz Noor"]


def form(heading, first, second):
    rows = f"{first},Duel,Top Gun,Bea,Blue,D\n{second},Duel,Top Gun,Ivo,Red,D\n"
    return f"{heading},Game,Rules,Player,Side,Result\n{rows}"


@pytest.mark.parametrize("heading", ["Timestamp", "Completion time", "Submitted at"])
def test_a_forms_timestamp_gives_the_date(heading):
    text = form(heading, "2025/11/18 9:08:44 PM GMT+1", "2025/11/18 9:09:44 PM GMT+1")
    assert told(text) == ["18 Duel 1 topgun Bea Ivo"]
    assert notes(text) == []


def test_a_form_that_asks_for_the_date_goes_by_the_answer():
    text = form("Timestamp,Date", "2025/11/19 9:08:44 AM CET,2025-11-18", "2025/11/20 9:09:44 PM CET,2025-11-18")
    assert told(text) == ["18 Duel 1 topgun Bea Ivo"]


def test_a_game_that_midnight_parts_is_pointed_out():
    (note,) = notes(form("Timestamp", "2025/11/18 11:58:44 PM EST", "2025/11/19 12:01:02 AM EST"))
    assert note.startswith("Line 2: Duel of 2025-11-18 has only one side.")


@pytest.mark.parametrize(
    "spelling",
    [
        "2025-11-18 23:30 CET",
        "2025/11/18 11:30:05 PM EST",
        "18/11/2025 00:30:05 GMT+05:30",
        "2025-11-18 23:30:00 Europe/London",
        "2025-11-18T23:30:00+01:00[Europe/Paris]",
        "2025-11-18 23:30:00 -0500 EST",
        "18 Nov 2025, 11pm (AEDT)",
        "November 18, 2025 at 11:30\u202fPM Pacific Standard Time",
        "Tue Nov 18 23:30:00 UTC 2025",
        "Tue Nov 18 2025 23:30:00 GMT+0100 (Central European Standard Time)",
    ],
)
def test_a_time_and_its_zone_leave_the_day_as_written(spelling):
    assert set(readings(spelling).values()) == {datetime.date(2025, 11, 18)}


def duels(crews):
    return PLAIN + "".join(f"2025-11-18,Duel,topgun,{crew.replace(' ', ',')}\n" for crew in crews.split(", "))


TWICE = duels("Bea Blue W, Ivo Red L, Bea Blue W, Ivo Red L")
ONE_EACH = duels("Bea Blue W, Ivo Red L, Bea Blue L, Ivo Red W")


def test_the_same_mission_twice_in_a_night_is_one_game_with_a_warning(season):
    assert load(season, TWICE).notes == [
        "Line 2: Duel of 2025-11-18 counts as one game, but may be two games, from lines 2 and 4. "
        "A column headed number parts them."
    ]
    assert table(season)[0][:3] == ("Bea", 1, 1)


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        (ONE_EACH, ["lines 2 and 4"]),
        (duels("Bea Blue W, Ivo Red L, Cal Blue W, Noor Red L"), ["lines 2 and 4"]),
        (duels("Bea Blue W, Ivo Red L, Ivo Blue W, Bea Red L"), ["lines 2 and 4"]),
        (duels("Bea Blue D, Ivo Red D, Ivo Red D, Bea Blue D"), ["lines 2 and 4"]),
        (duels("Bea Blue W, Ivo Red L, Cal Green W, Noor Gold L"), ["lines 2 and 4"]),
        (duels("A Blue W, A Blue W, B Red L, A Blue W, B Red L, B Red L, A Blue W, B Red L"), ["lines 2, 5 and 8"]),
        (duels("A Blue W") + ",,,B,Red,L\n2025-11-18,Duel,topgun,C,Red,L\n,,,D,Red,L\n,,,E,Blue,W", ["lines 2 and 4"]),
        (duels("Bea Blue W, Bea Blue W, Ivo Red L, Ivo Red L"), []),
        (duels("Bea Blue W, Ivo Red L, Bea Blue W"), []),
        (duels("Bea Blue W, Ivo Red L, Cal Green L, Noor Gold L"), []),
        (numbered("1,1,1,1"), []),
    ],
    ids=range(11),
)
def test_what_reads_like_a_rematch(text, starts):
    assert [rematch.starts for rematch in read_file(text.encode()).rematches] == starts


def test_parting_leaves_alone_the_numbers_that_the_file_uses():
    text = numbered(",,,") + "2025-11-18,Duel,2,topgun,Eve,Blue,win\n"
    games = read_file(text.encode()).parted({2}).reports
    assert [(game.sorties[0].player, game.number) for game in games] == [("Bea", 1), ("Cal", 3), ("Eve", 2)]


def send(browser, campaign, data, **choices):
    file = SimpleUploadedFile("winter.csv", data.encode() if isinstance(data, str) else data)
    return browser.post(f"{campaign.get_absolute_url()}import/", {"file": file, **choices}, headers=HTMX)


@pytest.mark.parametrize(("text", "wins"), [(TWICE, 2), (ONE_EACH, 1)], ids=["one winner", "one each"])
def test_the_preview_offers_to_part_a_rematch_even_if_as_one_game_it_is_refused(organiser, season, text, wins):
    assert "Part Duel into 2 games" in send(organiser, season, text).text
    assert "2 new games" in send(organiser, season, text, part="2").text
    send(organiser, season, text, part="2", do="import")
    assert table(season)[0][:3] == ("Bea", 2, wins)
    assert "2 already in the ledger" in send(organiser, season, text, part="2").text


def test_the_command_parts_rematches_on_request(tmp_path):
    (file := tmp_path / "night.csv").write_text(ONE_EACH)
    with pytest.raises(CommandError, match="Or add --part-rematches"):
        call_command("import_results", file, "--campaign", "Winter")
    call_command("import_results", file, "--campaign", "Winter", "--part-rematches")
    assert sorted(Result.objects.values_list("number", flat=True)) == [1, 2]


def test_the_organiser_can_choose_the_encoding_only_when_it_was_guessed(organiser, season):
    text = duels("Çağla Blue W, Işık Red L")
    assert 'name="encoding"' not in send(organiser, season, text, encoding="cp1254").text
    guessed = send(organiser, season, text.encode("cp1254")).text
    assert "our guess" in guessed
    assert "Çağla" not in guessed
    assert "It gives <b>Çağla, Işık</b>" in send(organiser, season, text.encode("cp1254"), encoding="cp1254").text
    send(organiser, season, text.encode("cp1254"), encoding="cp1254", do="import")
    assert [row[0] for row in table(season)] == ["Çağla", "Işık"]


def test_an_encoding_that_does_not_fit_is_refused_and_can_be_chosen_again(organiser, season):
    answer = send(organiser, season, duels("Zoë Blue W, Ivo Red L").encode("cp1252"), encoding="cp949")
    assert "Line 2: this is not cp949 text" in answer.text
    assert '<option value="cp949" selected>' in answer.text
