"""A club's prize waits for the organiser to say whether two near names are one club."""

import pytest

from tests.day import exported
from tests.pages.desk import asked, words
from tests.prize_days import with_winners_from
from tests.tournament_file.laptops import another_laptop, opened, saved
from tournaments.services.entrants import clubs

pytestmark = pytest.mark.django_db


def club_prize():
    row = exported("open", "prizes")[-1]
    return row["club"], row["provisional"] == "yes"


def test_two_spellings_of_a_club_are_asked_about_and_joined(desk):
    with_winners_from("Pons", "Royan", "Royan JC")
    page = desk.open("prizes")
    assert club_prize() == ("Pons", True)
    assert "“Royan” and “Royan JC” count as two clubs" in words(page.text)
    question = desk.click(page, "They are one club")
    assert "Royan, in place of Pons" in asked(question)[0]
    desk.agree(question)
    assert club_prize() == ("Royan", False)
    assert "is now written “Royan”" in desk.open("log").text


def test_two_clubs_stay_two_in_the_tournaments_file(desk):
    with another_laptop():
        day = with_winners_from("Pons", "Royan", "Royan JC")
        desk.click(desk.open("prizes"), "They are two clubs")
        data = saved(day)
    opened(data)
    assert club_prize() == ("Pons", False)


@pytest.mark.parametrize(
    ("winners", "is_open"),
    [
        (("Pons", "Pons", "Royan", "Royan JC"), False),
        (("Pons", "Paris 12", "Paris 15"), False),
        (("Pons", "Pons", "Royan", "Royan JC", "Jarnac Club de Royan"), True),
        (("Pons", "Saint-Malo", "Saintmalo"), True),
        (("Pons", "La Rochelle", "Larochelle"), True),
        (("Pons", "Saintes", "Saintse"), True),
    ],
)
def test_near_names_are_asked_about_only_if_the_prize_rests_on_them(winners, is_open):
    with_winners_from(*winners)
    assert club_prize() == ("Pons", is_open)


def test_an_old_tab_does_not_bring_back_a_name_that_is_gone():
    day = with_winners_from("Pons", "Royan", "Royan JC")
    day.do(clubs.join_clubs, "Royan", "Royan JC")
    day.do(clubs.join_clubs, "Royan JC", "Royan")
    assert club_prize() == ("Royan", False)
