"""One reading of a tournament, from which pages, exports and pairing all work."""

import threading
from collections import Counter, OrderedDict
from collections.abc import Callable
from functools import cached_property, wraps
from inspect import signature
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.db.models import Q

from tournaments.models import Announcement, Festival, Round, Tournament
from tournaments.pairing import round_robin_rounds, suggested_rounds
from tournaments.selectors.games import Game, games_by_round
from tournaments.selectors.roster import Entry, roster

P = ParamSpec("P")
T = TypeVar("T")
STATES_KEPT = 16


class State:
    """Made in three queries whatever the field. It may be shared between threads, so never change it.

    Only `rounds`, `draft` and `games_in` know of a draft; public pages use `published` and `games`.
    `entries`, `active` and `participants` are in name order.
    """

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.entries = roster(tournament)
        self.rounds = list(Round.objects.filter(tournament=tournament))
        self._games = games_by_round(tournament, self.entries)
        self.published = [round_ for round_ in self.rounds if round_.published]
        self.qualifying = [round_ for round_ in self.published if not round_.is_finals]
        self.current = self.published[-1] if self.published else None
        self.draft = next((round_ for round_ in self.rounds if not round_.published), None)
        self.memory: dict[Any, Any] = {}

    def games_in(self, round_: Round) -> list[Game]:
        return self._games.get(round_.number, [])

    def missing_in(self, round_: Round) -> list[Game]:
        return [game for game in self.games_in(round_) if not game.is_confirmed]

    def round(self, number: int) -> Round | None:
        return next((round_ for round_ in self.rounds if round_.number == number), None)

    def game_of(self, entry: Entry, round_: Round) -> Game | None:
        return self._seats.get((round_.number, entry.number))

    @cached_property
    def games(self) -> list[Game]:
        return [game for round_ in self.published for game in self.games_in(round_)]

    @cached_property
    def games_by_id(self) -> dict[int, Game]:
        return {game.id: game for game in self.games}

    @cached_property
    def missing(self) -> list[Game]:
        return [game for game in self.games if not game.is_confirmed]

    @cached_property
    def active(self) -> list[Entry]:
        return [entry for entry in self.entries.values() if not entry.withdrawn]

    @cached_property
    def participants(self) -> list[Entry]:
        """Everyone but those who withdrew before they were ever seated."""
        seated = {entry for game in self.games for entry in game.entries}
        return [entry for entry in self.entries.values() if not entry.withdrawn or entry in seated]

    @cached_property
    def suggested_rounds(self) -> int:
        if not self.tournament.is_round_robin:
            return suggested_rounds(len(self.participants))
        is_double = self.tournament.format == Tournament.Format.DOUBLE_ROUND_ROBIN
        return max(
            round_robin_rounds(len(self.participants), is_double), self._rounds_to_catch_up(1 + is_double)
        )

    def _rounds_to_catch_up(self, cycles: int) -> int:
        """A latecomer lengthens a round robin, until everyone has met everyone."""
        if not self.qualifying or all(self.game_of(entry, self.qualifying[0]) for entry in self.participants):
            return 0
        games = (game for round_ in self.qualifying for game in self.games_in(round_) if game.second)
        meetings = Counter(frozenset(game.entries) for game in games)
        met = Counter(entry for pair, times in meetings.items() for entry in [*pair] * min(times, cycles))
        owed = max((cycles * (len(self.participants) - 1) - met[entry] for entry in self.active), default=0)
        return len(self.qualifying) + owed

    @cached_property
    def planned_rounds(self) -> int:
        """The qualifying rounds, played and to come."""
        if self.current and self.current.is_finals:
            return len(self.qualifying)
        return max(self.tournament.planned_rounds or self.suggested_rounds, len(self.qualifying), 1)

    @cached_property
    def announcements(self) -> list[Announcement]:
        for_this_one = Q(tournament=None) | Q(tournament=self.tournament)
        return list(Announcement.objects.filter(for_this_one, festival_id=self.tournament.festival_id))

    @cached_property
    def _seats(self) -> dict[tuple[int, int], Game]:
        games = (game for games in self._games.values() for game in games)
        return {(game.round, entry.number): game for game in games for entry in game.entries}


def remembered(select: Callable[Concatenate[State, P], T]) -> Callable[Concatenate[State, P], T]:
    """Work a thing out once per state. What is remembered must not depend on the language."""
    parameters = signature(select)

    @wraps(select)
    def recall(state: State, /, *args: P.args, **kwargs: P.kwargs) -> T:
        # With the defaults filled in, so that leaving an argument out finds the same answer.
        call = parameters.bind(state, *args, **kwargs)
        call.apply_defaults()
        key = (select, *list(call.arguments.values())[1:])
        if key not in state.memory:
            state.memory[key] = select(state, *args, **kwargs)
        found: T = state.memory[key]
        return found

    return recall


_shared: OrderedDict[int, tuple[str, State]] = OrderedDict()
_reading = threading.Lock()


def shared_state(tournament_id: int, revision: str) -> State:
    """Every phone in a hall has its own page, but one reading per revision serves them all."""
    with _reading:
        if _shared.get(tournament_id, (None,))[0] != revision:
            tournament = Tournament.objects.select_related("festival").get(pk=tournament_id)
            _shared[tournament_id] = revision, State(tournament)
        _shared.move_to_end(tournament_id)
        if len(_shared) > STATES_KEPT:
            _shared.popitem(last=False)
        return _shared[tournament_id][1]


def state_of(tournament: Tournament) -> State:
    """For reading only. A service makes its own State, under the lock."""
    return shared_state(tournament.pk, tournament.festival.revision)


def states_of(festival: Festival) -> list[State]:
    return [shared_state(pk, festival.revision) for pk in festival.tournaments.values_list("pk", flat=True)]
