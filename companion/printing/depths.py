"""Estimates of how much of a page things take, in mm. The tests hold them against the pages as they come out."""

import re
from math import ceil
from typing import NamedTuple

from companion.printing.document import WIDTH
from companion.rulesets.drawing import text_width

# A line of 8pt, and what each page holds back for error.
LINE, SLACK = 3.4, 5
_GUTTER = 5
# A picture that gives no size of its own fills its column, and is taken to be this deep for its width.
_USUAL_SHAPE = 0.62


class Setting(NamedTuple):
    """How closely a reference is set. The heights are in mm, and follow print/reference.css."""

    name: str
    columns: int
    points: float
    heading: float
    row: float
    # The title, with its key to the marks.
    title: float = 17
    # Large print is laid out on a smaller page, and then enlarged.
    zoom: float = 1
    small_pictures: bool = False

    def height(self, page: float) -> float:
        return page / self.zoom - SLACK

    def width(self, abreast: int) -> float:
        return (WIDTH / self.zoom - _GUTTER * (abreast - 1)) / abreast


ROOMY = Setting("roomy", columns=2, points=9, heading=8.5, row=4.45)
DENSE = Setting("dense", columns=3, points=8, heading=6.7, row=3.95, small_pictures=True)
SNUG = DENSE._replace(columns=2)
AMPLE = ROOMY._replace(name="ample", title=21, zoom=1.2)
LARGE = ROOMY._replace(name="large", title=23, zoom=1.5)


def lines_of(words: str, room: float, points: float = 8) -> int:
    """About how many lines the words take in so many mm."""
    return ceil(0.93 * text_width(words, points) / room)


def picture_depth(picture: str, width: float, setting: Setting) -> float:
    """From its markup: a drawing, or tables of drawings or of words, and any paragraph after them."""
    *rows, after = picture.split("</tr>")
    depth = 0.0
    for row in rows:
        drawn = _heights(row)
        words = max(lines_of(_plain(cell), width / row.count("<td")) for cell in row.split("<td")) if drawn else 0
        # A single row has sentences for captions. Several have codes, which go beside the drawings if set close.
        caption = LINE * (words + 1) if len(rows) == 1 else 1.4 if setting.small_pictures else 5.8
        depth += max(drawn) + caption if drawn else setting.row
    if "<svg" in after:
        depth += max(_heights(after), default=_USUAL_SHAPE * width)
    return depth + LINE * lines_of(_plain(after.rpartition("</svg>")[2]), width) + 2 * picture.count("<table")


def size_of(drawing: str) -> tuple[float, float]:
    width, height = re.findall(r'(?:width|height)="([0-9.]+)mm"', drawing)[:2]
    return float(width), float(height)


def _heights(markup: str) -> list[float]:
    return [float(height) for height in re.findall(r'height="([0-9.]+)mm"', markup)]


def _plain(markup: str) -> str:
    return " ".join(re.sub(r"<[^>]*>|^[^<]*>", " ", markup).split())
