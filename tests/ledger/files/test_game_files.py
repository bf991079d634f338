"""A finished game, saved as a results file and imported somewhere else. All the people are made up."""

import csv
import datetime
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.utils import timezone

from companion.ledger import recording
from companion.ledger.book import read_book
from companion.ledger.campaigns import create_campaign
from companion.ledger.files.writing import as_xlsx, result_rows
from companion.ledger.posting import Crew, post_game
from companion.ledger.recording import Signature
from companion.ledger.reports import Faults
from companion.models import Game
from companion.play import bandit_seats
from companion.rulesets import RULESETS
from tests.cast import Play
from tests.ledger.club import exported, form_at, load, submit, table
from tests.ledger.leagues import schedule
from tests.ledger.nights import pair, season_of

SIDES = {"side_american": "Bea", "side_soviet": "Ivo"}
ONCE = [("Bea", 1, 1, 0, 0, 1, 0), ("Ivo", 1, 0, 0, 1, 0, 0)]
TWICE = [("Bea", 2, 2, 0, 0, 2, 0), ("Ivo", 2, 0, 0, 2, 0, 0)]


def finish(game):
    while not game.game.over:
        game.do("end", force=True)
    return game


def played():
    game = Play("topgun", "mission-1")
    game.do("fire", "F-14", rolls={"to-hit": 12, "damage": 12})
    return finish(game)


def ask(game, **names):
    address = f"{game.url}results/"
    return game.browser().post(address, form_at(game.browser(), address) | names)


def saved(game, **names):
    answer = ask(game, **SIDES | names)
    assert answer.status_code == 200
    return answer.content.decode("utf-8-sig")


def from_another_phone(**names):
    """The file of a game of which this database knows nothing."""
    game = played()
    file = saved(game, **names)
    game.game.delete()
    return file


def rows_of(file):
    return list(csv.DictReader(io.StringIO(file)))


def without_fingerprints(file):
    return "".join(line.rpartition(",")[0] + "\n" for line in file.splitlines())


def names_in(campaign):
    return [result.name for result in read_book(campaign).counted]


def test_the_host_downloads_a_file_from_the_debrief_and_it_keeps_the_address_secret():
    game = played()
    assert f"{game.url}results/" in game.browser().get(game.url).text
    assert f"{game.url}results/" not in game.browser().get(f"{game.url}story/").text
    assert "/campaigns/" not in game.browser().get(f"{game.url}results/").text
    answer = ask(game, **SIDES)
    assert answer["Content-Disposition"].startswith(f'attachment; filename="{timezone.localdate()}-')
    assert answer.content.startswith(b"\xef\xbb\xbfdate,game,number,rules,")
    everything = (answer.text + answer["Content-Disposition"]).lower()
    assert not any(private.lower() in everything for private in (game.id, game.game.secret, game.game.code))


def test_the_debrief_offers_it_where_there_is_no_ledger(settings):
    game = played()
    browser = game.browser()
    settings.ROOT_URLCONF = "pocket.app.urls"
    assert browser.get(game.url).text.count(f"{game.url}results/") == 1
    assert len(rows_of(saved(game))) == 2


def test_an_unfinished_game_has_no_file():
    game = Play("topgun", "mission-1")
    assert game.browser().post(f"{game.url}results/", SIDES).status_code == 409


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ({}, "Name at least one player."),
        ({"side_american": "Bea", "side_soviet": " bea"}, "is on two sides of one game"),
        ({"side_american": "B" * 61}, "60"),
    ],
)
def test_names_that_no_ledger_would_take_are_refused_on_the_phone(names, cause):
    answer = ask(played(), **names)
    assert (answer.status_code, cause in answer.text) == (400, True)


def test_names_stay_text_and_are_suggested_next_time(season):
    game = played()
    file = saved(game, side_american="=Bea; 1", side_soviet="Michał <b>")
    assert rows_of(file)[0]["player"] == "'=Bea; 1"
    assert '<option value="Michał &lt;b&gt;">' in game.browser().get(f"{game.url}results/").text
    load(season, file)
    assert [row[0] for row in table(season)] == ["=Bea; 1", "Michał <b>"]


