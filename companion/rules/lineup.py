"""Who plays, and with what: seats, and the planes that a line-up becomes."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

from companion.rules import checks
from companion.rules.charts import AIRCRAFT, Charts, Row
from companion.rules.missions import Entry, Mission
from companion.rules.pieces import ALL_SEEING_UMPIRE, UMPIRE, Plane, Seat, Side

MOST_PLANES = 60
MOST_SEATS = 24
UMPIRE_NAME = "Umpire"
SCOREKEEPER = Seat(1, "", "Scorekeeper", host=True, taken=False)


class Flier(NamedTuple):
    """A player's own pilot, about to fly a mission of a campaign, and whoever is at the controls."""

    player: str
    call_sign: str
    level: int


class Berth(NamedTuple):
    """One aircraft of a campaign's line-up, and the player who flies it. A wingman has no flier."""

    entry: Entry
    player: str
    flier: Flier | None


def berths(mission: Mission, teams: Mapping[str, Sequence[Flier]], crewed: Container[int]) -> list[Berth]:
    """Who flies each plane. Personal pilots take the first in the listed order; the rest are dealt round as wingmen.

    `teams` go by their sides' keys, and `crewed` holds the numbers of the planes that a pilot can fly.
    """
    listed = list(enumerate(mission.forces, 1))
    for side, title in mission.sides:
        planes = sum(entry.side == side and number in crewed for number, entry in listed)
        fliers = len(teams.get(side, ()))
        checks.require(fliers, f"Nobody is flying for the {title} team. Add a player, or name a stand-in.")
        room = f"{planes} plane{'' if planes == 1 else 's'} for {fliers} pilots"
        checks.require(fliers <= planes, f"The {title} team has {room}. Mark someone as absent.")
    waiting = {side: iter(fliers) for side, fliers in teams.items()}
    dealer = {side: cycle(dict.fromkeys(flier.player for flier in fliers)) for side, fliers in teams.items()}
    dealt = []
    for number, entry in listed:
        if number in crewed and (flier := next(waiting[entry.side], None)):
            dealt.append(Berth(replace(entry, name=flier.call_sign), flier.player, flier))
        else:
            dealt.append(Berth(entry, next(dealer[entry.side]), None))
    return dealt


def deal_seats(sides: Iterable[Side], players: Mapping[str, int], host_side: str = "") -> tuple[Seat, ...]:
    """A seat for each player of each side. The host takes the first seat of `host_side`, or the first of all."""
    seats: list[Seat] = []
    for side in sides:
        count = max(1, players.get(side.key, 1))
        for place in range(1, count + 1):
            name = side.title if count == 1 else f"{side.title} {place}"
            seats.append(Seat(len(seats) + 1, side.key, name, taken=False))
    host = next((seat for seat in seats if seat.side == host_side), seats[0])
    return tuple(seat._replace(host=seat is host) for seat in seats)


def has_default_name(seat: Seat, sides: Iterable[Side]) -> bool:
    """Whether the seat is still called after its side or its job, and not after a player."""
    title = dict(sides).get(seat.side, "Umpire")
    return seat.scorekeeper or bool(re.fullmatch(rf"{re.escape(title)}( \d+)?", seat.name))


def with_umpire(seats: Iterable[Seat], sees_all: bool = False) -> tuple[Seat, ...]:
    """The seats after a first for an umpire, who is the host."""
    umpire = Seat(1, ALL_SEEING_UMPIRE if sees_all else UMPIRE, UMPIRE_NAME, host=True, taken=False)
    players = [seat._replace(number=number, host=False) for number, seat in enumerate(seats, 2)]
    checks.require(len(players) < MOST_SEATS, f"A game has at most {MOST_SEATS} seats, counting the umpire's.")
    return (umpire, *players)


def umpire_notice(seats: Sequence[Seat]) -> str:
    """What everyone is told of a game's umpire, or nothing if it has none."""
    if not seats[0].umpire:
        return ""
    sight = "sees every plot and hidden plane" if seats[0].sees_all else "sees no secrets"
    return f"The umpire can act for any plane, and {sight}."


def sides_in_play(mission: Mission, forces: Iterable[Entry], also_playing: Iterable[str] = ()) -> tuple[Side, ...]:
    """The mission's sides that have a plane, and those `also_playing` with none, such as a side with only cars.

    A lone side is given the first of the others to play against, so there are always two.
    """
    keys = {entry.side for entry in forces} | set(also_playing)
    playing = [side for side in mission.sides if side.key in keys]
    others = [side for side in mission.sides if side.key not in keys]
    playing += others[: max(0, 2 - len(playing))]
    return tuple(side for side in mission.sides if side in playing)


def type_of(entry: Entry, mission: Mission, charts: Charts) -> Row:
    """The entry's row of the aircraft chart. Refuses an entry that does not belong in this game."""
    belongs = entry.type in charts[AIRCRAFT] and entry.side in dict(mission.sides)
    checks.require(belongs, "The line-up holds an aircraft type or a side that this game does not have.")
    return charts[AIRCRAFT][entry.type]


def named(forces: Sequence[Entry], charts: Charts) -> Iterator[Entry]:
    """The entries, each with a name. One that had none takes its type's first word, lettered if there are several."""
    stems = [charts[AIRCRAFT][entry.type].title.split()[0] for entry in forces]
    totals, seen = Counter(stems), Counter[str]()
    for entry, stem in zip(forces, stems, strict=True):
        seen[stem] += 1
        letter = chr(ord("A") + seen[stem] - 1) if seen[stem] <= 26 else seen[stem]
        yield replace(entry, name=entry.name or (f"{stem} {letter}" if totals[stem] > 1 else stem))


def planes_for(
    forces: Sequence[Entry], charts: Charts, seats: Sequence[Seat], flown_by: Mapping[int, int]
) -> Iterator[Plane]:
    """Blank record sheets, dealt round each side's seats unless `flown_by` gives a plane's number its seat."""
    sides = {entry.side for entry in forces}
    dealer = {side: cycle([seat.number for seat in seats if seat.side in (side, "")]) for side in sides}
    for number, entry in enumerate(named(forces, charts), 1):
        seat = flown_by.get(number) or next(dealer[entry.side], 0)
        checks.require(any(each.number == seat for each in seats), f"{entry.name} has no seat to fly it.")
        yield Plane(
            number=number,
            side=entry.side,
            type=charts[AIRCRAFT][entry.type],
            name=entry.name,
            marking=entry.marking,
            seat=seat,
            options=entry.options,
        )
