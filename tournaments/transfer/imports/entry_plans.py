"""What importing an entry list would do, row by row, with the organiser's own choices."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.identity import club_key
from tournaments.identity.details import email_key, phone_key
from tournaments.identity.entries import EntryStatus, NewEntrant, NewPlayer
from tournaments.identity.likeness import letters_of
from tournaments.identity.matcher import Names
from tournaments.identity.names import name_key
from tournaments.models import Application, Tournament
from tournaments.runtime.long_work import WorkStep, begin
from tournaments.selectors.entrants import entries
from tournaments.services.entrants.corrections import corrected, differences, replaces_a_player
from tournaments.services.entrants.entry_matching import (
    EntrantRegister,
    Fit,
    RowMatch,
    entrant_key,
    match_rows,
)
from tournaments.services.writing import Actor
from tournaments.text import fold_name
from tournaments.transfer.imports.entry_anonymous import (
    ask_about_the_anonymised,
    keep_the_anonymised,
    keep_the_erased_note,
)
from tournaments.transfer.imports.entry_cancellations import (
    has_another_email,
    point_out_near_cancellations,
    spare_namesakes,
)
from tournaments.transfer.imports.entry_lines import (
    AS_NEW,
    GOING,
    LEAVE_OUT,
    WAITING,
    EntryPlan,
    ListedEntrant,
    RowFate,
)
from tournaments.transfer.imports.entry_people import ListedPeople
from tournaments.transfer.imports.entry_standing import DeskRecords
from tournaments.transfer.imports.entry_stays import keep_the_desks_moves, keep_those_who_played_and_moved
from tournaments.transfer.imports.entry_substitutes import keep_substitutes


def plan(
    actor: Actor,
    tournament: Tournament,
    rows: Sequence[NewEntrant],
    choices: Mapping[int, str] | None = None,
    dropped: Collection[int] = (),
    *,
    answers: Mapping[str, str] | None = None,
    is_previewed: bool = False,
    more_places: int = 0,
    is_a_festivals: bool = False,
) -> EntryPlan:
    """Work out what a list would do. `choices` are by a row's index, and `answers` by a question's key.

    `dropped` holds the numbers of missing entrants to take off the list, whose places its rows may have,
    with `more_places` that the caller is to free or, if negative, to fill.
    Only a list that `is_previewed` may correct someone whom other tournaments know, or take a place away.
    For a list that `is_a_festivals`, the caller sees to those who are in another tournament.
    """
    if sum(row.status != EntryStatus.CANCELLED for row in set(rows)) > limits.ENTRANTS:
        message = _("A tournament has at most %(limit)s entrants.") % {"limit": limits.ENTRANTS}
        raise Refusal(RefusalCode.LIMIT, message)
    begin(WorkStep.COMPARING)
    currency = tournament.festival.currency
    lines = [
        ListedEntrant(index, row, (choices or {}).get(index, ""), currency=currency)
        for index, row in enumerate(rows)
    ]
    entered = entries.as_new_entrants(tournament)
    free = {f"entrant:{known.number}": known for known in entered}
    people = ListedPeople(actor, tournament, entered, rows)
    _mark_repeats(lines)
    keep_substitutes([*filter(_is_open, lines)], tournament, entered, people.spellings)
    # Rows that stand come first: someone who cancelled one order may have made another.
    for status in EntryStatus:
        some = [line for line in lines if _is_open(line) and line.entrant.status == status]
        matches = match_rows(
            [line.entrant for line in some],
            [*free.values()],
            people.spellings,
            guesses=status == EntryStatus.ENTERED,
            are_two=people.are_two,
        )
        for line, match in zip(some, matches, strict=True):
            _follow_match(line, match, free)
    applications = entries.open_applications(tournament)
    unmatched = _match_applications(lines, applications)
    is_restated = len(free) < len(entered) or any(line.rivals for line in lines)
    spare_namesakes(lines, free, unmatched, people)
    point_out_near_cancellations(lines, [*free.values(), *unmatched])
    if is_restated:
        ask_about_the_anonymised([*filter(_is_open, lines)], tournament, [*free.values(), *unmatched])
    # Only now, so that a choice for one row changes what was proposed for no other.
    _follow_choices([line for line in lines if line.choice not in ("", LEAVE_OUT)], free)
    desk = DeskRecords(tournament, is_previewed=is_previewed)
    keep_those_who_played_and_moved(lines, tournament)
    applying = [line for line in lines if line.fate != RowFate.STAYS]
    people.ask_about_lookalikes(applying)
    for line in (one for one in applying if one.known):
        people.align(line, is_previewed=is_previewed)
    people.withhold_licences(lines)
    for line in applying:
        if line.known:
            keep_the_anonymised(line)
        keep_the_erased_note(line, tournament)
        desk.reconcile(line)
        _decide(line)
    _cancel_spares(lines, applications)
    if not is_a_festivals:
        keep_the_desks_moves(lines, tournament)
    missing = [known for known in free.values() if is_restated and not known.withdrawn]
    _queue_the_overflow(
        lines, tournament, freed=more_places + sum(known.number in dropped for known in missing)
    )
    desk.explain_the_rest(lines)
    questions = people.ask_about(lines, answers or {})
    return EntryPlan(lines, missing, questions)


def _is_open(line: ListedEntrant) -> bool:
    return line.fate == RowFate.NEW and not line.known


def _follow_choices(lines: list[ListedEntrant], free: dict[str, NewEntrant]) -> None:
    for line in lines:
        if line.as_written and not (line.known and line.chosen_entrant == f"entrant:{line.known.number}"):
            line.entrant, line.as_written, line.unapplied = line.as_written, None, []
        if line.known:
            free[f"entrant:{line.known.number}"] = line.known
            line.rivals = [line.known]
        elif line.waited:
            line.rivals = [line.waited]
        # Saying who a row is, or is not, gives it no place that it did not ask for.
        if not (line.chosen_entrant or line.is_chosen_as_waiting) and (line.fate, line.choice) != (
            RowFate.UNSURE,
            AS_NEW,
        ):
            line.entrant = replace(line.entrant, status=EntryStatus.ENTERED)
        line.known, line.application, line.waited, line.fate = None, None, None, RowFate.NEW
    waiting = {choice: one for line in lines for choice, one in line.may_be.items()}
    for line in (one for one in lines if one.chosen_entrant or one.is_chosen_as_waiting):
        line.known, line.application = free.pop(line.chosen_entrant, None), waiting.pop(line.choice, None)
        if line.application:
            line.waited = entries.applicant(line.application)
        elif not line.known:
            message = _("Row %(row)s: the entrant chosen for it is gone, or was chosen for another row.")
            raise Refusal(RefusalCode.INVALID, message % {"row": line.entrant.row})


def _mark_repeats(lines: list[ListedEntrant]) -> None:
    """Mark the rows that repeat an earlier one, as when a sign-up form was sent twice.

    The later row corrects the first, which keeps its place in the order.
    """
    firsts: dict[object, ListedEntrant] = {}
    earlier, by_row = EntrantRegister((), {}), dict[int, ListedEntrant]()
    names = Counter(_letters(one) for line in lines for one in line.entrant.players)
    paid_by_several = _paid_by_several([line.entrant for line in lines])
    for line in lines:
        row, players = line.entrant, _by_name(line.entrant)
        same, contacts = _all_but_club_and_contacts(row), _contacts(row)
        keys: list[object] = [(same, "club", *(club_key(one.club) for one in players))]
        if same in paid_by_several and contacts:
            keys = [(same, *contacts[0])]
        elif all(one.email for one in row.players):
            keys.append((same, "email", *(fold_name(one.email) for one in players)))
        first = next(filter(None, map(firsts.get, keys)), None)
        is_named_twice = all(names[_letters(one)] > 1 for one in players)
        if not first and is_named_twice and any(one.licence or one.email or one.phone for one in players):
            first = next((by_row[id(fit.known)] for fit in earlier.fits(row) if _is_proven(fit)), None)
            earlier.add(row)
            by_row[id(row)] = first or line
        if first:
            line.fate = RowFate.REPEATED
            if not line.choice:
                before, first.entrant = first.entrant, _answered_again(first.entrant, row)
                line.effects += differences(before, first.entrant, line.currency)
                if before.holds_money and row.holds_money:
                    line.unapplied.append(str(_("Both rows have a payment, and only one is counted.")))
        for key in keys:
            firsts.setdefault(key, first or line)


def _paid_by_several(rows: Sequence[NewEntrant]) -> set[object]:
    """Find the entries that were paid for from two e-mails or phones, as those of namesakes would be."""
    payers = defaultdict(set)
    for row in (one for one in rows if one.holds_money):
        for kind, values in _contacts(row):
            payers[_all_but_club_and_contacts(row), kind].add(values)
    return {same for (same, _kind), values in payers.items() if len(values) > 1}


def _all_but_club_and_contacts(row: NewEntrant) -> object:
    details = [
        (fold_name(one.category), one.rating, one.licence, one.birth_year, one.birth_date)
        for one in _by_name(row)
    ]
    return entrant_key(row), row.number, row.status, *details


def _contacts(row: NewEntrant) -> list[tuple[str, frozenset[str]]]:
    """List a row's e-mails, then its phones, each only if it gives some."""
    emails = frozenset(email_key(one.email) for one in row.players if one.email)
    phones = frozenset(phone_key(one.phone) for one in row.players if one.phone)
    return [(kind, values) for kind, values in (("email", emails), ("phone", phones)) if values]


