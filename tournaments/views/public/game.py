"""One game: its final boards, its rulings, what it could have been and, with moves, every step."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from games.display import DrawnBoard, draw_boards, draw_position
from games.engine import Unchecked
from games.engine.abridging import kept_rows, quoted
from games.engine.position import Hand
from games.engine.replay import MadeMove
from games.engine.scoring import scored
from games.lessons import BEST_FEW
from games.messages import describe_move, grown
from games.replay_notes import step_note
from tournaments.selectors.results import cards
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State
from tournaments.views.caching import public_page
from tournaments.views.contexts import number_or_none
from tournaments.views.public.layout import render_public
from tournaments.web.view_traits import takes_long
from tournaments.wording.game_account import GameAccount
from tournaments.wording.notes import open_notes


@takes_long
@public_page
def game(request: HttpRequest, state: State, game_id: int) -> HttpResponse:
    if not (shown := state.games_by_id.get(game_id)) or not shown.second:
        raise Http404
    context = game_context(
        state, shown, GameAccount.of(state, shown), number_or_none(request.GET.get("step"))
    )
    return render_public(request, state, "public/game.html", context)


def game_context(state: State, shown: Game, account: GameAccount | None, step: int | None) -> dict[str, Any]:
    round_ = state.round(shown.round)
    assert round_
    context: dict[str, Any] = {"game": shown, "round": round_, "notes": open_notes(state, shown)}
    outcome = cards.round_of(state, shown.first, round_).outcome
    if outcome and outcome.was_capped and not round_.is_finals:
        context["capped_at"] = abs(outcome.spread)
    if account:
        made = account.replayed.made if account.replayed else []
        context |= {"account": account, "steps": len(made)}
        context |= _at_step(account, step, made[step - 1]) if step and step <= len(made) else _at_end(account)
        missed = [(one.step, shown.names[one.side], grown(one.base, one.word)) for one in account.missed]
        context |= {"best_missed": missed[:BEST_FEW], "other_missed": sorted(missed[BEST_FEW:])}
    return context


def _at_end(account: GameAccount) -> dict[str, Any]:
    return {
        "boards": draw_boards(account.case, account.game.names),
        "is_abridged": Unchecked.EXTRA_WORDS in account.sheet.report.unchecked,
    }


def _at_step(account: GameAccount, step: int, made: MadeMove) -> dict[str, Any]:
    boards = [board_of(account, hand, rack_of(made, hand)) for hand in made.after.hands]
    return {"step": step, "move": sentence_of(account, made), "boards": boards}


def sentence_of(account: GameAccount, made: MadeMove) -> str:
    return f"{describe_move(made.move, account.game.names)} {step_note(account.case, made.move)}".rstrip()


def rack_of(made: MadeMove, hand: Hand) -> str:
    return " ".join(quoted(hand.rack)) if made.after.racks_known else ""


def board_of(account: GameAccount, hand: Hand, rack: str = "") -> DrawnBoard:
    book = account.case.book
    rows = scored(kept_rows({hand.side: hand.board}), book.rules, book.lexicon)
    return draw_position(account.game.names[hand.side], rows[hand.side], rack)
