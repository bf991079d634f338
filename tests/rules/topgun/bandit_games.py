"""A game on the engine in which some seats are the bandit's, and answer each of the players' commands."""

from dataclasses import replace

from companion.rules import bandits, engine
from companion.rules.engine import Command, Dice
from companion.rules.lineup import deal_seats
from companion.rules.missions import Entry
from companion.rules.topgun import sheet
from companion.rules.topgun.missions import SIDES, US, USSR
from companion.rules.topgun.positions import where

BLUE, RED, PINK = 1, 2, 3
PAIR = [Entry(US, "f-14", "Blue"), Entry(USSR, "mig-28", "Red")]
TRIO = [*PAIR, Entry(USSR, "mig-28", "Pink")]
SCHOOL, DECK = "free-top-gun-school", "free-flight-deck"


class Solo:
    """The last seat is an ace's, unless `grades` says otherwise. `done` lists the bandits' commands."""

    def __init__(self, mission, *switches, forces=None, players=None, grades=None, secret="made up"):
        seats = deal_seats(SIDES, players or {})
        grades = grades or {seats[-1].number: "ace"}
        self.table = engine.start("topgun", mission, forces=forces, seats=seats, switches=switches, bandits=grades)
        self.secret, self.done, self.log = secret, [], ""

    def __getitem__(self, number):
        return self.table.plane(number)

    def step(self, seat, command, rolls=None):
        self.table = engine.step(self.table, seat, command, Dice(rolls or {}, self.secret))
        self.log += "".join(f"{line.text} " for line in self.table.lines if line.audience == "all")

    def do(self, action, plane=0, seat=1, rolls=None, force=False, **choices):
        """A player's command, which the bandits have yet to answer."""
        self.step(self[plane].seat if plane else seat, Command(action, plane, choices, force), rolls)
        return self

    def answer(self, **rolls):
        for _ in range(200):
            found = bandits.next_command(self.table, self.secret)
            if found is None:
                return self
            self.done.append(found[1])
            self.step(*found, rolls)
        raise AssertionError("The bandits never came to rest.")

    def put(self, *places):
        for number, place in enumerate(places, 1):
            self.do("place", target=number, at=place)
        return self

    def begin(self, *places):
        """Accept the places, and stop before any bandit has plotted."""
        self.put(*places)
        for seat in self.table.seats:
            if self.table.phase == sheet.SET_UP and not seat.on_paper:
                self.do("next", seat=seat.number, force=not bandits.grade_of(self.table, seat.number))
        return self

    def after_the_move(self, *places):
        """Fly a turn's plots, then correct the places before any bandit has acted on them."""
        self.begin()
        for plane in self.table.flying:
            if not plane.hidden and self.table.on_phone(plane):
                self.do("plot", plane.number, code="5-2")
        return self.do("next").put(*places)

    def put_on_paper(self, number):
        seats = tuple(seat._replace(on_paper=seat.number == number) for seat in self.table.seats)
        self.table = replace(self.table, seats=seats)
        return self

    def plot(self, number):
        return self[number].record("plot", self.table.turn)

    def at(self, number):
        return where.position_of(self[number])

    def did(self, action):
        return [command for command in self.done if command.action == action]
