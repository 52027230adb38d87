"""Reads the ratings that players start from."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import chain, islice
from typing import IO, NamedTuple

from games.files.limits import IMPORTS
from games.files.problems import RejectedFile
from seasons.rating_files.rows import Archive, find_archive
from tournaments.identity.names import name_key
from tournaments.transfer.spreadsheets import entry_columns, entry_details, rating_lists
from tournaments.transfer.spreadsheets.grids import Grid, GridRow
from tournaments.transfer.spreadsheets.layout import Layout, require_no_doubt, starts_a_footnote

FIELDS = ("name", "reversed", "given", "family", "rating")


class RatingsToStartFrom(NamedTuple):
    ratings: dict[str, int]
    unread_titles: list[str]


def read_starting(file: IO[bytes], players: Collection[str]) -> RatingsToStartFrom:
    """Read each starting rating, under the name that the games give the player, or else the list's own.

    A name may be in another order, case or accents. An unrated player (empty, "NC" or 0) is left out.
    """
    lists = _lists_in(find_archive(file, rating_lists.HEADERS, _has_ratings, "no-rating-columns"))
    spellings = defaultdict(list)
    for player in players:
        spellings[name_key(player)].append(player)
    ratings: dict[str, int] = {}
    for row, (whole, turned, given, family, written) in chain(*(one.rows(FIELDS) for one in lists)):
        if entry_details.says_nothing(written) or entry_details.is_unrated(written):
            continue
        if not (name := whole or turned or f"{given} {family}".strip()):
            raise RejectedFile.because("no-name", row)
        if starts_a_footnote(name) and name not in players:
            continue
        if (rating := entry_details.rating(written)) is None:
            raise RejectedFile.because("rating", row, value=written)
        if name not in players and len(alike := spellings.get(name_key(name), [])) == 1:
            name = alike[0]
        # A federation's list has namesakes, who matter only if one of them plays.
        if rating and ratings.setdefault(name, rating) != rating and name in players:
            raise RejectedFile.because("rated-twice", row, value=name)
    read = {at for one in lists for at, field in enumerate(one.fields) if field in FIELDS}
    unread = (title for at, title in enumerate(lists[0].titles) if title and at not in read)
    return RatingsToStartFrom(ratings, [*dict.fromkeys(unread)])


def _has_ratings(fields: Sequence[str]) -> bool:
    return "rating" in fields and bool({"name", "reversed", "family"} & {*fields})


def _lists_in(archive: Archive) -> list[Archive]:
    """Read the columns as for an entry list: "Classement" may hold places, and lists be side by side."""
    rows = [GridRow(*row) for row in islice(archive.table.rows(), IMPORTS.rows)]
    layout = Layout(Grid(rows), GridRow(archive.header_row, archive.titles), [*archive.fields])
    entry_columns.settle_fields(layout, rating_lists.HEADERS)
    if not _has_ratings(require_no_doubt(layout).fields):
        raise RejectedFile([guess.remark for guess in layout.guesses])
    columns = range(len(layout.fields))
    return [
        archive._replace(
            fields=[
                name and (name if at in columns[own] else "beside") for at, name in enumerate(layout.fields)
            ]
        )
        for own in entry_columns.lists_side_by_side(layout)
    ]
