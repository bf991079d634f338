"""Requests do not count as use, so a laptop that only serves would go to sleep and drop every table."""

from collections.abc import Iterator
from contextlib import contextmanager

KEPT_AWAKE = "This machine will stay awake while Kneeboard runs. Keep a laptop plugged in, with its lid open."
MAY_SLEEP = "Kneeboard cannot keep this machine awake. If it is a laptop, turn off sleep in its power settings."


@contextmanager
def staying_awake() -> Iterator[str]:
    """Hold off idle sleep, and yield a sentence that says whether that worked. The screen may still lock."""
    from wakepy import keep  # slow to import, and no other command needs it

    with keep.running(on_fail="pass") as mode:
        yield KEPT_AWAKE if mode.active else MAY_SLEEP
