"""A tournament played twice: through the services, and on paper."""

from contextlib import contextmanager
from dataclasses import replace

from tests.live_day import LiveDay
from tests.messy.paper_games import FORFEITS, Jarnac, PaperGame, Rules
from tournaments.errors import Refusal
from tournaments.selectors.rounds import schedule
from tournaments.services.results import recording
from tournaments.services.results.claims import Claim
from tournaments.services.rounds import free_play

# The bag has one J, so two boards of these are against the rules.
VERBS = ("JOUER", "JOUERA"), ("JOUERA",), ("JOUER",)
OTHER_VERBS = ("PARLER", "PARLERA"), ("PARLERA",), ("PARLER",)
UNKNOWNS = ("BLEU", "BLEUZ"), ("BLEUZ",), ("ZORG",), ("ZORGANITE",), ("BLEU",)
PLAIN = ("SITUATION",), ("MAISON",), ("MER",)


@contextmanager
def unless_it_undoes_the_finals():
    """The one refusal that these days may meet. The papers are written after the product, and so stay."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code != "finals-winner":
            raise


class MessyDay:
    """`papers` are by game id. `photos` holds each one still to confirm, with its game's id and totals."""

    def __init__(self, random, plan):
        self.random, self.plan, self.day = random, plan, plan.set_up()
        self.rules, self.papers, self.photos = Rules(), {}, {}
        self.free_games = self.free_rounds = 0

    def pick(self, wanted):
        """A game that has a result and its paper, or two Nones."""
        pairs = [(game, self.papers[game.id]) for game in self.day.state.games if game.id in self.papers]
        return self.random.choice([pair for pair in pairs if wanted(pair[1])] or [(None, None)])

    def write(self, game, paper):
        if paper.boards:
            self.day.retype(game, paper.text)
        else:
            claim = Claim(paper.kind) if paper.kind in FORFEITS else Claim.totals(*paper.signed)
            self.day.do(recording.enter_result, game.id, claim, version=game.version, reason="Misread")
        self.papers[game.id] = paper

    def boards(self, fit_the_bag=False):
        verbs = VERBS, OTHER_VERBS if fit_the_bag or self.random.random() < 0.8 else VERBS
        return tuple([self.random.choice(rows) for rows in (own, UNKNOWNS, PLAIN)] for own in verbs)

    def bare_result(self):
        # Few totals, so that entrants often end level.
        totals = self.random.choice([200, 300, 400]), self.random.choice([200, 300])
        return PaperGame(self.random.choice(["played"] * 9 + [*FORFEITS]), totals)

    def sheet_of_boards(self):
        return self._signed(PaperGame(boards=self.boards()))

    def sheet_of_moves(self):
        jarnac = Jarnac(thief=self.random.randrange(2), is_late=self.random.random() < 0.7)
        return self._signed(PaperGame(boards=self.boards(fit_the_bag=True), jarnac=jarnac))

    def _signed(self, paper):
        a, b = paper.sum_of_words(self.rules)
        return replace(paper, signed=(a + self.random.choice([0, 0, 20]), b))

    @property
    def is_played_out(self):
        state = self.day.state
        return schedule.is_all_paired(state) and not state.missing

    def carry_on(self):
        """Enter the results that are missing or, if there are none, seat the next games."""
        state = self.day.state
        if state.missing:
            for game in state.missing:
                self._play(game)
        elif not self.plan.is_free_play or state.tournament.play_has_ended:
            self.forfeit_the_withdrawn(self.day.open_round())
        elif self.free_rounds < self.plan.rounds:
            self._seat_freely([one.number for one in state.active])
        else:
            self.day.do(free_play.set_ended)

    def _seat_freely(self, numbers):
        self.random.shuffle(numbers)
        for pair in zip(numbers[::2], numbers[1::2], strict=False):
            self.day.record(*pair)
            self.free_games += 1
        self.free_rounds += 1

    def _play(self, game):
        present = tuple(int(one.name != self.plan.no_show) for one in game.entrants)
        if not all(present):
            self.write(game, _forfeit(present))
            return
        paper = self.random.choice([self.bare_result, self.sheet_of_boards, self.sheet_of_moves])()
        if self.random.random() < self.plan.share_followed_live:
            # A volunteer follows a first move of 36 points. The desk's result is near that, or not at all.
            LiveDay(self.day, game).type("AIMNOS MAISON")
            paper = self.random.choice([paper, PaperGame(signed=(36, 9))])
        self.write(self.day.now(game), paper)

    def forfeit_the_withdrawn(self, games):
        entrants = self.day.state.entrants
        for game in games:
            present = tuple(int(not entrants[one.number].withdrawn) for one in game.entrants)
            if not all(present):
                self.papers[game.id] = _forfeit(present)


def _forfeit(present):
    return PaperGame(next(kind for kind in FORFEITS if FORFEITS[kind] == present))
