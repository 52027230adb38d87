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
    # In an export of orders, "validé" and "en attente" speak of the payment.
    is_an_order = bool(record.keys() & {"fee", "ticket", "payer_email"})
    cancelled, refunded = (record.get(field, "") for field in ("cancelled", "refunded"))
    is_refunded = any(map(says_refunded, (status, paid, fold_name(cancelled), fold_name(refunded)))) or (
        _is_marked(refunded) and not _CANCELLED.search(fold_name(refunded))
    )
    if _CANCELLED.search(status) or _CANCELLED.search(paid) or _is_marked(cancelled) or _is_marked(refunded):
        section = EntryStatus.CANCELLED
    elif (
        _WAITING.search(f"{status} {ticket}")
        or _is_marked(record.get("waiting", ""))
        or (_PENDING.fullmatch(status) and not is_an_order)
    ):
        section = EntryStatus.WAITING
    fee, written_fee = None, record.get("fee", "")
    if written_fee:
        fee = amount(written_fee)
    elif "fee" not in record:
        fee = amount(record.get("ticket", ""))
    cell, means_cell = record.get("paid", ""), record.get("means", "")
    has_paid = None if _MAY_BE_NO_SUM.fullmatch(cell) and amount(cell) != fee else _has_paid(cell)
    unread = [
        cell
        for cell, value in ((written_fee, fee), (cell, has_paid))
        if value is None and not says_nothing(cell) and section != EntryStatus.CANCELLED
    ]
    if has_paid is None and section != EntryStatus.CANCELLED:
        if _UNPAID.search(status) or is_a_part(status) or (is_an_order and _PENDING.fullmatch(status)):
            has_paid = False
        elif _PAID.search(status) or (is_an_order and "paid" not in record and _VALIDATED.search(status)):
            has_paid = True
    written_sum = amount(cell) if yes_or_no(paid) is None else None
    received = (written_sum or sum_in(cell) or fee) if has_paid else None
    stated = amount(sum_cell := record.get("received", ""))
    if has_paid and stated is not None:
        received = stated
    elif sum_cell and stated != 0:
        unread.append(sum_cell)
    if has_paid is None and section != EntryStatus.CANCELLED:
        # A means may be only promised, and a date that of the order.
        unread += filter(None, (means_cell, record.get("paid_on", "")))
    means = ""
    if has_paid:
        named = means_in(means_cell) or means_in(cell) or ([] if says_nothing(means_cell) else [Means.OTHER])
        # A sum that was split between two means came by neither.
        means = named[0].value if len(named) == 1 else ""
    return RowStanding(section, fee, has_paid, received, means, is_refunded, unread)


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
