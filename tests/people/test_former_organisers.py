"""Someone who is removed from a festival keeps no power over its people, and their own copy still works."""

import pytest
from django.contrib.auth.models import User
from django.test import Client

from seasons.selectors.book import SeasonBook
from seasons.selectors.present_ratings import present_ratings
from seasons.services import events, starting_ratings
from tests.day import Day, refused
from tests.pages.desk import asked, words
from tournaments.identity.entries import NewEntrant, NewPlayer, Takes
from tournaments.models import Festival, Person, Role, Staff, Tournament
from tournaments.services.entrants import applications
from tournaments.services.people import directory, parting, privacy
from tournaments.services.people.separating import separate_every_former_organiser
from tournaments.services.setup import copies, entry_settings, staff
from tournaments.services.writing import COMMAND, Actor

pytestmark = pytest.mark.django_db
NEW_CONTACTS = NewPlayer("Odile Marchais", "Jarnac", email="secret@example.org", phone="06 98 76 54 32")


@pytest.fixture
def guest(desk):
    user = User.objects.create_user("guest")
    client = Client(HTTP_ACCEPT_LANGUAGE="en")
    client.force_login(user)
    client.user, client.actor = user, Actor(user)
    return client


@pytest.fixture
def day(guest):
    day = Day(actor=Actor(User.objects.get(username="owner")))
    day.enter("Odile Marchais", club="Jarnac", email="old@example.org")
    day.enter("Lucien Fabre")
    Staff.objects.create(user=guest.user, festival=day.fresh.festival, role=Role.ORGANISER)
    return day


@pytest.fixture
def copy(day, guest):
    guest.post("/desk/f/open/settings/copy/", {"copy-name": "Mine", "copy-with_players": "on"})
    copy = Day.of(Tournament.objects.get(slug="mine"))
    copy.actor = guest.actor
    return copy


def person(day, number=1):
    return Person.objects.get(pk=day.state.entrants[number].players[0].id)


def remove(day, guest, role=None):
    staff.set_role(day.actor, day.fresh.festival, guest.user.pk, role)


def dismissing(desk, guest):
    return desk.client.post(f"/desk/f/open/staff/{guest.user.pk}/dismiss/", follow=True)


def organiser_of(*days):
    user = User.objects.create_user("president")
    for one in days:
        Staff.objects.create(user=user, festival=one.fresh.festival, role=Role.ORGANISER)
    return user


def names(day):
    return [one.name for _number, one in sorted(day.state.entrants.items())]


@pytest.mark.parametrize("role", [None, Role.REFEREE])
def test_contacts_given_since_reach_no_page_call_or_file_of_the_copy(day, copy, guest, role):
    headers = {"Authorization": f"Bearer {staff.create_token(guest.actor, copy.fresh.festival, 'Script')}"}
    remove(day, guest, role)
    directory.edit_person(day.actor, day.fresh.festival, person(day).pk, NEW_CONTACTS)
    for path in (
        "/desk/f/mine/people/",
        f"/desk/f/mine/people/{person(copy).pk}/",
        "/desk/t/mine/players/1/",
        "/api/v1/tournaments/mine/people/",
        "/api/v1/tournaments/mine/file/?with_contacts=true",
    ):
        page = guest.get(path, headers=headers).content.decode().replace("<wbr>", "")
        assert ("old@example.org" in page, "secret@" in page, "06 98" in page) == (True, False, False), path
    assert guest.get(f"/desk/f/mine/people/{person(day).pk}/").status_code == 404


def test_what_is_done_to_the_copys_people_stays_in_the_copy(day, copy, guest):
    remove(day, guest)
    festival, before = copy.fresh.festival, [*Person.objects.filter(festivals__slug="open").values()]
    guest.post(f"/desk/f/mine/people/{person(copy).pk}/edit/", {"given_name": "Zoé", "surname": "Blanc"})
    directory.set_unlisted(guest.actor, festival, person(copy).pk, True)
    privacy.anonymise(guest.actor, festival, person(copy, 2).pk)
    assert (names(copy)[0], person(copy, 2).is_anonymous) == ("Zoé Blanc", True)
    assert [*Person.objects.filter(festivals__slug="open").values()] == before
    with refused("not-found"):
        directory.merge_people(guest.actor, festival, person(copy).pk, person(day, 2).pk)


def test_the_copy_keeps_its_results_log_and_waiting_list(day, copy, guest):
    third = person(day, day.enter("Anne Roux"))
    copy.do(entry_settings.change_entry_settings, capacity=2)
    waiting = copy.do(applications.enter_or_queue, NewEntrant((NewPlayer(third.name, person_id=third.pk),)))
    totals = copy.play().totals()
    remove(day, guest)
    log = words(guest.get("/desk/t/mine/log/").text)
    assert "Entered: Odile Marchais, Lucien Fabre." in log
    assert "now has people of its own" in log
    assert copy.totals() == totals
    copy.do(applications.accept, [waiting.pk])
    assert (names(copy)[2], person(copy, 3) == third) == ("Anne Roux", False)
    again = Day(slug="again", actor=guest.actor)
    again.enter("Odile Marchais")
    assert person(again) == person(copy)


