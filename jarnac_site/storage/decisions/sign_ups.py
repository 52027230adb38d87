"""Sign-ups whose name and contacts were erased: their sender cancelled, or was entered and anonymised."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from jarnac_site.storage.decisions.marks import entry_marks
from jarnac_site.storage.decisions.people import ANONYMOUS
from jarnac_site.storage.decisions.record import Decision, DecisionRecord, MarkedRow, fingerprint, mark
from tournaments.models import Application, Member, Tournament
from tournaments.services.entrants.applications import settle

ERASED = "sign-up"
# No decision yet, but the only trace of who an applicant became, once their row or their entry is deleted.
ENTERED_AS = "entered-as"
WITH_A_LINK = Application.objects.exclude(digest=None)


def entries_of(application: Application) -> list[Decision]:
    uids = Member.objects.filter(entrant=application.entrant_id or 0).values_list("uid", flat=True)
    return [Decision(ENTERED_AS, [mark(application.created_at, application.pk)], uid) for uid in uids]


def lost_with(tournament: Tournament, members: QuerySet[Member]) -> list[Decision]:
    """Tie the sign-ups of players whose entries are being deleted to the marks that those players keep."""
    by_entrant, by_uid = defaultdict(set), defaultdict(set)
    for entrant, made, pk in tournament.applications.values_list("entrant", "created_at", "pk"):
        by_entrant[entrant].add(mark(made, pk))
    for one in DecisionRecord().of(ENTERED_AS):
        by_uid[one.value].update(one.marks)
    signed_up = [
        (person, sign_up)
        for person, entrant, uid in members.values_list("person", "entrant", "uid")
        for sign_up in sorted(by_entrant[entrant] | by_uid[uid])
    ]
    marks = entry_marks(members, tournament.log.all()) if signed_up else {}
    return [
        Decision(ENTERED_AS, [sign_up], one) for person, sign_up in signed_up for one in sorted(marks[person])
    ]


def notice(record: DecisionRecord) -> Iterator[Decision]:
    cancelled = WITH_A_LINK.filter(status=Application.Status.CANCELLED).exclude(entrant__withdrawn=False)
    anonymised = WITH_A_LINK.filter(
        Q(entrant__members__person__is_anonymous=True) | Q(person__is_anonymous=True)
    )
    erased = {link for rows in (cancelled, anonymised) for link in rows.values_list("digest", flat=True)}
    # One that the desk has answered may have come back with a backup, and so takes nothing back.
    telling = WITH_A_LINK.filter(status__in=(*Application.OPEN, Application.Status.CANCELLED))
    links = sorted(map(str, erased.union(telling.values_list("digest", flat=True))))
    return record.news(ERASED, (MarkedRow({fingerprint(one)}, [], one in erased) for one in links))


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
