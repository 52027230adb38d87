"""The files of the games that have boards or rulings. Each is drawn and sent once, unless it is corrected."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial

from django.utils.html import format_html_join

from games.engine.board import Board
from games.engine.replay import MadeMove
from games.models import Scoresheet
from publishing.copy.files import CopiedFile, Options, Urgency
from publishing.copy.pages import Copier, Page, from_template, request_for
from publishing.copy.places import Places
from publishing.copy.tournament import SETTLED, description_of
from tournaments.selectors.evidence import live
from tournaments.selectors.results import findings
from tournaments.selectors.rounds.games import Game
from tournaments.views.public.game import board_of, game_context, rack_of, sentence_of
from tournaments.wording import days, labels, notes
from tournaments.wording.game_account import GameAccount

# The settings that a game's page shows, or under which its sheet is read.
SETTINGS = (
    *("uid", "rules", "bag", "steal_limit", "strike_policy", "spread_caps", "judge_is_public"),
    *("word_list_id", "word_list_replaces", "missing_word_list", "accepted_words", "refused_words"),
)


class CopiedAccount(GameAccount):
    """A game's account that stays as it is while another game is played live.

    The laptop then hides every game's suggestions, and the live game's result would change all their files.
    """

    @cached_property
    def suggests_words(self) -> bool:
        is_judged = self.state.tournament.judge_is_public and not self.case.book.lacks_word_list
        return is_judged and not live.is_still_followed(self.state, self.game)


def game_files(places: Places, options: Options) -> Iterator[CopiedFile]:
    state, tournament = places.state, places.state.tournament
    basis = places.folder, days.event_name(tournament), [getattr(tournament, name) for name in SETTINGS]
    copier = Copier(options, places.locate, description_of(places), basis)
    sheets = Scoresheet.objects.filter(pk__in=[game.sheet_id for game in places.games.values()])
    texts = dict(sheets.values_list("pk", "text"))
    for game in places.games.values():
        text, rulings = texts.get(game.sheet_id or 0, ""), places.rulings.get(game.sheet_id or 0)
        shows = (
            (game.names, game.first.number, game.second and game.second.number, labels.game_and_table(game)),
            (game.kind, game.score, text, notes.open_notes(state, game), live.is_still_followed(state, game)),
            # How to contest a ruling depends on the round.
            rulings and (rulings, tournament.closed, findings.only_informs(state, game), _deadline(places)),
        )
        yield copier.later(places.game(game), Urgency.HEAVY, shows, partial(_game, places, game))
        if "moves:" in text:
            yield copier.later(places.moves(game), Urgency.HEAVY, shows, partial(_moves, places, game))


def _deadline(places: Places) -> tuple[int, int] | None:
    deadline = places.state.tournament.ruling_deadline
    return None if deadline is None else (deadline, places.state.planned_rounds)


def _game(places: Places, game: Game) -> Page:
    context = game_context(places.state, game, CopiedAccount.of(places.state, game), None)
    return _drawn("public/game.html", places, game, context)


def _moves(places: Places, game: Game) -> Page:
    account = CopiedAccount.of(places.state, game)
    made = account.replayed.made if account and account.replayed else []
    context = {
        "game": game,
        "boards": [board_of(account, hand) for hand in made[0].after.hands] if account and made else [],
        "steps": list(_with_what_changes(account, made)) if account else [],
    }
    return _drawn("online/moves.html", places, game, context)


def _with_what_changes(account: GameAccount, moves: Sequence[MadeMove]) -> Iterator[tuple[str, str]]:
    """Give each move's sentence, and as attributes the parts of the boards that it changed."""
    before: dict[str, str] = {}
    drawn: dict[int, Board] = {}
    for made in moves:
        after = dict(before)
        for side, hand in enumerate(made.after.hands):
            # Most moves are draws and passes, which change no row.
            if hand.board != drawn.get(side):
                drawn[side], board = hand.board, board_of(account, hand)
                words = (f"{one.word} {one.points}{'*' * one.stolen}" for one in board.lines if one.word)
                after |= {f"words{side}": ",".join(words), f"total{side}": str(board.total)}
            after[f"rack{side}"] = rack_of(made, hand)
        changed = ((name, value) for name, value in after.items() if value != before.get(name, ""))
        yield sentence_of(account, made), format_html_join(" ", 'data-{}="{}"', changed)
        before = after


def _drawn(template: str, places: Places, game: Game, context: Mapping[str, object]) -> Page:
    state = places.state
    shared = {"state": state, "tournament": state.tournament, "layout": SETTLED}
    return from_template(template, request_for("game", state.tournament.slug, game.id), {**shared, **context})
