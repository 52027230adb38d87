"""Keeping a ceremony on its slide while a correction adds or removes others."""

from collections.abc import Iterator
from contextlib import contextmanager

from tournaments.models import Tournament
from tournaments.selectors.ceremony import ceremony_slides
from tournaments.selectors.state import State


@contextmanager
def keeping_the_ceremonys_place(tournament: Tournament, before: State | None) -> Iterator[None]:
    """The step is a position, so one slide fewer before it would reveal the next winner unasked.

    If the slide on show is itself gone, the ceremony goes back to the last that the hall has seen.
    """
    if (step := tournament.ceremony_step) is None:
        yield
        return
    old = [slide.subject for slide in ceremony_slides(before or State(tournament))]
    yield
    under_way = Tournament.objects.filter(pk=tournament.pk, ceremony_step__isnull=False)
    if not (stored := under_way.first()):
        return
    new = [slide.subject for slide in ceremony_slides(State(stored))]
    if new != old:
        seen = (new.index(subject) for subject in reversed(old[: step + 1]) if subject in new)
        under_way.update(ceremony_step=next(seen, 0))
