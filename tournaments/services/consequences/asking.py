"""Asking before a write that does more than it says.

The write is made, and the tournament is compared with what it was before. If that shows a consequence that
nobody has agreed to, the write is rolled back, so that the desk can be asked.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta

from django.db import IntegrityError
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.models import SentForm, Tournament
from tournaments.selectors.aftermath import Aftermath
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of
from tournaments.services.consequences import before_and_after, two_places
from tournaments.services.consequences.foretold import Consequence
from tournaments.services.consequences.kinds import TO_REMARK_ON
from tournaments.services.consequences.moved_prizes import awards_to_watch

SENT_FORMS_KEPT = timedelta(days=1)


class NeedsConsent(Exception):
    """Raised to roll a write back until the desk agrees to its consequences.

    The same write goes through once their keys are in `Press.agreed`.
    """

    def __init__(self, found: list[Consequence]) -> None:
        super().__init__(found)
        self.consequences = found


class AlreadyDone(Exception):
    """Raised when a form is sent a second time, after it has made its write."""


@dataclass(kw_only=True)
class Lookout:
    """Gathers what the services say about a write as they make it, and stops one that does too much.

    `Change.names`, `foretell` and `asks_for` fill it in. The desk's is a `Press`, and a program's a `Guard`.
    """

    named: set[int] = field(default_factory=set)
    foretold: list[Consequence] = field(default_factory=list)
    asked_for: list[tuple[object, ...]] = field(default_factory=list)
    is_watched: bool = False
    # For a write that is one of several: where to leave its consequences, so that all are weighed at once.
    put_off: list[Consequence] | None = None

    def weigh(self, found: list[Consequence]) -> None:
        if self.put_off is None:
            self.require_consent(found)
        else:
            self.put_off += found

    def require_consent(self, found: list[Consequence]) -> None:
        raise NotImplementedError


@dataclass
class Guard(Lookout):
    """The lookout of an API call or a command, which cannot be asked.

    It refuses a write that would destroy something that the caller did not ask to destroy. `way_out` is the
    sentence that tells the caller how to go on regardless.
    """

    way_out: str
    remarks: list[str] = field(default_factory=list)

    def require_consent(self, found: list[Consequence]) -> None:
        if unasked := [one.sentence for one in found if one.is_destructive and not self._was_asked_for(one)]:
            lead = _("Nothing was changed, since this would do more than was asked:")
            raise Refusal(RefusalCode.HAS_CONSEQUENCES, "\n".join([lead, *unasked, self.way_out]))
        self.remarks += [one.sentence for one in found if one.facts[0] in TO_REMARK_ON]

    def _was_asked_for(self, consequence: Consequence) -> bool:
        return any(consequence.facts[: len(facts)] == facts for facts in self.asked_for)


@dataclass
class Press(Lookout):
    """One press of a button at the desk, with what the organiser has agreed to and answered so far.

    An actor who has no press is never asked anything.
    """

    agreed: frozenset[str] = frozenset()
    is_declined: bool = False
    keeps_rounds: bool = False
    answers: frozenset[str] = frozenset()
    form_digest: str = ""

    def require_consent(self, found: list[Consequence]) -> None:
        if any(consequence.key not in self.agreed for consequence in found):
            raise NeedsConsent(found)

    def claim(self) -> None:
        """Record that this form is making its write, or raise if it was declined or has made it already.

        Call it inside the write's transaction, so that a rollback frees the form again.
        """
        if self.is_declined:
            raise Refusal(RefusalCode.DECLINED, _("Nothing was changed."))
        if digest := self.form_digest:
            self.form_digest = ""
            SentForm.objects.filter(created_at__lt=timezone.now() - SENT_FORMS_KEPT).delete()
            try:
                SentForm.objects.create(digest=digest)
            except IntegrityError:
                raise AlreadyDone from None


@contextmanager
def watching(
    lookout: Lookout | None, tournament: Tournament, after: Aftermath | None
) -> Iterator[State | None]:
    """Wrap a write: find its consequences, and let the lookout stop it if they were not agreed to.

    It yields the tournament's state from before the write. A write nested in another is given None, since the
    outer one does the watching. With no `after`, nothing is compared, and the only consequences are those
    that the write foretells.
    """
    if not lookout or lookout.is_watched:
        yield None
        return
    if not after:
        yield None
        lookout.weigh(lookout.foretold)
        return
    before, rulings = state_of(tournament), before_and_after.held_rulings(tournament)
    followed = before_and_after.unrecorded_live_games(tournament)
    # The state keeps what it reads. Afterwards, it would read the prizes and sheets as the write left them.
    awards_to_watch(before)
    lookout.is_watched = True
    try:
        yield before
    finally:
        lookout.is_watched = False
    if not after.tournament:
        return
    kept = before_and_after.held_rulings(after.tournament) if rulings else {}
    found = [
        *before_and_after.for_rulings(before, rulings, kept),
        *(before_and_after.for_live_games(before, after.state, followed) if followed else ()),
        *lookout.foretold,
        *two_places.clashes(before, after.state, lookout.foretold),
        *before_and_after.between(before, after.state, lookout.named),
    ]
    lookout.weigh(found)
