"""Asking who flew a finished game's planes, whether to post it or to save it as a file."""

from collections.abc import Mapping
from typing import Any

from companion.ledger import posting
from companion.ledger.names import LONGEST_NAME, tidy
from companion.ledger.posting import Crew
from companion.models import Campaign, Game
from companion.play import store
from companion.rules.alphabet import alphabetical
from companion.rulesets.fields import Text
from companion.rulesets.forms import ChipForm


class Name(Text):
    """`among` names a list of suggestions on the page."""

    def __init__(
        self,
        label: str,
        initial: str = "",
        required: bool = False,
        among: str = "",
        longest: int = LONGEST_NAME,
        help_text: str = "",
    ) -> None:
        super().__init__(label, longest, initial, required, help_text)
        if among:
            self.widget.attrs["list"] = f"known-{among}"

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value))


class CrewForm(ChipForm):
    """`table/crews.html` draws it."""

    def __init__(self, data: Mapping[str, Any], game: Game) -> None:
        self.table = store.load(game)
        self.planes, self.known = posting.crewed(game.rules, self.table), posting.known_crews(game.id, self.table)
        super().__init__(data)

    def build(self) -> None:
        for side in self.table.sides:
            self.add(f"side_{side.key}", Name(f"Who flew for {side.title}?", among="players"))
        for plane in self.planes:
            self.add(f"player_{plane.number}", Name("Player", self.known[plane.number].player, among="players"))
            self.add(f"pilot_{plane.number}", Name("Call sign", self.known[plane.number].pilot, among="pilots"))

    def sides(self) -> list[dict[str, Any]]:
        """What the page shows of each side. It asks who flew only if some of its aircraft have no known player."""
        sides = []
        for side in self.table.sides:
            if planes := [plane for plane in self.planes if plane.side == side.key]:
                players = dict.fromkeys(self.known[plane.number].player for plane in planes)
                rows = [(plane, self[f"player_{plane.number}"], self[f"pilot_{plane.number}"]) for plane in planes]
                named = alphabetical(filter(None, players))
                question = self[f"side_{side.key}"] if "" in players else None
                sides.append({"title": side.title, "players": named, "ask": question, "rows": rows})
        return sides

    def crews(self, campaign: Campaign | None = None) -> dict[int, Crew]:
        """Who flew each plane: the player named for it, else its pilot's own in the campaign, else its side's."""
        data = self.cleaned_data
        crews = {p.number: Crew(data[f"player_{p.number}"], data[f"pilot_{p.number}"]) for p in self.planes}
        if campaign:
            crews = posting.with_owners(campaign, crews)
        for plane in self.planes:
            if not crews[plane.number].player:
                crews[plane.number] = crews[plane.number]._replace(player=data[f"side_{plane.side}"])
        return crews
