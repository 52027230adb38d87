"""The sheets that wait for the referee, or for their words."""

from collections.abc import Collection, Iterable, Iterator

from django.db.models import Max

from games.models import Ruling, Scoresheet
from games.refereeing import Case, Query
from tournaments.models import Job, Result, Tournament
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.selectors.state import State, cached_per_state


def is_past_deadline(tournament: Tournament, round_number: int, current_round: int) -> bool:
    deadline = tournament.ruling_deadline
    return deadline is not None and not tournament.is_free_play and current_round > round_number + deadline


def only_informs(state: State, game: Game) -> bool:
    return is_past_deadline(state.tournament, game.round, len(state.published))


def awaits_referee(state: State, game: Game) -> bool:
    """Whether a game is in the referee's queue, for an open finding or an outdated ruling.

    Past the deadline for rulings, only an outdated ruling keeps it there.
    """
    return bool(game.has_outdated_rulings or (game.open_findings and not only_informs(state, game)))


@cached_per_state
def queue(state: State) -> list[Game]:
    """The games that await the referee, those whose winner could change first."""
    waiting = [game for game in state.games if awaits_referee(state, game)]
    return sorted(waiting, key=lambda game: -(game.stake or 0))


def for_information(state: State) -> list[Game]:
    return [game for game in state.games if game.open_findings and not awaits_referee(state, game)]


def winners_at_stake(state: State) -> list[Game]:
    return [game for game in queue(state) if game.stake == Scoresheet.Stake.WINNER]


def sheets_to_type(state: State) -> list[Game]:
    return [game for game in state.games if game.is_played and not game.has_words]


@cached_per_state
def last_recheck(state: State) -> Job | None:
    return next(iter(state.rows(_last_rechecks)), None)


def _last_rechecks(ids: Collection[int]) -> Iterator[tuple[int, Job]]:
    rechecks = Job.objects.filter(tournament__in=ids, kind=Job.RECHECK)
    latest = rechecks.values("tournament").annotate(last=Max("pk")).values("last")
    return ((job.tournament_id, job) for job in Job.objects.filter(pk__in=latest))


def cases_of(state: State, games: Iterable[Game]) -> list[tuple[Game, Case]]:
    """Each game that has a sheet, with its case under the tournament's rules."""
    sheets = sheets_of(games)
    book = rule_book(state.tournament) if sheets else None
    return [(game, Case.of(sheet, book)) for game, sheet in sheets if book]


def open_to_rulings_on_words(state: State) -> list[Game]:
    return [game for game in queue(state) if game.has_words and not only_informs(state, game)]


def queries_on_the_list(state: State, words: Collection[str]) -> list[tuple[Game, Query]]:
    """The queries in the queue that accepting these words for the whole tournament would settle."""
    book = rule_book(state.tournament)
    return [
        (game, query)
        for game, sheet in sheets_of(open_to_rulings_on_words(state))
        if any(word in sheet.text for word in words)
        for query in Case.of(sheet, book).queries
        if query.rests_on_the_list and query.word in words
    ]


def case_of(state: State, game: Game) -> Case | None:
    return next((case for _game, case in cases_of(state, [game])), None)


def last_sheet(game_id: int) -> Scoresheet | None:
    """The sheet that holds a game's rulings: its latest, even if the result has since been cleared."""
    results = Result.objects.filter(pairing=game_id, sheet__isnull=False).select_related("sheet")
    return result.sheet if (result := results.order_by("id").last()) else None


def sheets_of(games: Iterable[Game]) -> list[tuple[Game, Scoresheet]]:
    """Each game that has a sheet, with that sheet and its rulings."""
    wanted = {game.sheet_id: game for game in games if game.sheet_id}
    sheets = Scoresheet.objects.prefetch_related("rulings").in_bulk(wanted)
    return [(game, sheets[sheet_id]) for sheet_id, game in wanted.items() if sheet_id in sheets]


def sheet_of(game: Game) -> Scoresheet | None:
    return next((sheet for _game, sheet in sheets_of([game])), None)


@cached_per_state
def ruled_sheets(state: State) -> dict[int, Scoresheet]:
    """By game id, the sheets whose confirmed score a ruling has changed, with their rulings."""
    ruled = sheets_of(game for game in state.games if game.ruled and game.is_confirmed)
    return {game.id: sheet for game, sheet in ruled}


def score_rulings(state: State, game: Game) -> list[Ruling]:
    """The rulings that changed a game's confirmed score, which are shown beside it."""
    sheet = ruled_sheets(state).get(game.id) if game.ruled else None
    return [one for one in sheet.rulings.all() if one.moved_points] if sheet else []


def games_ruled_on(state: State, word: str) -> list[Game]:
    """The confirmed games that have a ruling on this word, or on a move that made it."""
    sheets = Result.objects.filter(pairing__round__tournament=state.tournament, is_current=True).values(
        "sheet"
    )
    rulings = Ruling.objects.filter(sheet__in=sheets, word__in=(word, "")).exclude(side="")
    ruled = {one.sheet_id for one in rulings if one.ruled_word == word}
    return [game for game in state.games if game.is_confirmed and game.sheet_id in ruled]
