"""Someone is taken for someone else, among right entries. Parting them gives what the right answer gives."""

import os
from dataclasses import replace
from random import Random

import pytest
from django.db import transaction

from seasons.selectors.starting import list_in_force
from seasons.services import events, starting_ratings
from seasons.services.rating_plans import plan_ratings
from tests.day import Day
from tests.pages.desk import asked
from tests.tournament_file.laptops import add, another_laptop, saved
from tournaments.identity.entries import NewEntrant, NewPlayer, Takes
from tournaments.models import Member, Person
from tournaments.selectors.entrants.entries import PRIVATE_DETAILS
from tournaments.selectors.people.known import KnownPeople, profile_of
from tournaments.services.entrants import editing, entering
from tournaments.services.people import parting
from tournaments.services.people.details import remember_spelling
from tournaments.services.people.questions import SOMEONE_ELSE, Answers, PersonQuestion
from tournaments.services.writing import COMMAND
from tournaments.transfer.imports import entry_plans, player_imports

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
            parting.part_person(COMMAND, festival, member.person_id, member.pk)
        members = Member.objects.filter(rating__in=(HERS, HIS)).order_by("pk")
        fields = [f"person__{name}" for name in ("name", *PRIVATE_DETAILS)]
        # Her licence is not his, whatever he typed.
        Person.objects.filter(pk=person_of(HIS), licence=ODILE.licence).exclude(pk=person_of(HERS)).update(
            licence=""
        )
        found = list(members.values_list(*fields))
        for member in members.reverse():
            parting.undo_entry(COMMAND, festival, member.person_id, member.pk)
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


def rate(season, typed, takes=None):
    """Import a list of one row, taken for Odile if `takes` is given."""
    rows, answers = [NewEntrant((typed,), row=1)], {"1.0": f"{takes}:{person_of(HERS)}"} if takes else {}
    shown = plan_ratings(COMMAND, season, rows, answers).overwritten
    starting_ratings.import_list(COMMAND, season, rows, answers, shown)


def rated(season):
    return {one.person.name: one.rating for one in list_in_force(season).values()}


@pytest.fixture
def season():
    by_the_desk(day := Day(), HER, lambda one: one)
    return events.start_season(COMMAND, day.fresh, "Year")


@pytest.mark.parametrize("was_rated", [False, True])
@pytest.mark.parametrize("takes", [Takes.NOTHING, Takes.EVERYTHING])
def test_a_rating_that_was_taken_for_hers_leaves_with_its_name(season, takes, was_rated):
    if was_rated:
        rate(season, HER)
    rate(season, HIM, takes)
    member = Member.objects.get()
    parting.part_person(COMMAND, season.festival, member.person_id, member.pk)
    people = Person.objects.filter(festivals=season.festival).order_by("name")
    assert list(people.values_list("name", "birth_year", "email", "memberships")) == [
        (HER.name, 1950, HER.email, member.pk),
        (HIM.name, 1981, "", None),
    ]
    assert rated(season) == {HIM.name: HIS}


@pytest.mark.parametrize("takes", [Takes.NOTHING, Takes.EVERYTHING])
def test_he_leaves_with_his_rating_and_the_entry_that_he_made_since(season, takes):
    by_the_desk(Day(slug="second", festival=season.festival), HER, lambda one: one)
    rate(season, HIM, takes)
    by_the_desk(Day(slug="third", festival=season.festival), HIM, answering(person_of(HERS), Takes.NOTHING))
    members = Member.objects.order_by("pk")
    member = members.first() if takes == Takes.EVERYTHING else members.last()
    parting.part_person(COMMAND, season.festival, member.person_id, member.pk)
    assert list(members.values_list("person__name", flat=True)) == [HER.name, HER.name, HIM.name]
    assert rated(season) == {HIM.name: HIS}


@pytest.mark.parametrize("is_replaced", [False, True])
def test_a_wrong_answer_about_a_rating_is_forgotten_with_it(season, is_replaced):
    rate(season, HIM, Takes.NOTHING)
    rows = [NewEntrant((HIM,), row=1)]
    assert not plan_ratings(COMMAND, season, rows, {}).questions
    if is_replaced:
        rate(season, HER)
    else:
        starting_ratings.clear_list(COMMAND, season)
    assert [one.likelier for one in plan_ratings(COMMAND, season, rows, {}).questions] == [SOMEONE_ELSE]


