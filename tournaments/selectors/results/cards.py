"""Games as one entrant sees them."""

from dataclasses import dataclass

from tournaments.models import Round
from tournaments.ranking import Outcome
from tournaments.ranking.outcomes import outcomes_of
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.setup.scoring import scoring_of
from tournaments.selectors.state import State


@dataclass(frozen=True)
class EntrantRound:
    """One round as an entrant sees it. With no `game`, the entrant was not in the round."""

    entrant: RosterEntrant
    round: Round
    game: Game | None
    outcome: Outcome | None = None

    @property
    def opponent(self) -> RosterEntrant | None:
        return self.game.opponent_of(self.entrant) if self.game else None

    @property
    def seated(self) -> RosterEntrant:
        return self.entrant.in_round(self.round.number)

    @property
    def seated_opponent(self) -> RosterEntrant | None:
        return self.opponent and self.opponent.in_round(self.round.number)

    @property
    def starts(self) -> bool:
        game = self.game
        is_forfeited = game and game.is_confirmed and not game.is_played
        return bool(game and game.second and game.first is self.entrant and not is_forfeited)


def round_by_name(state: State, round_: Round) -> list[EntrantRound]:
    """Where each entrant sits in a round. Only those with no table to go to are given their outcome."""
    # By those who sat there: a substitute may have come since.
    in_order = sorted(state.participants, key=lambda one: one.in_round(round_.number).sort_name)
    seated = ((entrant, state.game_of(entrant, round_)) for entrant in in_order)
    return [
        EntrantRound(entrant, round_, game) if game.table_in_use else round_of(state, entrant, round_)
        for entrant, game in seated
        if game
    ]


def playing_by_name(state: State) -> list[EntrantRound]:
    """The games of free play that are under way, once for each of their entrants."""
    games = {entrant: game for game in state.missing for entrant in game.entrants}
    return [
        EntrantRound(entrant, state.published[games[entrant].round - 1], games[entrant])
        for entrant in state.participants
        if entrant in games
    ]


def round_of(state: State, entrant: RosterEntrant, round_: Round) -> EntrantRound:
    game = state.game_of(entrant, round_)
    if not game or not game.is_confirmed:
        return EntrantRound(entrant, round_, game)
    outcomes = dict(outcomes_of(game.for_ranking(), scoring_of(state.tournament)))
    return EntrantRound(entrant, round_, game, outcomes[entrant.number])


def card(state: State, entrant: RosterEntrant) -> list[EntrantRound]:
    entrant_rounds = (round_of(state, entrant, round_) for round_ in state.published)
    return [
        entrant_round
        for entrant_round in entrant_rounds
        if entrant_round.game or not (entrant_round.round.is_finals or entrant_round.round.is_free)
    ]
