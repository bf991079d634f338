"""For comparing two games that differ only in a secret."""

import re

from tests.cast import HTMX


def all_that_is_shown(play, seat, *forms):
    """A seat's view, log, version, pages and forms, without the ids, codes and tokens by which any two games differ."""
    browser = play.browser(seat)
    pages = [browser.get(play.url + page) for page in ("", "log/", "screen/", "sheets.html")]
    assert {page.status_code for page in pages} == {200}
    pages += [browser.get(f"{play.url}do/{form}", headers=HTMX) for form in forms]
    text = "".join(page.text for page in pages).replace(play.id, "GAME").replace(play.game.code, "CODE")
    text = re.sub(r'<svg[^>]*QR code.*?</svg>|<img class="qr"[^>]*>', "QR", text)
    text = re.sub(r"[0-9a-f]{32}|\b[A-Za-z0-9]{64}\b", "TOKEN", text)
    return play.view(seat), play.log(seat), browser.get(f"{play.url}poll/").json()["version"], text
