"""Nobody passes those who wait in silence, and a sign-up's link tells where its sender stands."""

from dataclasses import replace
from decimal import Decimal

import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from tests.day import Day
from tests.entrants.sign_ups import link_of, opened, signing_up, visitor
from tests.pages.desk import asked
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Application, Person, Tournament
from tournaments.selectors.entrants import entries
from tournaments.services.entrants import applications, attendance, editing, entering, fees, merging
from tournaments.services.setup import copies, entry_settings, staff
from tournaments.services.writing import COMMAND, Actor
from tournaments.transfer.imports.player_imports import import_players

pytestmark = pytest.mark.django_db


def waiting(day):
    return [entries.applicant(one).name for one in entries.open_applications(day.fresh)]


def with_a_freed_place():
    day = opened(2, capacity=2)
    signing_up("Anne Roux")
    day.do(attendance.set_withdrawn, 2)
    return day


def accepted(day, name):
    link = link_of(signing_up(name))
    return link, day.do(applications.accept, [Application.objects.last().pk])[0].number


@pytest.mark.parametrize(
    ("answer", "queue"), [("Yes, go on", ["Anne Roux", "Luc Blanc"]), ("ahead of them", ["Anne Roux"])]
)
def test_the_desk_asks_before_giving_a_place_that_others_wait_for(desk, answer, queue):
    day = with_a_freed_place()
    page = desk.post("enter_player", name="Luc Blanc")
    assert asked(page) == ["Luc Blanc will go on the waiting list, after those who already wait: 1."]
    assert not asked(desk.click(page, answer))
    assert (waiting(day), len(day.state.active)) == (queue, 3 - len(queue))


def test_nothing_is_asked_while_there_is_room_for_all(desk):
    day = with_a_freed_place()
    day.do(entry_settings.change_entry_settings, capacity=3)
    desk.press("enter_player", name="Luc Blanc")
    assert waiting(day) == ["Anne Roux"]


def test_the_api_queues_a_newcomer_and_refuses_a_return(desk, client):
    day = with_a_freed_place()
    token = staff.create_token(Actor(User.objects.get()), day.fresh.festival, "Script")
    sent = {"content_type": "application/json", "headers": {"Authorization": f"Bearer {token}"}}
    path = "/api/v1/tournaments/open/entrants/"
    reply = client.post(path, {"players": [{"name": "Luc Blanc"}]}, **sent)
    assert (reply.status_code, waiting(day)) == (202, ["Anne Roux", "Luc Blanc"])
    assert "Others wait" in reply.json()["detail"]
    assert (
        "ahead of those on the waiting list" in client.patch(f"{path}2/", {"withdrawn": False}, **sent).text
    )
    assert day.state.entrants[2].withdrawn
    assert "ahead of those on the waiting list" in asked(desk.post("bring_back", 2))[0]


@pytest.mark.parametrize("spare", [0, 1])
def test_cancelling_one_of_two_merged_sign_ups_keeps_the_entry(spare):
    day = opened()
    links, numbers = zip(*(accepted(day, name) for name in ("Odile Marchais", "Odile Marchay")), strict=True)
    day.do(merging.merge, *numbers)
    assert "so you are still entered" in visitor().post(links[spare]).text
    visitor().post(links[spare])
    assert (len(day.state.active), "You are entered" in visitor().get(links[1 - spare]).text) == (1, True)
    visitor().post(links[1 - spare])
    assert (day.state.active, "Your sign-up is cancelled" in visitor().get(links[spare]).text) == ([], True)


@pytest.mark.parametrize("has_paid", [True, False])
def test_the_link_follows_someone_who_is_brought_back(desk, has_paid):
    day = opened(2)
    link, number = accepted(day, "Odile Marchais")
    if has_paid:
        day.do(fees.add_payment, number, Decimal(10))
    assert "Your sign-up is cancelled" in visitor().post(link).text
    desk.press("bring_back", number) if has_paid else desk.press("enter_player", name="Odile Marchais")
    assert "You are entered" in visitor().get(link).text
    assert "Your sign-up is cancelled" in visitor().post(link).text
    assert len(day.state.active) == 2


def test_the_link_tells_of_a_withdrawal_a_removal_and_an_entry_by_hand():
    day = opened()
    link, number = accepted(day, "Odile Marchais")
    day.do(attendance.set_withdrawn, number)
    assert "You are withdrawn" in visitor().get(link).text
    day.do(entering.remove_entrant, number)
    assert "was removed" in visitor().get(link).text
    link = link_of(signing_up("Anne Roux"))
    day.enter("Anne Roux")
    day.do(applications.decline, Application.objects.last().pk)
    assert "You are entered" in visitor().get(link).text


