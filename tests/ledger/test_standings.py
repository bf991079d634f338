"""Tables, ratings and the pages that show them."""

import pypdfium2
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openskill.models import PlackettLuce

from companion.ledger.book import read_book
from companion.ledger.posting import post_game
from companion.ledger.standings import league, race
from companion.models import Pilot, Result
from tests.cast import Play
from tests.ledger.club import HEADINGS, RESULTS, STANDINGS, Mission, exported, load, submit, table
from tests.printing.pages import Printout


def duel(day, winner, loser, rules="topgun", kills=0, vp=0):
    game = f"2025-10-{day:02},Duel,{rules}"
    return f"{game},{winner},Blue,{winner} 1,,win,{kills},{vp},\n{game},{loser},Red,{loser} {day},,loss,,,killed\n"


def places(campaign, rules=""):
    return [(row.place, row.player) for row in league(read_book(campaign), rules).rows]


@pytest.mark.postgres
def test_each_game_has_a_table_beside_the_overall_one(season):
    load(season)
    assert table(season) == STANDINGS
    assert table(season, "squadron") == [("Bea", 1, 0, 1, 0, 1, 0), ("Michał", 1, 0, 1, 0, 0, 0)]


def test_vp_break_ties_within_a_game_but_never_between_games(season):
    load(season, HEADINGS + duel(1, "Al", "Yan", vp=90) + duel(2, "Bo", "Zed", kills=2) + duel(3, "Cy", "Wu", "gnatz"))
    assert places(season, "topgun") == [(1, "Al"), (2, "Bo"), (3, "Yan"), (3, "Zed")]
    assert places(season)[:3] == [(1, "Bo"), (2, "Al"), (2, "Cy")]


@pytest.mark.postgres
def test_ratings_are_openskills_and_weigh_who_was_beaten(season):
    load(season, HEADINGS + duel(1, "Al", "Bo") + duel(2, "Cy", "Al") + duel(3, "Di", "Bo"))
    ratings, model = {row.player: row.rating for row in league(read_book(season)).rows}, PlackettLuce()
    (al,), _ = model.rate([[model.rating()], [model.rating()]])
    (cy,), _ = model.rate([[model.rating()], [al]])
    assert ratings["Cy"] == round(1000 + 20 * cy.ordinal()) > ratings["Di"]


def test_the_chart_runs_on_vp_in_one_game_and_on_points_overall(season):
    load(season)
    assert race(league(read_book(season), "topgun")).lines == {"Bea": [0, 16], "Noël": [0, 9], "Michał": [0, 6]}
    assert race(league(read_book(season))).lines["Bea"] == [0, 3, 4]


def addresses(campaign):
    home, pilot = campaign.get_absolute_url(), Pilot.objects.filter(player__campaign=campaign).earliest("id").pk
    pages = [
        "",
        "results/",
        "pilots/",
        "memorial/",
        f"pilots/{pilot}/",
        f"results/{campaign.results.earliest('id').pk}/",
    ]
    files = ["standings.txt", "standings.html", "logbooks.html", "standings.csv", "results.csv"]
    return ["/campaigns/", *(home + name for name in (*pages, *files))]


def queries(browser, campaign):
    counts = {}
    for address in addresses(campaign):
        browser.get(address)
        with CaptureQueriesContext(connection) as made:
            assert browser.get(address).status_code == 200
        counts[address] = len(made)
    return counts


def test_a_seasons_pages_make_as_many_queries_for_many_games_as_for_two(organiser, season):
    load(season)
    few = queries(organiser, season)
    load(season, HEADINGS + "".join(duel(day, "Bea", f"Rival {day}") for day in range(1, 29)))
    assert queries(organiser, season) == few


def test_so_do_those_of_cowboys(client, cowboys):
    counts = []
    for _ in range(2):
        (game := Mission(cowboys)).down("Duchess", "MiG-28 C")
        game.finish()
        post_game(game.id)
        counts.append(queries(client, cowboys))
    assert counts[0] == counts[1]


