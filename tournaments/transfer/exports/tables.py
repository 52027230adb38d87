"""A tournament's tables for export. Scripts rely on their names and columns: see docs/spreadsheets.md."""

from collections.abc import Callable, Iterable, Sequence
from itertools import repeat

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.display import LINES
from games.messages import signed_points
from tournaments.ranking import ResultKind
from tournaments.selectors.finals import finalists, knockout
from tournaments.selectors.finals.final_ranking import final_ranking
from tournaments.selectors.ranks import prizes, race, records
from tournaments.selectors.ranks import standings as ranks
from tournaments.selectors.ranks.completeness import are_provisional
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.setup import progress
from tournaments.selectors.state import State
from tournaments.transfer.exports.games import games_by_entrant
from tournaments.transfer.exports.settings import described_settings
from tournaments.transfer.spreadsheets.writing import CodedValue, ExportTable, Value
from tournaments.wording import labels

TITLES = {
    "standings": gettext_lazy("Standings"),
    "final-places": gettext_lazy("Final places"),
    "clubs": gettext_lazy("Clubs"),
    "cross-table": gettext_lazy("Cross-table"),
    "pairings": gettext_lazy("Pairings"),
    "results": gettext_lazy("Results"),
    "games": gettext_lazy("Games"),
    "players": gettext_lazy("Players"),
    "words": gettext_lazy("Words played"),
    "prizes": gettext_lazy("Prizes"),
    "settings": gettext_lazy("Settings"),
}


def standings(state: State, *, with_bounds: bool = True) -> ExportTable:
    columns = {"rank": _("Rank"), "player": _("Player"), "wins": _("Wins"), "spread": _("Spread")}
    columns |= {"number": _("Entrant number"), "club": _("Club"), "category": _("Category")}
    columns |= {"won": _("Won"), "drawn": _("Drawn"), "lost": _("Lost"), "points": _("Points scored")}
    rows: list[list[Value | CodedValue]] = []
    is_provisional = are_provisional(state)
    for line in ranks.standings(state):
        entrant, totals = line.entrant, line.totals
        rows.append(
            [
                line.rank,
                entrant.name,
                totals.wins,
                totals.spread,
                entrant.number,
                entrant.club,
                entrant.category,
            ]
        )
        rows[-1] += [totals.won, totals.drawn, totals.lost, totals.points_scored]
        rows[-1] += [totals.match_points] if state.tournament.match_points else []
        rows[-1] += [totals.buchholz] if "buchholz" in state.tournament.tie_breaks else []
        rows[-1] += [CodedValue("yes", _("yes"))] if is_provisional else []
        rows[-1] += [totals.games, round(100 * totals.win_rate, 1)] if state.tournament.is_free_play else []
        rows[-1] += race.rank_bounds(state)[entrant.number] if with_bounds else []
    columns |= {"match_points": _("Match points")} if state.tournament.match_points else {}
    columns |= {"buchholz": _("Buchholz")} if "buchholz" in state.tournament.tie_breaks else {}
    columns |= {"provisional": _("Provisional")} if is_provisional else {}
    columns |= {"games": _("Games"), "win_rate": _("Win rate")} if state.tournament.is_free_play else {}
    if with_bounds:
        columns |= {"best_rank": _("Best possible rank"), "worst_rank": _("Worst possible rank")}
    return ExportTable(str(TITLES["standings"]), columns, rows)


def final_places(state: State) -> ExportTable:
    columns = {"place": _("Place"), "player": _("Player"), "number": _("Entrant number"), "club": _("Club")}
    entrants = [
        (place, prizes.as_last_played(state, number)) for number, place in knockout.final_places(state)
    ]
    rows: list[list[Value]] = [[place, one.name, one.number, one.club] for place, one in entrants]
    table = ExportTable(str(TITLES["final-places"]), columns, rows)
    is_undecided = finalists.finals_rounds(state) and not final_ranking(state)
    return marked_provisional(table) if is_undecided or are_provisional(state) else table


def clubs(state: State) -> ExportTable:
    columns = {"rank": _("Rank"), "club": _("Club"), "wins": _("Wins"), "spread": _("Spread")}
    ranked = ranks.club_standings(state)
    table = ExportTable(
        str(TITLES["clubs"]), columns, [[one.rank, one.club, one.wins, one.spread] for one in ranked]
    )
    if state.tournament.match_points:
        table = table.with_column("match_points", _("Match points"), (one.match_points for one in ranked))
    counted = (", ".join(state.entrants[number].name for number in one.entrants) for one in ranked)
    table = table.with_column("counted", _("Players who count"), counted)
    return marked_provisional(table) if are_provisional(state) else table


def cross_table(state: State) -> ExportTable:
    columns = {"rank": _("Rank"), "player": _("Player"), "wins": _("Wins"), "spread": _("Spread")}
    for number in ranks.cross_table_columns(state):
        columns[f"round_{number}"] = labels.numbered(number, is_free=state.tournament.is_free_play)
    letters = {result: str(letter) for result, letter in labels.OUTCOME_LETTERS.items()}

    def text(cell: ranks.CrossTableCell) -> str:
        if not cell.outcome:
            return ""
        return (
            f"{letters[cell.outcome.kind]}{cell.opponent_rank or ''} ({signed_points(cell.outcome.spread)})"
        )

    rows: list[list[Value]] = [
        [line.rank, str(line.entrant), line.totals.wins, line.totals.spread, *map(text, cells)]
        for line, cells in ranks.cross_table(state)
    ]
    table = ExportTable(str(TITLES["cross-table"]), columns, rows)
    return marked_provisional(table) if are_provisional(state) else table


