"""Files that could mean two things are refused, or read with a remark, and never in silence."""

import io

import openpyxl
import pytest

from games.files.problems import RejectedFile
from seasons.rating_files.events import read_events
from tournaments.transfer.spreadsheets.entry_lists import find_entry_list, read_entry_list
from tournaments.transfer.spreadsheets.game_logs import find_game_log, read_game_log
from tournaments.transfer.spreadsheets.result_tables import find_results, read_results

LOG = "Date;Joueur;Adversaire;Score"


def as_a_log(data, order=""):
    days = read_game_log(layout := find_game_log(data), order)
    return [*map(str, days)], layout.remarks


def to_rate(data, order=""):
    read = read_events(io.BytesIO(data), "", order)
    return [str(event[1]) for event in read.events], read.remarks


def as_results(data):
    return read_results(layout := find_results(data), in_rounds=False), layout.remarks


def text(*lines):
    return "\n".join(lines).encode()


def refusal(reader, data):
    with pytest.raises(RejectedFile) as raised:
        reader(data)
    return raised.value.problems[0][:2]


def entry(titles, cells):
    (entrant,) = read_entry_list(layout := find_entry_list(text(f"Nom;{titles}", f"Anne Roux;{cells}")))
    return entrant, [one.params["value"] for one in layout.remarks if one.code == "unread-cells"]


dated = pytest.mark.parametrize("reader", [as_a_log, to_rate])
of_games = pytest.mark.parametrize("reader", [as_a_log, to_rate, as_results])


@dated
@pytest.mark.parametrize("day", ["25-03-14", "25-03-14 20:30", "04-03-25"])
def test_a_short_year_that_may_come_first_is_refused(reader, day):
    assert refusal(reader, text(LOG, f"{day};Anne;Luc;300-200")) == ("short-year", 2)


@dated
@pytest.mark.parametrize(
    ("days", "order"),
    [
        (["14/03/26"], ""),
        (["14.03.26"], ""),
        (["14-03-26"], "day-first"),
        (["14-03-26", "31-03-99"], ""),
    ],
)
def test_a_short_year_is_read_where_it_can_only_be_last(reader, days, order):
    assert reader(text(LOG, *(f"{day};Anne;Luc;300-200" for day in days)), order)[0][-1] == "2026-03-14"


def test_a_list_leaves_out_a_date_whose_year_may_come_first():
    entrant, left_out = entry("Né le;Payé;Payé le", "05-03-12;oui;25-03-14")
    assert (entrant.players[0].birth_year, entrant.has_paid, entrant.paid_on) == (None, True, None)
    assert sorted(left_out) == ["05-03-12", "25-03-14"]
    assert entry("Né le", "14-03-62")[0].players[0].birth_year == 1962


def with_a_column(title, cell):
    return text(f"{title};{LOG}", ";14/03/2026;Anne;Luc;300-200", f"{cell};14/03/2026;Zoé;Luc;310-200")


@of_games
@pytest.mark.parametrize(
    ("title", "cell"),
    [
        *(("Remarque", cell) for cell in ("annulée", "non jouée", "À rejouer", "forfait de Luc", "amicale")),
        *(("", "void"), ("Notes", "ne compte pas"), ("Annulée", "x"), ("Forfait ?", "1")),
        *(("Homologuée", "non"), ("Résultat", "annulé")),
    ],
)
def test_a_game_that_an_unread_cell_may_undo_is_refused(reader, title, cell):
    assert refusal(reader, with_a_column(title, cell)) == ("may-not-count", 3)


@of_games
@pytest.mark.parametrize(
    ("title", "cell", "quoted"),
    [
        ("Remarque", "on verra mardi", ["on verra mardi"]),
        ("Meilleur mot", "FORFAIT", []),
        ("Annulée", "non", []),
        ("Écart", "110", []),
        ("Saisi par", "zoe@example.org", []),
    ],
)
def test_any_other_unread_text_is_quoted(reader, title, cell, quoted):
    remarks = reader(with_a_column(title, cell))[1]
    assert [one.params["value"] for one in remarks if one.code == "unread-cells"] == quoted


def test_a_remark_beside_a_grid_may_undo_its_games():
    grid = text(";Odile;Luc;Inès;;", "Odile;;312;290;;", "Luc;287;;275;;hors concours", "Inès;305;260;;;")
    assert refusal(as_results, grid) == ("may-not-count", 3)


@pytest.mark.parametrize(
    ("titles", "cells"),
    [
        *(
            ("Payé", cell)
            for cell in ("oui mais chèque refusé", "payé par erreur, remboursé", "ok pour mardi")
        ),
        *(("Payé", cell) for cell in ("chèque à valider", "chèque rejeté", "à compléter")),
        *(("Payé;Mode de règlement", f"oui;{cell}") for cell in ("chèque à venir", "attendu", "CB refusée")),
        ("Payé;Date de paiement", "oui;prévu le 14/03/2026"),
        ("Payé;Statut", "oui;Impayé"),
        ("Payé;Statut", "oui;Inscrit, chèque sans provision"),
        ("Payé;Statut", "chèque attendu;Payé"),
        ("Payé;Montant payé", "10 €;12"),
        *(("Statut", cell) for cell in ("Payé par erreur", "À valider")),
    ],
)
def test_a_payment_needs_every_cell_about_it_to_be_understood(titles, cells):
    entrant, left_out = entry(f"Montant;{titles}", f"15;{cells}")
    assert (entrant.has_paid, entrant.paid, entrant.status) == (None, None, "entered")
    assert left_out


