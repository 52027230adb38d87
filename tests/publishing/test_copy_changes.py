"""Which files a change renews: all that differ, and few."""

from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from publishing.copy import Options, Urgency, build, heartbeat, page_of, revision
from publishing.copy.heartbeat import slot_of
from tests.day import LATE_JARNAC, Day
from tests.festival.divisions import two_divisions
from tests.finals_day import at_the_final
from tests.live_day import LiveDay
from tests.messy import mishaps
from tests.messy.messy_day import MessyDay, unless_it_undoes_the_finals
from tests.messy.seeded_days import SEEDS, plan_for, steps_of
from tests.publishing.copies import Copy
from tournaments.services.hall import notices
from tournaments.services.setup import tournaments
from tournaments.services.writing import COMMAND

pytestmark = pytest.mark.django_db
MOST_FILES_FOR_A_RESULT = 30


def versions(subject):
    return {(one.path, one.version) for one in build(subject, Options())}


def changed_by(subject, write):
    before = versions(subject)
    write()
    return {path for path, _version in before ^ versions(subject)}


class Versions:
    """Fails if a version of a file is ever seen with other bytes."""

    def __init__(self, subject):
        self.subject, self.seen = subject, {}

    def check(self):
        copy = Copy(self.subject)
        for path, file in copy.files.items():
            assert self.seen.setdefault((path, file.version), copy.bytes[path]) == copy.bytes[path], path
        return copy


def test_the_same_version_means_the_same_bytes():
    first, second = two_divisions()
    watched = Versions(festival := first.fresh.festival)
    game = first.open_round()[0]
    for write in (
        lambda: first.type_sheet(game, LATE_JARNAC),
        lambda: first.strike(game, "MAISOM"),
        first.finish_round,
        first.play,
        lambda: first.do(notices.announce, "Lunch"),
        lambda: first.change(spread_caps=[20], name="Coupe"),
        first.play,
        lambda: first.do(tournaments.set_closed, True),
        lambda: tournaments.change_festival(COMMAND, festival, name="Cannes", listed=True),
        second.open_round,
    ):
        mark = revision(festival)
        write()
        assert revision(festival) != mark
        last = watched.check()
    assert watched.check().changed_since(last) == []


@pytest.mark.long
@pytest.mark.parametrize("seed", SEEDS)
def test_versions_and_links_hold_through_a_messy_day(desk, seed):
    random = Random(seed)
    messy = MessyDay(random, plan_for(seed, random))
    messy.plan.start_a_season(messy.day)
    messy.carry_on()
    watched, mark = Versions(messy.day.tournament), None
    for step in steps_of(messy, lambda count: random.sample(mishaps.MISHAPS, count)):
        with unless_it_undoes_the_finals():
            step(messy)
        if mark != (mark := revision(watched.subject)):
            assert watched.check().broken_links() == [], step.__name__


@pytest.mark.parametrize("size", [8, pytest.param(420, marks=pytest.mark.long)])
def test_one_result_changes_few_files_however_large_the_field(size):
    day = Day(size, planned_rounds=4)
    day.enter("Yann", club="Royan", category="Junior")
    day.play(3)
    first, *others, last = day.open_round()
    festival, early = day.fresh.festival, day.tables(1)[-1]
    changes = [changed_by(festival, lambda: day.type_sheet(first, LATE_JARNAC.replace("MAISOM", "MAISON")))]
    for game in others:
        day.score(game, 300, 200)
    changes.append(changed_by(festival, lambda: day.score(last, 300, 200)))
    # The worst case: a correction of the first round moves the ranks after every round.
    changes.append(changed_by(festival, lambda: day.correct(early, 100, 900)))
    print([len(one) for one in changes], changes)
    assert all("t/open/standings.html" in one and len(one) < MOST_FILES_FOR_A_RESULT for one in changes)


def test_a_live_move_changes_the_revision_and_only_the_stage():
    day = at_the_final()
    final = LiveDay(day, day.game_of(1))
    mark = revision(day.tournament)
    assert changed_by(day.tournament, lambda: final.type("EILOVX OIE")) == {"stage.html"}
    assert revision(day.tournament) != mark


def test_a_result_in_one_division_leaves_the_other_alone():
    first, second = two_divisions()
    game, festival = first.open_round()[0], first.fresh.festival
    changed = changed_by(festival, lambda: first.score(game, 300, 200))
    assert {path.split("/")[1] for path in changed - {"index.html"}} == {"open"}
    assert page_of(festival, second.fresh, "stage") == "t/b/stage.html"
    assert (page_of(first.fresh, first.fresh), page_of(first.fresh, second.fresh)) == ("index.html", None)


def test_the_pairings_come_first_and_the_cards_last():
    files = build(Day(4).play().fresh, Options())
    urgency = {one.path: one.urgency for one in files}
    assert [urgency[f"{name}.html"] for name in ("tables-1", "standings", "players-1")] == list(Urgency)
    assert list(urgency.values()) == sorted(urgency.values())


def test_the_heartbeat_marks_the_file_that_changed_and_warns_only_during_play():
    day, now = Day(2, planned_rounds=1), timezone.now()

    def beat(**online):
        return heartbeat(day.tournament, Options(), online, now - timedelta(hours=1), now).content().decode()

    def marks(**online):
        return beat(**online).split('data-marks="')[1].split('"')[0].split()

    differing = [one != other for one, other in zip(marks(a="1", b="1"), marks(a="1", b="2"), strict=True)]
    assert (differing.index(True), sum(differing)) == (slot_of("b"), 1)
    warns = ["Pas de nouvelles" in beat()]
    for step in (day.open_round, day.finish_round):
        step()
        warns.append("Pas de nouvelles" in beat())
    assert warns == [False, True, False]
