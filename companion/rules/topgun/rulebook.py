"""Top Gun as the engine plays it."""

from companion.rules.clock import Plotting
from companion.rules.rule import PlaneRule, TableRule
from companion.rules.rulebook import Rulebook
from companion.rules.topgun import (
    battletech,
    combat,
    edges,
    hazards,
    landing,
    losses,
    options,
    owing,
    plotting,
    radar,
    scores,
    sequence,
    sheet,
    tailing,
    victory,
)
from companion.rules.topgun.adjuster import TopGunAdjuster
from companion.rules.topgun.bandit import seat
from companion.rules.topgun.charts import CHARTS, SWITCHES
from companion.rules.topgun.mission_parts import FREE_GAME_OUTCOMES
from companion.rules.topgun.missions import MISSIONS
from companion.rules.topgun.positions import appearing, findings, moving, setting_up
from companion.rules.topgun.positions.hexes import Position
from companion.rules.topgun.positions.mat import Mat
from companion.rules.topgun.rolls import Weather
from companion.rules.topgun.special_rules import SPECIAL_RULES

_RULES = (
    PlaneRule("fire", combat.fire, combat.may_fire),
    PlaneRule("declare", combat.declare, combat.may_declare),
    PlaneRule("decoys", combat.commit_decoys, combat.may_commit_decoys),
    PlaneRule("lock", radar.lock_on, radar.may_lock),
    PlaneRule("plot", plotting.make_plot, plotting.may_plot),
    PlaneRule("tail", tailing.tail, tailing.tailable),
    PlaneRule("track", radar.hold_in_gun_arc, radar.trackable),
    PlaneRule("drop-decoys", combat.drop_decoys, combat.may_drop_decoys),
    PlaneRule("control", hazards.keep_control, hazards.may_lose_control),
    PlaneRule("leave", edges.leave, edges.may_leave),
    PlaneRule("terrain", hazards.hit_terrain, hazards.may_hit_terrain),
    PlaneRule("eject", losses.eject, losses.may_eject_now),
    PlaneRule("aerospace", battletech.attack, battletech.may_attack),
    PlaneRule("aerotech-hit", battletech.take_aerotech_hit, battletech.among_aerospace),
    PlaneRule("roll-shot", combat.roll_shot, combat.must_roll),
    PlaneRule("hold-fire", combat.hold_fire, combat.may_hold_fire),
    PlaneRule("still-in-arc", radar.still_in_arc, radar.unconfirmed),
    PlaneRule("hint", tailing.take_hint, tailing.hint_is_ready),
    PlaneRule("break-off", tailing.break_off, tailing.may_break_off),
    PlaneRule("choose-damage", losses.choose_damage, losses.must_choose_damage),
    PlaneRule("recover", hazards.recover, hazards.must_recover),
    PlaneRule("appear", appearing.appear, edges.may_appear),
    PlaneRule("land", landing.land, landing.must_land),
    TableRule("appear-on-paper", appearing.appear_on_paper, edges.hidden_on_paper, host_only=True),
    TableRule("place", moving.place, moving.placeable),
    TableRule("overrule", findings.overrule, findings.subjects),
    TableRule("mark-terrain", setting_up.mark_terrain, setting_up.may_mark_terrain),
    TableRule("size-mat", setting_up.size_mat, setting_up.may_size_mat, host_only=True),
    TableRule("start-radar", setting_up.start_radar, setting_up.may_start_radar, host_only=True),
    TableRule("drop-radar", sequence.drop_radar, setting_up.may_drop_radar, host_only=True),
    TableRule("next", sequence.go_on, sequence.may_go_on),
)

RULEBOOK = Rulebook(
    key="topgun",
    charts=CHARTS,
    switches=SWITCHES,
    missions=MISSIONS,
    rules=_RULES,
    labels=sheet.LABELS,
    phases={
        sheet.FLY: "Move and fire",
        sheet.SET_UP: "Set-up",
        sheet.PLOT: "Plot",
        sheet.DECLARE: "Move and declare",
        sheet.COMBAT: "Combat",
        sheet.LANDING: "Landing",
    },
    options=options.checked,
    more_options=options.NAMES,
    equip=sheet.equip,
    begin=sequence.begin,
    can_be_joined=sequence.can_be_joined,
    carry_over=setting_up.keep_mat,
    plotting=Plotting(
        phase=sheet.PLOT,
        opening_phase=sequence.opening_phase,
        run_out=sequence.run_out,
        default="flies straight and level at its speed, or with the radar turns to stay on the mat",
        used=plotting.plots_ahead,
    ),
    settle=sequence.settle,
    conclude=sequence.conclude,
    earned=scores.earned,
    owed=owing.owed,
    bandit_needs=setting_up.bandit_needs,
    adjuster=TopGunAdjuster(),
    fate_words=victory.fate_words,
    bandit=seat.decide,
    details=(Weather, Mat, Position),
    states=victory.STATES,
    special_rules=SPECIAL_RULES,
    fought_out=victory.fought_out,
    usual_outcomes=FREE_GAME_OUTCOMES,
)
