"""Writing a tournament's file."""

import base64
import json
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Q
from django.utils.translation import gettext as _

from games.messages import without_hints
from games.models import Ruling, Scoresheet
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import (
    Announcement,
    AvoidedPair,
    Logo,
    Member,
    Pairing,
    Person,
    Result,
    Seat,
    SitOut,
    Submission,
    Tournament,
)
from tournaments.models.lock import snapshot
from tournaments.models.log_events import people_in
from tournaments.runtime.long_work import WorkStep, begin
from tournaments.selectors.evidence import carried_evidence, photo_evidence
from tournaments.selectors.setup.rule_book import word_list_digest
from tournaments.selectors.state import State
from tournaments.transfer.tournament_file import log_values
from tournaments.transfer.tournament_file.tables import (
    FORMAT,
    MOST_BYTES,
    TABLES,
    TOURNAMENT,
    VERSION,
    FileContents,
    FileRow,
    licence_check,
)


def file_of(tournament: Tournament, *, with_contacts: bool = False) -> bytes:
    begin(WorkStep.WRITING)
    with snapshot():
        contents = contents_of(tournament, with_contacts=with_contacts)
    head = {"format": FORMAT, "version": VERSION, "with_contacts": with_contacts}
    parts = [
        f'"{name}":{_json(value)}' for name, value in (head | {"tournament": contents.tournament}).items()
    ]
    parts += [f'"{name}":[\n' + ",\n".join(map(_json, rows)) + "]" for name, rows in contents.rows.items()]
    data = ("{" + ",\n".join(parts) + "}\n").encode()
    if len(data) > MOST_BYTES or any(len(rows) > TABLES[name].most for name, rows in contents.rows.items()):
        raise Refusal(RefusalCode.LIMIT, _("This tournament is too large for one file. Use a backup."))
    return data


def contents_of(tournament: Tournament, *, with_contacts: bool) -> FileContents:
    """Gather a tournament's rows. They are numbered from 1, so the contents are the same in any database."""
    tournament = Tournament.objects.select_related("festival").get(pk=tournament.pk)
    stored, state = _stored_rows(tournament, with_contacts), State(tournament)
    doubts = carried_evidence.doubts_to_carry(state)
    for game in stored["games"]:
        game.doubt_elsewhere = doubts.get(game.pk)
    ids = {name: {row.pk: place for place, row in enumerate(rows, 1)} for name, rows in stored.items()}
    ids["entrants"] = {entrant.pk: entrant.number for entrant in stored["entrants"]}
    announced = {announcement.text for announcement in stored["announcements"]}

    def written(name: str, row: Any) -> FileRow:
        table = TABLES[name]
        links = {link: ids[to].get(getattr(row, f"{link}_id")) for link, to in table.all_links.items()}
        values = {
            column: getattr(row, table.field_of(column))
            for column in (*table.fields(with_contacts), *table.extras)
        }
        if name == "log":
            logged = row.values if with_contacts else log_values.public_part(row.code, row.values, announced)
            values["values"] = log_values.relinked(logged, ids)
        values |= dict.fromkeys(() if with_contacts else table.blank_without_contacts.split(), "")
        return {"id": ids[name][row.pk], **links, **values}

    own = {field: getattr(tournament, field) for field in TOURNAMENT.fields(with_contacts)} | {
        "photos_elsewhere": tournament.photos_elsewhere + photo_evidence.count_without_a_game(state),
        "currency": tournament.festival.currency,
        "is_listed": tournament.festival.listed,
        "is_rehearsal": tournament.festival.is_rehearsal,
        "has_word_list": bool(tournament.word_list_id or tournament.missing_word_list),
        "word_list_digest": word_list_digest(tournament),
        "word_list_replaces": tournament.word_list_replaces,
    }
    rows = {name: [written(name, row) for row in stored[name]] for name in TABLES}
    return FileContents(with_contacts, own, rows)


def _stored_rows(tournament: Tournament, with_contacts: bool) -> dict[str, list[Any]]:
    """Each table's rows, with its extra columns as attributes."""
    results = Result.objects.filter(pairing__round__tournament=tournament)
    submissions = Submission.objects.filter(pairing__round__tournament=tournament)
    sheets = Scoresheet.objects.filter(
        Q(pk__in=results.values("sheet")) | Q(pk__in=submissions.values("sheet"))
    )
    rows = {
        "entrants": tournament.entrants.all(),
        "members": Member.objects.filter(entrant__tournament=tournament),
        "sit_outs": SitOut.objects.filter(entrant__tournament=tournament),
        "avoided_pairs": AvoidedPair.objects.filter(entrant__tournament=tournament),
        "rounds": tournament.rounds.all(),
        "games": Pairing.objects.filter(round__tournament=tournament),
        "sheets": sheets,
        "rulings": Ruling.objects.filter(sheet__in=sheets),
        "results": results,
        "submissions": submissions,
        "prizes": tournament.prizes.all(),
        "categories": tournament.categories.all(),
        "start_times": tournament.start_times.all(),
        "announcements": Announcement.objects.filter(tournament=tournament),
        "logo": Logo.objects.filter(tournament=tournament),
        "log": tournament.log.filter(is_overwritten=False).select_related("user"),
    }
    stored: dict[str, list[Any]] = {
        name: list(some.order_by("number" if name in ("entrants", "rounds") else "pk"))
        for name, some in rows.items()
    }
    stored["log"] = [entry for entry in stored["log"] if log_values.travels(entry.code, with_contacts)]
    for entry in stored["log"]:
        entry.author_name = entry.user.username if entry.user else entry.author_name
    seats = Seat.objects.filter(round__tournament=tournament).values_list("pairing", "position", "entrant")
    seated = {(game, position): entrant for game, position, entrant in seats}
    for game in stored["games"]:
        game.first_id, game.second_id = (seated.get((game.pk, seat)) for seat in (Seat.FIRST, Seat.SECOND))
    for sheet in stored["sheets"]:
        findings = sheet.report.findings if sheet.stored_report.get("findings") else ()
        # Hints are near words, which would come from the uploaded list.
        sheet.queries = [without_hints(one).to_json() for one in findings if not one.is_error]
    logged = (person for entry in stored["log"] for person in people_in(entry.values))
    return stored | {"people": _people(tournament, stored["members"], logged)}


def _people(tournament: Tournament, members: list[Member], logged: Iterable[int | None]) -> list[Any]:
    """List the people who play, with the club that they play for, then those whom only the log names."""
    clubs = {member.person_id: member.club for member in members}
    wanted = [pk for pk in dict.fromkeys([*clubs, *logged]) if pk]
    people: dict[int, Any] = Person.objects.filter(organisation=tournament.festival.organisation_id).in_bulk(
        wanted
    )
    for person in people.values():
        person.club = clubs.get(person.pk) or person.club
        person.licence_check = licence_check(tournament.uid, person.licence)
    return [people[pk] for pk in wanted if pk in people]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=_as_text)


def _as_text(value: object) -> str:
    """Encode a value that JSON lacks. Django's encoder would drop the microseconds that identify
    log entries.
    """
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, timedelta):
        return str(DjangoJSONEncoder().default(value))
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)
