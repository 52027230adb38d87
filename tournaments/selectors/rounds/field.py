"""Who is to be seated in a round, and what the pairing core needs to know of them."""

import hashlib
import math
from collections.abc import Collection, Iterable

from django.db.models import Exists, OuterRef

from tournaments import pairing
from tournaments.models import AvoidedPair, Entrant, Pairing, Result, Round, SitOut, Tournament
from tournaments.pairing import Competitor, PairingRequest
from tournaments.ranking import OutcomeKind, ResultKind, Standing
from tournaments.selectors.entrants.elsewhere import neighbours
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.entrants.seeding import has_outdated_ratings
from tournaments.selectors.ranks.race import GibsonField, gibson_field
from tournaments.selectors.ranks.standings import standing_totals
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.setup.scoring import scoring_of
from tournaments.selectors.state import State


def sit_outs(state: State, round_number: int) -> dict[int, ResultKind]:
    """By entrant number, those who are excused from a round or were given its bye."""
    rows = SitOut.objects.filter(
        entrant__tournament=state.tournament, entrant__withdrawn=False, round_number=round_number
    )
    return {number: ResultKind(kind) for number, kind in rows.values_list("entrant__number", "kind")}


def avoided_pairs(state: State) -> list[tuple[int, int]]:
    rows = AvoidedPair.objects.filter(entrant__tournament=state.tournament)
    return sorted(rows.values_list("entrant__number", "other__number"))


def unseated(state: State, round_: Round) -> list[RosterEntrant]:
    seats_everyone = not (round_.is_finals or round_.is_free)
    return [one for one in state.active if not state.game_of(one, round_)] if seats_everyone else []


def can_be_reseated(state: State, entrant: RosterEntrant, round_: Round) -> bool:
    """Whether an entrant can be seated by hand without taking anyone's game away, as always in a draft."""
    game = state.game_of(entrant, round_)
    opponent = game.opponent_of(entrant) if game else None
    if not (round_.published and game and opponent):
        return True
    return opponent.withdrawn and game.kind != ResultKind.PLAYED


def is_fixture_list(tournament: Tournament, round_: Round) -> bool:
    """Whether a round robin's own schedule decides who meets in the round, whatever the standings."""
    return tournament.is_round_robin and round_.method == Round.Method.FORMAT


def request_for(
    state: State, round_: Round, numbers: Collection[int], taken: Collection[int] = ()
) -> PairingRequest:
    """Build the request that pairs the entrants with these `numbers`, away from the `taken` tables."""
    tournament = state.tournament
    earlier = [one for one in state.published if one.number < round_.number]
    rows = {row.entrant: row for row in standing_totals(state, round_.number - 1)}
    field = [_after_rounds(state, state.entrants[number], rows.get(number), earlier) for number in numbers]
    seeds = {number: seed for seed, number in enumerate(pairing.seeding(field, tournament.seed))}
    field.sort(key=lambda one: (*_place_to_pair_from(rows.get(one.id), tournament), seeds[one.id]))
    kept_for_others = {entrant.fixed_table for entrant in state.active if entrant.number not in numbers}
    gibson = GibsonField() if is_fixture_list(tournament, round_) else gibson_field(state, round_.number)
    return PairingRequest(
        field=field,
        round_number=round_.number,
        rounds_left=max(state.planned_rounds - round_.number, 0),
        seed=tournament.seed,
        avoided=frozenset(map(frozenset, avoided_pairs(state))),
        avoid_clubs=round_.number <= tournament.club_rounds,
        first_table=tournament.first_table,
        taken_tables=frozenset({*taken, *filter(None, kept_for_others), *tables_of_neighbours(state)}),
        uncatchable=gibson.uncatchable,
        out_of_the_running=gibson.out_of_the_running,
    )


def _place_to_pair_from(row: Standing | None, tournament: Tournament) -> tuple[float, ...]:
    """Give an entrant's sort key in the field to pair.

    It follows the standings, except that someone who has yet to play is not put last, where the bye falls.
    """
    if not row:
        return (math.inf,)
    if tournament.is_free_play:
        return (row.rank,)
    return -(row.match_points if tournament.match_points else row.wins), -row.spread, row.rank


def tables_of_neighbours(state: State) -> set[int]:
    """The tables that the festival's other tournaments are using, or keep for someone."""
    if not (others := dict(neighbours(state.tournament).values_list("pk", "is_over"))):
        return set()
    playing = [pk for pk, is_over in others.items() if not is_over]
    games = Pairing.objects.filter(round__tournament__in=playing, table__isnull=False)
    finished = Result.objects.filter(pairing=OuterRef("pk"), is_current=True, status=Result.Status.CONFIRMED)
    # A round keeps all its tables until its last result is in, even if the next is already paired.
    in_play = games.filter(round__in=games.exclude(Exists(finished)).values("round"))
    fixed = Entrant.objects.filter(tournament__in=list(others), withdrawn=False).exclude(fixed_table=None)
    tables = [*in_play.values_list("table", flat=True), *fixed.values_list("fixed_table", flat=True)]
    return set(filter(None, tables))


def draft_basis(state: State, round_number: int) -> str:
    """Make a digest of everything that a draft is paired from, to tell later whether it is stale."""
    tournament, gibson = state.tournament, gibson_field(state, round_number)
    facts = (
        sorted((one.number, one.fixed_table or 0, one.club, one.rating or 0) for one in state.active),
        sorted(sit_outs(state, round_number).items()),
        avoided_pairs(state),
        [(game.is_confirmed, game.for_ranking() if game.is_confirmed else game.id) for game in state.games],
        scoring_of(tournament),
        (tournament.format, tournament.first_table, tournament.club_rounds, state.planned_rounds),
        (tournament.finalists, tournament.third_place_game, str(tournament.finals_match)),
        [round_.replacements for round_ in state.published if round_.replacements],
        list(map(sorted, gibson)) if gibson.uncatchable else [],
    )
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def is_stale(state: State, draft: Round) -> bool:
    return draft.basis != draft_basis(state, draft.number) or has_outdated_ratings(state)


def competitor(
    entrant: RosterEntrant, games: Iterable[Game], wins: float, unplayed_wins: int = 0
) -> Competitor:
    # A game whose result is still missing is being played, so it is a meeting and a start already.
    met = [game for game in games if game.second and (game.is_played or not game.is_confirmed)]
    return Competitor(
        id=entrant.number,
        wins=wins,
        rating=entrant.rating,
        club=entrant.club,
        opponents=tuple(opponent.number for game in met if (opponent := game.opponent_of(entrant))),
        starts=tuple(game.first is entrant for game in met),
        unplayed_wins=unplayed_wins,
        fixed_table=entrant.fixed_table,
    )


def _after_rounds(
    state: State, entrant: RosterEntrant, row: Standing | None, earlier: list[Round]
) -> Competitor:
    games = filter(None, (state.game_of(entrant, round_) for round_ in earlier))
    outcomes = row.outcomes.values() if row else ()
    merit = (row.match_points / 2 if state.tournament.match_points else row.wins) if row else 0
    unplayed_wins = sum(outcome.kind in (OutcomeKind.BYE, OutcomeKind.FORFEIT_WIN) for outcome in outcomes)
    return competitor(entrant, games, merit, unplayed_wins)
