"""The two push pins: a manoeuvre at a speed, and an altitude."""

from typing import NamedTuple

from companion.rules import checks, turns
from companion.rules.charts import Charts
from companion.rules.dice import Dice
from companion.rules.gnatz import sheet
from companion.rules.gnatz.charts import CEILING, MANOEUVRES
from companion.rules.gnatz.sheet import ALTITUDE, INITIATIVE, PLOT, SCRAMBLE
from companion.rules.pieces import Plane, Shown
from companion.rules.table import Table

# For the default move of a jet whose last speed is not known.
CRUISING_SPEED = 3


class Plot(NamedTuple):
    manoeuvre: str
    speed: int
    altitude: int

    @property
    def code(self) -> str:
        return f"{self.manoeuvre}-{self.speed}"

    @property
    def title(self) -> str:
        return MANOEUVRES[self.manoeuvre]

    @property
    def move(self) -> str:
        return f"{self.title} {self.speed}"

    def __str__(self) -> str:
        return f"{self.move} at altitude {self.altitude}"


def speeds(charts: Charts) -> range:
    return range(1, max(row.whole("fastest") for row in charts["manoeuvres"]) + 1)


def plots_at(altitude: int, charts: Charts) -> list[Plot]:
    """Every manoeuvre at every speed, slowest first. Those with an `objection` can only be forced."""
    return [Plot(manoeuvre, speed, altitude) for speed in speeds(charts) for manoeuvre in MANOEUVRES]


def usual_altitude(table: Table, plane: Plane) -> int:
    """The altitude already plotted this turn, or else the one at which the jet is flying."""
    made = plot_of(plane, table.turn)
    return made.altitude if made else plane.count(ALTITUDE)


def objection(plot: Plot, charts: Charts) -> str:
    """Why the rules forbid the plot, or "" if they allow it."""
    row = charts["manoeuvres"][plot.manoeuvre]
    slowest, fastest = row.whole("slowest"), row.whole("fastest")
    return "" if slowest <= plot.speed <= fastest else f"{row.title} needs a speed from {slowest} to {fastest}."


def plot_of(plane: Plane, turn: int) -> Plot | None:
    """The jet's plot for a turn. None if it has made none, or if it is another seat's and still sealed."""
    record = plane.record(PLOT, turn)
    return Plot(**record.data) if record and record.data else None


def unplotted(table: Table) -> list[Plane]:
    return turns.yet_to_write(table, PLOT, table.flying)


def next_to_plot(table: Table) -> Plane | None:
    return next(filter(table.controls, unplotted(table)), None) if table.phase == PLOT else None


def may_plot(table: Table, plane: Plane) -> bool:
    if not plane.flying or table.phase == SCRAMBLE:
        return False
    if table.phase == PLOT:
        return table.on_phone(plane)
    # A jet that missed the reveal plots in the open, as those on paper may.
    return not (table.on_phone(plane) and plane.record(PLOT, table.turn))


def make_plot(table: Table, plane: Plane, dice: Dice, code: str, altitude: int | None = None) -> Table:
    """`code` is a manoeuvre and a speed, as "left-3". With no `altitude`, the jet keeps its `usual_altitude`."""
    plane = table.plane(plane)
    sheet.require_game_on(table)
    checks.require(plane.flying, f"{plane} is not flying.")
    checks.require(may_plot(table, plane), f"{plane} cannot plot at this point in the turn.")
    if altitude is None:
        altitude = usual_altitude(table, plane)
    altitude = checks.whole_number("The altitude", altitude, 0, CEILING)
    plots = {plot.code: plot for plot in plots_at(altitude, table.charts)}
    plot = plots[checks.one_of("The manoeuvre and speed", code, plots)]

    secret = table.phase == PLOT
    table = table.forbid(objection(plot, table.charts), secret_of=plane if secret else None)
    table = table.write(plane, PLOT, plot._asdict(), Shown.SEALED if secret else Shown.OPEN)
    if secret:
        return table.whisper(plane, f"You plotted {plot} for {plane}.")
    return table.set_track(plane, ALTITUDE, altitude).announce(f"{plane} flies {plot}.")


def default_plot(table: Table, plane: Plane) -> Plot:
    """Straight on at its altitude, as near to its last speed as the chart allows."""
    last, straight = plot_of(plane, table.turn - 1), table.charts["manoeuvres"]["straight"]
    speed = min(max(last.speed if last else CRUISING_SPEED, straight.whole("slowest")), straight.whole("fastest"))
    return Plot("straight", speed, plane.count(ALTITUDE))


def run_out(table: Table, dice: Dice) -> Table:
    for plane in unplotted(table):
        plot = default_plot(table, plane)
        table = table.write(plane, PLOT, plot._asdict(), Shown.SEALED).announce(f"{plane} has no plot, and flies on.")
    return reveal(table)


def reveal(table: Table) -> Table:
    """Show every plot, and copy its altitude to the sheet. Any sooner, the sheet would give the plot away."""
    table = table.reveal(PLOT).at(INITIATIVE)
    plots = [(plane, plot) for plane in table.flying if (plot := plot_of(plane, table.turn))]
    listed = "; ".join(f"{plane} {plot}" for plane, plot in plots)
    table = table.announce(f"Plots revealed: {listed}." if plots else "No plots to reveal.")
    for plane in unplotted(table):
        table = table.announce(f"{plane} has no plot, and makes one in the open.")
    # Not only those that are flying: Adjust may yet bring back a jet that it took out after its plot.
    for plane in table.planes:
        if plotted := plot_of(plane, table.turn):
            table = table.set_track(plane, ALTITUDE, plotted.altitude)
    for plane, plot in plots:
        if reason := objection(plot, table.charts):
            table = table.announce(f"Overruled for {plane}: {reason}")
    return table
