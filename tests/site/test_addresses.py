"""The port that the site takes, and the address that its QR codes carry. Adapters are mocked."""

import errno
import socket
from types import SimpleNamespace

import pytest
from django.test import Client

from jarnac_site.serving import address
from tests.day import Day, refused
from tests.programs import free_port
from tournaments.web import network

DESK = {"HTTP_HOST": "localhost:8000"}
IMPOSSIBLE = "192.168.1", "192.168.1.500", "0.0.0.0", "127.0.0.1"
CHOOSE = "/desk/t/open/hall/phone/address/"


@pytest.fixture
def plug(settings, tmp_path, monkeypatch):
    """Give the laptop adapters: (name, address), with "unplugged" after it if so."""
    settings.DATA_DIR, settings.JARNAC_LISTENING_ON = tmp_path, "0.0.0.0"

    def plug(*adapters):
        found = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip, *_ in adapters]
        states = {name: SimpleNamespace(isup=not unplugged) for name, _ip, *unplugged in adapters}
        addresses = {name: [SimpleNamespace(address=ip)] for name, ip, *_ in adapters}
        monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: found)
        monkeypatch.setattr(network.psutil, "net_if_stats", lambda: states)
        monkeypatch.setattr(network.psutil, "net_if_addrs", lambda: addresses)
        network._adapters_at.cache_clear()

    yield plug
    network._adapters_at.cache_clear()


def answers_to(name):
    return Client().get("/signin/", HTTP_HOST=f"{name}:8000").status_code == 200


