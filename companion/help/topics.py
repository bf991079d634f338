"""Reads a game's topics from `topics/<key>.md`. docs/help.md gives the format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from django.template import Context, Template
from django.utils.text import slugify

from companion.help import manual
from companion.routes import cached_by_routes

FOLDER = Path(__file__).parent / "topics"
EVERY_GAME = "every-game"
_FIELDS = ("Terms", "Picture", "Charts", "Rulings", "Options", "Base game", "Manual", "Shows")


@dataclass(frozen=True)
class Topic:
    title: str
    group: str
    # Markdown. The first paragraph must make sense by itself.
    text: str
    # The labels that open this topic, besides its title. One that starts with = must be the whole label.
    terms: tuple[str, ...] = ()
    picture: str = ""
    charts: tuple[str, ...] = ()
    # Each as its number and its Markdown.
    rulings: tuple[tuple[int, str], ...] = ()
    options: tuple[str, ...] = ()
    # What the players must look up in the game that this one extends.
    base_game: str = ""
    # A list that is made from the charts: "marked", "charts", "types" or "options".
    shows: str = ""

    @property
    def slug(self) -> str:
        return slugify(self.title)

    @property
    def lead(self) -> str:
        return self.text.partition("\n\n")[0]

    @property
    def rest(self) -> str:
        return self.text.partition("\n\n")[2]


@cached_by_routes
def topics_of(rules: str) -> tuple[Topic, ...]:
    """Return a game's topics in order, then those that all games share. A game with no file has only those."""
    own = FOLDER / f"{rules}.md"
    text = _text_of(own) if own.exists() else ""
    named = re.match(r"Manual: (.+)", text)
    page = named[1] if named else ""
    shared = _text_of(FOLDER / f"{EVERY_GAME}.md")
    topics = {topic.slug: topic for topic in _read(text, page)}
    for topic in _read(shared, page):
        # A game's own topic takes the place of a shared one, and answers to its terms too.
        mine = topics.get(topic.slug)
        topics[topic.slug] = replace(mine, terms=mine.terms + topic.terms) if mine else topic
    return tuple(topics.values())


def _text_of(file: Path) -> str:
    """Return a file of topics, less what it says only of routes that are not served."""
    return Template(file.read_text(encoding="utf-8")).render(Context(autoescape=False))


def _read(text: str, page: str) -> Iterator[Topic]:
    group = ""
    for hashes, title, block in re.findall(r"^(##?) (.+)\n((?:(?!##? ).*\n)*)", text, re.MULTILINE):
        if hashes == "#":
            group = title
        else:
            yield _topic(title, group, block, page)


def _topic(title: str, group: str, block: str, page: str) -> Topic:
    head, _, text = f"\n{block}".partition("\n\n")
    fields: dict[str, list[str]] = {name: [] for name in _FIELDS}
    for line in head.strip().splitlines():
        name, _, value = line.partition(": ")
        if name not in fields:
            raise ValueError(f"The help topic {title} has no field called {name}. Leave a blank line before its text.")
        fields[name].append(value)

    def listed(name: str) -> tuple[str, ...]:
        return tuple(item.strip() for line in fields[name] for item in line.split(";"))

    sections = [manual.section(page, heading) for heading in listed("Manual")] if page else []
    return Topic(
        title=title,
        group=group,
        text="\n\n".join([text.strip(), *sections]),
        terms=listed("Terms"),
        picture="; ".join(fields["Picture"]),
        charts=listed("Charts"),
        rulings=tuple((int(number), manual.rulings(page)[int(number)]) for number in listed("Rulings")),
        options=listed("Options"),
        base_game=" ".join(fields["Base game"]),
        shows="".join(fields["Shows"]),
    )
