"""The rows of an entry list's preview, each with what the organiser may choose instead."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.identity.entries import EntryStatus
from tournaments.models import Tournament
from tournaments.selectors.entrants.entries import applicant
from tournaments.services.entrants.corrections import described
from tournaments.transfer.imports import entry_plans, player_imports
from tournaments.transfer.imports.entry_lines import (
    AS_NEW,
    AS_WELL,
    LEAVE_OUT,
    NEW_PARTNER,
    SAME_PLAYER,
    EntryPlan,
    ListedEntrant,
    RowFate,
)
from tournaments.transfer.imports.entry_people import known_names
from tournaments.transfer.imports.event_rows import read_own_rows
from tournaments.transfer.imports.file_problems import NOT_AS_SHOWN
from tournaments.transfer.spreadsheets.entry_name_order import order_taken
from tournaments.transfer.spreadsheets.layout import Layout
from tournaments.views.guards import DeskRequest

# Each row offers them all, so a long list of them would make the page huge.
MISSING_OFFERED = 30
UNDECIDED = gettext_lazy("Some rows could be more than one person. Choose for each, below.")


def run_entry_list(
    request: DeskRequest, tournament: Tournament, layout: Layout, given: Mapping[str, Any], saves: bool
) -> dict[str, Any]:
    known = known_names(request.actor, tournament.festival)
    rows = read_own_rows(layout, tournament, known, is_surname_first=given.get("surname_first"))
    choices = answers_by_row(given.get("choice", ()))
    answers, dropped = given.get("who", {}), given.get("dropped", ())
    planned = entry_plans.plan(
        request.actor, tournament, rows, choices, dropped, answers=answers, is_previewed=True
    )
    context: dict[str, Any] = {
        "planned": planned,
        "capitals": order_taken(layout),
        "people_questions": planned.questions,
        "lines": [(one, row_options(one, planned)) for one in planned.lines],
    }
    if planned.undecided:
        return context | {"problems": [UNDECIDED]}
    if saves and planned.overwritten - given["shown"]:
        return context | {"problems": [NOT_AS_SHOWN], "summary": planned.summary}
    if saves:
        planned = player_imports.import_players(
            request.actor, tournament, rows, choices, dropped, answers=answers, is_previewed=True
        )
    return context | {"summary": planned.summary}


def answers_by_row(posted: list[str]) -> dict[int, str]:
    """Read what a preview posts: a row's number, a space, then what was chosen for it."""
    split = (one.partition(" ") for one in posted)
    return {int(index): choice for index, _space, choice in split if index.isdecimal() and len(choice) < 18}


def row_options(line: ListedEntrant, planned: EntryPlan) -> Iterator[tuple[str, str]]:
    if line.fate != RowFate.NEW or line.choice or line.is_doubtful or line.application:
        yield AS_NEW, _("Someone new")
    # An entry that was left after play is taken up again from its own page.
    if line.other_event and not line.known:
        yield AS_WELL, _("Plays in both")
    missing = planned.missing[:MISSING_OFFERED] if line.fate != RowFate.SAME else []
    chosen = [line.known] if line.known and line.chosen_entrant else []
    is_cancelled = line.entrant.status == EntryStatus.CANCELLED
    sentence = _("Cancels %(other)s") if is_cancelled else _("Corrects %(other)s")
    for number, entrant in {
        one.number: one
        for one in (*chosen, *line.rivals, *missing)
        if one.number and one.players[0].person_id
    }.items():
        values, kind = {"other": described(entrant)}, "entrant"
        if number in line.alike_in and line.choice != f"entrant:{number}":
            kind = SAME_PLAYER
            yield f"{NEW_PARTNER}:{number}", _("A new partner in %(other)s") % values
        yield f"{kind}:{number}", sentence % values
    for choice, application in line.may_be.items():
        yield choice, sentence % {"other": described(applicant(application))}
    yield LEAVE_OUT, _("Leave out")
