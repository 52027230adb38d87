"""What the photos that nobody has confirmed say against the results."""

from collections.abc import Collection, Iterator

from games.models import Scoresheet
from games.rule_book import RuleBook
from tournaments.models import Photo
from tournaments.selectors.evidence import photos
from tournaments.selectors.evidence.doubts import UNKNOWN, Doubt, together
from tournaments.selectors.evidence.photo_weighing import weigh_reading
from tournaments.selectors.results import findings
from tournaments.selectors.results.tallies import tallies_of
from tournaments.selectors.rounds.games import Game, GameProgress
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.selectors.state import State, cached_per_state

Totals = tuple[int | None, ...]


def doubts_from_photos(state: State) -> dict[Game, Doubt]:
    """For each confirmed game with a photo to confirm, what confirming it could make of the result."""
    placed = [(game, photo) for game, photo in _unsettled(state) if game and game.is_confirmed]
    if not placed:
        return {}
    sheets = dict(findings.sheets_of(game for game, photo in placed if photo.stored_reading))
    book = rule_book(state.tournament)
    return together({game: _doubt(state, game, photo, sheets.get(game), book)} for game, photo in placed)


def count_without_a_game(state: State) -> int:
    """How many photos could be of any game, since nobody has said which."""
    return sum(not game for game, _photo in _unsettled(state))


@cached_per_state
def contradicted(state: State) -> dict[int, Totals]:
    """By game id, the totals that a photo to confirm reads, where they are not those entered or sent."""
    placed = [(game, photo) for game, photo in _unsettled(state) if game and game.kind and photo.reading]
    signed = {game: one.signed for game, one in tallies_of(state, (game for game, _one in placed)).items()}
    found = {}
    for game, photo in placed:
        assert photo.reading
        read = tuple(side.total for side in photo.reading.sides.values())
        orders = [read[::-1] if is_swapped else read for is_swapped in _ways_round(state, game, photo)]
        if not any(_fits(totals, signed.get(game, (None, None))) for totals in orders):
            found[game.id] = orders[0]
    return found


def clean_sheets(state: State) -> list[Game]:
    """The games whose table sent a sheet with no finding, which neither a player nor a photo contradicts.

    0–0 is never clean, as it may stand for a game that was not played.
    """
    sent = [game for game in state.missing if game.progress == GameProgress.SUBMITTED]
    return [game for game in sent if game.id not in contradicted(state) and game.score != (0, 0)]


@cached_per_state
def _unsettled(state: State) -> list[tuple[Game | None, Photo]]:
    return [(photos.game_of(state, photo), photo) for photo in state.rows(_unsettled_photos)]


def _unsettled_photos(ids: Collection[int]) -> Iterator[tuple[int, Photo]]:
    own = Photo.objects.filter(tournament__in=ids)
    return ((one.tournament_id, one) for one in own.exclude(state=Photo.State.KEPT, pairing__isnull=False))


def _fits(read: Totals, signed: Totals) -> bool:
    return all(one in (None, other) for one, other in zip(read, signed, strict=True))


def _ways_round(state: State, game: Game, photo: Photo) -> list[bool]:
    """List the ways in which the paper may be laid out, True meaning the second seat on the left.

    Both are listed until the order is known.
    """
    order = photos.paper_order(state, photo, game)
    return [order[0] is not game.first] if order else [False, True]


def _doubt(state: State, game: Game, photo: Photo, entered: Scoresheet | None, book: RuleBook) -> Doubt:
    if not photo.stored_reading:
        return UNKNOWN
    ways_round, is_judged = tuple(_ways_round(state, game, photo)), not findings.only_informs(state, game)
    doubt, is_clear = weigh_reading(photo, entered, book, ways_round, is_judged=is_judged)
    return doubt if is_clear or not doubt.other_endings(game) else UNKNOWN
