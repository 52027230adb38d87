"""What becomes of a person when one of their entries is removed, merged or given to someone else."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db.models import Q, QuerySet

from tournaments.identity import compare
from tournaments.models import LogEntry, Member, Person
from tournaments.models.log_events import people_in
from tournaments.selectors.people.known import count_uses, profile_of, spelling_of
from tournaments.services.people.details import CONTACTS, keep_replacement, still_applied


@contextmanager
def letting_go(members: QuerySet[Member]) -> Iterator[None]:
    """Wrap the write that deletes these members, or gives their places to other people.

    The values that their entries replaced move to the people, so that they can still be put back. Spellings
    that only these entries taught are forgotten, and the doubt is asked again: that is how a wrong answer is
    taken back, along with the contacts and the licence that it filled in. A mere slip stays known, as does a
    merged double.
    """
    leaving = list(members.select_related("person").order_by("pk"))
    people = {member.person_id: member.person for member in leaving}
    for member in leaving:
        keep_replacement(people[member.person_id], member.differences)
    answers = {pk for member in leaving for pk in member.spellings}
    yield
    spellings = Person.objects.filter(
        pk__in=answers, merged_into__in=people, festivals=None, is_anonymous=False
    )
    for spelling in spellings.select_related("merged_into"):
        if not (_is_a_mere_slip(spelling) or _is_relied_on(spelling)):
            _take_back_what_was_filled(spelling, [one for one in leaving if spelling.pk in one.spellings])
            spelling.delete()


def forget_unused_spellings(ids: Iterable[int]) -> None:
    """Forget those of these people who are only spellings, and on whom no entry or rating rests any more."""
    spellings = Person.objects.filter(pk__in=ids, festivals=None, is_anonymous=False)
    for spelling in spellings.exclude(merged_into=None):
        if not _is_relied_on(spelling):
            spelling.delete()


def tie_spellings(member: Member, spellings: Iterable[int]) -> None:
    """Record that these spellings were taken for an existing member, so that they are forgotten with it."""
    member.add_spellings(spellings)
    member.save(update_fields=["filed"])


def _take_back_what_was_filled(spelling: Person, entries: Iterable[Member]) -> None:
    person = Person.objects.get(pk=spelling.merged_into_id or 0)
    filled = {
        field
        for entry in entries
        for field, (known, _given) in still_applied(person, entry.differences).items()
        if field in ("licence", *CONTACTS) and not known
    }
    for field in filled:
        setattr(person, field, "")
    person.save(update_fields=filled)


def _is_a_mere_slip(spelling: Person) -> bool:
    person = spelling.merged_into
    assert person
    match = compare(spelling_of(spelling, person), profile_of(person))
    return match.is_likely and match.is_a_correction


def _is_relied_on(spelling: Person) -> bool:
    """Tell whether an entry, a rating or a log still has this spelling."""
    members = Member.objects.filter(Q(person=spelling.merged_into_id) | Q(merged_from=spelling))
    return (
        any(spelling.pk in member.spellings for member in members.only("merged_from", "filed"))
        or bool(count_uses(spelling))
        or _is_in_a_log(spelling)
    )


def _is_in_a_log(double: Person) -> bool:
    """Whether a log names this double. A tournament's file brings such doubles with it."""
    named = Q(values__players__icontains=str(double.pk)) | Q(values__leaver__icontains=str(double.pk))
    lines = LogEntry.objects.filter(named, festival__people=double.merged_into_id)
    return any(double.pk in people_in(values) for values in lines.values_list("values", flat=True))
