"""Anonymising erases what is surely the person's, lists what may be, and leaves what is another's."""

import re
from decimal import Decimal

import pytest
from django.contrib.auth.models import User

from games.models import Ruling
from tests.built_once import built_once
from tests.day import Day
from tests.entrants.sign_ups import link_of, signing_up, visitor
from tests.pages.desk import words
from tests.tournament_file.laptops import add, another_laptop, full_day, opened, person, saved
from tournaments.identity.entries import NewEntrant, NewPlayer, Takes
from tournaments.identity.names import split_name
from tournaments.identity.scrubbing import Scrubber, Wording
from tournaments.models import Leftover, Member, Person, Role, Staff, Submission
from tournaments.selectors.entrants import entries
from tournaments.selectors.people.leftovers import shown
from tournaments.services.entrants import applications, editing, entering
from tournaments.services.hall import notices
from tournaments.services.people import privacy
from tournaments.services.setup import copies, entry_settings, staff
from tournaments.services.writing import COMMAND, Actor, changing

pytestmark = pytest.mark.django_db
PHONE = "06 12 34 56 78"


@pytest.fixture
@built_once
def day():
    day = Day()
    day.enter("Odile Marchais", club="Jarnac", phone=PHONE)
    return day


def anonymised(desk, day):
    return desk.click(desk.open("entrant", 1), "Anonymise")


def listed(page):
    return [one.text for one in page.context["leftovers"]]


def queue(day, *players, **details):
    with changing(COMMAND, tournament := day.fresh) as change:
        applications.queue(change, tournament, [NewEntrant(players, **details)])


@pytest.mark.parametrize(
    ("text", "left", "is_in_doubt"),
    [
        ("Offert par Odile MARCHAIS", "Offert par …", False),
        ("scan_odile_marchais-2.jpg", "scan_…-2.jpg", False),
        ("OdileMarchais", "…", False),
        ("Prix de Mme Marchais, d’O. Marchais", "Prix de Mme …, d’O. …", False),
        ("Tél. +33 6.12.34.56.78, ODILE@example.org", "Tél. …, …", False),
        ("Champagne Marchais", None, True),
        ("Prix P. Marchais", None, True),
        ("Prix Odille Marchais", None, True),
        ("Prix Marie-Odile Marchais", None, True),
        ("Prix Luc Marchais", None, False),
        ("Prix Odile Roux", None, False),
    ],
)
def test_in_the_name_of_a_thing_half_a_name_is_only_a_doubt(text, left, is_in_doubt):
    scrub = Scrubber([split_name("Odile Marchais")], [split_name("Paul Roux")], [PHONE, "odile@example.org"])
    if "Luc" in text:
        scrub = Scrubber([split_name("Odile Marchais")], [split_name("Luc Marchais")])
    assert (clean := scrub(text, Wording.LABEL)) == (left or text)
    assert bool(scrub.doubts(clean)) == is_in_doubt


@pytest.mark.parametrize("stored", ["016_7100231", "016 7100231", "7100231"])
@pytest.mark.parametrize("written", ["016_7100231", "016-7100231", "7100231"])
def test_a_licence_is_erased_with_or_without_its_prefix(stored, written):
    day = Day()
    day.enter("Odile Marchais", licence=stored)
    day.do(notices.announce, f"Card {written} was found, and card 17100231.")
    privacy.anonymise(COMMAND, festival := day.fresh.festival, person(day, 1))
    assert re.fullmatch(r"Card (016.)?… was found, and card 17100231.", festival.announcements.get().text)


def test_a_phone_is_erased_whatever_spaces_it():
    assert Scrubber([], details=[PHONE])("Tél. " + PHONE.replace(" ", "\N{NO-BREAK SPACE}")) == "Tél. …"


@pytest.mark.parametrize("written", ["Odile Marchai", "MARCHAIX Odile", "Odile MARCHAY"])
def test_a_name_with_a_misspelt_surname_is_listed(day, desk, written):
    day.do(notices.announce, f"A cake by {written}, and one by Odile Roux.")
    assert re.search(rf"<mark\s*>{written}</mark>, and one by Odile Roux", anonymised(desk, day).text)


