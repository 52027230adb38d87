"""Why a file of games or ratings was refused, in words."""

from django.utils.translation import gettext_lazy as _

from tournaments.transfer.imports import file_problems
from tournaments.transfer.spreadsheets.records import FileProblem

SENTENCES = file_problems.SENTENCES | {
    "too-many-bytes": _("A file may be %(limit)s MB at most, once unpacked."),
    "too-many-games": _("A file may have %(limit)s rows at most."),
    "too-many-cells": _("A file may have %(limit)s cells at most, empty ones included."),
    "not-csv": _("This is not a CSV file, or it is damaged. Save it as CSV."),
    "no-columns": _("Columns are missing: %(missing)s. The header needs %(needed)s."),
    "column-twice": _("two columns are called “%(value)s”."),
    "no-event": _("no event is named."),
    "date": _("“%(value)s” is not a date with the year first, such as 2026-03-14."),
    "missing-score": _("one of the two scores is missing."),
    "score": _("“%(value)s” is not a score. A score is a whole number from %(lowest)s to %(highest)s."),
    "rated-twice": _("“%(value)s” already has another rating."),
}


def in_words(problem: FileProblem) -> str:
    sentence = str(SENTENCES[problem.code] % problem.params)
    if problem.row:
        return _("Row %(row)s: %(problem)s") % {"row": problem.row, "problem": sentence}
    return sentence
