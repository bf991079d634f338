"""The sixth game in the manual of version 0.1.0, as a program written against that release."""

from companion.rules.charts import AIRCRAFT, Charts, chart, whole
from companion.rules.missions import Entry, Mission
from companion.rules.odds import Quote
from companion.rules.pieces import Score, Side
from companion.rules.sources import Source
from companion.rules.table import kill_key
from companion.rulesets.base import Action, RuleSet
from companion.rulesets.fields import Chips, plane_choices
from companion.rulesets.forms import ActionForm
from companion.rulesets.paper import Paper


def fire(table, plane, dice, target):
    table = table.forbid(None if plane.count("ammo") else "The guns are empty.").spend(plane, "ammo")
    roll, hit = dice.test("to-hit", "To hit", Quote.of(plane.type.whole("needs"), 2))
    table = table.announce(f"{plane} rolls {roll} and {'hits' if hit else 'misses'}.")
    kill = Score(kill_key(target), plane.side, plane.number, f"{plane} downed {table.plane(target)}", vp=1, kills=1)
    return table.destroy(target).award(kill).finish_on_points() if hit else table


class FireForm(ActionForm):
    def build(self):
        self.add("target", Chips("Target", plane_choices(self.table.enemies(self.plane))))


TYPES = chart(AIRCRAFT, "Aircraft", "Type", [whole("needs", "Hits on")], [("kite", "Kite", 8)], Source.STAND_IN)
SIDES, FORCES = (Side("red", "Red"), Side("blue", "Blue")), (Entry("red", "kite"), Entry("blue", "kite"))
KITES = RuleSet(
    key="kites",
    title="Kites",
    blurb="A made-up example",
    credit="",
    charts=Charts.of(TYPES),
    missions=(Mission("duel", "Duel", "One each.", SIDES, FORCES, ours=True),),
    equip=lambda table, plane: table.add_track(plane, "ammo", 6, Source.STAND_IN),
    actions=(Action("fire", "Fire", fire, lambda table, plane: plane.flying, FireForm),),
    lookups=(),
    card=lambda table, plane: {"ammo": plane.tracks["ammo"]},
    labels={"ammo": "Ammunition"},
    paper=Paper(lambda table, plane: {}, 6, lambda charts: ()),
)
