"""Seeding goes on from stored ratings, and gives what rating every event afresh would."""

from datetime import timedelta
from random import Random

import pytest

from seasons.models import RatingCheckpoint, Season
from seasons.rating.pool import RatingPool
from seasons.selectors.book import SeasonBook
from seasons.selectors.present_ratings import present_ratings
from seasons.services import events, seasons, starting_ratings
from tests.built_once import built_once
from tests.seasons.club import FIRST_DAY, Club, person
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Member
from tournaments.services.people import directory, parting
from tournaments.services.rounds import free_play
from tournaments.services.setup import tournaments
from tournaments.services.writing import COMMAND

pytestmark = pytest.mark.django_db


@pytest.fixture
@built_once
def club():
    club, random = Club(), Random(3)
    fields = "Ana Bob Cyril", "Ana Denise Bob", "Eugène Bob Cyril", "Ana Cyril Bob"
    club.nights = [club.event() for _field in fields]
    club.nights[0].enter("Cyril", rating=1720)
    for night, field in zip(club.nights, fields, strict=True):
        first, *others = field.split()
        for other in others:
            night.record(first, other, random.randint(100, 400), random.randint(100, 400))
    assert RatingCheckpoint.objects.get().events == 3
    return club


def afresh(season):
    return {pk: rating.value for pk, rating in SeasonBook(season).ratings.latest.items()}


def carry_on_in_a_new_season(club):
    club.season = club.do(seasons.start_next_season, "Next")
    club.do(starting_ratings.import_list, [NewEntrant((NewPlayer("Bob", rating=1900),))])
    club.event(("Ana", "Bob", 300, 200))
    club.event(("Cyril", "Bob", 300, 200))


def part_an_entry(club):
    member = Member.objects.get(person=person("Bob"), entrant__tournament=club.nights[1].tournament)
    parting.part_person(COMMAND, club.festival, member.person_id, member.pk)


def welcome_a_rated_newcomer(club):
    club.nights[3].enter("Zoé", rating=1100)
    club.nights[3].record("Zoé", "Ana", 250, 240)


CHANGES = {
    "tonight's game": lambda club: club.nights[3].record("Ana", "Bob", 400, 100),
    "a new evening": lambda club: club.event(("Denise", "Cyril", 400, 100)),
    "a forgotten game": lambda club: club.nights[0].record("Ana", "Bob", 400, 100),
    "a removed game": lambda club: club.nights[1].do(free_play.remove_game, club.nights[1].state.games[0].id),
    "another date": lambda club: club.nights[0].change(date=FIRST_DAY + timedelta(15)),
    "an earlier date": lambda club: club.nights[0].change(date=FIRST_DAY - timedelta(3000)),
    "an event taken out": lambda club: club.do(events.leave, club.nights[1].tournament.pk),
    "a deleted event": lambda club: club.nights[1].do(tournaments.delete_tournament),
    "a merge": lambda club: directory.merge_people(
        COMMAND, club.festival, person("Denise"), person("Eugène")
    ),
    "a parting": part_an_entry,
    "a setting": lambda club: club.do(seasons.change_season, starts_from_entry_ratings=False),
    "a list": lambda club: club.do(
        starting_ratings.import_list, [NewEntrant((NewPlayer("Ana", rating=900),))]
    ),
    "a rated newcomer": welcome_a_rated_newcomer,
    "the next season": carry_on_in_a_new_season,
}


@pytest.mark.parametrize("change", CHANGES)
def test_stored_ratings_never_outlast_what_they_were_made_from(club, change):
    before = afresh(club.season)
    CHANGES[change](club)
    season = Season.objects.get(pk=club.season.pk)
    assert present_ratings(season).by_person == afresh(season) != before


def test_entering_someone_rates_tonight_alone(club, monkeypatch):
    rated, play = [], RatingPool.play
    monkeypatch.setattr(RatingPool, "play", lambda pool, event: rated.append(event.key) or play(pool, event))
    number = club.nights[3].enter("Denise")
    assert rated == [club.nights[3].tournament.pk]
    assert club.nights[3].state.entrants[number].rating == afresh(club.season)[person("Denise")]
