"""Jetcopters' forms bound to its rules."""

from companion.rules.jetcopter.rulebook import RULEBOOK
from companion.rules.jetcopter.sheet import POINTS
from companion.rulesets.base import RuleSet
from companion.rulesets.jetcopter import card
from companion.rulesets.jetcopter.actions import ACTIONS
from companion.rulesets.jetcopter.lookups import LOOKUPS
from companion.rulesets.jetcopter.paper import PAPER
from companion.rulesets.jetcopter.prompts import prompts
from companion.rulesets.jetcopter.sheet_forms import JetcopterForm

JETCOPTERS = RuleSet.of(
    RULEBOOK,
    title="Jetcopters",
    blurb="Gunships over the highways of Dark Future",
    credit="Jetcopters is a fan supplement to Dark Future, which was published by Games Workshop.",
    aliases=("Jetcopter", "Dark Future"),
    entry_form=JetcopterForm,
    actions=ACTIONS,
    lookups=LOOKUPS,
    prompts=prompts,
    card=card.card,
    paper=PAPER,
    wounds=frozenset({POINTS}),
    unlisted_forces="cars",
)
