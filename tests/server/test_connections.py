"""What phones do to connections, on a real server with small limits."""

import socket
import sys
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import psutil
import pytest

from tests.servers import Server
from tests.visitors import Visitor

_SMALL_KNEEBOARD = """
import os, selectors, django
os.environ["DJANGO_SETTINGS_MODULE"] = "companion.settings"
django.setup()
from companion.__main__ import main
from companion.management.commands import serve
serve.MOST_CONNECTIONS = 10

class WindowsSelector(selectors.SelectSelector):
    def select(self, timeout=None):
        # Two are the listening socket and the loop's own.
        if len(self._readers) > serve.MOST_CONNECTIONS + 2:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)

selectors.DefaultSelector = WindowsSelector
main()
"""


@pytest.fixture(scope="module")
def server(new_data):
    with Server(new_data(), command=[sys.executable, "-c", _SMALL_KNEEBOARD]) as server:
        yield server
    assert server.errors.read_text() == ""


def first_line(server, request):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as line:
        # The refusal may come, and the connection close, before the request is all sent.
        with suppress(ConnectionError):
            line.sendall(request)
        return line.recv(200).partition(b"\r\n")[0]


def test_connections_left_open_make_way_for_new_ones(server):
    with ExitStack() as stack:
        phones = [stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port, timeout=60))) for _ in range(25)]
        for phone in phones:
            phone.request("GET", "/healthz")
            assert phone.getresponse().read() == b"ok"
        assert phones[0].sock.recv(1) == b""
        phones[-1].request("GET", "/healthz")
        assert phones[-1].getresponse().read() == b"ok"


def test_a_rush_of_connections_never_gives_select_more_than_it_can_wait_on(server):
    process = psutil.Process(server.process.pid)
    with ExitStack() as stack:
        # Held still, the server finds them all waiting at once.
        process.suspend()
        try:
            lines = [stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 60)) for _ in range(50)]
        finally:
            process.resume()
        assert lines[-1].recv(1) == b""
        lines[0].sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert lines[0].recv(200).startswith(b"HTTP/1.1 200")
        # Each is seen to close, so that the next test finds room.
        for line in lines:
            line.shutdown(socket.SHUT_WR)
            while line.recv(200):
                pass


def test_headers_without_end_are_refused(server):
    endless = b"GET / HTTP/1.1\r\nHost: localhost\r\nCookie: " + b"x" * 300_000
    assert first_line(server, endless) == b"HTTP/1.1 400 Bad Request"


def test_too_large_an_upload_is_refused_before_it_is_sent(server):
    head = b"POST /club/backups/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 300000000\r\n\r\n"
    assert first_line(server, head).startswith(b"HTTP/1.1 413")


def test_an_address_that_is_not_escaped_is_no_fault_of_the_server(server):
    for address in ("/campaigns/?q=Zoë", "/games/Zoë/", "/games/%ff/"):
        answer = first_line(server, f"GET {address} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        assert answer.split()[1] in (b"200", b"400", b"404")


def test_a_form_sent_in_chunks_is_read_whole(server):
    phone = Visitor(server)
    phone.get("/")
    token = phone.cookies["csrftoken"].value
    headers = {"Cookie": f"csrftoken={token}", "Content-Type": "application/x-www-form-urlencoded"}
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as line:
        line.request("POST", "/join/", iter([b"code=QQ", f"QQQ&csrfmiddlewaretoken={token}".encode()]), headers)
        assert 'value="QQQQQ"' in line.getresponse().read().decode()
