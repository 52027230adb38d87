from datetime import timedelta

import pytest
from django.utils import timezone

from tournaments.models import Tournament
from tournaments.selectors.setup.festivals import events_now, events_with, has_several_events
from tournaments.services.setup.tournaments import create_tournament
from tournaments.services.writing import COMMAND

pytestmark = pytest.mark.django_db


def festival_on(*days):
    """Make a festival with an event so many days from today, for each number. None has no date."""
    festival, today = None, timezone.localdate()
    for place, day in enumerate(days):
        date = None if day is None else today + timedelta(days=day)
        festival = create_tournament(COMMAND, festival=festival, name=f"E{place}", date=date).festival
    return festival


@pytest.mark.parametrize(
    ("days", "names"),
    [
        ((0,), "E0"),
        ((-14, -7, 0, 7), "E2"),
        ((-1, 0, 0, 1, 3, 30), "E0 E1 E2 E3 E4"),
        ((-365, -365, 20, 21, 60), "E2 E3"),
        ((-400, -30, -29), "E1 E2"),
        ((None, None), "E0 E1"),
        ((-30, None), "E0 E1"),
    ],
)
def test_the_desk_serves_the_nearest_gathering(days, names):
    festival = festival_on(*days)
    assert [event.name for event in events_now(festival)] == names.split()
    assert has_several_events(festival) == (" " in names)


def test_a_past_event_is_with_those_of_its_own_days():
    festival_on(-365, -365, 0)
    assert [event.name for event in events_with(Tournament.objects.get(name="E0"))] == ["E0", "E1"]