def test_a_copy_leaves_out_those_who_withdrew_and_queues_those_past_its_places():
    day = Day(5)
    day.do(attendance.set_withdrawn, 2)
    day.do(entry_settings.change_entry_settings, capacity=3)
    copy = Day.of(
        copies.copy_festival(COMMAND, day.fresh.festival, "Next", with_players=True).tournaments.get()
    )
    assert ([one.name for one in copy.state.entrants.values()], waiting(copy)) == (["A", "C", "D"], ["E"])


def test_a_copy_of_a_rehearsal_enters_the_real_people():
    rehearsal = Day(2).do(copies.rehearse)
    copy = copies.copy_festival(COMMAND, rehearsal.festival, "Next", with_players=True)
    assert set(copy.people.all()) == set(Person.objects.filter(festivals__slug="open"))


@pytest.mark.parametrize("is_declined", [True, False])
def test_a_sign_up_that_was_never_accepted_cannot_cancel_a_namesakes_entry(is_declined):
    day = opened()
    day.enter("Odile Marchais")
    link = link_of(signing_up("Odile Marchais"))
    if is_declined:
        day.do(applications.decline, Application.objects.get().pk)
    for _click in range(2):
        page = visitor().post(link, follow=True)
    assert ([one.name for one in day.state.active], page.context["can_cancel"]) == (["Odile Marchais"], False)


def test_a_replaced_players_spare_link_cannot_cancel_her_substitute_after_a_merge():
    day = opened()
    (_first, kept), (spare, double) = (accepted(day, name) for name in ("Anne Roux", "Anne Rous"))
    day.do(editing.substitute, kept, day.state.entrants[kept].players[0].id, NewPlayer("Luc Blanc"), 1)
    day.do(merging.merge, kept, double)
    assert "no longer applies" in visitor().post(spare).text
    assert [one.name for one in day.state.active] == ["Luc Blanc"]


def test_one_players_link_cannot_cancel_the_team_that_she_was_merged_into():
    day = opened()
    team = day.do(entering.enter_entrant, NewEntrant((NewPlayer("Luc Blanc"), NewPlayer("Anne Roux"))))
    link, double = accepted(day, "Anne Rous")
    day.do(merging.merge, team.number, double)
    visitor().post(link)
    assert [one.name for one in day.state.active] == ["Luc Blanc & Anne Roux"]


def test_the_desk_sees_both_versions_before_it_replaces_an_applicants_contact(desk):
    day = opened()
    applications.sign_up(day.fresh, NewEntrant((NewPlayer("Anne Roux", email="anne@example.org"),)), "form")
    page = desk.post("enter_player", name="Anne Roux", contact="roux@example.net")
    assert "anne@example.org → roux@example.net" in asked(page)[-1]
    desk.click(page, "Yes, go on")
    assert Person.objects.get().email == "roux@example.net"


def pair_with_a_link():
    day = opened(sign_up="pairs")
    pair = NewEntrant((NewPlayer("Anne Roux"), NewPlayer("Luc Blanc")))
    secret = applications.sign_up(day.fresh, pair, "form")
    day.do(applications.accept, [Application.objects.get().pk])
    return day, reverse("signed_up", args=["open", secret])


@pytest.mark.parametrize("place", [0, 1])
def test_a_pairs_link_holds_again_once_a_replaced_partner_is_back(place):
    day, link = pair_with_a_link()
    for name in ("Eva Neuve", "Paul Roy", ("Anne Roux", "Luc Blanc")[place]):
        day.do(editing.substitute, 1, day.state.entrants[1].players[place].id, NewPlayer(name), 1)
        is_back = day.state.entrants[1].name == "Anne Roux & Luc Blanc"
        assert ("no longer applies" in visitor().get(link).text) != is_back
    assert ("Your sign-up is cancelled" in visitor().post(link).text, day.state.active) == (True, [])


@pytest.mark.parametrize(
    ("ending", "told"), [("cancelled", "Your sign-up is cancelled"), ("removed", "was removed")]
)
def test_a_pairs_link_says_entered_only_while_both_play_together(ending, told):
    day, link = pair_with_a_link()
    visitor().post(link) if ending == "cancelled" else day.do(entering.remove_entrant, 1)
    applications.sign_up(day.fresh, NewEntrant((NewPlayer("Anne Roux"), NewPlayer("Eva Neuve"))), "again")
    (team,) = day.do(applications.accept, [Application.objects.last().pk])
    assert told in visitor().get(link).text
    day.do(entering.remove_entrant, team.number)
    day.do(entering.enter_entrant, NewEntrant((NewPlayer("Luc Blanc"), NewPlayer("Anne Roux"))))
    assert "You are entered" in visitor().get(link).text


