"""The download has all that it needs to reach a club's web host."""

import pytest

from tests.programs import wait_for
from tests.publishing.laptop_online import go_online, online
from tests.publishing.web_host import web_host
from tests.windows.wine import PATIENCE, windows_path

pytestmark = pytest.mark.windows


def test_the_site_publishes_by_sftp_and_then_by_ftps(laptop):
    with web_host() as host:
        laptop.variables["SSL_CERT_FILE"] = windows_path(host.certificate)
        with laptop.serving() as window:
            owner = laptop.owner(window)

            def publishes(transport, game, score):
                go_online(owner, host, transport)
                assert laptop.desk.score(game, score, 250).ok
                wait_for(lambda: f"{score}–250" in online(host, "t/open/pairings.html"), PATIENCE)

            first, second, *_others = laptop.desk.games()
            publishes("sftp", first, 301)
            host.stop("sshd")
            publishes("ftps", second, 302)
