"""What the preview of an import shows of a file's columns, and the choices that it offers."""

import base64
from collections.abc import Mapping
from string import digits
from typing import Any

from django.utils.translation import gettext_lazy as _

from tournaments.transfer.spreadsheets.layout import Layout

ENTRY_COLUMNS = {
    "name": _("Given name, then family name"),
    "reversed": _("Family name, then given name"),
    "given": _("Given name"),
    "family": _("Family name"),
    "club": _("Club"),
    "category": _("Category"),
    "rating": _("Rating"),
    "licence": _("Licence number"),
    "birth": _("Date or year of birth"),
    "email": _("E-mail address"),
    "mobile": _("Mobile phone"),
    "phone": _("Phone"),
    "contact": _("Contact (never public)"),
    "payer_email": _("E-mail address, failing another"),
    "partner": _("Partner"),
    "team": _("Team"),
    "number": _("Entrant number"),
    "withdrawn": _("Withdrawn"),
    "status": _("Status of the entry"),
    "cancelled": _("Cancelled (yes or no)"),
    "refunded": _("Refunded (yes or no)"),
    "waiting": _("Waiting list (yes or no)"),
    "ticket": _("Kind of ticket"),
    "fee": _("Entry fee"),
    "paid": _("Paid (yes or no)"),
    "received": _("Sum received"),
    "means": _("Means of payment"),
    "paid_on": _("Date of the payment"),
    "note": _("Note on the entry"),
}
# Offered for a single tournament only if its file has such a column.
EVENT_COLUMN = {"event": _("Tournament or division")}
RESULT_COLUMNS = {
    "round": _("Round"),
    "table": _("Table"),
    "name": _("First"),
    "name2": _("Second"),
    "given": _("Given name"),
    "score": _("First score, or both"),
    "score2": _("Second score"),
    "winner": _("Winner’s name"),
    "loser": _("Loser’s name"),
    "winner_score": _("Winner’s score"),
    "loser_score": _("Loser’s score"),
    "outcome": _("First player’s win or loss"),
    "club": _("First club"),
    "club2": _("Second club"),
    "number": _("First number"),
    "number2": _("Second number"),
    "kind": _("Kind"),
    "stage": _("Stage"),
}
SAMPLE_ROWS = 2


def column_choices(columns: Mapping[str, object], layout: Layout) -> dict[str, object]:
    """List what a column can be read as, with the numbered choices that this file uses for a partner."""
    if any(name.startswith("event") for name in layout.fields):
        columns = {**columns, **EVENT_COLUMN}
    numbered = {name: name.rstrip(digits) for name in layout.fields if name and name not in columns}
    return {
        **columns,
        **{
            name: f"{columns[bare]} ({name.removeprefix(bare)})"
            for name, bare in numbered.items()
            if bare in columns
        },
    }


def apply_choices(layout: Layout, given: Mapping[str, Any], columns: Mapping[str, object]) -> bool:
    """Read the columns as chosen on the preview. Return False for a sheet that nobody has previewed yet."""
    chosen = given.get("column", [])
    shown = given.get("shown_sheet"), given.get("shown_event", "")
    if shown != (layout.grid.sheet, layout.event) or len(chosen) != len(layout.fields):
        return False
    layout.fields = [name if name in columns else "" for name in chosen]
    if given["no_header"]:
        layout.header = None
    return True


def columns_context(layout: Layout, data: bytes, columns: Mapping[str, object]) -> dict[str, Any]:
    samples = [
        ", ".join(filter(None, ("".join(row.cells[at : at + 1])[:40] for row in layout.rows[:SAMPLE_ROWS])))
        for at in range(len(layout.fields))
    ]
    return {
        "read": layout,
        "file_data": base64.b64encode(data).decode(),
        "choices": columns,
        "columns": list(zip(layout.titles, layout.fields, samples, strict=True)),
    }
