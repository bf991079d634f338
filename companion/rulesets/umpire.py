"""The umpire's actions, which every game has."""

from collections import Counter

from django.utils.text import capfirst

from companion.rules import bandits, clock, umpire
from companion.rules.charts import AIRCRAFT
from companion.rules.pieces import LONGEST_NOTE, Seat
from companion.rules.table import EVERYONE
from companion.rulesets.base import Action, Place
from companion.rulesets.fields import Chips, Choice, Number, PlaneName, Text, only
from companion.rulesets.forms import ActionForm

_USUAL_SECONDS = 60
_TIMES = {clock.OFF: "Off", 20: "20 s", 30: "30 s", 45: "45 s", 60: "1 min", 90: "1½ min", 120: "2 min", 180: "3 min"}


class AddPlaneForm(ActionForm):
    confirm = "Add the plane"
    resets = {"side": ("type", "seat")}

    def build(self) -> None:
        table, planes = self.table, umpire.in_sight(self.table)
        flying = Counter(plane.side for plane in planes if plane.flying)
        sides = [Choice(side.key, side.title, f"{flying[side.key]} flying") for side in table.sides]
        weakest = min(table.sides, key=lambda side: flying[side.key]).key
        side = self.add("side", Chips("Side", sides, weakest)) or weakest

        crewed = [row for row in table.charts[AIRCRAFT] if table.rulebook.crewed(row)]
        flown = Counter(plane.type.key for plane in planes if plane.side == side)
        types = sorted(crewed, key=lambda row: -flown[row.key])
        self.add("type", Chips("Type", [(row.key, row.title) for row in types], types[0].key))

        seats = umpire.seats_on(table, side)
        flying_for = {plane.seat for plane in planes}
        spare = [seat.number for seat in seats if bandits.is_free(table, seat) and seat.number not in flying_for]
        players = [Choice(umpire.NEWCOMER, "A new player", "adds a seat"), *map(self._player, seats)]
        self.add("seat", Chips("Flown by", players, spare[0] if spare else umpire.NEWCOMER))
        self.add("name", PlaneName("Call sign or name", help_text="Optional."))
        self.add("marking", Text("Marking", help_text="How to tell the model: red tail."))

    def _player(self, seat: Seat) -> Choice:
        if bandits.grade_of(self.table, seat.number):
            return Choice(seat.number, seat.name, "the bandit")
        return Choice(seat.number, seat.name, "free seat" if bandits.is_free(self.table, seat) else "")


class BringBackForm(ActionForm):
    confirm = "Bring them back"

    def build(self) -> None:
        table, lost = self.table, umpire.downed(self.table)
        choices = [Choice(plane.number, plane.name, table.seat_of(plane).name) for plane in lost]
        what = "Its player gets a fresh plane of the same type. The kill and its points stand."
        self.add("target", Chips("Plane lost", choices, only(lost), what))


class MessageForm(ActionForm):
    confirm = "Send"
    is_typed = True

    def build(self) -> None:
        addressees = {key: capfirst(words) for key, words in umpire.addressees(self.table).items()}
        self.add("to", Chips("To", addressees, EVERYONE))
        lasts = "It stays at the head of their table until the next turn ends."
        self.add("text", Text("Message", LONGEST_NOTE, required=True, help_text=lasts))
        self.fields["text"].error_messages = {**self.fields["text"].error_messages, "required": "Type the message."}


class ClockForm(ActionForm):
    confirm = "Set the clock"

    def build(self) -> None:
        plotting = self.table.rulebook.plotting
        assert plotting is not None
        then = f"It starts by itself each turn. At zero the plots are revealed. A plane with none {plotting.default}."
        usual = clock.seconds(self.table) or _USUAL_SECONDS
        times = [Choice(seconds, words) for seconds, words in _TIMES.items()]
        field = Number("Time to plot", clock.OFF, clock.LONGEST, usual, times, then, context={"numbers": False})
        self.add("allowed", field)


class TimeUpForm(ActionForm):
    confirm = "Call time"

    @property
    def notice(self) -> str:
        plotting = self.table.rulebook.plotting
        assert plotting is not None
        return f"The plots are revealed now. A plane with none {plotting.default}."


_RULE = {rule.key: rule for rule in (*umpire.RULES, *clock.RULES)}
ACTIONS = (
    Action.of(_RULE["bring-back"], "Bring back", BringBackForm, Place.UMPIRE, weight=0),
    Action.of(_RULE["add-plane"], "Add a plane", AddPlaneForm, Place.UMPIRE, weight=0),
    Action.of(_RULE["message"], "Message", MessageForm, Place.UMPIRE, weight=0),
    Action.of(_RULE["clock"], "Clock", ClockForm, Place.UMPIRE, weight=0),
    Action.of(_RULE[clock.TIME_UP], "Call time", TimeUpForm, Place.UMPIRE, weight=0),
)
