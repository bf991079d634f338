"""Games to test with. `MemoryPlay` needs no database; `Play` acts through `perform`, and its `browser` through the web.

Both fill in an action's form as a player would, and both end in the engine.
"""

import random
from dataclasses import replace

from django.test import Client

from companion import models
from companion.play import autopilot, log, store, undo
from companion.play.perform import Command, actions_for, moment_of, perform, play_command
from companion.play.setup import lay_table, start_game
from companion.rules import ambush, engine
from companion.rules.lineup import SCOREKEEPER, deal_seats, sides_in_play
from companion.rules.view import audiences_of
from companion.rulesets import RULESETS

HTMX = {"HX-Request": "true"}
JSON = {"Accept": "application/json"}
# Outside Top Gun no built-in mission has a hidden plane, so random games never take these. test_ambush.py does.
AMBUSH_ACTIONS = {rule.key for rule in ambush.RULES}


class AnyPlay:
    """Planes are named by call sign or number; `phones` is the number of players on each side."""

    def __init__(self, rules, mission, forces=None, switches=None, phones=0, secret="fixed"):
        self.ruleset = RULESETS[rules]
        mission = self.ruleset.mission[mission] if isinstance(mission, str) else mission
        sides = sides_in_play(mission, forces or mission.forces)
        seats = deal_seats(sides, {side.key: phones for side in sides}) if phones else (SCOREKEEPER,)
        self.start(mission, forces, switches, seats, secret)

    def view(self, seat=1):
        return engine.view(self.table, seat)

    def __getitem__(self, who):
        return next(plane for plane in self.table.planes if who in (plane.name, plane.number))

    def do(self, action, who=None, /, rolls=None, seat=None, force=False, auto=False, **choices):
        """Act from the plane's own seat, or seat 1. A `target` may be a call sign. `auto` is "roll for me"."""
        plane = self[who] if who else None
        if isinstance(choices.get("target"), str) and choices["target"] in [p.name for p in self.table.planes]:
            choices["target"] = self[choices["target"]].number
        command = Command(action, plane.number if plane else 0, choices, rolls or {}, auto, force)
        return self.perform(seat or (plane.seat if plane else 1), command)

    def offered(self, action, who=None, seat=None):
        view = self.view(seat or (self[who].seat if who else 1))
        return actions_for(self.ruleset.key)[action].open_to(view, view.plane(self[who].number) if who else None)

    def form(self, action, who=None, /, seat=None, **choices):
        view = self.view(seat or (self[who].seat if who else 1))
        plane = view.plane(self[who].number) if who else None
        return actions_for(self.ruleset.key)[action].form(choices, view, plane)

    def prompts(self, seat=1):
        return " ".join(prompt.text for prompt in self.ruleset.prompts(self.view(seat)))

    def play_out(self, seed=0, most=5000):
        """Let random players finish the game, yielding each command once it has been played."""
        rng = random.Random(seed)
        for _ in range(most):
            if self.table.over:
                return
            seat, command = autopilot.choose(self.ruleset.key, self.table, rng)
            self.perform(seat, command)
            yield command
        raise AssertionError(f"The game was not over after {most} actions.")


class MemoryPlay(AnyPlay):
    """A game that is only a Table. `dice` are the rolls of the last action."""

    def start(self, mission, forces, switches, seats, secret):
        if switches is None:
            switches = engine.start(self.ruleset.rulebook, mission, forces=forces).charts.switches
        self.table = lay_table(self.ruleset, mission, self.ruleset.charts.with_switches(*switches), forces, seats)
        self.secret, self.lines, self.dice = secret, list(self.table.lines), []

    def perform(self, seat, command):
        played = play_command(self.ruleset.key, self.table, seat, command, self.secret)
        self.table, self.dice = played.table, played.rolls
        self.lines += played.table.lines

    def put_on_paper(self, number):
        seats = tuple(seat._replace(on_paper=True) if seat.number == number else seat for seat in self.table.seats)
        self.table = replace(self.table, seats=seats)

    def log(self, seat=1):
        """All that a seat can read, oldest first. None is a spectator."""
        view = self.view(seat)
        return " ".join(line.text for line in self.lines if line.audience in audiences_of(view, view.me))


class Play(AnyPlay):
    """A stored game."""

    def start(self, mission, forces, switches, seats, secret):
        self.id = start_game(self.ruleset, mission, forces, switches, seats).id
        models.Game.objects.filter(pk=self.id).update(secret=secret)
        self.url = f"/games/{self.id}/"
        self._browsers = {}

    @property
    def game(self):
        return store.find_game(self.id)

    @property
    def table(self):
        return store.load(self.game)

    def perform(self, seat, command):
        return perform(self.id, seat, command)

    def undo(self, seat=1):
        return undo.undo(self.id, seat)

    def redo(self, seat=1):
        return undo.redo(self.id, seat)

    def undoes_exactly(self, seat, command, before):
        """Undo and redo a command, comparing the rows. A reveal is the host's to undo, and is then made afresh."""
        after, shown = self.rows(), self.game.log.get(key=command.key).told_secret
        undo.undo(self.id, 1 if shown else seat, command.key)
        assert self.rows() == before
        if shown:
            perform(self.id, seat, replace(command, key=f"{command.key}-again"))
        else:
            self.redo(seat)
        assert self.rows() == after

    def log(self, seat=1):
        """All that a seat can read, oldest first. None is a spectator."""
        return " ".join(line for told in log.read(self.game, self.view(seat), 10_000)[::-1] for line in told.lines)

    def rows(self):
        """Every row that actions change, as stored."""
        kinds = (models.Aircraft, models.Track, models.Marker, models.TurnRecord, models.Score)
        state = models.Game.objects.values("turn", "phase", "over", "winner", "verdict").get(pk=self.id)
        return [state, *(list(kind.objects.filter(game=self.id).order_by("id").values()) for kind in kinds)]

    def browser(self, seat=1):
        """A client in a seat; None is a spectator."""
        if seat not in self._browsers:
            self._browsers[seat] = Client()
            if seat:
                self._browsers[seat].get(self.game.seats.get(number=seat).get_absolute_url())
        return self._browsers[seat]

    def post(self, action, who=None, /, seat=1, **data):
        data = {"plane": self[who].number if who else 0, "moment": moment_of(self.table), **data}
        return self.browser(seat).post(f"{self.url}do/{action}/", data, headers=HTMX)


def look_up(rules, lookup, **query):
    """A lookup's JSON answer, which must be a 200."""
    response = Client().get(f"/rules/{rules}/{lookup}/", query, headers=JSON)
    assert response.status_code == 200, response.json()
    return response.json()
