"""Which games in the referee's queue could move a prize or the qualifiers. It errs towards too many."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from games.lexicon.grammar import LONGEST_WORD
from games.models import Scoresheet
from games.refereeing import Case, Score
from tournaments import limits
from tournaments.models import Prize
from tournaments.pairing import MatchFormat, WonOn
from tournaments.ranking import Scoring, Standing
from tournaments.ranking.outcomes import outcomes_of
from tournaments.selectors import finals, findings
from tournaments.selectors.games import Game
from tournaments.selectors.prizes import awards, competing_for, prizes_of
from tournaments.selectors.scoring import scoring_of
from tournaments.selectors.standings import standing_totals
from tournaments.selectors.state import State, cached_per_state

# What an entrant is ranked by before any tie-break: wins or match points, then spread.
Merit = tuple[float, int]
ABOVE_ANY_MERIT = 4 * limits.FREE_GAMES


def games_that_could_move_a_prize(state: State) -> list[Game]:
    cases = findings.cases_of(state, (game for game in findings.queue(state) if game.is_confirmed))
    qualifying = {game: case for game, case in cases if game.round <= len(state.qualifying)}
    moving = set(_for_matches(state, {game: case for game, case in cases if game not in qualifying}))
    if qualifying:
        moving |= {*_for_places(state, qualifying), *_for_records(state, qualifying)}
    return [game for game, _case in cases if game in moving]


@cached_per_state
def contenders(state: State) -> set[int]:
    """Those who hold a rewarded place or record, or would reach such a place with one more win."""
    rows, found = standing_totals(state), set()
    for members, depth in _place_contests(state):
        among = [row for row in rows if row.entrant in members]
        bar = min((row.wins for row in among[:depth]), default=0)
        found |= {row.entrant for row in among if row.wins + 1 >= bar}
    holders = (award.winners for award in awards(state) if award.prize.kind == Prize.Kind.BEST_GAME)
    return found | {entrant.number for winners in holders for entrant in winners}


def turn_to_check(state: State, game: Game) -> tuple[int, int, int]:
    """The finals, then the sheets that could move a prize, then the rest, each in the pile's order."""
    if game.round > len(state.qualifying):
        return 0, game.round, game.table or 0
    could_move = any(entrant.number in contenders(state) for entrant in game.entrants)
    return 1 if could_move else 2, game.round, game.table or 0


def sheets_in_turn(state: State) -> list[Game]:
    return sorted(findings.sheets_to_type(state), key=partial(turn_to_check, state))


def _for_matches(state: State, cases: Mapping[Game, Case]) -> Iterator[Game]:
    """The games of the finals whose winner could change, or whose points could tip their match."""
    swings = {
        game: max(abs(one[0] - one[1] - game.margin) for one in (game.score, *case.possible_scores))
        for game, case in cases.items()
    }
    for game, swing in swings.items():
        match = finals.matches_by_game(state).get(game.id)
        if game.stake == Scoresheet.Stake.WINNER:
            yield game
        elif swing and match and match.has_several_games:
            first, second = match.score.points
            is_close = abs(first - second) <= sum(swings.get(one, 0) for one in match.games)
            is_open_aggregate = match.format == MatchFormat.AGGREGATE and not match.winner
            if is_open_aggregate or (is_close and match.score.won_on in (WonOn.POINTS, WonOn.SEEDING)):
                yield game


def _for_places(state: State, cases: Mapping[Game, Case]) -> Iterator[Game]:
    """The games of an entrant who could reach a rewarded place, and pass or be passed by a rival."""
    worst, best = _merit_bounds(state, cases)
    in_doubt: set[int] = set()
    for members, depth in _place_contests(state):
        floors, ceilings = (sorted(bounds[number] for number in members) for bounds in (worst, best))
        for number in members:
            surely_above = len(members) - bisect_right(floors, best[number])
            surely_below = bisect_left(ceilings, worst[number])
            if surely_above < depth and surely_above + surely_below < len(members) - 1:
                in_doubt.add(number)
    counts_opponents = bool(in_doubt) and "buchholz" in state.tournament.tie_breaks
    for game, case in cases.items():
        is_between_contenders = any(entrant.number in in_doubt for entrant in game.entrants)
        if (is_between_contenders and len(case.possible_scores) > 1) or (
            counts_opponents and case.stake == Scoresheet.Stake.WINNER
        ):
            yield game


