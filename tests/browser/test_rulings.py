"""Rulings follow the facts, and every page agrees with them."""

import pytest
from django.contrib.auth.models import User
from playwright.sync_api import expect

from tests.browser.desk import send_totals
from tests.day import LATE_JARNAC, WITH_A_VERB, Day, numbers
from tournaments.models import Pairing, Role
from tournaments.selectors.evidence.open_matters import open_matters
from tournaments.selectors.results import findings
from tournaments.services import jobs
from tournaments.services.results import rulings
from tournaments.services.setup import word_lists

pytestmark = [pytest.mark.browser, pytest.mark.long]
SITUATION = """
score: 163-147
board A: SITUATION, MUR, BOL, FIL, DUC, SAC, GEL, CAP
board B: CHIEN, MAISON, JARDIN, PRUNE, OLIVE
"""
JOUERA = "end: time\nboard A: JOUERA, MUR, BOL, FIL, DUC, SAC, GEL, CAP\nboard B: MAISON, CHIEN, MER"
STOLEN = "end: time\nmoves:\nA play CHIEN\nA play MUR\nA pass\nB jarnac CHIEN > CHIENZ\nB play BOL"
MISSING_DRAW = "score: 9-0\nend: time\nA draw MERBOU\nA play MER\nA pass\nB draw SACTIL\nB pass\nA pass"


def one_game(sheet=None, **settings):
    """A starts against B."""
    day = Day(2, planned_rounds=3, **settings).play_by_hand((1, 2))
    (game,) = day.tables()
    if sheet:
        day.type_sheet(game, sheet)
    return day, game


def test_a_ruling_whose_cause_has_gone_goes_back_to_the_referee(at_desk):
    day, game = one_game(SITUATION)
    at_desk.open("desk:referee").press("Retenir le score recalculé")
    at_desk.tab("Réglages")
    at_desk.unfold("Règles")
    at_desk.page.locator("[value=bonus-100]").check()
    at_desk.press("Enregistrer")
    jobs.run_waiting()
    assert day.now(game).score == (144, 147)
    at_desk.open("desk:game", game.id).lacks("Les mots et l’addition sont justes")
    at_desk.tab("Arbitrage")
    at_desk.unfold("ont changé")
    at_desk.sees("Levé\xa0: La feuille indique 163–147")
    at_desk.sees("Garder le score actuel B gagne 147 à 144")
    at_desk.press("Mettre le score à jour A gagne 163 à 147")
    at_desk.sees("Aucune feuille n’attend")
    assert day.now(game).score == (163, 147)


def test_a_scorekeeper_who_retypes_or_clears_a_sheet_erases_no_ruling(at_desk, visitor):
    day, game = one_game(JOUERA)
    at_desk.open("desk:referee").press("Refuser le mot JOUERA")
    assert day.now(game).score == (63, 70)
    user = User.objects.create_user("paul")
    day.tournament.festival.staff.create(user=user, role=Role.SCOREKEEPER)
    scorekeeper = visitor(user).open("desk:game", game.id)
    scorekeeper.lacks("Retirer cette décision")
    scorekeeper.page.locator("[name=A1]").fill("JOUER > JOUERA")
    scorekeeper.press("Enregistrer")
    scorekeeper.sees("Une décision ne correspond plus")
    assert day.now(game).score == (63, 70)
    at_desk.open("desk:referee").press("Mettre le score à jour A gagne 88 à 70")

    scorekeeper.open("desk:game", game.id).press("Effacer le résultat")
    scorekeeper.agree("L’arbitre a refusé JOUERA")
    scorekeeper.type_boards(1, ["JOUER > JOUERA", "MER"], ["TRACE", "BUTS"])
    scorekeeper.press("Enregistrer")
    scorekeeper.sees("B gagne 41 à 34")
    scorekeeper.more("Journal")
    scorekeeper.sees("une décision est à revoir")


