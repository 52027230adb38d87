"""Importing a table of results, as published rounds with confirmed results."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from copy import copy
from dataclasses import dataclass, replace
from itertools import count, groupby

from games import services as sheets
from games.engine import Sheet
from games.files.problems import FileProblem, RejectedFile
from games.models import Scoresheet
from games.rule_book import RuleBook
from tournaments.models import Result, Round, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.models.trials import trial
from tournaments.pairing import PlannedTable
from tournaments.ranking import ResultKind, mirrored
from tournaments.runtime.long_work import WorkStep, begin
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.selectors.state import State
from tournaments.services.entrants import seeding
from tournaments.services.results.batches import enter_results
from tournaments.services.results.claims import Claim
from tournaments.services.rounds import seating
from tournaments.services.writing import Actor, changing
from tournaments.transfer.imports import imported_finals, result_settings
from tournaments.transfer.imports.changed_games import under_known_names
from tournaments.transfer.imports.file_problems import refusing_bad_file
from tournaments.transfer.imports.imported_free_play import numbered_as_games
from tournaments.transfer.imports.result_doubts import Doubts, with_nils_read
from tournaments.transfer.imports.result_names import Identified, identify
from tournaments.transfer.imports.result_reports import (
    ResultLine,
    ResultsReport,
    RowEffect,
    TakenFor,
    other_details,
)
from tournaments.transfer.spreadsheets.ranking_settings import RankingSettings
from tournaments.transfer.spreadsheets.records import ResultRow
from tournaments.wording import labels

Summary = tuple[str | None, int | None, int | None]
Totals = tuple[int, int]


@dataclass(frozen=True)
class _SeatedGame:
    """A game's entrants and result, from the file or from here. `summary` is None if it has no result yet."""

    numbers: tuple[int, ...]
    summary: Summary | None
    id: int = 0

    def summary_from(self, numbers: tuple[int, ...]) -> Summary | None:
        if self.summary is None or numbers == self.numbers:
            return self.summary
        return mirrored(*self.summary)


def import_results(
    actor: Actor,
    tournament: Tournament,
    rows: Sequence[ResultRow],
    *,
    add_players: bool = False,
    own_settings: RankingSettings | None = None,
    kept_settings: str = "",
    doubts: Doubts | None = None,
    dry_run: bool = False,
) -> ResultsReport:
    """Import results, whole or not at all.

    Rows already there are skipped, and a row that contradicts one is refused. So is a file whose
    `own_settings` give other standings, unless `kept_settings` chooses between them and the tournament's,
    and one with a row that can be read in several ways, unless `doubts` has the answer.
    """
    begin(WorkStep.COMPARING)
    doubts = doubts or Doubts()
    rows = with_nils_read(rows, doubts)
    # Only saving can tell whether finals fit a bracket. Otherwise a trial leaves that long part out.
    saves = not dry_run or any(row.is_finals for row in rows)
    book = rule_book(tournament)
    checked = _checked_totals(rows, book) if saves else {}  # Before the lock, for which the desk may wait.
    with (
        trial(tournament) if dry_run else nullcontext(),
        refusing_bad_file(),
        changing(
            replace(actor, press=None) if dry_run else actor,
            tournament,
            even_closed=doubts.restates_everything,
        ) as change,
    ):
        if tournament.is_free_play:
            rows = under_known_names(State(tournament), rows, doubts)
        found = identify(change, tournament, rows, add_players, doubts)
        remarks = result_settings.settle(
            change.actor, tournament, own_settings or {}, kept_settings, rows, found.numbers
        )
        in_force = result_settings.in_force(tournament)
        if not tournament.closed:
            seeding.update_ratings(change)
        state = State(tournament)
        if tournament.is_free_play:
            rows = numbered_as_games(state, rows, found.numbers, doubts)
        doubts.require_answers()
        # If a game is listed both with and without its result, the row with the result comes first.
        games = [
            (row, _seated(row, found)) for row in sorted(rows, key=lambda row: (row.round, not row.kind))
        ]
        new, awaited = _split_new_and_awaited(state, games)
        if tournament.closed and (new or awaited):
            rows_added = [*(row for row, _game in new), *(row for _id, row, _game in awaited)]
            raise RejectedFile.because("closed", rows_added[0].row, value=tournament.name)
        if not dry_run:
            begin(WorkStep.SAVING)
        for game_id, _row, _game in awaited:
            change.asks_for("nil", game_id)
        enter_results(change, state, {game_id: _claim(row, game) for game_id, row, game in awaited})
        for row, game in new:
            change.asks_for("unplayed", row.round, *game.numbers)
        if new and saves:
            is_same_book = rule_book(tournament) == book
            checked = checked if is_same_book else _checked_totals(rows, rule_book(tournament))
            _save(state, new, checked, result_settings.finals_expected(tournament, own_settings or {}))
            change.log(LogEvent.RESULT_IMPORTED, count=sum(bool(row.kind) for row, _game in new))
    if dry_run:
        tournament.refresh_from_db()
    effects = {row.row: RowEffect.NEW if row.kind else RowEffect.SEATED for row, _game in new}
    effects |= {row.row: RowEffect.FILLED for _id, row, _game in awaited}
    taken = {
        side: TakenFor(
            side.name, state.entrants[number], number in found.added, number in found.by_number_alone
        )
        for side, number in found.numbers.items()
    }
    lines = [
        ResultLine(
            row,
            [taken[side].in_round(row.round, is_replaced=side in found.replaced) for side in row.sides],
            effects.get(row.row, RowEffect.KNOWN),
        )
        for row in rows
    ]
    entered = {side: one.entrant for side, one in taken.items() if not one.is_new}
    return ResultsReport(lines, in_force, [*remarks, *found.warnings, *other_details(entered)])


