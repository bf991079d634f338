"""Starting and stopping the server."""

import asyncio
import gc
import logging
import socket
import sys
import threading
from typing import Any

import uvicorn
from django.db import connection

from companion.play import news
from companion.server.front import Front

# In seconds. A tap gives up Python's one lock at every query, and each time waits this long for a busy thread.
_TURN_LENGTH = 0.0005


class Server(uvicorn.Server):
    def __init__(self, front: Front, **options: Any) -> None:
        super().__init__(uvicorn.Config(front, **options))
        self._room = front.waiting_room

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self._loop = asyncio.get_running_loop()
        news.listeners.append(self._hear)
        if connection.vendor == "postgresql":
            threading.Thread(target=news.hear_other_processes, name="news", daemon=True).start()
        sys.setswitchinterval(_TURN_LENGTH)
        # Every thread stops while garbage is collected, and what is loaded by now will never be garbage.
        gc.collect()
        gc.freeze()
        await super().startup(sockets)

    def _hear(self, word: news.News) -> None:
        self._loop.call_soon_threadsafe(self._room.announce, word)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        news.listeners.remove(self._hear)
        self._room.close()
        # A slow request is dropped, and its transaction with it. That is what was asked for, and no fault.
        logging.getLogger("uvicorn.error").disabled = True
        await super().shutdown(sockets)
