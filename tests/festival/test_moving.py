"""An entrant moves to another tournament of the festival, with all that is theirs."""

from decimal import Decimal

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError
from django.urls import reverse

from jarnac_site.storage.backup import write_backup
from jarnac_site.storage.restore import restore
from tests.day import Day, command, exported
from tests.entrants.sign_ups import visitor
from tests.festival.lists import FIELD, accounts, event, field, loader, said_by, settle
from tests.pages.desk import asked, words
from tests.site.rows import every_row
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Application, Entrant, Festival, Member, Person
from tournaments.selectors.entrants import entries
from tournaments.services.entrants import applications, attendance, editing, fees
from tournaments.services.people import directory, parting, privacy
from tournaments.services.rounds import lifecycle
from tournaments.services.setup import categories, staff, tournaments
from tournaments.services.writing import COMMAND, Actor

pytestmark = pytest.mark.django_db
CARLA = NewEntrant((NewPlayer("Carla Caron", phone="06 11"),))


@pytest.fixture
def load(tmp_path):
    (load := loader(tmp_path))(FIELD)
    settle("open", fee=15)
    settle("open-b", fee=20)
    return load


def move(number=2, source="open", to="open-b"):
    return said_by("move", source, number, "--to", to)


def signed_up():
    settle("open", sign_up="players")
    secret = applications.sign_up(event("open").fresh, CARLA, "secret")
    event("open").do(applications.accept, [Application.objects.get().pk])
    return secret


def test_details_check_in_and_payment_follow_and_another_fee_shows_as_a_balance(load):
    load("Nom;Division;Né en;Remarque;Montant\nLuc Fabre;A;1950;Vient en train;15", "--accept-consequences")
    event("open-b").do(categories.save_category, None, name="Vermeil", born_until=1960)
    event("open").do(attendance.check_in, [2])
    event("open").do(fees.add_payment, 2, Decimal(15), "cheque")
    assert "left to pay in “Open B”" in move()
    moved = entries.as_new_entrants(event("open-b").fresh)[-1]
    (player,) = moved.players
    assert (player.name, player.club, player.rating, player.category) == (
        "Luc Fabre",
        "Cognac",
        1700,
        "Vermeil",
    )
    assert (moved.number, moved.note, moved.ledger[0].means) == (3, "Vient en train", "cheque")
    assert (accounts("open-b")["Luc Fabre"], [*accounts("open")]) == ((15, 5), ["Odile Marchais"])
    assert (event("open-b").state.entrants[3].checked_in, Person.objects.count()) == (True, 4)


def test_a_paid_with_no_sum_stays_worth_the_first_fee(load):
    load("Nom;Division;Payé\nAnne Roux;B;oui")
    assert "more than the fee" in move(1, "open-b", "open")
    assert accounts("open")["Anne Roux"] == (20, 0)


def test_a_move_that_cannot_be_is_refused_and_changes_nothing(load):
    load("Nom;Partenaire;Division\nLuc Fabre;Anne Roux;Paires\nOdile Marchais;;B")
    settle("open-b", capacity=3)
    Day(slug="elsewhere")
    Day(slug="old", festival=event("open").fresh.festival).do(tournaments.set_closed, True)
    (over := Day(slug="over", festival=event("open").fresh.festival, planned_rounds=1)).enter("Yves Morel")
    over.enter("Rose Petit")
    over.play()
    before = every_row()
    for arguments, said in [
        ((2, "open", "open-b"), "“Open B” is full"),
        ((1, "open", "open-b"), "Odile Marchais is already entered"),
        ((1, "open", "paires"), "for teams of 2 players"),
        ((1, "paires", "open"), "for single players"),
        ((1, "open", "open"), "another tournament of the same festival"),
        ((1, "open", "elsewhere"), "another tournament of the same festival"),
        ((1, "open", "over"), "“Over” is over"),
        ((1, "open", "old"), "Old · This tournament is closed"),
        ((9, "open", "open-b"), "no entrant number 9"),
    ]:
        with pytest.raises(CommandError, match=said):
            move(*arguments)
    assert every_row() == before


def test_a_place_that_others_wait_for_is_not_taken_unasked(load):
    settle("open-b", capacity=3)
    load("Nom;Division;Statut\nRose Petit;B;Liste d'attente")
    with pytest.raises(CommandError, match="ahead of those on the waiting list"):
        move()


def test_someone_who_waits_for_the_other_division_gets_their_place(load):
    settle("open-b", capacity=3)
    load("Nom;Club;Division;Statut\nLuc Fabre;Cognac;B;Liste d'attente")
    move()
    assert (field("open-b")[-1], Application.objects.count()) == ("Luc Fabre", 0)


