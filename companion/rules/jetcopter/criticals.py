"""Critical hits. The Target Matrix is lost, so the player names the place (rulings 1 to 3, 8 and 15)."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from companion.rules import checks
from companion.rules.charts import Charts
from companion.rules.dice import Dice
from companion.rules.jetcopter import damage, sheet
from companion.rules.jetcopter.charts import AGAIN, GEAR_RESULTS, ROTOR_RESULTS, SEATS, effect, signed
from companion.rules.jetcopter.gunnery import CARGO
from companion.rules.jetcopter.sheet import (
    CONTROLS,
    CRITICAL,
    DESTROYED,
    ENGINE_OUT,
    GEAR,
    MOST_ROTOR_HITS,
    NO_DRIVER,
    NONE,
    NOTES,
    OUT_OF_CONTROL,
    ROTOR_HITS,
    ROTORS,
    SEVERE,
    VERTICAL,
)
from companion.rules.odds import Modifier, percent, total, ways
from companion.rules.pieces import LONGEST_NOTE, Fate, Plane
from companion.rules.refusals import Refusal
from companion.rules.sources import Source
from companion.rules.table import Table

AS_FOR_CARS = ("bodywork", "engine", "fuel", "weapons")
PLACES = {
    "aerodynamics": "Aerodynamics",
    "bodywork": "Bodywork",
    "crew": "Crew",
    "engine": "Engine",
    "fuel": "Fuel",
    "gear": "Landing gear",
    "rotors": "Rotors",
    "weapons": "Weapons",
    CARGO: "Cargo",
    NONE: "No effect",
}
SWITCHES = {ENGINE_OUT: "Engine out", NO_DRIVER: "No driver", OUT_OF_CONTROL: "Out of control"}
WOUNDS = {"fit": "Carries on", "out": "Out of action", "killed": "Killed"}


def rotor_modifiers(charts: Charts, hits: int, called: bool) -> list[Modifier]:
    """What is added to a rotor check. `called` is one that a control roll calls for, on severely damaged rotors."""
    modifiers = [effect(charts, "rotor-wear", "Earlier damage", hits)]
    if called:
        modifiers.append(effect(charts, "rotor-called", "Called for"))
    return [modifier for modifier in modifiers if modifier.value]


def rotor_odds(charts: Charts, modifier: int) -> dict[str, Fraction]:
    odds = dict.fromkeys(ROTOR_RESULTS, Fraction(0))
    for roll, count in ways(2).items():
        odds[charts["rotors"].at(roll + modifier).text("result")] += Fraction(count, 36)
    return odds


def rotor_odds_words(charts: Charts, modifier: int) -> list[str]:
    return [f"{ROTOR_RESULTS[result]} {percent(chance)}." for result, chance in rotor_odds(charts, modifier).items()]


def rotor_words(charts: Charts, result: str) -> str:
    if result == NONE:
        return ""
    if result == DESTROYED:
        return "In the air, it drops a level in each phase that it moves, until it rams the ground."
    safety, wear = signed(effect(charts, f"rotor-{result}")), signed(effect(charts, "rotor-wear"))
    severe = " Every control roll brings a rotor check." if result == SEVERE else ""
    return f"Safe speeds {safety} mph, and {wear} to later checks.{severe}"


def gear_words(charts: Charts, result: str) -> str:
    if result == DESTROYED:
        return "Any landing is a crash."
    return f"Landing rolls {signed(effect(charts, f'gear-{result}'))}."


def aerodynamics_words(charts: Charts, result: str) -> str:
    return {
        VERTICAL: "Climbing and diving cost double.",
        ROTORS: "Make a rotor check.",
        CONTROLS: f"Safe speed in turns {signed(effect(charts, 'controls'))} mph.",
    }[result]


def _worsen(table: Table, plane: Plane, kind: str, result: str, order: Iterable[str]) -> tuple[Table, bool]:
    """Keep the worse of the old result and the new, and say whether the new one stands."""
    ranks = ["", *order]
    stands = ranks.index(result) >= ranks.index(sheet.state(table.plane(plane), kind))
    return (table.mark(plane, kind, text=result) if stands else table), stands


def has_rotors(table: Table, plane: Plane) -> bool:
    return sheet.on_table(table, plane) and not sheet.rotors_gone(plane)


def plain_rotor_check(table: Table, plane: Plane, dice: Dice) -> Table:
    """`check_rotors` as a command. A check that a control roll calls for is made with that roll."""
    return check_rotors(table, plane, dice)


def check_rotors(table: Table, plane: Plane, dice: Dice, called: bool = False) -> Table:
    plane = table.plane(plane)
    sheet.require_on_table(table, plane)
    checks.require(has_rotors(table, plane), f"{plane} has no rotors left to check.")
    if checks.yes_or_no("Called for by a control roll", called):
        checks.require(sheet.state(plane, ROTORS) == SEVERE, f"The rotors of {plane} are not severely damaged.")
    return roll_for_rotors(table, plane, dice, called)


def roll_for_rotors(table: Table, plane: Plane, dice: Dice, called: bool = False) -> Table:
    """The rotor check that another rule brings about, which may find the rotors already gone."""
    plane = table.plane(plane)
    if sheet.rotors_gone(plane):
        return table.announce(f"{plane} has no rotors left to check.")
    modifiers = rotor_modifiers(table.charts, plane.count(ROTOR_HITS), called)
    added = "".join(f" {signed(modifier)}" for modifier in modifiers)
    roll = dice.roll("rotors", f"Rotor check{added}", by=plane)
    row = table.charts["rotors"].at(roll + total(modifiers))
    result = row.text("result")
    table = table.announce(f"Rotors of {plane}, {roll}{added}: {ROTOR_RESULTS[result].lower()}{row.source().mark}.")
    if result == NONE:
        return table
    if result != DESTROYED:
        table = table.set_track(plane, ROTOR_HITS, min(MOST_ROTOR_HITS, plane.count(ROTOR_HITS) + 1))
    table, stands = _worsen(table, plane, ROTORS, result, ROTOR_RESULTS)
    return table.announce(rotor_words(table.charts, result) if stands else "They stay severe, and checks get worse.")


def _aerodynamics(table: Table, plane: Plane, dice: Dice) -> Table:
    roll = dice.roll("aerodynamics", "Aerodynamics", 1)
    row = table.charts["aerodynamics"].at(roll)
    result = row.text("result")
    table = table.announce(f"Aerodynamics {roll}{row.source().mark}. {aerodynamics_words(table.charts, result)}")
    return roll_for_rotors(table, plane, dice) if result == ROTORS else table.mark(plane, result)


def _gear(table: Table, plane: Plane, dice: Dice) -> Table:
    roll = dice.roll("gear", "Landing gear", 1)
    row = table.charts["landing-gear"].at(roll)
    table, _ = _worsen(table, plane, GEAR, row.text("result"), GEAR_RESULTS)
    words = gear_words(table.charts, sheet.state(table.plane(plane), GEAR))
    return table.announce(
        f"Landing gear {roll}: {GEAR_RESULTS[row.text('result')].lower()}{row.source().mark}. {words}"
    )


def _crew(table: Table, plane: Plane, dice: Dice) -> Table:
    column, seat, label = f"crew_{len(sheet.crew(plane))}", AGAIN, "Crew"
    while seat == AGAIN:
        roll = dice.roll("crew", label, 1)
        row = table.charts["crew"].at(roll)
        seat, label = row.text(column), "Crew, again"
    owed = 1 + sum(marker.value for marker in plane.marked(sheet.seat_hit(seat)))
    table = table.mark(plane, sheet.seat_hit(seat), value=owed)
    return table.announce(f"Crew {roll}: {SEATS[seat]}{row.source(column).mark} is hit.")


def _cargo(table: Table, plane: Plane, dice: Dice) -> Table:
    return damage.hit_cargo(table, plane, dice, Modifier("Fragments", 0, Source.STAND_IN), damage.last_attacker(plane))


def _pay(table: Table, plane: Plane, kind: str) -> Table:
    """Count off one of the criticals or wounds that are owed."""
    left = sum(marker.value for marker in plane.marked(kind)) - 1
    return table.mark(plane, kind, value=left) if left > 0 else table.unmark(plane, kind)


def places_of(plane: Plane) -> dict[str, str]:
    """The title of each place where a critical can strike it, by key."""
    return {key: title for key, title in PLACES.items() if key != CARGO or plane.count(CARGO)}


def take_critical(
    table: Table, plane: Plane, dice: Dice, place: str, switches: Iterable[str] = (), note: str = ""
) -> Table:
    """`switches` and `note` give the result of Dark Future's table, for a place that is treated as for cars."""
    plane = table.plane(plane)
    sheet.require_on_table(table, plane)
    place = checks.one_of("The place where it struck", place, places_of(plane))
    switches = _checked_switches(switches, switched_off(table, plane))
    note = checks.line_of_text("The note", note, LONGEST_NOTE)
    table = _pay(table, plane, CRITICAL).announce(f"Critical on {plane}: {PLACES[place].lower()}.")
    if place == NONE:
        return table
    if place in AS_FOR_CARS:
        table = _write_note(table, plane, f"{PLACES[place]}: {note}" if note else f"{PLACES[place]} hit", bool(note))
        return _switch(table, plane, [*switched_on(table, plane), *switches])
    rules = {"aerodynamics": _aerodynamics, "crew": _crew, "gear": _gear, "rotors": roll_for_rotors, CARGO: _cargo}
    return rules[place](table, plane, dice)


