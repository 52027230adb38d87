"""The knockout finals, and the places that they decide.

A stage, such as the semi-finals, takes one round for each game of its longest match.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from tournaments import pairing, ranking
from tournaments.models import Round
from tournaments.pairing import MOST_GAMES, MatchFormat, MatchGame, MatchScore, WonOn
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.finals.finalists import finals_rounds, qualifiers, seeding
from tournaments.selectors.ranks.standings import standing_totals
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State, cached_per_state


@dataclass(frozen=True, eq=False)
class FinalsMatch:
    """A match of the finals, with its games so far.

    `entrants` are those known so far, the higher seed first. `score` is in the same order.
    """

    entrants: Sequence[RosterEntrant]
    format: MatchFormat
    is_third_place: bool
    is_rest: bool
    games: Sequence[Game] = ()
    # An entrant who left after this match, so that their opponent goes through whoever won.
    leaver: RosterEntrant | None = None
    # The tournament was closed, so the match ends where it stands.
    is_cut_short: bool = False
    score: MatchScore = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "score", self.score_after(len(self.games)))

    def score_after(self, count: int) -> MatchScore:
        counted = self._counted()
        score = pairing.match_score(self.format, counted[:count])
        if self.is_cut_short and count >= len(counted):
            return pairing.cut_short(self.format, score, [one.withdrawn for one in self.entrants])
        return score

    def _counted(self) -> list[MatchGame]:
        """List the games that count: the confirmed ones, up to the first that has no result."""
        return [*map(self._as_seeded, takewhile(lambda game: game.is_confirmed, self.games))]

    def _as_seeded(self, game: Game) -> MatchGame:
        if game.first is self.entrants[0]:
            return MatchGame(game.margin, game.score if game.is_played else None)
        return MatchGame(-game.margin, game.score[::-1] if game.is_played else None)

    @property
    def winner(self) -> RosterEntrant | None:
        return None if self.score.winner is None else self.entrants[self.score.winner]

    @property
    def goes_through(self) -> RosterEntrant | None:
        if self.is_rest:
            return self.entrants[0]
        return self.opponent_of(self.leaver) if self.winner and self.leaver else self.winner

    @property
    def is_handed_over(self) -> bool:
        return bool(self.winner and self.winner is self.leaver)

    @property
    def has_a_result(self) -> bool:
        return bool(self._counted())

    @property
    def has_several_games(self) -> bool:
        return self.format != MatchFormat.ONE_GAME

    @property
    def may_need_another_game(self) -> bool:
        is_open = not self.is_rest and pairing.match_score(self.format, self._counted()).winner is None
        return is_open and len(self.games) < MOST_GAMES[self.format]

    def opponent_of(self, entrant: RosterEntrant) -> RosterEntrant | None:
        return next((one for one in self.entrants if one is not entrant), None)


def stages(state: State) -> list[list[Round]]:
    """The published rounds of the finals, by stage."""
    found: list[list[Round]] = []
    for round_ in finals_rounds(state):
        if round_.leg == 1:
            found.append([])
        found[-1].append(round_)
    return found


@cached_per_state
def bracket(state: State) -> list[list[FinalsMatch]]:
    """The matches of each stage, played or not, or nothing until the finals are published."""
    found: list[list[FinalsMatch]] = []
    if played := stages(state):
        for index in range(pairing.stage_count(len(qualifiers(state)))):
            planned = _planned(state, found)[index]
            rounds = played[index] if index < len(played) else []
            found.append([_with_games(state, match, rounds) for match in planned])
    return found


def sized_stages(state: State) -> list[tuple[int, list[FinalsMatch]]]:
    """The bracket, with each stage's number of places: 2 in the final."""
    return [(1 << (len(bracket(state)) - index), matches) for index, matches in enumerate(bracket(state))]


def current_matches(state: State) -> list[FinalsMatch]:
    """List the matches of the latest stage that has begun."""
    return bracket(state)[len(stages(state)) - 1] if stages(state) else []


@cached_per_state
def matches_by_game(state: State) -> dict[int, FinalsMatch]:
    return {game.id: match for matches in bracket(state) for match in matches for game in match.games}


def next_leg(state: State) -> int:
    """Give the leg of the next round of the finals: 1 for a new stage, 2 for its second games, and so on."""
    is_unfinished = any(match.may_need_another_game for match in current_matches(state))
    return finals_rounds(state)[-1].leg + 1 if is_unfinished else 1


