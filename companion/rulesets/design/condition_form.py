"""A condition, built from choices. One that joins others holds a set of choices for each."""

from companion.rules.conditions import (
    LOST,
    AllOf,
    AnyOf,
    Condition,
    Count,
    FoughtOut,
    HasFired,
    Not,
    Planes,
    Points,
    TurnReached,
)
from companion.rules.mission_edits import numbers_of
from companion.rules.mission_limits import DEEPEST, HIGHEST_NUMBER, LONGEST_LIST, MOST_CONDITIONS
from companion.rulesets.design.form import TermForm

_PLAIN = {
    Count.kind: "Planes are…",
    TurnReached.kind: "A turn is reached",
    HasFired.kind: "A side has fired",
    Points.kind: "A side has VP",
    FoughtOut.kind: "Nothing is left to fight",
}
_JOINING = {AllOf.kind: "All of several", AnyOf.kind: "Any of several", Not.kind: "The opposite of…"}
_AMOUNTS = {"least": "At least", "most": "At most", "between": "Between"}
# No condition has more fields than this.
_MOST_FIELDS = 9 * MOST_CONDITIONS


def ask_condition(form: TermForm, name: str, label: str, old: Condition, depth: int = 1) -> Condition:
    may_join = depth < DEEPEST and len(form.fields) < _MOST_FIELDS
    kind = form.choice(name, label, _PLAIN | _JOINING if may_join else _PLAIN, old.kind)
    start = old if old.kind == kind else _blank(form, kind, old)
    # Set in, a condition's planes cannot be taken for those of the rule that it belongs to.
    set_in = depth == 1 and kind in _PLAIN
    # "All" and "any" share their fields, so that a change from one to the other keeps the parts.
    with form.under(f"{name}-{'of' if isinstance(start, AllOf | AnyOf) else kind}", set_in=set_in):
        match start:
            case TurnReached():
                return TurnReached(form.required_number("turn", "The turn", start.turn, low=1))
            case Count():
                return _ask_count(form, start)
            case HasFired():
                return ask_has_fired(form, "Which side has fired", start)
            case Points():
                return _ask_points(form, start)
            case AllOf() | AnyOf():
                return type(start)(_ask_parts(form, start.conditions, depth))
            case Not():
                with form.under("1", "This must not be so"):
                    return Not(ask_condition(form, "is", "What", start.condition, depth + 1))
    return start


def any_plane_lost(side: str) -> Count:
    return Count(Planes(side=side, states=(LOST,)), at_least=1)


def _blank(form: TermForm, kind: str, old: Condition) -> Condition:
    """What a newly chosen kind starts as. One that joins others starts from the condition that was there."""
    side = form.words.last_side
    parts = old.conditions if isinstance(old, AllOf | AnyOf) else (old, any_plane_lost(side))
    blanks = (
        TurnReached(3),
        any_plane_lost(side),
        HasFired(side),
        Points(side, 1),
        AllOf(parts),
        AnyOf(parts),
        Not(old),
    )
    return next((blank for blank in blanks if blank.kind == kind), FoughtOut())


def _ask_parts(form: TermForm, old: tuple[Condition, ...], depth: int) -> tuple[Condition, ...]:
    count = min(form.number("count", "How many conditions", len(old), 2, max(6, len(old))), LONGEST_LIST)
    parts = []
    for at in range(count):
        with form.under(str(at + 1), f"Condition {at + 1}"):
            start = old[at] if at < len(old) else any_plane_lost(form.words.last_side)
            parts.append(ask_condition(form, "is", "What", start, depth + 1))
    return tuple(parts)


def _ask_count(form: TermForm, old: Count) -> Count:
    planes = form.planes("planes", old.planes, states="Are")
    if planes.name or planes.number:
        was = old.at_most != 0
        so = form.choice("so", "That must be", {"yes": "True", "no": "Not true"}, "yes" if was else "no") == "yes"
        if so == was and old.at_least <= 1 and (old.planes.name or old.planes.number):
            return Count(planes, old.at_least, old.at_most)
        return Count(planes, at_least=1) if so else Count(planes, at_most=0)
    highest = len(numbers_of(form.mission, planes)) or 6
    was_how = "least" if old.at_most is None else "between" if old.at_least else "most"
    how = form.choice("how", "How many", _AMOUNTS, was_how)
    least = 0 if how == "most" else form.number("least", "At least", old.at_least, 1, highest)
    if how == "least":
        return Count(planes, least)
    return Count(
        planes, least, form.number("most", "At most", least if old.at_most is None else old.at_most, 0, highest)
    )


def ask_has_fired(form: TermForm, label: str, old: HasFired) -> HasFired:
    side = form.side("side", label, old.side)
    return HasFired(side, form.number("ago", "At least so many turns ago", old.turns_ago, 0, 6))


def _ask_points(form: TermForm, old: Points) -> Points:
    return Points(
        side=form.side("side", "Which side", old.side),
        at_least=form.typed("least", "At least so many VP", old.at_least, -HIGHEST_NUMBER),
        at_most=form.typed(
            "most", "At most so many VP", old.at_most, -HIGHEST_NUMBER, hint="Leave it empty for no limit."
        ),
    )
