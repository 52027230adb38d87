"""What may still name someone who was anonymised, for an organiser to decide."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.urls import reverse

from tournaments.identity.scrubbing import Wording, marked_spans, pieces
from tournaments.models import Festival, Leftover
from tournaments.selectors.people.typed_texts import StoredText, TextField, field_of


@dataclass(frozen=True)
class ShownLeftover:
    """A leftover as its page shows it.

    `pieces` make up its text, each with whether it is in doubt. `path` is the page where it is corrected.
    """

    id: int
    festival: Festival
    place: str
    pieces: list[tuple[str, bool]]
    path: str
    can_be_erased: bool

    @property
    def text(self) -> str:
        return "".join(piece for piece, _is_in_doubt in self.pieces)


def leftovers_around(festival: Festival) -> QuerySet[Leftover]:
    """Find a festival's own leftovers, and those that its organisation's people have left anywhere."""
    return Leftover.objects.filter(Q(festival=festival) | Q(person__organisation=festival.organisation_id))


def shown(leftovers: QuerySet[Leftover]) -> list[ShownLeftover]:
    """Read each leftover's text as it is now, leaving out any that has been corrected since."""
    found = []
    for leftover in leftovers.select_related("festival"):
        for field, stored in stored_texts(leftover):
            texts = ((text, marked_spans(text, leftover.marks)) for text in field.texts_in(stored.value))
            if marked := next((one for one in texts if one[1]), None):
                path = reverse(field.page[0], args=field.page_arguments(stored.festival, stored.pk))
                details = str(field.label), pieces(*marked), path, field.wording != Wording.ANOTHERS
                found.append(ShownLeftover(leftover.pk, leftover.festival, *details))
                break
    return found


def stored_texts(leftover: Leftover) -> Iterator[tuple[TextField, StoredText]]:
    places: dict[str, Collection[int]] = dict(leftover.places)
    for key, pks in places.items():
        field = field_of(key)
        yield from ((field, stored) for stored in field.read([leftover.festival_id], pks))
