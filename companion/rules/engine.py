"""Starts a game and steps it, with no web and no database. Everything that changes a game goes through here."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from companion.rules import ambush, awards, checks, lineup, own_types, umpire
from companion.rules.arrivals import RESERVE
from companion.rules.bandits import assign as assign_bandit
from companion.rules.bandits import check_can_fly
from companion.rules.charts import Charts
from companion.rules.command import Command
from companion.rules.conditions import FoughtOut, Planes
from companion.rules.dice import Dice
from companion.rules.games import RULEBOOKS
from companion.rules.lineup import MOST_PLANES, SCOREKEEPER
from companion.rules.missions import Entry, Mission, parts_of
from companion.rules.outcomes import DRAW, Decided, LastSide
from companion.rules.pieces import Plane, Seat, Status
from companion.rules.refusals import NotAllowed, NotFound, Refusal
from companion.rules.rule import Rule
from companion.rules.rulebook import Rulebook
from companion.rules.table import Table
from companion.rules.view import seat_numbered, view_for

__all__ = ["Command", "Dice", "check_allowed", "check_seated", "find_rule", "offers", "start", "step", "view"]


def start(
    game: Rulebook | str,
    mission: Mission | str,
    *,
    forces: Sequence[Entry] | None = None,
    seats: Sequence[Seat] = (SCOREKEEPER,),
    flown_by: Mapping[int, int] | None = None,
    charts: Charts | None = None,
    switches: Iterable[str] | None = None,
    also_playing: Sequence[str] = (),
    bandits: Mapping[int, str] | None = None,
) -> Table:
    """A game at its start. A built-in game or mission may be named by its key.

    Left out, the forces are the mission's and the charts are the rulebook's own, with the usual switches on.
    `also_playing` are the keys of sides that take part with no plane, and `bandits` the grades of the seats that
    the app flies, by number.
    """
    rulebook = RULEBOOKS[checks.one_of("The game", game, RULEBOOKS)] if isinstance(game, str) else game
    if isinstance(mission, str):
        mission = rulebook.mission[checks.one_of("The mission", mission, rulebook.mission)]
    _check_terms(rulebook, mission)
    charts = own_types.charts_for(mission, _charts_for(rulebook, mission, charts, switches))
    forces = mission.forces if forces is None else forces
    checks.require(1 <= len(forces) <= MOST_PLANES, f"A game needs from 1 to {MOST_PLANES} aircraft.")
    forces = [_with_options(rulebook, mission, charts, entry) for entry in forces]
    also_playing = checks.some_of("A side with no plane", also_playing, dict(mission.sides))
    # Programs deal seats to the first two sides whatever the line-up, and a seat's side must be in the game.
    seated = [side.key for side in mission.sides[:2] if any(seat.side == side.key for seat in seats)]
    table = Table(
        mission=mission.key,
        charts=charts,
        sides=lineup.sides_in_play(mission, forces, [*also_playing, *seated]),
        seats=tuple(seats),
        planes=tuple(lineup.planes_for(forces, charts, seats, flown_by or {})),
        phase=next(iter(rulebook.phases), ""),
        own_rulebook=rulebook,
        own_mission=mission,
    )
    for plane in table.planes:
        table = rulebook.equip(table, plane)
        if plane.options.get(RESERVE):
            table = table.update(plane, status=Status.RESERVE)
    if rulebook.ambushes:
        table = ambush.follow(ambush.lay(table))
    for number, grade in (bandits or {}).items():
        table = assign_bandit(table, number, grade)
    return check_can_fly(rulebook.begin(table))


def _check_terms(rulebook: Rulebook, mission: Mission) -> None:
    """Refuse now a mission that asks what its game cannot tell, rather than in the middle of play."""
    for rule in mission.special_rules:
        checks.require(type(rule) in rulebook.special_rules, f"This game has no special rule “{rule.kind}”.")
    if any(isinstance(part, FoughtOut) for part in parts_of(mission.arrivals)):
        raise Refusal("An arrival cannot wait until the fight is fought out, since the fight waits for its arrivals.")
    for part in parts_of(mission):
        if isinstance(part, Planes):
            checks.some_of("A plane's state", part.states, rulebook.state)
        elif isinstance(part, LastSide):
            checks.one_of("A plane's state", part.state, rulebook.state)
        elif isinstance(part, Decided):
            checks.one_of("The winner", part.winner, [*dict(mission.sides), DRAW])


def _charts_for(rulebook: Rulebook, mission: Mission, charts: Charts | None, switches: Iterable[str] | None) -> Charts:
    offered = rulebook.switches_for(mission)
    if switches is not None:
        chosen = checks.some_of("A switch", list(switches), [switch.key for switch in offered])
        return (charts or rulebook.charts).with_switches(*chosen)
    if charts is not None:
        return charts
    usual = [switch.key for switch in offered if switch.default or switch.key in mission.switches_on]
    return rulebook.charts.with_switches(*usual)


def _with_options(rulebook: Rulebook, mission: Mission, charts: Charts, entry: Entry) -> Entry:
    options = rulebook.options(charts, mission, lineup.type_of(entry, mission, charts), entry.options)
    return replace(entry, options=options)


def view(table: Table, seat: int | None) -> Table:
    """The table as the seat with this number knows it; None is a spectator."""
    return view_for(table, seat_numbered(table, seat))


def offers(seen: Table) -> Iterator[tuple[Rule, Plane | None]]:
    """Each rule that a view's seat may invoke now, with the plane that it would be for."""
    for rule in seen.rulebook.rule.values():
        for plane in seen.planes if rule.for_plane else (None,):
            if rule.open_to(seen, plane):
                yield rule, plane


def step(table: Table, seat: int | None, command: Command, dice: Dice | None = None) -> Table:
    """The table after a seat's command, with what was said in its `lines`. The table given is never changed.

    Raises Refusal, or RollNeeded for a roll that `dice` neither holds nor may make.
    """
    seen = view(table, seat)
    rule, plane = find_rule(seen, command.action, command.plane)
    check_seated(seen)
    check_allowed(seen, rule, plane)

    dice = dice or Dice()
    dice.begin(table, command.plane)
    acting = replace(table, me=seen.me, forcing=command.force, lines=(), secret_told=False)
    after = rule.apply(acting, plane, dice, command.choices)
    if plane:
        after = umpire.sign_for(after, plane)
    if not after.over:
        after = awards.follow(table.rulebook.settle(after))
    if table.rulebook.ambushes:
        after = ambush.follow(after)
    return replace(dice.counted(after), me=None, forcing=False)


def find_rule(seen: Table, action: str, number: int) -> tuple[Rule, Plane | None]:
    """The rule and the plane that a command names. Raises NotFound unless both are in the seat's view."""
    rule, plane = seen.rulebook.rule.get(action), seen.find_plane(number)
    if rule is None or (plane is None and (number or rule.for_plane)):
        raise NotFound("There is no such action or plane in this game.")
    return rule, plane


def check_seated(seen: Table) -> None:
    if seen.me is None:
        raise NotAllowed("You are watching this game. Take a seat to play.")


def check_allowed(seen: Table, rule: Rule, plane: Plane | None) -> None:
    if plane and not rule.is_for(seen, plane):
        raise NotAllowed(f"{plane} is flown by {seen.seat_of(plane).name}.")
    if not rule.open_to(seen, plane):
        raise NotAllowed("The game is over." if seen.over else "That cannot be done just now.")