@pytest.mark.django_db
def test_the_site_answers_only_to_the_names_that_the_laptop_has_now(plug, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Portable.home")
    plug(("wlan0", "192.168.1.7"))
    assert all(map(answers_to, ("192.168.1.7", "PORTABLE.local.", "portable", "localhost", "[::1]")))
    plug(("wlan0", "192.168.1.8"))
    assert not any(map(answers_to, ("192.168.1.7", "portable.example", "*", "localhost@elsewhere")))
    refusal = Client().get("/", headers={"Host": "elsewhere.example", "Accept-Language": "en"})
    assert (answers_to("192.168.1.8"), refusal.status_code, "JARNAC_URL" in refusal.text) == (True, 400, True)


def codes_lead_to(organiser):
    """The one address of the poster and the projector."""
    poster = organiser.get("/desk/t/open/hall/print/poster/", **DESK).context["address"]
    assert poster.removeprefix("http://") in Client().get("/t/open/screen/", **DESK).text
    return poster.removesuffix("/t/open/")


@pytest.mark.parametrize(
    "other",
    [
        ("Realtek PCIe GbE Family Controller", "192.168.0.5", "unplugged"),
        ("Killer Wireless", "192.168.0.5", "unplugged"),
        ("vEthernet (WSL)", "192.168.0.1"),
        ("Ethernet 2", "192.168.56.1"),
        ("docker0", "172.17.0.1"),
        ("eth0", "169.254.3.4"),
        ("lo", "127.0.0.1"),
    ],
)
def test_an_adapter_that_no_phone_is_on_comes_after_the_halls(plug, other):
    plug(other, ("en0", "10.0.0.7"))
    assert network.own_addresses()[0] == "10.0.0.7"


@pytest.mark.django_db
def test_the_site_and_its_qr_codes_follow_the_laptops_new_address(organiser, plug):
    Day(2)
    for ip in ("192.0.2.7", "192.0.2.8"):
        plug(("wlan0", ip))
        assert (codes_lead_to(organiser), answers_to(ip)) == (f"http://{ip}:8000", True)


@pytest.mark.django_db
def test_a_chosen_adapter_holds_while_the_laptop_has_it(organiser, plug):
    Day(2)
    plug(("wlan0", "192.168.1.7"), ("eth0", "10.0.0.7"))
    assert codes_lead_to(organiser) == "http://192.168.1.7:8000"
    organiser.post(CHOOSE, {"address": "10.0.0.7"}, **DESK)
    assert codes_lead_to(organiser) == "http://10.0.0.7:8000"
    plug(("wlan0", "192.168.1.8"))
    assert codes_lead_to(organiser) == "http://192.168.1.8:8000"


@pytest.mark.django_db
def test_a_typed_address_is_checked_answered_to_and_can_be_given_up(organiser, plug):
    Day(2)
    plug(("wlan0", "192.168.1.7"))
    for wrong in ("", "localhost", "a b", "https://x.org", "x.lan/path", "x.lan:99999", "<b>", *IMPOSSIBLE):
        page = organiser.post(CHOOSE, {"address": "typed", "typed": wrong}, **DESK)
        assert "an address that a phone can reach" in page.text
    organiser.post(CHOOSE, {"typed": "Jarnac.lan"}, **DESK)
    assert (codes_lead_to(organiser), answers_to("jarnac.lan")) == ("http://jarnac.lan:8000", True)
    organiser.post(CHOOSE, {"address": "", "typed": "http://jarnac.lan:8000"}, **DESK)
    assert codes_lead_to(organiser) == "http://192.168.1.7:8000"


@pytest.mark.django_db
def test_a_hosted_sites_address_is_not_an_organisers_to_choose(organiser, plug, settings):
    Day(2)
    settings.JARNAC_URL = "http://club.example"
    assert "JARNAC_URL" in organiser.post(CHOOSE, {"typed": "other.example"}, follow=True).text
    assert network.chosen_address() == ""


@pytest.mark.django_db
def test_the_desk_is_told_once_the_printed_codes_lead_elsewhere(organiser, plug):
    def is_warned():
        return "lead to http://192.0.2.7:8000, but" in organiser.get("/desk/t/open/players/", **DESK).text

    day = Day(2)
    plug(("wlan0", "192.0.2.7"))
    codes_lead_to(organiser)
    plug(("wlan0", "192.168.1.7"), ("eth0", "192.0.2.7"))
    assert not is_warned()
    plug(("wlan0", "192.168.1.7"))
    day.open_round()
    assert organiser.get("/desk/t/open/hall/print/scoresheets/", **DESK).status_code == 200
    assert is_warned()
    plug(("wlan0", "192.0.2.7", "unplugged"))
    assert "on no network" in organiser.get("/desk/t/open/players/", **DESK).text
    plug(("wlan0", "192.168.1.7"))
    codes_lead_to(organiser)
    assert not is_warned()


@pytest.mark.django_db
def test_the_desk_sees_when_a_phone_has_got_through(organiser):
    Day()
    test = organiser.get("/desk/t/open/hall/phone/").context["address"]
    for visitor, has_got_through in (("127.0.0.1", False), ("192.0.2.9", True)):
        Client().get(test, REMOTE_ADDR=visitor)
        assert organiser.get("/desk/t/open/hall/phone/").context["has_got_through"] is has_got_through


@pytest.mark.parametrize("code", [address.RESERVED_BY_WINDOWS, errno.EACCES])
def test_ports_that_the_system_reserves_are_passed_over(monkeypatch, code):
    def create_server(place, **_options):
        if 7950 <= place[1] < 8050:
            raise OSError(code, "forbidden")
        return SimpleNamespace(close=lambda: None)

    monkeypatch.setattr(socket, "create_server", create_server)
    assert address.choose_port("127.0.0.1", None) == 8200
    with refused("port-taken", "reserved by the system"):
        address.choose_port("127.0.0.1", 8000)


@pytest.mark.parametrize(
    ("host", "held"), [("0.0.0.0", "127.0.0.1"), ("0.0.0.0", "127.0.0.2"), ("127.0.0.1", "127.0.0.1")]
)
def test_a_port_is_not_shared_even_where_the_system_would_let_it(monkeypatch, host, held):
    """Linux refuses such a bind by itself, so it is granted here as Windows and macOS grant it."""
    create_server = socket.create_server

    def lenient(place, **options):
        return SimpleNamespace(close=lambda: None) if place[0] == host else create_server(place, **options)

    with create_server((held, 0)) as other_program:
        taken, free = other_program.getsockname()[1], free_port()
        monkeypatch.setattr(socket, "create_server", lenient)
        monkeypatch.setattr(address, "hall_addresses", lambda: ["127.0.0.2"])
        monkeypatch.setattr(address, "USUAL_PORTS", [taken, free])
        assert address.choose_port(host, None) == free
        with refused("port-taken", "another program"):
            address.choose_port(host, taken)
