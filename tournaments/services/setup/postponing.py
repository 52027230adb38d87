from datetime import date

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.models import StartTime, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.services.consequences.foretold import Consequence
from tournaments.services.writing import Change
from tournaments.wording.days import day_name


def move_the_timetable(change: Change, tournament: Tournament, old_day: date | None) -> None:
    """Shift the start times to a tournament's new date, at the same hours.

    They stay if they did not begin on `old_day`, or if they still fall within the tournament's days.
    """
    rows, first = list(tournament.start_times.all()), tournament.date
    days = [timezone.localdate(row.starts_at) for row in rows]
    if not (rows and first and min(days) == old_day):
        return
    if first <= min(days) and max(days) <= (tournament.last_date or first):
        return
    for row in rows:
        # In local time, so that 9 o'clock stays 9 o'clock across a change of the clocks.
        row.starts_at = timezone.localtime(row.starts_at) + (first - min(days))
    StartTime.objects.bulk_update(rows, ["starts_at"])
    change.log(LogEvent.HALL_TIMETABLE_CHANGED)
    sentence = _("The start times move with the date: the same hours, from %(day)s.")
    change.foretell(Consequence(("timetable", first.isoformat()), sentence % {"day": day_name(first)}))
