"""Choosing the tournaments that a festival's pages read, so that past ones do not slow them."""

from datetime import date, timedelta

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When
from django.db.models.functions import Coalesce
from django.utils import timezone

from tournaments.models import Festival, Round, Tournament
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of

IS_OVER = Q(is_over=True) | Q(closed=True)
# More than a hall holds. Any beyond this number are evenings that nobody finished.
MOST_IN_PLAY = 24
MOST_JUST_OVER = 4
TOURNAMENTS_LISTED = 12
# Events are of one gathering if at most one day without play parts them. Weekly evenings are not.
LONGEST_BREAK = timedelta(days=2)
LONGEST_GATHERING = timedelta(days=14)


def events_now(festival: Festival) -> list[Tournament]:
    """List the events that the festival's desk serves, finished or not, in the order of their creation.

    They are those of today's gathering, or else of the next, or else of the last. This takes two queries.
    """
    today = timezone.localdate()
    dated = festival.tournaments.exclude(date=None).annotate(end=Coalesce("last_date", "date"))
    nearness = Case(
        When(date__lte=today, end__gte=today, then=0),
        When(date__lte=today, end__gte=today - timedelta(days=1), then=1),
        When(date__gt=today, then=2),
        default=3,
    )
    coming = Case(When(date__gt=today, then="date"))
    days = dated.order_by(nearness, coming, "-date").values_list("date", "end").first()
    return _gathering(festival, *(days or (today, today)))


def has_several_events(festival: Festival) -> bool:
    """Whether the festival has more than one event now. If not, its desk shows nothing of a festival."""
    return len(events_now(festival)) > 1


def events_with(tournament: Tournament) -> list[Tournament]:
    """List the events of the same gathering as this one, itself included, whether or not that is now."""
    if tournament.date:
        events = _gathering(tournament.festival, tournament.date, tournament.last_date or tournament.date)
    else:
        events = events_now(tournament.festival)
    return events if tournament in events else [tournament]


def states_now(festival: Festival) -> list[State]:
    return [state_of(event) for event in events_now(festival)]


def _gathering(festival: Festival, first: date, last: date) -> list[Tournament]:
    """Find the events that run on from these days, and those with no date that are not closed."""
    # Day numbers, since a date near the calendar's ends cannot be moved.
    start, end, reach = first.toordinal(), last.toordinal(), LONGEST_GATHERING.days
    near = Q(
        date__lte=date.fromordinal(min(end + reach, date.max.toordinal())),
        end__gte=date.fromordinal(max(start - reach, 1)),
    )
    found = festival.tournaments.annotate(end=Coalesce("last_date", "date"))
    events = list(found.filter(near | Q(date=None, closed=False)).order_by("-id")[: 4 * MOST_IN_PLAY])
    spans = {one: (one.date.toordinal(), one.end.toordinal()) for one in events if one.date}
    while joining := [
        one
        for one, (begins, ends) in spans.items()
        if begins - end <= LONGEST_BREAK.days and start - ends <= LONGEST_BREAK.days
    ]:
        for begins, ends in map(spans.pop, joining):
            # A league that lasts for months does not make one gathering of all the evenings in them.
            if ends - begins <= reach:
                start, end = min(start, begins), max(end, ends)
    gathered = sorted((one for one in events if one not in spans), key=lambda one: one.is_over or one.closed)
    return sorted(gathered[:MOST_IN_PLAY], key=lambda one: one.pk)


def latest_first(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    return tournaments.order_by(F("date").desc(nulls_last=True), "-id")


def in_play_first(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Order tournaments with those in play first, as they were created, then the others, the latest first."""
    making = Case(When(~IS_OVER, then="id"))
    return tournaments.order_by(making.asc(nulls_last=True), F("date").desc(nulls_last=True), "-id")


def current_states(festival: Festival) -> list[State]:
    """Read the tournaments that a festival's pages show: those in play, and the last few to end.

    One that has ended is shown until it is closed, or play begins on a later day. With nothing else to show,
    the last day's closed ones are.
    """
    has_begun = Exists(Round.objects.filter(tournament=OuterRef("pk")))
    unfinished = (
        festival.tournaments.exclude(IS_OVER).annotate(has_begun=has_begun).order_by("-has_begun", "-id")
    )
    in_play = list(unfinished.exclude(_is_a_past_evening(festival))[:MOST_IN_PLAY])
    latest = list(latest_first(festival.tournaments.filter(IS_OVER))[:MOST_JUST_OVER])
    begun = [one for one in in_play if one.has_begun]
    first_day = min((one.date or date.min for one in begun or latest[:1]), default=date.min)
    just_over = [one for one in latest if (one.date or date.max) >= first_day]
    shown = [one for one in (*in_play, *just_over) if not one.closed] or just_over
    return [state_of(tournament) for tournament in sorted(shown, key=lambda one: one.pk)]


def _is_a_past_evening(festival: Festival) -> Q:
    """Match one-day free play that a later day's tournament has followed, even with a game left open."""
    later = festival.tournaments.annotate(has_begun=Exists(Round.objects.filter(tournament=OuterRef("pk"))))
    later = later.filter(Q(date__lte=timezone.localdate()) | Q(has_begun=True), date__gt=OuterRef("date"))
    return Q(Exists(later), format=Tournament.Format.FREE_PLAY, last_date=None)
