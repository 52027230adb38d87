"""How many connections are opened to a host."""

import socket
from unittest.mock import Mock

import pytest

from publishing.hosts import ftp
from publishing.hosts.base import Destination, Hitch, HostTrouble, Transport
from publishing.hosts.connections import MOST_CONNECTIONS, Connections, connect

ASKS_FOR_THE_PASSWORD = "220 Ready\r\n331 Password required\r\n"


def test_a_cut_that_refused_a_connection_does_not_slow_the_rest_of_the_day():
    open_one = Mock(side_effect=[Mock(), *[HostTrouble(Hitch.UNREACHABLE)] * MOST_CONNECTIONS])
    connections = Connections(open_one)
    connections.each(range(10), Mock())
    connections.close()
    open_one.reset_mock(side_effect=True)
    connections.each(range(10), Mock())
    assert open_one.call_count == MOST_CONNECTIONS


@pytest.mark.parametrize(
    ("before", "refusal", "hitch"),
    [
        (
            ASKS_FOR_THE_PASSWORD,
            "530 Sorry, the maximum number of clients (2) for this user are already connected.",
            "crowded",
        ),
        (
            "",
            "530 Sorry, the maximum number of connections (2) for your host are already connected.",
            "crowded",
        ),
        ("", "421 There are too many connections from your internet address.", "crowded"),
        (ASKS_FOR_THE_PASSWORD, "530 Login incorrect.", "bad-password"),
        (ASKS_FOR_THE_PASSWORD, "530 Too many failed logins, disconnecting.", "bad-password"),
    ],
)
def test_a_host_with_no_connection_to_spare_has_not_refused_the_password(monkeypatch, before, refusal, hitch):
    ours, theirs = socket.socketpair()
    monkeypatch.setattr(ftp, "open_socket", lambda _destination: ours)
    theirs.sendall(f"{before}{refusal}\r\n".encode())
    with theirs, pytest.raises(HostTrouble) as raised:
        connect(Destination(Transport.FTP, "www", "127.0.0.1", user="club", password="secret"))
    assert raised.value.hitch == hitch
