"""The backup file: gzipped lines of JSON.

A header comes first. Each table follows as an object that names its columns, then a list for each row. The last line
holds the SHA-256 of all the others. Nothing in it depends on when it was made, so the same club gives the same bytes.
"""

import codecs
import gzip
import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator
from typing import IO, Any

from companion.rules.refusals import Refusal

FORMAT = 1
# The longest true line is a game whose charts have every text at its longest: 2 MB, or 170,000 commas.
LONGEST_LINE = 4 * 1024**2
# Parsed, each value can take 200 bytes.
MOST_VALUES = 250_000
# Blank lines and spaces, besides the two characters that end a line. Kneeboard writes none, but an editor may.
MOST_PADDING = 100_000
NOT_OURS = "That is not a Kneeboard backup. Nothing was changed."
DAMAGED = "That backup is damaged or incomplete, so nothing was changed. Try another copy."
NEWER = "That backup was made by a newer Kneeboard, so nothing was changed. Upgrade Kneeboard, then restore it."


def write_lines(target: IO[bytes], header: dict[str, Any], body: Iterable[Any]) -> None:
    digest = hashlib.sha256()
    with gzip.GzipFile("", "wb", 6, target, mtime=0) as packed:

        def write(item: Any) -> None:
            line = json.dumps(item, separators=(",", ":"), default=str).encode()
            digest.update(line)
            packed.write(line + b"\n")

        write({"kneeboard": "backup", "format": FORMAT, **header})
        for item in body:
            write(item)
        write({"sha256": digest.hexdigest()})


def read_lines(source: IO[bytes], most_bytes: int | None = None) -> Iterator[Any]:
    """The header, then the body. Raises Refusal, perhaps only at the end: trust nothing until it is exhausted."""
    digest, lines = hashlib.sha256(), _lines(source, most_bytes)
    first = next(lines, b"").removeprefix(codecs.BOM_UTF8)
    header = _parse(first, NOT_OURS)
    if not isinstance(header, dict) or header.get("kneeboard") != "backup":
        raise Refusal(NOT_OURS)
    if header.get("format") != FORMAT:
        raise Refusal(NEWER if isinstance(header.get("format"), int) and header["format"] > FORMAT else DAMAGED)
    digest.update(first)
    yield header
    for line in lines:
        item = _parse(line, DAMAGED)
        if item == {"sha256": digest.hexdigest()} and next(lines, None) is None:
            return
        digest.update(line)
        yield item
    raise Refusal(DAMAGED)


def _lines(source: IO[bytes], most_bytes: int | None) -> Iterator[bytes]:
    """The lines that are not blank. Some browsers unpack what they download, so a plain file is read too."""
    source.seek(0)
    packed = source.read(2) == b"\x1f\x8b"
    source.seek(0)
    stream = gzip.GzipFile(fileobj=source, mode="rb") if packed else source
    size = padding = 0
    try:
        while padded := stream.readline(LONGEST_LINE):
            line = padded.strip()
            # A short line costs as much time to read as a longer one.
            size += max(len(padded), 100)
            padding += max(0, len(padded) - len(line) - 2) if line else len(padded)
            if most_bytes and size > most_bytes:
                raise Refusal("That backup unpacks to too much for the web. Use kneeboard restore. Nothing changed.")
            if padding > MOST_PADDING or len(padded) == LONGEST_LINE:
                raise Refusal(DAMAGED if size > len(padded) else NOT_OURS)
            if line:
                yield line
    except (gzip.BadGzipFile, zlib.error, EOFError):
        raise Refusal(DAMAGED) from None


def _parse(line: bytes, otherwise: str) -> Any:
    if len(line) > MOST_VALUES and sum(map(line.count, (b",", b"[", b"{"))) > MOST_VALUES:
        raise Refusal(otherwise)
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        raise Refusal(otherwise) from None
