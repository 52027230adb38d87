"""An entry list's preview that is left open while the site changes."""

import pytest

from tests.day import Day
from tests.pages.desk import alerts, words
from tournaments.identity.entries import NewPlayer
from tournaments.models import Person
from tournaments.services.people import directory

pytestmark = pytest.mark.django_db
LIST = "Nom;E-mail;Tournoi;Statut\nOdile Marchais;old@example.org;Open;\nLuc Blanc;;Open;annulé"


@pytest.fixture(params=["/desk/t/open/players/import/preview/", "/desk/f/open/import/preview/"])
def previewed(desk, request):
    day = Day()
    day.enter("Odile Marchais", email="old@example.org")
    return day, desk.client.post(request.param, {"text": LIST})


def test_a_contact_changed_since_is_shown_before_it_is_replaced(desk, previewed):
    day, preview = previewed
    odile = NewPlayer("Odile Marchais", email="new@example.org")
    day.do(lambda actor, one: directory.edit_person(actor, one.festival, Person.objects.get().pk, odile))
    again = desk.click(preview, "Import")
    assert Person.objects.get().email == "new@example.org"
    assert "new@example.org → old@example.org" in words(again.text)
    assert not alerts(desk.click(again, "Import"))
    assert Person.objects.get().email == "old@example.org"


def test_someone_entered_since_is_not_taken_off_unseen(desk, previewed):
    day, preview = previewed
    day.enter("Luc Blanc")
    assert "not those that you saw" in alerts(desk.click(preview, "Import"))[0]
    assert len(day.state.entrants) == 2


def test_a_change_that_the_list_leaves_alone_holds_nothing_up(desk, previewed):
    day, preview = previewed
    day.enter("Anne Roux")
    assert not alerts(desk.click(preview, "Import"))
