"""The forms for set-up, plotting, spins, leaving and landing."""

from dataclasses import replace
from typing import Any

from companion.rules.topgun import edges, hazards, landing, options, plotting, sheet, tailing
from companion.rules.topgun.maneuvers import CEILING, Plot
from companion.rules.topgun.options import MOST_FUEL as MOST_FUEL
from companion.rules.topgun.positions import where
from companion.rules.topgun.sheet import HIGHEST_SKILL, HINT, SHAKEN
from companion.rules.topgun.special_rules import EDGES
from companion.rulesets.base import IN_A_RUN
from companion.rulesets.fields import Chips, Choice, Number, Toggle, only, plane_choices
from companion.rulesets.forms import ActionForm, ConfirmForm, EntryForm
from companion.rulesets.topgun import maneuver_choices
from companion.rulesets.topgun.art import tailing_pictures
from companion.rulesets.topgun.lookups import RAIN, SEAS
from companion.rulesets.topgun.plot_preview import ChartOnRadar

_STACKS = {"": "None", "R": "R, tighter", "W": "W, wider"}


class PilotForm(EntryForm):
    def build(self) -> None:
        usual = options.usual(self.mission)
        if "personal" in usual:
            note = f"Flies at Piloting Skill {sheet.lowest_level(self.mission)} or better"
            self.add("personal", Toggle("A player's own pilot", note=note))
        if "skill" in usual:
            self.add("skill", Number("Piloting Skill", 0, HIGHEST_SKILL, int(usual["skill"])))
        if "fuel" in usual:
            self.add("fuel", Number("Combat Fuel, 0 for no limit", 0, MOST_FUEL, int(usual["fuel"]), range(0, 30, 5)))
        if "level" in usual:
            self.add("level", Number("Starting level, with Elevation", 1, CEILING, int(usual["level"])))
        if "bombs" in usual:
            self.add("bombs", Toggle("Bombs in place of missiles", note="With the BattleTech crossover"))


class PlotForm(ActionForm):
    submitted_by = "code"

    def build(self) -> None:
        table, plane = self.table, self.plane
        handling, stack, climb = sheet.handling(table, plane), "", 0
        if len(stacks := plotting.stacks(handling)) > 1:
            stack = self.add("stack", Chips("Stack", {each: _STACKS[each] for each in stacks}, "")) or ""
        if handling.elevation:
            if plotting.needs_level(handling):
                handling = replace(handling, level=self.add("level", Number("Level before the move", 1, CEILING)) or 0)
            label = "Dive or climb" + (f" from level {handling.level}" if handling.level else "")
            climbs = plotting.climbs(handling)
            climb = self.add("climb", Number(label, climbs[0], climbs[-1], 0)) or 0
        if len(hands := plotting.hands(table, plane)) > 1:
            ways = {hand: hand.capitalize() or "Say it aloud" for hand in hands}
            self.add("hand", Chips("You are tailed. If you turn, it is to the", ways, ""))
        choices, reasons = maneuver_choices.cells(table.charts, handling, stack, climb)
        last = handling.last
        again = last.code if last and not handling.objection(Plot.read(last.code + stack, climb)) else ""
        label = f"Maneuver from speed {handling.carried}" if handling.carried else "Maneuver, at any speed"
        context = {"reasons": reasons, "again": again}
        self.add("code", Chips(label, choices, template="topgun/maneuver_chart.html", context=context))
        if where.tracked(table):
            chart = self.fields["code"].widget
            self.fields["code"].widget = ChartOnRadar(chart, table, plane, stack, climb, handling.level)

    @property
    def leaders(self) -> dict[str, Any]:
        """The radar needs every plot, so even on one phone each leads on to the next."""
        return super().leaders | ({IN_A_RUN: 1} if where.tracked(self.table) else {})

    @property
    def notice(self) -> str:
        hint, target = self.plane.record(HINT, self.table.turn), tailing.watching(self.table, self.plane)
        if target is None:
            return ""
        words = hint.data["words"] if hint and hint.data else tailing.hint_words(self.table, self.plane, target)
        return f"{target} is going {words}." if words else f"Ask which way {target} is going before you plot."


class TailForm(ActionForm):
    confirm = "Tail it"

    def build(self) -> None:
        enemies = tailing.tailable(self.table, self.plane)
        zones = "It must be in your forward vision, and you in its tailing zone."
        context = {"pictures": tailing_pictures(self.table.charts)}
        self.add("target", Chips("Target", plane_choices(enemies), only(enemies), zones, "topgun/tail.html", context))


class ControlForm(ActionForm):
    def build(self) -> None:
        shaken = self.plane.marker(SHAKEN)
        causes = [
            Choice("wash", "Jet wash", "right behind a plane, facing within two hexsides of it"),
            Choice("collision", "Near collision", "same hex, or front hexes overlap"),
        ]
        cause = self.add(
            "cause", Chips("Cause", causes, hazards.cause_owed(self.plane) or "wash", "If both, roll the collision.")
        )
        if cause == "collision" and not shaken:
            others = hazards.may_collide_with(self.table, self.plane)
            self.add("other", Chips("With", [*plane_choices(others), Choice(0, "Already rolled")], 0))


class RecoverForm(ActionForm):
    def build(self) -> None:
        fastest = hazards.fastest_recovery(self.table, self.plane)
        self.add("speed", Number("Speed, if it recovers", 1, fastest, fastest))
        if hazards.level_unknown(self.table, self.plane):
            self.add("level", Number("Level", 1, CEILING))


class EjectForm(ConfirmForm):
    @property
    def notice(self) -> str:
        return "There is one try, and failure kills the pilot. The plane is lost either way."


class DamageChoiceForm(ActionForm):
    lose_r = Toggle("Give up R turns, and lose one less Top End")


class LeaveForm(ActionForm):
    confirm = "Leave the map"

    def build(self) -> None:
        allowed = edges.open_edges(self.table, self.plane)
        choices = []
        for edge, words in EDGES.items():
            vp = sum(score.vp for score in edges.exit_bonuses(self.table, self.plane, edge))
            forbidden = "" if edge in allowed else "Not allowed"
            choices.append(Choice(edge, words.capitalize(), f"{vp} VP" if vp else "", forbidden))
        self.add("edge", Chips("By", choices, allowed[0], "It cannot come back."))


class LandForm(ActionForm):
    def build(self) -> None:
        weather = landing.weather_at(self.table)
        self.add("seas", Chips("Weather class", SEAS, weather.seas))
        self.add("rain", Chips("Rain", RAIN, weather.rain))
        self.add("night", Toggle("Night", weather.night))
