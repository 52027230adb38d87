"""Importing a list over those who are entered: who is new, the same, or corrected."""

import csv

import pytest
from django.core.management import CommandError

from tests.day import CASES, Day, command, exported
from tests.pages.desk import words
from tests.transfer.list_days import day_that_loads_lists
from tournaments.identity.entries import NewPlayer
from tournaments.models import Person
from tournaments.selectors.entrants import entries
from tournaments.services.entrants import editing
from tournaments.services.setup import entry_settings

pytestmark = pytest.mark.django_db
FOLDER = CASES / "imports"
EXPECTED = list(
    csv.DictReader((FOLDER / "expected.tsv").read_text(encoding="utf-8").splitlines(), delimiter="\t")
)
FIRST = """Nom;Prénom;Club;Cote
DUPOND;Jean;Pau;1500
ROUX;Anne;Dax;1400
Fabre;Gerard;Pau;1300
Blanc;Luc;Pau;1200"""


@pytest.fixture
def day(tmp_path):
    return day_that_loads_lists(tmp_path)


def listed(*columns):
    return ["|".join(row[name] for name in columns) for row in exported("open", "players")]


def waiting(day):
    return [entries.applicant(one).name for one in entries.open_applications(day.fresh)]


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["files"])
def test_the_lists_and_results_of_clubs_come_out_as_expected(day, case):
    is_list = case["command"] == "import_players"
    for name in case["files"].split() * 2:
        command(case["command"], "open", FOLDER / name, *([] if is_list else ["--add-players"]))
    table, columns = ("players", ("name", "club")) if is_list else ("standings", ("player", "wins", "spread"))
    found = ["|".join(row[name] for name in columns).lower() for row in exported("open", table)]
    assert sorted(found) == sorted(case["expected"].lower().split("; "))


@pytest.mark.parametrize("is_numbered", [False, True])
def test_a_corrected_list_corrects_and_adds_nobody(day, is_numbered):
    day.load(FIRST)
    rows = [
        "DUPONT;Jean;Pau;1500;",
        "LEROUX;Anne;Dax;NC;",
        "Fabre;Gérard;Pau;1300;oui",
        "Blanc;Luc;Niort;1250;",
    ]
    numbered = [f"{row};{number if is_numbered else ''}" for number, row in enumerate(rows, 1)]
    day.load("\n".join(["Nom;Prénom;Club;Cote;Abandon;number", *reversed(numbered)]))
    assert listed("name", "club", "rating", "withdrawn") == [
        *("Jean DUPONT|Pau|1500|", "Anne LEROUX|Dax||", "Gérard Fabre|Pau|1300|yes", "Luc Blanc|Niort|1250|")
    ]


def test_another_clubs_list_adds_its_namesake_even_under_a_number_that_is_taken(day):
    day.load(FIRST)
    day.load("Nom;Prénom;Club;number\nBlanc;Luc;Niort;1\nVert;Paul;Niort;2")
    assert listed("name", "club")[3:] == ["Luc Blanc|Pau", "Luc Blanc|Niort", "Paul Vert|Niort"]


def test_namesakes_of_one_club_keep_their_own_details_when_both_ratings_move(day):
    day.load("Nom;Club;Cote\nLucien Fabre;Cognac;1800\nLucien Fabre;Cognac;1200")
    day.load("Nom;Club;Cote\nLucien Fabre;Cognac;1230\nLucien Fabre;Cognac;1790")
    assert listed("number", "rating") == ["1|1790", "2|1230"]
    with pytest.raises(CommandError, match=r"May be Lucien Fabre \(Cognac, 1790\) / Lucien Fabre"):
        day.load("Nom;Club;Cote\nLucien Fabre;Cognac;1500\nLucien Fabre;Cognac;1520")


