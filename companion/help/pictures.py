"""The small pictures that a topic describes in a line, such as "steps Plot; Move; Fire". docs/help.md lists them."""

from collections.abc import Callable

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from companion.help import scenes
from companion.rules.pieces import Track
from companion.rules.sources import Source
from companion.templatetags.kneeboard import boxes, die

Item = list[str]


def draw(kind: str, details: str, with_figures: Callable[[str], str]) -> SafeString:
    """Return a picture. Items are parted by ";" and their parts by "|", before any figure is filled in."""
    items = [[with_figures(part.strip()) for part in item.split("|")] for item in details.split(";")]
    return _KINDS[kind](items)


def _captioned(item: Item) -> tuple[str, str]:
    return item[0], item[1] if len(item) > 1 else ""


def _steps(items: list[Item]) -> SafeString:
    """Things that follow one another: "name | caption"."""
    steps = format_html_join("", "<li><b>{}</b> <small>{}</small></li>", map(_captioned, items))
    return format_html('<ol class="help-steps">{}</ol>', steps)


def _tiles(items: list[Item]) -> SafeString:
    """Things side by side: "figure | caption"."""
    tiles = format_html_join("", "<li><b>{}</b> <small>{}</small></li>", map(_captioned, items))
    return format_html('<ul class="help-tiles">{}</ul>', tiles)


def _sum(items: list[Item]) -> SafeString:
    """Tiles whose last is the answer."""
    return format_html('<div class="help-sum">{}</div>', _tiles(items))


def _boxes(items: list[Item]) -> SafeString:
    """Tracks as a card shows them: "label | left | capacity"."""
    tracks = ((boxes(label, Track(int(left), int(whole), Source.PRINTED)),) for label, left, whole in items)
    return format_html('<p class="help-boxes">{}</p>', format_html_join("", "{}", tracks))


def _dice(items: list[Item]) -> SafeString:
    """What the faces of a die mean: "faces | caption", as in "456 | Hit"."""
    groups = ((format_html_join("", "{}", ((die(int(face)),) for face in faces)), words) for faces, words in items)
    tiles = format_html_join("", "<li><b>{}</b> <small>{}</small></li>", groups)
    return format_html('<ul class="help-tiles">{}</ul>', tiles)


def _needs(items: list[Item]) -> SafeString:
    """Every total of some dice, with those that succeed picked out: "dice | needed | caption"."""
    rows = []
    for count, needed, caption in items:
        totals = range(int(count), 6 * int(count) + 1)
        cells = (("enough" if total >= int(needed) else "", total) for total in totals)
        rows.append((caption, needed, count, format_html_join("", '<i class="{}">{}</i>', cells)))
    row = '<p class="help-needs"><small>{}: {}+ on {}D6</small><span aria-hidden="true">{}</span></p>'
    return format_html_join("", row, rows)


def _levels(items: list[Item]) -> SafeString:
    """Heights, from the top down: "name | caption". A name that ends in ! is picked out."""
    rungs = (("here" if name.endswith("!") else "", name.rstrip("!"), words) for name, words in map(_captioned, items))
    ladder = format_html_join("", '<li class="{}"><b>{}</b> <small>{}</small></li>', rungs)
    return format_html('<ul class="help-levels">{}</ul>', ladder)


_KINDS: dict[str, Callable[[list[Item]], SafeString]] = {
    "steps": _steps,
    "tiles": _tiles,
    "sum": _sum,
    "boxes": _boxes,
    "dice": _dice,
    "needs": _needs,
    "levels": _levels,
    "hexes": scenes.on_hexes,
    "table": scenes.on_open_table,
    "clock": scenes.clock,
}