@pytest.mark.parametrize(
    ("partner", "is_entered"), [("Luc Blanc", True), ("Eva Neuve", False), ("Paul Roy", False)]
)
def test_a_declined_pair_is_not_entered_because_one_of_them_is(partner, is_entered):
    day, _link = pair_with_a_link()
    day.do(entering.enter_entrant, NewEntrant((NewPlayer("Paul Roy"), NewPlayer("Zoé Sand"))))
    secret = applications.sign_up(
        day.fresh, NewEntrant((NewPlayer("Anne Roux"), NewPlayer(partner))), "again"
    )
    day.do(applications.decline, Application.objects.last().pk)
    assert (
        "You are entered" in visitor().get(reverse("signed_up", args=["open", secret])).text
    ) == is_entered


def test_one_players_link_cannot_cancel_the_partner_whom_the_desk_gave_her():
    day = opened()
    link, number = accepted(day, "Anne Roux")
    day.do(editing.edit_entrant, number, NewEntrant((NewPlayer("Anne Roux"), NewPlayer("Luc Blanc"))))
    visitor().post(link)
    assert [one.name for one in day.state.active] == ["Anne Roux & Luc Blanc"]
    day.do(editing.edit_entrant, number, NewEntrant((NewPlayer("Anne Roux"),)))
    assert "Your sign-up is cancelled" in visitor().post(link).text


def test_a_new_partner_leaves_the_waiting_list_with_her_details():
    day = opened(2, capacity=2)
    secret = applications.sign_up(
        day.fresh, NewEntrant((NewPlayer("Anne Roux", email="a@example.org"),)), "f"
    )
    day.do(editing.edit_entrant, 1, NewEntrant((NewPlayer("A"), NewPlayer("Anne Roux"))))
    assert (waiting(day), Person.objects.get(name="Anne Roux").email) == ([], "a@example.org")
    assert "You are entered" in visitor().post(reverse("signed_up", args=["open", secret])).text
    assert day.state.entrants[1].name == "A & Anne Roux"


def test_a_name_typed_in_free_play_is_said_to_have_signed_up():
    day = Day(2, format=Tournament.Format.FREE_PLAY)
    day.do(entry_settings.change_entry_settings, sign_up="players")
    signing_up("Anne Roux")
    day.actor = replace(COMMAND, remarks=[])
    day.record(1, "Anne Roux")
    assert day.actor.remarks == [
        "Anne Roux may also be Anne Roux, who has signed up or is waiting: same name."
    ]


@pytest.mark.parametrize(("places", "entered"), [(2, []), (4, ["Niort"])])
def test_a_row_said_to_be_someone_new_leaves_their_waiting_namesake_alone(db, places, entered):
    day = Day(2)
    day.do(entry_settings.change_entry_settings, capacity=2)
    first, second = (
        [
            NewEntrant((NewPlayer("A"),)),
            NewEntrant((NewPlayer("B"),)),
            NewEntrant((NewPlayer("Jean Petit", club),)),
        ]
        for club in ("Royan", "Niort")
    )
    day.do(import_players, first)
    day.do(entry_settings.change_entry_settings, capacity=places)
    day.do(import_players, second, {2: "new"}, is_previewed=True)
    waiting = [entries.applicant(one).players[0].club for one in entries.open_applications(day.fresh)]
    assert waiting == (["Royan"] if entered else ["Royan", "Niort"])
    assert [one.players[0].club for one in entries.as_new_entrants(day.fresh) if one.number > 2] == entered


def test_someone_who_withdrew_and_comes_again_is_not_said_to_be_in(desk):
    day = Day()
    day.do(attendance.set_withdrawn, day.enter("Anne Roy"))
    (sentence,) = asked(desk.post("enter_player", name="Anne Roy"))
    assert "has withdrawn" in sentence


@pytest.mark.parametrize(("answer", "name"), [("Yes, go on", "Odile Marchais"), ("correct", "Odile Marchai")])
def test_a_slip_at_the_desk_leaves_her_name_unless_the_organiser_chooses_it(desk, answer, name):
    (day := Day()).do(entry_settings.change_entry_settings, sign_up="players")
    applications.sign_up(day.fresh, NewEntrant((NewPlayer("Odile Marchais", phone="0611223344"),)), "secret")
    page = desk.post("enter_player", name="Odile Marchai", contact="0699887766")
    assert not any("replace" in one and "Marchai " in f"{one[:-1]} " for one in asked(page))
    desk.click(page, answer)
    assert [*day.fresh.entrants.values_list("members__person__name", "members__person__phone")] == [
        (name, "0699887766")
    ]
