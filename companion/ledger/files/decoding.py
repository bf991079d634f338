"""Bytes to text, for files that do not say how they were saved."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from companion.ledger.names import quoted
from companion.rules.refusals import Refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# A results file is nearly all ASCII, which leaves a detector little to go on. So these are tried first.
_USUAL = ("cp1252", "cp1250", "iso8859-2", "mac-roman", "cp850", "cp1251", "koi8-r", "cp866")
# What an organiser can choose in place of a guess.
ENCODINGS = {
    "cp1252": "Western European, Windows",
    "mac-roman": "Western European, Mac",
    "cp850": "Western European, DOS",
    "cp1250": "Central European, Windows",
    "iso8859-2": "Central European, ISO",
    "cp852": "Central European, DOS",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic, Windows",
    "koi8-r": "Cyrillic, KOI8",
    "cp866": "Cyrillic, DOS",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp1258": "Vietnamese",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
}
_WORD = re.compile(r"[^\x00-\x40\x5b-\x60\x7b-\x7f]+")
_PUNCTUATION = "‘’“”–—…\xa0"
_SAMPLE = 200_000


def decode(data: bytes, chosen: str = "") -> tuple[str, str]:
    """The text, and the encoding's name if it had to be guessed."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), chosen) or _wide(data)
    try:
        return data.decode(encoding or "utf-8"), ""
    except UnicodeError as error:
        if encoding:
            line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise Refusal(f"Line {line}: this is not {encoding} text. Save the file again as CSV UTF-8.") from None
    except (LookupError, ValueError):
        raise Refusal(f"There is no encoding called {quoted(chosen)}. Try one such as cp1252.") from None
    _refuse_mixture(data)
    for encoding in sorted(_candidates(data[:_SAMPLE]), key=lambda name: _oddness(data, name)):
        with suppress(UnicodeError):
            return data.decode(encoding), encoding
    raise Refusal("This is not a text file. Save it as CSV UTF-8, XLSX or ODS.")


def _wide(data: bytes) -> str:
    """The encoding of UTF-16 text that has no byte-order mark; empty for any other."""
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) < 10:
        return ""
    return "utf-16-be" if even > odd else "utf-16-le"


def _refuse_mixture(data: bytes) -> None:
    """Refuse rows pasted together from two files, since any one encoding would garble some of the names."""
    sound, broken = 0, []
    for number, line in enumerate(data.splitlines(), 1):
        if not line.isascii():
            if "\ufffd" in line.decode(errors="replace"):
                broken.append(number)
            else:
                sound += 1
    if broken and sound >= len(broken):
        raise Refusal(f"Line {broken[0]}: this is not UTF-8 like the rest. Type it again, and save as CSV UTF-8.")


def _candidates(sample: bytes) -> Iterator[str]:
    yield from _USUAL
    from charset_normalizer import from_bytes  # large, and seldom needed

    yield from (match.encoding for match in from_bytes(sample) if "utf" not in match.encoding)


def _oddness(data: bytes, encoding: str) -> int:
    """How unlike names the words look: "£ukasz", "ZoÎ" and "Èâàí" are all signs of the wrong encoding."""
    sample = b"\n".join(line for line in data[: _SAMPLE * 25].splitlines() if not line.isascii())[:_SAMPLE]
    words = {word for word in _WORD.findall(sample.decode(encoding, "replace")) if not word.isascii()}
    score = 0
    for word in words:
        scripts = {unicodedata.name(letter, "?").split()[0] for letter in word if letter.isalpha()}
        score += sum(not (letter.isalpha() or letter in _PUNCTUATION) for letter in word)
        score += word[-1] in "‘“" or any(a.isalpha() and b in "‘“…" and c.isalpha() for a, b, c in _threes(word))
        score += sum(a.islower() and b.isupper() and not (a + b).isascii() for a, b in pairwise(word))
        score += "LATIN" in scripts and (len(scripts) > 1 or (len(word) > 3 and not any(map(str.isascii, word))))
    return score


def _threes(word: str) -> Iterator[tuple[str, str, str]]:
    return zip(word, word[1:], word[2:], strict=False)
