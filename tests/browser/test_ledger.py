"""An organiser runs a campaign and a season from a phone."""

import pytest

from tests.ledger.club import RESULTS
from tests.servers import Server


@pytest.fixture
def club(data):
    with Server(data) as running:
        yield running


@pytest.fixture
def organiser(club, new_phone):
    phone = new_phone(club.url).open(club.invitation)
    phone.fill(username="Ada", password="tailhook 42")
    phone.tap("Become an organiser")
    phone.open("/campaigns/").tap("Start a campaign")
    return phone


def test_cowboys_from_the_roster_to_a_correction(organiser, club, new_phone):
    phone = organiser
    phone.fill(name="Tuesday Cowboys")
    phone.choose("kind", "cowboys")
    phone.check("new-campaign")
    phone.tap("Start")
    for name, team, call_sign in (("Bea", "american", "Duchess"), ("Ivo", "soviet", "Bear")):
        phone.fill(name=name, call_sign=call_sign)
        phone.choose("team", team)
        phone.tap("Add")
    phone.tap("Play the next mission")
    phone.tap("Start")
    phone.tap("Fire", phone.card("Duchess"))
    phone.tap("Bear")
    for name, value in (("weapon", "ir"), ("hex", "0_4"), ("angle", 0)):
        phone.choose(name, value)
    phone.roll(7)
    phone.tap("Eject", ".prompts")
    phone.roll(3)
    for _ in range(2):
        for label in ("Menu", "End the game", "#confirm"):
            phone.tap(label)
    phone.counting()
    phone.tap("Post to the ledger")
    phone.check("post")
    phone.tap("Post")
    assert phone.counting() == 2
    phone.sees("Victory: American, 6–0 VP")
    first = phone.page.url

    phone.tap("Standings")
    phone.tap("Play the next mission")
    phone.tap("Stand-in")
    phone.sees("Who stands in for Bea?")
    phone.check("next-mission")
    phone.tap(phone.page.locator(".back"))
    phone.tap("Enter a paper game")
    phone.tap("#add-1")
    phone.fill(kills_1_0=2, vp_1_0=18, player_1_1="Ivo", vp_1_1=4)
    phone.check("paper")
    phone.tap("Enter the game")
    phone.sees("Victory: Soviet, 22–0 VP")

    phone.open(first).tap("Correct")
    phone.page.locator("[name=fate_0_0]").select_option("killed")
    phone.fill(reason="She missed the deck")
    phone.tap("Save the correction")
    phone.sees("after being killed in Cowboys 1")
    phone.check("result")

    player = new_phone(club.url).open("/campaigns/")
    player.tap("Tuesday Cowboys")
    player.sees("The Soviet team leads, 22 VP to 6.")
    player.check("cowboys-standings")
    player.tap("Memorial")
    player.sees("Killed in Cowboys 1")
    player.tap("Aces")
    player.check("aces")
    player.tap("Bear II")
    player.sees("4 more to level 2")
    player.check("logbook")


def test_a_season_from_a_file_to_the_clipboard(organiser):
    phone = organiser

    def choose_file(text):
        file = {"name": "winter.csv", "mimeType": "text/csv", "buffer": text.encode()}
        phone.page.locator("#file").set_input_files(file)

    phone.fill(name="Winter")
    phone.tap("Start")
    phone.tap("Import a file")
    choose_file(RESULTS.replace("draw,0", "maybe,0"))
    phone.sees("Line 7: The result “maybe”")
    choose_file(RESULTS.replace("2025-11-18", "03/11/2025"))
    phone.tap("3 November 2025")
    phone.sees("2 new games")
    phone.check("preview")
    phone.tap("Import")
    phone.sees("Imported 2 games (6 rows).")
    phone.check("season")
    phone.tap("Top Gun")
    phone.tap("Copy as text")
    phone.sees("Copied.")
    phone.tap("Enter a paper game")
    phone.tap("Flight Squadron")
    phone.page.locator("[name=title]").press("ControlOrMeta+v")
    assert "1. Bea: 3 pts" in phone.page.locator("[name=title]").input_value()
    phone.fill(title="Reef", side_0="Navy", player_0_0="Noël", player_1_0="Bea")
    phone.tap("Navy")
    phone.tap("Enter the game")
    phone.sees("Victory: Navy")


