"""What the browser's worker calls: requests go in, and answers and changes to be stored come out."""

import io
from itertools import groupby
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.db import connection
from django.http import HttpResponseBase

from companion.play.writing import fetch
from companion.views.errors import explain
from companion.wsgi import application

# Files are stored in pieces the size of SQLite's pages, so that an action stores little more than it changed.
PIECE = 4096
_DATABASE = "kneeboard.sqlite3"
# The header of an SQLite file counts its changes.
_HEADER = 100
NOT_STORED = "This phone could not store that, so nothing was changed. It may be full: free some space."


def answer(request: dict[str, Any]) -> dict[str, Any]:
    return _as_data(application(_environ(request), lambda *started: io.BytesIO().write))


def refuse(request: dict[str, Any]) -> dict[str, Any]:
    return _as_data(explain(WSGIRequest(_environ(request)), 507, "Not saved", NOT_STORED))


def _environ(request: dict[str, Any]) -> dict[str, Any]:
    address, body = urlsplit(request["url"]), bytes(request["body"])
    headers = {f"HTTP_{name.upper().replace('-', '_')}": value for name, value in request["headers"].items()}
    folder = str(settings.FORCE_SCRIPT_NAME).encode().decode("latin-1")
    return headers | {
        "REQUEST_METHOD": request["method"],
        "PATH_INFO": unquote(address.path, "latin-1").removeprefix(folder),
        "QUERY_STRING": address.query,
        "CONTENT_TYPE": headers.get("HTTP_CONTENT_TYPE", ""),
        "CONTENT_LENGTH": str(len(body)),
        "HTTP_HOST": address.netloc,
        "SERVER_PORT": str(address.port or 443),
        "wsgi.input": io.BytesIO(body),
        "wsgi.url_scheme": address.scheme,
    }


def _as_data(response: HttpResponseBase) -> dict[str, Any]:
    body = b"".join(response)
    response.close()
    for cookie in response.cookies.values():
        # The shell sets them as a script does, and other sites may share its host.
        cookie.update({"path": "", "httponly": ""})
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    return {"status": response.status_code, "headers": dict(response.items()), "cookies": cookies, "body": body}


class Disk:
    """The data folder, which is only in memory, beside what the browser has stored of it."""

    def __init__(self, pieces: dict[str, bytes]) -> None:
        self.folder = Path(settings.KNEEBOARD_DATA)
        by_file = groupby(sorted(pieces), lambda key: key.partition("@")[0])
        self.stored = self.offered = {name: b"".join(pieces[key] for key in keys) for name, keys in by_file}
        if pieces:
            self.roll_back()

    def changes(self) -> dict[str, Any] | None:
        """What must be stored before the last request is answered, if anything. Call `commit` once it is."""
        with (self.folder / _DATABASE).open("rb") as file:
            if file.read(_HEADER) == self.stored.get(_DATABASE, b"")[:_HEADER]:
                return None
        self.offered = {name: (self.folder / name).read_bytes() for name in self._files()}
        put, gone = {}, []
        for name in self.stored | self.offered:
            old, new = self.stored.get(name, b""), self.offered.get(name, b"")
            for start in range(0, max(len(old), len(new)), PIECE):
                if start >= len(new):
                    gone.append(f"{name}@{start:012}")
                elif (piece := new[start : start + PIECE]) != old[start : start + PIECE]:
                    put[f"{name}@{start:012}"] = piece
        playing = fetch('SELECT 1 FROM companion_game WHERE NOT "over" LIMIT 1')
        return {"put": put, "gone": gone, "playing": bool(playing)}

    def commit(self) -> None:
        self.stored = self.offered

    def roll_back(self) -> None:
        connection.close()
        for name in self._files():
            (self.folder / name).unlink()
        for name, content in self.stored.items():
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).write_bytes(content)

    def _files(self) -> list[str]:
        return [_DATABASE, *(f"backups/{copy.name}" for copy in self.folder.glob("backups/*"))]
