"""Reads a table of results: one game, bye or absence a row."""

import re
from collections import defaultdict
from collections.abc import Mapping

from games.files.problems import FileProblem, RejectedFile
from tournaments import limits
from tournaments.identity.placeholders import is_placeholder, means_a_bye
from tournaments.text import fold_name
from tournaments.transfer.spreadsheets.cells import number_between, two_scores
from tournaments.transfer.spreadsheets.entry_details import says_nothing
from tournaments.transfer.spreadsheets.entry_lists import HIGHEST_NUMBER
from tournaments.transfer.spreadsheets.layout import Layout, find_layout
from tournaments.transfer.spreadsheets.other_sheets import (
    read_other_sheets,
    unread_sheets,
    with_listed_details,
)
from tournaments.transfer.spreadsheets.outcomes import goes_against, says_won
from tournaments.transfer.spreadsheets.own_workbooks import has_each_game_twice
from tournaments.transfer.spreadsheets.records import NamedEntrant, ResultRow
from tournaments.transfer.spreadsheets.result_columns import (
    HEADERS,
    has_results,
    is_a_header_of_results,
    require_only_a_game,
    settle_sides,
    sides_under,
)
from tournaments.transfer.spreadsheets.square_grids import find_square_grid, has_a_square_grid
from tournaments.transfer.spreadsheets.unread_texts import check_unread_texts
from tournaments.transfer.spreadsheets.winner_cells import is_no_player, side_named, sides_meant

KINDS = {
    fold_name(spelling): kind
    for kind, spellings in {
        "played": ",jouée,joué,partie jouée",
        "first-forfeit": "first player forfeits,forfait du premier",
        "second-forfeit": "second player forfeits,forfait du second",
        "double-forfeit": "both forfeit,double forfait",
        "bye": "exempt,exempte",
        "forfeit": "forfait",
        "forfeit-win": "win by forfeit,victoire par forfait",
        "absent": "absente,excusé",
    }.items()
    for spelling in (kind, *spellings.split(","))
}
LONE_KINDS = ("bye", "forfeit", "absent", "forfeit-win")
STAGES = {"": False, "qualifying": False, "qualifications": False, "finals": True, "phase finale": True}
FORFEIT_MARKS = {"f", "ff", "forfait", "forfeit"}
_FORFEITS = {(True, False): "first-forfeit", (False, True): "second-forfeit", (True, True): "double-forfeit"}
_WHO_MISSED = {"forfeit": 0, "absent": 0, "first-forfeit": 0, "second-forfeit": 1}
_ROUND_WORD = r"(?:ronde|round|tour|manche|partie|rd|r)"
_ROUND = re.compile(
    rf"\W*(?:{_ROUND_WORD}\W*(?:n[o°]?\W*)?(\d+)\b(?![.,]\d)"
    rf"|(\d+) ?(?:ere?|re|eme|e|st|nd|rd|th) {_ROUND_WORD}\b)"
)

Record = defaultdict[str, str]


def find_results(data: bytes, sheet: str = "") -> Layout:
    layout = find_layout(data, HEADERS, is_a_header_of_results, sheet)
    if not is_a_header_of_results(layout.fields) and (
        square := find_square_grid([layout.grid, *layout.other_sheets])
    ):
        return square
    if layout.header and has_a_square_grid(layout.grid._replace(rows=layout.rows_above)):
        raise RejectedFile.because("beside-a-grid", layout.header.number)
    grids = (grid.sheet for grid in layout.other_sheets if has_a_square_grid(grid))
    layout.rival_sheets = [*dict.fromkeys([*layout.rival_sheets, *grids])]
    layout.fields = sides_under(layout.titles, (row.cells for row in layout.rows), HEADERS)
    if sheet and layout.grid.sheet:
        layout.other_sheets = read_other_sheets(data, layout)
    return layout


