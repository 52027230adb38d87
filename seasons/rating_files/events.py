"""Reads a file of games, one a row, into events."""

import datetime
import re
from contextlib import suppress
from functools import lru_cache
from typing import IO

from games.files.problems import RejectedFile
from seasons.rating import RatedEvent, RatedGame
from seasons.rating_files.rows import read_rows
from tournaments.identity.placeholders import is_placeholder
from tournaments.text import fold_name
from tournaments.transfer.spreadsheets.cells import number_between
from tournaments.transfer.spreadsheets.result_tables import KINDS

COLUMNS = ("event", "date", "first", "second", "first_score", "second_score")
# Wider than a scoresheet's, so that the archives of other word games can be rated.
LOWEST_SCORE, HIGHEST_SCORE = -999, 9999
# The year must come first, since 01/02/2024 could be in January or in February.
_DATE = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ]\d\d?:\d\d.*)?")


def read_events(file: IO[bytes]) -> list[RatedEvent]:
    """Read the played games, grouped into events in order of date.

    An event of several days has the date of its first. Events of one date keep the file's order.
    """
    games: dict[str, list[RatedGame]] = {}
    dates: dict[str, datetime.date] = {}
    for row, (event, written_date, first, second, *scores, kind) in read_rows(file, COLUMNS, ["kind"]):
        games_of_event = games.setdefault(event, [])
        if not _was_played(row, kind) or _is_nobody(first) or _is_nobody(second) or not any(scores):
            continue
        if not kind and all(not score or _number(score) == 0 for score in scores):
            continue  # An unplayed game, written 0–0.
        if not event:
            raise RejectedFile.because("no-event", row)
        if not (date := _date(written_date)):
            raise RejectedFile.because("date", row, value=written_date)
        if first == second:
            raise RejectedFile.because("plays-self", row, value=first)
        dates[event] = min(date, dates.get(event, date))
        games_of_event.append(RatedGame(first, second, _score(row, scores[0]), _score(row, scores[1])))
    events = (RatedEvent(event, dates[event], played) for event, played in games.items() if played)
    return sorted(events, key=lambda event: event.date)


def _was_played(row: int, kind: str) -> bool:
    if not kind:
        return True
    if not (known := KINDS.get(fold_name(kind))):
        raise RejectedFile.because("kind", row, value=kind)
    return known == "played"


@lru_cache(maxsize=2**15)
def _is_nobody(name: str) -> bool:
    return name in ("", "-") or is_placeholder(name)


def _score(row: int, text: str) -> int:
    if not text:
        raise RejectedFile.because("missing-score", row)
    if (score := _number(text)) is None:
        raise RejectedFile.because("score", row, value=text, lowest=LOWEST_SCORE, highest=HIGHEST_SCORE)
    return score


@lru_cache(maxsize=2048)
def _number(text: str) -> int | None:
    return number_between(text, LOWEST_SCORE, HIGHEST_SCORE)


@lru_cache(maxsize=2048)
def _date(text: str) -> datetime.date | None:
    if found := _DATE.fullmatch(text):
        with suppress(ValueError):
            return datetime.date(*map(int, found.groups()))
    return None
