"""Reads a .jarnac file into rows, and checks that each value fits its column."""

import base64
import json
import re
from datetime import date, datetime, timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.identity.payments import Payment, to_json
from tournaments.text import tidy
from tournaments.transfer.tournament_file.damage import DamagedFile
from tournaments.transfer.tournament_file.shapes import SHAPES
from tournaments.transfer.tournament_file.tables import (
    ADDED_IN_VERSION_2,
    FORMAT,
    MOST_BYTES,
    TABLES,
    TOURNAMENT,
    VERSION,
    FileContents,
    FileRow,
    FileTable,
)

DEEPEST = 8
# The most lists and objects. An empty one takes 3 bytes of the file, and twenty times that once it is read.
MOST_PARTS = 1_000_000
LARGEST_NUMBER = 2**31 - 1
LARGEST_SMALL_NUMBER = 2**15 - 1
LONGEST_TEXT = 2**20
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def read_contents(data: bytes) -> FileContents:
    document = _document(data)
    _require_columns(document, {"format", "version", "with_contacts", "tournament", *TABLES})
    if document["version"] == 1:
        _add_columns(document, ADDED_IN_VERSION_2)
        _make_payments_of_sums(document["entrants"])
    if type(with_contacts := document["with_contacts"]) is not bool:
        raise DamagedFile(_("This value is not allowed."), "with_contacts")
    own = _row(TOURNAMENT, document["tournament"], with_contacts, "tournament")
    rows = {name: _rows(name, document[name], with_contacts) for name in TABLES}
    return FileContents(with_contacts, own, rows)


def _document(data: bytes) -> dict[str, Any]:
    if data.startswith(b"SQLite format 3"):
        message = _("This is a backup of a whole site. Export the tournament as a .jarnac file instead.")
        raise Refusal(RefusalCode.BAD_FILE, message)
    if len(data) > MOST_BYTES:
        message = _("A tournament’s file may be %(limit)s MB at most.") % {"limit": MOST_BYTES // 2**20}
        raise Refusal(RefusalCode.BAD_FILE, message)
    if data.count(b"[") + data.count(b"{") > MOST_PARTS:
        raise DamagedFile(_("It has far more parts than a tournament can."))
    try:
        document = json.loads(data)
    except RecursionError:
        raise DamagedFile(_("Its data is nested too deeply.")) from None
    except ValueError as error:
        if FORMAT.encode() in data[:200]:
            line = [_("line %(number)s") % {"number": error.lineno}] if hasattr(error, "lineno") else []
            raise DamagedFile(_("It is cut short, or is no longer JSON in UTF-8."), *line) from None
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        message = _("This is not a tournament’s .jarnac file. A spreadsheet is imported inside a tournament.")
        raise Refusal(RefusalCode.BAD_FILE, message)
    if type(version := document.get("version")) is not int or version < 1:
        raise DamagedFile(_("This value is not allowed."), "version")
    if version > VERSION:
        message = _("This data comes from a newer Jarnac Festival. Install the latest one to open it.")
        raise Refusal(RefusalCode.NEWER_DATA, message)
    _require_storable(document, ())
    return document


def _add_columns(document: dict[str, Any], added: dict[str, dict[str, Any]]) -> None:
    """Give an older file's rows the columns that they lack. A malformed row is skipped, and refused later."""
    for name, values in added.items():
        for row in document[name] if isinstance(document[name], list) else [document[name]]:
            if isinstance(row, dict):
                row.update(values | row)


def _make_payments_of_sums(entrants: Any) -> None:
    """Turn the one sum that version 1 has for an entrant into a payment. It is checked later, as any is."""
    for row in entrants if isinstance(entrants, list) else ():
        if isinstance(row, dict) and "paid" in row:
            paid = row.pop("paid")
            is_nothing = paid in (None, "0", "0.00")
            row["payments"] = [] if is_nothing else [to_json([Payment()])[0] | {"amount": paid}]


def _require_storable(value: Any, place: tuple[object, ...]) -> None:
    if len(place) > DEEPEST:
        raise DamagedFile(_("Its data is nested too deeply."))
    if isinstance(value, dict):
        for name, item in value.items():
            _require_storable(name, place)
            _require_storable(item, (*place, name))
    elif isinstance(value, list):
        for number, item in enumerate(value, 1):
            _require_storable(item, (*place, number))
    elif isinstance(value, str):
        if len(value) > LONGEST_TEXT or _UNSTORABLE.search(value):
            raise DamagedFile(_("This value is not allowed."), *place)
    elif value is not None and not abs(value) <= LARGEST_NUMBER:
        raise DamagedFile(_("This value is not allowed."), *place)


def _rows(name: str, given: Any, with_contacts: bool) -> list[FileRow]:
    table = TABLES[name]
    if not isinstance(given, list) or len(given) > table.most:
        raise DamagedFile(_("A list of at most %(limit)s rows was expected.") % {"limit": table.most}, name)
    return [_row(table, row, with_contacts, name, number) for number, row in enumerate(given, 1)]


def _row(table: FileTable, given: Any, with_contacts: bool, *place: object) -> FileRow:
    fields: dict[str, Any] = {
        name: table.model._meta.get_field(table.field_of(name)) for name in table.fields(with_contacts)
    }
    fields |= table.extras
    ids = [] if table is TOURNAMENT else ["id", *table.all_links]
    _require_columns(given, {*fields, *ids}, *place)
    row = {name: given[name] for name in ids}
    for name, value in row.items():
        if type(value) is not int and not (value is None and name in table.optional_links):
            raise DamagedFile(_("This value is not allowed."), *place, name)
    for name, field in fields.items():
        try:
            row[name] = _cleaned(name, field, given[name])
        except ValidationError as error:
            raise DamagedFile(" ".join(error.messages)[:200], *place, name) from None
        except (ValueError, OverflowError):
            raise DamagedFile(_("This value is not allowed."), *place, name) from None
    return row


def _require_columns(given: Any, names: set[str], *place: object) -> None:
    if not isinstance(given, dict):
        raise DamagedFile(_("This value is not allowed."), *place)
    if missing := names - given.keys():
        raise DamagedFile(_("This value is missing."), *place, min(missing))
    if unknown := given.keys() - names:
        raise DamagedFile(_("There is no such field."), *place, min(unknown))


def _cleaned(name: str, field: "models.Field[Any, Any]", value: Any) -> Any:
    if value is None and field.null:
        return None
    if not _has_its_type(name, field, value):
        raise ValueError
    if isinstance(field, models.JSONField):
        return value
    if isinstance(field, models.BinaryField):
        return base64.b64decode(value, validate=True)
    value = field.clean(tidy(value) if isinstance(field, models.CharField) else value, None)
    if isinstance(value, datetime) and not (value.tzinfo and date.min.year < value.year < date.max.year):
        raise ValueError
    if isinstance(value, timedelta) and abs(value) > timedelta(days=365):
        raise ValueError
    return value


def _has_its_type(name: str, field: "models.Field[Any, Any]", value: Any) -> bool:
    if isinstance(field, models.JSONField):
        return SHAPES[name](value)
    if isinstance(field, models.BooleanField):
        return type(value) is bool
    if isinstance(field, models.IntegerField):
        # SQLite would store what PostgreSQL cannot.
        is_small = isinstance(field, models.SmallIntegerField)
        return type(value) is int and (not is_small or abs(value) <= LARGEST_SMALL_NUMBER)
    return type(value) is str
