"""Games as one entrant sees them."""

from dataclasses import dataclass

from tournaments.models import Round
from tournaments.ranking import Outcome
from tournaments.ranking.outcomes import outcomes_of
from tournaments.selectors.games import Game
from tournaments.selectors.roster import Entry
from tournaments.selectors.standings import scoring_of
from tournaments.selectors.state import State


@dataclass(frozen=True)
class Place:
    """With no game, the entrant was not in the round."""

    entry: Entry
    round: Round
    game: Game | None
    outcome: Outcome | None = None

    @property
    def opponent(self) -> Entry | None:
        return self.game.opponent_of(self.entry) if self.game else None

    @property
    def starts(self) -> bool:
        return bool(self.game and self.game.second and self.game.first is self.entry)


def places_by_name(state: State, round_: Round) -> list[Place]:
    places = (Place(entry, round_, state.game_of(entry, round_)) for entry in state.participants)
    return [place for place in places if place.game]


def place_in(state: State, entry: Entry, round_: Round) -> Place:
    game = state.game_of(entry, round_)
    if not game or not game.is_confirmed:
        return Place(entry, round_, game)
    outcomes = dict(outcomes_of(game.for_ranking(), scoring_of(state.tournament)))
    return Place(entry, round_, game, outcomes[entry.number])


def card(state: State, entry: Entry) -> list[Place]:
    places = (place_in(state, entry, round_) for round_ in state.published)
    return [place for place in places if place.game or not place.round.is_finals]
