"""A festival in mid-play. The names are invented, and simulated players really play each game."""

from dataclasses import replace
from random import Random

from django.contrib.auth.models import User
from django.utils import timezone

from games.engine import Sheet, simulate_game
from tournaments.models import Tournament
from tournaments.selectors.games import Game
from tournaments.selectors.rule_book import rule_book
from tournaments.selectors.state import State
from tournaments.services import clock, hall
from tournaments.services.imports import player_imports
from tournaments.services.results import recording, submissions
from tournaments.services.results.claims import Claim
from tournaments.services.rounds import lifecycle
from tournaments.services.setup import prizes, tournaments
from tournaments.services.writing import TABLE, Actor
from tournaments.spreadsheets.records import NewEntrant, NewPlayer

NAMES = [
    "Odile Marchais",
    "Gérard Lacombe",
    "Monique Prévôt",
    "Étienne Vasseur",
    "Françoise Le Goff",
    "Bernard Aubry",
    "Hélène Roussel",
    "Jean-Noël Tessier",
    "Colette Brissaud",
    "Karim Belhadj",
    "Agnès Delorme",
    "Lucien Fabre",
    "Josiane Meunier",
    "Théo Garnier",
    "Marie-Thérèse Dufresne",
    "Paul N’Diaye",
    "Inès Carpentier",
]
JUNIORS = ["Léa Morel", "Noé Perrin", "Zoé Lambert", "Adam Texier", "Jade Renaud", "Maël Guérin"]
CLUBS = ("Jarnac", "Cognac", "Angoulême", "Saintes")
SEED = 1547


def build_demo() -> None:
    actor, random = Actor(User.objects.create_superuser("demo")), Random(SEED)
    today = timezone.localdate()
    festival = tournaments.create_festival(actor, "Festival de démonstration", slug="demo")
    main = tournaments.create_tournament(
        actor,
        slug="demo",
        festival=festival,
        name="Open de Jarnac",
        date=today,
        planned_rounds=5,
        finalists=4,
    )
    juniors = tournaments.create_tournament(
        actor, slug="demo-juniors", festival=festival, name="Juniors", date=today, format="round-robin"
    )
    for tournament, names, finished in ((main, NAMES, 3), (juniors, JUNIORS, 1)):
        Tournament.objects.filter(pk=tournament.pk).update(seed=SEED)
        _enter(actor, tournament, names)
        for _round in range(finished):
            for game in _open_round(actor, tournament):
                recording.enter_result(
                    actor, tournament, game.id, Claim(sheet=_play(tournament, game, random))
                )
    _open_round(actor, juniors)
    _leave_in_mid_round(actor, main, random)
    prizes.add_prize(actor, main, kind="best-game", reward="Un dictionnaire")
    hall.announce(actor, main, "Le déjeuner sera servi à midi.", whole_festival=True)


def _enter(actor: Actor, tournament: Tournament, names: list[str]) -> None:
    players = [
        NewPlayer(name, CLUBS[index % 4], "" if index % 3 else "Vermeil", 1900 - 35 * index)
        if names is NAMES
        else NewPlayer(name, CLUBS[index % 4])
        for index, name in enumerate(names)
    ]
    player_imports.import_players(actor, tournament, [NewEntrant((player,)) for player in players])


def _open_round(actor: Actor, tournament: Tournament) -> list[Game]:
    lifecycle.publish(actor, tournament, lifecycle.pair_round(actor, tournament).number)
    return State(tournament).missing


def _play(tournament: Tournament, game: Game, random: Random) -> Sheet:
    book = rule_book(tournament)
    first, second = ((entrant.rating or 1400) / 2200 for entrant in game.entrants)
    return simulate_game(book.rules, book.lexicon, random, (first, second))


def _leave_in_mid_round(actor: Actor, tournament: Tournament, random: Random) -> None:
    """Two results in, two sent from the tables, one sheet that adds up wrong, and the rest still playing."""
    games = _open_round(actor, tournament)
    sheets = [_play(tournament, game, random).boards_only() for game in games[:5]]
    first, second = sheets[4].score or (0, 0)
    sheets[4] = replace(sheets[4], score=(first + 10, second))
    for index, sheet in enumerate(sheets):
        if index in (2, 3):
            submissions.send_result(TABLE, tournament, games[index].id, Claim(sheet=sheet))
        else:
            recording.enter_result(actor, tournament, games[index].id, Claim(sheet=sheet))
    clock.start_clock(actor, tournament)
