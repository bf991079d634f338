"""The forms for shots, bombs and passives."""

from collections.abc import Callable, Iterable
from dataclasses import fields
from typing import Any

from companion.rules.charts import Row
from companion.rules.jetcopter import aiming, combat, damage, flight, gunnery, ordnance, sheet
from companion.rules.jetcopter.aiming import HEIGHTS, Aim, Firer
from companion.rules.jetcopter.charts import ALTITUDES
from companion.rules.jetcopter.gunnery import FLANKS, GROUND, LONGEST_RANGE, Mount
from companion.rules.jetcopter.ordnance import DUMPED, MOST_PHASES, NOTHING
from companion.rules.jetcopter.sheet import PASSIVES, UNLISTED, Gun
from companion.rules.pieces import Plane
from companion.rules.sources import Source
from companion.rulesets.fields import MOST, Chips, Choice, Number, Toggle, only
from companion.rulesets.forms import ActionForm
from companion.rulesets.jetcopter.fields import (
    MOUNTS,
    altitude_field,
    armour_field,
    face_field,
    modifier_field,
    other_field,
)

_UNLISTED = Choice(UNLISTED, "Unlisted", "car or other")


def _jetcopters(planes: Iterable[Plane], objection: Callable[[Plane], str] = lambda _: "") -> list[Choice]:
    def note(plane: Plane) -> str:
        return " · ".join(filter(None, (ALTITUDES[sheet.altitude(plane)], plane.marking)))

    return [Choice(plane.number, plane.name, note(plane), objection(plane)) for plane in planes]


def _stores(plane: Plane, stores: tuple[str, ...]) -> Chips:
    choices = [
        Choice(store, f"{store.title()} ×{plane.count(store)}", forbidden="" if plane.count(store) else "None left.")
        for store in ordnance.carries(plane, stores)
    ]
    return Chips("Drop", choices, next(filter(plane.count, stores), None))


def _gun(gun: Gun) -> Choice:
    label = gun.row.title if gun.shots is None else f"{gun.row.title} ×{gun.shots}"
    return Choice(gun.slot, label, note=gun.mount, forbidden=combat.gun_objection(gun))


def _range(distance: int, least: int, reach: int, last: int) -> Choice:
    label = f"{distance}+" if distance == last else str(distance)
    if distance < least:
        return Choice(distance, label, forbidden="near")
    return Choice(distance, label, forbidden="far" if distance > reach else "")


def _mounts(altitude: str) -> list[Choice]:
    """Every mount, with those greyed that cannot aim at a target so high."""
    return [
        mount._replace(forbidden="NOE only") if gunnery.cannot_elevate(mount.value, altitude) else mount
        for mount in MOUNTS
    ]


class ShotForm(ActionForm):
    """Range, face and modifiers, whoever fires."""

    confirm = "Fire"

    def aim(self) -> Aim:
        return Aim(**{f.name: self.cleaned_data[f.name] for f in fields(Aim) if f.name in self.cleaned_data})

    def add_range(self, weapon: Row, mount: Mount, altitude: str) -> None:
        least, reach = gunnery.least_distance(mount, altitude, self.table.charts), weapon.whole("range")
        last = max(LONGEST_RANGE, least)
        shown = [_range(distance, least, reach, last) for distance in range(1, last + 1)]
        note = f"This weapon's longest range is {reach}{weapon.source('range').mark}."
        if least:
            note += f" At {ALTITUDES[altitude]} the target must be {least} or more away."
        self.add("distance", Number("Range", 0, MOST, shown=shown, help_text=note))

    def add_face(self, target: int, height: str, altitude: str) -> str:
        """Returns the second face, if the players say that one is exposed."""
        faces = aiming.faces_to_aim_at(self.table, target, altitude)
        face = self.add("face", face_field("Face in view", faces, car=not target and altitude == GROUND))
        second = gunnery.second_face(height, altitude)
        if second and face in (None, *FLANKS):
            return second if self.add("two_faces", Toggle(f"The {second} is in view too")) else ""
        return ""


