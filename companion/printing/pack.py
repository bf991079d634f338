"""A mission pack: all that one side needs for an evening, made from that side's view."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import ceil

from companion.printing import sheets
from companion.printing.depths import LINE, lines_of, size_of
from companion.printing.document import HEIGHT, WIDTH, Document
from companion.printing.ladders import Rung, ladders_depth, ladders_of
from companion.printing.pack_pages import plan
from companion.printing.reference import mission_context
from companion.printing.sketch import set_ups
from companion.printing.slip import log_lines, name_and_type, slip_depth, slip_lines
from companion.rules.missions import Mission
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rulesets.base import RuleSet
from companion.rulesets.design.outline import full_briefing
from companion.rulesets.paper import SetUpMap

__all__ = ["Rung", "pack_document"]

# In mm: a sheet's padding and cut marks.
_SHEET_FRAME = 6
# In mm. The forces are listed beside the picture of the set-up, or under one wider than this.
_WIDEST_BESIDE = 126


def pack_document(ruleset: RuleSet, view: Table, side: str, address: str = "", page_depth: float = HEIGHT) -> Document:
    """The pack for one side or, with no `side`, one with the sheets of every plane in view."""
    paper, mission = ruleset.paper, view.terms
    planes = view.planes_of(side) if side else view.planes
    pictures = set_ups(paper, view)
    options = "; ".join(s.title for s in ruleset.switches_for(mission) if view.charts.on(s.key))
    places = pictures[0].places
    forces = [(each.title, [(p.number, _listed(p, places)) for p in view.planes_of(each.key)]) for each in view.sides]
    ladders = ladders_of(paper, view)
    slip = slip_lines(ruleset, view)

    rows = sheets.in_rows(ruleset, sheets.sheets_to_cut(ruleset, view, planes, address))
    row_depth = paper.sheet_height(view)
    full_pages, left_over = divmod(len(rows), int(page_depth // row_depth))

    mission = replace(mission, briefing=full_briefing(ruleset, mission))
    briefing = _briefing_depth(mission, options)
    fronts = [briefing + _set_up_depth(picture, forces) for picture in pictures]
    odd_depth = left_over * row_depth + 3 if left_over else 0
    parts = {
        "ladders": ladders_depth(ladders),
        "sheets": odd_depth,
        "slip": slip_depth(slip),
    }
    pages = plan(fronts, {name: depth for name, depth in parts.items() if depth}, page_depth)
    if "sheets" in pages.front:
        odd_rows, whole_rows = rows[:left_over], rows[left_over:]
    else:
        whole_rows, odd_rows = rows[: len(rows) - left_over], rows[len(rows) - left_over :]

    set_up = pictures[pages.picture]
    set_up_width = ceil(size_of(set_up.drawing)[0])
    reference = mission_context(ruleset, view, page_depth)
    context = {
        **reference,
        "mission": mission,
        "side": view.side_title(side) if side else "",
        "options": options,
        "set_up": set_up,
        "set_up_width": set_up_width,
        "forces": forces,
        "forces_below": set_up_width > _WIDEST_BESIDE,
        "ladders": ladders,
        "rows": whole_rows,
        "odd_rows": odd_rows,
        "sheet_height": row_depth - _SHEET_FRAME,
        "slip": slip,
        "sides": view.sides,
        "front": pages.front,
        "further": [(page.parts, log_lines(page.gap)) for page in pages.further],
    }
    title = " ".join(filter(None, (mission.title, side and view.side_title(side), "pack")))
    count = 1 + full_pages + len(pages.further) + len(reference["leaves"])
    return Document(title, "print/pack.html", context, ("reference", "slip", ruleset.key), pages=count)


def _listed(plane: Plane, places: Mapping[int, str]) -> str:
    named = name_and_type(plane) + (f" at {places[plane.number]}" if plane.number in places else "")
    state = "hidden" if plane.hidden else "" if plane.flying else plane.status
    return f"{named} ({state})" if state else named


# These estimate depths in mm, and follow print/reference.css.


def _briefing_depth(mission: Mission, options: str) -> float:
    lead = f"{mission.summary} {mission.origin}"
    paragraphs = [*mission.briefing, *mission.side_paragraphs, *([("Options", options)] if options else [])]
    lines = (max(lines_of(heading, 27, 9), _lines_with_breaks(words)) for heading, words in paragraphs)
    return 18 + 4.7 * lines_of(lead, WIDTH, 11) + sum(3.8 * count + 1.2 for count in lines)


def _lines_with_breaks(words: str) -> int:
    return sum(max(1, lines_of(line, WIDTH - 31, 9)) for line in words.split("\n"))


def _set_up_depth(set_up: SetUpMap, forces: Sequence[tuple[str, Sequence[tuple[int, str]]]]) -> float:
    width, height = size_of(set_up.drawing)
    below = width > _WIDEST_BESIDE
    room = WIDTH / len(forces) - 3 if below else WIDTH - width - 4
    sides = [5.8 + LINE * sum(lines_of(words, room - 5) for _, words in planes) for _, planes in forces]
    note = LINE * lines_of(set_up.note, WIDTH if below else room)
    return 8.7 + (height + note + 1.5 + max(sides) if below else max(height, sum(sides) + note))
