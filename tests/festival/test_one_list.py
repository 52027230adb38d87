"""One list for a whole festival: each row goes to its events, as one person, and a later list corrects it."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError
from django.urls import reverse
from django.utils import timezone

from tests.day import Day, exported
from tests.festival.lists import FIELD, accounts, event, field, loader, settle
from tests.pages.desk import alerts, asked, words
from tests.site.rows import every_row
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Entrant, Festival, Member, Person, Tournament
from tournaments.services.entrants import entering, moving
from tournaments.services.setup import staff, tournaments
from tournaments.services.writing import COMMAND, Actor
from tournaments.transfer.spreadsheets.event_names import event_finder

pytestmark = pytest.mark.django_db
A, B = ["Odile Marchais", "Luc Fabre"], ["Anne Roux", "Paul Vidal"]
CORRECTED = FIELD.replace("1700;Open A", "1450;B")
RATED = "Nom;Cote\nOdile Marchais;1800\nLuc Fabre;1700\nAnne Roux;1400\nPaul Vidal;1300"
PAID_FOR_A = "Nom;Club;Division;Payé\nOdile Marchais;Jarnac;A;15\nLuc Fabre;Cognac;A;15"
SPLIT = "--split", "A,B"
BOTH = """Nom;Club;Épreuve;Partenaire
Odile Marchais;Jarnac;A + Paires;Luc Fabre
Luc Fabre;Cognac;"B, paires";Odile Marchais
Anne Roux;Dax;A;
Anne Roux;Dax;Paires;Paul Vidal"""


@pytest.fixture
def load(tmp_path):
    return loader(tmp_path)


@pytest.fixture
def paste(load, organiser):
    return lambda text: organiser.post("/desk/f/fest/import/preview/", {"text": text})


def people():
    return Member.objects.values("person").distinct().count()


@pytest.mark.parametrize(
    ("cell", "slugs"),
    [
        ("B", ["b1"]),
        ("OPEN-A", ["a1"]),
        ("Division B", ["b1"]),
        ("Jeunes et débutants", ["young"]),
        ("jeunes et debutants, A et B", ["young", "a1", "b1"]),
        ("A/B;", ["a1", "b1"]),
        ("Blitz", ["fast", "faster"]),
        ("pen B", []),
        ("A + C", []),
    ],
)
def test_a_cell_names_events_by_slug_name_or_end_of_name(cell, slugs):
    names = {
        "a1": "Open A",
        "b1": "Open B",
        "young": "Jeunes et débutants",
        "fast": "Petit blitz",
        "faster": "Grand blitz",
    }
    find = event_finder([Festival(slug=slug, name=name) for slug, name in names.items()])
    assert [slug for part in find(cell) for slug in part] == slugs


@pytest.mark.parametrize("header", ["Division", "Tournoi", "ÉPREUVE", "À quel tournoi vous inscrivez-vous ?"])
def test_each_row_goes_to_the_tournament_that_it_names(load, header):
    load(FIELD.replace("Division", header))
    assert (field("open"), field("open-b"), field("paires")) == (A, B, [])
    assert {row["category"] for row in exported("open", "players")} == {""}


@pytest.mark.parametrize(("text", "options"), [(FIELD, ()), (BOTH, ()), (RATED, SPLIT)])
def test_a_trial_and_the_same_file_again_change_nothing(load, text, options):
    before = every_row()
    load(text, "--dry-run", *options)
    assert every_row() == before
    load(text, *options)
    before = every_row()
    load(text, *options)
    assert every_row() == before


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("C", "6.*“C” does not name"),
        ("", "6.*no tournament is named"),
        ("Blitz", "6.*Petit blitz, Grand blitz"),
    ],
)
def test_a_cell_that_names_no_one_tournament_refuses_the_whole_list(load, row, said):
    for name in ("Petit blitz", "Grand blitz"):
        tournaments.create_tournament(COMMAND, festival=Festival.objects.get(), name=name)
    with pytest.raises(CommandError, match=said):
        load(f"{FIELD}\nRose Petit;;;{row}")
    assert not Entrant.objects.exists()


def test_a_refusal_in_the_last_tournament_undoes_the_first(load, monkeypatch):
    load("Nom;Division\nYves Morel;B\nRose Petit;B")
    monkeypatch.setattr("tournaments.limits.ENTRANTS", 3)
    with pytest.raises(CommandError, match="at most 3"):
        load(FIELD)
    assert field("open") == []


@pytest.mark.parametrize("name", ["Coupe des paires", "Trophée"])
def test_someone_in_two_events_is_one_person_and_a_pairs_event_takes_teams(load, name):
    Tournament.objects.filter(slug="paires").update(name=name)
    load(BOTH)
    assert (field("open"), field("open-b")) == (["Odile Marchais", "Anne Roux"], ["Luc Fabre"])
    assert field("paires") == ["Odile Marchais & Luc Fabre", "Anne Roux & Paul Vidal"]
    assert Person.objects.count() == 4


def test_rows_of_one_team_make_a_team_only_in_the_event_for_teams(load):
    load("Nom;Équipe;Tournoi\nOdile Marchais;Les As;A et paires\nLuc Fabre;Les As;A et paires")
    assert (field("open"), field("paires"), people()) == (A, ["Les As"], 2)


def test_a_partner_is_refused_where_nothing_tells_which_event_takes_teams(load):
    with pytest.raises(CommandError, match="this is a team"):
        load("Nom;Partenaire;Division\nYves Morel;Rose Petit;A + B")


def test_a_partner_whose_own_row_names_none_is_entered_once_in_the_pairs(load):
    load("Nom;Club;Partenaire;Épreuve\nOdile Marchais;Dax;Luc Fabre;A, paires\nLuc Fabre;Pau;;A, paires")
    assert (field("open"), field("paires"), people()) == (A, ["Odile Marchais & Luc Fabre"], 2)


def test_a_team_is_refused_in_a_division_of_single_players(load):
    load(FIELD)
    with pytest.raises(CommandError, match="“Open A” is for single players"):
        load("Nom;Partenaire;Division\nYves Morel;Rose Petit;A")


def test_a_sum_for_two_events_is_counted_once(load):
    settle("open", fee=15)
    settle("paires", fee=10)
    for _ in range(2):
        load("Nom;Épreuve;Partenaire;Payé\nOdile Marchais;A + Paires;Luc Fabre;20")
        assert [*accounts("open").values(), *accounts("paires").values()] == [(15, 0), (5, 5)]


@pytest.mark.parametrize(("events", "paid"), [("B + Paires", 20), ("Paires", 5)])
def test_partners_who_name_each_other_each_pay_their_part_of_the_team(load, events, paid):
    for slug, fee in (("open", 15), ("open-b", 15), ("paires", 10)):
        settle(slug, fee=fee)
    rows = f"Odile Marchais;A + Paires;Luc Fabre;20\nLuc Fabre;{events};Odile Marchais;{paid}"
    for _ in range(2):
        load(f"Nom;Épreuve;Partenaire;Payé\n{rows}")
        assert accounts("paires") == {"Odile Marchais & Luc Fabre": (10, 0)}


def test_namesakes_in_two_events_stay_two(load):
    load("Nom;Club;Division\nMarie Martin;Dax;A + B\nMarie Martin;Pau;A + B")
    assert len({*Member.objects.values_list("person", "club")}) == people() == 2


@pytest.mark.parametrize("is_known", [True, False])
def test_a_doubt_about_someone_in_two_events_is_asked_once(paste, desk, is_known):
    Day(slug="old", festival=Festival.objects.get()).enter("Carla Caron", club="Royan")
    event("old").do(tournaments.set_closed, True)
    page = paste("Nom;Club;Division\nCarla Carron;Royan;A\nCarla Carron;Royan;B")
    (question,) = page.context["people_questions"]
    desk.click(page, "Import", **({} if is_known else {"who": f"{question.key} new"}))
    assert field("open") == field("open-b") == ["Carla Caron" if is_known else "Carla Carron"]
    assert people() == (1 if is_known else 2)


@pytest.mark.parametrize("is_one", [True, False])
def test_a_slip_between_two_rows_of_a_newcomer_is_asked_about(paste, desk, is_one):
    page = paste("Nom;Club;Division\nCarla Caron;Royan;A\nCarla Carron;Royan;B")
    (question,) = page.context["people_questions"]
    answer = next(iter(question.options)) if is_one else "new"
    done = desk.click(page, "Import", who=f"{question.key} {answer}")
    assert (people(), "Carla Carron" in words(done.text)) == (1 if is_one else 2, False)


@pytest.mark.parametrize("known", ["", "Michel Durand", "Michèle Durand"])
def test_spouses_in_two_divisions_are_proposed_as_two_people(paste, desk, known):
    if known:
        Day(slug="old", festival=Festival.objects.get()).enter(known, club="Niort")
        event("old").do(tournaments.set_closed, True)
    desk.click(paste("Nom;Club;Division\nMichel Durand;Niort;A\nMichèle Durand;Niort;B"), "Import")
    assert (field("open"), field("open-b"), people()) == (["Michel Durand"], ["Michèle Durand"], 2)


@pytest.mark.parametrize(("second", "count"), [("Gaëlle Durand", 2), ("Maëlle Durant", 1)])
def test_two_rows_get_the_answer_that_any_other_doubt_would(paste, desk, second, count):
    desk.click(paste(f"Nom;Club;Division\nMaëlle Durand;Niort;A\n{second};Niort;B"), "Import")
    assert people() == count


def test_a_longer_list_proposes_an_entrants_spouse_as_someone_new(load, paste, desk):
    load(first := "Nom;Club;Division\nJean Bernard;Niort;A")
    desk.click(paste(f"{first}\nJeanne Bernard;Niort;B"), "Import")
    assert (field("open"), field("open-b")) == (["Jean Bernard"], ["Jeanne Bernard"])


def test_a_slip_in_a_partners_name_is_still_proposed_as_one_person(paste, desk):
    rows = "Carla Caron;Royan;A;\nLuc Fabre;Royan;Paires;Carla Carron"
    desk.click(paste(f"Nom;Club;Division;Partenaire\n{rows}"), "Import")
    assert people() == 2


def test_a_corrected_division_moves_the_entrant_with_their_payment(load):
    settle("open", fee=15)
    settle("open-b", fee=20)
    load("Nom;Division;Payé\nOdile Marchais;A;\nLuc Fabre;A;15")
    said = load(CORRECTED)
    assert (field("open"), sorted(field("open-b")), people()) == (A[:1], sorted([*B, "Luc Fabre"]), 4)
    assert ("Moves here from “Open A”" in said, "Not in this file" in said) == (True, False)
    assert accounts("open-b")["Luc Fabre"] == (15, 5)
    assert Member.objects.get(person__name="Luc Fabre").rating == 1450


def test_a_list_for_one_more_event_moves_nobody_and_says_so(load):
    load(FIELD)
    assert "is entered in “Open A”, and stays there" in load("Nom;Division\nLuc Fabre;B")
    assert (field("open"), field("open-b"), people()) == (A, [*B, "Luc Fabre"], 4)


def test_the_preview_can_move_someone_whom_a_short_list_would_add(load, paste, desk):
    load(FIELD)
    page = paste("Nom;Division\nLuc Fabre;B")
    desk.click(page, "Import", **{"choice-open-b": f"2 move:{event('open').fresh.pk}"})
    assert (field("open"), field("open-b")) == (A[:1], [*B, "Luc Fabre"])


def test_the_preview_can_keep_in_both_someone_whom_the_list_would_move(load, paste, desk):
    load(FIELD)
    desk.click(paste(CORRECTED), "Import", **{"choice-open-b": "3 as-well"})
    assert (field("open"), field("open-b")) == (A, [*B, "Luc Fabre"])


def test_two_full_divisions_swap_entrants_but_take_no_more(load):
    load(FIELD)
    settle("open", capacity=2)
    settle("open-b", capacity=2)
    assert "no place is free" in load(CORRECTED)
    assert (field("open"), field("open-b")) == (A, B)
    load(CORRECTED.replace("open-b", "A"))
    assert (field("open"), field("open-b")) == (["Odile Marchais", "Anne Roux"], ["Paul Vidal", "Luc Fabre"])


def test_a_list_neither_moves_nor_doubles_someone_who_has_been_paired(load):
    load(FIELD)
    event("open").open_round()
    assert "they have been paired there" in load(CORRECTED)
    assert (field("open"), field("open-b")) == (A, B)


def test_an_older_list_does_not_undo_a_move_made_at_the_desk(load):
    load(FIELD)
    event("open").do(moving.move_entrant, 2, event("open-b").fresh)
    assert "Not moved back" in load(FIELD)
    assert (field("open"), field("open-b")) == (A[:1], [*B, "Luc Fabre"])


@pytest.mark.parametrize("into", [("--festival", "fest"), ("open",)])
def test_the_old_list_of_one_division_does_not_enter_again_someone_whom_the_desk_moved(load, into):
    load(FIELD)
    load(PAID_FOR_A)
    event("open").do(moving.move_entrant, 2, event("open-b").fresh)
    said = load(PAID_FOR_A, into=into)
    assert (field("open"), accounts("open-b")["Luc Fabre"]) == (A[:1], (15, 0))
    assert "Not moved back" in said
    assert "Not applied" not in said


def test_one_tournaments_preview_can_enter_as_well_someone_whom_the_desk_moved(load, desk):
    load(FIELD)
    event("open").do(moving.move_entrant, 2, event("open-b").fresh)
    page = desk.client.post(reverse("desk:preview_players", args=["open"]), {"text": PAID_FOR_A})
    assert "Plays in both" in words(page.text)
    desk.click(page, "Import", choice="1 as-well")
    assert (field("open"), field("open-b"), people()) == (A, [*B, "Luc Fabre"], 4)


@pytest.mark.parametrize("into", [("--festival", "fest"), ("open",)])
def test_a_list_says_what_it_does_not_apply_to_someone_who_stays_elsewhere(load, into):
    load(FIELD)
    event("open").do(moving.move_entrant, 2, event("open-b").fresh)
    assert "Not applied in “Open B”: Received · €15" in load(PAID_FOR_A, into=into)


def test_those_who_play_up_do_not_move_the_cut(load):
    names = "Rose Petit", "Yves Morel", "Zoé Noir", "Marc Blanc", "Jean Caron", "Lise Dumas"
    rated = "\n".join([RATED, *(f"{name};{1200 - 50 * place}" for place, name in enumerate(names))])
    load(rated, *SPLIT, "--cut", "1700")
    for number in (1, 3, 4):
        event("open-b").do(moving.move_entrant, number, event("open").fresh)
    before = field("open"), field("open-b")
    assert "rated 1700 or more" in load(rated, *SPLIT)
    assert (field("open"), field("open-b")) == before


def test_a_split_makes_even_divisions_and_a_longer_list_keeps_its_cut(load):
    assert "“Open A” takes those rated 1700 or more: 2." in load(RATED, *SPLIT)
    load(RATED + "\nRose Petit;1000\nYves Morel;900", *SPLIT)
    assert (field("open"), field("open-b")) == (A, [*B, "Rose Petit", "Yves Morel"])


def test_another_cut_moves_those_whom_it_concerns(load):
    load(RATED, *SPLIT)
    load(RATED, *SPLIT, "--cut", "1300")
    assert (field("open"), field("open-b")) == ([*A, *B], [])


def test_equal_ratings_stay_together_and_that_is_said(load):
    said = load(RATED.replace("1400", "1700") + "\nRose Petit;1000", *SPLIT)
    assert (field("open"), "2 are rated exactly 1700" in said) == ([*A, "Anne Roux"], True)


def test_the_command_places_the_unrated_only_where_it_is_told(load):
    with pytest.raises(CommandError, match="Rose Petit has no rating"):
        load(RATED + "\nRose Petit;NC", *SPLIT)
    load(RATED + "\nRose Petit;NC", *SPLIT, "--unrated", "A")
    assert field("open") == [*A, "Rose Petit"]


def test_the_preview_shows_the_cut_and_asks_about_the_unrated(paste, desk):
    page = paste(RATED + "\nRose Petit;")
    assert "rated 1700 or more: 2" in words(page.text)
    assert "Where do they play? Rose Petit" in words(page.text)
    page = desk.click(page, "Read again", cut="1400", unrated="6 open")
    assert "rated 1400 or more: 3" in words(page.text)
    assert alerts(desk.click(page, "Import")) == []
    assert (field("open"), field("open-b")) == ([*A, "Anne Roux", "Rose Petit"], ["Paul Vidal"])


def test_the_preview_proposes_no_event_of_another_day_as_a_division(paste, desk):
    Tournament.objects.update(date=(today := timezone.localdate()))
    Day(slug="blitz", festival=Festival.objects.get(), date=today + timedelta(days=1))
    desk.click(paste(RATED), "Import")
    assert (field("open"), field("open-b"), field("blitz")) == (A, B, [])


def test_the_preview_asks_what_an_unknown_cell_means(paste, desk):
    page = paste(FIELD + "\nRose Petit;;;Loisir")
    assert "“Loisir” does not name" in words(page.text)
    desk.click(desk.click(page, "Read again", meaning="open-b Loisir"), "Import")
    assert field("open-b") == [*B, "Rose Petit"]


def test_the_consequences_in_every_tournament_are_asked_about_at_once(load, paste, desk):
    load(FIELD)
    for slug in ("open", "open-b"):
        event(slug).open_round()
    page = desk.click(paste("Nom;Division;Statut\nLuc Fabre;A;Annulé\nPaul Vidal;B;Annulé"), "Import")
    assert {one.split(" · ")[0] for one in asked(page)} == {"Open A", "Open B"}
    desk.agree(page)
    assert (field("open"), field("open-b")) == (A[:1], B[:1])


def test_one_tournament_takes_only_its_own_rows_and_says_so(load):
    assert "other tournaments: 4 (Anne Roux), 5 (Paul Vidal)" in load(FIELD, into=["open"])
    assert (field("open"), field("open-b")) == (A, [])
    with pytest.raises(CommandError, match="names only other tournaments"):
        load(FIELD, into=["paires"])


def test_divisions_that_are_no_tournaments_are_still_categories(load):
    assert "read as categories" in load("Nom;Division\nAnne Roux;Honneur", into=["open"])
    assert exported("open", "players")[0]["category"] == "Honneur"


def test_a_call_imports_the_list(load, client):
    token = staff.create_token(Actor(User.objects.create_superuser("owner")), Festival.objects.get(), "test")

    def send(text, query=""):
        headers = {"Authorization": f"Bearer {token}"}
        return client.post(f"/api/v1/festivals/fest/entry-list/?{query}", text, "text/csv", headers=headers)

    assert send(RATED).status_code == 400
    assert (len(send(FIELD, "dry_run=1").json()["tournaments"][0]["rows"]), field("open")) == (2, [])
    answer = send(RATED, "split=open,open-b&cut=1400").json()
    assert [one["slug"] for one in answer["tournaments"]] == ["open", "open-b"]
    assert field("open") == [*A, "Anne Roux"]


def test_a_partner_is_not_proposed_as_the_spouse_whom_they_are_named_like(paste, desk):
    rows = "Jean Bernard;Royan;A;\nLuc Fabre;Royan;Paires;Jeanne Bernard"
    desk.click(paste(f"Nom;Club;Division;Partenaire\n{rows}"), "Import")
    assert field("paires") == ["Luc Fabre & Jeanne Bernard"]


OPEN_AND_PAIRS = """Nom;Cote;Épreuve;Partenaire
Odile Marchais;1800;Open + Paires;Luc Fabre
Luc Fabre;1300;Open + Paires;Odile Marchais
Anne Roux;1700;Open;
Paul Vidal;1200;Open;"""


def test_the_start_that_divisions_names_share_goes_by_rating(load):
    Tournament.objects.filter(slug="open").update(slug="open-a")
    with pytest.raises(CommandError, match="could be several tournaments: Open A, Open B"):
        load(OPEN_AND_PAIRS)
    load(OPEN_AND_PAIRS, *SPLIT)
    assert [field(slug) for slug in ("open-a", "open-b", "paires")] == [
        ["Odile Marchais", "Anne Roux"],
        ["Luc Fabre", "Paul Vidal"],
        ["Odile Marchais & Luc Fabre"],
    ]


def test_the_start_of_a_name_sends_no_row_by_itself(load):
    with pytest.raises(CommandError, match="“Coupe” does not name"):
        load("Nom;Épreuve\nAnne Roux;Coupe")
    Tournament.objects.filter(slug="open").update(slug="open-a")
    load("Nom;Épreuve\nAnne Roux;Open", into=["open-b"])
    assert field("open-b") == ["Anne Roux"]


def test_an_answer_about_one_part_of_a_cell_leaves_the_other_to_the_rating(paste, desk):
    Tournament.objects.filter(slug="open").update(slug="open-a")
    for day in ("samedi", "dimanche"):
        Day(slug=day, name=f"Blitz {day}", festival=Festival.objects.get())
    text = "Nom;Cote;Épreuve\nAnne Roux;1700;Open + Blitz\nPaul Vidal;1200;Open"
    page = desk.click(paste(text), "Read again", division=["open-a", "open-b"])
    desk.click(desk.click(page, "Read again", meaning="samedi Open + Blitz"), "Import")
    assert [*map(field, ("open-a", "open-b", "samedi"))] == [["Anne Roux"], ["Paul Vidal"], ["Anne Roux"]]


def test_a_move_does_not_rename_a_teams_player_as_her_twin(load):
    for slug, team in (("open", "Les As;Maëlle Roy;Luc Blanc"), ("open-b", "Les Rois;Anne Roux;Paul Vert")):
        name, *players = team.split(";")
        event(slug).do(entering.enter_entrant, NewEntrant(tuple(map(NewPlayer, players)), name))
    rows = "Les As;Gaëlle Roy;Luc Blanc;B\nLes Rois;Anne Roux;Paul Vert;B"
    event("open").do(
        entering.enter_entrant, NewEntrant((NewPlayer("Yves Huet"), NewPlayer("Léa Vidal")), "Nous")
    )
    said = load(f"Équipe;Joueur 1;Joueur 2;Division\n{rows}\nNous;Yves Huet;Léa Vidal;A")
    assert (Person.objects.filter(name="Maëlle Roy").exists(), "may be someone else" in said) == (True, True)