class FireForm(ShotForm):
    resets = {
        "target": ("face", "two_faces", "altitude"),
        "altitude": ("face", "two_faces"),
        "armour": ("second_armour",),
    }

    def build(self) -> None:
        table, plane = self.table, self.plane
        foes, guns = sheet.foes(table, plane), sheet.guns(table, plane)
        target = self.add("target", Chips("Target", [*_jetcopters(foes), _UNLISTED], only(foes) if foes else UNLISTED))
        choices = [_gun(gun) for gun in guns]
        ready = next((choice for choice in choices if not choice.forbidden), choices[0])
        slot = self.add("weapon", Chips("Weapon", choices, ready.value))
        if target is None or slot is None:
            return
        altitude = sheet.altitude(table.plane(target)) if target else self.add_unlisted()
        self.add_range(combat.listed_firer(table, plane, slot).weapon, Mount.JETCOPTER, altitude)
        second = self.add_face(target, sheet.altitude(plane), altitude)
        if target == UNLISTED:
            armour = self.add("armour", armour_field("Target's armour"))
            if second and armour is not None:
                self.add("second_armour", armour_field(f"Its {second} armour", armour))
        self.add("other", other_field())

    def add_unlisted(self) -> str:
        altitude: str = self.add("altitude", altitude_field("Target's altitude", GROUND)) or GROUND
        if aiming.may_be_broad(altitude):
            self.add("broad", Toggle("A standard or large jetcopter"))
        return altitude

    def choices(self) -> dict[str, Any]:
        return {"weapon": self.cleaned_data["weapon"], "aim": self.aim()}


class CarFireForm(ShotForm):
    """Entered by the shooter's side, or by the target's own player when the car's has no phone."""

    resets = {"target": ("side", "mount", "face", "two_faces")}

    def build(self) -> None:
        table = self.table
        planes = aiming.open_to_cars(table)
        target = self.add("target", Chips("Target", _jetcopters(planes), only(planes)))
        weapons = table.charts["weapons"]
        weapon = self.add("weapon", Chips("Weapon", [(row.key, row.title) for row in weapons], weapons.rows[0].key))
        if target is None or weapon is None:
            return
        plane = table.plane(target)
        self.sides = aiming.car_sides(table, plane)
        if len(self.sides) > 1:
            self.add("side", Chips("Fired by", self.sides))
        altitude, height = sheet.altitude(plane), GROUND
        mounts = _mounts(altitude)
        able = next(choice for choice in mounts if not choice.forbidden)
        mount = self.add("mount", Chips("Mount", mounts, able.value))
        if mount is Mount.JETCOPTER:
            level = aiming.usual_height(mount, plane)
            height = self.add("height", altitude_field("Fired from", level, HEIGHTS)) or level
        self.add_range(weapons[weapon], mount or Mount.TOTAL, altitude)
        self.add_face(target, height, altitude)
        self.add("other", other_field())

    def firer(self) -> Firer:
        data = self.cleaned_data
        side = data.get("side", self.sides[0].key)
        return combat.unlisted_firer(self.table, side, data["weapon"], data["mount"], data.get("height", GROUND))

    def choices(self) -> dict[str, Any]:
        return {"firer": self.firer(), "aim": self.aim()}


class DropForm(ActionForm):
    def add_range(self, levels: int) -> None:
        note = f"We count one for each level that it falls{Source.STAND_IN.mark}."
        shown = range(1, LONGEST_RANGE + 1)
        self.add("distance", Number("Range", 0, MOST, ordnance.usual_range(levels), shown, help_text=note))


class BombForm(DropForm):
    resets = {"target": ("distance", "moving", "altitude"), "altitude": ("distance",)}

    def build(self) -> None:
        table, plane = self.table, self.plane
        height, foes = sheet.altitude(plane), sheet.foes(table, plane)
        choices = _jetcopters(foes, lambda foe: self.too_high(sheet.altitude(foe)))
        target = self.add("target", Chips("Target", [_UNLISTED, *choices], UNLISTED))
        if target:
            altitude = sheet.altitude(table.plane(target))
        else:
            heights = [Choice(key, title, forbidden=self.too_high(key)) for key, title in ALTITUDES.items()]
            altitude = self.add("altitude", altitude_field("Target's altitude", GROUND, heights)) or GROUND
        self.add("moving", Toggle("It is moving", not target or sheet.speed(table.plane(target)) > 0))
        self.add_range(gunnery.level(height) - gunnery.level(altitude))
        self.add("other", other_field())
        if gunnery.bomb_delay(height, altitude, table.charts):
            self.add("phase", Number("The phase now", 1, MOST_PHASES))
            self.add("phases", Number("Phases in a turn, at present speeds", 1, MOST_PHASES, MOST_PHASES))

    def too_high(self, altitude: str) -> str:
        return "too high" if gunnery.bomb_objection(sheet.altitude(self.plane), altitude, self.table.charts) else ""


