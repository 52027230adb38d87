import re

import pytest

from tests.laptop import SiteSession
from tests.windows.wine import prepared, scores_in

pytestmark = pytest.mark.windows


def test_a_first_start_installs_the_pins_serves_the_downloads_data_and_stops_with_a_backup(laptop):
    copy = prepared("JARNAC_WINDOWS_COPY")
    laptop.starter = [prepared("JARNAC_WINDOWS_PYTHON"), copy / "run.py", "serve"]
    laptop.variables["PIP_COMPILE"] = "no"
    with laptop.serving() as window:
        assert "Player 8" in SiteSession(laptop.address).page("/t/open/pairings/").text
        assert "Player 8" in SiteSession(laptop.address).page("/t/open/export/players.csv").text
        assert laptop.has_a_helper()
        assert laptop.desk.score(laptop.desk.games()[0], 301, 250).ok
        # For longer than `subprocess` would wait.
        with laptop.phone_gone_in_mid_send():
            assert window.do("Ctrl+C") == 0
    assert [scores_in(backup) for backup in (laptop.folder / "backups").iterdir()] == [[301]]

    pins = re.findall(r"^([\w-]+)==(\S+)", (copy / "constraints.txt").read_text(), re.MULTILINE)
    installed = {path.stem.lower() for path in copy.glob(".venv/Lib/site-packages/*.dist-info")}
    unpinned = installed - {f"{name.replace('-', '_')}-{version}" for name, version in pins}
    assert [name.partition("-")[0] for name in unpinned] == ["pip"]