def test_the_date_is_the_local_day_of_play(settings):
    settings.TIME_ZONE = "America/Los_Angeles"
    game = played()
    Game.objects.update(started=datetime.datetime(2025, 11, 19, 4, tzinfo=datetime.UTC))
    assert {row["date"] for row in rows_of(saved(game))} == {"2025-11-18"}


@pytest.mark.parametrize("rules", RULESETS)
def test_a_file_gives_just_what_posting_gives(rules, season, organiser):
    game = Play(rules, next(iter(RULESETS[rules].mission)))
    for _ in zip(range(40), game.play_out(), strict=False):
        pass
    finish(game)
    names = {f"side_{side.key}": f"Player {place}" for place, side in enumerate(game.table.sides)}
    assert load(season, saved(game, pilot_1="Duchess", **names)).notes == []
    submit(organiser, f"{game.url}post/", campaign=(other := create_campaign("Posted")).pk, pilot_1="Duchess", **names)
    assert without_fingerprints(exported(season)) == exported(other)


@pytest.mark.postgres
def test_two_phones_games_that_are_just_alike_count_once_each(season):
    files = [from_another_phone(pilot_1="Duchess"), from_another_phone(pilot_1="Duchess")]
    assert without_fingerprints(files[0]) == without_fingerprints(files[1])
    plans = [load(season, file) for file in (*files, *reversed(files))]
    assert [(len(plan.new), plan.known) for plan in plans] == [(1, 0), (1, 0), (0, 1), (0, 1)]
    assert not any(plan.notes or plan.differing for plan in plans)
    assert table(season) == TWICE
    title = rows_of(files[0])[0]["game"]
    assert names_in(season) == [title, f"{title} (2)"]


def test_files_may_be_joined_into_one(season):
    plan = load(season, from_another_phone() + "\ufeff" + from_another_phone())
    assert (plan.notes, table(season)) == ([], TWICE)


def test_a_file_that_is_pasted_in_twice_is_refused(season):
    file = from_another_phone()
    with pytest.raises(Faults, match="Line 5: The game of line 2 is here again"):
        load(season, file + file)


def test_the_web_and_the_command_take_it_and_it_settles_a_pairing(organiser, tmp_path):
    season = season_of("Bea", "Ivo")
    pair(season, "Bea", "Ivo", "topgun", "mission-1")
    file = ask(played(), **SIDES).content
    organiser.post(f"/campaigns/{season.pk}/import/", {"file": SimpleUploadedFile("game.csv", file), "do": "import"})
    assert [meeting.outcome for meeting in schedule(season).meetings] == ["Bea won"]
    (path := tmp_path / "game.csv").write_bytes(file)
    call_command("import_results", str(path), campaign=season.name, stdout=(said := io.StringIO()))
    assert "1 already in the ledger" in said.getvalue()
    assert table(season) == ONCE


def test_a_file_saved_again_with_other_names_is_the_same_game(season):
    game = played()
    load(season, saved(game, side_american="Bae", side_soviet="Iov"))
    plan = load(season, saved(game))
    assert (len(plan.new), len(plan.differing), plan.may_be_rematches) == (0, 1, False)
    load(season, saved(game), replace=True)
    assert table(season) == ONCE


def test_a_corrected_game_is_told_differently_and_replaces_only_itself(season):
    load(season, from_another_phone())
    game = played()
    load(season, saved(game))
    game.undo()
    game.do("adjust-score", side="soviet", vp=3)
    plan = load(season, saved(finish(game)), replace=True)
    assert [stored.number for _, stored in plan.differing] == [2]
    assert (plan.notes, table(season)) == ([], TWICE)
    assert [result.parties[1].vp for result in read_book(season).counted] == [0, 3]


