"""The forms for guns, AA, bombs and torpedoes."""

from collections.abc import Mapping
from typing import Any

from companion.rules.charts import Charts
from companion.rules.odds import Quote
from companion.rules.pieces import Plane
from companion.rules.squadron import aim, gunfire, rolls, sheet, strikes, unwritten
from companion.rules.squadron.aircraft import inches
from companion.rules.squadron.sheet import BOMBS, CLOUD, DAMAGE, TORPEDO
from companion.rulesets.fields import Chips, Choice, ManyChips, Number, Toggle, only
from companion.rulesets.forms import ActionForm
from companion.rulesets.squadron.art import AIRCRAFT

GAPS = {-1: "1 below", 0: "Same", 1: "1 above"}


def clock_field(charts: Charts, firer: str = "") -> Number:
    """A clock face to tap. With a firer, each hour shows its modifier."""
    hours = []
    for hour in aim.HOURS:
        _, value, source = rolls.clock_modifier(charts, firer, hour)
        modifier = f"{value:+d}{source.mark}".replace("-", "−")
        hours.append(Choice(hour, str(hour), note=modifier if firer and value else ""))
    return Number(
        "Firer's place on the target's clock",
        low=aim.HOURS[0],
        high=aim.HOURS[-1],
        shown=hours,
        template="squadron/clock.html",
        context={"outline": AIRCRAFT},
    )


def _aircraft_choice(enemy: Plane, objection: str) -> Choice:
    return Choice(enemy.number, enemy.name, f"level {sheet.level(enemy)} {enemy.marking}".strip(), objection)


class FireForm(ActionForm):
    confirm = "Fire"
    resets = {"target": ("gap",)}

    def build(self) -> None:
        table, plane = self.table, self.plane
        enemies = aim.targets(table, plane)
        choices = [_aircraft_choice(enemy, gunfire.reach_objection(table, plane, enemy)) for enemy in enemies]
        number = self.add("target", Chips("Target", choices, only(enemies)))
        self.add_mounts(self.add_gap(table.plane(number)) if number else 0)
        if aim.may_have_rolled(table, plane):
            self.add("inverted", Toggle("Still inverted", aim.usually_inverted(table, plane)))
        bands = aim.range_bands(table.charts, sheet.mounts(plane))
        ranges = [Choice(aim.band_key(band), inches(band), source=source) for band, source in bands.items()]
        self.add("range", Chips("Range, up to", ranges, context={"numbers": True}))
        self.add("clock", clock_field(table.charts, plane.type.text("kind")))

    def known_gap(self, target: Plane) -> int | None:
        return aim.level_gap(self.plane, target) if aim.levels_known(self.table, self.plane, target) else None

    def add_gap(self, target: Plane) -> int:
        """The target's level against the firer's, which is asked for if either order was kept on paper."""
        if (known := self.known_gap(target)) is not None:
            return known
        table, plane = self.table, self.plane
        choices = [
            Choice(gap, GAPS[gap], forbidden="Too far" if gunfire.gap_objection(table, plane, target, gap) else "")
            for gap in aim.GAPS
        ]
        return self.add("gap", Chips("Its level against yours", choices, aim.likely_gap(table, plane, target))) or 0

    def add_mounts(self, gap: int) -> None:
        mounts, ready = sheet.mounts(self.plane), aim.unfired(self.table, self.plane)
        if len(mounts) == 1:
            self.fields["target"].help_text = f"Within {mounts[0].field_of_fire}, with no cloud in the way."
            return
        choices = [
            Choice(number, mount.title, f"{mount.armament}, {mount.field_of_fire}", gunfire.mount_objection(mount, gap))
            for number, mount in enumerate(mounts, 1)
            if number in ready
        ]
        note = "Tap each that bears, with no cloud in the way. The rest may fire at other targets."
        usual = aim.usual_mounts(self.table, self.plane)
        self.add("mounts", ManyChips("Guns", choices, usual, note, template="squadron/mounts.html"))

    def clean(self) -> None:
        if self.cleaned_data.get("mounts") == []:
            self.add_error("mounts", "Choose at least one mount.")

    def choices(self) -> dict[str, Any]:
        return {"aim": aim.from_choices(self.table, self.plane, **self.cleaned_data)}

    def odds(self) -> Mapping[str, Quote]:
        fired = gunfire.volleys(self.table, self.plane, self.choices()["aim"])
        return {f"{volley.dice} × {volley.label}": volley.hit for volley in fired}


class AAForm(ActionForm):
    confirm = "Fire"

    def build(self) -> None:
        table, enemies = self.table, aim.targets(self.table, self.plane)
        choices = [_aircraft_choice(enemy, gunfire.aa_objection(table, enemy)) for enemy in enemies]
        self.add("target", Chips("Target", choices, only(enemies), f"{rolls.aa_reach(table.charts)} Cloud stops it."))
        if (sites := len(aim.unfired(table, self.plane))) > 1:
            self.add("sites", Number("Sites firing at it", 1, sites, sites))


class RunForm(ActionForm):
    """What a bombing run and a torpedo run share."""

    def add_run(self, store: str, note: str) -> None:
        table, plane = self.table, self.plane
        targets = strikes.targets(table, plane, store)
        choices = [Choice(each.number, each.name, f"{each.count(DAMAGE)} left {each.marking}") for each in targets]
        self.add("target", Chips("Target", choices, only(targets), note))
        if not unwritten.level_is_known(table, plane):
            self.add_move()
        self.add("cloud", Toggle("In or through cloud", bool(plane.marker(CLOUD))))

    def add_move(self) -> None:
        """Ask for what an order would have told."""
        self.add_level(diving=False)

    def add_level(self, diving: bool) -> None:
        levels = strikes.run_levels(self.plane)
        self.add("level", Number("Level after its move", levels[0], levels[-1], self.usual_level(diving)))

    def usual_level(self, diving: bool) -> int:
        return max(strikes.run_levels(self.plane)[0], strikes.usual_level(self.table, self.plane, diving))


class BombForm(RunForm):
    confirm = "Drop"
    # `add_move` resets the level itself, since one that the player has chosen must stay.
    resets = {"diving": ()}

    def build(self) -> None:
        self.add_run(BOMBS, "It must fly straight over the target, level or diving.")
        if (carried := self.plane.count(BOMBS)) > 1:
            self.add("bombs", Number("Bombs to drop", 1, carried, carried))

    def add_move(self) -> None:
        diving = bool(self.add("diving", Toggle("Diving")))
        was = self.data.get("was-diving")
        just_changed = was is not None and (was.lower() in Toggle.YES) != diving
        if just_changed and self.data.get("level") == str(self.usual_level(not diving)):
            del self.data["level"]
        self.add_level(diving)


class TorpedoForm(RunForm):
    confirm = "Launch"

    def build(self) -> None:
        self.add_run(TORPEDO, rolls.torpedo_run(self.table.charts))
