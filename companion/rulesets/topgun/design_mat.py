"""The designer's mat: its size, and planes and terrain placed by tapping it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import takewhile

from companion.rules import engine
from companion.rules.arrivals import HIDDEN, RESERVE
from companion.rules.charts import AIRCRAFT
from companion.rules.conditions import Planes
from companion.rules.missions import Mission, SpecialRule
from companion.rules.refusals import Refusal
from companion.rules.table import Table
from companion.rules.topgun.maneuvers import CEILING
from companion.rules.topgun.positions import starting, where
from companion.rules.topgun.positions.hexes import FACINGS, Hex, Position
from companion.rules.topgun.positions.mat import LARGEST, SMALLEST, Mat, Peak
from companion.rules.topgun.positions.words import place_in_words
from companion.rules.topgun.special_rules import Ground, Starts, mat_for
from companion.rulesets.design.form import TermForm
from companion.rulesets.design.vocabulary import TAPPED, Page
from companion.rulesets.design.words import Words, counted, series
from companion.rulesets.fields import Choice
from companion.rulesets.topgun import mat_art
from companion.rulesets.topgun.mat_fields import HexField, facing_field
from companion.rulesets.topgun.silhouettes import outline

_TERRAIN, _CLEAR = "terrain", "clear"
Places = Mapping[int, Position]


def _starters(mission: Mission, side: str) -> list[int]:
    """The numbers of a side's planes that begin on the mat, in the order of its `Starts.places`."""
    return [
        number
        for number, entry in enumerate(mission.forces, 1)
        if entry.side == side and not (entry.options.get(RESERVE) or entry.options.get(HIDDEN))
    ]


def _placing_rule(mission: Mission, side: str) -> Starts | None:
    return next((rule for rule in mission.rules_of(Starts) if rule.planes.side == side), None)


def _with_rule(mission: Mission, old: SpecialRule | None, new: SpecialRule) -> Mission:
    rules = [new if rule is old else rule for rule in mission.special_rules]
    return replace(mission, special_rules=tuple(rules if old else [*rules, new]))


def _with_places(mission: Mission, side: str, places: Places) -> Mission:
    """Any plane that has no place, and those after it, take the usual ones."""
    listed = tuple(places[number] for number in takewhile(places.__contains__, _starters(mission, side)))
    old = _placing_rule(mission, side)
    if not (old or listed):
        return mission
    return _with_rule(mission, old, replace(old or Starts(Planes(side=side)), places=listed))


def _with_mat(mission: Mission, mat: Mat) -> Mission:
    if mat == mat_for(mission):
        return mission
    return _with_rule(mission, mission.rule_of(Ground), Ground(mat.columns, mat.rows, mat.peaks))


def keep_places(before: Mission, after: Mission, numbers: Mapping[int, int]) -> Mission:
    """Leave each plane where it was put, whichever others come and go and whatever the mat's size."""
    for side in before.sides:
        rule, starters = _placing_rule(before, side.key), _starters(before, side.key)
        was, now = mat_for(before), mat_for(after)
        unchanged = len(before.forces) == len(after.forces) and starters == _starters(after, side.key)
        if rule is None or (unchanged and (was.columns, was.rows) == (now.columns, now.rows)):
            continue
        places = {
            numbers[number]: starting.about_the_middle(place, was, now)
            for number, place in zip(starters, rule.places, strict=False)
            if number in numbers
        }
        after = _with_places(after, side.key, places)
    return after


def from_table(mission: Mission, view: Table) -> Mission:
    """The mission with the radar's mat, and each plane where it began."""
    if not where.tracked(view):
        return mission
    began = {}
    for plane in view.planes:
        trail = where.trail_of(plane, 1)
        if place := trail.flight.start if trail else where.position_of(plane) if view.turn == 1 else None:
            began[plane.number] = place
    mission = _with_mat(mission, where.mat_of(view))
    for side in mission.sides:
        mission = _with_places(mission, side.key, began)
    return mission


def _laid_out(words: Words, mission: Mission) -> Table | None:
    """The radar's set-up for the mission, or None while it has no planes or cannot start."""
    try:
        switches = {*mission.switches_on, "radar"}
        return engine.start(words.ruleset.rulebook, mission, charts=words.charts, switches=switches)
    except Refusal:
        return None


