"""What is stored with a sheet follows the sheet, its rulings and its rules."""

import pytest

from games.models import Scoresheet
from tests.built_once import built_once
from tests.day import LATE_JARNAC, WITH_A_VERB, Day
from tests.evidence.scenes import photo_of
from tests.tallies import stale_tallies
from tournaments.selectors.evidence import photo_evidence
from tournaments.selectors.evidence.open_matters import open_matters
from tournaments.selectors.ranks import records
from tournaments.services import jobs
from tournaments.services.filling_in import fill_in_after_an_upgrade
from tournaments.services.results import recording, rulings
from tournaments.services.setup import word_lists
from tournaments.stage.selectors import highlights

pytestmark = pytest.mark.django_db


@pytest.fixture
@built_once
def day():
    day = Day(4, planned_rounds=1)
    for game, text in zip(day.open_round(), (WITH_A_VERB, LATE_JARNAC), strict=True):
        day.type_sheet(game, text)
    return day


def stored():
    return list(Scoresheet.objects.order_by("pk").values_list("stored_tally", flat=True))


def read(state):
    boards = [(board.entrant.number, board.tally) for board in records.played_boards(state)]
    words = [one.word for one in highlights.finest_words(state)]
    return boards, words, [(one.kind, [game.id for game in one.games]) for one in open_matters(state)]


def test_each_change_that_moves_a_tally_stores_it_again(day):
    verb, late = day.tables()

    def refuse_a_word():
        day.do(word_lists.set_words, accepted=[], refused=["JARDIN"])
        jobs.run_waiting()

    changes = [
        lambda: day.strike(verb, "JOUERA"),
        lambda: day.change(strike_policy="nothing"),
        lambda: day.do(rulings.make_ruling, late.id, "cancel-move", line=10),
        refuse_a_word,
        lambda: day.do(recording.fix_starter, verb.id, version=day.now(verb).version),
        lambda: day.retype(late, WITH_A_VERB),
    ]
    for change in changes:
        before = stored()
        change()
        assert stored() != before
        assert stale_tallies(day.fresh) == []


def test_sheets_of_an_earlier_release_read_the_same_before_and_after_they_are_tallied(day):
    day.strike(day.tables()[0], "JOUERA")
    expected, tallies = read(day.state), stored()
    assert all(expected)
    Scoresheet.objects.update(stored_tally=None)
    assert read(day.state) == expected
    fill_in_after_an_upgrade()
    assert stored() == tallies


def test_a_photo_is_weighed_again_once_a_ruling_or_a_rule_has_changed(day):
    game = day.tables()[0]
    photo_of(day, game, (45, 50))

    def scores():
        (doubt,) = photo_evidence.doubts_from_photos(day.state).values()
        return doubt.scores

    before = scores()
    day.change(strike_policy="nothing")
    assert scores() != before
    before = scores()
    day.do(rulings.make_ruling, game.id, "accept", side="A", word="JOUERA")
    assert scores() != before
