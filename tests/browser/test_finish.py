"""Finals, ties and prizes, and a tournament that is not finished until it is."""

import pytest

from tests.day import Day, exported, numbers
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.services.entrants import attendance, editing
from tournaments.services.rounds import repairs
from tournaments.services.setup import prizes

pytestmark = [pytest.mark.browser, pytest.mark.long]


def qualified(**settings):
    """A, B, C and D qualify in that order."""
    return Day(4, format="round-robin", finalists=4, **settings).play(3)


def test_the_final_places_lead_every_page(at_desk, phone):
    day = qualified()
    for number in (1, 4):
        day.do(editing.edit_entrant, number, NewEntrant((NewPlayer(chr(64 + number), category="Junior"),)))
    for _ in range(2):
        for game in day.open_round():
            day.win(game, max(numbers(game)))
    for route, *arguments in (
        ("desk:standings",),
        ("standings",),
        ("desk:print", "standings"),
        ("desk:print", "booklet"),
    ):
        at_desk.open(route, *arguments).sees("Classement des qualifications")
        assert at_desk.texts(".final-ranking tbody th") == ["D", "C", "A", "B"]
    assert at_desk.open("desk:print", "cards").texts("h2") == ["D", "C", "A", "B"]
    assert phone.open("standings", query="?category=Junior").texts("table >> nth=0 >> tbody th") == ["D", "A"]
    phone.open("my_table", 4).sees("Place finale 1")
    assert at_desk.open("screen").texts(".slide:visible .holder b") == ["D", "C", "A"]
    at_desk.page.keyboard.press("Space")
    assert at_desk.texts(".slide:visible .who") == ["D", "C", "A", "B"]
    at_desk.open("desk:export").press("Publier sur le site du club")
    at_desk.press("Le classement à coller dans un site")
    pasted = at_desk.page.locator("#pasted").input_value()
    assert pasted.index("Classement final") < pasted.index("Classement des qualifications")


def test_a_knockout_game_that_nobody_won_says_who_goes_through(at_desk, phone):
    day = qualified()
    drawn, forfeited = day.open_round()
    at_desk.open("desk:round", 4).type_totals(drawn.table, 300, 300)
    at_desk.sees("Partie nulle\xa0: elle revient à A")
    at_desk.open("desk:game", forfeited.id).page.get_by_label("Double forfait").check()
    at_desk.press("Déclarer")
    at_desk.agree("Double forfait\xa0: la partie revient à B")
    phone.open("standings").sees("Double forfait\xa0: la partie revient à B")
    phone.open("my_table", 4).sees("elle revient à A")


def test_a_tie_settled_at_the_cut_stays_settled(at_desk):
    day = Day(12, planned_rounds=1, finalists=4)
    day.play_by_hand(*((seed, seed + 6, 400 - 10 * min(seed, 4), 200) for seed in range(1, 7)))
    at_desk.open("desk:rounds").press("Apparier la phase finale")
    at_desk.sees("D · en phase finale E · hors phase finale F · hors phase finale")
    at_desk.unfold("Modifier")
    at_desk.page.locator("#one").select_option(label="D")
    at_desk.page.locator("#other").select_option(label="F")
    at_desk.press("Échanger")
    at_desk.unfold("Modifier")
    at_desk.press("Verrouiller")
    at_desk.open("desk:entrant", 12).fill("Club", "Cognac")
    at_desk.press("Enregistrer")
    at_desk.tab("Rondes")
    at_desk.press("Le garder tel quel")
    at_desk.press("Publier les demi-finales")
    assert (day.state.current.qualifiers, day.tables()[0].locked) == ([1, 2, 3, 6], True)

    at_desk.open("desk:game", day.game_of(2, 1).id).page.locator("[name=first_score]").fill("210")
    at_desk.fill("Motif, si le résultat change", "Mal lu")
    at_desk.press("Enregistrer")
    at_desk.agree("En sort\xa0: B", "La phase finale est publiée")
    at_desk.open("desk:standings").sees("appariée avec B, que le classement actuel ne qualifierait pas")


