"""One turn's flying: whether an order is legal, how far it goes, and where it turns, loops and rolls."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from companion.rules.charts import Row
from companion.rules.sources import Source
from companion.rules.squadron.aircraft import GROUND_LEVEL, counted, inches, turn_factor
from companion.rules.turns import names

# A loop ends facing 120 to 240 degrees round, which on the base's clock is 4 to 8.
LOOP_FACINGS = range(4, 9)
REVERSED = 6
# One more than the fastest type could make on the tightest template.
MOST_POINTS = 41


class Pitch(StrEnum):
    LEVEL = "level"
    CLIMB = "climb"
    DIVE = "dive"
    LAND = "land"
    STALL = "stall"
    WAIT = "wait"


class Stunt(StrEnum):
    NONE = "none"
    LOOP = "loop"
    SPLIT_S = "split-s"

    @property
    def label(self) -> str:
        return self.replace("-", " ").title()


_SPEEDS = {Pitch.LEVEL: "level", Pitch.CLIMB: "climb", Pitch.DIVE: "dive", Pitch.LAND: "dive"}
# The moves that can be combined with turns and aerobatics.
STEERED = (Pitch.LEVEL, Pitch.CLIMB, Pitch.DIVE)
STUNTS_ARE_STEERED = "A loop or a Split S is part of a level move, a climb or a dive."


class Order(NamedTuple):
    """`turn` is in points of 30 degrees, negative to the left. `facing` is the o'clock at which a loop comes out."""

    pitch: Pitch = Pitch.LEVEL
    turn: int = 0
    stunt: Stunt = Stunt.NONE
    facing: int = REVERSED

    def __str__(self) -> str:
        turn = f"{'R' if self.turn > 0 else 'L'}{abs(self.turn)}" if self.turn else ""
        stunt = self.stunt.label if self.stunt is not Stunt.NONE else ""
        pitch = "" if self.pitch is Pitch.LEVEL else self.pitch.title()
        return " ".join(filter(None, (pitch, turn, stunt))) or "Straight"


class Attitude(NamedTuple):
    """What an aircraft carries from one turn to the next."""

    level: int
    climbs: int = 0
    # Inches flown towards a loop or Split S, and since the loop. The second is None for an aircraft that is upright.
    run_up: int = 0
    inverted_for: int | None = None

    @property
    def inverted(self) -> bool:
        return self.inverted_for is not None

    @property
    def grounded(self) -> bool:
        return self.level <= GROUND_LEVEL


def speed(type: Row, pitch: Pitch) -> int:
    return type.whole(_SPEEDS[pitch]) if pitch in _SPEEDS else 0


def turn_points(type: Row, pitch: Pitch) -> int:
    return speed(type, pitch) // turn_factor(type) if turn_factor(type) else 0


@dataclass(frozen=True)
class Flight:
    """An order as flown. `loop_at` and `roll_at` are inches from the start of the move."""

    type: Row
    order: Order
    start: Attitude
    end: Attitude
    distance: int
    loop_at: int | None = None
    roll_at: int | None = None
    stalls: bool = False

    @property
    def turns_at(self) -> list[Fraction]:
        """The inches at which each point is turned. Points forced past the limit are made at the end of the move."""
        places = [turn_factor(self.type) * point for point in range(1, abs(self.order.turn) + 1)]
        if self.stalls:
            return [place for place in places if place <= self.distance]
        return [min(place, Fraction(self.distance)) for place in places]

    @property
    def lands(self) -> bool:
        return self.order.pitch is Pitch.LAND

    @property
    def crashes(self) -> bool:
        return self.end.grounded and not self.start.grounded and not self.lands

    @property
    def source(self) -> Source:
        stunts = ("loop", "roll") if self.start.inverted or self.order.stunt is not Stunt.NONE else ()
        return self.type.source(_SPEEDS.get(self.order.pitch, "level"), "turn", *stunts)

    @property
    def objection(self) -> str:
        return next(_objections(self), "")

    @property
    def words(self) -> str:
        """How to move the miniature."""
        return " ".join((*_moving(self), *_outcome(self)))


def fly(type: Row, start: Attitude, order: Order, climbs_add_up: bool = False) -> Flight:
    """The order as flown. The changes of level in one move are taken together, so a dive and a loop cancel out."""
    ceiling, climbing = type.whole("ceiling"), order.pitch is Pitch.CLIMB
    if not start.grounded and (order.pitch is Pitch.STALL or (climbing and start.level >= ceiling)):
        return Flight(type, order, start, end=Attitude(start.level), distance=0, stalls=True)
    distance = speed(type, order.pitch)
    if order.pitch is Pitch.LAND:
        return Flight(type, order, start, end=Attitude(GROUND_LEVEL), distance=distance)

    level = start.level - 1 if order.pitch is Pitch.DIVE else start.level
    climbs = start.climbs if climbs_add_up else 0
    if climbing:
        climbs = start.climbs + 1
        if climbs >= type.whole("climb_turns"):
            level, climbs = level + 1, 0
    flight = Flight(type, order, start, end=Attitude(level, climbs), distance=distance)
    flight = _loop(_roll(flight, start.inverted_for))
    if flight.end.level > ceiling:
        flown = flight.loop_at or 0
        return Flight(type, order, start, end=Attitude(ceiling), distance=flown, loop_at=flight.loop_at, stalls=True)
    return replace(flight, end=flight.end._replace(level=max(GROUND_LEVEL, flight.end.level)))


