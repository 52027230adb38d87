"""Naming the events in which someone is entered or waits."""

from django.utils.translation import gettext_lazy as _

from tournaments.selectors.entrants.festival_entries import Attendee, Entry, EntryStanding

STANDINGS = {
    EntryStanding.WITHDRAWN: _("Withdrawn"),
    EntryStanding.PENDING: _("Sign-up to answer"),
    EntryStanding.WAITING: _("Waiting list"),
}


def event_of(entry: Entry) -> str:
    """Name an entry's event, and say so if it has no place there: "Open B (Waiting list)"."""
    standing = STANDINGS.get(entry.standing)
    return f"{entry.tournament.name} ({standing})" if standing else entry.tournament.name


def events_of(visitor: Attendee) -> str:
    return " · ".join(map(event_of, visitor.entries))
