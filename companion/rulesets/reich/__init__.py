"""Defence of the Reich's forms bound to its rules."""

from companion.rules.reich.rulebook import RULEBOOK
from companion.rules.reich.sheet import AIRFRAME, CHITS
from companion.rules.reich.victory import BOMBER, FIGHTER
from companion.rulesets.base import RuleSet
from companion.rulesets.design.vocabulary import Vocabulary
from companion.rulesets.reich import card
from companion.rulesets.reich.actions import ACTIONS
from companion.rulesets.reich.flying_forms import LoadoutForm
from companion.rulesets.reich.lookups import LOOKUPS
from companion.rulesets.reich.paper import PAPER
from companion.rulesets.reich.prompts import prompts

DEFENCE_OF_THE_REICH = RuleSet.of(
    RULEBOOK,
    title="Defence of the Reich",
    blurb="Fighters against heavy bombers, with damage chits",
    credit="Defence of the Reich is by Ian Clarence (2002).",
    aliases=("Defense of the Reich",),
    entry_form=LoadoutForm,
    actions=ACTIONS,
    lookups=LOOKUPS,
    prompts=prompts,
    card=card.card,
    vocabulary=Vocabulary(classes={BOMBER: ("bomber", "bombers"), FIGHTER: ("fighter", "fighters")}),
    paper=PAPER,
    wounds=frozenset({CHITS, *AIRFRAME}),
)
