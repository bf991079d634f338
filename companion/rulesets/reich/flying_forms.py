"""The forms for set-up, and for everything in play but shooting."""

from companion.rules.reich import flying, jet, losses, sheet
from companion.rules.reich.aircraft import is_bomber
from companion.rulesets.fields import Chips, Choice, Number, Toggle, only, plane_choices
from companion.rulesets.forms import ActionForm, EntryForm
from companion.rulesets.reich.lookups import quality_field


class LoadoutForm(EntryForm):
    def build(self) -> None:
        if is_bomber(self.type):
            self.add("formation", Toggle("In formation", True))
        else:
            self.add("quality", quality_field("Pilot"))
        if most := self.type.whole("wgr21"):
            loads = sorted({*range(0, most, 2), most})
            note = "It is Loaded until all are fired."
            self.add("wgr21", Chips("Wgr21 rockets", {load: str(load or "None") for load in loads}, 0, note))
        if most := self.type.whole("r4m"):
            self.add("r4m", Number("R4M salvoes", 0, most, 0))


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
        running = sheet.running(plane)
        if damaged and cause == jet.SLOWED and len(running) > 1:
            engines = [Choice(e, sheet.part_name(e).capitalize(), f"{plane.count(e)} left") for e in running]
            self.add("engine", Chips("Flames out", engines, min(running, key=plane.count)))


class BailOutForm(ActionForm):
    @property
    def notice(self) -> str:
        return f"{self.plane} is going down." if self.plane.destroyed else "Bailing out gives up the aircraft."


class WriteOffForm(ActionForm):
    confirm = "Confirm the loss"

    def build(self) -> None:
        fates = {losses.BAILS: "Tries to bail out", losses.SURVIVES: "Survives", losses.DIES: "Is killed"}
        note = "For a loss by your base game's rules: a collision, a fire or a forced landing."
        self.add("pilot", Chips("The pilot", fates, losses.BAILS, note))