def pairings(state: State, games: Iterable[Game] | None = None) -> ExportTable:
    columns = {"round": _("Round"), "table": _("Table"), "first": _("First"), "second": _("Second")}
    listed = [
        one for one in (state.games if games is None else games) if one.second or one.kind == ResultKind.BYE
    ]
    rows = [[game.round, game.table, *_names(game), *_numbers(game)] for game in listed]
    return _with_titles(ExportTable(str(TITLES["pairings"]), columns | _number_columns(), rows), listed)


def results(state: State) -> ExportTable:
    columns = {"round": _("Round"), "first": _("First"), "second": _("Second")}
    columns |= {"first_score": _("First score"), "second_score": _("Second score"), "kind": _("Kind")}
    columns |= {**_number_columns(), "stage": _("Stage"), "table": _("Table")}
    # The clubs tell namesakes apart when the file is imported where entrants have other numbers.
    columns |= {"first_club": _("First club"), "second_club": _("Second club")}
    kinds = {kind.value: CodedValue(kind.value, str(words)) for kind, words in labels.KINDS.items()}
    stages = (CodedValue("qualifying", _("Qualifying")), CodedValue("finals", _("Finals")))
    confirmed = [game for game in state.games if game.is_confirmed]
    rows: list[list[Value | CodedValue]] = [
        [
            *(
                game.round,
                *_names(game),
                game.first_score,
                game.second_score,
                kinds[game.kind or ResultKind.PLAYED],
            ),
            *(*_numbers(game), stages[game.round > len(state.qualifying)], game.table),
            *(game.first.club, game.second.club if game.second else None),
        ]
        for game in confirmed
    ]
    return _with_titles(ExportTable(str(TITLES["results"]), columns, rows), confirmed)


def players(state: State) -> ExportTable:
    """Return the table of players. A team has a row for each of its players."""
    columns = {"name": _("Name"), "club": _("Club"), "category": _("Category"), "rating": _("Rating")}
    columns |= {"number": _("Entrant number"), "team": _("Team"), "withdrawn": _("Withdrawn")}
    yes = CodedValue("yes", _("yes"))
    rows: list[list[Value | CodedValue]] = [
        [
            *(player.name, player.club, player.category, player.rating, entrant.number),
            entrant.name if entrant.team_name or len(entrant.players) > 1 else None,
            yes if entrant.withdrawn else None,
        ]
        for _number, entrant in sorted(state.entrants.items())
        for player in entrant.players
    ]
    return ExportTable(str(TITLES["players"]), columns, rows)


def words(state: State) -> ExportTable:
    columns = {"round": _("Round"), "table": _("Table"), "player": _("Player")}
    columns |= {f"word_{n}": _("Line %(number)s") % {"number": n} for n in range(1, LINES + 1)}
    columns |= {"jarnacs": _("Jarnacs"), "struck": _("Struck words")}
    rows: list[list[Value]] = []
    for game, entrant, board in records.played_boards(state):
        lines = [*board.words, *[None] * LINES][:LINES]
        place = [game.round, game.table, str(entrant.in_round(game.round))]
        rows.append([*place, *lines, board.steals, ", ".join(board.struck)])
    return ExportTable(str(TITLES["words"]), columns, rows)


def prize_list(state: State) -> ExportTable:
    columns = {"prize": _("Prize"), "player": _("Player"), "club": _("Club")}
    columns |= {
        "record": _("Record"),
        "reward": _("Reward"),
        "tied_for": _("Tied for"),
        "provisional": _("Provisional"),
    }
    provisional = None if progress.is_finished(state) else CodedValue("yes", _("yes"))
    rows: list[list[Value | CodedValue]] = [
        [
            *(labels.prize_name(award.prize), *_player_and_club(winner), award.value, award.prize.reward),
            *(labels.prize_name(award.tied_for) if award.tied_for else None, provisional),
        ]
        for award in prizes.awards(state)
        for winner in award.laureates
    ]
    return ExportTable(str(TITLES["prizes"]), columns, rows)


def settings(state: State) -> ExportTable:
    return ExportTable(
        str(TITLES["settings"]), {"setting": _("Setting"), "value": _("Value")}, described_settings(state)
    )


TABLES: dict[str, Callable[[State], ExportTable]] = {
    "standings": standings,
    "final-places": final_places,
    "clubs": clubs,
    "cross-table": cross_table,
    "pairings": pairings,
    "results": results,
    "games": games_by_entrant,
    "players": players,
    "words": words,
    "prizes": prize_list,
    "settings": settings,
}


def keys_for(state: State) -> list[str]:
    """The tables that are offered to people: no final places without finals, and no clubs without one."""
    is_offered = {"final-places": finalists.finals_rounds(state), "clubs": ranks.clubs_counted_for(state)}
    return [key for key in TABLES if is_offered.get(key, True)]


def marked_provisional(table: ExportTable) -> ExportTable:
    if "provisional" in table.columns:
        return table
    return table.with_column("provisional", _("Provisional"), repeat(CodedValue("yes", _("yes"))))


def _with_titles(table: ExportTable, games: Sequence[Game]) -> ExportTable:
    """Add a column with each game's name if there are finals, as a round's number does not name a final."""
    if not any(game.is_finals for game in games):
        return table
    return table.with_column("title", _("Title of the game"), map(labels.game_name, games))


def _names(game: Game) -> Sequence[Value]:
    return game.seated_first.name, game.seated_second.name if game.seated_second else None


def _player_and_club(winner: prizes.Laureate) -> Sequence[Value]:
    return (None, winner.name) if isinstance(winner, prizes.WinningClub) else (str(winner), winner.club)


def _numbers(game: Game) -> Sequence[Value]:
    return game.first.number, game.second.number if game.second else None


def _number_columns() -> dict[str, str]:
    return {"first_number": _("First number"), "second_number": _("Second number")}
