"""Reads the ratings that players start from."""

from typing import IO

from games.files.problems import RejectedFile
from seasons.rating_files.rows import read_rows
from tournaments import limits
from tournaments.transfer.spreadsheets.cells import number_between
from tournaments.transfer.spreadsheets.entry_details import is_unrated, says_nothing


def read_starting(file: IO[bytes]) -> dict[str, int]:
    """Read each player's starting rating. An unrated player, written as empty, "NC" or 0, is left out."""
    ratings: dict[str, int] = {}
    for row, (player, written) in read_rows(file, ("player", "rating")):
        if says_nothing(written) or is_unrated(written):
            continue
        if not player:
            raise RejectedFile.because("no-name", row)
        if (rating := number_between(written, 0, limits.RATING)) is None:
            raise RejectedFile.because("rating", row, value=written)
        if rating and ratings.setdefault(player, rating) != rating:
            raise RejectedFile.because("rated-twice", row, value=player)
    return ratings
