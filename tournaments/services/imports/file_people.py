"""Who the people of a tournament's file are here."""

from collections import defaultdict
from functools import cached_property

from django.utils.translation import gettext as _

from tournaments.log_events import LogEvent
from tournaments.models import Member, Person, Tournament
from tournaments.names import PersonName, name_key, split_name
from tournaments.scrubbing import ERASED
from tournaments.selectors.entries import PRIVATE_DETAILS
from tournaments.selectors.people import KnownPeople
from tournaments.services.imports.file_history import FileHistory
from tournaments.services.people.privacy import erase_again
from tournaments.services.writing import Change
from tournaments.spreadsheets.records import NewPlayer
from tournaments.tournament_file import log_values
from tournaments.tournament_file.tables import TABLES, FileContents, FileRow, licence_check


class FilePeople:
    """Finds or makes each person, before the tournament's members are replaced. `by_id` is by the file's ids.

    Someone is first looked for where an earlier file left them: in their member, or else in the log.
    """

    def __init__(
        self, change: Change, tournament: Tournament, contents: FileContents, history: FileHistory
    ) -> None:
        self._change, self._tournament, self._contents, self._history = change, tournament, contents, history
        self._rows = {row["id"]: row for row in contents.rows["people"]}
        self._playing = dict.fromkeys(member["person"] for member in contents.rows["members"])
        self._taken: set[int] = set()
        self.by_id: dict[int, Person] = {}
        self.newcomers: list[Person] = []
        self._doubts: list[tuple[Person, Person]] = []
        self._find_again()
        for id_ in dict.fromkeys([*self._playing, *self._rows]):
            if id_ not in self.by_id:
                self.by_id[id_] = self._recognised_or_new(self._rows[id_])
                self._taken.add(self.by_id[id_].pk)
        tournament.festival.people.add(*(one for one in self.by_id.values() if not one.merged_into_id))
        self._take_news()

    @property
    def matched(self) -> list[Person]:
        return list({self.by_id[id_] for id_ in self._playing} - {*self.newcomers})

    def warnings(self) -> list[str]:
        doubt = _("%(name)s counts as a new person, but may be %(known)s. If so, merge them under People.")
        told = [doubt % {"name": new, "known": known} for new, known in self._doubts]
        for id_ in self._playing:
            row, person = self._rows[id_], self.by_id[id_]
            if person.is_anonymous or name_key(row["name"]) == name_key(person.name):
                continue
            if row["is_anonymous"]:
                sentence = _("%(known)s was anonymised where the file comes from, and is not here.")
            else:
                sentence = _("%(name)s, in the file, keeps the name known here: %(known)s.")
            told.append(sentence % {"name": row["name"], "known": person.name})
        return told

    def erase_the_anonymised(self) -> None:
        """Erase, from the rows just written, every name that the file has for them."""
        names: dict[Person, set[PersonName]] = defaultdict(set)
        for id_, person in self.by_id.items():
            if person.is_anonymous and not self._rows[id_]["is_anonymous"]:
                former = {
                    split_name(name) for both in self._renamings[id_] for name in both if name != ERASED
                }
                names[person.merged_into or person] |= {_parts(self._rows[id_]), *former}
        for person, theirs in names.items():
            erase_again(self._change, self._tournament.festival, person, theirs)

    def _find_again(self) -> None:
        members = Member.objects.filter(entrant__tournament=self._tournament).select_related("person")
        here = {member.uid: member.person for member in members}
        for member in self._contents.rows["members"]:
            if person := here.get(member["uid"]):
                self.by_id[member["person"]] = person
                self._taken.add(person.pk)
        logged: dict[int | None, int] = {}
        for row, entry in self._history.shared:
            pairs = zip(log_values.people_in(row["values"]), log_values.people_in(entry.values), strict=False)
            logged |= {id_: pk for id_, pk in pairs if pk}
        people = self._tournament.festival.organisation.people.select_related("merged_into")
        found = people.in_bulk(logged.values())
        for id_ in self._rows:
            if id_ in self.by_id or not (person := found.get(logged.get(id_, 0))):
                continue
            if id_ in self._playing:
                person = person.merged_into or person
                if person.pk in self._taken and not person.is_anonymous:
                    continue
                self._taken.add(person.pk)
            self.by_id[id_] = person

    def _recognised_or_new(self, row: FileRow) -> Person:
        is_playing = row["id"] in self._playing
        kept = None if is_playing else self.by_id.get(row["merged_into"])
        found = None if kept or row["is_anonymous"] else self._known.recognise(self._typed(row), self._taken)
        if found and found.is_sure:
            return found.person
        details = {name: row[name] for name in TABLES["people"].fields(self._contents.with_contacts)}
        person = Person(organisation_id=self._tournament.festival.organisation_id, **details)
        if kept:
            # As a double, this spelling goes if the person is anonymised.
            if kept.is_anonymous:
                return kept
            person.merged_into_id = kept.merged_into_id or kept.pk
        person.save()
        if is_playing:
            self.newcomers.append(person)
            self._doubts += [(person, found.person)] if found else []
        return person

    def _typed(self, row: FileRow) -> NewPlayer:
        details = {name: row[name] for name in PRIVATE_DETAILS if name in row}
        if not details.get("licence") and (check := row["licence_check"]):
            holders = (one for one in self._by_licence_check[check] if _share_a_word(one.name, row["name"]))
            # A licence that nobody holds still tells this person from a namesake who has one.
            details["licence"] = next((one.licence for one in holders), f"unknown {check}")
        return NewPlayer(str(_parts(row)), row["club"], surname=row["surname"], **details)

    def _take_news(self) -> None:
        """Only someone whom this tournament alone knows takes its corrected spelling, or missing details."""
        elsewhere = Member.objects.filter(person__organisation=self._tournament.festival.organisation_id)
        shared = set(elsewhere.exclude(entrant__tournament=self._tournament).values_list("person", flat=True))
        own = (
            set(elsewhere.filter(entrant__tournament=self._tournament).values_list("person", flat=True))
            - shared
        )
        renamed = _renamings_in(self._history.new)
        for id_, person in self.by_id.items():
            row, news = self._rows[id_], {}
            if row["is_unlisted"] and not person.is_unlisted:
                news["is_unlisted"] = True
            if person.pk in own and not (person.is_anonymous or row["is_anonymous"]):
                news |= {
                    name: row[name] for name in PRIVATE_DETAILS if row.get(name) and not getattr(person, name)
                }
                if any(old == person.name for old, _new in renamed[id_]):
                    news |= {name: row[name] for name in ("name", "given_name", "surname")}
            if news:
                vars(person).update(news)
                person.save(update_fields=list(news))
                self._change.renames(person)

    @cached_property
    def _renamings(self) -> dict[int, list[list[str]]]:
        return _renamings_in(self._contents.rows["log"])

    @cached_property
    def _known(self) -> KnownPeople:
        return KnownPeople(self._change.actor.people_known_to(self._tournament.festival))

    @cached_property
    def _by_licence_check(self) -> dict[str, list[Person]]:
        holders = defaultdict(list)
        for person in self._known.by_id.values():
            holders[licence_check(self._tournament.uid, person.licence)].append(person)
        return holders


def _share_a_word(one: str, other: str) -> bool:
    return bool({*name_key(one).split()} & {*name_key(other).split()})


def _parts(row: FileRow) -> PersonName:
    return PersonName(row["given_name"], row["surname"])


def _renamings_in(log: list[FileRow]) -> dict[int, list[list[str]]]:
    """By person, each old and new name."""
    renamings = defaultdict(list)
    for values in (row["values"] for row in log if row["code"] == LogEvent.ENTRANT_EDITED):
        for person in values["players"] if "name" in values["changes"] else ():
            renamings[person].append(values["changes"]["name"])
    return renamings
