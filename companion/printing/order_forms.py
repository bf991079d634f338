"""What can be asked of the print shop. Each order is a form, read alike from an address and from the print page."""

from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any, ClassVar, NamedTuple

from django import forms

from companion.play import library
from companion.play.club_charts import club_charts
from companion.printing import counters, hex_mat, pack, reference, rulers, sheets, true_hexes
from companion.printing.aids import cutouts_document
from companion.printing.document import PAPERS, Document, PaperSize
from companion.rules.charts import AIRCRAFT, Charts
from companion.rules.lineup import sides_in_play
from companion.rules.pieces import Seat
from companion.rules.refusals import Refusal
from companion.rules.table import Table
from companion.rules.view import view_for
from companion.rulesets.aids import Aid, Hexes, Pages, TableAid
from companion.rulesets.base import RuleSet
from companion.rulesets.fields import Chips, Number, Text, Toggle
from companion.rulesets.forms import ChipForm
from companion.rulesets.measures import Length

ALL = "all"


class GameInHand(NamedTuple):
    """A stored game as the asking seat sees it, and the address for its QR code."""

    view: Table
    address: str


class Order(ChipForm):
    title: ClassVar[str]
    blurb: ClassVar[str]

    def build(self) -> None:
        self.add_options()
        self.add("paper", Chips("Paper", {key: paper.title for key, paper in PAPERS.items()}, "a4"))

    def add_options(self) -> None:
        """Add the fields besides the paper."""

    @property
    def paper(self) -> PaperSize:
        return PAPERS[self.cleaned_data["paper"]]

    @property
    def typed(self) -> bool:
        """Whether it has a box to type in, which the print page must not draw again."""
        return any(isinstance(field, Text) for field in self.fields.values())

    def fill(self) -> Document:
        """The document that was asked for. Raises Refusal, with all that is wrong."""
        if not self.is_valid():
            raise Refusal(" ".join(str(message) for messages in self.errors.values() for message in messages))
        return self.document()

    def document(self) -> Document:
        raise NotImplementedError


class RulesOrder(Order):
    """An order for one of the games, and perhaps for one stored game of it."""

    def __init__(self, data: Mapping[str, Any], ruleset: RuleSet, game: GameInHand | None = None) -> None:
        self.ruleset, self.game = ruleset, game
        super().__init__(data)

    @classmethod
    def offered(cls, ruleset: RuleSet) -> bool:
        return True

    @cached_property
    def charts(self) -> Charts:
        return self.game.view.charts if self.game else club_charts(self.ruleset)


class SpareSheets(RulesOrder):
    title, blurb = "Record sheets", "Blank, or filled in for a type of aircraft."

    def add_options(self) -> None:
        types = {"": "Blank"} | {row.key: row.title for row in self.charts[AIRCRAFT]}
        self.add("aircraft", Chips("Aircraft", types, ""))
        self.add("copies", Number("Copies", 1, sheets.MOST_SHEETS, 1, (1, 2, 4, 6, 8, 12, 20, 40, 100, 200)))
        self.add("large", Toggle("Large print", note="One sheet to a page"))

    def document(self) -> Document:
        aircraft, copies, large = (self.cleaned_data[name] for name in ("aircraft", "copies", "large"))
        title = f"{self.ruleset.title} {self.charts[AIRCRAFT][aircraft].title if aircraft else 'blank'} sheets"
        one = sheets.spare_sheet(self.ruleset, self.charts, aircraft)
        return sheets.sheets_document(self.ruleset, title, [one] * copies, large)


