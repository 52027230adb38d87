"""A festival of two divisions, "open" and "b", and its desk without a browser."""

from datetime import date

from django.urls import reverse

from tests.built_once import built_once
from tests.day import Day

DAY = date(2026, 3, 7)


def another_event(first, slug, names, **settings):
    day = Day(slug=slug, festival=first.fresh.festival, **{"date": DAY, "planned_rounds": 3} | settings)
    for name in names:
        day.enter(name)
    return day


@built_once
def two_divisions():
    first = Day(4, date=DAY, planned_rounds=3)
    return first, another_event(first, "b", ("Anne Roux", "Luc Blanc", "Zoé Noir", "Paul Vert"))


def of_festival(route="festival"):
    return reverse(f"desk:{route}", args=["open"])
