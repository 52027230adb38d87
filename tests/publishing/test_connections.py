"""How many connections are opened to a host."""

from unittest.mock import Mock

from publishing.hosts.base import Hitch, HostTrouble
from publishing.hosts.connections import MOST_CONNECTIONS, Connections


def test_a_cut_that_refused_a_connection_does_not_slow_the_rest_of_the_day():
    open_one = Mock(side_effect=[Mock(), *[HostTrouble(Hitch.UNREACHABLE)] * MOST_CONNECTIONS])
    connections = Connections(open_one)
    connections.each(range(10), Mock())
    connections.close()
    open_one.reset_mock(side_effect=True)
    connections.each(range(10), Mock())
    assert open_one.call_count == MOST_CONNECTIONS
