"""The table screen fills a TV, and moments keep still for those who ask."""

from companion.play.perform import Command
from tests.browser.games import ServedGame

SIZES = [{"width": 1280, "height": 720}, {"width": 1920, "height": 1080}]
# What is off the screen or cut off by its pane, and the height of the smallest plane's name as a share of the screen's.
MEASURE = """() => { const cut = (element) => { const box = element.getBoundingClientRect();
    const pane = element.closest("[data-fit]")?.getBoundingClientRect() || { bottom: innerHeight, right: innerWidth };
    return box.bottom > Math.min(pane.bottom, innerHeight) + 1 || box.right > pane.right + 1 || !box.height; };
  const parts = [...document.querySelectorAll(".card, .words, .kills li, .prompts li, .recent, .qr, .status")];
  const names = [...document.querySelectorAll(".card h2")].map((name) => name.getBoundingClientRect().height);
  return { hidden: parts.filter(cut).map((part) => part.textContent), name: Math.min(...names) / innerHeight,
           scrolls: document.documentElement.scrollHeight > innerHeight,
           reach: Math.max(...parts.map((part) => part.getBoundingClientRect().bottom)) / innerHeight }; }"""
ANIMATED = "(highlight) => getComputedStyle(highlight.querySelector('strong')).animationName !== 'none'"


def shoot_down(game, firer, target):
    aim = {"target": target, "weapon": "ir", "hex": "0_4", "angle": 0}
    game.perform(1, Command("fire", firer, aim, {"to-hit": 12, "damage": 7}))


def fills(tv, name):
    for size in SIZES:
        tv.page.set_viewport_size(size)
        tv.page.evaluate("new Promise(requestAnimationFrame)")
        tv.picture(f"{name}-{size['width']}")
        seen = tv.page.evaluate(MEASURE)
        assert (seen["hidden"], seen["scrolls"]) == ([], False)
        assert seen["name"] > 0.018
        assert seen["reach"] > 0.95


def test_all_of_cowboys_4_is_on_a_tv_with_its_moves_and_then_its_kills(new_phone, server):
    game = ServedGame(server, "topgun", "cowboys-4")
    for plane in game.twin.table.planes:
        game.perform(1, Command("plot", plane.number, {"code": "1-4"}))
    tv = new_phone(viewport=SIZES[0], reduced_motion="reduce").open(f"{game.url}screen/")
    assert tv.page.locator(".card .words").count() == 20
    fills(tv, "tv-moves")
    for number in range(1, 7):
        shoot_down(game, number, 10 + number)
        shoot_down(game, 10 + number, number)
    tv.catch_up()
    assert tv.page.locator(".kills li").count() == 12
    fills(tv, "tv-kills")

    kill = tv.page.locator(".highlight.kill")
    assert not kill.evaluate(ANIMATED)
    tv.page.emulate_media(reduced_motion="no-preference")
    assert kill.evaluate(ANIMATED)
