"""Works out what each column of an entry list holds, from its header and then from its cells."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from string import digits

from tournaments import limits
from tournaments.text import fold_name
from tournaments.transfer.spreadsheets import entry_statuses
from tournaments.transfer.spreadsheets.cells import number_between, tidy_cell
from tournaments.transfer.spreadsheets.entry_details import bare_rating, is_unrated, says_nothing
from tournaments.transfer.spreadsheets.entry_names import without_part
from tournaments.transfer.spreadsheets.headers import (
    Vocabulary,
    fields_of,
    is_about_other_dues,
    vocabulary,
    words_of,
)
from tournaments.transfer.spreadsheets.layout import Layout
from tournaments.transfer.spreadsheets.payment_columns import read_further_payment_columns

HEADERS = vocabulary(
    name="full name, nom complet, prénom nom, first and last name, first name last name, player, joueur, "
    "joueuse, joueur/joueuse, participant, attendee, inscrit, entrant, concurrent, identité, fullname",
    family="nom de famille, family name, last name, surname, lastname, patronyme, nom, name, nom d'usage",
    given="prénom, given name, first name, firstname, forename, prénom usuel",
    reversed="nom prénom, last name first name, surname first name",
    partner="partenaire, partner, coéquipier, équipier, binôme, teammate",
    club="club, nom du club, club name, club d'appartenance, club d'origine, association, ville, town, city",
    category="category, catégorie, cat, categ, catégorie d'âge, age category, age group, série",
    event="division, épreuve, tournoi, tournament, event, compétition, épreuve choisie, tournoi choisi",
    rating="rating, cote, elo, côte elo, classement elo, rtg, classement, classement national, ranking, "
    "elo rapide, elo blitz, rapide, blitz",
    licence="licence, license, no de licence, numéro de licence, num licence, n licence, licence no, "
    "license no, licence number, license number, licence ffsc, no licence ffsc, numéro de licence ffsc, "
    "no d'adhérent, numéro d'adhérent, membership number, member number, member id",
    birth="date de naissance, date of birth, birth date, birthdate, dob, né le, née le, date naiss, ddn, "
    "naissance, année de naissance, year of birth, birth year, né en, born, birthday",
    email="e-mail, email, mail, courriel, mél, adresse mail, adresse e-mail, adresse email, "
    "adresse courriel, "
    "adresse électronique, adresse de messagerie, email address, e-mail address",
    mobile="portable, mobile, téléphone portable, tél portable, téléphone mobile, tél mobile, gsm, "
    "numéro de portable, no de portable, mobile phone, mobile number, cell phone",
    phone="téléphone, tél, phone, numéro de téléphone, no de téléphone, no tél, phone number, "
    "telephone number, téléphone fixe, tél fixe, fixe",
    contact="contact, coordonnées",
    payer_email=", ".join(
        f"{mail} {payer}, {payer} {mail}"
        for payer in ("payeur", "acheteur", "commande", "payer", "buyer", "purchaser", "order")
        for mail in ("email", "e-mail", "mail", "courriel", "adresse e-mail", "adresse email")
    ),
    team="team, équipe, nom de l'équipe, team name, paire",
    number="number, entrant number, numéro d'inscription, no d'inscription",
    withdrawn="withdrawn, abandon",
    status="statut du billet, état du billet, ticket status, statut de l'inscription, état de l'inscription, "
    "registration status, statut de la commande, état de la commande, order status, statut, status, état",
    cancelled="annulé, annulée, annulation, cancelled, canceled, supprimé, désistement",
    refunded="remboursé, remboursée, refunded",
    waiting="liste d'attente, waiting list, waitlist",
    ticket="tarif, nom du tarif, type de billet, ticket type, ticket name, formule, produit, article, "
    "désignation, prestation, billet, ticket, item",
    fee="montant tarif, prix du billet, montant du billet, ticket price, frais d'inscription, "
    "droit d'inscription, droits d'inscription, entry fee, fee, montant, montant dû, à payer, prix, "
    "prix ttc, montant ttc, prix public, price, amount",
    paid="payé, payée, paid, has paid, réglé, réglée, statut du paiement, état du paiement, payment status, "
    "montant payé, montant réglé, prix payé, amount paid, total paid, paiement, règlement, payment",
    means="moyen de paiement, mode de paiement, mode de règlement, moyen de règlement, type de paiement, "
    "type de règlement, méthode de paiement, payment method, means of payment, payment type",
    paid_on="date de paiement, date de règlement, payment date, date paid, paid on, "
    "date de la commande, order date",
    note="note, remarque, commentaire, observation, comment, remark, message",
)
NAMES = ("name", "family", "reversed", "team")
# A row that names only these fields is data and not a header: "Payé" and "Annulé" are common cells.
_ALSO_CELLS = {"", "event", "paid", "cancelled", "refunded", "waiting", "mobile"}
_CONTACT = re.compile(r"\S@\S|(\d\D?){9}")
_SERIES = re.compile(r"(serie )?([1-7] ?[a-d]|[ns][1-7])")
_ORDINAL = re.compile(r"\d+ ?(er|ere|re|e|eme|st|nd|rd|th)")
_RANKING_WORDS = {"classement", "ranking"}
# Under "Classement", a figure below 100 shows that the column holds places. If none is below 500, they are
# ratings. In between, it is doubtful.
LOWEST_RATING, USUAL_LOWEST_RATING = 100, 500
_FORM_TIMES = (["heure", "debut"], ["start", "time"])
_FORM_STAMPS = (*_FORM_TIMES, ["horodateur"], ["horodatage"], ["timestamp"], ["submitted", "at"])
_ACCOUNT_COLUMNS = 6
# In a form, these may ask how someone means to pay, or whether they accept the rules.
_VAGUE_PAYMENTS = (["paiement"], ["reglement"], ["payment"])


def has_names(fields: Sequence[str]) -> bool:
    return any(name in fields for name in NAMES)


def settle_fields(layout: Layout, known: Vocabulary = HEADERS) -> None:
    """Correct the fields that the headers suggest by looking at the cells: "Classement" may hold places."""
    if not layout.header:
        return
    if set(layout.fields) <= _ALSO_CELLS:
        layout.drop_header()
        return
    titles = layout.titles
    has_more_names = any(f"{name}2" in layout.fields for name in NAMES)
    if has_more_names and len(lists := _lists(layout, lambda run: fields_of(titles[run], known))) > 1:
        layout.fields = [field for columns in lists for field in fields_of(titles[columns], known)]
    _set_aside_the_account_of_a_form(layout, known)
    _read_name_beside_surname(layout)
    read_further_payment_columns(layout, known)
    _set_aside_rival_columns(layout)
    is_a_form = any(words_of(title) in _FORM_STAMPS for title in titles[:_ACCOUNT_COLUMNS])
    for column, field in enumerate(layout.fields):
        if field.rstrip("234") == "rating":
            _check_ratings(layout, column)
        elif field == "status":
            _check_statuses(layout, column)
        elif field == "paid" and is_about_other_dues(titles[column]):
            layout.fields[column] = ""
        elif field == "paid" and is_a_form and words_of(titles[column]) in _VAGUE_PAYMENTS:
            layout.guess(column, "", "paid-or-promised", is_doubtful=True)


def lists_side_by_side(layout: Layout) -> list[slice]:
    """Return the columns of each list, for a sheet that has several side by side.

    A new list begins where a column of names comes again after an empty column.
    """
    has_more_names = any(layout.fields.count(name) > 1 for name in NAMES)
    return _lists(layout, layout.fields.__getitem__) if has_more_names else [slice(None)]


def _lists(layout: Layout, fields_in: Callable[[slice], list[str]]) -> list[slice]:
    titles, starts, named = layout.titles, [0], set[str]()
    for is_filled, group in groupby(range(len(titles)), lambda at: bool(titles[at] or layout.cells(at))):
        columns = list(group)
        names = set(NAMES) & set(fields_in(slice(columns[0], columns[-1] + 1))) if is_filled else set()
        starts += columns[:1] if names & named else []
        named |= names
    return [slice(start, end) for start, end in pairwise([*starts, None])]


def _set_aside_the_account_of_a_form(layout: Layout, known: Vocabulary) -> None:
    """Keep the account columns of a Microsoft Forms export from being read as the player.

    The export begins with the address and name of whoever was signed in, or "anonymous". A question with the
    same title as one of those gets a digit ("Nom2"), which does not mean a second player.
    """
    titles = layout.titles
    if not any(words_of(title) in _FORM_TIMES for title in titles[:_ACCOUNT_COLUMNS]):
        return
    own = fields_of(titles[:_ACCOUNT_COLUMNS], HEADERS)
    if "email" not in own or own[(email := own.index("email")) + 1 :][:1] != ["family"]:
        return
    questions = [re.sub(r"(?<=[^\W\d])\d$", "", title) for title in titles[email + 2 :]]
    asked = fields_of(questions, known)
    layout.fields = [*[""] * email, "payer_email", "" if has_names(asked) else "family", *asked]


def _read_name_beside_surname(layout: Layout) -> None:
    """Decide what a column "Name" holds when there is also a column "Surname".

    It is the whole name if it repeats the surname in every row, and otherwise the given name.
    """
    titles = [fold_name(title) for title in layout.titles]
    surnames = [
        at for at, title in enumerate(titles) if title != "name" and fields_of([title], HEADERS) == ["family"]
    ]
    if "name" in titles and surnames and not {"given", "name"} & set(layout.fields):
        name, surname = titles.index("name"), surnames[0]
        filled = (row.cells for row in layout.rows if len(row.cells) > max(name, surname))
        is_whole = all(
            without_part(tidy_cell(cells[name]), tidy_cell(cells[surname])) is not None
            for cells in filled
            if cells[surname].strip()
        )
        layout.fields[name], layout.fields[surname] = "name" if is_whole else "given", "family"


def _set_aside_rival_columns(layout: Layout) -> None:
    """Read neither of two columns such as "Cote (2025)" and "Cote (2026)", unless one is a partner's."""
    has_a_partner = any(field == "partner" or field[:-1] in NAMES for field in layout.fields)
    for name in ("fee", "paid", *([] if has_a_partner else ["rating"])):
        columns = [at for at, field in enumerate(layout.fields) if field.rstrip(digits) == name]
        if any(layout.fields[at] != name and layout.cells(at) for at in columns):
            for column in columns:
                layout.guess(column, "", "rival-columns", is_doubtful=True)


