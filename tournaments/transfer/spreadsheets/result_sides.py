"""Chooses the columns of a game's two players, when more than two titles could be theirs."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from tournaments.transfer.spreadsheets.headers import PARTNER, Vocabulary, fields_of, words_of

SIDES = ("name", "name2")
# Alone, a column with such a title tells who started.
TURNS = {"premier", "first", "commence", "1er", "second", "deuxieme", "2e", "2eme"}
OWN = {"mon", "my", "votre", "ton", "your"}
# What tells the two titles of a pair apart.
_MARKS = {"1": "1", "2": "1", "a": "a", "b": "a"} | dict.fromkeys(TURNS, "first")
TEAMS = {"equipe", "team"}
PLAYERS = {"joueur", "joueuse", "player", "j"}
_NAMES = {"nom", "name"}
OTHERS = {"adversaire", "adversaires", "opponent", "opponents", *PARTNER}


class Sides(NamedTuple):
    """A header's fields, and the unread columns that could as well hold a player of the game."""

    fields: list[str]
    rivals: list[int]
    are_a_pair: bool


def choose_sides(titles: Sequence[str], fields: Sequence[str], known: Vocabulary) -> Sides:
    """Take two titles that go together, such as "J1" and "J2", or else the plainest for each side."""
    alone = {column: fields_of([title], known)[0] for column, title in enumerate(titles)}
    sides = {column: field for column, field in alone.items() if field in SIDES}
    words = {column: words_of(titles[column]) for column in sides}
    turns = [column for column in sides if TURNS & {*words[column]}]
    scores_go_by_turn = "score" in fields and bool(TURNS & {*words_of(titles[fields.index("score")])})
    if pairs := _pairs(sides, words):
        by_turn = [pair for pair in pairs if scores_go_by_turn and pair[0] in turns]
        best, *others = _plainest(by_turn or pairs, words)
        chosen = dict(zip(best, SIDES, strict=True))
        rivals = [column for pair in others for column in pair]
        rivals += _players_beside_teams(best, sides, words)
        # "Player 1" may hold a number or a given name, if "Name 1" is there too.
        rivals += [one for pair in pairs if pair != best and _NAMES & {*words[pair[0]]} for one in pair]
    else:
        chosen, rivals = {}, []
        for side in SIDES:
            if own := [(column,) for column in sides if sides[column] == side]:
                (column,), *others = _plainest(own, words)
                chosen[column] = side
                rivals += [column for (column,) in others]
        rivals += _turns_in_a_players_place(chosen, turns, words)
    rivals += [column for column in sides if column not in chosen and OTHERS & {*words[column]}]
    if scores_go_by_turn and not {*turns} & {*chosen}:
        rivals += turns
    settled = [chosen.get(column, "" if field in SIDES else field) for column, field in enumerate(fields)]
    return Sides(_with_own_details(titles, settled, alone) if pairs else settled, rivals, bool(pairs))


def _players_beside_teams(
    pair: Sequence[int], sides: dict[int, str], words: dict[int, list[str]]
) -> list[int]:
    """Find two more sides beside a pair of teams: the game may be theirs, as in a match between clubs."""
    others = {column: side for column, side in sides.items() if not TEAMS & {*words[column]}}
    return [*others] if pair[0] not in others and {*others.values()} == {*SIDES} else []


def _turns_in_a_players_place(
    chosen: dict[int, str], turns: Sequence[int], words: dict[int, list[str]]
) -> list[int]:
    """Find a "First" before "Opponent": it may be the player, unless another title plainly says so."""
    columns = {side: column for column, side in chosen.items()}
    if len(columns) < len(SIDES) or {*words[columns["name"]]} & (PLAYERS | OWN):
        return []
    return [column for column in turns if column not in chosen and column < columns["name2"]]


def _with_own_details(titles: Sequence[str], fields: list[str], alone: dict[int, str]) -> list[str]:
    """Give "Name 1" the column "Given name 1", where "Name 2" has its own, rather than a bare one."""
    words = [{*words_of(title)} for title in titles]
    first, second = (words[fields.index(side)] for side in SIDES)
    settled = [*fields]
    for field in ("given", "club", "number"):
        marked = [column for column in alone if alone[column] == field and words[column] & (first - second)]
        if marked and {field, f"{field}2"} <= {*fields}:
            one, other = fields.index(field), fields.index(f"{field}2")
            if one not in marked and words[other] & (second - first):
                settled[one], settled[marked[0]] = "", field
    return settled


def _pairs(sides: dict[int, str], words: dict[int, list[str]]) -> list[tuple[int, ...]]:
    """Find the columns for a first and a second player whose titles are the same, but for a mark."""
    alike = defaultdict(list)
    for column in sorted(sides, key=sides.__getitem__):
        alike[tuple(_MARKS.get(word, word) for word in words[column])].append(column)
    pairs: list[tuple[int, ...]] = []
    for first, *rest in alike.values():
        seconds = [column for column in rest if sides[column] == "name2"]
        seconds += [column for column in rest if words[column] == words[first]]
        if sides[first] == "name" and seconds:
            pairs.append((first, seconds[0]))
    # Beside "Name 1", "J1" is most often that player's number.
    has_names = any(_NAMES & {*words[first]} for first, _second in pairs)
    return [pair for pair in pairs if not (has_names and "j" in words[pair[0]])]


def _plainest(choices: Sequence[tuple[int, ...]], words: dict[int, list[str]]) -> list[tuple[int, ...]]:
    """Keep the choices whose titles say most plainly that they are a player's."""

    def doubt(choice: tuple[int, ...]) -> tuple[bool, bool]:
        title = {*words[choice[0]]}
        return bool(TURNS & title), not title & (PLAYERS | OTHERS | OWN)

    least = min(map(doubt, choices))
    return [choice for choice in choices if doubt(choice) == least]
