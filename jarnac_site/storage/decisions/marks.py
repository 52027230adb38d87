"""Work out marks: ids of people, accounts and festivals that are the same in every backup of a site.

A row's own id is not enough, since a backup from another laptop gives the same id to someone else.
"""

from collections import defaultdict

from django.contrib.auth.models import User
from django.db import DEFAULT_DB_ALIAS
from django.db.models import Min, QuerySet

from jarnac_site.storage.decisions.record import Decision, mark, stamp
from tournaments.models import LogEntry, Member, Person, Role
from tournaments.models.log_events import LogEvent
from tournaments.services.writing import Actor

# The actor who repeats decisions during a restore. Its lines in the log are not read as new decisions.
RESTORE = Actor(None, "restore", own_role=Role.ORGANISER)
ARRIVALS = (LogEvent.ENTRANT_ENTERED, LogEvent.ENTRANT_SUBSTITUTED, LogEvent.ENTRANT_TEAM_CHANGED)


def decided_log(*events: LogEvent) -> QuerySet[LogEntry]:
    """Select the log's lines for these events, except those that a restore wrote."""
    return LogEntry.objects.filter(code__in=events).exclude(via=RESTORE.via).order_by()


def not_logged(made: list[Decision], *events: LogEvent) -> list[Decision]:
    """Keep the decisions whose line is missing from this database's log.

    If the line is there, the data already reflects the decision. Any row that the decision seems to cover was
    then made later, even if a clock that was set back says otherwise.
    """
    logged = set(map(stamp, decided_log(*events).values_list("created_at", flat=True)))
    return [one for one in made if one.at not in logged]


def last_line_mark(database: str = DEFAULT_DB_ALIAS) -> str:
    last = LogEntry.objects.using(database).order_by("pk").values_list("created_at", "pk").last()
    return mark(*last) if last else ""


def log_goes_past(line_mark: str) -> bool:
    """Tell whether the log has this line and a later one, which shows that this data is the more recent."""
    lines = LogEntry.objects.filter(pk__gte=_pk_of(line_mark)).order_by("pk")
    marks = [mark(*line) for line in lines.values_list("created_at", "pk")[:2]]
    return len(marks) > 1 and marks[0] == line_mark


def log_has(line_mark: str) -> bool:
    line = LogEntry.objects.filter(pk=_pk_of(line_mark)).values_list("created_at", "pk").first()
    return bool(line and mark(*line) == line_mark)


def log_after(line_mark: str) -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(pk__gt=_pk_of(line_mark)).order_by("pk")


def account_marks() -> dict[int, str]:
    return {pk: mark(joined, pk) for pk, joined in User.objects.values_list("pk", "date_joined")}


def festival_marks(only: int | None = None) -> dict[int, set[str]]:
    """Return each festival's marks, by id: one for the first line of each of its tournaments' logs.

    It needs several, since any tournament may be deleted with its log.
    """
    marks = defaultdict(set)
    log = LogEntry.objects.filter(festival=only) if only else LogEntry.objects.all()
    starts = log.order_by().values_list("festival", "tournament").annotate(Min("created_at"))
    for festival, _tournament, start in starts:
        marks[festival].add(mark(start, festival))
    return marks


def entry_marks(
    members: QuerySet[Member], log: QuerySet[LogEntry], only: set[int] | None = None
) -> dict[int, set[str]]:
    """Return, by person's id, the marks from these entries and from the log's lines that entered them.

    `only` limits the marks from the log to some people.
    """
    marks = defaultdict(set)
    for person, uid in members.values_list("person", "uid"):
        marks[person].add(uid)
    for moment, values in log.filter(code__in=ARRIVALS).values_list("created_at", "values"):
        for person in values.get("players", ()):
            if only is None or person in only:
                marks[person].add(mark(moment, person))
    return marks


def people_marks(people: QuerySet[Person], *, to_find_them: bool = False) -> dict[int, set[str]]:
    """Return each person's marks, by id: their entries, and the lines of the log that entered them.

    The lines are needed because format 1 gave entries no lasting id, and because an entry can be removed.
    Someone who is only in a list of ratings has neither, so each import of ratings gives a mark too.

    With `to_find_them`, for searching a backup, only the last import counts, and only for people with no
    other mark. If this site knew that import too, both gave the same ids to the same people.
    """
    if not (ids := list(people.values_list("pk", flat=True))):
        return {}
    log = LogEntry.objects.filter(festival__organisation__in=people.values("organisation")).order_by("pk")
    entered = entry_marks(Member.objects.filter(person__in=people), log, {*ids})
    marks = {pk: entered[pk] for pk in ids}
    imports = list(log.filter(code=LogEvent.RATINGS_IMPORTED).values_list("created_at", flat=True))
    for person, theirs in marks.items():
        if not (to_find_them and theirs):
            theirs.update(mark(moment, person) for moment in (imports[-1:] if to_find_them else imports))
    return marks


def _pk_of(line_mark: str) -> int:
    return int(line_mark.partition("/")[2] or 0)