def _place_contests(state: State) -> Iterator[tuple[Collection[int], int]]:
    """Each group that is ranked for something, and how far down its standings that reaches."""
    finalists = state.tournament.finalists
    if finalists:
        yield [entrant.number for entrant in state.active], finalists
    for prize in prizes_of(state):
        if prize.kind == Prize.Kind.PLACE:
            # A finalist of the category may finish above those who qualified higher.
            yield competing_for(state, prize), _depth(state, prize) + (finalists if prize.category else 0)


def _merit_bounds(state: State, cases: Mapping[Game, Case]) -> tuple[dict[int, Merit], dict[int, Merit]]:
    scoring, rows = scoring_of(state.tournament), standing_totals(state)
    by_points = scoring.match_points and not scoring.by_win_rate
    worst = {row.entrant: (row.match_points if by_points else row.wins, row.spread) for row in rows}
    best = dict(worst)
    for game, case in cases.items():
        now, *others = (_merits(state, game, one, by_points) for one in (game.score, *case.possible_scores))
        for number, (wins, spread) in now.items():
            for bounds, extreme in ((worst, min), (best, max)):
                new_wins, new_spread = extreme(merits[number] for merits in others)
                bounds[number] = bounds[number][0] + new_wins - wins, bounds[number][1] + new_spread - spread
    return _as_ranked(worst, rows, scoring), _as_ranked(best, rows, scoring)


def _as_ranked(merits: dict[int, Merit], rows: Sequence[Standing], scoring: Scoring) -> dict[int, Merit]:
    """Allow for the number of games, which no ruling changes."""
    if not scoring.minimum_games:
        return merits
    ranked = {}
    for row in rows:
        wins, spread = merits[row.entrant]
        handicap = ABOVE_ANY_MERIT * ((row.games < scoring.minimum_games) + (not row.games))
        ranked[row.entrant] = wins / ((scoring.by_win_rate and row.games) or 1) - handicap, spread
    return ranked


def _merits(state: State, game: Game, score: Score, by_points: bool) -> dict[int, Merit]:
    counted = replace(game, first_score=score[0], second_score=score[1]).for_ranking()
    scoring = scoring_of(state.tournament)
    outcomes = outcomes_of(counted, scoring)
    return {number: (scoring.worth(outcome.kind)[by_points], outcome.spread) for number, outcome in outcomes}


def _for_records(state: State, cases: Mapping[Game, Case]) -> Iterator[Game]:
    for prize in prizes_of(state):
        if prize.kind == Prize.Kind.BEST_GAME:
            yield from _for_best_game(state, cases, prize)
        elif prize.kind != Prize.Kind.PLACE:
            yield from (game for game, case in cases.items() if _could_change_words(case, prize.kind))


def _for_best_game(state: State, cases: Mapping[Game, Case], prize: Prize) -> Iterator[Game]:
    sure_of = dict.fromkeys(competing_for(state, prize), 0)
    doubts = []
    for game in state.games:
        if game.is_played and game.round <= len(state.qualifying):
            scores = cases[game].possible_scores if game in cases else {game.score}
            for entrant, own in zip(game.entrants, zip(*scores, strict=True), strict=True):
                if entrant.number in sure_of:
                    sure_of[entrant.number] = max(sure_of[entrant.number], min(own))
                    doubts += [(game, max(own))] if min(own) < max(own) else []
    bar = min(sorted(sure_of.values(), reverse=True)[: _depth(state, prize)], default=0)
    return (game for game, highest in doubts if highest >= bar)


def _could_change_words(case: Case, kind: str) -> bool:
    if not (case.outdated or any(not query.is_note for query in case.queries)):
        return False
    if kind == Prize.Kind.JARNACS:
        return any((case.report.steals or {}).values())
    return any(len(row.written.word) == LONGEST_WORD for row in case.rows)


def _depth(state: State, prize: Prize) -> int:
    """How far down its list a prize can go. With one prize each, it passes over other prizes' winners."""
    return prize.place + (len(prizes_of(state)) if state.tournament.one_prize_each else 0)
