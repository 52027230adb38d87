"""The best game and the finest words of the day, to be shown as tiles."""

from dataclasses import dataclass
from itertools import islice

from tournaments.models import Prize
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.ranks.records import Record, played_boards, ranked_for
from tournaments.selectors.results.tallies import tallies_of
from tournaments.selectors.setup.rule_book import rules_of
from tournaments.selectors.state import State, cached_per_state

FINEST_WORDS = 6
SHEETS_AT_A_TIME = 200


@dataclass(frozen=True)
class FineWord:
    word: str
    entrant: RosterEntrant


def best_games(state: State) -> list[Record]:
    """List the highest score of the qualifying rounds, once for each entrant who made it."""
    return [record for record in ranked_for(state, Prize.Kind.BEST_GAME) if record.rank == 1]


@cached_per_state
def finest_words(state: State) -> list[FineWord]:
    """The longest words, those with the rarest letters first, and one for each entrant."""
    bag = rules_of(state.tournament).bag

    def merit(word: str) -> tuple[int, float]:
        return len(word), sum(1 / bag[letter] for letter in word if bag.get(letter))

    found = [(word, board) for board in played_boards(state) for word in board.tally.fine_words]
    merits = {word: merit(word) for word in {word for word, _board in found}}
    chosen: list[FineWord] = []
    for word, (game, entrant, _tally) in sorted(found, key=lambda one: merits[one[0]], reverse=True):
        if not any(word == other.word or entrant.number == other.entrant.number for other in chosen):
            chosen.append(FineWord(word, entrant.in_round(game.round)))
        if len(chosen) == FINEST_WORDS:
            break
    return chosen


def has_fine_words(state: State) -> bool:
    """Whether `finest_words` has any, without reading further than the first."""
    typed = (game for game in state.games if game.is_played and game.has_words)
    while batch := list(islice(typed, SHEETS_AT_A_TIME)):
        if any(board.fine_words for tally in tallies_of(state, batch).values() for board in tally.boards):
            return True
    return False