def test_putting_back_a_name_that_a_list_of_ratings_replaced_has_the_row_asked_about_again(season):
    rate(season, HIM, Takes.EVERYTHING)
    parting.undo_replacement(COMMAND, season.festival, person_of(HERS), 0)
    [question] = plan_ratings(COMMAND, season, [NewEntrant((HIM,), row=1)], {}).questions
    assert (question.likelier, rated(season)) == (SOMEONE_ELSE, {HER.name: HIS})


def test_a_question_says_which_former_name_its_reasons_speak_of(season):
    rate(season, HIM, Takes.EVERYTHING)
    rows = [NewEntrant((NewPlayer(HER.name, "Dax", rating=HERS),), row=1)]
    [question] = plan_ratings(COMMAND, season, rows, {}).questions
    assert "Yves Dubois (Jarnac), also known as Odile Marchais: same name" in question.sentence


def test_the_desk_does_not_call_a_remembered_spelling_the_same_name(desk):
    Day().enter("Jean Dupont")
    remember_spelling(Person.objects.get(), profile_of(NewPlayer("Jeanne Dupont")))
    assert "“Jean Dupont”: known under that name too" in desk.post("enter_player", name="Jeanne Dupont").text


def test_free_play_does_not_take_someones_own_name_for_a_spelling_of_anothers(desk):
    first = Day(slug="first")
    first.enter("Jean Dupont")
    remember_spelling(Person.objects.get(), profile_of(NewPlayer("Jeanne Dupont")))
    first.enter("Jeanne Dupont", club="Dax")
    day = Day(festival=first.fresh.festival, format="free-play")
    day.enter("Jean Dupont")
    assert asked(desk.post("add_game", **{"game-first": "jeanne dupont"}))


@pytest.mark.parametrize("way", [*WAYS, None])
def test_details_that_she_has_since_given_herself_stay_when_the_entry_that_filled_them_goes(way):
    she = replace(HER, birth_year=None)
    by_the_desk(first := Day(slug="first"), replace(she, licence="", phone=""), lambda one: one)
    festival, married = first.fresh.festival, replace(she, name="Odile Dupont")
    by_the_desk(day := Day(festival=festival), married, answering(person_of(HERS), Takes.CONTACTS))
    if way:
        way(Day(slug="third", festival=festival), she, answering(person_of(HERS), Takes.NOTHING))
    else:
        rate(events.start_season(COMMAND, first.fresh, "Year"), she)
    day.do(entering.remove_entrant, 1)
    odile = Person.objects.get(pk=person_of(HERS))
    # A list of ratings carries no contacts.
    assert (odile.licence, odile.phone) == (HER.licence, HOME if way else "")


def test_a_rating_that_renamed_her_still_leaves_with_its_name_after_the_next_list(season):
    rate(season, HIM, Takes.EVERYTHING)
    rate(season, replace(HIM, rating=HIS + 20))
    member = Member.objects.get()
    parting.part_person(COMMAND, season.festival, member.person_id, member.pk)
    assert (Member.objects.get().person.name, rated(season)) == (HER.name, {HIM.name: HIS + 20})


@pytest.fixture
def married():
    """A tournament that has Odile Marchais, who is also known as Odile Dupont."""
    by_the_desk(day := Day(), ODILE, lambda one: one)
    remember_spelling(Person.objects.get(), profile_of(NewPlayer("Odile Dupont")))
    return day


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (NewPlayer("Odile Dupont", "Dax"), "known under that name too, another club"),
        (NewPlayer("Odile Dupond", "Jarnac"), "known under a similar name too, same club"),
        (NewPlayer("Odile Marchai", "Jarnac"), "nearly the same name, same club"),
    ],
)
def test_a_list_says_when_its_reasons_speak_of_a_remembered_spelling(married, typed, said):
    [line] = entry_plans.plan(COMMAND, married.fresh, [NewEntrant((typed,), row=1)]).lines
    assert line.remark.endswith(f"Odile Marchais (Jarnac, 1500) · {said}")