def test_a_name_that_may_be_a_sisters_is_refused_by_the_command_and_chosen_on_the_site(day, desk):
    day.load(f"{FIRST}\nRoy;Michel;Pau;1100")
    with pytest.raises(CommandError, match="Michèle Roy · May be Michel Roy"):
        day.load(text := f"{FIRST}\nRoy;Michèle;Pau;1100")
    preview = desk.post("preview_players", text=text)
    assert ("Choose for each" in preview.text, "summary" in preview.context) == (True, False)
    desk.click(desk.click(preview, "Read again", choice="4 entrant:5"), "Import")
    assert listed("name")[4:] == ["Michèle Roy"]


def test_the_preview_shows_what_changes_and_who_is_gone_and_each_row_can_be_overruled(day, desk):
    day.load(FIRST)
    text = (
        "Nom;Prénom;Club;Cote\nDUPONT;Jean;Pau;1510\nLEROUX;Anne;Dax;1400\nFabre;Gerard;Pau;1350\nVert;Paul;;"
    )
    preview = desk.post("preview_players", text=text)
    assert "Corrects Jean DUPOND (Pau, 1500) Name · Jean DUPOND → Jean DUPONT Rating · 1500 → 1510" in words(
        preview.text
    )
    assert [one.name for one in preview.context["planned"].missing] == ["Luc Blanc"]
    desk.click(preview, "Import", choice=["1 new", "2 out", "3 out"], dropped=4)
    assert listed("name", "rating") == [
        "Jean DUPONT|1510",
        "Anne ROUX|1400",
        "Gerard Fabre|1300",
        "Anne LEROUX|1400",
    ]


def test_a_ticket_offices_list_brings_fees_contacts_and_later_cancellations(day):
    command("import_players", "open", FOLDER / "ticketing.csv")
    takings = entries.takings(entries.entry_accounts(day.state).values())
    assert (takings.due, takings.received, Person.objects.first().email) == (20, 20, "o@example.org")
    lines = (FOLDER / "ticketing.csv").read_text(encoding="utf-8").splitlines()
    lines[2] = lines[2].replace("Validé", "Remboursé")
    day.load("\n".join([*lines, lines[3].replace("Annulé", "Validé")]))
    assert listed("name") == ["Odile MARCHAIS", "Lucien Fabre"]


def test_rows_past_the_capacity_wait_once_and_are_entered_in_order_when_there_is_room(day):
    day.do(entry_settings.change_entry_settings, capacity=2)
    for _ in range(2):
        day.load(FIRST)
    assert (len(listed("name")), waiting(day)) == (2, ["Gerard Fabre", "Luc Blanc"])
    day.do(entry_settings.change_entry_settings, capacity=3)
    day.load("Nom;Prénom;Club\nVert;Paul;Pau\nBlanc;Luc;Pau\nFabre;Gerard;Pau")
    assert (listed("name")[2:], waiting(day)) == (["Gerard Fabre"], ["Luc Blanc", "Paul Vert"])


def test_another_partner_in_a_list_takes_over_from_the_next_round_and_renames_nobody(day):
    day.load(text := "Équipe;Joueur 1;Joueur 2\nLes As;Marie Dupont;Luc Blanc\nLes Rois;Anne Roux;Paul Vert")
    day.play()
    day.load(text.replace("Marie", "Marc"))
    ((old, new),) = day.state.entrants[1].substitutions
    assert (old.name, new.name, new.first_round) == ("Marie Dupont", "Marc Dupont", 2)


def test_a_row_can_be_said_to_be_someone_from_another_tournament(day, desk):
    Day(slug="last-year").enter("Odile Marchais", club="Saintes")
    preview = desk.post("preview_players", text="Nom;Club\nOdile Marchais;Jarnac")
    assert "may be Odile Marchais (Saintes): same name, another club." in preview.text
    desk.click(preview, "Import")
    assert (Person.objects.get(merged_into=None).memberships.count(), listed("club")) == (2, ["Jarnac"])


def test_a_stray_cell_far_below_a_list_is_no_player(day):
    day.load(FIRST + "\n;;;" * 900 + "\nx;;;")
    assert len(listed("name")) == 4


