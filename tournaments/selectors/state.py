"""One reading of a tournament, from which pages, exports and pairing all work."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import cached_property, wraps
from inspect import signature
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.db.models import Q

from tournaments.models import Announcement, Logo, Round, Tournament
from tournaments.pairing import round_robin_rounds, suggested_rounds
from tournaments.ranking.outcomes import outcomes_of
from tournaments.selectors.batches import Batch, RowReader, rows_of
from tournaments.selectors.entrants.roster import RosterEntrant, roster
from tournaments.selectors.rounds.games import Game, games_by_round
from tournaments.selectors.setup.scoring import scoring_of

P = ParamSpec("P")
T = TypeVar("T")


class State:
    """A tournament's entrants, rounds and games, read in three queries whatever the size of the field.

    A state may be shared between threads, so never change it. Only `rounds`, `draft` and `games_in` know of a
    draft; public pages use `published` and `games`. `entrants`, `active` and `participants` are in the order
    of surnames.
    """

    def __init__(self, tournament: Tournament, batch: Batch | None = None) -> None:
        self.tournament, self.batch = tournament, batch
        self.entrants = roster(tournament, batch)
        self.rounds = self.rows(_rounds)
        self._games = games_by_round(tournament, self.entrants, batch)
        self.published = [round_ for round_ in self.rounds if round_.published]
        self.qualifying = [round_ for round_ in self.published if not round_.is_finals]
        self.current = self.published[-1] if self.published else None
        self.draft = next((round_ for round_ in self.rounds if not round_.published), None)
        self.cache: dict[Any, Any] = {}
        for round_ in self.rounds[len(self.qualifying) :]:
            for game in self.games_in(round_) if round_.is_finals else ():
                game.finals_state = self

    def rows(self, read: RowReader[T]) -> list[T]:
        """Read more of the tournament's rows, in one query for all the states that were read together."""
        return rows_of(read, self.tournament.pk, self.batch)

    def with_score(self, game: Game, score: tuple[int, int]) -> "State":
        """The state as it would be if a played game had another score."""
        changed = replace(game, first_score=score[0], second_score=score[1])
        games = [changed if one is game else one for one in self._games[game.round]]
        other = object.__new__(State)
        read = {name: value for name, value in vars(self).copy().items() if not hasattr(State, name)}
        vars(other).update(read, cache={}, batch=self._for_variants, _games=self._games | {game.round: games})
        return other

    def is_owed_a_game(self, entrant: RosterEntrant, round_: Round) -> bool:
        """Whether the entrant was in the field for a qualifying round, and has no seat in it.

        An imported round may simply leave out its absentees, so only the latest is held to that.
        """
        if round_.is_free:
            return False
        is_complete = round_.method != Round.Method.IMPORTED or round_ is self.current
        return is_complete and entrant.first_round <= round_.number and not self.game_of(entrant, round_)

    def games_in(self, round_: Round) -> list[Game]:
        return self._games.get(round_.number, [])

    def missing_in(self, round_: Round) -> list[Game]:
        return [game for game in self.games_in(round_) if not game.is_confirmed]

    def round(self, number: int) -> Round | None:
        return next((round_ for round_ in self.rounds if round_.number == number), None)

    def game_of(self, entrant: RosterEntrant, round_: Round) -> Game | None:
        return self._seats.get((round_.number, entrant.number))

    @cached_property
    def games(self) -> list[Game]:
        return [game for round_ in self.published for game in self.games_in(round_)]

    @cached_property
    def is_playing_freely(self) -> bool:
        """Whether pages should show free play, and no round: that is, until its finals are published."""
        return self.tournament.is_free_play and not (self.current and self.current.is_finals)

    @cached_property
    def real_rounds(self) -> list[Round]:
        return [round_ for round_ in self.rounds if not round_.is_free]

    @cached_property
    def games_by_id(self) -> dict[int, Game]:
        return {game.id: game for game in self.games}

    @cached_property
    def missing(self) -> list[Game]:
        return [game for game in self.games if not game.is_confirmed]

    @cached_property
    def active(self) -> list[RosterEntrant]:
        return [entrant for entrant in self.entrants.values() if not entrant.withdrawn]

    @cached_property
    def participants(self) -> list[RosterEntrant]:
        """Everyone but those who withdrew before they were ever seated."""
        seated = {entrant for game in self.games for entrant in game.entrants}
        return [entrant for entrant in self.entrants.values() if not entrant.withdrawn or entrant in seated]

    @cached_property
    def took_part(self) -> dict[int, list[int]]:
        """Who has played, by entrant number, with the rounds in which they did. The finals count."""
        scoring, rounds = scoring_of(self.tournament), dict[int, list[int]]()
        for game in self.games:
            for number, outcome in outcomes_of(game.for_ranking(), scoring) if game.is_confirmed else ():
                if scoring.takes_part(outcome):
                    rounds.setdefault(number, []).append(game.round)
        return rounds

    @cached_property
    def suggested_rounds(self) -> int:
        if not self.tournament.is_round_robin:
            return suggested_rounds(len(self.participants))
        cycles = self.tournament.cycles
        return max(round_robin_rounds(len(self.participants), cycles > 1), self._rounds_to_catch_up(cycles))

    def _rounds_to_catch_up(self, cycles: int) -> int:
        """How many rounds a round robin with a latecomer needs for everyone to meet everyone, else 0."""
        if not self.qualifying or not any(map(self._missed_the_start, self.participants)):
            return 0
        games = (game for round_ in self.qualifying for game in self.games_in(round_) if game.second)
        meetings = Counter(frozenset(game.entrants) for game in games)
        met = Counter(entrant for pair, times in meetings.items() for entrant in [*pair] * min(times, cycles))
        owed = max(
            (cycles * (len(self.participants) - 1) - met[entrant] for entrant in self.active), default=0
        )
        return len(self.qualifying) + owed

    def _missed_the_start(self, entrant: RosterEntrant) -> bool:
        first = self.qualifying[0]
        is_latecomer = entrant.first_round > first.number or first.method == Round.Method.IMPORTED
        return is_latecomer and not self.game_of(entrant, first)

    @cached_property
    def planned_rounds(self) -> int:
        """The qualifying rounds, played and to come."""
        if self.tournament.is_free_play or (self.current and self.current.is_finals):
            return len(self.qualifying)
        return max(self.tournament.planned_rounds or self.suggested_rounds, len(self.qualifying), 1)

    @cached_property
    def announcements(self) -> list[Announcement]:
        for_this_one = Q(tournament=None) | Q(tournament=self.tournament)
        return list(Announcement.objects.filter(for_this_one, festival_id=self.tournament.festival_id))

    @cached_property
    def has_logo(self) -> bool:
        return Logo.objects.filter(tournament=self.tournament).exists()

    @cached_property
    def _for_variants(self) -> Batch:
        """The batch through which the states made by `with_score` share other rows, such as the prizes."""
        return Batch([self.tournament.pk])

    @cached_property
    def _seats(self) -> dict[tuple[int, int], Game]:
        games = (game for games in self._games.values() for game in games)
        return {(game.round, entrant.number): game for game in games for entrant in game.entrants}