class MissionOrder(RulesOrder):
    """For the game in hand, or else for the start of a listed mission."""

    def add_mission(self, *others: tuple[str, str]) -> None:
        if not self.game:
            listed = [mission for mission in self.ruleset.missions if mission.forces]
            titles = {mission.key: mission.title for mission in listed}
            titles |= {each.key: each.title for each in library.kept(self.ruleset) if each.document["forces"]}
            # A draft is not listed, but can be asked for by its key.
            asked = library.find(self.ruleset, self.data.get("mission", "").strip())
            if asked and asked.forces:
                titles[asked.key] = asked.title
            choices = [*others, *titles.items()]
            chosen = self.add("mission", Chips("Mission", choices, choices[0][0]))
            self.mission = (chosen and library.find(self.ruleset, chosen)) or listed[0]

    def add_side(self, own_side_first: bool) -> None:
        if self.game:
            sides, mine = self.game.view.sides, self.game.view.me and self.game.view.me.side
            mine = mine if mine in dict(sides) else ""
        else:
            sides = sides_in_play(self.mission, self.mission.forces)
            mine = sides[0].key
        self.add("side", Chips("Side", [*sides, (ALL, "Every side")], mine if mine and own_side_first else ALL))

    @cached_property
    def table(self) -> Table:
        return self.game.view if self.game else sheets.mission_table(self.ruleset, self.mission, self.charts)

    @property
    def side(self) -> str:
        return "" if self.cleaned_data["side"] == ALL else str(self.cleaned_data["side"])

    @property
    def view(self) -> Table:
        """The table as the chosen side sees it, which is never more than the asking seat does."""
        mine = self.table.me and self.table.me.side == self.side
        return view_for(self.table, Seat(0, self.side, "")) if self.side and not mine else self.table

    @property
    def address(self) -> str:
        return self.game.address if self.game else ""


class MissionSheets(MissionOrder):
    title, blurb = "Mission sheets", "A filled-in sheet for each aircraft."

    def add_options(self) -> None:
        self.add_mission()
        self.add_side(own_side_first=False)
        self.add("large", Toggle("Large print", note="One sheet to a page"))

    def document(self) -> Document:
        view = self.view
        planes = view.planes_of(self.side) if self.side else view.planes
        title = f"{view.terms.title} sheets"
        if self.cleaned_data["large"]:
            filled = sheets.sheets_of(self.ruleset, view, planes, self.address)
            return sheets.sheets_document(self.ruleset, title, filled, large=True)
        filled = sheets.sheets_to_cut(self.ruleset, view, planes, self.address)
        # A stored game's sheets are its record, so they have no blank ones among them.
        if self.game:
            return sheets.games_document(self.ruleset, title, filled, self.paper.depth)
        filled += [sheets.spare_sheet(self.ruleset, self.charts)] * (-len(filled) % self.ruleset.paper.per_page)
        return sheets.sheets_document(self.ruleset, title, filled)


class MissionPack(MissionOrder):
    title = "Mission pack"
    blurb = "Briefing, set-up, result slip, sheets and reference. One for each side keeps hidden planes hidden."

    def add_options(self) -> None:
        self.add_mission()
        self.add_side(own_side_first=True)

    def document(self) -> Document:
        return pack.pack_document(self.ruleset, self.view, self.side, self.address, self.paper.depth)


class Counters(MissionOrder):
    title, blurb = "Counters", "Aircraft seen from above, for those short of miniatures."

    def add_options(self) -> None:
        self.add_mission(("", "Any: lettered"))
        self.add("size", Number("Size in mm", 15, 50, 20, (15, 20, 25, 30, 40, 50)))

    def document(self) -> Document:
        if self.game or self.cleaned_data["mission"]:
            return counters.counters_document(self.ruleset, self.table, self.cleaned_data["size"])
        return counters.lettered_counters(self.ruleset, self.charts, self.cleaned_data["size"])


class Reference(RulesOrder):
    title, blurb = "Quick reference", "The sequence of play, every chart and the aircraft table."

    def add_options(self) -> None:
        self.add("large", Toggle("Large print"))

    def document(self) -> Document:
        return reference.reference_document(self.ruleset, self.charts, self.cleaned_data["large"])


class RulesCard(RulesOrder):
    title, blurb = "Rules card", "All of one level of the rules. Print it on both sides of one sheet."

    @classmethod
    def offered(cls, ruleset: RuleSet) -> bool:
        return bool(ruleset.paper.levels)

    def add_options(self) -> None:
        levels = self.ruleset.paper.levels
        self.add("level", Chips("Level", levels, next(iter(levels))))

    def document(self) -> Document:
        card = self.ruleset.paper.card
        assert card, "A game with levels has a card for each."
        return reference.card_document(self.ruleset, self.charts, card(self.charts, self.cleaned_data["level"]))


class Markers(RulesOrder):
    title, blurb = "Markers", "Round markers to lay beside the miniatures."

    @classmethod
    def offered(cls, ruleset: RuleSet) -> bool:
        return bool(ruleset.paper.tokens)

    def document(self) -> Document:
        return counters.markers_document(self.ruleset)


