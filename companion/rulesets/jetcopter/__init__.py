"""Jetcopters' forms bound to its rules."""

from companion.rules.jetcopter import damage, ending, sheet
from companion.rules.jetcopter.charts import CHARTS
from companion.rules.jetcopter.missions import MISSIONS
from companion.rules.jetcopter.ordnance import Fall
from companion.rules.rulebook import Rulebook
from companion.rulesets.base import RuleSet
from companion.rulesets.jetcopter import card
from companion.rulesets.jetcopter.actions import ACTIONS
from companion.rulesets.jetcopter.lookups import LOOKUPS
from companion.rulesets.jetcopter.paper import PAPER
from companion.rulesets.jetcopter.prompts import prompts
from companion.rulesets.jetcopter.sheet_forms import JetcopterForm

JETCOPTERS = RuleSet(
    key="jetcopter",
    title="Jetcopters",
    blurb="Gunships over the highways of Dark Future",
    credit="Jetcopters is a fan supplement to Dark Future, which was published by Games Workshop.",
    aliases=("Jetcopter", "Dark Future"),
    charts=CHARTS,
    missions=MISSIONS,
    entry_form=JetcopterForm,
    equip=sheet.equip,
    settle=damage.settle,
    conclude=ending.conclude,
    actions=ACTIONS,
    lookups=LOOKUPS,
    prompts=prompts,
    card=card.card,
    labels=card.LABELS,
    paper=PAPER,
    made_from=Rulebook(
        key="jetcopter", charts=CHARTS, missions=MISSIONS, equip=sheet.equip, rules=(), labels={}, details=(Fall,)
    ),
)
