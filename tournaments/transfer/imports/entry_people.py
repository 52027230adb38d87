"""The people behind an entry list's rows: who else knows them, and what a row may change of them."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from django.utils.translation import gettext as _

from tournaments.identity import Comparison, Profile, Sameness, compare
from tournaments.identity.entries import EntryStatus, NewEntrant, NewPlayer
from tournaments.identity.matcher import Names
from tournaments.identity.names import PersonName
from tournaments.models import Festival, Member, Person, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.selectors.entrants.entries import PRIVATE_DETAILS
from tournaments.selectors.entrants.seeding import listed_ratings
from tournaments.selectors.people.known import KnownPeople, profile_of, spellings_of
from tournaments.services.entrants.corrections import corrected, is_turned_round
from tournaments.services.entrants.doubles import SeatedPlayers
from tournaments.services.entrants.entry_matching import Spellings, is_a_lookalike
from tournaments.services.people import licences
from tournaments.services.people.details import clashing, declined, left_out, moved_club
from tournaments.services.people.questions import AskedPeople, PersonQuestion, put_questions
from tournaments.services.writing import Actor
from tournaments.transfer.imports.entry_lines import (
    GOING,
    LEAVE_OUT,
    NEW_PARTNER,
    SAME_PLAYER,
    ListedEntrant,
    RowFate,
)
from tournaments.wording.match_words import both_versions, other_surname


def known_names(actor: Actor, festival: Festival) -> Iterator[PersonName]:
    """Yield the names of known people, by which a reader tells a surname from a given name.

    The database is not read until the first name is asked for.
    """
    people = actor.people_known_to(festival).filter(merged_into=None)
    yield from (PersonName(*name) for name in people.values_list("given_name", "surname"))


class ListedPeople:
    def __init__(
        self, actor: Actor, tournament: Tournament, entered: Sequence[NewEntrant], rows: Sequence[NewEntrant]
    ) -> None:
        self._tournament, self._entered = tournament, entered
        listed = [one for row in rows for one in row.players]
        self._known = KnownPeople(actor.people_known_to(tournament.festival), tournament.festival_id, listed)
        self._here = Person.objects.filter(memberships__entrant__tournament=tournament)
        self._taken = {one.person_id for entrant in entered for one in entrant.players if one.person_id}
        self.spellings = spellings_of(self._here)
        # What the rows do to the licences of those who are entered, by a row's index and a player's place.
        self._grants: dict[tuple[int, int], licences.Grant] = {}

    def are_two(self, row: NewEntrant, known: NewEntrant) -> bool:
        """Whether a row and an entrant who look alike are two known people."""
        return _are_alone(row, known) and bool(self._someone_else(row.players[0], known.players[0]))

    def gone(self, *, but: Collection[int | None]) -> list[NewEntrant]:
        """List the people who were taken off this list and have not come back, each as an entrant."""
        people = Person.objects.filter(pk__in=self._taken_off - self._taken - {*but}, merged_into=None)
        return [NewEntrant((_as_a_player(one),)) for one in people.filter(is_anonymous=False).order_by("pk")]

    def ask_about_lookalikes(self, lines: Sequence[ListedEntrant]) -> None:
        """Leave undecided the rows that may as well correct a team's player as bring their twin."""
        for line in (one for one in lines if one.entrant.status != EntryStatus.CANCELLED):
            for team in [line.known] if line.known else line.rivals:
                if match := self._lookalike(line.entrant, team):
                    line.alike_in.add(team.number)
                    if line.known and not line.chosen_entrant:
                        line.fate, line.rivals, line.match = RowFate.UNSURE, [team], match

    def align(self, line: ListedEntrant, *, is_previewed: bool) -> None:
        """Tie a row's players to its entrant's people, and drop from the row what must not overwrite them."""
        assert line.known
        players = list(line.entrant.players)
        for place, old, match in _counterparts(line.entrant, line.known, self.spellings):
            new, answer = players[place], line.choice.partition(":")[0] if is_a_lookalike(match) else ""
            if len(line.known.players) > 1 and (partner := self._someone_else(new, old)):
                players[place] = replace(new, person_id=partner.pk)
                continue
            if answer == NEW_PARTNER:
                players[place] = self._told_apart(new, old)
                continue
            if not (match.is_a_correction or answer == SAME_PLAYER or _are_alone(line.entrant, line.known)):
                continue
            is_a_stray = len(line.known.players) == 1 and not self._is_known_elsewhere(old.person_id)
            if is_a_stray and compare(profile_of(new), profile_of(old)).verdict != Sameness.SAME:
                line.person = self._surely(new, self._taken)
            if line.person:
                players[place] = self._as_the_known_person(line, new, old, line.person)
                self._note_grant(line, place, players[place], old)
                continue
            is_protected = self._is_known_elsewhere(old.person_id) and not is_previewed
            spellings = self.spellings.get(old.person_id or 0, ())
            players[place] = _without_overwriting(line, new, old, spellings, is_protected=is_protected)
            if "name" in compare(profile_of(players[place]), profile_of(old)).differing:
                line.renamed_in += self._elsewhere[old.person_id]
            self._note_grant(line, place, players[place], old)
        line.entrant = replace(line.entrant, players=tuple(players))

    def withhold_licences(self, lines: Sequence[ListedEntrant]) -> None:
        """Take from the rows that were aligned the licences that stay someone else's."""
        for (index, place), held in licences.held_by_others(self._known, self._grants).items():
            del self._grants[index, place]
            line, players = lines[index], [*lines[index].entrant.players]
            players[place] = replace(players[place], licence=held.grant.former)
            line.entrant = replace(line.entrant, players=tuple(players))
            line.unapplied.append(held.not_applied)

    def ask_about(self, lines: Sequence[ListedEntrant], answers: Mapping[str, str]) -> list[PersonQuestion]:
        """Find the known people among the new rows, then point out whoever would be entered twice."""
        new = {line.entrant.row or line.index: line for line in lines if line.fate == RowFate.NEW}
        players = {
            (row, place): one for row, line in new.items() for place, one in enumerate(line.entrant.players)
        }
        asked = put_questions(self._known, players, answers, self._taken)
        identified = {}
        for row, line in new.items():
            keys = [(row, place) for place in range(len(line.entrant.players))]
            line.entrant = replace(line.entrant, players=tuple(asked.players[key] for key in keys))
            line.people = [asked.people.get(key) for key in keys]
            line.was_taken_off = len(keys) == 1 and asked.people.get(keys[0]) in self._taken_off
            for typed, pk in zip(line.entrant.players, line.people, strict=True):
                if (person := self._known.by_id.get(pk or 0)) and not typed.takes:
                    line.unapplied += left_out(typed, profile_of(person), self._known.spellings(person))
            known = (replace(asked.players[key], person_id=asked.people.get(key)) for key in keys)
            identified[line.index] = replace(line.entrant, players=tuple(known))
        self._point_out_doubles(lines, identified)
        self._foresee_details(lines, asked)
        return asked.questions

    def _note_grant(self, line: ListedEntrant, place: int, new: NewPlayer, old: NewPlayer) -> None:
        if line.choice != LEAVE_OUT and line.entrant.status != EntryStatus.CANCELLED:
            own = [old.person_id, *([line.person.pk] if line.person else ())]
            former = (line.person and line.person.licence) or old.licence
            self._grants[line.index, place] = licences.Grant(new, own, former)

    def _foresee_details(self, lines: Sequence[ListedEntrant], asked: AskedPeople) -> None:
        """Say which clubs the new rows change and which licences are left out, with the answers shown."""
        shown = {one.key: one.answered(one.answer) for one in asked.questions}
        grants = {}
        for line in (one for one in lines if one.fate == RowFate.NEW):
            for place, (typed, pk) in enumerate(zip(line.entrant.players, line.people, strict=True)):
                answered = shown.get(f"{line.entrant.row or line.index}.{place}")
                person = self._known.by_id.get((answered.person_id if answered else pk) or 0)
                if person:
                    line.effects += moved_club(
                        answered or typed, profile_of(person), self._known.spellings(person)
                    )
                grants[line.index, place] = licences.grant_to(self._known, answered or typed, person)
        for (index, place), held in licences.held_by_others(self._known, self._grants | grants).items():
            if (index, place) in grants:
                lines[index].unapplied.append(held.not_applied)

    def _point_out_doubles(
        self, lines: Sequence[ListedEntrant], identified: Mapping[int, NewEntrant]
    ) -> None:
        touched = {id(line.known) for line in lines if line.fate in (RowFate.CORRECTS, *GOING)}
        field = SeatedPlayers(self._tournament, [one for one in self._entered if id(one) not in touched])
        for line in sorted(lines, key=lambda line: not line.known):
            if line.fate == RowFate.CORRECTS and line.known:
                entrant = corrected(line.known, line.entrant)
            elif line.fate in (RowFate.NEW, RowFate.WAITS):
                entrant = identified.get(line.index, line.entrant)
            else:
                continue
            for double in field.add(entrant):
                is_in_a_team = len(entrant.players) > 1 or len(double.entrant.players) > 1
                are_playing = not (
                    entrant.withdrawn or double.entrant.withdrawn or line.fate == RowFate.WAITS
                )
                if double.is_sure and is_in_a_team and are_playing and not line.choice:
                    line.fate, line.seated_twice = RowFate.TWICE, str(double.player.parts)
                    line.rivals, line.match = [double.entrant], None
                elif not (line.rivals or line.known):
                    line.rivals, line.match = [double.entrant], double.match

    def _as_the_known_person(
        self, line: ListedEntrant, new: NewPlayer, old: NewPlayer, person: Person
    ) -> NewPlayer:
        """Return a row's player as the known person into whom their misspelt entry is about to be merged."""
        self._taken.add(person.pk)
        known = replace(_as_a_player(person), club="", person_id=old.person_id)
        return _without_overwriting(line, new, known, self._known.spellings(person), is_protected=True)

    def _lookalike(self, row: NewEntrant, team: NewEntrant) -> Comparison | None:
        pairs = _counterparts(row, team, self.spellings) if len(team.players) > 1 else ()
        for place, old, match in pairs:
            if is_a_lookalike(match) and not self._someone_else(row.players[place], old):
                return match
        return None

    def _told_apart(self, new: NewPlayer, old: NewPlayer) -> NewPlayer:
        """Return a row's player as someone other than the one whose place they take."""
        former = [old.person_id] if old.person_id else []
        person = self._surely(new, former)
        return replace(new, person_id=person.pk) if person else replace(new, differs_from=tuple(former))

    def _someone_else(self, new: NewPlayer, old: NewPlayer) -> Person | None:
        """Find the other person whom a row's player surely is, unless the entered one is a slip for them."""
        match = compare(profile_of(new), profile_of(old))
        is_same = match.verdict == Sameness.SAME
        if is_same and match.names == Names.SAME and not match.has_a_conflict:
            return None
        person = self._surely(new, ())
        if not person or person.pk == old.person_id:
            return None
        is_apart = not is_same and (person.pk in self._taken or self._is_known_elsewhere(old.person_id))
        return person if is_apart or person.different_from.filter(pk=old.person_id or 0).exists() else None

    def _surely(self, player: NewPlayer, taken: Collection[int]) -> Person | None:
        found = self._known.recognise(player, taken)
        return found.person if found and found.is_sure and self._known.is_in_use(found.person) else None

    def _is_known_elsewhere(self, person_id: int | None) -> bool:
        return bool(self._elsewhere[person_id]) or person_id in self._rated

    @cached_property
    def _rated(self) -> dict[int, int]:
        return listed_ratings(self._here)

    @cached_property
    def _elsewhere(self) -> Counter[int | None]:
        """By person, how many other tournaments know them."""
        members = Member.objects.filter(person__in=self._here).exclude(entrant__tournament=self._tournament)
        return Counter(members.values_list("person", flat=True))

    @cached_property
    def _taken_off(self) -> set[int]:
        gone = {
            LogEvent.ENTRANT_REMOVED.value: "players",
            LogEvent.ENTRANT_MOVED_OUT.value: "players",
            LogEvent.ENTRANT_SUBSTITUTED.value: "leaver",
        }
        entries = self._tournament.log.filter(code__in=gone)
        return {pk for entry in entries for pk in entry.values[gone[entry.code]]}


