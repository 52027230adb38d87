"""A club's prize, and the question that comes before a prize changes hands."""

import pytest

from tests.day import LATE_JARNAC, Day, exported, refused
from tests.pages.desk import asked, words
from tests.prize_days import during_the_final, with_clubs
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.selectors.ranks.podium import podium
from tournaments.services.entrants import editing, entering
from tournaments.services.setup import prizes
from tournaments.stage.selectors.ceremony import ceremony_slides
from tournaments.stage.services import screens
from tournaments.transfer.exports.for_people import table_for_people
from tournaments.transfer.exports.summaries import tournament_summary
from tournaments.wording.press import press_text

pytestmark = pytest.mark.django_db


def club_prizes():
    return [
        (row["player"], row["club"], row["tied_for"])
        for row in exported("open", "prizes")
        if "club" in row["prize"]
    ]


@pytest.mark.parametrize("one_prize_each", [True, False])
def test_a_club_has_its_prize_its_certificate_and_its_slide(desk, client, one_prize_each):
    day = with_clubs(one_prize_each=one_prize_each)
    assert club_prizes() == [("", "Royan", "")]
    assert "Best club awarded to Royan Anne, Zoé" in words(desk.open("print", "certificates").text)
    assert "Best club The shield Royan" in words(client.get("/t/open/records/").text)
    step = [slide.kind for slide in ceremony_slides(day.state)].index("podium") - 1
    day.do(screens.show_ceremony_step, step)
    assert "Best club Royan Anne, Zoé The shield" in words(client.get("/t/open/stage/").text)
    slides = client.get("/api/v1/tournaments/open/ceremony/").json()["slides"]
    assert slides[step] == {"kind": "prize", "winners": [], "clubs": ["Royan"]}


@pytest.mark.parametrize(
    ("kind", "title", "value"), [("best-game", "Best game", 97), ("jarnacs", "Most Jarnacs", 1)]
)
def test_a_record_names_who_set_it_and_not_their_substitute(desk, client, kind, title, value):
    day = Day(2, planned_rounds=2).play_by_hand((1, 2))
    day.do(prizes.add_prize, kind=kind)
    day.type_sheet(day.game_of(1), LATE_JARNAC)
    day.do(editing.substitute, 1, day.state.entrants[1].players[0].id, NewPlayer("Zoé"), 2)
    day.play_by_hand((1, 2, 90, 80))
    assert f"{title} ({value}) awarded to A " in words(desk.open("print", "certificates").text)
    assert f"{title} 1 A {value}" in words(client.get("/t/open/records/").text)
    assert f"{title}: A, with {value}." in press_text(day.state)
    assert [row["player"] for row in exported("open", "prizes") if row["prize"] == title] == ["A"]
    listed = client.get("/api/v1/tournaments/open/records/").json()["results"]
    assert next(one["player"] for one in listed if one["kind"] == kind) == "A"
    given = (one for one in ceremony_slides(day.state) if one.awards and one.awards[0].prize.kind == kind)
    assert [str(*one.winners) for one in given] == ["A"]
    assert "From round 2, Zoé replaces A." in words(desk.open("print", "cards").text)


def test_clubs_that_are_level_share_the_prize():
    with_clubs(second_score=150)
    assert club_prizes() == [("", "Pons", "Best club"), ("", "Royan", "Best club")]


def test_a_clubs_prize_has_no_category():
    with refused("invalid", "no category"):
        Day().do(prizes.add_prize, kind="club", category="Junior")


def correction(desk, day, game, first, second):
    given = {"first_score": first, "second_score": second, "reason": "Misread", "end": "complete"}
    return desk.click(desk.open("game", game.id), "Save", **given)


def test_a_correction_says_that_the_clubs_prize_moves(desk):
    day = with_clubs()
    assert "Best club: Pons, in place of Royan." in asked(correction(desk, day, day.game_of(3), 250, 100))


def test_a_qualifying_game_corrected_during_the_finals_says_that_the_best_game_moves(desk):
    day = during_the_final()
    assert asked(correction(desk, day, day.game_of(3, 1), 390, 310)) == ["Best game: C, in place of A."]


def test_playing_the_final_asks_nothing_though_it_moves_prizes(desk):
    day = during_the_final()
    day.change(one_prize_each=True)
    assert not asked(
        correction(desk, day, day.game_of(1), *sorted((100, 200), reverse=day.game_of(1).first.number == 3))
    )
    assert exported("open", "prizes")[0]["player"] == "C"


