import errno
import logging
import signal
import socket
import sys
import threading
import time
from argparse import ArgumentTypeError
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from typing import Any

import segno
from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from django.db import DatabaseError, connection
from django.urls import reverse

from companion.club import backup, organisers
from companion.laptop.awake import staying_awake
from companion.laptop.browser import open_browser
from companion.laptop.networks import LOOPBACK_NAMES, on_a_network, own_networks
from companion.laptop.open_files import room_for_connections
from companion.ledger.staging import clear_leftovers
from companion.machine import own_addresses
from companion.management.base import ClubCommand
from companion.management.database import share_secret_key
from companion.play.stranded import stranded_seats
from companion.server.connections import LONGEST_STALL, Connection
from companion.server.front import Front
from companion.server.running import Server

EVERY_INTERFACE = "0.0.0.0"
# Each phone keeps a connection or two open.
MOST_CONNECTIONS = 4000
LARGEST_REQUEST = 256 * 1024 * 1024
BACKUP_CHECK_SECONDS = 600


def port_number(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5) or int(text) > 65535:
        raise ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)


def keep_backing_up() -> None:
    """Make each day's backup, and clear up after any import that was killed.

    It looks at the date every few minutes, since a laptop sleeps through any longer wait.
    """
    while True:
        try:
            backup.back_up_daily()
            clear_leftovers()
        except (OSError, DatabaseError) as error:
            logging.getLogger(__name__).error("Today's backup failed, and will be tried again: %s", error)
        connection.close()
        time.sleep(BACKUP_CHECK_SECONDS)


def _settle_addresses(host: str, port: int) -> tuple[str, str]:
    """Return the address for phones, and that for this machine's own browser."""
    if host in (EVERY_INTERFACE, "::", ""):
        # KNEEBOARD_URL may stay empty, so that pages follow the laptop from one network to the next.
        for_phones = settings.KNEEBOARD_URL or f"http://{own_addresses()[0]}:{port}"
        # Browsers trust loopback with downloads, and it never changes, so neither do its cookies.
        direct = f"http://127.0.0.1:{port}"
    else:
        name = f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS.append(name)
        direct = f"http://{name}:{port}"
        for_phones = settings.KNEEBOARD_URL = settings.KNEEBOARD_URL or direct
    return for_phones, for_phones if settings.BEHIND_HTTPS else direct


def _warnings() -> list[str]:
    warnings = []
    if not settings.KNEEBOARD_URL and not on_a_network(own_networks()):
        warnings.append("This machine seems to be on no network. Join one, and its own page will show a new QR code.")
    if lost := " and ".join(stranded_seats().addresses):
        warnings.append(f"The address has changed. An organiser must free the seats taken at {lost}, under Club.")
    return warnings


class Command(ClubCommand):
    help = "Serve Kneeboard to the phones on this network."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default=EVERY_INTERFACE, help="the address to listen on (default: all)")
        parser.add_argument("--port", type=port_number, default=8000, help="default: 8000; 0 picks a free one")
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser on this machine")

    def handle(self, *args: Any, host: str, port: int, no_browser: bool, **options: Any) -> None:
        listener = self.listen(host, port)
        phones_url, laptops_url = _settle_addresses(host, listener.getsockname()[1])
        share_secret_key()
        Connection.most_open = room_for_connections(MOST_CONNECTIONS)
        server = Server(Front(get_wsgi_application(), LARGEST_REQUEST), **self.server_options())
        # SIGINT too, since a process started in the background inherits it as ignored.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        with suppress(KeyboardInterrupt), ExitStack() as while_serving:
            notes = _warnings()
            # On loopback it serves no hall.
            if host not in LOOPBACK_NAMES:
                notes.append(while_serving.enter_context(staying_awake()))
            self.welcome(phones_url, laptops_url, notes)
            connection.close()  # each thread has its own, and this one needs no more
            threading.Thread(target=keep_backing_up, daemon=True).start()
            if not no_browser and sys.stdout.isatty():
                open_browser(f"{laptops_url}/")
            server.run([listener])

    def listen(self, host: str, port: int) -> socket.socket:
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            # The addresses given to phones are IPv4.
            both = host == "::" and socket.has_dualstack_ipv6()
            return socket.create_server((host, port), family=family, backlog=1024, dualstack_ipv6=both)
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                message = f"Port {port} is already in use. Is Kneeboard running? If not, try --port {port + 1}."
                raise CommandError(message) from None
            raise CommandError(f"Kneeboard cannot listen on {host} port {port}: {error}.") from None

    def server_options(self) -> dict[str, Any]:
        return {
            "http": Connection,
            # Windows' usual loop stops listening for good if a phone drops a connection that is being accepted.
            "loop": "asyncio:SelectorEventLoop",
            "ws": "none",
            "lifespan": "off",
            "interface": "asgi3",
            "log_config": None,
            "access_log": False,
            "proxy_headers": False,
            "headers": [("Server", "Kneeboard")],
            "timeout_keep_alive": LONGEST_STALL,
            # Long enough for a tap to finish, and no more.
            "timeout_graceful_shutdown": 1,
        }

    def welcome(self, url: str, laptops_url: str = "", notes: Iterable[str] = ()) -> None:
        self.stdout.write(f"Kneeboard is ready. On a phone on the same network, scan this or open {url}/")
        segno.make(f"{url}/", micro=False).terminal(compact=True, border=2)
        elsewhere = laptops_url not in ("", url)
        if elsewhere:
            self.stdout.write(f"On this machine, open {laptops_url}/ for what to try if a phone cannot connect.")
        if organisers.names():
            path = reverse("sign-in")
            self.stdout.write(f"Organisers sign in at {url}{path}")
        else:
            path = organisers.invite()
            self.stdout.write(f"To become the club's first organiser, open this link once: {url}{path}")
        if elsewhere:
            self.stdout.write(f"  or, on this machine: {laptops_url}{path}")
        for note in notes:
            self.stdout.write(note)
        self.stdout.write("Press Ctrl-C to stop. Everything is saved as you play.")
        self.stdout.flush()
