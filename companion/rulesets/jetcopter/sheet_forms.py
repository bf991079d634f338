"""The forms that change a jetcopter's own sheet: set-up, flying, criticals and landing."""

from typing import Any

from companion.rules.jetcopter import cargo, criticals, flight, gunnery, options, sheet
from companion.rules.jetcopter.charts import ALTITUDES, CREWS, SEATS, effect, signed
from companion.rules.jetcopter.criticals import AS_FOR_CARS, WOUNDS
from companion.rules.jetcopter.gunnery import CARGO, FACES
from companion.rules.jetcopter.options import STARTING_SPEED as STARTING_SPEED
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
from companion.rules.odds import Modifier, total
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rulesets.fields import Chips, Choice, ManyChips, Number, Toggle
from companion.rulesets.forms import ActionForm, EntryForm
from companion.rulesets.jetcopter.fields import altitude_field, armour_field, note_field

_TAKING_OVER = "If a gunner takes over, turn off No driver under More, then Switches and notes."


class JetcopterForm(EntryForm):
    def build(self) -> None:
        charts, type, usual = self.charts, self.type, options.usual(self.type)
        self.add("altitude", altitude_field("Starting altitude", str(usual["altitude"])))
        self.add("speed", Number("Starting speed, mph", 0, FASTEST, int(usual["speed"]), range(0, 140, 10)))
        label = f"Crew, with the driver{type.source('crew').mark}"
        self.add("crew", Number(label, CREWS[0], CREWS[-1], int(usual["crew"])))
        for slot in SLOTS:
            weapon, mount = f"weapon_{slot}", f"mount_{slot}"
            mark = "" if usual[weapon] == NONE else type.source("weapon").mark
            self.add(weapon, Chips(f"Weapon {slot}{mark}", options.weapons(charts), usual[weapon]))
            self.add(mount, Chips(f"Mount {slot}", options.mounts(charts), usual[mount]))
        for face in FACES:
            label = f"{face.title()} armour{type.source('armour').mark}"
            self.add(f"armour_{face}", armour_field(label, int(usual[f"armour_{face}"])))
        for store in (BOMBS, *PASSIVES):
            self.add(store, Number(store.title(), 0, MOST_STORES, int(usual[store])))
        self.add("cargo", Chips("Slung cargo", options.loads(charts), usual["cargo"]))


def handicaps(table: Table, plane: Plane) -> list[str]:
    """What damage has done to the way it flies."""
    *speeds, handling = gunnery.threshold_losses(sheet.thresholds_passed(plane), table.charts)
    speeds += sheet.safe_speeds_of(table, plane)
    words = [f"{loss.label} {signed(loss)} mph" for loss in speeds if loss.value]
    if handling.value:
        words.append(f"{handling.label} {signed(handling)}")
    if plane.marker(VERTICAL):
        words.append("Climbs and dives cost double")
    return words


def _make_a_roll(roll: str, modifier: Modifier) -> str:
    return f"Make a {roll} at {signed(modifier)}" if modifier.value else f"Make a {roll}"


