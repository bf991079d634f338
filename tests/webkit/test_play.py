"""The core of play in a second engine. The rest is tested in Chromium."""

from tests.visitors import Visitor

DIALOG_IS_OPEN = "document.querySelector('#sheet').open"


def test_start_plot_reveal_fire_and_back(phone, server):
    phone.open().sees("Top Gun")
    assert phone.run("return [navigator.vendor, isSecureContext]") == ["Apple Computer, Inc.", False]
    for label in ("Top Gun", "Mission 1", "Own phones", "Start"):
        phone.tap(label)
    phone.sees("Turn 1", ".status")
    game, guest = phone.run("return location.pathname"), Visitor(server)
    guest.post(f"{game}sit/", seat=2)
    phone.sees("The Soviet player takes a seat")

    phone.tap("Plot", ".prompts")
    phone.waits_for(DIALOG_IS_OPEN)
    phone.tap("#plot-5-4")
    phone.sees("Still plotting")
    assert guest.post(f"{game}do/plot/", plane=2, code="2-3", key="guest-plot").status == 302
    phone.sees("All plots are in")
    assert "2-3" not in phone.text
    phone.tap("Reveal")
    phone.sees("2-3", ".moves")

    phone.tap("Fire", "#plane-1")
    phone.waits_for(DIALOG_IS_OPEN)
    phone.back()
    phone.waits_for(f"!{DIALOG_IS_OPEN}")
    assert phone.run("return location.pathname") == game
    phone.tap("Fire", "#plane-1")
    phone.roll(8)
    phone.roll(5)
    phone.sees("MiG-28 is down to Top End 4")

    # WebKit keeps whole pages for Back, so this one would return as it was left.
    phone.tap("Menu")
    phone.tap("Log")
    phone.sees("Mission 1 begins")
    guest.post(f"{game}do/names/", plane=2, name="Vixen", key="guest-name")
    phone.back()
    phone.sees("Vixen", "#plane-2")
    phone.sees("Live", "#link")


def test_a_paper_result_keeps_what_was_typed_across_back_and_is_entered(phone, server):
    phone.open(server.invitation).type(username="Ada", password="tailhook 42")
    phone.tap("Become an organiser")
    phone.sees("Signed in as Ada")
    phone.open("/campaigns/new/").type(name="Winter")
    for label in ("Start", "Enter a paper game", "Flight Squadron"):
        phone.tap(label)
    phone.type(title="Reef", side_0="Navy", player_0_0="Noel", player_1_0="Bea")
    phone.tap(".back")
    phone.sees("Enter a paper game")
    phone.back()
    phone.waits_for("document.querySelector('[name=player_1_0]')?.value === 'Bea'")
    phone.tap("Navy")
    phone.tap("Enter the game")
    phone.sees("Victory: Navy")
    phone.sees("Noel")
