"""Keep sign-ups and places on the waiting list cancelled, declined or anonymised after a restore.

An application loses its names once it is answered. So the record then ties it to the people who were entered,
in case one of them is anonymised later.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from jarnac_site.storage.decisions.marks import RESTORE, entry_marks
from jarnac_site.storage.decisions.people import ANONYMOUS
from jarnac_site.storage.decisions.record import Decision, DecisionRecord, MarkedRow, fingerprint, mark
from tournaments.errors import Refusal
from tournaments.identity.entries import NewPlayer
from tournaments.identity.names import name_key
from tournaments.models import Application, LogEntry, Member
from tournaments.selectors.entrants.entries import applicant
from tournaments.services.entrants.applications import cancel_again, settle
from tournaments.services.people.privacy import leave_only
from tournaments.wording import labels

Status = Application.Status
# Cancelled by its player. It is marked by its link, since sending the same form again takes that back.
CANCELLED = "sign-up"
# Ended with nobody entered. Its `value` is the status that it was given.
DROPPED = "sign-up-dropped"
# A note, not a decision: the person with these `marks` was entered from the sign-up whose mark is `value`.
ENTERED_AS = "entered-as"
# A player of a waiting team was anonymised. The application keeps only the players in `spares`.
THINNED = "sign-up-thinned"
WITH_A_LINK = Application.objects.exclude(digest=None)


def answers(people: Mapping[Application, Collection[int]], status: str) -> list[Decision]:
    """List what to record of applications that were settled, given the people whom each became."""
    dropped = [
        Decision(DROPPED, [_mark_of(one)], str(status))
        for one, theirs in people.items()
        if not theirs and not (one.digest and status == Status.CANCELLED)
    ]
    return [*dropped, *_ties(people)]


def thinning(application: Application, partners: Iterable[NewPlayer]) -> Decision:
    return Decision(THINNED, [_mark_of(application)], spares=[_hint(application, one) for one in partners])


def notice(record: DecisionRecord) -> Iterator[Decision]:
    yield from _missed_answers(record)
    is_back = Member.objects.filter(
        person=OuterRef("person"),
        entrant__tournament=OuterRef("tournament"),
        entrant__withdrawn=False,
        last_round=None,
    )
    cancelled = WITH_A_LINK.filter(~Exists(is_back), status=Status.CANCELLED)
    links = set(cancelled.exclude(entrant__withdrawn=False).values_list("digest", flat=True))
    # Sign-ups that the desk has answered are left out: one may come from a backup, and undoes no
    # cancellation.
    telling = WITH_A_LINK.filter(status__in=(*Application.OPEN, Status.CANCELLED))
    rows = (
        MarkedRow({fingerprint(str(one))}, [], one in links)
        for one in telling.values_list("digest", flat=True)
    )
    yield from record.news(CANCELLED, rows)


def apply_again(record: DecisionRecord) -> Iterator[str]:
    cancelled, anonymised = record.marks_in_force(CANCELLED), _of_the_anonymised(record)
    dropped = {one.marks[0]: str(one.value) for one in record.of(DROPPED)}
    spared = {one.marks[0]: one.spares for one in record.of(THINNED)}
    count = 0
    for application in list(Application.objects.filter(status__in=Application.OPEN)):
        own, players = _mark_of(application), applicant(application).players
        partners = [one for one in players if own not in spared or _hint(application, one) in spared[own]]
        if own in anonymised or fingerprint(str(application.digest)) in cancelled:
            settle(application, Status.CANCELLED)
        elif own in dropped:
            settle(application, dropped[own])
        elif len(partners) < len(players):
            leave_only(application, partners, {one.parts for one in players if one not in partners})
        else:
            continue
        count += 1
    if count:
        yield _("Sign-ups erased: %(count)s.") % {"count": count}
    entered = WITH_A_LINK.filter(status=Status.ENTERED, entrant__withdrawn=False)
    # An anonymised player's sign-up looks cancelled after a restore, but they must not be withdrawn.
    yield from _withdraw_again(
        [
            one
            for one in entered
            if fingerprint(str(one.digest)) in cancelled and _mark_of(one) not in anonymised
        ]
    )


def _withdraw_again(applications: Iterable[Application]) -> Iterator[str]:
    withdrawn, left = list[str](), list[str]()
    for application in applications:
        players = Member.objects.filter(entrant=application.entrant_id or 0, last_round=None)
        name = " & ".join(players.values_list("person__name", flat=True))
        try:
            if cancel_again(RESTORE, application):
                withdrawn.append(f"{name} ({application.tournament.name})")
        except Refusal:
            left.append(f"{name} ({application.tournament.name})")
    for sentence, names in (
        (_("Withdrawn, since they had cancelled their sign-up: %(names)s."), withdrawn),
        (_("These had cancelled their sign-up, but stay entered since play has begun: %(names)s."), left),
    ):
        if names:
            yield sentence % {"names": labels.listed(names)}


def _of_the_anonymised(record: DecisionRecord) -> set[str]:
    """Return the marks of anonymised people's sign-ups, except any whose entry proved to be a namesake's."""
    ties, found = record.of(ENTERED_AS), set[str]()
    for decision in record.in_force(ANONYMOUS):
        theirs = set(decision.marks)
        others = set(decision.spares) - theirs
        found.update(
            str(one.value) for one in ties if others.isdisjoint(one.marks) and theirs.intersection(one.marks)
        )
    return found


def _missed_answers(record: DecisionRecord) -> list[Decision]:
    """Tie to their people the answered sign-ups that the record lacks.

    They were answered under an older release, on another computer, or just before a kill.
    """
    known = {one.value for one in record.of(ENTERED_AS)} | record.marks_in_force(DROPPED)
    answered = WITH_A_LINK.exclude(status__in=Application.OPEN).exclude(entrant=None, person=None)
    people: dict[Application, set[int]] = defaultdict(set)
    for pk, made, tournament, first, player in answered.values_list(
        "pk", "created_at", "tournament", "person", "entrant__members__person"
    ):
        if mark(made, pk) not in known:
            people[Application(pk=pk, created_at=made, tournament_id=tournament)].add(player or first)
    return _ties(people)


def _ties(people: Mapping[Application, Collection[int]]) -> list[Decision]:
    marks = {
        pk: entry_marks(Member.objects.filter(entrant__tournament=pk), LogEntry.objects.filter(tournament=pk))
        for pk in {one.tournament_id for one, theirs in people.items() if theirs}
    }
    return [
        Decision(ENTERED_AS, sorted(marks[one.tournament_id][person]), _mark_of(one))
        for one, theirs in people.items()
        for person in theirs
    ]


def _mark_of(application: Application) -> str:
    return mark(application.created_at, application.pk)


def _hint(application: Application, player: NewPlayer) -> str:
    """Make a short mark that tells a team's players apart, and is too short to find a name from."""
    return fingerprint(f"{_mark_of(application)} {name_key(player.name)}")[:4]
