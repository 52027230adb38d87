"""A volunteer who follows one game of a `Day` through the services."""

from tournaments.models import LiveGame
from tournaments.selectors.evidence.live import coverage_of
from tournaments.stage.services import finishing, moves, staging

# A plays OIE and passes, and B steals it as OLIVE. Then B lays PRUNE.
WITH_A_JARNAC = "EILOVX OIE K - OLIVE ENPRUZ PRUNE"


class LiveDay:
    def __init__(self, day, game):
        self.day, self.game = day, game
        day.do(staging.follow_game, game.id)

    @property
    def version(self):
        return LiveGame.objects.get(pairing=self.game.id).version

    @property
    def coverage(self):
        return coverage_of(self.day.state, self.game.id)

    @property
    def words(self):
        return [hand.words for hand in self.coverage.followed.position.hands]

    def do(self, service, **given):
        return self.day.do(service, self.game.id, **{"version": self.version, **given})

    def type(self, entries):
        for text in entries.split():
            self.do(moves.enter_move, text=text)
        return self

    def insist(self, text, choice):
        self.do(moves.enter_move, text=text, choice=choice)
        return self

    def finish(self, **given):
        self.do(finishing.finish_game, **{"end": "time", **given})
        return self.day.now(self.game)
