"""Editing a draft, which leaves no trace in the log."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from tournaments import pairing
from tournaments.models import Pairing, Round, SitOut, Tournament
from tournaments.ranking import Kind
from tournaments.selectors.field import sit_outs
from tournaments.selectors.games import Game
from tournaments.selectors.state import State
from tournaments.services import attendance, rounds, seating
from tournaments.services.refusals import Refusal
from tournaments.services.writing import Actor, changing


@contextmanager
def _editing(
    actor: Actor, tournament: Tournament, number: int, version: int | None
) -> Iterator[tuple[State, Round]]:
    with rounds.editing(actor, tournament, number, version) as (_change, state, round_):
        if round_.published:
            message = _("Round %(number)s is published. Repair it from its own page.")
            raise Refusal("published", message % {"number": number})
        yield state, round_


def discard(actor: Actor, tournament: Tournament, number: int, version: int | None = None) -> None:
    with _editing(actor, tournament, number, version) as (_state, draft):
        rounds.delete_round(draft)


def redo(actor: Actor, tournament: Tournament, number: int, version: int | None = None) -> None:
    """Pair again everyone who is not at a locked table."""
    with _editing(actor, tournament, number, version) as (state, draft):
        _pair_again(state, draft, keep=lambda game: game.locked)


def accept(actor: Actor, tournament: Tournament, number: int, version: int | None = None) -> None:
    """Keep a stale draft's tables where both entrants still play, and seat the others."""
    with _editing(actor, tournament, number, version) as (state, draft):
        is_fixture_list = tournament.is_round_robin and draft.method == Round.Method.FORMAT
        _pair_again(state, draft, keep=lambda game: game.locked or bool(game.second and not is_fixture_list))


def give_bye(
    actor: Actor, tournament: Tournament, number: int, entrant: int, version: int | None = None
) -> None:
    with changing(actor, tournament):
        attendance.sit_out(actor, tournament, entrant, number, SitOut.Kind.BYE)
        redo(actor, tournament, number, version)


def lock(
    actor: Actor, tournament: Tournament, number: int, game_id: int, locked: bool, version: int | None = None
) -> None:
    with _editing(actor, tournament, number, version) as (_state, draft):
        draft.pairings.filter(pk=game_id).update(locked=locked)


def swap(
    actor: Actor, tournament: Tournament, number: int, one: int, other: int, version: int | None = None
) -> None:
    """Two entrants take each other's places. At one table, that changes who starts."""
    with _editing(actor, tournament, number, version) as (state, draft):
        entries = [state.entries.get(entrant) for entrant in {one, other}]
        games = [game for entry in entries if entry and (game := state.game_of(entry, draft))]
        if len(games) < 2:
            raise Refusal("invalid", _("Choose two different entrants who are in this round."))
        is_one_table = games[0] is games[1]
        if draft.is_finals and not is_one_table:
            raise Refusal("finals-begun", _("In the finals, the bracket decides who meets."))
        games = games[:1] if is_one_table else games
        request = seating.request_in(state, draft, [entry.number for game in games for entry in game.entries])
        placed: list[seating.Placed] = []
        for game in games:
            first, *second = (
                {one: other, other: one}.get(entry.number, entry.number) for entry in game.entries
            )
            [table] = pairing.seat(
                [(first, second[0] if second else None)], request, keep_starts=is_one_table
            )
            if game.kind not in (None, Kind.BYE):
                raise Refusal("invalid", _("An entrant who does not play this round cannot be swapped."))
            notes = tuple(note for note in table.notes if note.code != pairing.NoteCode.FIXED_TABLE_CLASH)
            placed.append((table._replace(number=game.table, notes=notes), None if second else Kind.BYE))
        seating.unseat(Pairing.objects.filter(pk__in=[game.id for game in games]))
        rows = seating.seat(state, draft, placed)
        draft.pairings.filter(pk__in=[row.pk for row in rows]).update(locked=True)


def _pair_again(state: State, draft: Round, keep: Callable[[Game], bool]) -> None:
    was_finals = draft.is_finals
    rounds.prepare(state, draft)
    away = sit_outs(state, draft.number)
    kept = [
        game.id
        for game in state.games_in(draft)
        if keep(game) and not any(entry.withdrawn or entry.number in away for entry in game.entries)
    ]
    seating.unseat(draft.pairings.exclude(pk__in=[] if was_finals or draft.is_finals else kept))
    seating.seat_the_rest(state.tournament, draft)
