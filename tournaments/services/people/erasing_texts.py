"""Erasing a name from typed texts, and noting for the organiser where it may remain."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from django.dispatch import Signal

from tournaments.identity.names import PersonName
from tournaments.identity.scrubbing import ERASED, Mark, Scrubber, Wording, mark_of, without
from tournaments.models import Category, Entrant, Festival, Leftover, Person
from tournaments.selectors.people.leftovers import (
    SAME_TEXT,
    digest_of,
    marker_of,
    places_of,
    shown,
    stored_texts,
)
from tournaments.selectors.people.typed_texts import TEXT_FIELDS, StoredText, TextField
from tournaments.services.setup.categories import keep_category_apart
from tournaments.services.setup.tournaments import unused_slug
from tournaments.services.writing import Actor, Change, changing_festival

# Sent with the `leftover`, and whether the organiser `erases` its words, before they go.
leftover_settled = Signal()
# Sent by a model, with the `pk` of the row whose slug held a name, and its `old` and `new` slugs.
slug_erased = Signal()


class LeftoverList:
    """Gathers the texts that may still name the person, to be saved as `Leftover` rows.

    A text that a festival holds in several places makes one leftover.
    """

    def __init__(self) -> None:
        self._places: dict[tuple[int, str, bool], dict[str, list[int]]] = defaultdict(dict)
        self._marks: dict[tuple[int, str, bool], set[Mark]] = defaultdict(set)

    def add(
        self, festival_id: int, key: str, pk: int, text: str, passages: Iterable[str], *, is_anothers: bool
    ) -> None:
        if pk not in (pks := self._places[festival_id, text, is_anothers].setdefault(key, [])):
            pks.append(pk)
        self._marks[festival_id, text, is_anothers].update(map(mark_of, passages))

    def save(self, person: Person) -> None:
        known = [*map(_subject_of, person.leftovers.all())]
        for group, places in self._places.items():
            marks = sorted(map(list, self._marks[group]), key=str)
            leftover = Leftover(person=person, festival_id=group[0], places=[*places.items()], marks=marks)
            if _subject_of(leftover) not in known:
                leftover.save()


@dataclass
class Search:
    """The names and details to erase from one festival's texts, and the others whom they could mean there.

    If the person `is_known` to the festival, half a name is enough to be erased. In the texts of their
    `own_games`, the name is taken as theirs even if they have a namesake.
    """

    names: Collection[PersonName]
    details: Collection[str]
    shared_details: Collection[str]
    others: Collection[PersonName]
    namesakes: Collection[PersonName]
    is_known: bool
    own_games: Collection[int]
    own_team_names: Collection[str]

    def scrubbed(self, text: str, wording: Wording, game: int | None) -> str:
        if text in self.own_team_names and wording != Wording.ANOTHERS:
            return self._with_no_namesake(text, Wording.OWN_TEAM)
        if wording == Wording.SENTENCE and not self.is_known:
            wording = Wording.LABEL
        return (self._with_no_namesake if game in self.own_games else self._anywhere)(text, wording)

    def in_doubt(self, text: str) -> list[str]:
        return [text[start:end] for start, end in self._anywhere.doubts(text)]

    @cached_property
    def may_find(self) -> Callable[[str], bool]:
        """A quick test of whether a text is worth scrubbing.

        It is cached, since clubs and categories recur.
        """
        return cache(self._anywhere.may_find)

    @cached_property
    def _anywhere(self) -> Scrubber:
        return Scrubber(self.names, [*self.others, *self.namesakes], self.details, self.shared_details)

    @cached_property
    def _with_no_namesake(self) -> Scrubber:
        return Scrubber(self.names, self.others, self.details, self.shared_details)


def erase_from_texts(change: Change, searches: dict[int, Search], doubts: LeftoverList) -> None:
    """Erase a person from every typed text of some festivals. `searches` is keyed by festival id."""
    for field in TEXT_FIELDS.values():
        for stored in list(field.read(searches)):
            search = searches[stored.festival]
            if any(map(search.may_find, field.texts_in(stored.value))):
                _erase_from(change, field, stored, search, doubts)


def settle_leftover(actor: Actor, festival: Festival, leftover_id: int, *, erases: bool) -> None:
    """Settle a leftover: erase its doubtful words or, when `erases` is false, keep them as another's."""
    with changing_festival(actor, festival.pk) as change:
        for leftover in festival.leftovers.filter(pk=leftover_id):
            leftover_settled.send(Leftover, leftover=leftover, erases=erases)
            if erases:
                _erase_marked(change, leftover)
            leftover.delete()
            change.touch()


