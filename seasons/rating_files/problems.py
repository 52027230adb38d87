"""The sentences that say why a file of games or ratings was refused."""

from django.utils.translation import gettext_lazy as _

from tournaments.transfer.imports import file_problems
from tournaments.transfer.imports.file_remarks import REMARKS

SENTENCES = (
    REMARKS
    | file_problems.SENTENCES
    | {
        "no-rating-columns": _(
            "A name and a rating are needed on each row. For example, under the header “player,rating”: "
            "“Odile Marchais,1820”. This file has: %(headers)s."
        ),
        "column-twice": _("two columns are called “%(value)s”."),
        "doubtful-twin": _(
            "%(value)s have the same result on an earlier row. If both players reported such games, give "
            "--repeated known. If they are other games, give --repeated new."
        ),
        "no-event": _("no event is named."),
        "missing-score": _("one of the two scores is missing."),
        "score": _("“%(value)s” is not a score. A score is a whole number from %(lowest)s to %(highest)s."),
        "rated-twice": _("“%(value)s” already has another rating."),
    }
)
# --sheet names a sheet of the games, and none of the starting ratings.
OF_STARTING_RATINGS = SENTENCES | {
    "several-sheets": _("Several sheets could be meant: %(sheets)s. Copy one into a file of its own.")
}
