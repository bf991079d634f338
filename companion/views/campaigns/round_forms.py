"""The organisers' forms for drawing a round, and for changing it and its tables."""

import datetime
from collections.abc import Iterable, Mapping
from typing import Any

from django.utils import timezone

from companion.ledger.league import rounds, seating
from companion.ledger.league.rounds import Method, Occasion
from companion.ledger.league.schedule import DrawnRound, Meeting
from companion.ledger.league.seating import Seating
from companion.ledger.records import Book
from companion.models import Pairing, Player, Round
from companion.play import library
from companion.rules.alphabet import dictionary_order
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from companion.rulesets.fields import Chips, Choice, Number
from companion.views.campaigns.common import Day
from companion.views.campaigns.desk_fields import DeskForm, Listed, Whole

LONGEST_GAP = 366
_GAPS = {0: "All in one day", 7: "Weekly", 14: "Fortnightly", 28: "Every four weeks"}


def _mission_of(row: Round | None) -> str:
    return f"{row.rules}/{row.mission}" if row and row.mission else ""


def _missions() -> list[tuple[str, Any]]:
    """Every mission that two players can meet in, under its game's title."""
    kept = list(library.kept().values_list("rules", "key", "title"))
    groups: list[tuple[str, Any]] = [("", "The players choose")]
    for rules, ruleset in RULESETS.items():
        built_in = [(f"{rules}/{each.key}", each.title) for each in ruleset.missions if len(each.sides) > 1]
        own = [(f"{rules}/{key}", f"{title} (the club's)") for game, key, title in kept if game == rules]
        groups.append((ruleset.title, [*built_in, *own]))
    return groups


class OccasionForm(DeskForm):
    """A round's date and mission. `like` is the round whose mission it starts with."""

    def __init__(self, data: Mapping[str, Any], like: Round | None) -> None:
        self.like = like
        super().__init__(data)

    def build(self) -> None:
        self.add_occasion(self.like.date if self.like else None)

    def add_occasion(self, date: datetime.date | None) -> None:
        self.data.setdefault("date", date.isoformat() if date else "")
        self.add("date", Day(required=False))
        self.add("mission", self.mission_field())

    def mission_field(self) -> Listed:
        return Listed("Mission", _missions(), _mission_of(self.like))

    def occasion(self) -> Occasion:
        date, (rules, _, key) = self.cleaned_data["date"], self.cleaned_data["mission"].partition("/")
        if not key:
            return Occasion(date)
        if mission := library.find(RULESETS[rules], key):
            return Occasion(date, rules, mission)
        raise Refusal("That mission has just left the library. Choose another.")


class RoundForm(OccasionForm):
    def mission_field(self) -> Listed:
        field = super().mission_field()
        if self.like and not field.valid_value(field.initial):
            return Listed("Mission", [*_missions(), (field.initial, f"{self.like.title} (deleted)")], field.initial)
        return field

    @property
    def keeps_mission(self) -> bool:
        return bool(self.cleaned_data["mission"] == _mission_of(self.like))


class DrawForm(OccasionForm):
    def __init__(self, data: Mapping[str, Any], book: Book) -> None:
        self.book = book
        super().__init__(data, book.rounds[-1] if book.rounds else None)

    def build(self) -> None:
        swiss = "One round at a time. Like scores meet."
        methods = [
            Choice(Method.SWISS.value, "Swiss", swiss, forbidden=rounds.why_no_swiss(self.book)),
            Choice(Method.ROUND_ROBIN.value, "Round robin", "Every round at once. Everyone meets everyone."),
            Choice(Method.BY_HAND.value, "By hand", "You choose who meets whom."),
        ]
        self.add("method", Chips("How", methods, self.like.method if self.like else Method.SWISS.value))
        drawn, players = len(self.book.rounds), len(self.book.enrolments) or len(self.book.players)
        planned = max(self.book.campaign.rounds_planned or drawn + rounds.usual_rounds(players), drawn + 1)
        note = "The leader after the last is champion."
        self.add("planned", Whole("Rounds in the season", drawn + 1, rounds.MOST_ROUNDS, planned, note))
        gaps = [Choice(days, label) for days, label in _GAPS.items()]
        self.add("days_apart", Number("How often", 0, LONGEST_GAP, 7, gaps, context={"numbers": False}))
        self.add_occasion(timezone.localdate())

    def draw(self) -> list[Round]:
        campaign, occasion, data = self.book.campaign, self.occasion(), self.cleaned_data
        if data["method"] == Method.SWISS:
            return rounds.draw_swiss(campaign, occasion, data["planned"])
        if data["method"] == Method.ROUND_ROBIN:
            return rounds.draw_round_robin(campaign, occasion, data["days_apart"])
        return [rounds.add_round(campaign, occasion)]


