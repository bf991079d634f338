"""The league's pages, as organisers and players use them."""

import io

import pypdfium2
import pytest
import zxingcpp
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from companion.club import backup
from companion.club.restore import restore
from companion.ledger import campaigns
from companion.ledger.league import enrolling, rounds
from companion.ledger.league.points import Points
from companion.ledger.league.settings import set_points
from companion.logs import HideKeys
from companion.models import Campaign, Enrolment
from tests.ledger.leagues import NAMES, drawn, phone_of, play_round, player, schedule


def at(season, page=""):
    return f"/campaigns/{season.pk}/{page}"


@pytest.fixture
def drawn_season(season):
    enrolling.enrol(season, NAMES)
    rounds.draw_swiss(season)
    return season


def test_names_are_enrolled_as_people_paste_them(season, organiser):
    assert (
        organiser.post(at(season, "enrol/"), {"names": " Ann\r\n\r\nBo  Li\t\r\n", "team": "Reds"}).status_code == 302
    )
    assert [(each.player.name, each.team) for each in Enrolment.objects.order_by("pk")] == [
        ("Ann", "Reds"),
        ("Bo Li", "Reds"),
    ]
    refused = organiser.post(at(season, "enrol/"), {"names": "Cy\nDee\ncy"})
    assert (refused.status_code, Enrolment.objects.count()) == (400, 2)
    assert "is listed twice" in refused.text
    assert "Cy\nDee\ncy" in refused.text


def test_a_card_holds_its_players_link_and_is_never_cached(season, organiser, settings):
    settings.KNEEBOARD_URL = "http://club.test"
    enrolling.enrol(season, ["<b>Ann</b>", "Bo", "Cy"])
    enrolling.drop_out(season, player(season, "Cy").pk)
    answer = organiser.get(at(season, "cards.pdf"))
    [page] = pypdfium2.PdfDocument(io.BytesIO(answer.content))
    links = {f"http://club.test{each.get_absolute_url()}" for each in Enrolment.objects.filter(dropped_out=False)}
    assert {code.text for code in zxingcpp.read_barcodes(page.render(scale=2).to_pil())} == links
    assert "<b>Ann</b>" in page.get_textpage().get_text_range()
    assert "no-store" in answer["Cache-Control"]


def test_no_page_that_players_can_read_holds_a_link(drawn_season):
    season, keys = drawn_season, list(Enrolment.objects.values_list("key", flat=True))
    phone = phone_of(season, "Ann")
    for page in ("", "rounds/", "rounds.html", "standings.html", f"members/{player(season, 'Ann').pk}/"):
        text = phone.get(at(season, page)).text
        assert "Ann" in text
        assert not [key for key in keys if key in text]


def test_a_replaced_link_stops_working_on_the_phones_that_opened_it(drawn_season, organiser):
    season, ann = drawn_season, player(drawn_season, "Ann")
    phone, old = phone_of(season, "Ann"), Enrolment.objects.get(player=ann).get_absolute_url()
    assert "I am not Ann" in phone.get(at(season, f"members/{ann.pk}/")).text
    organiser.post(at(season, f"players/{ann.pk}/link/"), {"do": "replace"})
    assert "I am not Ann" not in phone.get(at(season, f"members/{ann.pk}/")).text
    assert "Ask an organiser for your new card" in phone.get(old).text


def test_another_players_link_asks_before_it_takes_the_phone(drawn_season):
    season = drawn_season
    phone, link = phone_of(season, "Ann"), Enrolment.objects.get(player=player(season, "Bo")).get_absolute_url()
    assert "This phone is Ann's at present" in phone.get(link).text
    phone.post(link)
    pages = {name: phone.get(at(season, f"members/{player(season, name).pk}/")).text for name in ("Ann", "Bo")}
    assert ("I am not" in pages["Ann"], "I am not Bo" in pages["Bo"]) == (False, True)


def test_a_players_page_has_their_record_opponents_and_next_game(drawn_season):
    season = drawn_season
    play_round(season, 1)
    rounds.draw_swiss(season)
    winner, loser = sorted(drawn(season, 1)[0])
    number = player(season, winner).pk
    coming = schedule(season).next_for(number)
    text = " ".join(Client().get(at(season, f"members/{number}/")).text.split())
    assert "Won 1, drawn 0, lost 0 against them" in text
    assert f"<b>{loser}</b>" in text
    assert f"Against {coming.against(number)}, table {coming.pairing.table}" in text


