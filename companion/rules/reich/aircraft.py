"""The aircraft table, with each variant from its notes as a row of its own."""

import re
from typing import NamedTuple

from companion.rules.charts import AIRCRAFT, Cell, ChartError, Figure, Row, chart, choice, flag, text, whole
from companion.rules.sources import Source

MOST_ENGINES, MOST_ROCKETS = 4, 4
_MOUNT = re.compile(r"([1-9]?)([FO])([+-][0-9])?")


class Mount(NamedTuple):
    """Guns that fire together. `bonus` is the n of 2F+n."""

    written: str
    bonus: int
    single: bool


class Guns(NamedTuple):
    forward: Mount | None
    observer: Mount | None


def read_guns(written: str) -> Guns:
    mounts: dict[str, Mount] = {}
    for part in written.replace(" ", "").split(",") if written else ():
        found = _MOUNT.fullmatch(part)
        if not found or found[2] in mounts:
            raise ChartError("Write guns as in 2F, 2F+3 or 2F+5,O+1: F fires forward and O is an observer's.")
        mounts[found[2]] = Mount(written=part, bonus=int(found[3] or 0), single=found[1] == "1")
    return Guns(mounts.get("F"), mounts.get("O"))


def read_engines(written: str) -> list[int]:
    parts = written.replace(" ", "").split("+")
    if len(parts) > MOST_ENGINES or not all(re.fullmatch(r"[1-9][0-9]?", part) for part in parts):
        raise ChartError(f"Write each engine's points, from 1 to 99, as in 7 or 6+6. At most {MOST_ENGINES} engines.")
    return [int(part) for part in parts]


def read_manoeuvres(written: str) -> list[int]:
    parts = written.replace(",", " ").split()
    if not all(re.fullmatch(r"[1-9][0-9]?", part) for part in parts):
        raise ChartError("Write manoeuvre numbers, from 1 to 99, as in 5, 25, 26, or leave this empty.")
    return sorted({int(part) for part in parts})


def _check_crew(written: str) -> None:
    if not re.fullmatch(r"[1-9](\+[0-9]{1,2})?", written):
        raise ChartError("Write the crew as pilots plus observers, as in 1 or 1+1.")


def is_bomber(type: Row) -> bool:
    return type.text("class") == "bomber"


def is_sturmbock(type: Row) -> bool:
    return type.text("class") == "sturmbock"


def is_jet(type: Row) -> bool:
    return type.text("class") == "jet"


CLASSES = {"fighter": "Fighter", "sturmbock": "Sturmbock", "jet": "Jet", "bomber": "Heavy bomber"}
_COLUMNS = (
    text("crew", "Crew", _check_crew, "Pilots plus observers: 1+1."),
    text("guns", "Guns", read_guns, "F fires forward, O is an observer's: 2F+5,O+1. 1F or 1O is a single gun."),
    whole("ammo", "Ammo"),
    flag("dive", "Dive bonus"),
    whole("size", "Size", -9, 9),
    text("engines", "Engines", read_engines, "Each engine's points: 6+6."),
    whole("fuselage", "Fuselage", 1),
    whole("wing", "Wing", 1),
    whole("tail", "Tail", 1),
    choice("class", "Class", CLASSES),
    flag("heavy_cannon", "Heavy cannon"),
    flag("high_roll", "High roll rate"),
    whole("bk5", "BK5 rounds", 0, 20),
    whole("wgr21", "Wgr21 rockets", 0, MOST_ROCKETS),
    whole("r4m", "R4M salvoes", 0, 2),
    choice("stability", "Stability", {letter: letter for letter in "ABC"}),
    text("no_repeat", "Not repeatable", read_manoeuvres, "Manoeuvre numbers: 5, 25, 26."),
)
_PLAIN: dict[str, Cell] = {
    "class": "fighter",
    "heavy_cannon": False,
    "high_roll": False,
    "bk5": 0,
    "wgr21": 0,
    "r4m": 0,
    "stability": Figure("B", Source.STAND_IN),
    "no_repeat": "",
}


def _type(key: str, title: str, *figures: Cell, kind: Cell = "fighter", **notes: Cell) -> tuple[Cell, ...]:
    """A row of the chart. `figures` are the printed columns, crew to tail; `notes` are any others that differ."""
    others = {**_PLAIN, "class": kind, **notes}
    return key, title, *figures, *others.values()


