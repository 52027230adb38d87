"""The best game and the finest words of the day, to be shown as tiles."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.engine import SIDES
from tournaments.models import Prize
from tournaments.selectors.findings import cases_of
from tournaments.selectors.games import Game
from tournaments.selectors.records import records
from tournaments.selectors.roster import RosterEntrant
from tournaments.selectors.rule_book import rules_of
from tournaments.selectors.state import State, cached_per_state

FINEST_WORDS = 6
SHORTEST_FINE_WORD = 6


@dataclass(frozen=True)
class BestGame:
    game: Game
    entrant: RosterEntrant
    score: int

    @property
    def side(self) -> int:
        return int(self.entrant is self.game.second)


@dataclass(frozen=True)
class FineWord:
    word: str
    entrant: RosterEntrant


def best_games(state: State) -> list[BestGame]:
    """The game of each holder of the record."""
    holders = (record for record in records(state)[Prize.Kind.BEST_GAME] if record.rank == 1)
    played = [game for game in state.games if game.is_played and game.round <= len(state.qualifying)]
    return [
        next(
            BestGame(game, record.entrant, record.value)
            for game in played
            if (record.entrant, record.value) in zip(game.entrants, game.score, strict=True)
        )
        for record in holders
    ]


@cached_per_state
def finest_words(state: State) -> list[FineWord]:
    """The longest words, those with the rarest letters first, and one for each entrant."""
    bag = rules_of(state.tournament).bag

    def merit(one: FineWord) -> tuple[int, float]:
        return len(one.word), sum(1 / bag[letter] for letter in one.word if bag.get(letter))

    chosen: list[FineWord] = []
    for one in sorted(_sound_words(state), key=merit, reverse=True):
        if not any(one.word == other.word or one.entrant.number == other.entrant.number for other in chosen):
            chosen.append(one)
        if len(chosen) == FINEST_WORDS:
            break
    return chosen


def _sound_words(state: State) -> Iterator[FineWord]:
    """No word that was struck, or that is still in doubt, is held up to the room."""
    for game, case in cases_of(state, (game for game in state.games if game.is_played and game.has_words)):
        doubted = {finding.word for finding in (*case.open_findings, *case.notes)}
        for row in case.rows:
            if len(row.word) >= SHORTEST_FINE_WORD and not row.struck and row.word not in doubted:
                yield FineWord(row.word, game.entrants[SIDES.index(row.side)].in_round(game.round))