def test_each_of_two_phones_is_erased_unless_it_is_anothers_too():
    day = Day()
    day.enter("Odile Marchais", phone=f"{PHONE} / 05 45 00 00 01")
    day.enter("Luc Marchais", phone="0545000001 ou 0700000002")
    day.do(notices.announce, f"Call {PHONE}, or 05 45 00 00 01.")
    privacy.anonymise(COMMAND, festival := day.fresh.festival, person(day, 1))
    assert festival.announcements.get().text == "Call …, or 05 45 00 00 01."


def test_a_reward_is_erased_in_copies_too_and_nothing_is_left_to_check(day, desk):
    day.fresh.prizes.update(reward="A cake by Odile Marchais")
    copy = copies.copy_festival(COMMAND, day.fresh.festival, "Next", with_players=False).tournaments.get()
    page = anonymised(desk, day)
    assert "The name is erased. Backups" in page.text
    assert {one.reward for each in (day.fresh, copy) for one in each.prizes.all()} == {"A cake by …"}


def test_what_may_be_a_namesakes_stays_and_is_listed_until_it_is_decided(day, desk):
    day.enter("Odile Marchais", club="Dax", birth_year=1990)
    for text in ("Odile Marchais has lost a scarf", "Odile Marchais (Dax) to the desk"):
        day.do(notices.announce, text)
    page = anonymised(desk, day)
    assert re.search(r"<mark\s*>Odile Marchais</mark> has lost a scarf", page.text)
    assert 'href="/desk/t/open/hall/"' in page.text
    assert "marchais" not in str([*Leftover.objects.values()]).lower()
    assert "To check after anonymising (3)" in words(desk.client.get("/desk/f/open/people/").text)
    page = desk.click(page, "Erase the marked words")
    while listed(page):
        page = desk.click(page, "Someone else")
    assert [one.text for one in day.state.announcements] == [
        "Odile Marchais (Dax) to the desk",
        "… has lost a scarf",
    ]
    assert "Announced: … has lost a scarf" in words(desk.open("log").text)
    assert day.state.entrants[2].name == "Odile Marchais"


def test_a_text_leaves_the_list_once_it_is_corrected_and_not_before(day, desk):
    prizes = day.fresh.prizes.filter(place=1)
    prizes.update(reward="Cognac Marchais")
    assert listed(anonymised(desk, day)) == ["Cognac Marchais"]
    for reward, expected in (("Two Cognacs Marchais", ["Two Cognacs Marchais"]), ("Cognac", [])):
        prizes.update(reward=reward)
        assert listed(desk.client.get("/desk/f/open/people/to-check/")) == expected


def test_a_waiting_sign_up_goes_if_it_is_surely_theirs_and_is_listed_if_it_may_be(day, desk):
    Day(slug="elsewhere").enter("Odile Marchais", club="Dax", birth_year=1990)
    day.do(entry_settings.change_entry_settings, sign_up="players")
    link = link_of(signing_up("Odile Marchais", club="Saintes", phone="0612345678"))
    queue(day, NewPlayer("Odile Marchais", "Dax", birth_year=1990))
    queue(day, NewPlayer("Luc Marchais", phone=PHONE))
    page = anonymised(desk, day)
    left = [entries.applicant(one).players[0] for one in entries.open_applications(day.fresh)]
    assert [(one.name, one.phone) for one in left] == [("Odile Marchais", ""), ("Luc Marchais", PHONE)]
    assert "cancelled" in visitor().get(link).text
    assert "/desk/t/open/players/" in [one.path for one in page.context["leftovers"]]


