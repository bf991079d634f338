import errno
import logging
import signal
import socket
import sys
import threading
import time
import webbrowser
from argparse import ArgumentTypeError
from contextlib import suppress
from typing import Any

import segno
from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from django.db import DatabaseError, connection
from django.urls import reverse

from companion.club import backup, organisers
from companion.machine import own_addresses
from companion.management.base import ClubCommand
from companion.management.database import share_secret_key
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
    """Make each day's backup. It looks at the date every few minutes, since a laptop sleeps through any longer wait."""
    while True:
        try:
            backup.back_up_daily()
        except (OSError, DatabaseError) as error:
            logging.getLogger(__name__).error("Today's backup failed, and will be tried again: %s", error)
        connection.close()
        time.sleep(BACKUP_CHECK_SECONDS)


class Command(ClubCommand):
    help = "Serve Kneeboard to the phones on this network."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default=EVERY_INTERFACE, help="the address to listen on (default: all)")
        parser.add_argument("--port", type=port_number, default=8000, help="default: 8000; 0 picks a free one")
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser on this machine")

    def handle(self, *args: Any, host: str, port: int, no_browser: bool, **options: Any) -> None:
        listener = self.listen(host, port)
        everywhere = host in (EVERY_INTERFACE, "::", "")
        bracketed = f"[{host}]" if ":" in host else host
        name = own_addresses()[0] if everywhere else bracketed
        settings.ALLOWED_HOSTS.append(name)
        settings.KNEEBOARD_URL = settings.KNEEBOARD_URL or f"http://{name}:{listener.getsockname()[1]}"
        share_secret_key()
        Connection.most_open = MOST_CONNECTIONS
        server = Server(Front(get_wsgi_application(), LARGEST_REQUEST), **self.server_options())
        # SIGINT too, since a process started in the background inherits it as ignored.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            self.welcome(settings.KNEEBOARD_URL)
            connection.close()  # each thread has its own, and this one needs no more
            threading.Thread(target=keep_backing_up, daemon=True).start()
            if not no_browser and sys.stdout.isatty():
                webbrowser.open(settings.KNEEBOARD_URL)
            server.run([listener])

    def listen(self, host: str, port: int) -> socket.socket:
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            return socket.create_server((host, port), family=family, backlog=1024)
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                message = f"Port {port} is already in use. Is Kneeboard running? If not, try --port {port + 1}."
                raise CommandError(message) from None
            raise CommandError(f"Kneeboard cannot listen on {host} port {port}: {error}.") from None

    def server_options(self) -> dict[str, Any]:
        return {
            "http": Connection,
            "loop": "asyncio",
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

    def welcome(self, url: str) -> None:
        self.stdout.write(f"Kneeboard is ready. On a phone on the same network, scan this or open {url}/")
        segno.make(f"{url}/", micro=False).terminal(compact=True, border=2)
        if organisers.names():
            self.stdout.write(f"Organisers sign in at {url}{reverse('sign-in')}")
        else:
            self.stdout.write(f"To become the club's first organiser, open this link once: {url}{organisers.invite()}")
        self.stdout.write("Press Ctrl-C to stop. Everything is saved as you play.")
        self.stdout.flush()
