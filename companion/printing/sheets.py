"""Record sheets: blank, for a type, for a mission, or for a game as it stands."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

import segno
from django.template.loader import render_to_string

from companion.play.setup import default_switches, lay_table
from companion.printing.document import Document, marks_in
from companion.printing.slip import log_lines
from companion.routes import is_served
from companion.rules.charts import Charts
from companion.rules.lineup import SCOREKEEPER
from companion.rules.missions import Entry, Mission
from companion.rules.pieces import Plane
from companion.rules.refusals import Refusal
from companion.rules.table import Table
from companion.rulesets.base import RuleSet
from companion.rulesets.drawing import silhouette, svg

MOST_SHEETS = 200
_SILHOUETTE = 12
# In mm: half a page, and what a sheet may grow by for long names and late damage.
_GROWN_SHEET = 136
# By sheets abreast: how far one sheet can be enlarged, and whether its page then lies sideways.
_LARGE = {1: (1.37, True), 2: (1.85, False)}


def mission_table(ruleset: RuleSet, mission: Mission, charts: Charts, forces: Sequence[Entry] | None = None) -> Table:
    return lay_table(ruleset, mission, charts.with_switches(*default_switches(ruleset, mission, charts)), forces)


def spare_sheet(ruleset: RuleSet, charts: Charts, aircraft: str = "") -> str:
    """A sheet that belongs to no game: blank, or filled in for a type. The last free game has the fullest rules."""
    mission = [ruleset.missions[-1], *(mission for mission in ruleset.missions if mission.free)][-1]
    if not aircraft:
        return _framed(ruleset, Table(mission.key, charts, mission.sides, (SCOREKEEPER,)), None)
    table = mission_table(ruleset, mission, charts, [Entry(mission.sides[0].key, aircraft)])
    return _framed(ruleset, table, replace(table.planes[0], name=""))


def sheets_of(ruleset: RuleSet, view: Table, planes: Sequence[Plane], address: str = "") -> list[str]:
    """The HTML of each plane's sheet. With an `address` they are a game's, and carry its turn and QR code."""
    can_be_scanned = address and is_served("join")
    game = {"mission": view.terms, "under_way": bool(address), "qr": qr_code(address) if can_be_scanned else ""}
    return [_framed(ruleset, view, plane, side=view.side_title(plane.side), **game) for plane in planes]


def sheets_to_cut(ruleset: RuleSet, view: Table, planes: Sequence[Plane], address: str = "") -> list[str]:
    """As `sheets_of`, with the short sheets last, and two of them in the room of one."""
    is_short = ruleset.paper.short_sheet
    whole = sheets_of(ruleset, view, [plane for plane in planes if not is_short(plane)], address)
    short = sheets_of(ruleset, view, [plane for plane in planes if is_short(plane)], address)
    pairs = (short[start : start + 2] for start in range(0, len(short), 2))
    return [*whole, *(render_to_string("print/short_sheets.html", {"sheets": pair}) for pair in pairs)]


def sheets_document(ruleset: RuleSet, title: str, sheets: Sequence[str], large: bool = False) -> Document:
    if not sheets:
        raise Refusal("There is no aircraft in view to print a sheet for. Choose another side.")
    per_page = ruleset.paper.per_page
    zoom, landscape = _LARGE[_abreast(ruleset)] if large else (1, False)
    context = {"rows": in_rows(ruleset, sheets, large), "large": large}
    pages = len(sheets) if large else ceil(len(sheets) / per_page)
    return Document(
        title, "print/sheets.html", context, styles=(ruleset.key,), landscape=landscape, zoom=zoom, pages=pages
    )


def games_document(ruleset: RuleSet, title: str, sheets: Sequence[str], page_depth: float) -> Document:
    """A stored game's sheets. If they leave half a page, it takes a log to write in."""
    document = sheets_document(ruleset, title, sheets)
    if len(document.context["rows"]) % 2 == 0:
        return document
    log = log_lines(page_depth - _GROWN_SHEET)
    return replace(document, context={**document.context, "log": log}, styles=("slip", *document.styles))


def _abreast(ruleset: RuleSet) -> int:
    return 1 if ruleset.paper.per_page == 2 else 2


def in_rows(ruleset: RuleSet, sheets: Sequence[str], large: bool = False) -> list[Sequence[str]]:
    abreast = 1 if large else _abreast(ruleset)
    return [sheets[start : start + abreast] for start in range(0, len(sheets), abreast)]


def _framed(ruleset: RuleSet, table: Table, plane: Plane | None, **frame: object) -> str:
    paper = ruleset.paper
    context = {"ruleset": ruleset, "table": table, "plane": plane}
    body = render_to_string(f"{ruleset.key}/sheet.html", {**context, "body": paper.sheet(table, plane)})
    frame |= {"body": body, "marks": marks_in(body), "silhouette": plane and _silhouette(paper.outline(plane.type))}
    return render_to_string("print/sheet.html", {**context, **frame})


def _silhouette(outline: str) -> str:
    return svg(_SILHOUETTE, _SILHOUETTE, silhouette(_SILHOUETTE / 2, _SILHOUETTE / 2, outline, _SILHOUETTE))


def qr_code(address: str) -> str:
    """The code as an image, which a PDF holds only once. The sheet's own white space is its quiet zone."""
    return segno.make(address, micro=False).png_data_uri(scale=10, border=0)
