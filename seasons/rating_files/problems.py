"""The sentences that say why a file of games or ratings was refused."""

from django.utils.translation import gettext_lazy as _

from tournaments.transfer.imports import file_problems

SENTENCES = file_problems.SENTENCES | {
    "several-sheets": _("Several sheets could be meant: %(sheets)s. Put all the rows on one."),
    "no-columns": _("Columns are missing: %(missing)s. The header needs %(needed)s."),
    "column-twice": _("two columns are called “%(value)s”."),
    "no-event": _("no event is named."),
    "date": _("“%(value)s” is not a date with the year first, such as 2026-03-14."),
    "missing-score": _("one of the two scores is missing."),
    "score": _("“%(value)s” is not a score. A score is a whole number from %(lowest)s to %(highest)s."),
    "rated-twice": _("“%(value)s” already has another rating."),
}
