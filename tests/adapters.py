"""Made-up network adapters, as ifaddr gives them. Nothing ever connects to their addresses.

`python -m tests.adapters` serves as a laptop would that has those in `adapters.json` in its data folder. It believes
that it listens everywhere, but listens on loopback alone, and asks no desktop to stay awake.
"""

import json
import os
import socket
import sys
from pathlib import Path

import ifaddr

from tests.servers import Server

LOOPBACK = ("lo", "127.0.0.1")
HOME, HALL = ("en0", "192.168.1.5"), ("en0", "10.0.0.7")


def adapter(name, address, description=None):
    """With a description it is one of Windows's, whose own name is a GUID."""
    own_name = "{4D36E972-E325-11CE-BFC1-08002BE10318}" if description else name
    addresses = [ifaddr.IP(("fe80::1", 0, 1), 64, name), ifaddr.IP(address, 24, name)]
    return ifaddr.Adapter(own_name, description or name, addresses)


def join(data, *adapters):
    """Put the laptop that serves this data folder on just these networks."""
    (data / "adapters.new").write_text(json.dumps([LOOPBACK, *adapters]))
    (data / "adapters.new").replace(data / "adapters.json")


def laptop(data, *adapters):
    join(data, *adapters)
    return Server(data, command=[sys.executable, "-m", __name__], KNEEBOARD_URL="", WAKEPY_FAKE_SUCCESS="1")


def main():
    from companion.__main__ import run

    listed = Path(os.environ["KNEEBOARD_DATA"]) / "adapters.json"
    ifaddr.get_adapters = lambda: [adapter(*each) for each in json.loads(listed.read_text())]
    create_server = socket.create_server
    socket.create_server = lambda address, **options: create_server(("127.0.0.1", address[1]), **options)
    run([*sys.argv[1:], "--host", "0.0.0.0"])


if __name__ == "__main__":
    main()
