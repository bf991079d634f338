"""A phone in Chromium that counts its taps. KNEEBOARD_SHOTS names a folder for a picture of each checked screen."""

import os
import shutil
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

SIZE = {"width": 390, "height": 844}
NARROWEST = 320
# The headless shell comes first, because the others build a whole window, with its toolbar, for each phone.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
FLAGS = [
    "--host-resolver-rules=MAP club.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
]
_SMALL_TARGETS = """() => [...(document.querySelector("dialog[open]") || document).querySelectorAll(
    "button, .button, .chip, summary, .top a, .list a, .jump a, select, input[type=text]")]
  .filter((e) => { const r = e.getBoundingClientRect();
                   return e.checkVisibility() && r.width && (r.width < 43.5 || r.height < 43.5); })
  .map((e) => e.outerHTML.slice(0, 90))"""
_OVERFLOW = """() => [document.documentElement, ...document.querySelectorAll("dialog[open]")]
  .map((e) => e.scrollWidth - e.clientWidth).reduce((a, b) => Math.max(a, b))"""
# Playwright's tap returns once the finger has lifted: before the click, and before any page that the click asks for.
_WATCH_TAPS = """
  addEventListener("touchstart", () => { window.tapping = true; }, { passive: true });
  addEventListener("click", () => { window.tapping = false; }, true);
  addEventListener("submit", (event) => { window.leaving ||= !event.defaultPrevented; });
  navigation.addEventListener("navigate", (event) => { window.leaving ||= !event.destination.sameDocument; });"""
# These taps are all deliberate, so they need not wait out the guard against a bouncing thumb.
_SETTLE = """() => {
  if (window.tapping || window.leaving || document.readyState !== "complete") return false;
  if (document.querySelector("body.busy, .htmx-settling, .htmx-swapping")) return false;
  document.body.classList.remove("cooling");
  return true; }"""
_PULSE = "async () => (await fetch(document.body.dataset.poll)).json()"
_HAS_CAUGHT_UP = """({ version, seat }) => { const drawn = document.getElementById("board").dataset;
  return Number(drawn.seat) === seat && Number(drawn.version) >= version; }"""
_SERIOUS_FINDINGS = """async (options) => (await axe.run({ resultTypes: ["violations"], ...options })).violations
  .filter((found) => ["serious", "critical"].includes(found.impact))
  .map((found) => [found.id, found.nodes[0].html.slice(0, 200)])"""
# The dark theme changes nothing but colours, so only axe's rules about colour can judge it differently.
_AXE_OPTIONS = {"dark": {"runOnly": ["color-contrast", "link-in-text-block"]}, "light": {}}


def chromium_path():
    names = (os.environ.get("KNEEBOARD_CHROMIUM"), *BROWSERS)
    found = next(filter(None, (shutil.which(name) for name in names if name)), None)
    assert found, "The browser tests need Chromium on PATH, or its path in KNEEBOARD_CHROMIUM."
    return found


def launch(playwright):
    return playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS)


def pass_on(route, server):
    """Let a held request reach the server, and return the answer that the phone has yet to get."""
    address = route.request.url.replace(server.url, server.local)
    return route.fetch(url=address, headers=route.request.all_headers(), max_redirects=0)


class Phone:
    def __init__(self, browser, address, **options):
        self.address, self.taps, self.faults = address, 0, []
        self.context = browser.new_context(**{"viewport": SIZE, "has_touch": True, "base_url": address, **options})
        self.context.add_init_script(_WATCH_TAPS)
        self.tab = self.page = self.context.new_page()
        self.context.set_default_timeout(30_000)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda said: "Content Security" in said.text and self.faults.append(said.text))
        self.page.on(
            "request", lambda asked: asked.url.startswith((address, "chrome", "blob:")) or self.faults.append(asked.url)
        )
        self.page.on("response", lambda got: got.status == 500 and self.faults.append(f"500 from {got.url}"))

    def open(self, path="/"):
        self.page.goto(path)
        return self

    def tap(self, what, within=None):
        """Tap a locator, a CSS selector starting with # or [, or the button or link whose text starts so."""
        scope = self.page.locator(within) if isinstance(within, str) else within or self.page
        if within is None and self.page.locator("dialog[open]").count():
            scope = self.page.locator("dialog[open]")
        if not isinstance(what, str):
            target = what
        elif what[0] in "#[":
            target = scope.locator(what)
        else:
            quoted = f'"{what}"'
            tappable = "self::a or self::button or self::summary or self::label"
            target = scope.locator(f"xpath=.//*[{tappable}][starts-with(normalize-space(.), {quoted})] >> visible=true")
        target.first.tap()
        self.taps += 1
        self.settle()

    def choose(self, name, value):
        self.tap(f'[name="{name}"][value="{value}"]:not([type=hidden])')

    def fill(self, **values):
        for name, value in values.items():
            self.page.locator(f'[name="{name}"]').fill(str(value))

    def roll(self, total):
        self.tap(self.page.locator(f'.pad button[name^="roll-"][value="{total}"]'))

    def settle(self):
        """Wait until the last tap has done all that it does: its request answered, or its page loaded."""
        self.page.wait_for_function(_SETTLE)

    def catch_up(self):
        """Wait until the board shows all that other phones have done. Call it before asserting what is not shown."""
        self.page.wait_for_function(_HAS_CAUGHT_UP, arg=self.page.evaluate(_PULSE))

    def answer_polls_with(self, handler):
        """Route this phone's polls, after calling off the one that the server is holding."""
        self.page.route("**/poll/", handler)
        self.page.evaluate("dispatchEvent(new Event('online'))")

    def stop_polls(self):
        self.answer_polls_with(lambda route: route.abort())

    def card(self, name):
        return self.page.locator(f'article[aria-label="{name}"]')

    def sees(self, text, within="body"):
        """Wait until the text is on screen."""
        self.page.locator(within).get_by_text(text).filter(visible=True).first.wait_for()

    @property
    def text(self):
        return self.page.locator("body").inner_text()

    def counting(self):
        """Taps since the last call."""
        taps, self.taps = self.taps, 0
        return taps

    def check(self, name):
        """The screen has no serious axe finding in either theme, and passes `check_layout`."""
        page = self.page
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        for theme, options in _AXE_OPTIONS.items():
            page.emulate_media(color_scheme=theme)
            self.picture(f"{name}-{theme}")
            serious = page.evaluate(_SERIOUS_FINDINGS, options)
            assert not serious, f"{name}, {theme}: {serious}"
        self.check_layout(name)

    def check_layout(self, name):
        """The screen has big enough targets, and fits 320 px and large text. Enough where only the words are new."""
        page, size = self.page, self.page.viewport_size
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        self.picture(f"{name}-large")
        assert page.evaluate(_OVERFLOW) <= 0, f"{name} overflows with text at 200%"
        page.evaluate("document.documentElement.style.fontSize = ''")
        page.set_viewport_size({"width": NARROWEST, "height": 640})
        self.picture(f"{name}-narrow")
        assert page.evaluate(_OVERFLOW) <= 0, f"{name} overflows at {NARROWEST} px"
        assert not page.evaluate(_SMALL_TARGETS), f"{name}: {page.evaluate(_SMALL_TARGETS)}"
        page.set_viewport_size(size)

    def picture(self, name):
        if folder := os.environ.get("KNEEBOARD_SHOTS"):
            self.tab.screenshot(path=Path(folder) / f"{name}.png")
