"""A result's write-up, story and replay, and the players in lists of games."""

import io

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from companion.club import backup
from companion.club.restore import restore
from companion.ledger import campaigns, matchups, merging, posting, recording, write_ups
from companion.ledger.league import enrolling
from companion.ledger.recording import Signature
from companion.ledger.write_ups import Writer
from companion.models import Game, WriteUp
from tests.cast import HTMX
from tests.ledger.club import RESULTS, Mission, form_at, load, submit
from tests.ledger.leagues import beat, phone_of, player
from tests.ledger.stories import CREWS, posted_from_the_radar
from tests.rules.topgun.sorties import Sortie

ADA = Writer(organiser="Ada")


@pytest.fixture
def result(season):
    enrolling.enrol(season, ["Ann", "Bo", "Cy"])
    return beat(season, "Ann", "Bo")


def at(result, page=""):
    return f"{result.get_absolute_url()}{page}"


def text_of(result):
    return WriteUp.objects.get(result=result).text


def test_a_player_writes_it_up_and_anyone_reads_it_as_plain_text(season, result):
    ann = phone_of(season, "Ann")
    assert "Write it up" in ann.get(at(result)).text
    submit(ann, at(result, "write-up/"), text="  Out of the <b>sun</b>.\r\n\r\n\r\n\r\nNever saw me. ")
    assert text_of(result) == "Out of the <b>sun</b>.\n\nNever saw me."
    page = Client().get(at(result)).text
    assert "Out of the &lt;b&gt;sun&lt;/b&gt;." in page
    assert "Last edited by Ann" in page
    assert "write-up/" not in page + phone_of(season, "Cy").get(at(result)).text


def test_only_organisers_see_which_organiser_wrote_it(result, organiser):
    assert "Last edited by Ada" in submit(organiser, at(result, "write-up/"), text="Close.").text
    page = Client().get(at(result)).text
    assert "Last edited by an organiser" in page
    assert "Ada" not in page


@pytest.mark.parametrize(
    ("typed", "said"), [("x" * 2001, "That is 2,001 characters. Shorten it to 2,000."), ("a\x07b", "control character")]
)
def test_a_bad_write_up_comes_back_whole(result, organiser, typed, said):
    answer = submit(organiser, at(result, "write-up/"), text=typed)
    assert (answer.status_code, said in answer.text, typed in answer.text) == (400, True, True)
    assert not WriteUp.objects.exists()


def test_a_line_break_counts_once_and_an_empty_box_removes_it(result, organiser):
    submit(organiser, at(result, "write-up/"), text="x\r\n" * 999 + "xx")
    assert len(text_of(result)) == write_ups.LONGEST
    assert "no write-up now" in submit(organiser, at(result, "write-up/"), text=" ").text
    assert not WriteUp.objects.exists()


def test_two_writers_at_once_lose_nothing_and_a_double_tap_is_harmless(season, result):
    ann, bo, address = phone_of(season, "Ann"), phone_of(season, "Bo"), at(result, "write-up/")
    anns, bos = form_at(ann, address) | {"text": "Skill."}, form_at(bo, address) | {"text": "Luck."}
    assert [ann.post(address, anns).status_code for _ in range(2)] == [302, 302]
    refused = bo.post(address, bos)
    assert (refused.status_code, text_of(result)) == (400, "Skill.")
    assert "Skill." in refused.text
    assert "Luck." in refused.text
    bo.post(address, {"text": "Skill. Or luck.", "seen": refused.context["seen"]})
    assert text_of(result) == "Skill. Or luck."


def test_a_pasted_story_loses_its_link(season, result, organiser):
    key = player(season, "Ann").enrolment.key
    typed = f"Blue won.\nhttp://192.168.1.4:8000/games/0123456789ab/story/#share, or club.example/me/{key}/."
    assert "so it was left out" in submit(organiser, at(result, "write-up/"), text=typed).text
    assert text_of(result) == "Blue won.\n[link left out], or [link left out]."


def test_it_outlasts_a_correction_a_voiding_and_a_new_import(season, organiser):
    load(season)
    result = season.results.get(title="Night raid")
    write_ups.save(season, result.pk, "By moonlight.", Writer(player(season, "Noël").pk))
    recording.void(season, result.pk, Signature("Ada", "A slip."))
    recording.restore(season, result.pk, Signature("Ada", "No slip."))
    submit(organiser, at(result, "correct/"), title="Dusk raid", reason="Too early.")
    load(season, RESULTS.replace("Night raid", "Dusk raid").replace("Noël", "Nell"), replace=True)
    page = Client().get(at(result)).text
    assert [words for words in ("Dusk raid", "Nell", "By moonlight.") if words not in page] == []
    assert "Last edited by" not in page


def test_it_follows_its_game_when_that_is_posted_again_or_elsewhere(season):
    play, result = posted_from_the_radar(season)
    write_ups.save(season, result.pk, "Guns.", Writer(player(season, "Ann").pk))
    for campaign in (season, campaigns.create_campaign("Spring")):
        posting.reopen(play.id, Signature("Ada"))
        assert text_of(posting.post_game(play.id, campaign, CREWS)) == "Guns."


