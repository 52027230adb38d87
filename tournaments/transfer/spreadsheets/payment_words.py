"""Reads a payment that is written in words, such as "chèque de 15 € le 04/03/2026"."""

import re
from decimal import Decimal

from tournaments.identity.payments import Means
from tournaments.text import fold_name
from tournaments.transfer.spreadsheets.dates import is_a_dates_word
from tournaments.transfer.spreadsheets.entry_details import amount, yes_or_no

_MEANS = {
    Means.ONLINE: re.compile(r"\b(helloasso|paypal|en ligne|online)"),
    Means.CHEQUE: re.compile(r"\b(cheque|chq)"),
    Means.CASH: re.compile(r"\b(espece|esp\b|liquide|cash)"),
    Means.TRANSFER: re.compile(r"\b(virement|virt?\b|(bank )?transfer)"),
    Means.CARD: re.compile(r"\b(carte|cb|card)"),
}
# A sum beside other words, as in "chèque de 15 €". With no currency it could be a cheque's number.
_SUM_IN_WORDS = re.compile(
    r"(?<![\w,.])\d{1,5}(?:[.,]\d\d?)? ?(?:€(?:\d\d)?|eur(?:os?)?|chf|\$|£)|[€$£]\d{1,5}(?:[.,]\d\d?)?"
)
# A date, a time, or a cheque's number.
_OTHER_FIGURES = re.compile(
    r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}|\d\d?/\d\d|t?\d\d? ?[:h] ?\d\d\S*(?: [ap]m)?"
    r"|\b\d\d?(?:er)?(?:,| [^\W\d]+\.?) \d{4}|\bn[o°] ?\d+|\d{4,}"
)
_DONE = r"(paye|regle|encaisse|acquitte|recu|valide|termine|traite|effectue|remis)e?s?|paid|received"
_A_PART = re.compile(
    r"\b(acomptes?|arrhes|en partie|une partie|moitie|seulement|uniquement|sauf"
    r"|deposit|in part|partly|half|only)\b"
)
_PLAIN_WORD = re.compile(
    rf"{_DONE}|oui|yes|ok|[xoy]|true|vrai|valid(ated)?|complete?d?|succe(s|ss|ssful|eded)|processed|fait"
    r"|paiement|payment|reglement|acompte|deposit|bancaire|bleue|credit|debit|bank|en|ligne|par|de|du|le|a|et"
    r"|via|by|in|on|of|and|j|ai|i|have|un|une|deja|already|bien|merci|integralement|totalite|full"
    r"|son|sa|mari|femme|epoux|epouse"
    # Means of payment that have no name of their own here.
    r"|autre|other|lydia|wero|paylib|twint|interac|sumup|stripe|tpe|visa|mastercard|sepa|prelevement|ancv"
    r"|vacances|voucher|coupon|billetweb|weezevent"
)
_WORD_OF_A_MOMENT = re.compile(
    r"lun|mar|mer|jeu|ven|sam|dim|mon|tue|wed|thu|fri|sat|sun|er|st|nd|rd|th|[htz]|[ap]m|at|utc|gmt|ces?t"
)


def means_in(cell: str) -> list[Means]:
    """List the means that a cell names. A card that is used online is one."""
    named = [means for means, words in _MEANS.items() if words.search(fold_name(cell))]
    return [Means.ONLINE] if Means.ONLINE in named else named


def sum_in(cell: str) -> Decimal | None:
    sums = [amount(one) for one in _SUM_IN_WORDS.findall(cell.casefold())]
    return sum(filter(None, sums), Decimal(0)) or None


def starts_as_done(cell: str) -> bool:
    """Tell whether a cell starts with "Payé", "Reçu" or the like."""
    return bool(re.match(rf"({_DONE})\b", fold_name(cell)))


def is_a_part(cell: str) -> bool:
    """Tell whether a cell speaks of less than the fee, as "acompte reçu" does."""
    return bool(_A_PART.search(fold_name(cell)))


def is_only_a_payment(cell: str) -> bool:
    """Tell whether every word of a cell is understood, unlike in "chèque attendu" or "10 € sur 15 €"."""
    rest, sums = _SUM_IN_WORDS.subn(" ", cell.casefold())
    words = re.findall(r"\w+", fold_name(_OTHER_FIGURES.sub(" ", rest)))
    if "?" in cell or sums > 1 + len(re.findall(r"\+| et | and ", rest)):
        return False
    if not sums and is_a_part(cell):
        return False
    return all(map(_is_plain, words[1:] if words[:1] == ["1"] and yes_or_no(cell) else words))


def is_only_a_day(cell: str) -> bool:
    """Tell whether a payment's date has no word that could change its sense, as in "prévu le 14/03"."""
    words = re.findall(r"[^\W\d]+", fold_name(cell))
    return "?" not in cell and all(_is_plain(word) or _WORD_OF_A_MOMENT.fullmatch(word) for word in words)


def _is_plain(word: str) -> bool:
    return bool(_PLAIN_WORD.fullmatch(word) or means_in(word) or is_a_dates_word(word))
