"""Keeps a list's cancelled row from taking the place of a namesake."""

from collections.abc import Sequence

from tournaments.identity import Agreement
from tournaments.identity.entries import EntryStatus, NewEntrant
from tournaments.services.entrants.entry_matching import EntrantRegister, Fit
from tournaments.transfer.imports.entry_lines import ListedEntrant, RowFate
from tournaments.transfer.imports.entry_people import ListedPeople


def spare_namesakes(
    lines: Sequence[ListedEntrant],
    free: dict[str, NewEntrant],
    applicants: Sequence[NewEntrant],
    people: ListedPeople,
) -> None:
    """Untie each cancelled row from its entrant or sign-up, if it could as well mean someone else.

    That may be one of the `applicants`, whom no row has matched, or someone who has left the list already,
    as on a second import. An entrant who is spared goes back among the `free`.
    """
    rows = [one for one in lines if one.entrant.status == EntryStatus.CANCELLED and (one.known or one.waited)]
    if not rows:
        return
    waiting = {one.person_id for line in lines if line.waited for one in line.waited.players}
    waiting |= {one.person_id for applicant in applicants for one in applicant.players}
    gone, applying = EntrantRegister(people.gone(but=waiting), {}), EntrantRegister(applicants, {})
    for line in rows:
        target = line.known or line.waited
        assert target
        own = EntrantRegister([target], people.spellings)
        for fit in own.fits(line.entrant):
            left = [one for one in _sure(gone, line) if one.evidence[:2] >= fit.evidence[:2]]
            rivals = [one.known for one in left if not _is_shown_to_be(own, one.known)]
            # A cancelled sign-up leaves no trace, so the next import would take any other that the row fits.
            rivals += [
                one.known
                for one in _sure(applying, line)
                if (line.waited or one.evidence >= fit.evidence) and not _may_be(own, one.known)
            ]
            if rivals or has_another_email(fit):
                if line.known:
                    free[f"entrant:{line.known.number}"] = line.known
                line.known, line.application, line.waited = None, None, None
                line.rivals, line.match = [target, *rivals], None if rivals else next(iter(fit.matches))


def point_out_near_cancellations(lines: Sequence[ListedEntrant], unmatched: Sequence[NewEntrant]) -> None:
    """Name those whom a cancelled row probably means, but does not fit well enough to cancel."""
    rows = [one for one in lines if one.entrant.status == EntryStatus.CANCELLED and one.fate == RowFate.NEW]
    register = EntrantRegister([one for one in unmatched if not one.withdrawn] if rows else (), {})
    for line in (one for one in rows if not (one.known or one.waited or one.rivals)):
        fits = register.fits(line.entrant)
        if near := [fit for fit in fits if fit.matches and all(one.is_likely for one in fit.matches)]:
            line.rivals, line.match = [fit.known for fit in near], near[0].matches[0]


def has_another_email(fit: Fit) -> bool:
    """Whether a player's two e-mails differ, and no licence, birth year or phone shows one person."""
    return any(
        one.details.get("email") == Agreement.OTHER
        and not any(map(one.agrees, ("licence", "birth_year", "phone")))
        for one in fit.matches
    )


def _sure(register: EntrantRegister, line: ListedEntrant) -> list[Fit]:
    return [fit for fit in register.fits(line.entrant) if fit.is_sure and not has_another_email(fit)]


def _may_be(own: EntrantRegister, other: NewEntrant) -> bool:
    return any(fit.is_sure and not has_another_email(fit) for fit in own.fits(other))


def _is_shown_to_be(own: EntrantRegister, other: NewEntrant) -> bool:
    """Whether someone who left is the row's target, come back, by more than a name and a club."""
    matches = [one for fit in own.fits(other) if fit.is_sure for one in fit.matches]
    return any(one.is_proven or one.shares_a_contact for one in matches)
