"""The mission designer, from a phone."""

import io
from urllib.request import urlopen

import pypdfium2

from tests.browser.test_radar import tap_hex
from tests.servers import Server


def fill(phone, **typed):
    for name, words in typed.items():
        phone.page.fill(f'[name="{name.replace("_", "-")}"]', str(words))


def open_line(phone, words):
    phone.tap(phone.page.locator(".sentences a", has_text=words))


def save(phone):
    phone.tap("Save")
    phone.sees("Tap a line to change it")


def add_plane(phone, side, kind, name):
    phone.tap("Add planes")
    phone.choose("side", side)
    phone.choose("type", kind)
    fill(phone, name=name)
    save(phone)


def as_organiser(new_phone, club):
    phone = new_phone(club.url, reduced_motion="reduce").open(club.invitation)
    phone.page.get_by_label("Your name").fill("Ada")
    phone.page.get_by_label("password").fill("tailhook 42")
    phone.tap(phone.page.locator("button.primary"))
    return phone


def design_the_escort(phone):
    phone.open("/").tap("Top Gun")
    phone.tap("Design a mission")
    phone.check("designer-begin")
    phone.tap("Start from nothing")
    phone.sees("The library is public")
    phone.check("designer-empty")
    open_line(phone, "Untitled mission")
    fill(phone, title="Bring Mule home", summary="A made-up escort.")
    save(phone)
    for side, briefing in (("American", "Stay close to Mule."), ("Soviet", "Ignore the Tomcat.")):
        phone.tap(side, "#sides")
        fill(phone, briefing=briefing)
        save(phone)
    open_line(phone, "Level of the rules")
    phone.choose("school", 2)
    save(phone)
    add_plane(phone, "american", "a-6", "Mule")
    add_plane(phone, "american", "f-14", "Shepherd")
    add_plane(phone, "soviet", "mig-21", "Wolf")
    add_plane(phone, "soviet", "mig-23", "Jackal")

    phone.tap("Add an arrival")
    phone.sees("Jackal arrives at the home edge on turn 3", "#reading")
    phone.check("designer-arrival")
    save(phone)
    open_line(phone, "Turn limit")
    fill(phone, limit=4)
    phone.sees("ends after turn 4", "#reading")
    save(phone)

    phone.tap("Add a way to win")
    phone.tap("On a condition")
    phone.choose("winner", "soviet")
    phone.choose("when-count-planes-side", "american")
    phone.tap("Mule")
    phone.sees("The Soviet side wins as soon as Mule is lost.", "#reading")
    phone.check("designer-win")
    save(phone)
    for usual in ("it alone has a plane", "most kills"):
        open_line(phone, usual)
        phone.tap("Remove")
    phone.sees("The American side cannot win")
    phone.tap("Add a way to win")
    phone.tap("On a condition")
    phone.choose("when-count-planes-side", "american")
    phone.tap("Mule")
    phone.tap("Not true")
    phone.tap("Only at the end")
    fill(phone, reason="Mule came through.")
    save(phone)
    phone.sees("The American side wins if, at the end, Mule is not lost.")
    phone.sees("No warnings")
    phone.check("designer-escort")


def pack_for(club, side):
    with urlopen(f"{club.local}/print/topgun/mission-pack.pdf?mission=bring-mule-home&side={side}") as answer:
        pages = pypdfium2.PdfDocument(io.BytesIO(answer.read()))
    return " ".join(pages[0].get_textpage().get_text_range().split())


def test_an_escort_is_designed_kept_printed_played_and_taken_to_another_club(new_phone, new_data, tmp_path):
    with Server(new_data()) as club:
        phone = as_organiser(new_phone, club)
        design_the_escort(phone)
        phone.tap("Play, print or share")
        phone.check("designer-draft")
        phone.tap("Keep for the club")
        phone.sees("Bring Mule home is kept for the club")
        with phone.page.expect_download() as exported:
            phone.page.get_by_text("Export").tap()
        exported.value.save_as(tmp_path / "escort.json")

        american, soviet = pack_for(club, "american"), pack_for(club, "soviet")
        assert ("Stay close to Mule." in american, "Ignore the Tomcat." in american) == (True, False)
        assert ("Stay close to Mule." in soviet, "Ignore the Tomcat." in soviet) == (False, True)
        assert "The game ends after turn 4" in american

        phone.open("/new/topgun/").tap("Bring Mule home")
        phone.tap("Start")
        for turn in (1, 2, 3):
            phone.sees(f"Turn {turn}", ".status")
            assert ("Jackal enters" in phone.text) == (turn == 3)
            phone.tap("Next turn")
        phone.tap("End the fight")
        phone.sees("American", "#result")
        phone.sees("Mule came through.")

    with Server(new_data()) as other_club:
        phone = as_organiser(new_phone, other_club).open("/library/")
        phone.tap("Import a file")
        phone.page.set_input_files("#file", tmp_path / "escort.json")
        phone.tap("Preview")
        phone.tap("Import")
        phone.sees("Bring Mule home is in the library")
        phone.sees("Jackal arrives at the home edge on turn 3")
        phone.open("/new/topgun/").tap("Bring Mule home")
        phone.tap("Start")
        phone.sees("Shepherd")


def copy(phone, rules, title):
    phone.open(f"/design/{rules}/").tap(f'[aria-label^="Copy and edit {title}"]')


def test_planes_and_terrain_are_placed_by_tapping_the_mat(phone):
    copy(phone, "topgun", "Mission 2")
    open_line(phone, "Planes and terrain")
    tap_hex(phone, "0518")
    phone.choose("facing-1", "NE")
    phone.tap("Terrain")
    for number in ("0910", "1010", "1111"):
        tap_hex(phone, number)
    phone.tap("No terrain")
    tap_hex(phone, "1010")
    phone.page.reload()
    phone.sees("0518 facing NE")
    phone.sees("Terrain: 0910 and 1111.")
    phone.check("designer-mat")
    phone.tap("Done")
    phone.tap("Play, print or share")
    phone.tap("Play solo")
    phone.tap("Start")
    assert phone.page.locator("#panel .peak").count() == 2
    assert "0518" in phone.page.locator('[aria-label="Places"]').text_content()
    phone.tap("Menu")
    phone.tap("Make a mission of this game")
    phone.sees("Terrain: 0910 and 1111.")


def test_back_reload_and_a_mistake_lose_nothing(phone):
    copy(phone, "reich", "Starter")
    phone.tap("Add VP for an objective")
    fill(phone, title="Half typed")
    phone.tap("All of several")
    phone.choose("when-of-2-is", "turn")
    fill(phone, when_of_2_is_turn_turn="soon")
    phone.page.reload()
    phone.sees("What you entered earlier is back")
    phone.page.go_back()
    phone.tap("Add VP for an objective")
    phone.page.locator('[name="when-of-2-is-turn-turn"]').wait_for()
    phone.tap("Save")
    phone.sees("The turn must be a whole number from 1 to 999.", "#fields")
    phone.check("designer-mistake")
    fill(phone, when_of_2_is_turn_turn=6)
    save(phone)
    said = "Half typed: the Allies score 5 VP, once, when at least 1 Luftwaffe plane is lost and turn 6 is reached."
    open_line(phone, said)
    phone.tap("Remove")
    assert said not in phone.text
    phone.tap("Undo")
    phone.sees(said)
    phone.check("designer-reich")
    phone.tap("Able")
    phone.check("designer-plane")
