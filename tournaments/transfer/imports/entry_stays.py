"""The rows of a list whose entrants stay in another tournament of the festival."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.identity.entries import EntryStatus, NewEntrant
from tournaments.models import Person, Tournament
from tournaments.selectors.entrants import moves
from tournaments.selectors.entrants.prices import Prices
from tournaments.selectors.people.known import spellings_of
from tournaments.services.entrants.corrections import corrected, differences
from tournaments.services.entrants.entry_matching import EntrantRegister
from tournaments.transfer.imports.entry_lines import ListedEntrant, RowFate
from tournaments.transfer.imports.entry_payments import Obstacle, after_a_row

MOVED_BY_THE_DESK = gettext_lazy("Not moved back, since the desk moved them, and the list may be older.")


def keep_the_desks_moves(lines: Sequence[ListedEntrant], tournament: Tournament) -> None:
    """Leave out the new rows of those whom the desk moved to another tournament, unless a choice is made."""
    for other, entrants in moves.moved_away(tournament).items():
        people = Person.objects.filter(memberships__entrant__tournament=other)
        register = EntrantRegister(entrants, spellings_of(people))
        for line in lines:
            if line.fate != RowFate.NEW or line.application or line.entrant.status != EntryStatus.ENTERED:
                continue
            if fit := next(
                (one for one in register.fits(line.entrant) if one.is_sure and one.is_whole), None
            ):
                line.other_event = other.name
                if not line.choice:
                    stay(line, other, fit.known, str(MOVED_BY_THE_DESK))


def keep_those_who_played_and_moved(lines: Sequence[ListedEntrant], tournament: Tournament) -> None:
    """Leave alone the withdrawn entries that the desk moved someone out of, unless a choice is made."""
    left = {
        people_of(line.known): line
        for line in lines
        if line.known and line.known.withdrawn and not (line.choice or line.entrant.withdrawn)
        if line.entrant.status == EntryStatus.ENTERED
    }
    for other, entrants in moves.moved_away(tournament).items() if left else ():
        for entrant in entrants:
            if line := left.get(people_of(entrant)):
                stay(line, other, entrant, str(MOVED_BY_THE_DESK))


def people_of(entrant: NewEntrant) -> frozenset[int | None]:
    return frozenset(one.person_id for one in entrant.players)


def stay(line: ListedEntrant, where: Tournament, entrant: NewEntrant, reason: str) -> None:
    """Mark a row as that of an `entrant` who stays `where` they are, and say what it would have changed."""
    row = replace(line.entrant, fee=None)
    if row.tells_of_payment:
        ledger = after_a_row(entrant.ledger, next(iter(row.ledger), None), Prices(where).fee_of(entrant))
        row = replace(row, payments=entrant.ledger if isinstance(ledger, Obstacle) else ledger)
    sentence = _("Not applied in “%(tournament)s”: %(change)s")
    changes = differences(entrant, corrected(entrant, row), line.currency)
    line.fate, line.other_event, line.effects = RowFate.STAYS, where.name, []
    line.unapplied = [reason, *(sentence % {"tournament": where, "change": one} for one in changes)]
