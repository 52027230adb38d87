"""Keep people anonymised, off the public pages, or without an erased private detail, after a restore."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from jarnac_site.storage.decisions import former_entries
from jarnac_site.storage.decisions.marks import RESTORE, last_line_mark, log_has, people_marks
from jarnac_site.storage.decisions.people_log import SEEN, UNLISTED, Line, lines_after, seen
from jarnac_site.storage.decisions.record import Decision, DecisionRecord, MarkedRow, append, record_lock
from tournaments.models import Festival, Member, Person
from tournaments.models.log_events import LogEvent
from tournaments.selectors.entrants.entries import PRIVATE_DETAILS
from tournaments.selectors.people.known import count_uses
from tournaments.services.people import directory, parting, privacy
from tournaments.services.people.details import HIDDEN
from tournaments.services.writing import changing_festival
from tournaments.wording import labels

# A decision's kind is the name of the field that holds it.
ANONYMOUS = "is_anonymous"
FIELDS = (ANONYMOUS, UNLISTED, *PRIVATE_DETAILS)
WATCHED = (*FIELDS, "merged_into_id")


def holds(field: str, value: object) -> bool:
    """Tell whether a field has its private value: a flag that is set, or a detail that is blank."""
    return not value if field in PRIVATE_DETAILS else bool(value)


def made_by_saving(person: Person, before: dict[str, object]) -> list[Decision]:
    """List the decisions that are made, or taken back, by saving a person whose `FIELDS` were `before`."""
    now = {field: holds(field, getattr(person, field)) for field in FIELDS}
    changed = [field for field in FIELDS if now[field] != holds(field, before[field])]
    if not changed:
        return []
    if person.is_anonymous:
        changed = [field for field in changed if field == ANONYMOUS]
    elif any(not now[field] for field in changed):
        # Filling in a detail takes a decision back only if it had been erased. Most are filled for the first
        # time.
        record = DecisionRecord()
        changed = [field for field in changed if now[field] or _may_concern(record, field, person)]
    if not changed:
        return []
    marks = _every_mark(DecisionRecord(), Person.objects.filter(Q(pk=person.pk) | Q(merged_into=person)))
    theirs, others = sorted(set().union(*marks.values())), _marks_of_namesakes(person.pk)
    return [Decision(field, theirs, now[field], [*marks], others) for field in changed]


def is_on_record(person: Person) -> bool:
    """Tell whether the record has a listing or a private detail of this person, or of one linked to them.

    Linked people are their merged doubles, and the person whom they stand in for.
    """
    record = DecisionRecord()
    ids = {pk for field in (UNLISTED, *PRIVATE_DETAILS) for one in record.of(field) for pk in one.ids}
    linked = {person.pk, person.merged_into_id, person.stand_in_for_id}
    return bool(ids) and bool(ids & linked or person.doubles.filter(pk__in=ids).exists())


def with_their_lines(made: list[Decision], person_id: int, after: str) -> list[Decision]:
    """List what to record for a committed write to a person: its decisions, and its lines in the log.

    `after` marks the log's last line before the write.
    """
    lines = lines_after(after)
    theirs = [line for line in lines if person_id in line.people]
    if any(line.is_a_merge for line in lines):
        # A merge or a parting only moves details between people, which decides nothing. `listing` records its
        # effect on the public pages.
        decided = {ANONYMOUS, *(field for line in theirs for field in line.fields)}
        made = [one for one in made if one.kind in decided]
    return [*made, *seen(theirs)]


def listing(person: Person, *, is_unlisted: bool) -> Decision:
    """Make the decision that a merge or a parting takes a person off the public pages, or puts them back."""
    marks = _every_mark(DecisionRecord(), Person.objects.filter(Q(pk=person.pk) | Q(merged_into=person)))
    return Decision(UNLISTED, sorted(set().union(*marks.values())), is_unlisted, [*marks])


def sparing_namesakes(decision: Decision) -> Decision:
    return replace(decision, spares=_marks_of_namesakes(*decision.ids))


def notice(record: DecisionRecord) -> Iterator[Decision]:
    people = {row["pk"]: row for row in Person.objects.values("pk", "merged_into", *FIELDS)}
    selves = defaultdict(list)
    for pk, row in people.items():
        selves[row["merged_into"] or pk].append(pk)
    histories: dict[int, list[Line]] = defaultdict(list)
    for line in lines_after():
        for pk in people.keys() & line.people:
            histories[people[pk]["merged_into"] or pk].append(line)
    seen_lines = record.marks_in_force(SEEN)

    def is_known(pk: int, field: str) -> bool:
        """Whether a field shows a decision, or its reversal, that the record may have missed."""
        if people[pk][ANONYMOUS] or field == ANONYMOUS:
            return field == ANONYMOUS
        lines = [line for line in histories[pk] if line.is_a_merge or field in line.fields]
        edits, is_private = [line for line in lines if not line.is_a_merge], holds(field, people[pk][field])
        if not edits:
            # A blank detail may never have been given.
            return not lines and not (is_private and field in PRIVATE_DETAILS)
        return edits[-1].mark not in seen_lines and (is_private or not lines[-1].is_a_merge)

    marks, last_line = _every_mark(record, Person.objects.all()), last_line_mark()
    joined = {pk: set().union(*(marks.get(one, ()) for one in ids)) for pk, ids in selves.items()}
    for field in FIELDS:
        subjects = (
            MarkedRow(joined[pk], ids, holds(field, people[pk][field]))
            for pk, ids in selves.items()
            if is_known(pk, field)
        )
        for decision in record.news(field, subjects):
            # Someone who was anonymised stays so.
            if decision.value or field != ANONYMOUS:
                read_at = last_line if decision.value and field != ANONYMOUS else ""
                yield replace(decision, spares=_marks_of_namesakes(*decision.ids), read_at=read_at)


def apply_again(record: DecisionRecord) -> Iterator[str]:
    """Anonymise people, unlist them and erase their details again, as the record's decisions require."""
    if not any(map(record.in_force, FIELDS)):
        return
    finder, last_line = _Finder(), last_line_mark()
    # Apart from anonymising, skip the decisions that the data already reflects. If it differs from one of
    # those, a later merge, parting or edit of a stand-in made it so.
    later = record.unobeyed(log_has)
    # Part all namesakes before applying anything. A person who is parted later would lose what was just
    # applied.
    for field in FIELDS:
        for decision in (record if field == ANONYMOUS else later).in_force(field):
            finder.part_namesakes(decision)
    anonymised, unlisted, erased = set(), set(), set()
    for festival, person in finder.concerned(record, ANONYMOUS):
        privacy.anonymise(RESTORE, festival, person.pk)
        anonymised.add(person.pk)
    for festival, person in finder.concerned(later, UNLISTED):
        directory.set_unlisted(RESTORE, festival, person.pk, True)
        unlisted.add(person.pk)
    for detail in PRIVATE_DETAILS:
        for festival, person in finder.concerned(later, detail):
            _erase(festival, person, detail)
            erased.add(person.merged_into_id or person.pk)
    with record_lock():
        append(seen(lines_after(last_line)))
    for sentence, ids in (
        (_("Anonymised: %(names)s."), anonymised),
        (_("Kept off the seasons’ public pages: %(names)s."), unlisted),
        (_("Private details erased: %(names)s."), erased),
    ):
        if ids:
            names = Person.objects.filter(pk__in=ids).order_by("name").values_list("name", flat=True)
            yield sentence % {"names": labels.listed([*dict.fromkeys(names)])}


