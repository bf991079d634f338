"""The fields in which a player picks their pilot. They go into any form that starts or joins a game."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.template.defaultfilters import pluralize

from companion.ledger.careers import Career
from companion.ledger.fixtures import call_sign_for
from companion.ledger.league import honours, pilots
from companion.ledger.league.pilots import Pick
from companion.ledger.shelf import shared_book
from companion.ledger.skills import SkillScale
from companion.models import Player
from companion.rules.pieces import LONGEST_NAME
from companion.rulesets.fields import Chips, Choice
from companion.rulesets.forms import ChipForm
from companion.views.campaigns.common import Name

NO_PILOT, NEW = "none", "new-"
# For each season. Typing the call sign of any other living pilot reaches them.
MOST_OFFERED = 6


class _PilotChips(Chips):
    def to_python(self, value: Any) -> Any:
        try:
            return super().to_python(value)
        except forms.ValidationError:
            raise forms.ValidationError("That pilot can no longer fly. Choose again.", code="invalid") from None


def _record(career: Career, scale: SkillScale | None) -> list[str]:
    facts = [f"{career.kills} kill{pluralize(career.kills)}"]
    if career.ace:
        facts.append("ace")
    if scale:
        facts.append(f"level {scale.after(career.earned).level}")
    return facts


class PilotFields:
    """One person's choice of pilot. `players` are who they are in each season; `name` tells two sets apart."""

    def __init__(self, players: Sequence[Player], rules: str, label: str = "Your pilot", name: str = "pilot") -> None:
        current = [each for each in players if not honours.is_over_for(shared_book(each.campaign), each.pk)] or players
        players = sorted(players, key=lambda each: each not in current)
        self.players, self.label, self.name = players, label, name
        self.choices: list[Choice] = []
        self.meanings: dict[str, tuple[Player, int]] = {}
        for player in players:
            scale = pilots.scale_in(player.campaign, rules)
            for career in pilots.living(shared_book(player.campaign), player.pk)[:MOST_OFFERED]:
                self._offer(str(career.pilot.pk), career.pilot.call_sign, _record(career, scale), player, career)
        self.last_flown = next((value for value, (player, _) in self.meanings.items() if player in current), "")
        for player in players:
            self._offer(f"{NEW}{player.pk}", "A new pilot", [], player, None)
        self.choices.append(Choice(NO_PILOT, "No pilot"))

    def _offer(self, value: str, label: str, facts: list[str], player: Player, career: Career | None) -> None:
        season = [player.campaign.name] if len(self.players) > 1 else []
        self.choices.append(Choice(value, label, " · ".join([*facts, *season])))
        self.meanings[value] = (player, career.pilot.pk if career else 0)

    def add_to(self, form: ChipForm, initial: str = "", planes: Iterable[Choice] = (), plane: int = 0) -> None:
        """Without `initial`, the pilot last flown is chosen. The plane is asked only if there are several."""
        self.form, first = form, self.players[0]
        known = initial in self.meanings or initial == NO_PILOT
        form.add(self.name, _PilotChips(self.label, self.choices, initial if known else self.last_flown or NO_PILOT))
        suggestion = call_sign_for(shared_book(first.campaign), first)
        form.add(f"{self.name}_call_sign", Name("The new pilot's call sign", suggestion, longest=LONGEST_NAME))
        if len(planes := list(planes)) > 1:
            usual = plane if any(each.value == plane for each in planes) else planes[0].value
            form.add(f"{self.name}_plane", Chips("In which plane?", planes, usual))

    def check(self) -> None:
        """Call it from the form's `clean`."""
        data = self.form.cleaned_data
        if data.get(self.name, "").startswith(NEW) and data.get(f"{self.name}_call_sign") == "":
            self.form.add_error(f"{self.name}_call_sign", "Give the new pilot a call sign.")

    def bound(self) -> dict[str, Any]:
        """The fields for `campaigns/league/pilot_fields.html`."""
        names = {"pilot": self.name, "call_sign": f"{self.name}_call_sign", "plane": f"{self.name}_plane"}
        return {role: self.form[name] for role, name in names.items() if name in self.form.fields}

    def picked(self) -> tuple[Player | None, Pick]:
        """The valid form's choice, and whose pilot that is: nobody's for no pilot."""
        data = self.form.cleaned_data
        if data[self.name] == NO_PILOT:
            return None, Pick()
        player, pilot = self.meanings[data[self.name]]
        call_sign = "" if pilot else data[f"{self.name}_call_sign"]
        return player, Pick(pilot=pilot, call_sign=call_sign, plane=data.get(f"{self.name}_plane", 0))
