"""One person's day: which of their entries it shows, and which of those they must think of first."""

from collections.abc import Sequence
from datetime import date
from math import inf

from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from tournaments.models import Member
from tournaments.selectors.entrants.own_entries import OwnEntry
from tournaments.selectors.finals import finalists, knockout
from tournaments.selectors.hall.next_start import NextStart, start_for
from tournaments.selectors.rounds import free_play, schedule
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.setup.festivals import events_with

MOST_ENTRIES = 8


def entries_of_the_day(entries: QuerySet[Member]) -> list[Member]:
    """Choose among a person's entries: today's, and those of their next gathering and of their last.

    This takes four queries at most, and reads as few rows after years of club nights as after one.
    """
    today = timezone.localdate()
    dated = entries.annotate(
        begins=F("entrant__tournament__date"),
        ends=Coalesce("entrant__tournament__last_date", "entrant__tournament__date"),
    )
    is_ahead = Q(begins__isnull=False, ends__gte=today) | Q(begins=None, entrant__tournament__closed=False)
    ahead = list(
        dated.filter(is_ahead).order_by(
            "entrant__tournament__is_over", F("begins").asc(nulls_first=True), "-entrant__tournament"
        )[: 3 * MOST_ENTRIES]
    )
    coming = sorted((one for one in ahead if (one.begins or today) > today), key=lambda one: one.begins)
    behind = list(_latest_first(dated.exclude(is_ahead))[:MOST_ENTRIES])
    shown = [*(one for one in ahead if one not in coming), *_gathered(coming), *_gathered(behind)]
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
    return None if entry.was_replaced and not game_to_play(entry) else start_for(entry.state, entry.entrant)


def most_pressing_first(entries: list[OwnEntry], today: date) -> list[OwnEntry]:
    """Order entries by when the person next plays. Those with nothing left to play follow, the latest first.

    With no timetable, a table that is waiting comes before any time, and a round still to pair after.
    """

    def urgency(entry: OwnEntry) -> tuple[int, bool, date, float, int]:
        tournament, start, game = entry.state.tournament, next_start_of(entry), game_to_play(entry)
        first = tournament.date or today
        day = min(max(today, first), tournament.last_date or first)
        if start:
            day = max(day, timezone.localdate(start.time))
        time = start.time.timestamp() if start else -inf if game else inf
        is_done = not (game or start or _may_play_again(entry))
        return max((today - day).days, 0), is_done, day, time, -tournament.pk if is_done else tournament.pk

    return sorted(entries, key=urgency)


def _may_play_again(entry: OwnEntry) -> bool:
    state, entrant = entry.state, entry.entrant
    if entry.was_replaced or entrant.withdrawn or state.tournament.closed:
        return False
    if not finalists.finals_rounds(state):
        return not schedule.is_all_paired(state)
    matches = (match for _size, stage in knockout.sized_stages(state) for match in stage)
    return any(entrant in match.entrants and match.may_need_another_game for match in matches)
