"""The shot forms with the radar on: a target and a weapon are the whole shot, unless the players overrule it."""

from collections.abc import Mapping
from typing import Any

from companion.rules.odds import Quote
from companion.rules.pieces import Plane
from companion.rules.topgun import aim as aiming
from companion.rules.topgun import combat, sheet
from companion.rules.topgun.aim import Aim
from companion.rules.topgun.gunnery import Weapon
from companion.rules.topgun.maneuvers import School
from companion.rules.topgun.positions import shots, where
from companion.rules.topgun.positions.shots import Found
from companion.rulesets.fields import Chips, Choice, Toggle, only
from companion.rulesets.topgun.combat_forms import DeclareForm, FireForm

BY_HAND = "by_hand"
OUTSIDE = "Outside the arc"


def chance_in_words(quote: Quote) -> str:
    return "cannot miss" if quote.chance == 1 else f"needs {quote.needs}+ · {quote.percent}"


class RadarDeclareForm(DeclareForm):
    def build(self) -> None:
        self.by_radar = False
        if not where.tracked(self.table) or sheet.school(self.table) is School.FLIGHT:
            super().build()
            return
        # A program that gives a hex gives the whole shot.
        whole = "hex" in self.data and "was-target" not in self.data
        self.by_radar = not self.add(BY_HAND, Toggle("Overrule the radar", whole, "Give the hex and angle by eye"))
        if self.by_radar:
            self.add_found_shot()
            self.fields[BY_HAND] = self.fields.pop(BY_HAND)
        else:
            super().build()

    def add_found_shot(self) -> None:
        table, plane = self.table, self.plane
        found = sorted(shots.in_arc(table, plane), key=lambda each: bool(each.objection))
        enemies, in_arc = combat.targets(table, plane), {each.aim.target for each in found}
        targets = [Choice(each.number, each.name, each.marking) for each in enemies if each.number in in_arc]
        targets += [Choice(each.number, each.name, forbidden=OUTSIDE) for each in enemies if each.number not in in_arc]
        # Of a crowd, only those that matter are drawn.
        field = Chips("Target", targets, found[0].aim.target if found else only(enemies))
        number = self.add("target", field)
        field.widget.choices = [each for each in targets if not (found and each.forbidden) or each.value == number]
        at_it = {Weapon(each.aim.weapon): each for each in found if each.aim.target == number}
        choices = [_with_odds(choice, at_it.get(choice.value)) for choice in self.weapon_choices(number or 0)]
        weapon = self.add("weapon", Chips("Weapon", choices, next(iter(at_it), Weapon.GUN)))
        if number and weapon:
            self.add_answer(weapon, table.plane(number))

    def add_answer(self, weapon: Weapon, target: Plane) -> None:
        """Add what the target may do about the shot."""

    def choices(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name != BY_HAND}

    def found_aim(self) -> Aim | None:
        target = self.table.plane(self.cleaned_data["target"])
        return aiming.on_radar(self.table, self.plane, target, self.cleaned_data["weapon"])

    def aim(self) -> Aim:
        found = self.found_aim() if self.by_radar else None
        return found or Aim(**{name: value for name, value in self.choices().items() if name != "decoys"})

    def odds(self) -> Mapping[str, Quote]:
        return {} if self.by_radar and self.found_aim() is None else super().odds()


def _with_odds(choice: Choice, found: Found | None) -> Choice:
    if found is None:
        return choice._replace(forbidden=OUTSIDE)
    note = "cannot miss" if found.quote.chance == 1 else f"{found.quote.needs}+ · {found.quote.percent}"
    return choice._replace(note=note, forbidden=choice.forbidden or found.objection)


class RadarFireForm(RadarDeclareForm, FireForm):
    def add_answer(self, weapon: Weapon, target: Plane) -> None:
        self.add_decoys(weapon, target)
