"""Sign-ups whose name and contacts were erased: their sender cancelled, or was entered and anonymised."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from jarnac_site.storage.decisions.record import Decision, DecisionRecord, MarkedRow, fingerprint
from tournaments.models import Application
from tournaments.services.entrants.applications import settle

KIND = "sign-up"
WITH_A_LINK = Application.objects.exclude(digest=None)


def notice(record: DecisionRecord) -> Iterator[Decision]:
    cancelled = WITH_A_LINK.filter(status=Application.Status.CANCELLED)
    erased = {
        *cancelled.values_list("digest", flat=True),
        *WITH_A_LINK.filter(entrant__members__person__is_anonymous=True).values_list("digest", flat=True),
    }
    links = WITH_A_LINK.values_list("digest", flat=True)
    return record.news(KIND, (MarkedRow({fingerprint(str(one))}, [], one in erased) for one in links))


def apply_again(record: DecisionRecord) -> Iterator[str]:
    marks, waiting = record.marks_in_force(KIND), WITH_A_LINK.filter(status__in=Application.OPEN)
    if erased := [one for one in waiting if fingerprint(str(one.digest)) in marks]:
        for application in erased:
            settle(application, Application.Status.CANCELLED)
        yield _("Sign-ups erased: %(count)s.") % {"count": len(erased)}
