"""Results that meet an earlier ruling, a table's dispute, or a change made from another desk."""

import pytest

from games.engine import Sheet
from tests.built_once import built_once
from tests.day import WITH_A_VERB, Day
from tests.pages.desk import alerts, asked, words
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Pairing, Person
from tournaments.selectors.results import findings
from tournaments.services.entrants import entering
from tournaments.services.people import privacy
from tournaments.services.results import recording, rulings, submissions
from tournaments.services.results.claims import Claim


@pytest.fixture
@built_once
def day(db):
    return Day(2, planned_rounds=3, table_entry="automatic").play_by_hand((1, 2))


@pytest.fixture
def game(day):
    return day.tables()[0]


def send(day, game, *totals):
    day.do(submissions.send_result, game.id, Claim(sheet=Sheet(score=totals)))


@pytest.mark.parametrize(
    ("button", "typed"),
    [("Save", {"A1": "MAISON", "B1": "MER", "end": "time"}), ("Record", {"unplayed-kind": "second-forfeit"})],
)
def test_a_form_drawn_again_keeps_its_winner_though_the_starter_has_changed(desk, day, game, button, typed):
    page = desk.open("game", game.id)
    day.do(recording.fix_starter, game.id)
    page = desk.click(page, button, **typed)
    assert "Someone else" in words(page.text)
    desk.click(page, button)
    assert (day.now(game).first.name, day.now(game).winner.name) == ("B", "A")


def test_quick_totals_stay_with_their_owners_though_the_starter_has_changed(desk, day, game):
    day.do(recording.fix_starter, game.id)
    typed = {"table": 1, "first_score": 400, "second_score": 200, "sides": "1,2"}
    page = desk.post("enter_totals", 1, version=game.version, **typed)
    assert alerts(page)
    desk.click(page, "Save")
    assert day.now(game).winner.name == "A"


def test_a_phone_drawn_again_names_its_fields_as_it_first_did(client, day, game):
    day.do(recording.fix_starter, game.id)
    typed = {"action": "send", "first_score": 400, "sides": "1,2"}
    form = client.post(f"/r/{Pairing.objects.get().link_code}/", typed).context["form"]
    assert (form["first_score"].label, str(form.sides)) == ("A", "1,2")


def test_totals_from_a_dispute_keep_the_words_and_their_finding(desk, day, game):
    day.type_sheet(game, WITH_A_VERB)
    send(day, game, 145, 141)
    desk.click(desk.open("game", game.id), "Confirm this sheet")
    assert day.now(game).score == (145, 141)
    assert "JOUERA" in [query.word for query in findings.case_of(day.state, day.now(game)).queries]


def test_confirming_a_dispute_says_first_what_a_ruling_makes_of_it(desk, day, game):
    day.type_sheet(game, WITH_A_VERB)
    day.strike(game, "JOUERA")
    send(day, game, 50, 41)
    page = desk.click(desk.open("game", game.id), "Confirm this sheet")
    assert asked(page)[0].startswith("This game has a ruling, so 50–41 will count as 39–41.")


@pytest.mark.parametrize("enter", [Day.score, send])
@pytest.mark.parametrize("totals", [(45, 41), (34, 41)])
def test_the_same_totals_after_a_clearing_bring_back_the_words_and_the_ruling(day, game, enter, totals):
    day.type_sheet(game, WITH_A_VERB)
    day.strike(game, "JOUERA")
    day.do(recording.clear_result, game.id)
    enter(day, game, *totals)
    assert (day.now(game).score, day.now(game).has_words, findings.queue(day.state)) == ((34, 41), True, [])


def test_other_totals_after_a_clearing_are_told_and_go_to_the_referee(desk, day, game):
    day.type_sheet(game, "score: 25-16\nend: time\nboard A: MER\nboard B: BUTS")
    day.do(rulings.make_ruling, game.id, "take-recomputed")
    day.do(recording.clear_result, game.id)
    page = desk.post("enter_totals", 1, table=1, first_score=400, second_score=200)
    assert "400–200 will count as 384–200" in asked(page)[0]
    send(day, game, 400, 200)
    assert (day.now(game).is_confirmed, day.do(submissions.confirm_clean)) == (False, 0)
    day.do(submissions.confirm_result, game.id)
    day.do(rulings.review_rulings, game.id)
    assert day.now(game).score == (400, 200)


def test_a_team_s_outdated_ruling_is_reviewed_and_anonymising_leaves_no_name_in_it(desk):
    day = Day(planned_rounds=1)
    for names in (("Odile", "Gérard"), ("Monique", "Karim")):
        day.do(entering.enter_entrant, NewEntrant(tuple(map(NewPlayer, names))))
    (game,) = day.play_by_hand((1, 2)).tables()
    day.type_sheet(game, WITH_A_VERB)
    day.strike(game, "JOUERA", reason="Odile agrees")
    day.change(rules="standard")
    assert "Odile" in words(desk.open("referee").text)
    privacy.anonymise(day.actor, day.fresh.festival, Person.objects.get(name="Odile").pk)
    pages = [desk.open(route) for route in ("referee", "prizes", "log", "export")]
    assert not any("Odile" in page.text for page in pages)
    desk.click(pages[0], "Update the score")
    assert day.now(game).score == (45, 41)
