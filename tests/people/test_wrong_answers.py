"""Someone is taken for someone else, among right entries. Parting them gives what the right answer gives."""

import os
from dataclasses import replace
from random import Random

import pytest
from django.db import transaction

from seasons.services import events, starting_ratings
from tests.day import Day
from tests.tournament_file.laptops import add, another_laptop, saved
from tournaments.identity.entries import NewEntrant, NewPlayer, Takes
from tournaments.models import Member, Person
from tournaments.selectors.entrants.entries import PRIVATE_DETAILS
from tournaments.selectors.people.known import KnownPeople
from tournaments.services.entrants import editing, entering
from tournaments.services.people import directory
from tournaments.services.people.questions import SOMEONE_ELSE, Answers, PersonQuestion
from tournaments.services.writing import COMMAND
from tournaments.transfer.imports import player_imports

pytestmark = pytest.mark.django_db
SEEDS = range(int(os.environ.get("JARNAC_POPULATIONS", "8")))
# A rating tells the test whose an entry really is.
HERS, HIS = 1500, 1600
HOME = "0545111111"
ODILE = NewPlayer("Odile Marchais", "Jarnac", rating=HERS, licence="2210001")


def by_the_desk(day, typed, answer):
    day.do(entering.enter_entrant, NewEntrant((answer(typed),)))


def in_a_team(day, typed, answer):
    day.do(entering.enter_entrant, NewEntrant((NewPlayer("Luc Blanc"), answer(typed))))


def as_a_substitute(day, typed, answer):
    day.enter("Anne Roux")
    day.do(editing.substitute, 1, day.state.entrants[1].players[0].id, answer(typed), 1)


def by_a_list(day, typed, answer):
    rows = [NewEntrant((typed,), row=1)]
    day.do(player_imports.import_players, rows, answers={"1.0": chosen(answer(typed))}, is_previewed=True)


def by_a_tournaments_file(day, typed, answer):
    with another_laptop():
        by_the_desk(away := Day(slug=f"{day.tournament.slug}-away"), typed, lambda one: one)
        data = saved(away, with_contacts=True)
    answers = Answers(dict.fromkeys(map(str, range(50)), chosen(answer(typed))))
    add(data, festival=day.fresh.festival, answers=answers)


def chosen(typed):
    return f"{typed.takes}:{typed.person_id}" if typed.takes else SOMEONE_ELSE


WAYS = by_the_desk, in_a_team, as_a_substitute, by_a_list, by_a_tournaments_file


def with_some_details(who, random, *, born, mailbox, phone):
    details = {"birth_year": born, "email": f"{mailbox}@example.org", "phone": phone}
    return replace(who, **{name: value for name, value in details.items() if random.random() < 0.6})


def story(random):
    """Give entries as (way, player), the place of the one that is answered wrongly, and that answer."""

    def hers():
        mailbox = random.choice(["odile", "odile", "moved"])
        return with_some_details(ODILE, random, born=1950, mailbox=mailbox, phone=HOME)

    # He comes with her licence, by a slip.
    name = random.choice(["Pierre Marchais", "Pierre Marchais", "Yves Dubois"])
    he = NewPlayer(name, "Dax", rating=HIS, licence=ODILE.licence)
    his = with_some_details(he, random, born=1981, mailbox="his", phone=random.choice([HOME, "0622222222"]))
    before = [hers() for _ in range(random.randint(1, 2))]
    after = [random.choice([hers(), hers(), his]) for _ in range(random.randint(0, 2))]
    return (
        [(random.choice(WAYS), one) for one in (*before, his, *after)],
        len(before),
        random.choice([*Takes]),
    )


def answering(person_id, takes):
    """Answer that it is this person if that is offered, with `takes` or else the least that is offered."""

    def answer(typed):
        known = KnownPeople(Person.objects.filter(merged_into=None))
        if not (question := PersonQuestion.about(typed, known.recognise(typed), known)):
            return typed
        wanted = (f"{one}:{person_id}" for one in (takes, Takes.NOTHING))
        return question.answered(next((one for one in wanted if one in question.options), SOMEONE_ELSE))

    return answer


def person_of(rating):
    return Member.objects.filter(rating=rating).order_by("pk").values_list("person", flat=True).first()