def test_results_with_a_substitute_and_namesakes_go_to_the_right_entrants_elsewhere(day, tmp_path):
    day.load("Nom;Club\nMarie Martin;Pau\nMarie Martin;Dax\nAnne Roux;Pau\nLuc Blanc;Dax")
    day.play()
    day.do(editing.substitute, 4, day.state.entrants[4].players[0].id, NewPlayer("Paul Vert"), 2)
    day.play()
    (results := tmp_path / "results.csv").write_text(command("export", "open", "results"), encoding="utf-8")
    other = Day(slug="other")
    for name, club in (
        ("Marie Martin", "Dax"),
        ("Marie Martin", "Pau"),
        ("Anne Roux", "Pau"),
        ("Paul Vert", "Dax"),
    ):
        other.enter(name, club=club)
    for slug in ("open", "other"):
        command("import_results", slug, results)
    totals = day.totals()
    assert other.totals() == totals | {1: totals[2], 2: totals[1]}


def takings(day):
    found = entries.takings(entries.entry_accounts(day.state).values())
    return found.due, found.received


def test_a_near_name_with_another_email_is_a_doubt_and_a_renaming_says_how_far_it_goes(day, desk):
    day.load(text := "Nom;Club;Email\nPierre Martin;Aix;pm@example.org\nAnne Roux;Aix;")
    Day(slug="other").enter("Pierre Martin", club="Aix")
    with pytest.raises(CommandError, match="May be Pierre Martin"):
        day.load(text.replace("Martin;Aix;pm", "Marin;Aix;other"))
    assert (
        "the name changes too: 1" in desk.post("preview_players", text=text.replace("Martin", "Marin")).text
    )


def test_only_what_a_list_says_was_received_counts_as_received(day, desk):
    day.do(entry_settings.change_entry_settings, fee=10)
    text = "Nom;Payé\nAnne Roux;chèque à venir\nLuc Blanc;Espèces le jour J\nPaul Vert;5\nZoé Noir;oui"
    assert "Received · €5" in desk.post("preview_players", text=text).text
    day.load(text)
    assert takings(day) == (40, 15)
    desk.press("mark_paid", 3)
    day.load(text)
    assert takings(day) == (40, 20)


def test_a_teams_part_payment_and_a_ticket_bought_again_are_counted(day):
    day.load("Équipe;Nom;Montant;Payé\nLes As;Anne Roux;10;oui\nLes As;Luc Blanc;10;non")
    assert takings(day) == (20, 10)
    day.load("Nom;Montant;Statut\nPaul Vert;15;Validé")
    day.load("Nom;Montant;Statut\nPaul Vert;15;Remboursé\nPaul Vert;8;Validé")
    assert takings(day) == (28, 18)


def test_someone_who_waits_is_corrected_in_their_place_and_said_to_be_entered(day, desk):
    day.do(entry_settings.change_entry_settings, capacity=2)
    day.load(FIRST)
    day.load(text := FIRST.replace("Fabre", "Favre"))
    assert waiting(day) == ["Gerard Favre", "Luc Blanc"]
    day.do(entry_settings.change_entry_settings, capacity=3)
    assert desk.post("preview_players", text=text).text.count("and is now entered") == 1
    day.load(FIRST.replace("Fabre;Gerard;Pau;1300\n", ""))
    assert waiting(day) == ["Gerard Favre", "Luc Blanc"]


def test_a_list_that_brings_back_someone_who_left_says_so(day, desk):
    day.load(FIRST)
    desk.press("remove_entrant", 2)
    assert desk.post("preview_players", text=FIRST).text.count("was taken off this list") == 1


def test_a_form_answered_again_corrects_the_first_answer(day):
    answers = "Anne Roux;Niort;a@example.org;", "Anne Roux;Scrabble Niort;a@example.org;repas"
    day.load("\n".join(["Nom;Club;Email;Remarque", *answers]))
    assert (listed("club"), entries.entry_accounts(day.state)[1].note) == (["Scrabble Niort"], "repas")
