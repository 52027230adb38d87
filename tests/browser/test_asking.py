"""An edit says what it will do, is made once, and undoes nothing unseen."""

import pytest
from playwright.sync_api import expect

from tests.day import Day
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.services.entrants import attendance, editing
from tournaments.services.setup import word_lists

pytestmark = [pytest.mark.browser, pytest.mark.long]


def test_bringing_someone_back_does_not_make_the_others_absent(at_desk):
    day = Day(10)
    day.do(attendance.set_withdrawn, 1)
    at_desk.open("desk:entrant", 1).press("Réintégrer")
    at_desk.open("desk:players").lacks("Retirer les non pointés")
    at_desk.page.locator("#here-1 button").click()
    at_desk.press("Retirer les non pointés")
    at_desk.is_asked("9 sur 10\xa0: B, C, D, E, F, G, H, I, J")
    at_desk.press("Non, ne rien changer")
    assert len(day.state.active) == 10


def test_pairing_latecomers_in_a_finished_round_says_who_would_get_a_win(at_desk):
    day = Day(4, planned_rounds=3).play()
    for name in "XYZ":
        day.enter(name)
    at_desk.open("desk:round", 1).press("Les apparier")
    at_desk.is_asked("compte comme une victoire")
    assert len(day.games()) == 2


@pytest.mark.parametrize(("answer", "rounds"), [("Oui, continuer", 5), ("en restant à 4 rondes", 4)])
def test_a_ninth_player_says_what_becomes_of_the_rounds(at_desk, answer, rounds):
    day = Day(8).play()
    at_desk.open("desk:players").fill("Nom", "Neuvième")
    at_desk.press("Inscrire ce joueur")
    at_desk.is_asked("passe de 4 rondes à 5")
    at_desk.press(answer)
    assert (len(day.state.active), day.state.planned_rounds) == (9, rounds)


def test_a_change_of_format_says_what_becomes_of_the_rounds_and_keeps_what_was_typed(at_desk):
    day = Day(14).play(2)
    at_desk.open("desk:settings").choose("Formule", "Toutes rondes")
    at_desk.press("Enregistrer")
    at_desk.is_asked("passe de 5 rondes à 13")
    at_desk.press("Non, ne rien changer")
    expect(at_desk.page.locator("[name=format]")).to_have_value("round-robin")
    assert day.fresh.format == "swiss"


def test_withdrawing_in_mid_game_offers_the_forfeit(at_desk):
    day = Day(4).play_by_hand((1, 2), (3, 4))
    at_desk.open("desk:entrant", 2).press("Déclarer son abandon")
    at_desk.press("déclarer forfait\xa0: A gagne")
    assert (day.game_of(2).kind, day.state.entrants[2].withdrawn) == ("second-forfeit", True)


def test_a_slow_double_click_enters_a_player_once(at_desk):
    day = Day()
    at_desk.open("desk:players").fill("Nom", "Odile")
    at_desk.page.get_by_role("button", name="Inscrire ce joueur").evaluate(
        "({form}) => fetch(form.action, {method: 'POST', body: new FormData(form)}).then(() => null)"
    )
    at_desk.press("Inscrire ce joueur")
    assert [entrant.name for entrant in day.state.active] == ["Odile"]


def test_an_old_tab_undoes_nothing_that_was_changed_elsewhere(at_desk):
    day = Day(2)
    at_desk.open("desk:settings").fill("Nom", "Coupe")
    day.change(rules="standard", bye_spread=75, judge_is_public=False)
    at_desk.press("Enregistrer")
    saved = day.fresh
    assert (saved.name, saved.rules, saved.bye_spread, saved.judge_is_public) == (
        "Coupe",
        "standard",
        75,
        False,
    )

    at_desk.open("desk:words").fill("Mots acceptés", "aula")
    day.do(word_lists.accept_words, ["zorg"])
    at_desk.press("Enregistrer")
    assert day.fresh.accepted_words == ["AULA", "ZORG"]

    at_desk.open("desk:entrant", 1).fill("Club", "Cognac")
    day.do(editing.edit_entrant, 1, NewEntrant((NewPlayer("Anne", "Saintes"),)))
    at_desk.press("Enregistrer")
    at_desk.sees("Quelqu’un vient de mettre ici\xa0: Saintes")
    assert day.state.entrants[1].club == "Saintes"
    at_desk.press("Enregistrer")
    assert (day.state.entrants[1].name, day.state.entrants[1].club) == ("Anne", "Cognac")
