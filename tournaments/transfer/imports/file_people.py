"""Finds or creates a person here for each person of a .jarnac file, and reports every difference."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.identity import Profile, Sameness, compare
from tournaments.identity.entries import NewPlayer, Takes
from tournaments.identity.likeness import Likeness, likeness
from tournaments.identity.names import PersonName, split_name
from tournaments.identity.scrubbing import ERASED
from tournaments.models import Member, Person, Tournament
from tournaments.models.log_events import LogEvent, people_in
from tournaments.selectors.entrants.entries import PRIVATE_DETAILS
from tournaments.selectors.people.known import KnownPeople, profile_of
from tournaments.services.people import details, licences
from tournaments.services.people.directory import absorb
from tournaments.services.people.privacy import erase_again
from tournaments.services.people.questions import Answers, PersonQuestion
from tournaments.services.writing import Change
from tournaments.transfer.imports import file_marks
from tournaments.transfer.imports.file_history import FileHistory
from tournaments.transfer.imports.file_matching import FiledPlayer, FileMatcher, typed_in
from tournaments.transfer.tournament_file.tables import TABLES, FileContents, FileRow
from tournaments.wording.match_words import both_versions

IDENTIFYING = {"name", "club", "licence_check", "birth_year"}


class FilePeople:
    """Finds or makes each person of a file, before the members are replaced. `by_id` is by the file's ids.

    A member keeps the person that an earlier file or a correction here gave them, until a file changes who
    they are.
    """

    def __init__(
        self,
        change: Change,
        tournament: Tournament,
        contents: FileContents,
        history: FileHistory,
        answers: Answers,
    ) -> None:
        self._change, self._tournament, self._contents, self._history = change, tournament, contents, history
        self._rows = {row["id"]: row for row in contents.rows["people"]}
        self._known = KnownPeople(change.actor.people_known_to(tournament.festival), tournament.festival_id)
        self._matcher = FileMatcher(self._known, tournament)
        self._members = list(
            Member.objects.filter(entrant__tournament=tournament).select_related("person", "entrant")
        )
        self._earlier = {uid: one for one in self._members for uid in one.filed.get("uid", ())}
        self._earlier |= {one.uid: one for one in self._members}
        self._taken: set[int] = set()
        self._differences: dict[int, details.Differences] = {}
        self._spellings: dict[int, Person] = {}
        self._told_apart: list[tuple[Person, Collection[int]]] = []
        self.by_id: dict[int, Person] = {}
        self.newcomers: list[Person] = []
        self.questions: list[PersonQuestion] = []
        self.warnings: list[str] = []
        # Whether a person, or the person of an entry, is no longer as before.
        self.has_news = False
        logged = self._logged_people()
        self._players = self._filed_players(logged)
        self._matcher.match([*self._players.values()])
        # Those who stay come first, so that no answer takes their person from them.
        in_turn = sorted(self._players.values(), key=lambda one: not one.person)
        settled = {one.row["id"]: (one, *self._settle(one, answers)) for one in in_turn}
        self._held = licences.held_by_others(
            self._known, {id_: self._grant(*each) for id_, each in settled.items()}
        )
        for each in settled.values():
            self._apply(*each)
        Person.objects.bulk_create(self.newcomers)
        self._taken |= {person.pk for person in self.newcomers}
        for person, others in self._told_apart:
            person.different_from.add(*others)
        self._tell_moves()
        self._merge_the_mended()
        for id_, row in self._rows.items():
            if id_ not in self.by_id:
                self.by_id[id_] = logged.get(id_) or self._only_in_the_log(row)
            if row["is_unlisted"] and not self.by_id[id_].is_unlisted:
                self._write(self.by_id[id_], {"is_unlisted": True})
        tournament.festival.people.add(*(one for one in self.by_id.values() if not one.merged_into_id))

    @property
    def matched(self) -> list[Person]:
        return list({self.by_id[id_] for id_ in self._players} - {*self.newcomers})

    @property
    def asked_about(self) -> set[Person]:
        """The people whom a question is about. A preview lists them neither as new nor as known."""
        return {self.by_id[int(question.key)] for question in self.questions}

    @property
    def dropped(self) -> QuerySet[Member]:
        """The members whom the file lacks, or whose places it gives to someone else."""
        rows = filter(self._keeps_its_person, self._contents.rows["members"])
        staying, slips = {self._earlier.get(row["uid"]) for row in rows}, {*self._spellings.values()}
        dropped = [one.pk for one in self._members if one not in staying and one.person not in slips]
        return Member.objects.filter(pk__in=dropped)

    @cached_property
    def put_in_here(self) -> set[Member]:
        """The members who were put in here in place of someone whom the file still has. They stay."""
        return {
            was
            for row in self._contents.rows["members"]
            if (was := self._earlier.get(row["uid"])) and was.uid != row["uid"]
            if was.person == self.by_id[row["person"]]
        }

    def seat(self, member: Member, row: FileRow) -> None:
        """Give a member, built from this row of the file, what only this installation knows of it."""
        id_, was = row["person"], self._earlier.get(row["uid"])
        if was and self._keeps_its_person(row):
            member.person_id, member.merged_from_id = was.person_id, was.merged_from_id
            member.differences, member.predates_a_renaming = was.differences, was.predates_a_renaming
        if was and was in self.put_in_here:
            for name in ("uid", "club", "category", "rating", "rating_source"):
                setattr(member, name, getattr(was, name))
        member.differences = details.with_correction(member.differences, self._differences.get(id_, {}))
        if not self.by_id[id_].is_anonymous:
            member.filed = file_marks.with_row(was.filed if was else {}, self._rows[id_])
        if spelling := self._spellings.get(id_):
            member.merged_from = member.merged_from or spelling
            member.add_spellings([spelling.pk])

    def erase_the_anonymised(self) -> None:
        """Erase again, from the rows just written, the people who were anonymised here."""
        profiles: dict[Person, set[Profile]] = defaultdict(set)
        renamings = _renamings_in(self._contents.rows["log"])
        for id_, person in self.by_id.items():
            if person.is_anonymous and not self._rows[id_]["is_anonymous"]:
                former = {split_name(name) for both in renamings[id_] for name in both if name != ERASED}
                filed = profile_of(typed_in(self._rows[id_]))
                profiles[person.merged_into or person] |= {filed, *map(Profile, former)}
        for person, theirs in profiles.items():
            erase_again(self._change, self._tournament.festival, person, theirs)

    def _keeps_its_person(self, row: FileRow) -> bool:
        return self.by_id[row["person"]] == self._players[row["person"]].current

    def _logged_people(self) -> dict[int, Person]:
        """Match the file's people with those here whom the same log entries name.

        Return them by the file's ids.
        """
        logged: dict[int | None, int] = {}
        for row, entry in self._history.shared:
            pairs = zip(people_in(row["values"]), people_in(entry.values), strict=False)
            logged |= {id_: pk for id_, pk in pairs if pk}
        people = self._tournament.festival.organisation.people.select_related("merged_into")
        found = people.in_bulk(logged.values())
        return {id_: found[pk] for id_, pk in logged.items() if id_ and pk in found}

    def _filed_players(self, logged: Mapping[int, Person]) -> dict[int, FiledPlayer]:
        rows = self._contents.rows["members"]
        here = {row["person"]: self._earlier[row["uid"]] for row in rows if row["uid"] in self._earlier}
        seated = {member.person_id for member in here.values()}
        renamed_there = _renamings_in(self._history.new)
        log = self._tournament.log.filter(code=LogEvent.ENTRANT_EDITED).values("code", "values")
        renamed_here = _renamings_in(log)
        players = {}
        for id_ in dict.fromkeys(row["person"] for row in rows):
            row, member = self._rows[id_], here.get(id_)
            current, marks = (member.person, member.filed) if member else (None, {})
            if not member and (person := logged.get(id_)):
                person = person.merged_into or person
                current = person if person.is_anonymous or person.pk not in seated else None
                seated.add(person.pk)
            players[id_] = player = FiledPlayer(row, current, file_marks.unseen(marks, row))
            if not current or current.is_anonymous or row["is_anonymous"]:
                continue
            if renamings := renamed_there[id_]:
                player.unseen.add("name")
                names = split_name(renamings[0][0]), player.typed.parts
                player.is_mended = likeness(*names) in (Likeness.SAME, Likeness.MISSPELT)
            elif any(old == row["name"] for old, _new in renamed_here[current.pk]):
                # The file is from before a correction that is here.
                player.unseen.discard("name")
            player.is_changed = bool(renamings or player.unseen & IDENTIFYING & marks.keys())
            # Another club or licence does not bring back someone who was replaced here.
            if player.is_changed and "name" not in player.unseen:
                player.is_changed = self._matcher.nearest(row, current).has_near_names
        return players

    def _settle(self, player: FiledPlayer, answers: Answers) -> tuple[Person | None, NewPlayer]:
        """Give the known person whom a player is, if any, and the player with the answer about them."""
        row, person, typed = player.row, player.person, player.typed
        if question := player.question:
            question = replace(question, key=str(row["id"]))
            answer = answers.to(question.key, question.options, question.likelier)
            # The answer is about to be applied to the person, whom the question must show as they were.
            self.questions.append(replace(question, given_answer=answer, found=deepcopy(question.found)))
            typed = question.answered(answer)
            self.has_news |= bool(answer)
            if typed.person_id:
                person = self._known.picked(typed.person_id) or person
            elif person and person.pk in typed.differs_from:
                person = None
            if not answer:
                self.warnings.append(question.unanswered)
        if person and person.pk in self._taken and not person.is_anonymous:
            person = None
        if person:
            self._taken.add(person.pk)
        return person, typed

    def _grant(self, player: FiledPlayer, person: Person | None, typed: NewPlayer) -> licences.Grant:
        if not person:
            return licences.Grant(typed)
        is_named = not (person.is_anonymous or player.row["is_anonymous"])
        is_written = is_named and any("licence" in news for news in self._news(player, person, typed))
        if not is_written or self._change.why_untouchable(person):
            typed = replace(typed, licence="")
        stray = [player.current.pk] if player.current and player.corrects_current else []
        return licences.Grant(typed, [person.pk, *stray], person.licence)

    def _apply(self, player: FiledPlayer, person: Person | None, typed: NewPlayer) -> None:
        row = player.row
        if held := self._held.get(row["id"]):
            self.warnings.append(held.remark)
        if person:
            self._update(player, person, typed)
        else:
            self.newcomers.append(person := self._unsaved_person(row))
            if held:
                person.licence = ""
        if typed.differs_from:
            self._told_apart.append((person, typed.differs_from))
        self.by_id[row["id"]] = person

    def _update(self, player: FiledPlayer, person: Person, typed: NewPlayer) -> None:
        """Update a person with the file's details that were agreed to or contradict nothing.

        Warn of the rest.
        """
        if person.is_anonymous:
            return
        if player.row["is_anonymous"]:
            sentence = _("%(known)s was anonymised where the file comes from, and is not here.")
            self.warnings.append(sentence % {"known": person.name})
            return
        given, known = profile_of(typed), profile_of(person)
        asked = _asked_about(player, person)
        replaced, unasked = self._news(player, person, typed)
        if (replaced or unasked) and (reason := self._change.why_untouchable(person)):
            self.warnings.append(_("Known details were left as they are. %(reason)s") % {"reason": reason})
            return
        told = {*asked}
        if player.row["id"] in self._held:
            told.add("licence")
            replaced.pop("licence", None)
            unasked.pop("licence", None)
        details.update_person(self._change, person, replaced)
        self._write(person, unasked)
        now, id_ = profile_of(person), player.row["id"]
        if typed.takes and {*asked} - {*replaced}:
            self._spellings[id_] = details.remember_spelling(person, given)
        elif player.spelling and player.spelling.merged_into_id == person.pk and not player.current:
            self._spellings[id_] = player.spelling
        if "name" in replaced:
            details.remember_spelling(person, Profile(known.name, known.club))
        written = {*replaced, *unasked}
        parted_with = compare(given, known).differing if person != player.current else ()
        shared: details.Differences = {}
        if not player.current:
            details.confirm(person, given, known, spellings := self._known.spellings(person))
            shared = details.shared(given, known, spellings)
        self._differences[id_] = shared | details.differences(given, known, {*written, *parted_with})
        if unasked:
            sentence = _("%(known)s takes from the file: %(versions)s.")
            versions = " ; ".join(both_versions(known, given, unasked))
            self.warnings.append(sentence % {"known": known.name, "versions": versions})
        lacking = (name for name in PRIVATE_DETAILS if getattr(given, name) and not getattr(now, name))
        if left := [name for name in (*compare(given, now).differing, *lacking) if name not in told]:
            sentence = _("%(name)s, in the file, stays %(known)s, as known here. Not applied: %(versions)s.")
            versions = " ; ".join(both_versions(now, given, left))
            self.warnings.append(sentence % {"name": given.name, "known": person, "versions": versions})

    def _news(
        self, player: FiledPlayer, person: Person, typed: NewPlayer
    ) -> tuple[dict[str, object], dict[str, object]]:
        """Give the details of a person that an answer replaces, and those that need no question."""
        asked, given = _asked_about(player, person), profile_of(typed)
        taken = details.TAKEN.get(typed.takes, ())
        replaced = {name: getattr(given, name) for name in asked if name in taken}
        is_left_alone = asked and typed.takes == Takes.NOTHING
        return replaced, {} if is_left_alone else self._unasked_news(player, person, typed)

    def _unasked_news(self, player: FiledPlayer, person: Person, typed: NewPlayer) -> dict[str, object]:
        """Return what the file may change of a person without a question.

        That is the details and accents that the person lacks, and the name of someone whom only this file
        knows.
        """
        spellings = () if typed.takes else self._known.spellings(person)
        news = details.additions(profile_of(typed), profile_of(person), spellings)
        news.pop("club", None)
        if person != player.current:
            return news
        if player.corrects_current and typed.parts != person.parts:
            news["name"] = typed.parts
        if not (news := {name: value for name, value in news.items() if name in player.unseen}):
            return news
        if self._matcher.is_known_elsewhere(person):
            is_theirs = bool(typed.takes) or self._matcher.surely(player.row) == person
        else:
            is_theirs = self._matcher.nearest(player.row, person).verdict != Sameness.DIFFERENT
        return news if is_theirs or player.corrects_current else {}

    def _write(self, person: Person, news: Mapping[str, object]) -> None:
        """Save new details on a person, with no line in the log, since the file brings its own."""
        for name, value in news.items():
            if isinstance(value, PersonName):
                person.call(value)
                person.memberships.update(predates_a_renaming=True)
            else:
                setattr(person, name, value)
        if news:
            person.save()
            self._change.renames(person)
            self.has_news = True

    def _tell_moves(self) -> None:
        by_seat = {(one.entrant.number, one.place, one.first_round): one for one in self._members}
        sentence = _("The entry of %(old)s goes to %(new)s, with its results.")
        for row in self._contents.rows["members"]:
            was = self._earlier.get(row["uid"]) or by_seat.get(
                (row["entrant"], row["place"], row["first_round"])
            )
            person = self.by_id[row["person"]]
            if was and was.person != person and not (was.person.is_anonymous and person.is_anonymous):
                self.warnings.append(sentence % {"old": was.person, "new": person})
                self._change.renames(was.person)
                self._change.renames(person)
                self.has_news = True

    def _merge_the_mended(self) -> None:
        """Merge each person whom a misspelling created, now corrected, into the person who was meant."""
        for id_, player in self._players.items():
            stray, person = player.current, self.by_id[id_]
            if not (stray and player.corrects_current) or stray.pk in self._taken:
                continue
            is_apart = stray.different_from.filter(pk=person.pk).exists()
            if self._matcher.nearest(player.row, stray).is_a_correction and not is_apart:
                absorb(self._change, person, stray)
                self._spellings[id_] = stray

    def _only_in_the_log(self, row: FileRow) -> Person:
        if kept := self.by_id.get(row["merged_into"]):
            # As a double, this spelling goes if the person is anonymised.
            return kept if kept.is_anonymous else self._new_person(row, kept.merged_into_id or kept.pk)
        found = None if row["is_anonymous"] else self._matcher.surely(row, self._taken)
        person = found or self._new_person(row)
        self._taken.add(person.pk)
        return person

    def _new_person(self, row: FileRow, merged_into: int | None = None) -> Person:
        (person := self._unsaved_person(row, merged_into)).save()
        return person

    def _unsaved_person(self, row: FileRow, merged_into: int | None = None) -> Person:
        own = {name: row[name] for name in TABLES["people"].fields(self._contents.with_contacts)}
        return Person(
            organisation_id=self._tournament.festival.organisation_id, merged_into_id=merged_into, **own
        )


def _asked_about(player: FiledPlayer, person: Person) -> Sequence[str]:
    return player.question.clashes if player.question and player.question.found.person == person else ()


def _renamings_in(log: Iterable[Mapping[str, Any]]) -> dict[int, list[list[str]]]:
    """List the renamings in a log, as [old name, new name], by person."""
    renamings = defaultdict(list)
    for values in (row["values"] for row in log if row["code"] == LogEvent.ENTRANT_EDITED):
        for person in values["players"] if "name" in values["changes"] else ():
            renamings[person].append(values["changes"]["name"])
    return renamings
