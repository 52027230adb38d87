"""What may still name someone who was anonymised, for an organiser to decide."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from django.db.models import Q, QuerySet
from django.urls import reverse

from tournaments.identity.names import PersonName
from tournaments.identity.scrubbing import Scrubber, Span, Wording, mark_of, marked_spans, pieces
from tournaments.models import Festival, Leftover, Person
from tournaments.selectors.people.typed_texts import TEXT_FIELDS, StoredText, TextField, field_of

# Among a leftover's places, this stands for every row of its festival that has the very same text. The log
# repeats a text that is corrected or removed, and a file or a copy writes it in new rows.
SAME_TEXT = "same text"
# The ids of some rows, by their field's key.
Places = Mapping[str, set[int]]
RowsByDigest = Mapping[int, list[tuple[str, int]]]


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
    """Read each leftover's text as it is now, leaving out any that no longer has the words anywhere."""
    found, rows_in, names_in = [], cache(_rows_by_digest), cache(_names_in)
    for leftover in leftovers.select_related("festival"):
        marked_in = marker_of(leftover, names_in)
        for field, stored in stored_texts(leftover, places_of(leftover, rows_in)):
            texts = ((text, marked_in(text)) for text in field.texts_in(stored.value))
            if marked := next((one for one in texts if one[1]), None):
                path = reverse(field.page[0], args=field.page_arguments(stored.festival, stored.pk))
                details = str(field.label), pieces(*marked), path, field.wording != Wording.ANOTHERS
                found.append(ShownLeftover(leftover.pk, leftover.festival, *details))
                break
    return found


def _names_in(festival_id: int) -> Scrubber:
    people = Person.objects.filter(festivals=festival_id, is_anonymous=False)
    return Scrubber((), [PersonName(*name) for name in people.values_list("given_name", "surname")])


def marker_of(
    leftover: Leftover, names_in: Callable[[int], Scrubber] = _names_in
) -> Callable[[str], list[Span]]:
    """Give what finds a leftover's words in a text, except within the name of someone known there."""
    names = names_in(leftover.festival_id)
    return lambda text: marked_spans(text, leftover.marks, names.others_in(text))


def digest_of(text: str) -> int:
    """Give a number by which to know a text again, and that is too short to spell it."""
    length, check = mark_of(text)
    return int(f"{length:x}{check}", 16)


def _rows_by_digest(festival_id: int) -> RowsByDigest:
    rows = defaultdict(list)
    for field in (one for one in TEXT_FIELDS.values() if one.wording != Wording.ANOTHERS):
        for stored in field.read([festival_id]):
            for text in field.texts_in(stored.value):
                rows[digest_of(text)].append((field.key, stored.pk))
    return rows


def places_of(leftover: Leftover, rows_in: Callable[[int], RowsByDigest] = _rows_by_digest) -> Places:
    """Find the rows in which a leftover was noted, then any others that now have its text."""
    places = {key: {*pks} for key, pks in leftover.places}
    for digest in places.pop(SAME_TEXT, ()):
        for key, pk in rows_in(leftover.festival_id).get(digest, ()):
            places.setdefault(key, set()).add(pk)
    return places


def stored_texts(leftover: Leftover, places: Places) -> Iterator[tuple[TextField, StoredText]]:
    for key, pks in places.items():
        field = field_of(key)
        yield from ((field, stored) for stored in field.read([leftover.festival_id], pks))
