"""The forms that change a jetcopter's own sheet: set-up, flying, criticals and landing."""

from typing import Any

from companion.rules.jetcopter import criticals, flight, gunnery, sheet
from companion.rules.jetcopter.charts import ALTITUDES, CREWS, SEATS, effect, signed
from companion.rules.jetcopter.criticals import AS_FOR_CARS, PLACES, WOUNDS
from companion.rules.jetcopter.gunnery import CARGO, FACES
from companion.rules.jetcopter.sheet import (
    BOMBS,
    FASTEST,
    FORCED,
    GEAR,
    MOST_STORES,
    NONE,
    PASSIVES,
    POINTS,
    ROTOR_HITS,
    ROTORS,
    SEVERE,
    SLOTS,
    VERTICAL,
)
from companion.rules.odds import total
from companion.rules.pieces import Plane
from companion.rules.sources import Source
from companion.rules.table import Table
from companion.rulesets.fields import Chips, Choice, ManyChips, Number, Toggle
from companion.rulesets.forms import ActionForm, EntryForm
from companion.rulesets.jetcopter.fields import altitude_field, armour_field, note_field

STARTING_SPEED = 60


class JetcopterForm(EntryForm):
    def build(self) -> None:
        type = self.type
        self.add("altitude", altitude_field("Starting altitude", "low"))
        self.add("speed", Number("Starting speed, mph", 0, FASTEST, STARTING_SPEED, range(0, 140, 10)))
        self.add(
            "crew", Number(f"Crew, with the driver{type.source('crew').mark}", CREWS[0], CREWS[-1], type.whole("crew"))
        )
        weapons = {NONE: "None", **{row.key: row.title for row in self.charts["weapons"]}}
        for slot in SLOTS:
            usual, source = type.figures["weapon"] if slot == SLOTS[0] else (NONE, Source.PRINTED)
            self.add(f"weapon_{slot}", Chips(f"Weapon {slot}{source.mark}", weapons, usual))
            self.add(f"mount_{slot}", Chips(f"Mount {slot}", {r.key: r.title for r in self.charts["arcs"]}, "front"))
        for face in FACES:
            label = f"{face.title()} armour{type.source('armour').mark}"
            self.add(f"armour_{face}", armour_field(label, type.whole("armour")))
        for store in (BOMBS, *PASSIVES):
            self.add(store, Number(store.title(), 0, MOST_STORES, 0))
        self.add("cargo", Chips("Slung cargo", {NONE: "None", **{r.key: r.title for r in self.charts["cargo"]}}, NONE))


def handicaps(table: Table, plane: Plane) -> list[str]:
    """What damage has done to the way it flies."""
    *speeds, handling = gunnery.threshold_losses(sheet.thresholds_passed(plane), table.charts)
    words = [f"{m.label} {signed(m)} mph" for m in (*speeds, *sheet.safe_speeds_of(table, plane)) if m.value]
    words += [f"{handling.label} {signed(handling)}"] * bool(handling.value)
    return words + ["Climbs and dives cost double"] * bool(plane.marker(VERTICAL))


class FlyForm(ActionForm):
    resets = {"speed": ("units",)}

    def build(self) -> None:
        tens, units = divmod(sheet.speed(self.plane), 10)
        self.add("altitude", altitude_field("Altitude", sheet.altitude(self.plane)))
        speed = self.add(
            "speed",
            Chips("Speed, mph", {n: str(n) for n in range(0, FASTEST, 10)}, 10 * tens, context={"numbers": True}),
        )
        self.add("units", Number("Plus, mph", 0, 9, units if speed == 10 * tens else 0))

    @property
    def notice(self) -> str:
        return " ".join(f"{words}." for words in handicaps(self.table, self.plane))

    def choices(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {"altitude": data["altitude"], "speed": data["speed"] + data["units"]}


class DescendForm(ActionForm):
    def build(self) -> None:
        level = gunnery.level(sheet.altitude(self.plane))
        self.add("altitude", altitude_field("The test leaves it at", None, dict(list(ALTITUDES.items())[: level + 1])))

    @property
    def notice(self) -> str:
        test, speed = (signed(effect(self.table.charts, key)) for key in ("engine-altitude", "engine-speed"))
        return f"Make an altitude test at {test}. Its speed changes by {speed} mph."


class ControlForm(ActionForm):
    def build(self) -> None:
        self.add("kept", Chips("The roll leaves it", {True: "In control", False: "Out of control"}, True))
        self.add("rotor_check", Toggle("The result calls for a rotor check"))

    @property
    def notice(self) -> str:
        plane = self.plane
        modifier = flight.control_modifier(self.table.charts, bool(plane.marker(FORCED)))
        words = [
            "Make a control roll" + f" at {signed(modifier)}" * bool(modifier.value),
            *handicaps(self.table, plane),
        ]
        words += ["Severe rotors are checked whatever the result"] * (sheet.state(plane, ROTORS) == SEVERE)
        return ". ".join(words) + "."


def landing_words(table: Table, plane: Plane) -> str:
    modifier = flight.landing_modifier(table.charts, sheet.state(plane, GEAR))
    return flight.crash_reason_of(plane) or f"Make a landing roll{f' at {signed(modifier)}' * bool(modifier.value)}."


class LandForm(ActionForm):
    def build(self) -> None:
        doomed = "It cannot land." * bool(flight.crash_reason_of(self.plane))
        choices = [
            Choice(flight.SAFE, "Safe landing", forbidden=doomed),
            Choice(flight.CRASH, "Crash", "hits to follow"),
            Choice(flight.WRECK, "Wrecked", "destroyed"),
        ]
        self.add("outcome", Chips("Outcome", choices))

    @property
    def notice(self) -> str:
        return landing_words(self.table, self.plane)


class CriticalForm(ActionForm):
    def build(self) -> None:
        table, plane = self.table, self.plane
        places = {key: title for key, title in PLACES.items() if key != CARGO or plane.count(CARGO)}
        note = "Read it off your own Target Matrix: our copy of the rules has lost it."
        if self.add("place", Chips("Where it struck", places, help_text=note)) not in AS_FOR_CARS:
            return
        switches = {
            kind: label for kind, label in criticals.switches_of(table, plane).items() if not plane.marker(kind)
        }
        if switches:
            self.add("switches", ManyChips("Roll on Dark Future's table for cars. It leaves", switches, ()))
        self.add("note", note_field("The result, for the sheet"))

    @property
    def notice(self) -> str:
        points = self.plane.tracks[POINTS]
        return f"{self.plane} has {points.value} of its {points.capacity} damage points left."


class WoundForm(ActionForm):
    def build(self) -> None:
        seats = criticals.seats_hit(self.table, self.plane)
        self.add("member", Chips("Hit", {seat: SEATS[seat] for seat in seats}, seats[0]))
        self.add("result", Chips("Roll on Dark Future's crew table", WOUNDS))
        self.add("note", note_field("The wound, for the sheet"))


class NoteForm(ActionForm):
    def build(self) -> None:
        table, plane = self.table, self.plane
        self.add(
            "switches", ManyChips("Switches", criticals.switches_of(table, plane), criticals.switched_on(table, plane))
        )
        self.add("note", note_field("A note for the sheet"))


class RotorCheckForm(ActionForm):
    @property
    def notice(self) -> str:
        charts = self.table.charts
        added = total(criticals.rotor_modifiers(charts, self.plane.count(ROTOR_HITS), False))
        return " ".join(criticals.rotor_odds_words(charts, added))
