"""The demo's people, and how they play."""

from functools import cache
from random import Random

from games.engine import Sheet, simulate_game
from games.lexicon import Lexicon, WordSet, french
from games.lexicon.grammar import PartOfSpeech
from games.lexicon.usage import everyday_ranks
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Tournament
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.selectors.state import State
from tournaments.services.results import recording
from tournaments.services.results.claims import Claim
from tournaments.services.rounds import free_play, lifecycle
from tournaments.services.writing import Actor
from tournaments.transfer.imports import player_imports

_NAMES = [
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
_JUNIORS = ["Léa Morel", "Noé Perrin", "Zoé Lambert", "Adam Texier", "Jade Renaud", "Maël Guérin"]
_CLUBS = ("Jarnac", "Cognac", "Angoulême", "Saintes")
# By length, how far down the everyday words a player's eye reaches: a long word is harder to see.
_SEEN_UP_TO = {3: 9000, 4: 9000, 5: 8000, 6: 5000, 7: 2500, 8: 1500, 9: 1500}
_PLAYED_PARTS = {PartOfSpeech.NOUN, PartOfSpeech.ADJECTIVE, PartOfSpeech.INFINITIVE}
SEED = 1547
ADULTS = [
    NewPlayer(name, _CLUBS[index % 4], "" if index % 3 else "Vermeil", 1900 - 35 * index)
    for index, name in enumerate(_NAMES)
]
JUNIORS = [NewPlayer(name, _CLUBS[index % 4]) for index, name in enumerate(_JUNIORS)]
VISITORS = [
    NewPlayer(name) for name in ("Maud Sorel", "Rémi Joubert", "Nadia Keller", "Hugo Pineau", "Lise Tardy")
]


def enter(actor: Actor, tournament: Tournament, players: list[NewPlayer]) -> None:
    Tournament.objects.filter(pk=tournament.pk).update(seed=SEED)
    player_imports.import_players(actor, tournament, [NewEntrant((player,)) for player in players])


def open_round(actor: Actor, tournament: Tournament) -> list[Game]:
    """Pair and publish the next round or, in free play, seat those who are waiting."""
    if tournament.is_free_play:
        free_play.pair_the_waiting(actor, tournament)
    else:
        lifecycle.publish(actor, tournament, lifecycle.pair_round(actor, tournament).number)
    return State(tournament).missing


def play_round(actor: Actor, tournament: Tournament, random: Random) -> None:
    for game in open_round(actor, tournament):
        recording.enter_result(actor, tournament, game.id, Claim(sheet=play(tournament, game, random)))


def play(tournament: Tournament, game: Game, random: Random) -> Sheet:
    book = rule_book(tournament)
    first, second = (0.75 + (entrant.rating or 1400) / 9000 for entrant in game.entrants)
    return simulate_game(book.rules, book.lexicon, random, (first, second), _vocabulary())


@cache
def _vocabulary() -> Lexicon:
    """Give the words that the demo's players know: common nouns, adjectives and infinitives, none rude."""
    lexicon = french()
    words = [
        word
        for word, rank in everyday_ranks().items()
        if rank < _SEEN_UP_TO[len(word)] and any(one.part in _PLAYED_PARTS for one in lexicon.readings(word))
    ]
    return lexicon.customised(words=WordSet.of(words), replaces=True).polite
