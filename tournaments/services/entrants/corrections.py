"""Applying a row of a list to a known entrant, and wording what changes. An empty cell erases nothing."""

import math
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import product

from django.utils.translation import gettext as _

from tournaments.identity import compare
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.identity.likeness import (
    Likeness,
    category_key,
    has_other_accents,
    is_better_name,
    likeness,
    respelt,
)
from tournaments.identity.partners import pair_off
from tournaments.identity.payments import NOTHING, Account, Ledger, account
from tournaments.selectors.entrants.entries import PRIVATE_DETAILS
from tournaments.selectors.people.known import profile_of
from tournaments.text import fold_name, tidy
from tournaments.wording import money
from tournaments.wording.log_lines import LOGGED_FIELDS
from tournaments.wording.match_words import other_surname


def corrected(known: NewEntrant, row: NewEntrant) -> NewEntrant:
    """Return the known entrant with the row's details applied.

    A player whom the row replaces with someone else comes back without the old `person_id`.
    """
    found, players = pair_off(dict(_possible_corrections(known, row))), []
    spare = [new for place, new in enumerate(row.players) if place not in found.values()]
    for seat, old in enumerate(known.players):
        if seat in found:
            players.append(_corrected_player(old, row.players[found[seat]]))
        else:
            players.append(spare.pop(0) if spare else old)
    # A list that gives only the teams' names says nothing of their players.
    is_team_name = len(row.players) == 1 and fold_name(row.name) == fold_name(known.team_name)
    # A row corrects another row here. What it does to recorded payments is worked out by the import.
    payer = row if row.tells_of_payment and known.payments is None else known
    return replace(
        known,
        players=known.players if is_team_name and not found else (*players, *spare),
        team_name=respelt(known.team_name, row.team_name),
        withdrawn=known.withdrawn if row.withdrawn is None else row.withdrawn,
        fee=known.fee if row.fee is None else row.fee,
        has_paid=payer.has_paid,
        paid=payer.paid,
        means=payer.means or known.means,
        paid_on=payer.paid_on or known.paid_on,
        payments=known.payments if row.payments is None else row.payments,
        note=tidy(row.note) or known.note,
    )


def replaces_a_player(known: NewEntrant, row: NewEntrant) -> bool:
    """Whether correcting an entrant by a row would put someone else in a player's place."""
    players = corrected(known, row).players
    return not all(
        compare(*map(profile_of, both)).is_a_correction for both in zip(known.players, players, strict=False)
    )


def with_known_details(known: NewEntrant, new: NewEntrant, but: Collection[str] = ()) -> NewEntrant:
    """Return the corrected entrant `new`, with what `known` says of each player put back, `but` some.

    Details that only fill a blank are kept.
    """
    players = list(new.players)
    for place, (before, after) in enumerate(zip(known.players, new.players, strict=False)):
        if (match := compare(profile_of(before), profile_of(after))).is_a_correction:
            named = after if likeness(before.parts, after.parts) == Likeness.SAME else before
            details = {
                name: getattr(before, name) or getattr(after, name)
                for name in (
                    *PRIVATE_DETAILS,
                    "category",
                    "rating",
                    *([] if match.agrees("club") else ["club"]),
                )
                if name not in but
            }
            players[place] = replace(after, name=named.name, surname=named.surname, **details)
    return replace(new, players=tuple(players))


def differences(old: NewEntrant, new: NewEntrant, currency: str = "") -> Iterator[str]:
    """Word each change between two versions of an entrant, such as "Club · Lyon → Paris"."""
    for before, after in zip(old.players, new.players, strict=False):
        if len(old.players) > 1 and before.person_id not in (None, after.person_id):
            yield _("%(new)s replaces %(old)s") % {"new": after.name, "old": before.name}
            continue
        for field in ("name", "club", "category", "rating", *PRIVATE_DETAILS):
            yield from _difference(field, getattr(before, field), getattr(after, field))
        if is_turned_round(before, after):
            yield other_surname(before.parts, after.parts)
        if before.is_rating_recalled and not after.is_rating_recalled and before.rating == after.rating:
            yield _("The rating stays %(rating)s, whatever a season gives") % {"rating": after.rating}
    for added in new.players[len(old.players) :]:
        yield from _difference("name", "", added.name)
    for field in ("team_name", "note"):
        yield from _difference(field, getattr(old, field), getattr(new, field))
    yield from money_differences(old, new, currency)
    if new.withdrawn != old.withdrawn:
        yield _("Withdrawn") if new.withdrawn else _("Back in the tournament")


