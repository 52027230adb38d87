"""What the moves that were followed live, and never recorded, say against the results."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from games.engine import End
from games.engine.following import FollowedGame
from games.engine.scoring import scored, totals
from games.rule_book import RuleBook
from games.scores import Score
from tournaments.models import LiveGame
from tournaments.selectors.evidence.doubts import Doubt, doubt_of_another_sheet
from tournaments.selectors.evidence.live import Coverage
from tournaments.selectors.results import findings
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.selectors.state import State


def doubts_from_live_moves(state: State) -> dict[Game, Doubt]:
    """For each game whose result came from elsewhere, what recording its live moves could make of it."""
    doubts = {}
    for live in state.rows(_followed):
        game = state.games_by_id.get(live.pairing_id)
        if game and game.second and game.is_confirmed and live.recorded_version != live.version:
            doubts[game] = _doubt(state, Coverage(state, game, live))
    return doubts


def totals_against_the_result(coverage: Coverage) -> Score | None:
    """What the unrecorded moves add up to, by seat, if the result has other totals."""
    if coverage.is_recorded or not any(coverage.followed.boards.values()):
        return None
    by_seat = coverage.by_side(sum_of_boards(coverage.followed, rule_book(coverage.state.tournament)))
    sheet = findings.sheet_of(coverage.game)
    return None if by_seat in (coverage.game.score, sheet and sheet.signed_score) else by_seat


def _followed(ids: Collection[int]) -> Iterator[tuple[int, LiveGame]]:
    followed = LiveGame.objects.filter(tournament__in=ids, is_set_aside=False).exclude(steps="")
    return ((live.tournament_id, live) for live in followed)


def _doubt(state: State, coverage: Coverage) -> Doubt:
    book, followed = rule_book(state.tournament), coverage.followed
    if not any(followed.boards.values()):
        return Doubt()
    sheet = replace(followed.sheet(End.TIME), score=sum_of_boards(followed, book))
    entered, is_judged = (
        findings.case_of(state, coverage.game),
        not findings.only_informs(state, coverage.game),
    )
    doubt = doubt_of_another_sheet(None, sheet, book, is_judged=is_judged)
    if coverage.live.is_mirrored:
        doubt = replace(doubt, scores=frozenset((b, a) for a, b in doubt.scores))
    if entered and entered.rulings:
        # Rulings keep their points on any sheet.
        a_points, b_points = (now - signed for now, signed in zip(entered.score, entered.signed, strict=True))
        doubt |= Doubt(frozenset((max(a + a_points, 0), max(b + b_points, 0)) for a, b in doubt.scores))
    return doubt


def sum_of_boards(followed: FollowedGame, book: RuleBook) -> tuple[int, int]:
    return totals(scored(followed.boards, book.rules, book.lexicon))
