"""Asking before a write that does more than it says: it is made, compared with what was, and rolled back."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta

from django.db import IntegrityError
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments import before_and_after
from tournaments.consequences import Consequence
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import SentForm, Tournament
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of

SENT_FORMS_KEPT = timedelta(days=1)


class NeedsConsent(Exception):
    """The write was rolled back. Made again with these consequences' keys agreed, it goes through."""

    def __init__(self, found: list[Consequence]) -> None:
        super().__init__(found)
        self.consequences = found


class AlreadyDone(Exception):
    """This very form has already made its write."""


@dataclass
class Press:
    """One press of a button, by someone who can be asked. Without one, an actor is never asked."""

    agreed: frozenset[str] = frozenset()
    is_declined: bool = False
    keeps_rounds: bool = False
    answers: frozenset[str] = frozenset()
    form_digest: str = ""
    # Filled in by the services as they write.
    named: set[int] = field(default_factory=set)
    foretold: list[Consequence] = field(default_factory=list)
    is_watched: bool = False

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


@dataclass
class Watch:
    """The tournament before a write and, once the write has ended, after it."""

    before: State | None = None
    after: State | None = None


@contextmanager
def watching(press: Press | None, tournament: Tournament) -> Iterator[Watch]:
    """Raise `NeedsConsent` if the write has consequences that were not agreed to.

    The outermost write does the watching, and alone is given the states.
    """
    if not press or press.is_watched:
        yield Watch()
        return
    before, rulings = state_of(tournament), before_and_after.held_rulings(tournament)
    followed = before_and_after.unrecorded_live_games(tournament)
    press.is_watched = True
    try:
        yield (watch := Watch(before))
    finally:
        press.is_watched = False
    if not (stored := Tournament.objects.filter(pk=before.tournament.pk).first()):
        return
    watch.after = State(stored)
    kept = before_and_after.held_rulings(stored) if rulings else {}
    found = [
        *before_and_after.for_rulings(before, rulings, kept),
        *(before_and_after.for_live_games(before, watch.after, followed) if followed else ()),
        *press.foretold,
        *before_and_after.between(before, watch.after, press.named),
    ]
    if any(consequence.key not in press.agreed for consequence in found):
        raise NeedsConsent(found)
