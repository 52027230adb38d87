"""A club's people come by every way, in any order, twice, with a slip in each row."""

import os
from random import Random

import pytest

from seasons.models import StartingRating
from tests.people.every_way import Site, as_csv, stored_people
from tests.people.population import has_a_namesake, population, with_a_slip
from tournaments.identity.names import name_key
from tournaments.models import Member

pytestmark = [pytest.mark.django_db, pytest.mark.long]
SEEDS = range(int(os.environ.get("JARNAC_POPULATIONS", "2")))
NAME = ("given", "surname", "split")
EVERY_FIELD = (*NAME, "club", "email", "licence", "birth_year")
# The fields that each way carries. Namesakes can be told apart only by those that carry them all.
WAYS = {
    "by_the_desk": (*NAME, "club", "email"),
    "by_free_play": NAME,
    "by_results": (*NAME, "club"),
    "by_sign_up": EVERY_FIELD,
    "by_the_api": EVERY_FIELD,
    "by_a_list": EVERY_FIELD,
    "by_ratings": (*NAME, "club", "licence", "birth_year"),
    "by_a_tournaments_file": EVERY_FIELD,
}


def rows_for(way, people, site, random):
    """Two slips in one name, with nothing else to go by, are beyond anyone. So such a row has none."""
    fields, stored = WAYS[way], stored_people()
    is_full = "licence" in fields
    rows = []
    sent = [one for one in people if is_full or not has_a_namesake(one, people)]
    for one in random.sample(sent, min(8, len(sent) // 2 * 2)):
        records = [stored[pk] for pk, ratings in site.who_is_who().items() if one.rating in ratings]
        is_well_spelt = any(name_key(name) == name_key(one.name) for name, *_details in records)
        has_a_licence = is_full and all(licence for _name, licence, *_others in records)
        rows.append(with_a_slip(one, people, random, fields) if is_well_spelt or has_a_licence else one)
    return rows


def everything():
    rows = Member.objects.values_list("pk", "person", "club", "rating")
    return stored_people(), set(rows), set(StartingRating.objects.values_list("person", "rating"))


@pytest.mark.parametrize("seed", SEEDS)
def test_nobody_is_renamed_merged_or_doubled_in_silence_and_a_second_time_changes_nothing(
    desk, tmp_path, seed
):
    random, site = Random(seed), Site(desk, tmp_path)
    people = population(random)
    for way in random.sample(list(WAYS), len(WAYS)):
        before, known = stored_people(), site.who_is_who()
        send = getattr(site, way)(rows := rows_for(way, people, site, random))
        told, after, now = send(), stored_people(), site.who_is_who()
        for pk, (name, *details) in before.items():
            assert name_key(after[pk][0]) == name_key(name), (way, rows)
            assert all(old in ("", None, new) for old, new in zip(details, after[pk][1:], strict=True)), way
        assert {pk: after[pk] for pk, ratings in now.items() if len(ratings) > 1} == {}, (way, rows)
        doubled = {rating for pk, (rating,) in now.items() if pk not in before} & set().union(*known.values())
        assert [one for one in rows if one.rating in doubled - told] == [], (way, after)
        once = everything()
        told_again = send()
        # A call is no file: sent again, it is refused, or says that it may have entered a double.
        assert everything() == once or (way == "by_the_api" and len(told_again) == len(rows)), (way, rows)
    assert len(set().union(*site.who_is_who().values())) > len(people) / 2


@pytest.mark.parametrize("seed", SEEDS)
def test_clean_lists_of_regulars_ask_no_question(desk, tmp_path, seed):
    random, site = Random(seed), Site(desk, tmp_path)
    people = population(random)
    site.by_a_list(people)()
    assert len(site.who_is_who()) == len(people)
    for size in (len(people), 9, 5):
        rows, day = random.sample(people, size), site.event()
        for sent in (rows[:3], rows, rows[2:]):
            page = desk.client.post(
                f"/desk/t/{day.tournament.slug}/players/import/preview/", {"text": as_csv(sent)}
            )
            planned = page.context["planned"]
            assert (planned.questions, [line.remark for line in planned.lines if line.is_doubtful]) == (
                [],
                [],
            )
            desk.click(page, "Import")
        assert not site.by_the_api(rows)()
        assert not site.by_sign_up(rows)()
    assert not site.by_ratings(people)()
    assert len(stored_people()) == len(people)