def test_the_desk_moves_in_one_click_before_play_even_with_a_draft(load, desk):
    event("open").do(lifecycle.pair_round)
    page = desk.click(desk.open("entrant", 2), "Move the entry")
    assert page.request["PATH_INFO"].startswith("/desk/t/open-b/")
    assert "Moved to “Open B”, as number 3." in words(page.text)
    assert "Moved to “Open B”: Luc Fabre." in words(desk.open("log").text)


def test_a_lone_tournament_offers_no_move(desk):
    Day(2)
    assert "Move the entry" not in words(desk.open("entrant", 1).text)


def test_after_play_the_desk_says_what_a_move_does_and_the_games_stay(load, desk):
    event("open").do(fees.set_paid, [2])
    event("open").play()
    event("open-b").play()
    results = exported("open", "results")
    page = desk.click(desk.open("entrant", 2), "Move the entry")
    assert "stays in its standings with their games" in asked(page)[0]
    assert "at round 2" in asked(page)[-1]
    assert len(field("open")) == 2
    desk.agree(page)
    assert (field("open"), field("open-b")[-1]) == (["Odile Marchais"], "Luc Fabre")
    assert exported("open", "results") == results
    assert (accounts("open")["Luc Fabre"], accounts("open-b")["Luc Fabre"]) == ((0, 0), (15, 5))


def test_the_entry_that_was_left_leads_to_the_new_one_and_is_not_moved_again(load, desk):
    event("open").open_round()
    move()
    page = desk.client.get("/desk/t/open/players/2/").text
    assert "Moved to “Open B”, as number 3." in words(page)
    assert "QR" not in words(page)
    assert ('"/desk/t/open-b/players/3/"' in page, "Move the entry" in page) == (True, False)


def test_a_game_under_way_can_be_forfeited_by_the_move(load, desk):
    (game,) = event("open").open_round()
    desk.click(desk.click(desk.open("entrant", 2), "Move the entry"), "record a forfeit")
    assert (str(event("open").now(game).winner), field("open-b")[-1]) == ("Odile Marchais", "Luc Fabre")


def test_an_older_list_does_not_count_again_the_payment_of_someone_who_played_and_moved(load):
    load(paid := "Nom;Division;Payé\nOdile Marchais;A;\nLuc Fabre;A;15")
    event("open").play()
    move()
    load(paid)
    assert (accounts("open")["Luc Fabre"], accounts("open-b")["Luc Fabre"]) == ((0, 0), (15, 5))


def test_moving_back_after_play_takes_up_the_first_entry_again(load):
    event("open").do(fees.set_paid, [2])
    event("open").play()
    move()
    assert command("move", "open-b", 3, "--to", "open").strip() == "2"
    assert (field("open"), accounts("open")["Luc Fabre"]) == (["Odile Marchais", "Luc Fabre"], (15, 0))
    assert Entrant.objects.count() == 4


@pytest.mark.parametrize("has_played", [False, True])
def test_both_tournaments_still_go_through_their_files(load, tmp_path, has_played):
    if has_played:
        event("open").play()
    move()
    for slug in ("open", "open-b"):
        command("export", slug, "--output", tmp_path / f"{slug}.jarnac")
    for slug in ("open", "open-b"):
        event(slug).do(tournaments.delete_tournament)
        command("import_tournament", tmp_path / f"{slug}.jarnac")
    assert (field("open"), field("open-b")[-1]) == (["Odile Marchais"], "Luc Fabre")


def test_the_link_of_a_sign_up_follows_and_cancels_the_new_entry(load):
    link = f"/t/open/sign-up/{signed_up()}/"
    move(3)
    page = visitor().get(link)
    assert (page.context["status"], page.context["tournament"].slug) == ("entered", "open-b")
    assert visitor().post(link).context["status"] == "cancelled"
    assert "Carla Caron" not in field("open") + field("open-b")


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("is_cancelled", [False, True])
def test_a_backup_from_before_the_move_undoes_no_decision_made_since(load, settings, tmp_path, is_cancelled):
    settings.DATA_DIR = tmp_path
    secret = signed_up()
    write_backup(tmp_path / "before")
    move(3)
    if is_cancelled:
        applications.cancel_by_link(event("open").fresh, secret)
    else:
        privacy.anonymise(
            COMMAND, Festival.objects.get(), Member.objects.get(person__name="Carla Caron").person_id
        )
    restore(tmp_path / "before", overwrite=True)
    assert "Carla Caron" not in field("open") + field("open-b")
    assert ("Caron" in str(every_row())) == is_cancelled


