"""The forms for the mat, for putting a plane on it, and for overruling the radar."""

from collections.abc import Sequence
from typing import Any

from django import forms

from companion.rules.pieces import Plane
from companion.rules.topgun import edges, sheet
from companion.rules.topgun.maneuvers import CEILING
from companion.rules.topgun.positions import findings, moving, starting, where
from companion.rules.topgun.positions.hexes import FACINGS, Hex, Position
from companion.rules.topgun.positions.mat import LARGEST, SMALLEST
from companion.rules.topgun.sheet import CONTROL, SET_UP
from companion.rulesets.drawing import JET
from companion.rulesets.fields import Chips, Choice, Number, Toggle, only, plane_choices
from companion.rulesets.forms import ActionForm, ConfirmForm
from companion.rulesets.topgun import mat_art, radar_picture
from companion.rulesets.topgun.mat_fields import HexField, facing_field
from companion.rulesets.topgun.silhouettes import outline

# With more planes than this, their chips would push the mat off the screen.
FEW = 4
_ANSWERS = ((True, "Yes"), (False, "No"))


class MatForm(ActionForm):
    """A form in which a hex is tapped on the radar, close up or on the whole mat."""

    def add_hex(self, name: str, label: str, initial: Hex | None, whole: bool, open_hexes: Sequence[Hex] = ()) -> Any:
        table = self.table

        def draw(chosen: Hex | None) -> str:
            near = [place for place in (initial, chosen, *open_hexes) if place]
            close_up = near and not self.cleaned_data.get("whole")
            frame = radar_picture.frame_about(table, near, 3, 9) if close_up else radar_picture.whole_mat(table)
            under = mat_art.cells(open_hexes, "open") + mat_art.cells([chosen] if chosen else [], "chosen")
            return radar_picture.picture(table, frame, under, label="The mat")

        self.add("whole", Toggle("Whole mat", whole))
        likely = open_hexes or ([initial] if initial else [])
        return self.add(name, HexField(label, where.mat_of(table), draw, initial, likely))

    def add_place(self, usual: Position, shape: str, whole: bool, open_hexes: Sequence[Hex] = ()) -> None:
        """A program may give the hex and the facing together, as the rules take them: at=1010NE."""
        if at := self.data.get("at", "").strip():
            self.data["hex"], self.data["facing"] = at[:4], at[4:]
        self.add_hex("hex", "Tap its hex", usual.hex, whole, open_hexes)
        label = "Tap the way that it faces" if self.submitted_by else "Facing"
        turned = radar_picture.upside_down(self.table)
        self.add("facing", facing_field(label, usual.facing, shape, turned, submits=bool(self.submitted_by)))

    def choices(self) -> dict[str, Any]:
        chosen = {name: value for name, value in self.cleaned_data.items() if name != "whole"}
        if "hex" in chosen:
            chosen["at"] = str(chosen.pop("hex").facing(FACINGS.index(chosen.pop("facing"))))
        return chosen


class PlaceForm(MatForm):
    submitted_by = "facing"
    resets = {"target": ("hex", "facing", "level")}

    def build(self) -> None:
        table, planes = self.table, moving.placeable(self.table)
        number = self.add("target", Chips("Plane", plane_choices(planes), only(planes)))
        self.chosen = table.plane(number) if number else None
        if self.chosen is None:
            return
        if len(planes) > FEW:
            self.fields["target"].widget = forms.HiddenInput()
        if "level" in self.chosen.tracks:
            self.add("level", Number("Level", 1, CEILING, self.chosen.count("level") or None))
        last = where.position_of(self.chosen)
        assert last is not None
        usual = where.mat_of(table).nearest(last.hex).facing(last.facing)
        self.add_place(usual, outline(self.chosen.type), whole=table.phase == SET_UP)
        self.fields["hex"].label = f"Tap the hex where {self.chosen} is"
        if self.chosen in where.unmoved(table):
            note = "This counts as its move. If it has yet to fly this turn, tap Plot on its card afterwards."
            self.fields["facing"].help_text = note