def test_removing_a_prize_asks_first_only_once_it_is_won(desk):
    day = during_the_final()
    first, best_game = (day.tournament.prizes.get(kind=kind, place=1).pk for kind in ("place", "best-game"))
    assert asked(desk.post("remove_prize", best_game)) == ["Best game is removed, though it was won by A."]
    desk.press("remove_prize", first)
    assert not day.tournament.prizes.filter(pk=first).exists()


def test_reordering_the_prizes_says_whose_they_become_and_declining_leaves_the_list_alone(desk):
    day = Day(4, planned_rounds=1, one_prize_each=True)
    day.tournament.prizes.exclude(kind="place", place=1).delete()
    day.do(prizes.add_prize, kind="best-game")
    day.play_by_hand((1, 2, 300, 200), (3, 4, 290, 210))
    question = desk.post("raise_prize", day.tournament.prizes.get(kind="best-game").pk)
    assert asked(question) == ["1st place: C, in place of A.", "Best game: A, in place of C."]
    assert [one.winners[0].name for one in desk.open("prizes").context["awards"]] == ["A", "C"]


@pytest.mark.parametrize("no_club", ["-", "?", "Sans club", "INDÉPENDANT"])
def test_those_who_have_no_club_do_not_win_the_clubs_prize(no_club):
    day = Day(planned_rounds=1)
    for name, club in (("Anne", ""), ("Paul", "Pons"), ("Rémi", no_club), ("Zoé", no_club)):
        day.enter(name, club=club)
    day.do(prizes.add_prize, kind="club")
    day.play_by_hand((1, 2, 300, 200), (3, 4, 250, 200))
    assert club_prizes() == [("", "Pons", "")]


@pytest.mark.parametrize(
    ("clubs", "winner"),
    [(("Royan", "Pons"), "Pons"), (("Royan", ""), "Royan"), (("St-Malo", "Saint Malo"), "Saint Malo")],
)
def test_a_team_counts_for_a_club_only_if_it_has_a_single_one(clubs, winner):
    day = Day(planned_rounds=1)
    for names, own in ((("Anne", "Paul"), clubs), (("Rémi", "Zoé"), ("Pons", "Pons"))):
        players = tuple(NewPlayer(name, club=club) for name, club in zip(names, own, strict=True))
        day.do(entering.enter_entrant, NewEntrant(players))
    day.do(prizes.add_prize, kind="club")
    day.play_by_hand((1, 2, 300, 200))
    assert club_prizes() == [("", winner, "")]


def substitute(day, number, name, from_round):
    day.do(editing.substitute, number, day.state.entrants[number].players[0].id, NewPlayer(name), from_round)


def test_the_press_text_counts_each_person_who_played_once():
    day = Day(2, planned_rounds=4).play()
    substitute(day, 1, "Sue", 2)
    assert "2 players played" in press_text(day.state)
    day.play()
    substitute(day, 1, "A", 3)
    assert "3 players played" in press_text(day.play().state)


def test_a_place_is_not_awarded_to_a_substitute_who_never_played(client):
    day = Day(4, planned_rounds=3).play(2)
    substitute(day, 1, "Sue", 3)
    substitute(day, 2, "Tom", 2)
    day.change(planned_rounds=2)
    [first, *_others] = podium(day.state)
    assert [one.name for one in (*first.entrants, *first.awards[0].certified)] == ["A", "A"]
    assert "Tom" in press_text(day.state)
    assert {row["surname"] for row in exported("open", "federation")} == {"A", "Tom", "C", "D"}
    assert "Sue" not in press_text(day.state)
    assert {row["player"] for row in exported("open", "final-places")} == {"A", "Tom", "C", "D"}
    assert "Sue" not in repr([tournament_summary(day.state), table_for_people(day.state, "final-places")])
    kept = client.get("/t/open/players/1/keep/", headers={"Accept-Language": "en"}).text
    assert "Final ranking" in kept.partition('<section class="participation">')[2]


def test_the_press_text_counts_the_rounds_that_were_played_apart_from_the_finals():
    day = Day(4, planned_rounds=2, finalists=2).play()
    day.open_round()
    assert "2 games of Jarnac in 1 round." in press_text(day.state)
    day.finish_round()
    assert "5 games of Jarnac in 2 rounds and the finals." in press_text(day.play().state)
