"""What a page shows of a round's seats, before it is published or while it is repaired."""

from typing import Any

from tournaments.models import Round
from tournaments.selectors.entrants import door, entries
from tournaments.selectors.finals import finalists, replacing
from tournaments.selectors.ranks.standings import lines_by_number
from tournaments.selectors.rounds import field
from tournaments.selectors.state import State
from tournaments.views.contexts import finals_context
from tournaments.wording import labels


def bracket_context(state: State, round_: Round) -> dict[str, Any]:
    if not round_.is_finals:
        return {}
    offers = replacing.on_offer(state)
    return finals_context(state) | {
        "offers": offers,
        "offers_for_leavers": [offer for offer in offers if offer.leaver.withdrawn],
        "undoable": replacing.undoable(state),
    }


def seating_context(state: State, round_: Round) -> dict[str, Any]:
    notes = dict(round_.pairings.values_list("pk", "notes"))
    games, unseated = state.games_in(round_), field.unseated(state, round_)
    qualified = [state.entrants[number] for number in round_.qualifiers if number in state.entrants]
    return {
        "round": round_,
        **bracket_context(state, round_),
        "finalists": qualified,
        "not_checked_in": labels.listed(unseen) if (unseen := door.seated_unseen(state, round_)) else "",
        "unanswered": entries.count_pending(state.tournament) if round_.number == 1 else 0,
        "resting": [entrant for entrant in qualified if not state.game_of(entrant, round_)],
        "rows": [(game, [labels.note(state, *note) for note in notes.get(game.id, [])]) for game in games],
        "lines": lines_by_number(state) if state.published else {},
        "unseated": unseated,
        "free": [entrant for entrant in state.active if field.can_be_reseated(state, entrant, round_)],
        "has_locks": any(game.locked for game in games),
        "has_bye": any(game.kind == "bye" for game in games),
        "tied_at_the_cut": finalists.tied_at_the_cut(state)
        if round_.qualifiers and not round_.published
        else [],
    }