def people_after(entries, wrong=None, takes=None, *, pressed=None):
    """Make the entries, part the wrong one, and give the person of each. All is then rolled back."""
    with transaction.atomic():
        festival = Day(slug="first").fresh.festival
        for place, (way, typed) in enumerate(entries):
            is_wrong = place == wrong
            answer = answering(
                person_of(HERS if is_wrong else typed.rating), takes if is_wrong else Takes.CONTACTS
            )
            way(Day(slug=f"event-{place}", festival=festival), typed, answer)
        if takes:
            member = Member.objects.filter(rating=HIS).earliest("pk")
            assert member.person_id == person_of(HERS)
            member = member if pressed is None else Member.objects.order_by("pk")[pressed]
            directory.part_person(COMMAND, festival, member.person_id, member.pk)
        members = Member.objects.filter(rating__in=(HERS, HIS)).order_by("pk")
        fields = [f"person__{name}" for name in ("name", *PRIVATE_DETAILS)]
        # Her licence is not his, whatever he typed.
        Person.objects.filter(pk=person_of(HIS), licence=ODILE.licence).exclude(pk=person_of(HERS)).update(
            licence=""
        )
        found = list(members.values_list(*fields))
        for member in members.reverse():
            directory.undo_entry(COMMAND, festival, member.person_id, member.pk)
        put_back = set(members.filter(rating=HERS).values_list(*fields)[0])
        transaction.set_rollback(True)
    return found, put_back & {ODILE.name, 1981, "his@example.org", "0622222222"}


@pytest.mark.parametrize("seed", SEEDS)
def test_parting_a_wrong_entry_leaves_both_people_as_the_right_answer_would_have(seed):
    entries, wrong, takes = story(Random(seed))
    assert people_after(entries, wrong, takes) == people_after(entries)


HER = replace(ODILE, birth_year=1950, email="odile@example.org", phone=HOME)
HIM = replace(
    HER, name="Yves Dubois", rating=HIS, birth_year=1981, email="his@example.org", phone="0622222222"
)


@pytest.mark.parametrize(
    ("first", "wrong", "takes", "way", "later"),
    [
        pytest.param(HER, HIM, Takes.EVERYTHING, by_the_desk, HER, id="she comes back while renamed"),
        pytest.param(HER, HIM, Takes.CONTACTS, by_a_list, HER, id="her contacts replace his"),
        pytest.param(ODILE, HIM, Takes.CONTACTS, in_a_team, HER, id="his year stood in the way of hers"),
        pytest.param(
            ODILE, replace(HIM, phone=HOME), Takes.CONTACTS, by_a_list, HER, id="he gave their phone"
        ),
        pytest.param(HER, HIM, Takes.NOTHING, by_a_tournaments_file, HIM, id="he comes back in a file"),
        pytest.param(
            HER, replace(HIM, phone=HOME), Takes.EVERYTHING, by_a_list, HER, id="they share a phone"
        ),
    ],
)
def test_an_entry_made_between_a_wrong_answer_and_its_undoing_stays_right(first, wrong, takes, way, later):
    entries = [(by_the_desk, first), (by_the_desk, wrong), (way, later)]
    assert people_after(entries, 1, takes) == people_after(entries)


def test_a_namesake_who_came_back_in_a_file_leaves_with_both_entries():
    namesake = replace(HIM, name=HER.name, club="Dax")
    entries = [(by_the_desk, HER), (by_the_desk, namesake), (by_a_tournaments_file, namesake)]
    assert people_after(entries, 1, Takes.NOTHING) == people_after(entries)


def test_a_renaming_is_also_undone_beside_a_later_entry_under_the_former_name():
    entries = [(by_the_desk, HER), (by_the_desk, HIM), (by_the_desk, HER)]
    assert people_after(entries, 1, Takes.EVERYTHING, pressed=2) == people_after(entries)


@pytest.mark.parametrize("way", WAYS)
def test_no_later_entry_adds_the_details_that_an_answer_left_out(way):
    by_the_desk(first := Day(slug="first"), ODILE, answering(None, Takes.NOTHING))
    for slug, comes in (("second", by_the_desk), ("third", way)):
        comes(Day(slug=slug, festival=first.fresh.festival), HIM, answering(person_of(HERS), Takes.NOTHING))
    odile = Person.objects.get(pk=person_of(HERS))
    assert (odile.memberships.count(), odile.birth_year, odile.email, odile.phone) == (3, None, "", "")


def test_a_list_of_ratings_announces_no_detail_that_an_answer_left_out():
    by_the_desk(day := Day(), ODILE, answering(None, Takes.NOTHING))
    season = events.start_season(COMMAND, day.fresh, "Year")
    rows = [NewEntrant((replace(HER, licence="2210010"),), row=1)]
    for answers in ({"1.0": f"{Takes.NOTHING}:{person_of(HERS)}"}, {}):
        plan = starting_ratings.import_list(COMMAND, season, rows, answers)
        assert (plan.lines[0].other_changes, Person.objects.get(merged_into=None).birth_year) == ([], None)
    assert "Nothing differs" in plan.summary
