"""Top Gun's actions: each rule with its form and its button."""

from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import landing, plotting, sequence, victory
from companion.rules.topgun.bandit.seat import reveals_for_the_player
from companion.rules.topgun.positions import where
from companion.rules.topgun.rulebook import RULEBOOK
from companion.rules.topgun.sheet import DECLARE, PLOT, SET_UP
from companion.rulesets import dock
from companion.rulesets.base import Action, Button, Place
from companion.rulesets.forms import ConfirmForm
from companion.rulesets.topgun import combat_forms as shots
from companion.rulesets.topgun import flying_forms as flying
from companion.rulesets.topgun import radar_actions, radar_forms, radar_prompts, radar_shots

MORE, PROMPT = Place.MORE, Place.PROMPT
_RULE = RULEBOOK.rule


def _reveal_must_wait(table: Table) -> bool:
    """A bandit that is about to reveal the plots leaves no time to tap, so the button must not light up for it."""
    return sequence.waits_for_others(table) or reveals_for_the_player(table)


def _next_label(table: Table) -> str:
    if table.phase == PLOT:
        return "Reveal early" if _reveal_must_wait(table) else "Reveal"
    if table.phase == SET_UP and not sequence.waits_for_others(table):
        return "Accept the places"
    # Shots may yet be shown, so this tap cannot promise the next turn.
    if table.phase == DECLARE and not sequence.waits_for_others(table):
        return "Ready"
    return dock.label(table, sequence.not_ready(table), victory.fight_is_over(table))


def _is_due(table: Table) -> bool:
    if table.phase == PLOT and _reveal_must_wait(table):
        return False
    if table.phase in (SET_UP, PLOT, DECLARE):
        return not (sequence.waits_for_others(table) or where.unmoved(table))
    return dock.is_due(table, sequence.not_ready(table), any(sequence.owed(table)))


def _next_plot(table: Table, plane: Plane | None) -> Button | None:
    by_radar = where.tracked(table) and table.phase != PLOT
    following = radar_prompts.next_to_move(table) if by_radar else plotting.next_to_plot(table)
    return Button("Plot", "plot", following.number) if following else None


def _plot_after_hint(table: Table, plane: Plane | None) -> Button | None:
    return Button("Plot", "plot", plane.number) if plane else None


def _next_landing(table: Table, plane: Plane | None) -> Button | None:
    """The seat's next landing, but only with no choice to make: with bailing out, the prompts offer both."""
    waiting = [p for p in table.planes if table.controls(p) and landing.must_land(table, p)]
    return Button("Land", "land", waiting[0].number) if waiting and not table.charts.on("bailing") else None


ACTIONS = (
    Action.of(_RULE["fire"], "Fire", radar_shots.RadarFireForm, weight=3, in_dock=radar_actions.is_off),
    Action.of(_RULE["declare"], "Fire", radar_shots.RadarDeclareForm, weight=3, in_dock=radar_actions.is_off),
    Action.of(_RULE["decoys"], "Decoys", shots.CommitDecoysForm, weight=0.5),
    Action.of(_RULE["lock"], "Lock", shots.LockForm, weight=0.5),
    Action.of(_RULE["plot"], "Plot", flying.PlotForm, then=_next_plot, run="Plot every plane"),
    Action.of(_RULE["tail"], "Tail", flying.TailForm, weight=0.2),
    Action.of(_RULE["track"], "Enemy in the gun arc", shots.TrackForm, MORE, weight=0.1),
    Action.of(_RULE["drop-decoys"], "Chaff or flare", shots.DropDecoysForm, MORE, weight=0.1),
    Action.of(_RULE["control"], "Jet wash or near collision", flying.ControlForm, MORE, weight=0.5),
    Action.of(_RULE["leave"], "Leave the map", flying.LeaveForm, MORE, weight=0.08),
    Action.of(_RULE["terrain"], "Crash into terrain", ConfirmForm, MORE, weight=0.02),
    Action.of(_RULE["eject"], "Eject", flying.EjectForm, MORE, weight=0.1),
    Action.of(_RULE["aerospace"], "Attack in BattleTech", shots.AeroSpaceAttackForm, MORE, weight=0.2),
    Action.of(_RULE["aerotech-hit"], "Take an AeroTech hit", shots.AeroTechHitForm, MORE, weight=0.1),
    Action.of(_RULE["roll-shot"], "Roll the shot", shots.RollShotForm, PROMPT, weight=3),
    Action.of(_RULE["hold-fire"], "Hold fire", place=PROMPT, weight=0.2),
    Action.of(_RULE["still-in-arc"], "Arc check", shots.StillInArcForm, PROMPT, weight=2),
    Action.of(_RULE["hint"], "Tailing hint", place=PROMPT, then=_plot_after_hint, weight=3),
    Action.of(_RULE["break-off"], "Stop tailing", place=PROMPT, weight=0.2),
    Action.of(_RULE["choose-damage"], "Choose the damage", flying.DamageChoiceForm, PROMPT),
    Action.of(_RULE["recover"], "Recover", flying.RecoverForm, PROMPT, weight=3),
    Action.of(_RULE["appear"], "Appear on the map", radar_forms.AppearForm, PROMPT, weight=0.5),
    Action.of(_RULE["land"], "Land", flying.LandForm, PROMPT, then=_next_landing),
    Action.of(
        _RULE["appear-on-paper"], "A paper player's hidden plane appears", radar_forms.AppearOnPaperForm, Place.TABLE
    ),
    Action.of(_RULE["next"], _next_label, place=Place.DOCK, then=radar_actions.after_going_on, due=_is_due, weight=3),
    *radar_actions.ACTIONS,
)
