"""Where Chromium really draws the figures that follow a name in Arabic or Hebrew."""

from tests.browser.test_own_phones import host_game, plot_all

# For each line on screen that holds such a name, its other letters and digits must run from left to right.
OUT_OF_ORDER = r"""() => {
  const wrong = [];
  let names = 0;
  const shown = document.querySelector("dialog[open]") || document.body;
  const texts = document.createTreeWalker(shown, NodeFilter.SHOW_TEXT);
  let last = null;
  while (texts.nextNode()) {
    const node = texts.currentNode;
    let block = node.parentElement;
    while (getComputedStyle(block).display === "inline") block = block.parentElement;
    for (const found of node.data.matchAll(/[\u0590-\u06ff][\u0590-\u06ff ]*|[A-Za-z0-9]/g)) {
      const range = new Range();
      range.setStart(node, found.index);
      range.setEnd(node, found.index + 1);
      const box = range.getBoundingClientRect();
      if (!box.width) continue;
      if (found[0] > "z") names += 1;
      const sameLine = last?.block === block && Math.abs(last.box.bottom - box.bottom) < box.height / 2;
      if (sameLine && box.left < last.box.left) wrong.push(block.textContent.trim());
      last = { block, box };
    }
  }
  return { names, wrong };
}"""


def reads_in_order(phone, picture):
    phone.picture(f"right-to-left-{picture}")
    found = phone.page.evaluate(OUT_OF_ORDER)
    assert found["names"], f"{picture} shows no such name"
    assert found["wrong"] == [], picture


def name_plane(phone, number, name, marking):
    phone.tap(f"#more-{number}")
    phone.tap("Name and marking")
    phone.page.locator("[name=name]").fill(name)
    phone.page.locator("[name=marking]").fill(marking)
    phone.tap("Done")


def test_plots_and_scores_read_rightly_after_arabic_and_hebrew_names(new_phone):
    phones = host, guest = host_game(new_phone, "mission-1", players=1)
    table = host.page.url
    for number, (phone, seat, plane) in enumerate([(host, "ليلى", "صقر الجو"), (guest, "דוד 2", "נשר")], 1):
        phone.open(f"{table}players/")
        phone.page.get_by_label("Your name").fill(seat)
        phone.tap("Save")
        phone.open(table)
        name_plane(phone, number, plane, "أحمر 12-3")
    reads_in_order(guest, "prompts")
    for phone in phones:
        plot_all(phone)
    host.tap("Reveal")
    host.sees("5-4", ".moves")
    reads_in_order(host, "board")
    host.tap("Fire")
    reads_in_order(host, "form")
    for page in ("log", "players", "screen", "sheets.html"):
        guest.open(table + (page if "." in page else f"{page}/"))
        reads_in_order(guest, page)
    host.open(f"{table}players/")
    host.page.get_by_label("Your name").fill("דוד 2")
    host.tap("Save", "#own-seat")
    host.sees("There is already")
    reads_in_order(host, "refusal")
    host.open(table)
    host.tap("Menu")
    host.tap("End")
    host.tap("A draw")
    host.tap("Done")
    host.sees("A draw", ".debrief")
    reads_in_order(host, "debrief")