def _by_name(row: NewEntrant) -> list[NewPlayer]:
    return sorted(row.players, key=lambda one: name_key(one.name))


def _letters(player: NewPlayer) -> str:
    """Return a name's letters, sorted. Two names that the matcher calls the same give the same letters."""
    return "".join(sorted(letters_of(player.name)))


def _answered_again(first: NewEntrant, row: NewEntrant) -> NewEntrant:
    """Correct a first row with its repeat.

    The first row's payment stands even if the repeat lacks it, unless the repeat is a ticket at another
    price.
    """
    is_another_ticket = row.paid is not None and row.fee not in (None, first.fee)
    if first.holds_money and (row.paid or 0) <= (first.paid or 0) and not is_another_ticket:
        row = replace(row, has_paid=None, paid=None)
    return replace(corrected(first, row), is_refunded=first.is_refunded and row.is_refunded)


def _is_proven(fit: Fit) -> bool:
    """Whether two rows are surely one entry, though they differ in some detail."""
    is_one_entry = (fit.row.number, fit.row.status) == (fit.known.number, fit.known.status)
    is_proven = all(
        one.is_proven and one.names == Names.SAME and not one.has_a_conflict for one in fit.matches
    )
    return is_one_entry and fit.is_whole and is_proven


def _follow_match(line: ListedEntrant, match: RowMatch, free: dict[str, NewEntrant]) -> None:
    line.known, line.rivals, line.match = match.known, match.rivals, match.match
    if match.repeats:
        line.fate = RowFate.REPEATED
    elif match.known:
        del free[f"entrant:{match.known.number}"]
    elif match.is_unsure:
        line.fate = RowFate.UNSURE


