"""The forms for shots, their damage and ramming."""

from typing import Any

from companion.rules.pieces import Plane
from companion.rules.reich import aim, combat, damage, flying, rolls, sheet, sturmbock
from companion.rules.reich.damage import MOST_DAMAGE as MOST_DAMAGE
from companion.rules.reich.gunnery import SHORT
from companion.rules.reich.rolls import SPECIAL_WEAPONS, Weapon
from companion.rules.sources import Source
from companion.rulesets.fields import Chips, Choice, ManyChips, Number, Toggle, only, plane_choices
from companion.rulesets.forms import ActionForm
from companion.rulesets.reich.lookups import other_field

# Two rows of chips on a phone. A hit of many chits opens with every total shown.
USUAL_DAMAGE, MANY_CHITS = 13, 6
_FROM_WHERE = {
    Weapon.BK5: "From dead astern, or in the bomber's hex on the same facing§.",
    Weapon.WGR21: "From dead astern. No other forward weapon may fire this turn.",
    Weapon.R4M: "From any angle.",
}


class FireForm(ActionForm):
    confirm = "Fire"
    resets = {"weapon": ("range", "burst", "same_target", "tailing"), "target": ("same_target", "tailing", "stalled")}

    def build(self) -> None:
        table, plane = self.table, self.plane
        self.weapon = weapon = self.add_weapon()
        enemies = table.enemies(plane)
        objections = {enemy.number: combat.target_objection(table, plane, weapon, enemy) for enemy in enemies}
        choices = [choice._replace(forbidden=objections[choice.value]) for choice in plane_choices(enemies)]
        likely = only([enemy for enemy in enemies if not objections[enemy.number]]) or only(enemies)
        number = self.add("target", Chips("Target", choices, likely))
        if weapon in SPECIAL_WEAPONS:
            self.add_special(weapon)
        else:
            self.add_gunfire(weapon, table.plane(number) if number else None)

    def add_weapon(self) -> Weapon:
        """Returns the weapon chosen so far. A plane with only one is not asked which."""
        usual = combat.usual_weapon(self.table, self.plane)
        choices = [self._weapon_choice(weapon) for weapon in aim.weapons(self.plane)]
        if len(choices) == 1:
            return usual
        return self.add("weapon", Chips("Weapon", choices, usual)) or usual

    def _weapon_choice(self, weapon: Weapon) -> Choice:
        label = combat.weapon_name(self.plane, weapon)
        if weapon in SPECIAL_WEAPONS:
            label += f" ×{self.plane.count(weapon)}"
        return Choice(weapon, label, forbidden=combat.weapon_objection(self.table, self.plane, weapon))

    def add_special(self, weapon: Weapon) -> None:
        reach = rolls.reach(self.table.charts, weapon)
        longest = aim.longest_range(weapon)
        self.add("range", Number("Range in hexes", 0, longest, shown=reach, help_text=_FROM_WHERE[weapon]))
        if weapon is Weapon.R4M:
            self.add("side", Toggle("From the side"))
        if weapon is Weapon.WGR21 and (most := aim.most_rockets(self.plane)) > 1:
            self.add("rockets", Number("Rockets", 1, most, initial=most))

    def add_gunfire(self, weapon: Weapon, target: Plane | None) -> None:
        table, plane = self.table, self.plane
        self.add("range", Number("Range in hexes", 0, aim.longest_range(weapon)))
        if not aim.is_defensive(plane, weapon):
            self.add("burst", self._burst_field(weapon, target))
        known = combat.known_claims(table, plane, weapon, target) if target else {}
        for key in aim.open_claims(weapon):
            barred = key == "tailing" and target and flying.tailing_objection(plane, target)
            self.add(key, Toggle(aim.CLAIMS[key], known.get(key, False), "It rolls too fast" if barred else ""))
        self.add("other", other_field())

    def _burst_field(self, weapon: Weapon, target: Plane | None) -> Chips:
        uses_ammo = weapon is Weapon.GUNS
        bursts = [
            Choice(
                value=row.key,
                label=row.title,
                note=f"{row.whole('ammo')} ammo" if uses_ammo else "",
                source=row.source() if uses_ammo else Source.PRINTED,
                forbidden=combat.burst_objection(self.table, self.plane, weapon, target, row.key),
            )
            for row in self.table.charts["bursts"]
        ]
        label = f"Burst ({self.plane.count(sheet.AMMO)} ammo left)" if uses_ammo else "Burst"
        return Chips(label, bursts, SHORT)

    def choices(self) -> dict[str, Any]:
        chosen = {"weapon": self.weapon, **self.cleaned_data}
        claimed = frozenset(key for key in aim.CLAIMS if chosen.pop(key, False))
        return {"aim": combat.Aim(situations=claimed, **chosen)}


class DamageForm(ActionForm):
    """Damage that no shot in the app accounts for."""

    resets = {"by": ("big",)}

    def build(self) -> None:
        plane, attackers = self.plane, self.attackers()
        self.by = self.add("by", Chips("Hit by", attackers, attackers[0].value))
        parts = damage.parts_left(plane)
        big = False
        if any(plane.count(part) > USUAL_DAMAGE for part in parts):
            big = self.add("big", Toggle(f"Show totals over {USUAL_DAMAGE}", self.expects_much()))
        for part in parts:
            self.add(part, self.total_field(part, MOST_DAMAGE if big else USUAL_DAMAGE))
        self.add("special", ManyChips("Special results", damage.special_results(plane), ()))

    def attackers(self) -> list[Choice]:
        enemies = damage.possible_attackers(self.table, self.plane)
        return [Choice(damage.NO_ENEMY, "No enemy", "fire, collision"), *plane_choices(enemies)]

    def expects_much(self) -> bool:
        return False

    def total_field(self, part: str, most_shown: int) -> Number:
        left = self.plane.count(part)
        shown = [Choice(n, f"{n}+" if n == left else str(n)) for n in range(min(left, most_shown) + 1)]
        return Number(f"{sheet.part_name(part).capitalize()} ({left} left)", 0, MOST_DAMAGE, 0, shown)

    def choices(self) -> dict[str, Any]:
        totals = {part: self.cleaned_data[part] for part in sheet.parts(self.plane) if part in self.cleaned_data}
        return {"by": self.by, "totals": totals, "special": self.cleaned_data["special"]}


class ChitsForm(DamageForm):
    """The attacker is posted even when there is only one, lest a hit from another phone take its place meanwhile."""

    def attackers(self) -> list[Choice]:
        return [Choice(hit.by, self.table.plane(hit.by).name) for hit in damage.hits_owed(self.plane)]

    @property
    def hit(self) -> damage.Hit | None:
        return next((hit for hit in damage.hits_owed(self.plane) if hit.by == self.by), None)

    def expects_much(self) -> bool:
        return self.hit is not None and len(self.hit.chits) >= MANY_CHITS

    @property
    def notice(self) -> str:
        return f"Draw {damage.hit_words(self.table, self.hit)} Tap the totals." if self.hit else ""


class RamForm(ActionForm):
    def build(self) -> None:
        bombers = sturmbock.rammable(self.table, self.plane)
        where = "Be in its hex, on the same facing, with its defensive fire already taken."
        self.add("target", Chips("Bomber", plane_choices(bombers), only(bombers), where))
