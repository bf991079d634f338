"""A topic made ready to show, with the figures of one set of charts: the club's, or those that a game began with."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from companion.help import pictures
from companion.help.topics import Topic
from companion.rules.charts import AIRCRAFT, Chart, Charts, Figure, Switch
from companion.rules.sources import MARKED, Source
from companion.rulesets.base import RuleSet
from companion.templatetags.kneeboard import mark

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
# As in {weapons/laim/dice}: a chart, a row and a column.
_FIGURE = re.compile(r"\{([^{}/]+)/([^{}/]+)/([^{}/]+)\}")
_TOPIC_LINK = re.compile(r'href="#([\w-]+)"')
_WITHOUT_MARKS = str.maketrans(dict.fromkeys(source.mark for source in MARKED))
_COUNTED = {
    Source.RULING: "from our rulings",
    Source.BASE_GAME: "from the base game",
    Source.STAND_IN: "standing in",
    Source.CLUB: "typed in by the club",
}


class MarkedChart(NamedTuple):
    chart: Chart
    # Such as "12 standing in, 1 typed in by the club".
    tally: str


@lru_cache(maxsize=2048)
def _html(markdown: str) -> str:
    scrolling = '<div class="scroll" tabindex="0" role="group" aria-label="Table"><table>'
    return str(_MARKDOWN.render(markdown)).replace("<table>", scrolling).replace("</table>", "</table></div>")


@dataclass(frozen=True)
class Page:
    topic: Topic
    ruleset: RuleSet
    figures: Charts
    # Gives a topic's address from its slug.
    address_of: Callable[[str], str]

    @property
    def url(self) -> str:
        return self.address_of(self.topic.slug)

    @property
    def lead(self) -> SafeString:
        return self._prose(self.topic.lead)

    @property
    def rest(self) -> SafeString:
        return self._prose(self.topic.rest)

    @property
    def rulings(self) -> list[tuple[int, SafeString]]:
        return [(number, self._prose(text)) for number, text in self.topic.rulings]

    @property
    def picture(self) -> str:
        if chart := self.pictured_chart:
            # Its one tag stands for the marks, which the chart below it keeps.
            return mark_safe(self.ruleset.pictures[chart.key](chart).translate(_WITHOUT_MARKS))
        kind, _, details = self.topic.picture.partition(" ")
        return pictures.draw(kind, details, self._with_plain_figures) if kind else ""

    @property
    def pictured_chart(self) -> Chart | None:
        kind, _, key = self.topic.picture.partition(" ")
        return self.figures[key] if kind == "chart" else None

    @property
    def picture_sources(self) -> set[Source]:
        if chart := self.pictured_chart:
            return {row.source() for row in chart}
        return {self._figure(found).source for found in _FIGURE.finditer(self.topic.picture)}

    @property
    def charts(self) -> list[Chart]:
        if self.topic.shows == "charts":
            return list(self.figures)
        keys = (AIRCRAFT, *self.topic.charts) if self.topic.shows == "types" else self.topic.charts
        return [self.figures[key] for key in keys]

    @property
    def marked_charts(self) -> list[MarkedChart]:
        """The charts that hold any figure which is not the rulebook's, for the topic that lists those."""
        if self.topic.shows != "marked":
            return []
        marked = []
        for chart in self.figures:
            count = Counter(figure.source for row in chart for figure in row.figures.values())
            if tally := ", ".join(f"{count[source]} {_COUNTED[source]}" for source in MARKED if count[source]):
                marked.append(MarkedChart(chart, tally))
        return marked

    @property
    def options(self) -> list[tuple[Switch, bool]]:
        every = self.topic.shows == "options"
        switches = [switch for switch in self.ruleset.switches if every or switch.key in self.topic.options]
        return [(switch, self.figures.on(switch.key)) for switch in switches]

    def _figure(self, found: re.Match[str]) -> Figure:
        chart, row, key = self.figures[found[1]], found[2], found[3]
        column = next(column for column in chart.columns if column.key == key)
        value, source = chart[row].figures[key]
        shown = column.show(value)
        return Figure(shown.replace("-", "−") if column.kind is int else shown, source)

    def _with_plain_figures(self, text: str) -> str:
        return _FIGURE.sub(lambda found: str(self._figure(found).value), text)

    def _prose(self, markdown: str) -> SafeString:
        def marked(found: re.Match[str]) -> str:
            value, source = self._figure(found)
            return f"{escape(value)}{mark(source)}"

        linked = _TOPIC_LINK.sub(lambda link: f'href="{self.address_of(link[1])}"', _html(markdown))
        # Figures go in last, so that nothing a club has typed is read as Markdown.
        return mark_safe(_FIGURE.sub(marked, linked))
