"""For comparing two games that differ only in a secret. Two error pages would be alike too, so statuses are checked."""

import re
from urllib.parse import parse_qs, urlsplit

from companion.play.perform import actions_for
from tests.cast import HTMX

PAGES = ("", "screen/", "menu/", "log/", "briefing/", "players/", "sheets.html")
_QR_CODE = re.compile(r'<svg[^>]*class="qr".*?</svg>|<img[^>]*class="qr"[^>]*>', re.S)
_TOKEN = re.compile(r"[0-9a-f]{32}|\b[A-Za-z0-9]{64}\b")


def fetch(play, seat, address, status=200, headers=None):
    """The text that a seat is sent from an address under its game, which must come with this status."""
    answer = play.browser(seat).get(play.url + address, headers=headers)
    assert answer.status_code == status, f"{address!r} gave seat {seat} a {answer.status_code}, not a {status}"
    return answer.text


def normalised(game, text):
    """The text without the ids, codes and tokens by which any two games differ."""
    text = _QR_CODE.sub("QR", text).replace(game.id, "GAME").replace(game.code, "CODE")
    return _TOKEN.sub("TOKEN", text)


def all_that_is_shown(play, seat, *forms):
    """A seat's view, log, version and pages, each plane's More, and the forms named, such as "plot/?plane=1"."""
    game, view = play.game, play.view(seat)
    texts = {page: fetch(play, seat, page) for page in PAGES}
    texts["board"] = fetch(play, seat, "", headers=HTMX)
    in_view = {plane.number for plane in view.planes}
    for plane in play.table.planes:
        more = f"more/?plane={plane.number}"
        texts[more] = fetch(play, seat, more, 200 if plane.number in in_view else 404, HTMX)
    for form in forms:
        texts[form] = fetch(play, seat, f"do/{form}", _status_due(game, view, form), HTMX)
    return {
        "view": view,
        "log": play.log(seat),
        # The rest of a poll says who is away, which is a matter of time.
        "version": play.browser(seat).get(f"{play.url}poll/").json()["version"],
        **{address: normalised(game, text) for address, text in texts.items()},
    }


def _status_due(game, view, form):
    """200 for a form that the seat may use, 403 for one that it may not, and 404 where it sees no such plane."""
    address = urlsplit(form)
    action = actions_for(game.rules)[address.path.strip("/")]
    number = int(parse_qs(address.query)["plane"][0])
    plane = next((plane for plane in view.planes if plane.number == number), None)
    if plane is None and (number or action.for_plane):
        return 404
    return 200 if action.open_to(view, plane) else 403