def test_anonymising_still_reaches_the_copy_and_its_rehearsal(day, copy, guest):
    rehearsal = Day.of(copy.do(copies.rehearse))
    remove(day, guest)
    privacy.anonymise(day.actor, day.fresh.festival, person(day).pk)
    assert (person(copy).is_anonymous, person(rehearsal).is_anonymous, person(copy).email) == (True, True, "")


def test_a_festival_run_with_the_club_keeps_its_people_but_gives_no_power_over_the_other(day, guest, desk):
    joint = Day(slug="joint", actor=day.actor)
    joint.enter("Odile Marchais")
    festival, odile, only_here = joint.fresh.festival, person(day), person(joint, joint.enter("Anne Roux"))
    Staff.objects.create(user=guest.user, festival=festival, role=Role.ORGANISER)
    page = desk.click(dismissing(desk, guest), "stays an organiser there")
    assert "still organises Joint" in page.text
    assert person(joint) == odile
    for write, *arguments in (
        (directory.edit_person, NewPlayer("Zoé Blanc")),
        (directory.edit_person, NewPlayer("Odile Marchais", "Jarnac", email="his@example.org")),
        (directory.set_unlisted, True),
        (directory.merge_people, person(Day(1, "third", festival=festival)).pk),
        (privacy.anonymise,),
    ):
        with refused("not-allowed", "no longer organise"):
            write(guest.actor, festival, odile.pk, *arguments)
    directory.edit_person(guest.actor, festival, only_here.pk, NewPlayer("Anne Leroux"))
    assert names(joint) == ["Odile Marchais", "Anne Leroux"]


def test_removal_asks_about_a_festival_run_with_the_club_and_ends_there_too(day, copy, guest, desk):
    organiser_of(day, copy)
    page = dismissing(desk, guest)
    assert ("Mine" in asked(page)[0], guest.user.posts.count()) == (True, 2)
    desk.agree(page)
    assert (guest.user.posts.count(), person(copy)) == (0, person(day))
    assert guest.get(f"/desk/f/mine/people/{person(copy).pk}/").status_code in (403, 404)


def test_a_lower_role_is_given_in_the_festivals_run_with_the_club_too(day, copy, guest, desk):
    organiser_of(day, copy)
    desk.agree(desk.client.post(f"/desk/f/open/staff/{guest.user.pk}/role/", {"role": Role.REFEREE}))
    assert [post.role for post in guest.user.posts.all()] == [Role.REFEREE] * 2


def test_a_joint_festival_where_the_remover_has_no_say_gets_its_own_people(day, copy, guest, desk):
    organiser_of(day, copy)
    desk.client.force_login(treasurer := User.objects.create_user("treasurer"))
    Staff.objects.create(user=treasurer, festival=day.fresh.festival, role=Role.ORGANISER)
    assert "Mine" not in dismissing(desk, guest).text
    directory.edit_person(day.actor, day.fresh.festival, person(day).pk, NEW_CONTACTS)
    assert (guest.user.posts.count(), person(copy).email) == (1, "old@example.org")


def test_an_entry_by_a_former_organiser_changes_nothing_of_the_clubs_people(day, copy, guest):
    organiser_of(day, copy)
    remove(day, guest)
    second = Day(slug="second", actor=guest.actor, festival=copy.fresh.festival)
    typed = NewPlayer(
        "Odile Marchais",
        email="his@example.org",
        phone="0611223344",
        person_id=person(day).pk,
        takes=Takes.CONTACTS,
    )
    second.do(applications.enter_or_queue, NewEntrant((typed,)))
    assert (person(second), person(day).email, person(day).phone) == (person(day), "old@example.org", "")


def test_a_former_organiser_cannot_anonymise_the_clubs_people_through_their_stand_ins(day, copy, guest):
    president = organiser_of(day, copy)
    Staff.objects.filter(user=day.actor.user).delete()
    remove(day, guest)
    staff.set_role(guest.actor, copy.fresh.festival, president.pk, None)
    assert person(day) != person(copy)
    privacy.anonymise(guest.actor, copy.fresh.festival, person(copy).pk)
    assert (person(copy).is_anonymous, names(day)[0]) == (True, "Odile Marchais")


def test_removing_a_scorekeeper_separates_nobody(day, guest):
    theirs = Day(slug="theirs")
    theirs.enter("Odile Marchais")
    Staff.objects.filter(user=guest.user).update(role=Role.SCOREKEEPER)
    Staff.objects.create(user=guest.user, festival=theirs.fresh.festival, role=Role.ORGANISER)
    remove(day, guest)
    assert person(theirs) == person(day)


