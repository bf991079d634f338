"""Moving the game on, and waiting for one another.

A seat on paper never holds up plotting, but a turn waits for one tap from the host, who keeps its books.
"""

from collections.abc import Callable, Iterable, Sequence

from companion.rules import ambush, arrivals, bandits, outcomes
from companion.rules.pieces import Plane, Seat
from companion.rules.refusals import Refusal
from companion.rules.table import NO_NEW_PLANES, Table
from companion.rules.wording import player_as_subject

READY = "ready "


def names(things: Iterable[object]) -> str:
    """The things as a list in words: "A", "A and B" or "A, B and C"."""
    words = [thing.name if isinstance(thing, Seat) else str(thing) for thing in things]
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def seats_of(table: Table, planes: Iterable[Plane]) -> list[Seat]:
    """The seats with a phone that fly these planes. A hidden plane is left out, or waiting would give it away."""
    numbers = {plane.seat for plane in planes if table.on_phone(plane) and not plane.hidden}
    return [seat for seat in table.seats if seat.number in numbers]


def umpire_has_last_word(table: Table) -> bool:
    """Whether the fight would end with this turn, which therefore waits for an umpire who may bring a player back."""
    return table.umpire is not None and not table.marker(NO_NEW_PLANES) and outcomes.fight_is_over(table)


def keeper_of(table: Table, planes: Iterable[Plane]) -> list[Seat]:
    """The host's seat if any of these planes is flown from paper, or if an umpire has the last word. Otherwise none."""
    if umpire_has_last_word(table):
        return [seat for seat in table.seats if seat.host]
    on_paper = any(table.seat_of(plane).on_paper and not plane.hidden for plane in planes)
    return [seat for seat in table.seats if seat.host and on_paper]


def hold_for_keeper(table: Table, planes: Iterable[Plane]) -> Table:
    """For a turn that any seat may end: while planes are flown from paper, only their keeper may."""
    return hold_for(table, [seat for seat in keeper_of(table, planes) if seat != table.me])


def yet_to_write(table: Table, kind: str, planes: Iterable[Plane]) -> list[Plane]:
    """Those of the planes whose player has a phone and has not made this turn's record of a kind."""
    return [p for p in planes if table.on_phone(p) and not p.hidden and not p.record(kind, table.turn)]


def hold(table: Table, reason: str) -> Table:
    """Refuse to go on. Only the host may overrule that, since going on can cost another player a choice."""
    if not (table.me and table.me.host):
        raise Refusal(reason)
    return table.forbid(reason)


def hold_for(table: Table, late: Iterable[Plane | Seat]) -> Table:
    waiting = names(late)
    return hold(table, f"Still waiting for {waiting}.") if waiting else table


def is_ready(table: Table, seat: Seat) -> bool:
    marker = table.marker(f"{READY}{seat.number}")
    return marker is not None and (marker.since, marker.text) == (table.turn, table.phase)


def unready(table: Table) -> Table:
    """Ask every seat again, after something that may change its mind."""
    for seat in table.seats:
        table = table.unnote(f"{READY}{seat.number}") if is_ready(table, seat) else table
    return table


def not_ready(table: Table, planes: Iterable[Plane]) -> list[Seat]:
    """The seats that fly these planes, or keep their books, and have not said that they are done."""
    planes = list(planes)
    needed = {*seats_of(table, planes), *keeper_of(table, planes)}
    if needed and all(bandits.grade_of(table, seat.number) for seat in needed):
        # Left to themselves, bandits would fight to the end before anyone could move a miniature.
        needed |= {seat for seat in table.seats if seat.host and not bandits.grade_of(table, seat.number)}
    return [seat for seat in table.seats if seat in needed and not is_ready(table, seat)]


def waits_for_others(table: Table, late: Sequence[Seat]) -> bool:
    """Whether the acting seat has done, and only `late` have not."""
    return bool(late) and table.me not in late


def may_go_on(table: Table, waiting: bool) -> bool:
    """Whether the acting seat may move the game on. The host always may, so as to overrule a wait."""
    return bool(table.me and table.me.host) or not waiting


def start_next_turn(table: Table, first_phase: Callable[[Table], str] | None = None) -> Table:
    """The next turn, with its arrivals. They come first, since who is flying can decide which phase opens it."""
    table = ambush.bring_on(arrivals.bring_on(table.next_turn()))
    return table.at(first_phase(table)) if first_phase else table


def once_all_ready(table: Table, planes: Iterable[Plane], go_on: Callable[[Table], Table]) -> Table:
    """Mark the acting seat ready for this phase to end, and go on if every seat that flies `planes` now is."""
    late = not_ready(table, planes)
    me = table.me
    if me and me in late and len(late) > 1:
        table = table.note(f"{READY}{me.number}", text=table.phase)
        player = player_as_subject(me.name, table.sides)
        # From a bandit it is no news, and would take the place of its shot as the latest line.
        return table if bandits.grade_of(table, me.number) else table.announce(f"{player} is ready.")
    return go_on(hold_for(table, [seat for seat in late if seat != table.me]))
