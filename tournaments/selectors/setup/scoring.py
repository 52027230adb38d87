"""What a tournament's settings make each outcome worth."""

from tournaments.models import Tournament
from tournaments.ranking import OutcomeKind, Scoring

BYES_COUNT_AS: dict[str, OutcomeKind] = {
    Tournament.ByeWorth.WIN: OutcomeKind.WIN,
    Tournament.ByeWorth.DRAW: OutcomeKind.DRAW,
    Tournament.ByeWorth.NOTHING: OutcomeKind.ABSENT,
}


def scoring_of(tournament: Tournament) -> Scoring:
    by_win_rate = tournament.is_free_play and tournament.ranks_by_win_rate
    return Scoring(
        bye_spread=tournament.bye_spread,
        forfeit_spread=tournament.forfeit_spread,
        caps=tuple(tournament.spread_caps),
        match_points=tournament.match_points,
        tie_breaks=tuple(tournament.tie_breaks),
        bye_counts_as=BYES_COUNT_AS[tournament.bye_worth],
        minimum_games=tournament.minimum_games if by_win_rate else int(tournament.is_free_play),
        by_win_rate=by_win_rate,
    )
