"""One turn of a replay, drawn for the screen. debrief.css colours it, and flies each plane along its trail."""

from collections.abc import Iterator, Sequence

from companion.rules.table import Table
from companion.rules.topgun.positions import history
from companion.rules.topgun.positions.history import Leg, Turn
from companion.rulesets.drawing import star
from companion.rulesets.topgun import mat_art, radar_tags
from companion.rulesets.topgun.mat_art import HEX, Frame
from companion.rulesets.topgun.silhouettes import outline

_TURNS_OF_WAKE = 2


def picture(view: Table, earlier: Sequence[Turn], turn: Turn) -> str:
    """It fits the turn's moves, as seen from the seat's own edge."""
    mat = history.mat_of(view)
    flights = [leg.flight for leg in turn.legs.values()]
    places = [place for each in flights for place in (each.start.hex, *each.hexes, each.end.hex)]
    frame = Frame.about(places, least=10) if places else Frame.whole(mat)
    # Planes and words stay legible, however much of the mat is in view.
    pen = _Pen(view, unit=frame.span / 100)
    wake = (leg for each in earlier if turn.number - each.number <= _TURNS_OF_WAKE for leg in each.legs.values())
    upside_down = view.me is not None and view.me.side == view.terms.sides[1].key
    callers = [pen.caller(leg) for leg in turn.legs.values()]
    names = radar_tags.tags(callers, frame, pen.plane_size / HEX, upside_down)
    aftermath = (*pen.shots(turn), *pen.bursts(turn, "burst", 1.3), names)
    when = f"in turn {turn.number}" if turn.number else "at the start"
    return mat_art.picture(
        frame,
        mat_art.ground(mat, frame, numbered=False, heights=view.charts.on("elevation")),
        *(pen.trail(leg, "wake", 0.4) for leg in wake),
        *(wreck for each in earlier for wreck in pen.bursts(each, "wreck", 0.6)),
        *(pen.trail(leg, "trail", 0.6) for leg in turn.legs.values()),
        *map(pen.jet, turn.legs.values()),
        f'<g class="aftermath">{"".join(aftermath)}</g>',
        label=f"The mat {when}. The lists below say the same.",
        upside_down=upside_down,
    )


class _Pen:
    """Draws the parts. `unit` is a hundredth of the picture's width."""

    def __init__(self, view: Table, unit: float) -> None:
        self.view, self.unit = view, unit
        self.plane_size = max(0.9 * HEX, 5 * unit)

    def trail(self, leg: Leg, kind: str, width: float) -> str:
        if leg.flight.start == leg.flight.end and not leg.flight.hexes:
            return ""
        return mat_art.trail(leg.flight, self.view.side_place(leg.plane.side), kind, round(width * self.unit, 1))

    def bursts(self, turn: Turn, kind: str, size: float) -> Iterator[str]:
        for plane, _ in turn.lost:
            if leg := turn.legs.get(plane.number):
                burst = star(*mat_art.centre(leg.flight.end), size * self.plane_size)
                yield f'<path class="{kind} side-{self.view.side_place(plane.side)}" d="{burst}"/>'

    def jet(self, leg: Leg) -> str:
        side, shape, scale = self.view.side_place(leg.plane.side), outline(leg.plane.type), self.plane_size / 16
        jet = f'<path class="jet side-{side}" d="{shape}" fill="currentColor" transform="scale({scale:.2f})"/>'
        line = mat_art.line_through([leg.flight.start, *leg.flight.hexes])
        glide = f""" class="glide" style="--along:path('{line}')\"""" if leg.flight.hexes else ""
        return f'<g transform="{mat_art.standing_at(leg.flight.end)}"{glide}>{jet}</g>'

    def shots(self, turn: Turn) -> Iterator[str]:
        for fired in turn.shots:
            if fired.firer.number in turn.legs and fired.target.number in turn.legs:
                start, end = (turn.legs[plane.number].flight.end for plane in (fired.firer, fired.target))
                x, y = mat_art.centre(end)
                ring = f'<circle cx="{x}" cy="{y}" r="{0.6 * self.plane_size:.0f}"/>' if fired.hit else ""
                line = f'<path d="{mat_art.line_through([start, end])}"/>'
                yield f'<g class="{"hit" if fired.hit else "miss"}" style="--unit:{self.unit:.1f}px">{line}{ring}</g>'

    def caller(self, leg: Leg) -> radar_tags.Caller:
        spin = " ↻" if leg.spinning else ""
        names = tuple(name + spin for name in radar_tags.names(leg.plane, leg.level))
        return radar_tags.Caller(leg.flight.end, self.view.side_place(leg.plane.side), names)
