"""A phone with no browser: cookies and forms over plain HTTP to a test's own server."""

import secrets
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode


class Visitor:
    """Follows no redirect. Setting `server` moves it to another process, as a load balancer would."""

    def __init__(self, server, headers=None):
        self.server, self.headers, self.cookies = server, headers or {}, SimpleCookie()

    def get(self, path, headers=None):
        return self._ask("GET", path, None, headers or {})

    @property
    def token(self):
        if "csrftoken" not in self.cookies:
            self.get("/")
        return self.cookies["csrftoken"].value

    def post(self, path, **fields):
        return self.send(path, urlencode({"csrfmiddlewaretoken": self.token, **fields}))

    def send(self, path, body):
        return self._ask("POST", path, body, {"Content-Type": "application/x-www-form-urlencoded"})

    def _ask(self, method, path, body, headers):
        cookies = "; ".join(f"{name}={cookie.coded_value}" for name, cookie in self.cookies.items())
        connection = HTTPConnection("127.0.0.1", self.server.port, timeout=120)
        try:
            connection.request(method, path, body, {"Cookie": cookies, **self.headers, **headers})
            response = connection.getresponse()
            response.body = response.read()
        finally:
            connection.close()
        response.text = response.body.decode(errors="replace")
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return response

    def become_organiser(self):
        assert self.post(self.server.invitation, username="Ada", password="tailhook 42").status == 302
        return self

    def start_game(self, mission="mission-1", **options):
        """The address of a new game of Top Gun, in which this phone is the host."""
        response = self.post(f"/new/topgun/{mission}/", **options)
        assert response.status == 302, response.text
        return response.headers["Location"]

    def score(self, game, key=None):
        """An action that can be taken any number of times, and that writes one score and one log entry."""
        return self.post(f"{game}do/adjust-score/", side="american", vp=1, key=key or secrets.token_hex(8))
