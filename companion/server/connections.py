"""The limits on a connection that uvicorn lacks. Phones leave the hall without closing theirs."""

import asyncio
import socket
from contextlib import suppress

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

LARGEST_HEAD = 256 * 1024
# In seconds: how long a connection may take over a request's headers, or leave an answer unread.
LONGEST_STALL = 120


class Connection(HttpToolsProtocol):
    most_open = 900
    # The bytes received of a request whose headers have not ended yet, or None once they have.
    _head: int | None = 0
    _stall: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # asyncio leaves this unset on a socket that it did not open, and each answer would be 40 ms late.
        # macOS refuses it if the phone has already gone.
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._start_stall()
        if len(self.connections) > self.most_open:
            self._longest_idle().transport.close()

    def _longest_idle(self) -> HttpToolsProtocol:
        """Return the connection that can best be spared. Its browser opens another when it needs one."""
        idle = {
            other: other.timeout_keep_alive_task.when()
            for other in self.connections
            if isinstance(other, Connection) and other.timeout_keep_alive_task and not other.transport.is_closing()
        }
        return min(idle, key=idle.__getitem__, default=self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._end_stall()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._head is None:
            return
        self._head += len(data)
        if self._head > LARGEST_HEAD and not self.transport.is_closing():
            self.send_400_response(f"That request's address and headers are larger than {LARGEST_HEAD // 1024} KB.")

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._head = 0
        self._start_stall()

    def on_headers_complete(self) -> None:
        self._head = None
        self._end_stall()
        super().on_headers_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._start_stall()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._end_stall()

    def _start_stall(self) -> None:
        self._end_stall()
        self._stall = self.loop.call_later(LONGEST_STALL, self.transport.abort)

    def _end_stall(self) -> None:
        if self._stall:
            self._stall.cancel()
            self._stall = None
