"""What is worked out from a book alone is worked out once, and kept as long as the book."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Figure = TypeVar("Figure")


class Figures:
    """One book's figures. Each has its own lock, so only those who want it wait while it is worked out."""

    def __init__(self) -> None:
        self._known: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, threading.Lock] = {}

    def once(self, key: Hashable, work_out: Callable[[], Figure]) -> Figure:
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._known:
                self._known[key] = work_out()
            figure: Figure = self._known[key]
        return figure
