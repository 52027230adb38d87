"""Names in a table of results that are a slip away from someone."""

from dataclasses import replace

import pytest

from tests.day import Day, command
from tests.tournament_file.laptops import person
from tournaments.errors import Refusal
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.services.entrants import editing, entering
from tournaments.services.people import directory
from tournaments.services.writing import COMMAND
from tournaments.transfer.imports.result_doubts import Doubts
from tournaments.transfer.imports.result_imports import import_results
from tournaments.transfer.spreadsheets.result_tables import find_results, read_results

pytestmark = pytest.mark.django_db
SLIP = ("1;Odile Marchais;Paul Roy;300-200", "2;Paul Roy;Odile Marchai;250-200")


def imported(day, *lines, **options):
    """Import these rows, and return the remarks."""
    rows = read_results(find_results("\n".join(["Ronde;Joueur 1;Joueur 2;Score", *lines]).encode(), ""))
    import_results(actor := replace(COMMAND, remarks=[]), day.fresh, rows, **options)
    return actor.remarks


def previewed(day, *lines, **options):
    imported(day, *lines, doubts=(doubts := Doubts(takes_the_likelier=True)), dry_run=True, **options)
    return doubts.people_questions


def agreed(day, *lines, **options):
    answers = {question.key: question.answer for question in previewed(day, *lines, **options)}
    assert answers
    return imported(day, *lines, doubts=Doubts(people_answers=answers), **options)


def with_entrants(*names, slug="open"):
    day = Day(slug=slug)
    for name in names:
        day.do(entering.enter_entrant, NewEntrant(tuple(map(NewPlayer, name.split(" & ")))))
    return day


def names(day):
    return sorted(entrant.name for entrant in day.state.entrants.values())


@pytest.mark.parametrize(
    ("entered", "add_players"),
    [(("Odile Marchais", "Paul Roy"), False), (("Odile Marchais", "Paul Roy"), True), ((), True)],
)
def test_a_slip_is_asked_about_and_remembered(entered, add_players):
    day = with_entrants(*entered)
    assert agreed(day, *SLIP, add_players=add_players) == []
    assert (names(day), len(day.state.games)) == (["Odile Marchais", "Paul Roy"], 2)
    assert previewed(day, *SLIP) == []


def test_with_nobody_to_ask_a_slip_is_refused_or_entered_with_a_remark():
    day = with_entrants("Odile Marchais", "Paul Roy")
    with pytest.raises(Refusal, match=r"Row 3: “Odile Marchai” .* may be Odile Marchais"):
        imported(day, *SLIP)
    (remark,) = imported(day, *SLIP, add_players=True)
    assert remark.startswith("Row 3: Odile Marchai counts as someone new")


def test_the_answer_can_be_someone_new():
    day = with_entrants("Odile Marchais", "Paul Roy")
    (question,) = previewed(day, *SLIP)
    assert imported(day, *SLIP, doubts=Doubts(people_answers={question.key: "new"})) == []
    assert names(day) == ["Odile Marchai", "Odile Marchais", "Paul Roy"]


def test_the_commoner_of_two_spellings_names_the_entrant():
    agreed(day := Day(), *SLIP, "3;Odile Marchai;Paul Roy;280-200", add_players=True)
    assert names(day) == ["Odile Marchai", "Paul Roy"]


@pytest.mark.parametrize("is_entered", [False, True])
def test_a_merged_spelling_is_that_person(is_entered):
    home, away = with_entrants("Odile Marchais", slug="home"), with_entrants("Odile Dupont", slug="away")
    directory.merge_people(COMMAND, home.fresh.festival, person(home, 1), person(away, 1))
    day = with_entrants(*["Odile Marchais"] * is_entered)
    assert imported(day, SLIP[0], "2;Paul Roy;Odile Dupont;250-200", add_players=True) == []
    assert names(day) == ["Odile Marchais", "Paul Roy"]


def test_near_names_with_two_games_in_one_round_are_two_people():
    lines = "1;Jean Dupont;Paul Roy;300-200", "1;Jean Dupond;Anne Blanc;310-200"
    assert previewed(Day(), *lines, add_players=True) == []


def test_a_new_player_who_may_be_known_elsewhere_is_asked_about():
    odile, day = person(with_entrants("Odile Marchais", slug="home"), 1), Day()
    agreed(day, "1;Odile Marchai;Paul Roy;300-200", add_players=True)
    assert person(day, 1) == odile


def test_a_slip_in_a_team_is_that_team():
    day = with_entrants("Odile Marchais & Paul Roy", "Anne Blanc & Luc Parti")
    agreed(day, line := "1;Paul Roy & Odile Marchai;Anne Blanc & Luc Parti;300-200")
    assert (len(names(day)), previewed(day, line)) == (2, [])


def test_one_person_cannot_be_in_two_teams():
    with pytest.raises(Refusal, match="Row 2: Paul Roy already plays for"):
        imported(Day(), "1;Anne Blanc & Paul Roy;Luc Parti & Paul Roy;300-200", add_players=True)


def test_a_game_that_counts_for_a_substitute_and_names_the_first_player_is_pointed_out():
    day = with_entrants("Odile Marchais", "Paul Roy").play()
    day.do(editing.substitute, 1, person(day, 1), NewPlayer("Eva Neuve"), 2)
    text = "Ronde;Joueur 1;Joueur 2;Score\n2;Odile Marchais;Paul Roy;300-200\n3;Eva Neuve;Paul Roy;300-200"
    report = import_results(COMMAND, day.fresh, read_results(find_results(text.encode(), "")))
    assert report.warnings == [
        "The file has Odile Marchais where this tournament has Eva Neuve, for whom those games count. "
        "Rounds: 2."
    ]


def test_an_export_with_a_substitute_shows_who_sat_and_says_whose_games_move():
    day = with_entrants("Odile Marchais", "Paul Roy").play()
    day.do(editing.substitute, 1, person(day, 1), NewPlayer("Eva Neuve"), 2)
    rows = read_results(find_results(command("export", day.play().fresh.slug, "results").encode(), ""))
    here = import_results(COMMAND, day.fresh, rows, dry_run=True)
    assert not any(side.is_written_otherwise for line in here.lines for side in line.sides)
    elsewhere = import_results(COMMAND, Day(slug="other").fresh, rows, add_players=True)
    assert (here.warnings, len(elsewhere.warnings)) == ([], 1)
    assert "Odile Marchais where this tournament has Eva Neuve" in elsewhere.warnings[0]


def test_a_question_says_when_its_reasons_speak_of_a_merged_spelling():
    home, away = with_entrants("Odile Marchais", slug="home"), with_entrants("Odile Dupont", slug="away")
    directory.merge_people(COMMAND, home.fresh.festival, person(home, 1), person(away, 1))
    [question] = previewed(home, "1;Odile Dupond;Paul Roy;300-200", add_players=True)
    assert question.sentence == "Odile Dupond may be Odile Marchais: known under a similar name too."
