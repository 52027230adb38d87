"""The referee's decisions on a sheet's findings."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext_lazy as _

from games import services as sheets
from games.lexicon import as_tiles
from games.models import Ruling, Scoresheet
from games.refereeing import Case, could_precede
from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.log_events import LogEvent
from tournaments.models import Role, Tournament
from tournaments.selectors.findings import is_past_deadline
from tournaments.services.results.game_change import GameChange, changing_game, result_from_sheet
from tournaments.services.writing import Actor
from tournaments.text import tidy

EVENTS: dict[str, LogEvent] = {
    Ruling.Kind.ACCEPT: LogEvent.RULING_ACCEPTED,
    Ruling.Kind.STRIKE: LogEvent.RULING_STRUCK,
    Ruling.Kind.TAKE_RECOMPUTED: LogEvent.RULING_RECOMPUTED,
    Ruling.Kind.KEEP_SIGNED: LogEvent.RULING_KEPT,
}


def make_ruling(
    actor: Actor,
    tournament: Tournament,
    game_id: int,
    kind: str,
    *,
    side: str = "",
    word: str = "",
    previous_word: str = "",
    reason: str = "",
    version: int | None = None,
) -> None:
    """Settle a finding.

    To accept or strike, name the side and the word. A struck row with no previous word scores nothing.
    """
    with _refereeing(actor, tournament, game_id, version) as (game, sheet):
        ruling = _proposed(
            Case.of(sheet, game.book), kind, side, as_tiles(word), as_tiles(previous_word).strip()
        )
        ruling.reason = tidy(reason)[: limits.TEXT]
        sheets.add_ruling(sheet, ruling, game.book)
        _rescore(game, sheet, EVENTS[kind], reason, word=ruling.word)


def undo_rulings(actor: Actor, tournament: Tournament, game_id: int, *, version: int | None = None) -> None:
    with _refereeing(actor, tournament, game_id, version) as (game, sheet):
        if sheet.rulings.exists():
            sheets.remove_rulings(sheet, game.book)
            _rescore(game, sheet, LogEvent.RULING_UNDONE)


@contextmanager
def _refereeing(
    actor: Actor, tournament: Tournament, game_id: int, version: int | None
) -> Iterator[tuple[GameChange, Scoresheet]]:
    with changing_game(actor, tournament, game_id, Role.REFEREE) as game:
        game.require_version(version)
        if not (game.result and game.result.sheet):
            raise Refusal(RefusalCode.NO_SHEET, _("This game has no scoresheet."))
        if is_past_deadline(
            tournament, game.pairing.round.number, tournament.rounds.filter(published=True).count()
        ):
            raise Refusal(RefusalCode.PAST_DEADLINE, _("The deadline for rulings on this round has passed."))
        yield game, game.result.sheet


def _proposed(case: Case, kind: str, side: str, word: str, previous_word: str) -> Ruling:
    query = next((query for query in case.queries if (query.side, query.word) == (side, word)), None)
    if query and kind == Ruling.Kind.ACCEPT:
        return case.accept(query)
    if query and kind == Ruling.Kind.STRIKE:
        if previous_word and not could_precede(previous_word, word):
            message = _("%(word)s cannot have grown from %(base)s.") % {"word": word, "base": previous_word}
            raise Refusal(RefusalCode.INVALID, message, field="previous_word")
        return case.strike(query, previous_word)
    if case.errors and kind == Ruling.Kind.KEEP_SIGNED:
        return case.keep_signed()
    if case.errors and kind == Ruling.Kind.TAKE_RECOMPUTED and (ruling := case.take_recomputed()):
        return ruling
    raise Refusal(RefusalCode.NO_FINDING, _("This sheet has no such open finding."))


def _rescore(game: GameChange, sheet: Scoresheet, event: LogEvent, reason: str = "", **values: str) -> None:
    assert game.result
    old, new = game.result, result_from_sheet(sheet, list(sheet.rulings.all()), game.result.status)
    game.replace_result(new)
    game.log(event, reason, before=old.summary, after=new.summary, **values)
