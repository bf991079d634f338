"""A whole evening, from the first organiser's link to the second mission."""

from tests.browser.test_own_phones import all_ready, plot_all
from tests.servers import Server

PLAYERS = (
    ("Bea", "american", "Duchess"),
    ("Cal", "american", "Jinx"),
    ("Ivo", "soviet", "Bear"),
    ("Una", "soviet", "Sable"),
)


def correct_the_tomcat(phone):
    phone.tap("Club charts")
    phone.tap("Top Gun")
    phone.tap("Control Sheet")
    phone.tap("F-14")
    phone.page.locator('[name="f-14.rg"]').select_option("6")
    phone.picture("night-edit")
    phone.tap(phone.page.get_by_role("button", name="Save", exact=True))


def start_cowboys(phone):
    phone.open("/campaigns/").tap("Start a campaign")
    phone.fill(name="Made-up Cowboys")
    phone.choose("kind", "cowboys")
    phone.tap("Start")
    for name, team, call_sign in PLAYERS:
        phone.fill(name=name, call_sign=call_sign)
        phone.choose("team", team)
        phone.tap("Add")
    phone.picture("night-roster")
    phone.tap("Play the next mission")
    phone.tap("Own phones")
    phone.picture("night-muster")
    phone.tap("Start")
    phone.tap("Go to the table")
    phone.tap("Bea (host)")


def print_the_pack(phone):
    table, shows_pdfs = phone.page.url, phone.page.evaluate("navigator.pdfViewerEnabled")
    phone.tap("Menu")
    phone.tap("More to print")
    phone.tap("Mission pack")
    phone.page.frame_locator(".preview iframe").get_by_text("Duchess").first.wait_for()
    phone.picture("night-print")
    with phone.page.expect_response(lambda got: got.request.is_navigation_request(), timeout=120_000) as pack:
        phone.page.locator("#make").tap()
    assert "mission-pack.pdf" in pack.value.url
    assert pack.value.headers["content-type"] == "application/pdf"
    if shows_pdfs:
        phone.page.wait_for_url(pack.value.url, wait_until="commit")
    phone.open(table)


def test_an_evening(new_phone, data):
    with Server(data) as club:
        bea = new_phone(club.url).open(club.invitation)
        bea.fill(username="Bea", password="tailhook 42")
        bea.tap("Become an organiser")
        bea.picture("night-club")
        correct_the_tomcat(bea)
        start_cowboys(bea)
        assert bea.card("Duchess").get_by_role("img", name="6 of 6").count() == 2
        bea.picture("night-table")
        print_the_pack(bea)

        phones = [bea, *(new_phone(club.url).open(bea.page.url) for _ in PLAYERS[1:])]
        phones[1].picture("night-join")
        for phone, (name, _, _) in zip(phones[1:], PLAYERS[1:], strict=True):
            phone.tap(name, "form.panel")
            phone.sees(f"{name} (you)")
        _, cal, ivo, una = phones
        slow = {"offline": False, "latency": 600, "downloadThroughput": 20_000, "uploadThroughput": 20_000}
        una.context.new_cdp_session(una.page).send("Network.emulateNetworkConditions", slow)
        for phone in phones:
            plot_all(phone)
        cal.tap("Reveal")
        una.tap("Fire", una.card("Sable"))
        for name, value in (("target", 3), ("weapon", "ir"), ("hex", "0_4"), ("angle", 3)):
            una.choose(name, value)
        una.tap("Declare in secret")
        bea.tap("Fire", bea.card("Duchess"))
        for name, value in (("target", 7), ("weapon", "ir"), ("hex", "0_4"), ("angle", 3)):
            bea.choose(name, value)
        bea.tap("Declare in secret")
        all_ready(phones)
        una.tap("Roll", ".prompts")
        una.roll(8)
        una.roll(7)
        una.sees("2 VP", ".status")
        una.picture("night-wrong-entry")
        una.tap("#undo")
        una.tap("Roll", ".prompts")
        una.roll(8)
        una.roll(4)
        bea.tap("Roll", ".prompts")
        bea.roll(8)
        bea.roll(7)
        ivo.tap("Eject", ".prompts")
        ivo.roll(4)
        for label in ("Menu", "End the game", "#confirm"):
            bea.tap(label)
        cal.sees("to land")
        cal.picture("night-landing")
        for phone in (bea, cal):
            for _ in range(3):
                phone.tap("Land", ".prompts")
                phone.roll(9)

        bea.tap("Post to the ledger")
        bea.picture("night-post")
        bea.tap("Post")
        bea.picture("night-result")
        ivo.tap("In the ledger")
        ivo.tap("Standings")
        ivo.sees("The American team leads, 6 VP to 0.")
        ivo.picture("night-standings")
        bea.tap("Standings")
        bea.tap("Play the next mission")
        bea.picture("night-second")
        bea.tap("Start")
        bea.sees("Cowboys 2")
        bea.sees("Bear II")