def next_matches(state: State, drafted_qualifiers: Sequence[int] = ()) -> list[FinalsMatch]:
    """The matches that have a game in the next round of the finals."""
    if not stages(state):
        order = drafted_qualifiers or qualifiers(state)
        return [_with_games(state, match, [], order) for match in pairing.knockout_round(order, [], False)]
    if next_leg(state) > 1:
        return [match for match in current_matches(state) if match.may_need_another_game]
    return [match for matches in bracket(state)[len(stages(state)) :][:1] for match in matches]


def forfeiting_next(state: State) -> list[RosterEntrant]:
    """List the finalists who have withdrawn, if that makes every game of the next round a forfeit.

    Otherwise the list is empty.
    """
    if not stages(state) or state.missing or are_all_paired(state):
        return []
    leavers = [[one for one in match.entrants if one.withdrawn] for match in next_matches(state)]
    return [one for own in leavers for one in own] if all(leavers) else []


def needs_a_game_in(match: FinalsMatch, round_: Round) -> bool | None:
    """Whether a round of its stage should hold a game of the match. None while a result is missing."""
    earlier = [game for game in match.games if game.round < round_.number]
    if match.is_rest or round_.leg > MOST_GAMES[match.format] or len(earlier) < round_.leg - 1:
        return False
    if not all(game.is_confirmed for game in earlier):
        return None
    return match.score_after(len(earlier)).winner is None


def lacks_a_game_in(match: FinalsMatch, round_: Round) -> bool:
    return bool(needs_a_game_in(match, round_)) and len(match.games) < round_.leg


def settled_winners(state: State) -> list[set[int]]:
    """Who went through each stage on which a later, published one rests."""
    return _through(bracket(state)[: len(stages(state)) - 1])


def goes_through_by_seed(state: State, game: Game) -> RosterEntrant | None:
    """Return the higher seed who is given the match, if this game ended it level."""
    match = matches_by_game(state).get(game.id)
    is_last = match and game.id == match.games[-1].id and game.is_confirmed
    return match.winner if match and is_last and match.score.won_on == WonOn.SEEDING else None


def are_all_paired(state: State) -> bool:
    return len(stages(state)) >= len(bracket(state)) > 0 and next_leg(state) == 1


def are_played(state: State) -> bool:
    return are_all_paired(state) and not any(state.missing_in(round_) for round_ in finals_rounds(state))


def stage_size(state: State, round_: Round) -> int:
    """How many places the bracket has at a round's stage: 2 in the final, and 8 in the quarter-finals."""
    rounds = [one for one in state.rounds[len(state.qualifying) :] if one.number <= round_.number]
    stages_left = pairing.stage_count(len(rounds[0].qualifiers)) - sum(one.leg == 1 for one in rounds) + 1
    return 1 << max(stages_left, 0)


def is_for_third_place(state: State, round_: Round, entrants: Collection[RosterEntrant]) -> bool:
    """Whether these entrants meet for third place in this round, published or not."""
    if not (round_.is_finals and entrants and bracket(state)) or stage_size(state, round_) != 2:
        return False
    last = bracket(state)[-1][-1]
    return last.is_third_place and {*entrants} <= {*last.entrants}


@cached_per_state
def final_places(state: State) -> list[tuple[int, int]]:
    """Everyone's (entrant number, place): the finalists by how far they went, then the rest."""
    if not bracket(state):
        return ranking.final_places(standing_totals(state))
    tiers = pairing.knockout_tiers(_planned(state, bracket(state)))
    return ranking.final_places(standing_totals(state), [*tiers, {*state.took_part} - {*qualifiers(state)}])


def _planned(state: State, known: Sequence[Sequence[FinalsMatch]]) -> list[list[pairing.Match]]:
    return pairing.bracket(qualifiers(state), _through(known), state.tournament.third_place_game)


def _through(known: Sequence[Sequence[FinalsMatch]]) -> list[set[int]]:
    return [{match.goes_through.number for match in matches if match.goes_through} for matches in known]


def _with_games(
    state: State, match: pairing.Match, rounds: Sequence[Round], order: Sequence[int] = ()
) -> FinalsMatch:
    numbers = sorted(filter(None, (match.higher, match.lower)), key=(order or seeding(state)).index)
    entrants = [state.entrants[number] for number in numbers]
    seated = (state.game_of(entrants[0], round_) for round_ in rounds if entrants)
    leavers = (pair[0] for round_ in rounds for pair in round_.replacements if {*pair} == {*numbers})
    return FinalsMatch(
        entrants,
        MatchFormat.ONE_GAME if match.is_third_place else MatchFormat(state.tournament.finals_match),
        match.is_third_place,
        match.is_rest,
        [game for game in seated if game and game.second and {*game.entrants} == {*entrants}],
        leaver=next((state.entrants[number] for number in leavers), None),
        is_cut_short=state.tournament.closed and len(entrants) == 2,
    )
