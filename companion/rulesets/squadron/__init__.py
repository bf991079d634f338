"""Flight Squadron's forms bound to its rules."""

from companion.rules.charts import AIRCRAFT
from companion.rules.squadron import victory
from companion.rules.squadron.rulebook import RULEBOOK
from companion.rules.squadron.sheet import DAMAGE
from companion.rulesets.base import RuleSet
from companion.rulesets.design.vocabulary import Vocabulary
from companion.rulesets.squadron import card
from companion.rulesets.squadron.actions import ACTIONS
from companion.rulesets.squadron.flying_forms import SetUpForm
from companion.rulesets.squadron.lookups import LOOKUPS
from companion.rulesets.squadron.paper import PAPER
from companion.rulesets.squadron.prompts import prompts
from companion.rulesets.squadron.types_table import types_table

FLIGHT_SQUADRON = RuleSet.of(
    RULEBOOK,
    title="Flight Squadron",
    blurb="Second World War air combat on an open table, with written orders",
    credit="These are the rules of Flight Squadron: Ultra-Simple WWII Air Combat, 3rd Modification.",
    aliases=("Flight Squadron: Ultra-Simple WWII Air Combat",),
    entry_form=SetUpForm,
    actions=ACTIONS,
    lookups=LOOKUPS,
    prompts=prompts,
    card=card.card,
    moves=card.moves,
    vocabulary=Vocabulary(
        classes={
            victory.AIRCRAFT: ("aircraft", "aircraft"),
            victory.SURFACE_TARGET: ("surface target", "surface targets"),
        }
    ),
    paper=PAPER,
    wounds=frozenset({DAMAGE}),
    pictures={AIRCRAFT: types_table},
)
