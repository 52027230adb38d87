"""Reads a file of games, one a row, into events."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import IO, NamedTuple

from games.files.problems import FileProblem, RejectedFile
from seasons.rating import RatedEvent, RatedGame
from seasons.rating_files.rows import Archive, find_archive
from tournaments.identity.placeholders import is_placeholder, means_a_bye
from tournaments.text import fold_name
from tournaments.transfer.imports.result_doubts import RowMeaning
from tournaments.transfer.spreadsheets.cells import number_between, two_scores
from tournaments.transfer.spreadsheets.dates import DateColumn, readings
from tournaments.transfer.spreadsheets.entry_details import says_nothing
from tournaments.transfer.spreadsheets.game_logs import with_time
from tournaments.transfer.spreadsheets.layout import starts_a_footnote
from tournaments.transfer.spreadsheets.log_titles import day_in_the_titles
from tournaments.transfer.spreadsheets.result_columns import (
    LOG_HEADERS,
    is_a_header_of_results,
    log_fields_under,
    require_only_a_game,
)
from tournaments.transfer.spreadsheets.result_tables import (
    FORFEIT_MARKS,
    KINDS,
    Record,
    is_a_lone_kind,
    is_blank,
    is_unfilled,
    put_in_sides,
    require_winner_ahead,
)
from tournaments.transfer.spreadsheets.twin_reports import TwinReports
from tournaments.transfer.spreadsheets.unread_texts import check_unread_texts

FIELDS = ("event", "date", "stamp", "time", "name", "name2", "score", "score2", "kind")
OTHER_SHAPES = ("given", "given2", "winner", "loser", "winner_score", "loser_score", "outcome")
# Wider than a scoresheet's, so that the archives of other word games can be rated.
LOWEST_SCORE, HIGHEST_SCORE = -999, 9999
LONGEST_OVER_NEW_YEAR = datetime.timedelta(7)

# An event's name, a date and a time, as they are written.
Occasion = tuple[str, str, str]
Moments = dict[Occasion, datetime.datetime]


class GamesToRate(NamedTuple):
    events: list[RatedEvent]
    unread_titles: list[str]
    # Scores with no player may be totals, so they do not refuse the file.
    nameless_rows: list[int]
    remarks: list[FileProblem]


def read_events(file: IO[bytes], sheet: str = "", date_order: str = "", repeated: str = "") -> GamesToRate:
    """Read the played games, grouped into events in order of date and time.

    An event of several days has the date of its first. Events of one moment keep the file's order. With no
    column for the event, each date is one. `repeated` is "new" or "known", for a row that may be the
    opponent's report of an earlier one.
    """
    archive = find_archive(file, LOG_HEADERS, is_a_header_of_results, "no-log-columns", sheet)
    fields = log_fields_under(archive.titles, (cells for _number, cells in archive.rows_below()))
    archive = archive._replace(fields=fields)
    require_only_a_game(
        archive.titles, fields, lambda at: (cell for _row, (cell,) in archive.rows([fields[at]]))
    )
    title_day = day_in_the_titles(archive.rows_above(), fields, archive.data)
    played: list[tuple[Occasion, int, RatedGame]] = []
    first_rows: dict[Occasion, int] = {}
    nameless_rows, remarks = [], []
    latest_date = title_day or (archive.table.sheet if readings(archive.table.sheet) else "")
    places: dict[str, int] = {}
    follows_a_game = is_carried = False
    for row, (event, day, stamp, time, first, second, *scores, kind) in _in_sides(archive):
        date = day or stamp
        places.setdefault(event, row)
        if not _is_a_game(row, kind, first, second, scores):
            if _is_blank(first) and _is_blank(second) and _has_a_score(scores):
                nameless_rows.append(row)
            elif not (kind or _is_nobody(first) or _is_nobody(second) or any(map(_is_a_forfeit, scores))):
                remarks.append(FileProblem("no-game", row, {"value": f"{first} – {second}"}))
            if date and not starts_a_footnote(date):
                latest_date, follows_a_game = date, False
            continue
        if not event and "event" in archive.fields:
            raise RejectedFile.because("no-event", row)
        if first == second:
            raise RejectedFile.because("plays-self", row, value=first)
        is_carried = is_carried or (follows_a_game and not date)
        if date:
            latest_date, follows_a_game = date, True
        first_rows.setdefault(occasion := (event, latest_date, time), row)
        game = RatedGame(first, second, _score(row, scores[0]), _score(row, scores[1]))
        played.append((occasion, row, game))
    remarks += check_unread_texts(
        archive.titles, fields, archive.rows_below(), {row for _, row, _game in played}
    )
    if title_day and any(date == title_day for _event, date, _time in first_rows):
        remarks.append(FileProblem("dated-by-title", params={"value": title_day}))
    if is_carried:
        remarks.append(FileProblem("date-carried"))
    if archive.other_sheets:
        remarks.append(FileProblem("unread-sheets", params={"value": ", ".join(archive.other_sheets)}))
    moments = _moments(first_rows, archive, date_order)
    names = _event_names(moments)
    starts = {
        names[occasion]: moments[occasion] for occasion in sorted(moments, key=moments.__getitem__)[::-1]
    }
    first_places = {names[occasion]: places[occasion[0]] for occasion in moments}
    reports = defaultdict(list)
    for occasion, row, game in played:
        reports[names[occasion]].append((row, moments[occasion].date(), game))
    # Under our own header the first player started, so a row turned round is another game.
    repeated = repeated or (RowMeaning.NEW if {"first", "second"} <= {*archive.titles} else "")
    games = {name: [*_reported_once(own, archive, repeated)] for name, own in reports.items()}
    in_order = sorted(games, key=lambda name: (starts[name], first_places[name]))
    columns = zip(archive.titles, archive.fields, strict=True)
    unread = [title for title, field in columns if title and field not in FIELDS + OTHER_SHAPES]
    return GamesToRate(
        [RatedEvent(name, starts[name].date(), games[name]) for name in in_order],
        unread,
        nameless_rows,
        remarks,
    )


def _moments(first_rows: Mapping[Occasion, int], archive: Archive, date_order: str) -> Moments:
    column, moments = DateColumn((date for _event, date, _time in first_rows), date_order), {}
    for (event, date, time), row in first_rows.items():
        if not (date or "date" in archive.fields):
            raise RejectedFile.because("no-log-columns", headers=", ".join(filter(None, archive.titles)))
        if not date:
            raise RejectedFile.because("no-date", row)
        moments[event, date, time] = with_time(column.read(row, date), time)
    return moments


def _event_names(moments: Moments) -> dict[Occasion, str]:
    """Name each occasion's event. A name that comes back in another year is another event, with its year."""
    first_days, years = defaultdict[str, list[datetime.date]](list), {}
    for occasion in sorted(moments, key=moments.__getitem__):
        day, held = moments[occasion].date(), first_days[occasion[0]]
        if not held or (day.year > held[-1].year and day - held[-1] > LONGEST_OVER_NEW_YEAR):
            held.append(day)
        years[occasion] = held[-1].year

    def name(occasion: Occasion) -> str:
        if not (event := occasion[0]):
            return moments[occasion].date().isoformat()
        return f"{event} ({years[occasion]})" if first_days[event][1:] else event

    return {occasion: name(occasion) for occasion in moments}


