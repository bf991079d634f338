"""Where the firing arc's hexes stand on the screen, once it is turned the way that the miniature points."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.rules.topgun.paths import Hex
from companion.rules.topgun.positions.hexes import turned


@dataclass(frozen=True)
class ArcGrid:
    """Places are (columns from the left, half-hexes from the top). `last` is the greatest of each."""

    places: Mapping[str, Hex]
    plane: Hex
    last: Hex


def arc_grid(hexes: Mapping[str, Hex], facing: int) -> ArcGrid:
    """The arc and its plane, turned clockwise by `facing` hexsides."""
    swung = {key: turned(place, facing) for key, place in hexes.items()}
    rights, aheads = zip((0, 0), *swung.values(), strict=True)
    left, top = min(rights), max(aheads)
    return ArcGrid(
        places={key: (right - left, top - ahead) for key, (right, ahead) in swung.items()},
        plane=(-left, top),
        last=(max(rights) - left, top - min(aheads)),
    )