def seats_hit(table: Table, plane: Plane) -> list[str]:
    return [seat for seat in SEATS if plane.marker(sheet.seat_hit(seat))]


def wound(table: Table, plane: Plane, dice: Dice, member: str, result: str, note: str = "") -> Table:
    """Record what the base game's table did to the crew member who was hit."""
    plane = table.plane(plane)
    checks.require(seats_hit(table, plane), f"Nobody aboard {plane} has a hit to roll for.")
    member = checks.one_of("The crew member who was hit", member, seats_hit(table, plane))
    result = checks.one_of("The result", result, WOUNDS)
    note = checks.line_of_text("The note", note, LONGEST_NOTE)
    table = _pay(table, plane, sheet.seat_hit(member))
    table = table.announce(f"{SEATS[member]} of {plane}: {WOUNDS[result].lower()}.")
    if note:
        table = _write_note(table, plane, f"{SEATS[member]}: {note}")
    if result == "killed" and member == "driver":
        table = table.update(plane, fate=Fate.KILLED)
    return table if result == "fit" else table.mark(plane, sheet.seat_out(member))


def switches_of(table: Table, plane: Plane) -> dict[str, str]:
    """The results of the base game's tables that the app acts on, by marker."""
    guns = sheet.guns(table, plane)
    return SWITCHES | {sheet.weapon_lost(gun.slot): f"Weapon {gun.slot} lost: {gun.row.title}" for gun in guns}