def test_a_struck_jarnac_gives_the_row_back(at_desk, phone):
    day, game = one_game(STOLEN)
    at_desk.open("desk:referee").press("Refuser le mot CHIENZ A gagne 34 à 9")
    assert day.now(game).score == (34, 9)
    phone.open("game", game.id).sees("CHIEN revient à A")
    assert phone.texts("figcaption") == ["A 34", "B 9"]


def test_the_strike_button_follows_the_previous_word_as_it_is_typed(at_desk):
    day, game = one_game("end: time\nboard A: BLEUZ, MER\nboard B: BUTS")
    previous = at_desk.open("desk:referee").page.locator("[name=previous_word]")
    at_desk.sees("Refuser le mot BLEUZ B gagne 16 à 9")
    previous.fill("uelb")
    at_desk.sees("UELB n’est pas dans le dictionnaire")
    at_desk.press("Refuser le mot BLEUZ")
    assert day.now(game).score == (34, 16)
    previous.fill("bleu")
    at_desk.sees("Refuser le mot BLEUZ A gagne 25 à 16")
    at_desk.press("Refuser le mot BLEUZ")
    assert day.now(game).score == (25, 16)
    at_desk.open("desk:game", game.id).sees("Le mot précédent était BLEU")


def test_every_board_adds_up_to_the_score_or_says_why_not(at_desk, phone):
    day, game = one_game(WITH_A_VERB.replace("45-41", "45-141"), spread_caps=[50])
    phone.open("game", game.id).sees("Le total signé diffère, sans décision de l’arbitre +100")
    phone.sees("Cette feuille est chez l’arbitre")
    phone.sees("L’écart est plafonné\xa0: cette partie compte pour 50")
    assert phone.texts("figcaption") == ["A 45", "B 141"]
    phone.open("card", 1).sees("−50 plafonné")
    day.do(rulings.make_ruling, game.id, "take-recomputed")
    day.strike(game, "JOUERA")
    assert phone.open("game", game.id).texts("figcaption") == ["A 34", "B 41"]
    at_desk.open("desk:game", game.id)
    assert at_desk.texts("#recheck .echo") == ["B gagne 41 à 34 (+7)"]


def test_one_board_alone_is_refused_unless_the_other_is_said_to_be_empty(at_desk, phone):
    day, game = one_game()
    phone.go(f"/r/{Pairing.objects.get().link_code}/").unfold("Ajouter les mots")
    at_desk.open("desk:game", game.id)
    for form, button in ((phone, "Envoyer le résultat"), (at_desk, "Enregistrer")):
        form.page.locator("[name=A1]").fill("MAISON")
        form.sees("Le tapis de B reste à saisir")
        form.press(button)
        form.sees("Il manque le tapis de B")
        form.lacks("gagne")
    assert day.now(game).status is None
    at_desk.page.get_by_label("Ce tapis n’a aucun mot").check()
    at_desk.press("Enregistrer")
    assert day.now(game).score == (36, 0)


def test_moves_are_read_as_the_help_shows_and_an_illegal_one_is_quoted(at_desk):
    day, game = one_game()
    notation = at_desk.open("desk:game", game.id).page.locator("[name=notation]")
    at_desk.unfold("Coups")
    notation.fill("B pose MER\nB passe\nA pose BOL\nA pose MUR > MURS")
    at_desk.sees("Coup 4, A pose MUR → MURS\xa0: MUR n’est pas sur le tapis de A")
    assert at_desk.texts(".moves li")[-2:] == ["A pose BOL.", "A pose MUR → MURS."]
    at_desk.press("Enregistrer")
    at_desk.sees("Coup 4, A pose MUR → MURS")

    notation.fill("B pose MER\nB passe\nA pose BOLS")
    at_desk.choose("Fin de la partie", "Le temps est écoulé")
    at_desk.sees("c’est B qui a commencé")
    at_desk.press("Enregistrer")
    at_desk.sees("C’est B qui a commencé")
    assert (numbers(day.now(game)), day.now(game).score, day.now(game).open_findings) == ((2, 1), (9, 16), 0)

    at_desk.open("desk:game", game.id)
    assert notation.input_value() == "coups:\nA pose MER\nA passe\nB pose BOLS\n"
    at_desk.choose("Fin de la partie", "Un tapis est rempli")
    at_desk.press("Enregistrer")
    assert findings.sheet_of(day.now(game)).parsed.end == "complete"


