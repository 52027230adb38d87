"""Importing one list into a festival: where each row goes, then each tournament's own preview."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from tournaments.errors import Refusal
from tournaments.models import Festival, Tournament
from tournaments.selectors.entrants.moves import is_for_teams
from tournaments.selectors.setup.festivals import events_now
from tournaments.transfer.forms.imports import DirectionsForm, UploadForm
from tournaments.transfer.imports.entry_lines import AS_NEW, AS_WELL, ListedEntrant
from tournaments.transfer.imports.entry_people import known_names
from tournaments.transfer.imports.event_rows import NO_EVENT, Directions, FestivalList
from tournaments.transfer.imports.festival_imports import FestivalImport, FestivalPlan
from tournaments.transfer.imports.file_problems import NOT_AS_SHOWN, refusing_bad_file
from tournaments.transfer.spreadsheets.entry_lists import read_listed_rows
from tournaments.transfer.spreadsheets.entry_name_order import order_taken
from tournaments.transfer.spreadsheets.layout import Layout
from tournaments.transfer.views.entry_list_preview import UNDECIDED, answers_by_row, row_options
from tournaments.transfer.views.import_preview import ENTRY_COLUMNS, EVENT_COLUMN
from tournaments.transfer.views.imports import ImportKind, find_list, preview_or_save, render_import
from tournaments.views.actions import action
from tournaments.views.guards import DeskRequest, festival_desk
from tournaments.web.view_traits import takes_long

# More than this is a column that was misread.
MOST_CELLS_ASKED = 20


def _run(
    request: DeskRequest, festival: Festival, layout: Layout, given: Mapping[str, Any], saves: bool
) -> dict[str, Any]:
    known = known_names(request.actor, festival)
    rows = read_listed_rows(layout, known, is_surname_first=given.get("surname_first"))
    events = [one for one in events_now(festival) if not one.closed]
    told = DirectionsForm(request.POST).directions()
    if not ("division" in request.POST or any(row.events for row in rows)):
        told = replace(told, divisions=_likely_divisions(events))
    if told.divisions and not saves:
        told = replace(told, unrated=told.divisions[-1])
    shown: dict[str, Any] = {"events": events, "told": told, "capitals": order_taken(layout)}
    # One choice for each division, and a spare one while an event is left.
    slugs = [*told.divisions, ""][: len(events)]
    shown["slots"] = [(slug, None) for slug in slugs]
    try:
        listed = FestivalList(festival, layout, rows, told)
        shown |= _directions(listed, told)
        shown["slots"] = list(zip_longest(slugs, shown["divisions"]))
        with refusing_bad_file():
            shares = listed.shares()
        divisions = [one.tournament for one in listed.split.divisions] if listed.split else []
        choices = {one: answers_by_row(request.POST.getlist(f"choice-{one.slug}")) for one in shares}
        dropped = {one: [*answers_by_row(request.POST.getlist(f"dropped-{one.slug}"))] for one in shares}
        job = FestivalImport(
            request.actor, shares, divisions, choices, dropped, given.get("who", {}), is_previewed=True
        )
        whole = job.plan()
        parts = [
            (event, one, [(line, _options(line, event, whole)) for line in one.lines], dropped[event])
            for event, one in whole.plans.items()
        ]
        shown |= {"parts": parts, "people_questions": whole.people.questions}
        if any(one.undecided for one in whole.plans.values()):
            return shown | {"problems": [UNDECIDED]}
        if saves and any(one.overwritten - given["shown"] for one in whole.plans.values()):
            return shown | {"problems": [NOT_AS_SHOWN], "summary": whole.summary}
        return shown | {"summary": (job.save() if saves else whole).summary}
    except Refusal as refusal:
        return shown | {"problems": refusal.message.splitlines()}


def _likely_divisions(events: Sequence[Tournament]) -> list[str]:
    """Propose the events for single players of the day on which most begin. Divisions play side by side."""
    singles = [one for one in events if not (one.is_free_play or one.is_over or is_for_teams(one))]
    days = [one.date for one in singles if one.date]
    day = max(days, key=days.count, default=None)
    return [one.slug for one in sorted(singles, key=lambda one: one.name) if one.date in (day, None)]


def _directions(listed: FestivalList, told: Directions) -> dict[str, Any]:
    return {
        "divisions": listed.split.divisions if listed.split else [],
        "unrated": [(one, told.unrated_rows.get(one.row, told.divisions[-1])) for one in listed.unrated],
        "unclear": [(cell, told.meanings.get(cell)) for cell in listed.unclear][:MOST_CELLS_ASKED],
        "no_event": NO_EVENT,
    }


def _options(line: ListedEntrant, event: Tournament, whole: FestivalPlan) -> Iterator[tuple[str, str]]:
    own = dict(row_options(line, whole.plans[event]))
    for one in (one for one in whole.elsewhere if one.line is line):
        values = {"tournament": one.source}
        own |= {
            one.choice: _("Moves here from “%(tournament)s”") % values,
            AS_WELL: _("Plays in both"),
            AS_NEW: _("Someone new"),
        }
    yield from own.items()


FESTIVAL_LIST = ImportKind(
    "players",
    ENTRY_COLUMNS | EVENT_COLUMN,
    find_list,
    _run,
    {
        "page": "desk:import_list",
        "preview": "desk:preview_list",
        "save": "desk:save_list",
        "done": "desk:festival",
    },
)


@festival_desk()
def import_page(request: DeskRequest, festival: Festival) -> HttpResponse:
    return render_import(request, festival, {"kind": FESTIVAL_LIST, "form": UploadForm()})


@takes_long
@festival_desk()
@action("desk:import_list")
def preview_list(request: DeskRequest, festival: Festival) -> HttpResponse:
    return preview_or_save(request, festival, FESTIVAL_LIST, saves=False)


@takes_long
@festival_desk()
@action("desk:import_list")
def save_list(request: DeskRequest, festival: Festival) -> HttpResponse:
    return preview_or_save(request, festival, FESTIVAL_LIST, saves=True)