def _places(words: Words, mission: Mission) -> Places:
    table = _laid_out(words, mission)
    return where.on_mat(table) if table else {}


def _picture(words: Words, mission: Mission, chosen: object) -> str:
    mat, places, sides = mat_for(mission), _places(words, mission), [side.key for side in mission.sides]
    frame = mat_art.Frame.whole(mat).widened(mat_art.HEX // 2)
    parts = [mat_art.ground(mat, frame, numbered=False, heights="elevation" in mission.switches_on)]
    for number, place in places.items():
        entry = words.forces[number - 1]
        side = sides.index(entry.side)
        shape = outline(words.charts[AIRCRAFT][entry.type])
        down = 76 if place.row < mat.rows - 1 else -44
        parts += [mat_art.cells([place.hex], opacity=0.5) if number == chosen else ""]
        parts += [mat_art.jet(place, shape, side, size=1.3), mat_art.tag(place, str(number), side, size=44, down=down)]
    return mat_art.picture(frame, *parts, label="The mat, with north at the top")


def _ask_places(form: TermForm, old: Mission) -> Mission:
    words, mat, places = form.words, mat_for(old), dict(_places(form.words, old))
    tools = [Choice(number, f"{number}. {words.forces[number - 1].name}") for number in places]
    tool = form.choice(
        "put", "A tap on the mat puts", [*tools, Choice(_TERRAIN, "Terrain"), Choice(_CLEAR, "No terrain")], ""
    )
    # The picture is drawn once the form is built, so it shows the tap.
    field = HexField("The mat", mat, lambda tapped: _picture(words, form.value, tool))
    field.required = False
    tapped: Hex | None = form.ask(TAPPED, field, "") or None
    if tool in places:
        was = places[tool]
        facing = form.ask(f"facing-{tool}", facing_field("Facing", was.facing), was.heading)
        places[tool] = (tapped or was.hex).facing(FACINGS.index(facing))
        return old if places[tool] == was else _with_places(old, old.forces[tool - 1].side, places)
    height = CEILING
    if tool == _TERRAIN and "elevation" in old.switches_on:
        height = form.number("height", "Up to level", CEILING, 1, CEILING)
    if tapped is None:
        return old
    peaks = [peak for peak in mat.peaks if peak.hex != tapped] + ([Peak(tapped, height)] if tool == _TERRAIN else [])
    mission = _with_mat(old, replace(mat, peaks=tuple(sorted(peaks))))
    if peaks and not mat.peaks and any(switch.key == _TERRAIN for switch in words.ruleset.switches_for(old)):
        mission = replace(mission, switches_on=mission.switches_on | {_TERRAIN})
    return mission


def _say_places(words: Words) -> str:
    places, peaks = _places(words, words.mission), mat_for(words.mission).peaks
    said = [f"{words.forces[number - 1].name} starts at {place_in_words(place)}." for number, place in places.items()]
    if len(peaks) > 6:
        return " ".join([*said, f"{counted(len(peaks), 'hex', 'hexes')} are terrain."])
    return " ".join(
        [*said, f"Terrain: {series(str(peak.hex) for peak in peaks)}." if peaks else "There is no terrain."]
    )


def _ask_size(form: TermForm, old: Mission) -> Mission:
    hint = "The planes keep their places about the middle. Terrain that falls off the mat is dropped."
    mat = Mat(
        columns=form.required_number("columns", "Columns", mat_for(old).columns, SMALLEST, LARGEST),
        rows=form.required_number("rows", "Rows", mat_for(old).rows, SMALLEST, LARGEST, hint),
    )
    return _with_mat(old, replace(mat, peaks=tuple(peak for peak in mat_for(old).peaks if mat.holds(peak.hex))))


def say_size(words: Words) -> str:
    mat = mat_for(words.mission)
    home = f"The south edge belongs to {words.the_side(words.first_side)}."
    return f"The mat has {mat.columns} columns and {mat.rows} rows. {home}"


def objections(words: Words) -> Iterator[str]:
    if table := _laid_out(words, words.mission):
        yield from (f"The places on the mat break the set-up. {why}" for why in starting.objections(table))


PAGES = (
    Page("places", "Planes and terrain", _ask_places, _say_places, live=True),
    Page("mat", "The mat's size", _ask_size, say_size),
)
