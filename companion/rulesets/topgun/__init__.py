"""Top Gun's forms bound to its rules."""

from companion.rules.topgun.rulebook import RULEBOOK
from companion.rules.topgun.sheet import CHOICE
from companion.rulesets.base import RuleSet
from companion.rulesets.topgun import art, card, radar_panel
from companion.rulesets.topgun.actions import ACTIONS
from companion.rulesets.topgun.caveats import caveats
from companion.rulesets.topgun.coach import FIRST_FLIGHT
from companion.rulesets.topgun.flying_forms import PilotForm
from companion.rulesets.topgun.lookups import LOOKUPS
from companion.rulesets.topgun.mat_lookups import MAT_LOOKUPS
from companion.rulesets.topgun.paper import PAPER
from companion.rulesets.topgun.prompts import prompts
from companion.rulesets.topgun.replay import REPLAY
from companion.rulesets.topgun.vocabulary import VOCABULARY

TOP_GUN = RuleSet.of(
    RULEBOOK,
    title="Top Gun",
    blurb="Jet dogfights on a hex map, with secret plots",
    credit="Top Gun: The Game of Modern Fighter Combat was published by FASA in 1986.",
    aliases=("Top Gun: The Game of Modern Fighter Combat",),
    first_flight=FIRST_FLIGHT,
    lead_switch="radar",
    entry_form=PilotForm,
    actions=ACTIONS,
    lookups=(*LOOKUPS, *MAT_LOOKUPS),
    prompts=prompts,
    card=card.card,
    paper=PAPER,
    wounds=frozenset({"top_end", CHOICE}),
    replay=REPLAY,
    not_test_flown=frozenset({"battletech"}),
    test_flight_caveats=caveats,
    vocabulary=VOCABULARY,
    moves=card.moves,
    panel=radar_panel.panel,
    standing=card.standing,
    pictures={"maneuvers": art.maneuvers_picture, "firing-arc": art.arc_picture, "zones": art.zones_picture},
)
