"""Top Gun on paper."""

from collections.abc import Iterator

from companion.rules.charts import Charts
from companion.rulesets.paper import Paper, Section, Token
from companion.rulesets.topgun.record_sheet import record_sheet


def reference(charts: Charts) -> Iterator[Section]:
    steps = ("Plot each plane in secret.", "Reveal, and move.", "Fire. All shots are simultaneous.", "Apply damage.")
    yield Section("Sequence of play", steps, numbered=True)


PAPER = Paper(
    sheet=record_sheet,
    per_page=4,
    reference=reference,
    tokens=(Token("Spin"), *(Token("Lock-on", str(turns)) for turns in (1, 2, 3))),
)
