"""Which games in doubt could move a prize, the podium or the qualifiers. The answer errs towards too many."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Hashable, Iterator, Mapping
from functools import partial
from typing import TypeVar

from tournaments import limits
from tournaments.models import Prize
from tournaments.pairing import MatchFormat, WonOn
from tournaments.ranking import CountedGame, Scoring, Standing
from tournaments.ranking.outcomes import outcomes_of
from tournaments.selectors.evidence.doubts import Doubt
from tournaments.selectors.finals import finalists, knockout
from tournaments.selectors.ranks import podium
from tournaments.selectors.ranks.prizes import awards, competing_for, prizes_of
from tournaments.selectors.ranks.standings import club_standings, clubs_counted_for, standing_totals
from tournaments.selectors.results import findings
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.setup.scoring import scoring_of
from tournaments.selectors.state import State, cached_per_state

Doubts = Mapping[Game, Doubt]
# What an entrant or a club is ranked by before any tie-break: wins or match points, then spread.
Merit = tuple[float, int]
Rival = TypeVar("Rival", bound=Hashable)
ABOVE_ANY_MERIT = 4 * limits.FREE_GAMES


def could_move_a_prize(state: State, doubts: Doubts) -> set[Game]:
    """Find the games whose doubts could change a prize, the podium or the qualifiers.

    The doubts are weighed together, since two that are harmless apart may add up.
    """
    qualifying = {game: doubt for game, doubt in doubts.items() if not game.is_finals}
    moving = set(_for_matches(state, {game: doubt for game, doubt in doubts.items() if game.is_finals}))
    if qualifying:
        scored = {game: doubt for game, doubt in qualifying.items() if doubt.other_endings(game)}
        moving |= {*_for_places(state, scored), *_for_clubs(state, scored), *_for_records(state, qualifying)}
    return moving


def place_contests(state: State) -> Iterator[tuple[Collection[int], int]]:
    """Each group of entrants that is ranked for something, and how far down its standings that reaches."""
    # The podium is shown and announced whether or not its steps have prizes.
    yield {entrant.number for entrant in state.participants}, podium.STEPS
    places = state.tournament.finalists
    if places:
        yield [entrant.number for entrant in state.active], places
    if finalists.finals_rounds(state):
        # The qualifying order places those who go out at the same stage, even if they have since left.
        yield finalists.seeding(state), len(finalists.seeding(state))
    for prize in prizes_of(state):
        if prize.kind == Prize.Kind.PLACE:
            # A finalist of the category may finish above those who qualified higher.
            yield competing_for(state, prize), _depth(state, prize) + (places if prize.category else 0)


@cached_per_state
def contenders(state: State) -> set[int]:
    """Find the entrants who hold a rewarded place or best game, or are one win from such a place."""
    rows, found = standing_totals(state), set()
    for members, depth in place_contests(state):
        among = [row for row in rows if row.entrant in members]
        bar = min((row.wins for row in among[:depth]), default=0)
        found |= {row.entrant for row in among if row.wins + 1 >= bar}
    holders = (award.winners for award in awards(state) if award.prize.kind == Prize.Kind.BEST_GAME)
    return found | {entrant.number for winners in holders for entrant in winners}


def turn_to_check(state: State, game: Game) -> tuple[int, int, int]:
    """Give a game's sort key among the sheets to check.

    The finals come first, then the sheets that could move a prize, then the rest, each by round and table.
    """
    if game.round > len(state.qualifying):
        return 0, game.round, game.table or 0
    could_move = any(entrant.number in contenders(state) for entrant in game.entrants)
    return 1 if could_move else 2, game.round, game.table or 0


def sheets_in_turn(state: State) -> list[Game]:
    return sorted(findings.sheets_to_type(state), key=partial(turn_to_check, state))


def _for_matches(state: State, doubts: Doubts) -> Iterator[Game]:
    """The games of the finals whose winner could change, or whose points could tip their match."""
    swings = {
        game: max((abs(first - second - game.margin) for first, second in doubt.scores), default=0)
        for game, doubt in doubts.items()
    }
    for game, swing in swings.items():
        match = knockout.matches_by_game(state).get(game.id)
        if doubts[game].could_change_the_winner(game) or (doubts[game].scores and not game.is_played):
            yield game
        elif swing and match and match.has_several_games:
            first, second = match.score.points
            is_close = abs(first - second) <= sum(swings.get(one, 0) for one in match.games)
            is_open_aggregate = match.format == MatchFormat.AGGREGATE and not match.winner
            if is_open_aggregate or (is_close and match.score.won_on in (WonOn.POINTS, WonOn.SEEDING)):
                yield game


def _for_places(state: State, doubts: Doubts) -> Iterator[Game]:
    """The games of an entrant who could reach a rewarded place, and pass or be passed by a rival."""
    scoring, rows = scoring_of(state.tournament), {row.entrant: row for row in standing_totals(state)}
    losses, gains = _swings(scoring, doubts)
    worst, best = {}, {}
    for number, row in rows.items():
        merit = _merit(row.wins, row.match_points, row.spread, scoring)
        worst[number] = _as_ranked(_plus(merit, losses.get(number)), row, scoring, row.took_part)
        best[number] = _as_ranked(
            _plus(merit, gains.get(number)), row, scoring, row.took_part or number in gains
        )
    in_doubt = {
        number for members, depth in place_contests(state) for number in _unsure(members, depth, worst, best)
    }
    counts_opponents = bool(in_doubt) and "buchholz" in state.tournament.tie_breaks
    for game, doubt in doubts.items():
        changes_a_merit = doubt.could_change_the_winner(game) or not game.is_played
        if any(one.number in in_doubt for one in game.entrants) or (counts_opponents and changes_a_merit):
            yield game


def _for_clubs(state: State, doubts: Doubts) -> Iterator[Game]:
    """The games of any member of a club that could reach a rewarded place, and pass or be passed."""
    depth = max((prize.place for prize in prizes_of(state) if prize.kind == Prize.Kind.CLUB), default=0)
    if not (depth and doubts):
        return
    scoring = scoring_of(state.tournament)
    club_of = clubs_counted_for(state)
    worst = {
        club.club: _merit(club.wins, club.match_points, club.spread, scoring)
        for club in club_standings(state)
        if club.entrants
    }
    best = dict(worst)
    for bounds, swings in zip((worst, best), _swings(scoring, doubts), strict=True):
        for number, swing in swings.items():
            if (club := club_of.get(number, "")) in bounds:
                bounds[club] = _plus(bounds[club], swing)
    # These change which members count for a club, by more than their own games are worth.
    is_unbounded = (
        scoring.minimum_games > 1 or scoring.by_win_rate or not all(game.is_played for game in doubts)
    )
    in_doubt = {*club_of.values()} if is_unbounded else {*_unsure(worst, depth, worst, best)}
    yield from (game for game in doubts if any(club_of.get(one.number) in in_doubt for one in game.entrants))


def _unsure(
    rivals: Collection[Rival], depth: int, worst: Mapping[Rival, Merit], best: Mapping[Rival, Merit]
) -> Iterator[Rival]:
    """Yield the rivals who could be among the first `depth`, and whose place is not yet sure."""
    floors, ceilings = (sorted(bounds[rival] for rival in rivals) for bounds in (worst, best))
    for rival in rivals:
        surely_above = len(rivals) - bisect_right(floors, best[rival])
        surely_below = bisect_left(ceilings, worst[rival])
        if surely_above < depth and surely_above + surely_below < len(rivals) - 1:
            yield rival


def _swings(scoring: Scoring, doubts: Doubts) -> tuple[dict[int, Merit], dict[int, Merit]]:
    """By entrant number, the most that each could lose, and the most that each could gain."""
    losses, gains = dict[int, Merit](), dict[int, Merit]()
    for game, doubt in doubts.items():
        endings = [_merits(one, scoring) for one in (game.for_ranking(), *doubt.other_endings(game))]
        for number, (wins, spread) in endings[0].items():
            for swings, extreme in ((losses, min), (gains, max)):
                new_wins, new_spread = extreme(merits[number] for merits in endings)
                swings[number] = _plus((new_wins - wins, new_spread - spread), swings.get(number))
    return losses, gains


def _merits(game: CountedGame, scoring: Scoring) -> dict[int, Merit]:
    outcomes = outcomes_of(game, scoring)
    return {number: _merit(*scoring.worth(one.kind), one.spread, scoring) for number, one in outcomes}


def _merit(wins: float, match_points: int, spread: int, scoring: Scoring) -> Merit:
    return match_points if scoring.match_points and not scoring.by_win_rate else wins, spread


def _plus(merit: Merit, other: Merit | None) -> Merit:
    return (merit[0] + other[0], merit[1] + other[1]) if other else merit


def _as_ranked(merit: Merit, row: Standing, scoring: Scoring, took_part: bool) -> Merit:
    """Adjust a merit so that it sorts as the standings do.

    Those with too few games, or none, are put below the others, and wins become a rate where the tournament
    ranks by that.
    """
    handicap = ABOVE_ANY_MERIT * ((row.games < scoring.minimum_games) + 2 * (not took_part))
    return merit[0] / ((scoring.by_win_rate and row.games) or 1) - handicap, merit[1]


def _for_records(state: State, doubts: Doubts) -> Iterator[Game]:
    for prize in prizes_of(state):
        if prize.kind == Prize.Kind.BEST_GAME:
            yield from _for_best_game(state, doubts, prize)
        else:
            yield from (game for game, doubt in doubts.items() if prize.kind in doubt.records)


def _for_best_game(state: State, doubts: Doubts, prize: Prize) -> Iterator[Game]:
    sure_of = dict.fromkeys(competing_for(state, prize), 0)
    unsure = []
    for game in state.games:
        if not game.is_finals and (game.is_played or game in doubts):
            scores = {game.score, *doubts.get(game, Doubt()).scores}
            for entrant, own in zip(game.entrants, zip(*scores, strict=True), strict=True):
                if entrant.number in sure_of:
                    sure_of[entrant.number] = max(sure_of[entrant.number], min(own))
                    unsure += [(game, max(own))] if min(own) < max(own) else []
    bar = min(sorted(sure_of.values(), reverse=True)[: _depth(state, prize)], default=0)
    return (game for game, highest in unsure if highest >= bar)


def _depth(state: State, prize: Prize) -> int:
    """How far down its list a prize can go. With one prize each, it passes over other prizes' winners."""
    if not state.tournament.one_prize_each:
        return prize.place
    served = sum(max(len(award.winners), 1) for award in awards(state))
    return prize.place + served
