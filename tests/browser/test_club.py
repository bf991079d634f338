"""An organiser's evening, from a phone."""

import pytest

from tests.servers import Server


@pytest.fixture(scope="module")
def club(new_data):
    """A server of its own, since these tests change the charts and restore backups."""
    with Server(new_data()) as server:
        yield server


@pytest.fixture
def organiser(new_phone, club):
    phone = new_phone(club.url).open("/club/sign-in/")
    if "no organiser yet" in phone.text:
        phone.open(club.invitation)
    phone.page.get_by_label("Your name").fill("Ada")
    phone.page.get_by_label("password").fill("tailhook 42")
    phone.tap(phone.page.locator("button.primary"))
    phone.sees("Signed in as Ada")
    return phone


def test_an_organiser_invites_another(organiser, new_phone, club):
    organiser.check("club")
    organiser.tap("Organisers")
    organiser.tap("Invite")
    organiser.check("club-organisers")
    ben = new_phone(club.url).open(organiser.page.locator("#link").inner_text())
    ben.sees("Ada has invited you")
    ben.check("club-invitation")


def test_an_organiser_taps_a_hex_types_a_path_and_adds_an_aircraft(organiser):
    phone, page = organiser, organiser.page
    phone.tap("Club charts")
    phone.tap("Top Gun")
    phone.check("club-game-charts")
    phone.tap("Firing arc")
    phone.tap('[aria-label^="2 ahead:"]')
    phone.choose("0_2.gun", 5)
    phone.check("club-hex")
    phone.tap(page.get_by_role("button", name="Save", exact=True))
    phone.sees("G5*")

    phone.open("/club/charts/topgun/maneuvers/")
    page.locator('[name="1-1.path"]').fill("F Q")
    page.keyboard.press("Enter")
    phone.settle()
    phone.sees("Nothing was saved")
    assert page.locator('[name="1-1.path"]').input_value() == "F Q"
    page.locator('[name="1-1.path"]').fill("L F F")
    page.keyboard.press("Enter")
    phone.settle()
    phone.sees("1 the club's")
    phone.check("club-paths")

    phone.open("/club/charts/topgun/aircraft/")
    phone.tap("Add a type")
    page.get_by_label("Name").fill("Sea Harrier")
    page.get_by_label("Top End").select_option("5")
    phone.tap("Add this type")
    phone.sees("Sea Harrier", "table")
    phone.check("club-aircraft")
    phone.tap("F-14")
    phone.check("club-row")
    phone.open("/club/stand-ins/").tap("Landing")
    phone.check("club-stand-ins")


def test_an_organiser_takes_a_change_back_with_a_backup_and_makes_it_again_by_import(organiser, tmp_path):
    phone, page = organiser, organiser.page

    def download(address, link, name):
        with phone.open(address).page.expect_download() as started:
            page.get_by_role("link", name=link).tap()
        started.value.save_as(tmp_path / name)
        return tmp_path / name

    backup = download("/club/backups/", "Download a backup", "backup")
    phone.open("/club/charts/topgun/landing/")
    page.locator('[name="night.value"]').select_option("-3")
    phone.tap(page.get_by_role("button", name="Save", exact=True))
    charts = download("/club/charts/", "Export", "charts")

    phone.open("/club/backups/").page.set_input_files("#file", backup)
    phone.choose("replace", 1)
    phone.tap("Restore")
    phone.sees("The club is restored")
    phone.tap("Download or restore")
    phone.check("club-backups")

    phone.open("/club/import-charts/").page.set_input_files("#file", charts)
    phone.tap("Preview")
    phone.sees("-1 → -3")
    phone.check("club-import")
    phone.tap("Import")
    phone.sees("Imported, with 1 change.")
