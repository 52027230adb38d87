"""Chooses the columns of a game's two players, when more than two titles could be theirs.

Two columns are the players if they account for every other column of names. If no two do, or if two pairs
do and give other games, nothing is chosen.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from tournaments.identity.names import name_key
from tournaments.transfer.spreadsheets.headers import subject_of, words_of
from tournaments.transfer.spreadsheets.winner_cells import names_somebody, shortens, sides_meant

Pair = tuple[int, int]

PLAYERS = ("name", "name2")
OUTCOMES = ("winner", "loser")
_RESPONDENTS = {"nom", "name", "nom prenom", "prenom nom", "last name", "surname", "nom famille"}
_TEAMS = {"equipe", "team"}
_TURNS = {"premier", "first", "commence", "1er", "second", "deuxieme", "2e", "2eme"}


class Sides(NamedTuple):
    """The players' columns, and the others that could as well be theirs."""

    pair: Pair
    rivals: list[int]


class NameColumns:
    """A table's columns whose titles could be a player's. `meanings` has each title's field, read alone."""

    def __init__(self, titles: Sequence[str], meanings: Sequence[str]) -> None:
        self._words, self._meanings = [words_of(title) for title in titles], meanings
        self.columns = [column for column, field in enumerate(meanings) if field in PLAYERS + OUTCOMES]
        self._games: list[dict[int, str]] = []

    def choose(self, rows: Iterable[Sequence[str]], has_scores: Callable[[Pair], bool]) -> Sides | None:
        """Return None if no two columns can be the players."""
        self._games = self._games_in(rows)
        of_names = [at for at in self.columns if any(names_somebody(game[at]) for game in self._games)]
        # Players may also go by numbers or letters.
        for columns in (of_names, self.columns):
            if pairs := [*filter(has_scores, self._pairs(columns))]:
                return self._best(pairs, columns)
        return None

    def is_a_respondent(self, column: int) -> bool:
        """Tell whether a title such as "Name" may be that of whoever filled in a form."""
        return " ".join(subject_of(self._words[column])) in _RESPONDENTS

    def _games_in(self, rows: Iterable[Sequence[str]]) -> list[dict[int, str]]:
        """Return the different rows that have two of these columns filled, less any repeated header."""
        cut = {tuple(row[at].strip() if at < len(row) else "" for at in self.columns) for row in rows}
        first = self.columns[0]
        games = [dict(zip(self.columns, cells, strict=True)) for cells in cut if sum(map(bool, cells)) > 1]
        return [game for game in games if words_of(game[first]) != self._words[first]]

    def _pairs(self, columns: Sequence[int]) -> list[Pair]:
        def go_together(first: int, second: int) -> bool:
            match self._meanings[first], self._meanings[second]:
                case ("name", "name2") | ("winner", "loser"):
                    return True
                case "name", "name":
                    return first < second and self._words[first] == self._words[second]
                case "winner", "name2":
                    is_the_winners = first < second or {"winner_score", "score2"} <= {*self._meanings}
                    return is_the_winners and "loser" not in self._meanings
            return False

        return [(first, second) for first in columns for second in columns if go_together(first, second)]

    def _best(self, pairs: Sequence[Pair], columns: Sequence[int]) -> Sides:
        pairs = [pair for pair in pairs if not self._plays_self(pair)] or pairs
        pairs = [pair for pair in pairs if not any(self._only_signs(pair, other) for other in pairs)]
        left_over = {pair: [at for at in columns if not self._accounts_for(pair, at)] for pair in pairs}
        for pair in pairs:
            left_over[pair] += self._turns_that_hold_the_scores(pair)
        fitting = [pair for pair in pairs if not left_over[pair]]
        # The players' own columns also tell who started, and their winner is checked on each row.
        fitting = [pair for pair in fitting if self._meanings[pair[0]] == "name"] or fitting
        if not fitting:
            pair = min(pairs, key=lambda pair: (self._meanings[pair[0]] != "name", len(left_over[pair])))
            return Sides(pair, [at for at in left_over[pair] if self._meanings[at] in PLAYERS])
        pair, *others = fitting
        differing = [other for other in others if self._names(other) != self._names(pair)]
        return Sides(pair, [at for other in differing for at in other if at not in pair])

    def _names(self, pair: Pair) -> list[tuple[str, str]]:
        return [(name_key(game[pair[0]]), name_key(game[pair[1]])) for game in self._games]

    def _plays_self(self, pair: Pair) -> bool:
        return any(first and first == second for first, second in self._names(pair))

    def _only_signs(self, pair: Pair, other: Pair) -> bool:
        """Tell whether a pair starts with a respondent who names the other's first player, no more fully."""
        return (
            self.is_a_respondent(pair[0])
            and not self.is_a_respondent(other[0])
            and pair[1] == other[1]
            and all(shortens(game[pair[0]], game[other[0]]) for game in self._games)
        )

    def _accounts_for(self, pair: Pair, column: int) -> bool:
        """Tell whether a column is one of the pair, a respondent's, a team's, or names the pair again."""
        # Beside an "Opponent", a column "Starts" may only say who did, so it sets no other column aside.
        is_sure = self._is_a_turn(pair[1]) or not self._is_a_turn(pair[0])
        if column in pair or (is_sure and (self.is_a_respondent(column) or _TEAMS & {*self._words[column]})):
            return True
        return all(
            sides_meant(game[column], [game[at] for at in pair]) or not names_somebody(game[column])
            for game in self._games
        )

    def _is_a_turn(self, column: int) -> bool:
        return bool(_TURNS & {*self._words[column]})

    def _turns_that_hold_the_scores(self, pair: Pair) -> list[int]:
        """Find a column "First" beside the pair, if the scores are titled "First score"."""
        by_turn = [*filter(self._is_a_turn, range(len(self._words)))]
        if not any(self._meanings[column] == "score" for column in by_turn):
            return []
        return [] if pair[0] in by_turn else [at for at in by_turn if at in self.columns and at not in pair]