def test_an_entry_that_moved_keeps_its_name_when_a_wrong_renaming_is_undone(load):
    first = Member.objects.get(person__name="Luc Fabre")
    event("open").play()
    Day(slug="blitz", festival=event("open").fresh.festival).enter(
        "Yves Morel", person_id=first.person_id, takes="correct"
    )
    move()
    wrong = Member.objects.get(entrant__tournament__slug="blitz")
    parting.part_person(COMMAND, Festival.objects.get(), wrong.person_id, wrong.pk)
    assert (field("open-b")[-1], field("blitz")) == ("Luc Fabre", ["Yves Morel"])


def test_a_call_moves_an_entrant_and_tells_of_their_games(load, client):
    event("open").play()
    token = staff.create_token(Actor(User.objects.create_superuser("owner")), Festival.objects.get(), "test")
    answer = client.post(
        "/api/v1/tournaments/open/entrants/2/move/",
        {"to": "open-b"},
        "application/json",
        headers={"Authorization": f"Bearer {token}"},
    ).json()
    assert (answer["number"], "with their games" in answer["remarks"][0]) == (3, True)


@pytest.mark.parametrize("button", ["Move the entry", "Save", "Substitute"])
def test_an_old_tab_of_someone_who_left_leads_to_the_players_and_says_why(load, desk, button):
    old_tab = desk.open("entrant", 2)
    move()
    page = desk.click(old_tab, button)
    assert (page.status_code, page.request["PATH_INFO"]) == (200, "/desk/t/open/players/")
    assert "Entrant number 2 is no longer in this tournament" in words(page.text)


def test_the_entry_that_was_left_is_not_moved_to_a_third_tournament(load):
    Day(slug="open-c", festival=event("open").fresh.festival)
    event("open").play()
    move()
    with pytest.raises(CommandError, match="Luc Fabre has already moved to “Open B”"):
        move(to="open-c")


def test_a_single_player_is_not_moved_into_an_empty_event_for_pairs(load):
    with pytest.raises(CommandError, match="is for teams, and Luc Fabre is a single player"):
        move(to="paires")


def test_the_festivals_page_lists_someone_who_moved_once_and_keeps_a_mere_withdrawal(load, client):
    load("Nom;Partenaire;Division\nOdile Marchais;Anne Roux;Paires")
    event("open").play()
    event("open").do(attendance.set_withdrawn, 1)
    move()
    page = client.get("/f/fest/").text
    both = [("open", 1), ("open", 2), ("open-b", 3)]
    assert [reverse("remember", args=one) in page for one in both] == [True, False, True]


def test_moving_back_from_the_entry_that_was_left_brings_the_payment_and_later_edits(load, desk):
    event("open").do(fees.set_paid, [2])
    event("open").play()
    move()
    edited = NewEntrant((NewPlayer("Luc Fabre", "Niort", "Vermeil", 1555),))
    event("open-b").do(editing.edit_entrant, 3, edited)
    page = desk.click(desk.client.get("/desk/t/open/players/2/"), "Move back here")
    assert "at round 2, and keeps their results there" in asked(page)[0]
    desk.agree(page)
    (player,) = entries.as_new_entrants(event("open").fresh)[1].players
    assert (player.club, player.category, player.rating) == ("Niort", "Vermeil", 1555)
    assert (accounts("open")["Luc Fabre"], "Luc Fabre" in field("open-b")) == ((15, 0), False)


@pytest.mark.parametrize("into", [("--festival", "fest"), ("open",)])
def test_an_older_list_says_that_someone_who_played_has_moved_and_does_not_bring_them_back(load, into):
    event("open").play()
    move()
    older = FIELD.replace("\n", ";non\n").replace("Division;non", "Division;Abandon") + ";non"
    said = load(older, into=into)
    assert field("open") == ["Odile Marchais"]
    assert ("Stays in “Open B”" in said, "Not in this file" in said) == (True, False)


def test_the_phone_of_someone_who_played_and_moved_is_led_to_their_new_table(load, client):
    event("open").play()
    event("open").do(attendance.set_withdrawn, 1)
    move()
    pages = [words(client.get(f"/t/open/me/{number}/").text) for number in (1, 2)]
    assert ["to another tournament" in page for page in pages] == [False, True]


def test_a_move_is_still_known_once_its_player_is_merged_into_another_record(load):
    move()
    Day(slug="blitz", festival=event("open").fresh.festival).enter("Lucien Fabre")
    kept, double = (Person.objects.get(name=name).pk for name in ("Lucien Fabre", "Luc Fabre"))
    directory.merge_people(COMMAND, Festival.objects.get(), kept, double)
    load(FIELD)
    assert (field("open"), field("open-b")[-1]) == (["Odile Marchais"], "Lucien Fabre")
