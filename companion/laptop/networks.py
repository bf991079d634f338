"""The networks that this machine is on. They are read from its interfaces: no other host is asked."""

import ipaddress
import re
from typing import NamedTuple

import ifaddr

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1", "[::1]")
# Linux and macOS name an adapter by its kind. Windows names it by a GUID, and describes it in words.
_VIRTUAL_NAME = re.compile(r"docker|br-|veth|virbr|lx[cd]br|podman|cni|vmnet|vmenet|vboxnet|vnic|u?tun|tap|wg|zt|feth")
_VIRTUAL_WORDS = re.compile(
    r"virtual|vethernet|hyper-v|vmware|vpn|tunnel|tap-|wintun|wireguard|tailscale|zerotier|hamachi|nordlynx"
    r"|anyconnect|loopback|bluetooth"
)
# These carry the machine's own hotspot. On macOS they carry virtual machines too, so they come after real networks.
_SHARING = re.compile(r"bridge1\d\d|wi-fi direct|hosted network")


class Network(NamedTuple):
    """This machine's address on one network."""

    address: str
    adapter: str
    virtual: bool
    sharing: bool

    @property
    def reachable(self) -> bool:
        """Whether any other device could use it. An adapter with no network makes up a link-local address."""
        parsed = ipaddress.ip_address(self.address)
        return not (parsed.is_loopback or parsed.is_link_local)


def own_networks() -> list[Network]:
    """Return this machine's IPv4 networks as they are now, the likeliest to be a hall's Wi-Fi first."""
    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        # A sandbox may have no interfaces to list.
        return []
    found = [
        _network(ip.ip, ip.nice_name, adapter.nice_name)
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    return sorted(found, key=_drawbacks)


def on_a_network(networks: list[Network]) -> bool:
    return any(network.reachable and not network.virtual for network in networks)


def _network(address: str, name: str, description: str) -> Network:
    words = f"{name} {description}".lower()
    sharing = bool(_SHARING.search(words))
    virtual = bool(_VIRTUAL_NAME.match(description) or _VIRTUAL_WORDS.search(words))
    return Network(address=address, adapter=name, virtual=virtual and not sharing, sharing=sharing)


def _drawbacks(network: Network) -> tuple[bool, ...]:
    """Return which reasons there are to think that phones cannot reach the address, the strongest first."""
    loopback = ipaddress.ip_address(network.address).is_loopback
    usual_for_wifi = network.address.startswith("192.168.")
    return loopback, not network.reachable, network.virtual, network.sharing, not usual_for_wifi


def is_network_address(host: str) -> bool:
    """Return whether a host is a numeric address on a network, and so not a name or a machine's address for itself."""
    try:
        return not ipaddress.IPv4Address(host).is_loopback
    except ValueError:
        return False
