"""The forms for shots, locks and decoys."""

from collections.abc import Mapping

from companion.rules.odds import Quote
from companion.rules.pieces import Plane
from companion.rules.topgun import aim as aiming
from companion.rules.topgun import battletech, combat, radar, sheet
from companion.rules.topgun.aim import MOST_LEVELS_APART, PLAIN_NUMBERS
from companion.rules.topgun.aim import MOST_TURNS_IN_ARC as MOST_TURNS_IN_ARC
from companion.rules.topgun.gunnery import Weapon
from companion.rules.topgun.maneuvers import School
from companion.rules.topgun.sheet import DECLARE, LOCK, TRACKING
from companion.rulesets.fields import Chips, Choice, Number, Toggle, only, plane_choices
from companion.rulesets.forms import ActionForm
from companion.rulesets.topgun.arc_grid import arc_grid
from companion.rulesets.topgun.lookups import PITCH_CHOICES, angle_field

_DECOY_LABELS = {"none": "Nothing", "chaff": "Chaff", "flares": "Flare", "both": "Both"}
# The ways in which the miniature can point, as its player sees it.
_FACINGS = {"0": "away", "1": "far right", "2": "near right", "3": "towards you", "4": "near left", "5": "far left"}
_SHORT = {Weapon.GUN: "Gun", Weapon.MISSILE: "Missile", Weapon.IR: "IR", Weapon.RG: "RG"}


def _decoys(label: str, plane: Plane, initial: str | None = "none") -> Chips:
    return Chips(label, [(choice, _DECOY_LABELS[choice]) for choice in combat.decoy_choices(plane)], initial)


class AimForm(ActionForm):
    """The fields that every kind of shot shares."""

    def weapon_choices(self, target: int) -> list[Choice]:
        plane = self.plane
        return [
            Choice(
                weapon,
                _SHORT[weapon] + ("" if weapon is Weapon.GUN else f" ×{plane.count(weapon)}"),
                "from its IR zone" if weapon is Weapon.IR else "",
                combat.weapon_objection(self.table, plane, weapon, target),
            )
            for weapon in combat.weapons(self.table, plane)
        ]

    def add_position(self, weapon: Weapon) -> None:
        charts = self.table.charts
        arc, rows = charts["firing-arc"], aiming.arc_hexes(self.table, weapon)
        facing = int(turned) if (turned := self.data.get("facing", "")) in _FACINGS else 0
        grid = arc_grid({row.key: arc.hexes[row.key] for row in rows}, facing)
        hexes = [
            Choice(
                value=row.key,
                label=str(row.whole(weapon.chart)),
                note=row.title,
                source=row.source(weapon.chart),
                art=grid.places[row.key],
            )
            for row in rows
        ]
        choices = hexes + [Choice(number, number) for number in PLAIN_NUMBERS]
        chosen = self.data.get("hex", "")
        if chosen in arc and all(choice.value != chosen for choice in hexes):
            del self.data["hex"]
        label = "The target's hex" if hexes else "Number in the target's hex"
        context = {
            "grid": grid if hexes else None,
            "facings": [(number, words, int(number) == facing) for number, words in _FACINGS.items()],
            "facing": facing,
            "plain": chosen.isdigit() or not hexes,
        }
        self.add("hex", Chips(label, choices, template="topgun/firing_arc.html", context=context))
        self.add("angle", angle_field(charts, None))

    def add_decoys(self, weapon: Weapon, target: Plane) -> None:
        if len(combat.decoys_against(self.table, weapon, target)) > 1:
            self.add("decoys", _decoys(f"{target} dropped", target))


