"""Gnatz modern's actions: each rule with its form, and when it is offered."""

from companion.rules.gnatz import combat, initiative, plotting, sequence, sheet
from companion.rules.gnatz.sheet import INITIATIVE, MOVE, PLOT
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rulesets.base import Action, Button, Place, always
from companion.rulesets.forms import ConfirmForm
from companion.rulesets.gnatz import forms

MORE, PROMPT = Place.MORE, Place.PROMPT


def _next_label(table: Table) -> str:
    return "Reveal" if table.phase == PLOT else "Next turn"


def _is_due(table: Table) -> bool:
    """On one phone, tapping Moved is optional. With own phones, a jet on paper may be waiting for its shot."""
    if table.phase == MOVE:
        return table.scorekeeper or not initiative.yet_to_move(table)
    return table.phase == PLOT


def _next_plot(table: Table, plane: Plane | None) -> Button | None:
    following = plotting.next_to_plot(table)
    return Button("Plot", "plot", following.number) if following else None


def _initiative_is_due(table: Table) -> bool:
    return table.phase == INITIATIVE and bool(table.flying)


ACTIONS = (
    Action("fire", "Fire", combat.fire, combat.may_fire, forms.FireForm, weight=6),
    Action("plot", "Plot", plotting.make_plot, plotting.may_plot, forms.PlotForm, then=_next_plot, weight=0.5),
    Action("moved", "Moved", sequence.end_move, sequence.may_end_move),
    Action("bomb", "Drop a bomb", combat.drop_bomb, combat.may_drop_bomb, place=MORE, weight=0.2),
    Action("leave", "Leave the fight", sequence.leave, combat.is_free_to_act, ConfirmForm, MORE, weight=0.03),
    Action("skill", "Piloting skill", sheet.assign_skill, always, forms.SkillForm, MORE, weight=0.01),
    Action("defend", "Answer the missile", combat.defend, combat.must_defend, forms.DefendForm, weight=3),
    Action("roll-shot", "Roll the shot", combat.roll_shot, combat.must_roll, weight=3),
    Action("scramble", "Skill and altitude", sheet.scramble, sheet.mine_to_roll, place=PROMPT, for_plane=False),
    Action("initiative", "Initiative", initiative.roll, _initiative_is_due, place=PROMPT, for_plane=False, weight=6),
    Action(
        *("skip", "Go on without them", sequence.skip, sequence.may_skip),
        place=PROMPT,
        for_plane=False,
        host_only=True,
        weight=0,
    ),
    Action(
        *("next", _next_label, sequence.go_on, sequence.may_go_on),
        place=Place.DOCK,
        for_plane=False,
        due=_is_due,
        weight=2,
    ),
)
