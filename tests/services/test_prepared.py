"""A prepared query gives what Django's own would."""

import pytest
from django.db import connection
from django.db.models import Count
from django.test.utils import CaptureQueriesContext

from tests.day import WITH_A_VERB, Day
from tournaments.models import Festival, LogEntry, Result, Tournament
from tournaments.selectors.prepared import prepared

pytestmark = pytest.mark.django_db
QUERIES = {
    "models": lambda pk: Tournament.objects.filter(pk=pk),
    "related models": lambda pk: (
        Result.objects.filter(pairing__round__tournament=pk, pairing__round__number=1)
        .select_related("sheet", "pairing__round")
        .order_by("pk")
    ),
    "tuples": lambda pk: LogEntry.objects.filter(tournament=pk).values_list("values", "created_at"),
    "tuples in another order": lambda pk: (
        LogEntry.objects.filter(tournament=pk).order_by("pk").values_list("code").distinct()
    ),
}


def contents(row):
    if row is None or isinstance(row, tuple):
        return row
    related = {name: contents(other) for name, other in row._state.fields_cache.items()}
    return repr(vars(row) | {"_state": (row._state.db, row._state.adding)}), related


@pytest.mark.parametrize("build", QUERIES.values(), ids=QUERIES)
def test_it_sends_the_same_sql_and_gives_the_same_rows(build):
    days, read = [Day(4, slug=slug) for slug in ("one", "other")], prepared(build)
    for day in days:
        day.type_sheet(day.open_round()[0], WITH_A_VERB)
        day.finish_round()
    for pk in (*(day.tournament.pk for day in days), 0):
        with CaptureQueriesContext(connection) as queries:
            assert list(map(contents, read(pk))) == list(map(contents, build(pk)))
        assert queries[0]["sql"] == queries[1]["sql"]


@pytest.mark.parametrize("pk", [10**30, -(10**30), None, "0"])
def test_what_is_no_id_is_left_to_django(pk):
    Day()
    assert prepared(QUERIES["models"])(pk) == []


def test_each_id_goes_to_its_place():
    day = Day()
    pk, festival = day.tournament.pk, Festival.objects.get().pk
    read = prepared(lambda one, other: Tournament.objects.filter(festival=other).filter(pk=one))
    assert (read(pk, festival), read(pk, 0), read(0, festival)) == ([day.tournament], [], [])


@pytest.mark.parametrize(
    "rows",
    [
        Tournament.objects.values("pk"),
        Tournament.objects.values_list("pk", flat=True),
        Tournament.objects.only("name"),
        Tournament.objects.annotate(Count("rounds")),
        Tournament.objects.prefetch_related("rounds"),
    ],
    ids=["values", "flat", "only", "annotate", "prefetch"],
)
def test_what_it_would_get_wrong_is_refused(rows):
    with pytest.raises(TypeError):
        prepared(lambda pk: rows.filter(pk=pk))(1)