def read_results(layout: Layout, *, in_rounds: bool = True) -> list[ResultRow]:
    """Read the rows as results, or raise RejectedFile with every problem found.

    `in_rounds` is False for free play, where a round is optional and only gives the order of the games.
    """
    layout.fields = settle_sides(layout.fields)
    if not has_results(layout.fields):
        first_row = layout.header or layout.grid.rows[0]
        raise RejectedFile.because("no-result-columns", headers=", ".join(filter(str.strip, first_row.cells)))
    if layout.is_a_square_grid and in_rounds:
        raise RejectedFile.because("grid-in-rounds")
    if has_each_game_twice(layout.grid):
        raise RejectedFile.because("games-twice")
    require_only_a_game(layout.titles, layout.fields, layout.cells)
    layout.forget_reading()
    if layout.is_a_square_grid:
        layout.remark("square-grid", count=len(layout.rows))
    layout.remarks += [*layout.around_the_grid, *unread_sheets(layout.other_sheets)]
    problems: list[FileProblem] = []
    rows = []
    headings = {row.number: text for row in layout.rows if _round_named(text := row.lone_text)}
    titles = [*(row.lone_text for row in reversed(layout.rows_above)), layout.grid.sheet]
    latest_round = next(filter(_round_named, titles), "")
    for number, cells in layout.records(problems):
        record = defaultdict(str, cells)
        latest_round = headings.get(number) or record["round"] or latest_round
        if number in headings or is_unfilled(record, is_by_winner="name2" not in cells):
            layout.skipped.add(number)
            continue
        if not in_rounds:
            record["round"] = latest_round or "1"
        elif not latest_round:
            raise RejectedFile([*problems, FileProblem("no-round", number)])
        if not record["round"]:
            record["round"] = latest_round
            layout.remark("round-carried")
        try:
            if read := _row(number, record, limits.ROUNDS if in_rounds else 2 * limits.FREE_GAMES):
                rows.append(read)
            else:
                layout.remark("placeholder", number, value=record["name"])
        except RejectedFile as rejected:
            problems += rejected.problems
    last = max((row.round for row in rows), default=0) if in_rounds else 0
    problems += [
        FileProblem("no-score", row.row)
        for row in rows
        if not row.kind and row.round < last and not row.is_doubtful_nil
    ]
    if problems or not rows:
        raise RejectedFile(sorted(problems, key=lambda problem: problem.row or 0) or [FileProblem("empty")])
    played = {row.row for row in rows if row.kind == "played"}
    layout.remarks += check_unread_texts(layout.titles, layout.fields, layout.rows, played)
    if not all(row.tells_who_started for row in rows):
        layout.remark("starter-unknown")
    for place, row in enumerate(rows):
        if not row.kind and row.round >= last:
            code = "unplayed-nil" if row.is_doubtful_nil else "unplayed"
            layout.remark(code, row.row, value=" – ".join(side.name for side in row.sides))
            rows[place] = row._replace(is_doubtful_nil=False)
    return with_listed_details(rows, layout)


def _round_named(text: str) -> str:
    """Return the number in "Ronde 2", "R2", "2e ronde" or "Round 2 (Saturday)", or "" if there is none."""
    found = _ROUND.match(fold_name(text)) if text else None
    return found[1] or found[2] if found else ""


def _row(row: int, record: Record, last_round: int) -> ResultRow | None:
    """Read one row as a result. Return None if it names only placeholders, such as "Bye" against "Bye"."""
    round_number = number_between(_round_named(record["round"]) or record["round"], 1, last_round)
    if round_number is None:
        raise RejectedFile.because("round", row, value=record["round"], limit=last_round)
    if fold_name(record["stage"]) not in STAGES:
        raise RejectedFile.because("stage", row, value=record["stage"])
    is_by_winner, has_two_scores = "name2" not in record, "score2" in record
    put_in_sides(row, record, is_by_winner)
    if all(_is_nobody(record, place) or not record[f"name{place}"] for place in ("", "2")):
        return None
    _take_out_the_bye(row, record)
    has_an_opponent = bool(record["name2"]) and not is_a_lone_kind(record["name2"])
    is_nil = has_an_opponent and not record["kind"] and _is_nil(record)
    if is_nil:
        record["score"] = record["score2"] = ""
    is_against_a_word = bool(record["name2"]) and not has_an_opponent
    kind = _kind(row, record, is_by_winner, has_two_scores)
    sides = tuple(_side(row, record, place) for place in ("", "2") if record[f"name{place}"])
    scores = _scores(row, kind, record)
    if kind == "played":
        require_winner_ahead(row, record, scores)
    elif kind in _WHO_MISSED:
        _require_no_win(row, record, _WHO_MISSED[kind], gains=is_against_a_word and (scores[0] or 0) > 0)
    table = number_between(record["table"], 1, limits.TABLE)
    is_finals = STAGES[fold_name(record["stage"])]
    return ResultRow(row, round_number, is_finals, table, sides, kind, scores, not is_by_winner, is_nil)


