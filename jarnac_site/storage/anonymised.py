"""Who was anonymised before a restore, and has their name back after it."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db.models import Min

from tournaments.models import Member, Tournament

# When its tournament was made, then its place there. Ids would not do: another laptop's are other people's.
EntryMark = tuple[datetime | None, int, int, int]


def anonymous_entries() -> set[EntryMark]:
    return {mark for mark, _name in _entries(person__is_anonymous=True)}


def names_at(marks: set[EntryMark]) -> list[str]:
    named = _entries(person__is_anonymous=False) if marks else ()
    return sorted({name for mark, name in named if mark in marks})


def _entries(**filters: Any) -> Iterator[tuple[EntryMark, str]]:
    made = dict(Tournament.objects.order_by().values_list("pk").annotate(Min("log__created_at")))
    columns = "entrant__tournament", "entrant__number", "place", "first_round", "person__name"
    rows = Member.objects.filter(**filters).values_list(*columns)
    for tournament, number, place, first_round, name in rows:
        yield (made[tournament], number, place, first_round), name
