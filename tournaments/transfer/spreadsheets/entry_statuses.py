"""Reads whether a row is an entry, a place on the waiting list or a cancellation, and whether it is paid."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from tournaments.identity.entries import EntryStatus
from tournaments.identity.payments import Means
from tournaments.text import fold_name
from tournaments.transfer.spreadsheets.dates import readings
from tournaments.transfer.spreadsheets.entry_details import amount, says_nothing, yes_or_no
from tournaments.transfer.spreadsheets.payment_words import (
    is_a_part,
    is_only_a_day,
    is_only_a_payment,
    means_in,
    starts_as_done,
    sum_in,
)

_CANCELLED = re.compile(
    r"(?<!non )(?<!not )(?<!partiellement )(?<!partially )\b(annul|rembours(?!\w* partiel)|refus|rejet|desist"
    r"|desinscri|supprim|expir|echou|echec|abandon|cancel|refund|declin|reject|delet|fail|withdr|non valid)"
)
_REFUNDED = re.compile(
    r"(?<!non )(?<!not )(?<!pas )(?<!encore )(?<!yet )(?<!be )(?<!etre )(?<!sera )(?<!partiellement )"
    r"(?<!partially )\b(remboursee?s?|refunded)\b(?! partiel| en partie)"
)
_WAITING = re.compile(
    r"\b(liste? (d'? ?)?attente|wait(ing)? ?list|liste complementaire|suppleant|remplacant)"
)
_UNPAID = re.compile(
    r"\b((non|pas|not|a|to) (encore |yet )?(paye|regle|recu|encaiss|paid|pay|receiv)"
    r"|impaye|unpaid|sur place|on site|du$|due$"
    r"|attente (de |du )?(paiement|reglement|cheque)|(paiement|reglement) en (attente|cours)"
    r"|pending|awaiting|partiel|partial|a venir|a suivre|jour j|jour meme|le jour d|a l'arrivee|promis"
    r"|plus tard|paiera|reglera|will pay|on the day|on arrival|later|to come)"
)
_PENDING = re.compile(r"(en )?attente|waiting")
_PAID = re.compile(
    r"\b(paye|regle|encaisse|acquitte|paid"
    r"|(?<!inscription )(?<!dossier )(?<!bulletin )(?<!demande )(?<!entry )(?<!form )(recu|received))"
)
_DAY = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}|\d\d?(?:er)? [^\W\d]+\.? \d{4}")
# A cheque's number, or a day and a month.
_MAY_BE_NO_SUM = re.compile(r"\d{4}|\d\d?\.(0[1-9]|1[0-2])")
_VALIDATED = re.compile(r"\b(valid|complet|termine|traite|processed|succe)")
_ENTERED = re.compile(
    r"(?<!non )(?<!not )\b(inscrit|confirm|accept|present|registered|entered|attending|ok\b)"
)
# What a status says of the entry itself, beside what it says of the payment.
_OF_THE_ENTRY = re.compile(
    rf"({_ENTERED.pattern}|{_WAITING.pattern})\w*|\b(inscription|commande|billet|order|ticket|entry|sur)\b"
)
_EXTRA = re.compile(
    r"\b(don|donation|contribution|repas|dejeuner|diner|buffet|banquet|panier|meal|lunch|dinner|tombola"
    r"|accompagna\w+|spectat\w+|visit\w+|t ?shirt|hebergement|nuitee|adhesion)s?\b"
)
_WITH_AN_ENTRY = re.compile(r"\b(inclus|compris|included)|^(inscription )?(tournoi|tournament|joueur|player)")
_JOINER = re.compile(r"[+&(]|\b(?:et|avec|sans|hors|and|with|without)\b")


class RowStanding(NamedTuple):
    status: EntryStatus
    fee: Decimal | None
    has_paid: bool | None
    paid: Decimal | None
    means: str
    is_refunded: bool
    # The cells that could not be understood.
    unread: list[str]


def is_known(status: str) -> bool:
    folded = fold_name(status)
    patterns = (_CANCELLED, _WAITING, _UNPAID, _PAID, _VALIDATED, _ENTERED)
    return bool(_PENDING.fullmatch(folded) or any(pattern.search(folded) for pattern in patterns))


def says_refunded(folded: str) -> bool:
    """Tell whether a text says that the money went back. "À rembourser" and "non remboursé" do not."""
    return bool(_REFUNDED.search(folded))


def is_no_entry(ticket: str) -> bool:
    """Tell whether a ticket is only for a donation, a meal or the like. "Adulte + repas" is an entry."""
    folded = fold_name(ticket)
    first, *others = _JOINER.split(folded)
    is_joined_to_an_entry = any(re.search("inscription|tournoi|tournament|entry", part) for part in others)
    return bool(_EXTRA.search(first)) and not is_joined_to_an_entry and not _WITH_AN_ENTRY.search(folded)


def standing(record: Mapping[str, str], section: EntryStatus) -> RowStanding:
    """Read a row's status, fee and payment. `section` is the status that the heading above it gives."""
    status, paid, ticket = (fold_name(record.get(field, "")) for field in ("status", "paid", "ticket"))
    paid = paid if _only_cancels(record.get("paid", "")) else ""
    cancelled, refunded, waiting = (record.get(field, "") for field in ("cancelled", "refunded", "waiting"))
    is_refunded = any(map(says_refunded, (status, paid, fold_name(cancelled), fold_name(refunded)))) or (
        _is_marked(refunded) and not _CANCELLED.search(fold_name(refunded))
    )
    if _CANCELLED.search(status) or paid or _is_marked(cancelled) or _is_marked(refunded):
        section = EntryStatus.CANCELLED
    elif (
        _WAITING.search(f"{status} {ticket}")
        or _is_marked(waiting)
        or (_PENDING.fullmatch(status) and not _is_an_order(record))
    ):
        section = EntryStatus.WAITING
    is_cancelled = section == EntryStatus.CANCELLED
    fee = amount(record["fee"] if "fee" in record else record.get("ticket", ""))
    unread = [
        cell for cell in (cancelled, refunded, waiting) if yes_or_no(cell) is None and not _is_marked(cell)
    ]
    unread += [record.get("fee", "")] if fee is None and not is_cancelled else []
    has_paid, doubtful = _payment(record, fee, is_cancelled=is_cancelled)
    received, means = None, ""
    if has_paid:
        received, means = next(iter(_sums(record).values()), fee), _means(record)
    elif amount(sum_cell := record.get("received", "")) != 0:
        doubtful.append(sum_cell)
    unread = [cell for cell in dict.fromkeys([*unread, *doubtful]) if not says_nothing(cell)]
    return RowStanding(section, fee, has_paid, received, means, is_refunded, unread)


