"""« Garder mes parties »: what the file holds, and what it must not."""

import re

import pytest

from tests.day import WITH_A_VERB, Day
from tests.pages.phone import Phone, text_of
from tests.seasons.club import person
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Entrant, Person, Result
from tournaments.services.entrants import editing, entering

pytestmark = pytest.mark.django_db


def kept(number, slug="open"):
    return Phone().day(f"/t/{slug}/players/{number}/keep/")


def test_the_file_stands_alone_and_holds_nothing_private():
    day = Day(2, planned_rounds=1, venue="<b>Cognac</b>")
    (game,) = day.open_round()
    day.type_sheet(game, WITH_A_VERB)
    day.strike(game, "JOUERA")
    Person.objects.update(email="secret@example.org", phone="0612345678", licence="L98765", birth_year=1951)
    Entrant.objects.update(note="Secret note")
    phone = Phone("fr").choose("open", game.second.number).tap("Garder mes parties")
    page = phone.reply.text
    assert (
        phone.reply["Content-Disposition"] == f'attachment; filename="{game.second.name.lower()}-open.html"'
    )
    assert re.findall(r"(?i)<script|<link|<img|href=|src=|url\(|@import|<b>Cognac", page) == []
    assert re.findall(r"(?i)secret|0612345678|L98765|1951", page) == []
    assert 'aria-label="TRACE, 25"' in page
    assert "Diplôme de participation" in phone.words


def test_a_result_that_awaits_the_desk_is_left_out():
    day = Day(2, planned_rounds=3).play()
    (game,) = day.open_round()
    day.type_sheet(game, WITH_A_VERB)
    Result.objects.filter(pairing=game.id).update(status=Result.Status.SUBMITTED)
    page = Phone().get("/t/open/players/1/keep/").text
    assert "Spread 1 B Win 300–250 +50 J A R N A C" in text_of(page)
    assert "TRACE" not in page


def test_a_place_is_final_only_once_nothing_could_change_it():
    day = Day(2, planned_rounds=1)
    (game,) = day.open_round()
    assert "place" not in kept(1)
    assert "Certificate" not in kept(1)
    day.type_sheet(game, WITH_A_VERB)
    assert "Provisional ranking: 1st place out of 2" in kept(game.first.number)
    assert kept(game.first.number).count("1st place") == 1
    day.strike(game, "JOUERA")
    assert kept(game.first.number).count("Final ranking: 2nd place out of 2") == 2


def test_the_final_decides_the_place_once_its_sheet_is_settled():
    day = Day(2, planned_rounds=1, finalists=2).play()
    (final,) = day.open_round()
    assert "After the qualifying rounds: 1st place" in kept(1)
    day.type_sheet(final, WITH_A_VERB)
    assert "Final ranking" not in kept(1)
    assert "Provisional place" in Phone().day("/t/open/me/1/")
    day.strike(final, "JOUERA")
    assert "Final ranking: 1st place" in kept(final.second.number)


def test_a_shared_final_place_says_so():
    day = Day(4, planned_rounds=1)
    day.play_by_hand((1, 2, 300, 200), (3, 4, 300, 200))
    assert "Final ranking: 1st place out of 4, tied" in kept(3)


def test_a_days_file_has_each_event_and_only_the_players_own_rounds():
    day = Day(2, planned_rounds=2).play()
    pairs = Day(slug="pairs", planned_rounds=1, festival=day.fresh.festival)
    for names, team in (("AX", "Les Carrelets"), ("YZ", "")):
        pairs.do(entering.enter_entrant, NewEntrant(tuple(map(NewPlayer, names)), team))
    pairs.play()
    phone = Phone().choose("open", 1)
    day.do(editing.substitute, 1, person("A"), NewPlayer("Yann Le Goff"), 2)
    day.score(day.open_round()[0], 411, 222)
    single, team = phone.open("/").tap("Keep my games").words.split("Pairs", 1)
    assert "Certificate of participation A took part in Open" in single
    assert [word for word in ("411", "ranking") if word in single] == []
    assert "A Les Carrelets took part in Pairs Final ranking: 1st place out of 2" in team
    assert kept(1).count("Certificate") == kept(1, "pairs").count("Certificate") == 2


def test_a_place_is_out_of_those_who_play_from_the_first_result_to_the_last():
    day = Day(6, planned_rounds=1, finalists=2)
    day.play_by_hand((1, 2, 400, 200), (3, 4), (5, 6))
    assert "Provisional ranking: 1st place out of 6" in kept(1)
    day.win(day.game_of(3), 3)
    day.forfeit(day.game_of(6), 6)
    day.open_round()
    assert "After the qualifying rounds: 1st place out of 5" in kept(1)
    day.finish_round()
    assert "Final ranking: 1st place out of 5" in kept(1)
