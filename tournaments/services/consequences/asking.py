"""Asking before a write that does more than it says: it is made, compared with what was, and rolled back."""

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
from tournaments.services.consequences import before_and_after
from tournaments.services.consequences.foretold import Consequence
from tournaments.services.consequences.moved_prizes import awards_to_watch

SENT_FORMS_KEPT = timedelta(days=1)


class NeedsConsent(Exception):
    """The write was rolled back. Made again with these consequences' keys agreed, it goes through."""

    def __init__(self, found: list[Consequence]) -> None:
        super().__init__(found)
        self.consequences = found


class AlreadyDone(Exception):
    """This very form has already made its write."""


@dataclass(kw_only=True)
class Lookout:
    """Gathers what the services say of a write as they make it, and stops it if it does too much."""

    named: set[int] = field(default_factory=set)
    foretold: list[Consequence] = field(default_factory=list)
    asked_for: list[tuple[object, ...]] = field(default_factory=list)
    is_watched: bool = False

    def require_consent(self, found: list[Consequence]) -> None:
        raise NotImplementedError


@dataclass
class Guard(Lookout):
    """Refuses a program, which cannot be asked, a write that would destroy what it did not ask to.

    `way_out` is the sentence that tells it how to go on regardless.
    """

    way_out: str

    def require_consent(self, found: list[Consequence]) -> None:
        if unasked := [one.sentence for one in found if one.is_destructive and not self._was_asked_for(one)]:
            lead = _("Nothing was changed, since this would do more than was asked:")
            raise Refusal(RefusalCode.HAS_CONSEQUENCES, "\n".join([lead, *unasked, self.way_out]))

    def _was_asked_for(self, consequence: Consequence) -> bool:
        return any(consequence.facts[: len(facts)] == facts for facts in self.asked_for)


@dataclass
class Press(Lookout):
    """One press of a button, by someone who can be asked. Without one, an actor is never asked."""

    agreed: frozenset[str] = frozenset()
    is_declined: bool = False
    keeps_rounds: bool = False
    answers: frozenset[str] = frozenset()
    form_digest: str = ""

    def require_consent(self, found: list[Consequence]) -> None:
        if any(consequence.key not in self.agreed for consequence in found):
            raise NeedsConsent(found)

    def claim(self) -> None:
        """Let the write begin, inside its transaction, unless it was declined or has been made already."""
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
    """Find the write's consequences, and let the lookout stop it if they were not agreed to.

    The outermost write does the watching, and alone is given the state from before. With no `after`, nothing
    is compared, and the consequences are only those that the write foretells.
    """
    if not lookout or lookout.is_watched:
        yield None
        return
    if not after:
        yield None
        lookout.require_consent(lookout.foretold)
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
        *before_and_after.between(before, after.state, lookout.named),
    ]
    lookout.require_consent(found)
