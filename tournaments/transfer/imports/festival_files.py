"""A festival's list as a command or a call imports it, with nobody to ask."""

from typing import NamedTuple

from games.files.problems import RejectedFile
from tournaments.models import Festival, Role
from tournaments.services.writing import Actor
from tournaments.transfer.imports.entry_people import known_names
from tournaments.transfer.imports.event_rows import Directions, FestivalList
from tournaments.transfer.imports.festival_imports import FestivalImport, FestivalPlan
from tournaments.transfer.imports.file_problems import refusing_bad_file, skipped_rows
from tournaments.transfer.spreadsheets.entry_lists import read_listed_rows
from tournaments.transfer.spreadsheets.layout import Layout


class ImportedList(NamedTuple):
    planned: FestivalPlan
    # What was left out or reinterpreted, the cuts, and for a trial the doubts about people.
    notes: list[str]


def import_festival_list(
    actor: Actor, festival: Festival, layout: Layout, told: Directions, *, dry_run: bool = False
) -> ImportedList:
    """Import a list into a festival's tournaments. An actor with no guard counts as having seen a preview."""
    actor.require(Role.ORGANISER, festival.pk)
    with refusing_bad_file():
        rows = read_listed_rows(layout, known_names(actor, festival))
        if not (told.divisions or any(row.events for row in rows)):
            raise RejectedFile.because("no-event-column")
        listed = FestivalList(festival, layout, rows, told)
        shares = listed.shares()
    divisions = listed.split.divisions if listed.split else []
    notes = [*skipped_rows(layout).splitlines(), *(one.sentence for one in divisions)]
    job = FestivalImport(actor, shares, [one.tournament for one in divisions], is_previewed=not actor.lookout)
    if not dry_run:
        return ImportedList(job.save(), notes)
    (planned := job.plan()).require_no_doubt()
    return ImportedList(planned, [*notes, *(one.unanswered for one in planned.people.questions)])