@pytest.mark.postgres
def test_anyone_reads_the_pages(client, season):
    load(season)
    load(season, HEADINGS + duel(1, "Al", "Bo", kills=5))
    home = season.get_absolute_url()
    assert "Ties go to more wins, then more kills" in client.get(home).text
    assert "1. Bea: 4 pts (W1 D1 L0, kills 3)" in client.get(f"{home}standings.txt").text
    assert "Killed in Night raid, 18 November 2025" in client.get(f"{home}memorial/").text
    assert client.get(f"{home}pilots/").text.count("★ ace") == 1
    assert "4 more to level 1" in client.get(f"{home}pilots/{Pilot.objects.get(call_sign='Duchess').pk}/").text
    assert "skill point" not in client.get(f"{home}pilots/{Pilot.objects.get(call_sign='Heron').pk}/").text


def test_only_organisers_change_anything(client, season):
    load(season)
    before, home, result = exported(season), season.get_absolute_url(), Result.objects.earliest("id").get_absolute_url()
    game = Play("topgun", "mission-1")
    forms = ["settings/", "delete/", "players/", "players/1/", "next/", "import/", "results/new/"]
    forms = ["/campaigns/new/", f"{game.url}reopen/", *(home + form for form in forms)]
    forms += [f"{result}{verb}/" for verb in ("correct", "void", "restore")]
    assert all(client.get(address).url.startswith("/club/sign-in/") for address in forms)
    for address in (*forms, f"{game.url}post/", f"{home}call-off/{game.id}/"):
        assert client.post(address, {"name": "Winter", "reason": "Because"}).status_code == 403
    assert exported(season) == before


def test_names_stay_text_on_every_page(client, season):
    load(season, RESULTS.replace("Bea", "<i>Bea").replace("Duchess", "<i>D").replace("Night", "<i>Night"))
    pages = [client.get(address) for address in addresses(season)]
    assert not [page.request for page in pages if "html" in page["Content-Type"] and "<i>" in page.text]


@pytest.mark.postgres
def test_a_player_is_renamed_in_every_game_but_not_to_anothers_name(organiser, season):
    load(season)
    address = f"{season.get_absolute_url()}players/{season.players.get(name='Bea').pk}/"
    assert "is taken" in submit(organiser, address, name="NOËL").text
    submit(organiser, address, name="Beatrix")
    assert table(season)[0] == ("Beatrix", *STANDINGS[0][1:])


@pytest.mark.parametrize(("name", "words"), [("standings", "Flight Squadron"), ("logbooks", "Killed in Night raid")])
def test_standings_and_logbooks_print(client, season, name, words):
    load(season)
    (page,) = pypdfium2.PdfDocument(client.get(f"{season.get_absolute_url()}{name}.pdf?paper=letter").content)
    text = page.get_textpage().get_text_bounded()
    assert words in text
    assert "Michał" in text


def test_the_standings_file_can_be_of_one_game_alone(client, season):
    load(season)
    address = f"{season.get_absolute_url()}standings.csv"
    assert ("Noël" in client.get(address).text, "Noël" in client.get(f"{address}?rules=squadron").text) == (True, False)
    assert client.get(f"{address}?rules=chess").status_code == 404


@pytest.mark.parametrize("name", ["standings", "logbooks"])
def test_a_printout_holds_the_longest_names_and_largest_figures(season, name):
    text = RESULTS.replace("Night raid", "M" * 120).replace("A-6,win,0,4", "A-6,win,999,900000")
    load(season, text.replace("Bea", "W" * 60).replace("Duchess,F-14", f"{'Щ' * 60},{'W' * 60}"))
    assert "W" * 60 in Printout(f"{season.get_absolute_url()}{name}.pdf").check().text.replace(" ", "")


def test_the_printed_chart_is_set_in_the_same_face_as_its_page(season):
    load(season)
    page = Printout(f"{season.get_absolute_url()}standings.pdf").pages[0]
    texts = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT])
    assert len({text.get_font().get_family_name() for text in texts}) == 1
