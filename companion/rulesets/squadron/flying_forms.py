"""The forms for set-up and orders."""

from companion.rules.charts import Row, Value
from companion.rules.odds import percent
from companion.rules.squadron import options, orders, rolls, sheet
from companion.rules.squadron.aircraft import SHIP, counted, flies, inches
from companion.rules.squadron.flight import (
    LOOP_FACINGS,
    STEERED,
    Order,
    Pitch,
    Stunt,
    speed,
    stunt_objection,
    turn_points,
)
from companion.rules.squadron.flight import MOST_POINTS as MOST_POINTS
from companion.rules.squadron.mounts import CALIBRES
from companion.rules.squadron.options import MOST_AA_DICE as MOST_AA_DICE
from companion.rules.squadron.sheet import TORPEDO
from companion.rulesets.fields import Chips, Choice, Number
from companion.rulesets.forms import ActionForm, ConfirmForm, EntryForm
from companion.rulesets.squadron.art import flight_picture

RATINGS = "The rulebook suggests 6 to 10 for a carrier or battleship, 3 or 4 for a cruiser, and 1 or 2 for a destroyer."


def loads(type: Row) -> list[Choice]:
    """What the type can carry, with its usual load last."""
    return [Choice(load, _load_label(type, load)) for load in options.loads(type)]


def _load_label(type: Row, load: Value) -> str:
    if load == TORPEDO:
        return "Double torpedo" if type.whole("torpedo") == 2 else "Torpedo"
    return counted(int(load), "bomb") if load else "Nothing"


class SetUpForm(EntryForm):
    def build(self) -> None:
        if flies(self.type):
            self.add_aircraft_fields()
        else:
            self.add_target_fields()

    def add_aircraft_fields(self) -> None:
        usual, levels = options.usual(self.charts, self.type), options.starting_levels(self.type)
        note = "Level 1 is on the ground, ready to take off."
        self.add("level", Number("Starting level", levels[0], levels[-1], int(usual["level"]), help_text=note))
        if "load" in usual:
            self.add("load", Chips("Load", loads(self.type), usual["load"]))
        if "gun" in usual:
            calibres = {calibre: CALIBRES[calibre] for calibre in options.calibres(self.type)}
            self.add("gun", Chips("Choice of gun", calibres, usual["gun"]))

    def add_target_fields(self) -> None:
        usual = options.usual(self.charts, self.type)
        self._add_number("damage", usual, help_text=RATINGS if self.type.text("kind") == SHIP else "")
        self._add_number("aa", usual)
        self._add_number("aa_dice", usual, shown=range(1, max(6, int(usual["aa_dice"])) + 1))

    def _add_number(self, name: str, usual: dict[str, Value], shown: range | None = None, help_text: str = "") -> None:
        label, low, high = options.TARGET_NUMBERS[name]
        self.add(name, Number(label, low, high, int(usual[name]), shown, help_text))


def turn_label(turn: int) -> str:
    return f"{'R' if turn > 0 else 'L'}{abs(turn)}" if turn else "Straight"


class OrderForm(ActionForm):
    submitted_by = "turn"
    resets = {"pitch": ("turn",)}

    def build(self) -> None:
        usual = self.usual_order()
        pitch = self.add("pitch", Chips("Move", self.pitches(), usual.pitch, template="squadron/pitches.html"))
        order = Order(pitch or usual.pitch)
        if orders.may_add_stunt(self.plane, order.pitch):
            order = self.add_stunt(order, usual)
        self._add_turn(order)

    def _add_turn(self, order: Order) -> None:
        if order.pitch in STEERED:
            # One point past the limit is shown, greyed, to say why there are no more.
            right = range(1, turn_points(self.plane.type, order.pitch) + 2)
            turns = [0, *(-turn for turn in right), *right]
            choices = [self._turn_choice(order._replace(turn=turn), turn_label(turn)) for turn in turns]
        else:
            choices = [self._turn_choice(order, str(order))]
        field = Number(
            "Turn, in points of 30°" if order.pitch in STEERED else "Give the order",
            low=-MOST_POINTS,
            high=MOST_POINTS,
            shown=choices,
            template="squadron/turns.html",
            context={"reasons": list(dict.fromkeys(choice.forbidden for choice in choices if choice.forbidden))},
        )
        self.add("turn", field)

    def _turn_choice(self, order: Order, label: str) -> Choice:
        flight = sheet.flight_for(self.table, self.plane, order)
        objection = orders.objection(self.table, self.plane, flight)
        return Choice(order.turn, label, note=flight.words, forbidden=objection, art=flight_picture(flight))

    def usual_order(self) -> Order:
        return orders.usual_order(self.table, self.plane)

    def pitches(self) -> list[Choice]:
        return [self.pitch_choice(pitch) for pitch in orders.pitches(self.table, self.plane)]

    def pitch_choice(self, pitch: Pitch) -> Choice:
        flight = sheet.flight_for(self.table, self.plane, Order(pitch))
        note = inches(speed(self.plane.type, pitch)) + flight.source.mark
        if flight.stalls:
            risk = rolls.stall_crash_chance(self.table.charts, flight.end.level)
            note = "stalls" if pitch is Pitch.CLIMB else f"{percent(risk)} crash"
        elif flight.crashes:
            note = "crashes"
        elif pitch is Pitch.CLIMB and flight.end.climbs:
            note += f", {flight.end.climbs} of {self.plane.type.whole('climb_turns')}"
        elif flight.end.level != flight.start.level:
            note += f", to {flight.end.level}"
        return Choice(pitch, pitch.title(), note, orders.objection(self.table, self.plane, flight))

    def add_stunt(self, order: Order, usual: Order) -> Order:
        objection = stunt_objection(self.plane.type, sheet.before_moving(self.table, self.plane))
        choices = [Choice(stunt, stunt.label, forbidden="" if stunt is Stunt.NONE else objection) for stunt in Stunt]
        stunt = self.add("stunt", Chips("Aerobatics", choices, usual.stunt)) or Stunt.NONE
        if stunt is Stunt.NONE:
            return order
        facings = Number("Comes out facing, by its clock", LOOP_FACINGS[0], LOOP_FACINGS[-1], usual.facing)
        return order._replace(stunt=stunt, facing=self.add("facing", facings) or usual.facing)


class StallForm(ActionForm):
    @property
    def notice(self) -> str:
        charts, level = self.table.charts, sheet.level(self.plane)
        falls = " ".join(
            f"On {roll}, down {lost}{source.mark}." for roll, ((lost, source),) in charts["stall"].for_reading()
        )
        risk = percent(rolls.stall_crash_chance(charts, level))
        return f"At level {level}. {falls} Chance of a crash: {risk}."


class LeaveForm(ConfirmForm):
    confirm = "Leave the table"

    @property
    def notice(self) -> str:
        return "It flies home and cannot come back."