def copy_leftovers(source_id: int, copy: Festival) -> None:
    """List in a festival the texts to check that it has just copied from another."""
    known, added = [*map(_subject_of, copy.leftovers.all())], []
    for leftover in Leftover.objects.filter(festival=source_id):
        leftover.pk, leftover.festival = None, copy
        leftover.places = [place for place in leftover.places if place[0] == SAME_TEXT]
        if leftover.places and _subject_of(leftover) not in known:
            leftover.save()
            added.append(leftover.pk)
    new = Leftover.objects.filter(pk__in=added)
    new.exclude(pk__in=[one.id for one in shown(new)]).delete()


def keep_note_listed(festival_id: int, entrant_id: int, old: str, new: str) -> None:
    """Keep listing a note that is in doubt as a whole, once some words have been erased from it."""
    if new in ("", ERASED, old):
        return
    for leftover in Leftover.objects.filter(festival=festival_id):
        if [*mark_of(old)] in leftover.marks and entrant_id in dict(leftover.places).get("entrant.note", ()):
            leftover.marks.append([*mark_of(new)])
            leftover.save(update_fields=["marks"])


def _subject_of(leftover: Leftover) -> tuple[object, ...]:
    """Give what two leftovers share if they ask the same question."""
    places = dict(leftover.places)
    return leftover.festival_id, places.get(SAME_TEXT, places), leftover.marks


def _erase_from(
    change: Change, field: TextField, stored: StoredText, search: Search, doubts: LeftoverList
) -> None:
    value = _rewrite(change, field, stored, lambda text, wording: search.scrubbed(text, wording, stored.game))
    for text in field.texts_in(value):
        if passages := search.in_doubt(text):
            is_anothers = field.wording == Wording.ANOTHERS
            doubts.add(stored.festival, field.key, stored.pk, text, passages, is_anothers=is_anothers)
            if not is_anothers:
                doubts.add(stored.festival, SAME_TEXT, digest_of(text), text, passages, is_anothers=False)


def _erase_marked(change: Change, leftover: Leftover) -> None:
    marked_in = marker_of(leftover)

    def erased(text: str, wording: Wording) -> str:
        return text if wording == Wording.ANOTHERS else without(text, marked_in(text))

    for field, stored in stored_texts(leftover, places_of(leftover)):
        if field.wording != Wording.ANOTHERS:
            _rewrite(change, field, stored, erased)


def _rewrite(
    change: Change, field: TextField, stored: StoredText, rewrite: Callable[[str, Wording], str]
) -> Any:
    if (value := field.rewritten(stored.value, rewrite)) != stored.value:
        if field.name == "slug":
            value = unused_slug(field.model, value.replace(ERASED, ""))
            slug_erased.send(field.model, pk=stored.pk, old=stored.value, new=value)
        elif field.model is Category:
            value = keep_category_apart(stored.pk, value)
        elif (field.model, field.name) == (Entrant, "note"):
            keep_note_listed(stored.festival, stored.pk, stored.value, value)
        field.model._default_manager.filter(pk=stored.pk).update(**{field.name: value})
        change.other_festivals.add(stored.festival)
        change.touch()
    return value