@pytest.mark.parametrize(
    ("titles", "cells", "paid", "means"),
    [
        ("Payé;Mode de règlement", "oui;chèque de 10 €", 10, "cheque"),
        ("Payé;Mode de règlement", "VRAI;Lydia", 15, "other"),
        ("Payé;Date de paiement", "1;sam. 14 mars 2026 10:05 UTC", 15, ""),
        ("Statut;Moyen de paiement", "Inscrit et payé;Carte bancaire", 15, "card"),
    ],
)
def test_cells_that_agree_make_a_payment(titles, cells, paid, means):
    entrant, left_out = entry(f"Montant;{titles}", f"15;{cells}")
    assert (entrant.paid, entrant.means, left_out) == (paid, means, [])


@pytest.mark.parametrize("title", ["Annulé", "Remboursé", "Liste d'attente"])
def test_a_word_in_place_of_a_tick_is_pointed_out(title):
    assert entry(title, "peut-être")[1] == ["peut-être"]


def workbook(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row.split(";"))
    book.save(file)
    return file.getvalue()


UNDATED = "Joueur;Adversaire;Score", "Anne;Luc;300-200"


@dated
@pytest.mark.parametrize(
    "data",
    [
        # The library stores no value with a formula, so the day that it gave stands beside it.
        workbook("=TODAY();14/03/2026", *UNDATED),
        text("Résultats au 14/03/2026", *UNDATED),
        text("Club de Jarnac;24/03/2026", LOG, ";Anne;Luc;300-200", "17/03/2026;Zoé;Luc;310-200"),
    ],
    ids=["formula", "as-of", "column"],
)
def test_a_title_that_may_not_be_the_day_of_play_dates_no_game(reader, data):
    assert refusal(reader, data)[0] in ("no-date", "no-log-columns")


@dated
def test_a_title_that_dates_games_is_pointed_out(reader):
    days, remarks = reader(workbook("Soirée du 14/03/2026", *UNDATED))
    assert (days, [one.code for one in remarks]) == (["2026-03-14"], ["dated-by-title"])


def test_an_event_of_another_year_is_another_event():
    days = "Open;2025-03-14", "Nuit;2025-12-31", "Nuit;2026-01-01", "Open;2026-03-14", "Open;2026-03-15"
    log = text(f"Tournoi;{LOG}", *(f"{day};Anne;Luc;300-200" for day in days))
    events = read_events(io.BytesIO(log)).events
    assert [(one[0], len(one.games)) for one in events] == [
        ("Open (2025)", 1),
        ("Nuit", 2),
        ("Open (2026)", 2),
    ]


@dated
@pytest.mark.parametrize("day", ["12-13 mars 2026", "March 12-13, 2026", "Mars 2026 (2)"])
def test_figures_around_a_month_are_not_all_taken_for_a_date(reader, day):
    assert refusal(reader, text(LOG, f'"{day}";Anne;Luc;300-200')) == ("date", 2)


@pytest.mark.parametrize(
    ("reader", "lines"),
    [
        *((reader, (LOG, "14/03/2026 (annulée);Anne;Luc;300-200")) for reader in (as_a_log, to_rate)),
        *((reader, (UNDATED[0], "14/03/2026 annulée", UNDATED[1])) for reader in (as_a_log, to_rate)),
        *(
            (reader, (f"Table;{LOG}", *rows))
            for reader in (as_a_log, to_rate, as_results)
            for rows in (
                ["annulée;14/03/2026;Anne;Luc;300-200"],
                ["1;14/03/2026;Anne;Luc (forfait);300-0"],
                ["Parties amicales", "1;14/03/2026;Anne;Luc;300-200"],
            )
        ),
        (as_results, (UNDATED[0], "Ronde 2 (à rejouer)", UNDATED[1])),
        (as_a_log, (f"Compétition;{LOG}", "Amicale;14/03/2026;Anne;Luc;300-200")),
    ],
)
def test_a_heading_or_a_cell_that_is_read_may_undo_a_game_too(reader, lines):
    assert refusal(reader, text(*lines))[0] == "may-not-count"


@dated
def test_a_cancelled_evening_with_no_game_undoes_no_other(reader):
    log = text(LOG, "17/03/2026;soirée annulée", "24/03/2026;Anne;Luc;300-200")
    assert reader(log)[0] == ["2026-03-24"]


@dated
def test_a_game_with_no_score_is_pointed_out(reader):
    remarks = reader(text(LOG, "17/03/2026;Anne;Luc;300-200", "17/03/2026;Zoé;Luc;"))[1]
    assert [one[:2] for one in remarks] == [("no-game", 3)]


@of_games
@pytest.mark.parametrize(
    "scores",
    ["Score;Score adv.", "Pts;Pts adversaire", "Pts pour;Pts contre", "Points marqués;Points encaissés"],
)
def test_the_opponents_score_goes_by_its_usual_titles(reader, scores):
    header = f"Date;Joueur;Adversaire;{scores};Gagnant"
    assert reader(text(header, "14/03/2026;Anne;Luc;200;300;Luc"))
    assert refusal(reader, text(header, "14/03/2026;Anne;Luc;200;300;Anne")) == ("winner-behind", 2)


@pytest.mark.parametrize(
    "title",
    [
        "Cote 2025",
        "Elo 2025-2026",
        "Cote au 2 mars 2026",
        "Cote au 01/09/25",
        "Cote actuelle",
        "Nouvelle cote",
    ],
)
def test_a_ratings_title_may_say_when(title):
    assert entry(title, "1820")[0].players[0].rating == 1820


@pytest.mark.parametrize("titles", ["Cote 2025;Cote 2026", "Cote initiale;Cote finale", "Cote;Nouvelle cote"])
def test_ratings_of_two_moments_are_doubtful(titles):
    layout = find_entry_list(text(f"Nom;{titles}", "Anne Roux;1820;1850"))
    assert [guess.remark.code for guess in layout.guesses if guess.is_doubtful] == ["rival-columns"] * 2
