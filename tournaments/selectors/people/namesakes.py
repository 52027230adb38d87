"""Naming people so that whoever chooses among them can tell two namesakes apart."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from tournaments.models import Member, Person
from tournaments.text import fold_name


def told_apart(people: Iterable[Person], *, shows_private: bool) -> dict[int, str]:
    """Label people by id, as "name (club)". Those who share one get the first detail that differs.

    It is a private detail only if the reader may see those. A bare id is the last resort.
    """
    groups = defaultdict(list)
    for person in people:
        groups[fold_name(person.name), fold_name(person.club)].append(person)
    labels = {}
    for group in groups.values():
        if len(group) == 1:
            labels[group[0].pk] = str(group[0])
            continue
        marks = next(
            (found for found in _details(group, shows_private) if len(set(found)) == len(group)),
            [one.pk for one in group],
        )
        labels |= {one.pk: f"{one} · {mark or '?'}" for one, mark in zip(group, marks, strict=True)}
    return labels


def _details(group: Sequence[Person], shows_private: bool) -> Iterator[Sequence[object]]:
    for name in ("birth_year", "licence", "email", "phone") if shows_private else ():
        yield [getattr(one, name) or None for one in group]
    latest = {one.person_id: one for one in Member.objects.filter(person__in=group).order_by("pk")}
    for name in ("category", "rating"):
        yield [getattr(latest.get(one.pk), name, None) or None for one in group]
