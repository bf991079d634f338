"""Orders to hold fire and to withdraw in the designer, for the games whose rulebooks take them."""

from typing import Any

from companion.rules.conditions import HasFired, Planes
from companion.rules.standing_orders import FireHeld, MustWithdraw
from companion.rulesets.design.condition_form import any_plane_lost, ask_condition
from companion.rulesets.design.form import TermForm
from companion.rulesets.design.vocabulary import Term
from companion.rulesets.design.words import Words, sentence

_REASON = "The reason that the table gives"


def _ask_hold(form: TermForm, old: FireHeld) -> FireHeld:
    return FireHeld(
        side=form.side("side", "The side that holds its fire", old.side),
        until=ask_condition(form, "until", "Until", old.until),
        reason=form.text("reason", _REASON, old.reason),
    )


def _say_hold(words: Words, rule: FireHeld) -> str:
    return sentence(f"{words.the_side(rule.side)} may not fire until {words.when(rule.until)}. “{rule.reason}”")


def _new_withdrawal(words: Words) -> MustWithdraw:
    return MustWithdraw(Planes(side=words.last_side), any_plane_lost(words.last_side), "Losses are too heavy.")


def _ask_withdrawal(form: TermForm, old: MustWithdraw) -> MustWithdraw:
    return MustWithdraw(
        planes=form.planes("planes", old.planes, states="Only those that are"),
        when=ask_condition(form, "when", "They must leave when", old.when),
        reason=form.text("reason", _REASON, old.reason),
    )


def _say_withdrawal(words: Words, rule: MustWithdraw) -> str:
    return f"When {words.when(rule.when)}, {words.each(rule.planes)} must leave the table. “{rule.reason}”"


TERMS: tuple[Term[Any], ...] = (
    Term(
        shape=FireHeld,
        key=FireHeld.kind,
        title="Hold fire",
        hint="A side may not fire until something happens",
        blank=lambda words: FireHeld(words.first_side, HasFired(words.last_side), "Wait for the order."),
        ask=_ask_hold,
        say=_say_hold,
    ),
    Term(
        shape=MustWithdraw,
        key=MustWithdraw.kind,
        title="Withdrawal",
        hint="When planes must leave the table",
        blank=_new_withdrawal,
        ask=_ask_withdrawal,
        say=_say_withdrawal,
    ),
)
