"""The prompts that a mission's own terms give, in any game."""

from collections.abc import Iterator

from companion.rules import arrivals, outcomes, turns
from companion.rules.missions import Reminder
from companion.rules.standing_orders import FireHeld, MustWithdraw
from companion.rules.table import Table
from companion.rulesets import ambush
from companion.rulesets.base import Aside, Button, Prompt

END = Button("End the game", "end")


def reminders_due(table: Table) -> list[Reminder]:
    due = [reminder for reminder in table.terms.reminders if reminder.when.holds(table)]
    return [] if due and outcomes.fight_is_over(table) else due


def mission_prompts(table: Table) -> Iterator[Prompt]:
    for arrival, turn in arrivals.on_their_way(table):
        yield Prompt(f"{arrival.title} is launched, and reaches {arrival.place} in turn {turn}.")
    if table.rulebook.ambushes:
        yield from ambush.prompts(table)
    for held in table.terms.rules_of(FireHeld):
        if held.stands(table):
            yield Prompt(held.words(table))
    for withdrawal in table.terms.rules_of(MustWithdraw):
        if planes := withdrawal.ordered_out(table):
            yield Prompt(f"{turns.names(planes)} must withdraw. {withdrawal.reason}")
    for reminder in reminders_due(table):
        yield Aside(reminder.text, (END,) if reminder.offers_end else ())