class Rulers(RulesOrder):
    title, blurb = "Rulers", "True-size range rulers."

    @classmethod
    def offered(cls, ruleset: RuleSet) -> bool:
        return any(ruleset.paper.rulers(ruleset.charts))

    def document(self) -> Document:
        return rulers.rulers_document(self.ruleset, self.charts)


def _aid_document(order: RulesOrder, aid: Aid | TableAid, subject: Charts | Table) -> Document:
    drawn = aid.draw(subject, **{name: order.cleaned_data[name] for name in aid.options()})
    if isinstance(drawn, Hexes):
        return true_hexes.hexes_document(drawn, order.paper)
    if isinstance(drawn, Pages):
        return Document(drawn.title, drawn.template, drawn.context, (order.ruleset.key,), pages=drawn.pages)
    return cutouts_document(drawn)


@cache
def order_for_aid(aid: Aid) -> type[RulesOrder]:
    """The order for a document that a game brings."""

    class AidOrder(RulesOrder):
        title, blurb = aid.title, aid.blurb

        def add_options(self) -> None:
            for name, field in aid.options().items():
                self.add(name, field)

        def document(self) -> Document:
            return _aid_document(self, aid, self.charts)

    return AidOrder


@cache
def order_for_table_aid(aid: TableAid) -> type[RulesOrder]:
    """The order for a document that a game draws from a seat's view."""

    class TableAidOrder(MissionOrder):
        title, blurb = aid.title, aid.blurb

        def add_options(self) -> None:
            self.add_mission()
            for name, field in aid.options().items():
                self.add(name, field)

        def document(self) -> Document:
            if objection := aid.objection(self.table):
                raise Refusal(objection)
            return _aid_document(self, aid, self.table if self.game else view_for(self.table, None))

    return TableAidOrder


class HexMat(Order):
    title, blurb = "Hex mat", "Any size, tiled over pages, with a map for putting it together."

    def add_options(self) -> None:
        self.add("hex", Length("Hex", "1in", 5, 1000, "Across the flats. Units: in or ″, ft or ′, cm, mm."))
        self.add("width", Length("Width", "22in", 10, 30_000))
        self.add("height", Length("Height", "17in", 10, 30_000))
        self.add("numbers", Toggle("Number the hexes"))

    @cached_property
    def mat(self) -> hex_mat.Mat:
        hex, width, height, numbers = (self.cleaned_data[name] for name in ("hex", "width", "height", "numbers"))
        return hex_mat.Mat.on_fewest_pages(hex, width, height, self.paper, numbers)

    def clean(self) -> None:
        if not self.errors and (objection := self.mat.objection()):
            raise forms.ValidationError(objection)

    def document(self) -> Document:
        hex, width, height = ("".join(str(self.data[name]).lower().split()) for name in ("hex", "width", "height"))
        return hex_mat.mat_document(self.mat, f"{width} × {height}, {hex} hexes")


IN_A_GAME: dict[str, type[RulesOrder]] = {
    "sheets": MissionSheets,
    "mission-pack": MissionPack,
    "charts": Reference,
    "counters": Counters,
}
_FOR_ANY_RULES: dict[str, type[RulesOrder]] = {
    "sheet": SpareSheets,
    **IN_A_GAME,
    "card": RulesCard,
    "markers": Markers,
    "rulers": Rulers,
}


def orders_for(ruleset: RuleSet) -> dict[str, type[RulesOrder]]:
    """The orders that a game offers, by the name in their address."""
    usual = {name: order for name, order in _FOR_ANY_RULES.items() if order.offered(ruleset)}
    for_missions = {aid.key: order_for_table_aid(aid) for aid in ruleset.paper.table_aids if aid.for_missions}
    return usual | for_missions | {aid.key: order_for_aid(aid) for aid in ruleset.paper.aids}


def orders_in_a_game(ruleset: RuleSet, ready_for: Table | None = None) -> dict[str, type[RulesOrder]]:
    """The orders for a stored game; with `ready_for`, only those that can be printed from that view now."""
    aids = [aid for aid in ruleset.paper.table_aids if not (ready_for and aid.objection(ready_for))]
    return IN_A_GAME | {aid.key: order_for_table_aid(aid) for aid in aids}
