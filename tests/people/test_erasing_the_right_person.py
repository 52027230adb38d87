"""After a wrong answer or half a name, anonymising spares other people and lists what may be the person."""

from decimal import Decimal

import pytest
from django.contrib.auth.models import User

from seasons.services import events, starting_ratings
from tests.day import Day
from tests.tournament_file.laptops import person
from tournaments.identity.entries import NewEntrant, NewPlayer, Takes
from tournaments.models import Leftover, Member, Person, Role
from tournaments.selectors.entrants.prices import Prices
from tournaments.selectors.people.leftovers import shown
from tournaments.services.entrants import applications, entering
from tournaments.services.hall import notices
from tournaments.services.people import directory, erasing_texts, parting, privacy
from tournaments.services.setup import categories, copies, staff
from tournaments.services.writing import COMMAND, Actor, changing

pytestmark = pytest.mark.django_db
EMAIL = "jarnac16@example.org"


@pytest.fixture
def day():
    day = Day()
    day.enter("Odile Marchais", email=EMAIL)
    return day


def queue(day, player):
    with changing(COMMAND, tournament := day.fresh) as change:
        applications.queue(change, tournament, [NewEntrant((player,))])


def listed_after_anonymising(day):
    privacy.anonymise(COMMAND, day.fresh.festival, person(day, 1))
    return [one.text for one in shown(Leftover.objects.all())]


def part_the_latest_entry(day):
    return parting.part_person(COMMAND, day.fresh.festival, person(day, 1), Member.objects.latest("pk").pk)


def test_someone_who_was_left_as_they_are_by_a_merge_of_entrants_is_only_listed(day, desk):
    owner, paul = Actor(User.objects.get()), NewPlayer("Paul Roux", rating=1650, licence="7100231")
    starting_ratings.import_list(owner, events.start_season(owner, day.fresh, "Club"), [NewEntrant((paul,))])
    desk.click(desk.post("merge", 1, other=day.enter("Paul Roux", licence="7100231")), "but leave")
    assert listed_after_anonymising(day) == ["Paul Roux"]
    assert Person.objects.get(licence="7100231").name == "Paul Roux"


def test_the_name_of_someone_who_was_parted_from_them_is_not_taken_for_theirs(day):
    Day(slug="later").enter("Marie Martin", person_id=person(day, 1), takes=Takes.EVERYTHING)
    part_the_latest_entry(day)
    day.do(notices.announce, "Marie Martin drives Odile")
    assert listed_after_anonymising(day) == []
    assert day.state.announcements[0].text == "Marie Martin drives …"


@pytest.mark.parametrize(
    ("name", "is_listed"),
    [(one, True) for one in ("Odile", "Odile M.", "Mme Marchais", "Marchais")]
    + [(one, False) for one in ("Odile R.", "Odile Roux", "Luc Marchais", "O.")],
)
@pytest.mark.parametrize("waits", [False, True])
def test_someone_under_a_part_of_the_name_is_listed(day, name, is_listed, waits):
    queue(day, NewPlayer(name)) if waits else day.enter(name)
    assert listed_after_anonymising(day) == [name] * is_listed


@pytest.mark.parametrize("email", [EMAIL, "odile.marchais@example.org"])
def test_their_contact_on_anothers_sign_up_is_listed(day, email):
    queue(day, NewPlayer("Luc Roy", email=email))
    assert listed_after_anonymising(day) == [email]


@pytest.mark.parametrize(("role", "page"), [(Role.REFEREE, "/staff/"), (None, "/log/")])
def test_an_account_is_listed_once_even_if_it_has_left_the_staff(day, role, page):
    user, festival = User.objects.create_user("odile.marchais"), day.fresh.festival
    staff.accept_invitation(user, staff.find_invitation(staff.invite(COMMAND, festival, Role.SCOREKEEPER)))
    staff.set_role(COMMAND, festival, user.pk, role)
    assert listed_after_anonymising(day) == ["odile.marchais"]
    assert shown(Leftover.objects.all())[0].path.endswith(page)


@pytest.mark.parametrize("text", ["MERCI À ODILE", "Merci à Odile R."])
def test_a_given_name_beside_a_lone_capital_is_listed(day, text):
    day.do(notices.announce, text)
    assert listed_after_anonymising(day) == [text]


def test_each_of_two_addresses_is_erased():
    day = Day()
    day.enter("Odile Marchais", email=f"{EMAIL} / work@example.org")
    day.do(notices.announce, "Write to work@example.org.")
    listed_after_anonymising(day)
    assert day.state.announcements[0].text == "Write to …."


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Jean Petit", "Petit déjeuner à 8 h"),
        ("Jean Moulin", "Dîner au Moulin"),
        ("Odile Marchais", "Luc Marchais apporte un gâteau"),
        ("Noël Durand", "Repas de Noël"),
        ("France Durand", "Championnat de France"),
        ("Odile Marchais", "Identifiant : omarchais"),
        ("Odile Marchais", "Joyeux Anniversaire Odile !"),
        ("Odile de Villiers", "Merci à Mme Villiers"),
        ("Victoire Roy", "Victoire par forfait"),
        ("Odile Marchais", "Finale Odile-Paul à 15 h"),
        ("Odile Marchais", "Voir FeuilleOdileMarchais.jpg"),
        ("Pierre Roy", "Saint Pierre accueille la finale"),
        ("Pierre Roy", "Jean Pierre arrive à midi"),
        ("Marie-Odile Marchais", "Merci à Odile pour le gâteau"),
    ],
)
def test_a_word_that_may_be_a_thing_or_a_relative_is_only_listed(name, text):
    (day := Day()).enter(name)
    day.do(notices.announce, text)
    assert listed_after_anonymising(day) == [text]


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Merci Odile Pour tout", "Merci … Pour tout"),
        ("Voir avec Odile Samedi", "Voir avec … Samedi"),
        ("Mme Marchais Table 3", "Mme … Table 3"),
    ],
)
def test_a_day_or_a_table_is_not_taken_for_the_rest_of_anothers_name(day, text, left):
    day.do(notices.announce, text)
    assert (listed_after_anonymising(day), day.state.announcements[0].text) == ([], left)


