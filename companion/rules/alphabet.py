"""The order of a dictionary, in any script: the Unicode Collation Algorithm, with no language's own exceptions."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any


@cache
def _collator() -> Any:
    from pyuca import Collator  # slow to load, and not needed for play

    return Collator()


@lru_cache(maxsize=8192)
def dictionary_order(name: str) -> tuple[int, ...]:
    """Return a key for sorting, by which accents and case only break ties."""
    return tuple(_collator().sort_key(name))


def alphabetical(names: Iterable[str]) -> list[str]:
    return sorted(names, key=dictionary_order)
