"""Changing one part of a mission, and keeping the others in step with it."""

from dataclasses import replace
from typing import Any

from companion.rules import mission_edits
from companion.rules.conditions import Planes
from companion.rules.mission_limits import Part, walk
from companion.rules.missions import Entry, Mission
from companion.rules.outcomes import Decided, LastSide, MostKills, MostPoints
from companion.rules.pieces import Side
from companion.rules.refusals import Refusal
from companion.rulesets.design import outline
from companion.rulesets.design.form import TermForm
from companion.rulesets.design.outline import Listing
from companion.rulesets.design.victory import usual_reason
from companion.rulesets.design.words import Words


def with_form(form: TermForm, listing: Listing | None, at: int) -> tuple[Mission, int]:
    """The mission as the form has it, and its term's place in its list. Places count from 1, and 0 adds a term."""
    if listing is None:
        return _followed(form.words, form.value), 0
    mission, items, new = form.mission, list(listing.items(form.mission)), form.value
    if at:
        old, items[at - 1] = items[at - 1], new
    else:
        old, at = None, _place_for(items, new) + 1
        items[at - 1 : at - 1] = [new] * form.copies
    mission = mission_edits.with_member(mission, listing.path, tuple(items))
    if isinstance(old, Entry):
        mission = mission_edits.following_plane(mission, at, old)
    return _followed(form.words, mission), at


def _place_for(items: list[Any], new: object) -> int:
    """At the end, but ahead of any outcome that would settle the game before the new one was tried."""
    later: tuple[type, ...] = ()
    if isinstance(new, Decided):
        later = (LastSide, MostKills, MostPoints)
    elif isinstance(new, LastSide | MostKills | MostPoints):
        later = (MostKills, MostPoints)
    return next((at for at, item in enumerate(items) if isinstance(item, later)), len(items))


def moved_up(words: Words, listing: Listing, at: int) -> Mission:
    items = list(listing.items(words.mission))
    items.insert(max(0, at - 2), items.pop(at - 1))
    return mission_edits.with_member(words.mission, listing.path, tuple(items))


def without(words: Words, listing: Listing, at: int) -> Mission:
    """The mission less one term. Raises Refusal if another term speaks of it."""
    mission, items = words.mission, list(listing.items(words.mission))
    gone = items.pop(at - 1)
    numbers = None
    if isinstance(gone, Side) and len(items) < 2:
        raise Refusal("A mission needs at least two sides.")
    if isinstance(gone, Side | Entry):
        mission = _less_what_is_only_for(mission, gone, at)
    _check_unused(Words(words.ruleset, mission, words.charts), gone, at)
    if isinstance(gone, Entry):
        numbers = {old: old - (old > at) for old in range(1, len(mission.forces) + 1) if old != at}
        mission = mission_edits.renumbered(mission, numbers)
    if listing.path == ("outcomes",) and not items:
        raise Refusal("A mission needs at least one way to win. Add another before you remove this one.")
    return _followed(words, mission_edits.with_member(mission, listing.path, tuple(items)), numbers)


def _speaks_of(part: Part, gone: object, at: int) -> bool:
    """Whether the part names the side or the plane that is being removed."""
    if isinstance(gone, Side):
        return part.name in ("side", "winner") and part.value == gone.key
    if isinstance(gone, Entry) and isinstance(part.value, Planes):
        return part.value.number == at or (bool(gone.name) and part.value.name == gone.name)
    return False


def _less_what_is_only_for(mission: Mission, gone: object, at: int) -> Mission:
    """The mission without a side's briefing, or the place in the sketch of a side or a plane."""

    def others(terms: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple(term for term in terms if not any(_speaks_of(part, gone, at) for part in walk(Part((), term))))

    layout = replace(mission.layout, formations=others(mission.layout.formations))
    return replace(mission, side_briefings=others(mission.side_briefings), layout=layout)


def _check_unused(words: Words, gone: object, at: int) -> None:
    for part in walk(Part((), words.mission)):
        if _speaks_of(part, gone, at) and (line := outline.line_at(words, part.path)):
            said = f"{line.heading}: {line.text}" if line.heading else line.text
            raise Refusal(f"Change or remove this first, since it depends on it. {said}")


def _followed(words: Words, mission: Mission, numbers: dict[int, int] | None = None) -> Mission:
    before = words.mission
    if numbers is None:
        numbers = {number: number for number in range(1, len(before.forces) + 1)}
    mission = words.ruleset.vocabulary.follow(before, mission, numbers)
    if mission.outcomes and len(mission.outcomes) == len(before.outcomes):
        # A reason that only states its condition follows a new name for a plane or a side.
        now = Words(words.ruleset, mission, words.charts)
        outcomes = (
            replace(new, reason=usual_reason(now, new.when))
            if isinstance(old, Decided)
            and isinstance(new, Decided)
            and old.reason == new.reason == usual_reason(words, old.when)
            else new
            for old, new in zip(before.outcomes, mission.outcomes, strict=True)
        )
        mission = replace(mission, outcomes=tuple(outcomes))
    return mission
