"""A festival in mid-play. The names are invented, and simulated players really play each game."""

from dataclasses import replace
from random import Random
from typing import Any

from django.contrib.auth.models import User
from django.utils import timezone

from games.engine import Sheet, simulate_game
from games.engine.steps import Step, write_step
from tournaments.models import Festival, Tournament
from tournaments.selectors.games import Game
from tournaments.selectors.rule_book import rule_book
from tournaments.selectors.state import State
from tournaments.services import clock, hall
from tournaments.services.imports import player_imports
from tournaments.services.live import staging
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
        _enter(actor, tournament, names)
        for _round in range(finished):
            _play_round(actor, tournament, random)
    _open_round(actor, juniors)
    _leave_in_mid_round(actor, main, random)
    prizes.add_prize(actor, main, kind="best-game", reward="Un dictionnaire")
    hall.announce(actor, main, "Le déjeuner sera servi à midi.", whole_festival=True)
    _add_the_finishes(actor, festival, random)


def _add_the_finishes(actor: Actor, festival: Festival, random: Random) -> None:
    """A cup whose final is being followed live, and a morning's tournament that awaits its ceremony."""
    shared: dict[str, Any] = {"festival": festival, "date": timezone.localdate()}
    blitz = tournaments.create_tournament(
        actor, slug="demo-eclair", name="Parties éclair", planned_rounds=2, first_table=31, **shared
    )
    _enter(actor, blitz, NAMES[6:12])
    prizes.add_prize(actor, blitz, kind="best-game", reward="Une boîte de chocolats")
    for _round in range(2):
        _play_round(actor, blitz, random)
    matches: dict[str, Any] = {
        "planned_rounds": 1,
        "finalists": 2,
        "finals_match": "best-of-three",
        "first_table": 41,
    }
    cup = tournaments.create_tournament(actor, slug="demo-coupe", name="Coupe des clubs", **matches, **shared)
    _enter(actor, cup, NAMES[:4])
    for _round in range(2):
        _play_round(actor, cup, random)
    [game] = _open_round(actor, cup)
    staging.follow_game(actor, cup, game.id)
    moves = _play(cup, game, random).moves
    steps = (write_step(Step(move)) for move in moves[: len(moves) * 3 // 4])
    cup.live_games.update(steps="\n".join(steps))


def _play_round(actor: Actor, tournament: Tournament, random: Random) -> None:
    for game in _open_round(actor, tournament):
        recording.enter_result(actor, tournament, game.id, Claim(sheet=_play(tournament, game, random)))


def _enter(actor: Actor, tournament: Tournament, names: list[str]) -> None:
    Tournament.objects.filter(pk=tournament.pk).update(seed=SEED)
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
