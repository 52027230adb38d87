"""Merging two entrants loses nothing and asks before it reaches further. A substitute moves no club."""

from decimal import Decimal

import pytest

from seasons.services import events, starting_ratings
from tests.built_once import built_once
from tests.day import Day, command, exported, refused
from tests.pages.desk import asked
from tests.tournament_file.laptops import another_laptop, opened, saved
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import AvoidedPair, Person
from tournaments.services.entrants import attendance, editing, fees, merging
from tournaments.transfer.exports.private_list import private_tables

pytestmark = pytest.mark.django_db


@built_once
def doubled():
    earlier, day = Day(slug="earlier"), Day()
    earlier.enter("Odile Lenoir")
    day.enter("Odile Marchais")
    day.enter("Odile Lenoir")
    return earlier, day


@pytest.mark.parametrize(("answer", "name"), [("Yes, go on", "Odile Marchais"), ("leave", "Odile Lenoir")])
def test_it_asks_before_merging_their_people_elsewhere(desk, answer, name):
    earlier, day = doubled()
    page = desk.post("merge", 1, other=2)
    assert asked(page) == ["Odile Lenoir will become Odile Marchais in other tournaments too: Earlier."]
    assert not asked(desk.click(page, answer))
    assert ([*day.state.entrants], earlier.state.entrants[1].name) == ([1], name)
    assert earlier.fresh.festival.log.filter(code="entry.people-merged").exists() == (answer != "leave")


def test_it_asks_before_renaming_someone_in_a_list_of_ratings(desk):
    day = Day()
    day.enter("Odile Marchais")
    day.enter("Odile Lenoir")
    season = events.start_season(day.actor, day.fresh, "Circuit")
    starting_ratings.import_list(day.actor, season, [NewEntrant((NewPlayer("Odile Lenoir", rating=1700),))])
    page = desk.post("merge", 1, other=2)
    assert asked(page) == ["Odile Lenoir will be called Odile Marchais in the list of ratings too."]
    desk.click(page, "leave")
    assert ([*day.state.entrants], Person.objects.get(surname="Lenoir").merged_into) == ([1], None)


def test_with_nobody_to_ask_their_people_stay_apart():
    earlier, day = doubled()
    day.do(merging.merge, 1, 2)
    assert ([*day.state.entrants], earlier.state.entrants[1].name) == ([1], "Odile Lenoir")


def test_the_doubles_arrangements_payment_and_note_are_kept(desk):
    day = Day(4, planned_rounds=4)
    for number, round_number, kind in ((4, 2, "absent"), (4, 3, "absent"), (3, 3, "bye")):
        day.do(attendance.sit_out, number, round_number, kind)
    for other in (1, 3):
        day.do(attendance.keep_apart, 4, other)
    day.do(fees.add_payment, 4, Decimal(12))
    day.do(editing.edit_details, 4, note="Vegetarian")
    day.do(editing.edit_details, 3, note="Comes by train")
    desk.agree(desk.post("merge", 3, other=4))
    kept = day.fresh.entrants.get(number=3)
    assert [*kept.sit_outs.values_list("round_number", "kind")] == [(2, "absent"), (3, "bye")]
    assert [*AvoidedPair.objects.values_list("entrant__number", "other__number")] == [(1, 3)]
    assert (kept.ledger[0].amount, kept.note) == (12, "Comes by train Vegetarian")


def test_notes_that_do_not_fit_together_are_not_cut():
    day = Day(2)
    for number in (1, 2):
        day.do(editing.edit_details, number, note=str(number) * 200)
    with refused("limit", "Shorten"):
        day.do(merging.merge, 1, 2)


def test_an_excused_round_outweighs_the_other_selfs_forfeit():
    day = Day(3, planned_rounds=2)
    day.do(attendance.sit_out, 3, 1, "absent")
    day.forfeit(day.open_round()[0], 2)
    day.do(merging.merge, 2, 3)
    assert day.totals() == {1: (1, 50), 2: (0, 0)}


@pytest.mark.parametrize("bye_worth", ["nothing", "draw", "win"])
def test_an_opponents_forfeit_win_stays_one_in_pages_and_files(desk, bye_worth, tmp_path):
    settings = {"planned_rounds": 1, "bye_worth": bye_worth, "bye_spread": 10, "forfeit_spread": 80}
    day = Day(4, **settings).play_by_hand((1, 2, 300, 200), (3, 4))
    day.forfeit(day.game_of(4), 4)
    desk.agree(desk.post("merge", 1, other=4))
    totals = day.totals()
    assert (totals[3], day.byes(1)) == ((1, 80), [])
    assert "Win by forfeit" in desk.client.get("/t/open/players/3/").text
    (results := tmp_path / "results.csv").write_text(command("export", "open", "results"))
    file = saved(day)
    with another_laptop():
        assert opened(file).totals() == totals
    again = Day(slug="again", **settings)
    command("import_results", "again", results, "--add-players")
    assert sorted(again.totals().values()) == sorted(totals.values())


def test_after_a_substitution_the_entrant_has_one_club_everywhere(desk):
    day = Day(planned_rounds=3)
    day.enter("Marie Dupont", club="Angoulême")
    day.enter("Luc Blanc")
    day.play().do(
        editing.substitute, 1, day.state.entrants[1].players[0].id, NewPlayer("Anne Roux", "Biarritz"), 2
    )
    assert [exported("open", table)[0]["club"] for table in ("standings", "players")] == ["Angoulême"] * 2
    pages = [desk.client.get(f"/t/open/{path}") for path in ("", "standings/", "players/1/")]
    pages += [desk.open("players")]
    pages += [desk.client.get("/api/v1/tournaments/open/entrants/")]
    assert [("Angoulême" in one.text, "Biarritz" in one.text) for one in pages] == [(True, False)] * 5
    assert [row[2] for row in private_tables(day.state)[0].rows] == ["", "Angoulême"]


@pytest.mark.parametrize(("answer", "name"), [("Yes, go on", "André Roy"), ("leave", "Dédé Roy")])
def test_it_asks_before_making_one_of_two_who_look_different(desk, answer, name):
    day = Day()
    day.enter("André Roy")
    day.enter("Dédé Roy")
    page = desk.post("merge", 1, other=2)
    assert asked(page)[0].startswith("Dédé Roy and André Roy look like two people.")
    assert not asked(desk.click(page, answer))
    (later := Day(slug="later")).enter("Dédé Roy")
    assert ([*day.state.entrants], later.state.entrants[1].name) == ([1], name)
