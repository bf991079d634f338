"""The buttons and prompts for hidden planes, in a game whose rulebook has none."""

from collections.abc import Iterator

from companion.rules import ambush
from companion.rules.table import Table
from companion.rulesets.base import Action, Aside, Button, Place, Prompt, Remark
from companion.rulesets.forms import ConfirmForm

ACTIONS = (
    Action.of(ambush.APPEAR, "Appear", ConfirmForm, Place.PROMPT, weight=0.2),
    Action.of(ambush.APPEAR_ON_PAPER, "A paper player's hidden plane appears", ConfirmForm, Place.TABLE, weight=0.2),
)


def prompts(table: Table) -> Iterator[Prompt]:
    for plane in table.planes:
        if plane.hidden:
            text = f"{plane} is hidden. Once it appears, it enters as the next turn starts."
            yield Aside(text, (Button("Appear", ambush.APPEAR.key, plane.number),))
    for plane in ambush.sighted(table):
        yield Remark.on(plane, f"{plane} is sighted, and enters as the next turn starts.")
