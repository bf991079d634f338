"""Names as people type them: tidied, matched whatever their case, and recognised in their usual spellings."""

import re
import unicodedata
from collections.abc import Iterable

from companion.play.club_charts import club_charts
from companion.rules.charts import AIRCRAFT, Row
from companion.rules.names import key_of as key_of
from companion.rules.names import plain_width as plain_width
from companion.rules.names import tidy as tidy
from companion.rulesets import RULESETS

LONGEST_CAMPAIGN, LONGEST_NAME, LONGEST_TITLE, LONGEST_REASON = 80, 60, 120, 200
# Stands in a results file's player column for what belongs to a side alone.
NOBODY = "(nobody)"
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
_SAME_AIRCRAFT = {r"\bbf(?=\W?\d)": "me", r"\bf/?a(?=\W?\d)": "f", r"\b(?:mk|mark)\b\.?": ""}


def squash(text: str) -> str:
    """Letters and digits alone, without accents, so that "MiG 28", "mig-28" and "MIG28" agree."""
    return "".join(letter for letter in unicodedata.normalize("NFKD", text.casefold()) if letter.isalnum())


def quoted(text: str) -> str:
    """A user's text, cut short enough for a message."""
    ellipsis = "…" if len(text) > 40 else ""
    return f"“{CONTROL.sub('?', text[:40])}{ellipsis}”"


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def rules_named(name: str) -> str | None:
    """The key of the game with this key, title or alias, or of the one game whose whole title is within the name."""

    def plain(text: str) -> str:
        return squash(text).replace("defense", "defence").removesuffix("s")

    wanted = plain(name)
    exact = [key for key, r in RULESETS.items() if wanted in map(plain, (key, r.title, *r.aliases))]
    found = exact or [key for key, r in RULESETS.items() if plain(r.title) in wanted]
    return found[0] if len(found) == 1 else None


def rules_title(rules: str) -> str:
    return RULESETS[rules].title if rules in RULESETS else rules


class Hangar:
    """The club's aircraft types, by any usual spelling."""

    def __init__(self) -> None:
        self._types: dict[str, dict[str, set[str]]] = {}
        self._known: dict[tuple[str, str], str | None] = {}

    def title(self, rules: str, name: str) -> str | None:
        """The chart's title for the one type that a name can mean."""
        if (rules, name) not in self._known:
            if rules not in self._types:
                self._types[rules] = _spellings(club_charts(RULESETS[rules])[AIRCRAFT])
            self._known[rules, name] = _match(self._types[rules], name)
        return self._known[rules, name]


def _phrases(name: str) -> list[str]:
    """Every run of a name's words and numbers, longest first."""
    parts = [squash(part) for part in re.findall(r"\d+|[^\W\d_]+", name)][:12]
    runs = {"".join(parts[start:end]) for end in range(len(parts) + 1) for start in range(end)}
    return sorted(runs, key=lambda run: (-len(run), run))


def _spellings(rows: Iterable[Row]) -> dict[str, set[str]]:
    partial: dict[str, set[str]] = {}
    whole: dict[str, set[str]] = {}
    for row in rows:
        whole.setdefault(squash(row.key), {row.title})
        whole[squash(row.title)] = {row.title}
        for phrase in _phrases(row.title):
            if len(phrase) > 3 or not (phrase.isalpha() or phrase.isdigit()):
                partial.setdefault(phrase, set()).add(row.title)
    return partial | whole


def _match(spellings: dict[str, set[str]], name: str) -> str | None:
    titles = spellings.get(squash(name), set())
    if not titles:
        for spelling, usual in _SAME_AIRCRAFT.items():
            name = re.sub(spelling, usual, name, flags=re.IGNORECASE)
        # A maker or a mark may be added, as in "Grumman F-14A", but another number is another aircraft.
        numbers = set(re.findall(r"\d+", name))
        found = next((spellings[phrase] for phrase in _phrases(name) if phrase in spellings), set())
        titles = {title for title in found if numbers <= set(re.findall(r"\d+", title) or numbers)}
    return next(iter(titles)) if len(titles) == 1 else None
