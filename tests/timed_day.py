"""A `Day` with a timetable."""

import datetime

from django.utils import timezone

from tournaments.selectors.hall import timetable
from tournaments.services.hall import notices

SATURDAY = datetime.date(2027, 3, 6)


def with_times_from_nine(day):
    hours = enumerate(timetable.slots(day.state), 9)
    day.do(notices.set_start_times, {slot.number: at(hour) for hour, slot in hours})
    return day


def at(hour, day=SATURDAY):
    return timezone.make_aware(datetime.datetime.combine(day, datetime.time(hour)))
