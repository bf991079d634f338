"""The cells of the Maneuver Chart, as the plot form offers them to one plane."""

from collections.abc import Mapping
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from companion.rules.charts import Charts
from companion.rules.same import Same
from companion.rules.sources import Source
from companion.rules.topgun import plotting
from companion.rules.topgun.maneuvers import Handling, Plot, describe
from companion.rulesets.fields import Choice
from companion.rulesets.topgun.art import plot_picture


class Cells(NamedTuple):
    choices: tuple[Choice, ...]
    # The letter that marks the cells forbidden for each reason.
    reasons: Mapping[str, str]


def cells(charts: Charts, handling: Handling, stack: str, climb: int) -> Cells:
    """Cached, since they are needed both to draw a form and to read it, and planes of a type often share them."""
    return _cells(Same(charts), handling, stack, climb)


@lru_cache(maxsize=128)
def _cells(key: Same[Charts], handling: Handling, stack: str, climb: int) -> Cells:
    charts = key.value
    reasons: dict[str, str] = {}
    choices = []
    for code in plotting.codes(handling):
        plot = Plot.read(code + stack, climb)
        objection = handling.objection(plot)
        letter = reasons.setdefault(objection, ascii_lowercase[len(reasons)]) if objection else ""
        art = {"picture": plot_picture(plot, charts), "letter": letter, "special": plot.special}
        source = charts["maneuvers"][code].source() if art["picture"] else Source.PRINTED
        # The chart has one tag for all its stand-ins.
        words = describe(plot, charts).replace(Source.STAND_IN.mark, "")
        choices.append(Choice(code, code, words, objection, source, art))
    return Cells(tuple(choices), reasons)
