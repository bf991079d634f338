"""Reading PDFs back. Set KNEEBOARD_SHOTS to a folder to keep a picture of each first page."""

import atexit
import os
import re
from ctypes import c_float
from itertools import combinations
from math import hypot
from pathlib import Path
from typing import NamedTuple

import pypdfium2
from django.test import Client
from PIL import ImageOps

from companion.printing.document import PAPERS

MM = 72 / 25.4
PRINTERS_REACH = 6 * MM


class Run(NamedTuple):
    text: str
    left: float
    bottom: float
    right: float
    top: float
    points: float

    def overlaps(self, other):
        across = min(self.right, other.right) - max(self.left, other.left)
        return across > 0.5 and min(self.top, other.top) - max(self.bottom, other.bottom) > 0.5


def _on_page(item):
    """An object's bounds and scale, through whatever groups hold it."""
    bounds, matrix = item.get_bounds(), item.get_matrix()
    while item := item.container:
        bounds, matrix = item.get_matrix().on_rect(*bounds), matrix.multiply(item.get_matrix())
    return bounds, hypot(matrix.a, matrix.b)


def _point(path, index):
    x, y = c_float(), c_float()
    pypdfium2.raw.FPDFPathSegment_GetPoint(pypdfium2.raw.FPDFPath_GetPathSegment(path, index), x, y)
    return x.value, y.value


class Printout:
    def __init__(self, address, client=None, **query):
        response = (client or Client()).get(address, query)
        assert (response.status_code, response["Content-Type"]) == (200, "application/pdf"), response.content[-600:]
        self.paper = PAPERS[query.get("paper", "a4")]
        self.pages = list(pypdfium2.PdfDocument(response.content))
        # Held to the end, since the garbage collector would close a document and its pages in the wrong order.
        atexit.register(self.close)
        if folder := os.environ.get("KNEEBOARD_SHOTS"):
            Path(folder).mkdir(parents=True, exist_ok=True)
            name = re.sub(r"\W+", "-", " ".join(map(str, [address, *query.values()]))).strip("-")
            self.picture().save(Path(folder) / f"{name}.png")

    def close(self):
        self.pages[0].pdf.close()

    @property
    def text(self):
        return " ".join(" ".join(page.get_textpage().get_text_range().split()) for page in self.pages)

    def picture(self, page=0, dpi=110):
        return self.pages[page].render(scale=dpi / 72).to_pil()

    def filled(self):
        """For each page, the share of the height between its margins down to which it is used."""
        shares = []
        for number in range(len(self.pages)):
            picture = ImageOps.invert(self.picture(number, dpi=50.8).convert("L"))
            # Two dots to the millimetre, so the margins are 24 dots. The page's number is in the lower one.
            body = picture.crop((0, 24, picture.width, picture.height - 24))
            shares.append(body.getbbox()[3] / body.height)
        return shares

    def runs(self, page):
        words = page.get_textpage()
        for item in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT], textpage=words):
            if text := item.extract().strip():
                bounds, scale = _on_page(item)
                yield Run(text, *bounds, item.get_font_size() * scale)

    def lines(self, page, stroke):
        """The points of each path of this weight, in mm on the paper."""
        for path in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH]):
            weight, scale = c_float(), _on_page(path)[1] / MM
            pypdfium2.raw.FPDFPageObj_GetStrokeWidth(path, weight)
            if abs(weight.value - stroke) < 0.001:
                points = (_point(path, index) for index in range(pypdfium2.raw.FPDFPath_CountSegments(path)))
                yield [(x * scale, y * scale) for x, y in points]

    def check(self, smallest=8):
        """The paper is the one asked for, and all text is legible, clear of other text and in a printer's reach."""
        for page in self.pages:
            width, height = page.get_size()
            assert sorted(round(side / MM, 1) for side in (width, height)) == [self.paper.width, self.paper.height]
            runs = list(self.runs(page))
            assert runs, "a page is empty"
            for run in runs:
                assert min(run.left, run.bottom, width - run.right, height - run.top) >= PRINTERS_REACH, run
                assert run.points >= smallest - 0.05, run
            assert not [pair for pair in combinations(runs, 2) if pair[0].overlaps(pair[1])]
        return self
