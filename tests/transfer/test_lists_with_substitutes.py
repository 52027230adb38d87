"""A list that is imported again after a substitution, or that moves players between teams."""

import pytest
from django.core.management import CommandError

from tests.day import Day
from tests.transfer.list_days import day_that_loads_lists
from tournaments.identity.entries import NewPlayer
from tournaments.identity.payments import account
from tournaments.models import Member, Person
from tournaments.selectors.entrants.entries import applicant
from tournaments.services.entrants import applications, editing, merging
from tournaments.services.people import parting, privacy
from tournaments.services.setup import entry_settings
from tournaments.services.writing import COMMAND

pytestmark = pytest.mark.django_db
TEAMS = "Équipe;Joueur 1;Joueur 2;Payé\nLes As;Marie Dupont;Luc Blanc;20\nLes Rois;Anne Roux;Paul Vert;20"
PAIRS = "Joueur 1;Joueur 2;Payé\nMarie Dupont;Luc Blanc;20\nAnne Roux;Paul Vert;20"
PLAYERS = "Nom;Club;Licence;Payé\nMarie Dupont;Pau;1110001;20\nAnne Roux;Dax;3330003;20"


@pytest.fixture
def day(tmp_path):
    return day_that_loads_lists(tmp_path)


def replace_the_first(day, name="Gérard Fabre"):
    leaver = day.fresh.entrants.get(number=1).members.get(place=0, last_round=None)
    day.do(editing.substitute, 1, leaver.person_id, NewPlayer(name), len(day.state.published) + 1)


def line_ups(day):
    return [
        " & ".join(member.person.name for member in entrant.members.filter(last_round=None))
        for entrant in day.fresh.entrants.all()
    ]


def payments(day):
    return [account(None, one.ledger).paid for one in day.fresh.entrants.all()]


@pytest.mark.parametrize("rounds", [0, 1])
@pytest.mark.parametrize("substitutes", [["Gérard Fabre"], ["Marie Dupond"], ["Yves Caron", "Odile Huet"]])
@pytest.mark.parametrize("text", [TEAMS, PAIRS, PLAYERS], ids=["teams", "pairs", "players"])
def test_the_first_list_again_keeps_the_substitute_and_corrects_the_payment(day, text, substitutes, rounds):
    day.load(text)
    day.play(rounds)
    for name in substitutes:
        replace_the_first(day, name)
    before, people = line_ups(day), list(Person.objects.values())
    day.load(text.replace(";20", ";25"))
    assert (line_ups(day), payments(day), list(Person.objects.values())) == (before, [25, 25], people)


def test_the_preview_says_who_replaced_a_player_who_may_still_be_entered_again(day, desk):
    day.load(PLAYERS)
    replace_the_first(day)
    preview = desk.post("preview_players", text=PLAYERS)
    assert "Not applied, since Gérard Fabre has replaced Marie Dupont." in preview.text
    assert preview.context["planned"].missing == []
    desk.click(preview, "Import", choice="0 new")
    assert line_ups(day) == ["Gérard Fabre", "Anne Roux", "Marie Dupont"]


@pytest.mark.parametrize(("column", "cell"), [("Abandon", "oui"), ("Statut", "annulé")])
def test_a_replaced_player_who_leaves_does_not_take_the_substitute_along(day, column, cell):
    day.load(PLAYERS)
    replace_the_first(day)
    day.load(f"Nom;Club;{column}\nMarie Dupont;Pau;{cell}\nAnne Roux;Dax;")
    assert line_ups(day) == ["Gérard Fabre", "Anne Roux"]
    assert not day.fresh.entrants.filter(withdrawn=True).exists()


def test_a_list_with_both_the_substitute_and_the_first_player_enters_her_only_if_asked(day, desk):
    day.load(PLAYERS)
    replace_the_first(day)
    day.load(text := PLAYERS + "\nGérard Fabre;;;")
    assert (line_ups(day), payments(day)) == (["Gérard Fabre", "Anne Roux"], [20, 20])
    preview = desk.post("preview_players", text=text)
    assert "Left out: was replaced by Gérard Fabre" in preview.text
    assert 'value="0 new"' in preview.text
    desk.click(preview, "Import", choice="0 new")
    assert line_ups(day) == ["Gérard Fabre", "Anne Roux", "Marie Dupont"]


def test_a_list_takes_back_a_partner_whom_a_list_gave(day):
    for text in (TEAMS, TEAMS.replace("Marie Dupont", "Yves Caron"), TEAMS):
        day.load(text)
    assert line_ups(day)[0] == "Marie Dupont & Luc Blanc"


