"""A round's life: paired as a draft, published, and perhaps taken back."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.dispatch import Signal
from django.utils.translation import gettext_lazy as _

from tournaments.errors import Conflict, Refusal, RefusalCode
from tournaments.models import Round, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.selectors.evidence.open_matters import EVIDENCE, MatterKind, in_the_way, open_matters
from tournaments.selectors.finals import finalists, knockout
from tournaments.selectors.rounds import schedule
from tournaments.selectors.rounds.field import draft_basis, is_stale, unseated
from tournaments.selectors.state import State
from tournaments.services.consequences.foretold import Consequence, left_open, photos_left_beside
from tournaments.services.entrants import seeding
from tournaments.services.rounds import seating
from tournaments.services.rounds.equal_byes import even_out_byes
from tournaments.services.rounds.obstacles import no_rounds_in_free_play, obstacle_to_a_round
from tournaments.services.setup.tournament_settings import change_settings
from tournaments.services.writing import Actor, Change, changing
from tournaments.wording import labels

# Sent with `change` and `tournament`, within the write that publishes a round.
round_published = Signal()


def pair_round(
    actor: Actor,
    tournament: Tournament,
    *,
    number: int | None = None,
    method: str = Round.Method.FORMAT,
    despite_missing: bool = False,
    one_more: bool = False,
) -> Round:
    """Draft the next round, and return it.

    If round `number` exists already, or no number is given and there is a draft, that round is returned
    unchanged. With `one_more`, a `number` past the planned rounds lengthens the tournament.
    """
    with changing(actor, tournament, stays_in_it=True) as change:
        if one_more and number and number > State(tournament).planned_rounds:
            change_settings(actor, tournament, planned_rounds=number)
        state = State(tournament)
        if not (state.draft or schedule.finals_come_next(state)) and state.is_playing_freely:
            raise no_rounds_in_free_play()
        if existing := state.round(number) if number else state.draft:
            return existing
        upcoming = len(state.published) + 1
        if state.draft or number not in (None, upcoming):
            raise Refusal(
                RefusalCode.NOT_NEXT, _("The next round is round %(number)s.") % {"number": upcoming}
            )
        _require_results(state, despite_missing)
        _foretell_what_is_open(change, state)
        if state.is_playing_freely and (gone := finalists.gone_from_the_top(state)):
            sentence = _(
                "Left out of the finals, since they are marked as gone: %(names)s. Bring back any who play."
            )
            change.foretell(
                Consequence(("gone", [one.number for one in gone]), sentence % {"names": labels.listed(gone)})
            )
        if seeding.update_ratings(change):
            state = State(tournament)
        # A random first version, so that a discarded draft is never mistaken for its successor.
        round_ = Round(tournament=tournament, number=upcoming, method=method, version=secrets.randbits(30))
        prepare_draft(state, round_)
        round_.save()
        seating.pair_the_unseated(tournament, round_, by_hand=round_.method == Round.Method.BY_HAND)
        change.touch()
        return round_


def prepare_draft(state: State, round_: Round) -> None:
    """Set a draft's stage, method and qualifiers from the tournament as it now stands.

    It is refused if the tournament has no next round.
    """
    if schedule.finals_come_next(state):
        _require_results(state, despite_missing=False)
    if refusal := obstacle_to_a_round(state):
        raise refusal
    settled = round_.qualifiers
    round_.basis, round_.qualifiers = draft_basis(state, round_.number), []
    round_.leg = knockout.next_leg(state)
    if schedule.finals_come_next(state):
        round_.stage, round_.method = Round.Stage.FINALS, Round.Method.KNOCKOUT
        if not finalists.finals_rounds(state):
            round_.qualifiers = finalists.qualifiers(state, ties_settled_as=settled)
        return
    round_.stage = Round.Stage.QUALIFYING
    if round_.method == Round.Method.KNOCKOUT:
        round_.method = Round.Method.FORMAT


@contextmanager
def changing_round(
    actor: Actor, tournament: Tournament, number: int, version: int | None
) -> Iterator[tuple[Change, State, Round]]:
    """Open a write to a round, unless it has changed since the desk saw it at `version`."""
    with changing(actor, tournament, stays_in_it=True) as change:
        state = State(tournament)
        if state.draft and state.draft.number == number and seeding.update_ratings(change):
            state = State(tournament)
        if not (round_ := state.round(number)):
            raise Refusal(RefusalCode.NOT_FOUND, _("There is no round %(number)s.") % {"number": number})
        if round_.is_free:
            raise no_rounds_in_free_play()
        if version not in (None, round_.version):
            raise Conflict(_("Someone else has just changed this round. Look at it again first."))
        yield change, state, round_
        if round_.pk:
            round_.version += 1
            round_.save()
        change.touch()


def publish(actor: Actor, tournament: Tournament, number: int, version: int | None = None) -> None:
    with changing(actor, tournament, stays_in_it=True):
        if tournament.rounds.filter(number=number, published=True).exists():
            return
        with changing_round(actor, tournament, number, version) as (change, state, round_):
            if is_stale(state, round_):
                message = _(
                    "Results or players have changed since this draft. Redo it, or accept it as it is."
                )
                raise Refusal(RefusalCode.STALE_DRAFT, message)
            if waiting := unseated(state, round_):
                raise Refusal(
                    RefusalCode.UNSEATED, _("Not seated yet: %(names)s.") % {"names": labels.listed(waiting)}
                )
            if round_.is_finals:
                _foretell_doubts_on_the_bracket(change, state)
            round_.published = True
            change.log(LogEvent.ROUND_PUBLISHED, round=number)
            round_published.send(Round, change=change, tournament=tournament)
        if tournament.is_round_robin and not round_.is_finals:
            even_out_byes(change, State(tournament))


def unpublish(actor: Actor, tournament: Tournament, number: int, version: int | None = None) -> None:
    """Make the latest round a draft again, and drop the draft that followed it."""
    with changing_round(actor, tournament, number, version) as (change, state, round_):
        if round_ is not state.current:
            raise Refusal(RefusalCode.NOT_LATEST, _("Only the latest published round can be unpublished."))
        if tables := _tables_with_a_result(state, round_):
            message = _("Clear the results first, at these tables: %(tables)s.")
            raise Refusal(RefusalCode.HAS_RESULTS, message % {"tables": labels.listed(tables)})
        if state.draft:
            sentence = _("%(round_name)s: its draft is thrown away, since it follows this round.")
            name = labels.round_name(state, state.draft)
            change.foretell(Consequence(("draft", state.draft.number), sentence % {"round_name": name}))
            seating.delete_round(state.draft)
        if round_.replacements:
            round_.replacements, round_.basis = [], ""
        round_.published, round_.clock_ends_at, round_.clock_paused_with = False, None, None
        change.log(LogEvent.ROUND_UNPUBLISHED, round=number)


def unpublish_the_unplayed(change: Change, actor: Actor, state: State) -> None:
    """Take back the last qualifying rounds if nobody played them, since their byes would count alone."""
    for round_ in reversed(state.published):
        is_awaited = state.missing_in(round_) and not (round_.is_finals or round_.is_free)
        if not is_awaited or _tables_with_a_result(state, round_):
            return
        sentence = _(
            "Round %(number)s has no result: it is unpublished, and counts for nobody, not even as a bye."
        )
        change.foretell(Consequence(("unpublished", round_.number), sentence % {"number": round_.number}))
        unpublish(actor, state.tournament, round_.number)


def _tables_with_a_result(state: State, round_: Round) -> list[int]:
    return [game.table for game in state.games_in(round_) if game.table and game.status]


def _foretell_what_is_open(change: Change, state: State) -> None:
    is_one_more = schedule.is_all_paired(state)
    for matter in in_the_way(state):
        if matter.kind == MatterKind.NO_GAME or not (
            is_one_more or matter.kind == MatterKind.MISSING_RESULTS
        ):
            change.foretell(left_open(state, matter))
    if schedule.finals_come_next(state):
        for photos in photos_left_beside([state.tournament]):
            change.foretell(photos)


def _foretell_doubts_on_the_bracket(change: Change, state: State) -> None:
    """Evidence may have come since the draft, and publishing fixes for good who has gone through."""
    for matter in open_matters(state):
        if matter.kind in (*EVIDENCE, MatterKind.DISPUTES, MatterKind.RECHECK):
            change.foretell(left_open(state, matter))


def _require_results(state: State, despite_missing: bool) -> None:
    if state.missing and not despite_missing:
        games = [f"{game.table} ({game.first} – {game.second})" for game in state.missing]
        message = _("Results are missing at these tables: %(tables)s.") % {"tables": labels.listed(games)}
        raise Refusal(RefusalCode.RESULTS_MISSING, message)