def test_a_partner_keeps_their_payment_and_a_teams_note_is_listed(day, desk):
    pair = NewPlayer("Odile Marchais"), NewPlayer("Luc Blanc")
    queue(day, *pair, team_name="Marchais-Blanc", paid=Decimal(20), note="Luc is vegan")
    pairs = Day(slug="pairs", festival=day.fresh.festival)
    pairs.do(entering.enter_entrant, NewEntrant(pair, note="Wheelchair. Ring Odile"))
    assert listed(anonymised(desk, day)) == ["Wheelchair. Ring …"]
    (left,) = map(entries.applicant, entries.open_applications(day.fresh))
    assert (left.team_name, left.ledger[0].amount, left.note, len(left.players)) == (
        "…-Blanc",
        20,
        "Luc is vegan",
        1,
    )


def test_what_they_paid_while_waiting_stays_in_the_totals_under_no_name(day, desk):
    pairs = Day(slug="pairs", festival=day.fresh.festival)
    queue(pairs, NewPlayer("Odile Marchais", phone=PHONE), paid=Decimal(20), note="Wheelchair")
    anonymised(desk, day)
    page = desk.client.get("/desk/t/pairs/players/")
    assert "Anonymous sign-up ✓ Paid €20" in words(page.text)
    assert not re.search(f"Odile|Marchais|{PHONE}|Wheel", str(pairs.fresh.applications.get().details))


def test_an_address_that_holds_the_name_is_changed_and_told(desk):
    day = Day(slug="trophee-odile-marchais", name="Trophée Odile Marchais")
    day.enter("Odile Marchais")
    page = desk.click(desk.client.get("/desk/t/trophee-odile-marchais/players/1/"), "Anonymise")
    assert (day.fresh.slug, day.fresh.festival.name, page.status_code) == ("trophee", "Trophée …", 200)
    assert "now ends in “trophee”" in page.text


def test_the_api_lists_what_is_left_in_its_own_festival_and_counts_the_rest(day, client):
    user = User.objects.create_user("guest")
    Staff.objects.create(user=user, festival=day.fresh.festival, role=Role.ORGANISER)
    day.fresh.prizes.update(reward="Cognac Marchais")
    Day(slug="other").do(notices.announce, "Marchais is late")
    headers = {"Authorization": f"Bearer {staff.create_token(Actor(user), day.fresh.festival, 'Script')}"}
    for _twice in range(2):
        reply = client.post(f"/api/v1/tournaments/open/people/{person(day, 1)}/anonymise/", headers=headers)
        assert reply.json() == {
            "to_check": [
                {"place": "Reward", "text": "Cognac Marchais", "path": "/desk/t/open/standings/prizes/"}
            ],
            "elsewhere": 1,
        }
    client.force_login(user)
    client.post(f"/desk/f/open/people/to-check/{Leftover.objects.get(festival__slug='other').pk}/erase/")
    page = client.get("/desk/f/open/people/to-check/")
    assert ("is late" in page.text, "1 more" in page.text) == (False, True)


def test_someone_who_is_only_rated_goes_if_sure_and_is_listed_if_not(day, desk):
    for club in ("Jarnac", "Saintes"):
        rated = Person(organisation=day.fresh.festival.organisation, club=club)
        rated.call(split_name("Odile Marchais"))
        rated.save()
        rated.festivals.add(day.fresh.festival)
    (leftover,) = anonymised(desk, day).context["leftovers"]
    assert [*Person.objects.filter(is_anonymous=False)] == [rated]
    assert (leftover.path, leftover.can_be_erased) == (f"/desk/f/open/people/{rated.pk}/", False)


def test_a_file_that_brings_the_name_back_is_erased_again(day):
    day.fresh.prizes.update(reward="A cake by Odile Marchais")
    file = saved(day)
    privacy.anonymise(COMMAND, day.fresh.festival, person(day, 1))
    add(file, overwrite=True)
    assert "Marchais" not in saved(day, with_contacts=True).decode()


