"""The forms for set-up and orders."""

from companion.rules.charts import Row
from companion.rules.odds import percent
from companion.rules.squadron import rolls, sheet
from companion.rules.squadron.aircraft import GROUND_LEVEL, MOST_AA_SITES, MOST_DAMAGE, SHIP, flies, inches
from companion.rules.squadron.flight import LOOP_FACINGS, Order, Pitch, Stunt, speed, stunt_objection, turn_points
from companion.rules.squadron.mounts import CALIBRES, read_mounts
from companion.rules.squadron.sheet import STARTING_LEVEL, TORPEDO
from companion.rulesets.fields import Chips, Choice, Number
from companion.rulesets.forms import ActionForm, ConfirmForm, EntryForm
from companion.rulesets.squadron.art import flight_picture

MOST_AA_DICE = 12
# One more than the fastest type could make on the tightest template.
MOST_POINTS = 41
RATINGS = "The rulebook suggests 6 to 10 for a carrier or battleship, 3 or 4 for a cruiser, and 1 or 2 for a destroyer."


def loads(type: Row) -> list[Choice]:
    """What the type can carry, with its usual load last."""
    bombs = [Choice(count, f"{count} bomb{'s' * (count != 1)}") for count in range(1, type.whole("bombs") + 1)]
    torpedo = Choice(TORPEDO, "Double torpedo" if type.whole("torpedo") == 2 else "Torpedo")
    return [Choice(0, "Nothing"), *bombs, *([torpedo] if type.whole("torpedo") else [])]


class SetUpForm(EntryForm):
    def build(self) -> None:
        if flies(self.type):
            self.add_aircraft_fields()
        else:
            self.add_target_fields()

    def add_aircraft_fields(self) -> None:
        ceiling, carried = self.type.whole("ceiling"), loads(self.type)
        note = "Level 1 is on the ground, ready to take off."
        self.add("level", Number("Starting level", GROUND_LEVEL, ceiling, min(STARTING_LEVEL, ceiling), help_text=note))
        if len(carried) > 1:
            self.add("load", Chips("Load", carried, carried[-1].value))
        optional = [guns for mount in read_mounts(self.type.text("guns")) for guns in mount.guns if guns.other]
        if optional:
            usual, other = optional[0].calibre, optional[0].other
            self.add("gun", Chips("Choice of gun", {usual: CALIBRES[usual], other: CALIBRES[other]}, usual))

    def add_target_fields(self) -> None:
        type, dice = self.type, min(MOST_AA_DICE, self.charts["aa"]["dice"].whole("value"))
        note = RATINGS if type.text("kind") == SHIP else ""
        self.add("damage", Number("Damage rating", 1, MOST_DAMAGE, type.whole("damage"), help_text=note))
        self.add("aa", Number("AA sites", 0, MOST_AA_SITES, type.whole("aa")))
        self.add("aa_dice", Number("Dice for each AA site", 1, MOST_AA_DICE, dice, range(1, max(6, dice) + 1)))


def turn_label(turn: int) -> str:
    return f"{'R' if turn > 0 else 'L'}{abs(turn)}" if turn else "Straight"


class OrderForm(ActionForm):
    submitted_by = "turn"
    resets = {"pitch": ("turn",)}

    def build(self) -> None:
        type, usual = self.plane.type, self.usual_order()
        pitch = self.add("pitch", Chips("Move", self.pitches(), usual.pitch, template="squadron/pitches.html"))
        order = Order(pitch or usual.pitch)
        steering = order.pitch in (Pitch.LEVEL, Pitch.CLIMB, Pitch.DIVE)
        if steering and type.whole("loop"):
            order = self.add_stunt(order, usual)
        # One point past the limit is shown, greyed, to say why there are no more.
        most = turn_points(type, order.pitch) + 1 if steering else 0
        flights = {n: sheet.flight_for(self.table, self.plane, order._replace(turn=n)) for n in range(-most, most + 1)}
        choices = [
            Choice(turn, turn_label(turn), flight.words, flight.objection, art=flight_picture(flight))
            for turn, flight in sorted(flights.items(), key=lambda item: (item[0] > 0, abs(item[0])))
        ]
        if not steering:
            choices = [choices[0]._replace(label=str(order))]
        context = {"reasons": list(dict.fromkeys(choice.forbidden for choice in choices if choice.forbidden))}
        label = "Turn, in points of 30°" if most else "Give the order"
        self.add("turn", Number(label, -MOST_POINTS, MOST_POINTS, None, choices, "", "squadron/turns.html", context))

    def usual_order(self) -> Order:
        """A climb or a loop that is under way carries on unless the player says otherwise."""
        start = sheet.before_moving(self.table, self.plane)
        pitch = Pitch.CLIMB if start.climbs or start.grounded else Pitch.LEVEL
        written = sheet.order_of(self.plane, self.table.turn)
        return written or sheet.standing_order(self.plane)._replace(pitch=pitch)

    def pitches(self) -> list[Choice]:
        start = sheet.before_moving(self.table, self.plane)
        offered = [Pitch.LEVEL, Pitch.CLIMB, Pitch.DIVE, Pitch.WAIT if start.grounded else Pitch.STALL]
        return [self.pitch_choice(pitch) for pitch in offered + [Pitch.LAND] * (start.level == GROUND_LEVEL + 1)]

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
        return Choice(pitch, pitch.title(), note, flight.objection)

    def add_stunt(self, order: Order, usual: Order) -> Order:
        objection = stunt_objection(self.plane.type, sheet.before_moving(self.table, self.plane))
        choices = [Choice(stunt, stunt.label, forbidden=objection * (stunt is not Stunt.NONE)) for stunt in Stunt]
        stunt = self.add("stunt", Chips("Aerobatics", choices, usual.stunt)) or Stunt.NONE
        if stunt is Stunt.NONE:
            return order
        facings = Number("Comes out facing, by its clock", LOOP_FACINGS[0], LOOP_FACINGS[-1], usual.facing)
        return order._replace(stunt=stunt, facing=self.add("facing", facings) or usual.facing)


class StallForm(ActionForm):
    @property
    def notice(self) -> str:
        charts, level = self.table.charts, sheet.level(self.plane)
        falls = ", ".join(
            f"{lost}{source.mark} on a {roll}" for roll, ((lost, source),) in charts["stall"].for_reading()
        )
        risk = percent(rolls.stall_crash_chance(charts, level))
        return f"At level {level}. Levels lost: {falls}. Chance of a crash: {risk}."


class LeaveForm(ConfirmForm):
    confirm = "Leave the table"

    @property
    def notice(self) -> str:
        return "It flies home and cannot come back."
