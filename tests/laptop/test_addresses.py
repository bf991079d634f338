"""Which address phones are given, and what the laptop's own page says."""

import pytest
from django.test import Client

from companion.machine import own_addresses
from tests.adapters import HALL, HOME
from tests.rules.topgun.sorties import Sortie

pytestmark = pytest.mark.django_db
WINDOWS_WIFI = ("Wi-Fi", "10.0.0.7", "Intel(R) Wi-Fi 6 AX201 160MHz")
DOCKER = ("docker0", "172.17.0.1")


def at(host):
    return Client(headers={"Host": f"{host}:8000"})


@pytest.mark.parametrize(
    "unlikely",
    [
        ("vEthernet (WSL)", "192.168.80.1", "Hyper-V Virtual Ethernet Adapter"),
        ("Ethernet 2", "192.168.56.1", "VirtualBox Host-Only Ethernet Adapter"),
        ("Ethernet 3", "192.168.17.1", "VMware Virtual Ethernet Adapter for VMnet8"),
        ("Local Area Connection", "192.168.255.6", "TAP-Windows Adapter V9"),
        ("Local Area Connection* 2", "192.168.137.1", "Microsoft Wi-Fi Direct Virtual Adapter #2"),
        ("Ethernet", "169.254.3.4", "Realtek PCIe GbE Family Controller"),
        ("bridge100", "192.168.64.1"),
        ("utun4", "192.168.200.2"),
        ("virbr0", "192.168.122.1"),
        ("vboxnet0", "192.168.56.1"),
        ("tailscale0", "100.64.0.2"),
    ],
    ids=lambda each: each[-1] if len(each) == 3 else each[0],
)
@pytest.mark.parametrize("wifi", [WINDOWS_WIFI, HALL], ids=["windows", "posix"])
def test_the_real_network_comes_before_any_other_adapter(join, unlikely, wifi):
    join(unlikely, wifi)
    assert own_addresses() == ["10.0.0.7", unlikely[1], "127.0.0.1"]


@pytest.mark.parametrize(
    "hotspot",
    [("bridge100", "192.168.2.1"), ("Local Area Connection* 2", "192.168.137.1", "Microsoft Wi-Fi Direct Virtual")],
)
def test_the_laptops_own_hotspot_serves_when_it_has_no_other_network(join, hotspot):
    join(DOCKER, hotspot)
    assert f'"address">http://{hotspot[1]}:8000/' in at("127.0.0.1").get("/").text


@pytest.mark.parametrize(("host", "path"), [("127.0.0.1", "/"), ("localhost", "/"), ("10.0.0.7", "/connect/")])
def test_the_page_shows_the_code_the_other_addresses_and_what_to_try(join, host, path):
    join(("vEthernet (WSL)", "192.168.80.1", "Hyper-V Virtual Ethernet Adapter"), WINDOWS_WIFI)
    page = at(host).get(path).text
    assert '"address">http://10.0.0.7:8000/' in page
    assert page.count('aria-label="QR code"') == 2
    assert "http://192.168.80.1:8000/" in page
    assert "vEthernet (WSL), probably virtual" in page
    for advice in ("firewall", "Wi-Fi as Public", "Android leaves Wi-Fi", "Control Centre", "lid open"):
        assert advice in page


def test_a_phones_home_page_is_spared_all_that(join):
    join(HALL)
    page = at("10.0.0.7").get("/").text
    assert "Start a game" in page
    assert "firewall" not in page


def test_a_network_joined_after_starting_works_and_goes_into_the_codes(join):
    play, laptop = Sortie("mission-1", phones=1), at("127.0.0.1")
    assert "on no network" in laptop.get("/").text
    assert 'QR code"' not in laptop.get("/").text
    assert at("10.0.0.7").get("/").status_code == 400
    for network in (HOME, HALL):
        join(network)
        assert at(network[1]).get("/").status_code == 200
        assert f"http://{network[1]}:8000{play.url}" in laptop.get(f"{play.url}players/").text


def test_with_only_a_virtual_adapter_the_page_doubts_it_but_offers_it(join):
    join(DOCKER)
    page = at("127.0.0.1").get("/").text
    assert "on no network" in page
    assert "http://172.17.0.1:8000/" in page
    assert "on no network" not in at("172.17.0.1").get("/connect/").text


@pytest.mark.parametrize("host", ["10.0.0.8", "elsewhere.test", "10.0.0.7.elsewhere.test", "not a host"])
def test_a_host_that_is_not_the_laptops_is_still_refused(join, host):
    join(HALL)
    refused = at(host).get("/")
    assert (refused.status_code, "QR code on the laptop" in refused.text) == (400, True)


def test_a_phone_passes_on_the_address_that_worked_for_it(join):
    join(HOME, ("en1", "10.0.0.7"))
    play = Sortie("mission-1", phones=1)
    assert f"http://10.0.0.7:8000{play.url}" in at("10.0.0.7").get(f"{play.url}players/").text


@pytest.mark.parametrize("url", ["http://club.test", "https://club.test"])
def test_behind_a_proxy_loopback_is_shown_no_inner_address_and_granted_nothing(join, settings, url):
    join(HALL, DOCKER)
    settings.KNEEBOARD_URL, settings.BEHIND_HTTPS = url, url.startswith("https")
    visitor = at("127.0.0.1")
    for path in ("/", "/connect/"):
        page = visitor.get(path).text
        assert f'"address">{url}/' in page
        assert not any(secret in page for secret in ("10.0.0.7", "172.17", "docker0", "invitation"))
    assert visitor.get("/club/backup/").url.startswith("/club/sign-in/")
    assert visitor.post("/club/free-seats/").status_code == 403


@pytest.mark.parametrize(
    ("url", "warning"),
    [("http://192.168.1.5:8000", "not one of the laptop's addresses"), ("http://127.0.0.1:8000", "cannot reach")],
)
def test_a_given_address_that_phones_cannot_use_is_pointed_out(join, settings, url, warning):
    join(HALL)
    settings.KNEEBOARD_URL = url
    assert warning in at("127.0.0.1").get("/").text
    settings.KNEEBOARD_URL = "http://10.0.0.7:8000"
    assert warning not in at("127.0.0.1").get("/").text
