import logging

import pytest

from tests.built_once import built_once
from tests.day import Day, numbers
from tests.routes import PUBLIC_PAGES
from tournaments.models import Pairing
from tournaments.services.results import recording
from tournaments.services.rounds import repairs
from tournaments.services.setup import tournament_settings

pytestmark = pytest.mark.django_db
TOTALS = {"action": "send", "first_score": 300, "second_score": 250}


@pytest.fixture
@built_once
def day():
    day = Day(4)
    day.open_round()
    day.pairing = Pairing.objects.get(table=1)
    day.link = f"/r/{day.pairing.link_code}/"
    return day


def test_a_code_changes_no_result_once_its_game_is_confirmed(client, day):
    day.score(day.tables()[0], 100, 200)
    assert "Disputed" in client.post(day.link, TOTALS, follow=True).text
    game = day.tables()[0]
    assert (game.is_confirmed, game.first_score, game.contested) == (True, 100, True)


def test_a_code_dies_when_its_table_is_paired_again_or_the_day_goes_to_paper(client, day):
    other = Pairing.objects.get(table=2)
    day.do(repairs.free_tables, 1, [1])
    day.do(repairs.seat_the_rest, 1)
    assert client.post(day.link, TOTALS).status_code == 404
    day.do(tournament_settings.change_settings, table_entry="paper")
    assert client.post(f"/r/{other.link_code}/", TOTALS).status_code == 404


def test_a_sheet_typed_before_the_starter_changed_goes_to_the_right_names(client, day):
    game = day.tables()[0]
    day.do(recording.fix_starter, game.id)
    client.post(day.link, TOTALS | {"sides": "{},{}".format(*numbers(game))})
    assert (day.tables()[0].first.number, day.tables()[0].first_score) == (game.second.number, 250)


def test_a_refused_sheet_keeps_what_was_typed(client, day):
    page = client.post(day.link, TOTALS | {"first_score": "3OO", "A1": "TRA CE", "B1": "BUTS"}).text
    for kept in ('value="3OO"', 'value="BUTS"', "has a space inside", "from 0 to 999"):
        assert kept in page


def test_wrong_codes_are_throttled_without_stopping_qr_codes_or_other_phones(client, day):
    statuses = [client.post("/r/", {"code": f"AAAA{n:04}"}).status_code for n in range(31)]
    assert statuses == [200] * 30 + [429]
    assert client.post("/r/", {"code": day.pairing.printed_code}).status_code == 429
    assert client.get(day.link).status_code == 200
    assert client.post("/r/", {"code": day.pairing.printed_code}, REMOTE_ADDR="127.0.0.2").url == day.link


def test_a_code_is_on_no_public_page_and_in_no_log(client, day, caplog):
    caplog.set_level(logging.INFO)
    client.post(day.link, TOTALS)
    client.get(f"{day.link}mistyped")
    client.get(f"/R{day.pairing.typed_code}")
    shown = [
        client.get(f"/t/open/{path}").text
        for path in [*PUBLIC_PAGES, "export/pairings.csv", f"games/{day.pairing.pk}/"]
    ]
    shown += [client.get("/api/v1/tournaments/open/rounds/1/games/").text, caplog.text]
    assert "/r/<code>/" in caplog.text
    for code in (day.pairing.link_code, day.pairing.typed_code, day.pairing.printed_code):
        assert code not in "".join(shown)


@pytest.mark.parametrize("is_public", [True, False])
def test_a_table_s_form_judges_words_only_where_the_players_judge_would(client, day, is_public):
    day.change(judge_is_public=is_public)
    page = client.post(day.link, {"action": "check", "end": "time", "A1": "MAISOM", "B1": "MER"})
    assert ("MAISOM is not in" in page.text, "MAISON" in page.text) == (is_public, False)
