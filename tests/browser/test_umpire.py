"""A participation game, and a game that moves from one phone to many."""

from urllib.parse import urlsplit


def start(phone, mission, **choices):
    phone.open(f"/new/topgun/{mission}/")
    for name, value in choices.items():
        phone.choose(name, value)
    return phone


def test_an_umpire_runs_a_game_for_someone_who_walks_up(new_phone):
    umpire = start(new_phone(), "mission-1", phones="own", my_side="(umpire, sees all)")
    umpire.check_layout("umpire-set-up")
    umpire.tap("Start")
    table = urlsplit(umpire.page.url).path
    umpire.tap("Add a plane")
    umpire.page.get_by_label("Call sign or name").fill("Walker")
    umpire.check("umpire-add-plane")
    umpire.tap("Add the plane")

    walker = new_phone().open(f"{table}card/4/")
    walker.sees("The umpire can act for any plane, and sees every plot")
    walker.page.get_by_label("Your name").fill("Ann")
    walker.check("umpire-seat-card")
    walker.tap("Take this seat")

    umpire.tap("Message")
    umpire.page.locator("[name=text]").fill("Cloud over the north edge")
    umpire.check_layout("umpire-message")
    umpire.tap("Send")
    walker.sees("Cloud over the north edge", ".from-umpire")
    umpire.tap("Clock")
    umpire.check_layout("umpire-clock")
    umpire.tap("Set the clock")
    umpire.sees("Time to plot")
    umpire.check("umpire-board")
    walker.sees("Time to plot")
    walker.picture("umpire-player")
    screen = new_phone(viewport={"width": 1280, "height": 720}).open(f"{table}screen/")
    screen.sees("Cloud over the north edge", ".from-umpire")
    screen.sees("Time to plot")
    screen.picture("umpire-screen")
    walker.tap("Plot Walker")
    walker.sees("0:", "dialog")
    walker.check("umpire-plotting")

    # Shorter than any time on offer, to keep the test quick.
    umpire.open(f"{table}do/clock/?allowed=10")
    umpire.tap("Set the clock")
    umpire.page.close()
    screen.page.close()
    walker.page.locator("#sheet").wait_for(state="hidden")
    walker.sees("Walker has no plot, and flies on")
    assert not walker.page.locator("#clock").count()


def test_a_scorekeeper_moves_the_game_to_own_phones(new_phone):
    host = start(new_phone(), "mission-2")
    host.tap("Start")
    table = host.page.url
    guest = new_phone().open(table)
    host.tap("Next turn")
    host.tap("Menu")
    host.tap("Move to own phones")
    host.check("move-to-own-phones")
    host.tap("Move, and show the QR code")
    host.sees("Print a card for each free seat")
    host.picture("moved")
    guest.sees("Pick a seat")
    guest.choose("seat", 2)
    guest.sees("Your turn to plot")
    guest.sees("Turn 2")