def _reported_once(
    reports: Sequence[tuple[int, datetime.date, RatedGame]], archive: Archive, repeated: str
) -> Iterator[RatedGame]:
    """Yield an event's games, less those that the other player has reported already."""
    twins, tells_who_started = defaultdict[datetime.date, TwinReports](TwinReports), "name2" in archive.fields
    for row, day, game in reports:
        first, second, own, theirs = game
        sides = (first, own), (second, theirs)
        if repeated == RowMeaning.NEW or not twins[day].earlier_row(
            row, sides, tells_who_started=tells_who_started
        ):
            yield game
        elif not repeated:
            raise RejectedFile.because("doubtful-twin", row, value=f"{first} – {second}")


def _in_sides(archive: Archive) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's `FIELDS`, also from a file that has a winner and a loser, or both scores in a cell."""
    if "score2" in archive.fields and not {*OTHER_SHAPES} & {*archive.fields}:
        yield from archive.rows(FIELDS)
        return
    is_by_winner = "name2" not in archive.fields
    for row, cells in archive.rows(wanted := FIELDS + OTHER_SHAPES):
        record = defaultdict(str, zip(wanted, cells, strict=True))
        if (record["name"] or record["winner"]) and not is_unfilled(record, is_by_winner):
            put_in_sides(row, record, is_by_winner)
            if KINDS.get(fold_name(record["kind"])) == "played" and not _is_nobody(record["name2"]):
                require_winner_ahead(row, record, (_number(record["score"]), _number(record["score2"])))
        elif _has_scores_and_an_opponent(record):
            raise RejectedFile.because("no-name", row)
        else:
            record["score"] = record["score"] or record["winner_score"]
        yield row, [record[field] for field in FIELDS]


