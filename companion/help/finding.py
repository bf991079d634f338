"""Finds topics: the one that explains a label on screen, or the best for some typed words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from companion.help.topics import Topic, topics_of
from companion.routes import cached_by_routes
from companion.rules.charts import AIRCRAFT
from companion.rulesets import RULESETS

Words = tuple[str, ...]
_SMALL_WORDS = frozenset(
    {"a", "an", "and", "are", "can", "do", "doe", "for", "how", "i", "in", "is", "it", "mean", "my", "of", "on"}
    | {"or", "rule", "the", "to", "what", "when", "why", "work"}
)
_SPELLINGS = {"maneuver": "manoeuvre", "armor": "armour", "defense": "defence"}


def words_of(text: str) -> Words:
    """Return the words and source marks of a text, without case, accents, plurals or possessives."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+|[†‡§]|^\*$", re.sub(r"['’]s\b", "", plain))
    singular = (word.removesuffix("s") if len(word) > 3 else word for word in words)
    return tuple(_SPELLINGS.get(word, word) for word in singular)


def _spans(words: Words, phrase: Words) -> list[range]:
    """Return each place where the words hold the phrase."""
    if not phrase or phrase[0] not in words:
        return []
    size = len(phrase)
    return [range(start, start + size) for start in range(len(words)) if words[start : start + size] == phrase]


class _Entry(NamedTuple):
    topic: Topic
    title: Words
    terms: tuple[Words, ...]
    # Those of the terms that are too common to count inside a longer label.
    only_alone: frozenset[Words]
    lead: Words
    text: Words


@cached_by_routes
def _index(rules: str) -> tuple[_Entry, ...]:
    ruleset = RULESETS[rules]
    entries = []
    for topic in topics_of(rules):
        charts = [ruleset.charts[key] for key in topic.charts]
        switches = [switch for switch in ruleset.switches if switch.key in topic.options or topic.shows == "options"]
        terms = [topic.title, *topic.terms, *(f"={switch.title}" for switch in switches)]
        if topic.shows == "types":
            terms += [f"={row.title}" for row in ruleset.charts[AIRCRAFT]]
        text = [topic.text, topic.base_game, *(chart.title for chart in charts)]
        text += [f"Ruling {number}. {ruling}" for number, ruling in topic.rulings]
        entry = _Entry(
            topic=topic,
            title=words_of(topic.title),
            terms=tuple(map(words_of, terms)),
            only_alone=frozenset(map(words_of, terms)) - {words_of(term) for term in terms if term[0] != "="},
            lead=words_of(topic.lead),
            text=words_of(re.sub(r"\{[^}]*\}|\]\([^)]*\)", " ", " ".join(text))),
        )
        entries.append(entry)
    return tuple(entries)


class _Match(NamedTuple):
    span: range
    only_alone: bool
    topic: Topic


def _topics_in(rules: str, label: str, names: Iterable[str]) -> Iterator[Topic]:
    """Yield the topic of each term in the label, the longest term first, and then the earliest."""
    words = words_of(label)
    matches = [
        _Match(span, term in entry.only_alone, entry.topic)
        for entry in _index(rules)
        for term in entry.terms
        if term == words or term not in entry.only_alone
        for span in _spans(words, term)
    ]
    in_names = {place for name in names for span in _spans(words, words_of(name)) for place in span}
    used: set[int] = set()
    for match in sorted(matches, key=lambda match: (-len(match.span), match.span.start, match.only_alone)):
        if used.isdisjoint(match.span) and not in_names.issuperset(match.span):
            used.update(match.span)
            yield match.topic


def explaining(rules: str, label: str) -> Topic | None:
    """Return the topic with the longest term that is in the label, as "Lock on" is in "Lock on MiG 2, turn 3"."""
    return next(_topics_in(rules, label, ()), None)


def explaining_all(rules: str, labels: Iterable[str], names: Sequence[str] = ()) -> list[Topic]:
    """Return every topic for the labels, each once. A word in one of `names` is no term: a plane may be called Ace."""
    return list(dict.fromkeys(topic for label in labels for topic in _topics_in(rules, label, names)))


def search(rules: str, query: str) -> list[Topic]:
    """Return the topics that hold any of the words, best first. With no words, every topic."""
    entries = _index(rules)
    if not query.strip():
        return [entry.topic for entry in entries]
    phrase = tuple(_as_spelt(rules, word) for word in words_of(query))
    wanted = [word for word in phrase if word not in _SMALL_WORDS] or list(phrase)
    ranked = [(_rank(entry, phrase, wanted), entry.topic) for entry in entries]
    most_words = max(rank.words_found for rank, _ in ranked)
    ranked.sort(key=lambda pair: pair[0], reverse=True)
    return [topic for rank, topic in ranked if rank.words_found == most_words > 0]


class _Rank(NamedTuple):
    words_found: int
    is_the_title: bool
    is_a_term: bool
    weight: int


def _rank(entry: _Entry, phrase: Words, wanted: list[str]) -> _Rank:
    in_terms = tuple(word for term in entry.terms for word in term)
    places = ((entry.title, 20), (in_terms, 10), (entry.lead, 4), (entry.text, 1))
    weights = [sum(worth for words, worth in places if _begins_any(word, words)) for word in wanted]
    together = sum(worth for words, worth in places if _spans(words, phrase))
    return _Rank(
        words_found=sum(weight > 0 for weight in weights),
        is_the_title=entry.title in (phrase, tuple(wanted)),
        is_a_term=phrase in entry.terms or tuple(wanted) in entry.terms,
        weight=sum(weights) + together,
    )


def _begins_any(start: str, words: Iterable[str]) -> bool:
    """A word that is half typed finds its topic, but "IR" or "14" must be whole."""
    return any(word.startswith(start) if len(start) > 2 else word == start for word in words)


@cached_by_routes
def _vocabulary(rules: str) -> list[str]:
    return sorted({word for entry in _index(rules) for words in (*entry.terms, entry.text) for word in words})


def _as_spelt(rules: str, word: str) -> str:
    """Return the word, or if the help never uses it, the one that it is a slip for."""
    known = _vocabulary(rules)
    if word in _SMALL_WORDS or _begins_any(word, known):
        return word
    return next(iter(get_close_matches(word, known, n=1, cutoff=0.82)), word)
