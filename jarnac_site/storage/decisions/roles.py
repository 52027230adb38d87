"""Keep roles removed or lowered after a restore: nobody gets more than they last had in a festival."""

from collections.abc import Iterator

from django.contrib.auth.models import User
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from jarnac_site.storage.decisions.marks import RESTORE, account_marks, decided_log, festival_marks
from jarnac_site.storage.decisions.record import Decision, DecisionRecord, fingerprint, mark, stamp
from tournaments.models import Festival, Staff
from tournaments.models.log_events import LogEvent
from tournaments.services.setup.staff import set_role
from tournaments.wording import labels

KIND = "role"
NO_ROLE = 0


def change(post: Staff, role: int) -> Decision:
    # Date it no earlier than the log's last line, even if the clock has been set back.
    logged = post.festival.log.aggregate(last=Max("created_at"))["last"] or timezone.now()
    marks = _marks_of(post, festival_marks(post.festival_id))
    return Decision(KIND, marks, int(role), at=stamp(max(logged, timezone.now())))


def notice(record: DecisionRecord) -> Iterator[Decision]:
    made, accounts, festivals = record.of(KIND), account_marks(), festival_marks()
    slugs = dict(Festival.objects.values_list("pk", "slug"))
    roles = {(user, at): role for user, at, role in Staff.objects.values_list("user", "festival", "role")}
    for (user, festival), at in _last_logged().items():
        marks = _marks(accounts[user], festival, slugs[festival], festivals)
        latest, role = _latest(made, marks), roles.get((user, festival), NO_ROLE)
        if not latest or (at > latest.at and role != latest.value):
            yield Decision(KIND, marks, role, at=at)


def apply_again(record: DecisionRecord) -> Iterator[str]:
    made, festivals, logged, told = record.of(KIND), festival_marks(), _last_logged(), []
    # Real festivals come first, since removing someone from one also removes them from its rehearsals.
    for post in Staff.objects.select_related("user", "festival").order_by("festival__is_rehearsal", "pk"):
        decision = _latest(made, _marks_of(post, festivals))
        if not decision or int(decision.value) >= post.role:
            continue
        # A backup from another laptop may hold a later decision.
        if logged.get((post.user_id, post.festival_id), 0) <= decision.at:
            set_role(RESTORE, post.festival, post.user_id, int(decision.value) or None)
            told.append(f"{post.user.username} ({post.festival})")
    if told:
        yield _("Roles removed or lowered: %(names)s.") % {"names": labels.listed(told)}


def _latest(made: list[Decision], marks: list[str]) -> Decision | None:
    wanted = set(marks)
    return next((one for one in reversed(made) if not wanted.isdisjoint(one.marks)), None)


def _last_logged() -> dict[tuple[int, int], int]:
    """Tell when the log last changed each role, by user and festival."""
    users, last = dict(User.objects.values_list("username", "pk")), {}
    log = decided_log(LogEvent.STAFF_GIVEN_ROLE, LogEvent.STAFF_DISMISSED).order_by("pk")
    for festival, values, moment in log.values_list("festival", "values", "created_at"):
        if values["name"] in users:
            last[users[values["name"]], festival] = stamp(moment)
    return last


def _marks_of(post: Staff, festivals: dict[int, set[str]]) -> list[str]:
    return _marks(mark(post.user.date_joined, post.user_id), post.festival_id, post.festival.slug, festivals)


def _marks(account: str, festival: int, slug: str, festivals: dict[int, set[str]]) -> list[str]:
    """Make the marks of an account's role in a festival, from both the festival's slug and its logs.

    Either may be lost: anonymising can change the slug, and deleting a tournament deletes its log.
    """
    places = f"{festival}/{fingerprint(slug)[:4]}", *sorted(festivals[festival])
    return [f"{account} in {place}" for place in places]
