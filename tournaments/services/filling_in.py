"""Working out what this release stores and an earlier one did not. Stopped at any point, it resumes."""

from django.dispatch import Signal

from games import services as sheets
from games.models import Scoresheet
from tournaments.models import Person, Result, Role, Tournament
from tournaments.models.lock import write_lock
from tournaments.selectors.rule_book import rule_book
from tournaments.services.writing import JOB, changing, note_which_are_over

SHEETS_PER_STEP = 200
# Sent last, for the other apps to fill in their own rows.
filling_in = Signal()


def fill_in_after_an_upgrade() -> None:
    untallied = Scoresheet.objects.filter(stored_tally__isnull=True)
    results = Result.objects.filter(live=True, sheet__in=untallied)
    for tournament in list(Tournament.objects.filter(pk__in=results.values("pairing__round__tournament"))):
        own = untallied.filter(pk__in=results.filter(pairing__round__tournament=tournament).values("sheet"))
        with changing(JOB, tournament, Role.REFEREE, even_closed=True, stays_in_it=True) as change:
            book, ids = rule_book(tournament), list(own.values_list("pk", flat=True))
            for start in range(0, len(ids), SHEETS_PER_STEP):
                step = Scoresheet.objects.filter(pk__in=ids[start : start + SHEETS_PER_STEP])
                sheets.fill_in_tallies(step.prefetch_related("rulings"), book)
            change.touch()
    note_which_are_over()
    _fill_in_lookups()
    filling_in.send(None)


def _fill_in_lookups() -> None:
    if (lacking := Person.objects.filter(lookup_keys="")).exists():
        with write_lock():
            lacking.renew_lookups()
