"""Jetcopters as the engine plays it. No rule waits for a phase."""

from companion.rules import ambush
from companion.rules.jetcopter import (
    cargo,
    combat,
    criticals,
    damage,
    ending,
    flight,
    options,
    ordnance,
    owing,
    scores,
    sheet,
)
from companion.rules.jetcopter.adjuster import JetcopterAdjuster
from companion.rules.jetcopter.charts import CHARTS
from companion.rules.jetcopter.labels import LABELS
from companion.rules.jetcopter.missions import MISSIONS, USUAL_OUTCOMES
from companion.rules.rule import PlaneRule, TableRule, always, either_way
from companion.rules.rulebook import Rulebook
from companion.rules.standing_orders import STANDING_ORDERS

_RULES = (
    PlaneRule("fire", either_way(combat.fire_weapon, combat.fire, combat.Aim), combat.may_fire),
    PlaneRule("fly", flight.fly, flight.may_fly),
    PlaneRule("bomb", ordnance.drop_bomb, ordnance.may_bomb),
    PlaneRule("passive", ordnance.lay_passive, ordnance.may_lay_passive),
    PlaneRule("dump", ordnance.dump, ordnance.may_dump),
    PlaneRule("hit", combat.take_hit, sheet.on_table),
    PlaneRule("critical", criticals.take_critical, sheet.on_table),
    PlaneRule("control", flight.roll_control, flight.may_roll_control),
    PlaneRule("rotors", criticals.plain_rotor_check, criticals.has_rotors),
    PlaneRule("note", criticals.annotate, sheet.on_table),
    PlaneRule("release", ordnance.release_cargo, ordnance.has_cargo),
    PlaneRule("leave", flight.leave, flight.may_leave),
    PlaneRule("wound", criticals.wound, criticals.seats_hit),
    PlaneRule("descend", flight.descend, flight.tests_altitude),
    PlaneRule("fall", flight.fall, flight.falling),
    PlaneRule("land", flight.land, flight.must_land),
    PlaneRule("crash-over", flight.end_crash, flight.crashing),
    PlaneRule("cargo-falls", cargo.settle_fall, cargo.undecided),
    PlaneRule("bomb-lands", ordnance.land_bomb, ordnance.bombs_falling),
    TableRule("car-fire", either_way(combat.fire_from_car, combat.shoot, combat.Aim), combat.open_to_cars),
    TableRule("car-wrecked", damage.wreck_car, always),
    TableRule("car-back", damage.take_back_car, damage.cars_to_take_back, any_time=True),
    TableRule("finish", ending.end_fight, ending.may_end_fight, host_only=True),
    TableRule("next", ending.next_turn, ending.may_end_turn),
)

RULEBOOK = Rulebook(
    key="jetcopter",
    charts=CHARTS,
    missions=MISSIONS,
    rules=(*_RULES, *ambush.RULES),
    labels=LABELS,
    options=options.checked,
    equip=sheet.equip,
    settle=damage.settle,
    conclude=ending.conclude,
    earned=scores.earned,
    owed=owing.owed,
    adjuster=JetcopterAdjuster(),
    fate_words=ending.fate_words,
    details=(ordnance.Fall,),
    states=ending.STATES,
    special_rules=STANDING_ORDERS,
    ambushes=True,
    fought_out=ending.sky_cleared,
    usual_outcomes=USUAL_OUTCOMES,
)