def switched_on(table: Table, plane: Plane) -> list[str]:
    return [kind for kind in switches_of(table, plane) if plane.marker(kind)]


def switched_off(table: Table, plane: Plane) -> dict[str, str]:
    """Those of its switches that a critical could still turn on."""
    return {kind: label for kind, label in switches_of(table, plane).items() if not plane.marker(kind)}


def _checked_switches(switches: object, allowed: Iterable[str]) -> list[str]:
    if isinstance(switches, Iterable) and not isinstance(switches, str | bytes | Mapping):
        switches = list(switches)
    return checks.some_of("The choice of switches", switches, allowed)


def _switch(table: Table, plane: Plane, switches: list[str]) -> Table:
    for kind, label in switches_of(table, plane).items():
        if kind in switches and not plane.marker(kind):
            table = table.mark(plane, kind).announce(f"{plane}: {label}.")
        elif kind not in switches and plane.marker(kind):
            table = table.unmark(plane, kind).announce(f"{plane}: cleared “{label}”.")
    return table


def _write_note(table: Table, plane: Plane, text: str, typed: bool = True) -> Table:
    """A full sheet refuses a note that a player typed, and quietly leaves off one that the app made."""
    free = next((kind for kind in NOTES if not plane.marker(kind)), None)
    if not typed:
        return table.mark(plane, free, text=text) if free else table
    if free is None:
        raise Refusal(f"A sheet holds {len(NOTES)} notes. Clear one with Adjust, or leave this one empty.")
    return table.mark(plane, free, text=text).announce(f"Noted for {plane}: {text}")


def annotate(table: Table, plane: Plane, dice: Dice, switches: list[str], note: str) -> Table:
    """Turn these switches on and the others off, and add any note."""
    plane = table.plane(plane)
    sheet.require_on_table(table, plane)
    switches = _checked_switches(switches, switches_of(table, plane))
    note = checks.line_of_text("The note", note, LONGEST_NOTE)
    if not note and set(switches) == set(switched_on(table, plane)):
        raise Refusal("Change a switch or write a note.")
    table = _switch(table, plane, switches)
    return _write_note(table, plane, note) if note else table
