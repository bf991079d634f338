"""Gnatz modern as the engine plays it."""

from companion.rules import ambush
from companion.rules.clock import Plotting
from companion.rules.gnatz import combat, initiative, options, owing, plotting, scores, sequence, sheet, victory
from companion.rules.gnatz.adjuster import GnatzAdjuster
from companion.rules.gnatz.charts import CHARTS, SWITCHES
from companion.rules.gnatz.missions import MISSIONS
from companion.rules.rule import PlaneRule, TableRule, always, either_way
from companion.rules.rulebook import Rulebook
from companion.rules.standing_orders import STANDING_ORDERS

_RULES = (
    PlaneRule("fire", either_way(combat.aim_and_fire, combat.fire, combat.Aim), combat.may_fire),
    PlaneRule("plot", plotting.make_plot, plotting.may_plot),
    PlaneRule("moved", sequence.end_move, sequence.may_end_move),
    PlaneRule("bomb", combat.drop_bomb, combat.may_drop_bomb),
    PlaneRule("leave", sequence.leave, combat.is_free_to_act),
    PlaneRule("skill", sheet.assign_skill, always),
    PlaneRule("defend", combat.defend, combat.must_defend),
    PlaneRule("roll-shot", combat.roll_shot, combat.must_roll),
    TableRule("scramble", sheet.scramble, sheet.mine_to_roll),
    TableRule("initiative", initiative.roll, initiative.may_roll),
    TableRule("skip", sequence.skip, sequence.may_skip, host_only=True),
    TableRule("next", sequence.go_on, sequence.may_go_on),
)

RULEBOOK = Rulebook(
    key="gnatz",
    charts=CHARTS,
    switches=SWITCHES,
    missions=MISSIONS,
    rules=(*_RULES, *ambush.RULES),
    labels=sheet.LABELS,
    phases={
        sheet.SCRAMBLE: "Scramble",
        sheet.PLOT: "Plot",
        sheet.INITIATIVE: "Initiative",
        sheet.MOVE: "Move and fire",
    },
    options=options.checked,
    equip=sheet.equip,
    begin=sequence.begin,
    welcome=sheet.welcome,
    plotting=Plotting(
        phase=sheet.PLOT,
        opening_phase=sequence.opening_phase,
        run_out=plotting.run_out,
        default="flies straight on, at its last speed and altitude",
    ),
    settle=sequence.settle,
    conclude=sequence.conclude,
    earned=scores.earned,
    owed=owing.owed,
    adjuster=GnatzAdjuster(),
    states=victory.STATES,
    special_rules=STANDING_ORDERS,
    ambushes=True,
    fought_out=victory.fought_out,
    usual_outcomes=victory.USUAL_OUTCOMES,
)
