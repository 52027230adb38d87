"""What a command or a call says of an entry list, since it has no preview."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from tournaments.transfer.imports.entry_lines import EntryPlan, RowFate
from tournaments.wording import labels


def not_reported(remarks: Iterable[str], planned: EntryPlan) -> list[str]:
    """Leave out the remarks of a write that its report gives already, each beside its row."""
    said = {sentence for line in planned.lines for sentence in line.unapplied}
    return [one for one in remarks if one.partition(" · ")[2] not in said]


def report(planned: EntryPlan, *, every_row: bool) -> Iterator[str]:
    """Word each row that is not plainly new or already entered, then who is missing from the file."""
    for line in planned.lines:
        has_news = line.is_doubtful or line.unapplied or line.waited or line.also
        if every_row or has_news or line.fate not in (RowFate.NEW, RowFate.SAME):
            yield " — ".join([line.shown.name, line.remark, *line.changes, *line.also])
    if planned.missing:
        names = labels.listed([entrant.name for entrant in planned.missing])
        yield _("Not in this file, and still entered: %(names)s.") % {"names": names}