def _has_scores_and_an_opponent(record: Record) -> bool:
    if _is_nobody(other := record["name2"] or record["loser"]) or starts_a_footnote(other):
        return False
    return _has_a_score([record[field] for field in ("score", "score2", "winner_score", "loser_score")])


def _has_a_score(cells: Sequence[str]) -> bool:
    return any(_number(figure) for cell in cells for figure in two_scores(cell) or [cell])


def _is_a_game(row: int, kind: str, first: str, second: str, scores: Sequence[str]) -> bool:
    """Tell a played game from a bye, a forfeit, or a game to come, which may be written 0–0."""
    if kind and fold_name(kind) not in KINDS:
        raise RejectedFile.because("kind", row, value=kind)
    lacks_a_name = _is_blank(first) != _is_blank(second)
    if lacks_a_name and all(map(_number, scores)) and not any(map(starts_a_footnote, (first, second))):
        raise RejectedFile.because("no-name", row)
    is_unscored = all(map(_says_nothing, scores))
    if is_unscored or any(map(_is_a_forfeit, scores)):
        return False
    is_played = (
        KINDS[fold_name(kind)] == "played" if kind else any(one and _number(one) != 0 for one in scores)
    )
    nobodies = [*filter(_is_nobody, (first, second))]
    if is_played and (unknown := next(filter(_is_unknown, nobodies), "")) and _has_a_score(scores):
        raise RejectedFile.because("placeholder-opponent", row, value=unknown)
    if (
        is_played
        and len(nobodies) == 1
        and not lacks_a_name
        and all((_number(one) or 0) > 0 for one in scores)
    ):
        raise RejectedFile.because("lone-score", row)
    return is_played and not nobodies


def _is_unknown(nobody: str) -> bool:
    """Tell "Inconnu" from a bye, a forfeit or an empty cell, which say that no game was played."""
    return not (_is_blank(nobody) or means_a_bye(nobody) or is_a_lone_kind(nobody))


_says_nothing = lru_cache(maxsize=2048)(says_nothing)
_is_blank = lru_cache(maxsize=2**15)(is_blank)


@lru_cache(maxsize=2048)
def _is_a_forfeit(score: str) -> bool:
    return fold_name(score) in FORFEIT_MARKS


@lru_cache(maxsize=2**15)
def _is_nobody(name: str) -> bool:
    return is_blank(name) or is_placeholder(name) or is_a_lone_kind(name)


def _score(row: int, text: str) -> int:
    if not text:
        raise RejectedFile.because("missing-score", row)
    if (score := _number(text)) is None:
        raise RejectedFile.because("score", row, value=text, lowest=LOWEST_SCORE, highest=HIGHEST_SCORE)
    return score


@lru_cache(maxsize=2048)
def _number(text: str) -> int | None:
    return number_between(text, LOWEST_SCORE, HIGHEST_SCORE)
