"""A copy is a whole site: each link leads to one of its files, whatever the kind of event."""

import pytest

from tests.day import LATE_JARNAC, Day
from tests.festival.divisions import another_event, two_divisions
from tests.finals_day import at_the_final
from tests.live_day import WITH_A_JARNAC, LiveDay
from tests.publishing.copies import Copy, Tags
from tests.seasons.club import Club
from tests.tournament_file.laptops import full_day
from tournaments.services.setup import tournaments

pytestmark = pytest.mark.django_db


def empty():
    return Day().fresh


def with_everything():
    return full_day().fresh


def live_final():
    day = at_the_final()
    for game in day.tables():
        LiveDay(day, game).type(WITH_A_JARNAC)
    return day.fresh


def closed():
    day = Day(4, planned_rounds=2).play()
    day.type_sheet(day.open_round()[0], LATE_JARNAC)
    day.finish_round()
    day.do(tournaments.set_closed, True)
    return day.fresh


def free_play():
    day = Day(4, format="free-play", finalists=2)
    for game in ((1, 2, 300, 200), (3, 4, 250, 200), (1, 3, 210, 200), (2, 4)):
        day.record(*game)
    return day.fresh


def festival():
    first, second = two_divisions()
    first.play(2)
    second.open_round()
    another_event(first, "old", ("Eva Gris", "Max Brun"), date=first.fresh.date.replace(year=2020)).play(3)
    return first.fresh.festival


def season():
    club = Club()
    club.event(("Ana", "Bo", 300, 200), ("Cy", "Ana", 250, 250))
    club.event(("Bo", "Ana", 410, 400))
    return club.season


@pytest.mark.parametrize("scene", [empty, with_everything, live_final, closed, free_play, festival, season])
def test_every_link_and_anchor_resolves_in_the_outline_and_in_the_whole(scene):
    subject = scene()
    outline, whole = Copy(subject, is_outline=True), Copy(subject, language="fr")
    assert (outline.broken_links(), whole.broken_links()) == ([], [])
    assert {"index.html"} < outline.files.keys() < whole.files.keys()
    assert [path for path, html in whole.pages.items() if "form" in Tags(html).names] == []
    assert [path for path, html in whole.pages.items() if '="/' in html or 'lang="fr"' not in html] == []
