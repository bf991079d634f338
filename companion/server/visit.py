"""What the event loop and a view tell each other about one request. Under any other WSGI server there is no visit."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import IO, Any

KEY = "kneeboard.visit"


@dataclass
class Visit:
    # The request's whole body, which has arrived before any thread is taken.
    body: IO[bytes]
    length: int
    hung_up: asyncio.Event = field(default_factory=asyncio.Event)
    # Set by a poll that has nothing new to say: the seat whose news it waits for, with 0 for a spectator.
    waits_as: int | None = None


def visit_of(environ: Mapping[str, Any]) -> Visit | None:
    visit: Visit | None = environ.get(KEY)
    return visit
