"""The games that are followed live, and those of them that the stage shows."""

from dataclasses import dataclass
from functools import cached_property

from games.engine import End, Report, Side
from games.engine.following import FollowedGame, follow
from games.engine.steps import Step
from tournaments.models import LiveGame, Round
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.finals import knockout
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.setup.rule_book import rule_book, rules_of
from tournaments.selectors.state import State, cached_per_state


@dataclass(frozen=True)
class Coverage:
    """A published game with the moves that are followed live.

    Its values are by side and not by seat: A is whoever really started.
    """

    state: State
    game: Game
    live: LiveGame

    @cached_property
    def steps(self) -> list[Step]:
        return self.live.parsed_steps

    @cached_property
    def followed(self) -> FollowedGame:
        return follow(self.steps, rules_of(self.state.tournament))

    def report(self, *, with_draws: bool = True) -> Report:
        """What the engine would hold against the sheet, if the game ended now."""
        sheet = self.followed.sheet(End.TIME, with_draws=with_draws)
        return rule_book(self.state.tournament).check(sheet) if sheet.moves else Report()

    @property
    def round(self) -> Round:
        round_ = self.state.round(self.game.round)
        assert round_
        return round_

    @property
    def entrants(self) -> tuple[RosterEntrant, ...]:
        return self.game.entrants[:: -1 if self.live.is_mirrored else 1]

    @property
    def names(self) -> dict[Side, str]:
        starter, other = (str(entrant.in_round(self.game.round)) for entrant in self.entrants)
        return {"A": starter, "B": other}

    def by_side(self, by_seat: tuple[int, int]) -> tuple[int, int]:
        return (by_seat[1], by_seat[0]) if self.live.is_mirrored else by_seat

    @property
    def is_recorded(self) -> bool:
        """Whether the moves, as they stand, have become the sheet of a result."""
        return self.game.is_confirmed and self.live.recorded_version == self.live.version

    @property
    def is_third_place(self) -> bool:
        return knockout.is_for_third_place(self.state, self.round, self.game.entrants)

    @property
    def is_left_behind(self) -> bool:
        """Whether the game has its result, and a later round is published."""
        later = (one for one in self.state.published if one.number > self.game.round and not one.is_free)
        return self.game.is_confirmed and any(later)

    @property
    def is_shown(self) -> bool:
        tournament = self.state.tournament
        is_stage_free = tournament.ceremony_step is None and not tournament.closed
        return self.live.is_on_stage and is_stage_free and not self.is_left_behind


def coverage_of(state: State, game_id: int) -> Coverage | None:
    if game_id not in state.games_by_id:
        return None
    live = LiveGame.objects.filter(pairing=game_id).first()
    return _coverage(state, live) if live else None


def on_stage(state: State) -> list[Coverage]:
    """The games that the stage shows, with their latest moves. The first is shown large."""
    shown = [one for one in _put_on_stage(state) if one.is_shown]
    return sorted(
        shown,
        key=lambda one: (not one.live.is_in_front, one.is_third_place, one.game.table or 0, one.game.id),
    )


def is_anything_on_stage(state: State) -> bool:
    return any(one.is_shown for one in _as_of_the_revision(state))


def is_being_played_on_stage(state: State) -> bool:
    return any(one.is_shown and not one.game.is_confirmed for one in _as_of_the_revision(state))


def is_a_final_on_stage(state: State) -> bool:
    return any(one.is_shown and one.round.is_finals for one in _as_of_the_revision(state))


def is_judge_open(state: State) -> bool:
    """Whether the public may have a word judged: not while the hall watches a game with no result yet."""
    tournament = state.tournament
    is_a_game_on = not tournament.closed and any(
        not one.game.is_confirmed for one in _as_of_the_revision(state)
    )
    return tournament.judge_is_public and not is_a_game_on


def is_still_followed(state: State, game: Game) -> bool:
    """Whether the stage shows this game and its moves are unrecorded, so a result may be premature."""
    followed = (one for one in _as_of_the_revision(state) if one.game.id == game.id)
    return any(one.is_shown and one.live.recorded_version is None for one in followed)


@cached_per_state
def _as_of_the_revision(state: State) -> list[Coverage]:
    """List the games put on the stage, read once for each state.

    Following a game, recording it and taking it off all renew the revision. A move does not, so the latest
    moves may be missing.
    """
    return _put_on_stage(state)


def _put_on_stage(state: State) -> list[Coverage]:
    rows = LiveGame.objects.filter(tournament=state.tournament, is_on_stage=True) if state.published else []
    return [coverage for live in rows if (coverage := _coverage(state, live))]


def _coverage(state: State, live: LiveGame) -> Coverage | None:
    """Join live moves to their game, or return None if that game is not published.

    A game whose round was unpublished keeps its moves, unseen, until it is published again.
    """
    game = state.games_by_id.get(live.pairing_id)
    return Coverage(state, game, live) if game and game.second else None
