"""A verb agrees with the two names of a pair."""

import pytest
from django.utils import translation

from tests.finals_day import play, qualified
from tournaments.models import Entrant
from tournaments.services.entrants import attendance
from tournaments.wording import labels


@pytest.mark.parametrize(
    ("score", "said"), [((300, 200), "Anne & Luc gagnent 300"), ((200, 300), "Zoé gagne 300")]
)
def test_a_result(score, said):
    with translation.override("fr"):
        assert labels.score_sentence(["Anne & Luc", "Zoé"], score).startswith(said)


@pytest.mark.django_db
def test_a_pair_that_leaves_the_finals(organiser):
    day = play(qualified(6, 4))
    Entrant.objects.filter(number=1).update(team_name="Anne & Luc")
    Entrant.objects.filter(number=5).update(team_name="Zoé & Max")
    day.do(attendance.set_withdrawn, 1, forfeits=True)
    organiser.cookies["django_language"] = "fr"
    assert "Luc ont quitté la phase finale." in organiser.get("/desk/t/open/rounds/2/").text
    address, fields = "/desk/t/open/rounds/finalists/replace/", {"leaver": 1, "substitute": 5}
    asked = organiser.post(address, fields)
    assert "Nouvelle partie à la table 1" in asked.text
    organiser.post(address, fields | {"agreed": asked.context["agreed"]})
    assert (
        "Luc ont quitté le tournoi, et laissent leur place à Zoé"
        in organiser.get("/desk/t/open/rounds/2/").text
    )
