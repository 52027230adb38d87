"""Roles that were removed or lowered. A restore gives nobody more than they last had in a festival."""

from collections.abc import Iterator

from django.contrib.auth.models import User
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from jarnac_site.storage.decisions.marks import RESTORE, account_marks, decided_log
from jarnac_site.storage.decisions.record import Decision, DecisionRecord, fingerprint, mark, stamp
from tournaments import labels
from tournaments.log_events import LogEvent
from tournaments.models import Festival, Staff
from tournaments.services.staff import set_role

KIND = "role"
NO_ROLE = 0


def change(post: Staff, role: int) -> Decision:
    # Later than all that the log holds, even if the clock has been set back.
    logged = post.festival.log.aggregate(last=Max("created_at"))["last"] or timezone.now()
    return Decision(KIND, [_mark_of(post)], int(role), at=stamp(max(logged, timezone.now())))


def notice(record: DecisionRecord) -> Iterator[Decision]:
    latest, accounts = _latest(record), account_marks()
    slugs = dict(Festival.objects.values_list("pk", "slug"))
    roles = {(user, at): role for user, at, role in Staff.objects.values_list("user", "festival", "role")}
    for (user, festival), at in _last_logged().items():
        post, role = _mark(accounts[user], festival, slugs[festival]), roles.get((user, festival), NO_ROLE)
        if post not in latest or (at > latest[post].at and role != latest[post].value):
            yield Decision(KIND, [post], role, at=at)


def apply_again(record: DecisionRecord) -> Iterator[str]:
    latest, logged, told = _latest(record), _last_logged(), []
    # Real festivals first, since leaving one is leaving its rehearsals.
    for post in Staff.objects.select_related("user", "festival").order_by("festival__is_rehearsal", "pk"):
        decision = latest.get(_mark_of(post))
        if not decision or int(decision.value) >= post.role:
            continue
        # A backup from another laptop may hold a later decision.
        if logged.get((post.user_id, post.festival_id), 0) <= decision.at:
            set_role(RESTORE, post.festival, post.user_id, int(decision.value) or None)
            told.append(f"{post.user.username} ({post.festival})")
    if told:
        yield _("Roles removed or lowered: %(names)s.") % {"names": labels.listed(told)}


def _latest(record: DecisionRecord) -> dict[str, Decision]:
    return {one.marks[0]: one for one in record.of(KIND)}


def _last_logged() -> dict[tuple[int, int], int]:
    """Tell when the log last changed each role, by user and festival."""
    users, last = dict(User.objects.values_list("username", "pk")), {}
    log = decided_log(LogEvent.STAFF_GIVEN_ROLE, LogEvent.STAFF_DISMISSED).order_by("pk")
    for festival, values, moment in log.values_list("festival", "values", "created_at"):
        if values["name"] in users:
            last[users[values["name"]], festival] = stamp(moment)
    return last


def _mark_of(post: Staff) -> str:
    return _mark(mark(post.user.date_joined, post.user_id), post.festival_id, post.festival.slug)


def _mark(account: str, festival: int, slug: str) -> str:
    return f"{account} in {festival}/{fingerprint(slug)[:4]}"
