"""Handles the rows that still name a player whom the desk has replaced, so that the substitute stays."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.identity import compare
from tournaments.identity.entries import EntryStatus, NewEntrant, NewPlayer
from tournaments.models import Member, Person, Tournament
from tournaments.selectors.entrants.entries import as_new_player
from tournaments.selectors.entrants.substitutions import Substitution, substitutions_of
from tournaments.selectors.people.known import profile_of, spellings_of
from tournaments.services.entrants.entry_matching import Spellings, match_rows
from tournaments.transfer.imports.entry_lines import ListedEntrant, RowFate


def keep_substitutes(
    lines: Sequence[ListedEntrant], tournament: Tournament, entered: Sequence[NewEntrant], known: Spellings
) -> None:
    """Put each substitute in the row of the player whom they replaced, and say so."""
    history = substitutions_of(tournament)
    seated = {one.person_id for entrant in entered for one in entrant.players}
    formers = [
        former
        for entrant in entered
        for former in _former_line_ups(entrant, history.get(entrant.number or 0, ()))
        # A player who has been entered again has an entrant of their own.
        if len(former.players) > 1 or former.players[0].person_id not in seated
    ]
    if not formers:
        return
    leavers = Person.objects.filter(pk__in={one.person_id for former in formers for one in former.players})
    spellings = {**known, **spellings_of(leavers)}
    lines = [line for line in lines if line.entrant.status != EntryStatus.CANCELLED]
    anonymous = set(leavers.filter(is_anonymous=True).values_list("pk", flat=True))
    named = [
        one for one in formers if not any(player.person_id in anonymous - seated for player in one.players)
    ]
    matches = match_rows([line.entrant for line in lines], [*entered, *named], spellings, guesses=False)
    present = {one.number: one for one in entered}
    entering = [one.known for one in matches if one.known and one.row.status == EntryStatus.ENTERED]
    claimed = {one.number for one in entering if one is present[one.number]}
    for line, match in zip(lines, matches, strict=True):
        if not match.known:
            continue
        now = present[match.known.number]
        if match.known is now or now.number not in claimed:
            claimed.add(now.number)
            own = [one for one in formers if one.number == now.number]
            _seat_substitutes(line, now, own, spellings, anonymous)
        elif len(now.players) == 1 and line.entrant.status == EntryStatus.ENTERED:
            # The list enters the substitute too. Only the organiser can give the first player another place.
            line.fate, line.rivals = RowFate.REPLACED, [replace(now, number=None)]
    _pass_over_the_waiting(lines, spellings)


def _pass_over_the_waiting(lines: Sequence[ListedEntrant], spellings: Spellings) -> None:
    """Skip a substitute's row on the waiting list, which a list older than the substitution still has."""
    seated = [NewEntrant((one,)) for line in lines if line.as_written for one in line.entrant.players]
    waiting = [line for line in lines if line.entrant.status == EntryStatus.WAITING and not line.as_written]
    matches = match_rows([line.entrant for line in waiting], seated, spellings, guesses=False)
    for line, match in zip(waiting, matches, strict=True):
        if match.known:
            line.fate = RowFate.SAME


def _former_line_ups(entrant: NewEntrant, history: Sequence[Substitution]) -> Iterator[NewEntrant]:
    """Yield an entrant's earlier line-ups, by undoing its substitutions one by one.

    A seat that only a list has changed is left alone, since a later list may change it back.
    """
    players, ids = list(entrant.players), [one.person_id for one in entrant.players]
    by_the_desk, seen = set[int](), {tuple(ids)}
    for leaver, comer, is_from_a_list in reversed(history):
        # The log still names the namesake from whom a substitute has since been parted.
        holders = {comer.pk} if comer.pk in ids else set(comer.different_from.values_list("pk", flat=True))
        if (place := next((index for index, pk in enumerate(ids) if pk in holders), None)) is None:
            continue
        ids[place] = leaver.pk
        if not is_from_a_list:
            by_the_desk.add(place)
        if place in by_the_desk:
            players[place] = as_new_player(Member(person=leaver, club=leaver.club))
            if (line_up := tuple(one.person_id for one in players)) not in seen:
                seen.add(line_up)
                yield replace(entrant, players=tuple(players))


def _seat_substitutes(
    line: ListedEntrant,
    now: NewEntrant,
    formers: Sequence[NewEntrant],
    spellings: Spellings,
    anonymous: set[int],
) -> None:
    row = line.entrant
    seats = [seat for line_up in (now, *formers) for seat in enumerate(line_up.players)]
    found = [_seat_of(player, seats, spellings) for player in row.players]
    present = {one.person_id for one in now.players}
    filled = {seat[0] for seat in found if seat and seat[1].person_id in present}
    # No name fits someone who was anonymised, so a stranger in their seat is taken for them.
    taken = {seat[0] for seat in found if seat}
    erased = (seat for seat in seats if seat[1].person_id in anonymous - present and seat[0] not in taken)
    if len(row.players) == len(now.players) > 1:
        found = [seat or next(erased, None) for seat in found]
    players, sentences = list(row.players), []
    for index, seat in enumerate(found):
        if seat and seat[0] not in filled:
            filled.add(seat[0])
            players[index] = now.players[seat[0]]
            sentence = _("Not applied, since %(new)s has replaced %(old)s. Undo that on the entrant’s page.")
            sentences.append(sentence % {"new": players[index].name, "old": seat[1].name})
    is_all_replaced = len(sentences) == len(players)
    if not sentences or (is_all_replaced and row.status == EntryStatus.WAITING):
        return
    line.as_written = row
    # That the first player withdrew is no news, and must not withdraw their substitute.
    line.entrant = replace(row, players=tuple(players), withdrawn=None if is_all_replaced else row.withdrawn)
    line.unapplied += sentences


def _seat_of(
    player: NewPlayer, seats: Sequence[tuple[int, NewPlayer]], spellings: Spellings
) -> tuple[int, NewPlayer] | None:
    """Find the place, and its present or former holder, that a row's player fits best."""
    given = profile_of(player)
    fits = [
        (match.weight, seat)
        for seat in seats
        for profile in (profile_of(seat[1]), *spellings.get(seat[1].person_id or 0, ()))
        if (match := compare(given, profile)).is_a_correction
    ]
    return max(fits, key=lambda fit: fit[0])[1] if fits else None
