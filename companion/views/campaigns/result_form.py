"""The form for a game played on paper, which also corrects any result."""

from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.core.exceptions import BadRequest

from companion.ledger import reports
from companion.ledger.kinds import kind_of
from companion.ledger.names import LONGEST_TITLE, Hangar, key_of
from companion.ledger.reports import Report, ReportedSortie, leader, outcome_for
from companion.ledger.skills import Skills, has_skill
from companion.models import Campaign
from companion.rules.pieces import Fate
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from companion.rulesets.fields import Chips
from companion.rulesets.forms import ChipForm, as_query
from companion.views.access import whole_number
from companion.views.campaigns.common import Day, Name, reason_field
from companion.views.campaigns.desk_fields import Whole

BY_VP, DRAWN, AS_BEFORE = "vp", "draw", "same"
_CELLS = ("player", "pilot", "aircraft", "kills", "vp", "fate", "skill_points", "level", "plane")


def _sides(report: Report) -> dict[str, list[ReportedSortie]]:
    sides: dict[str, list[ReportedSortie]] = {}
    for sortie in report.sorties:
        sides.setdefault(sortie.side, []).append(sortie)
    return sides


def _winner(report: Report) -> str:
    """The choice that gives the report's outcomes. "Most VP" comes first, so that the result follows a new score."""
    sides = _sides(report)
    ahead = leader({side: sum(sortie.vp for sortie in sorties) for side, sorties in sides.items()})
    ways = {BY_VP: ahead} if ahead or report.stage else {}
    ways |= {DRAWN: "", **{str(place): side for place, side in enumerate(sides)}}
    fits = (way for way, side in ways.items() if all(f.outcome == outcome_for(f.side, side) for f in report.sorties))
    return next(fits, AS_BEFORE)


def filled_in(report: Report, skills: Skills) -> dict[str, Any]:
    """The report as the form would send it. Skill points that follow from the rest are left blank, to follow again."""
    sides = _sides(report)
    data: dict[str, Any] = {"date": report.date.isoformat(), "rules": report.rules}
    data["title"] = report.stage or report.title
    data["shape"] = " ".join([str(len(sorties)) for sorties in sides.values()] + ["1"] * (2 - len(sides)))
    if all(sortie.outcome for sortie in report.sorties):
        data["winner"] = _winner(report)
    for place, (side, sorties) in enumerate(sides.items()):
        data[f"side_{place}"] = side
        for row, sortie in enumerate(sorties):
            cells = sortie._asdict() | {"kills": sortie.kills or None, "vp": sortie.vp or None}
            if sortie.skill_points == skills.earned_by(report.rules, sortie):
                cells["skill_points"] = None
            data |= {f"{name}_{place}_{row}": cells[name] for name in _CELLS if cells[name] is not None}
    return data


def figure_field(label: str, low: int, high: int, blank: str = "0") -> forms.IntegerField:
    field = Whole(label, low, high)
    field.widget.attrs["placeholder"] = blank
    return field


