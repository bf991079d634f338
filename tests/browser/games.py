"""Random games on the real server. A twin in memory picks each command and its dice, and a plain client posts them."""

import random
from urllib.parse import urlencode

from companion.play import autopilot
from tests.cast import MemoryPlay
from tests.visitors import Visitor


class ServedGame:
    """`phones` is 0 for one phone, or 1 for a phone to each side."""

    def __init__(self, server, rules, mission, phones=0, seed=0, radar=False):
        self.twin, self.rng = MemoryPlay(rules, mission, phones=phones), random.Random(seed)
        if radar:
            self.twin = MemoryPlay(rules, mission, None, [*self.twin.table.charts.switches, "radar"], phones)
        self.players = {seat.number: Visitor(server) for seat in self.twin.table.seats}
        way = {"phones": "own" if phones else "one"} | {f"players_{side.key}": 1 for side in self.twin.table.sides}
        way |= {"radar": 1} if radar else {}
        self.url = self.players[1].post(f"/new/{rules}/{mission}/", **way).headers["Location"]
        for number, player in self.players.items():
            if number > 1:
                player.post(f"{self.url}sit/", seat=number)

    def step(self, avoid=()):
        seat, command = autopilot.choose(self.twin.ruleset.key, self.twin.table, self.rng, avoid)
        self.perform(seat, command)

    def perform(self, seat, command):
        self.twin.perform(seat, command)
        rolls = {f"roll-{roll.name}": roll.result for roll in self.twin.dice}
        player = self.players[seat]
        fields = {"plane": command.plane, "csrfmiddlewaretoken": player.token, **command.choices, **rolls}
        answer = player.send(f"{self.url}do/{command.action}/", urlencode(fields, doseq=True))
        assert answer.status == 302, f"{command}: {answer.text}"

    def show(self, phone, seat):
        """Open the table on the phone, as that seat."""
        cookies = self.players[seat].cookies.items()
        phone.context.add_cookies([{"name": name, "value": each.value, "url": phone.address} for name, each in cookies])
        return phone.open(self.url)