def money_differences(old: NewEntrant, new: NewEntrant, currency: str) -> Iterator[str]:
    """Word the changes to what an entrant owes and has paid."""
    if new.fee is not None and new.fee != old.fee:
        fees = (money.amount(one, currency) for one in (old.fee, new.fee) if one is not None)
        yield f"{_('Due')} · {' → '.join(fees)}"
    before, after = (account(None, one.ledger) for one in (old, new))
    was, now = (_received(one, currency) for one in (before, after))
    if was == now and _has_no_sum(old.ledger) and not _has_no_sum(new.ledger):
        was = _("the whole fee")
    if was != now:
        is_bare = not was and not after.paid
        sums = filter(None, (was, now or money.amount(NOTHING, currency)))
        yield _("Paid") if is_bare else f"{_('Received')} · {' → '.join(sums)}"
    if now and (was_by := _how_paid(before)) != (now_by := _how_paid(after)):
        label = _("Payment")
        yield f"{label} · {' → '.join(filter(None, (was_by, now_by or '–')))}"


def is_turned_round(old: NewPlayer, new: NewPlayer) -> bool:
    """Whether a row picks another part of the same name as the surname.

    It applies only to a name stored all in capitals, such as "MARTIN PAUL", whose order was a guess, and to
    one that is no person's yet, and so has no page on which to correct it.
    """
    is_same = likeness(old.parts, new.parts) == Likeness.SAME
    has_another = bool(new.surname) and fold_name(new.surname) != fold_name(old.parts.surname)
    return (old.name.isupper() or not (old.person_id or new.name.isupper())) and is_same and has_another


def _received(held: Account, currency: str) -> str:
    if _has_no_sum(held.payments):
        return _("the whole fee")
    return money.amount(held.paid, currency) if held.paid else ""


def _has_no_sum(ledger: Ledger) -> bool:
    return any(one.amount is None and one.holds_money for one in ledger)


def _how_paid(held: Account) -> str:
    return " + ".join(filter(None, map(money.means_and_date, held.received)))


def _difference(field: str, old: object, new: object) -> Iterator[str]:
    if old != new:
        was, now = ("–" if one in ("", None) else one for one in (old, new))
        yield f"{LOGGED_FIELDS[field].verbose_name} · {was} → {now}"


def _possible_corrections(known: NewEntrant, row: NewEntrant) -> Iterator[tuple[tuple[int, int], float]]:
    """Give the places of each known player and row's player who may be one, with the weight of that."""
    for (seat, old), (place, new) in product(enumerate(known.players), enumerate(row.players)):
        if old.person_id and new.person_id:
            if old.person_id == new.person_id:
                yield (seat, place), math.inf
        elif old.person_id in new.differs_from:
            continue
        elif (match := compare(profile_of(old), profile_of(new))).is_a_correction:
            yield (seat, place), match.weight


def _corrected_player(old: NewPlayer, new: NewPlayer) -> NewPlayer:
    is_same = likeness(old.parts, new.parts) == Likeness.SAME
    is_better = is_better_name(new.parts, old.parts) or is_turned_round(old, new)
    is_better |= not old.person_id and has_other_accents(new.name, old.name)
    named = old if is_same and not is_better else new
    is_same_category = not new.category or category_key(new.category) == category_key(old.category)
    # A category that comes with a new birth year counts as typed, whichever one that year would give.
    is_typed = not is_same_category or (new.category and new.birth_year not in (None, old.birth_year))
    return replace(
        old,
        name=old.name if named is old else str(new.parts),
        surname=named.parts.surname,
        club=respelt(old.club, new.club),
        category=old.category if is_same_category else new.category,
        is_category_derived=False if is_typed else old.is_category_derived,
        rating=new.rating if new.is_unrated or new.rating is not None else old.rating,
        is_rating_recalled=old.is_rating_recalled and new.rating is None and not new.is_unrated,
        **{detail: getattr(new, detail) or getattr(old, detail) for detail in PRIVATE_DETAILS},
    )


def described(entrant: NewEntrant) -> str:
    """Name an entrant with what tells them from a namesake: "Anne Roy (Lyon, 1952, 1480)"."""
    player = entrant.players[0]
    details = ", ".join(str(one) for one in (player.club, player.birth_year, player.rating) if one)
    return f"{entrant.name} ({details})" if details else entrant.name
