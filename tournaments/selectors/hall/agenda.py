"""What the home pages list: today's events with their state, then those to come, then the past."""

from datetime import date, datetime, timedelta
from typing import NamedTuple, TypeVar

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from tournaments.models import Festival, LogEntry, Pairing, Result, Round, Tournament
from tournaments.selectors.setup.festivals import IS_OVER, latest_first
from tournaments.selectors.state import State

MOST_LISTED = 40
# An event that runs past its last day stays with today's for this long after its latest write.
STILL_WARM = timedelta(hours=12)

Events = TypeVar("Events", bound=QuerySet[Tournament])


class EventState(NamedTuple):
    """How far an event is: its latest published round, and whether that still lacks a result."""

    tournament: Tournament
    round: Round | None = None
    is_being_played: bool = False

    @property
    def is_dated_today(self) -> bool:
        return self.tournament.date == timezone.localdate()


class Agenda(NamedTuple):
    """Events in three lists. `others` is the past, with any that the first two had no room for."""

    today: list[EventState]
    coming: list[EventState]
    others: QuerySet[Tournament]
    is_overflowing: bool


def event_state(state: State) -> EventState:
    return EventState(
        state.tournament, state.current, bool(state.current and state.missing_in(state.current))
    )


def agenda(festivals: QuerySet[Festival]) -> Agenda:
    """Sort the festivals' events by when they are played, in three queries that read no entrant.

    Each event is given `has_siblings`, which tells whether its festival has another.
    """
    siblings = Tournament.objects.filter(festival=OuterRef("festival")).exclude(pk=OuterRef("pk"))
    events = Tournament.objects.filter(festival__in=festivals).select_related("festival")
    events = events.annotate(has_siblings=Exists(siblings))
    watched = events.annotate(round_id=Subquery(_published().order_by("-number").values("pk")[:1]))
    now = list(events_today(watched).order_by("closed", "is_over", "-id")[:MOST_LISTED])
    soonest_first = watched.filter(~IS_OVER & _is_ahead(), round_id=None).order_by(
        F("date").asc(nulls_last=True), "id"
    )
    coming = list(soonest_first[:MOST_LISTED])
    rounds = _rounds([one.round_id for one in now if one.round_id])
    return Agenda(
        today=[
            EventState(one, *rounds.get(one.round_id, ()))
            for one in sorted(now, key=lambda one: (bool(one.is_over), one.pk))
        ],
        coming=[EventState(one) for one in coming],
        others=latest_first(events.exclude(pk__in=[one.pk for one in (*now, *coming)])),
        is_overflowing=MOST_LISTED in (len(now), len(coming)),
    )


def events_today(events: Events) -> Events:
    """Keep the events that are dated today, and those that are being played whatever their date."""
    today = timezone.localdate()
    log = LogEntry.objects.filter(tournament=OuterRef("pk")).order_by("-id")
    watched = events.alias(written_at=Subquery(log.values("created_at")[:1]))
    is_warm = Q(written_at__gte=timezone.now() - STILL_WARM)
    # Nobody has to give a last day, so rounds that were left yesterday are most likely to go on today.
    has_paused = Q(written_at__date__gte=today - timedelta(days=1)) & ~Q(format=Tournament.Format.FREE_PLAY)
    return watched.filter(
        Q(date=today)
        | Q(date__lt=today, last_date__gte=today)
        | (~IS_OVER & Q(Exists(_published())) & (_is_ahead() | is_warm | has_paused))
        | (Q(date=None) & IS_OVER & is_warm)
    )


def latest_write(tournament: Tournament) -> datetime | None:
    return tournament.log.order_by("-id").values_list("created_at", flat=True).first()


def day_of_latest_write(tournament: Tournament) -> date | None:
    return timezone.localdate(written_at) if (written_at := latest_write(tournament)) else None


def _is_ahead() -> Q:
    return Q(date=None) | Q(date__gt=timezone.localdate())


def _published() -> QuerySet[Round]:
    return Round.objects.filter(tournament=OuterRef("pk"), published=True)


def _rounds(ids: list[int]) -> dict[int, tuple[Round, bool]]:
    """Read rounds by id, each with whether it lacks a result."""
    confirmed = Result.objects.filter(pairing=OuterRef("pk"), is_current=True, status=Result.Status.CONFIRMED)
    missing = Pairing.objects.filter(~Exists(confirmed), round=OuterRef("pk"))
    rounds = Round.objects.filter(pk__in=ids).annotate(lacks_a_result=Exists(missing))
    return {one.pk: (one, one.lacks_a_result) for one in rounds}
