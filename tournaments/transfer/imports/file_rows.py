"""Giving a tournament the rows of its file, and keeping what only this installation knows of them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from copy import copy
from typing import Any

from django.db.models import F

from games import services as sheets
from games.dated_rows import create_as_dated
from games.models import Ruling, Scoresheet
from tournaments.models import (
    AvoidedPair,
    Entrant,
    Job,
    LogEntry,
    Member,
    Pairing,
    Photo,
    Result,
    Seat,
    SitOut,
    Submission,
    Tournament,
)
from tournaments.services.entrants import fees
from tournaments.services.entrants.applications import follow_players
from tournaments.services.rounds import seating
from tournaments.services.setup import word_lists
from tournaments.transfer.imports.file_history import FileHistory
from tournaments.transfer.imports.file_payments import FilePayments
from tournaments.transfer.imports.file_people import FilePeople
from tournaments.transfer.tournament_file import log_values
from tournaments.transfer.tournament_file.coherence import grouped
from tournaments.transfer.tournament_file.tables import TABLES, TOURNAMENT, FileContents, FileRow

OWN_LISTS = ("prizes", "categories", "start_times", "announcements", "logo")
BATCH = 500


class FileRows:
    """Replaces a tournament's rows with a file's. `_ids` maps the file's ids to this database's, by table."""

    def __init__(
        self,
        tournament: Tournament,
        contents: FileContents,
        history: FileHistory,
        people: FilePeople,
        payments: FilePayments,
    ) -> None:
        self._tournament, self._contents, self._history = tournament, contents, history
        self._people, self._payments = people, payments
        self._ids: dict[str, dict[Any, int]] = defaultdict(dict)
        self._ids["people"] = {id_: person.pk for id_, person in people.by_id.items()}
        self._photographed = list(tournament.photos.exclude(pairing=None).values_list("pk", "pairing"))
        results = Result.objects.filter(pairing__round__tournament=tournament)
        rulings = Ruling.objects.filter(sheet__in=results.values("sheet"))
        submissions = Submission.objects.filter(pairing__round__tournament=tournament)
        # A file without contacts has these blank. Each is known by its row's time.
        self._private_texts = {
            "rulings": dict(rulings.values_list("created_at", "reason")),
            "submissions": dict(submissions.values_list("created_at", "objection")),
        }

    def replace_all(self, judged: Mapping[int, Scoresheet]) -> None:
        tournament = self._tournament
        games, versions = self._games_by_seats(), dict(tournament.rounds.values_list("number", "version"))
        seating.delete_pairings(Pairing.objects.filter(round__tournament=tournament))
        tournament.rounds.all().delete()
        tournament.jobs.filter(state__in=(Job.State.DONE, Job.State.FAILED)).delete()
        for name in OWN_LISTS:
            TABLES[name].model._default_manager.filter(tournament=tournament).delete()
        self._replace_settings()
        self._replace_entrants()
        rounds = self._built("rounds")
        for round_ in rounds:
            # A page that was drawn before the update must not be able to write.
            round_.version = versions.get(round_.number, -1) + 1
        self._insert("rounds", rounds)
        self._insert_games(games)
        sheets.save_sheets((copies := {id_: copy(sheet) for id_, sheet in judged.items()}).values())
        self._ids["sheets"] = {id_: sheet.pk for id_, sheet in copies.items()}
        sheets.save_rulings_as_dated(self._built("rulings"))
        for name in ("sit_outs", "avoided_pairs", "results", "submissions", *OWN_LISTS):
            self._insert(name, self._built(name))
        self._extend_log()
        fees.note_fees(tournament)

    def _replace_settings(self) -> None:
        tournament, own = self._tournament, self._contents.tournament
        numbers = {row["number"] for row in self._contents.rows["entrants"]}
        gone = set(tournament.entrants.values_list("number", flat=True)) - numbers
        settings = {name: own[name] for name in TOURNAMENT.public.split() if name != "slug"}
        settings["retired_number"] = max(own["retired_number"], tournament.retired_number, *gone)
        Tournament.objects.filter(pk=tournament.pk).update(**settings)
        tournament.refresh_from_db()
        if own["has_word_list"]:
            word_lists.expect_list(tournament, own["word_list_digest"], replaces=own["word_list_replaces"])
        elif tournament.missing_word_list:
            tournament.missing_word_list, tournament.word_list_replaces = "", False
            tournament.save(update_fields=["missing_word_list", "word_list_replaces"])

    def _replace_entrants(self) -> None:
        """Replace the entrants and their members.

        An entrant keeps its row, to which a sign-up may point, and the private details that the file lacks.
        """
        members = Member.objects.filter(entrant__tournament=self._tournament)
        earlier = {member.uid: member for member in members.select_related("entrant")}
        here, theirs = self._entrants_that_stay(earlier), self._built("entrants")
        members.delete()
        for model in (SitOut, AvoidedPair):
            model.objects.filter(entrant__tournament=self._tournament).delete()
        self._tournament.entrants.exclude(number__in=here).delete()
        for entrant in theirs:
            if old := here.get(entrant.number):
                entrant.pk, entrant.note = old.pk, entrant.note or old.note
                entrant.fee = old.fee if entrant.fee is None else entrant.fee
                self._payments.choose(old, entrant)
                entrant.is_note_from_a_list = old.is_note_from_a_list and entrant.note == old.note
        columns = (field.name for field in Entrant._meta.fields if not field.primary_key)
        _save_again([entrant for entrant in theirs if entrant.pk], *columns)
        Entrant.objects.bulk_create([entrant for entrant in theirs if not entrant.pk], BATCH)
        self._ids["entrants"] = {entrant.number: entrant.pk for entrant in theirs}
        new_members = self._built("members")
        for member, row in zip(new_members, self._contents.rows["members"], strict=True):
            self._people.seat(member, row)
        self._insert("members", new_members)
        before, after = _present_players(earlier.values()), _present_players(new_members)
        for entrant in here.values():
            if before[entrant.pk] != after[entrant.pk]:
                follow_players(entrant, sorted(before[entrant.pk]))

    def _entrants_that_stay(self, earlier: Mapping[str, Member]) -> dict[int, Entrant]:
        """Return, by number, the entrants here that the file also has.

        If both laptops have made changes, each may have given a number to someone else, so a member must
        match too.
        """
        here = {member.entrant.number: member.entrant for member in earlier.values()}
        return {
            number: here[number]
            for number, members in grouped(self._contents.rows["members"], "entrant").items()
            if number in here and (not self._history.lost or any(one["uid"] in earlier for one in members))
        }

    def _games_by_seats(self) -> dict[tuple[int, frozenset[int]], Pairing]:
        seats: dict[int, list[int]] = defaultdict(list)
        seated = Seat.objects.filter(round__tournament=self._tournament)
        for game_id, entrant in seated.values_list("pairing", "entrant"):
            seats[game_id].append(entrant)
        games = Pairing.objects.filter(round__tournament=self._tournament).annotate(number=F("round__number"))
        return {
            (game.number, frozenset(seats[game.pk])): game
            for game in games.only("version", "typed_code", "link_code")
        }

    def _insert_games(self, earlier: Mapping[tuple[int, frozenset[int]], Pairing]) -> None:
        """Insert the file's games.

        One that was here keeps its id, and the codes printed on its scoresheet.
        """
        rows, games = self._contents.rows["games"], self._built("games")
        numbers = {row["id"]: row["number"] for row in self._contents.rows["rounds"]}
        seated = [
            [self._ids["entrants"][row[seat]] for seat in ("first", "second") if row[seat]] for row in rows
        ]
        for row, game, entrants in zip(rows, games, seated, strict=True):
            if old := earlier.get((numbers[row["round"]], frozenset(entrants))):
                game.pk, game.version = old.pk, old.version + 1
                game.typed_code, game.link_code = old.typed_code, old.link_code
        self._insert("games", games)
        seats = (
            Seat(pairing=game, round_id=game.round_id, entrant_id=entrant, position=position)
            for game, entrants in zip(games, seated, strict=True)
            for position, entrant in enumerate(entrants, Seat.FIRST)
        )
        Seat.objects.bulk_create(seats, BATCH)
        kept = {game.pk for game in games}
        photos = [Photo(pk=pk, pairing_id=game_id) for pk, game_id in self._photographed if game_id in kept]
        Photo.objects.bulk_update(photos, ["pairing"], BATCH)

    def _extend_log(self) -> None:
        """Add the file's new log entries.

        An entry that is already here keeps its words, as a name may be erased.
        """
        edited = []
        for row, entry in self._history.shared:
            theirs = log_values.relinked(row["values"], self._ids)
            values = entry.values | {name: theirs[name] for name in log_values.LINKS if theirs.get(name)}
            reason = entry.reason or row["reason"]
            if entry.is_overwritten or (values, reason) != (entry.values, entry.reason):
                edited.append(copy(entry))
                edited[-1].values, edited[-1].reason, edited[-1].is_overwritten = values, reason, False
        _save_again(edited, "values", "reason", "is_overwritten")
        LogEntry.objects.filter(pk__in=[entry.pk for entry in self._history.lost]).update(is_overwritten=True)
        new = (row | {"values": log_values.relinked(row["values"], self._ids)} for row in self._history.new)
        create_as_dated([self._one("log", row) for row in new])

    def _built(self, name: str) -> list[Any]:
        return [self._one(name, row) for row in self._contents.rows[name]]

    def _one(self, name: str, row: FileRow) -> Any:
        table = TABLES[name]
        values = {
            table.field_of(column): row[column] for column in table.fields(self._contents.with_contacts)
        }
        for field in table.blank_without_contacts.split() if name in self._private_texts else ():
            values[field] = values[field] or self._private_texts[name].get(row["created_at"], "")
        links = {link: self._ids[target].get(row[link]) for link, target in table.all_links.items()}
        links |= {"tournament": self._tournament.pk, "festival": self._tournament.festival_id}
        return table.model(
            **values, **{f"{to}_id": pk for to, pk in links.items() if hasattr(table.model, to)}
        )

    def _insert(self, name: str, built: list[Any]) -> None:
        if "created_at" in TABLES[name].public:
            create_as_dated(built)
        else:
            TABLES[name].model._default_manager.bulk_create(built, BATCH)
        self._ids[name] = {
            row["id"]: one.pk for row, one in zip(self._contents.rows[name], built, strict=True)
        }


def _present_players(members: Iterable[Member]) -> dict[int, set[int]]:
    """By entrant, the ids of the people who play for it now."""
    players = defaultdict(set)
    for member in members:
        if member.last_round is None:
            players[member.entrant_id].add(member.person_id)
    return players


def _save_again(rows: list[Any], *fields: str) -> None:
    """Write these fields of rows that exist. It is many times quicker than `bulk_update`."""
    if rows:
        type(rows[0]).objects.bulk_create(
            rows, BATCH, update_conflicts=True, unique_fields=["id"], update_fields=fields
        )
