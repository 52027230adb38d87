"""An entrant's running totals."""

from dataclasses import dataclass, field

from .outcomes import Outcome, OutcomeKind, Scoring


@dataclass(slots=True)
class Tally:
    """An entrant's totals as games are added. `merit` is what ranks first: wins, or match points."""

    entrant: int
    scoring: Scoring
    wins: float = 0.0
    match_points: int = 0
    spread: int = 0
    points_scored: int = 0
    outcomes: dict[int, Outcome] = field(default_factory=dict)
    # Each opponent, forfeits included, and the merit taken from them.
    meetings: list[tuple[int, float]] = field(default_factory=list)
    opponents_played: list[int] = field(default_factory=list)
    unplayed_wins: int = 0
    games: int = 0
    took_part: bool = False

    @property
    def merit(self) -> float:
        return self.match_points if self.scoring.match_points else self.wins

    @property
    def win_rate(self) -> float:
        return self.wins / self.games if self.games else 0.0

    def add(self, round_number: int, outcome: Outcome) -> None:
        wins, match_points = self.scoring.worth(outcome.kind)
        self.outcomes[round_number] = outcome
        self.wins += wins
        self.took_part = self.took_part or self.scoring.takes_part(outcome)
        # A bye that is worth nothing must not lower a win rate as a loss would.
        self.games += bool(match_points) or outcome.kind == OutcomeKind.FORFEIT
        self.match_points += match_points
        self.spread += outcome.spread
        if outcome.opponent is not None:
            self.meetings.append((outcome.opponent, match_points if self.scoring.match_points else wins))
        if outcome.opponent is not None and outcome.score is not None:
            self.points_scored += outcome.score
            self.opponents_played.append(outcome.opponent)
        elif outcome.kind in (OutcomeKind.BYE, OutcomeKind.FORFEIT_WIN):
            self.unplayed_wins += 1
