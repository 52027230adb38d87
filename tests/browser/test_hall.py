"""What the hall reads: phones, the projector, the stage and the scoresheets."""

import pytest
from playwright.sync_api import expect

from games.photos import layout
from tests.browser import crowded
from tests.browser.overflow import overflows_of, overflows_on_paper
from tests.day import Day
from tests.finals_day import at_the_final, play, qualified
from tests.live_day import WITH_A_JARNAC, LiveDay
from tests.timed_day import with_times_from_nine
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.services.entrants import attendance, entering
from tournaments.services.hall import clock, notices
from tournaments.services.rounds import lifecycle

pytestmark = [pytest.mark.browser, pytest.mark.long]
TRIO = ("Marie-Christine Lemarchand", "Jean-François Charpentier", "Dominique Chevalier")
QUARTET = tuple(
    f"{name} de La Rochefoucauld".upper() for name in ("Marie", "Jean", "Guillaume", "Emmanuelle")
)
ENDLESS = tuple(
    f"{first} {'Wilhelm-Maximilian ' * 5}{first}mann" for first in ("Abel", "Boris", "Cyril", "Denis")
)
IS_WHOLE_AND_IN_ITS_BOX = """names => names.map(name =>
  name.scrollHeight <= name.clientHeight + 2 && name.offsetHeight <= name.parentNode.offsetHeight + 1)"""


def slides(projector):
    """Each slide's words, once it is seen to fit."""
    seen = []
    for _ in range(projector.page.locator(".slide").count()):
        seen += projector.texts(".slide:visible")
        assert overflows_of(projector.page) == []
        projector.page.keyboard.press("Space")
    return seen


def test_the_game_for_third_place_has_its_own_name_and_time(at_desk, phone):
    day = with_times_from_nine(at_the_final(finals_match="aggregate"))
    phone.open("my_table", 3).sees("Petite finale Début · samedi 12:00")
    phone.lacks("manche")
    phone.open("pairings").sees("Finale, manche 1, et petite finale")
    assert overflows_of(phone.page) == []
    tables = slides(at_desk.open("screen"))[0]
    assert ("contre B Finale, manche 1" in tables, "contre D Petite finale" in tables) == (True, True)
    titles = at_desk.open("desk:print", "scoresheets").texts(".scoresheet h2")
    assert titles == ["Finale, manche 1 · Table 1", "Petite finale · Table 2"]
    phone.open("my_table", 3)
    day.finish_round()
    phone.sees("Victoire")
    phone.lacks("samedi")


def test_the_phone_and_the_projector_give_the_time_of_the_published_round(visitor, phone):
    day = with_times_from_nine(Day(4, planned_rounds=2))
    day.open_round()
    phone.open("my_table", 1).sees("Début · samedi 09:00")
    phone.lacks("10:00")
    assert "Début samedi 09:00" in slides(visitor().open("screen"))[0]
    day.finish_round()
    phone.sees("Prochaine ronde\xa0: samedi 10:00")


def test_the_projector_says_what_is_missing_and_sends_nobody_to_a_forfeited_table(visitor):
    day = with_times_from_nine(Day(6, planned_rounds=3, name="Championnat de Charente-Maritime par équipes"))
    day.play_by_hand((1, 2, 300, 200), (3, 4, 300, 200), (5, 6))
    forfeited, played, _playing = day.open_round(despite_missing=True)
    day.forfeit(forfeited, forfeited.first.number)
    day.score(played, 300, 200)
    day.do(clock.start_clock)
    tables, standings, missing = slides(visitor().open("screen"))
    assert (f"{forfeited.first} Forfait" in tables, " 1 contre" in tables) == (True, False)
    assert standings.startswith("Classement provisoire")
    assert "2 résultats manquants" in standings
    assert "3 E – F Ronde 1" in missing


def test_a_live_final_keeps_the_clock_and_every_announcement_on_the_projector(visitor):
    day = qualified(4, 2)
    LiveDay(day, day.open_round()[0]).type(WITH_A_JARNAC)
    day.do(clock.start_clock)
    for text in (crowded.ANNOUNCEMENT, "Le bar est ouvert."):
        day.do(notices.announce, text)
    projector = visitor()
    projector.page.clock.install()
    projector.open("screen")
    expect(projector.page.locator(".live-heading .clock")).to_contain_text("Temps restant")
    seen = set()
    for _ in range(2):
        seen |= {*projector.texts(".stage-notices p:visible")}
        assert overflows_of(projector.page) == []
        assert projector.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        projector.page.clock.fast_forward(12_000)
    assert seen == {crowded.ANNOUNCEMENT, "Le bar est ouvert."}


@pytest.mark.parametrize("key", ["scoresheets", "compact-sheets"])
def test_a_scoresheet_names_every_player_of_a_team(at_desk, key):
    day = Day()
    for names in (TRIO, QUARTET, ENDLESS, ("W" * 120,)):
        day.do(entering.enter_entrant, NewEntrant(tuple(map(NewPlayer, names))))
    day.play_by_hand((1, 2), (3, 4))
    trio, quartet, endless, _wide = at_desk.open("desk:print", key).texts(".owner span")
    assert (trio, quartet.upper()) == (" & ".join(TRIO), " & ".join(QUARTET))
    for shown, name in zip(endless.split(" & "), ENDLESS, strict=True):
        assert (shown[:8], "…" in shown, shown[-8:]) == (name[:8], True, name[-8:])
    overflows_on_paper(at_desk.page)
    at_desk.page.emulate_media(media="print")
    assert at_desk.page.locator(".owner span").evaluate_all(IS_WHOLE_AND_IN_ITS_BOX) == [True] * 4


@pytest.mark.parametrize(("rules", "lines"), [("standard", 8), ("seven-lines", 7)])
def test_a_scoresheet_has_the_rows_of_its_rules_and_marks_the_spare_ones(at_desk, rules, lines):
    Day(2, rules=rules).open_round()
    at_desk.open("desk:print", "compact-sheets")
    assert at_desk.page.locator(".grid").first.locator(".tick").count() == lines
    assert overflows_on_paper(at_desk.page) == []
    at_desk.open("desk:print", "scoresheets").sees(f"{lines} mots au plus")
    sheet, mark = (at_desk.page.locator(one).first.bounding_box() for one in (".ruling", ".spare"))
    edges = [(edge - sheet["y"]) * 210 / sheet["height"] for edge in (mark["y"], mark["y"] + mark["height"])]
    assert edges == pytest.approx([layout.row_area("A", lines).top, layout.BOARDS["A"].bottom], abs=0.5)
    assert overflows_on_paper(at_desk.page) == []


def test_lowering_the_rounds_under_a_draft_leads_to_the_prizes(at_desk):
    Day(4, planned_rounds=2).play().do(lifecycle.pair_round)
    at_desk.open("desk:settings").fill("Nombre de rondes", "1")
    at_desk.press("Enregistrer")
    at_desk.agree("le brouillon est supprimé")
    at_desk.press("Remettre les prix")


def test_one_button_records_the_forfeits_of_a_finalist(at_desk):
    day = play(qualified(4, 2, finals_match="best-of-three"), 1)
    day.do(attendance.set_withdrawn, 1)
    at_desk.open("desk:rounds").press("Enregistrer les forfaits")
    at_desk.open("standings").sees("Classement final")
    assert len(day.state.published) == 4
