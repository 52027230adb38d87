"""Reading only the people whom a player could be gives the answers of comparing with everyone."""

from dataclasses import replace
from random import Random

import pytest
from django.urls import reverse

from tests.day import Day
from tests.people.population import population, resplit, with_a_slip
from tournaments.identity import Profile
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.identity.lookup import lookup_keys
from tournaments.identity.names import PersonName
from tournaments.models import Person
from tournaments.models.people import LOOKUP_FIELDS
from tournaments.selectors.people import suggestions
from tournaments.selectors.people.known import KnownPeople, profile_of
from tournaments.services.entrants import entering
from tournaments.services.filling_in import fill_in_after_an_upgrade
from tournaments.services.people import details, directory, privacy
from tournaments.services.writing import COMMAND, changing

pytestmark = pytest.mark.django_db
FIELDS = "given", "surname", "birth_year", "club", "email", "licence"


def enter(players, **settings):
    day = Day(0, **settings)
    with changing(COMMAND, tournament := day.fresh) as change:
        entering.add_entrants(change, tournament, [NewEntrant((one,)) for one in players], is_compared=True)
    return day


def variants(one, people, random):
    given, surname = one.parts
    yield from (with_a_slip(one, people, random, FIELDS) for _ in range(3))
    yield NewPlayer(with_a_slip(one, people, random, FIELDS[:2]).name)
    yield NewPlayer(f"{surname.upper()} {given.upper()}")
    yield NewPlayer(f"{given}{surname}")
    yield NewPlayer(resplit(one.name, random))
    yield NewPlayer(f"{given[0]}. {surname}", birth_year=one.birth_year)
    yield NewPlayer(f"{given} Mariée", phone=f"+33 {one.phone[1:]}", email=one.email.upper())
    yield NewPlayer("Tout Autre", licence=f"016_{one.licence}")
    yield NewPlayer("Ancien Surnom")


def answer(found):
    return found and [(one.person.pk, one.match, one.is_sure, one.spelling) for one in (found, *found.others)]


@pytest.mark.parametrize("seed", range(2))
def test_a_player_is_recognised_as_among_everyone(seed):
    people = population(random := Random(seed))
    enter(people)
    details.remember_spelling(Person.objects.first(), profile_of(NewPlayer("Ancien Surnom")))
    Person.objects.filter(pk=Person.objects.last().pk - 3).update(lookup_keys="")
    known = Person.objects.filter(merged_into=None)
    everyone, typed = KnownPeople(known), [each for one in people for each in variants(one, people, random)]
    for player in random.sample(typed, 70):
        near = KnownPeople(known, expected=[player])
        assert answer(near.recognise(player)) == answer(everyone.recognise(player))
        assert len(near.by_id) < len(people) / 2
    for expected in (typed, typed[:30], []):
        found = KnownPeople(known, expected=expected).recognise_all(typed)
        assert [*map(answer, found)] == [*map(answer, everyone.recognise_all(typed))]


def test_a_slip_that_moves_the_space_is_a_doubt_with_nothing_else_to_go_by():
    people = population(random := Random(3))
    enter(people)
    for one in people:
        typed = NewPlayer(resplit(one.name, random))
        found = KnownPeople(Person.objects.all(), expected=[typed]).recognise(typed)
        assert one.name in [each.person.name for each in (found, *found.others)]


def test_what_is_stored_follows_every_change_to_a_person():
    def stored():
        return list(Person.objects.order_by("pk").values_list(*LOOKUP_FIELDS))

    people = population(Random(5))
    festival = enter(people).fresh.festival
    enter(
        [NewPlayer("Odile Marchais", phone="0545"), NewPlayer("Luc Blanc")], slug="other", festival=festival
    )
    first, second, third, *_others, odile, luc = Person.objects.order_by("pk")
    directory.edit_person(COMMAND, festival, first.pk, replace(people[0], name="Zoé Neuve", surname="Neuve"))
    directory.merge_people(COMMAND, festival, luc.pk, second.pk)
    privacy.anonymise(COMMAND, festival, third.pk)
    privacy.anonymise_as(COMMAND, festival, third.pk, odile.pk)
    first.refresh_from_db()
    first.email = "zoe@example.org"
    first.save(update_fields=["email"])
    Person.objects.filter(name="Zoé Neuve").update(name="Zoé Autre", surname="Autre")
    kept_up = stored()
    Person.objects.update(folded_name="", lookup_keys="")
    fill_in_after_an_upgrade()
    assert stored() == kept_up


def test_the_keys_are_those_that_earlier_releases_stored():
    """If this fails, add a migration that empties every person's keys, then change it."""
    profile = Profile(
        PersonName("Éloïse", "Le Bœuf-2"), "", "016_7100231", None, "E@x.fr", "+33 6 12 34 56 78"
    )
    assert " ".join(sorted(lookup_keys(profile))) == (
        "4adc7d1d 59d11aeb 6a098ddf 7fc8ec87 8124611a b67a8c0f bd1ed8fb "
        "c586cd8a c7462b99 dc6fcefc e1cdaaff e984bbd2 fd88fc65"
    )


def test_entering_someone_reads_no_stranger(organiser, monkeypatch):
    monkeypatch.setattr(suggestions, "MOST_IN_A_PAGE", 3)
    festival = enter(population(Random(1)), slug="earlier").fresh.festival
    Day(0, festival=festival, format="free-play")
    read, make = set(), Person.from_db
    monkeypatch.setattr(Person, "from_db", lambda *row: read.add((one := make(*row)).name) or one)
    organiser.post("/desk/t/open/players/enter/", {"name": "Zébulon Quatrebarbes"}, follow=True)
    organiser.post(reverse("desk:add_game", args=["open"]), {"game-first": "Ysé Kowalski"}, follow=True)
    assert Person.objects.filter(memberships__entrant__tournament__slug="open").count() == 2
    assert read <= {"Zébulon Quatrebarbes", "Ysé Kowalski"}


def test_where_many_are_known_they_are_suggested_as_a_name_is_typed(organiser, monkeypatch):
    monkeypatch.setattr(suggestions, "MOST_IN_A_PAGE", 2)
    monkeypatch.setattr(suggestions, "MOST_NAMES_MATCHED", 1)
    father = NewPlayer("Émile Roux", "Pau", birth_year=1950, licence="1000")
    son = replace(father, birth_year=1987, licence="7777", rating=1610)
    festival = enter([father, son, NewPlayer("Luc Blanc")], slug="earlier").fresh.festival
    day = Day(0, festival=festival)
    assert "Luc Blanc" not in organiser.get("/desk/t/open/players/").text
    names = organiser.get("/desk/t/open/players/known-names/", {"q": "ROU emi"}).json()["names"]
    assert names == ["Émile Roux (Pau) · 1950", "Émile Roux (Pau) · 1987"]
    organiser.post("/desk/t/open/players/enter/", {"name": names[1]})
    assert (day.state.entrants[1].rating, Person.objects.count()) == (1610, 3)
