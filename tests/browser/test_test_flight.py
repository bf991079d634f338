"""A test flight on a phone."""

import re

from django.urls import reverse
from playwright.sync_api import expect


def test_fly_stop_and_watch_the_sample(phone):
    phone.open(reverse("library-mission", args=["topgun", "mission-2"]))
    phone.check("test-flight-button")
    phone.tap("Test flight")
    expect(phone.page.locator("#progress")).to_contain_text(re.compile(r"\b[1-9]\d* of 200"), timeout=120_000)
    phone.page.reload()
    phone.check("test-flight-in-the-air")
    phone.tap("Stop")
    phone.sees("It was stopped.")
    phone.sees("What it did not model")
    phone.check("test-flight-results")
    phone.tap("Watch a sample game")
    phone.tap("Next turn")
    phone.sees("Turn 1 of")
    phone.check("test-flight-replay")
