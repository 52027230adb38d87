"""Finding the rows of a festival's list that are entrants of another of its tournaments, and who moves."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from django.utils.translation import gettext as _

from tournaments.identity.entries import EntryStatus, NewEntrant
from tournaments.models import Application, Person, Tournament
from tournaments.selectors.entrants import entries, moves
from tournaments.selectors.people.known import spellings_of
from tournaments.services.entrants import moving
from tournaments.services.entrants.entry_matching import EntrantRegister, is_a_lookalike
from tournaments.transfer.imports.entry_lines import AS_NEW, GOING, EntryPlan, ListedEntrant, RowFate
from tournaments.transfer.imports.entry_stays import MOVED_BY_THE_DESK

# The organiser's choice to move a row's entrant. Their tournament's id follows it.
MOVE = "move:"
_NOT_HERE = RowFate.NEW, RowFate.WAITS, RowFate.ALREADY_WAITING, RowFate.CANCELLED


@dataclass
class Elsewhere:
    """A row for `target` that is, or may be, an entrant of `source` who has no row there."""

    target: Tournament
    line: ListedEntrant
    source: Tournament
    entrant: NewEntrant
    is_sure: bool
    # Whether one of a team's players may be someone else, whom a move would take for them.
    has_a_lookalike: bool
    # Whether the row is taken to replace that entry, and not to add one.
    replaces: bool = False
    # Why a row that replaces an entry does not move it.
    obstacle: str = ""

    @property
    def moves(self) -> bool:
        return self.replaces and not self.obstacle

    @property
    def choice(self) -> str:
        return f"{MOVE}{self.source.pk}"


def find_moves(
    plans: Mapping[Tournament, EntryPlan],
    others: Sequence[Tournament],
    choices: Mapping[Tournament, Mapping[int, str]],
    dropped: Mapping[Tournament, Collection[int]],
    divisions: Collection[Tournament],
) -> list[Elsewhere]:
    """Find who is entered elsewhere than the list says, and decide who moves. `choices` are by row.

    A row moves its entrant if the list restates half of their tournament or more, or if both are among the
    `divisions` of a split. Any other list may only be adding an event, but never the one that the desk
    moved them from.
    """
    found, restated = list[Elsewhere](), set[Tournament]()
    for source in dict.fromkeys([*plans, *others]):
        listed = (
            {line.known.number for line in plans[source].lines if line.known} if source in plans else set()
        )
        active = [one for one in entries.as_new_entrants(source) if not one.withdrawn]
        if 2 * len(unlisted := [one for one in active if one.number not in listed]) <= len(active):
            restated.add(source)
        found += _rows_of(source, unlisted, plans)

    def chosen(one: Elsewhere) -> str:
        return choices.get(one.target, {}).get(one.line.entrant.row, "")

    found = [one for one in found if chosen(one) != AS_NEW]
    sure = Counter((id(one.line), one.source) for one in found if one.is_sure)
    away = {target: moves.moved_away(target) for target in plans}

    def undoes_a_move(one: Elsewhere) -> bool:
        return one.entrant in away[one.target].get(one.source, ())

    taken = set[int]()
    for one in sorted(found, key=lambda one: (chosen(one) != one.choice, -_likeness(one))):
        is_split = one.source in divisions and one.target in divisions
        is_meant = one.source in restated or is_split or undoes_a_move(one)
        is_clear = one.is_sure and sure[id(one.line), one.source] == 1
        is_wanted = chosen(one) == one.choice if chosen(one) else is_meant and is_clear
        if (
            is_wanted
            and one.line.entrant.status == EntryStatus.ENTERED
            and not taken & {id(one.line), id(one.entrant)}
        ):
            one.replaces = True
            taken |= {id(one.line), id(one.entrant)}
    replacing = [one for one in found if one.replaces]
    for target in plans:
        arriving = [one for one in replacing if one.target == target]
        _note_obstacles(target, arriving, [one for one in arriving if chosen(one)])
    _keep_to_the_places(replacing, plans, dropped)
    return found


def _rows_of(
    source: Tournament, unlisted: Sequence[NewEntrant], plans: Mapping[Tournament, EntryPlan]
) -> Iterator[Elsewhere]:
    if not unlisted:
        return
    register = EntrantRegister(
        unlisted, spellings_of(Person.objects.filter(memberships__entrant__tournament=source))
    )
    for target, planned in plans.items():
        for line in planned.with_fate(*_NOT_HERE) if target != source else ():
            for fit in register.fits(line.entrant):
                if fit.is_whole and (fit.is_sure or fit.is_a_slip):
                    has_a_lookalike = len(fit.matches) > 1 and any(map(is_a_lookalike, fit.matches))
                    yield Elsewhere(target, line, source, fit.known, fit.is_sure, has_a_lookalike)


def _likeness(one: Elsewhere) -> float:
    """Rank rival moves: someone in "Open A" with rows for "Open B" and "Blitz" moves to the first."""
    return one.is_sure + SequenceMatcher(None, one.source.name, one.target.name).ratio()


def _note_obstacles(target: Tournament, arriving: Sequence[Elsewhere], chosen: Sequence[Elsewhere]) -> None:
    if not arriving:
        return
    sizes, moved_out = moves.team_sizes(target), moves.moved_out_by_hand(target)
    seated = {source: moves.seated_numbers(source) for source in {one.source for one in arriving}}
    for one in arriving:
        if one.entrant.number in seated[one.source]:
            one.obstacle = _("Not moved, since they have been paired there. Move them from their page.")
        elif one.has_a_lookalike:
            one.obstacle = _(
                "Not moved, since one of its players may be someone else. Move them from their page."
            )
        elif one not in chosen and one.entrant.players[0].person_id in moved_out:
            one.obstacle = str(MOVED_BY_THE_DESK)
        else:
            one.obstacle = moving.why_not(target, one.entrant, sizes)


def _keep_to_the_places(
    replacing: Sequence[Elsewhere],
    plans: Mapping[Tournament, EntryPlan],
    dropped: Mapping[Tournament, Collection[int]],
) -> None:
    """Stop the last moves into a full tournament. Two full ones can still swap entrants."""
    room = {}
    for target in {one.target for one in replacing}:
        if (free := entries.free_places(target)) is not None:
            planned = plans[target]
            leavers = {one.entrant.number for one in replacing if one.source == target}
            free += sum(not line.known.withdrawn for line in planned.with_fate(*GOING) if line.known)
            free += sum(one.number in {*dropped.get(target, ())} - leavers for one in planned.missing)
            own = [one.line.application.pk for one in replacing if one.line.application]
            free += target.applications.filter(pk__in=own, status=Application.Status.PENDING).count()
            waiting = target.applications.filter(status=Application.Status.WAITING).exclude(pk__in=own)
            room[target] = max(free - waiting.count(), 0)
    while full := next((one for one in room if net_arrivals(replacing, one) > room[one]), None):
        last = max(
            (one for one in replacing if one.moves and one.target == full), key=lambda one: one.line.index
        )
        last.obstacle = _("Not moved, since no place is free for them in “%(tournament)s”.") % {
            "tournament": full
        }


def net_arrivals(found: Sequence[Elsewhere], tournament: Tournament) -> int:
    return sum((one.target == tournament) - (one.source == tournament) for one in found if one.moves)