def is_unfilled(record: Record, is_by_winner: bool) -> bool:
    """Tell whether a row has no player and no result, whatever the formulas that were copied down it show."""
    names = ("winner", "loser") if is_by_winner else ("name", "name2")
    fields = (*names, "given", "given2", "score", "score2", "winner_score", "loser_score", "kind")
    return all(record[field] in ("", "0") for field in fields)


def put_in_sides(row: int, record: Record, is_by_winner: bool) -> None:
    """Rewrite a row as two names and two scores, if it had a winner and a loser, or one cell "312-287"."""
    if is_by_winner:
        record["name"], record["name2"] = record["winner"], record["loser"]
    for place in ("", "2"):
        record[f"name{place}"] = f"{record[f'given{place}']} {record[f'name{place}']}".strip()
    if is_by_winner:
        record["winner"] = record["name"]
    if is_blank(record["name"]):
        raise RejectedFile.because("no-name", row)
    if is_blank(record["name2"]):
        record["name2"] = ""
    if is_by_winner and (word := next(filter(is_no_player, (record["name"], record["name2"])), "")):
        raise RejectedFile.because("not-a-player", row, value=word)
    if record["winner_score"] or record["loser_score"]:
        scores = record["winner_score"], record["loser_score"]
        is_in_order = is_by_winner or scores[0] == scores[1]
        winner = 0 if is_in_order else side_named(record["winner"], (record["name"], record["name2"]))
        if winner is None:
            raise RejectedFile.because("no-winner", row)
        record["score"], record["score2"] = scores[winner], scores[1 - winner]
    elif not record["score2"] and (both := two_scores(record["score"])):
        record["score"], record["score2"] = both


def is_blank(name: str) -> bool:
    """Tell whether a name's cell is empty, or holds only a dash or the like."""
    return not any(map(str.isalpha, name)) and says_nothing(name)


def require_winner_ahead(row: int, record: Record, scores: tuple[int | None, int | None]) -> None:
    """Refuse a row whose named winner is neither player, or whose winner or outcome belies the scores."""
    if (
        record["outcome"]
        and None not in scores
        and goes_against(record["outcome"], (scores[0] or 0) - (scores[1] or 0))
    ):
        raise RejectedFile.because("outcome-differs", row, value=record["outcome"])
    names = record["name"], record["name2"]
    if record["winner"]:
        winners = sides_meant(record["winner"], names)
    else:
        winners = {1 - side for side in sides_meant(record["loser"], names)} or {0, 1}
    if not winners and scores[0] != scores[1]:
        raise RejectedFile.because("no-winner", row)
    if len(winners) == 1 and None not in scores:
        (winner,) = winners
        if (scores[winner] or 0) < (scores[1 - winner] or 0):
            raise RejectedFile.because("winner-behind", row, value=names[winner])


def _require_no_win(row: int, record: Record, side: int, *, gains: bool) -> None:
    """Refuse a forfeit or an absence of the side that the row says won: it was meant of the opponent."""
    names = record["name"], record["name2"]
    is_named = sides_meant(record["winner"], names) == {side}
    if gains or is_named or says_won(record["outcome"]) == (side == 0):
        raise RejectedFile.because("winner-forfeits", row, value=names[side])


def _is_nobody(record: Record, place: str) -> bool:
    """Tell whether a side is a placeholder such as "Bye". In our own export, one with a number never is."""
    is_exported = record["kind"] and number_between(record[f"number{place}"], 1, HIGHEST_NUMBER)
    return not is_exported and is_placeholder(record[f"name{place}"])


