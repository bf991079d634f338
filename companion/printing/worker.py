"""The process that runs WeasyPrint. It reads jobs from standard input, and ends the moment that closes.

A message, either way, is one byte for its kind, four for its length, and its content.
"""

import gc
import json
import logging
import os
import queue
import signal
import struct
import sys
import threading
from collections.abc import Callable
from typing import IO

from companion.laptop import homebrew

JOB, PAGE, PDF, FAILED, NO_PANGO = b"J", b"P", b"D", b"F", b"N"
_HEAD = struct.Struct("!cI")


def send(pipe: IO[bytes], kind: bytes, content: bytes = b"") -> None:
    pipe.write(_HEAD.pack(kind, len(content)) + content)
    pipe.flush()


def receive(pipe: IO[bytes]) -> tuple[bytes, bytes]:
    """The next message's kind and content. Raises EOFError if the other end has gone."""
    head = pipe.read(_HEAD.size)
    if len(head) == _HEAD.size:
        kind, length = _HEAD.unpack(head)
        if len(content := pipe.read(length)) == length:
            return kind, content
    raise EOFError


class _Pages(logging.Handler):
    """WeasyPrint tells of its progress only in its log."""

    def __init__(self, replies: IO[bytes]) -> None:
        super().__init__()
        self.replies = replies

    def emit(self, record: logging.LogRecord) -> None:
        if (page := record.getMessage().rpartition("Page ")[2]).isdecimal():
            send(self.replies, PAGE, page.encode())


def _renderer() -> Callable[..., bytes] | None:
    homebrew.search_its_libraries()
    try:
        from companion.printing.typesetter import render
    except (ImportError, OSError):
        return None
    return render


def _listen(jobs: queue.SimpleQueue[bytes]) -> None:
    """However the server ends, its end of the pipe closes. This thread notices even in the middle of a job."""
    try:
        while True:
            jobs.put(receive(sys.stdin.buffer)[1])
    finally:
        os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    # WeasyPrint prints advice when Pango is missing, which must not reach the pipe.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    progress = logging.getLogger("weasyprint.progress")
    progress.setLevel(logging.INFO)
    progress.addHandler(_Pages(replies))
    # Loaded before the listener starts: on Windows, a blocked read of standard input can stall the loading of a DLL.
    render = _renderer()
    # Layout makes millions of objects that stay in use, and sweeping them as often as Python would is wasted time.
    gc.freeze()
    gc.set_threshold(50_000)
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=[jobs], daemon=True).start()
    while job := jobs.get():
        try:
            reply = (PDF, render(**json.loads(job))) if render else (NO_PANGO, b"")
        except Exception as error:
            reply = (FAILED, repr(error).encode(errors="replace"))
        send(replies, *reply)


if __name__ == "__main__":
    try:
        main()
    finally:
        # Python cannot shut down tidily while a thread is reading standard input.
        os._exit(1)
