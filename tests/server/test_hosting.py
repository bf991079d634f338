import gzip
import logging
import re
import subprocess
import sys

from companion.logs import HideKeys
from tests.servers import ROOT, Server, environment
from tests.visitors import Visitor

HOSTED = {"KNEEBOARD_URL": "https://club.test", "KNEEBOARD_ORGANISERS_ONLY": "1"}
PROXIED = {"Host": "club.test", "Origin": "https://club.test", "X-Forwarded-Proto": "https"}


def test_behind_https_djangos_deployment_check_is_clean(data):
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    done = subprocess.run(command, cwd=ROOT, env=environment(data, **HOSTED), capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "System check identified no issues (0 silenced).\n"), done.stderr


def test_behind_a_proxy_only_organisers_start_games_and_anyone_joins(data):
    with Server(data, **HOSTED) as server:
        plain = Visitor(server, {"Host": "club.test"})
        assert (plain.get("/healthz").status, plain.get("/").headers["Location"]) == (200, "https://club.test/")
        player = Visitor(server, PROXIED | {"X-Forwarded-For": "192.0.2.1"})
        assert "Only an organiser can start" in player.post("/new/topgun/mission-1/").text

        organiser = Visitor(server, PROXIED | {"X-Forwarded-For": "192.0.2.2"}).become_organiser()
        game = organiser.start_game(phones="own")
        assert all(cookie["secure"] for cookie in organiser.cookies.values())
        assert player.post(f"{game}sit/", seat=2).status == 302
        assert "kneeboard-phone" in player.cookies

        guesses = [player.post("/club/sign-in/", username="Ada", password="guess").status for _ in range(5)]
        assert guesses[-1] == 429
        # Only the last address is the proxy's word, and a name with underscores is not its header at all.
        player.headers |= {"X-Forwarded-For": "192.0.2.9, 192.0.2.1", "X_Forwarded_For": "192.0.2.8"}
        assert player.post("/club/sign-in/", username="Ada", password="guess").status == 429
        assert organiser.post("/club/sign-in/", username="Ada", password="tailhook 42").status == 302


def test_static_files_are_compressed_and_cached_under_versioned_addresses(data):
    with Server(data) as server:
        phone = Visitor(server)
        addresses = re.findall(r'"(/static/[^"]+\.(?:css|js)\?v=\w+)"', phone.get("/").text)
        assert len(addresses) >= 4
        for address in addresses:
            packed = phone.get(address, {"Accept-Encoding": "gzip"})
            assert gzip.decompress(packed.body) == phone.get(address).body
            assert "max-age=31536000" in packed.headers["Cache-Control"]


def test_a_key_in_a_traceback_is_hidden():
    error = ValueError("/seat/" + "5f" * 16)
    record = logging.makeLogRecord({"msg": "Failed", "exc_info": (ValueError, error, None)})
    assert HideKeys().format(record) == "Failed\nValueError: /seat/<key>"