def test_the_judge_follows_the_list_and_the_bag_and_a_table_gets_no_hint(phone):
    day, game = one_game()
    day.do(word_lists.upload_list, "club.txt", b"aula\nzorg", replaces=False)
    for query, verdict in (
        ("?word=aula", "✓ admis"),
        ("?word=kayak", "2 fois la lettre K"),
        ("?word=rare&base=aer", "AER n’est pas dans le dictionnaire"),
    ):
        phone.open("judge", query=query).sees(verdict)
    phone.go(f"/r/{Pairing.objects.get().link_code}/").unfold("Ajouter les mots")
    phone.page.locator("[name=A1]").fill("TRACZE")
    phone.sees("TRACZE n’est pas dans le dictionnaire")
    phone.lacks("TRACEE")
    day.type_sheet(game, "end: time\nboard A: AULA\nboard B: MER")
    assert findings.queue(day.state) == []


def test_rulings_leave_a_trace_and_are_removed_one_at_a_time_until_the_deadline(at_desk):
    day, game = one_game(WITH_A_VERB.replace("BUTS", "ZORG"), ruling_deadline=0)
    day.strike(game, "JOUERA")
    at_desk.open("desk:referee").fill("Motif (facultatif, public)", "Dans l’ODS")
    at_desk.press("L’accepter pour tout le tournoi")
    accepted = at_desk.open("desk:game", game.id).page.locator(".made-ruling", has_text="ZORG")
    expect(accepted).to_contain_text("L’arbitre a accepté ZORG pour tout le tournoi. Dans l’ODS")
    at_desk.press("Retirer cette décision", accepted)
    at_desk.agree("ZORG n’est plus accepté")
    at_desk.sees("La décision est retirée")
    assert (day.fresh.accepted_words, day.now(game).score, day.now(game).open_findings) == ([], (34, 41), 1)
    day.open_round()
    at_desk.open("desk:game", game.id).lacks("Retirer cette décision")


def test_a_typing_slip_is_corrected_from_the_queue(at_desk):
    day, game = one_game("end: time\nboard A: MAISOM\nboard B: BUTS")
    at_desk.open("desk:referee").press("MAISON", at_desk.page.locator(".slips"))
    at_desk.sees("Aucune feuille n’attend")
    assert "MAISON" in findings.sheet_of(day.now(game)).text


def test_an_illegal_move_that_decides_the_game_holds_the_prizes_until_it_is_cancelled(at_desk, phone):
    day = Day(2, planned_rounds=1).play_by_hand((1, 2))
    day.type_sheet(game := day.tables()[0], LATE_JARNAC.replace("MAISOM", "MAISON"))
    assert [matter.kind for matter in open_matters(day.state)] == ["rulings"]
    at_desk.open("desk:referee").sees("Maintenir le coup A gagne 97 à 72")
    at_desk.press("Annuler le coup B gagne 97 à 61")
    at_desk.sees("Aucune feuille n’attend")
    assert (day.now(game).score, open_matters(day.state)) == ((61, 97), [])
    phone.open("game", game.id).sees("L’arbitre a annulé le Jarnac TRACE → CARTES.")
    assert phone.texts("figcaption") == ["A 61", "B 97"]
    phone.open("game", game.id, query="?step=7").sees("L’arbitre a annulé ce coup.")
    at_desk.open("desk:log").sees("le coup 7 (TRACE → CARTES) est annulé")


def test_what_follows_an_illegal_move_is_queried_and_drawn(at_desk, phone):
    _day, game = one_game(LATE_JARNAC)
    at_desk.open("desk:referee").press("Maintenir le coup")
    at_desk.sees("MAISOM n’est pas dans le dictionnaire")
    phone.open("game", game.id).sees("TRACE → CARTES\xa0: coup irrégulier")
    for word in ("CARTES", "MAISOM", "SOLEIL"):
        expect(phone.page.get_by_role("img", name=word)).to_be_visible()


