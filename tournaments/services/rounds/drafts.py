"""Editing a draft, which leaves no trace in the log."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from tournaments import pairing
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Pairing, Round, Tournament
from tournaments.ranking import ResultKind
from tournaments.selectors.finals import knockout
from tournaments.selectors.ranks.standings import lines_by_number
from tournaments.selectors.rounds.field import is_fixture_list, sit_outs
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State
from tournaments.services.consequences.foretold import new_finals_tables
from tournaments.services.rounds import lifecycle, seating
from tournaments.services.writing import Actor, Change


@contextmanager
def _changing_draft(
    actor: Actor, tournament: Tournament, number: int, version: int | None
) -> Iterator[tuple[Change, State, Round]]:
    with lifecycle.changing_round(actor, tournament, number, version) as (change, state, round_):
        if round_.published:
            message = _("Round %(number)s is published. Repair it from its own page.")
            raise Refusal(RefusalCode.PUBLISHED, message % {"number": number})
        yield change, state, round_


def discard(actor: Actor, tournament: Tournament, number: int, version: int | None = None) -> None:
    with _changing_draft(actor, tournament, number, version) as (_change, _state, draft):
        seating.delete_round(draft)


def redo(actor: Actor, tournament: Tournament, number: int, version: int | None = None) -> None:
    """Pair again everyone who is not at a locked table."""
    with _changing_draft(actor, tournament, number, version) as (_change, state, draft):
        _pair_again(state, draft, keep=lambda game: game.locked)


def keep_stale(actor: Actor, tournament: Tournament, number: int, version: int | None = None) -> None:
    """Keep a stale draft's tables where both entrants still play, and seat the others."""
    with _changing_draft(actor, tournament, number, version) as (change, state, draft):
        is_fixed = is_fixture_list(tournament, draft)
        _pair_again(state, draft, keep=lambda game: game.locked or bool(game.second and not is_fixed))
        if draft.is_finals:
            for consequence in new_finals_tables(state.games_in(draft), State(tournament).games_in(draft)):
                change.foretell(consequence)


def give_bye(
    actor: Actor, tournament: Tournament, number: int, entrant_number: int, version: int | None = None
) -> None:
    """Give an entrant the draft's bye, and pair the unlocked tables again."""
    with _changing_draft(actor, tournament, number, version) as (_change, state, draft):
        entrant, arranged = state.entrants.get(entrant_number), sit_outs(state, number)
        if draft.is_finals or not entrant or entrant.withdrawn or entrant_number in arranged:
            raise Refusal(
                RefusalCode.INVALID, _("An entrant who does not play this round cannot be swapped.")
            )
        byes = [
            game
            for game in state.games_in(draft)
            if game.kind == ResultKind.BYE and game.first.number not in arranged
        ]
        given_up = [*byes, state.game_of(entrant, draft)]
        seating.delete_pairings(Pairing.objects.filter(pk__in=[game.id for game in given_up if game]))
        [table] = pairing.plan_tables(
            [(entrant_number, None)], seating.request_in(State(tournament), draft, [entrant_number])
        )
        [bye] = seating.save_tables(state, draft, [(table, ResultKind.BYE)])
        draft.pairings.filter(pk=bye.pk).update(locked=True)
        _pair_again(State(tournament), draft, keep=lambda game: game.locked)


def set_locked(
    actor: Actor, tournament: Tournament, number: int, game_id: int, locked: bool, version: int | None = None
) -> None:
    with _changing_draft(actor, tournament, number, version) as (_change, _state, draft):
        draft.pairings.filter(pk=game_id).update(locked=locked)


