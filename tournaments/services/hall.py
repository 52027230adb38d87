"""What the hall sees besides results: the clock, the timetable and the announcements."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.log_events import LogEvent
from tournaments.models import Announcement, Role, StartTime, Tournament
from tournaments.services.validation import require_valid_fields
from tournaments.services.writing import Actor, changing
from tournaments.text import tidy

CLOCK_EVENTS = {
    "start": LogEvent.HALL_CLOCK_STARTED,
    "pause": LogEvent.HALL_CLOCK_PAUSED,
    "extend": LogEvent.HALL_CLOCK_EXTENDED,
    "reset": LogEvent.HALL_CLOCK_RESET,
}


def run_clock(actor: Actor, tournament: Tournament, action: str, minutes: int = 5) -> None:
    """Start or resume, pause, extend or reset the latest round's clock. Only its end time is stored."""
    with changing(actor, tournament, Role.SCOREKEEPER) as change:
        round_ = tournament.rounds.filter(published=True).last()
        if not round_ or action not in CLOCK_EVENTS:
            raise Refusal(RefusalCode.NO_ROUND, _("The clock needs a published round."))
        now, ends_at, paused = timezone.now(), round_.clock_ends_at, round_.clock_paused_with
        whole_round, extra = timedelta(minutes=tournament.round_minutes), timedelta(minutes=minutes)
        match action:
            case "start" if not ends_at:
                ends_at, paused = now + (whole_round if paused is None else paused), None
            case "pause" if ends_at:
                ends_at, paused = None, max(ends_at or now, now) - now
            case "extend" if ends_at:
                ends_at = max(ends_at, now) + extra
            case "extend":
                paused = (whole_round if paused is None else paused) + extra
            case "reset":
                ends_at = paused = None
            case _:
                return
        round_.clock_ends_at, round_.clock_paused_with = ends_at, paused
        round_.save(update_fields=["clock_ends_at", "clock_paused_with"])
        change.log(CLOCK_EVENTS[action], round=round_.number, minutes=minutes)


def announce(
    actor: Actor, tournament: Tournament, text: str, *, whole_festival: bool = False
) -> Announcement:
    with changing(actor, tournament, Role.REFEREE) as change:
        row = Announcement(festival_id=tournament.festival_id, text=tidy(text))
        row.tournament = None if whole_festival else tournament
        require_valid_fields(row)
        if tournament.festival.announcements.count() >= limits.ANNOUNCEMENTS:
            raise Refusal(
                RefusalCode.LIMIT, _("There are too many announcements. Take an old one down first.")
            )
        row.save()
        change.log(LogEvent.HALL_ANNOUNCED, text=row.text)
        return row


def take_down(actor: Actor, tournament: Tournament, announcement_id: int) -> None:
    with changing(actor, tournament, Role.REFEREE, even_closed=True) as change:
        for row in tournament.festival.announcements.filter(pk=announcement_id):
            change.log(LogEvent.HALL_TAKEN_DOWN, text=row.text)
            row.delete()


def set_start_times(actor: Actor, tournament: Tournament, times: Mapping[int, datetime]) -> None:
    with changing(actor, tournament) as change:
        tournament.start_times.all().delete()
        StartTime.objects.bulk_create(
            StartTime(tournament=tournament, round_number=number, starts_at=time)
            for number, time in times.items()
        )
        change.log(LogEvent.HALL_TIMETABLE_CHANGED)