def _is_an_order(record: Mapping[str, str]) -> bool:
    """Tell an export of orders, where "validé" and "en attente" speak of the payment."""
    return bool(record.keys() & {"fee", "ticket", "payer_email"})


def _only_cancels(paid: str) -> bool:
    """Tell "Remboursé" under "Payé" from "chèque refusé", after which the player may still come."""
    folded = fold_name(paid)
    rest, count = re.subn(rf"{_CANCELLED.pattern}\w*", " ", paid.casefold().replace("é", "e"))
    is_about_the_entry = says_refunded(folded) or not (means_in(paid) or yes_or_no(paid))
    return bool(count) and is_about_the_entry and is_only_a_payment(_OF_THE_ENTRY.sub(" ", rest))


def _payment(
    record: Mapping[str, str], fee: Decimal | None, *, is_cancelled: bool
) -> tuple[bool | None, list[str]]:
    """Tell whether a row is paid, and give the cells that leave it in doubt. Any one of them is enough."""
    cell, status, means, day, received = (
        "" if says_nothing(written := record.get(field, "")) else written
        for field in ("paid", "status", "means", "paid_on", "received")
    )
    has_paid = None if _MAY_BE_NO_SUM.fullmatch(cell) and amount(cell) != fee else _has_paid(cell)
    if is_cancelled and not has_paid:
        return has_paid, [cell] if has_paid is None and not _only_cancels(cell) else []
    if cell and has_paid is None:
        return None, [cell, means, day]
    by_status, is_understood = (None, True) if is_cancelled else _paid_by_status(record)
    if has_paid is False or (has_paid is None and by_status is False):
        return False, [status] if by_status else []
    if not (has_paid or by_status):
        # A means may be only promised, and a date that of the order.
        return None, [means, day, "" if is_understood else status]
    checks = (
        (status, is_understood and by_status is not False),
        (means, is_only_a_payment(means)),
        (day, is_only_a_day(day)),
        (received, amount(received) is not None),
    )
    doubtful = [written for written, holds in checks if written and not holds]
    if len({*(sums := _sums(record)).values()}) > 1:
        doubtful += sums
    return (None if doubtful else True), doubtful