def _stand_in(row: tuple[Cell, ...]) -> tuple[Cell, ...]:
    key, title, *cells = row
    figures = [cell if isinstance(cell, Figure) else Figure(cell, Source.STAND_IN) for cell in cells]
    return key, title, *figures


Y, N = True, False
_TWO_BY_RULING, _NONE_BY_RULING = Figure(2, Source.RULING), Figure(0, Source.RULING)
TYPES = chart(
    AIRCRAFT,
    "Aircraft",
    "Type",
    _COLUMNS,
    [
        _type("p-51", "P-51D", "1", "2F+2", 30, Y, 0, "6", 18, 20, 6, high_roll=Y),
        _type("p-51b", "P-51B/C", "1", "2F", 30, Y, 0, "6", 18, 20, 6, high_roll=Y),
        _type("p-47", "P-47", "1", "2F+4", 20, Y, 0, "8", 26, 28, 7),
        _type("p-38", "P-38", "1", "2F+2", 20, N, 0, "6+6", 28, 22, 9),
        _type("spitfire-ix", "Spitfire IX", "1", "2F+3", 16, N, 0, "6", 18, 18, 6, no_repeat="5, 25, 26"),
        _type("spitfire-xiv", "Spitfire XIV", "1", "2F+3", 16, N, 0, "7", 18, 18, 6),
        _type("typhoon", "Typhoon I", "1", "2F+5", 15, Y, 0, "7", 22, 22, 6),
        _type("tempest", "Tempest V", "1", "2F+5", 12, Y, 0, "7", 24, 22, 6),
        _type("me109g1", "Me109G1/2", "1", "2F", 12, Y, 0, "6", 16, 16, 6, wgr21=2),
        _type("me109g", "Me109G6", "1", "2F+3", 12, Y, 0, "6", 16, 16, 6, wgr21=2),
        _type("me109g6-r6", "Me109G6/R6", "1", "2F+6", 12, N, 0, "6", 16, 16, 6),
        _type("me109g10", "Me109G10/G14", "1", "2F+2", 12, Y, 0, "6", 18, 16, 6, wgr21=_TWO_BY_RULING),
        _type("me109k", "Me109K4", "1", "2F+5", 12, Y, 0, "6", 18, 16, 6, wgr21=_NONE_BY_RULING),
        _type("me110g", "Me110G", "1+1", "2F+3", 15, N, 0, "6+6", 24, 22, 8, heavy_cannon=Y, wgr21=4),
        _type("me410", "Me410", "1+1", "2F+5,O+1", 20, N, 0, "6+6", 26, 26, 7, wgr21=4),
        _type("me410-bk5", "Me410 with BK5", "1+1", "2F+2,O+1", 20, N, 0, "6+6", 26, 26, 7, bk5=7, wgr21=4),
        _type("fw190a", "FW190A3/4", "1", "2F+4", 15, Y, 0, "8", 21, 20, 6, high_roll=Y, wgr21=2),
        _type("fw190a6", "FW190A6", "1", "2F+5", 15, Y, 0, "8", 22, 20, 6, high_roll=Y, wgr21=2),
        _type("fw190a8", "FW190A8", "1", "2F+6", 15, Y, 0, "8", 22, 20, 6, high_roll=Y, wgr21=2),
        _type("fw190a8-r8", "FW190A8/R8", "1", "2F+3", 10, N, 0, "8", 22, 20, 6, kind="sturmbock", heavy_cannon=Y),
        _type("fw190d", "FW190D", "1", "2F+6", 12, Y, 0, "7", 24, 20, 6, high_roll=Y, wgr21=_NONE_BY_RULING),
        _type("me262", "Me262A1", "1", "2F+6", 9, Y, 0, "6+6", 21, 20, 6, kind="jet", heavy_cannon=Y, r4m=1),
        _stand_in(_type("heavy-bomber", "Bomber (heavy)", "2+8", "O", 0, N, 0, "6+6+6+6", 40, 40, 12, kind="bomber")),
    ],
    Source.PRINTED,
    "The rules print no bomber and no stability. Wgr21 and R4M are the most that a type may carry.",
)