class ResultForm(ChipForm):
    """`shape` holds each side's number of rows. `do` adds a row to a side, or a side, instead of saving."""

    def __init__(self, data: Mapping[str, Any], campaign: Campaign, before: Report | None = None) -> None:
        self.campaign, self.before = campaign, before
        self.kind = kind_of(campaign)
        query = as_query(data)
        # A set mission is chosen by its stage, but a program may still send its title.
        title = query.get("title", "")
        if title not in map(str, self.kind.missions) and (stage := self.kind.stage_named(title)):
            query["title"] = str(stage)
        self.shape = [whole_number(rows) for rows in query.get("shape", "").split()]
        if len(self.shape) < 2 or min(self.shape) < 1 or sum(self.shape) > reports.MOST_FLIGHTS + 1:
            raise BadRequest("This form is damaged. Open it again.")
        verb, _, subject = query.get("do", "").partition(" ")
        # With `preview` it is only drawn again, as when a draft comes back.
        self.growing = verb in ("row", "side") or "preview" in query
        self.room = sum(self.shape) < reports.MOST_FLIGHTS
        if self.room and verb == "side":
            self.shape.append(1)
        elif self.room and verb == "row" and 0 <= (place := whole_number(subject)) < len(self.shape):
            self.shape[place] += 1
        super().__init__(query)

    def build(self) -> None:
        self.add("date", Day())
        if self.kind.missions:
            self.add("title", Chips("Mission", {stage: mission.title for stage, mission in self.kind.missions.items()}))
        else:
            self.add("title", Name("Name of the game", required=True, among="titles", longest=LONGEST_TITLE))
        self.game = self.add("rules", Chips("Rules", {key: ruleset.title for key, ruleset in RULESETS.items()})) or ""
        names = [self.add(f"side_{place}", Name("Side")) for place in range(len(self.shape))]
        for place, rows in enumerate(self.shape):
            for row in range(rows):
                self._add_row(f"_{place}_{row}")
        ways = {str(place): name or f"Side {place + 1}" for place, name in enumerate(names)}
        ways |= {DRAWN: "A draw", BY_VP: "Most VP"}
        if self.before and _winner(self.before) == AS_BEFORE:
            ways[AS_BEFORE] = "As before"
        self.add("winner", Chips("Winner", ways, BY_VP if self.kind.missions and not self.kind.club_made else None))
        if self.before:
            self.add("reason", reason_field())

    def _add_row(self, suffix: str) -> None:
        fates = [(fate.value, fate.capitalize()) for fate in Fate]
        cells = (
            Name("Player", among="players"),
            Name("Call sign", among="pilots"),
            Name("Aircraft", among="aircraft"),
            figure_field("Kills", 0, reports.MOST_KILLS),
            figure_field("VP", -reports.MOST_VP, reports.MOST_VP),
            forms.ChoiceField(label="Fate", choices=fates, required=False),
            figure_field("Skill points", 0, reports.MOST_SKILL_POINTS, "as earned"),
            figure_field("Level", 0, reports.HIGHEST_LEVEL, "as due" if self.kind.carried_skill else ""),
            figure_field("Plane", 0, reports.MOST_FLIGHTS),
        )
        hidden = {"plane"} if self.before and has_skill(self.game) else {"level", "plane", "skill_points"}
        for name, field in zip(_CELLS, cells, strict=True):
            if name in hidden:
                field.widget = forms.HiddenInput()
            self.add(name + suffix, field)

    def sides(self) -> list[tuple[Any, list[list[Any]]]]:
        """For each side, the field for its name and the fields of each of its rows."""
        return [
            (self[f"side_{place}"], [[self[f"{name}_{place}_{row}"] for name in _CELLS] for row in range(rows)])
            for place, rows in enumerate(self.shape)
        ]

    def _sorties(self, place: int, hangar: Hangar) -> Iterator[ReportedSortie]:
        data = self.cleaned_data
        for row in range(self.shape[place]):
            cells = {name: value for name in _CELLS if (value := data[f"{name}_{place}_{row}"]) not in (None, "")}
            if any(cells.get(name) for name in ("player", "pilot", "aircraft", "kills", "vp")):
                sortie = ReportedSortie(data[f"side_{place}"], "", **cells)
                if not sortie.pilot and self._had_a_pilot(place, row):
                    # Skill and level were the pilot's, and a wingman has neither.
                    sortie = sortie._replace(skill_points=None, level=None)
                yield sortie._replace(aircraft=hangar.title(self.game, sortie.aircraft) or sortie.aircraft)

    def _had_a_pilot(self, place: int, row: int) -> bool:
        sides = list(_sides(self.before).values()) if self.before else []
        return place < len(sides) and row < len(sides[place]) and bool(sides[place][row].pilot)

    def report(self) -> Report:
        """The game as the valid form tells it. Raises Refusal."""
        data, hangar, sides = self.cleaned_data, Hangar(), {}
        for place in range(len(self.shape)):
            name, sorties = data[f"side_{place}"], list(self._sorties(place, hangar))
            if not name and (sorties or data["winner"] == str(place)):
                raise Refusal(f"Give side {place + 1} a name.")
            if name:
                sides[place] = sorties or [ReportedSortie(name, "")]
        if len({key_of(sorties[0].side) for sorties in sides.values()}) < len(sides):
            raise Refusal("Two sides have the same name. Give each its own.")
        outcomes = self._outcomes(sides)
        told = tuple(sortie._replace(outcome=outcomes[place]) for place, own in sides.items() for sortie in own)
        if mission := self.kind.missions.get(data["title"]):
            return Report(data["date"], mission.title, self.game, told, stage=data["title"], mission=mission.key)
        return Report(data["date"], data["title"], self.game, told)

    def _outcomes(self, sides: Mapping[int, list[ReportedSortie]]) -> dict[int, str]:
        winner = self.cleaned_data["winner"]
        if winner == AS_BEFORE and self.before:
            before = dict(enumerate(sorties[0].outcome for sorties in _sides(self.before).values()))
            return {place: before.get(place, reports.LOSS) for place in sides}
        if winner == BY_VP:
            winner = leader({str(place): sum(sortie.vp for sortie in own) for place, own in sides.items()})
        return {place: outcome_for(str(place), "" if winner == DRAWN else winner) for place in sides}
