"""A phone without a browser: one kept-alive connection, cookies, and compressed answers."""

import gzip
import re
import secrets
import time
from http.client import HTTPConnection
from typing import Any, Self
from urllib.parse import urlencode

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart


class Handset:
    def __init__(self, port: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=600)
        self.cookies = {"csrftoken": secrets.token_hex(16)}
        self.seconds = 0.0
        self.location = ""

    def ask(self, path: str, data: dict[str, Any] | None = None, htmx: bool = False) -> str:
        """GET, or POST `data`, and return the answer's text. Raises unless it succeeds. Sets `seconds` to its time."""
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        if htmx:
            headers["HX-Request"] = "true"
        return self._send(path, None if data is None else urlencode(data).encode(), headers)

    def poll(self, game: str, known: str = "") -> str:
        """Return the answer to a poll such as the table makes. The server holds it while that would be `known`."""
        return self._send(f"{game}poll/", None, {"Kneeboard-Revision": "any", "Kneeboard-Known": known})

    def upload(self, path: str, name: str, content: bytes, **fields: str) -> str:
        body = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile(name, content), **fields})
        return self._send(path, body, {"Content-Type": MULTIPART_CONTENT})

    def _send(self, path: str, body: bytes | None, headers: dict[str, str]) -> str:
        headers = {
            "Accept-Encoding": "gzip",
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "X-CSRFToken": self.cookies["csrftoken"],
            **headers,
        }
        began = time.perf_counter()
        self.connection.request("GET" if body is None else "POST", path, body, headers)
        response = self.connection.getresponse()
        body = response.read()
        self.seconds = time.perf_counter() - began
        self.location = response.getheader("Location", "")
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.update(re.findall(r"^([^=]+)=([^;]*)", cookie))
        if response.status >= 400:
            raise RuntimeError(f"{response.status} from {path}")
        return (gzip.decompress(body) if response.getheader("Content-Encoding") else body).decode(errors="replace")

    def act(self, game: str, action: str, **data: Any) -> int:
        """Take an action, and return the version of the board that comes back."""
        answer = self.ask(f"{game}do/{action}/", {"key": secrets.token_hex(16), **data}, htmx=True)
        if not (version := re.search(r'id="board"\s+data-version="(\d+)"', answer)):
            raise RuntimeError(f"{action} was not done")
        return int(version[1])

    def become_organiser(self, invitation: str) -> Self:
        self.ask(invitation, {"username": "Benchmark", "password": "made-up password"})
        return self

    def start(self, mission: str, **choices: Any) -> str:
        """Start a Top Gun game, and return its address."""
        self.ask(f"/new/topgun/{mission}/", {"do": "start", **choices})
        return self.location


def percentile_95(samples: list[float]) -> float:
    return sorted(samples)[int(0.95 * (len(samples) - 1))]
