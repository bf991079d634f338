"""Titles are written to stand alone, on a chip or at the head of a column. These fit them into sentences."""

import re
from collections.abc import Iterable

from companion.rules.pieces import Side

# Not Swiss, Axis or Cyprus.
PLURAL = re.compile(r"[^isu]s$")
# A plural, or a word for a body of people.
_A_NOUN = re.compile(rf"{PLURAL.pattern}|(?i:\b(side|team|force|flight|squadron|navy|corporation|luftwaffe))$")
_CAPITALISED = re.compile(r"\b[A-Z][a-z']+\b")


def capital(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def side_in_a_sentence(title: str) -> str:
    """Such as "the Soviet side". A title that is a noun already, such as "Allies", stands alone."""
    title = _without_the(title)
    return f"the {title}" if _A_NOUN.search(title) else f"the {title} side"


def player_in_a_sentence(name: str, sides: Iterable[Side]) -> str:
    """A seat's name as it is, unless that is still just its side's title: "the Soviet player", "the Allies' player"."""
    if name not in (side.title for side in sides):
        return name
    title = _without_the(name)
    return f"the {title}' player" if PLURAL.search(title) else f"the {title} player"


def player_as_subject(name: str, sides: Iterable[Side]) -> str:
    """The same at the start of a sentence. A player's own name stays as they typed it."""
    words = player_in_a_sentence(name, sides)
    return name if words == name else capital(words)


def thing_in_a_sentence(title: str) -> str:
    """Such as "chain gun" for "Chain gun". "BK5" and "Big Bertha" keep their capitals."""
    is_plain = _CAPITALISED.match(title) and len(_CAPITALISED.findall(title)) == 1
    return title[0].lower() + title[1:] if is_plain else title


def _without_the(title: str) -> str:
    return re.sub(r"(?i)^the ", "", title)
