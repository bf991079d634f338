"""The pocket edition, from a sub-folder of a static host that is then stopped."""

import csv
import io
import json

import pypdfium2

from companion.rulesets import RULESETS
from tests.browser.test_solo import MOST_TURNS, finish_the_turn, follow_the_coach, shows, start_solo
from tests.servers import run

WATCH_PROGRESS = """new MutationObserver(([{ target }]) => (window.shown ||= []).push(target.value))
  .observe(document, { subtree: true, attributeFilter: ["value"] })"""

# Opens one link of each kind that the pages lead to, and returns each one's status.
CRAWL = r"""async (root) => {
  const [waiting, kinds, statuses] = [[root], new Set(), {}];
  for (const address of waiting) {
    const answer = await fetch(address);
    statuses[address] = answer.status;
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    for (const part of page.querySelectorAll("[href], [src], [hx-get]")) {
      const way = part.getAttribute("href") || part.getAttribute("src") || part.getAttribute("hx-get");
      const next = new URL(way, answer.url).href.split("#")[0];
      const kind = next.replace(/\?.*/, "?").replace(/(help|new\/\w+|library\/\w+)\/[\w-]+/, "$1/any");
      if (!way.startsWith("data:") && !kinds.has(kind)) waiting.push(next);
      kinds.add(kind);
    }
  }
  return statuses; }"""


def end_the_game(phone):
    phone.tap("Menu")
    phone.tap("End the game")
    if shows(phone, "[name=result]"):
        phone.tap(phone.page.locator("[name=result]"))
    phone.tap("#confirm")


def test_after_one_visit_every_game_plays_with_no_network_and_outlives_the_browser(new_pocket, host):
    phone = new_pocket()
    phone.context.add_init_script(WATCH_PROGRESS)
    phone.open().sees("Start a game")
    assert any(0 < share < 1 for share in phone.tab.evaluate("shown"))
    assert phone.context.new_cdp_session(phone.tab).send("Page.getAppManifest")["errors"] == []
    host.stop()

    for rules in ("gnatz", "squadron", "jetcopter", "reich"):
        phone.start_game(rules, RULESETS[rules].missions[0].key)
        for _ in range(MOST_TURNS):
            if "Turn 2" in phone.page.locator(".status").inner_text():
                break
            phone.tap(
                phone.page.locator("#roll-for-me, #confirm, .dock .loud, .dock .primary").filter(visible=True).last
            )
        phone.sees("Turn 2")
        end_the_game(phone)
        phone.sees("Rematch")

    start_solo(phone.go())
    phone.tap("Accept the places")
    phone.tap("#plot-2-1")
    before = phone.page.locator("#latest").inner_text()
    phone.kill()

    phone = new_pocket().open()
    phone.tap("Mission 1")
    assert phone.page.locator("#latest").inner_text() == before
    for _ in range(MOST_TURNS):
        finish_the_turn(phone)
        if shows(phone, "#result"):
            break
        phone.tap(phone.page.locator('dialog[open] [id^="plot-5-"]:not(.forbidden)').last)
    phone.sees("Rematch")


def test_addresses_back_reload_and_print_are_as_on_a_laptop(new_pocket, host):
    phone = new_pocket().open()
    host.stop()
    for label in ("Top Gun", "Dawn patrol", "Start"):
        phone.tap(label)
    game = phone.page.url
    phone.tab.wait_for_url(game)
    assert phone.tab.title() == "Dawn patrol · Kneeboard"
    phone.reload().tap("Menu")
    phone.tab.evaluate("history.back()")
    phone.page.locator("dialog[open]").wait_for(state="detached")
    phone.tab.evaluate("history.back()")
    phone.tab.wait_for_function("location.pathname.endsWith('/new/topgun/dawn-patrol/')")

    phone.go("rules/topgun/landing/").tap("Night")
    phone.sees("−4")
    phone.tab.wait_for_function("location.search.includes('night=1')")

    phone.go().tap("Your first flight")
    phone.tap("Take off")
    follow_the_coach(phone)
    phone.tap(phone.page.locator("#sheet .term"))
    phone.page.locator("#help[open]").wait_for()

    phone.go("print/topgun/sheet.html?copies=6")
    pages = pypdfium2.PdfDocument(io.BytesIO(phone.tab.pdf(prefer_css_page_size=True)))
    assert [page.get_textpage().get_text_range().count("Top End") > 0 for page in pages] == [True, True]
    assert [round(points / 72 * 25.4) for points in sorted(pages[0].get_size())] == [210, 297]
    assert phone.tab.locator(".sheets").count() == 0


def test_every_link_works_with_only_what_the_build_holds(new_pocket, host):
    phone = new_pocket().open()
    host.stop()
    phone.start_game()
    end_the_game(phone)
    phone.go("design/topgun/").tap(phone.page.locator("main form button"))
    statuses = phone.go().page.evaluate(CRAWL, host.url)
    # The shell saves a download itself, and answers its link with no content.
    assert {address: status for address, status in statuses.items() if status not in (200, 204)} == {}
    reached = {address.removeprefix(host.url).partition("/")[0] for address in statuses}
    assert reached >= {"new", "games", "rules", "library", "design", "print", "first-flight", "this-phone"}


def test_files_carry_missions_and_games_between_phones_and_results_to_the_club(new_pocket, tmp_path, data):
    first, second, results = new_pocket("first").open(), new_pocket("second").open(), []
    for place, phone in enumerate((first, second)):
        phone.start_game()
        end_the_game(phone)
        phone.tap("Save a results file")
        for side, name in (("american", "Ann"), ("soviet", "Bo")):
            phone.page.fill(f"[name=side_{side}]", name)
        results.append(phone.download("Download the file", tmp_path / str(place)))
    for file in results * 2:
        assert run(data, "import-results", file, "--campaign", "Made-up league").returncode == 0
    table = csv.DictReader(io.StringIO(run(data, "standings", "--campaign", "Made-up league").stdout))
    assert [(row["player"], row["games"]) for row in table] == [("Ann", "2"), ("Bo", "2")]

    mission = first.go("library/topgun/dawn-patrol/").download("Export", tmp_path)
    mission.write_text(json.dumps(json.loads(mission.read_text()) | {"key": "dusk", "title": "Dusk patrol"}))
    first.go("library/import/").page.set_input_files("#file", mission)
    first.tap("Preview")
    first.tap(first.page.locator("main .primary"))
    game = first.start_game("topgun", "dusk")
    first.tap("Next turn")
    saved = first.go("this-phone/").download("Save all games", tmp_path)

    second.go("this-phone/").page.set_input_files("#file", results[0])
    second.tap("Load it")
    second.sees("not a Kneeboard backup")
    second.page.set_input_files("#file", saved)
    second.tap("Load it")
    second.reload().go(game).tap("Next turn")
    second.sees("Turn 3")
    second.go("this-phone/").tap("Go back to it")
    assert "Dusk patrol" not in second.text