@pytest.mark.parametrize("rounds", [0, 1])
@pytest.mark.parametrize(("partner", "people"), [("Luc Blanc", 4), ("Zoé Petit", 5)])
def test_a_list_moves_players_between_teams_and_doubles_nobody(day, partner, people, rounds):
    day.load(TEAMS)
    day.play(rounds)
    day.load(f"Équipe;Joueur 1;Joueur 2\nLes As;Marie Dupont;Paul Vert\nLes Rois;Anne Roux;{partner}")
    assert line_ups(day) == ["Marie Dupont & Paul Vert", f"Anne Roux & {partner}"]
    assert Person.objects.count() == people


@pytest.mark.parametrize("numbers", [(1, 3), (3, 1)])
@pytest.mark.parametrize("name", ["Marie Dupont", "Marie Dupond"])
def test_merging_entrants_never_makes_one_person_of_a_player_and_her_substitute(day, name, numbers):
    day.load(PLAYERS)
    day.play()
    replace_the_first(day)
    day.enter(name, club="Pau")
    day.do(merging.merge, *numbers)
    substitute = Person.objects.get(surname="Fabre")
    assert (substitute.merged_into, substitute.licence) == (None, "")
    assert not Person.objects.filter(merged_into=substitute).exists()


def test_a_substitutes_own_double_is_merged_into_them(day):
    day.load(PLAYERS)
    replace_the_first(day)
    day.enter("Gérard Favre")
    day.do(merging.merge, 1, 3)
    assert Person.objects.get(surname="Favre").merged_into.surname == "Fabre"


def test_the_preview_calls_a_new_partner_a_replacement(day, desk):
    day.load(TEAMS)
    preview = desk.post("preview_players", text=TEAMS.replace("Marie Dupont", "Yves Caron"))
    assert preview.context["planned"].lines[0].changes == ["Yves Caron replaces Marie Dupont"]


def test_merging_away_an_entrant_who_had_a_substitute_asks_first(day, desk):
    day.load(PLAYERS)
    day.play()
    replace_the_first(day)
    day.play()
    day.enter("Marie Dupont", club="Pau")
    assert "has had a substitute" in desk.post("merge", 3, other=1).text
    assert line_ups(day) == ["Gérard Fabre", "Anne Roux", "Marie Dupont"]


def test_a_substitute_from_the_waiting_list_keeps_the_place_against_the_first_list(day, desk):
    day.load(text := "Nom;Statut\nMarie Dupont;\nAnne Roux;\nGérard Fabre;liste d’attente")
    replace_the_first(day)
    assert not day.fresh.applications.exists()
    desk.click(desk.post("preview_players", text=text), "Import")
    assert line_ups(day) == ["Gérard Fabre", "Anne Roux"]
    assert not day.fresh.applications.exists()


def test_a_substitute_brings_the_contacts_given_while_waiting(day):
    day.load("Nom;Statut;E-mail\nMarie Dupont;;\nGérard Fabre;liste d’attente;gerard@example.org")
    replace_the_first(day)
    assert Person.objects.get(surname="Fabre").email == "gerard@example.org"


def test_what_a_substitute_paid_while_waiting_is_not_lost(day):
    day.load("Nom;Statut;Payé\nMarie Dupont;;20\nGérard Fabre;liste d’attente;15")
    replace_the_first(day)
    assert applicant(day.fresh.applications.get()).ledger[0].amount == 15


@pytest.mark.parametrize("rounds", [0, 1])
def test_the_first_list_does_not_bring_an_anonymised_player_back_into_her_team(day, rounds):
    day.load(TEAMS)
    day.play(rounds)
    replace_the_first(day)
    privacy.anonymise(COMMAND, day.fresh.festival, Person.objects.get(surname="Dupont").pk)
    day.load(TEAMS)
    assert line_ups(day)[0] == "Gérard Fabre & Luc Blanc"
    assert not Person.objects.filter(surname="Dupont").exists()


def test_a_list_that_may_name_an_anonymised_player_whom_someone_replaced_asks(day, desk):
    day.load(PLAYERS)
    replace_the_first(day)
    privacy.anonymise(COMMAND, day.fresh.festival, Person.objects.get(surname="Dupont").pk)
    with pytest.raises(CommandError, match="Marie Dupont · May be Anonymous"):
        day.load(PLAYERS)
    for text, choice in ((PLAYERS, "0 out"), (PLAYERS.replace("Marie Dupont", "Zoé Petit"), "0 new")):
        answered = desk.click(desk.post("preview_players", text=text), "Read again", choice=choice)
        desk.click(answered, "Import", choice=choice)
    assert not Person.objects.filter(surname="Dupont").exists()
    assert line_ups(day) == ["Gérard Fabre", "Anne Roux", "Zoé Petit"]


