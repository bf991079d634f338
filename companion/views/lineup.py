"""The forms of the set-up page. The line-up travels in a signed field, so nothing is stored until the game starts."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from django import forms
from django.core import signing
from django.core.exceptions import BadRequest

from companion.play.setup import default_switches
from companion.routes import is_served
from companion.rules import bandits
from companion.rules.charts import AIRCRAFT, Charts
from companion.rules.lineup import SCOREKEEPER, deal_seats, named, sides_in_play, with_umpire
from companion.rules.missions import Entry, Mission
from companion.rules.names import namesake
from companion.rules.pieces import ALL_SEEING_UMPIRE, UMPIRE, Seat, Side
from companion.rules.refusals import Refusal
from companion.rulesets.base import RuleSet
from companion.rulesets.fields import Chips, Choice, ManyChips, Number, PlaneName, Text, Toggle
from companion.rulesets.forms import ChipForm

ONE_PHONE, OWN_PHONES, SOLO = "one", "own", "solo"
GRADES = (
    Choice(bandits.ROOKIE, "Rookie", "forgiving"),
    Choice(bandits.VETERAN, "Veteran", "a fair fight"),
    Choice(bandits.ACE, "Ace", "ruthless"),
)
MOST_PLAYERS_A_SIDE = 6
ALSO_PLAYING = "also_playing"
# The host's choices besides a side.
UMPIRES = (Choice(UMPIRE, "Umpire", "sees no secrets"), Choice(ALL_SEEING_UMPIRE, "Umpire", "sees every secret"))


def seats_as_chosen(seats: Sequence[Seat], my_side: str) -> tuple[Seat, ...]:
    """Return the players' seats, after an umpire's if the host has chosen to be one. Raises Refusal."""
    is_umpire = my_side in (UMPIRE, ALL_SEEING_UMPIRE)
    return with_umpire(seats, sees_all=my_side == ALL_SEEING_UMPIRE) if is_umpire else tuple(seats)


def _salt(mission: Mission) -> str:
    """A club's mission can be edited under an open page, whose line-up must then not start it.

    Its key is left out, since that changes when a draft is kept.
    """
    return f"{mission.forces_fixed} {mission.forces!r}" if mission.club else mission.key


def pack(mission: Mission, forces: Sequence[Entry], charts: Charts | None = None) -> str:
    """Return the line-up as signed text, for a hidden field. With `charts`, it can name a type that is removed."""
    entries = [asdict(entry) for entry in forces]
    if charts:
        entries = [entry | {"title": charts[AIRCRAFT][entry["type"]].title} for entry in entries]
    return signing.dumps(entries, salt=_salt(mission), compress=True)


def _packed_entries(mission: Mission, packed: str) -> list[tuple[Entry, str]]:
    """Return each entry that `pack` signed, with its type's title."""
    try:
        entries = signing.loads(packed, salt=_salt(mission))
    except (signing.BadSignature, UnicodeError):
        cause = "This mission has just been edited" if mission.club else "The line-up in this form is damaged"
        raise BadRequest(f"{cause}. Open the set-up page again.") from None
    titles = [entry.pop("title", entry["type"]) for entry in entries]
    return [(Entry(**entry), title) for entry, title in zip(entries, titles, strict=True)]


def _belongs(entry: Entry, mission: Mission, charts: Charts) -> bool:
    return entry.type in charts[AIRCRAFT] and entry.side in dict(mission.sides)


def unpack(mission: Mission, charts: Charts, packed: str | None) -> list[Entry]:
    """Return the line-up that `pack` signed, less any type that the club has removed; with None, the mission's own."""
    if packed is None:
        return list(mission.forces)
    return [entry for entry, _ in _packed_entries(mission, packed) if _belongs(entry, mission, charts)]


def left_out(mission: Mission, charts: Charts, packed: str | None) -> dict[int, str]:
    """Return the titles of the aircraft that `unpack` leaves out, by the places that they had."""
    entries = [] if packed is None else _packed_entries(mission, packed)
    return {place: title for place, (entry, title) in enumerate(entries) if not _belongs(entry, mission, charts)}


def check_names_differ(forces: Sequence[Entry], charts: Charts) -> None:
    """Raise Refusal if two aircraft would fly under one name, whether it was typed or given by default."""
    names: list[str] = []
    for entry in named(forces, charts):
        if taken := namesake(entry.name, names):
            raise Refusal(f"Two aircraft are called {taken}. Tap Edit, and give one of them another name.")
        names.append(entry.name)


