"""What the settings need to know about this machine: its data folder, secret key and network addresses."""

import ipaddress
import os
import secrets
import socket
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import ifaddr
import platformdirs
from django.core.files import locks


def data_folder() -> Path:
    return (
        Path(os.environ.get("KNEEBOARD_DATA") or platformdirs.user_data_dir("kneeboard", False)).expanduser().resolve()
    )


def secret_key(folder: Path) -> str:
    """The installation's own key, made on first use. Exits with a plain message if the folder cannot hold it."""
    path = folder / "secret-key"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Locked, so that processes that start together agree on one key.
        with open(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+", encoding="ascii") as file:
            locks.lock(file, locks.LOCK_EX)
            key = file.read().strip()
            if not key:
                file.write(key := secrets.token_urlsafe(50))
        return key
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise SystemExit(
            f"Kneeboard cannot use its data folder {folder}: {cause}. Set KNEEBOARD_DATA to a folder you can write to."
        ) from None


def postgres() -> dict[str, Any]:
    """The database that DATABASE_URL names. A message never repeats the address, which holds a password."""
    try:
        database = dj_database_url.config(conn_max_age=600, conn_health_checks=True)
    except ValueError:
        database = {}
    if database.get("ENGINE") != "django.db.backends.postgresql":
        raise SystemExit("DATABASE_URL must look like postgres://user:password@host/database. Unset it for SQLite.")
    return {**database, "OPTIONS": {"connect_timeout": 10, **database.get("OPTIONS", {})}}


def own_addresses() -> list[str]:
    """IPv4 addresses read from the interfaces, the likeliest for a hall's Wi-Fi first."""
    found = [
        (adapter.name.startswith(("docker", "br-", "veth", "virbr", "vmnet", "tun", "utun")), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]

    def rank(item: tuple[bool, str]) -> tuple[bool, ...]:
        virtual, address = item[0], ipaddress.ip_address(item[1])
        return address.is_loopback, address.is_link_local, virtual, not item[1].startswith("192.168.")

    return [address for _, address in sorted(found, key=rank)] or ["127.0.0.1"]


def chosen_url() -> str:
    """KNEEBOARD_URL as scheme://host[:port], or empty if it is not set."""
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
    return ["localhost", "[::1]", name, f"{name}.local", f"[{named}]" if ":" in named else named, *own_addresses()]
