"""Reading a table of results: one game, bye or absence a row."""

import re
from collections.abc import Mapping, Sequence

from tournaments import limits
from tournaments.spreadsheets.cells import number_between
from tournaments.spreadsheets.entry_lists import HIGHEST_NUMBER
from tournaments.spreadsheets.headers import vocabulary
from tournaments.spreadsheets.layout import Layout, find_layout
from tournaments.spreadsheets.records import FileProblem, NamedEntrant, RejectedFile, ResultRow
from tournaments.text import fold_name

HEADERS = vocabulary(
    round="round, ronde, tour, manche, partie, rd, no ronde, round number",
    table="table, no table, table number",
    name="first, premier, player, joueur, équipe, team, nom, name, commence",
    name2="second, deuxième, adversaire, opponent",
    score="first score, score premier, score, points, total",
    score2="second score, score second, score deuxième, score adversaire, opponent score, score adverse",
    number="first number, no premier, numéro premier, number, numéro",
    number2="second number, no second, numéro second",
    kind="kind, type, nature, type de résultat, statut",
    stage="stage, phase",
)
NEEDED = ("round", "name", "name2", "score", "score2")
KINDS = {
    fold_name(spelling): kind
    for kind, spellings in {
        "played": ",jouée,joué,partie jouée",
        "first-forfeit": "first player forfeits,forfait du premier",
        "second-forfeit": "second player forfeits,forfait du second",
        "double-forfeit": "both forfeit,double forfait",
        "bye": "exempt,exempte",
        "forfeit": "forfait",
        "absent": "absente,excusé",
    }.items()
    for spelling in (kind, *spellings.split(","))
}
LONE_KINDS = ("bye", "forfeit", "absent")
STAGES = {"": False, "qualifying": False, "qualifications": False, "finals": True, "phase finale": True}
_ROUND_WORD = re.compile(r"^(ronde|round|r)\s*", re.IGNORECASE)


def has_results(fields: Sequence[str]) -> bool:
    return all(name in fields for name in NEEDED)


def find_results(data: bytes, sheet: str = "") -> Layout:
    return find_layout(data, HEADERS, has_results, sheet)


def read_results(layout: Layout) -> list[ResultRow]:
    if not has_results(layout.fields):
        first_row = layout.header or layout.grid.rows[0]
        raise RejectedFile.because("no-result-columns", headers=", ".join(filter(str.strip, first_row.cells)))
    problems: list[FileProblem] = []
    rows = []
    for number, record in layout.records(problems):
        try:
            rows.append(_row(number, dict.fromkeys(HEADERS, "") | record))
        except RejectedFile as rejected:
            problems += rejected.problems
    if problems or not rows:
        raise RejectedFile(problems or [FileProblem("empty")])
    return rows


def _row(row: int, record: Mapping[str, str]) -> ResultRow:
    round_number = number_between(_ROUND_WORD.sub("", record["round"]), 1, limits.ROUNDS)
    if round_number is None:
        raise RejectedFile.because("round", row, value=record["round"], limit=limits.ROUNDS)
    if not record["name"]:
        raise RejectedFile.because("no-name", row)
    if fold_name(record["stage"]) not in STAGES:
        raise RejectedFile.because("stage", row, value=record["stage"])
    second, written_kind = record["name2"], record["kind"]
    if not written_kind and KINDS.get(fold_name(second)) in LONE_KINDS:
        second, written_kind = "", second
    if not (kind := KINDS.get(fold_name(written_kind).replace("_", " "))):
        raise RejectedFile.because("kind", row, value=written_kind)
    if bool(second) == (kind in LONE_KINDS):
        raise RejectedFile.because("needs-no-second" if second else "needs-second", row)
    names = [(record["name"], record["number"]), *([(second, record["number2"])] if second else [])]
    if long := next((name for name, _ in names if len(name) > (limits.NAME + 3) * limits.TEAM_SIZE), None):
        raise RejectedFile.because("too-long", row, value=long[:30], limit=limits.NAME)
    sides = tuple(NamedEntrant(name, number_between(number, 1, HIGHEST_NUMBER)) for name, number in names)
    table = number_between(record["table"], 1, limits.TABLE)
    return ResultRow(
        row, round_number, STAGES[fold_name(record["stage"])], table, sides, kind, _scores(row, kind, record)
    )


def _scores(row: int, kind: str, record: Mapping[str, str]) -> tuple[int | None, int | None]:
    if kind == "played":
        first, second = (number_between(record[field], 0, limits.SCORE) for field in ("score", "score2"))
        if first is None or second is None:
            raise RejectedFile.because("score", row, value=record["score" if first is None else "score2"])
        return first, second
    if kind in LONE_KINDS and number_between(record["score2"], 1, limits.SCORE):
        raise RejectedFile.because("lone-score", row)
    if kind not in LONE_KINDS or not record["score"]:
        return None, None
    if (spread := number_between(record["score"], -limits.SCORE, limits.SCORE)) is None:
        raise RejectedFile.because("spread", row, value=record["score"])
    return spread, None