class BombLandsForm(ActionForm):
    resets = {"bomb": ("target",)}

    def build(self) -> None:
        table = self.table
        bombs = {bomb.number: bomb for bomb in ordnance.bombs_falling(table, self.plane)}
        choices = [Choice(b.number, b.when(table.turn).capitalize(), ALTITUDES[b.altitude]) for b in bombs.values()]
        bomb = bombs.get(self.add("bomb", Chips("The bomb that lands", choices, choices[0].value)))
        if bomb is None:
            return
        planes = ordnance.under_a_bomb(table)
        note = "Enter any other jetcopter in the blast with More, then Other damage."
        jetcopters = _jetcopters(
            planes, lambda plane: "wrong altitude" if ordnance.blast_objection(bomb, plane) else ""
        )
        victims = [Choice(NOTHING, "Nothing"), _UNLISTED, *jetcopters]
        if self.add("target", Chips("Under the marker now", victims, help_text=note)) == UNLISTED:
            self.add("armour", armour_field("Its roof armour"))


class PassiveForm(ActionForm):
    confirm = "Lay it"

    def build(self) -> None:
        self.add("store", _stores(self.plane, PASSIVES))


class DumpForm(DropForm):
    @property
    def notice(self) -> str:
        return "The target must be straight below. This empties the layer."

    def build(self) -> None:
        height, foes = sheet.altitude(self.plane), sheet.foes(self.table, self.plane)
        self.add("store", _stores(self.plane, DUMPED))
        below = [foe for foe in foes if not gunnery.dump_objection(height, sheet.altitude(foe))]
        choices = _jetcopters(foes, lambda foe: "" if foe in below else "not one level down")
        unlisted = _UNLISTED._replace(note="one level down")
        if self.add("target", Chips("Target", [*choices, unlisted], only(below))) == UNLISTED:
            self.add("armour", armour_field("Its roof armour"))
        self.add_range(1)
        self.add("other", other_field())


class OtherDamageForm(ActionForm):
    @property
    def notice(self) -> str:
        if flight.crashing(self.table, self.plane):
            return "Dark Future gives the number of hits and their modifier. Enter them one at a time."
        return "One hit from a ram, a crash, a blast, or a weapon that is not listed."

    def build(self) -> None:
        self.add("face", face_field("Face", aiming.faces_of(self.plane)))
        self.add("modifier", modifier_field("Damage modifier", range(-2, 12), None))
        enemies = sheet.enemy_sides(self.table, self.plane)
        crashing = flight.crashing(self.table, self.plane)
        side = self.add("side", Chips("Caused by", [("", "The crash" if crashing else "Nobody"), *enemies], ""))
        if crashing and not side:
            self.add("more", Chips("After this hit", {False: "That is all", True: "More follow"}, False))


class CarWreckedForm(ActionForm):
    confirm = "Score it"
    resets = {"side": ("by",)}

    def build(self) -> None:
        table, me = self.table, self.table.me
        assert me is not None
        side = self.add(
            "side", Chips("Wrecked by", damage.sides_to_credit(table), None if me.umpire else me.side or None)
        )
        if side and (planes := table.planes_of(side)):
            self.add("by", Chips("With", [(UNLISTED, "A car"), *((p.number, p.name) for p in planes)], UNLISTED))


class CarBackForm(ActionForm):
    confirm = "Take it back"

    def build(self) -> None:
        table = self.table
        cars = [Choice(car.key, car.reason, table.side_title(car.side)) for car in damage.cars_to_take_back(table)]
        self.add("car", Chips("Scored by mistake", cars, cars[0].value if len(cars) == 1 else None))
