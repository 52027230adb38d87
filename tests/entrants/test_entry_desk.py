"""Places, fees, categories, check-in and the public sign-up form."""

import datetime
import io
import re

import openpyxl
import pytest
from django.utils import timezone

from tests.day import Day, exported, plain_image, refused
from tests.entrants.sign_ups import FORM, link_of, opened, signing_up, visitor
from tests.pages.desk import alerts, asked, words
from tournaments import limits
from tournaments.identity.entries import NewPlayer
from tournaments.models import Application, Category, Person, Tournament
from tournaments.selectors.entrants import entries
from tournaments.selectors.ranks import prizes
from tournaments.services.entrants import attendance, editing, entering, fees, merging
from tournaments.services.setup import categories, copies, entry_settings
from tournaments.services.setup.prizes import add_prize
from tournaments.views import sign_up

pytestmark = pytest.mark.django_db


def names(day):
    return [one.name for one in day.state.active]


def money(day):
    found = entries.takings(entries.entry_accounts(day.state).values())
    return found.due, found.received, found.owed


def test_sign_ups_hold_places_then_wait_and_a_freed_place_goes_to_the_first_who_waits(desk):
    day = opened(capacity=2)
    anne, _luc, paul, zoe = map(signing_up, ("Anne Roux", "Luc Blanc", "Paul Vert", "Zoé Noir"))
    assert ("still to accept" in anne.text, "number 2 on the waiting" in zoe.text, names(day)) == (
        True,
        True,
        [],
    )
    desk.click(desk.open("players"), "Accept these 2")
    assert "You are entered" in visitor().get(link_of(anne)).text
    assert "is cancelled" in visitor().post(link_of(anne)).text
    assert "number 3 on the waiting" in signing_up("Late Comer").text
    desk.click(desk.open("players"), "Give them the place")
    assert (names(day), "You are entered" in visitor().get(link_of(paul)).text) == (
        ["Luc Blanc", "Paul Vert"],
        True,
    )
    assert [row["name"] for row in exported("open", "players")] == ["Luc Blanc", "Paul Vert"]
    assert asked(desk.click(desk.open("players"), "Accept")) == ["There are 2 places, and this makes it 3."]


def test_the_desks_own_entry_waits_when_every_place_is_taken(desk):
    day = opened(2, capacity=2)
    assert "Zoé is on the waiting list" in desk.press("enter_player", name="Zoé").text
    assert (names(day), Person.objects.count()) == (["A", "B"], 2)


def test_a_form_sent_twice_counts_once_and_one_gone_back_to_counts_for_someone_else():
    opened()
    first, again, other = (signing_up(name, "x" * 30) for name in ("Anne Roux", "Anne Roux", "Luc Blanc"))
    assert (link_of(first) == link_of(again) != link_of(other), Application.objects.count()) == (True, 2)
    visitor().post(link_of(first))
    assert "Roux" not in str([*Application.objects.values()])
    assert "still to accept" in signing_up("Anne Roux", "x" * 30).text


def test_a_sign_up_reads_the_same_for_someone_known_and_the_desk_sees_the_double(desk):
    opened().enter("Anne Roux", club="Pau")
    pages = [re.sub(r"sign-up/\w+", "", words(signing_up(name).text)) for name in ("Anne Roux", "Luc Blanc")]
    assert pages[0] == pages[1]
    assert "Roux" not in visitor().get(FORM).text
    assert [one.may_be_a_double for one in desk.open("players").context["pending"]] == [True, False]


def test_the_form_is_throttled_bounded_and_shut_until_opened_and_once_play_begins(monkeypatch):
    day = Day(2)
    assert visitor().get(FORM).status_code == 404
    day.do(entry_settings.change_entry_settings, sign_up="players")
    monkeypatch.setattr(limits, "APPLICATIONS", 1)
    assert "waiting list is full" in [signing_up(name) for name in ("Anne Roux", "Luc Blanc")][1].text
    monkeypatch.setattr(sign_up, "MOST_SIGN_UPS", 1)
    refusal = signing_up("Paul Vert")
    assert (refusal.status_code, 'value="Vert"' in refusal.text) == (429, True)
    day.open_round()
    assert signing_up("Zoé Noir", "x" * 30).status_code == 404
    assert visitor().get(f"{FORM}{'x' * 28}/").status_code == 404


def test_a_pair_signs_up_and_a_link_cannot_take_them_out_of_play(desk):
    day = opened(1, sign_up="pairs")
    page = signing_up("Anne Roux", given_name1="Luc", surname1="Blanc", email1="luc@example.org")
    desk.click(desk.open("players"), "Accept")
    day.open_round()
    assert alerts(visitor().post(link_of(page))) == ["Play has begun. Tell the organiser."]
    assert names(day) == ["A", "Anne Roux & Luc Blanc"]


