"""Names as people type them: tidied, and told apart as the ledger tells its players apart."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from companion.rules import checks

# Pasted in with a name, and never part of it. The joiners U+200C and U+200D stay: Persian and emoji need them.
_STRAY = re.compile(r"[\u200b\u200e\u200f\u2060\ufeff\xad]")
# Letters and signs that draw nothing, though Unicode does not class them as spaces or formatting.
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0"
# Marks that only change how the character before them is drawn.
_SELECTORS = re.compile(r"[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_WIDE = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


def _without_strays(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _STRAY.sub("", text)).split())


def _visible(text: str) -> str:
    """Return the text without the characters that draw nothing."""
    if text.isascii():
        return text
    letters = _SELECTORS.sub("", text)
    return "".join(letter for letter in letters if letter not in _FILLERS and unicodedata.category(letter) != "Cf")


def tidy(text: str) -> str:
    """Return the name with single spaces and no stray invisible characters, or "" if none of it can be seen."""
    name = _without_strays(text)
    return name if _visible(name).strip() else ""


def plain_width(text: str) -> str:
    """Return the text with the wide letters and digits of East Asian keyboards made ordinary."""
    return text if text.isascii() else text.translate(_WIDE)


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """Return what every spelling of one name has in common. The ledger stores these, so they must never change."""
    key = plain_width(_without_strays(name)).casefold().replace("’", "'")
    return key.rstrip(". ") or key


def same_name(one: str, other: str) -> bool:
    """Return whether the ledger takes the two names for one person's."""
    return key_of(one) == key_of(other)


def namesake(name: str, others: Iterable[str]) -> str | None:
    """Return the first of `others` that the ledger, or a reader, could not tell from `name`."""
    wanted = key_of(_visible(name))
    if not wanted:
        return None
    return next((other for other in others if key_of(_visible(other)) == wanted), None)


def distinct_name(label: str, value: object, longest: int, others: Iterable[str] = ()) -> str:
    """Return the name, tidied. Refuses one that is empty, too long, or the same as one of `others`."""
    name = checks.line_of_text(label, tidy(value) if isinstance(value, str) else value, longest)
    checks.require(name, f"{label} cannot be empty.")
    taken = namesake(name, others)
    checks.require(taken is None, f"There is already a {taken} in this game. Add an initial or a number.")
    return name
