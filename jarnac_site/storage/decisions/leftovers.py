"""Repeat after a restore the choices made on "To check after anonymising".

Each choice is about a text that may name the person: its marked words were erased, or kept as someone else's.
"""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from jarnac_site.storage.decisions.marks import RESTORE
from jarnac_site.storage.decisions.record import Decision, DecisionRecord
from tournaments.models import Leftover
from tournaments.selectors.people.leftovers import places_of
from tournaments.services.people.erasing_texts import settle_leftover

ERASED, KEPT = "words-erased", "words-kept"


def choice(leftover: Leftover, *, erases: bool) -> Decision:
    return Decision(ERASED if erases else KEPT, sorted(_marks_of(leftover)))


def notice(record: DecisionRecord) -> Iterator[Decision]:
    """Yield nothing, since the database keeps no trace of a choice. A missed one is asked again."""
    yield from ()


def apply_again(record: DecisionRecord) -> Iterator[str]:
    """Erase or keep each listed text as was chosen before. One with other words in doubt stays listed."""
    erased, kept, count = record.marks_in_force(ERASED), record.marks_in_force(KEPT), 0
    for leftover in list(Leftover.objects.select_related("festival")):
        marks = _marks_of(leftover)
        if (erases := bool(marks & erased)) or marks & kept:
            settle_leftover(RESTORE, leftover.festival, leftover.pk, erases=erases)
            count += erases
    if count:
        yield _("Texts whose marked words were erased: %(count)s.") % {"count": count}


def _marks_of(leftover: Leftover) -> set[str]:
    """Make a mark for each row that holds the text. It has too little of a digest to find a name from."""
    words = sorted(f"{length}:{check[:2]}" for length, check in leftover.marks)
    return {" ".join([key, str(pk), *words]) for key, pks in places_of(leftover).items() for pk in pks}
