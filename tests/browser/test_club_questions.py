"""What the desk asks about a doubtful file, an abandoned game, old ratings and a word list."""

from datetime import date

import pytest
from django.urls import reverse

from seasons.services import events
from tests.browser.importing import confirm_import, paste_results, upload
from tests.browser.page_faults import faults_of
from tests.day import Day, exported
from tests.seasons.club import Club, person
from tests.tournament_file.laptops import another_laptop, saved
from tests.transfer.played import with_match_points
from tournaments.services.setup import word_lists
from tournaments.transfer.exports.workbooks import tournament_workbook

pytestmark = [pytest.mark.browser, pytest.mark.long]


def test_an_exempt_row_is_left_out_and_an_earlier_nil_nil_is_asked_about(at_desk):
    day = Day()
    desk = at_desk.open("desk:import_players")
    desk.fill("Ou collez les lignes", "Nom\nAnna Bye\nPaul Roy\nEXEMPT")
    desk.press("Voir l’aperçu")
    desk.sees("ne désignent personne")
    confirm_import(desk)
    paste_results(desk, "Ronde;Joueur 1;Joueur 2;Score\n1;Anna Bye;Paul Roy;0-0\n2;Paul Roy;Anna Bye;300-250")
    desk.sees("Écart accordé à l’exempt")
    assert not faults_of(desk.page)
    with desk.page.expect_navigation():
        desk.page.get_by_label("Que signifie 0–0").select_option(label="Double forfait")
    confirm_import(desk)
    assert (len(day.state.active), [game.kind for game in day.state.games]) == (
        2,
        ["double-forfeit", "played"],
    )


def test_a_workbook_brings_its_ranking(at_desk):
    data = tournament_workbook(with_match_points().state)
    Day()
    upload(desk := at_desk.open("desk:import_results"), data)
    desk.press("Voir l’aperçu")
    desk.sees("Le tournoi prend les réglages du classeur")
    confirm_import(desk)
    assert [row["player"] for row in exported("open", "standings")] == ["C", "B", "A", "D"]


def test_a_second_game_with_the_same_score_is_added(at_desk):
    day = Day(3, format="free-play")
    day.record(1, 2, 300, 200)
    paste_results(at_desk, "Joueur 1;Joueur 2;Score\nA;C;250-240\nA;B;300-200")
    at_desk.sees("Ces deux-là ont déjà ce résultat")
    confirm_import(at_desk)
    assert day.totals()[1] == (3, 210)


def test_an_abandoned_game_is_asked_about_and_its_night_counts(at_desk, phone):
    club = Club()
    night = club.event(("Ana", "Bo", 300, 200), ("Ana", "Cy"))
    phone.go("/s/club/").sees("Bo")
    desk = at_desk.go("/desk/t/e1/")
    desk.press("Terminer le jeu")
    desk.is_asked("Ana – Cy")
    desk.press("Continuer, mais les garder")
    desk.go("/desk/s/club/evening/").sees("a des parties sans résultat")
    assert not faults_of(desk.page)
    desk.press("Lancer la soirée")
    phone.go("/s/club/").sees("Bo")
    assert night.state.missing == []


def test_a_draft_on_old_ratings_is_redone(at_desk):
    club = Club()
    night = club.event(("Ana", "Bo", 300, 200))
    present = [str(person(name)) for name in ("Ana", "Bo")]
    ahead = Day.of(club.do(events.start_evening, date=date(2026, 3, 1), present=present))
    ahead.change(format="swiss")
    desk = at_desk.go(f"/desk/t/{ahead.fresh.slug}/")
    desk.press("Apparier la")
    night.record("Bo", "Ana", 700, 100)
    desk.page.reload()
    desk.sees("ont changé")
    desk.press("Refaire")
    desk.press("Publier l")
    assert max(ahead.state.active, key=lambda one: one.rating).name == "Bo"


def test_a_missing_list_is_named_and_a_short_one_is_asked_about(at_desk):
    with another_laptop():
        day = Day(2)
        day.do(word_lists.upload_list, "Ours", b"ZORGL", replaces=False)
        day.type_sheet(day.open_round()[0], "end: time\nboard A:\nZORGL\nboard B:\nMER")
        data = saved(day)
    desk = at_desk.go(reverse("desk:add_tournament"))
    upload(desk, data, "open.jarnac")
    desk.press("Voir l’aperçu")
    desk.press("Ajouter", desk.page.locator("main"))
    desk.open("desk:words").fill("Mots acceptés", "QAT")
    desk.press("Enregistrer")
    desk.sees("la liste de mots du tournoi n’est pas ici")
    upload(desk, b"zorgl\nqat")
    desk.page.get_by_label("à la place du dictionnaire").check()
    desk.press("Charger la liste")
    desk.agree("Ce n’est pas la liste", "trop courte")
    desk.open("desk:words").sees("Le dictionnaire français Grammalecte, et")


def test_the_lines_left_out_of_a_list_are_shown_before_it_is_loaded(at_desk):
    day = Day(2)
    upload(desk := at_desk.open("desk:words"), "abaca\nzoo zoom\ncœur\n".encode("iso8859-15"))
    desk.press("Charger la liste")
    desk.is_asked("zoo zoom", "ligne 2")
    assert day.fresh.word_list is None
    desk.agree()
    assert day.fresh.word_list.size == 2
