"""Adjust: the players correct one fact on a plane's sheet, and all that is derived from it follows."""

from typing import NamedTuple

from companion.rules import checks, loss, outcomes, refit, scoring
from companion.rules.adjuster import PlainAdjuster
from companion.rules.dice import Dice
from companion.rules.pieces import Fate, Plane, Status
from companion.rules.questions import Answer, Ask, Facts, Question, as_usual
from companion.rules.table import Table

STATUS, FATE, LOSS, SET_UP = "status", "fate", "loss", "set-up"


class Clearable(NamedTuple):
    """A marker that Adjust may take off."""

    kind: str
    target: int
    label: str


def clearable(table: Table, plane: Plane) -> dict[str, Clearable]:
    """The plane's markers that Adjust may take off, by the key that chooses each."""
    labels, found = table.rulebook.labels, {}
    for kind, target in sorted(plane.markers):
        if kind in labels:
            label = labels[kind] + (f" ({table.plane(target)})" if target else "")
            found[f"clear {kind} {target}"] = Clearable(kind, target, label)
    return found


def addable(table: Table, plane: Plane) -> dict[str, str]:
    """The kinds of marker that Adjust may put on the plane, by the key that chooses each."""
    return {f"add {kind}": kind for kind in table.rulebook.adjuster.addable(table, plane)}


def adjustable(table: Table, plane: Plane) -> list[str]:
    """The keys of all that Adjust may change."""
    keys = [name for name in table.rulebook.labels if name in plane.tracks]
    keys.append(STATUS)
    if loss.of(table, plane):
        keys.append(LOSS)
    if table.rulebook.crewed(plane.type):
        keys.append(FATE)
    if refit.open_options(table, plane):
        keys.append(SET_UP)
    return [*keys, *clearable(table, plane), *addable(table, plane)]


def adjust(table: Table, plane: Plane, dice: Dice, what: str, value: object = None, **answers: object) -> Table:
    """`answers` are for the questions that the change raises, such as `by` and `turn` for a plane destroyed."""
    facts = Facts(answers)
    table = correct(table, plane, what, value, facts.ask)
    facts.check_all_used()
    return table


def correct(table: Table, plane: Plane, what: str, value: object, ask: Ask) -> Table:
    """The table with one thing changed, and with the scores and any verdict that follow from it."""
    what = checks.one_of("What to change", what, adjustable(table, plane))
    after = _change(table, plane, what, value, ask)
    after = table.rulebook.adjuster.ask_more(table, after, after.plane(plane), ask)
    after = table.rulebook.adjuster.follow(table, after, after.plane(plane))
    restated = what in (STATUS, LOSS) or after.plane(plane).status is not plane.status
    return outcomes.judge_again(table, scoring.follow(table, after, plane if restated else None))


def _change(table: Table, plane: Plane, what: str, value: object, ask: Ask) -> Table:
    adjuster = table.rulebook.adjuster
    if what == STATUS:
        return adjust_status(table, plane, checks.one_of("The new status", value, Status), ask)
    if what == LOSS:
        return adjuster.lose(table.report(plane, f"Adjusted {plane}: how it was lost."), plane, ask)
    if what == FATE:
        return adjust_fate(table, plane, checks.one_of("The new fate", value, Fate))
    if what == SET_UP:
        return _follow_boxes(refit.refit(table, plane, value), plane, ask, given_back=False)
    if what in plane.tracks:
        number = checks.whole_number("The new value", value, 0, adjuster.highest_value(table, plane, what))
        return adjust_track(table, plane, what, table.rulebook.labels[what], number, ask)
    if kind := addable(table, plane).get(what):
        table = table.report(plane, f"Adjusted {plane}: added {adjuster.addable(table, plane)[kind]}.")
        return adjuster.add_marker(table, plane, kind, ask)
    marker = clearable(table, plane)[what]
    return clear_marker(table, plane, marker.kind, marker.target, marker.label)


def adjust_track(table: Table, plane: Plane, track: str, label: str, value: int, ask: Ask | None = None) -> Table:
    """Without `ask`, whatever follows from the new value is left to the game's `settle`."""
    text = f"Adjusted {plane}: {label} from {plane.count(track)} to {value}."
    table = table.set_track(plane, track, value).report(plane, text)
    if ask is None:
        return table
    if track not in table.rulebook.adjuster.vital_tracks:
        return table.rulebook.adjuster.follow_track(table, table.plane(plane), track, ask)
    return _follow_boxes(table, plane, ask, given_back=True)


def _follow_boxes(table: Table, before: Plane, ask: Ask, given_back: bool) -> Table:
    """Lose a plane that its boxes now wreck, and offer to bring back one that they no longer do."""
    adjuster, plane = table.rulebook.adjuster, table.plane(before)
    if adjuster.wrecked_tracks(plane):
        return table if plane.destroyed else adjuster.lose(table, plane, ask)
    if not (adjuster.is_lost(plane) and (given_back or adjuster.wrecked_tracks(before))):
        return table
    flies = adjuster.status_words(plane, Status.FLYING) == Status.FLYING
    answers = [
        Answer("flying", "It flies again" if flies else "It is back in play"),
        Answer("lost", "It is still lost"),
    ]
    if ask(Question("now", "With these boxes", answers, "flying")) == "lost":
        return table
    table = adjuster.restore(table, plane, ask)
    return adjuster.resume(table, table.plane(plane), ask)


def adjust_status(table: Table, plane: Plane, status: Status, ask: Ask | None = None) -> Table:
    """Without `ask`, whatever follows from the new status is left to the game's `settle`."""
    was, now = (table.rulebook.adjuster.status_words(plane, each) for each in (plane.status, status))
    table = table.report(plane, f"Adjusted {plane}: from {was} to {now}.")
    adjuster, ask = (table.rulebook.adjuster, ask) if ask else (PlainAdjuster(), as_usual)
    if status is Status.DESTROYED:
        return adjuster.lose(table, plane, ask)
    if plane.destroyed:
        table = adjuster.restore(table, plane, ask)
    return adjuster.set_status(table, table.plane(plane), status, ask)


def adjust_fate(table: Table, plane: Plane, fate: Fate) -> Table:
    table = table.rulebook.adjuster.set_fate(table, plane, fate)
    return table.report(plane, f"Adjusted {plane}: the pilot's fate is now {fate}.")


def clear_marker(table: Table, plane: Plane, kind: str, target: int, label: str) -> Table:
    return table.unmark(plane, kind, target).report(plane, f"Adjusted {plane}: cleared {label}.")
