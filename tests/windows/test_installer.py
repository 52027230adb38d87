import pytest

from tests.programs import wait_for
from tests.windows.wine import LAUNCHER, PATIENCE, built, profile, scores_in

pytestmark = pytest.mark.windows

KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\jarnac-festival"
REFUSED = 2


def names_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def shortcuts():
    places = profile() / "Desktop", profile() / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs"
    return [link for place in places for link in place.rglob("Jarnac Festival.lnk")]


def test_it_replaces_an_older_version_opens_the_same_data_and_uninstalls_without_it(laptop, download):
    installed, setup = profile() / "AppData/Local/Programs/Jarnac Festival", built("*-setup.exe")
    (installed / "program/Lib/site-packages").mkdir(parents=True)
    (installed / "program/Lib/site-packages/stale.pyc").touch()
    assert laptop.wine(setup, "/S").returncode == 0
    whole = names_in(installed)
    assert {str(name) for name in whole ^ names_in(download)} == {"uninstall.exe"}
    target = rb"\AppData\Local\Programs\Jarnac Festival\Jarnac Festival.exe"
    assert [target in link.read_bytes() for link in shortcuts()] == [True, True]
    assert "uninstall.exe" in laptop.wine("reg", "query", KEY).stdout

    laptop.starter = [installed / LAUNCHER]
    with laptop.serving() as window:
        assert laptop.wine(setup, "/S").returncode == REFUSED
        # With _?= it does not hand over to a copy of itself, so its status is known.
        assert laptop.wine(installed / "uninstall.exe", "/S", r"_?=C:\unused").returncode == REFUSED
        assert names_in(installed) == whole
        assert laptop.desk.score(laptop.desk.games()[0], 301, 250).ok
        with laptop.phone_gone_in_mid_send():
            window.do("close")
    assert [scores_in(backup) for backup in (laptop.folder / "backups").iterdir()] == [[301]]

    data = {name: (laptop.folder / name).read_bytes() for name in names_in(laptop.folder)}
    laptop.wine(installed / "uninstall.exe", "/S")
    wait_for(lambda: not installed.exists(), PATIENCE)
    assert shortcuts() == []
    assert laptop.wine("reg", "query", KEY).returncode
    assert {name: (laptop.folder / name).read_bytes() for name in names_in(laptop.folder)} == data
