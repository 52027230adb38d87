"""A list shows every difference from the site, and applies it or says that it does not."""

from dataclasses import fields, replace
from datetime import date
from decimal import Decimal

import pytest
from django.core.management import call_command

from tests.day import Day
from tournaments.identity.entries import EntryStatus, NewEntrant, NewPlayer
from tournaments.selectors.entrants import entries
from tournaments.services.entrants import applications, attendance, editing, fees
from tournaments.services.setup import entry_settings
from tournaments.transfer.imports import player_imports
from tournaments.transfer.imports.entry_lines import RowFate

pytestmark = pytest.mark.django_db
DETAILS = {"licence": "2210001", "birth_year": 1958, "email": "o@example.org", "phone": "0612345678"}
ODILE = NewPlayer("Odile Marchais", "Jarnac", "Vermeil", 1500, **DETAILS)
ROW = NewEntrant((ODILE,), fee=Decimal(15), has_paid=True, paid=Decimal(10), note="By train")
OTHER_ENTRY = {
    "team_name": [{"team_name": "Odile Marchais et Cie"}],
    "number": [{"number": 9}],
    "withdrawn": [{"withdrawn": True}],
    "status": [{"status": status} for status in EntryStatus],
    "fee": [{"fee": Decimal(20)}],
    "has_paid": [{"has_paid": said, "paid": None} for said in (True, False)],
    "paid": [{"paid": Decimal(5)}, {"paid": Decimal(15)}],
    "means": [{"means": "cheque"}],
    "paid_on": [{"paid_on": date(2026, 3, 4)}],
    "note": [{"note": "By car"}],
    "is_refunded": [{"status": EntryStatus.CANCELLED, "is_refunded": True}],
}
OTHER_PLAYER = {
    "name": "Odile Marchai",
    "club": "Cognac",
    "category": "Diamant",
    "rating": 1600,
    "licence": "2210010",
    "birth_year": 1985,
    "email": "odile@example.org",
    "phone": "0698765432",
}
# The site sets these itself, or stores them as another field.
NOT_A_CELL = {
    "unstored_contacts",
    "is_anonymous",
    "payments",
    "row",
    "birth_date",
    "person_id",
    "takes",
    "differs_from",
    "is_rating_recalled",
    "recalled",
    "recalled_from",
    "is_category_derived",
}
# Each has its own test.
TRIED_APART = {"players", "surname", "is_unrated"}
CHANGES = [
    *(change for changes in OTHER_ENTRY.values() for change in changes),
    *({"players": (replace(ODILE, **{name: value}),)} for name, value in OTHER_PLAYER.items()),
    {"players": (replace(ODILE, rating=None, is_unrated=True),)},
]


@pytest.fixture
def day(tmp_path, capsys):
    day = Day()

    def load(text):
        (tmp_path / "list.csv").write_text(text, encoding="utf-8")
        call_command("import_players", "open", str(tmp_path / "list.csv"))
        return capsys.readouterr().err

    day.load = load
    day.do(entry_settings.change_entry_settings, fee=15)
    return day


def stored(day):
    waiting = [entries.applicant(one) for one in entries.open_applications(day.fresh)]
    return entries.as_new_entrants(day.fresh), waiting


def received(day):
    return entries.takings(entries.entry_accounts(day.state).values()).received


def test_every_field_of_a_row_is_tried():
    names = {one.name for record in (NewEntrant, NewPlayer) for one in fields(record)}
    assert names == {*OTHER_ENTRY, *OTHER_PLAYER, *NOT_A_CELL, *TRIED_APART}


@pytest.mark.parametrize("status", [EntryStatus.ENTERED, EntryStatus.WAITING])
@pytest.mark.parametrize("change", CHANGES)
def test_a_difference_is_shown_and_then_applied_or_said_not_to_be(day, status, change):
    others = [NewEntrant((NewPlayer(name),), status=status) for name in ("Anne Roux", "Paul Vert")]
    first = replace(ROW, status=status)
    day.do(player_imports.import_players, [first, *others])
    before, second = stored(day), replace(first, **change)
    line = day.do(player_imports.import_players, [second, *others], is_previewed=True).lines[0]
    is_applied = stored(day) != before
    is_said = bool(line.changes or line.is_doubtful) or line.fate not in (
        RowFate.SAME,
        RowFate.ALREADY_WAITING,
    )
    assert (is_said, is_applied or bool(line.unapplied)) == (second != first,) * 2
    after = stored(day)
    day.do(player_imports.import_players, [second, *others], is_previewed=True)
    assert stored(day) == after


def test_a_list_corrects_the_sums_and_notes_that_a_list_gave(day):
    for cell, amount in (("12", 12), ("7", 7), ("oui", 15), ("non", 0), ("oui", 15), ("5", 5), ("0,00", 0)):
        day.load(f"Nom;Payé;Remarque\nAnne Roux;{cell};says {cell}")
        assert (received(day), day.fresh.entrants.get().note) == (amount, f"says {cell}")


@pytest.mark.parametrize("cell", ["non", "5"])
def test_what_the_desk_recorded_stays_and_the_import_says_so(day, cell):
    day.load(text := f"Nom;Payé;Remarque\nAnne Roux;{cell};By train")
    day.do(fees.set_paid, [1])
    day.do(editing.edit_details, 1, note="Paid in cash")
    day.load(text.replace(cell, "oui"))
    told = day.load(text)
    assert (received(day), day.fresh.entrants.get().note) == (15, "Paid in cash")
    assert "Not applied, since the desk recorded otherwise: Received · €15 → " in told
    assert "Paid in cash → By train" in told


