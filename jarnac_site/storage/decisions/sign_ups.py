"""Sign-ups whose name and contacts were erased: their sender cancelled, or was entered and anonymised."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from jarnac_site.storage.decisions.people import ANONYMOUS
from jarnac_site.storage.decisions.record import Decision, DecisionRecord, MarkedRow, fingerprint, mark
from tournaments.models import Application, Member
from tournaments.services.entrants.applications import settle

ERASED = "sign-up"
# No decision yet, but the only trace of who someone on the waiting list became, once their row is deleted.
ENTERED_AS = "entered-as"
WITH_A_LINK = Application.objects.exclude(digest=None)


def entries_of(application: Application) -> list[Decision]:
    uids = Member.objects.filter(entrant=application.entrant_id or 0).values_list("uid", flat=True)
    return [Decision(ENTERED_AS, [mark(application.created_at, application.pk)], uid) for uid in uids]


def notice(record: DecisionRecord) -> Iterator[Decision]:
    cancelled = WITH_A_LINK.filter(status=Application.Status.CANCELLED).exclude(entrant__withdrawn=False)
    anonymised = WITH_A_LINK.filter(entrant__members__person__is_anonymous=True)
    erased = {link for rows in (cancelled, anonymised) for link in rows.values_list("digest", flat=True)}
    links = WITH_A_LINK.values_list("digest", flat=True)
    return record.news(ERASED, (MarkedRow({fingerprint(str(one))}, [], one in erased) for one in links))


def apply_again(record: DecisionRecord) -> Iterator[str]:
    anonymised = record.marks_in_force(ANONYMOUS)
    marks = record.marks_in_force(ERASED) | {
        one.marks[0] for one in record.of(ENTERED_AS) if one.value in anonymised
    }
    waiting = Application.objects.filter(status__in=Application.OPEN)
    if erased := [
        one for one in waiting if marks & {fingerprint(str(one.digest)), mark(one.created_at, one.pk)}
    ]:
        for application in erased:
            settle(application, Application.Status.CANCELLED)
        yield _("Sign-ups erased: %(count)s.") % {"count": len(erased)}
