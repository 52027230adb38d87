"""Which entrant each name in a table of results means."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from games.files.problems import FileProblem, RejectedFile
from tournaments.identity import club_key
from tournaments.models import Tournament
from tournaments.selectors.entrants.roster import RosterEntrant, roster
from tournaments.services.writing import Change
from tournaments.text import fold_name
from tournaments.transfer.imports.result_doubts import Doubts
from tournaments.transfer.imports.result_newcomers import Newcomers, Stranger
from tournaments.transfer.imports.result_spellings import names_key
from tournaments.transfer.spreadsheets.records import NamedEntrant, ResultRow

MOST_NAMESAKES = 200  # Each is compared with all the others.


@dataclass
class Identified:
    numbers: dict[NamedEntrant, int] = field(default_factory=dict)
    added: set[int] = field(default_factory=set)
    # The namesakes whom nothing but the file's entrant numbers told apart.
    by_number_alone: set[int] = field(default_factory=set)
    # The names that give way to another under the same number, later in the file.
    replaced: set[NamedEntrant] = field(default_factory=set)
    warnings: list[str] = field(default_factory=list)


@dataclass(eq=False)
class _Named:
    """One entrant of the file, however their name is written, and those here who have that name."""

    sides: list[NamedEntrant]
    entered: list[RosterEntrant]
    namesakes: "list[_Named]" = field(default_factory=list)

    @cached_property
    def side(self) -> NamedEntrant:
        return max(self.sides, key=lambda side: (bool(side.number), bool(side.club)))

    @property
    def is_plain(self) -> bool:
        return not self.namesakes and len(self.entered) < 2

    @cached_property
    def fitting(self) -> list[RosterEntrant]:
        """The entrants of this name that the club allows, narrowed by rating and category if any fit."""
        side, club = self.side, club_key(self.side.club)
        found = [one for one in self.entered if not club or club_key(one.club) == club]
        found = found or [one for one in self.entered if not one.club]
        found = [one for one in found if side.rating is not None and one.rating == side.rating] or found
        category = fold_name(side.category)
        return [one for one in found if category and fold_name(one.category) == category] or found


def identify(
    change: Change, tournament: Tournament, rows: Sequence[ResultRow], add_players: bool, doubts: Doubts
) -> Identified:
    """Find the entrant that each name means, or refuse.

    A number is the last resort, since another tournament's may differ. It is trusted only if the file
    numbers everyone else as this tournament does.
    """
    entrants = roster(tournament)
    if not entrants and not add_players:
        raise RejectedFile.because("nobody-entered")
    latest = _latest_line_ups(rows)
    rows = [row._replace(sides=tuple(latest.get(side, side) for side in row.sides)) for row in rows]
    everyone = _named_in(rows, entrants.values(), in_rounds=not tournament.is_free_play)
    numbers_agree = all(
        one.side.number in (None, one.entered[0].number) for one in everyone if one.is_plain and one.entered
    )
    places = {side: (row.row, place) for row in reversed(rows) for place, side in enumerate(row.sides)}
    found, strangers, faults = Identified(), [], {}
    for named in everyone:
        fitting = named.entered if named.is_plain else named.fitting
        is_sure = len(fitting) == 1 and all(fitting[0] not in other.fitting for other in named.namesakes)
        numbered = [one for one in fitting if numbers_agree and one.number == named.side.number]
        if _may_be_either(named):
            faults[named] = "namesakes"
        elif is_sure or numbered:
            number = (fitting if is_sure else numbered)[0].number
            found.numbers |= dict.fromkeys(named.sides, number)
            found.by_number_alone |= set() if is_sure else {number}
        elif not _is_a_stranger(named, numbers_agree):
            faults[named] = "namesakes" if numbers_agree or not named.side.number else "other-numbers"
        else:
            strangers.append(Stranger(named.side, named.sides, *places[named.sides[0]], not named.is_plain))
    problems = [
        FileProblem(code, places[named.sides[0]][0], {"value": named.side.name})
        for named, code in faults.items()
    ]
    newcomers = Newcomers(change, tournament, doubts) if strangers else None
    if newcomers:
        sides_of = defaultdict(list)
        for side, number in found.numbers.items():
            sides_of[number].append(side)
        newcomers.settle(strangers, [(one, sides_of[one.number]) for one in entrants.values()], rows)
    unknown = [] if add_players else [*filter(None, map(_not_entered, strangers))]
    if problems or unknown:
        cure = [FileProblem("add-players")] if unknown else []
        raise RejectedFile(cure + sorted(problems + unknown, key=lambda problem: problem.row or 0))
    if newcomers:
        found.added, found.warnings = newcomers.enter(strangers), newcomers.warnings
    for one in strangers:
        assert one.contender
        assert one.contender.number
        found.numbers |= dict.fromkeys(one.sides, one.contender.number)
    found.numbers |= {earlier: found.numbers[side] for earlier, side in latest.items()}
    found.replaced = {one for one, side in latest.items() if names_key(one.name) != names_key(side.name)}
    return found


def _latest_line_ups(rows: Sequence[ResultRow]) -> dict[NamedEntrant, NamedEntrant]:
    """Map each replaced name to its substitute's: after a substitution, an export has both under one number.

    If most numbers change names, they are not entrants' numbers at all, and nothing is mapped.
    """
    by_number: dict[int, dict[NamedEntrant, list[int]]] = defaultdict(lambda: defaultdict(list))
    for row in sorted(rows, key=lambda row: row.round):
        for side in row.sides:
            if side.number:
                by_number[side.number][side].append(row.round)
    changed = [sides for sides in by_number.values() if len({names_key(side.name) for side in sides}) > 1]
    if 2 * len(changed) > len(by_number):
        return {}
    in_turn = (sides for sides in changed if all(one[-1] < then[0] for one, then in pairwise(sides.values())))
    return {side: [*sides][-1] for sides in in_turn for side in sides}


def _may_be_either(named: _Named) -> bool:
    """Whether these rows lack what tells the file's namesakes apart in its other rows."""
    side = named.side
    return not side.number and any(
        not side.club or club_key(side.club) == club_key(other.side.club) for other in named.namesakes
    )


