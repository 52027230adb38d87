"""A tournament's tables as people download them, where they differ from those that scripts rely on."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.ranking import Outcome
from tournaments.selectors.finals import knockout
from tournaments.selectors.finals.final_ranking import final_ranking_of
from tournaments.selectors.ranks import prizes, race
from tournaments.selectors.ranks import standings as ranks
from tournaments.selectors.ranks.completeness import are_provisional
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.setup import progress
from tournaments.selectors.state import State
from tournaments.transfer.exports import tables
from tournaments.transfer.exports.games import sides_of_results
from tournaments.transfer.spreadsheets.writing import Cell, ExportTable
from tournaments.wording import labels

ABOUT = {
    "final-places": gettext_lazy("The order once the finals have counted"),
    "standings": gettext_lazy("The order before any finals, with its tie-breaks"),
    "categories": gettext_lazy("The places within each category"),
    "clubs": gettext_lazy("The clubs, by their best players"),
    "prizes": gettext_lazy("Who wins each prize"),
    "cross-table": gettext_lazy("Each round’s outcome, opponent’s rank and spread"),
    "results": gettext_lazy("One row for each game, with its winner"),
    "games": gettext_lazy("One row for each player in each round, for a pivot table"),
    "pairings": gettext_lazy("Who played at which table"),
    "players": gettext_lazy("The entrants, with their clubs and ratings"),
    "words": gettext_lazy("The words on each board"),
    "settings": gettext_lazy("The rules by which the results count"),
}


def table_for_people(state: State, key: str) -> ExportTable:
    """Return one of the tables of `ABOUT`."""
    return replace((_OWN_FORMS.get(key) or tables.TABLES[key])(state), about=str(ABOUT[key]))


def unless_finished(state: State, table: ExportTable) -> ExportTable:
    """Mark a table of places as provisional while anything could still change them."""
    return table if progress.is_finished(state) else tables.marked_provisional(table)


def _standings(state: State) -> ExportTable:
    has_rounds_left = state.is_playing_freely or race.rounds_to_finish(state) > 0 or are_provisional(state)
    return tables.standings(state, with_bounds=has_rounds_left and not progress.is_finished(state))


def _final_places(state: State) -> ExportTable:
    columns = {"place": _("Place"), **_entrant_columns()}
    rows = [[place, *_entrant_cells(state, number)] for number, place in knockout.final_places(state)]
    return unless_finished(state, ExportTable(_("Final places"), columns, rows))


def _categories(state: State) -> ExportTable:
    columns = {"category": _("Category"), "place": _("Place"), **_entrant_columns()}
    rows = [
        [category, line.rank, *_entrant_cells(state, line.entrant.number)]
        for category in ranks.categories(state)
        for line in final_ranking_of(state, category) or ranks.category_standings(state, category)
    ]
    return unless_finished(state, ExportTable(_("Categories"), columns, rows))


def _entrant_columns() -> dict[str, str]:
    columns = {"player": _("Player"), "number": _("Entrant number"), "club": _("Club")}
    return columns | {"wins": _("Wins"), "spread": _("Spread")}


def _entrant_cells(state: State, number: int) -> list[Cell]:
    entrant, totals = prizes.as_last_played(state, number), ranks.lines_by_number(state)[number].totals
    return [entrant.name, number, entrant.club, totals.wins, totals.spread]


def _clubs(state: State) -> ExportTable:
    return unless_finished(state, tables.clubs(state))


def _cross_table(state: State) -> ExportTable:
    """Return the cross-table with three columns a round, so that its figures are numbers."""
    columns = {"rank": _("Rank"), "player": _("Player"), "wins": _("Wins"), "spread": _("Spread")}
    for number in ranks.cross_table_columns(state):
        columns[f"round_{number}"] = labels.numbered(number, is_free=state.tournament.is_free_play)
        columns[f"opponent_{number}"] = _("Opp. %(number)s") % {"number": number}
        columns[f"spread_{number}"] = _("Spread %(number)s") % {"number": number}
    letters = {kind: str(letter) for kind, letter in labels.OUTCOME_LETTERS.items()}
    rows: list[list[Cell]] = []
    for line, cells in ranks.cross_table(state):
        rows.append([line.rank, str(line.entrant), line.totals.wins, line.totals.spread])
        for cell in cells:
            outcome = cell.outcome
            rows[-1] += [letters[outcome.kind], cell.opponent_rank, outcome.spread] if outcome else [None] * 3
    key = ", ".join(f"{letters[kind]} = {words}" for kind, words in labels.OUTCOMES.items())
    opponents = _("Opp. = the opponent’s rank")
    table = ExportTable(_("Cross-table"), columns, rows, note=f"{key}. {opponents}.")
    return tables.marked_provisional(table) if are_provisional(state) else table


def _results(state: State) -> ExportTable:
    table, sides = tables.results(state), sides_of_results(state)
    after_kind = list(table.columns).index("kind") + 1
    winners = (str(game.winner.in_round(game.round)) if game.winner else None for game, _both in sides)
    table = table.with_column("winner", _("Winner"), winners, after_kind)
    table = table.with_column("spread", _("Spread"), (_spread(*one) for one in sides), after_kind + 1)
    return replace(table, last_printed="spread")


def _spread(game: Game, sides: Iterable[tuple[int, Outcome]]) -> int | None:
    """The spread that counts for the winner, or for a lone entrant. A forfeit in the finals has none."""
    return None if game.is_finals and not game.is_played else max(side.spread for _number, side in sides)


_OWN_FORMS: dict[str, Callable[[State], ExportTable]] = {
    "standings": _standings,
    "final-places": _final_places,
    "categories": _categories,
    "clubs": _clubs,
    "cross-table": _cross_table,
    "results": _results,
}
