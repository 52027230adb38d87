"""Tournaments in which everything is as long as it ever really gets: names, clubs, announcements."""

import datetime
from decimal import Decimal
from random import Random

from tests.day import WITH_A_VERB, Day
from tournaments import limits
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Result
from tournaments.selectors.rounds.schedule import is_all_paired
from tournaments.services.entrants import applications
from tournaments.services.hall import clock, notices
from tournaments.services.results import submissions
from tournaments.services.results.claims import Claim
from tournaments.services.setup import entry_settings, prizes
from tournaments.services.writing import changing
from tournaments.transfer.imports import player_imports

NAME = "Championnat interrégional de Jarnac de Nouvelle-Aquitaine et du Poitou, édition 2027"
VENUE = "Salle polyvalente de Saint-Yrieix-sur-Charente"
ANNOUNCEMENT = (
    "Le déjeuner sera servi à 12 h 30 dans la salle polyvalente, de l’autre côté de la cour. "
    "Les propriétaires des véhicules garés devant la sortie de secours sont priés de les déplacer "
    "immédiatement. La ronde suivante commencera exceptionnellement à 14 h 15 précises. "
    "Merci à tous, et bon appétit à vous."
)
assert len(ANNOUNCEMENT) == limits.TEXT
GIVEN_NAMES = [
    *("Marie-Antoinette", "Jean-Christophe", "Łukasz", "Maximilienne", "Ștefan", "Anne", "Barthélemy"),
    *("Thị Phương", "Guy", "Marie-Emmanuelle", "Christophe", "Éléonore", "Pierre-Alexandre", "Odile"),
    *("Mohammed", "Bernadette", "Léo"),
]
SURNAMES = [
    *("de La Rochefoucauld-Doudeauville", "Andrianampoinimerina", "Wojciechowski", "Vandenbroucke"),
    *("Constantinescu", "Roy", "de Montmorency-Laval", "Nguyễn", "Le Goff", "Schwartzenberger", "Martin"),
    *("d’Estienne d’Orves", "Charbonneau", "Papadopoulos", "Dupont", "Beauregard", "Ollivier", "Petit"),
]
CLUBS = [
    *("Amicale des cruciverbistes et jarnaqueurs de Châteauneuf-sur-Charente", "Angoulême", "Niort"),
    *("Mittelschaeffolsheim", "La Rochelle"),
]
CATEGORIES = ["Vermeil", "Senior", "Espoirs départementaux"]
TEAM = "Les Anticonformistes du mercredi après-midi"


def player(index):
    given, surname = GIVEN_NAMES[index % len(GIVEN_NAMES)], SURNAMES[index % len(SURNAMES)]
    club, category = CLUBS[index % len(CLUBS)], CATEGORIES[index % len(CATEGORIES)]
    email = "marie-antoinette.rochefoucauld@messagerie.example"
    return NewPlayer(f"{given} {surname}", club, category, 2400 - index, surname=surname, email=email)


def entered(size, **settings):
    """Before round 1. Entrant 1 has the longest name, 2 is a pair, and 3 a team with a name."""
    day = Day(name=NAME, venue=VENUE, date=datetime.date(2027, 9, 25), **settings)
    rows = [NewEntrant((player(index),)) for index in range(size)]
    rows[1:3] = NewEntrant((player(1), player(size))), NewEntrant((player(2), player(size + 1)), TEAM)
    day.do(player_imports.import_players, rows)
    day.do(entry_settings.change_entry_settings, fee=Decimal("12.50"))
    day.do(notices.announce, ANNOUNCEMENT)
    day.do(prizes.add_prize, kind="place", category=CATEGORIES[2], reward="Un panier de produits charentais")
    day.do(prizes.add_prize, kind="best-game", reward="Un dictionnaire")
    return day


def signing_up(size):
    """With one sign-up to answer and one on the waiting list."""
    day = entered(size)
    day.do(entry_settings.change_entry_settings, sign_up="players", capacity=size + 1)
    for index in (18, 19):
        day.secret = applications.sign_up(day.fresh, NewEntrant((player(index),)), "secret")
    return day


def fill_in_results(day):
    """Write the missing results in one query, as the services would take a minute for a large field."""
    random = Random(len(day.state.rounds))
    with changing(day.actor, day.fresh):
        Result.objects.bulk_create(
            Result(pairing_id=game.id, kind="played", first_score=score, second_score=601 - score)
            for game in day.state.missing
            for score in [random.randrange(200, 400)]
        )


def play_round(day):
    """Entrant 1's game has its words typed, and one of them is for the referee."""
    day.open_round()
    if len(day.state.rounds) == 1:
        day.type_sheet(day.game_of(1), WITH_A_VERB)
    fill_in_results(day)


def playing(size, rounds=2):
    """A round has just begun, with its clock running, one result confirmed and one sent from a table."""
    day = entered(size, planned_rounds=rounds + 1, finalists=min(16, size - 1))
    for _ in range(rounds):
        play_round(day)
    *_, confirmed, sent = day.open_round()
    day.score(confirmed, 312, 287)
    day.do(submissions.send_result, sent.id, Claim.totals(298, 305))
    day.do(clock.start_clock)
    return day


def before_the_finals(size):
    matches = "best-of-three" if size > 16 else "aggregate"
    day = entered(
        size, planned_rounds=2, finalists=min(16, size - 1), third_place_game=True, finals_match=matches
    )
    play_round(day)
    day.strike(day.game_of(1), "JOUERA")
    play_round(day)
    return day


def finished(size):
    day = before_the_finals(size)
    while not is_all_paired(day.state):
        play_round(day)
    return day


def playing_freely(size):
    day = entered(size, format="free-play")
    day.type_sheet(day.record(1, 2), WITH_A_VERB)
    day.record(3, 4, 312, 287)
    day.record(1, 3)
    return day