def test_someone_who_cancels_after_paying_stays_in_the_totals(desk):
    day = opened(fee=15)
    page = signing_up("Anne Roux")
    desk.click(desk.click(desk.open("players"), "Accept"), "Take €15")
    visitor().post(link_of(page))
    assert (names(day), money(day)) == ([], (15, 15, 0))
    assert "has paid €15" in asked(desk.post("remove_entrant", 1))[0]


def test_fees_follow_the_category_and_what_was_paid_stays_when_they_change(desk):
    day = Day(2)
    desk.click(desk.open("entries"), "Save", fee="12,50 €")
    desk.press("add_category", name="Juniors", born_from=2010, fee="5")
    day.enter("Léo", birth_year=2015)
    assert money(day) == (30, 0, 30)
    desk.press("mark_paid", 1)
    day.do(entry_settings.change_entry_settings, fee=15)
    assert money(day) == (35, 12.5, 22.5)
    day.do(attendance.set_withdrawn, 2)
    desk.click(desk.open("entrant", 3), "Save", fee="0")
    assert money(day) == (15, 12.5, 2.5)
    desk.agree(desk.post("mark_unpaid", 1))
    assert money(day) == (15, 0, 15)


def test_merged_entrants_keep_both_payments_and_notes():
    day = opened(2, fee=10)
    day.do(fees.set_paid, [1, 2])
    day.do(editing.edit_details, 2, note="Refund one")
    day.do(merging.merge, 1, 2)
    assert (money(day), entries.entry_accounts(day.state)[1].note) == ((10, 20, 0), "Refund one")


def test_senior_and_seniors_are_one_category_and_two_can_be_merged_with_their_prizes(desk):
    day = Day(planned_rounds=1)
    for name, category in (("A", "Senior"), ("B", "Séniors"), ("C", "Vermeil"), ("D", "Vétéran")):
        day.enter(name, category=category)
    for category in ("seniors", "Vermeil", "Vétéran"):
        day.do(add_prize, category=category)
    senior, vermeil, veteran = Category.objects.all()
    with refused("invalid", "already in the list"):
        day.do(categories.save_category, veteran.pk, name="Vermeils")
    desk.press("merge_category", veteran.pk, into=vermeil.pk)
    desk.press("save_category", senior.pk, name="Seniors")
    assert [one.category for one in day.state.active] == ["Seniors", "Seniors", "Vermeil", "Vermeil"]
    assert [one.prize.category for one in prizes.awards(day.play().state)][3:] == ["Seniors", "Vermeil"]
    with refused("invalid", "has prizes"):
        day.do(categories.merge_categories, vermeil.pk, None)


def test_merging_categories_says_first_which_reward_is_lost(desk):
    day = Day(planned_rounds=1)
    for name, category, reward in (("A", "Vermeil", "A cup"), ("B", "Vétéran", "A book")):
        day.enter(name, category=category)
        day.do(add_prize, category=category, reward=reward)
    vermeil, veteran = Category.objects.all()
    question = desk.post("merge_category", veteran.pk, into=vermeil.pk)
    assert "keeps the reward “A cup”. The reward “A book” is removed." in question.text
    assert Category.objects.count() == 2
    desk.agree(question)
    assert [one.reward for one in day.tournament.prizes.exclude(category="")] == ["A cup"]


def test_birth_years_place_those_who_have_no_category_yet():
    day = Day()
    for name, year, category in (("A", 1950, ""), ("B", 1950, "Open"), ("C", 1990, ""), ("D", None, "")):
        day.enter(name, birth_year=year, category=category)
    day.do(categories.save_category, None, name="Vermeil", born_until=1962)
    assert [one.category for one in day.state.active] == ["Vermeil", "Open", "", ""]


def test_a_few_letters_check_in_the_one_they_find_and_say_what_is_owed(desk):
    day = opened(fee=15)
    for name in ("Anne Roux", "Anne Leroux", "Luc Blanc"):
        day.enter(name)
    day.do(editing.edit_details, 3, note="Has the trophy")
    rows = desk.press("check_in_by_name", q="ann").context["rows"]
    assert [account.entrant.number for account, _text, is_match in rows if is_match] == [2, 1]
    desk.press("check_in_by_name", q="roux")
    page = desk.press("check_in_by_name", q="BLÂ")
    assert "Luc Blanc Has the trophy Take €15" in words(page.text)
    desk.click(page, "Take €15")
    assert ([one.number for one in day.state.active if one.checked_in], money(day)[1]) == ([3, 1], 15)


