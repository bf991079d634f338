"""The forms for set-up, and for everything in play but shooting."""

from companion.rules.reich import flying, jet, losses, options, sheet
from companion.rulesets.fields import Chips, Choice, Number, Toggle, only, plane_choices
from companion.rulesets.forms import ActionForm, EntryForm, LeavingForm
from companion.rulesets.reich.lookups import quality_field


class LoadoutForm(EntryForm):
    def build(self) -> None:
        usual = options.usual(self.type)
        if "formation" in usual:
            self.add("formation", Toggle("In formation", bool(usual["formation"])))
        if "quality" in usual:
            self.add("quality", quality_field("Pilot"))
        if "wgr21" in usual:
            loads = {load: str(load) if load else "None" for load in options.wgr21_loads(self.type)}
            self.add("wgr21", Chips("Wgr21 rockets", loads, usual["wgr21"], "It is Loaded until all are fired."))
        if "r4m" in usual:
            self.add("r4m", Number("R4M salvoes", 0, self.type.whole("r4m"), int(usual["r4m"])))


class TailForm(ActionForm):
    def build(self) -> None:
        enemies = self.table.enemies(self.plane)
        choices = [
            choice._replace(forbidden="High roll rate" if flying.tailing_objection(self.plane, enemy) else "")
            for enemy, choice in zip(enemies, plane_choices(enemies), strict=True)
        ]
        self.add("target", Chips("On the tail of", choices, only(enemies)))


class ManoeuvreForm(ActionForm):
    def build(self) -> None:
        choices = [
            Choice(number, str(number), forbidden=flying.manoeuvre_objection(self.table, self.plane, number))
            for number in flying.unrepeatable(self.plane)
        ]
        self.add("manoeuvre", Chips("Flown this turn", choices, help_text="You will be reminded next turn."))


class EngineCheckForm(ActionForm):
    def build(self) -> None:
        table, plane = self.table, self.plane
        limit = jet.speed_limit(table.charts, plane)
        notes = {jet.TOP_SPEED: f"Speed {limit} on one engine" if limit else ""}
        causes = [
            Choice(cause, label, notes.get(cause, ""), jet.check_objection(table, plane, cause))
            for cause, label in jet.CAUSES.items()
        ]
        cause = self.add("cause", Chips("This turn", causes))
        damaged = self.add("damaged", Chips("Draw 1 red chit. Engine damage on it?", {False: "No", True: "Yes"}))
        engines = [
            Choice(engine, sheet.part_name(engine).capitalize(), f"{plane.count(engine)} left")
            for engine in jet.engines_to_pick_from(plane, cause, damaged)
        ]
        if len(engines) > 1:
            self.add("engine", Chips("Flames out", engines, jet.weakest_engine(plane)))


class BailOutForm(ActionForm):
    @property
    def notice(self) -> str:
        return f"{self.plane} is going down." if self.plane.destroyed else "Bailing out gives up the aircraft."


class LeaveForm(LeavingForm):
    @property
    def notice(self) -> str:
        if sheet.gliding(self.plane):
            return f"{self.plane} has no engine. If it glides off the map, it survives§."
        return super().notice


class WriteOffForm(ActionForm):
    confirm = "Confirm the loss"

    def build(self) -> None:
        note = "For a loss by your base game's rules: a collision, a fire or a forced landing."
        self.add("pilot", Chips("The pilot", losses.PILOT_FATES, losses.BAILS, note))
