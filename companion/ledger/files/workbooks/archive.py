"""The parts of a zipped workbook, read so that little is held at once however they are packed."""

import io
import zipfile
from collections.abc import Callable, Collection, Iterator
from typing import NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from companion.ledger.files.grid import COPY_THE_RESULTS, MOST_UNPACKED, TOO_MANY_CELLS
from companion.rules.refusals import Refusal

MOST_PARTS, PIECE = 5000, 2**16
# In all the parts that are walked. A cell is one to three elements.
MOST_ELEMENTS = 4_000_000
# Far more than a spreadsheet writes. The last is the length of all the different names of elements and attributes.
LONGEST_ELEMENT, DEEPEST, MOST_IN_NAMES = 2**20, 100, 50_000
# Likewise, for the parts that are parsed whole, such as the styles.
MOST_HELD_BYTES, MOST_HELD_ELEMENTS = 6 * 2**20, 100_000
FAR_TOO_LONG = f"A cell holds far too much text. {COPY_THE_RESULTS}"
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


class Archive:
    """Raises Refusal for one that is too large, and whatever the libraries do for one that is damaged."""

    def __init__(self, data: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        parts = self._zip.infolist()
        self.names = {part.filename for part in parts}
        self._elements = self._unpacked = self._held_bytes = self._held_elements = 0
        if len(parts) > MOST_PARTS or sum(part.file_size for part in parts) > MOST_UNPACKED:
            _too_large()
        if len(self.names) < len(parts) or any(part.compress_type not in _METHODS for part in parts):
            raise zipfile.BadZipFile

    def pieces(self, name: str) -> Iterator[bytes]:
        with self._zip.open(name) as stream:
            while piece := stream.read(PIECE):
                yield piece

    def read(self, name: str) -> bytes:
        """A small part, whole."""
        self._held_bytes += self._zip.getinfo(name).file_size
        if self._held_bytes > MOST_HELD_BYTES:
            raise Refusal(TOO_MANY_CELLS)
        content = b"".join(self.pieces(name))
        self._held_elements += content.count(b"<") - content.count(b"</")
        if self._held_elements > MOST_HELD_ELEMENTS:
            raise Refusal(TOO_MANY_CELLS)
        if b"<!DOCTYPE" in content.replace(b"\0", b""):
            _damaged()
        return content

    def elements(
        self, name: str, whole: Collection[str], starts: Collection[str] = (), tag: Callable[[str], str] = str
    ) -> Iterator[Element]:
        """The part's elements with these tags, in order: `whole` ones with their content, and `starts` without.

        `tag` makes a tag of a name as it is written, with its prefix.
        """
        walk = _Walk(whole, starts, tag)
        for piece in self.pieces(name):
            self._elements += piece.count(b"<") - piece.count(b"</")
            self._unpacked += len(piece)
            # A sheet is glanced at before it is read, and several can name one part.
            if self._elements > MOST_ELEMENTS or self._unpacked > 2 * MOST_UNPACKED:
                raise Refusal(TOO_MANY_CELLS)
            yield from walk.feed(piece)
        yield from walk.feed(b"")


class _Walk:
    """Keeps nothing but the element that it is in. ElementTree's own `iterparse` keeps all that it has passed."""

    def __init__(self, whole: Collection[str], starts: Collection[str], tag: Callable[[str], str]) -> None:
        self.whole, self.starts, self.tag = whole, starts, tag
        self.names: dict[str, str] = {}
        self.parser = expat.ParserCreate(intern=self.names)
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.StartDoctypeDeclHandler = _damaged
        self.found: list[Element] = []
        self.builder: TreeBuilder | None = None
        self.depth = self.builder_depth = 0
        # Bytes fed since nothing was last held.
        self.held = 0

    def feed(self, piece: bytes) -> list[Element]:
        """The elements that this piece completes. An empty piece ends the part."""
        self.held += len(piece)
        self.found = []
        self.parser.Parse(piece, not piece)
        if self.held > LONGEST_ELEMENT:
            raise Refusal(FAR_TOO_LONG)
        if sum(map(len, self.names)) > MOST_IN_NAMES:
            _damaged()
        return self.found

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self.depth += 1
        tag = self.tag(name)
        if self.depth > DEEPEST or (self.builder and (tag in self.whole or tag in self.starts)):
            _damaged()
        if tag in self.whole:
            self.builder, self.builder_depth = TreeBuilder(), self.depth
            self.parser.CharacterDataHandler = self.builder.data
        if self.builder:
            self.builder.start(tag, attributes)
        elif tag in self.starts:
            self.found.append(Element(tag, attributes))

    def _end(self, name: str) -> None:
        if self.builder:
            element = self.builder.end(self.tag(name))
            if self.depth == self.builder_depth:
                self.found.append(element)
                self.builder = self.parser.CharacterDataHandler = None
        if not self.builder:
            self.held = 0
        self.depth -= 1


def _too_large() -> NoReturn:
    raise Refusal(f"The file unpacks to over 50 MB or {MOST_PARTS:,} parts. {COPY_THE_RESULTS}")


def _damaged(*_: object) -> NoReturn:
    raise ValueError("no spreadsheet writes such XML")
