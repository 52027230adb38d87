"""Which entries leave a person who turns out to be two, and whom they go to. It writes nothing."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from tournaments.identity.names import PersonName, name_key
from tournaments.models import LogEntry, Member, Person
from tournaments.models.log_events import LogEvent
from tournaments.selectors.people.known import count_uses
from tournaments.services.people.details import Differences, are_two_names, read_differences, still_applied


@dataclass(frozen=True)
class Leavers:
    """The ids of the entries that leave. They go back to `double` or, with none, to a new person."""

    entries: set[int]
    double: Person | None = None
    # Whether the double gave details in a merge. One that is only a remembered spelling gave none.
    was_absorbed: bool = False
    # What a row of ratings changed, if that row is the other person's.
    rating_row: Differences | None = None
    # The club of a new person.
    club: str = ""
    # Whether the other person takes the name under which their entries came.
    takes_its_name: bool = True
    # Whether the person's first entry leaves, which records no differences.
    has_the_first: bool = False
    # Whether the entry beside the button stays, since a later one was the wrong one.
    spares_the_chosen: bool = False


def leavers_at(person: Person, member: Member, *, must_move: bool) -> Leavers:
    """Work out who leaves when a person is parted at `member`.

    If a later entry was taken for this one's player, that later entry leaves, since it records whose details
    are whose. With `must_move`, `member` leaves in any case.
    """
    answers = _Answers(person)
    has_the_old_name = not must_move and answers.has_the_former_name(member)
    if rated := None if must_move else answers.renaming_by_ratings(member):
        double, row = rated
        since = (
            one
            for one in answers.entries
            if answers.is_under_the_new_name(one) and (one.merged_from or double).name == double.name
        )
        return Leavers(answers.with_namesakes(since), double, rating_row=row)
    if source := None if has_the_old_name else member.merged_from or answers.only_other_self(member):
        merged = [one for one in answers.entries if one.merged_from == source]
        was_absorbed = not all(one.differences for one in merged)
        return Leavers(answers.with_namesakes(merged), source, was_absorbed, takes_its_name=False)
    newcomer = None if must_move else answers.newcomer_since(member)
    return Leavers(
        answers.with_namesakes(answers.leaving_with(newcomer or member)),
        club=(newcomer or member).club,
        takes_its_name=has_the_old_name or not member.merged_from,
        has_the_first=not (must_move or newcomer) and member == answers.entries[0],
        spares_the_chosen=bool(newcomer),
    )


def holder_of_renaming(person: Person, row: Differences) -> Person | None:
    """Find the spelling that holds a row's rating, if the person still bears the name that this row gave."""
    if not _has_renamed(person, row):
        return None
    return next(filter(count_uses, person.doubles.filter(name=person.name, festivals=None)), None)


def logged_merge(double_id: int, kept: Person) -> dict[str, Any]:
    """Read what `absorb` noted when this double was last merged into `kept`. A mere spelling has nothing."""
    merges = LogEntry.objects.filter(code=LogEvent.PEOPLE_MERGED, values__players=[double_id, kept.pk])
    return merges.order_by("pk").values_list("values", flat=True).last() or {}


class _Answers:
    """A person's entries, oldest first, with what their stored `differences` say of the names."""

    def __init__(self, person: Person) -> None:
        self.person = person
        self.entries = list(person.memberships.select_related("entrant", "merged_from").order_by("pk"))
        names = {one: both for one in self.entries if (both := read_differences(one.differences).get("name"))}
        # The name under which an entry came, where that was not the person's nor a slip in it.
        self._came_as = {one: _key(both[1]) for one, both in names.items() if are_two_names(*both)}
        # The name that an entry replaced, where the person still bears the one that it gave.
        self._replaced = {
            one: _key(both[0]) for one, both in names.items() if _has_renamed(person, one.differences)
        }
        self._renamings = [one for one in self._replaced if not one.merged_from]

    def has_the_former_name(self, member: Member) -> bool:
        """Whether an entry came under the name that the person had until another entry renamed them."""
        return any(self._replaced[one] == self._came_as.get(member) for one in self._renamings)

    def is_under_the_new_name(self, member: Member) -> bool:
        return member not in self._came_as and not member.predates_a_renaming

    def leaving_with(self, member: Member) -> list[Member]:
        """List the entries in this one's tournament, and any made since under a name that it gave."""
        return [
            one
            for one in self.entries
            if one.entrant.tournament_id == member.entrant.tournament_id
            or (
                member in self._replaced
                and one.pk > member.pk
                and not one.merged_from
                and self.is_under_the_new_name(one)
            )
        ]

    def with_namesakes(self, entries: Iterable[Member]) -> set[int]:
        """Give the ids of these entries, and of any that came under the same other name, by whichever way."""
        leaving = set(entries)
        theirs = {self._came_as[one] for one in leaving & self._came_as.keys()}
        for one in self._came_as.keys() - leaving:
            # A double with a festival was merged by hand, and is parted on its own.
            if self._came_as[one] in theirs and not (one.merged_from and one.merged_from.festivals.exists()):
                leaving.update(self.leaving_with(one))
        return {one.pk for one in leaving}

    def newcomer_since(self, member: Member) -> Member | None:
        """Find the entry that `member` is to be told from: one that renamed them, or the only later one."""
        for renaming in self._renamings[-1:]:
            if member not in self.leaving_with(renaming):
                return renaming
            if member == renaming:
                return None
        later = [one for one in self.entries if one.pk > member.pk and not one.merged_from]
        return later[-1] if later and count_uses(self.person) == 2 else None

    def only_other_self(self, member: Member) -> Person | None:
        """Find the double from whom all the other entries came. Parting then only undoes that merge."""
        sources = {one.merged_from_id for one in self.entries if one != member}
        if not sources:
            # There is no other entry, so the double is one that was only on a list of ratings.
            sources = {double.pk for double in self.person.doubles.all() if count_uses(double)}
        sources -= {pk for one in sources if one for pk in logged_merge(one, self.person).get("doubles", ())}
        return self.person.doubles.filter(pk=sources.pop() or 0).first() if len(sources) == 1 else None

    def renaming_by_ratings(self, member: Member) -> tuple[Person, Differences] | None:
        """Find a row of ratings that renamed the person after `member` came, and who holds its rating."""
        for row in () if member.merged_from else reversed(self.person.replacements):
            holder = holder_of_renaming(self.person, row)
            if holder and member.predates_a_renaming:
                return holder, row
        return None


def _has_renamed(person: Person, stored: Differences) -> bool:
    """Whether the person still bears a name that these differences gave, and that was no mere correction."""
    names = still_applied(person, stored).get("name")
    return names is not None and are_two_names(*names)


def _key(name: PersonName) -> str:
    return name_key(str(name))
