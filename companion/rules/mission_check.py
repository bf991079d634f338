"""Whether a mission can be played. The designer and the import both ask here, and take only one with no fault."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, is_dataclass, replace

from companion.rules import corrections, engine, own_types
from companion.rules.arrivals import HIDDEN, RESERVE, Arrival
from companion.rules.charts import AIRCRAFT, ChartError, Charts, Figure
from companion.rules.conditions import AllOf, AnyOf, Count, FoughtOut, Planes, Points, TurnReached
from companion.rules.lineup import named
from companion.rules.mission_limits import Fault, Part, Path, excesses, walk
from companion.rules.missions import Entry, Mission, OwnType, SpecialRule
from companion.rules.names import namesake, tidy
from companion.rules.outcomes import DRAW, Decided, LastSide
from companion.rules.pieces import Side
from companion.rules.refusals import Refusal
from companion.rules.rulebook import Rulebook
from companion.rules.scoring import VP, Bonus, Scoring, bonus_key, rows
from companion.rules.table import EVERYONE, Table

__all__ = ["Fault", "faults"]

_KEY = re.compile(r"[a-z0-9][a-z0-9_-]*")
# The members, of whatever term, that would leave a gap in a sentence if they were blank.
_WORDS = {"title", "reason", "text", "place", "who", "enemy", "whom"}
# Forms and addresses offer these beside the sides.
_NO_SIDES = (EVERYONE, corrections.DRAW, corrections.BY_THE_RULES)


def faults(rulebook: Rulebook, mission: Mission, charts: Charts | None = None) -> list[Fault]:
    """All that is wrong with the mission, each with its place. `charts` are the club's, by default the rulebook's."""
    # The other checks take it that nothing is huge.
    if found := list(excesses(mission)):
        return found
    review = _Review(rulebook, mission, charts or rulebook.charts)
    review.types()
    if review.found:
        return review.found
    review.outline()
    for part in walk(Part((), mission)):
        review.member(part)
        review.term(part)
    if not review.found:
        review.line_up()
    return review.found


@dataclass
class _Review:
    rulebook: Rulebook
    mission: Mission
    charts: Charts
    found: list[Fault] = field(default_factory=list)

    def require(self, holds: object, path: Path, why: str) -> None:
        if not holds:
            self.found.append(Fault(path, why))

    def one_of(self, path: Path, what: str, value: object, known: Collection[str]) -> None:
        choices = f"Choose from: {', '.join(filter(None, known))}." if any(known) else "There are none."
        self.require(value in known, path, f"There is no {what} “{value}”. {choices}")

    def each_once(self, what: str, values: Iterable[tuple[Path, str]]) -> None:
        seen: list[str] = []
        for path, value in values:
            self.require(value not in seen and not namesake(value, seen), path, f"Another {what} is “{value}” too.")
            seen.append(value)

    @contextmanager
    def trying(self, *path: str | int) -> Iterator[None]:
        try:
            yield
        except (Refusal, ChartError) as refused:
            self.found.append(Fault(path, str(refused)))

    def types(self) -> None:
        """Check the mission's own types, and lay them over the charts."""
        self.each_once("type", ((("types", at, "key"), own.key) for at, own in enumerate(self.mission.types)))
        for at, own in enumerate(self.mission.types):
            self._own_type(at, own)
        if not self.found:
            self.charts = own_types.charts_for(self.mission, self.charts)

    def _own_type(self, at: int, own: OwnType) -> None:
        before, columns = len(self.found), {column.key: column for column in self.charts[AIRCRAFT].columns}
        prefixed = own.key.startswith(own_types.PREFIX)
        self.require(prefixed, ("types", at, "key"), f"The key of a club's type starts with “{own_types.PREFIX}”.")
        self.require(tidy(own.title), ("types", at, "title"), "It cannot be blank.")
        missing = [key for key in columns if key not in own.figures]
        self.require(not missing, ("types", at, "figures"), f"There is no figure for {', '.join(missing)}.")
        for key, value in own.figures.items():
            self.one_of(("types", at, "figures", key), "column", key, columns)
            if key in columns:
                with self.trying("types", at, "figures", key):
                    columns[key].validate(value)
        if len(self.found) == before:
            with self.trying("types", at):
                own_types.charts_for(replace(self.mission, types=(own,)), self.charts)

    def outline(self) -> None:
        mission, switches = self.mission, [switch.key for switch in self.rulebook.switches]
        self.require(len(mission.sides) >= 2, ("sides",), "A mission needs at least two sides.")
        self.each_once("side", ((("sides", at, "key"), side.key) for at, side in enumerate(mission.sides)))
        self.each_once("side", ((("sides", at, "title"), side.title) for at, side in enumerate(mission.sides)))
        briefed = enumerate(mission.side_briefings)
        self.each_once("briefing's side", ((("side_briefings", at, "side"), each.side) for at, each in briefed))
        ladders = enumerate(mission.scoring.ladders)
        self.each_once("ladder's type", ((("scoring", "ladders", at, "type"), each.type) for at, each in ladders))
        self.each_once("bonus's key", (((*path, "key"), bonus.key) for path, bonus in self._bonuses()))
        for key in sorted(mission.switches or ()):
            self.one_of(("switches",), "switch", key, switches)
        for key in sorted(mission.switches_on):
            self.one_of(("switches_on",), "switch", key, [each.key for each in self.rulebook.switches_for(mission)])
        if mission.scoring.chart:
            of_vp = [chart.key for chart in self.charts if any(column.key == VP for column in chart.columns)]
            self.one_of(("scoring", "chart"), "chart of VP", mission.scoring.chart, of_vp)

    def member(self, part: Part) -> None:
        """Check a text by its member's name, which means the same in every term."""
        text, in_a_term = part.value, is_dataclass(part.parent) or hasattr(part.parent, "_fields")
        if not isinstance(text, str) or not in_a_term or (isinstance(part.parent, Planes) and not text):
            return
        if part.name == "side":
            self.one_of(part.path, "side", text, dict(self.mission.sides))
        elif part.name == "type":
            self.one_of(part.path, "aircraft type", text, [row.key for row in self.charts[AIRCRAFT]])
        elif part.name == "key":
            self.require(_KEY.fullmatch(text), part.path, "A key is made of small letters a to z, digits, - and _.")
        elif part.name in _WORDS:
            self.require(tidy(text), part.path, "It cannot be blank.")

    def term(self, part: Part) -> None:
        path = part.path
        match part.value:
            case Planes() as planes:
                self._planes(path, planes)
            case Side(key=key):
                self.require(key not in _NO_SIDES, (*path, "key"), f"A side cannot be called “{key}”.")
            case LastSide(state=state):
                self.one_of((*path, "state"), "state", state, self.rulebook.state)
            case Decided(winner=winner):
                self.one_of((*path, "winner"), "side", winner, [*dict(self.mission.sides), DRAW])
            case TurnReached(turn=turn):
                self.require(turn >= 1, (*path, "turn"), "Turns count from 1.")
            case Count(at_least=int(least), at_most=int(most)) | Points(at_least=int(least), at_most=int(most)):
                self.require(least <= most, path, f"Nothing is at least {least} and at most {most}.")
            case AllOf(conditions=conditions) | AnyOf(conditions=conditions):
                self.require(conditions, (*path, "conditions"), "It needs at least one condition.")
            case Figure(value=value):
                self.require(type(value) is int and value >= 0, (*path, "value"), "VP must be a whole number from 0.")
            case Arrival():
                for inner in walk(part):
                    why = "An arrival cannot wait until the fight is fought out, since the fight waits for arrivals."
                    self.require(not isinstance(inner.value, FoughtOut), inner.path, why)
            case SpecialRule() as rule:
                self.one_of(path, "special rule", rule.kind, [each.kind for each in self.rulebook.special_rules])
                self.found += [Fault((*path, name), why) for name, why in rule.faults()]

    def _planes(self, path: Path, planes: Planes) -> None:
        for at, state in enumerate(planes.states):
            self.one_of((*path, "states", at), "state", state, self.rulebook.state)
        if self.mission.free:
            return
        if planes.name:
            self.one_of((*path, "name"), "plane named", planes.name, [entry.name for entry in self.mission.forces])
        count = len(self.mission.forces)
        self.require(planes.number <= count, (*path, "number"), f"The line-up has no plane {planes.number}.")

    def line_up(self) -> None:
        """Check each plane's options, and then start the game, which is the last word."""
        forces = self.mission.forces
        for at, entry in enumerate(forces):
            with self.trying("forces", at, "options"):
                self._options(("forces", at, "options"), entry)
        names = enumerate(named(forces, self.charts))
        self.each_once("plane's name", ((("forces", at, "name"), entry.name) for at, entry in names))
        if forces and not self.found:
            with self.trying():
                self._bonus_keys(engine.start(self.rulebook, self.mission, charts=self.charts))

    def _bonuses(self) -> list[tuple[Path, Bonus]]:
        return [(part.path, part.value) for part in walk(Part((), self.mission)) if isinstance(part.value, Bonus)]

    def _bonus_keys(self, table: Table) -> None:
        """A score is known by its key, so a bonus cannot share one with a score that the game itself gives."""
        bare, plane = Mission("", "", "", self.mission.sides), table.planes[0]
        taken = self.rulebook.earned(replace(table, own_mission=bare), plane)
        rungs = {key for key, _, _ in rows(Scoring(self.mission.scoring.ladders))}
        for path, bonus in self._bonuses():
            why = f"The game itself gives a score called “{bonus.key}”. Choose another key."
            self.require(bonus_key(bonus, plane) not in taken and bonus.key not in rungs, (*path, "key"), why)

    def _options(self, path: Path, entry: Entry) -> None:
        type = self.charts[AIRCRAFT][entry.type]
        usual = self.rulebook.options(self.charts, self.mission, type, {})
        known = sorted({*usual, *self.rulebook.more_options, RESERVE, *([HIDDEN] if self.rulebook.ambushes else [])})
        for name in entry.options:
            self.one_of((*path, name), "option", name, known)
        self.require(isinstance(entry.options.get(RESERVE, False), bool), (*path, RESERVE), "It must be yes or no.")
        self.rulebook.options(self.charts, self.mission, type, entry.options)