def _check_ratings(layout: Layout, column: int) -> None:
    """Leave a column of ratings unread if it really holds series ("4A") or places ("12e").

    Places read as ratings would turn the seeding upside down.
    """
    title = layout.titles[column]
    typed = (cell for cell in map(tidy_cell, layout.cells(column)) if cell != title)
    # "1399 E" is an estimated rating, and "1399e" a place.
    written = (fold_name(cell if cell.endswith("e") else bare_rating(cell)) for cell in typed)
    cells = [cell for cell in written if not (says_nothing(cell) or is_unrated(cell))]
    figures = [figure for cell in cells if (figure := number_between(cell, 1, 999_999))]
    words = set(words_of(title))
    may_be_places = bool(words & _RANKING_WORDS and "elo" not in words)
    if any(map(_SERIES.fullmatch, cells)) and max(figures, default=0) < LOWEST_RATING:
        layout.guess(column, "", "series")
    elif (len(cells) > 2 and set(cells) == {str(place) for place in range(1, len(cells) + 1)}) or (
        may_be_places
        and (
            any(map(_ORDINAL.fullmatch, cells))
            or not all(LOWEST_RATING <= figure <= limits.RATING for figure in figures)
        )
    ):
        layout.guess(column, "", "places")
    elif may_be_places and figures and min(figures) < USUAL_LOWEST_RATING:
        layout.guess(column, "", "places-or-ratings", is_doubtful=True)
    elif may_be_places and figures:
        layout.guess(column, layout.fields[column], "ranking-as-ratings")


def _check_statuses(layout: Layout, column: int) -> None:
    """Leave a column of statuses unread if none is understood, and mark it as doubtful if only some are."""
    cells = dict.fromkeys(tidy_cell(cell) for cell in layout.cells(column))
    written = [cell for cell in cells if cell != layout.titles[column] and not says_nothing(cell)]
    unknown = [cell for cell in written if not entry_statuses.is_known(cell)]
    if unknown == written:
        layout.fields[column] = ""
    elif unknown:
        layout.guess(column, "status", "unknown-status", is_doubtful=True, value=", ".join(unknown[:10]))


def guess_fields(layout: Layout) -> list[str]:
    """Guess the columns of a list with no header, for the preview: name, club, category, figures last."""
    texts = iter(["name", "club", "category"])
    fields: list[str] = []
    for column in range(len(layout.fields)):
        cells = layout.cells(column)
        if "name" in fields and any(map(_CONTACT.search, set(cells))):
            field = "email" if "@" in "".join(cells) else "phone"
            fields.append("" if field in fields else field)
        elif any(map(str.isalpha, set("".join(cells)))):
            fields.append(next(texts, ""))
        else:
            fields.append("rating" if cells and "name" in fields and "rating" not in fields else "")
    return fields
