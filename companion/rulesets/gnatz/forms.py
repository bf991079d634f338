"""The forms for set-up, plots and shots."""

from collections.abc import Mapping
from typing import Any

from companion.rules.gnatz import combat, options, plotting, sheet
from companion.rules.gnatz.charts import (
    CEILING,
    DECOYS,
    HIGHEST_ECM,
    LOAD,
    MOST_DEFLECTION,
    MOST_ROUNDS,
    SKILLS,
    WEAPONS,
)
from companion.rules.gnatz.combat import Aim, InFlight
from companion.rules.gnatz.sheet import ALTITUDE, SKILL
from companion.rules.odds import Quote
from companion.rules.pieces import Plane
from companion.rules.sources import weakest
from companion.rules.table import Table
from companion.rulesets.fields import MOST, Chips, Choice, Number, Text, Toggle, only, plane_choices
from companion.rulesets.forms import ActionForm, EntryForm
from companion.rulesets.gnatz.lookups import ROW, deflection_field, longest_reach


class JetForm(EntryForm):
    def build(self) -> None:
        usual = options.usual(self.type)
        self.add(
            "model", Text("Type of jet depicted", initial=str(usual["model"]), help_text="Optional, such as F-15.")
        )
        self.add(SKILL, Chips("Piloting skill", options.SKILL_CHOICES, usual[SKILL]))
        bands = options.ALTITUDE_CHOICES
        self.add(ALTITUDE, Chips("Starting altitude", bands, usual[ALTITUDE], context={"numbers": True}))
        self.add("ecm", Number("ECM", 0, HIGHEST_ECM, int(usual["ecm"])))
        for name in LOAD:
            self.add(name, self._store_field(name, int(usual[name])))

    def _store_field(self, name: str, usual: int) -> Number:
        shown = [
            Choice(count, str(count), source=self.type.source(name)) if count == usual else count
            for count in sorted({0, 1, 2, 3, 4, 6, 8, usual})
        ]
        return Number(LOAD[name], 0, MOST_ROUNDS, usual, shown)


class SkillForm(ActionForm):
    def build(self) -> None:
        self.add("skill", Chips("Piloting skill", SKILLS, sheet.skill_of(self.plane)))


class PlotForm(ActionForm):
    submitted_by = "code"

    def build(self) -> None:
        charts, plane = self.table.charts, self.plane
        now = plane.count(ALTITUDE)
        self.add("altitude", Number(f"Altitude, now {now}", 0, CEILING, plotting.usual_altitude(self.table, plane)))
        plots = plotting.plots_at(now, charts)
        choices = [Choice(plot.code, plot.move, forbidden=plotting.objection(plot, charts), art=plot) for plot in plots]
        source = weakest(*(row.source() for row in charts["manoeuvres"]))
        context = {"last": plotting.plot_of(plane, self.table.turn - 1), "source": source}
        self.add("code", Chips("Manoeuvre and speed", choices, template="gnatz/manoeuvres.html", context=context))


class FireForm(ActionForm):
    """Where the target is comes first, so that each weapon's chip can show its odds."""

    confirm = "Fire"
    resets = {"target": ("altitude_gap", "decoy"), "weapon": ("decoy",)}

    def build(self) -> None:
        table, enemies = self.table, self.table.enemies(self.plane)
        arc = "It must be in your front 60° arc."
        number = self.add("target", Chips("Target", plane_choices(enemies), only(enemies), arc))
        hexes = self.add("range", Number("Range in hexes", 0, MOST, shown=range(1, longest_reach(table.charts) + 1)))
        deflection = self.add("deflection", deflection_field(table.charts, MOST_DEFLECTION))
        if not number:
            return
        target = table.plane(number)
        gap = self.add_altitude_gap(target)
        aim = None
        if hexes is not None:
            aim = Aim(target=number, weapon="", range=hexes, deflection=deflection or 0, altitude_gap=gap)
        weapons = [self.weapon_choice(weapon, aim) for weapon in WEAPONS]
        weapon = self.add("weapon", Chips("Weapon", weapons, template=ROW))
        if weapon and (decoy := combat.decoy_entered_by_firer(table, target, weapon)):
            self.add("decoy", Toggle(f"{target} drops {decoy}", note=f"It has {target.count(decoy)}"))

    def add_altitude_gap(self, target: Plane) -> int:
        """The altitude gap so far. Its field is added only where the plots have not told the app."""
        plane, gap = self.plane, combat.usual_gap(self.table, self.plane, target)
        if combat.altitudes_known(self.table, plane, target):
            return gap
        label = f"Altitude gap (last noted: {plane.count(ALTITUDE)} and {target.count(ALTITUDE)})"
        if gap != combat.altitude_gap(plane, target):
            label = f"Altitude gap ({gap} earlier this turn)"
        return self.add("altitude_gap", Number(label, 0, CEILING, gap)) or 0

    def weapon_choice(self, weapon: str, aim: Aim | None) -> Choice:
        left = self.plane.count(weapon)
        odds = combat.quote(self.table, aim._replace(weapon=weapon)) if aim else None
        reason = "none left" if not left else "too far" if odds and not odds.chance else ""
        note = odds.percent if odds else f"{self.table.charts['weapons'][weapon].whole('dice')}D6"
        return Choice(weapon, f"{WEAPONS[weapon]} ×{left}", note, reason)

    def aim(self) -> Aim:
        gap = combat.usual_gap(self.table, self.plane, self.table.plane(self.cleaned_data["target"]))
        aim = Aim(**{"altitude_gap": gap, **self.cleaned_data})
        return aim._replace(decoy=aim.decoy or None)

    @property
    def notice(self) -> str:
        return combat.timing_objection(self.table, self.plane)

    def odds(self) -> Mapping[str, Quote]:
        return {"": combat.quote(self.table, self.aim())}

    def choices(self) -> dict[str, Any]:
        return {"aim": self.aim()}


def answers(table: Table, shot: InFlight) -> list[Choice]:
    """What the defender can do about a missile, each with the chance of being hit."""
    decoy = combat.decoy_for(table, shot.target, shot.aim.weapon)
    labels = {True: f"{DECOYS[decoy]} ×{shot.target.count(decoy)}"} if decoy else {}
    return [
        Choice(drop, label, f"{combat.quote(table, shot.aim._replace(decoy=drop)).percent} to be hit")
        for drop, label in {**labels, False: "No decoy"}.items()
    ]


class DefendForm(ActionForm):
    def build(self) -> None:
        shot = combat.in_flight(self.table)
        self.add("decoy", Chips("Answer", answers(self.table, shot) if shot else []))
