"""After the move: which shots to take, which locks to change, and which decoys to drop."""

from collections.abc import Iterator
from itertools import compress
from operator import itemgetter

from companion.rules.command import Command
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import aim, combat, edges, radar, sheet
from companion.rules.topgun.aim import Aim
from companion.rules.topgun.bandit import worth
from companion.rules.topgun.bandit.atlas import Atlas
from companion.rules.topgun.bandit.grades import grade_of
from companion.rules.topgun.bandit.grids import grid
from companion.rules.topgun.gunnery import Weapon
from companion.rules.topgun.maneuvers import School
from companion.rules.topgun.positions import holds, where
from companion.rules.topgun.sheet import DECLARE, DECOYS, DRIVEN_OFF, OPENED_FIRE
from companion.rules.topgun.special_rules import Linger

# A decoy is not spent unless it takes this much off the chance of a hit.
LEAST_SAVING = 0.05


def commands(view: Table, planes: list[Plane]) -> Iterator[Command]:
    """What is still to do. A choice that is written down is changed only if the positions now call for another."""
    if not planes:
        return
    atlas = Atlas(view.charts)
    # Declared shots are all rolled, so a target is worth less for each that is aimed at it already.
    unharmed: dict[int, float] = {}
    for plane in planes:
        declares = combat.may_declare(view, plane)
        if not (declares or combat.may_fire(view, plane)):
            continue
        gain, best = _best_shot(view, atlas, plane, unharmed)
        written = combat.aim_of(view, plane)
        if best:
            unharmed[best.target] = unharmed.get(best.target, 1.0) * (1 - gain)
        if best and not (written and (written.target, written.weapon) == (best.target, best.weapon)):
            choices = {"target": best.target, "weapon": str(best.weapon)}
            yield Command("declare" if declares else "fire", plane.number, choices)
        elif written and not best:
            yield Command("hold-fire", plane.number)
    if view.phase == DECLARE:
        for plane in planes:
            yield from _change_of_lock(view, plane)
            yield from _decoys(view, atlas, plane, provoked=bool(unharmed))


def _shots(view: Table, atlas: Atlas, firers: list[Plane], targets: list[Plane]) -> Iterator[tuple[Plane, Aim]]:
    """Each shot in arc with a weapon that is ready, and its firer. The rules may still object to it."""
    places = where.on_mat(view)
    arcs = grid(
        worth.of_arc(atlas), [places[each.number] for each in firers], [places[each.number] for each in targets]
    )
    for firer, in_arc in zip(firers, arcs, strict=True):
        for target in compress(targets, in_arc):
            for weapon in aim.weapons(view, firer):
                ready = not combat.weapon_objection(view, firer, weapon, target.number)
                if ready and (shot := aim.on_radar(view, firer, target, weapon)):
                    yield firer, shot


def _best_shot(view: Table, atlas: Atlas, plane: Plane, unharmed: dict[int, float]) -> tuple[float, Aim | None]:
    """The shot that is most worth taking, with the harm that it can be expected to do."""
    if worth.fights_with_locks(view, plane):
        return 0.0, None
    rated = []
    for _, shot in _shots(view, atlas, [plane], sheet.quarry(view, plane)):
        weapon, target = Weapon(shot.weapon), view.plane(shot.target)
        chart = "school" if sheet.school(view) is School.FLIGHT else weapon.chart
        gain = float(combat.quote_for(view, plane, shot).chance) * worth.of_hit(atlas, chart, target.count("top_end"))
        cost = 0.0 if weapon is Weapon.GUN or _now_or_never(view, plane) else worth.missile_cost(plane)
        rated.append((gain * unharmed.get(target.number, 1.0) - cost, gain, shot))
    for its_worth, gain, shot in sorted(rated, key=itemgetter(0), reverse=True):
        if its_worth > 0 and not combat.objection(view, plane, shot):
            return gain, shot
    return 0.0, None


def _now_or_never(view: Table, plane: Plane) -> bool:
    """Whether a missile is not worth keeping: the plane is going down or away, or its mission is to fire at all."""
    must_fire = any(rule.side == plane.side for rule in view.terms.rules_of(Linger)) and not plane.marker(OPENED_FIRE)
    return plane.destroyed or must_fire or bool(edges.must_leave(view, plane))


def _change_of_lock(view: Table, plane: Plane) -> Iterator[Command]:
    """A free lock comes by itself as the turn ends, and warns nobody. Only one that is wasted needs a command."""
    wasted = [held for held in radar.locks_to_give_up(view, plane) if held.marker(DRIVEN_OFF)]
    for enemy in holds.locks_on_offer(view, plane) if wasted else ():
        if not enemy.marker(DRIVEN_OFF):
            yield Command("lock", plane.number, {"target": enemy.number, "drop": wasted[0].number})


def _decoys(view: Table, atlas: Atlas, plane: Plane, provoked: bool) -> Iterator[Command]:
    """An enemy that holds its fire is no threat, unless it is `provoked` by a shot declared this turn."""
    if not combat.may_commit_decoys(view, plane) or worth.fights_with_locks(view, plane):
        return
    enemies = [enemy for enemy in sheet.quarry(view, plane) if provoked or not combat.order_to_hold_fire(view, enemy)]
    wanted: set[str] = set()
    for firer, shot in _shots(view, atlas, enemies, [plane]):
        decoy = Weapon(shot.weapon).decoy
        if plane.count(decoy) and decoy not in wanted and _calls_for_decoy(view, firer, shot):
            wanted.add(decoy)
    choice = next(name for name, kinds in combat.DECOY_CHOICES.items() if set(kinds) == wanted)
    written = plane.record(DECOYS, view.turn)
    if choice != (written.data["choice"] if written else "none"):
        yield Command("decoys", plane.number, {"decoys": choice})


def _calls_for_decoy(view: Table, firer: Plane, shot: Aim) -> bool:
    bare = combat.quote_for(view, firer, shot).chance
    if bare < grade_of(view).decoys_from or combat.objection(view, firer, shot):
        return False
    return bare - combat.quote_for(view, firer, shot, decoy=True).chance >= LEAST_SAVING
