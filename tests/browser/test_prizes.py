"""No wrong name on the prize list: photos, no-shows, corrections and clubs, at the desk."""

import pytest

from tests.day import Day
from tests.evidence.scenes import photo_of
from tests.prize_days import during_the_final, with_a_junior_who_never_came, with_clubs, with_winners_from
from tournaments.services.results import submissions
from tournaments.services.results.claims import Claim
from tournaments.services.writing import TABLE

pytestmark = [pytest.mark.browser, pytest.mark.long]


def test_a_photo_against_the_result_holds_up_the_prizes_and_the_clean_sheets(at_desk):
    day = Day(4, planned_rounds=1).play_by_hand((1, 2), (3, 4))
    entered, sent = day.game_of(1), day.game_of(3)
    at_desk.open("desk:round", 1).type_totals(entered.table, 188, 66)
    submissions.send_result(TABLE, day.fresh, sent.id, Claim.totals(150, 100))
    photo_of(day, entered, (66, 188))
    photo_of(day, sent, (100, 150))
    at_desk.open("desk:round", 1).sees("La photo de la feuille indique 100–150.")
    assert not at_desk.texts(".clean-sheets")
    at_desk.press("Valider", at_desk.row(sent.table))
    at_desk.agree("La photo de la feuille indique 100–150.")
    at_desk.open("desk:prizes").sees("Une photo encore à confirmer peut changer un résultat")
    at_desk.press("Terminer en l’état")
    at_desk.is_asked("Une photo encore à confirmer", "1re place")


def test_the_referee_is_shown_the_photo_that_was_confirmed(at_desk):
    day = Day(2, planned_rounds=1).play_by_hand((1, 2))
    good = photo_of(day, day.game_of(1), (61, 32), ("TRACE MAISOM", "BUTS PAPE"))
    photo_of(day, day.game_of(1))
    at_desk.open("desk:photo", good.pk).press("Valider")
    at_desk.open("desk:referee").sees("Une photo que personne n’a vérifiée")
    assert f"/{good.pk}/" in at_desk.page.locator("img.photo:visible").get_attribute("src")


def test_the_junior_certificate_goes_to_the_one_who_played(at_desk):
    with_a_junior_who_never_came()
    assert at_desk.open("desk:print", "certificates").texts(".laureate")[-1] == "Yann"


def test_the_best_game_neither_moves_nor_goes_without_a_word(at_desk):
    day = during_the_final()
    at_desk.open("desk:game", day.game_of(3, 1).id)
    for name, text in {"first_score": "390", "second_score": "310", "reason": "Mal lu"}.items():
        at_desk.page.locator(f"[name={name}]").first.fill(text)
    at_desk.press("Enregistrer")
    at_desk.agree("Meilleure partie\xa0: C, et non plus A")
    at_desk.open("desk:prizes").press("Supprimer", at_desk.page.locator("tr", has_text="Meilleure partie"))
    at_desk.is_asked("alors qu’il revenait à C")


def test_a_clubs_prize_is_added_at_the_desk_and_given_in_the_ceremony(at_desk):
    with_clubs().tournament.prizes.filter(kind="club").delete()
    at_desk.open("desk:prizes", query="?edit").page.locator("[name=kind]").select_option(
        label="Meilleur club"
    )
    at_desk.press("Ajouter")
    at_desk.open("desk:ceremony").sees("Meilleur club Royan")
    assert at_desk.open("desk:print", "certificates").texts(".laureate")[-1] == "Royan"


def test_a_club_written_two_ways_is_asked_about_before_its_prize_is_final(at_desk):
    with_winners_from("Pons", "Royan", "Royan JC")
    at_desk.open("desk:prizes").sees("comptent pour deux clubs")
    at_desk.press("C’est le même club")
    at_desk.agree("Royan")
    assert not at_desk.texts(".matters")
