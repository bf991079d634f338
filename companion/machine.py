"""What the settings need to know about this machine: its data folder, secret key and network addresses."""

import os
import secrets
import socket
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs
from django.core.files import locks

from companion.laptop.networks import own_networks


def data_folder() -> Path:
    folder = os.environ.get("KNEEBOARD_DATA") or platformdirs.user_data_dir("kneeboard", appauthor=False)
    return Path(folder).expanduser().resolve()


def secret_key(folder: Path) -> str:
    """Return the installation's own key, made on first use. Exits with a plain message if the folder cannot hold it."""
    path = folder / "secret-key"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Locked, so that processes that start together agree on one key.
        with open(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+", encoding="ascii") as file:
            locks.lock(file, locks.LOCK_EX)
            key = file.read().strip()
            if not key:
                key = secrets.token_urlsafe(50)
                file.write(key)
        return key
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise SystemExit(
            f"Kneeboard cannot use its data folder {folder}: {cause}. Set KNEEBOARD_DATA to a folder you can write to."
        ) from None


def postgres() -> dict[str, Any]:
    """Return the settings of the database that DATABASE_URL names."""
    try:
        database = dj_database_url.config(conn_max_age=600, conn_health_checks=True)
    except ValueError:
        database = {}
    if database.get("ENGINE") != "django.db.backends.postgresql":
        # The message never repeats the address, which holds a password.
        raise SystemExit("DATABASE_URL must look like postgres://user:password@host/database. Unset it for SQLite.")
    return {**database, "OPTIONS": {"connect_timeout": 10, **database.get("OPTIONS", {})}}


def own_addresses() -> list[str]:
    """Return this machine's IPv4 addresses, the likeliest for a hall's Wi-Fi first."""
    return [network.address for network in own_networks()] or ["127.0.0.1"]


def chosen_url() -> str:
    """Return KNEEBOARD_URL as scheme://host[:port], or an empty string if it is not set."""
    given = os.environ.get("KNEEBOARD_URL", "").strip()
    if not given:
        return ""
    try:
        parts = urlsplit(given if "://" in given else f"http://{given}")
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and parts.path in ("", "/")
    except ValueError:
        usable = False
    if not usable:
        raise SystemExit(
            f"KNEEBOARD_URL is {given!r}. It must be an address with no path, like http://192.168.1.5:8000."
        )
    return f"{parts.scheme}://{parts.netloc}"


def allowed_hosts(url: str) -> list[str]:
    name = socket.gethostname().lower()
    named = urlsplit(url).hostname or "localhost"
    bracketed = f"[{named}]" if ":" in named else named
    return ["localhost", "127.0.0.1", "[::1]", name, f"{name}.local", bracketed, *own_addresses()]