def _roll(flight: Flight, flown: int | None) -> Flight:
    """`flown` is the distance since the loop at the start of this move: negative if the loop comes during it."""
    if flown is None:
        return flight
    due = max(0, flight.type.whole("roll") - flown)
    if due <= flight.distance:
        return replace(flight, roll_at=due, end=flight.end._replace(inverted_for=None))
    return replace(flight, end=flight.end._replace(inverted_for=flown + flight.distance))


def _loop(flight: Flight) -> Flight:
    stunt, end = flight.order.stunt, flight.end
    if stunt is Stunt.NONE:
        return flight
    due = max(0, flight.type.whole("loop") - flight.start.run_up)
    if due > flight.distance:
        return replace(flight, end=end._replace(run_up=flight.start.run_up + flight.distance))
    if stunt is Stunt.SPLIT_S:
        return replace(flight, loop_at=due, end=end._replace(level=end.level - 1, inverted_for=None))
    return _roll(replace(flight, loop_at=due, end=end._replace(level=end.level + 1)), -due)


def stunt_objection(type: Row, start: Attitude) -> str:
    if not type.whole("loop"):
        return f"The {type.title} cannot loop or fly a Split S."
    return "It must roll upright first." if start.inverted else ""


def _objections(flight: Flight) -> Iterator[str]:
    type, order, start = flight.type, flight.order, flight.start
    straight = not order.turn and order.stunt is Stunt.NONE
    if start.grounded and not (straight and order.pitch in (Pitch.CLIMB, Pitch.WAIT)):
        yield "Taking off is a straight climb."
    if order.pitch is Pitch.WAIT and not start.grounded:
        yield "Only an aircraft on the ground can wait."
    if flight.lands and not (straight and start.level == GROUND_LEVEL + 1):
        yield "Landing is a straight dive from level 2."
    if flight.lands and start.inverted:
        yield "It must roll upright first."
    if order.stunt is not Stunt.NONE and (reason := stunt_objection(type, start)):
        yield reason
    if order.stunt is not Stunt.NONE and order.pitch not in STEERED:
        yield STUNTS_ARE_STEERED
    if abs(order.turn) > (most := turn_points(type, order.pitch)):
        allowed = f"at most {counted(most, 'point')}" if most else "no turn"
        yield f"A move of {inches(speed(type, order.pitch))} allows {allowed}."
    if flight.crashes:
        yield "That takes it to level 1, where it crashes."


def _moving(flight: Flight) -> Iterator[str]:
    order, turns = flight.order, flight.turns_at
    if not flight.distance:
        yield "Stays where it is."
    elif turns:
        hand = "right" if order.turn > 0 else "left"
        yield f"Fly {inches(flight.distance)}{flight.source.mark}, turning 30° {hand} at {names(map(inches, turns))}."
    else:
        yield f"Fly {inches(flight.distance)}{flight.source.mark} straight."
    if flight.loop_at is not None:
        yield f"{order.stunt.label} at {inches(flight.loop_at)}, to face {order.facing} o'clock."
    if flight.roll_at is not None:
        yield f"Roll upright at {inches(flight.roll_at)}."


def _outcome(flight: Flight) -> Iterator[str]:
    type, end = flight.type, flight.end
    if flight.stalls:
        yield "It stalls." if flight.order.pitch is Pitch.STALL else "That passes its ceiling: it stalls."
    elif flight.lands:
        yield "It lands, if in line with the runway or deck."
    elif flight.crashes:
        yield "It reaches level 1 and crashes."
    else:
        if end.level != flight.start.level:
            if flight.start.grounded:
                yield f"Airborne at level {end.level}."
            else:
                yield f"{'Up' if end.level > flight.start.level else 'Down'} to level {end.level}."
        if end.climbs and flight.order.pitch is Pitch.CLIMB:
            yield f"Climb {end.climbs} of {type.whole('climb_turns')}."
        if end.run_up:
            yield f"{flight.order.stunt.label} in another {inches(type.whole('loop') - end.run_up)}."
        if end.inverted_for is not None:
            yield f"Inverted for another {inches(type.whole('roll') - end.inverted_for)}."
