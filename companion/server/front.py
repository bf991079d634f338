"""Where every request comes in. It reaches a thread only once it has all arrived, and only in its own lane."""

import asyncio
from functools import partial
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import IO

from a2wsgi.asgi_typing import HTTPScope, Receive, Send
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.urls import Resolver404, ResolverMatch, resolve

from companion.server import lanes
from companion.server.bridge import Bridge
from companion.server.holding import WaitingRoom
from companion.server.threads import RightOfWay, Threads
from companion.server.visit import Visit

_LARGEST_IN_MEMORY = 1024 * 1024
# In seconds: how long an upload may stand still.
_LONGEST_SILENCE = 120


class _Refused(Exception):
    def __init__(self, status: HTTPStatus, words: str) -> None:
        self.status = status
        self.words = words


class Front:
    """The ASGI application."""

    def __init__(self, django: WSGIHandler, largest_request: int) -> None:
        self.waiting_room = WaitingRoom()
        self._largest_request = largest_request
        right_of_way = RightOfWay()
        self._bridges = {lane: Bridge(django, Threads(lane, right_of_way)) for lane in lanes.LANES}

    async def __call__(self, scope: HTTPScope, receive: Receive, send: Send) -> None:
        # WSGI cannot tell X_Forwarded_For, which a proxy passes on, from X-Forwarded-For, which it sets.
        scope["headers"] = [(name, value) for name, value in scope["headers"] if b"_" not in name]
        if settings.BEHIND_HTTPS:
            _believe_the_proxy(scope)
        with SpooledTemporaryFile(_LARGEST_IN_MEMORY) as body:
            try:
                length = await self._receive_body(scope, receive, body)
            except _Refused as refusal:
                await _refuse(send, refusal)
                return
            await self._answer(Visit(body, length), scope, receive, send)

    async def _receive_body(self, scope: HTTPScope, receive: Receive, body: IO[bytes]) -> int:
        """Copy the request's body to a file, and return its length."""
        self._check_length(int(dict(scope["headers"]).get(b"content-length", 0)))
        more = True
        while more:
            try:
                async with asyncio.timeout(_LONGEST_SILENCE):
                    part = await receive()
                if part["type"] != "http.request":
                    raise _Refused(HTTPStatus.BAD_REQUEST, "Only a part of that arrived.")
                body.write(part.get("body", b""))
            except TimeoutError:
                raise _Refused(HTTPStatus.REQUEST_TIMEOUT, "The rest of that never arrived.") from None
            except OSError as error:
                words = f"Kneeboard could not keep that upload: {error.strerror}."
                raise _Refused(HTTPStatus.INSUFFICIENT_STORAGE, words) from None
            self._check_length(body.tell())
            more = part.get("more_body", False)
        return body.tell()

    def _check_length(self, length: int) -> None:
        if length > self._largest_request:
            words = f"That is larger than {self._largest_request // 1024**2} MB, the most that Kneeboard takes."
            raise _Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, words)

    async def _answer(self, this_visit: Visit, scope: HTTPScope, receive: Receive, send: Send) -> None:
        route = _route(scope["path"])
        ask_django = partial(self._bridges[lanes.lane_for(scope["method"], route)].answer, this_visit, scope)
        watching = asyncio.create_task(_watch_for_hanging_up(receive, this_visit))
        try:
            if route and route.view_name == "poll":
                await self.waiting_room.answer(route.kwargs["game_id"], this_visit, ask_django, send)
            else:
                await ask_django(send)
        finally:
            watching.cancel()


def _route(path: str) -> ResolverMatch | None:
    try:
        return resolve(path)
    except Resolver404:
        return None


def _believe_the_proxy(scope: HTTPScope) -> None:
    """Take the last of each list, which the proxy added. uvicorn would take the first, which anyone can forge."""
    headers = dict(scope["headers"])

    def last_in(name: bytes) -> str:
        return headers.get(name, b"").decode("latin-1").rpartition(",")[2].strip()

    if address := last_in(b"x-forwarded-for"):
        scope["client"] = (address, 0)
    if last_in(b"x-forwarded-proto").lower() == "https":
        scope["scheme"] = "https"


async def _watch_for_hanging_up(receive: Receive, this_visit: Visit) -> None:
    # The body has been read, so the only message left is that the connection has closed.
    await receive()
    this_visit.hung_up.set()


async def _refuse(send: Send, refusal: _Refused) -> None:
    text = f"{refusal.words} Nothing was changed.".encode()
    headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"content-length", b"%d" % len(text))]
    await send({"type": "http.response.start", "status": refusal.status, "headers": headers})
    await send({"type": "http.response.body", "body": text})
