"""The line of people at a press. It is short, nobody can fill it alone, and whoever has gone loses their place."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

LOOK_EVERY = 0.2


class NotPrinted(Exception):
    """Worded for whoever asked."""


class Abandoned(NotPrinted):
    def __init__(self) -> None:
        super().__init__("Nobody was waiting for it any more.")


@dataclass(frozen=True, eq=False)
class Customer:
    """One request for a PDF. Those with no `phone` are not taken for each other."""

    phone: str = ""
    has_gone: Callable[[], bool] = lambda: False


class Line:
    def __init__(self, places: int, places_each: int, documents: str) -> None:
        self.places, self.places_each, self.documents = places, places_each, documents
        self.customers: list[Customer] = []
        self._moved = threading.Condition()

    @contextmanager
    def turn(self, customer: Customer) -> Iterator[None]:
        """Wait until the customer is first, and keep the others waiting for the block. Raises NotPrinted."""
        with self._moved:
            self._check_room(customer)
            self.customers.append(customer)
        try:
            with self._moved:
                while self.customers[0] is not customer and not customer.has_gone():
                    self._moved.wait(LOOK_EVERY)
            if customer.has_gone():
                raise Abandoned
            yield
        finally:
            with self._moved:
                self.customers.remove(customer)
                self._moved.notify_all()

    def _check_room(self, customer: Customer) -> None:
        # Reloading a page hangs up and asks again at once, before the first request has left the line.
        phones = [other.phone for other in self.customers if not other.has_gone()]
        if customer.phone and phones.count(customer.phone) >= self.places_each:
            raise NotPrinted(f"This phone has its share of {self.documents} in hand. Ask again when one has come.")
        if len(phones) >= self.places:
            raise NotPrinted(f"{self.places} {self.documents} are already being printed. Try again in a minute.")
