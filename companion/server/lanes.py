"""Each kind of work has threads of its own, so that no amount of one kind can keep another waiting."""

from typing import NamedTuple

from django.urls import ResolverMatch


class Lane(NamedTuple):
    name: str
    threads: int


# Python runs one thread at a time, so more threads in a slow lane would only take turns away from taps.
TAPS = Lane("taps", 3)
BOARDS = Lane("boards", 2)
# Two busy threads can hand Python's lock to each other for hundreds of milliseconds while a tap waits for it.
LEDGER = Lane("ledger", 1)
FILES = Lane("files", 2)
# These mostly wait at the presses. There is one more than can wait there, to tell anyone else so at once.
PRINTING = Lane("printing", 7)
# The thinking that a big fight's bandits have left over from a tap.
BANDITS = Lane("bandits", 1)
LANES = (TAPS, BOARDS, LEDGER, FILES, PRINTING, BANDITS)

# By the module of `companion.views`, or else its package. A view that is not listed cannot hold up play.
_LANE_OF_VIEWS = {
    "actions": TAPS,
    "bandits": BANDITS,
    "connect": BOARDS,
    "first_flight": BOARDS,
    "help": BOARDS,
    "home": BOARDS,
    "lineup": BOARDS,
    "lookups": BOARDS,
    "own_phones": BOARDS,
    "poll": BOARDS,
    "seat_card": BOARDS,
    "seats": BOARDS,
    "setup": BOARDS,
    "table": BOARDS,
    "campaigns.files": FILES,
    "club.backups": FILES,
    "printing": PRINTING,
    # It says how far the PDF worker has got, so it cannot queue behind those who wait for that.
    "printing.shop": BOARDS,
}
_LANE_OF_ROUTES = {
    "delete-campaign": FILES,
    "download-site": FILES,
    "free-stranded": FILES,
    "print-standings": PRINTING,
    "print-logbooks": PRINTING,
    "print-logbook": PRINTING,
    "print-rounds": PRINTING,
    "print-round": PRINTING,
    "player-cards": PRINTING,
    "player-card": PRINTING,
}


def lane_for(method: str, route: ResolverMatch | None) -> Lane:
    """Return the lane of a request. One with no route is for a static file, or for nothing."""
    if route is None:
        return BOARDS
    module = route.func.__module__.removeprefix("companion.views.")
    package = module.partition(".")[0]
    lane = _LANE_OF_ROUTES.get(route.view_name) or _LANE_OF_VIEWS.get(module) or _LANE_OF_VIEWS.get(package, LEDGER)
    # A write may have to wait for the lock, and boards must not wait with it.
    return TAPS if lane is BOARDS and method == "POST" else lane
