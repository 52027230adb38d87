"""Several laptops in one database: what happens on another one is rolled back."""

from contextlib import contextmanager
from decimal import Decimal

from django.db import transaction
from django.utils import timezone

from tests.built_once import built_once
from tests.day import WITH_A_VERB, Day, command, plain_image
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Tournament
from tournaments.selectors.state import State
from tournaments.services.entrants import attendance, editing, entering, fees
from tournaments.services.hall import notices
from tournaments.services.results import submissions
from tournaments.services.results.claims import Claim
from tournaments.services.rounds import lifecycle
from tournaments.services.setup import categories, entry_settings, tournaments
from tournaments.services.writing import COMMAND, TABLE
from tournaments.transfer.exports.tables import TABLES
from tournaments.transfer.imports.tournament_files import add_tournament, read_tournament_file
from tournaments.transfer.tournament_file.writing import file_of
from tournaments.wording.log_lines import LogReader

CONTACTS = {"email": "odile@example.org", "phone": "06 98 76", "licence": "LIC7654", "birth_year": 1937}


@contextmanager
def another_laptop():
    with transaction.atomic():
        for tournament in Tournament.objects.all():
            tournaments.delete_tournament(COMMAND, tournament)
        yield
        transaction.set_rollback(True)


def saved(day, **options):
    return file_of(day.fresh, **options)


def add(data, actor=COMMAND, **options):
    return add_tournament(actor, read_tournament_file(data), **options)


def opened(data, **options):
    """Add a file, and go on with its tournament."""
    return Day.of(add(data, **options).tournament)


def exports(slug="open"):
    return {key: command("export", slug, key) for key in TABLES}


def log(slug="open"):
    tournament = Tournament.objects.get(slug=slug)
    reader, entries = (
        LogReader(State(tournament)),
        tournament.log.exclude(code__startswith="tournament.file-"),
    )
    return [(entry.created_at, reader.sentence(entry), entry.reason) for entry in entries]


def person(day, number):
    return day.state.entrants[number].players[0].id


@built_once
def full_day(actor=COMMAND):
    """A team, a substitute, byes, a forfeit, a ruling, a dispute, a semi-final and a draft of the final."""
    day = Day(actor=actor, planned_rounds=2, finalists=4, spread_caps=[150])
    day.do(categories.save_category, None, name="Vermeil")
    day.do(entry_settings.set_logo, plain_image())
    day.do(entry_settings.change_entry_settings, fee=Decimal("12.50"))
    day.enter("Odile Marchais", club="Cognac", category="Vermeil", rating=1800, **CONTACTS)
    for name in ("Jean Le Goff", "Zoé Côté", "Paul Martin", "Luc Parti"):
        day.enter(name, club="Jarnac")
    day.do(entering.enter_entrant, NewEntrant((NewPlayer("Anne Roy"), NewPlayer("Marc Roy")), "Les Roy"))
    day.do(entering.remove_entrant, 5)
    day.do(editing.edit_details, 1, note="Hush-hush", fee=Decimal("873.21"))
    day.do(fees.set_paid, [1])
    day.do(attendance.keep_apart, 1, 2)
    day.do(attendance.sit_out, 3, 2, "bye")
    day.do(notices.announce, "Bravo Odile Marchais")
    day.do(notices.set_start_times, {1: timezone.now()})
    first, second = day.open_round()
    day.type_sheet(first, WITH_A_VERB)
    day.strike(first, "JOUERA", reason="Conjugué")
    day.score(second, 300, 200)
    day.correct(second, 310, 200)
    submissions.send_result(TABLE, day.fresh, second.id, Claim.totals(200, 310))
    day.do(editing.substitute, 4, person(day, 4), NewPlayer("Rémi Neuf"), 2)
    day.forfeit(game := day.open_round()[0], game.first.number)
    day.finish_round()
    day.play()
    day.do(lifecycle.pair_round)
    return day


@built_once
def with_odile(slug="open", name="Odile Marchais", **details):
    day = Day(slug=slug)
    day.enter(name, **{"club": "Cognac", **details})
    day.enter(f"Paul {slug.title()}")
    return day