def swap_entrants(
    actor: Actor, tournament: Tournament, number: int, one: int, other: int, version: int | None = None
) -> None:
    """Put two entrants in each other's places. At one table, that changes who starts."""
    with _changing_draft(actor, tournament, number, version) as (change, state, draft):
        change.names(one, other)
        entrants = [state.entrants.get(chosen) for chosen in {one, other}]
        games = [game for entrant in entrants if entrant and (game := state.game_of(entrant, draft))]
        if draft.qualifiers and len(games) == len(set(games)) and _are_level(state, one, other):
            _swap_qualifiers(tournament, draft, one, other)
            return
        if len(games) < 2:
            raise Refusal(RefusalCode.INVALID, _("Choose two different entrants who are in this round."))
        is_one_table = games[0] is games[1]
        if draft.is_finals and not is_one_table:
            raise Refusal(RefusalCode.FINALS_BEGUN, _("In the finals, the bracket decides who meets."))
        games = games[:1] if is_one_table else games
        request = seating.request_in(
            state, draft, [entrant.number for game in games for entrant in game.entrants]
        )
        placed: list[seating.TableWithResult] = []
        for game in games:
            first, *second = (
                {one: other, other: one}.get(entrant.number, entrant.number) for entrant in game.entrants
            )
            [table] = pairing.plan_tables(
                [(first, second[0] if second else None)], request, keep_starts=is_one_table
            )
            if game.kind not in (None, ResultKind.BYE):
                raise Refusal(
                    RefusalCode.INVALID, _("An entrant who does not play this round cannot be swapped.")
                )
            notes = tuple(note for note in table.notes if note.code != pairing.NoteCode.FIXED_TABLE_CLASH)
            placed.append(
                (table._replace(number=game.table, notes=notes), None if second else ResultKind.BYE)
            )
        seating.delete_pairings(Pairing.objects.filter(pk__in=[game.id for game in games]))
        rows = seating.save_tables(state, draft, placed)
        draft.pairings.filter(pk__in=[row.pk for row in rows]).update(locked=True)


def _are_level(state: State, one: int, other: int) -> bool:
    lines = [lines_by_number(state).get(number) for number in {one, other}]
    ranks = [line.rank for line in lines if line and not line.entrant.withdrawn]
    return len(ranks) == 2 and ranks[0] == ranks[1]


def _swap_qualifiers(tournament: Tournament, draft: Round, one: int, other: int) -> None:
    """Swap two seeds: a tie that no tie-break settles is the organiser's to settle, by play-off or lot."""
    draft.qualifiers = [{one: other, other: one}.get(number, number) for number in draft.qualifiers]
    seating.delete_pairings(draft.pairings.all())
    seating.pair_the_unseated(tournament, draft)


def _pair_again(state: State, draft: Round, keep: Callable[[Game], bool]) -> None:
    was_finals = draft.is_finals
    lifecycle.prepare_draft(state, draft)
    if was_finals and draft.is_finals and _still_fits_the_bracket(state, draft):
        return
    away = sit_outs(state, draft.number)
    kept = [
        game.id
        for game in state.games_in(draft)
        if keep(game) and not any(entrant.withdrawn or entrant.number in away for entrant in game.entrants)
    ]
    seating.delete_pairings(draft.pairings.exclude(pk__in=[] if was_finals or draft.is_finals else kept))
    if kept and not (was_finals or draft.is_finals):
        _renew_gibson_notes(state, draft)
    seating.pair_the_unseated(state.tournament, draft)


def _renew_gibson_notes(state: State, draft: Round) -> None:
    """Rewrite the kept tables' notes about who can no longer be caught, from the present standings.

    The reason that they now give for each table is that the desk asked for it.
    """
    games = {game.id: game for game in state.games_in(draft) if game.second or game.kind == ResultKind.BYE}
    request, asked = seating.request_in(state, draft, []), pairing.Why.ASKED_FOR
    for row in draft.pairings.filter(pk__in=games):
        first, second = games[row.pk].first, games[row.pk].second
        now = pairing.gibson_notes(first.number, second.number if second else None, request, asked)
        notes = [[code.value, params] for code, params in now] + [
            [code, params | {"why": asked.value} if params.get("why") == pairing.Why.GIBSON else params]
            for code, params in row.notes
            if code not in pairing.GIBSON_CODES
        ]
        if notes != row.notes:
            draft.pairings.filter(pk=row.pk).update(notes=notes)


def _still_fits_the_bracket(state: State, draft: Round) -> bool:
    """Whether a draft of the finals seats the right pairs, so that its starts and tables can stay."""
    games = state.games_in(draft)
    drafted = {frozenset(entrant.number for entrant in game.entrants) for game in games}
    has_forfeits = any(game.kind or entrant.withdrawn for game in games for entrant in game.entrants)
    matches = knockout.next_matches(state, draft.qualifiers)
    due = {frozenset(entrant.number for entrant in match.entrants) for match in matches}
    # In a later game of a match, the start follows from the one before.
    return not has_forfeits and drafted == due and draft.leg == 1