def _seated(row: ResultRow, found: Identified) -> _SeatedGame:
    numbers = tuple(found.numbers[side] for side in row.sides)
    return _SeatedGame(numbers, (row.kind, *row.scores) if row.kind else None)


def _split_new_and_awaited(
    state: State, games: list[tuple[ResultRow, _SeatedGame]]
) -> tuple[list[tuple[ResultRow, _SeatedGame]], list[tuple[int, ResultRow, _SeatedGame]]]:
    """The games that are new, and those that were paired here and await their result."""
    seats: dict[tuple[int, int], _SeatedGame] = {}
    for held in state.games:
        summary = (held.kind, held.first_score, held.second_score) if held.is_confirmed else None
        known = _SeatedGame(tuple(entrant.number for entrant in held.entrants), summary, held.id)
        seats |= {(held.round, number): known for number in known.numbers}
    new, awaited, problems = [], [], list(_misplaced(state, [row for row, _game in games]))
    for row, game in games:
        taken = [
            (side, seats[row.round, n])
            for side, n in zip(row.sides, game.numbers, strict=True)
            if (row.round, n) in seats
        ]
        side, there = taken[0] if taken else (row.sides[0], None)
        params = {"value": side.name, "round": row.round}
        if len(set(game.numbers)) < len(game.numbers):
            problems.append(FileProblem("plays-self", row.row, params))
        elif there is None:
            new.append((row, game))
        elif set(there.numbers) != set(game.numbers):
            problems.append(FileProblem("seated-twice", row.row, params))
        elif not row.kind:
            continue
        elif (summary := there.summary_from(game.numbers)) is None:
            awaited.append((there.id, row, game))
        elif summary != game.summary:
            problems.append(
                FileProblem("contradiction", row.row, params | {"result": labels.result(*summary)})
            )
        seats |= {(row.round, number): game for number in game.numbers if not there or not there.summary}
    if problems:
        raise RejectedFile(sorted(problems, key=lambda problem: problem.row or 0))
    return new, awaited


def _misplaced(state: State, rows: list[ResultRow]) -> Iterator[FileProblem]:
    stages = {round_.number: round_.is_finals for round_ in state.published}
    for row in rows:
        params = {"round": row.round, "value": len(stages) + 1}
        if state.draft and row.round >= state.draft.number:
            yield FileProblem("draft", row.row, {"round": state.draft.number})
        elif row.round > len(stages) + 1:
            yield FileProblem("round-gap", row.row, params)
        elif stages.setdefault(row.round, row.is_finals) != row.is_finals or (
            stages.get(row.round - 1) and not row.is_finals
        ):
            yield FileProblem("stage-order", row.row, params)


def _claim(row: ResultRow, game: _SeatedGame) -> Claim:
    sheet = Sheet(score=_totals(*row.scores)) if row.kind == ResultKind.PLAYED else None
    starter = game.numbers[0] if sheet and row.tells_who_started else None
    return Claim(row.kind or ResultKind.PLAYED, sheet, sides=game.numbers, starter=starter, keeps_words=True)


