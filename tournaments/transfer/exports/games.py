"""The table that is made for a pivot: one row for each entrant in each round."""

from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.ranking import Outcome
from tournaments.ranking.outcomes import outcomes_of
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.setup.scoring import scoring_of
from tournaments.selectors.state import State, cached_per_state
from tournaments.transfer.spreadsheets.writing import Cell, CodedValue, ExportTable
from tournaments.wording import labels


@cached_per_state
def sides_of_results(state: State) -> list[tuple[Game, list[tuple[int, Outcome]]]]:
    """Each confirmed game, with its entrants' numbers and outcomes. No cap applies in the finals."""
    scoring = scoring_of(state.tournament)
    uncapped = replace(scoring, caps=())
    return [
        (game, outcomes_of(game.for_ranking(), uncapped if game.is_finals else scoring))
        for game in state.games
        if game.is_confirmed
    ]


def games_by_entrant(state: State) -> ExportTable:
    """Return each confirmed result as each of its entrants lived it.

    `wins` and `spread` are what it added to the standings, which is nothing in the finals. An entrant has the
    same name in all their rows, and no other has it, so that adding up by `player` gives the standings.
    """
    columns = {"round": _("Round"), "player": _("Player"), "opponent": _("Opponent"), "score": _("Score")}
    columns |= {"opponent_score": _("Opponent’s score"), "outcome": _("Outcome"), "wins": _("Wins")}
    columns |= {"spread": _("Spread"), "started": _("Started"), "number": _("Entrant number")}
    columns |= {"club": _("Club"), "category": _("Category"), "stage": _("Stage")}
    scoring, entrants = scoring_of(state.tournament), state.entrants
    names: dict[int | None, str] = {number: str(entrant) for number, entrant in entrants.items()}
    kinds = {kind: CodedValue(kind.value, str(words)) for kind, words in labels.OUTCOMES.items()}
    starts = CodedValue("no", _("no")), CodedValue("yes", _("yes"))
    stages = CodedValue("qualifying", _("Qualifying")), CodedValue("finals", _("Finals"))
    sides = [(game, *side) for game, both in sides_of_results(state) for side in both]
    rows: list[list[Cell]] = [
        [
            *(game.round, names[number], names.get(side.opponent), side.score, side.opponent_score),
            kinds[side.kind],
            *((0, 0) if game.is_finals else (scoring.worth(side.kind)[0], side.spread)),
            starts[side.started] if side.was_played and not game.starter_is_unknown else None,
            *(number, entrants[number].club, entrants[number].category, stages[game.is_finals]),
        ]
        for game, number, side in sides
    ]
    table = ExportTable(_("Games"), columns, rows, excel_name="games")
    if not any(entrant.substitutions for entrant in entrants.values()):
        return table
    seated = (entrants[number].in_round(game.round).player_names for game, number, _side in sides)
    return table.with_column("played_by", _("Played by"), seated)
