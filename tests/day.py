"""A tournament driven through the services, in few words. Entrants are A, B, C… and numbered 1, 2, 3…"""

import csv
import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Barrier

import pytest
from django.core.management import call_command
from django.db import connection
from PIL import Image

from games.engine import read_sheet
from tests.built_once import built_once
from tournaments.errors import Refusal
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Tournament
from tournaments.selectors.ranks import standings
from tournaments.selectors.state import State
from tournaments.services import jobs
from tournaments.services.entrants import entering
from tournaments.services.results import recording, rulings
from tournaments.services.results.claims import Claim
from tournaments.services.rounds import free_play, lifecycle, repairs
from tournaments.services.setup import tournament_settings, tournaments
from tournaments.services.writing import COMMAND
from tournaments.transfer.imports import player_imports

CASES = Path(__file__).parent / "cases"
# A conjugated verb on the first board: without it, the second side wins.
WITH_A_VERB = "score: 45-41\nend: time\nboard A:\nJOUER > JOUERA\nMER\nboard B:\nTRACE\nBUTS"
# Move 7, on line 10, is a late Jarnac: without it, the second side wins 97–61. MAISOM is no word.
LATE_JARNAC = """score: 97-72
end: time
moves:
A play MER
A pass
B play TRACE
B play JARDIN
B pass
A play LUNE
A jarnac TRACE > CARTES
A play MAISOM
A pass
B play SOLEIL
"""


@built_once
def _tournament_with_entrants(size, slug, actor, **settings):
    tournament = tournaments.create_tournament(actor, slug=slug, **{"name": slug.title(), **settings})
    Tournament.objects.filter(pk=tournament.pk).update(seed=7)
    names = [chr(65 + index) if size <= 26 else f"Player {index + 1}" for index in range(size)]
    rows = [NewEntrant((NewPlayer(name, rating=3000 - index),)) for index, name in enumerate(names)]
    player_imports.import_players(actor, Day.of(tournament).fresh, rows)
    return tournament


class Day:
    def __init__(self, size=0, slug="open", actor=COMMAND, **settings):
        self.actor, self.tournament = actor, _tournament_with_entrants(size, slug, actor, **settings)

    @classmethod
    def of(cls, tournament):
        """Take up a tournament that was made some other way."""
        day = cls.__new__(cls)
        day.actor, day.tournament = COMMAND, tournament
        return day

    def record(self, first, second, *scores):
        """Add a game of free play, between numbers or names, and return it."""
        sides = (one if isinstance(one, int) else NewPlayer(one) for one in (first, second))
        game_id = self.do(free_play.add_game, *sides, Claim.totals(*scores) if scores else None)
        return self.state.games_by_id[game_id]

    def do(self, service, *args, **kwargs):
        return service(self.actor, self.fresh, *args, **kwargs)

    @property
    def fresh(self):
        return Tournament.objects.select_related("festival").get(pk=self.tournament.pk)

    @property
    def state(self):
        return State(self.fresh)

    def enter(self, name, **details):
        return self.do(entering.enter_entrant, NewEntrant((NewPlayer(name, **details),))).number

    def games(self, number=None):
        state = self.state
        return state.games_in(state.round(number) if number else state.rounds[-1])

    def round_version(self):
        """The field that a page of the latest round would post."""
        return {"version": self.state.rounds[-1].version}

    def tables(self, number=None):
        return [game for game in self.games(number) if game.second]

    def game_of(self, entrant, number=None):
        return next(game for game in self.games(number) if entrant in numbers(game))

    def byes(self, number=None):
        return [game.first.number for game in self.games(number) if game.kind == "bye"]

    def open_round(self, **options):
        self.do(lifecycle.publish, self.do(lifecycle.pair_round, **options).number)
        return self.tables()

    def score(self, game, first, second, **options):
        return self.do(recording.enter_result, game.id, Claim.totals(first, second), **options)

    def win(self, game, winner, by=50):
        return self.score(game, *((250 + by, 250) if game.first.number == winner else (250, 250 + by)))

    def forfeit(self, game, absentee):
        kind = "first-forfeit" if game.first.number == absentee else "second-forfeit"
        return self.do(recording.enter_result, game.id, Claim(kind))

    def correct(self, game, first, second):
        return self.score(
            game, first, second, version=self.state.games_by_id[game.id].version, reason="Misread"
        )

    def type_sheet(self, game, text, **options):
        return self.do(recording.enter_result, game.id, Claim(sheet=read_sheet(text)), **options)

    def retype(self, game, text):
        return self.type_sheet(game, text, version=self.now(game).version, reason="Misread")

    def now(self, game):
        """The game as it now stands."""
        return self.state.games_by_id[game.id]

    def strike(self, game, word, side="A", **details):
        self.do(rulings.make_ruling, game.id, "strike", side=side, word=word, **details)

    def change(self, **settings):
        """Change settings, and let any recheck finish."""
        self.do(tournament_settings.change_settings, **settings)
        jobs.run_waiting()

    def play_by_hand(self, *games):
        """Play a round of (first, second, first's score, second's score)."""
        number = self.do(lifecycle.pair_round, method="hand").number
        for first, second, *_scores in games:
            self.do(repairs.seat_by_hand, number, first, second, first_starts=True)
        self.do(lifecycle.publish, number)
        for first, _second, *scores in games:
            if scores:
                self.score(self.game_of(first), *scores)
        return self

    def finish_round(self):
        """The lower number wins, by 50."""
        for game in self.state.missing:
            self.win(game, min(numbers(game)))

    def play(self, count=1):
        for _ in range(count):
            self.open_round()
            self.finish_round()
        return self

    def totals(self):
        lines = standings.standings(self.state)
        return {line.entrant.number: (line.totals.wins, line.totals.spread) for line in lines}


def plain_image(shade=200):
    """A JPEG with no sheet on it."""
    Image.linear_gradient("L").point(lambda level: shade - level // 8).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


def numbers(game):
    return tuple(entrant.number for entrant in game.entrants)


@contextmanager
def refused(code, saying=""):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.code == code, caught.value.message
    assert saying in caught.value.message


def command(*arguments):
    printed = io.StringIO()
    call_command(*map(str, arguments), stdout=printed, stderr=io.StringIO())
    return printed.getvalue()


def exported(slug, table):
    return list(csv.DictReader(io.StringIO(command("export", slug, table))))


def at_once(*writes):
    """Each write's outcome, or its refusal."""
    start = Barrier(len(writes))

    def run(write):
        start.wait()
        try:
            return write()
        except Refusal as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(writes)) as pool:
        return list(pool.map(run, writes))
