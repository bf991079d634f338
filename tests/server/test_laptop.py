"""Starting on a laptop: its browser, its open files, and its networks."""

import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from companion.management.commands import serve
from tests.adapters import HALL, HOME, join, laptop
from tests.servers import KNEEBOARD, ROOT, Server, environment, free_port
from tests.visitors import Visitor

posix_only = pytest.mark.skipif(os.name != "posix", reason="uses a terminal or ulimit")
# It fetches the page and then stays open, as a browser does, until Kneeboard has gone.
BROWSER = """#!{python}
import http.client, os, pathlib, sys, time, urllib.parse
page = http.client.HTTPConnection("127.0.0.1", urllib.parse.urlsplit(sys.argv[1]).port)
page.request("GET", "/")
answer = page.getresponse()
answer.read()
seen = f"{{sys.argv[1]}} {{answer.status}} {{os.isatty(0) or os.isatty(1)}} {{os.environ.get('TERM')}}"
pathlib.Path(__file__).with_name("seen").write_text(seen)
page.sock.recv(1)
"""


@posix_only
def test_the_browser_is_opened_at_loopback_and_holds_nothing_up(data):
    import pty

    browser, seen, port = data / "browser", data / "seen", free_port()
    browser.write_text(BROWSER.format(python=sys.executable))
    browser.chmod(0o700)
    join(data, HALL)
    desktop = {"BROWSER": str(browser), "TERM": "xterm", "DISPLAY": "", "WAYLAND_DISPLAY": ""}
    ours, terminal = pty.openpty()
    command = [sys.executable, "-m", "tests.adapters", "--port", str(port)]
    env = environment(data, WAKEPY_FAKE_SUCCESS="1", **desktop)
    with subprocess.Popen(command, cwd=ROOT, env=env, stdin=terminal, stdout=terminal) as server:
        try:
            deadline = time.monotonic() + 90
            while not (seen.exists() and seen.read_text()):
                assert time.monotonic() < deadline, "the browser got no page"
                time.sleep(0.05)
        finally:
            server.terminate()
        assert server.wait(30) == 0
    os.close(ours)
    os.close(terminal)
    assert seen.read_text() == f"http://127.0.0.1:{port}/ 200 False None"


@pytest.mark.parametrize(
    ("host", "url", "opened"),
    [
        ("0.0.0.0", "http://club.test:8000", "http://127.0.0.1:8000"),
        ("::1", "", "http://[::1]:8000"),
        ("10.0.0.7", "", "http://10.0.0.7:8000"),
        ("127.0.0.1", "https://club.test", "https://club.test"),
    ],
)
def test_the_browser_gets_another_address_only_where_loopback_would_not_answer(settings, host, url, opened):
    settings.KNEEBOARD_URL, settings.BEHIND_HTTPS, settings.ALLOWED_HOSTS = url, url.startswith("https"), []
    assert serve._settle_addresses(host, 8000) == (url or opened, opened)


@pytest.mark.parametrize(("host", "both"), [("::", True), ("::1", False), ("0.0.0.0", False)])
def test_listening_on_all_of_ipv6_takes_the_phones_ipv4_too(monkeypatch, host, both):
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: True)
    monkeypatch.setattr(socket, "create_server", lambda address, **options: options)
    assert serve.Command().listen(host, 8000)["dualstack_ipv6"] is both


@posix_only
@pytest.mark.parametrize("limit", ["-Sn", "-n"], ids=["can be raised", "cannot be raised"])
def test_with_256_open_files_a_phone_is_answered_after_300_others(data, limit):
    limited = ["sh", "-c", f'ulimit {limit} 256 && exec "$@"', "sh", *KNEEBOARD]
    with Server(data, command=limited) as server, ExitStack() as still_open:
        for _ in range(300):
            phone = still_open.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=60))
            phone.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert phone.recv(4096).startswith(b"HTTP/1.1 200")
        assert Visitor(server).get("/").status == 200
    assert server.errors.read_text() == ""


def test_a_laptop_joins_a_network_after_starting_and_has_another_the_next_night(data):
    with laptop(data) as server:
        assert "on no network" in server.welcome
        assert "will stay awake" in server.welcome
        join(data, HOME)
        game = Visitor(server, {"Host": f"192.168.1.5:{server.port}"}).start_game()
        assert f"http://192.168.1.5:{server.port}{game}" in Visitor(server).get(f"{game}players/").text
    with laptop(data, HALL) as server:
        assert f"scan this or open http://10.0.0.7:{server.port}/" in server.welcome
        assert f"on this machine: {server.local}{server.invitation}" in server.welcome
        assert "free the seats taken at 192.168.1.5" in server.welcome
        assert "on no network" not in server.welcome
    assert server.errors.read_text() == ""
