"""What the photos that nobody has confirmed say against the results."""

from collections.abc import Iterator
from dataclasses import replace

from games.engine import Sheet
from games.photo_form import sheet_as_read
from games.refereeing import Case
from tournaments.models import Photo
from tournaments.selectors import findings, photos
from tournaments.selectors.doubts import UNKNOWN, Doubt, doubt_of_another_sheet, together
from tournaments.selectors.games import Game, GameProgress
from tournaments.selectors.rule_book import rule_book
from tournaments.selectors.state import State, cached_per_state

Totals = tuple[int | None, ...]


def doubts_from_photos(state: State) -> dict[Game, Doubt]:
    """For each confirmed game with a photo to confirm, what confirming it could make of the result."""
    placed = [(game, photo) for game, photo in _unsettled(state) if game and game.is_confirmed]
    cases = dict(findings.cases_of(state, (game for game, photo in placed if photo.reading)))
    return together({game: _doubt(state, game, photo, cases.get(game))} for game, photo in placed)


def count_without_a_game(state: State) -> int:
    """How many photos could be of any game, since nobody has said which."""
    return sum(not game for game, _photo in _unsettled(state))


@cached_per_state
def contradicted(state: State) -> dict[int, Totals]:
    """By game id, the totals that a photo to confirm reads, where they are not those entered or sent."""
    placed = [(game, photo) for game, photo in _unsettled(state) if game and game.kind and photo.reading]
    signed = {game: sheet.signed_score for game, sheet in findings.sheets_of(game for game, _one in placed)}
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
    unsettled = state.tournament.photos.exclude(state=Photo.State.KEPT, pairing__isnull=False)
    return [(photos.game_of(state, photo), photo) for photo in unsettled]


def _fits(read: Totals, signed: Totals) -> bool:
    return all(one in (None, other) for one, other in zip(read, signed, strict=True))


def _ways_round(state: State, game: Game, photo: Photo) -> list[bool]:
    """Whether the second seat is on the paper's left: both answers, until a person has said."""
    order = photos.paper_order(state, photo, game)
    return [order[0] is not game.first] if order else [False, True]


def _doubt(state: State, game: Game, photo: Photo, entered: Case | None) -> Doubt:
    if not photo.reading:
        return UNKNOWN
    book = rule_book(state.tournament)
    if not (paper := sheet_as_read(photo.reading, book)).score:
        return UNKNOWN
    doubt, is_judged = Doubt(), not findings.only_informs(state, game)
    for is_swapped in _ways_round(state, game, photo):
        for sheet in _confirmable(paper.mirrored() if is_swapped else paper, entered):
            doubt |= doubt_of_another_sheet(entered, sheet, book, is_judged=is_judged)
    is_clear = all(side.total_is_sure or side.rows for side in photo.reading.sides.values())
    return doubt if is_clear or not doubt.other_endings(game) else UNKNOWN


def _confirmable(paper: Sheet, entered: Case | None) -> Iterator[Sheet]:
    """Each new sheet that could come of a photo: a person takes its totals, its words, or both."""
    if entered and paper.score != entered.signed:
        yield replace(entered.sheet, score=paper.score)
    if entered and (not paper.has_words or _only_repeats(paper, entered)):
        return
    yield paper
    if entered and paper.score != entered.signed:
        yield replace(paper, score=entered.signed)


def _only_repeats(paper: Sheet, entered: Case) -> bool:
    """The same words may lack a row's earlier ones or the moves, on which a ruling's worth depends."""
    return not (entered.rulings or entered.open_findings) and _words(paper) == _words_entered(entered)


def _words(paper: Sheet) -> set[tuple[str, str, bool]]:
    return {(side, row.word, row.stolen) for side, rows in paper.boards.items() for row in rows}


def _words_entered(entered: Case) -> set[tuple[str, str, bool]]:
    return {(side, row.word, row.stolen) for side, rows in entered.report.boards.items() for row in rows}
