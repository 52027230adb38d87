"""What a row changes in an entrant. An empty cell erases nothing."""

import math
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from django.utils.translation import gettext as _

from tournaments import labels
from tournaments.identity import compare
from tournaments.likeness import Likeness, category_key, is_better_spelling, likeness
from tournaments.log_lines import LOGGED_FIELDS
from tournaments.selectors.entries import PRIVATE_DETAILS
from tournaments.selectors.people import profile_of
from tournaments.spreadsheets.records import NewEntrant, NewPlayer
from tournaments.text import fold_name


def corrected(known: NewEntrant, row: NewEntrant) -> NewEntrant:
    """A player who is someone else has no `person_id`."""
    spare, players = list(row.players), []
    partners = [_take_same(old, spare) for old in known.players]
    for old, same in zip(known.players, partners, strict=True):
        players.append(_corrected_player(old, same) if same else spare.pop(0) if spare else old)
    # A list that gives only the teams' names says nothing of their players.
    is_team_name = len(row.players) == 1 and fold_name(row.name) == fold_name(known.team_name)
    return replace(
        known,
        players=known.players if is_team_name and not any(partners) else (*players, *spare),
        team_name=_respelt(known.team_name, row.team_name),
        withdrawn=known.withdrawn if row.withdrawn is None else row.withdrawn,
        fee=known.fee if row.fee is None else row.fee,
        has_paid=known.has_paid or bool(row.has_paid),
        paid=_received(known, row),
        note=known.note or row.note,
    )


def differences(old: NewEntrant, new: NewEntrant) -> Iterator[str]:
    for before, after in zip(old.players, new.players, strict=False):
        for field in ("name", "club", "category", "rating", *PRIVATE_DETAILS):
            yield from _difference(field, getattr(before, field), getattr(after, field))
        if before.is_rating_recalled and not after.is_rating_recalled and before.rating == after.rating:
            yield _("The rating stays %(rating)s, whatever a season gives") % {"rating": after.rating}
    for added in new.players[len(old.players) :]:
        yield from _difference("name", "", added.name)
    for field in ("team_name", "note"):
        yield from _difference(field, getattr(old, field), getattr(new, field))
    yield from money(old, new)
    if new.withdrawn != old.withdrawn:
        yield _("Withdrawn") if new.withdrawn else _("Back in the tournament")


def money(old: NewEntrant, new: NewEntrant) -> Iterator[str]:
    for label, was, now in ((_("Due"), old.fee, new.fee), (_("Received"), old.paid, new.paid)):
        if now is not None and now != was:
            yield f"{label} · {labels.amount(now)}"
    if new.has_paid and not old.has_paid and new.paid is None:
        yield _("Paid")


def _received(known: NewEntrant, row: NewEntrant) -> Decimal | None:
    """What the desk has taken since stays. A ticket bought again at another price replaces the first."""
    is_another_ticket = row.fee is not None and known.paid == known.fee != row.fee
    if row.paid is None or (known.paid is not None and known.paid > row.paid and not is_another_ticket):
        return known.paid
    return row.paid


def _difference(field: str, old: object, new: object) -> Iterator[str]:
    if old != new:
        was, now = ("–" if one in ("", None) else one for one in (old, new))
        yield f"{LOGGED_FIELDS[field].verbose_name} · {was} → {now}"


def _take_same(old: NewPlayer, spare: list[NewPlayer]) -> NewPlayer | None:
    def closeness(new: NewPlayer) -> float:
        if old.person_id and new.person_id:
            return math.inf if old.person_id == new.person_id else -math.inf
        match = compare(profile_of(old), profile_of(new))
        return match.weight if match.is_a_correction else -math.inf

    if (same := max(spare, key=closeness, default=None)) and closeness(same) > -math.inf:
        spare.remove(same)
        return same
    return None


def _corrected_player(old: NewPlayer, new: NewPlayer) -> NewPlayer:
    is_same = likeness(old.parts, new.parts) == Likeness.SAME
    named = old if is_same and not is_better_spelling(str(new.parts), old.name) else new
    is_same_category = not new.category or category_key(new.category) == category_key(old.category)
    return replace(
        old,
        name=old.name if named is old else str(new.parts),
        surname=named.parts.surname,
        club=_respelt(old.club, new.club),
        category=old.category if is_same_category else new.category,
        rating=new.rating if new.is_unrated or new.rating is not None else old.rating,
        is_rating_recalled=old.is_rating_recalled and new.rating is None and not new.is_unrated,
        **{detail: getattr(new, detail) or getattr(old, detail) for detail in PRIVATE_DETAILS},
    )


def _respelt(old: str, new: str) -> str:
    return new if new and (fold_name(new) != fold_name(old) or is_better_spelling(new, old)) else old
