"""The club nights that were left with a game unfinished, about which a new evening asks."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from seasons.models import Season
from seasons.selectors.regulars import latest_events
from tournaments.models import Pairing, Result, Tournament
from tournaments.selectors.rounds.free_play import unfinished
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State

MOST_ASKED_ABOUT = 5


class UnfinishedEvening(NamedTuple):
    """An evening and its games that have no confirmed result.

    `sent` holds the games that have a sheet, a photo or live moves to confirm, and `empty` the others.
    """

    tournament: Tournament
    empty: list[Game]
    sent: list[Game]

    @property
    def games(self) -> list[Game]:
        """The games that giving up would leave with no result.

        In free play, a game that was `sent` is kept.
        """
        return self.empty if self.loses_its_games else [*self.empty, *self.sent]

    @property
    def looks_abandoned(self) -> bool:
        is_past = bool(self.tournament.date and self.tournament.date < timezone.localdate())
        return is_past and self.games == self.empty

    @property
    def loses_its_games(self) -> bool:
        """Whether giving its games up removes them. Otherwise it closes the tournament as it stands."""
        return self.tournament.is_free_play and not self.tournament.finalists


def unfinished_evenings(season: Season) -> list[UnfinishedEvening]:
    """The latest one-day events at home, up to today's, that have a game with no confirmed result."""
    results = Result.objects.filter(pairing=OuterRef("pk"), is_current=True, status=Result.Status.CONFIRMED)
    games = Pairing.objects.filter(~Exists(results), round__tournament=OuterRef("pk"), round__published=True)
    evenings = latest_events(season).filter(
        Exists(games), festival=season.festival_id, closed=False, last_date=None
    )
    evenings = evenings.filter(Q(date=None) | Q(date__lte=timezone.localdate()))
    return [one for one in map(_with_its_games, evenings[:MOST_ASKED_ABOUT]) if one.games]


def _with_its_games(tournament: Tournament) -> UnfinishedEvening:
    empty = unfinished(state := State(tournament))
    return UnfinishedEvening(tournament, empty, [game for game in state.missing if game not in empty])
