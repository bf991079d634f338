"""From the event loop to Django in one lane, and back.

a2wsgi's own bridge changes threads four times for each answer, which doubles the cost of a poll, and keeps its thread
for as long as a slow phone takes over a download.
"""

import asyncio
from collections.abc import Iterable
from typing import Any, NamedTuple, cast

from a2wsgi.asgi_typing import HTTPScope, Send
from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler

from companion.server import visit
from companion.server.threads import Threads
from companion.server.visit import Visit

_PIECE = 256 * 1024


class _Body:
    """An answer's bytes, a large piece at a time."""

    def __init__(self, response: Iterable[bytes]) -> None:
        self.more = True
        self._response = response
        self._chunks = iter(response)

    def read(self) -> bytes:
        piece = bytearray()
        for chunk in self._chunks:
            piece += chunk
            if len(piece) >= _PIECE:
                return bytes(piece)
        self.close()
        return bytes(piece)

    def close(self) -> None:
        self.more = False
        if hasattr(self._response, "close"):
            self._response.close()


class _Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    first_piece: bytes
    body: _Body


class Bridge:
    def __init__(self, django: WSGIHandler, threads: Threads) -> None:
        self._django = django
        self._threads = threads

    async def answer(self, this_visit: Visit, scope: HTTPScope, send: Send) -> None:
        loop = asyncio.get_running_loop()
        status, headers, piece, body = await loop.run_in_executor(self._threads, self._ask_django, this_visit, scope)
        try:
            await send({"type": "http.response.start", "status": status, "headers": headers})
            await send({"type": "http.response.body", "body": piece, "more_body": body.more})
            while body.more and not this_visit.hung_up.is_set():
                piece = await loop.run_in_executor(self._threads, body.read)
                await send({"type": "http.response.body", "body": piece, "more_body": body.more})
        finally:
            if body.more:
                self._threads.submit(body.close)

    def _ask_django(self, this_visit: Visit, scope: HTTPScope) -> _Answer:
        # A page that nobody is waiting for any more is not made. What was posted is still done.
        if this_visit.hung_up.is_set() and scope["method"] == "GET":
            nothing = _Body([])
            return _Answer(204, [], nothing.read(), nothing)
        this_visit.body.seek(0)
        environ: Any = build_environ(scope, cast(Any, this_visit.body))
        environ |= {"CONTENT_LENGTH": str(this_visit.length), visit.KEY: this_visit}
        started: list[Any] = []
        body = _Body(self._django(environ, cast(Any, lambda *status_and_headers: started.extend(status_and_headers))))
        status, headers = started
        return _Answer(
            status=int(status.split()[0]),
            headers=[(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers],
            first_piece=body.read(),
            body=body,
        )
