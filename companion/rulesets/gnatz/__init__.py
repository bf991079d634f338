"""Gnatz modern's forms bound to its rules."""

from companion.rules.gnatz.charts import COMPONENTS
from companion.rules.gnatz.rulebook import RULEBOOK
from companion.rulesets.base import RuleSet
from companion.rulesets.gnatz import art, card
from companion.rulesets.gnatz.actions import ACTIONS
from companion.rulesets.gnatz.forms import JetForm
from companion.rulesets.gnatz.lookups import LOOKUPS
from companion.rulesets.gnatz.paper import PAPER
from companion.rulesets.gnatz.prompts import prompts

GNATZ = RuleSet.of(
    RULEBOOK,
    title="Gnatz modern",
    blurb="Missile duels, jet by jet in order of initiative",
    credit="R.O.E. is the modern part of the Gnatz rules for 1/700 scale aircraft, and belongs to their makers.",
    aliases=("Gnatz R.O.E.", "R.O.E.", "ROE"),
    entry_form=JetForm,
    actions=ACTIONS,
    lookups=LOOKUPS,
    prompts=prompts,
    card=card.card,
    paper=PAPER,
    wounds=frozenset(COMPONENTS),
    moves=card.moves,
    moves_in_order=True,
    pictures={"deflection": art.deflection_picture},
)
