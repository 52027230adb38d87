"""An entrant's running totals."""

from dataclasses import dataclass, field

from .outcomes import MATCH_POINTS, WINS, Outcome


@dataclass(slots=True)
class Tally:
    """`merit` is what the tournament ranks by first: wins, or match points."""

    entrant: int
    counts_match_points: bool
    wins: float = 0.0
    match_points: int = 0
    spread: int = 0
    points_scored: int = 0
    outcomes: dict[int, Outcome] = field(default_factory=dict)
    # Each opponent, forfeits included, and the merit taken from them.
    meetings: list[tuple[int, float]] = field(default_factory=list)
    opponents_played: list[int] = field(default_factory=list)
    unplayed_wins: int = 0

    @property
    def merit(self) -> float:
        return self.match_points if self.counts_match_points else self.wins

    def add(self, round_number: int, outcome: Outcome) -> None:
        wins, match_points = WINS.get(outcome.kind, 0.0), MATCH_POINTS.get(outcome.kind, 0)
        self.outcomes[round_number] = outcome
        self.wins += wins
        self.match_points += match_points
        self.spread += outcome.spread
        if outcome.opponent is not None:
            self.meetings.append((outcome.opponent, match_points if self.counts_match_points else wins))
        if outcome.opponent is not None and outcome.score is not None:
            self.points_scored += outcome.score
            self.opponents_played.append(outcome.opponent)
        elif wins:
            self.unplayed_wins += 1
