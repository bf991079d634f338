"""A phone without a browser: one kept-alive connection, cookies, and compressed answers."""

import gzip
import json
import re
import secrets
import time
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlencode


class Handset:
    def __init__(self, port: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)
        self.cookies = {"csrftoken": secrets.token_hex(16)}
        self.seconds = 0.0
        self.location = ""

    def ask(self, path: str, data: dict[str, Any] | None = None, htmx: bool = False) -> str:
        """GET, or POST `data`, and return the answer's text. Raises unless it succeeds. Sets `seconds` to its time."""
        headers = {
            "Accept-Encoding": "gzip",
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "X-CSRFToken": self.cookies["csrftoken"],
            "Content-Type": "application/x-www-form-urlencoded",
        }
        if path.endswith("/poll/"):
            # As the table's own poll does.
            headers["Kneeboard-Revision"] = "any"
        if htmx:
            headers["HX-Request"] = "true"
        began = time.perf_counter()
        self.connection.request("GET" if data is None else "POST", path, data and urlencode(data), headers)
        response = self.connection.getresponse()
        body = response.read()
        self.seconds = time.perf_counter() - began
        self.location = response.getheader("Location", "")
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.update(re.findall(r"^([^=]+)=([^;]*)", cookie))
        if response.status >= 400:
            raise RuntimeError(f"{response.status} from {path}")
        return (gzip.decompress(body) if response.getheader("Content-Encoding") else body).decode(errors="replace")

    def act(self, game: str, action: str, **data: Any) -> None:
        if 'id="board"' not in self.ask(f"{game}do/{action}/", {"key": secrets.token_hex(16), **data}, htmx=True):
            raise RuntimeError(f"{action} was not done")

    def version(self, game: str) -> int:
        return int(json.loads(self.ask(f"{game}poll/"))["version"])

    def start(self, mission: str, **choices: Any) -> str:
        """Start a Top Gun game, and return its address."""
        self.ask(f"/new/topgun/{mission}/", {"do": "start", **choices})
        return self.location


def percentile_95(samples: list[float]) -> float:
    return sorted(samples)[int(0.95 * (len(samples) - 1))]
