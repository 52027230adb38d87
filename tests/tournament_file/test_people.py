import pytest
from django.contrib.auth.models import User

from games.models import Ruling
from tests.built_once import built_once
from tests.day import WITH_A_VERB, Day
from tests.tournament_file.laptops import CONTACTS, add, another_laptop, opened, person, saved, with_odile
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Announcement, Entrant, LogEntry, Member, Person, Role, Staff, Tournament
from tournaments.services.entrants import editing
from tournaments.services.hall import notices
from tournaments.services.people import directory, parting, privacy
from tournaments.services.writing import COMMAND, Actor
from tournaments.transfer.tournament_file.tables import licence_check

pytestmark = pytest.mark.django_db


@pytest.fixture
@built_once
def files():
    """The second has a corrected spelling, and her names in every free text."""
    with another_laptop():
        day = with_odile(name="Odile Marchai")
        first = saved(day)
        day.do(editing.edit_entrant, 1, NewEntrant((NewPlayer("Odile Marchais", "Cognac"),), "Team Marchais"))
        day.type_sheet(game := day.open_round()[0], WITH_A_VERB)
        day.strike(game, "JOUERA", reason="Odile Marchais agrees")
        day.do(notices.announce, "Odile Marchai to the desk")
        return first, saved(day)


@pytest.mark.parametrize(
    ("known", "is_matched", "is_doubted"),
    [
        ({}, True, False),
        ({"club": "Paris"}, False, True),
        ({"club": "Paris", "name": "Odile Marchai", "licence": "lic 7654"}, True, False),
        ({"club": "Paris", "name": "Odile Dupont", "licence": "lic 7654"}, False, False),
        ({"licence": "999"}, False, False),
    ],
)
def test_people_are_matched_by_the_usual_rules_and_left_as_they_are(known, is_matched, is_doubted):
    with another_laptop():
        data = saved(with_odile(**CONTACTS))
    odile = Person.objects.filter(pk=person(with_odile("home", **known), 1))
    before, added = odile.values().get(), add(data)
    assert odile.filter(memberships__entrant__tournament=added.tournament).exists() == is_matched
    assert any("may be Odile Marchais (Paris)" in warning for warning in added.warnings) == is_doubted
    assert odile.values().get() == before


def test_a_licence_tells_namesakes_apart_when_its_digest_has_no_digit():
    uids = (f"{number:032x}" for number in range(1000))
    uid = next(one for one in uids if licence_check(one, CONTACTS["licence"]).isalpha())
    with another_laptop():
        day = with_odile(**CONTACTS)
        Tournament.objects.update(uid=uid)
        data = saved(day)
    with_odile("home", licence="999")
    add(data)
    assert Person.objects.filter(name="Odile Marchais").count() == 2


def test_nobody_is_matched_whom_the_organiser_may_not_see(files):
    with_odile("secret", name="Odile Marchai")
    user = User.objects.create_user("other")
    Staff.objects.create(user=user, festival=Day(slug="theirs").fresh.festival, role=Role.ORGANISER)
    added = add(files[0], Actor(user))
    assert (added.matched, added.warnings) == ([], [])


def test_a_corrected_spelling_reaches_only_someone_whom_no_other_tournament_knows(files):
    with another_laptop():
        day = opened(files[0])
        add(files[1])
        assert day.state.entrants[1].player_names == "Odile Marchais"
    home = with_odile("home", name="Odile Marchai")
    add(files[0])
    assert "Not applied: Name · Odile Marchai → Odile Marchais" in add(files[1]).warnings[0]
    assert home.state.entrants[1].name == "Odile Marchai"


@pytest.mark.parametrize("step", ["merged", "parted", "renamed"])
def test_an_update_keeps_people_as_they_were_left(files, step):
    home = with_odile("home", name="Odile Marchai", club="Cognac" if step == "parted" else "Paris")
    day = opened(files[0])
    festival, hers = day.fresh.festival, person(day, 1)
    if step == "merged":
        directory.merge_people(COMMAND, festival, person(home, 1), hers)
    elif step == "parted":
        parting.part_person(COMMAND, festival, hers, Member.objects.filter(person=hers).latest("pk").pk)
    else:
        directory.edit_person(COMMAND, festival, hers, NewPlayer("Odile Dupont"))
    members = Member.objects.order_by("uid").values_list("uid", "person", "merged_from")
    before, count = list(members.all()), Person.objects.count()
    assert add(files[0]).is_unchanged
    add(files[1])
    assert (list(members.all()), Person.objects.count()) == (before, count)
    assert Person.objects.filter(surname="Dupont").exists() == (step == "renamed")


@pytest.mark.parametrize("first", [0, 1])
def test_an_anonymised_name_never_comes_back(files, first):
    day = opened(files[first])
    privacy.anonymise(COMMAND, day.fresh.festival, person(day, 1))
    assert add(files[first]).is_unchanged
    for data in (files[1], files[0], files[1]):
        added = add(data, overwrite=True)
        stored = [list(model.objects.values()) for model in (Person, Entrant, LogEntry, Ruling, Announcement)]
        assert "Marchai" not in str([stored, added])


def test_a_file_keeps_someone_off_the_seasons_pages_and_never_lists_them_again():
    with another_laptop():
        day = with_odile()
        listed = saved(day)
        directory.set_unlisted(COMMAND, day.fresh.festival, person(day, 1), True)
        unlisted = saved(day)
    with_odile("home")
    for data, expected in ((listed, False), (unlisted, True), (listed, True)):
        add(data)
        assert Person.objects.get(surname="Marchais").is_unlisted == expected


def test_a_file_brings_back_no_contact_of_someone_who_was_anonymised():
    with another_laptop():
        day = with_odile(**CONTACTS)
        first = saved(day, with_contacts=True)
        day.do(editing.edit_details, 2, note="Lift: {email}, {phone}, {licence}".format(**CONTACTS))
        day.do(notices.announce, f"Write to {CONTACTS['email']}")
        second = saved(day, with_contacts=True)
    day = opened(first)
    privacy.anonymise(COMMAND, day.fresh.festival, person(day, 1))
    add(second)
    stored = str([list(model.objects.values()) for model in (Entrant, LogEntry, Announcement)])
    assert "Lift" in stored
    assert [name for name in ("email", "phone") if CONTACTS[name] in stored] == []
