"""The coach of the first flight, which is Mission 1: one plane a side, by the rules of Flight School."""

from companion.rules import bandits
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import plotting, sheet
from companion.rules.topgun.bandit import pilot
from companion.rules.topgun.maneuvers import STRAIGHT, Plot
from companion.rules.topgun.positions import flight, shots, where
from companion.rules.topgun.positions.sight import sight
from companion.rules.topgun.positions.words import move_in_words, place_in_words
from companion.rulesets.coaching import FirstFlight, Lesson

# The turns in which everything is still explained in full.
FIRST_TURNS = 2
HEAD_ON = "That may be head-on: both fire, and one hit can kill."


def lesson(view: Table, form: str) -> Lesson | None:
    own = [plane for plane in view.planes if view.controls(plane)]
    enemies = [plane for plane in view.planes if not view.controls(plane)]
    if not (own and enemies):
        return None
    me, enemy = own[0], enemies[0]
    if form:
        return _in_a_form(view, me, enemy, form)
    if view.over:
        return _debrief(view, me)
    if not where.tracked(view):
        return None
    if view.phase == sheet.SET_UP:
        return _placing(me, enemy)
    if view.phase == sheet.PLOT:
        return _before_the_plot(enemy)
    return _after_the_reveal(view, me, enemy)


def _placing(me: Plane, enemy: Plane) -> Lesson:
    text = (
        f"You fly the {me}, on hex {_place_of(me)}. The bandit flies the {enemy}, on {_place_of(enemy)}. "
        "If you have miniatures, stand them there. Then accept the places."
    )
    return Lesson("Place the planes", text, ("Setting up", "Radar"))


def _before_the_plot(enemy: Plane) -> Lesson:
    text = f"The bandit has chosen its move in secret. Tap Plot, and try to end yours pointing at the {enemy}."
    return Lesson("Plot your move", text, ("Plotting a maneuver", "Firing arc"))


def _in_a_form(view: Table, me: Plane, enemy: Plane, form: str) -> Lesson | None:
    if form == "plot" and where.plots_from(view, me) and plotting.may_plot(view, me):
        return _plotting(view, me, enemy)
    if form == "fire":
        text = (
            "Roll two dice and tap their total, or tap Roll for me. A hit brings a second roll, for the damage. "
            "A plane goes down when its Top End is gone, or to one lucky roll."
        )
        return Lesson("Roll to hit", text, ("To hit", "Damage"))
    return None


def _plotting(view: Table, me: Plane, enemy: Plane) -> Lesson:
    assert view.me is not None
    # The ace's choice, from what the player can see: the coach knows no more of the bandit's plot than they do.
    plot = pilot.choose(bandits.assign(view, view.me.number, bandits.ACE), me, seed=0).plot
    advice = f"Try {plot}: {move_in_words(plot, view.charts)}."
    if _may_meet_head_on(view, me, enemy, plot):
        advice = f"{advice} {HEAD_ON}"
    top_end = me.tracks["top_end"]
    if top_end.value < top_end.capacity and enemy.record(sheet.SHOT, view.turn - 1):
        text = f"Damage has cut your Top End to {top_end.value}, so faster moves are greyed. {advice}"
        return Lesson("Plot your move", text, ("Top End",))
    if view.turn <= FIRST_TURNS:
        text = f"Tap a move: each row turns one way, and gets faster to the right. You both move at once. {advice}"
        return Lesson("Plot your move", text, ("Plotting a maneuver",))
    return Lesson("Plot your move", f"Guess where the bandit is going, and stay on the mat. {advice}", ("Firing arc",))


def _may_meet_head_on(view: Table, me: Plane, enemy: Plane, plot: Plot) -> bool:
    """Whether each would end in the other's arc, if the enemy flew straight on at some speed."""
    here, there, charts = where.position_of(me), where.position_of(enemy), view.charts
    if not (here and there):
        return False
    mine = flight.fly(here, plot, charts).end
    speeds = range(1, enemy.count("top_end") + 1)
    ends = (flight.fly(there, Plot(STRAIGHT, speed), charts).end for speed in speeds)
    return any(sight(mine, its, charts).arc_hex and sight(its, mine, charts).arc_hex for its in ends)


def _after_the_reveal(view: Table, me: Plane, enemy: Plane) -> Lesson:
    if found := shots.allowed(view, me):
        if me.destroyed:
            text = "You are going down, but both planes fire at the same moment. Take your last shot."
        else:
            text = (
                f"{_moves(view, me, enemy)}It is ahead of you, in your firing arc. Fire: {found[0].quote.needs}+ hits."
            )
        return Lesson("Fire!", text, ("Firing arc", "To hit"))
    if gone := [plane for plane in (me, enemy) if not plane.flying]:
        fates = " ".join(f"The {plane} {'is down' if plane.destroyed else 'has flown off the mat'}." for plane in gone)
        if me in gone and not me.destroyed:
            return Lesson("Off the mat", f"{fates} If that was a slip, tap Undo and plot again.", ("Leaving the map",))
        return Lesson("The fight is over", f"{fates} End the fight, for the debrief.", ("Victory",))
    if me.record(sheet.SHOT, view.turn):
        left = enemy.count("top_end")
        text = f"That was your shot for this turn. The {enemy} has {left} Top End left. End the turn, and stay with it."
        return Lesson("Keep after it", text, ("Damage", "Top End"))
    if enemy.record(sheet.SHOT, view.turn):
        text = f"{_moves(view, me, enemy)}You have {me.count('top_end')} Top End left, and no shot. End the turn."
        return Lesson("Under fire", text, ("Damage", "Firing arc"))
    text = f"{_moves(view, me, enemy)}It is not in your firing arc, the wedge ahead of you. End the turn."
    return Lesson("Both planes have moved", text, ("Firing arc", "Sequence of play"))


def _moves(view: Table, me: Plane, enemy: Plane) -> str:
    """Where both miniatures go, and whether the bandit fired."""
    fired = " It has fired at you." if enemy.record(sheet.SHOT, view.turn) else ""
    return f"You are on {_place_of(me)}, and the {enemy} on {_place_of(enemy)}.{fired} "


def _place_of(plane: Plane) -> str:
    position = where.position_of(plane)
    return place_in_words(position) if position else "no hex"


def _debrief(view: Table, me: Plane) -> Lesson:
    if view.winner == me.side:
        title = "You have your wings"
    else:
        title = "The bandit won this one" if view.winner else "You have flown your first mission"
    text = "That is the whole game: plot, move, fire. Tap Rematch to go again, or fly with a wingman."
    return Lesson(title, text, ("The three levels",), next_mission="mission-2")


FIRST_FLIGHT = FirstFlight(
    mission="mission-1",
    blurb="Learn Top Gun against the rookie, with a coach. You need only this phone.",
    lesson=lesson,
)
