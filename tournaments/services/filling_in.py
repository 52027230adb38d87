"""Filling in, after an upgrade, the derived values that an earlier release did not store.

The work can be stopped at any point and resumed. All of it can be worked out again, so a failure is only
logged, and tried again at the next start.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet
from django.dispatch import Signal

from games import services as sheets
from games.models import Scoresheet
from games.rule_book import RuleBook
from tournaments.models import Person, Result, Role, Tournament
from tournaments.models.lock import write_lock
from tournaments.runtime.faults import refusal_for
from tournaments.selectors.aftermath import Aftermath
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.services.writing import JOB, changing, note_what_follows

logger = logging.getLogger(__name__)

SHEETS_PER_STEP = 200
# Sent last, for the other apps to fill in their own rows.
filling_in = Signal()


def fill_in_after_an_upgrade() -> None:
    try:
        _fill_in_tallies()
        _note_which_are_over()
        _fill_in_lookups()
        filling_in.send(None)
    except Exception as error:
        logger.warning("The rest of the upgrade waits for the next start: %r", error)


@contextmanager
def skipped_if_unreadable(subject: str) -> Iterator[None]:
    """Log a step's failure and go on to the next step.

    A failure of the disk or the database is raised instead, since every other step would fail too.
    """
    try:
        yield
    except Exception as error:
        if refusal_for(error):
            raise
        logger.warning("The upgrade could not read %s: %r", subject, error)


def _fill_in_tallies() -> None:
    untallied = Scoresheet.objects.filter(stored_tally__isnull=True)
    # Each command comes here, and PostgreSQL can plan the join badly just after a large import.
    if not untallied.exists():
        return
    results = Result.objects.filter(is_current=True, sheet__in=untallied)
    for tournament in list(Tournament.objects.filter(pk__in=results.values("pairing__round__tournament"))):
        own = untallied.filter(pk__in=results.filter(pairing__round__tournament=tournament).values("sheet"))
        with (
            skipped_if_unreadable(f"tournament {tournament.pk}"),
            changing(
                JOB, tournament, Role.REFEREE, even_closed=True, stays_in_it=True, only_shows=True
            ) as change,
        ):
            book, ids = rule_book(tournament), list(own.values_list("pk", flat=True))
            for start in range(0, len(ids), SHEETS_PER_STEP):
                step = Scoresheet.objects.filter(pk__in=ids[start : start + SHEETS_PER_STEP])
                if tallied := list(_tallied(step, book)):
                    sheets.save_tallies(tallied)
                    change.touch()


def _tallied(step: QuerySet[Scoresheet], book: RuleBook) -> Iterator[Scoresheet]:
    for sheet in step.prefetch_related("rulings"):
        with skipped_if_unreadable(f"sheet {sheet.pk}"):
            sheets.work_out_tally(sheet, book)
        if sheet.stored_tally:
            yield sheet


def _note_which_are_over() -> None:
    for pk in list(Tournament.objects.filter(is_over=None).values_list("pk", flat=True)):
        with skipped_if_unreadable(f"tournament {pk}"), write_lock():
            note_what_follows(Aftermath(pk))


def _fill_in_lookups() -> None:
    if (lacking := Person.objects.filter(lookup_keys="")).exists():
        with skipped_if_unreadable("the people"), write_lock():
            lacking.renew_lookups()
