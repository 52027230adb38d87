"""Wherever the link is cut, a reader meets no broken page, and the host catches up."""

import random

import pytest

from publishing.copy import HEARTBEAT
from publishing.hosts.base import Hitch, HostTrouble
from publishing.hosts.folder import FolderHost
from publishing.sending.manifest import MANIFEST
from tests.day import LATE_JARNAC, Day
from tests.publishing.copies import Copy
from tests.publishing.website import Website, broken_links
from tournaments.services.rounds import lifecycle

pytestmark = [pytest.mark.django_db, pytest.mark.on_one_database]


@pytest.fixture
def cuts(monkeypatch):
    """Cuts the link in mid-file, or just after a renaming or a removal, as often as `cuts.chance` says."""
    dice = random.Random()

    def cutting(name, spoil):
        whole = getattr(FolderHost, name)

        def act(host, *arguments):
            is_cut = dice.random() < dice.chance
            whole(host, *(spoil(*arguments) if is_cut else arguments))
            if is_cut:
                raise HostTrouble(Hitch.CUT)

        monkeypatch.setattr(FolderHost, name, act)

    # Several connections would throw the dice in any order.
    monkeypatch.setattr("publishing.hosts.connections.MOST_CONNECTIONS", 1)
    cutting("write", lambda path, content: (path, content[: len(content) // 2]))
    cutting("rename", lambda *paths: paths)
    cutting("remove", lambda *paths: paths)
    dice.chance = 0
    return dice


@pytest.mark.parametrize("seed", range(4))
def test_a_day_of_cuts_and_restarts_ends_with_the_whole_copy(desk, tmp_path, cuts, seed):
    day = Day(6, planned_rounds=3)
    (tmp_path / "affiche.pdf").write_text("The club's")
    site = Website(desk, day.fresh, tmp_path)
    site.save()
    site.post("go_online")
    cuts.seed(seed)
    cuts.chance, courier = 0.08, site.courier()
    for happening in (
        day.open_round,
        lambda: day.type_sheet(day.tables()[0], LATE_JARNAC),
        day.finish_round,
        day.open_round,
        lambda: day.do(lifecycle.unpublish, 2),
        lambda: day.score(day.tables(1)[0], 1, 2, version=day.tables(1)[0].version, reason="Other table"),
    ):
        happening()
        for _turn in range(cuts.randrange(2, 9)):
            courier = site.courier() if cuts.random() < 0.2 else courier
            courier.turn()
            assert broken_links(tmp_path) == []
    cuts.chance = 0
    found = site.catch_up().files()
    assert found.keys() - {HEARTBEAT, MANIFEST, "affiche.pdf"} == (copy := Copy(day.fresh)).bytes.keys()
    assert [path for path, content in copy.bytes.items() if found[path] != content] == []

    site.post("take_offline")
    cuts.chance = 0.08
    for _turn in range(3):
        site.courier().turn()
        assert broken_links(tmp_path) == []
    cuts.chance = 0
    assert site.catch_up().files() == {"affiche.pdf": b"The club's"}
    assert "Nothing is online" in site.says()