def test_slips_are_asked_about_and_two_names_are_merged(organiser):
    phone = organiser
    phone.fill(name="Tuesday Cowboys")
    phone.choose("kind", "cowboys")
    phone.tap("Start")
    for name, team, call_sign in (("Ann", "american", "Duchess"), ("Ivo", "soviet", "Bear")):
        phone.fill(name=name, call_sign=call_sign)
        phone.choose("team", team)
        phone.tap("Add")
    players = phone.page.url
    phone.tap("Play the next mission")
    phone.tap("Start")
    phone.open(players.removesuffix("players/")).tap("Call it off")
    phone.check_layout("call-off")
    phone.tap("Keep it")

    phone.tap("Enter a paper game")
    phone.fill(player_0_0="Anne", pilot_0_0="Bear", pilot_1_0="", kills_0_0=1)
    phone.tap("Enter the game")
    phone.sees("Bear is in the Soviet team, but on the American side here.")
    phone.check("caution")
    with phone.page.expect_navigation():
        phone.page.locator("[name=kills_0_0]").press("Enter")
    phone.sees("Not saved yet. Is this right?")
    phone.fill(pilot_0_0="Duchess", pilot_1_0="Baer")
    phone.tap("Enter the game")
    phone.check_layout("merger-offered")
    phone.tap("Merge them", phone.page.locator(".alert", has_text="Baer is a new pilot"))
    phone.check("merge")
    phone.tap("Merge them")
    phone.sees("Merged as Bear.")
    phone.check_layout("merged-pilot")

    phone.open(players).tap("Anne")
    phone.fill(name="Ann")
    phone.tap("Save")
    phone.check_layout("name-taken")
    phone.tap("Merge with another player")
    phone.check_layout("merge-with")
    phone.tap("Ann")
    phone.tap("Merge them")
    phone.sees("Merged as Ann.")
    phone.tap("Ann")
    phone.sees("Forget earlier names")
    phone.check_layout("earlier-names")


def test_an_import_offers_another_encoding_and_to_part_a_rematch(organiser):
    phone = organiser
    phone.fill(name="Winter")
    phone.tap("Start")
    phone.tap("Import a file")
    rows = "2025-11-18,Duel,topgun,Çağla,Blue,win\n2025-11-18,Duel,topgun,Işık,Red,loss\n" * 2
    data = f"date,game,rules,player,side,result\n{rows}".encode("cp1254")
    phone.page.locator("#file").set_input_files({"name": "winter.csv", "mimeType": "text/csv", "buffer": data})
    phone.sees("1 new game")
    phone.page.locator("#encoding").select_option("cp1254")
    phone.sees("It gives Çağla, Işık")
    phone.page.get_by_label("Part Duel into 2 games").check()
    phone.sees("2 new games")
    phone.check("preview-choices")
    phone.tap("Import")
    phone.sees("Imported 2 games (4 rows).")
    phone.sees("Çağla")


def test_an_unanswered_preview_is_not_in_doubt_but_an_unanswered_import_is(organiser):
    phone = organiser
    phone.fill(name="Winter")
    phone.tap("Start")
    phone.tap("Import a file")
    phone.page.route("**/import/", lambda route: route.abort(), times=1)
    file = {"name": "winter.csv", "mimeType": "text/csv", "buffer": RESULTS.encode()}
    phone.page.locator("#file").set_input_files(file)
    phone.sees("Kneeboard did not answer.")
    assert "Not sure yet" not in phone.text
    phone.tap("Try again")
    phone.sees("2 new games")

    phone.page.route("**/import/", lambda route: route.abort(), times=1)
    phone.tap("Import")
    phone.sees("Not sure yet")
    phone.tap("Try again")
    phone.sees("Imported 2 games (6 rows).")