def test_a_repeated_row_that_is_unpaid_does_not_undo_the_paid_one(day):
    day.load("Nom;Montant;Statut\nAnne Roux;15;Validé\nAnne Roux;15;En attente")
    assert received(day) == 15


@pytest.mark.parametrize(
    ("column", "first", "second"),
    [("Email", "anne@example.org", "roux@example.net"), ("Téléphone", "0612345678", "0798765432")],
)
@pytest.mark.parametrize("one_by_one", [False, True])
def test_namesakes_of_one_club_who_both_paid_are_two_entrants(day, column, first, second, one_by_one):
    header = f"Nom;Club;{column};Montant payé"
    rows = [f"Anne Roux;Pau;{first};15", f"Anne Roux;Pau;{second};", f"Anne Roux;Pau;{second};12"]
    if one_by_one:
        day.load(f"{header}\n{rows[0]}")
    assert "with the same name as Anne Roux" in day.load("\n".join([header, *rows]))
    entered = entries.as_new_entrants(day.fresh)
    assert [(one.players[0].email or one.players[0].phone, one.ledger[0].amount) for one in entered] == [
        (first, 15),
        (second, 12),
    ]
    day.load("\n".join([header, *reversed(rows)]))
    assert entries.as_new_entrants(day.fresh) == entered


@pytest.mark.parametrize(("licence", "email"), [("", "anne@example.org"), ("2210001", "roux@example.net")])
def test_a_second_payment_by_one_person_is_pointed_out(day, licence, email):
    rows = (f"Anne Roux;Pau;{licence};{one};15" for one in ("anne@example.org", email))
    told = day.load("\n".join(["Nom;Club;Licence;Email;Montant payé", *rows]))
    assert (day.fresh.entrants.count(), "only one is counted" in told) == (1, True)


def test_a_repeated_row_shows_what_it_replaces(day):
    told = day.load("Nom;Club;Email\nAnne Roux;Pau;anne@example.org\nAnne Roux;Pau;roux@example.net")
    assert (day.fresh.entrants.count(), "anne@example.org → roux@example.net" in told) == (1, True)


@pytest.mark.parametrize(
    ("text", "is_refunded"),
    [
        ("Nom;Statut\nAnne Roux;Annulé", False),
        ("Nom;Statut\nAnne Roux;Annulé, non remboursé", False),
        ("Nom;Statut\nAnne Roux;À rembourser", False),
        ("Nom;Annulé;Remboursé\nAnne Roux;oui;non", False),
        ("Nom;Statut\nAnne Roux;Remboursée", True),
        ("Nom;Annulé;Remboursé\nAnne Roux;oui;oui", True),
        ("Nom;Club\nRemboursés;\nAnne Roux;Pau", True),
    ],
)
def test_money_stays_in_sight_until_a_row_says_that_it_was_refunded(day, text, is_refunded):
    day.load("Nom;Payé\nAnne Roux;oui")
    for _ in range(2):
        day.load(text)
        withdrawn = [one.withdrawn for one in day.fresh.entrants.all()]
        assert (withdrawn, received(day)) == (([], 0) if is_refunded else ([True], 15))
    day.load("Nom;Statut\nAnne Roux;Remboursé")
    assert (day.fresh.entrants.count(), received(day)) == (0, 0)


def test_a_refund_to_someone_who_has_played_withdraws_them_and_leaves_the_totals(day):
    day.load("Nom;Payé\nAnne Roux;oui\nLuc Blanc;oui")
    day.play()
    day.load("Nom;Statut\nAnne Roux;Remboursé")
    assert (day.state.entrants[1].withdrawn, received(day)) == (True, 15)


def test_a_move_to_the_waiting_list_needs_a_preview_and_keeps_the_link_of_a_sign_up(day, desk):
    day.do(entry_settings.change_entry_settings, sign_up="players", capacity=2)
    secret = applications.sign_up(day.fresh, NewEntrant((NewPlayer("Anne Roux"),)), "form")
    day.load("Nom\nAnne Roux")
    text = "Nom;Statut\nAnne Roux;Liste d'attente\nLuc Blanc;Inscrit\nPaul Vert;Inscrit"
    assert "Not moved to the waiting list without a preview" in day.load(text)
    desk.click(desk.post("preview_players", text=text), "Import")
    assert [[one.name for one in some] for some in stored(day)] == [["Luc Blanc", "Paul Vert"], ["Anne Roux"]]
    assert applications.find_by_link(day.fresh, secret).status == "waiting"


def test_a_missing_partner_and_a_withdrawal_are_not_passed_over(day):
    day.load("Équipe;Joueur 1;Joueur 2\nLes As;Anne Roux;Luc Blanc")
    day.do(attendance.set_withdrawn, 1)
    told = day.load("Équipe;Joueur 1;Joueur 2\nLes As;Anne Roux;")
    assert "takes nobody out of a team" in told
    assert "Stays withdrawn" in told


def test_someone_who_has_paid_and_is_ticked_off_is_withdrawn_with_their_money(day, desk):
    day.load("Nom;Payé\nAnne Roux;oui\nLuc Blanc;non")
    page = desk.click(desk.post("preview_players", text="Nom\nLuc Blanc"), "Import", dropped=1)
    assert "what they paid stays in the totals" in page.text
    assert (day.state.entrants[1].withdrawn, received(day)) == (True, 15)