def _erase(festival: Festival, person: Person, detail: str) -> None:
    """Erase one private detail of a person.

    If they were merged into someone who took that detail from them, erase it there too. A different value of
    that person's own stays.
    """
    blank = Person._meta.get_field(detail).get_default()  # type: ignore[union-attr]
    kept = person.merged_into_id or person.pk
    holders = Person.objects.filter(pk__in=(person.pk, kept), **{detail: getattr(person, detail)})
    with changing_festival(RESTORE, festival.pk) as change:
        holders.update(**{detail: blank})
        change.log(LogEvent.ENTRANT_EDITED, players=[kept], changes={detail: HIDDEN})


class _Finder:
    """Finds, in restored data, the people whom the decisions are about."""

    def __init__(self) -> None:
        self._read_marks()

    def concerned(self, record: DecisionRecord, field: str) -> Iterator[tuple[Festival, Person]]:
        """Yield the people to whom a decision must still be applied, each with one of their festivals."""
        for decision in record.in_force(field):
            for pk in self._bearers(decision):
                person = Person.objects.get(pk=pk)
                kept = person.merged_into or person
                person = person if field in PRIVATE_DETAILS else kept
                if not (person.is_anonymous or holds(field, getattr(person, field))):
                    yield from ((festival, person) for festival in kept.festivals.all()[:1])

    def _read_marks(self) -> None:
        marks = people_marks(Person.objects.all(), to_find_them=True)
        self._by_mark = {mark: pk for pk, theirs in marks.items() for mark in theirs}
        self._marks_of_the_named = people_marks(Person.objects.filter(is_anonymous=False))

    def _bearers(self, decision: Decision) -> list[int]:
        """List the ids of the people in this data who have one of the decision's marks."""
        found = {self._by_mark[mark] for mark in decision.marks if mark in self._by_mark}
        if not any("/" in mark and mark in self._by_mark for mark in decision.marks):
            return sorted(found)
        # A mark with an id matched, so the backup has the same ids as this site. Anyone with another id only
        # held an entry that was later moved to this person.
        theirs = Person.objects.filter(Q(pk__in=decision.ids) | Q(stand_in_for__in=decision.ids))
        return sorted(found.intersection(theirs.values_list("pk", flat=True)))

    def part_namesakes(self, decision: Decision) -> None:
        """Part two people who are still one in the backup, so that a decision reaches only the right one."""
        for pk, marks in self._marks_of_the_named.items():
            if marks.isdisjoint(decision.spares) or marks.isdisjoint(decision.marks):
                continue
            # Whoever kept the row's id keeps it again.
            for uid in sorted(marks.intersection(decision.spares if pk in decision.ids else decision.marks)):
                member = Member.objects.filter(person=pk, uid=uid).first()
                if member and count_uses(member.person) > 1:
                    festival = member.entrant.tournament.festival
                    parting.part_person(RESTORE, festival, pk, member.pk, must_move=True)
                    self._read_marks()


def _every_mark(record: DecisionRecord, people: QuerySet[Person]) -> dict[int, set[str]]:
    former = {} if record.is_an_old_copy else former_entries.by_person(record)
    return {pk: marks.union(former.get(pk, ())) for pk, marks in people_marks(people).items()}


def _may_concern(record: DecisionRecord, field: str, person: Person) -> bool:
    ids = {pk for decision in record.in_force(field) for pk in decision.ids}
    return bool(ids) and (person.pk in ids or person.doubles.filter(pk__in=ids).exists())


def _marks_of_namesakes(*ids: int) -> list[str]:
    return sorted(set().union(*people_marks(Person.objects.filter(different_from__in=ids)).values()))