def _is_a_stranger(named: _Named, numbers_agree: bool) -> bool:
    """Whether everyone here of that name is accounted for by the file's other namesakes."""
    return all(
        any(
            (other.fitting == [one] and one not in named.fitting)
            or (numbers_agree and one in other.fitting and other.side.number == one.number)
            for other in named.namesakes
        )
        for one in named.entered
    )


def _named_in(
    rows: Sequence[ResultRow], entrants: Iterable[RosterEntrant], *, in_rounds: bool
) -> list[_Named]:
    known: dict[tuple[str, ...], list[RosterEntrant]] = defaultdict(list)
    for entrant in entrants:
        line_ups = (entrant.in_round(one.first_round).name for one in entrant.members)
        for key in {*map(names_key, line_ups), names_key(str(entrant))}:
            known[key].append(entrant)
    rounds: dict[NamedEntrant, set[int]] = defaultdict(set)
    for row in rows:
        for side in row.sides:
            rounds[side].add(row.round if in_rounds else row.row)
    alike: dict[tuple[str, ...], list[NamedEntrant]] = defaultdict(list)
    for side in rounds:
        alike[names_key(side.name)].append(side)
    everyone = []
    for key, sides in alike.items():
        spellings: dict[str, list[NamedEntrant]] = defaultdict(list)
        for side in sides:
            spellings[fold_name(side.name)].append(side)
        played = [set[int]().union(*(rounds[side] for side in same)) for same in spellings.values()]
        # Jean Martin and Martin Jean are two people if both are entered, or if both play in one round.
        are_two = sum(map(len, played)) > len(set[int]().union(*played))
        if are_two or len({one.folded_name for one in known[key]}) > 1:
            for spelling, same in spellings.items():
                exact = [one for one in known[key] if spelling in (one.folded_name, fold_name(str(one)))]
                others = [one for one in known[key] if one.folded_name not in spellings]
                everyone += _told_apart(same, exact or others)
        else:
            everyone += _told_apart(sides, known[key])
    return everyone


def _told_apart(sides: list[NamedEntrant], entered: list[RosterEntrant]) -> list[_Named]:
    """Split the sides of one name into entrants, by their numbers or, failing that, by their clubs."""
    has_numbers = len({side.number for side in sides if side.number}) > 1
    has_clubs = len({club_key(side.club) for side in sides if side.club}) > 1
    groups: dict[object, _Named] = {}
    for side in sides:
        mark = side.number if has_numbers else club_key(side.club) if has_clubs else None
        groups.setdefault(mark, _Named([], entered)).sides.append(side)
    if len(groups) > MOST_NAMESAKES:
        raise RejectedFile.because("many-namesakes", value=sides[0].name, limit=MOST_NAMESAKES)
    for named in groups.values():
        named.namesakes = [other for other in groups.values() if other is not named]
    return list(groups.values())


def _not_entered(one: Stranger) -> FileProblem | None:
    """Return the problem with an unknown name if new names are refused, unless an answer settles it."""
    if one.taken_for or (one.question and one.question.answer):
        return None
    if one.question and one.question.found[0].contender.was_entered:
        return FileProblem("near-name", one.row, one.question.values)
    return FileProblem("unknown-name", one.row, {"value": one.side.name})
