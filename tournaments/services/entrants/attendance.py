"""Who is there: check-in, withdrawals, rounds sat out, and entrants to keep apart."""

from collections.abc import Collection

from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.log_events import LogEvent
from tournaments.models import AvoidedPair, Role, SitOut, Tournament
from tournaments.services.entrants.entering import find_entrant
from tournaments.services.writing import Actor, changing


def check_in(actor: Actor, tournament: Tournament, numbers: Collection[int], present: bool = True) -> None:
    """Check entrants in or, without `present`, out again."""
    with changing(actor, tournament, Role.SCOREKEEPER) as change:
        entrants = tournament.entrants.filter(number__in=numbers, checked_in=not present)
        for pk in entrants.values_list("pk", flat=True):
            change.log(LogEvent.ENTRANT_CHECKED_IN if present else LogEvent.ENTRANT_CHECKED_OUT, entrant=pk)
        entrants.update(checked_in=present)


def set_withdrawn(actor: Actor, tournament: Tournament, number: int, withdrawn: bool = True) -> None:
    """Withdraw an entrant, or bring them back. Games already published stay as they are."""
    with changing(actor, tournament) as change:
        entrant = find_entrant(tournament, number)
        if entrant.withdrawn != withdrawn:
            entrant.withdrawn, entrant.checked_in = withdrawn, not withdrawn
            entrant.save()
            change.log(
                LogEvent.ENTRANT_WITHDREW if withdrawn else LogEvent.ENTRANT_RETURNED, entrant=entrant.pk
            )


def withdraw_those_not_checked_in(actor: Actor, tournament: Tournament) -> None:
    with changing(actor, tournament) as change:
        entrants = tournament.entrants.filter(checked_in=False, withdrawn=False)
        for pk in entrants.values_list("pk", flat=True):
            change.log(LogEvent.ENTRANT_WITHDREW, entrant=pk)
        entrants.update(withdrawn=True)


def sit_out(actor: Actor, tournament: Tournament, number: int, round_number: int, kind: str | None) -> None:
    """Excuse an entrant from a round to come, or give them its bye. With no kind, they play it."""
    with changing(actor, tournament) as change:
        entrant = find_entrant(tournament, number)
        if not 1 <= round_number <= limits.ROUNDS or kind not in (None, *SitOut.Kind.values):
            raise Refusal(RefusalCode.INVALID, _("There is no round %(number)s.") % {"number": round_number})
        if tournament.rounds.filter(number=round_number, published=True).exists():
            message = _("Round %(number)s is published. Repair it from its own page.")
            raise Refusal(RefusalCode.PUBLISHED, message % {"number": round_number})
        entrant.sit_outs.filter(round_number=round_number).delete()
        if kind:
            entrant.sit_outs.create(round_number=round_number, kind=kind)
        event = (
            LogEvent.ENTRANT_PLAYS_AFTER_ALL
            if not kind
            else LogEvent.ENTRANT_GIVEN_BYE
            if kind == SitOut.Kind.BYE
            else LogEvent.ENTRANT_EXCUSED
        )
        change.log(event, entrant=entrant.pk, round=round_number)


def keep_apart(actor: Actor, tournament: Tournament, one: int, other: int, apart: bool = True) -> None:
    """Ask the pairing to keep two entrants apart or, without `apart`, let them meet again."""
    with changing(actor, tournament) as change:
        if one == other:
            raise Refusal(RefusalCode.INVALID, _("Choose two different entrants."))
        first, second = (find_entrant(tournament, number) for number in sorted((one, other)))
        AvoidedPair.objects.filter(entrant=first, other=second).delete()
        if apart:
            AvoidedPair.objects.create(entrant=first, other=second)
        change.log(
            LogEvent.ENTRANT_KEPT_APART if apart else LogEvent.ENTRANT_MAY_MEET,
            entrant=first.pk,
            other=second.pk,
        )