class StartForm(ChipForm):
    """How the game will be played: on which phones, and with which options."""

    def __init__(
        self,
        data: Mapping[str, Any],
        ruleset: RuleSet,
        mission: Mission,
        charts: Charts,
        sides: Sequence[Side],
        forces: Sequence[Entry] = (),
    ) -> None:
        self.mission, self.forces, self.unlisted_forces = mission, forces, ruleset.unlisted_forces
        self.switches = ruleset.switches_for(mission)
        self.sides, self.lead_switch = sides, ruleset.lead_switch
        self.has_bandit = ruleset.has_bandit
        self.on = default_switches(ruleset, mission, charts)
        super().__init__(data)

    def build(self) -> None:
        self.add_sides_without_planes()
        others_can_join = is_served("sit")
        ways = [Choice(ONE_PHONE, "One phone", "keeps the score")]
        if others_can_join:
            ways.append(Choice(OWN_PHONES, "Own phones", "one each"))
        if self.has_bandit:
            ways.append(Choice(SOLO, "Solo", "against the bandit"))
        self.has_several_ways = len(ways) > 1
        self.add("phones", Chips("How will you play?", ways, ONE_PHONE))
        self.add("my_side", Chips("Your side", [*self.sides, *(UMPIRES if others_can_join else ())], self.sides[0].key))
        for side in self.sides:
            self.add(f"players_{side.key}", self.players_field(side))
        if self.has_bandit:
            lead = [each.title for each in self.switches if each.key == self.lead_switch]
            needs = "".join(f"{title} is always on against the bandit." for title in lead)
            self.add("grade", Chips("The bandit's grade", GRADES, bandits.ROOKIE, needs))
            self.add("players_roll", Toggle("Roll the bandit's dice yourself", note="Otherwise the app rolls them."))
        for switch in self.switches:
            self.add(switch.key, Toggle(switch.title, switch.key in self.on, switch.help))

    @property
    def asks_how(self) -> bool:
        """Whether the way of playing is shown. With only one there is nothing to choose, unless another was sent."""
        return self.has_several_ways or "phones" in self.errors

    def players_field(self, side: Side) -> Number:
        shown: list[int | Choice] = list(range(1, MOST_PLAYERS_A_SIDE + 1))
        if self.has_bandit:
            shown.append(Choice(0, "Bandit"))
        return Number(f"Players: {side.title}", 0 if self.has_bandit else 1, MOST_PLAYERS_A_SIDE, 1, shown)

    def clean(self) -> None:
        flown_by_app = [] if self.errors else self.bandit_sides()
        if self.cleaned_data.get("my_side") in flown_by_app and len(flown_by_app) < len(self.sides):
            self.add_error("my_side", "The bandit flies that side. Choose another, or give that side a player.")

    def add_sides_without_planes(self) -> None:
        flown = {entry.side for entry in self.forces}
        empty = [side for side in self.mission.sides if side.key not in flown]
        if not (self.unlisted_forces and self.mission.free and flown and empty):
            return
        # A side that has since been given a plane plays anyway.
        self.data.setlist(ALSO_PLAYING, [key for key in self.data.getlist(ALSO_PLAYING) if key not in flown])
        chosen = self.add(ALSO_PLAYING, ManyChips(f"Sides with only {self.unlisted_forces}", empty, initial=()))
        self.sides = sides_in_play(self.mission, self.forces, chosen or ())

    def groups(self) -> dict[str, list[Any]]:
        """Return the fields under each of the page's headings."""
        options = [switch.key for switch in self.switches if not switch.house_rule]
        return {
            "lead": [self[key] for key in options if key == self.lead_switch],
            "players": [self[f"players_{side.key}"] for side in self.sides],
            "bandit": [self["grade"], self["players_roll"]] if self.has_bandit else [],
            "options": [self[key] for key in options if key != self.lead_switch],
            "house_rules": [self[switch.key] for switch in self.switches if switch.house_rule],
        }

    def chosen_switches(self) -> list[str]:
        needed = self.lead_switch if self.bandit_sides() else ""
        return [switch.key for switch in self.switches if self.cleaned_data[switch.key] or switch.key == needed]

    def players(self) -> dict[str, int]:
        """Return how many play each side. The bandit flies one that has none."""
        if self.cleaned_data["phones"] == SOLO:
            return {side.key: int(side.key == self.cleaned_data["my_side"]) for side in self.sides}
        return {side.key: self.cleaned_data[f"players_{side.key}"] for side in self.sides}

    def bandit_sides(self) -> list[str]:
        if self.cleaned_data["phones"] == ONE_PHONE:
            return []
        return [side for side, count in self.players().items() if not count]

    def seats(self) -> tuple[Seat, ...]:
        if self.cleaned_data["phones"] == ONE_PHONE:
            return (SCOREKEEPER,)
        mine = self.cleaned_data["my_side"]
        seats = seats_as_chosen(deal_seats(self.sides, self.players(), mine), mine)
        # Whoever watches bandits fight each other needs a seat that is neither's.
        return seats if any(self.players().values()) or seats[0].umpire else with_umpire(seats)

    def grades(self) -> dict[int, str]:
        """Return the grade of each seat that the bandit flies, by its number."""
        return {seat.number: self.cleaned_data["grade"] for seat in self.seats() if seat.side in self.bandit_sides()}

    def players_roll(self) -> bool:
        return bool(self.bandit_sides() and self.cleaned_data["players_roll"])


class NamingForm(ChipForm):
    name = PlaneName("Call sign or name", help_text="Optional, and can be changed later.")
    marking = Text("Marking")

    def __init__(self, data: Mapping[str, Any], others: Sequence[str] = ()) -> None:
        self.others = others
        super().__init__(data)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if taken := namesake(name, self.others):
            raise forms.ValidationError(f"Another aircraft is called {taken}. Add an initial or a number.")
        return name
