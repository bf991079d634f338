"""WeasyPrint itself. Only the worker imports this.

Sheets repeat the same drawings, and WeasyPrint would parse and draw each one afresh. So a drawing that repeats is
lifted out of the page as an image, which is drawn once and then stamped.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from weasyprint import HTML
from weasyprint.images import SVGImage
from weasyprint.svg import Node
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher, URLFetcherResponse

_DRAWING = re.compile(r'<svg class="drawing"(?:[^<]|<(?!/?svg))*+</svg>')
_FONTS = FontConfiguration()
# Scripts from Hebrew on may reorder or join their letters. Latin, Greek and Cyrillic come before it.
_FIRST_SHAPED_LETTER = "\u0590"


class _Fetcher(URLFetcher):  # type: ignore[misc]
    """Serves the lifted drawings and data: addresses. No file or host can be reached."""

    def __init__(self, drawings: dict[str, str]) -> None:
        super().__init__(allowed_protocols=["data"])
        self.drawings = drawings

    def fetch(self, url: str, headers: Any = None) -> Any:
        if url in self.drawings:
            return URLFetcherResponse(url, self.drawings[url].encode(), {"Content-Type": "image/svg+xml"})
        return super().fetch(url, headers)


class _Stamp:
    def __init__(self, image: Any) -> None:
        self.image, self.get_intrinsic_size = image, image.get_intrinsic_size
        self.drawn: dict[tuple[float, float], str] = {}

    def draw(self, stream: Any, width: float, height: float, style: Any) -> None:
        if (width, height) not in self.drawn:
            group = stream.add_group(0, 0, width, height)
            # Some printers turn a page that has transparency groups into a coarse bitmap.
            del group.extra["Group"]
            self.image.draw(group, width, height, style)
            self.drawn[width, height] = group.id
        stream.draw_x_object(self.drawn[width, height])


class _Stamps(dict[str, Any]):
    """WeasyPrint's image cache for one document."""

    def __setitem__(self, url: str, image: Any) -> None:
        super().__setitem__(url, _Stamp(image) if isinstance(image, SVGImage) else image)


class _Unbroken(str):
    """Text that passes for a single letter."""

    def __iter__(self) -> Iterator[str]:
        yield str(self)


def _text_of(node: Any) -> str | None:
    """Return a drawing's text, in one piece if its script needs that."""
    text: str | None = _STORED_TEXT.fget(node)
    shaped = any(letter.isalpha() and letter >= _FIRST_SHAPED_LETTER for letter in text or "")
    return _Unbroken(text) if shaped else text


# WeasyPrint sets a drawing's text letter by letter, which spells Arabic and Hebrew backwards and unjoined.
_STORED_TEXT = Node.text
Node.text = property(_text_of)


def render(html: str, zoom: float) -> bytes:
    repeated = (drawing for drawing, count in Counter(_DRAWING.findall(html)).items() if count > 1)
    urls = {drawing: f"drawing:{number}" for number, drawing in enumerate(repeated)}

    def lift(found: re.Match[str]) -> str:
        return f'<img class="drawing" src="{urls[found[0]]}">' if found[0] in urls else found[0]

    page = HTML(string=_DRAWING.sub(lift, html), url_fetcher=_Fetcher({url: svg for svg, url in urls.items()}))
    return bytes(page.write_pdf(zoom=zoom, font_config=_FONTS, cache=_Stamps()))
