"""The standings, for pages, print, exports, the API and pairing alike."""

from dataclasses import dataclass, replace

from tournaments import ranking
from tournaments.identity import club_key
from tournaments.ranking import ClubStanding, Outcome, OutcomeKind, Standing
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.setup.scoring import scoring_of
from tournaments.selectors.state import State, cached_per_state
from tournaments.text import fold_name


@dataclass(frozen=True, slots=True)
class RankedEntrant:
    """One line of the standings. `gained` counts places won since the round before."""

    rank: int
    entrant: RosterEntrant
    totals: Standing
    withdrawn: bool
    gained: int = 0


@dataclass(frozen=True, slots=True)
class CrossTableCell:
    """One round of a cross-table. The opponent is named by their rank in that same table."""

    outcome: Outcome | None
    opponent: RosterEntrant | None = None
    opponent_rank: int | None = None


@cached_per_state
def counted_games(state: State) -> list[ranking.CountedGame]:
    """The confirmed results of the published qualifying rounds."""
    games = (game for round_ in state.qualifying for game in state.games_in(round_))
    return [game.for_ranking() for game in games if game.is_confirmed]


@cached_per_state
def standing_totals(state: State, as_of: int | None = None) -> list[Standing]:
    games = [game for game in counted_games(state) if as_of is None or game.round <= as_of]
    return ranking.standings(_ranked_numbers(state), games, scoring_of(state.tournament))


@cached_per_state
def rank_history(state: State) -> dict[int, dict[int, int]]:
    """By round, each entrant number's rank after it."""
    last = 0 if state.tournament.is_free_play else last_counted_round(state)
    games = [game for game in counted_games(state) if game.round <= last]
    return ranking.rank_history(_ranked_numbers(state), games, scoring_of(state.tournament))


@cached_per_state
def last_counted_round(state: State) -> int:
    """The last qualifying round with a result. A bye alone does not make a round under way count."""
    if state.tournament.is_free_play:
        return max((game.round for game in counted_games(state)), default=0)
    for round_ in reversed(state.qualifying):
        games = state.games_in(round_)
        if any(game.is_confirmed and game.table for game in games) or not state.missing_in(round_):
            return round_.number
    return 0


@cached_per_state
def round_of_the_standings(state: State) -> int:
    """The last round that adds to the standings, if only by its bye. It is 0 until a game has counted."""
    return max((game.round for game in counted_games(state)), default=0) if last_counted_round(state) else 0


@cached_per_state
def standings(state: State, as_of: int | None = None) -> list[RankedEntrant]:
    last = round_of_the_standings(state)
    previous = 0 if state.tournament.is_free_play else min(as_of or last, last) - 1
    before = {row.entrant: row.rank for row in standing_totals(state, previous)} if previous > 0 else {}
    return [
        RankedEntrant(
            rank=row.rank,
            entrant=state.entrants[row.entrant],
            totals=row,
            withdrawn=_left_early(state, row),
            gained=before.get(row.entrant, row.rank) - row.rank,
        )
        for row in standing_totals(state, as_of)
    ]


@cached_per_state
def lines_by_number(state: State) -> dict[int, RankedEntrant]:
    return {line.entrant.number: line for line in standings(state)}


def categories(state: State) -> list[str]:
    spellings = {
        fold_name(entrant.category): entrant.category for entrant in state.participants if entrant.category
    }
    return [spellings[key] for key in sorted(spellings)]


def members_of(state: State, category: str) -> set[int]:
    wanted = fold_name(category)
    return {entrant.number for entrant in state.participants if fold_name(entrant.category) == wanted}


def category_standings(state: State, category: str, as_of: int | None = None) -> list[RankedEntrant]:
    lines = {line.entrant.number: line for line in standings(state, as_of)}
    ranks = [(number, line.rank) for number, line in lines.items()]
    places = ranking.places_among(ranks, members_of(state, category))
    return [replace(lines[number], rank=place, gained=0) for number, place in places]


def clubs_counted_for(state: State) -> dict[int, str]:
    """By entrant number, the club for which each counts, in one spelling.

    A team drawn from several clubs counts for none, and a mere sign such as « ? » is no club.
    """
    spellings, keys = dict[str, str](), dict[int, str]()
    for entrant in state.participants:
        written = {club_key(one.club): one.club for one in entrant.members if one.first_round == 1}
        own = {key: club for key, club in written.items() if any(map(str.isalnum, key))}
        if len(own) == 1:
            spellings |= own
            (keys[entrant.number],) = own
    return {number: spellings[key] for number, key in keys.items()}


def club_standings(state: State) -> list[ClubStanding]:
    clubs = clubs_counted_for(state)
    return ranking.club_standings(standing_totals(state), clubs, scoring_of(state.tournament))


def cross_table(state: State) -> list[tuple[RankedEntrant, list[CrossTableCell]]]:
    """Each line of the standings with one cell per qualifying round or, in free play, per own game."""
    lines = lines_by_number(state)

    def cell(outcome: Outcome | None) -> CrossTableCell:
        if outcome is None or outcome.opponent is None:
            return CrossTableCell(outcome)
        return CrossTableCell(outcome, lines[outcome.opponent].entrant, lines[outcome.opponent].rank)

    def outcomes(line: RankedEntrant) -> list[Outcome | None]:
        own = line.totals.outcomes
        if state.tournament.is_free_play:
            return [*own.values(), *[None] * (len(cross_table_columns(state)) - len(own))]
        return [own.get(number) for number in cross_table_columns(state)]

    return [(line, [*map(cell, outcomes(line))]) for line in lines.values()]


@cached_per_state
def cross_table_columns(state: State) -> range:
    if not state.tournament.is_free_play:
        return range(1, len(state.qualifying) + 1)
    return range(1, max((len(row.outcomes) for row in standing_totals(state)), default=0) + 1)


def _ranked_numbers(state: State) -> list[int]:
    # Entrants who are level are listed as a release listed them, so stored standings keep their order.
    return [one.number for one in sorted(state.participants, key=lambda one: (one.folded_name, one.number))]


def _left_early(state: State, row: Standing) -> bool:
    """Whether the entrant withdrew before the qualifying rounds were over."""
    if not state.entrants[row.entrant].withdrawn or state.tournament.is_free_play:
        return False
    last = row.outcomes.get(state.planned_rounds)
    return last is None or last.kind in (OutcomeKind.FORFEIT, OutcomeKind.ABSENT)
