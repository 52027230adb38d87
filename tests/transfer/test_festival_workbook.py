"""A festival's workbook holds each tournament's own sheets, in queries that do not grow with them."""

import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from tests.day import WITH_A_VERB, Day
from tests.seasons.club import Club
from tournaments.services.rounds import free_play
from tournaments.transfer.exports.workbooks import festival_workbook, tournament_workbook

pytestmark = pytest.mark.django_db


def sheets(content):
    return [list(sheet.values) for sheet in load_workbook(io.BytesIO(content))]


def night(club):
    day = club.event(("Anne", "Bob", 300, 200))
    day.type_sheet(day.record("Anne", "Carl"), WITH_A_VERB)
    day.do(free_play.set_ended)
    return day


def test_more_nights_take_no_more_queries():
    club, counts = Club(), []
    for _ in range(2):
        night(club)
        night(club)
        with CaptureQueriesContext(connection) as queries:
            festival_workbook(club.festival)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_each_tournament_has_the_cells_of_its_own_workbook():
    club = Club()
    days = [
        night(club),
        Day(5, festival=club.festival, planned_rounds=2, finalists=2).play(3),
        Day(slug="empty", festival=club.festival),
        night(club),
    ]
    days[0].strike(days[0].state.games[1], "JOUERA")
    own = [sheet for day in days for sheet in sheets(tournament_workbook(day.state))]
    assert sheets(festival_workbook(club.festival)) == own