def _checked_totals(rows: Sequence[ResultRow], book: RuleBook) -> dict[Totals, Scoresheet]:
    scores = {_totals(*row.scores) for row in rows if row.kind == ResultKind.PLAYED}
    return {score: sheets.checked_sheet(Sheet(score=score), book) for score in scores}


def _totals(first: int | None, second: int | None) -> Totals:
    return first or 0, second or 0


def _save(
    state: State,
    games: list[tuple[ResultRow, _SeatedGame]],
    checked: Mapping[Totals, Scoresheet],
    expected: imported_finals.ExpectedFinals,
) -> None:
    tournament = state.tournament
    if tournament.is_free_play and any(row.is_finals for row, _game in games):
        Tournament.objects.filter(pk=tournament.pk).update(play_has_ended=True)
    batches = [list(group) for _number, group in groupby(games, key=lambda item: item[0].round)]
    known = {round_.number: round_ for round_ in state.rounds}
    rounds = [
        (known.get(batch[0][0].round) or _new_round(tournament, batch[0][0]), batch) for batch in batches
    ]
    qualifying = [(round_, batch) for round_, batch in rounds if not round_.is_finals]
    Round.objects.bulk_create(round_ for round_, _batch in qualifying if not round_.pk)
    _save_games(state, qualifying, checked)
    # One by one, since each round of the finals follows from those before it.
    for round_, batch in rounds[len(qualifying) :]:
        is_new, pairs = not round_.pk, [game.numbers for _row, game in batch]
        later = [game.numbers for row, game in games if row.round > round_.number]
        imported_finals.fit_into_bracket(tournament, round_, pairs, later, batch[0][0].row, expected)
        round_.save()
        _save_games(state, [(round_, batch)], checked)
        if is_new:
            imported_finals.seat_unplayed(tournament, round_)


def _save_games(
    state: State,
    rounds: Sequence[tuple[Round, list[tuple[ResultRow, _SeatedGame]]]],
    checked: Mapping[Totals, Scoresheet],
) -> None:
    in_use, tables = {game.table for game in state.missing}, list[seating.TableWithResult]()
    for round_, batch in rounds:
        # Games of free play that are under way share the hall, whatever their numbers.
        is_under_way = round_.is_free and not batch[0][0].kind
        taken = in_use if is_under_way else {game.table for game in state.games_in(round_)}
        tables += _tables(batch, taken, state.tournament.first_table)
    rows = [(round_, row) for round_, batch in rounds for row, _game in batch]
    is_unordered = not all(row.tells_who_started for _round, row in rows)
    pairings = seating.save_in_rounds(
        state, [round_ for round_, _row in rows], tables, starter_is_unknown=is_unordered
    )
    saved = [
        Result(pairing=pairing, kind=row.kind, first_score=row.scores[0], second_score=row.scores[1])
        for pairing, (_round, row) in zip(pairings, rows, strict=True)
        if row.kind
    ]
    played = [result for result in saved if result.kind == ResultKind.PLAYED]
    copies = [copy(checked[_totals(result.first_score, result.second_score)]) for result in played]
    sheets.save_sheets(copies)
    for result, sheet in zip(played, copies, strict=True):
        result.sheet_id = sheet.pk
    Result.objects.bulk_create(saved)


def _tables(
    batch: list[tuple[ResultRow, _SeatedGame]], taken: set[int | None], first: int
) -> Iterator[seating.TableWithResult]:
    wished = {row.table for row, _game in batch}
    free = (number for number in count(first) if number not in taken and number not in wished)
    for row, game in batch:
        if len(game.numbers) == 1:
            yield PlannedTable(game.numbers[0], None, None), None
        else:
            table = row.table if row.table and row.table not in taken else next(free)
            taken.add(table)
            yield PlannedTable(game.numbers[0], game.numbers[1], table), None


def _new_round(tournament: Tournament, row: ResultRow) -> Round:
    stage = Round.Stage.FINALS if row.is_finals else Round.Stage.QUALIFYING
    method = Round.Method.FREE if tournament.is_free_play and not row.is_finals else Round.Method.IMPORTED
    return Round(tournament=tournament, number=row.round, stage=stage, method=method, published=True)
