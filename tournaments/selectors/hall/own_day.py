"""One person's day: which of their entries it shows, and which of those they must think of first."""

from collections.abc import Sequence
from datetime import date
from functools import cache
from math import inf

from django.db.models import BooleanField, Exists, ExpressionWrapper, F, OuterRef, Q, QuerySet
from django.utils import timezone

from tournaments.models import Member, Tournament
from tournaments.selectors.entrants.own_entries import OwnEntry
from tournaments.selectors.finals import finalists, knockout
from tournaments.selectors.hall.agenda import day_of_latest_write, events_today, latest_write
from tournaments.selectors.hall.next_start import NextStart, start_for
from tournaments.selectors.rounds import free_play, schedule
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.setup.festivals import LONGEST_BREAK, events_with
from tournaments.selectors.state import State

MOST_ENTRIES = 8
DAYS_STILL_RECENT = 1


def entries_of_the_day(entries: QuerySet[Member]) -> list[Member]:
    """Choose among a person's entries: today's, and those of their next gathering and of their last.

    This takes four queries at most, and reads as few rows after years of club nights as after one.
    """
    today = timezone.localdate()
    dated = entries.annotate(begins=F("entrant__tournament__date"))
    own = Tournament.objects.filter(pk=OuterRef("entrant__tournament"))
    # Free play is left to its date, since an evening is often never ended, and its results are typed later.
    past_evening = Q(format=Tournament.Format.FREE_PLAY, date__lt=today, last_date=None)
    is_today = Exists(events_today(own.exclude(past_evening)))
    is_to_come = Q(begins__isnull=False, begins__gt=today) | Q(begins=None, entrant__tournament__closed=False)
    is_ahead = is_today | is_to_come
    # Events with no date pile up, since nobody has to close them. Once over, they take the places left.
    is_old = Q(begins=None, entrant__tournament__is_over=True) & ~is_today
    ahead = list(
        dated.filter(is_ahead)
        .annotate(is_old=ExpressionWrapper(is_old, BooleanField()))
        .order_by(
            "is_old",
            "entrant__tournament__is_over",
            F("begins").asc(nulls_first=True),
            "-entrant__tournament",
        )[: 3 * MOST_ENTRIES]
    )
    coming = sorted((one for one in ahead if (one.begins or today) > today), key=lambda one: one.begins)
    behind = list(_latest_first(dated.exclude(is_ahead))[:MOST_ENTRIES])
    now = (one for one in ahead if not (one in coming or one.is_old))
    shown = [*now, *_gathered(coming), *_gathered(behind), *(one for one in ahead if one.is_old)]
    return list({(one.entrant_id, one.person_id): one for one in shown}.values())[:MOST_ENTRIES]


def entries_before(entries: QuerySet[Member], shown: list[Member]) -> QuerySet[Member]:
    """List the past entries that the day does not show, the latest first."""
    others = entries.exclude(entrant__in=[one.entrant_id for one in shown])
    return _latest_first(others.exclude(entrant__tournament__date__gt=timezone.localdate()))


def _latest_first(entries: QuerySet[Member]) -> QuerySet[Member]:
    return entries.order_by(
        F("entrant__tournament__date").desc(nulls_last=True), "-entrant__tournament", "pk"
    )


def _gathered(entries: Sequence[Member]) -> list[Member]:
    """Keep the entries that are of the same gathering as the first."""
    events = events_with(entries[0].entrant.tournament) if entries else []
    return [one for one in entries if one.entrant.tournament in events]


def game_to_play(entry: OwnEntry) -> Game | None:
    """The published game at which the player is expected, until its result is sent."""
    state, entrant = entry.state, entry.entrant
    if state.is_playing_freely:
        game = free_play.game_under_way(state, entrant)
    else:
        game = state.game_of(entrant, state.current) if state.current else None
    is_awaited = game and game.second and not game.status and not state.tournament.closed
    return game if game and is_awaited and entry.plays_in(game.round) else None


def next_start_of(entry: OwnEntry) -> NextStart | None:
    start = start_for(entry.state, entry.entrant)
    is_anothers = start and (entry.was_replaced or start.is_published) and not game_to_play(entry)
    return None if is_anothers else start


def most_pressing_first(entries: list[OwnEntry], today: date) -> list[OwnEntry]:
    """Order entries by when the person next plays. Those with nothing left to play follow, the latest first.

    With no timetable, a table that is waiting comes before any time, and a round still to pair after. An
    event that is more than a break away waits behind today's and yesterday's, even once those are over.
    A time that has passed with no table counts as none, while a table is waiting elsewhere.
    """

    @cache
    def table_waited_at() -> float:
        # The latest write stands for the clock, on which a cached page cannot depend.
        writes = (latest_write(one.state.tournament) for one in entries if game_to_play(one))
        return max((one.timestamp() for one in writes if one), default=-inf)

    def urgency(entry: OwnEntry) -> tuple[bool, bool, int, bool, date, float, bool, int]:
        tournament, start, game = entry.state.tournament, next_start_of(entry), game_to_play(entry)
        day = _day_of_play(entry.state, today)
        if start:
            day = max(day, timezone.localdate(start.time))
        time = start.time.timestamp() if start else -inf if game else inf
        if start and not game and time < table_waited_at():
            time = inf
        is_done = not (game or start or _may_play_again(entry))
        days_ago, is_far_off = max((today - day).days, 0), day - today > LONGEST_BREAK and not game
        is_past_its_date = day > (tournament.last_date or tournament.date or date.min)
        order = -tournament.pk if is_done else tournament.pk
        return days_ago > DAYS_STILL_RECENT, is_far_off, days_ago, is_done, day, time, is_past_its_date, order

    return sorted(entries, key=urgency)


def is_long_past(state: State, today: date) -> bool:
    """Whether an event was played before yesterday. An evening may well go on after midnight."""
    return (today - _day_of_play(state, today)).days > DAYS_STILL_RECENT


def _day_of_play(state: State, today: date) -> date:
    """Give an event's day that is nearest to today.

    One that has no date, or whose rounds go on past it, is on the day of its latest write.
    """
    event = state.tournament
    first = event.date or today
    day = min(max(today, first), event.last_date or first)
    overruns = day < today and not (event.is_over or event.closed or event.is_free_play)
    if state.published and (overruns or not event.date):
        return max(day_of_latest_write(event) or day, day if event.date else date.min)
    return day


def _may_play_again(entry: OwnEntry) -> bool:
    state, entrant = entry.state, entry.entrant
    if entry.was_replaced or entrant.withdrawn or state.tournament.closed:
        return False
    if not finalists.finals_rounds(state):
        return not schedule.is_all_paired(state)
    matches = (match for _size, stage in knockout.sized_stages(state) for match in stage)
    return any(entrant in match.entrants and match.may_need_another_game for match in matches)