@pytest.mark.parametrize("contact", ["06 12 34 56 78", "+33 6.12.34.56.78", "om@example.org"])
def test_a_contact_that_they_no_longer_have_is_listed_where_it_is_beside_their_name(contact):
    (day := Day()).enter("Odile Marchais", phone="0612345678", email="om@example.org")
    directory.edit_person(COMMAND, day.fresh.festival, person(day, 1), NewPlayer("Odile Marchais"))
    for text in (f"Lifts: Odile Marchais, {contact}.", "The hall: 05 45 00 00 01", "Odile, 12.03.2027 14 h"):
        day.do(notices.announce, text)
    assert listed_after_anonymising(day) == [f"Lifts: …, {contact}."]
    assert (contact, True) in shown(Leftover.objects.all())[0].pieces


@pytest.mark.parametrize("is_a_stand_in", [False, True])
def test_anonymising_a_stand_in_says_that_the_original_keeps_the_name(day, desk, is_a_stand_in):
    rehearsal = day.do(copies.rehearse)
    slug = (rehearsal if is_a_stand_in else day.fresh).slug
    page = desk.click(desk.client.get(f"/desk/t/{slug}/players/1/"), "Anonymise")
    assert ("only a copy of that person" in page.text) == is_a_stand_in


@pytest.mark.parametrize("erased", ["open", "later"])
def test_a_rehearsals_stand_in_follows_the_entry_that_is_parted(day, erased):
    days = {"open": day, "later": Day(slug="later")}
    days["later"].enter("Odile Marchais", person_id=person(day, 1))
    rehearsals = {slug: Day.of(one.do(copies.rehearse)) for slug, one in days.items()}
    entry = Member.objects.get(entrant__tournament__slug="later")
    parting.part_person(COMMAND, day.fresh.festival, person(day, 1), entry.pk)
    listed_after_anonymising(days[erased])
    for slug, rehearsal in rehearsals.items():
        assert (rehearsal.state.entrants[1].name == "Odile Marchais") == (slug != erased)


def test_a_short_surname_is_erased_after_a_civility():
    (day := Day()).enter("Anne Vu")
    day.do(notices.announce, "Vu : Mme Vu arrive")
    assert (listed_after_anonymising(day), day.state.announcements[0].text) == ([], "Vu : Mme … arrive")


@pytest.mark.parametrize("name", ["Coupe Odile Marchais", "Coupe Marchais"])
def test_two_categories_that_lose_a_name_keep_their_own_players_and_fees(day, name):
    for category, fee, player in (("Coupe …", 5, "Anne Roy"), (name, 9, "Luc Blanc")):
        day.do(categories.save_category, None, name=category, fee=Decimal(fee))
        day.enter(player, category=category)
    day.fresh.prizes.filter(place=1).update(category=name)
    listed_after_anonymising(day)
    for one in shown(Leftover.objects.all()):
        erasing_texts.settle_leftover(COMMAND, one.festival, one.id, erases=True)
    theirs = [one.category for one in Member.objects.exclude(category="").order_by("pk")]
    assert theirs == ["Coupe …", "Coupe … 2"]
    assert [Prices(day.fresh).fee(None, one) for one in theirs] == [5, 9]
    assert {one.category for one in day.fresh.prizes.filter(place=1)} == {"Coupe … 2"}


@pytest.mark.parametrize(
    "text", ["Jean-Pierre arrive", "Bravo Marie-Jean", "Salle Saint-Jean", "Voir Jean Roux"]
)
def test_a_given_name_within_anothers_or_a_places_is_not_listed(text):
    day = Day()
    for name in ("Jean Roy", "Jean-Pierre Roux", "Marie-Jean Blanc"):
        day.enter(name)
    day.do(notices.announce, text)
    assert (listed_after_anonymising(day), day.state.announcements[0].text) == ([], text)


@pytest.mark.parametrize("civility", ["Mme", "Monsieur"])
def test_a_civility_is_not_erased_as_if_it_were_a_given_name(civility):
    (day := Day()).enter(f"{civility} Dupont")
    day.do(notices.announce, f"{civility} le maire félicite {civility} Dupont")
    listed_after_anonymising(day)
    assert day.state.announcements[0].text == f"{civility} le maire félicite …"


def test_a_partner_keeps_their_whole_name_in_the_teams():
    players = NewPlayer("Odile Marchais"), NewPlayer("Luc Marchais")
    (day := Day()).do(entering.enter_entrant, NewEntrant(players, "Odile et Luc Marchais"))
    assert (listed_after_anonymising(day), day.fresh.entrants.get().team_name) == ([], "… et Luc Marchais")


def test_a_partner_keeps_a_given_name_that_is_half_of_the_persons():
    players = NewPlayer("Jean-Pierre Roy"), NewPlayer("Jean Blanc")
    (day := Day()).do(entering.enter_entrant, NewEntrant(players, "Jean-Pierre et Jean"))
    assert listed_after_anonymising(day) == ["… et Jean"]
