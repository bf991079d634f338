"""What only an umpire can do: add a plane, bring a downed player back, and send a message."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from companion.rules import checks, names, outcomes, turns
from companion.rules.arrivals import RESERVE
from companion.rules.charts import AIRCRAFT, Row, Value
from companion.rules.dice import Dice
from companion.rules.lineup import MOST_PLANES
from companion.rules.pieces import LONGEST_NAME, LONGEST_NOTE, Marker, Plane, Seat
from companion.rules.rule import TableRule
from companion.rules.table import EVERYONE, MESSAGE, NO_NEW_PLANES, Line, Table, seat_audience, side_audience
from companion.rules.wording import player_as_subject, side_in_a_sentence

# The marker on a fresh sheet. Its target is the plane that it replaces.
REPLACES = "replaces"
# The choice of seat for someone who has none yet. The plane waits with the umpire until a seat is made for it.
NEWCOMER = 0
_NOT_INHERITED = (RESERVE, "hidden")


def is_umpire(table: Table) -> bool:
    return table.me is not None and table.me.umpire


def check_umpire(table: Table) -> Seat:
    checks.require(is_umpire(table), "Only an umpire can do that.")
    checks.require(not table.over, "The game is over.")
    assert table.me is not None
    return table.me


def in_sight(table: Table) -> list[Plane]:
    """The planes that everyone can see. Nothing here may rest on the others, or it would tell of them."""
    return [plane for plane in table.planes if not plane.hidden]


def seats_on(table: Table, side: str) -> list[Seat]:
    return [seat for seat in table.seats if seat.side == side]


def may_add(table: Table) -> bool:
    return is_umpire(table) and not table.marker(NO_NEW_PLANES) and bool(table.rulebook.can_be_joined(table))


def add_plane(
    table: Table, dice: Dice, side: str, type: str, seat: int = NEWCOMER, name: str = "", marking: str = ""
) -> Table:
    """Bring on a plane for someone who walks up. It is fitted out like its side's first of that type."""
    umpire = check_umpire(table)
    side = checks.one_of("The side", side, dict(table.sides))
    kind = table.charts[AIRCRAFT][checks.one_of("The type", type, [row.key for row in table.charts[AIRCRAFT]])]
    seat = checks.one_of("The seat", seat, [NEWCOMER, *(each.number for each in seats_on(table, side))])
    number, taken = _next_number(table), [plane.name for plane in in_sight(table)]
    if name != "":
        name = names.distinct_name("The name", name, LONGEST_NAME, taken)
    model = next((plane for plane in in_sight(table) if (plane.side, plane.type.key) == (side, kind.key)), None)
    options = {key: value for key, value in model.options.items() if key != "personal"} if model else {}
    plane = Plane(
        number=number,
        side=side,
        type=kind,
        name=name or _numbered(kind.title.split()[0], number, taken),
        marking=checks.line_of_text("The marking", marking, LONGEST_NAME),
        seat=seat or umpire.number,
        options=_options(table, kind, options),
    )
    return _bring_on(table.announce(f"{plane} joins the fight for {table.the_side(side)}."), plane, dice)


def downed(table: Table) -> list[Plane]:
    """The planes that have been lost, and whose players have not been given another for them."""
    replaced = {marker.target for plane in table.planes for marker in plane.marked(REPLACES)}
    lost = (plane for plane in in_sight(table) if plane.destroyed and table.rulebook.crewed(plane.type))
    return [plane for plane in lost if plane.number not in replaced]


def may_bring_back(table: Table) -> bool:
    return may_add(table) and bool(downed(table))


def bring_back(table: Table, dice: Dice, target: int) -> Table:
    """Give a downed plane's player a fresh one like it. The loss stands, and so does whatever it scored."""
    check_umpire(table)
    lost = checks.plane_among("The plane that was lost", target, downed(table))
    stem = re.sub(r" #\d+$", "", lost.name)
    plane = Plane(
        number=_next_number(table),
        side=lost.side,
        type=lost.type,
        name=_numbered(stem, 2, [each.name for each in in_sight(table)], sign="#"),
        marking=lost.marking,
        seat=lost.seat,
        options=_options(table, lost.type, lost.options),
    )
    player = player_as_subject(table.seat_of(lost).name, table.sides)
    table = table.announce(f"{player} is back in the fight with {plane}. The loss of {lost} stands.")
    if not table.marker(outcomes.PLAYING_ON):
        table = table.note(outcomes.PLAYING_ON)
    return _bring_on(table, plane, dice).mark(plane, REPLACES, lost)


