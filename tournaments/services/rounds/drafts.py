"""Editing a draft, which leaves no trace in the log."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from tournaments import pairing
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Pairing, Round, Tournament
from tournaments.ranking import Kind
from tournaments.selectors.field import sit_outs
from tournaments.selectors.games import Game
from tournaments.selectors.standings import lines_by_number
from tournaments.selectors.state import State
from tournaments.services.rounds import lifecycle, seating
from tournaments.services.writing import Actor


@contextmanager
def _editing(
    actor: Actor, tournament: Tournament, number: int, version: int | None
) -> Iterator[tuple[State, Round]]:
    with lifecycle.editing(actor, tournament, number, version) as (_change, state, round_):
        if round_.published:
            message = _("Round %(number)s is published. Repair it from its own page.")
            raise Refusal(RefusalCode.PUBLISHED, message % {"number": number})
        yield state, round_


def discard(actor: Actor, tournament: Tournament, number: int, version: int | None = None) -> None:
    with _editing(actor, tournament, number, version) as (_state, draft):
        lifecycle.delete_round(draft)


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
    """In place of the draft's own bye. The unlocked tables are paired again."""
    with _editing(actor, tournament, number, version) as (state, draft):
        entry, arranged = state.entries.get(entrant), sit_outs(state, number)
        if draft.is_finals or not entry or entry.withdrawn or entrant in arranged:
            raise Refusal(
                RefusalCode.INVALID, _("An entrant who does not play this round cannot be swapped.")
            )
        byes = [
            game
            for game in state.games_in(draft)
            if game.kind == Kind.BYE and game.first.number not in arranged
        ]
        given_up = [*byes, state.game_of(entry, draft)]
        seating.unseat(Pairing.objects.filter(pk__in=[game.id for game in given_up if game]))
        [table] = pairing.seat([(entrant, None)], seating.request_in(State(tournament), draft, [entrant]))
        [bye] = seating.seat(state, draft, [(table, Kind.BYE)])
        draft.pairings.filter(pk=bye.pk).update(locked=True)
        _pair_again(State(tournament), draft, keep=lambda game: game.locked)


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
        if draft.qualifiers and len(games) == len(set(games)) and _are_level(state, one, other):
            _swap_qualifiers(tournament, draft, one, other)
            return
        if len(games) < 2:
            raise Refusal(RefusalCode.INVALID, _("Choose two different entrants who are in this round."))
        is_one_table = games[0] is games[1]
        if draft.is_finals and not is_one_table:
            raise Refusal(RefusalCode.FINALS_BEGUN, _("In the finals, the bracket decides who meets."))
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
                raise Refusal(
                    RefusalCode.INVALID, _("An entrant who does not play this round cannot be swapped.")
                )
            notes = tuple(note for note in table.notes if note.code != pairing.NoteCode.FIXED_TABLE_CLASH)
            placed.append((table._replace(number=game.table, notes=notes), None if second else Kind.BYE))
        seating.unseat(Pairing.objects.filter(pk__in=[game.id for game in games]))
        rows = seating.seat(state, draft, placed)
        draft.pairings.filter(pk__in=[row.pk for row in rows]).update(locked=True)


def _are_level(state: State, one: int, other: int) -> bool:
    lines = [lines_by_number(state).get(number) for number in {one, other}]
    ranks = [line.rank for line in lines if line and not line.entry.withdrawn]
    return len(ranks) == 2 and ranks[0] == ranks[1]


def _swap_qualifiers(tournament: Tournament, draft: Round, one: int, other: int) -> None:
    """A tie that no tie-break settles is the organiser's to settle, by a play-off or by lot."""
    draft.qualifiers = [{one: other, other: one}.get(number, number) for number in draft.qualifiers]
    seating.unseat(draft.pairings.all())
    seating.seat_the_rest(tournament, draft)


def _pair_again(state: State, draft: Round, keep: Callable[[Game], bool]) -> None:
    was_finals = draft.is_finals
    lifecycle.prepare(state, draft)
    away = sit_outs(state, draft.number)
    kept = [
        game.id
        for game in state.games_in(draft)
        if keep(game) and not any(entry.withdrawn or entry.number in away for entry in game.entries)
    ]
    seating.unseat(draft.pairings.exclude(pk__in=[] if was_finals or draft.is_finals else kept))
    seating.seat_the_rest(state.tournament, draft)
