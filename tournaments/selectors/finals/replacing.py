"""Who could take the place of a finalist who leaves."""

from dataclasses import dataclass

from tournaments.models import Round
from tournaments.ranking import ResultKind
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.finals import finalists, knockout
from tournaments.selectors.finals.knockout import FinalsMatch
from tournaments.selectors.state import State, cached_per_state


@dataclass(frozen=True)
class Replacement:
    """A substitute for a finalist who leaves.

    `round` is where it is stored: the first round of the finals, or that of the match that is handed over.
    """

    leaver: RosterEntrant
    substitute: RosterEntrant
    round: Round


@cached_per_state
def on_offer(state: State) -> list[Replacement]:
    """List the replacement that could be made for each finalist, were they to leave.

    One who has not played yet is replaced by the next in the standings. One who has is replaced by the
    opponent whom they last beat.
    """
    if state.tournament.closed or not finalists.finals_rounds(state):
        return []
    offers = (_offer_for(state, state.entrants[number]) for number in finalists.qualifiers(state))
    return [offer for offer in offers if offer]


def undoable(state: State) -> list[Replacement]:
    """List the replacements that can be undone, because the substitute has not played since."""
    found = []
    for round_ in () if state.tournament.closed else finalists.finals_rounds(state):
        for leaver, substitute in (map(state.entrants.__getitem__, pair) for pair in round_.replacements):
            if not (path := _path_of(state, substitute)) or not _can_step_out(state, substitute, path[-1]):
                continue
            is_called_in = leaver.number not in finalists.qualifiers(state)
            if len(path) == 1 if is_called_in else len(path) > 1 and leaver in path[-2].entrants:
                found.append(Replacement(leaver, substitute, round_))
    return found


def _offer_for(state: State, leaver: RosterEntrant) -> Replacement | None:
    *won, next_match = _path_of(state, leaver)
    if not _can_step_out(state, leaver, next_match):
        return None
    if not won:
        reserve = finalists.first_reserve(state)
        return Replacement(leaver, reserve, finalists.finals_rounds(state)[0]) if reserve else None
    beaten = won[-1].opponent_of(leaver)
    if not beaten or beaten.withdrawn or won[-1].leaver or _has_played_since(state, beaten, won[-1]):
        return None
    return Replacement(leaver, beaten, state.published[won[-1].games[0].round - 1])


def _path_of(state: State, entrant: RosterEntrant) -> list[FinalsMatch]:
    """List an entrant's matches towards the title, with the next one if they are still in."""
    matches = (match for stage in knockout.bracket(state) for match in stage)
    return [one for one in matches if entrant in one.entrants and not (one.is_rest or one.is_third_place)]


def _can_step_out(state: State, entrant: RosterEntrant, match: FinalsMatch) -> bool:
    """Whether nothing has happened in the match, except perhaps their own forfeit in the latest round."""
    return all(
        game.round == len(state.published)
        and game.kind != ResultKind.PLAYED
        and game.winner is not entrant
        and match.winner is not entrant
        for game in match.games
    )


def _has_played_since(state: State, entrant: RosterEntrant, lost: FinalsMatch) -> bool:
    later = (game for game in state.games if game.round > lost.games[-1].round)
    return any(game.kind == ResultKind.PLAYED and entrant in game.entrants for game in later)