def test_the_ledgers_own_correction_and_voiding_stand(season, organiser):
    load(season, file := from_another_phone())
    result = season.results.get()
    submit(organiser, f"{result.get_absolute_url()}correct/", date="2025-11-18", reason="Played earlier")
    plan = load(season, file)
    assert (plan.known, "of 2025-11-18, and counts once" in plan.notes[0]) == (1, True)
    recording.void(season, result.pk, Signature(reason="A practice"))
    assert (load(season, file).set_aside, table(season)) == (1, [])


@pytest.mark.parametrize("file_first", [True, False])
def test_a_game_that_is_both_posted_and_imported_counts_once(season, file_first):
    game = played()
    file = saved(game)
    if file_first:
        load(season, file)
    post_game(game.id, season, {p.number: Crew(SIDES[f"side_{p.side}"]) for p in game.table.planes})
    assert (load(season, file).known, table(season)) == (1, ONCE)
    assert (load(season, from_another_phone()).notes, table(season)) == ([], TWICE)


@pytest.mark.parametrize("export", [exported, lambda campaign: as_xlsx(result_rows(read_book(campaign)))])
def test_an_export_carries_fingerprints_to_another_ledger(season, export):
    load(season)
    assert "fingerprint" not in exported(season)
    files = [from_another_phone(), from_another_phone()]
    for file in files:
        load(season, file)
    assert load(season, export(season)).known == 4
    assert load(other := create_campaign("Elsewhere"), export(season)).notes == []
    assert [load(other, file).known for file in files] == [1, 1]
    assert exported(other) == exported(season)


@pytest.mark.postgres
def test_a_result_from_a_plain_file_is_taken_for_one_game_only(season, organiser):
    first, second = from_another_phone(), from_another_phone()
    load(season, without_fingerprints(first))
    preview = organiser.post(f"/campaigns/{season.pk}/import/", {"file": SimpleUploadedFile("a.csv", first.encode())})
    assert ("1 game was already entered" in preview.text, 'value="import"' in preview.text) == (True, True)
    assert (load(season, first).known, table(season)) == (1, ONCE)
    assert (load(season, second).notes, table(season)) == ([], TWICE)
    assert load(season, without_fingerprints(first)).known == 1


def test_a_result_between_the_same_players_with_other_figures_is_pointed_out(season):
    file = from_another_phone()
    load(season, without_fingerprints(file).replace(",win,1,", ",win,0,"))
    [note] = load(season, file).notes
    assert "between these players" in note


def test_a_row_added_by_hand_joins_its_game_and_a_spoilt_fingerprint_is_named(season):
    file = from_another_phone()
    first = rows_of(file)[0]
    with pytest.raises(Faults, match="Line 2: The fingerprint “12” is not one"):
        load(season, file.replace(first["fingerprint"], "12"))
    with pytest.raises(Faults, match="Line 2 has this fingerprint too"):
        load(season, file + file.replace(first["date"], "2025-11-18"))
    load(season, file + ",,,,Cal,Soviet,,,loss,0,0,,,,\n")
    assert (len(names_in(season)), len(table(season))) == (1, 3)


def test_the_bandit_is_nobody(season):
    game = Play("topgun", "mission-1", switches=[RULESETS["topgun"].lead_switch], phones=1)
    bandit_seats.hand_over(game.id, 2, "veteran")
    finish(game)
    assert "side_soviet" not in form_at(game.browser(), f"{game.url}results/")
    load(season, saved(game))
    assert [row[:2] for row in table(season)] == [("Bea", 1)]


def test_a_campaigns_mission_goes_into_that_campaign_once(cowboys):
    def flown():
        return saved(finish(Play("topgun", "cowboys-1")), pilot_1="Duchess")

    file = flown()
    assert (load(cowboys, file).notes, load(cowboys, file).known) == ([], 1)
    assert [result.stage for result in read_book(cowboys).counted] == [1]
    with pytest.raises(Faults, match="already has a result"):
        load(cowboys, flown())
    with pytest.raises(Faults, match="not one of this campaign's games"):
        load(cowboys, from_another_phone())
