"""A person's finest words are those that count, as in a tournament's records."""

import pytest

from seasons.selectors.book import SeasonBook
from seasons.selectors.histories import history_of
from tests.built_once import built_once
from tests.seasons.club import Club, person
from tournaments.services.results import rulings
from tournaments.services.setup import word_lists

pytestmark = pytest.mark.django_db


@pytest.fixture
@built_once
def club():
    club = Club()
    club.day = club.event()
    club.game = club.day.record("Ana", "Bo")
    return club


def type_board(club, rows):
    club.day.type_sheet(club.game, f"end: time\nboard A: {rows}\nboard B: BUTS")


def finest(club):
    return [word for word, _game in history_of(SeasonBook(club.season), person("Ana")).best_words]


def test_a_word_falls_with_the_struck_one_that_it_grew_from(club):
    type_board(club, "AIMA > AIMANT, MAISON")
    club.day.strike(club.game, "AIMA")
    assert (club.day.now(club.game).score, finest(club)) == ((36, 16), ["MAISON"])


def test_a_word_is_in_doubt_again_once_it_leaves_the_accepted_ones(club):
    type_board(club, "WALIXE")
    club.day.do(rulings.accept_everywhere, ["WALIXE"])
    assert finest(club) == ["WALIXE"]
    club.day.do(word_lists.set_words, accepted=[], refused=[])
    assert finest(club) == []


def test_keeping_the_signed_score_makes_no_word_of_an_impossible_one(club):
    type_board(club, "MAISONNETTE, MAISON")
    club.day.do(rulings.make_ruling, club.game.id, "keep-signed")
    assert finest(club) == ["MAISON"]
