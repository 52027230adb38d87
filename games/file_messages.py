"""Says in words why the reader of tables refused a file."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _

from games.files.problems import FileProblem

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

SENTENCES = {
    "too-large": _("A file may be %(limit)s MB at most."),
    "too-large-unpacked": _("This workbook holds more than %(limit)s MB once unpacked."),
    "too-many-rows": _("A file may have %(limit)s rows at most."),
    "too-many-cells": _(
        "This file has too many cells: %(limit)s cells at most. Remove the columns that are not needed."
    ),
    "no-such-sheet": _("This workbook has no visible sheet called “%(sheet)s”. Capitals and accents count."),
    "sheet-too-long": _("The sheet “%(sheet)s” has more than %(limit)s rows."),
    "sheet-too-large": _("The sheet “%(sheet)s” has too many cells, or too much text."),
    "sheet-too-far": _(
        "The sheet “%(sheet)s” has nothing in its first %(limit)s rows and %(columns)s columns."
    ),
    "stray-cells": _(
        "The sheet “%(sheet)s” has cells past row %(limit)s or column %(columns)s, "
        "the first of them in row %(row)s."
    ),
    "sheet-too-costly": _(
        "The sheet “%(sheet)s” takes too much memory or time: it has a cell very far from its table, "
        "or too much text. Copy the table into a new workbook."
    ),
    "workbook-too-costly": _(
        "This workbook takes too much memory or time: it has cells very far from its tables, "
        "or too much text. Copy the table into a new workbook."
    ),
    "huge-row": _("a cell or the row is far too long. Check that every quote is closed."),
    "unreadable": _("This is not a spreadsheet that can be read. Save it as xlsx, xls, ods or CSV."),
    # Of an ods with a far cell, calamine says only that it cannot read it.
    "unreadable-workbook": _(
        "This is not a spreadsheet that can be read. It may be damaged, or have a cell very far from its "
        "table. Copy the table into a new workbook."
    ),
    "password": _("This workbook has a password. Save a copy without one."),
}


def in_words(problem: FileProblem, own_sentences: Mapping[str, "StrOrPromise"]) -> str:
    """Write a problem as a sentence, after its row if it has one. The caller's sentences come first."""
    params = dict(problem.params)
    if isinstance(limit := params.get("limit"), int) and limit >= 10_000:
        params["limit"] = number_format(limit, force_grouping=True)
    sentence = str((own_sentences.get(problem.code) or SENTENCES[problem.code]) % params)
    if problem.row:
        return _("Row %(row)s: %(problem)s") % {"row": problem.row, "problem": sentence}
    return sentence
