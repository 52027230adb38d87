"""The rulings that a tournament's referees made on a word, which the judge gives beside its verdict."""

from typing import NamedTuple

from games.ruling_grounds import ExplainedRuling, explained_rulings
from tournaments.selectors.results import findings
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State
from tournaments.wording import labels

GAMES_TOLD = 5


class WordRuling(NamedTuple):
    game: Game
    explained: ExplainedRuling

    @property
    def sentence(self) -> str:
        told = " ".join([self.explained.decision, *self.explained.findings])
        return f"{labels.game_and_table(self.game)} — {told}"


def rulings_on(state: State, words: list[str]) -> list[WordRuling]:
    """List the rulings on each word in the latest confirmed games that have any."""
    return [
        WordRuling(game, explained)
        for word in words
        for game, case in findings.cases_of(state, findings.games_ruled_on(state, word)[-GAMES_TOLD:])
        for explained in explained_rulings(case, game.names)
        if explained.ruling.ruled_word == word
    ]
