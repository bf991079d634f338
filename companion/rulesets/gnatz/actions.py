"""Gnatz modern's actions: each rule with its form and its button."""

from companion.rules import outcomes
from companion.rules.gnatz import combat, initiative, plotting, sequence
from companion.rules.gnatz.rulebook import RULEBOOK
from companion.rules.gnatz.sheet import MOVE, PLOT
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rulesets import ambush
from companion.rulesets.base import Action, Button, Place
from companion.rulesets.forms import LeavingForm
from companion.rulesets.gnatz import forms

MORE, PROMPT = Place.MORE, Place.PROMPT
_RULE = RULEBOOK.rule


def _next_label(table: Table) -> str:
    if table.phase == PLOT:
        return "Reveal"
    return "End the fight" if outcomes.fight_is_over(table) else "Next turn"


def _is_due(table: Table) -> bool:
    """Whether the dock's button should invite a tap."""
    if table.phase == MOVE:
        # On one phone, tapping Moved is optional. With own phones, a jet on paper may be waiting for its shot.
        return table.scorekeeper or not initiative.yet_to_move(table)
    return table.phase == PLOT or sequence.only_reserves_left(table)


def _next_plot(table: Table, plane: Plane | None) -> Button | None:
    following = plotting.next_to_plot(table)
    return Button("Plot", "plot", following.number) if following else None


ACTIONS = (
    Action.of(_RULE["fire"], "Fire", forms.FireForm, weight=6, has_button=combat.is_armed),
    Action.of(_RULE["plot"], "Plot", forms.PlotForm, then=_next_plot, weight=0.5),
    Action.of(_RULE["moved"], "Moved"),
    Action.of(_RULE["bomb"], "Drop a bomb", place=MORE, weight=0.2),
    Action.of(_RULE["leave"], "Leave the fight", LeavingForm, MORE, weight=0.03),
    Action.of(_RULE["skill"], "Piloting skill", forms.SkillForm, MORE, weight=0.01),
    Action.of(_RULE["defend"], "Answer the missile", forms.DefendForm, weight=3),
    Action.of(_RULE["roll-shot"], "Roll the shot", weight=3),
    Action.of(_RULE["scramble"], "Skill and altitude", place=PROMPT),
    Action.of(_RULE["initiative"], "Initiative", place=PROMPT, weight=6),
    Action.of(_RULE["skip"], "Go on without them", place=PROMPT, weight=0),
    *ambush.ACTIONS,
    Action.of(_RULE["next"], _next_label, place=Place.DOCK, due=_is_due, weight=2),
)
