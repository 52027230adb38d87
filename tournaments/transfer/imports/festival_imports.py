"""Importing one list into several tournaments of a festival: each has the plan of a list of its own."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from tournaments.models import Tournament
from tournaments.selectors.entrants.moves import destinations
from tournaments.services.entrants import moving
from tournaments.services.entrants.corrections import corrected, described, differences
from tournaments.services.writing import Actor, locked
from tournaments.services.writing.together import changing_together
from tournaments.transfer.imports.entry_lines import AS_WELL, LEAVE_OUT, EntryPlan, RowFate
from tournaments.transfer.imports.entry_plans import plan
from tournaments.transfer.imports.entry_stays import people_of, stay
from tournaments.transfer.imports.festival_details import agreed_rows
from tournaments.transfer.imports.festival_moves import MOVE, Elsewhere, find_moves, net_arrivals
from tournaments.transfer.imports.festival_people import ListedOnce, Shares, with_namesakes_apart
from tournaments.transfer.imports.player_imports import carry_out, require_no_doubt


@dataclass
class FestivalPlan:
    plans: dict[Tournament, EntryPlan]
    elsewhere: list[Elsewhere]
    people: ListedOnce
    # The rows that were planned, with namesakes told apart and each person's details agreed.
    shares: Shares

    @property
    def summary(self) -> str:
        return "\n".join(f"{tournament} · {one.summary}" for tournament, one in self.plans.items())

    def require_no_doubt(self) -> None:
        require_no_doubt(EntryPlan([line for one in self.plans.values() for line in one.lines], [], []))


@dataclass(frozen=True)
class FestivalImport:
    """Each tournament's rows, with what the organiser chose. `choices` are by tournament, then by row."""

    actor: Actor
    shares: Shares
    divisions: Collection[Tournament] = ()
    choices: Mapping[Tournament, Mapping[int, str]] = field(default_factory=dict)
    dropped: Mapping[Tournament, Collection[int]] = field(default_factory=dict)
    answers: Mapping[str, str] = field(default_factory=dict)
    is_previewed: bool = False

    def plan(self) -> FestivalPlan:
        """Work out what the list would do, and write nothing."""
        whole = self._plan_all()
        if (shares := with_namesakes_apart(self.shares, whole.plans)) != self.shares:
            whole = replace(self, shares=shares)._plan_all()
        shares, unapplied = agreed_rows(shares, whole.people.seats)
        if unapplied:
            whole = replace(self, shares=shares)._plan_all()
            lines = {
                (event.pk, line.entrant.row): line for event, one in whole.plans.items() for line in one.lines
            }
            for seat, sentences in unapplied.items():
                line = lines[seat[:2]]
                line.unapplied += sentences
                line.fate = RowFate.DIFFERS if line.fate == RowFate.SAME else line.fate
        return whole

    def _plan_all(self) -> FestivalPlan:
        plans = {tournament: self._plan(tournament) for tournament in self.shares}
        others = [one for one in destinations(next(iter(plans))) if not one.is_over]
        found = find_moves(plans, others, self.choices, self.dropped, self.divisions)
        for tournament in plans:
            left_out = {
                one.line.index: LEAVE_OUT for one in found if one.replaces and one.target == tournament
            }
            leavers = {one.entrant.number for one in found if one.replaces and one.source == tournament}
            if left_out or leavers:
                planned = self._plan(tournament, left_out, leavers, -net_arrivals(found, tournament))
                planned.missing = [one for one in planned.missing if one.number not in leavers]
                plans[tournament] = planned
        for one in found:
            one.line = plans[one.target].lines[one.line.index]
            _tell(one)
        stayers = (line for planned in plans.values() for line in planned.with_fate(RowFate.STAYS))
        listed = {(line.other_event, people_of(line.known)) for line in stayers if line.known}
        for tournament, planned in plans.items():
            planned.missing = [
                one for one in planned.missing if (tournament.name, people_of(one)) not in listed
            ]
            for line in planned.lines:
                line.choice = self.choices.get(tournament, {}).get(line.entrant.row, "")
        return FestivalPlan(plans, found, ListedOnce(plans, self.answers), self.shares)

    def save(self) -> FestivalPlan:
        """Import the list, whole or not at all, and return what was planned."""
        with locked(next(iter(self.shares)).festival_id):
            (whole := self.plan()).require_no_doubt()
            agreed = replace(self, shares=whole.shares)
            replacing = [one for one in whole.elsewhere if one.replaces]
            tournaments = [*dict.fromkeys([*self.shares, *(one.source for one in replacing if one.moves)])]
            with changing_together(self.actor, tournaments) as opened:
                changes = dict(zip(tournaments, opened, strict=True))
                decided: dict[Tournament, dict[int, str]] = {one: {} for one in tournaments}
                for one in replacing:
                    decided[one.target][one.line.index] = LEAVE_OUT
                    if one.moves and one.entrant.number:
                        new = moving.move(
                            changes[one.source], changes[one.target], one.entrant.number, by_list=True
                        )
                        decided[one.target][one.line.index] = f"entrant:{new.number}"
                for tournament in self.shares:
                    # Planned again, since the events before it may have corrected the people whom they share.
                    staying = {one.entrant.number for one in replacing if one.source == tournament}
                    planned = agreed._plan(tournament, decided[tournament], staying)
                    whole.people.tie(tournament, planned)
                    carry_out(changes[tournament], tournament, planned, self._dropped(tournament, staying))
                    whole.people.note_entered(tournament, planned)
            return whole

    def _plan(
        self,
        tournament: Tournament,
        decided: Mapping[int, str] | None = None,
        spared: Collection[int | None] = (),
        more_places: int = 0,
    ) -> EntryPlan:
        rows, by_row = self.shares[tournament], self.choices.get(tournament, {})
        choices = {
            index: choice
            for index, row in enumerate(rows)
            if (choice := by_row.get(row.row)) and not choice.startswith((MOVE, AS_WELL))
        }
        return plan(
            *(self.actor, tournament, rows, choices | {**(decided or {})}, self._dropped(tournament, spared)),
            answers=self.answers,
            is_previewed=self.is_previewed,
            more_places=more_places,
            is_a_festivals=True,
        )

    def _dropped(self, tournament: Tournament, spared: Collection[int | None]) -> list[int]:
        return [number for number in self.dropped.get(tournament, ()) if number not in spared]


def _tell(one: Elsewhere) -> None:
    """Put on a row's line what becomes of its entry in another tournament."""
    line, values = one.line, {"name": described(one.entrant), "tournament": one.source}
    if one.moves:
        line.fate, line.other_event, line.unapplied = RowFate.MOVES, one.source.name, []
        row = replace(line.entrant, has_paid=None, paid=None)
        line.effects = [*differences(one.entrant, corrected(one.entrant, row), line.currency)]
    elif one.replaces:
        stay(line, one.source, one.entrant, one.obstacle)
    elif line.fate not in (RowFate.MOVES, RowFate.STAYS):
        line.also.append(_("%(name)s is entered in “%(tournament)s”, and stays there.") % values)
