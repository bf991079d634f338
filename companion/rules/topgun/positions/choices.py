"""Checks of the places that a command names."""

from companion.rules import checks
from companion.rules.refusals import Refusal
from companion.rules.topgun.positions.hexes import Hex, Position
from companion.rules.topgun.positions.mat import Mat


def position_on(mat: Mat, value: object) -> Position:
    try:
        position = Position.read(str(value))
    except ValueError:
        raise Refusal("A place is a hex's number and a facing, such as 1010NE.") from None
    _check_on(mat, position.hex)
    return position


def hex_on(mat: Mat, value: object) -> Hex:
    try:
        place = Hex.read(str(value))
    except ValueError:
        raise Refusal("A hex's number is its column and its row, such as 1008.") from None
    _check_on(mat, place)
    return place


def _check_on(mat: Mat, place: Hex) -> None:
    checks.require(mat.holds(place), f"There is no hex {place} on a mat of {mat.columns} columns and {mat.rows} rows.")
