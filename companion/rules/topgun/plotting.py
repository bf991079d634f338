"""Making plots, and flying them."""

from dataclasses import replace

from companion.rules import bandits, checks
from companion.rules.dice import Dice
from companion.rules.pieces import LONGEST_NOTE, Plane, Shown
from companion.rules.refusals import Refusal
from companion.rules.table import Table
from companion.rules.topgun import losses, sheet, tailing
from companion.rules.topgun.maneuvers import CEILING, CODES, FASTEST, Handling, Plot, School, describe
from companion.rules.topgun.positions import moving
from companion.rules.topgun.sheet import PLOT, UNFLOWN, WATCHED


def plots_ahead(table: Table) -> bool:
    """Whether the turn opens with secret plots. Among AeroSpace fighters, planes choose as they move."""
    return not table.scorekeeper and not table.charts.on("battletech")


def may_plot(table: Table, plane: Plane) -> bool:
    if not sheet.in_control(table, plane):
        return False
    if table.phase == PLOT:
        return table.on_phone(plane) and not plane.marker(WATCHED) and not tailing.awaits_hint(table, plane)
    # A plane that missed the reveal plots in the open, as those on paper may.
    return not (plots_ahead(table) and table.on_phone(plane) and plane.record(PLOT, table.turn))


def codes(handling: Handling) -> tuple[str, ...]:
    """The codes on the Maneuver Chart at this level of the rules, whether or not the plane can fly them."""
    return CODES if handling.school > School.FLIGHT else CODES[:30]


def stacks(handling: Handling) -> tuple[str, ...]:
    return ("", "R", "W") if handling.school > School.FLIGHT else ("",)


def climbs(handling: Handling) -> range:
    """The changes of level that can be plotted. A dive is negative."""
    return range(-handling.dive, handling.climb + 1) if handling.elevation else range(1)


def needs_level(handling: Handling) -> bool:
    """Whether the plot must say which level the plane starts from."""
    return handling.elevation and not handling.level


def hands(table: Table, plane: Plane) -> tuple[str, ...]:
    """What a plot may say of which way it turns. Only a tailed player who flies by the printed chart is asked."""
    asked = table.charts.on("printed_charts") and plane.number in tailing.tails_at(table).values()
    return ("", "left", "right") if asked else ("",)


def _checked_plot(handling: Handling, code: str, stack: str, climb: int) -> Plot:
    """The plot that these choices make. The stack may also come as the last letter of the code."""
    try:
        plot = Plot.read(f"{code}{stack}")
    except ValueError:
        raise Refusal("The maneuver must be a code such as 3-2, and its stack R, W or nothing.") from None
    checks.one_of("The maneuver", plot.code, codes(handling))
    checks.one_of("The stack", plot.stack, stacks(handling))
    return plot._replace(climb=checks.one_of("The climb", climb, climbs(handling)))


def make_plot(
    table: Table,
    plane: Plane,
    dice: Dice,
    code: str,
    stack: str = "",
    climb: int = 0,
    level: int = 0,
    hand: str = "",
    why: str = "",
) -> Table:
    """`why` is the bandit's reason, which is told when the plot is shown."""
    checks.require(may_plot(table, plane), f"{plane} cannot be plotted just now.")
    if not table.known_record(plane, PLOT):
        # An umpire plots over a sealed plot as if there were none.
        table = table.erase(plane, PLOT)
    handling, secret = sheet.handling(table, table.plane(plane)), table.phase == PLOT
    plot = _checked_plot(handling, code, stack, climb)
    hand = checks.one_of("The way that it turns", hand, hands(table, plane))
    if needs_level(handling):
        checks.require(level, "Choose the level that it starts from.")
        handling = replace(handling, level=checks.whole_number("The level", level, 1, CEILING))
    else:
        checks.one_of("The level", level, {0, handling.level})
    table = table.forbid(handling.objection(plot), secret_of=plane if secret else None)
    table = write_plot(table, plane, handling, plot, hand, checks.line_of_text("The reason", why, LONGEST_NOTE))
    if secret and bandits.grade_of(table, plane.seat):
        table = tailing.tell_tailers_on_paper(table, table.plane(plane))
    if secret:
        return table.whisper(plane, f"You plotted {plot} for {plane}: {describe(plot, table.charts)}.")
    return _fly(table.announce(f"{plane} flies {plot}: {describe(plot, table.charts)}."), table.plane(plane))


def write_plot(table: Table, plane: Plane, handling: Handling, plot: Plot, hand: str = "", why: str = "") -> Table:
    data = {
        "code": str(plot),
        "climb": plot.climb,
        "from_speed": handling.speed,
        "from_level": handling.level,
        "speed": handling.speed_after(plot),
        "afterburner": handling.rating(plot) == FASTEST,
        "hand": hand,
        "overruled": handling.objection(plot),
    }
    if why:
        data["why"] = why
    return table.write(plane, PLOT, data, Shown.SEALED if table.phase == PLOT else Shown.OPEN)


def reveal_plots(table: Table) -> Table:
    table = table.reveal(PLOT)
    plotted = [plane for plane in table.planes if plane.flying and sheet.plot_of(plane, table.turn)]
    moves = ", ".join(f"{plane} {sheet.plot_of(plane, table.turn)}" for plane in plotted)
    table = table.announce(f"Plots revealed: {moves}." if moves else "No plots to reveal.")
    for plane in table.planes:
        if not plane.flying and plane.record(PLOT, table.turn):
            table = table.mark(plane, UNFLOWN)
    for plane in plotted:
        table = _fly_revealed(table, plane)
    return table


def fly_missed_plots(table: Table) -> Table:
    """Fly the plot of any plane that Adjust took out before the reveal, and has since brought back."""
    for plane in table.flying:
        if plane.marker(UNFLOWN) and (plot := sheet.plot_of(plane, table.turn)):
            table = _fly_revealed(table.unmark(plane, UNFLOWN).announce(f"{plane} flies its plot, {plot}."), plane)
    return table


def _fly_revealed(table: Table, plane: Plane) -> Table:
    if objection := plane.records[table.turn, PLOT].data["overruled"]:
        table = table.announce(f"Overruled for {plane}: {objection}")
    return _fly(table, plane)


def _fly(table: Table, plane: Plane) -> Table:
    if why := sheet.why_of(plane, table.turn):
        table = table.announce(f"{plane}: {why}")
    return moving.follow_plot(_set_speed_and_level(table, plane), plane)


def _set_speed_and_level(table: Table, plane: Plane) -> Table:
    data = plane.records[table.turn, PLOT].data
    table = table.set_track(plane, "speed", data["speed"])
    if "level" not in plane.tracks:
        return table
    level = data["from_level"] + data["climb"]
    table = table.set_track(plane, "level", min(level, CEILING))
    return losses.lose(table, plane, losses.CRASH) if level < 1 else table


def next_to_plot(table: Table) -> Plane | None:
    """The acting seat's next unplotted plane, in tailing order."""
    tails = tailing.tails_at(table)
    waiting = [p for p in table.planes if table.controls(p) and may_plot(table, p) and not p.record(PLOT, table.turn)]
    return min(waiting, key=lambda plane: tailing.wave_of(plane.number, tails), default=None)
