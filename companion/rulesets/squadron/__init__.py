"""Flight Squadron's forms bound to its rules."""

from companion.rules.charts import AIRCRAFT
from companion.rules.rulebook import Rulebook
from companion.rules.squadron import losses, sequence, sheet
from companion.rules.squadron.aircraft import flies
from companion.rules.squadron.charts import CHARTS, SWITCHES
from companion.rules.squadron.missions import MISSIONS
from companion.rules.squadron.sheet import RunUp
from companion.rulesets.base import RuleSet
from companion.rulesets.squadron import card
from companion.rulesets.squadron.actions import ACTIONS
from companion.rulesets.squadron.flying_forms import SetUpForm
from companion.rulesets.squadron.lookups import LOOKUPS
from companion.rulesets.squadron.paper import PAPER
from companion.rulesets.squadron.prompts import prompts
from companion.rulesets.squadron.types_table import types_table

FLIGHT_SQUADRON = RuleSet(
    key="squadron",
    title="Flight Squadron",
    blurb="Second World War air combat on an open table, with written orders",
    credit="These are the rules of Flight Squadron: Ultra-Simple WWII Air Combat, 3rd Modification.",
    aliases=("Flight Squadron: Ultra-Simple WWII Air Combat",),
    charts=CHARTS,
    switches=SWITCHES,
    missions=MISSIONS,
    phases={sheet.ORDERS: "Orders", sheet.FIRE: "Move and fire"},
    entry_form=SetUpForm,
    equip=sheet.equip,
    begin=sequence.begin,
    settle=losses.follow_adjustments,
    conclude=sequence.conclude,
    actions=ACTIONS,
    lookups=LOOKUPS,
    prompts=prompts,
    card=card.card,
    labels=card.LABELS,
    moves=card.moves,
    crewed=flies,
    paper=PAPER,
    made_from=Rulebook(
        key="squadron", charts=CHARTS, missions=MISSIONS, equip=sheet.equip, rules=(), labels={}, details=(RunUp,)
    ),
    pictures={AIRCRAFT: types_table},
)
