"""The tournament is read once after a write, and that reading is what the next page is given."""

from dataclasses import replace

import pytest

from tests.day import Day
from tests.evidence.scenes import photo_of
from tournaments.selectors.evidence import photo_evidence
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of
from tournaments.services.consequences.asking import Guard
from tournaments.services.hall import clock, notices
from tournaments.services.results import recording
from tournaments.services.writing import COMMAND
from tournaments.stage.services import screens

pytestmark = pytest.mark.django_db
WATCHED = replace(COMMAND, guard=Guard("Go on."))


@pytest.fixture
def day():
    day = Day(4, planned_rounds=1).play()
    day.actor = WATCHED
    return day


@pytest.fixture
def readings(monkeypatch):
    made, read = [], State.__init__
    monkeypatch.setattr(State, "__init__", lambda state, *args: made.append(read(state, *args)))
    return made


def test_a_correction_during_the_ceremony_reads_the_tournament_before_and_after_and_no_more(day, readings):
    day.do(screens.show_ceremony_step, 1)
    game = day.tables()[0]
    readings.clear()
    day.score(game, 400, 100, version=game.version, reason="Misread")
    assert len(readings) == 2


@pytest.mark.parametrize(
    "write", [(notices.announce, "Lunch"), (clock.start_clock,), (screens.choose_subject, 1, "standings")]
)
def test_a_write_that_only_shows_reads_no_result(day, readings, write):
    revision = day.fresh.revision
    day.do(*write)
    assert (readings, day.fresh.revision != revision) == ([], True)


def test_the_reading_that_is_handed_on_knows_what_the_write_logged(day, django_capture_on_commit_callbacks):
    game = day.tables()[0]
    photo_of(day, game, game.score)
    with django_capture_on_commit_callbacks(execute=True):
        day.do(recording.fix_starter, game.id, version=game.version)
    assert photo_evidence.contradicted(state_of(day.fresh)) == photo_evidence.contradicted(day.state) == {}
