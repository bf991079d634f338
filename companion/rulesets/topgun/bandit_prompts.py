"""What the bandit needs to be told by a seat on paper."""

from collections.abc import Iterator

from companion.rules import bandits
from companion.rules.table import Table
from companion.rules.topgun import combat
from companion.rules.topgun.bandit import chores
from companion.rules.topgun.sheet import COMBAT
from companion.rulesets.base import Button, Prompt


def decoys_from_paper(table: Table) -> Iterator[Prompt]:
    """A player would ask across the table before rolling for a missile. The bandit waits for the host to say."""
    if table.phase != COMBAT or not any(seat.on_paper for seat in table.seats):
        return
    firers = [plane for plane in table.planes if bandits.grade_of(table, plane.seat)]
    targets = {target.number: target for plane in firers if (target := chores.awaits_decoys(table, plane))}
    for number, target in targets.items():
        buttons = (
            Button(combat.DECOY_WORDS[choice].capitalize(), "drop-decoys", number, {"decoys": choice}, True)
            for choice in combat.decoy_choices(target)
        )
        yield Prompt(f"The bandit has fired a missile at {target}. What did {target} drop?", tuple(buttons))
