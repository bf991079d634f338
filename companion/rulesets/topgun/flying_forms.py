"""The forms for set-up, plotting, spins, leaving and landing."""

from dataclasses import replace
from string import ascii_lowercase

from companion.rules.sources import Source
from companion.rules.topgun import edges, hazards, landing, sheet, tailing
from companion.rules.topgun.maneuvers import CEILING, CODES, Plot, School, describe
from companion.rules.topgun.missions import EDGES, SCENARIOS
from companion.rules.topgun.sheet import HIGHEST_SKILL, HINT, SHAKEN, STARTING_LEVEL
from companion.rulesets.fields import Chips, Choice, Number, Toggle, only, plane_choices
from companion.rulesets.forms import ActionForm, EntryForm
from companion.rulesets.topgun.art import plot_picture
from companion.rulesets.topgun.lookups import RAIN, SEAS

MOST_FUEL = 40


class PilotForm(EntryForm):
    def build(self) -> None:
        mission = SCENARIOS[self.mission.key]
        if mission.cowboys:
            self.add("personal", Toggle("A player's own pilot", note=f"At least level {mission.pilot_floor}"))
        if mission.school > School.FLIGHT:
            self.add("skill", Number("Piloting Skill", 0, HIGHEST_SKILL, 0))
        if mission.school is School.FLIGHT_DECK:
            if mission.free:
                self.add("fuel", Number("Combat Fuel, 0 for no limit", 0, MOST_FUEL, 0, range(0, 30, 5)))
            self.add("level", Number("Starting level, with Elevation", 1, CEILING, STARTING_LEVEL))
            self.add("bombs", Toggle("Bombs in place of missiles", note="With the BattleTech crossover"))


class PlotForm(ActionForm):
    submitted_by = "code"

    def build(self) -> None:
        table, plane = self.table, self.plane
        handling, stack, climb = sheet.handling(table, plane), "", 0
        if handling.school > School.FLIGHT:
            stack = self.add("stack", Chips("Stack", {"": "None", "R": "R, tighter", "W": "W, wider"}, "")) or ""
        if handling.elevation:
            if not handling.level:
                handling = replace(handling, level=self.add("level", Number("Level before the move", 1, CEILING)) or 0)
            label = "Dive or climb" + (f" from level {handling.level}" if handling.level else "")
            climb = self.add("climb", Number(label, -handling.dive, handling.climb, 0)) or 0
        if table.charts.on("printed_charts") and plane.number in tailing.tails_at(table).values():
            ways = {"": "Say it aloud", "left": "Left", "right": "Right"}
            self.add("hand", Chips("You are tailed. If you turn, it is to the", ways, ""))
        reasons: dict[str, str] = {}
        choices = []
        for code in CODES if handling.school > School.FLIGHT else CODES[:30]:
            plot = Plot.read(code + stack, climb)
            objection = handling.objection(plot)
            letter = reasons.setdefault(objection, ascii_lowercase[len(reasons)]) if objection else ""
            art = {"picture": plot_picture(plot, table.charts), "letter": letter, "special": plot.special}
            source = table.charts["maneuvers"][code].source() if art["picture"] else Source.PRINTED
            choices.append(Choice(code, code, describe(plot, table.charts), objection, source, art))
        last = handling.last
        again = last.code if last and not handling.objection(Plot.read(last.code + stack, climb)) else ""
        label = f"Maneuver from speed {handling.carried}" if handling.carried else "Maneuver, at any speed"
        context = {"reasons": reasons, "again": again}
        self.add("code", Chips(label, choices, template="topgun/maneuver_chart.html", context=context))

    @property
    def notice(self) -> str:
        hint, target = self.plane.record(HINT, self.table.turn), tailing.watching(self.table, self.plane)
        if target is None:
            return ""
        words = hint.data["words"] if hint and hint.data else tailing.hint_words(self.table, self.plane, target)
        return f"{target} is going {words}." if words else f"Ask which way {target} is going before you plot."


class TailForm(ActionForm):
    def build(self) -> None:
        enemies = sheet.quarry(self.table, self.plane)
        zones = "It must be in your forward vision, and you in its tailing zone."
        self.add("target", Chips("Tailing", plane_choices(enemies), only(enemies), zones))


class ControlForm(ActionForm):
    def build(self) -> None:
        shaken = self.plane.marker(SHAKEN)
        causes = [
            Choice("wash", "Jet wash", "right behind a plane, facing within two hexsides of it"),
            Choice("collision", "Near collision", "same hex, or front hexes overlap"),
        ]
        cause = self.add(
            "cause", Chips("Cause", causes, "collision" if shaken else "wash", "If both, roll the collision.")
        )
        if cause == "collision" and not shaken:
            others = [p for p in self.table.planes if p != self.plane and hazards.may_lose_control(self.table, p)]
            self.add("other", Chips("With", [*plane_choices(others), Choice(0, "Already rolled")], 0))


class RecoverForm(ActionForm):
    def build(self) -> None:
        fastest = min(hazards.FASTEST_RECOVERY, sheet.handling(self.table, self.plane).usable)
        self.add("speed", Number("Speed, if it recovers", 1, fastest, fastest))
        if self.table.charts.on("elevation") and not self.plane.count("level"):
            self.add("level", Number("Level", 1, CEILING))


class DamageChoiceForm(ActionForm):
    lose_r = Toggle("Give up R turns, and lose one less Top End")


class LeaveForm(ActionForm):
    confirm = "Leave the map"

    def build(self) -> None:
        allowed = edges.open_edges(self.table, self.plane)
        choices = []
        for edge, words in EDGES.items():
            vp = sum(score.vp for score in edges.exit_bonuses(self.table, self.plane, edge))
            choices.append(
                Choice(edge, words.capitalize(), f"{vp} VP" * bool(vp), "Not allowed" * (edge not in allowed))
            )
        self.add("edge", Chips("By", choices, allowed[0], "It cannot come back."))


class LandForm(ActionForm):
    def build(self) -> None:
        weather = landing.weather_at(self.table)
        self.add("seas", Chips("Weather class", SEAS, weather.seas))
        self.add("rain", Chips("Rain", RAIN, weather.rain))
        self.add("night", Toggle("Night", weather.night))
