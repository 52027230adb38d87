"""The door: finding who has come, entering a walk-in, and those who are not entered yet."""

import datetime

import pytest
from django.utils import timezone

from tests.day import Day
from tests.entrants.sign_ups import link_of, opened, signing_up, visitor
from tests.pages.desk import words
from tournaments.models import Tournament
from tournaments.services.entrants import applications, attendance
from tournaments.services.rounds import lifecycle

pytestmark = pytest.mark.django_db


def here(day):
    return [one.number for one in day.state.active if one.checked_in]


def listed(page):
    return [account.entrant.number for account, _text, is_match in page.context["rows"] if is_match]


@pytest.mark.parametrize(
    ("typed", "shown", "checked_in"),
    [
        ("2", [2], [2]),
        ("niort", [3], []),
        ("martin cognac", [2], [2]),
        ("roux", [1, 4], [4]),
        ("martin", [2, 3], []),
        ("blanc", [1, 5], []),
        ("luc blanc", [1, 5], [1]),
    ],
)
def test_the_search_takes_a_number_or_a_club_but_a_club_alone_checks_nobody_in(
    desk, typed, shown, checked_in
):
    day = Day()
    day.enter("Luc Blanc", club="Châteauroux")
    day.enter("Marie Martin", club="Cognac")
    day.enter("Anne Martin", club="Niort")
    day.enter("Inès Roux")
    day.enter("Lucie Blanchard")
    assert sorted(listed(desk.open("players", q=typed))) == shown
    desk.post("check_in_by_name", q=typed)
    assert here(day) == checked_in


def test_someone_who_waits_is_found_at_the_door(desk):
    opened(2, capacity=2)
    for name in ("Suzanne Garnier", "Paul Verdier"):
        signing_up(name)
    page = desk.post("check_in_by_name", q="garnier")
    hidden = [one.entrant.name for one in page.context["waiting"] if one.id in page.context["not_sought"]]
    assert (page.context["is_a_miss"], hidden) == (False, ["Paul Verdier"])
    assert desk.post("check_in_by_name", q="zola").context["is_a_miss"]


@pytest.mark.parametrize("button", ["Check in", "Everyone is here", "Paid"])
def test_the_list_stays_sorted_through_an_action(desk, button):
    day = opened(13, fee=10)
    page = desk.click(desk.open("players", sort="number"), button, q="7", ticked=day.state.entrants[7].id)
    assert page.context["order"] == "number"


def test_a_walk_in_is_checked_in_and_asked_for_the_fee_and_the_form_can_stay(desk):
    day = opened(13, fee=10)
    day.do(attendance.check_in, [1])
    page = desk.click(desk.open("players", add=""), "Enter, then another", name="Anne Roux")
    assert (page.context["came"].owed, page.context["is_at_the_door"]) == (10, False)
    page = desk.click(page, "Enter this player", name="Luc Blanc")
    assert (sorted(here(day)), page.context["is_at_the_door"]) == ([1, 14, 15], True)


def test_the_first_draft_of_each_morning_names_those_who_have_not_come(desk):
    def unseen():
        number = day.do(lifecycle.pair_round).number
        return desk.open("round", number).context["not_checked_in"]

    today = timezone.localdate()
    yesterday = today - datetime.timedelta(days=1)
    day = Day(4, planned_rounds=3, date=yesterday, last_date=today)
    day.do(attendance.check_in, [1, 2, 3])
    assert unseen() == "D"
    day.enter("Not in the draft")
    assert unseen() == "D"
    desk.press("discard_draft", 1, **day.round_version())
    day.play()
    Tournament.objects.update(check_in_date=yesterday)
    day.do(attendance.check_in, [2, 3, 4, 5])
    assert unseen() == "A"
    day.play()
    assert unseen() == ""


def test_the_first_draft_tells_of_sign_ups_that_nobody_answered(desk):
    day = opened(2)
    signing_up("Anne Roux")
    day.do(lifecycle.pair_round)
    assert "1 sign-up has no answer yet" in words(desk.open("round", 1).text)


def test_a_link_and_the_desk_offer_only_what_can_still_be_done(desk):
    def read(link):
        return words(visitor().get(link).text)

    day = opened(2, capacity=3)
    day.change(planned_rounds=1)
    entered, waiting = (link_of(signing_up(name)) for name in ("Anne Roux", "Luc Blanc"))
    day.do(applications.accept, [day.fresh.applications.first().pk])
    assert "Cancel my sign-up" in read(entered)
    day.open_round()
    assert "Cancel my sign-up" not in read(entered)
    day.finish_round()
    day.do(attendance.set_withdrawn, 1)
    assert "too late" in read(waiting)
    assert "Give them the place" not in words(desk.open("players").text)
    day.change(planned_rounds=2)
    assert "number 1 on the waiting list" in read(waiting)
    assert "Give them the place" in words(desk.open("players").text)
