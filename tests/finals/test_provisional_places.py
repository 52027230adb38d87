import pytest

from tests.day import WITH_A_VERB
from tests.finals_day import qualified

pytestmark = pytest.mark.django_db
PAGES = ["/t/open/standings/", "/t/open/screen/"]


def test_places_are_called_final_only_once_the_referee_cannot_change_them(client, desk):
    def titles():
        pages = [client.get(path, headers={"Accept-Language": "en"}) for path in PAGES]
        pages += [desk.open("print", "standings"), desk.open("standings_block")]
        return {("Provisional places" in page.text, "Final places" in page.text) for page in pages}

    day = qualified(4, 2)
    [final] = day.open_round()
    day.type_sheet(final, WITH_A_VERB)
    assert titles() == {(True, False)}
    day.strike(final, "JOUERA")
    assert titles() == {(False, True)}


def test_a_printed_card_calls_its_place_final_only_once_it_is(desk):
    day = qualified(4, 2)
    [final] = day.open_round()
    day.type_sheet(final, WITH_A_VERB)
    assert "Provisional place <b>1</b>" in desk.open("print", "cards").text
    day.strike(final, "JOUERA")
    assert "Final place <b>1</b>" in desk.open("print", "cards").text