def _rounds(ids: Collection[int]) -> Iterator[tuple[int, Round]]:
    return ((round_.tournament_id, round_) for round_ in Round.objects.filter(tournament__in=ids))


def read_together(tournaments: Collection[Tournament]) -> list[State]:
    """Read many tournaments in as many queries as one takes."""
    batch = Batch([tournament.pk for tournament in tournaments])
    return [State(tournament, batch) for tournament in tournaments]


def cached_per_state(select: Callable[Concatenate[State, P], T]) -> Callable[Concatenate[State, P], T]:
    """Make a selector run once for each state and arguments. Its value must not depend on the language."""
    parameters = signature(select)
    defaults = [parameter.default for parameter in parameters.parameters.values()][1:]

    @wraps(select)
    def recall(state: State, /, *args: P.args, **kwargs: P.kwargs) -> T:
        # With the defaults filled in, so that leaving an argument out finds the same answer.
        key = (select, *args, *defaults[len(args) :])
        if kwargs:  # Binding is slow, and a phone's page comes here a dozen times.
            call = parameters.bind(state, *args, **kwargs)
            call.apply_defaults()
            key = (select, *list(call.arguments.values())[1:])
        if key not in state.cache:
            state.cache[key] = select(state, *args, **kwargs)
        found: T = state.cache[key]
        return found

    return recall
