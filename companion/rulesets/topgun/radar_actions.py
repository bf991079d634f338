"""The radar's actions, and the forms that open by themselves while it is on."""

from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import combat, plotting
from companion.rules.topgun.positions import where
from companion.rules.topgun.rulebook import RULEBOOK
from companion.rules.topgun.sheet import PLOT, SET_UP
from companion.rulesets.base import IN_A_RUN, Action, Button, Place
from companion.rulesets.topgun import radar_forms as forms

_RULE = RULEBOOK.rule


def is_off(table: Table) -> bool:
    return not where.tracked(table)


def after_going_on(table: Table, plane: Plane | None) -> Button | None:
    """The seat's first plot, if its own tap has begun the turn; or the dice for its shot, if that has shown it.

    A turn in which dice were rolled ends only on a tap made after them, so the form hides no result.
    """
    if not where.tracked(table):
        return None
    if table.phase == PLOT and (first := plotting.next_to_plot(table)):
        return Button("Plot", "plot", first.number)
    firers = [each for each in table.planes if table.controls(each) and combat.must_roll(table, each)]
    return Button("Roll", "roll-shot", firers[0].number) if firers else None


def _more_terrain(table: Table, plane: Plane | None) -> Button:
    return Button("Mark terrain", "mark-terrain", choices={IN_A_RUN: 1})


def _place_label(table: Table) -> str:
    return "Move a plane" if table.phase == SET_UP else "Put a plane right"


ACTIONS = (
    Action.of(_RULE["place"], _place_label, forms.PlaceForm, Place.MENU, weight=0.1),
    Action.of(_RULE["overrule"], "Overrule the radar", forms.OverruleForm, Place.MENU, weight=0.1),
    Action.of(_RULE["mark-terrain"], "Mark terrain", forms.TerrainForm, Place.PROMPT, then=_more_terrain, weight=0.05),
    Action.of(_RULE["size-mat"], "The mat's size", forms.SizeMatForm, Place.PROMPT, weight=0.2),
    Action.of(_RULE["start-radar"], "Switch the radar on", forms.StartRadarForm, Place.MENU, weight=0),
    Action.of(_RULE["drop-radar"], "Switch the radar off", forms.DropRadarForm, Place.MENU, weight=0),
)