def _match_applications(lines: list[ListedEntrant], applications: list[Application]) -> list[NewEntrant]:
    """Tie the open rows to their sign-ups, and return the applicants who have no row."""
    applicants = [entries.applicant(one) for one in applications]
    by_applicant = {id(one): application for one, application in zip(applicants, applications, strict=True)}
    is_restated = any(line.known for line in lines)
    for status in EntryStatus:
        some = [line for line in lines if _is_open(line) and line.entrant.status == status]
        free = [one for one in applicants if id(one) in by_applicant]
        guesses = status != EntryStatus.CANCELLED
        matches = match_rows(
            [one.entrant for one in some], free, {}, guesses=guesses, is_restated=is_restated
        )
        claimed = {id(match.known) for match in matches}
        for line, match in zip(some, matches, strict=True):
            known, rivals = match.known, match.rivals
            if not known and not line.rivals:
                left = [one for one in rivals if id(one) in by_applicant and id(one) not in claimed]
                spare = sorted(left, key=lambda one: by_applicant[id(one)].pk)
                if known := _first_of_the_same(line.entrant, spare):
                    rivals = []
            line.application = by_applicant.pop(id(known), None)
            line.rivals, line.match = line.rivals or rivals, line.match or match.match
            line.waited = known if line.application else None
    for line in lines:
        alike = (one for one in line.rivals if id(one) in by_applicant)
        found = (by_applicant[id(one)] for one in alike if not replaces_a_player(one, line.entrant))
        line.may_be = {f"{WAITING}:{one.pk}": one for one in found}
    return [one for one in applicants if id(one) in by_applicant]


def _first_of_the_same(row: NewEntrant, applicants: list[NewEntrant]) -> NewEntrant | None:
    """Choose among several applicants who fit a row, where that needs no guess.

    That is the first sign-up of someone who made several or, unless the row cancels, one who says exactly
    what it does.
    """
    if len(applicants) < 2:
        return None
    if row.status == EntryStatus.CANCELLED:
        return applicants[0] if _are_one(applicants) else None
    if copy := next((one for one in applicants if _is_a_copy(one, row)), None):
        return copy
    first = EntrantRegister(applicants[:1], {})
    is_one = all(any(fit.is_sure for fit in first.fits(one)) for one in (row, *applicants[1:]))
    return applicants[0] if is_one else None


