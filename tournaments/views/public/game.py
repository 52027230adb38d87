"""One game: its final boards and, with moves, every step."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from games.analysis_cache import analysis_of
from games.display import draw_boards, draw_position
from games.engine import Unchecked
from games.engine.abridging import kept_rows, quoted
from games.engine.replay import replay
from games.engine.scoring import scored
from games.messages import describe_move, grown
from games.models import Scoresheet
from games.refereeing import Case
from games.replay_notes import step_note
from tournaments.selectors.evidence import live
from tournaments.selectors.results import cards, findings
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.selectors.state import State
from tournaments.views.caching import public_page
from tournaments.views.contexts import number_or_none
from tournaments.views.public.layout import render_public
from tournaments.web.view_traits import takes_long


@takes_long
@public_page
def game(request: HttpRequest, state: State, game_id: int) -> HttpResponse:
    if not (shown := state.games_by_id.get(game_id)) or not shown.second:
        raise Http404
    round_ = state.round(shown.round)
    assert round_
    context: dict[str, Any] = {"game": shown, "round": round_}
    outcome = cards.round_of(state, shown.first, round_).outcome
    if outcome and outcome.was_capped and not round_.is_finals:
        context["capped_at"] = abs(outcome.spread)
    if shown.is_confirmed and (sheet := findings.sheet_of(shown)):
        case = Case.of(sheet, rule_book(state.tournament))
        context["boards"] = draw_boards(case, shown.names)
        context["is_abridged"] = Unchecked.EXTRA_WORDS in sheet.report.unchecked
        if sheet.parsed.starter == "A":
            context |= _replayed(state, shown, sheet, case, number_or_none(request.GET.get("step")))
    return render_public(request, state, "public/game.html", context)


def _replayed(state: State, game: Game, sheet: Scoresheet, case: Case, step: int | None) -> dict[str, Any]:
    """Give the context for replaying a game step by step, with the moves that its players missed.

    The steps are those played at the table, so they include a move that was cancelled afterwards.
    """
    book = case.book
    made = replay(sheet.parsed.moves, book.rules).made
    context: dict[str, Any] = {"steps": len(made)}
    # Not while the game is still followed live: a table could send its moves so far, have them confirmed
    # automatically, and read here what it has missed.
    if not live.is_still_followed(state, game):
        analysis = analysis_of(sheet, book)
        context |= {
            "missed": [
                (one.step, game.names[one.side], grown(one.base, one.word)) for one in analysis.missed
            ],
            "stopped_at": analysis.stopped_at,
            "has_draws": sheet.parsed.has_draws,
        }
    if step and step <= len(made):
        _before, move, after = made[step - 1]
        rows = scored(kept_rows({hand.side: hand.board for hand in after.hands}), book.rules, book.lexicon)
        racks = {hand.side: " ".join(quoted(hand.rack)) if after.racks_known else "" for hand in after.hands}
        boards = [draw_position(game.names[side], rows[side], rack) for side, rack in racks.items()]
        told = f"{describe_move(move, game.names)} {step_note(case, move)}".rstrip()
        context |= {"step": step, "move": told, "boards": boards}
    return context