def _paid_by_status(record: Mapping[str, str]) -> tuple[bool | None, bool]:
    """Give what a status says of the payment, and whether all that it says of it is understood."""
    status, is_an_order = fold_name(written := record.get("status", "")), _is_an_order(record)
    if _UNPAID.search(status) or is_a_part(status) or (is_an_order and _PENDING.fullmatch(status)):
        return False, True
    is_paid = _PAID.search(status) or (is_an_order and "paid" not in record and _VALIDATED.search(status))
    if (is_paid or means_in(status)) and not is_only_a_payment(_OF_THE_ENTRY.sub(" ", written.casefold())):
        return None, False
    return bool(is_paid) or None, True


def _sums(record: Mapping[str, str]) -> dict[str, Decimal]:
    """Give the sum that each cell of a paid row says was received."""
    paid, received, *others = (record.get(field, "") for field in ("paid", "received", "means", "status"))
    sums = {cell: sum_in(cell) for cell in (paid, *others)}
    if yes_or_no(paid) is None:
        sums[paid] = amount(paid) or sums[paid]
    return {cell: one for cell, one in (sums | {received: amount(received)}).items() if one is not None}


def _means(record: Mapping[str, str]) -> str:
    cell = record.get("means", "")
    named = means_in(f"{cell} {record.get('paid', '')}") or ([] if says_nothing(cell) else [Means.OTHER])
    # A sum that was split between two means came by neither.
    return named[0].value if len(named) == 1 else ""


def payment_date(record: Mapping[str, str]) -> str:
    """Give a payment's date as it is written, in a column of its own or among the words under "Payé"."""
    own, paid = record.get("paid_on", ""), record.get("paid", "")
    # Beside a means of payment, bare figures are a cheque's number.
    dates = [*_DAY.findall(own), own, *_DAY.findall(paid), "" if means_in(paid) else paid]
    return next(filter(readings, dates), own)


def _is_marked(cell: str) -> bool:
    """Tell whether a cell under "Remboursé" or the like means yes. A date, a sum or a rank does too."""
    if (answer := yes_or_no(cell)) is not None:
        return answer
    folded = fold_name(cell)
    return bool(re.search("[1-9]", cell) or _CANCELLED.search(folded) or _WAITING.search(folded))


def _has_paid(cell: str) -> bool | None:
    folded = fold_name(cell)
    if (answer := yes_or_no(cell)) or (starts_as_done(cell) and not _CANCELLED.search(folded)):
        return (is_only_a_payment(cell) and not _UNPAID.search(folded)) or None
    if answer is not None or not folded or _CANCELLED.search(folded):
        return answer
    if _UNPAID.search(folded) or _PENDING.fullmatch(folded):
        return False
    if (paid := amount(cell)) is not None:
        return paid > 0 if any(map(str.isdigit, cell)) else None
    is_paid = readings(cell) or means_in(cell) or _PAID.search(folded) or _VALIDATED.search(folded)
    return True if is_paid and is_only_a_payment(cell) else None