class AppearForm(MatForm):
    confirm = "Confirm"

    def hidden(self) -> Plane | None:
        return self.plane

    def build(self) -> None:
        if not where.tracked(self.table):
            return
        plane, mat = self.hidden(), where.mat_of(self.table)
        places = [place.hex for place in starting.hiding_places(self.table, plane)] if plane else []
        usual = starting.usual_hiding_place(self.table, plane) if plane else mat.middle.facing(0)
        self.add_place(usual, outline(plane.type) if plane else JET, whole=not places, open_hexes=places)
        self.fields["hex"].label = "Tap a shaded hex" if places else "Tap any hex"


class AppearOnPaperForm(AppearForm):
    def hidden(self) -> Plane | None:
        """The host cannot see the plane. Any of its side would have the same places to appear in."""
        table = self.table
        sides = [seat.side for seat in table.seats if seat.on_paper and edges.unseen(table, seat.side)]
        return next((plane for plane in table.planes if plane.side in sides), None)


class TerrainForm(MatForm):
    confirm = "Mark it"

    def build(self) -> None:
        self.add_hex("at", "Tap a hex", None, whole=True)
        if self.table.charts.on("elevation"):
            label, heights = "Terrain up to level", [Choice(0, "Clear"), *range(1, CEILING + 1)]
        else:
            label, heights = "It is", [Choice(CEILING, "Terrain"), Choice(0, "Clear")]
        context = {"numbers": False}
        self.add("height", Number(label, 0, CEILING, CEILING, heights, context=context))
        self.fields["height"].help_text = "Mark one hex after another, and close this when you have done."

    def choices(self) -> dict[str, Any]:
        return super().choices() | {"at": str(self.cleaned_data["at"])}


class SizeMatForm(ActionForm):
    def build(self) -> None:
        mat = where.mat_of(self.table)
        for name, label, count in (
            ("columns", "Columns, from west to east", mat.columns),
            ("rows", "Rows, from one side's edge to the other's", mat.rows),
        ):
            self.add(name, Number(label, SMALLEST, LARGEST, count))
            self.fields[name].widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})

    @property
    def notice(self) -> str:
        limits = f"from {SMALLEST} to {LARGEST} each way"
        return f"Count whole hexes, {limits}, with flat sides to the north. The planes go back to their usual places."


class OverruleForm(ActionForm):
    resets = {"subject": ("target", "holds"), "kind": ("holds",), "target": ("holds",)}
    confirm = "Overrule"

    def build(self) -> None:
        table, planes, kinds = self.table, findings.subjects(self.table), findings.kinds(self.table)
        number = self.add("subject", Chips("Plane", plane_choices(planes), only(planes)))
        kind = self.add("kind", Chips("Finding", {kind: findings.FINDINGS[kind] for kind in kinds}, kinds[0]))
        if not (number and kind):
            return
        plane, target = table.plane(number), 0
        if kind != CONTROL:
            enemies = sheet.quarry(table, plane)
            notes = {True: "the radar says yes", False: "the radar says no"}
            choices = [
                Choice(each.number, each.name, notes[findings.stands(plane, kind, each.number)]) for each in enemies
            ]
            target = self.add("target", Chips("On", choices, only(enemies)))
        if target is not None:
            found = findings.stands(plane, kind, target)
            answers = [Choice(each, label, "as the radar has it" if each == found else "") for each, label in _ANSWERS]
            self.add("holds", Chips("On the table", answers, not found))

    @property
    def notice(self) -> str:
        return "For a shot, tap Fire on the plane's card. For an exit or a crash, put the plane where it really is."


class StartRadarForm(ConfirmForm):
    @property
    def notice(self) -> str:
        return "You put each plane where its miniature stands. From then on, every plane needs a plot each turn."


class DropRadarForm(ConfirmForm):
    @property
    def notice(self) -> str:
        return "The app forgets the places, and you judge arcs by eye again. Locks, gun tracking and tails stand."
