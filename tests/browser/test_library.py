"""A mission comes from another club as a file, and is played."""

import json

import pytest

from tests.servers import Server, run


@pytest.fixture
def club(data):
    with Server(data) as server:
        yield server


def test_an_organiser_imports_a_mission_whose_sides_have_secret_orders(new_phone, club, data, tmp_path):
    phone = new_phone(club.url).open(club.invitation)
    phone.page.get_by_label("Your name").fill("Ada")
    phone.page.get_by_label("password").fill("tailhook 42")
    phone.tap(phone.page.locator("button.primary"))
    mission = json.loads(run(data, "export-mission", "topgun", "mission-2").stdout)
    orders = {"american": "Cross at first light.\nLeave nobody behind.", "soviet": "Wait in the sun."}
    mission |= {"key": "dawn-patrol", "title": "Dawn patrol"}
    mission["side_briefings"] = [{"side": side, "text": text} for side, text in orders.items()]

    def upload(**members):
        (file := tmp_path / "mission.json").write_text(json.dumps(mission | members))
        phone.page.get_by_label("A mission file").set_input_files(file)
        phone.tap("Preview")

    phone.tap("Mission library")
    phone.tap("Import a file")
    upload(sumary="A slip", arrivals=3)
    phone.sees("Did you mean “summary”?")
    phone.check("library-faults")
    upload()
    phone.sees("Nothing is saved yet")
    phone.check("library-preview")
    phone.tap(phone.page.get_by_role("button", name="Import"))
    phone.sees("Dawn patrol is in the library")
    phone.check("library-mission")
    phone.open("/library/").check("library")

    phone.open("/new/topgun/")
    phone.sees("the club's")
    phone.picture("library-missions")
    phone.tap("Dawn patrol")
    phone.choose("phones", "own")
    phone.tap(phone.page.get_by_role("button", name="Start", exact=True))
    phone.check("library-table")
    phone.tap("Read the briefing")
    phone.sees("Leave nobody behind")
    assert "Wait in the sun" not in phone.text
    phone.check("library-briefing")