def test_a_change_to_a_person_is_logged_in_every_festival_that_shows_it(day, desk):
    other = Day(slug="other")
    other.enter("Odile Marchais")
    festival, odile = Festival.objects.get(slug="other"), person(day)
    double = person(Day(1, "third", festival=festival))
    directory.edit_person(COMMAND, festival, odile.pk, NewPlayer("Odile Marchet", phone="06 11 22 33 44"))
    directory.set_unlisted(COMMAND, festival, odile.pk, True)
    directory.merge_people(COMMAND, festival, odile.pk, double.pk)
    parting.part_person(COMMAND, festival, odile.pk, odile.memberships.latest("pk").pk)
    assert [line for _entry, _author, line in desk.open("log").context["lines"]][:4] == [
        "Parted from a namesake: A.",
        "Found to be one person: A, Odile Marchet.",
        "Kept off the seasons’ public pages: Odile Marchet.",
        "Odile Marchet: Name (Odile Marchais → Odile Marchet).",
    ]


def test_seasons_on_both_sides_add_up_as_before_and_show_their_own_names(day, copy, guest):
    ours, theirs = (events.start_season(one.actor, one.fresh, one.fresh.name) for one in (day, copy))
    events.join(guest.actor, ours, copy.fresh)
    events.join(guest.actor, theirs, day.fresh)
    starting_ratings.import_list(guest.actor, theirs, [NewEntrant((NewPlayer("Lucien Fabre", rating=1900),))])
    day.play(), copy.play()

    def rated(season):
        book = SeasonBook(type(season).objects.get(pk=season.pk))
        return {book.people[pk].name: rating for pk, rating in present_ratings(book.season).by_person.items()}

    before = rated(ours), rated(theirs)
    remove(day, guest)
    assert (rated(ours), rated(theirs)) == before
    assert len(before[0]) == 2
    directory.edit_person(guest.actor, copy.fresh.festival, person(copy).pk, NewPlayer("Zoé Blanc"))
    assert (rated(ours), "Zoé Blanc" in rated(theirs)) == (before[0], True)


def remove_as_an_earlier_release(day, guest):
    Staff.objects.filter(user=guest.user, festival__slug="open").delete()
    for code, values in (("given-role", {"role": 30}), ("dismissed", {})):
        day.fresh.festival.log.create(code=f"staff.{code}", values={"name": "guest", **values})


def test_someone_whom_an_earlier_release_removed_is_separated_too(day, copy, guest):
    remove_as_an_earlier_release(day, guest)
    for _twice in range(2):
        separate_every_former_organiser()
        assert (person(copy).stand_in_for, Person.objects.count()) == (person(day), 4)


def test_an_earlier_removal_gives_a_joint_festival_its_own_people(day, copy, guest):
    organiser_of(day, copy)
    remove_as_an_earlier_release(day, guest)
    separate_every_former_organiser()
    directory.edit_person(day.actor, day.fresh.festival, person(day).pk, NEW_CONTACTS)
    page = guest.get("/desk/t/mine/players/1/").text.replace("<wbr>", "")
    assert ("old@example.org" in page, "secret@" in page) == (True, False)


def test_an_upgrade_respects_an_invitation_made_after_the_removal(day, copy, guest):
    president = Actor(organiser_of(day, copy))
    remove_as_an_earlier_release(day, guest)
    secret = staff.invite(president, copy.fresh.festival, Role.ORGANISER)
    staff.accept_invitation(guest.user, staff.find_invitation(secret))
    separate_every_former_organiser()
    assert person(copy) == person(day)


def test_an_upgrade_respects_the_answer_that_they_stay(day, copy, guest, desk):
    organiser_of(day, copy)
    desk.click(dismissing(desk, guest), "stays an organiser there")
    separate_every_former_organiser()
    assert person(copy) == person(day)


def test_anonymising_in_a_copy_with_no_shared_people_spares_the_clubs_later_sign_ups(day, guest):
    guest.post("/desk/f/open/settings/copy/", {"copy-name": "Mine"})
    mine = Day.of(Tournament.objects.get(slug="mine"))
    mine.actor = guest.actor
    remove(day, guest)
    later = Day(slug="later", actor=day.actor)
    later.do(entry_settings.change_entry_settings, sign_up="players")
    applications.sign_up(later.fresh, NewEntrant((NewPlayer("Anne Roux"),)), "secret")
    privacy.anonymise(guest.actor, mine.fresh.festival, person(mine, mine.enter("Anne Roux")).pk)
    assert (person(mine).is_anonymous, later.fresh.applications.get().status) == (True, "pending")


def test_anonymising_someone_who_was_parted_since_spares_the_other_in_the_copy(day, guest, copy):
    (later := Day(slug="later", actor=day.actor)).enter("Marie Dupont")
    festival, odile, marie = day.fresh.festival, person(day).pk, person(later).pk
    directory.merge_people(day.actor, festival, odile, marie)
    remove(day, guest)
    parting.part_person(day.actor, festival, odile, later.fresh.entrants.get().members.get().pk)
    privacy.anonymise(day.actor, later.fresh.festival, marie)
    assert names(copy) == ["Odile Marchais", "Lucien Fabre"]
    assert not Person.objects.filter(name="Marie Dupont").exists()
