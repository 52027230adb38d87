"""The marks that people lose with a deleted tournament, by which a backup that has it still knows them."""

from collections import defaultdict

from jarnac_site.storage.decisions.marks import entry_marks
from jarnac_site.storage.decisions.record import Decision, DecisionRecord, append, record_lock
from tournaments.models import Member, Tournament

KIND = "former-entries"


def lost_with(tournament: Tournament) -> list[Decision]:
    marks = entry_marks(Member.objects.filter(entrant__tournament=tournament), tournament.log.all())
    return [Decision(KIND, sorted(theirs), ids=[person]) for person, theirs in marks.items()]


def by_person(record: DecisionRecord) -> dict[int, set[str]]:
    marks: dict[int, set[str]] = defaultdict(set)
    for one in record.of(KIND):
        if one.value:
            marks[one.ids[0]].update(one.marks)
        else:
            marks.clear()
    return marks


def forget(record: DecisionRecord) -> None:
    """After a restore, the same id may be somebody else's."""
    if by_person(record):
        with record_lock():
            append([Decision(KIND, [], value=False)])
