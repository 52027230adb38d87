"""Keep revoked API tokens, and cancelled or used invitations, from working again after a restore."""

from collections.abc import Iterator

from django.db.models import Max
from django.utils.translation import gettext as _

from jarnac_site.storage.decisions.marks import decided_log, festival_marks, not_logged
from jarnac_site.storage.decisions.record import Decision, DecisionRecord, fingerprint, stamp
from tournaments.models import ApiToken, Invitation
from tournaments.models.log_events import LogEvent
from tournaments.services.setup.staff import invitation_life

REVOKED = "secret"
# Read from the log, which names no secret: at time `at`, a festival had only the ones in `spares`.
TOKENS_LEFT, INVITATIONS_LEFT = "tokens-left", "invitations-left"
ENDED_BY = {
    TOKENS_LEFT: (LogEvent.STAFF_TOKEN_REVOKED, LogEvent.STAFF_DISMISSED),
    INVITATIONS_LEFT: (LogEvent.STAFF_UNINVITED, LogEvent.STAFF_GIVEN_ROLE, LogEvent.STAFF_DISMISSED),
}


def revocation(row: ApiToken | Invitation) -> Decision:
    return Decision(REVOKED, [fingerprint(row.digest)])


def notice(record: DecisionRecord) -> Iterator[Decision]:
    marks = festival_marks()
    for kind, events in ENDED_BY.items():
        known, rows = {(*one.ids, one.at) for one in record.of(kind)}, _rows(kind)
        for festival, last in decided_log(*events).values_list("festival").annotate(Max("created_at")):
            if (festival, stamp(last)) not in known:
                left = [secret for _pk, held_by, secret, _made in rows if held_by == festival]
                yield Decision(kind, sorted(marks[festival]), ids=[festival], spares=left, at=stamp(last))


def apply_again(record: DecisionRecord) -> Iterator[str]:
    revoked, marks = record.marks_in_force(REVOKED), festival_marks()
    for kind, model, sentence in (
        (TOKENS_LEFT, ApiToken, _("API tokens revoked: %(count)s.")),
        (INVITATIONS_LEFT, Invitation, _("Invitations cancelled or already used: %(count)s.")),
    ):
        endings = not_logged(record.of(kind), *ENDED_BY[kind])
        gone = [
            pk
            for pk, festival, secret, made in _rows(kind)
            if secret in revoked
            or any(
                marks[festival].intersection(one.marks) and made <= one.at and secret not in one.spares
                for one in endings
            )
        ]
        if gone:
            model.objects.filter(pk__in=gone).delete()
            yield sentence % {"count": len(gone)}


def _rows(kind: str) -> list[tuple[int, int, str, int]]:
    """List the tokens, or the invitations: each one's id, festival, mark and time of making."""
    if kind == TOKENS_LEFT:
        rows = list(ApiToken.objects.values_list("pk", "festival", "digest", "created_at"))
    else:
        invitations = Invitation.objects.values_list(
            "pk", "festival", "digest", "expires_at", "is_for_a_volunteer"
        )
        rows = [
            (pk, festival, digest, end - invitation_life(is_code))
            for pk, festival, digest, end, is_code in invitations
        ]
    return [(pk, festival, fingerprint(digest), stamp(made)) for pk, festival, digest, made in rows]