def test_a_ruling_covers_no_later_finding_and_is_listed_only_while_it_is_true(at_desk):
    day, game = one_game(MISSING_DRAW)
    at_desk.open("desk:referee").press("Maintenir tous les coups et le score signé")
    at_desk.open("desk:game", game.id).sees("L’arbitre a maintenu le score signé")
    day.retype(game, MISSING_DRAW.replace("play MER", "play MER\nA draw E") + "\nB pass")
    at_desk.open("desk:referee").sees("Coup 8, B passe")
    at_desk.lacks("Coup 7")
    day.correct(game, 0, 9)
    at_desk.open("desk:game", game.id).lacks("L’arbitre a maintenu")


def test_a_wrong_ending_does_not_hide_a_wrong_addition(at_desk):
    day, game = one_game("score: 52-61\nboard A: MAISON, JARDIN\nboard B: TRACE, SOLEIL")
    at_desk.open("desk:referee").sees("La feuille indique 52–61, mais les mots font 72–61")
    at_desk.press("Retenir le score recalculé A gagne 72 à 61")
    assert (day.now(game).score, day.now(game).open_findings) == ((72, 61), 0)


def test_retyped_totals_ask_for_their_reason_with_the_cursor_in_it(at_desk):
    day = Day(4).play_by_hand((1, 2, 300, 200), (3, 4))
    game = day.game_of(1)
    at_desk.open("desk:round", 1).type_totals(1, 310, 200)
    expect(at_desk.page.locator("[name=reason]")).to_be_focused()
    with at_desk.page.expect_navigation():
        at_desk.page.keyboard.type("Mal lu\n")
    assert day.now(game).score == (310, 200)


def test_a_word_that_keeps_its_root_is_not_offered_as_its_own_correction(at_desk):
    one_game("end: time\nboard A: JOUE > JOUER\nboard B: BUTS", rules="standard, new-root")
    slips = at_desk.open("desk:referee").texts(".slips button")
    assert slips
    assert not {"JOUE", "JOUER"} & set(slips)


@pytest.mark.parametrize("button", ["L’accepter pour tout le tournoi", "Accepter les mots cochés"])
def test_an_old_tab_cannot_accept_everywhere_a_word_since_struck(at_desk, button):
    day, game = one_game(WITH_A_VERB.replace("BUTS", "ZORG"))
    at_desk.open("desk:referee").page.get_by_label("JOUERA", exact=True).check()
    day.strike(game, "JOUERA")
    at_desk.press(button)
    at_desk.sees("Rien n’a été")
    assert (day.fresh.accepted_words, day.now(game).score) == ([], (34, 41))


def test_an_old_tab_does_not_settle_an_error_that_new_rules_have_found(at_desk):
    day, game = one_game("score: 25-16\nend: time\nboard A: MER\nboard B: BUTS")
    at_desk.open("desk:referee")
    day.change(bag="A14 B4 E19 M5 R10 S7 T9")
    at_desk.press("Maintenir le score signé")
    at_desk.sees("Les anomalies de cette feuille ont changé")
    assert day.now(game).open_findings == 2


def test_a_second_opinion_after_confirmation_reaches_the_desk(at_desk, phone):
    day, game = one_game(table_entry="automatic")
    send_totals(phone.go(f"/r/{Pairing.objects.get().link_code}/"), 400, 200)
    phone.unfold("Envoyer une autre feuille")
    send_totals(phone, 200, 400)
    phone.open("my_table", 2).sees("La table conteste ce résultat")
    at_desk.open("desk:standings").press("1 résultat validé est contesté")
    at_desk.press("Valider cette feuille")
    at_desk.agree("B gagne 400 à 200")
    assert (day.now(game).score, day.now(game).contested) == ((200, 400), False)
