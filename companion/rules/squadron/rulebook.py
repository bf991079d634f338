"""Flight Squadron as the engine plays it."""

from companion.rules import ambush
from companion.rules.clock import Plotting
from companion.rules.rule import PlaneRule, TableRule, either_way
from companion.rules.rulebook import Rulebook
from companion.rules.squadron import gunfire, losses, options, orders, owing, sequence, sheet, strikes, victory
from companion.rules.squadron.adjuster import SquadronAdjuster
from companion.rules.squadron.aircraft import flies
from companion.rules.squadron.charts import CHARTS, SWITCHES
from companion.rules.squadron.missions import MISSIONS, OUTCOMES
from companion.rules.standing_orders import STANDING_ORDERS

_RULES = (
    PlaneRule("order", orders.give_order, orders.may_order),
    PlaneRule("fire", either_way(gunfire.fire_guns, gunfire.fire, gunfire.Aim), gunfire.may_fire),
    PlaneRule("aa", gunfire.fire_aa, gunfire.may_fire_aa),
    PlaneRule("bomb", strikes.drop_bombs, strikes.may_bomb),
    PlaneRule("torpedo", strikes.launch_torpedo, strikes.may_launch),
    PlaneRule("stall", orders.stall, orders.must_stall),
    PlaneRule("cloud", orders.toggle_cloud, orders.after_moving),
    PlaneRule("leave", orders.leave, orders.after_moving),
    PlaneRule("start-up", orders.start_up, orders.has_landed),
    TableRule("next", sequence.go_on, sequence.may_go_on),
)

RULEBOOK = Rulebook(
    key="squadron",
    charts=CHARTS,
    switches=SWITCHES,
    missions=MISSIONS,
    rules=(*_RULES, *ambush.RULES),
    labels=sheet.LABELS,
    phases={sheet.ORDERS: "Orders", sheet.FIRE: "Move and fire"},
    options=options.checked,
    equip=sheet.equip,
    begin=sequence.begin,
    plotting=Plotting(
        phase=sheet.ORDERS,
        opening_phase=sequence.first_phase,
        run_out=sequence.run_out,
        default="flies straight and level, finishing any loop",
    ),
    settle=sequence.settle,
    conclude=sequence.conclude,
    earned=losses.earned,
    owed=owing.owed,
    adjuster=SquadronAdjuster(),
    crewed=flies,
    details=(sheet.RunUp,),
    states=victory.STATES,
    special_rules=STANDING_ORDERS,
    ambushes=True,
    fought_out=victory.fought_out,
    usual_outcomes=OUTCOMES,
)
