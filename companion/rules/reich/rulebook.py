"""Defence of the Reich as the engine plays it."""

from companion.rules import ambush
from companion.rules.reich import (
    combat,
    damage,
    debrief,
    flying,
    jet,
    losses,
    options,
    owing,
    sequence,
    sheet,
    sturmbock,
    victory,
)
from companion.rules.reich.adjuster import ReichAdjuster
from companion.rules.reich.charts import CHARTS
from companion.rules.reich.chits import Chits
from companion.rules.reich.labels import LABELS
from companion.rules.reich.missions import MISSIONS, ON_POINTS
from companion.rules.rule import PlaneRule, TableRule, either_way
from companion.rules.rulebook import Rulebook
from companion.rules.standing_orders import STANDING_ORDERS

_RULES = (
    PlaneRule("fire", either_way(combat.aim_and_fire, combat.fire, combat.Aim), combat.may_fire),
    PlaneRule("tail", flying.tail, flying.may_tail),
    PlaneRule("formation", flying.change_formation, flying.may_change_formation),
    PlaneRule("engine-check", jet.check_engines, jet.may_check),
    PlaneRule("ram", sturmbock.ram, sturmbock.rammable),
    PlaneRule("manoeuvre", flying.note_manoeuvre, flying.may_note_manoeuvre),
    PlaneRule("other-damage", damage.take_damage, flying.on_the_map),
    PlaneRule("leave", flying.leave, flying.on_the_map),
    PlaneRule("abandon", losses.abandon, losses.may_abandon),
    PlaneRule("write-off", losses.write_off, flying.on_the_map),
    PlaneRule("damage", damage.draw_chits, damage.has_chits),
    PlaneRule("bail-out", losses.bail_out_of_wreck, losses.must_bail_out),
    PlaneRule("break-off", flying.break_off, flying.tailed_by),
    PlaneRule("fire-out", flying.put_out_fire, flying.burning),
    TableRule("next", sequence.go_on, sequence.may_go_on),
)

RULEBOOK = Rulebook(
    key="reich",
    charts=CHARTS,
    missions=MISSIONS,
    rules=(*_RULES, *ambush.RULES),
    labels=LABELS,
    options=options.checked,
    equip=sheet.equip,
    settle=sequence.settle,
    conclude=sequence.conclude,
    earned=debrief.earned,
    verdict=debrief.verdict,
    owed=owing.owed,
    adjuster=ReichAdjuster(),
    fate_words=debrief.fate_words,
    details=(Chits,),
    states=victory.STATES,
    special_rules=STANDING_ORDERS,
    ambushes=True,
    fought_out=victory.fought_out,
    usual_outcomes=ON_POINTS,
)