class SpeedForm(ActionForm):
    """Takes a speed in two rows, the tens and the odd mph, which may be tapped in either order."""

    def add_speed(self) -> None:
        tens, units = divmod(sheet.speed(self.plane), 10)
        speed = self.add(
            "speed",
            Chips("Speed, mph", {n: str(n) for n in range(0, FASTEST, 10)}, 10 * tens, context={"numbers": True}),
        )
        self.add("units", Number("Plus, mph", 0, 9, units if speed == 10 * tens else 0))

    @property
    def confirm(self) -> str:  # type: ignore[override]
        """The button's words, which add up the two rows."""
        if not (self.is_valid() and {"altitude", "speed"} <= set(self.cleaned_data)):
            return "Done"
        chosen = self.choices()
        return f"Done: {ALTITUDES[chosen['altitude']]}, {chosen['speed']} mph"

    def choices(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "speed" not in data:
            return data
        return {"altitude": data["altitude"], "speed": data["speed"] + data["units"]}


class FlyForm(SpeedForm):
    def build(self) -> None:
        self.add("altitude", altitude_field("Altitude", sheet.altitude(self.plane)))
        self.add_speed()

    @property
    def notice(self) -> str:
        return " ".join(f"{words}." for words in handicaps(self.table, self.plane))


class DescendForm(SpeedForm):
    def build(self) -> None:
        self.add("altitude", altitude_field("The test leaves it at", None, flight.glide_altitudes(self.plane)))
        if flight.drifting(self.table, self.plane):
            self.add_speed()

    @property
    def notice(self) -> str:
        test, speed = (signed(effect(self.table.charts, key)) for key in ("engine-altitude", "engine-speed"))
        if flight.drifting(self.table, self.plane):
            words = f"Make an altitude test at {test}. Dark Future says how a vehicle with no driver moves."
            return f"{words} {_TAKING_OVER}" if sheet.fit_crew(self.plane) else words
        return f"Make an altitude test at {test}. Its speed changes by {speed} mph."


class ControlForm(ActionForm):
    def build(self) -> None:
        self.add("kept", Chips("The roll leaves it", {True: "In control", False: "Out of control"}, True))
        self.add("rotor_check", Toggle("The result calls for a rotor check"))

    @property
    def notice(self) -> str:
        plane = self.plane
        modifier = flight.control_modifier(self.table.charts, bool(plane.marker(FORCED)))
        words = [_make_a_roll("control roll", modifier), *handicaps(self.table, plane)]
        if sheet.state(plane, ROTORS) == SEVERE:
            words.append("Severe rotors are checked whatever the result")
        return ". ".join(words) + "."


def landing_words(table: Table, plane: Plane) -> str:
    modifier = flight.landing_modifier(table.charts, sheet.state(plane, GEAR))
    return flight.crash_reason_of(plane) or _make_a_roll("landing roll", modifier) + "."


class LandForm(ActionForm):
    def build(self) -> None:
        doomed = "It cannot land." if flight.crash_reason_of(self.plane) else ""
        choices = [
            Choice(flight.SAFE, "Safe landing", forbidden=doomed),
            Choice(flight.CRASH, "Crash", "hits to follow"),
            Choice(flight.WRECK, "Wrecked", "destroyed"),
        ]
        self.add("outcome", Chips("Outcome", choices))

    @property
    def notice(self) -> str:
        return landing_words(self.table, self.plane)


class CargoForm(ActionForm):
    def build(self) -> None:
        self.add("outcome", Chips("After the fall", cargo.FALLS))

    @property
    def notice(self) -> str:
        load = sheet.cargo_of(self.table, self.plane)
        assert load is not None
        return (
            f"{load.title}, with {self.plane.count(CARGO)} damage points left. "
            "Our copy of the rules has nothing on its fall: use Dark Future's crashes, or agree."
        )


class CriticalForm(ActionForm):
    def build(self) -> None:
        table, plane = self.table, self.plane
        places = criticals.places_of(plane)
        note = "Read it off your own Target Matrix: our copy of the rules has lost it."
        if self.add("place", Chips("Where it struck", places, help_text=note)) not in AS_FOR_CARS:
            return
        if switches := criticals.switched_off(table, plane):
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
    is_typed = True

    def build(self) -> None:
        table, plane = self.table, self.plane
        switches = criticals.switches_of(table, plane)
        self.add("switches", ManyChips("Switches", switches, criticals.switched_on(table, plane)))
        self.add("note", note_field("A note for the sheet"))


class RotorCheckForm(ActionForm):
    @property
    def notice(self) -> str:
        charts = self.table.charts
        added = total(criticals.rotor_modifiers(charts, self.plane.count(ROTOR_HITS), called=False))
        return " ".join(criticals.rotor_odds_words(charts, added))
