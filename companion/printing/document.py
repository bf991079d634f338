"""A printable document: a template that extends print/base.html, and the page that it is laid out on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from companion import right_to_left
from companion.rulesets.aids import HEIGHT, WIDTH, marks_in

__all__ = ["HEIGHT", "MARGIN", "PAPERS", "WIDTH", "Document", "PaperSize", "marks_in"]

MARGIN = 12


class PaperSize(NamedTuple):
    title: str
    width: float
    height: float

    @property
    def depth(self) -> float:
        """The mm between the top and bottom margins."""
        return self.height - 2 * MARGIN

    def turned(self) -> "PaperSize":
        return PaperSize(self.title, self.height, self.width)


PAPERS = {"a4": PaperSize("A4", 210, 297), "letter": PaperSize("Letter", 215.9, 279.4)}


@dataclass(frozen=True)
class Document:
    title: str
    template: str
    context: Mapping[str, Any] = field(default_factory=dict)
    # Names in static/css/print/, besides "paper". One that is not there is skipped.
    styles: tuple[str, ...] = ()
    landscape: bool = False
    # Large print lays the document out on a smaller page and enlarges the result.
    zoom: float = 1
    # About how many pages it makes, for the progress bar.
    pages: int = 1
    # If so, the server keeps no copy of its PDF.
    private: bool = False

    def page(self, paper: PaperSize) -> PaperSize:
        return paper.turned() if self.landscape else paper

    def html(self, paper: PaperSize, for_browser: bool = False, **extra: object) -> str:
        """The whole document in one string that refers to nothing else, unless it is for a browser."""
        page = self.page(paper)
        shrink = 1 if for_browser else self.zoom
        styles = ["paper", *self.styles]
        if for_browser:
            styles.append("browser")
        frame = {
            "title": self.title,
            "styles": mark_safe("".join(map(_stylesheet, styles))),
            "paper": paper,
            "page": {"width": page.width / shrink, "height": page.height / shrink, "margin": MARGIN / shrink},
            "zoom": self.zoom,
            "for_browser": for_browser,
        }
        return right_to_left.isolate(render_to_string(self.template, {**self.context, **frame, **extra}))


@cache
def _stylesheet(name: str) -> str:
    found = finders.find(f"css/print/{name}.css")
    return Path(found).read_text(encoding="utf-8") if found else ""
