"""The forms of the set-up page. The line-up travels in a signed field, so nothing is stored until the game starts."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from django.core import signing
from django.core.exceptions import BadRequest

from companion.play.setup import default_switches
from companion.rules.charts import AIRCRAFT, Charts
from companion.rules.lineup import SCOREKEEPER, deal_seats, sides_in_play
from companion.rules.missions import Entry, Mission
from companion.rules.pieces import Seat, Side
from companion.rulesets.base import RuleSet
from companion.rulesets.fields import Chips, Choice, ManyChips, Number, Text, Toggle
from companion.rulesets.forms import ChipForm

ONE_PHONE, OWN_PHONES = "one", "own"
MOST_PLAYERS_A_SIDE = 6
ALSO_PLAYING = "also_playing"


def pack(mission: Mission, forces: Sequence[Entry]) -> str:
    """Return the line-up as signed text, for a hidden field."""
    return signing.dumps([asdict(entry) for entry in forces], salt=mission.key, compress=True)


def unpack(mission: Mission, charts: Charts, packed: str | None) -> list[Entry]:
    """Return the line-up that `pack` signed, less any type that the club has removed; with None, the mission's own."""
    if packed is None:
        return list(mission.forces)
    try:
        forces = [Entry(**entry) for entry in signing.loads(packed, salt=mission.key)]
    except (signing.BadSignature, UnicodeError):
        raise BadRequest("The line-up in this form is damaged. Open the set-up page again.") from None
    return [entry for entry in forces if entry.type in charts[AIRCRAFT] and entry.side in dict(mission.sides)]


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
        self.sides = sides
        self.on = default_switches(ruleset, mission, charts)
        super().__init__(data)

    def build(self) -> None:
        self.add_sides_without_planes()
        ways = [Choice(ONE_PHONE, "One phone", "keeps the score"), Choice(OWN_PHONES, "Own phones", "one each")]
        self.add("phones", Chips("Play on", ways, ONE_PHONE))
        self.add("my_side", Chips("Your side", self.sides, self.sides[0].key))
        for side in self.sides:
            self.add(f"players_{side.key}", Number(f"Players: {side.title}", 1, MOST_PLAYERS_A_SIDE, 1))
        for switch in self.switches:
            self.add(switch.key, Toggle(switch.title, switch.key in self.on, switch.help))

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
        return {
            "players": [self["my_side"], *(self[f"players_{side.key}"] for side in self.sides)],
            "options": [self[switch.key] for switch in self.switches if not switch.house_rule],
            "house_rules": [self[switch.key] for switch in self.switches if switch.house_rule],
        }

    def chosen_switches(self) -> list[str]:
        return [switch.key for switch in self.switches if self.cleaned_data[switch.key]]

    def seats(self) -> tuple[Seat, ...]:
        if self.cleaned_data["phones"] == ONE_PHONE:
            return (SCOREKEEPER,)
        players = {side.key: self.cleaned_data[f"players_{side.key}"] for side in self.sides}
        return deal_seats(self.sides, players, self.cleaned_data["my_side"])


class NamingForm(ChipForm):
    name = Text("Call sign or name", help_text="Optional, and can be changed later.")
    marking = Text("Marking")
