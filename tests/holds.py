"""Held polls on a real server whose holds never run out, so that only news can end one and no test depends on time."""

import json
import select
import sys
from http.client import HTTPConnection

from tests.servers import Server

_PATIENT_KNEEBOARD = """
import os, django
os.environ["DJANGO_SETTINGS_MODULE"] = "companion.settings"
django.setup()
from companion.__main__ import main
from companion.play import presence
from companion.server import holding
holding.LONGEST_HOLD = presence.AWAY_AFTER = 3600
main()
"""


def patient_server(data, **env):
    return Server(data, command=[sys.executable, "-c", _PATIENT_KNEEBOARD], **env)


class HeldPoll:
    def __init__(self, visitor, game):
        self.visitor, self.address = visitor, f"{game}poll/"
        known = visitor.get(self.address).text
        self.known = json.loads(known)
        cookies = "; ".join(f"{name}={cookie.coded_value}" for name, cookie in visitor.cookies.items())
        self.connection = HTTPConnection("127.0.0.1", visitor.server.port, timeout=120)
        self.connection.request("GET", self.address, headers={"Cookie": cookies, "Kneeboard-Known": known})
        assert self.is_held()

    def is_held(self):
        # Polls queue together, so by the time that two later ones are answered, this one would have been.
        for _ in range(2):
            self.visitor.get(self.address)
        readable, _, _ = select.select([self.connection.sock], [], [], 0)
        return not readable

    def answer(self):
        try:
            return json.load(self.connection.getresponse())
        finally:
            self.connection.close()
