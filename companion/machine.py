"""What the settings need to know about this machine: its data folder, secret key and network addresses."""

import ipaddress
import os
import secrets
import socket
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr
import platformdirs


def data_folder() -> Path:
    return (
        Path(os.environ.get("KNEEBOARD_DATA") or platformdirs.user_data_dir("kneeboard", False)).expanduser().resolve()
    )


def secret_key(folder: Path) -> str:
    """The installation's own key, made on first use. Exits with a plain message if the folder cannot hold it."""
    path = folder / "secret-key"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (path.exists() and path.read_text().strip()):
            # Written aside and then moved, so that another process starting now never reads half a key.
            with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
                draft.write(secrets.token_urlsafe(50))
            os.replace(draft.name, path)
        return path.read_text().strip()
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise SystemExit(
            f"Kneeboard cannot use its data folder {folder}: {cause}. Set KNEEBOARD_DATA to a folder you can write to."
        ) from None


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
