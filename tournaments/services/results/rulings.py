"""The referee's decisions: making a ruling, reviewing those that are outdated, and removing one."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from django.utils.translation import gettext_lazy as _

from games import services as sheets
from games.finding_keys import Key, marks_of
from games.lexicon import as_tiles
from games.messages import describe
from games.models import Ruling
from games.refereeing import Case, Query
from games.ruled_moves import IllegalMove
from games.ruling_words import move_words
from tournaments import limits
from tournaments.errors import Conflict, Refusal, RefusalCode
from tournaments.models import Role, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.selectors.results import findings
from tournaments.selectors.state import State
from tournaments.services.consequences.foretold import Consequence, score_ruled
from tournaments.services.results.game_change import GameChange, changing_game
from tournaments.services.setup import word_lists
from tournaments.services.writing import Actor, changing
from tournaments.text import tidy
from tournaments.wording import labels

EVENTS: dict[str, LogEvent] = {
    Ruling.Kind.ACCEPT: LogEvent.RULING_ACCEPTED,
    Ruling.Kind.STRIKE: LogEvent.RULING_STRUCK,
    Ruling.Kind.TAKE_RECOMPUTED: LogEvent.RULING_RECOMPUTED,
    Ruling.Kind.KEEP_SIGNED: LogEvent.RULING_KEPT,
    Ruling.Kind.CANCEL_MOVE: LogEvent.RULING_MOVE_CANCELLED,
    Ruling.Kind.ALLOW_MOVE: LogEvent.RULING_MOVE_ALLOWED,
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
    was_steal: bool | None = None,
    line: int | None = None,
    reason: str = "",
    version: int | None = None,
    seen: Collection[str] | None = None,
) -> None:
    """Rule on one of a sheet's findings.

    To accept or strike a word, give `side` and `word`. For an illegal move, give its `line`. `seen` holds the
    marks of the findings that the referee's page showed: a ruling that would settle any other is refused.
    """
    word, previous_word = as_tiles(word), as_tiles(previous_word).strip()
    with _refereeing(actor, tournament, game_id, version) as (game, case):
        _require_time(game)
        details, logged = {"reason": tidy(reason)[: limits.TEXT]}, {"word": ""}
        if kind in (Ruling.Kind.ACCEPT, Ruling.Kind.STRIKE):
            query = _open_query(case, side, word)
            settled, logged = list(query.findings), {"word": word}
            if kind == Ruling.Kind.ACCEPT:
                ruled = case.accept(query, **details)
            else:
                _require_previous_word(game, previous_word, word)
                ruled = case.strike(query, previous_word, was_steal, **details)
        elif kind in (Ruling.Kind.CANCEL_MOVE, Ruling.Kind.ALLOW_MOVE):
            illegal = _illegal_move(case, line)
            decide = case.cancel if kind == Ruling.Kind.CANCEL_MOVE else case.let_stand
            settled, ruled = list(illegal.findings), decide(illegal, **details)
            number = list(case.sheet.moves_by_line).index(illegal.move.line or 0) + 1
            logged = {"move": str(number), "word": move_words(ruled.rulings[-1])}
        elif case.errors and kind == Ruling.Kind.KEEP_SIGNED:
            settled, ruled = case.errors, case.keep_signed(**details)
        elif case.can_take_recomputed and kind == Ruling.Kind.TAKE_RECOMPUTED:
            settled, ruled = case.other_errors, case.take_recomputed(**details)
        else:
            raise _no_finding()
        _require_seen(seen, case.keys_of(settled))
        _save(game, ruled, EVENTS[kind], reason, **logged)


def accept_query_everywhere(
    actor: Actor,
    tournament: Tournament,
    game_id: int,
    *,
    side: str,
    word: str,
    reason: str = "",
    version: int | None = None,
    seen: Collection[str] | None = None,
) -> None:
    """Accept a game's queried word for the whole tournament, if that game still awaits a ruling on it."""
    with changing(actor, tournament, Role.REFEREE):
        with _refereeing(actor, tournament, game_id, version) as (game, case):
            _require_time(game)
            if not (query := _open_query(case, side, as_tiles(word))).rests_on_the_list:
                raise _no_finding()
            _require_seen(seen, case.keys_of(query.findings))
        accept_everywhere(actor, tournament, [query.word], reason)


def accept_queried_words(actor: Actor, tournament: Tournament, words: Iterable[str]) -> None:
    """Accept for the whole tournament the words ticked in the referee's queue.

    All are refused if one has meanwhile been settled otherwise.
    """
    chosen = {as_tiles(word).strip() for word in words}
    with changing(actor, tournament, Role.REFEREE):
        queried = {query.word for _game, query in findings.queries_on_the_list(State(tournament), chosen)}
        if settled := sorted(chosen - queried - set(tournament.accepted_words)):
            message = _("Nothing was changed. These words no longer await a ruling: %(words)s.")
            raise Refusal(RefusalCode.NO_FINDING, message % {"words": tidy(labels.listed(settled))})
        accept_everywhere(actor, tournament, chosen)