def test_a_file_without_contacts_has_no_private_text_and_takes_none_away():
    day = full_day()
    Submission.objects.update(objection="She is deaf")
    day.do(notices.announce, "Ring the widow")
    day.do(notices.take_down, day.state.announcements[0].pk)
    day.do(editing.edit_details, 2, note="Owes money")
    private = ["Conjugué", "Misread", "She is deaf", "Ring the widow", "Owes money"]
    public, whole = saved(day), saved(day, with_contacts=True)
    assert [(text in public.decode(), text in whole.decode()) for text in private] == [(False, True)] * 5
    with another_laptop():
        (there := opened(public)).do(notices.announce, "Lunch")
        newer = saved(there)
    assert not add(newer).is_unchanged
    assert (Ruling.objects.get().reason, Submission.objects.first().objection) == ("Conjugué", "She is deaf")


def test_what_an_entry_said_is_not_copied_and_is_erased(day):
    Member.objects.update(differences={"email": ["", "said@example.org"]})
    copies.copy_festival(COMMAND, day.fresh.festival, "Next", with_players=True)
    assert str([*Member.objects.values("differences")]).count("said@") == 1
    privacy.anonymise(COMMAND, day.fresh.festival, person(day, 1))
    assert [*Member.objects.values_list("differences", flat=True)] == [{}, {}]


def test_a_name_is_erased_from_the_notes_on_other_entrants(day):
    day.do(editing.edit_details, day.enter("Paul Roux"), note="Drives Odile Marchais home")
    privacy.anonymise(COMMAND, day.fresh.festival, person(day, 1))
    assert day.fresh.entrants.get(number=2).note == "Drives … home"


def test_a_phone_that_a_later_entry_replaced_is_erased_too(day, desk):
    day.do(editing.edit_details, day.enter("Paul Roux"), note=f"Lift: {PHONE}")
    Day(slug="later").enter(
        "Odile Marchais", phone="07 11 22 33 44", person_id=person(day, 1), takes=Takes.CONTACTS
    )
    anonymised(desk, day)
    assert day.fresh.entrants.get(number=2).note == "Lift: …"


@pytest.mark.parametrize(("phone", "left"), [(PHONE, []), ("", ["Odile Marchais"])])
def test_a_name_remembered_as_anothers_spelling_is_erased_if_proven_and_else_listed(day, desk, phone, left):
    marie = person(day, day.enter("Marie Martin", licence="2210001", phone="07 00 00 00 01"))
    later = Day(slug="later")
    later.enter("Odile Marchais", phone=phone, person_id=marie, takes=Takes.NOTHING)
    assert Person.objects.get(name="Odile Marchais", merged_into=marie)
    privacy.anonymise(COMMAND, day.fresh.festival, person(day, 1))
    assert [one.text for one in shown(Leftover.objects.all()) if f"/people/{marie}/" in one.path] == left
    assert [one.name for one in Person.objects.filter(surname="Marchais")] == left
    assert Person.objects.values_list("name", "licence").get(pk=marie) == ("Marie Martin", "2210001")


def test_half_of_a_double_surname_goes_from_their_team_and_is_listed_elsewhere():
    day = Day()
    pair = NewPlayer("Marie Dupont-Vasseur"), NewPlayer("Luc Roy")
    day.do(entering.enter_entrant, NewEntrant(pair, "Vasseur et Roy"))
    day.enter("Paul Dupont")
    for text in ("Merci à Mme Vasseur", "Bravo Paul Dupont", "Bravo Marie Dupont-Vasseur"):
        day.do(notices.announce, text)
    privacy.anonymise(COMMAND, day.fresh.festival, person(day, 1))
    assert day.state.entrants[1].name == "… et Roy"
    assert [one.text for one in shown(Leftover.objects.all())] == ["Merci à Mme Vasseur"]


@pytest.mark.parametrize(
    ("text", "is_listed"),
    [("lift with odile on Sunday", True), ("Prix Odile Roux", False), ("Salle Sainte-Odile", False)],
)
def test_a_given_name_in_lower_case_is_listed(day, desk, text, is_listed):
    day.do(notices.announce, text)
    assert bool(re.search(r"<mark\s*>[oO]dile</mark>", anonymised(desk, day).text)) == is_listed
