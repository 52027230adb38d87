"""Naming one regular where another with a near name was entered renames neither."""

import pytest

from tests.day import Day
from tests.pages.desk import asked, words
from tournaments.models import Person

pytestmark = pytest.mark.django_db
TEAMS = "Équipe;Joueur 1;Joueur 2\nLes As;Luc Roy;{}\nLes Rois;Yves Huet;{}"
NUMBERED = "number;name\n1;{}\n2;{}\n3;Luc Roy"
TWINS = "Maëlle Roux", "Gaëlle Roux"


def imported(desk, text, slug="open"):
    """Import a list as proposed, and return the words of its preview."""
    page = desk.client.post(f"/desk/t/{slug}/players/import/preview/", {"text": text})
    desk.click(page, "Import")
    return words(page.text)


@pytest.fixture
def day(desk):
    last_year = Day(slug="last-year")
    imported(desk, "\n".join(["Nom", *TWINS]), "last-year")
    return Day(festival=last_year.fresh.festival)


def twins():
    return dict(Person.objects.filter(surname="Roux").values_list("pk", "name"))


def team_of(name):
    return [
        *Person.objects.get(name=name)
        .memberships.filter(entrant__tournament__slug="open", last_round=None)
        .values_list("entrant__team_name", flat=True)
    ]


@pytest.mark.parametrize("layout", [TEAMS, NUMBERED])
@pytest.mark.parametrize("others", [("Zoé Aubry", "Zoé Aubry"), TWINS[::-1]])
def test_neither_a_teams_name_nor_a_number_makes_one_regular_a_slip_for_another(desk, day, layout, others):
    before = twins()
    imported(desk, layout.format(TWINS[0], others[0]))
    preview = imported(desk, corrected := layout.format(TWINS[1], others[1]))
    assert twins() == before
    assert Person.objects.get(name=TWINS[1]).memberships.filter(entrant__tournament=day.tournament).exists()
    if layout == TEAMS:
        assert "Gaëlle Roux replaces Maëlle Roux" in preview
        assert [*map(team_of, TWINS)] == [["Les Rois"] * (others[1] in TWINS), ["Les As"]]
        assert "Already entered: 2" in imported(desk, corrected)


def test_another_way_to_write_a_club_leaves_the_persons_own(desk):
    festival = Day().fresh.festival
    imported(desk, "Nom;Club\nLuc Roy;St-Jean")
    Day(slug="next", festival=festival)
    imported(desk, "Nom;Club\nLuc Roy;Saint-Jean", "next")
    assert Person.objects.get().club == "St-Jean"


def test_the_desk_asks_before_one_regular_takes_the_near_name_of_another(desk, day):
    before = twins()
    day.enter(TWINS[0])
    page = desk.post("edit_entrant", 1, given_name="Gaëlle", surname="Roux")
    assert "Maëlle Roux will be called Gaëlle Roux in their other tournaments too" in str(asked(page))
    desk.click(page, "is someone else")
    assert (twins(), day.state.entrants[1].name) == (before, TWINS[1])
    desk.press("edit_entrant", 1, given_name="Gaëlle", surname="Rouxe")
