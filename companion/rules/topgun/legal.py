"""Every plot and shot that a seat may make without overruling the rules, as commands for the engine."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import product

from companion.rules.command import Command
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import aim, combat, plotting, sheet
from companion.rules.topgun.aim import Aim
from companion.rules.topgun.gunnery import Weapon
from companion.rules.topgun.maneuvers import CEILING, Plot, School
from companion.rules.topgun.positions import shots as radar_shots
from companion.rules.topgun.positions import where


def _acting(view: Table, action: str) -> list[Plane]:
    return [plane for plane in view.planes if view.rulebook.rule[action].open_to(view, plane)]


def plots(view: Table) -> Iterator[Command]:
    """For each plane that the view's seat may plot now. One whose level is unknown is listed from every level."""
    for plane in _acting(view, "plot"):
        handling = sheet.handling(view, plane)
        levels = range(1, CEILING + 1) if plotting.needs_level(handling) else [0]
        ways = product(levels, plotting.climbs(handling), plotting.stacks(handling), plotting.codes(handling))
        for level, climb, stack, code in ways:
            if not replace(handling, level=level or handling.level).objection(Plot.read(code + stack, climb)):
                yield Command("plot", plane.number, {"code": code, "stack": stack, "climb": climb, "level": level})


def shots(view: Table) -> Iterator[Command]:
    """For each plane that may fire or declare now: each target and weapon, from each hex and angle that could hit.

    With the radar off the engine does not know where the planes are, so the caller picks the hex and angle that are
    true. With it on, only the true shots are listed.
    """
    for action in ("fire", "declare"):
        for plane in _acting(view, action):
            if where.tracked(view):
                for found in radar_shots.allowed(view, plane):
                    yield Command(action, plane.number, {"target": found.aim.target, "weapon": found.aim.weapon})
                continue
            for target, weapon in product(sheet.quarry(view, plane), aim.weapons(view, plane)):
                for shot in _from_every_place(view, aim.as_known(view, plane, target, weapon)):
                    if not combat.objection(view, plane, shot):
                        yield Command(action, plane.number, asdict(shot))


def _from_every_place(view: Table, shot: Aim) -> list[Aim]:
    if sheet.school(view) is School.FLIGHT:
        return [shot]
    hexes = [row.key for row in aim.arc_hexes(view, Weapon(shot.weapon))] or aim.PLAIN_NUMBERS
    return [replace(shot, hex=place, angle=angle) for place, angle in product(hexes, aim.angles(view))]
