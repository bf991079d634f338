"""The Me262's engines, which catch fire at full power and flame out when throttled back (ruling 6)."""

from companion.rules import checks
from companion.rules.charts import Charts
from companion.rules.dice import Dice
from companion.rules.pieces import Plane
from companion.rules.reich import damage, sheet
from companion.rules.reich.aircraft import is_jet
from companion.rules.reich.charts import FACES, marked_figure
from companion.rules.reich.sheet import ON_FIRE
from companion.rules.table import Table

TOP_SPEED, SLOWED = "top-speed", "slowed"
CAUSES = {TOP_SPEED: "Top speed", SLOWED: "Slowed down"}


def may_check(table: Table, plane: Plane) -> bool:
    return plane.flying and is_jet(plane.type) and bool(sheet.running(plane))


def checked(table: Table, plane: Plane, cause: str) -> bool:
    return sheet.done_this_turn(table, plane, cause)


def check_objection(table: Table, plane: Plane, cause: str) -> str:
    return "Already checked this turn." if checked(table, plane, cause) else ""


def speed_limit(charts: Charts, plane: Plane) -> str:
    """The top speed of a jet that is down to its last engine, with its source's mark; else nothing."""
    crippled = is_jet(plane.type) and len(sheet.running(plane)) == 1 < len(sheet.engines(plane))
    return marked_figure(charts, "one-engine") if crippled else ""


def engines_to_pick_from(plane: Plane, cause: str, damaged: bool) -> list[str]:
    """Those of which the player picks one to flame out. None unless the jet slowed down and the chit shows damage."""
    return sheet.running(plane) if damaged and cause == SLOWED else []


def weakest_engine(plane: Plane) -> str:
    return min(sheet.running(plane), key=plane.count)


def check_engines(table: Table, plane: Plane, dice: Dice, cause: str, damaged: bool, engine: str = "") -> Table:
    """`damaged` is whether the red chit shows engine damage. `engine` is the player's pick for a flame-out."""
    checks.require(may_check(table, plane), f"{plane} is not a jet on the map with an engine running.")
    cause = checks.one_of("The cause", cause, CAUSES)
    damaged = checks.yes_or_no("Engine damage on the chit", damaged)
    if engine != "":
        checks.one_of("The engine", engine, engines_to_pick_from(plane, cause, damaged) or sheet.engines(plane))

    table = table.forbid(check_objection(table, plane, cause)).mark(plane, cause)
    began = f"{plane} {'flew at top speed' if cause == TOP_SPEED else 'slowed down'}"
    if not damaged:
        return table.announce(f"{began}, and its engines hold.")
    if cause == TOP_SPEED:
        engine = _at_random(sheet.running(plane), dice)
        table = table.mark(plane, ON_FIRE).announce(f"{began}: {sheet.part_name(engine)} catches fire and is lost.")
    else:
        engine = engine or sheet.running(plane)[0]
        table = table.announce(f"{began}: {sheet.part_name(engine)} flames out.")
    return damage.tell_of_engines(table.set_track(plane, engine, 0), plane)


def _at_random(engines: list[str], dice: Dice) -> str:
    """One of the engines. Each has an equal share of a D6's faces, and a face left over is rolled again."""
    share = len(FACES) // len(engines)
    shares = []
    for place, engine in enumerate(engines):
        first, last = share * place + 1, share * (place + 1)
        faces = f"{first}–{last}" if share > 1 else str(last)
        shares.append(f"{sheet.part_name(engine)} on {faces}")
    while len(engines) > 1:
        place = (dice.roll("engine", f"Which burns ({', '.join(shares)})", 1) - 1) // share
        if place < len(engines):
            return engines[place]
    return engines[0]
