"""Flight Squadron's pictures. They use the text's own colour, so they suit screen and paper."""

from functools import lru_cache
from math import cos, radians, sin

from django.utils.safestring import SafeString, mark_safe

from companion.rules.squadron.flight import Flight

# Seen from above, nose up, 18 across.
AIRCRAFT = "M0-7 1.3-5.6V-3.4L9-2.2V0L1.2 1 .7 5 3.4 5.8V7.2H-3.4V5.8L-.7 5-1.2 1-9 0V-2.2L-1.3-3.4V-5.6Z"
POINT = 30
_FRAME, _MARGIN = 60, 10


@lru_cache(maxsize=512)
def _track(distance: int, bends: tuple[tuple[float, int], ...]) -> SafeString:
    """The SVG of a move. `bends` are (inches from the start, degrees to the right), in order."""
    corners, heading, flown = [(0.0, 0.0)], 0, 0.0
    for place, degrees in (*bends, (distance, 0)):
        x, y = corners[-1]
        corners.append((x + (place - flown) * sin(radians(heading)), y - (place - flown) * cos(radians(heading))))
        heading, flown = heading + degrees, place
    xs, ys = zip(*corners, strict=True)
    scale = (_FRAME - 2 * _MARGIN) / max(max(xs) - min(xs), max(ys) - min(ys), 1)
    middle = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
    spots = [f"{(x - middle[0]) * scale:.1f} {(y - middle[1]) * scale:.1f}" for x, y in corners]
    dots = "".join(f"M{spot}h0" for spot in spots[:-1])
    return mark_safe(
        f'<svg viewBox="{-_FRAME // 2} {-_FRAME // 2} {_FRAME} {_FRAME}" aria-hidden="true">'
        f'<g fill="none" stroke="currentColor" stroke-linecap="round"><path d="M{"L".join(spots)}" stroke-width="1.4"/>'
        f'<path d="{dots}" stroke-width="4"/></g>'
        f'<path d="{AIRCRAFT}" transform="translate({spots[-1]})rotate({heading})" fill="currentColor"/></svg>'
    )


def flight_picture(flight: Flight) -> SafeString:
    """The move from above, with a dot at its start and at each turn point."""
    bends = [(float(place), POINT if flight.order.turn > 0 else -POINT) for place in flight.turns_at]
    if flight.loop_at is not None:
        bends.append((flight.loop_at, POINT * flight.order.facing))
    return _track(flight.distance, tuple(sorted(bends)))