def _are_one(applicants: Sequence[NewEntrant]) -> bool:
    """Whether these sign-ups are all one entrant's, since none of them contradicts another."""
    earlier = EntrantRegister((), {})
    # Copies are compared once, as a register compares only so many of one name.
    for one in dict.fromkeys(NewEntrant(one.players, one.team_name) for one in applicants):
        if sum(fit.is_sure and not has_another_email(fit) for fit in earlier.fits(one)) < len(
            earlier.entered
        ):
            return False
        earlier.add(one)
    return True


def _is_a_copy(one: NewEntrant, row: NewEntrant) -> bool:
    alike = replace(one, withdrawn=row.withdrawn, payments=row.ledger)
    return one.holds_money == row.holds_money and not any(differences(alike, row))


def _decide(line: ListedEntrant) -> None:
    status = line.entrant.status
    if line.choice == LEAVE_OUT or line.is_an_unclear_removal:
        line.fate = RowFate.LEFT_OUT
    elif line.fate != RowFate.NEW:
        return
    elif status == EntryStatus.CANCELLED:
        line.fate = _fate_of_a_cancellation(line)
    elif line.known and status == EntryStatus.WAITING:
        line.fate = RowFate.MOVES_TO_WAITING
    elif line.known and (line.person or corrected(line.known, line.entrant) != line.known):
        line.fate = RowFate.CORRECTS
    elif line.known:
        line.fate = RowFate.DIFFERS if line.unapplied else RowFate.SAME
    elif status == EntryStatus.WAITING:
        line.fate = RowFate.ALREADY_WAITING if line.application else RowFate.WAITS


def _fate_of_a_cancellation(line: ListedEntrant) -> RowFate:
    """Decide what a cancelled row does.

    Someone who has paid is withdrawn and not removed, even from the waiting list, so the money stays in the
    totals until it is refunded.
    """
    if not (line.known or line.application):
        return RowFate.CANCELLED
    if line.known and line.known.withdrawn and line.entrant.ledger == line.known.ledger:
        return RowFate.CANCELLED
    return RowFate.WITHDRAWS if line.entrant.holds_money else RowFate.LEAVES


def _cancel_spares(lines: list[ListedEntrant], applications: list[Application]) -> None:
    """Let a cancelled row take the same entrant's other sign-ups, unless they are paid or have a row."""
    if not (going := [line for line in lines if line.fate in (RowFate.LEAVES, RowFate.WITHDRAWS)]):
        return
    taken = {line.application for line in lines}
    left = [one for one in applications if one not in taken and not entries.holds_a_payment(one)]
    register = EntrantRegister([entries.applicant(one) for one in left], {})

    def surely(entrant: NewEntrant) -> set[int]:
        fits = (
            fit
            for fit in register.fits(entrant)
            if fit.is_sure and fit.is_whole and not has_another_email(fit)
        )
        return {fit.place for fit in fits if not any(one.has_a_conflict for one in fit.matches)}

    for line in going:
        places = surely(line.entrant) & surely(line.known or line.waited or line.entrant)
        if not _are_one([register.entered[place] for place in sorted(places)]):
            continue
        line.spares = [left[place] for place in sorted(places) if left[place] not in taken]
        taken.update(line.spares)
        if line.spares:
            sentence = _("Their other sign-ups are cancelled too: %(count)s")
            line.effects.append(sentence % {"count": len(line.spares)})


def _queue_the_overflow(lines: list[ListedEntrant], tournament: Tournament, *, freed: int) -> None:
    """Put the rows that find no free place on the waiting list. Those already waiting are served first."""
    if (free := entries.free_places(tournament)) is None:
        return
    free += freed + sum(line.fate in GOING and not line.known.withdrawn for line in lines if line.known)
    cancelled = [one for line in lines for one in line.cancelled_applications]
    free += sum(one.status == Application.Status.PENDING for one in cancelled)
    listed = {line.application.pk for line in lines if line.application} | {one.pk for one in cancelled}
    waiting = tournament.applications.filter(status=Application.Status.WAITING)
    others = [pk for pk in waiting.values_list("pk", flat=True) if pk not in listed]
    new = [line for line in lines if line.fate == RowFate.NEW and not line.entrant.withdrawn]
    for line in sorted(new, key=lambda line: line.application.pk if line.application else float("inf")):
        if line.application and line.application.status == Application.Status.PENDING:
            continue
        if free > sum(not line.application or pk < line.application.pk for pk in others):
            free -= 1
        else:
            line.fate = RowFate.ALREADY_WAITING if line.application else RowFate.WAITS
