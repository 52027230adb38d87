"""What the hall sees besides results: the timetable and the announcements."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime

from django.conf import settings
from django.db import DatabaseError
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Announcement, Role, StartTime, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.services.validation import require_valid_fields
from tournaments.services.writing import Actor, changing
from tournaments.text import tidy
from tournaments.web import network


def announce(
    actor: Actor, tournament: Tournament, text: str, *, whole_festival: bool = False
) -> Announcement:
    with changing(actor, tournament, Role.REFEREE, only_shows=True) as change:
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
    with changing(actor, tournament, Role.REFEREE, even_closed=True, only_shows=True) as change:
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


def choose_address(actor: Actor, tournament: Tournament, address: str) -> None:
    """Choose where this computer's QR codes lead, for every tournament on it."""
    with changing(actor, tournament, even_closed=True, only_shows=True) as change:
        if settings.JARNAC_URL:
            raise Refusal(RefusalCode.INVALID, _("This site’s address is set by its host, with JARNAC_URL."))
        network.choose_address(address)
        change.touch()


def note_printed_address(tournament: Tournament, origin: str) -> None:
    if tournament.printed_address != origin:
        with suppress(DatabaseError):  # Paper matters most when the disk has failed.
            Tournament.objects.filter(pk=tournament.pk).update(printed_address=origin)