def test_freed_tables_hold_up_the_next_round_and_the_prizes(at_desk):
    day = Day(6, planned_rounds=1)
    day.open_round()
    day.do(repairs.free_tables, 1, [2, 3])
    day.finish_round()
    at_desk.open("desk:prizes").sees("Provisoire\xa0: Sans partie à la ronde 1\xa0: B, C, E et F")
    at_desk.lacks("Remettre les prix")
    at_desk.open("desk:print", "certificates")
    assert at_desk.texts(".stamp") == ["PROVISOIRE"] * len(at_desk.texts(".certificate"))
    assert "Sans partie" in at_desk.open("desk:export").page.locator("#press").input_value()
    at_desk.press("Les noter absents")
    at_desk.press("Remettre les prix")
    at_desk.lacks("Provisoire")


def with_a_rematch():
    day = Day(4, format="round-robin").play(2)
    return day.play_by_hand(*((*numbers(game), 300, 250) for game in day.tables(1)))


def with_an_excuse():
    day = Day(4, format="round-robin")
    day.do(attendance.sit_out, 1, 2, "absent")
    return day.play(3)


@pytest.mark.parametrize(
    "played", [with_a_rematch, with_an_excuse, lambda: Day(5, format="round-robin", planned_rounds=4).play(4)]
)
def test_a_round_robin_is_not_over_until_everyone_has_met(at_desk, played):
    day = played()
    at_desk.open("desk:prizes").sees("pas eu lieu")
    at_desk.press("Apparier une ronde de plus")
    at_desk.press("Publier la ronde")
    day.finish_round()
    at_desk.open("desk:standings").press("Remettre les prix")
    size = len(day.state.active)
    assert (
        len({frozenset(numbers(game)) for game in day.state.games if game.is_played})
        == size * (size - 1) // 2
    )


def test_a_prize_for_words_waits_for_the_sheets_unless_the_organiser_closes(at_desk):
    day = Day(4, planned_rounds=1).play()
    day.do(prizes.add_prize, kind="jarnacs")
    at_desk.open("desk:prizes").sees("il reste 2 feuilles à saisir")
    at_desk.press("Terminer en l’état")
    at_desk.agree("il reste 2 feuilles à saisir")
    at_desk.sees("Tournoi clos sans que ceci soit réglé")


def test_a_forfeit_decides_a_tie_between_its_two_entrants(phone):
    day = Day(4, format="round-robin").play_by_hand((1, 2), (3, 4, 300, 100))
    day.forfeit(day.game_of(1), 1)
    day.play_by_hand((1, 3, 400, 350), (2, 4, 200, 250)).play_by_hand((1, 4, 400, 350), (2, 3, 250, 200))
    assert day.totals()[1] == day.totals()[2]
    first, second = (name for name in phone.open("standings").texts("tbody th") if name[0] in "AB")
    assert (first, second) == ("B Départage · Confrontation directe", "A")


def test_a_reward_is_edited_and_tied_winners_get_one_certificate_each(at_desk):
    Day(4, planned_rounds=1).play_by_hand((1, 3, 300, 250), (2, 4, 300, 250))
    at_desk.open("desk:prizes").press("Modifier les prix")
    at_desk.fill("Récompense · 2e place", "Un livre")
    at_desk.fill("Récompense · 1re place", "Une coupe")
    at_desk.page.keyboard.press("Enter")
    at_desk.sees("C’est enregistré")
    assert at_desk.page.get_by_label("Récompense · 2e place").input_value() == "Un livre"
    at_desk.press("Ajouter")
    at_desk.sees("est déjà dans la liste")
    assert exported("open", "prizes")[0]["reward"] == "Une coupe"
    at_desk.open("desk:print", "certificates")
    awarded = list(zip(at_desk.texts(".laureate"), at_desk.texts(".certificate h2"), strict=True))
    assert awarded == [
        *((name, "1re place ex æquo") for name in "AB"),
        *((name, "3e place ex æquo") for name in "CD"),
    ]
