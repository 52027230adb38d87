"""A corrected list names, in a team, someone who may be a player's twin or spouse."""

import pytest
from django.core.management import CommandError

from tests.pages.desk import words
from tests.transfer.list_days import day_that_loads_lists
from tournaments.models import Member, Person

pytestmark = pytest.mark.django_db
TEAMS = "Équipe;Joueur 1;Joueur 2\nLes As;{};Luc Blanc\nLes Rois;Anne Roux;Paul Vert"
PAIRS = "Joueur 1;Joueur 2\n{};Luc Blanc\nAnne Roux;Paul Vert"
RELATIVES = [("Maëlle Roy", "Gaëlle Roy"), ("Michel Roy", "Michèle Roy")]


@pytest.fixture
def day(tmp_path):
    return day_that_loads_lists(tmp_path)


def first_player():
    return Member.objects.get(entrant__number=1, place=0, last_round=None).person


@pytest.mark.parametrize(("old", "new"), RELATIVES)
def test_the_command_does_not_guess(day, old, new):
    day.load(TEAMS.format(old))
    with pytest.raises(CommandError, match="May be Les As, or someone else"):
        day.load(TEAMS.format(new))


@pytest.mark.parametrize("choice", ["same", "partner"])
@pytest.mark.parametrize("text", [TEAMS, PAIRS], ids=["teams", "pairs"])
@pytest.mark.parametrize(("old", "new"), RELATIVES)
def test_the_preview_asks_whether_it_is_a_correction_or_a_new_partner(day, desk, old, new, text, choice):
    day.load(text.format(old))
    day.play(1)
    before = first_player()
    page = desk.post("preview_players", text=text.format(new))
    assert "or someone else" in words(page.text)
    assert f'value="0 {choice}:1"' in page.text
    desk.click(desk.click(page, "Read again", choice=f"0 {choice}:1"), "Import")
    assert (first_player().name, first_player() == before) == (new, choice == "same")
    assert Person.objects.filter(name=old).exists() == (choice == "partner")
    day.load(text.format(new))
    assert (first_player().name, day.fresh.entrants.count()) == (new, 2)


@pytest.mark.parametrize(("new", "is_the_same"), [("Odile Marchai", True), ("Yves Caron", False)])
def test_a_plain_slip_or_another_name_needs_no_question(day, new, is_the_same):
    day.load(TEAMS.format("Odile Marchais"))
    before = first_player()
    day.load(TEAMS.format(new))
    assert (first_player().name, first_player() == before) == (new, is_the_same)