def _as_a_player(person: Person) -> NewPlayer:
    details = {name: getattr(person, name) for name in PRIVATE_DETAILS}
    return NewPlayer(person.name, person.club, surname=person.surname, **details)


def _without_overwriting(
    line: ListedEntrant, new: NewPlayer, old: NewPlayer, spellings: Sequence[Profile], *, is_protected: bool
) -> NewPlayer:
    """Return the row's player without the changes that must not apply, and note those on the line.

    A known spelling of the person never applies. If the person `is_protected`, nor does any clashing detail.
    """
    given, stored = profile_of(new), profile_of(old)
    differing, clashes = compare(given, stored).differing, clashing(given, stored, spellings)
    refused = declined(given, stored, spellings)
    # A name that is turned round is applied, or refused below.
    line.unapplied += left_out(
        replace(new, name=old.name, surname=old.surname) if is_turned_round(old, new) else new,
        stored,
        spellings,
    )
    if is_protected:
        sentence = _("Not applied, since this person is known elsewhere: %(change)s")
        line.unapplied += [sentence % {"change": one} for one in both_versions(stored, given, clashes)]
        clashes = []
    kept = {
        name: getattr(old, name) for name in PRIVATE_DETAILS if getattr(stored, name) and name not in clashes
    }
    kept |= {name: getattr(old, name) for name in refused}
    if "name" in differing and "name" not in clashes:
        kept |= {"name": old.name, "surname": old.surname}
    if is_protected and is_turned_round(old, new):
        line.unapplied.append(sentence % {"change": other_surname(old.parts, new.parts)})
        kept |= {"name": old.name, "surname": old.surname}
    return replace(new, person_id=old.person_id, **kept)


def _are_alone(row: NewEntrant, known: NewEntrant) -> bool:
    return len(row.players) == len(known.players) == 1


def _counterparts(
    row: NewEntrant, known: NewEntrant, spellings: Spellings
) -> Iterator[tuple[int, NewPlayer, Comparison]]:
    """Yield each of the entrant's players whom the row may still name, with their place in the row."""
    pairs = [
        (_best_match(profile_of(new), old, spellings), place, old)
        for place, new in enumerate(row.players)
        for old in known.players
    ]
    places, found = set(), set()
    for match, place, old in sorted(pairs, key=lambda pair: -pair[0].weight):
        is_near = match.is_a_correction or is_a_lookalike(match)
        is_near |= _are_alone(row, known) and (match.has_near_names or match.agrees("licence"))
        if is_near and place not in places and id(old) not in found:
            places.add(place)
            found.add(id(old))
            yield place, old, match


def _best_match(given: Profile, old: NewPlayer, spellings: Spellings) -> Comparison:
    profiles = profile_of(old), *spellings.get(old.person_id or 0, ())
    return max((compare(given, one) for one in profiles), key=lambda match: match.weight)
