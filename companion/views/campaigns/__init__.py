"""The ledger's pages. Anyone may read them; only organisers change anything."""

from importlib import import_module


def __getattr__(name: str) -> object:
    """`urlpatterns` was released at this address."""
    if name == "urlpatterns":
        return import_module(f"{__name__}.urls").urlpatterns
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