def test_it_keeps_its_writer_through_a_merger_and_goes_with_its_campaign(season, result):
    write_ups.save(season, beat(season, "Anne", "Cy").pk, "Mine.", Writer(player(season, "Anne").pk))
    merging.merge_players(season, player(season, "Ann").pk, player(season, "Anne").pk)
    assert WriteUp.objects.get().player.name == "Ann"
    campaigns.delete_campaign(season)
    assert not WriteUp.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_backup_carries_it(season, result):
    write_ups.save(season, result.pk, "Żbik's last.\n\nتم", Writer(player(season, "Bo").pk))
    backup.write_backup(saved := io.BytesIO())
    WriteUp.objects.all().delete()
    saved.seek(0)
    restore(saved, replace=True)
    assert WriteUp.objects.values_list("text", "player__name").get() == ("Żbik's last.\n\nتم", "Bo")


def test_an_onlooker_gets_the_story_replay_and_log_but_not_the_games_address(season):
    play, result = posted_from_the_radar(season)
    expected = {
        "": "First blood came in turn 2: Blue downed Red.",
        "replay/": "Blue starts at 1015 facing N.",
        "replay/?turn=2": "Red is shot down at 1010 by Blue.",
        "log/": "Posted to the ledger: Winter.",
    }
    for page, words in expected.items():
        for headers in ({}, HTMX):
            text = Client().get(at(result, page), headers=headers).text
            assert words in text
            assert play.id not in text
            assert play.game.code not in text
    assert Client().get(at(result, "replay/?turn=3")).status_code == 404


def test_its_own_players_and_the_organisers_can_still_go_to_the_game(season, organiser):
    play, result = posted_from_the_radar(season)
    assert play.url in play.browser().get(at(result)).text
    assert play.url in organiser.get(at(result)).text


def test_a_reopened_game_or_a_paper_one_has_no_story(season, result):
    play, reopened = posted_from_the_radar(season)
    posting.reopen(play.id, Signature("Ada"))
    for each in (result, reopened):
        assert "The story" not in Client().get(at(each)).text
        assert {Client().get(at(each, page)).status_code for page in ("replay/", "log/")} == {404}


def test_a_corrected_result_says_that_its_story_is_as_played(season, organiser):
    _, result = posted_from_the_radar(season)
    assert "corrected since" not in Client().get(at(result)).text
    assert "corrected since" in submit(organiser, at(result, "correct/"), title="Duel", reason="Its name.").text


def test_the_ledgers_lists_name_the_players(season):
    load(season)
    for page in ("", "results/"):
        listed = Client().get(f"{season.get_absolute_url()}{page}").text
        assert "Bea and Noël beat Michał" in listed
        assert "Bea against Michał" in listed


def test_a_crowd_is_cut_short_and_a_side_with_no_player_goes_by_its_title():
    assert matchups.in_words({"Blue": "ABCDEFGH", "Red": []}) == "A, B, C, D, E and 3 others against Red"
    assert matchups.in_words({"Blue": [], "Red": []}) == ""


def test_home_and_the_clubs_list_name_the_players_of_any_game(season, cowboys, organiser):
    posted, _ = posted_from_the_radar(season)
    dealt, named, unnamed = Mission(cowboys), Sortie("mission-1", phones=1), Sortie("mission-1", phones=1)
    named.game.seats.filter(number=1).update(name="Ewa")
    assert matchups.of_games([posted.id, dealt.id, named.id, unnamed.id]) == {
        posted.id: "Ann against Bo",
        dealt.id: "Bea and Cal against Ivo and Noor",
        named.id: "Ewa against Soviet",
        unnamed.id: "",
    }
    assert "Ann against Bo" in posted.browser().get("/").text
    found = organiser.get("/club/games/", {"find": "noor"}).text
    assert "Bea and Cal against Ivo and Noor" in found
    assert "Ann against Bo" not in found


def test_a_solo_game_is_against_the_bandit():
    phone = Client()
    submit(phone, "/new/topgun/mission-1/", phones="solo")
    assert matchups.of_games([game := Game.objects.get().pk]) == {game: "American against the bandit"}


def test_more_games_cost_a_list_or_a_result_no_more_queries(season, organiser):
    # A phone's first form gives it a cookie, after which it is asked whose it is.
    organiser.get("/")
    counts = []
    for _ in range(2):
        play, result = posted_from_the_radar(season)
        write_ups.save(season, result.pk, "Guns.", ADA)
        phone = play.browser()
        with CaptureQueriesContext(connection) as queries:
            organiser.get("/club/games/")
            organiser.get(f"{season.get_absolute_url()}results/")
            phone.get("/")
            for page in ("", "write-up/", "replay/", "log/"):
                assert organiser.get(at(result, page)).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]