def accept_everywhere(actor: Actor, tournament: Tournament, words: Iterable[str], reason: str = "") -> None:
    """Add words to the tournament's own, and leave a ruling on each game in the queue that they settle."""
    chosen = {as_tiles(word).strip() for word in words}
    with changing(actor, tournament, Role.REFEREE):
        traces = [(game.id, query) for game, query in findings.queries_on_the_list(State(tournament), chosen)]
        refused = set(tournament.refused_words)
        word_lists.accept_words(actor, tournament, chosen)
        for game_id, query in traces:
            with _refereeing(actor, tournament, game_id, None) as (game, case):
                details = {"reason": tidy(reason)[: limits.TEXT], "was_refused": query.word in refused}
                ruled = case.accept(query, everywhere=True, **details)
                _save(game, ruled, LogEvent.RULING_ACCEPTED, reason, word=query.word)


def review_rulings(
    actor: Actor,
    tournament: Tournament,
    game_id: int,
    *,
    keep: bool = False,
    version: int | None = None,
    seen: Collection[str] | None = None,
) -> None:
    """Update a game's outdated rulings to the points that they are worth now or, with `keep`, leave them."""
    with _refereeing(actor, tournament, game_id, version) as (game, case):
        if not case.outdated:
            raise Refusal(RefusalCode.NO_FINDING, _("This game has no outdated ruling."))
        _require_seen(seen, [one.key for one in case.outdated])
        if keep:
            _save(game, case.kept(), LogEvent.RULING_LET_STAND)
        else:
            _save(game, case.updated(), LogEvent.RULING_UPDATED)


def remove_ruling(
    actor: Actor, tournament: Tournament, game_id: int, ruling_id: int, *, version: int | None = None
) -> None:
    """Remove one ruling. If it accepted a word for the whole tournament, that is undone too."""
    with _refereeing(actor, tournament, game_id, version) as (game, case):
        _require_time(game)
        if not (ruling := next((one for one in case.rulings if one.pk == ruling_id), None)):
            raise Refusal(RefusalCode.NOT_FOUND, _("This game has no such ruling."))
        game.change.asks_for("dropped", ruling_id)
        _save(
            game,
            case.without(ruling),
            LogEvent.RULING_REMOVED,
            word=ruling.word or move_words(ruling) or labels.figures(case.signed),
        )
        if ruling.everywhere and ruling.word in tournament.accepted_words:
            sentence = _("%(word)s is no longer accepted, in any game.") % {"word": ruling.word}
            game.change.foretell(Consequence(("unaccepted", ruling.word), sentence))
            accepted = set(tournament.accepted_words) - {ruling.word}
            refused = [*tournament.refused_words, *([ruling.word] if ruling.was_refused else [])]
            word_lists.set_words(actor, tournament, accepted=accepted, refused=refused)


@contextmanager
def _refereeing(
    actor: Actor, tournament: Tournament, game_id: int, version: int | None
) -> Iterator[tuple[GameChange, Case]]:
    with changing_game(actor, tournament, game_id, Role.REFEREE) as game:
        game.require_version(version)
        _result, sheet = game.require_sheet()
        # A recheck that is under way may not have reached this sheet.
        sheets.recheck_sheet(sheet, game.book)
        yield game, Case.of(sheet, game.book)


def _open_query(case: Case, side: str, word: str) -> Query:
    if not (query := next((one for one in case.queries if (one.side, one.word) == (side, word)), None)):
        raise _no_finding()
    return query


def _illegal_move(case: Case, line: int | None) -> IllegalMove:
    """The move on this line of the sheet. Where only one awaits a ruling, the line may be left out."""
    if not (moves := [one for one in case.illegal_moves if line in (None, one.move.line)]):
        raise _no_finding()
    if len(moves) > 1:
        message = _("Several moves await a ruling. Give the line of one: %(lines)s.")
        lines = labels.listed([str(one.move.line) for one in moves])
        raise Refusal(RefusalCode.INVALID, message % {"lines": lines}, field="line")
    return moves[0]


def _no_finding() -> Refusal:
    return Refusal(RefusalCode.NO_FINDING, _("This sheet has no such open finding."))


def _require_previous_word(game: GameChange, previous: str, word: str) -> None:
    if previous and (objection := game.book.objection_to_previous(previous, word)):
        message = _("%(word)s cannot have grown from %(base)s.") % {"word": word, "base": tidy(previous)}
        raise Refusal(RefusalCode.INVALID, f"{message} {describe(objection)}", field="previous_word")


def _require_seen(seen: Collection[str] | None, keys: Iterable[Key]) -> None:
    """Refuse to settle a finding that the referee's page did not show.

    The game's version cannot tell, since new rules or words change the findings without changing it.
    """
    if seen is not None and not set(marks_of(keys)) <= set(seen):
        raise Conflict(_("This sheet’s findings have changed since the page was shown. Nothing was saved."))


def _require_time(game: GameChange) -> None:
    published = game.tournament.rounds.filter(published=True).count()
    if findings.is_past_deadline(game.tournament, game.pairing.round.number, published):
        raise Refusal(RefusalCode.PAST_DEADLINE, _("The deadline for rulings on this round has passed."))


def _save(game: GameChange, case: Case, event: LogEvent, reason: str = "", **values: str) -> None:
    old, sheet = game.require_sheet()
    if (old_score := (old.first_score or 0, old.second_score or 0)) != case.score:
        game.change.foretell(score_ruled(game.pairing.pk, old_score, case.score))
    new = game.save_case(sheet, case, old.status)
    game.log(event, reason, before=old.summary, after=new.summary, **values)