def test_a_draw_sent_twice_draws_one_round(season, organiser):
    enrolling.enrol(season, NAMES)
    for method, said in (("swiss", "still waits for"), ("by-hand", "has no tables yet")):
        asked = {"method": method, "date": "2026-01-06", "mission": "topgun/mission-1"}
        assert organiser.post(at(season, "rounds/new/"), asked).status_code == 302
        assert said in organiser.post(at(season, "rounds/new/"), asked).text
    assert [(row.number, row.mission) for row in season.rounds.order_by("number")] == [
        (1, "mission-1"),
        (2, "mission-1"),
    ]


def test_a_walkover_follows_its_player_when_sides_are_swapped(drawn_season, organiser):
    meeting = schedule(drawn_season).rounds[0].meetings[0]
    address = at(drawn_season, f"tables/{meeting.pairing.pk}/change/")
    organiser.post(address, {"walkover": "player", "do": "swap"})
    changed = schedule(drawn_season).meeting(meeting.pairing.pk)
    assert (changed.player, changed.walked_over) == (meeting.opponent, meeting.player)


def test_a_round_keeps_a_mission_that_has_left_the_library(drawn_season, organiser):
    drawn_season.rounds.update(rules="topgun", mission="gone", title="Dawn patrol")
    address = at(drawn_season, "rounds/1/change/")
    assert "Dawn patrol (deleted)" in organiser.get(address).text
    organiser.post(address, {"date": "2026-02-03", "mission": "topgun/gone"})
    row = drawn_season.rounds.get()
    assert (row.date.isoformat(), row.title) == ("2026-02-03", "Dawn patrol")


def test_the_points_form_sets_the_order_of_tie_breaks(season, organiser):
    chosen = {f"tie_break_{place}": key for place, key in enumerate(["head_to_head", "", "schedule", "", "", ""])}
    assert organiser.post(at(season, "points/"), {"win": 2, "draw": 1, "bye": 1, **chosen}).status_code == 302
    season.refresh_from_db()
    assert (season.win_points, season.bye_points, season.tie_breaks) == (2, 1, "head_to_head schedule")
    assert "Win must be a whole number from 0 to 10" in organiser.post(at(season, "points/"), {"win": 11}).text


@pytest.mark.parametrize(
    "page", ["", "rounds/", "rounds/new/", "rounds/1/change/", "rounds.html", "players/", "cards.html", "members/{}/"]
)
def test_a_page_makes_as_many_queries_for_a_large_season_as_for_a_small(organiser, page):
    def queries(players, played):
        season = campaigns.create_campaign(f"{players} players")
        first, *_ = enrolling.enrol(season, [f"Player {number}" for number in range(players)], "Reds")
        for number in range(1, played + 1):
            rounds.draw_swiss(season)
            play_round(season, number)
        rounds.draw_swiss(season)
        organiser.post(Enrolment.objects.get(player=first).get_absolute_url())
        with CaptureQueriesContext(connection) as made:
            assert organiser.get(at(season, page.format(first.pk))).status_code == 200
        return len(made)

    assert queries(3, 1) == queries(9, 2)


def test_a_personal_link_is_blanked_in_the_log(drawn_season, caplog):
    link = Enrolment.objects.first().get_absolute_url()
    with caplog.at_level("WARNING", "django.request"):
        Client().put(link)
    assert [HideKeys().format(record) for record in caplog.records] == ["Method Not Allowed (PUT): /me/<key>/"]


@pytest.mark.postgres
def test_a_backup_carries_the_draw_the_points_and_whose_each_phone_is(drawn_season):
    season = drawn_season
    set_points(season, Points(win=5, bye=1, tie_breaks=("schedule",)), 4)
    play_round(season, 1)
    rounds.draw_swiss(season)
    enrolling.set_team(season, player(season, "Ann").pk, "Reds")
    enrolling.drop_out(season, player(season, "Bo").pk)
    phone, pages = phone_of(season, "Ann"), ("standings.html", "rounds.html")
    before = [phone.get(at(season, page)).text for page in pages]

    backup.write_backup(saved := io.BytesIO())
    campaigns.delete_campaign(Campaign.objects.get())
    restore(io.BytesIO(saved.getvalue()), replace=True)
    assert [phone.get(at(season, page)).text for page in pages] == before
    assert "I am not Ann" in phone.get(at(season, f"members/{player(season, 'Ann').pk}/")).text
