"""Remember the marks that people had in a tournament that is deleted.

An older backup still has that tournament, and may know a person only by their entry in it. A later decision
about that person must therefore carry those marks too.
"""

from collections import defaultdict

from jarnac_site.storage.decisions.marks import entry_marks
from jarnac_site.storage.decisions.record import Decision, DecisionRecord, append, record_lock
from tournaments.models import Member, Tournament

KIND = "former-entries"


def lost_with(tournament: Tournament) -> list[Decision]:
    """List, for each person in a tournament, the marks that deleting it takes away."""
    marks = entry_marks(Member.objects.filter(entrant__tournament=tournament), tournament.log.all())
    return [Decision(KIND, sorted(theirs), ids=[person]) for person, theirs in marks.items()]


def by_person(record: DecisionRecord) -> dict[int, set[str]]:
    """Return the remembered marks by person's id, since the last `forget`."""
    marks: dict[int, set[str]] = defaultdict(set)
    for one in record.of(KIND):
        if one.value:
            marks[one.ids[0]].update(one.marks)
        else:
            marks.clear()
    return marks


def forget(record: DecisionRecord) -> None:
    """Drop all the remembered marks. They are kept by id, and after a restore an id may be someone else's."""
    if by_person(record):
        with record_lock():
            append([Decision(KIND, [], value=False)])
