"""The two push pins: a manoeuvre at a speed, and an altitude."""

from typing import NamedTuple

from companion.rules import turns
from companion.rules.charts import Charts
from companion.rules.dice import Dice
from companion.rules.gnatz.charts import MANOEUVRES
from companion.rules.gnatz.sheet import ALTITUDE, INITIATIVE, PLOT, SCRAMBLE
from companion.rules.pieces import Plane, Shown
from companion.rules.table import Table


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


def objection(plot: Plot, charts: Charts) -> str:
    row = charts["manoeuvres"][plot.manoeuvre]
    slowest, fastest = row.whole("slowest"), row.whole("fastest")
    return "" if slowest <= plot.speed <= fastest else f"{row.title} needs a speed from {slowest} to {fastest}."


def plot_of(plane: Plane, turn: int) -> Plot | None:
    """Nothing if there is no plot, or if it is another seat's and still sealed."""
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


def make_plot(table: Table, plane: Plane, dice: Dice, code: str, altitude: int) -> Table:
    manoeuvre, _, speed = code.partition("-")
    plot, secret = Plot(manoeuvre, int(speed), altitude), table.phase == PLOT
    table = table.forbid(objection(plot, table.charts), secret_of=plane if secret else None)
    table = table.write(plane, PLOT, plot._asdict(), Shown.SEALED if secret else Shown.OPEN)
    if secret:
        return table.whisper(plane, f"You plotted {plot} for {plane}.")
    return table.set_track(plane, ALTITUDE, altitude).announce(f"{plane} flies {plot}.")


def reveal(table: Table) -> Table:
    """Altitudes reach the sheets only now, or they would give the plots away."""
    table = table.reveal(PLOT).at(INITIATIVE)
    plots = [(plane, plot) for plane in table.flying if (plot := plot_of(plane, table.turn))]
    listed = "; ".join(f"{plane} {plot}" for plane, plot in plots)
    table = table.announce(f"Plots revealed: {listed}." if plots else "No plots to reveal.")
    for plane, plot in plots:
        table = table.set_track(plane, ALTITUDE, plot.altitude)
        if reason := objection(plot, table.charts):
            table = table.announce(f"Overruled for {plane}: {reason}")
    return table