def _take_out_the_bye(row: int, record: Record) -> None:
    """Rewrite a game against "Bye", on either side, as a row with one name and the kind "bye"."""
    if is_a_lone_kind(record["name2"]) and not (record["kind"] or means_a_bye(record["name2"])):
        return  # "Forfait" or "Absent" in the opponent's place is the row's kind.
    if _is_nobody(record, ""):
        for field in ("name", "score", "number", "club"):
            record[field], record[f"{field}2"] = record[f"{field}2"], record[field]
    if not _is_nobody(record, "2"):
        return
    if not means_a_bye(record["name2"]):
        raise RejectedFile.because("placeholder-opponent", row, value=record["name2"])
    record["name2"] = ""
    if KINDS.get(fold_name(record["kind"])) == "played":
        record["kind"] = "bye"
    if _is_nil(record) and record["score2"]:
        record["score"] = record["score2"] = ""


def is_a_lone_kind(cell: str) -> bool:
    return KINDS.get(fold_name(cell)) in LONE_KINDS


def _is_nil(record: Record) -> bool:
    """Tell whether the scores are 0–0, or a 0 beside an empty cell, as on a sheet prepared in advance."""
    written = [record[field] for field in ("score", "score2") if not says_nothing(record[field])]
    zeros = [field for field in ("score", "score2") if number_between(record[field], 0, 0) == 0]
    return bool(zeros) and all(number_between(cell, 0, 0) == 0 for cell in written)


def _kind(row: int, record: Record, is_by_winner: bool, has_two_scores: bool) -> str | None:
    """Return the row's kind of result, such as "played" or "bye", or None for a game still to play.

    A word such as "bye" in the place of the opponent or the score gives the kind, and that cell is emptied.
    """
    written = record["kind"]
    for field in ("name2", "score"):
        is_lone = field == "name2" or not record["name2"]
        if is_lone and not written and is_a_lone_kind(record[field]):
            written, record[field] = record[field], ""
    if not written and record["name2"]:
        first, second = (fold_name(record[field]) in FORFEIT_MARKS for field in ("score", "score2"))
        if says_nothing(record["score"]) and says_nothing(record["score2"]):
            if is_by_winner or record["winner"] or says_won(record["outcome"]):
                raise RejectedFile.because("no-score", row)
            return None
        if (first or second) and is_by_winner:
            return _FORFEITS[first and second, True]
        if (first or second) and has_two_scores:
            return _FORFEITS[first, second]
    if not (kind := KINDS.get(fold_name(written).replace("_", " "))):
        raise RejectedFile.because("kind", row, value=written)
    if bool(record["name2"]) == (kind in LONE_KINDS):
        raise RejectedFile.because("needs-no-second" if record["name2"] else "needs-second", row)
    return kind


def _side(row: int, record: Mapping[str, str], place: str) -> NamedEntrant:
    name, club = record[f"name{place}"], record[f"club{place}"]
    if long := next((text for text in (name, club) if len(text) > (limits.NAME + 3) * limits.TEAM_SIZE), ""):
        raise RejectedFile.because("too-long", row, value=long[:30], limit=limits.NAME)
    return NamedEntrant(name, number_between(record[f"number{place}"], 1, HIGHEST_NUMBER), club)


def _scores(row: int, kind: str | None, record: Mapping[str, str]) -> tuple[int | None, int | None]:
    if kind == "played":
        first, second = (number_between(record[field], 0, limits.SCORE) for field in ("score", "score2"))
        if first is not None and not record["score2"]:
            raise RejectedFile.because("one-score", row, value=record["score"])
        if first is None or second is None:
            raise RejectedFile.because("score", row, value=record["score" if first is None else "score2"])
        return first, second
    if kind in LONE_KINDS and number_between(record["score2"], 1, limits.SCORE):
        raise RejectedFile.because("lone-score", row)
    if kind not in LONE_KINDS or not fold_name(record["score"]):
        return None, None
    if (spread := number_between(record["score"], -limits.SCORE, limits.SCORE)) is None:
        raise RejectedFile.because("spread", row, value=record["score"])
    if kind == "forfeit" and spread > 0:
        raise RejectedFile.because("forfeit-gains", row, value=record["score"])
    return spread, None
