"""What the browser's worker calls: requests go in, and answers and changes to be stored come out."""

import io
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

# Files are stored in pieces, so that an action stores little more than it changed.
PIECE = 16 * 1024
# The header of an SQLite file counts its changes.
_HEADER = 100
NOT_STORED = "This phone could not store that, so nothing was changed. It may be full: free some space."
Pieces = dict[str, bytes]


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

    def __init__(self, stored: Pieces) -> None:
        self.folder = Path(settings.KNEEBOARD_DATA)
        self.database = self.folder / "kneeboard.sqlite3"
        self.stored = self.offered = {key: bytes(piece) for key, piece in stored.items()}
        if stored:
            self.roll_back()

    def changes(self) -> dict[str, Any] | None:
        """What must be stored before the last request is answered, if anything. Call `commit` once it is."""
        with self.database.open("rb") as file:
            if file.read(_HEADER) == self.stored.get(_key(self.database.name, 0), b"")[:_HEADER]:
                return None
        self.offered = {}
        for path in self._files():
            content, name = path.read_bytes(), path.relative_to(self.folder).as_posix()
            for start in range(0, len(content), PIECE):
                self.offered[_key(name, start)] = content[start : start + PIECE]
        return {
            "put": {key: piece for key, piece in self.offered.items() if self.stored.get(key) != piece},
            "gone": [key for key in self.stored if key not in self.offered],
            "playing": bool(fetch('SELECT 1 FROM companion_game WHERE NOT "over" LIMIT 1')),
        }

    def commit(self) -> None:
        self.stored = self.offered

    def roll_back(self) -> None:
        connection.close()
        for path in self._files():
            path.unlink()
        for key, piece in sorted(self.stored.items()):
            path = self.folder / key.partition("@")[0]
            path.parent.mkdir(exist_ok=True)
            with path.open("ab") as file:
                file.write(piece)

    def _files(self) -> list[Path]:
        return [self.database, *self.folder.glob("backups/*")]


def _key(name: str, start: int) -> str:
    return f"{name}@{start:012}"
