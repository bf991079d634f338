"""What a draft starts as: nothing, a copy of a mission, or a game that has been set up."""

from collections.abc import Iterable, Sequence
from dataclasses import fields, replace

from companion.rules.lineup import sides_in_play
from companion.rules.mission_limits import LONGEST_TITLE, Part, walk
from companion.rules.missions import Entry, Layout, Mission
from companion.rules.refusals import Refusal
from companion.rules.table import Table
from companion.rules.umpire import is_replacement
from companion.rulesets.base import RuleSet

UNTITLED = "Untitled mission"
_COPY_OF = "Copy of "


def is_untitled(title: str) -> bool:
    return title.replace(_COPY_OF, "") == UNTITLED


def from_nothing(ruleset: RuleSet) -> Mission:
    """The game's fullest free game, with two sides and nothing said."""
    free = [mission for mission in ruleset.missions if mission.free] or ruleset.missions
    bare = replace(copy_of(ruleset, free[-1]), title=UNTITLED, summary="", briefing=(), forces=(), ours=False)
    return replace(bare, sides=bare.sides[:2])


def copy_of(ruleset: RuleSet, mission: Mission) -> Mission:
    title = UNTITLED if mission.free and not mission.club else f"{_COPY_OF}{mission.title}"[:LONGEST_TITLE].strip()
    return replace(for_editing(ruleset, mission), title=title, group="")


def for_editing(ruleset: RuleSet, mission: Mission) -> Mission:
    """The mission with all its terms in its own hands, where the designer can show them."""
    plain = Mission(**{each.name: getattr(mission, each.name) for each in fields(Mission)})
    return replace(
        plain,
        # A game with set-up pages of its own draws its maps from those, and never from the sketch.
        layout=Layout() if ruleset.vocabulary.set_up else mission.layout,
        outcomes=mission.outcomes or ruleset.rulebook.usual_outcomes,
        # Figures typed into that chart would overrule the designer's.
        scoring=replace(mission.scoring, chart=""),
    )


def from_line_up(ruleset: RuleSet, mission: Mission, forces: Sequence[Entry], switches: Iterable[str]) -> Mission:
    offered = {switch.key for switch in ruleset.switches_for(mission)}
    copy = replace(
        copy_of(ruleset, mission), forces=tuple(forces), switches_on=frozenset(offered.intersection(switches))
    )
    spoken_of = {str(part.value) for part in walk(Part((), copy)) if part.name in ("side", "winner")}
    return replace(copy, sides=sides_in_play(copy, forces, spoken_of))


def from_table(ruleset: RuleSet, view: Table) -> Mission:
    """From a seat's view, so that it tells nothing that the seat may not know. Raises Refusal."""
    planes = [plane for plane in view.planes if not is_replacement(plane)]
    seen = {
        plane.number: Entry(plane.side, plane.type.key, plane.name, plane.marking, plane.options) for plane in planes
    }
    unseen = any(number not in seen for number in range(1, len(view.terms.forces) + 1))
    if view.terms.club and view.terms.forces_fixed and unseen and not view.over:
        raise Refusal("A draft would show all of this mission's line-up. Make one when the game is over.")
    if view.terms.forces_fixed:
        # The mission's terms go by its own names, and it lists planes that are hidden from this seat.
        for number, listed in enumerate(view.terms.forces, 1):
            seen[number] = replace(seen.get(number, listed), name=listed.name)
    forces = [seen[number] for number in sorted(seen)]
    return ruleset.vocabulary.from_table(from_line_up(ruleset, view.terms, forces, view.charts.switches), view)
