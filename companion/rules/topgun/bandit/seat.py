"""The bandit at the table: what its seat does next, and when it waits."""

from collections.abc import Iterator

from companion.rules import bandits, debts, turns
from companion.rules.command import Command
from companion.rules.pieces import Plane, Seat
from companion.rules.table import Table
from companion.rules.topgun import edges, owing, plotting, sequence, sheet, tailing
from companion.rules.topgun.bandit import ambush, chores, pilot, weapons
from companion.rules.topgun.bandit.fliers import handling_of
from companion.rules.topgun.maneuvers import direction
from companion.rules.topgun.positions import where
from companion.rules.topgun.sheet import COMBAT, DECLARE, PLOT, SET_UP

NEXT = Command("next")


def decide(view: Table, seed: int) -> Command | None:
    """The seat's next command, or None to wait. It flies by the radar, and does nothing while that is off."""
    if view.me is None or view.over or not where.tracked(view):
        return None
    return next(_commands(view, view.me, seed), None)


def _commands(view: Table, me: Seat, seed: int) -> Iterator[Command]:
    """Only the first counts: each is worked out as if there were none before it."""
    planes = [plane for plane in view.planes if plane.seat == me.number]
    if view.phase == SET_UP:
        if me in sequence.not_ready(view):
            yield NEXT
        return
    for plane in planes:
        yield from chores.commands(view, plane)
    if view.phase == PLOT:
        yield from _plotting(view, planes, seed)
    elif late := where.unmoved(view):
        yield from (_plot(view, plane, seed) for plane in late if plane in planes and plotting.may_plot(view, plane))
    elif view.phase == COMBAT and sheet.on_deck(view):
        if not (_players_in_the_fight(view) or sequence.not_ready(view) or debts.holding_turn(view)):
            yield NEXT
    elif view.phase in (DECLARE, COMBAT) and not turns.is_ready(view, me):
        yield from ambush.commands(view, planes)
        yield from weapons.commands(view, planes)
        if _may_say_ready(view, me):
            yield NEXT
    else:
        # A plane that is shot down after its seat was ready has no more reason to save a missile.
        yield from weapons.commands(view, [plane for plane in sequence.last_shots(view) if plane in planes])


def _plotting(view: Table, planes: list[Plane], seed: int) -> Iterator[Command]:
    yield from ambush.commands(view, [plane for plane in planes if plane.hidden and ambush.alone(view, plane)])
    unplotted = sequence.unplotted(view)
    if own := [plane for plane in unplotted if plane in planes]:
        # Always in the same order, since each plot allows for those before it, whoever's hint is ready first.
        tails = tailing.tails_at(view)
        plane = min(own, key=lambda each: tailing.wave_of(each.number, tails))
        if tailing.hint_is_ready(view, plane):
            yield Command("hint", plane.number)
        elif plotting.may_plot(view, plane):
            yield _plot(view, plane, seed)
    elif not unplotted and _reveals(view):
        yield NEXT


def _plot(view: Table, plane: Plane, seed: int) -> Command:
    plot, why = pilot.choose(view, plane, seed)
    choices: dict[str, object] = {"code": plot.code, "stack": plot.stack, "why": why}
    if view.charts.on("elevation"):
        choices |= {"climb": plot.climb, "level": handling_of(view, plane).level}
    if "left" in plotting.hands(view, plane) and (hand := direction(plot, view.charts)) != "straight":
        choices["hand"] = hand
    return Command("plot", plane.number, choices)


def _players(view: Table) -> list[Seat]:
    return [seat for seat in view.seats if not bandits.grade_of(view, seat.number)]


def _players_in_the_fight(view: Table) -> list[Seat]:
    """The players' seats with a plane on the map."""
    flying = {plane.seat for plane in sequence.in_the_fight(view)}
    return [seat for seat in _players(view) if seat.number in flying]


def reveals_for_the_player(view: Table) -> bool:
    """It saves a lone player the tap. Several may want to talk first, and dice on paper must be set first."""
    if not (bandits.grades(view) and where.tracked(view) and len(_players(view)) == 1):
        return False
    return any(not seat.on_paper for seat in _players_in_the_fight(view))


def _reveals(view: Table) -> bool:
    if _players_in_the_fight(view):
        return reveals_for_the_player(view)
    return not any(_may_lie_in_wait(view, seat) for seat in _players(view))


def _may_lie_in_wait(view: Table, seat: Seat) -> bool:
    """Whether the seat may have a hidden plane. The bandit must not play the turns away while that one waits."""
    if view.me and seat.side == view.me.side:
        return any(plane.hidden and plane.flying and plane.seat == seat.number for plane in view.planes)
    return bool(edges.unseen(view, seat.side))


def _may_say_ready(view: Table, me: Seat) -> bool:
    """The last seat to be ready moves the game on, which must wait for whatever is owed."""
    late = sequence.not_ready(view)
    if late and late != [me]:
        return me in late
    if view.phase == DECLARE:
        return not any(owing.collision_rolls(view))
    return not debts.holding_turn(view) and all(view.on_phone(plane) for plane in sequence.last_shots(view))