def test_the_list_sorts_and_takes_bulk_actions_by_id(desk):
    day = opened(14, fee=10)
    ids = [day.state.entrants[number].id for number in (13, 14)]
    day.do(entering.remove_entrant, 14)
    day.enter("Newcomer")
    for route in ("check_in_ticked", "mark_ticked_paid", "categorise_ticked"):
        desk.press(route, ticked=ids, category="Vermeil")
    for order, place in (("category", 0), ("fee", -1), ("here", -1)):
        assert desk.open("players", sort=order).context["rows"][place][0].entrant.number == 13
    assert money(day)[1] == 10
    desk.agree(desk.post("withdraw_ticked", ticked=ids))
    assert day.state.entrants[13].withdrawn
    desk.agree(desk.post("remove_ticked", ticked=ids))
    assert (13 in day.state.entrants, alerts(desk.post("remove_ticked", ticked=ids))) == (
        False,
        ["Tick some names first."],
    )


def test_each_morning_has_its_own_check_in(desk):
    today = timezone.localdate()
    day = Day(3, date=today - datetime.timedelta(1), last_date=today)
    desk.press("check_in_all")
    Tournament.objects.update(check_in_date=day.fresh.date)
    assert "Checked in: 0 of 3" in words(desk.open("players").text)
    desk.press("check_in", 2)
    desk.press("check_in", 3)
    assert [one.number for one in day.state.active if one.checked_in] == [2, 3]


def test_the_organiser_gets_the_emails_and_a_private_list_whose_text_stays_text(desk):
    day = opened(capacity=2, fee=15)
    day.enter("Anne Roux", email="roux@example.org", phone="0612345678")
    day.enter("Léo Roux", email="ROUX@example.org")
    day.do(editing.edit_details, 1, note="=1+1")
    signing_up("Luc Blanc", email="luc@example.org")
    page = desk.open("entries")
    assert page.context["emails"] == (["ROUX@example.org"], ["luc@example.org"], [])
    entered, waiting = openpyxl.load_workbook(io.BytesIO(desk.open("private_list").content))
    row = {title.value: cell for title, cell in zip(*list(entered)[:2], strict=True)}
    assert [row[name].value for name in ("Family name", "Phone", "Due")] == ["Roux", "0612345678", 15]
    assert (row["Private note"].data_type, waiting["A2"].value) == ("s", "Blanc")


def test_the_venue_and_the_logo_are_on_paper_and_in_a_copy(desk):
    day = Day(2, venue="Salle des fêtes")
    assert "PNG or JPEG" in alerts(desk.post("upload_logo", logo=io.BytesIO(b"<svg onload=x>")))[0]
    desk.press("upload_logo", logo=io.BytesIO(image := plain_image()))
    paper = desk.open("print", "check-in").text
    assert ("Salle des fêtes" in paper, 'src="/t/open/logo"' in paper) == (True, True)
    reply = desk.client.get(f"/t/{day.do(copies.rehearse).slug}/logo")
    assert (reply.content, reply["Content-Type"]) == (image, "image/jpeg")


def test_an_old_tab_never_reaches_whoever_came_after_a_removed_entrant(desk):
    day = Day(3)
    old_tab = desk.open("entrant", 3)
    day.do(entering.remove_entrant, 3)
    assert day.enter("Newcomer") == 4
    desk.click(old_tab, "Remove")
    assert names(day) == ["A", "B", "Newcomer"]
    for number in (1, 2, 4):
        day.do(entering.remove_entrant, number)
    assert day.enter("Afresh") == 1


def test_a_replaced_players_link_does_not_cancel_the_substitute(desk):
    day = opened()
    page = signing_up("Oscar Pradel")
    desk.click(desk.open("players"), "Accept")
    day.do(editing.substitute, 1, day.state.entrants[1].players[0].id, NewPlayer("Anne Roux"), 1)
    assert ("no longer applies" in visitor().post(link_of(page)).text, names(day)) == (True, ["Anne Roux"])


def test_an_old_tab_takes_no_other_sum_than_its_button_shows(desk):
    day = opened(1, fee=10)
    old_tab = desk.open("players")
    day.do(entry_settings.change_entry_settings, fee=15)
    assert ("15 is now owed" in alerts(desk.click(old_tab, "Take €10"))[0], money(day)[1]) == (True, 0)


def test_coming_back_to_a_full_field_asks(desk):
    day = opened(3, capacity=2)
    day.do(attendance.set_withdrawn, 3)
    assert asked(desk.post("bring_back", 3)) == ["There are 2 places, and this makes it 3."]


@pytest.mark.parametrize(("name", "typed"), [("Noël Le Goff", "legoff"), ("Anne D’Arcy", "darcy")])
def test_a_surname_is_found_run_together(name, typed):
    day = Day()
    day.enter(name)
    assert day.state.entrants[1].matches(typed)


def test_a_plain_tournament_shows_nothing_of_all_this(desk):
    Day(12)
    page = words(desk.open("players").text)
    assert [word for word in ("Entries", "Due", "Waiting", "ticked", "Sign-up") if word in page] == []
