"""The sheets that wait for the referee, or for their words."""

from collections.abc import Iterable

from games.models import Ruling, Scoresheet
from tournaments.models import Tournament
from tournaments.selectors.games import Game
from tournaments.selectors.state import State, cached_per_state


def is_past_deadline(tournament: Tournament, round_number: int, current_round: int) -> bool:
    deadline = tournament.ruling_deadline
    return deadline is not None and current_round > round_number + deadline


def only_informs(state: State, game: Game) -> bool:
    return is_past_deadline(state.tournament, game.round, len(state.published))


@cached_per_state
def queue(state: State) -> list[Game]:
    """The games with open findings, those that could change a winner first."""
    waiting = [game for game in state.games if game.open_findings and not only_informs(state, game)]
    return sorted(waiting, key=lambda game: -(game.stake or 0))


def for_information(state: State) -> list[Game]:
    return [game for game in state.games if game.open_findings and only_informs(state, game)]


def at_stake(state: State, least: Scoresheet.Stake = Scoresheet.Stake.WINNER) -> list[Game]:
    return [game for game in queue(state) if (game.stake or 0) >= least]


def sheets_to_type(state: State) -> list[Game]:
    return [game for game in state.games if game.is_played and not game.has_words]


def sheets_of(games: Iterable[Game]) -> list[tuple[Game, Scoresheet]]:
    """Each game that has a sheet, with that sheet and its rulings."""
    wanted = {game.sheet_id: game for game in games if game.sheet_id}
    sheets = Scoresheet.objects.prefetch_related("rulings").in_bulk(wanted)
    return [(game, sheets[sheet_id]) for sheet_id, game in wanted.items() if sheet_id in sheets]


def sheet_of(game: Game) -> Scoresheet | None:
    return next((sheet for _game, sheet in sheets_of([game])), None)


@cached_per_state
def score_rulings(state: State) -> dict[int, list[Ruling]]:
    """By game id, the rulings that changed a confirmed score, which are shown beside it."""
    ruled = sheets_of(game for game in state.games if game.ruled and game.is_confirmed)
    return {game.id: [one for one in sheet.rulings.all() if one.moved_points] for game, sheet in ruled}