def is_replacement(plane: Plane) -> bool:
    return bool(plane.marked(REPLACES))


def _next_number(table: Table) -> int:
    # A view may lack the mission's last planes, which are hidden.
    listed = len(table.terms.forces) if table.terms.forces_fixed else 0
    number = 1 + max([listed, *(plane.number for plane in table.planes)])
    checks.require(number <= MOST_PLANES, f"A game holds at most {MOST_PLANES} aircraft, counting those lost.")
    return number


def _numbered(stem: str, first: int, taken: list[str], sign: str = "") -> str:
    """The stem with the lowest number, from `first`, that makes it a new name."""
    endings = (f" {sign}{number}" for number in range(first, first + len(taken) + 1))
    candidates = (stem[: LONGEST_NAME - len(ending)].rstrip() + ending for ending in endings)
    return next(name for name in candidates if not names.namesake(name, taken))


def _options(table: Table, kind: Row, given: Mapping[str, Value]) -> Mapping[str, Value]:
    kept = {key: value for key, value in given.items() if key not in _NOT_INHERITED}
    return table.rulebook.options(table.charts, table.terms, kind, kept)


def _bring_on(table: Table, plane: Plane, dice: Dice) -> Table:
    checks.require(not table.marker(NO_NEW_PLANES), "A campaign's mission is flown with the planes that it dealt.")
    checks.require(may_add(table), "The fight is over, and no plane can join it.")
    # A seat that was ready may have a shot at it.
    table = table.rulebook.equip(replace(turns.unready(table), planes=(*table.planes, plane)), plane)
    return table.rulebook.welcome(table, table.plane(plane), dice)


def addressees(table: Table) -> dict[str, str]:
    """Whom a message can go to, by audience."""
    sides = {side_audience(side.key): side_in_a_sentence(side.title) for side in table.sides}
    teamed = [seat for seat in table.seats if not seat.umpire and len(seats_on(table, seat.side)) > 1]
    return {EVERYONE: "Everyone", **sides, **{seat_audience(seat.number): seat.name for seat in teamed}}


def send_message(table: Table, dice: Dice, text: str, to: str = EVERYONE) -> Table:
    umpire = check_umpire(table)
    to = checks.one_of("Whom it is for", to, addressees(table))
    text = checks.line_of_text("The message", text, LONGEST_NOTE)
    checks.require(text, "The message cannot be empty.")
    said = f"{umpire.name}: {text}" if to == EVERYONE else f"{umpire.name}, to {addressees(table)[to]} only: {text}"
    lines = [Line(to, said)]
    if to != EVERYONE and not umpire.sees_all:
        lines.append(Line(seat_audience(umpire.number), said))
    return replace(table.note(MESSAGE + to, text=text), lines=(*table.lines, *lines))


def messages(view: Table) -> Iterator[tuple[str, Marker]]:
    """The latest message to each audience, which stays up until the next turn ends. With it, whom it is only for."""
    for marker in view.markers.values():
        if marker.kind.startswith(MESSAGE) and marker.since >= view.turn - 1:
            to = marker.kind.removeprefix(MESSAGE)
            yield "" if to == EVERYONE else addressees(view).get(to, "one player"), marker


def sign_for(table: Table, plane: Plane) -> Table:
    """Say that it was the umpire who acted for a plane, to those who are told what it did and to nobody else."""
    umpire, owner = table.me, table.seat_of(plane)
    if umpire is None or not umpire.umpire or owner.on_paper or owner == umpire:
        return table
    audiences = [line.audience for line in table.lines]
    public = EVERYONE in audiences and not plane.hidden
    lines = [Line(EVERYONE if public else seat_audience(owner.number), f"{umpire.name} acts for {plane}.")]
    if not public and not umpire.sees_all:
        lines.append(Line(seat_audience(umpire.number), f"You acted for {plane}. Only its player can see what stands."))
    return replace(table, lines=(*lines, *table.lines))


RULES = (
    TableRule("add-plane", add_plane, may_add),
    TableRule("bring-back", bring_back, may_bring_back),
    TableRule("message", send_message, is_umpire),
)