def test_a_substitute_who_was_parted_from_a_namesake_is_kept_too(day):
    Day(slug="last-year").enter("Gérard Fabre")
    day.load(TEAMS)
    replace_the_first(day)
    member = Member.objects.get(entrant__tournament=day.fresh, person__surname="Fabre")
    parting.part_person(COMMAND, day.fresh.festival, member.person_id, member.pk)
    day.load(TEAMS)
    assert line_ups(day)[0] == "Gérard Fabre & Luc Blanc"


def anonymise_the_first(day):
    privacy.anonymise(COMMAND, day.fresh.festival, Person.objects.get(surname="Dupont").pk)


@pytest.mark.parametrize("rounds", [0, 1])
def test_a_list_does_not_name_a_teams_anonymised_player_again(day, rounds):
    day.load(TEAMS)
    day.play(rounds)
    anonymise_the_first(day)
    before = line_ups(day)
    day.load(TEAMS.replace("Blanc;20", "Blanc;25"))
    assert (line_ups(day), payments(day)) == (before, [25, 20])
    assert not Person.objects.filter(surname="Dupont").exists()


@pytest.mark.parametrize(
    "text",
    [
        PLAYERS,
        PAIRS,
        TEAMS.replace("Les As", "Les Dupont"),
        "Nom;Payé;Remarque\nMarie Dupont;20;Mme Dupont est sourde\nAnne Roux;20;",
    ],
    ids=["players", "pairs", "own team", "note"],
)
def test_a_row_that_may_be_an_anonymised_entrant_is_asked_about_and_names_nobody(day, desk, text):
    day.load(text)
    anonymise_the_first(day)
    before = line_ups(day), [*day.fresh.entrants.values_list("team_name", "note")]
    with pytest.raises(CommandError, match="May be"):
        day.load(text)
    answered = desk.click(desk.post("preview_players", text=text), "Read again", choice="0 entrant:1")
    assert "was anonymised" in answered.text
    desk.click(answered, "Import", choice="0 entrant:1")
    assert (line_ups(day), [*day.fresh.entrants.values_list("team_name", "note")]) == before
    assert payments(day) == [20, 20]


def test_a_newcomer_of_another_club_is_not_taken_for_an_anonymised_entrant(day):
    day.load(PLAYERS)
    anonymise_the_first(day)
    day.load(PLAYERS.replace("Marie Dupont;Pau;1110001", "Zoé Petit;Lille;"))
    assert line_ups(day)[1:] == ["Anne Roux", "Zoé Petit"]


WAITING = "Nom;Club;Payé;Liste d'attente\nAnne Roux;Dax;20;non\nLuc Blanc;Dax;20;non\nMarie Dupont;Pau;20;{}"


def anonymised_while_waiting(day, text):
    Day(slug="before", festival=day.fresh.festival).enter("Marie Dupont")
    day.do(entry_settings.change_entry_settings, capacity=2)
    day.load(text)
    anonymise_the_first(day)


def waiting(day):
    return [applicant(one).name for one in day.fresh.applications.all()]


@pytest.mark.parametrize("is_accepted", [False, True])
@pytest.mark.parametrize("waits", ["non", "oui"])
def test_a_row_that_may_be_an_anonymous_sign_up_is_asked_about(day, desk, waits, is_accepted):
    anonymised_while_waiting(day, text := WAITING.format(waits))
    if is_accepted:
        day.do(applications.accept, [day.fresh.applications.get().pk])
    before = line_ups(day), waiting(day)
    with pytest.raises(CommandError, match="May be Anonymous sign-up"):
        day.load(text)
    answered = desk.click(desk.post("preview_players", text=text), "Read again", choice="2 out")
    desk.click(answered, "Import", choice="2 out")
    assert (line_ups(day), waiting(day)) == before


def test_a_waiting_row_that_is_not_the_anonymous_sign_up_still_waits(day, desk):
    anonymised_while_waiting(day, WAITING.format("oui"))
    day.do(entry_settings.change_entry_settings, capacity=None)
    text = WAITING.format("oui").replace("Marie Dupont", "Zoé Petit") + "\nYves Caron;Lille;;oui"
    answered = desk.click(desk.post("preview_players", text=text), "Read again", choice="2 new")
    desk.click(answered, "Import", choice="2 new")
    assert waiting(day) == ["Anonymous sign-up", "Zoé Petit", "Yves Caron"]
