"""Cards for a campaign's players, each with the QR code of a personal link."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from companion.printing.document import Document
from companion.printing.seat_cards import TO_A_PAGE, in_rows
from companion.printing.sheets import qr_code


class PlayerCard(NamedTuple):
    name: str
    team: str
    address: str

    @property
    def qr(self) -> str:
        return qr_code(self.address)


def player_cards(campaign: str, cards: Sequence[PlayerCard]) -> Document:
    return Document(
        f"{campaign} player cards",
        "print/player_cards.html",
        {"campaign": campaign, "rows": in_rows(cards)},
        ("seat-cards",),
        pages=ceil(len(cards) / TO_A_PAGE),
        private=True,
    )
