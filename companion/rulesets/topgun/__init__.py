"""Top Gun's forms bound to its rules."""

from companion.rules.topgun import sequence, sheet
from companion.rules.topgun.charts import CHARTS, SWITCHES
from companion.rules.topgun.missions import MISSIONS
from companion.rulesets.base import RuleSet
from companion.rulesets.topgun import art, card
from companion.rulesets.topgun.actions import ACTIONS
from companion.rulesets.topgun.flying_forms import PilotForm
from companion.rulesets.topgun.lookups import LOOKUPS
from companion.rulesets.topgun.paper import PAPER
from companion.rulesets.topgun.prompts import prompts

TOP_GUN = RuleSet(
    key="topgun",
    title="Top Gun",
    blurb="Jet dogfights on a hex map, with secret plots",
    credit="Top Gun: The Game of Modern Fighter Combat was published by FASA in 1986.",
    aliases=("Top Gun: The Game of Modern Fighter Combat",),
    charts=CHARTS,
    switches=SWITCHES,
    missions=MISSIONS,
    phases={
        sheet.FLY: "Move and fire",
        sheet.PLOT: "Plot",
        sheet.DECLARE: "Move and declare",
        sheet.COMBAT: "Combat",
        sheet.LANDING: "Landing",
    },
    entry_form=PilotForm,
    equip=sheet.equip,
    begin=sequence.begin,
    settle=sequence.settle,
    conclude=sequence.conclude,
    actions=ACTIONS,
    lookups=LOOKUPS,
    prompts=prompts,
    card=card.card,
    labels=card.LABELS,
    paper=PAPER,
    moves=card.moves,
    standing=card.standing,
    pictures={"maneuvers": art.maneuvers_picture, "firing-arc": art.arc_picture, "zones": art.zones_picture},
)
