"""Defence of the Reich's forms bound to its rules."""

from companion.rules.reich import losses, sequence, sheet
from companion.rules.reich.charts import CHARTS
from companion.rules.reich.chits import Chits
from companion.rules.reich.missions import MISSIONS
from companion.rules.rulebook import Rulebook
from companion.rulesets.base import RuleSet
from companion.rulesets.reich import card
from companion.rulesets.reich.actions import ACTIONS
from companion.rulesets.reich.flying_forms import LoadoutForm
from companion.rulesets.reich.lookups import LOOKUPS
from companion.rulesets.reich.paper import PAPER
from companion.rulesets.reich.prompts import prompts

DEFENCE_OF_THE_REICH = RuleSet(
    key="reich",
    title="Defence of the Reich",
    blurb="Fighters against heavy bombers, with damage chits",
    credit="Defence of the Reich is by Ian Clarence (2002).",
    aliases=("Defense of the Reich",),
    charts=CHARTS,
    missions=MISSIONS,
    entry_form=LoadoutForm,
    equip=sheet.equip,
    settle=losses.follow_adjustments,
    conclude=sequence.conclude,
    actions=ACTIONS,
    lookups=LOOKUPS,
    prompts=prompts,
    card=card.card,
    labels=card.LABELS,
    paper=PAPER,
    made_from=Rulebook(
        key="reich", charts=CHARTS, missions=MISSIONS, equip=sheet.equip, rules=(), labels={}, details=(Chits,)
    ),
)
