"""Who qualifies for the finals, and who has taken the place of someone who left."""

from collections.abc import Sequence

from tournaments.models import Round
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.ranks.standings import RankedEntrant, standings
from tournaments.selectors.state import State


def finals_rounds(state: State) -> list[Round]:
    return state.published[len(state.qualifying) :]


def qualifiers(state: State, ties_settled_as: Sequence[int] = ()) -> list[int]:
    """List the qualifiers' numbers by their places in the bracket: as published, or as things stand.

    Entrants who are level keep their order in `ties_settled_as`, which comes from an earlier draft, perhaps
    after a play-off.
    """
    if played := finals_rounds(state):
        order = list(played[0].qualifiers)
        for leaver, substitute in _called_in(state):
            order[order.index(leaver)] = substitute
        return order
    seeds = {number: seed for seed, number in enumerate(ties_settled_as)}
    present = _contenders(state)
    present.sort(key=lambda line: (line.rank, seeds.get(line.entrant.number, len(seeds))))
    return [line.entrant.number for line in present[: state.tournament.finalists]]


def seeding(state: State) -> list[int]:
    """Everyone who has had a place in the bracket, best first. A substitute does not inherit a seed."""
    if not (played := finals_rounds(state)):
        return qualifiers(state)
    return [*played[0].qualifiers, *(substitute for _leaver, substitute in _called_in(state))]


def with_a_place(state: State) -> list[int]:
    """List the numbers of the entrants whom the bracket names, even if it is only a draft."""
    return seeding(state) if finals_rounds(state) else state.draft.qualifiers if state.draft else []


def replacements(state: State) -> list[tuple[RosterEntrant, RosterEntrant]]:
    """Each finalist who was replaced, and by whom."""
    pairs = (pair for round_ in finals_rounds(state) for pair in round_.replacements)
    return [(state.entrants[leaver], state.entrants[substitute]) for leaver, substitute in pairs]


def first_reserve(state: State) -> RosterEntrant | None:
    """Return the best ranked entrant who missed the finals, has played and has not withdrawn."""
    placed = seeding(state)
    others = (line.entrant for line in standings(state) if line.entrant.number not in placed)
    return next((one for one in others if not one.withdrawn and one.number in state.took_part), None)


def gone_from_the_top(state: State) -> list[RosterEntrant]:
    """List the entrants who would qualify, had they not withdrawn."""
    top = (line.entrant for line in standings(state) if line.rank <= state.tournament.finalists)
    return [entrant for entrant in top if entrant.withdrawn and entrant.number in state.took_part]


def tied_at_the_cut(state: State) -> list[RosterEntrant]:
    """List the entrants who are level for the last place in the finals, if not all of them can have one."""
    lines, cut = _contenders(state), state.tournament.finalists
    if not 0 < cut < len(lines) or lines[cut - 1].rank != lines[cut].rank:
        return []
    return [line.entrant for line in lines if line.rank == lines[cut].rank]


def within_the_cut(state: State) -> list[RosterEntrant]:
    """List the entrants whom the standings put in the finals, with anyone level for the last place.

    Once the finals are published, a finalist counts even after withdrawing, unless they were replaced.
    """
    lines = _contenders(state)
    top = lines[: state.tournament.finalists]
    return [line.entrant for line in lines if top and line.rank <= top[-1].rank]


def _called_in(state: State) -> list[tuple[int, int]]:
    """List the (leaver, substitute) pairs in which the substitute came from outside the bracket.

    Any other replacement hands a match to its loser.
    """
    first = finals_rounds(state)[0]
    placed, found = set(first.qualifiers), []
    for leaver, substitute in first.replacements:
        if substitute not in placed:
            placed.add(substitute)
            found.append((leaver, substitute))
    return found


def _contenders(state: State) -> list[RankedEntrant]:
    """Who can qualify, best first. Someone who never played does so only to fill the bracket."""
    present = {entrant.number for entrant in state.active}
    if finals_rounds(state):
        present = (present - {*seeding(state)}) | {*qualifiers(state)}
    lines = [line for line in standings(state) if line.entrant.number in present]
    played = [line for line in lines if line.entrant.number in state.took_part]
    return played if len(played) >= state.tournament.finalists else lines