class TableForm(DeskForm):
    """Who meets at a table: the one given, or else a new one."""

    def __init__(self, data: Mapping[str, Any], book: Book, drawn: DrawnRound, meeting: Meeting | None = None) -> None:
        self.book, self.drawn, self.meeting = book, drawn, meeting
        super().__init__(data)

    def build(self) -> None:
        row, meeting = self.drawn.round, self.meeting
        if not (meeting and meeting.is_begun):
            free = self._choices()
            seated = meeting.players if meeting else self.free
            first, second = [*(str(player.pk) for player in seated), "", ""][:2]
            self.add("player", Listed(row.first_side or "Player", free, first))
            self.add("opponent", Listed(row.second_side or "Opponent", [*free, ("", "Nobody: a bye")], second))
        if meeting and meeting.opponent:
            self.add("table", Whole("Table", 1, seating.HIGHEST_TABLE, meeting.pairing.table))
        if meeting and meeting.opponent and not meeting.result:
            walkovers = {
                "none": "To be played",
                Pairing.Walkover.PLAYER.value: f"Walkover for {meeting.player}",
                Pairing.Walkover.OPPONENT.value: f"Walkover for {meeting.opponent}",
                Pairing.Walkover.NEITHER.value: "Not played: no points",
            }
            self.add("walkover", Chips("The game", walkovers, meeting.pairing.walkover or "none"))

    @property
    def free(self) -> list[Player]:
        """Those with no game in this round."""
        byes = [meeting.player for meeting in self.drawn.meetings if meeting.opponent is None]
        return [*seating.left_out(self.book, self.drawn), *byes]

    def _choices(self) -> list[tuple[str, Any]]:
        labels = {player: player.name for player in self.free}
        if self.meeting:
            for other in self.drawn.meetings:
                if other.opponent and not other.is_begun:
                    where = "" if other is self.meeting else f" (table {other.pairing.table})"
                    labels |= {player: f"{player}{where}" for player in other.players}
        return [(str(player.pk), labels[player]) for player in _by_name(labels)]

    def seating(self) -> Seating:
        data = self.cleaned_data
        if "player" not in data and self.meeting:
            return Seating(self.meeting.pairing.player_id, self.meeting.pairing.opponent_id, data.get("table"))
        return Seating(int(data["player"]), int(data["opponent"]) if data["opponent"] else None, data.get("table"))

    def walkover(self, seats: Seating) -> str:
        """The walkover for whoever the chip named, wherever they now sit. Another opponent makes it a new game."""
        chosen, pairing = self.cleaned_data.get("walkover", "none"), self.meeting and self.meeting.pairing
        if chosen == "none" or not pairing or {pairing.player_id, pairing.opponent_id} != {*seats[:2]}:
            return ""
        winners = {Pairing.Walkover.PLAYER: pairing.player_id, Pairing.Walkover.OPPONENT: pairing.opponent_id}
        if chosen not in winners:
            return Pairing.Walkover.NEITHER
        return Pairing.Walkover.PLAYER if winners[chosen] == seats.player else Pairing.Walkover.OPPONENT


def _by_name(players: Iterable[Player]) -> list[Player]:
    return sorted(players, key=lambda player: dictionary_order(player.name))
