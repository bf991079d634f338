"""The released address of companion.printing.order_forms, and the released names of Flight Squadron's two orders."""

from companion.printing.order_forms import *  # noqa: F403
from companion.printing.order_forms import order_for_aid
from companion.rulesets.clock_bases import CLOCK_BASES
from companion.rulesets.squadron.turning import TURN_TEMPLATES

TurnTemplates = order_for_aid(TURN_TEMPLATES)
Bases = order_for_aid(CLOCK_BASES)
