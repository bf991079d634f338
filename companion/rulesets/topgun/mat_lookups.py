"""The lookups that work from positions: where a move ends, what a plane can do to a target, and the bandit's plot."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, ClassVar

from django import forms

from companion.rules.bandits import GRADES
from companion.rules.charts import Charts
from companion.rules.odds import Reading, at_least
from companion.rules.sources import Source, weakest
from companion.rules.topgun.bandit import duel
from companion.rules.topgun.maneuvers import FASTEST, Plot
from companion.rules.topgun.positions import sight
from companion.rules.topgun.positions.flight import Flight, fly
from companion.rules.topgun.positions.hexes import NORTH, SOUTH, Hex, Position
from companion.rules.topgun.positions.mat import COLUMNS, LARGEST, ROWS, Mat
from companion.rules.topgun.positions.words import move_in_words, place_in_words
from companion.rules.topgun.sheet import SCHOOL_MISSILES
from companion.rulesets.base import Lookup
from companion.rulesets.drawing import JET
from companion.rulesets.fields import Chips, Choice, Number, Toggle
from companion.rulesets.forms import LookupForm
from companion.rulesets.measures import Count
from companion.rulesets.topgun import mat_art
from companion.rulesets.topgun.lookup_fields import PositionField, chart_of_maneuvers, last_move

HIGHEST_SEED = 999_999
ANY_SPEED = "any"
# In place of a seed.
FRESH: Any = ""
_FOLDED = ("columns", "rows", "seed")
_NUMBERS_ON_AN_EDGE = 14


class MatForm(LookupForm):
    """One mat, on which a tap places whichever of its planes is chosen."""

    layout, redrawn = "topgun/mat_lookup.html", "topgun/lookup_mat.html"
    # Each plane's field, with its label.
    planes: ClassVar[dict[str, str]]

    def build(self) -> None:
        sizes = {"columns": Count("Columns", COLUMNS, 1, LARGEST), "rows": Count("Rows", ROWS, 1, LARGEST)}
        self.fields |= sizes
        self.mat = Mat(LARGEST, LARGEST)
        # A bad size is the only fault reported: no plane is then held to be off the mat.
        with suppress(forms.ValidationError):
            columns, rows = (field.clean(self.data.get(name)) for name, field in sizes.items())
            self.mat = Mat(columns, rows)
        for (name, label), facing in zip(self.planes.items(), (NORTH, SOUTH), strict=False):
            self.add(name, PositionField(label, self.mat, facing))
        self.add_others()

    def add_others(self) -> None:
        """Add the fields besides the mat's and the positions."""

    def known(self, name: str) -> Any:
        """A field's value, or None while it is missing or wrong."""
        self.is_valid()
        return self.cleaned_data.get(name)

    @property
    def positions(self) -> list[forms.BoundField]:
        return [self[name] for name in self.planes]

    @property
    def others(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in (*self.planes, *_FOLDED)]

    @property
    def folded(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in _FOLDED]

    @property
    def picture(self) -> str:
        frame = mat_art.Frame.whole(self.mat)
        margin, size = frame.span // 22, max(1, frame.span / 900)
        placed = [(side, label, self.known(name)) for side, (name, label) in enumerate(self.planes.items())]
        parts = [mat_art.ground(self.mat, frame, numbered=False), *self._edge_numbers(margin), *self.findings(size)]
        for side, label, position in placed:
            if position:
                parts.append(mat_art.jet(position, JET, side, size))
                parts.append(mat_art.tag(position, label, side, 0.8 * margin, down=1.4 * margin))
        words = "".join(f" {label}: {place_in_words(position)}." for _, label, position in placed if position)
        return mat_art.picture(frame.widened(margin), *parts, label=f"The mat.{words}")

    def _edge_numbers(self, margin: int) -> Iterator[str]:
        every, size = 1 + max(self.mat.columns, self.mat.rows) // _NUMBERS_ON_AN_EDGE, 0.62 * margin
        top, left = mat_art.HALF - margin // 4, mat_art.COLUMN - mat_art.RADIUS - margin // 2
        columns, rows = range(1, self.mat.columns + 1, every), range(1, self.mat.rows + 1, every)
        figures = [(mat_art.centre(Hex(column, 1))[0], top, column) for column in columns]
        figures += [(left, mat_art.centre(Hex(1, row))[1] + margin // 5, row) for row in rows]
        for x, y, number in figures:
            yield f'<text x="{x}" y="{y}" font-size="{size:.0f}" fill="var(--ink)">{number:02d}</text>'

    def findings(self, size: float) -> Iterator[str]:
        """What the picture shows of the answer. `size` is that of its planes, in hexes."""
        yield from ()


def _flown(flight: Flight, size: float) -> Iterator[str]:
    yield mat_art.cells([flight.end.hex], "chosen")
    yield mat_art.trail(flight, 0, width=6 * size)
    yield mat_art.jet(flight.end, JET, 0, size)


def _move_told(flight: Flight, plot: Plot, charts: Charts, mat: Mat) -> str:
    edge = mat.edge_left_by(flight.hexes)
    end = f"off the mat by its {edge} edge" if edge else f"to {place_in_words(flight.end)}"
    return f"{move_in_words(plot, charts).capitalize()}, {end}."


class MoveForm(MatForm):
    planes = {"plane": "Plane"}

    def add_others(self) -> None:
        # The page has a chip for the code and another for its stack.
        with suppress(ValueError):
            plot = Plot.read(self.data.get("code", ""))
            self.data["code"], self.data["stack"] = plot.code, plot.stack or self.data.get("stack", "")
        self.add("stack", Chips("Stack", {"": "None", "R": "R", "W": "W"}, ""))
        self.add("code", chart_of_maneuvers("Maneuver", self.charts))

    def findings(self, size: float) -> Iterator[str]:
        if self.known("plane") and self.known("code"):
            plot = self.known("code")._replace(stack=self.known("stack") or "")
            yield from _flown(fly(self.known("plane"), plot, self.charts), size)


def move(charts: Charts, columns: int, rows: int, plane: Position, code: Plot, stack: str) -> Reading:
    mat, plot = Mat(columns, rows), code._replace(stack=stack)
    flight = fly(plane, plot, charts)
    stays = mat.holds(flight.end.hex)
    return Reading(
        headline=place_in_words(flight.end) if stays else "Off the mat",
        data={"to": str(flight.end) if stays else None},
        source=charts["maneuvers"][plot.code].source(),
        notes=(f"{plot}: {_move_told(flight, plot, charts, mat)}",),
    )


class SightForm(MatForm):
    planes = {"plane": "Plane", "target": "Target"}

    def findings(self, size: float) -> Iterator[str]:
        if plane := self.known("plane"):
            for weapon in ("missile", "gun"):
                yield mat_art.cells(filter(self.mat.holds, sight.arc_numbers(plane, weapon, self.charts)), opacity=0.25)


_FINDINGS = {
    "tailing": "The plane can tail the target.",
    "ir_zone": "It is in the target's IR zone.",
    "jet_wash": "It must roll for jet wash.",
    "collision": "It is a near collision.",
}


def _source_of(seen: sight.Sight, plane: Position, target: Position, charts: Charts) -> Source:
    """That there is no shot rests on the whole of the arc."""
    arc = charts["firing-arc"]
    sources = [arc[seen.arc_hex].source(), seen.angle.source] if seen.arc_hex else [row.source() for row in arc]
    if seen.ir_zone:
        sources.append(charts["zones"][sight.chart_key(target.offset_of(plane.hex))].source())
    return weakest(*sources)


def sighting(charts: Charts, columns: int, rows: int, plane: Position, target: Position) -> Reading:
    seen = sight.sight(plane, target, charts)
    angle, numbers = int(seen.angle.value), {"gun": seen.gun or None, "missile": seen.missile or None}
    holds = {name: getattr(seen, name) for name in _FINDINGS}
    in_arc = {weapon: number for weapon, number in numbers.items() if number}
    needs = [
        f"the {weapon} needs {number + angle}" if at_least(number + angle) else f"the {weapon} cannot hit"
        for weapon, number in in_arc.items()
    ]
    reach = f"Range {seen.range}." + (f" With the angle, {angle:+d}, {' and '.join(needs)}." if needs else "")
    found = " ".join(words for name, words in _FINDINGS.items() if holds[name])
    return Reading(
        headline=", ".join(f"{weapon} {number}" for weapon, number in in_arc.items()).capitalize() or "No shot",
        data={"range": seen.range, **numbers, "angle": angle, **holds},
        source=_source_of(seen, plane, target, charts),
        notes=(reach, found or "No tailing, IR zone, jet wash or near collision."),
    )


class BanditForm(MatForm):
    planes = {"plane": "Bandit", "enemy": "Enemy"}

    def add_others(self) -> None:
        speeds = [
            *(Choice(speed, str(speed)) for speed in range(1, FASTEST + 1)),
            Choice(ANY_SPEED, "Any speed", "first turn"),
        ]
        for prefix, whose in (("", "Bandit's"), ("enemy_", "Enemy's")):
            self.add(f"{prefix}speed", Chips(f"{whose} speed", speeds, context={"numbers": True}))
        self.add("grade", Chips("Grade", {grade: grade.title() for grade in reversed(GRADES)}, GRADES[-1]))
        for prefix, whose in (("", "Bandit's"), ("enemy_", "Enemy's")):
            self.add(f"{prefix}top_end", Number(f"{whose} Top End", 1, FASTEST, FASTEST))
            self.add(f"{prefix}missiles", Number(f"{whose} missiles", 0, SCHOOL_MISSILES, SCHOOL_MISSILES))
            self.add(f"{prefix}last", last_move(f"{whose} last move", self.data.get(f"{prefix}last", "")))
            self.add(f"{prefix}no_r", Toggle(f"{whose} R turns lost"))
        seeds: list[int | Choice] = [Choice(FRESH, "Fresh"), *range(1, 7)]
        self.add("seed", Number("Seed", 0, HIGHEST_SEED, FRESH, seeds, "The same seed gives the same plot."))

    def clean_seed(self) -> int:
        """Drawn here if it was left out, so that the picture and the words are of the same plot."""
        seed = self.cleaned_data["seed"]
        return secrets.randbelow(HIGHEST_SEED + 1) if seed == FRESH else int(seed)

    def findings(self, size: float) -> Iterator[str]:
        # A half-filled form counts as valid once the page has dropped its "required" errors.
        if self.is_valid() and self.cleaned_data.keys() == self.fields.keys():
            plot = _choice(self.charts, self.cleaned_data).plot
            yield from _flown(fly(self.cleaned_data["plane"], plot, self.charts), size)


def _duellist(position: Position, asked: Mapping[str, Any], prefix: str) -> duel.Duellist:
    speed = asked[f"{prefix}speed"]
    return duel.Duellist(
        position=position,
        speed=0 if speed == ANY_SPEED else speed,
        top_end=asked[f"{prefix}top_end"],
        missiles=asked[f"{prefix}missiles"],
        no_r=asked[f"{prefix}no_r"],
        last=asked[f"{prefix}last"],
    )


def _choice(charts: Charts, asked: Mapping[str, Any]) -> duel.Choice:
    plane, enemy = _duellist(asked["plane"], asked, ""), _duellist(asked["enemy"], asked, "enemy_")
    return duel.choose(charts, Mat(asked["columns"], asked["rows"]), plane, enemy, asked["grade"], asked["seed"])


def bandit(charts: Charts, **asked: Any) -> Reading:
    plot, why = _choice(charts, asked)
    flight, mat = fly(asked["plane"], plot, charts), Mat(asked["columns"], asked["rows"])
    return Reading(
        headline=f"It plots {plot}",
        data={"plot": str(plot), "why": why},
        source=charts["maneuvers"][plot.code].source(),
        notes=(_move_told(flight, plot, charts, mat), why),
    )


MAT_LOOKUPS = (
    Lookup("move", "Where a move ends", MoveForm, move),
    Lookup("sight", "Arcs and zones", SightForm, sighting),
    Lookup("bandit", "The bandit's plot", BanditForm, bandit),
)