class DeclareForm(AimForm):
    confirm = "Declare in secret"
    resets = {"target": ("turns_in_arc", "afterburner", "pitch", "target_level", "decoys")}

    def build(self) -> None:
        table, plane = self.table, self.plane
        choices = [
            Choice(
                p.number,
                p.name,
                "already down" if p.destroyed else "locked" if plane.marker(LOCK, p.number) else p.marking,
            )
            for p in combat.targets(table, plane)
        ]
        number = self.add("target", Chips("Target", choices, only(sheet.quarry(table, plane))))
        if sheet.school(table) is School.FLIGHT:
            self.fields["target"].help_text = "It must be in your firing arc, and not in your own hex."
            return
        weapon = self.add("weapon", Chips("Weapon", self.weapon_choices(number or 0), Weapon.GUN)) or Weapon.GUN
        self.add_position(weapon)
        if number and sheet.on_deck(table):
            self.add_modifiers(weapon, table.plane(number))

    def add_modifiers(self, weapon: Weapon, target: Plane) -> None:
        table, plane = self.table, self.plane
        known, most = aiming.as_known(table, plane, target, weapon), aiming.most_turns_in_arc(table)
        if weapon is Weapon.GUN and most > 1:
            self.add("turns_in_arc", Number("Turns running in the gun arc", 1, most, known.turns_in_arc))
        if weapon is Weapon.IR:
            self.add("afterburner", Toggle("Afterburner: it flew a 6", known.afterburner))
        if table.charts.on("elevation"):
            self.add("pitch", Chips(f"{plane} is", PITCH_CHOICES, known.pitch))
            label, apart = "Target's level against yours", MOST_LEVELS_APART
            # The same level is no safe guess for a firer that has just left its own.
            unknown = known.pitch != "level" and not radar.known_levels(table, plane, target)
            level = None if unknown and self.being_drawn else known.target_level
            self.add("target_level", Number(label, -apart, apart, level, shown=range(-2, 3)))
        if table.charts.on("terrain"):
            self.add("blocked", Toggle("Terrain is in the way"))

    @property
    def being_drawn(self) -> bool:
        """False for a shot that a program posts whole, which takes the usual value of whatever it leaves out."""
        return "was-target" in self.data or "hex" not in self.data

    @property
    def notice(self) -> str:
        order = combat.order_to_hold_fire(self.table, self.plane)
        if order is None or self.table.phase != DECLARE:
            return ""
        return f"You are holding fire: this shot goes only if a {order.enemy} fires this turn."

    def aim(self) -> combat.Aim:
        return combat.Aim(**{name: value for name, value in self.cleaned_data.items() if name != "decoys"})

    def odds(self) -> Mapping[str, Quote]:
        aim = self.aim()
        plain, decoy = combat.quote_for(self.table, self.plane, aim), Weapon(aim.weapon).decoy
        if not (plain.chance and self.table.plane(aim.target).count(decoy)):
            return {"": plain}
        decoyed = combat.quote_for(self.table, self.plane, aim, decoy=True)
        return {f"With no {decoy}": plain, f"If it drops {combat.DECOY_WORDS[decoy]}": decoyed}


class FireForm(DeclareForm):
    confirm = "Fire"

    def add_modifiers(self, weapon: Weapon, target: Plane) -> None:
        self.add_decoys(weapon, target)
        super().add_modifiers(weapon, target)

    def odds(self) -> Mapping[str, Quote]:
        return {"": combat.quote_for(self.table, self.plane, self.aim())}


class RollShotForm(AimForm):
    def build(self) -> None:
        if aim := combat.aim_of(self.table, self.plane):
            self.add_decoys(Weapon(aim.weapon), self.table.plane(aim.target))

    @property
    def notice(self) -> str:
        aim = combat.aim_of(self.table, self.plane)
        return f"{Weapon(aim.weapon).label} at {self.table.plane(aim.target)}." if aim else ""


class CommitDecoysForm(ActionForm):
    confirm = "Commit in secret"

    def build(self) -> None:
        self.add("decoys", _decoys("Drop", self.plane, None))
        self.fields["decoys"].help_text = "Chaff fools RG, a flare fools IR. They are spent even if nothing is fired."


class DropDecoysForm(CommitDecoysForm):
    confirm = "Done"


class LockForm(ActionForm):
    confirm = "Lock on"

    def build(self) -> None:
        enemies = radar.lockable(self.table, self.plane)
        arc = "It must be in your missile arc" + (
            ", with no terrain between." if self.table.charts.on("terrain") else "."
        )
        self.add("target", Chips("Target", plane_choices(enemies), only(enemies), f"{arc} No missile this turn."))
        if held := radar.locks_to_give_up(self.table, self.plane):
            self.add("drop", Chips("Give up the lock on", plane_choices(held), only(held)))


class TrackForm(ActionForm):
    def build(self) -> None:
        enemies = radar.trackable(self.table, self.plane)
        note = "Keep it there, and next turn's gun number is halved. Firing the gun notes this by itself."
        self.add("target", Chips("In the gun arc", plane_choices(enemies), only(enemies), note))


class StillInArcForm(ActionForm):
    def build(self) -> None:
        held = radar.unconfirmed(self.table, self.plane)
        kinds = {LOCK: "Lock-on", TRACKING: "Gun arc"}
        kind = self.add("kind", Chips("Hold", {marker.kind: kinds[marker.kind] for marker in held}))
        enemies = [self.table.plane(marker.target) for marker in held if marker.kind == kind]
        self.add("target", Chips("On", plane_choices(enemies)))
        self.add("kept", Toggle("Still in the arc", True))


class AeroTechHitForm(ActionForm):
    def build(self) -> None:
        self.add("weapon", Chips("Hit by", [(row.key, row.title) for row in self.table.charts["aerotech"]]))


class AeroSpaceAttackForm(AimForm):
    def build(self) -> None:
        # An AeroSpace fighter has no card to lock on to, so the players keep that lock themselves.
        choices = [
            choice._replace(forbidden="", note="needs a lock") if choice.value is Weapon.RG else choice
            for choice in self.weapon_choices(0)
        ]
        choices.append(Choice(battletech.STRAFE, "Strafe"))
        if battletech.BOMB in battletech.attacks(self.table, self.plane):
            choices.append(Choice(battletech.BOMB, f"Bomb ×{self.plane.count(battletech.BOMB)}", "in its own hex"))
        weapon = self.add("weapon", Chips("Weapon", choices, Weapon.GUN))
        if isinstance(weapon, Weapon):
            self.add_position(weapon)
