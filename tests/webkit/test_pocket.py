"""The core of the pocket edition in a second engine: no network, a game, Back, and a fresh start in mid-turn."""

from tests.pausing import until
from tests.webkit.driver import WebKitPhone

STARTED = "return !document.querySelector('iframe')?.hidden || !document.querySelector('#cover button').hidden"


def start(phone, path=""):
    """Load the shell, wait for Python, and go into the app's frame."""
    phone.enter_frame(None)
    phone.open(path)
    until(lambda: phone.run(STARTED))
    assert phone.run("return document.querySelector('#cover').hidden"), phone.text
    phone.enter_frame(0)
    return phone


def test_it_plays_with_no_network_and_carries_on_after_a_fresh_start(desktop, host):
    with WebKitPhone.started(host, desktop) as phone:
        start(phone).sees("Top Gun")
        host.stop()
        for label in ("Top Gun", '[aria-label="Play solo: Mission 1"]', "Start", "Accept the places", "#plot-2-1"):
            phone.tap(label)
        phone.sees("Plots revealed: F-14 2-1")
        game = phone.run("return location.href")
        phone.waits_for("top.location.href === location.href")

        start(phone, game.removeprefix(host.url)).tap("Next turn")
        phone.sees("Turn 2", ".status")

        phone.run("location = arguments[0]", f"{host.url}new/gnatz/starter/")
        phone.tap("Start")
        phone.sees("Turn 1", ".status")
        phone.tap("Menu")
        phone.waits_for("document.querySelector('#sheet').open")
        phone.back()
        phone.waits_for("!document.querySelector('#sheet').open")
        start(phone).sees("Starter")
        phone.sees("Mission 1")
