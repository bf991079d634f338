"""Cards to hand out at the table, each with a QR code that leads to one free seat."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import TypeVar

from companion.printing.document import Document
from companion.printing.sheets import qr_code
from companion.rules import bandits
from companion.rules.lineup import umpire_notice
from companion.rules.pieces import Seat
from companion.rules.table import Table
from companion.rules.view import view_for

ACROSS, TO_A_PAGE = 2, 6
MOST_PLANES_NAMED = 3
Card = TypeVar("Card")


def in_rows(cards: Sequence[Card]) -> list[Sequence[Card]]:
    return [cards[start : start + ACROSS] for start in range(0, len(cards), ACROSS)]


def free_seats(view: Table) -> list[Seat]:
    return [seat for seat in view.seats if bandits.is_free(view, seat) and not seat.host]


def seat_cards(view: Table, code: str, address_of: Callable[[Seat], str]) -> Document:
    # The cards lie about on the table, so they show only what a spectator may see.
    public, cards = view_for(view, None), []
    for seat in free_seats(public):
        planes = [plane for plane in public.planes if plane.seat == seat.number and not plane.destroyed]
        cards.append(
            {
                "name": seat.name,
                "side": public.side_title(seat.side),
                "planes": planes[:MOST_PLANES_NAMED],
                "more": max(0, len(planes) - MOST_PLANES_NAMED),
                "qr": qr_code(address_of(seat)),
            }
        )
    context = {
        "mission": public.terms.title,
        "code": code,
        "umpire": umpire_notice(public.seats),
        "rows": in_rows(cards),
    }
    title = f"{public.terms.title} seat cards"
    return Document(
        title, "print/seat_cards.html", context, ("seat-cards",), pages=ceil(len(cards) / TO_A_PAGE), private=True
    )
