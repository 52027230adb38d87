"""Saving a write's log entries, in every festival that they concern."""

from tournaments.models import LogEntry
from tournaments.models.log_events import LogEvent
from tournaments.services.writing.change import Change

# These events change a person in all their tournaments, so each of their festivals logs them.
ABOUT_PEOPLE = (
    LogEvent.ENTRANT_EDITED,
    LogEvent.PEOPLE_MERGED,
    LogEvent.PEOPLE_PARTED,
    LogEvent.PERSON_UNLISTED,
    LogEvent.PERSON_LISTED,
)


def save_the_log(change: Change) -> None:
    if change.log_entries:
        _log_where_people_are_shown(change)
        LogEntry.objects.bulk_create(change.log_entries)
        change.log_entries, change.touched = [], True


def _log_where_people_are_shown(change: Change) -> None:
    """Repeat each line about a renamed person in the logs of their other festivals.

    The line of an edit is repeated with only the change of name.
    """
    for entry in [one for one in change.log_entries if change.renamed and one.code in ABOUT_PEOPLE]:
        values = dict(entry.values)
        if entry.code == LogEvent.ENTRANT_EDITED:
            if "name" not in values["changes"]:
                continue
            values["changes"] = {"name": values["changes"]["name"]}
        festivals = {festival for pk in values["players"] for festival in change.renamed.get(pk, ())}
        for festival_id in sorted(festivals - {change.festival_id}):
            change.log_in(festival_id, LogEvent(entry.code), **values)
