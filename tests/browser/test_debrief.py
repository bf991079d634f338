"""The story, the replay and the lookups on a mat, as a phone meets them."""

import pytest

from tests.browser.test_radar import tap_hex
from tests.visitors import Visitor


@pytest.fixture(scope="module")
def finished(server):
    """Mission 1 with the radar, stopped in its third turn."""
    host = Visitor(server)
    url = host.post("/new/topgun/mission-1/", phones="one", radar="on").headers["Location"]
    host.post(f"{url}do/next/")
    for code in ("5-2", "3-2"):
        for plane in (1, 2):
            host.post(f"{url}do/plot/", plane=plane, code=code)
        host.post(f"{url}do/next/")
    host.post(f"{url}do/end/")
    return url


def test_the_story_is_copied_over_plain_http(phone, finished):
    phone.open(finished).sees("Not an aircraft was lost.")
    phone.tap("Share")
    phone.check("story")
    assert not phone.page.evaluate("isSecureContext")
    phone.tap("Copy the story")
    phone.sees("Copied.")
    phone.page.evaluate("document.body.append(Object.assign(document.createElement('textarea'), {id: 'message'}))")
    phone.page.locator("#message").press("Control+v")
    pasted = phone.page.locator("#message").input_value()
    assert pasted.startswith("Top Gun, Mission 1. The American side met the Soviet side")
    assert pasted.endswith(f"\n{phone.address}{finished}story/")


def test_the_replay_steps_plays_and_keeps_its_turn_in_the_address(phone, finished):
    phone.open(finished).tap("Replay the fight")
    phone.sees("F-14 starts at")
    phone.tap("Next turn")
    phone.sees("F-14 flies 5-2 (forward 2)")
    phone.check("replay")
    phone.page.reload()
    phone.sees("Turn 1 of 3")
    phone.tap("Back")
    phone.tap("Play")
    phone.sees("Turn 2 of 3")
    phone.sees("Play again")


def test_the_table_screen_plays_the_replay_by_itself(new_phone, finished):
    screen = new_phone(viewport={"width": 1280, "height": 720}).open(f"{finished}screen/")
    screen.sees("Turn 1 of 3")
    box = screen.page.locator("#replay svg").bounding_box()
    assert box["height"] > 200
    assert box["y"] + box["height"] < 720
    assert not screen.page.locator("dialog[open]").count()


def test_two_taps_on_the_mat_give_a_sighting_and_either_plane_can_be_moved(phone):
    phone.open("/rules/topgun/sight/")
    tap_hex(phone, "1010")
    tap_hex(phone, "1006")
    phone.sees("Gun 10, missile 2", "#answer")
    tap_hex(phone, "1108")
    phone.choose("target_facing", "NE")
    phone.sees("the gun needs 12 and the missile needs 8", "#answer")
    phone.choose("placing", "plane")
    tap_hex(phone, "0101")
    phone.sees("No shot", "#answer")
    phone.page.reload()
    phone.sees("No shot", "#answer")
    assert phone.page.locator(".mat").get_attribute("aria-label").endswith("Target: 1108 facing NE.")
    phone.check("sight")
