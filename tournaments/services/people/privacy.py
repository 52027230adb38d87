"""Anonymising a person, wherever they are on the site: the one rewrite that the log allows."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, zip_longest

from django.db.models import Q, QuerySet
from django.dispatch import Signal
from django.utils.translation import gettext as _

from tournaments.identity import Comparison, Profile, Sameness, compare
from tournaments.identity.details import phone_numbers
from tournaments.identity.entries import NewPlayer
from tournaments.identity.matcher import Names, may_be_one, shared_details, traits_of
from tournaments.identity.names import EMAIL, PersonName, is_short_for, name_key, split_name
from tournaments.identity.scrubbing import ERASED, Scrubber, Wording
from tournaments.models import (
    Application,
    Entrant,
    Festival,
    LogEntry,
    Member,
    Pairing,
    Person,
    Photo,
    Role,
    Staff,
    Tournament,
)
from tournaments.models.log_events import LogEvent
from tournaments.selectors.entrants.entries import applicant, to_details
from tournaments.selectors.evidence.photos import games_that_name
from tournaments.selectors.people.known import profile_of, with_words
from tournaments.selectors.setup.festivals import events_with
from tournaments.services.people.details import read_differences
from tournaments.services.people.directory import changing_person, merge_people
from tournaments.services.people.erasing_texts import LeftoverList, Search, erase_from_texts, keep_note_listed
from tournaments.services.writing import Actor, Change, changing_festival

SEARCHED_DETAILS = ("licence", "email", "phone")
# Sent with an `application` that lost a player, and the `partners` who stay on it.
applicant_erased = Signal()


def anonymise(actor: Actor, festival: Festival, person_id: int) -> None:
    """Erase a person's name and private details. Each tournament keeps their club, category and rating.

    A text that only may be about them is left as it is, and noted as a `Leftover`.
    """
    with changing_person(actor, festival, person_id) as (change, person):
        if person.is_anonymous:
            return
        change.renames(person)
        erasure = _Erasure(change, person)
        erasure.run()
        if person.stand_in_for and not person.stand_in_for.is_anonymous:
            sentence = _(
                "This was only a copy of that person. They keep their name in the festival that it was "
                "copied from, until they are anonymised there."
            )
            change.remark(sentence)
        change.log(LogEvent.ENTRANT_ANONYMISED, players=[person.pk])
        for festival_id, pk in erasure.known_in.items():
            if festival_id != festival.pk:
                change.log_in(festival_id, LogEvent.ENTRANT_ANONYMISED, players=[pk])


def anonymise_as(actor: Actor, festival: Festival, anonymous_id: int, returned_id: int) -> None:
    """Anonymise a person who came back, as in an imported file, and merge them with their anonymous self."""
    with changing_festival(actor, festival.pk):
        anonymise(actor, festival, returned_id)
        merge_people(actor, festival, anonymous_id, returned_id)
        kept = Person.objects.get(pk=anonymous_id)
        kept.doubles.update(name=kept.name, surname=kept.surname)


def erase_again(change: Change, festival: Festival, person: Person, profiles: set[Profile]) -> None:
    """Erase the names and contacts that a file has brought back for someone who was anonymised."""
    _Erasure(change, person, brought_back=(festival, profiles)).run()


def leave_only(application: Application, partners: Sequence[NewPlayer], names: set[PersonName]) -> None:
    """Keep only `partners` on an open application, and erase the others' `names` from its team's name.

    With no partner it is cancelled, unless it has paid: it then stays under no name, for the desk to settle.
    """
    applying = applicant(application)
    if not partners and applying.holds_money:
        first = applying.players[0]
        partners = [NewPlayer(_("Anonymous sign-up"), first.club, first.category, is_anonymous=True)]
        applying = replace(applying, team_name="", note="")
    team_name = Scrubber(names)(applying.team_name, Wording.OWN_TEAM)
    left = replace(applying, players=tuple(partners), team_name=team_name)
    application.details = to_details(left) if partners else {}
    application.status = application.status if partners else Application.Status.CANCELLED
    application.save()
    applicant_erased.send(Application, application=application, partners=partners)


class _Erasure:
    """The work of erasing one person.

    Their "selves" are all their records: their own, their doubles, their stand-ins, and those left by entries
    that were removed.
    """

    def __init__(
        self, change: Change, person: Person, brought_back: tuple[Festival, set[Profile]] | None = None
    ) -> None:
        self._change, self._person, self._doubts = change, person, LeftoverList()
        self._selves = _with_doubles_and_stand_ins(
            {person, *_removed_entries_of(person)}, change.lost_festivals
        )
        self._ids = {one.pk for one in self._selves}
        self._profiles = [profile_of(one) for one in self._selves if not one.is_anonymous]
        returned = brought_back[1] if brought_back else set()
        self._former_contacts = [*self._contacts_that_entries_replaced(), *returned]
        self._names = {one.name for one in (*self._profiles, *returned)}
        self._festivals = {brought_back[0].pk} if brought_back else self._festivals_in_reach()
        # By festival id, the other people whom that festival knows.
        self._others: dict[int, list[Profile]] = defaultdict(list)
        # By festival id, the id under which that festival knows the person.
        self.known_in: dict[int, int] = {}

    def run(self) -> None:
        self._names |= self._erase_edits() - self._names_of_those_parted()
        self._forget_spellings_of_others()
        self._sort_people()
        self._drop_applications()
        self._erase_own_details()
        searches = self._searches()
        self._erase_own_notes(searches)
        self._list_applicants_contacts(searches)
        _erase_photos_of(games_that_name(self._selves))
        erase_from_texts(self._change, searches, self._doubts)
        self._list_photos_with_no_game()
        self._doubts.save(self._person)

    def _festivals_in_reach(self) -> set[int]:
        """List the festivals to search: all those of the person's organisations, and their rehearsals.

        A copied festival may hold the name without knowing the person. In an organisation that has removed
        the actor, only the festivals that know the person or that the actor organises are searched.
        """
        lost = self._change.lost_festivals
        left = Festival.objects.filter(pk__in=lost).values("organisation")
        organised = Staff.objects.filter(user=self._change.actor.user, role=Role.ORGANISER).values("festival")
        reached = Festival.objects.filter(
            organisation__in={one.organisation_id for one in self._selves}
        ).filter(~Q(organisation__in=left) | Q(pk__in=organised) | Q(people__in=self._ids))
        festivals = Festival.objects.filter(Q(pk__in=reached) | Q(rehearsal_of__in=reached))
        return set(festivals.values_list("pk", flat=True)) - lost

    def _erase_edits(self) -> set[PersonName]:
        """Erase what the log says was changed in their details, and return the names that they had."""
        names: set[PersonName] = set()
        for entry in LogEntry.objects.filter(festival__in=self._festivals, code=LogEvent.ENTRANT_EDITED):
            changes = entry.values["changes"]
            if set(entry.values["players"]) <= self._ids:
                names.update(map(split_name, changes.get("name", ())))
                entry.values["changes"] = dict.fromkeys(changes, (ERASED, ERASED))
                entry.save(update_fields=["values"])
        return names - {split_name(ERASED)}

    def _names_of_those_parted(self) -> set[PersonName]:
        """List the names of those known to be others, which a wrong answer may have given the person."""
        apart = Person.objects.filter(different_from__in=self._ids).exclude(pk__in=self._ids)
        return {split_name(one.name) for one in apart}

    def _contacts_that_entries_replaced(self) -> list[Profile]:
        entries = Member.objects.filter(person__in=self._ids).values_list("differences", flat=True)
        return [
            Profile(self._person.parts)._replace(**{name: value})
            for stored in chain(entries, *(one.replacements for one in self._selves))
            for name in SEARCHED_DETAILS
            for value in stored.get(name, ())
        ]

    def _forget_spellings_of_others(self) -> None:
        """Erase the person's name where it is stored as a spelling of someone else.

        That happens when an entry of theirs was taken for another's. A case in doubt becomes a leftover.
        """
        keys = {name_key(str(name)) for name in self._names}
        spellings = Person.objects.filter(merged_into__festivals__in=self._festivals, is_anonymous=False)
        for spelling in spellings.exclude(pk__in=self._ids).select_related("merged_into").distinct():
            other = spelling.merged_into
            if not other or name_key(spelling.name) not in keys or name_key(other.name) in keys:
                continue
            match = _best_match(self._profiles, profile_of(spelling))
            if not (match and _is_proven_by_a_contact(match)) or self._change.why_untouchable(other):
                where = other.festivals.filter(pk__in=self._festivals).latest("pk").pk
                place = where, "doubtful spelling", spelling.pk
                self._doubts.add(*place, spelling.name, [spelling.name], is_anothers=True)
                continue
            spelling.call(other.parts)
            spelling.licence = spelling.email = spelling.phone = ""
            spelling.birth_year = None
            spelling.save()
            for member in Member.objects.filter(merged_from=spelling):
                member.differences.pop("name", None)
                member.save(update_fields=["differences"])

    def _sort_people(self) -> None:
        """Note whom each festival knows, and list those who may be this person under another record."""
        links = Person.festivals.through.objects.filter(festival__in=self._festivals).order_by("pk")
        festivals_of = defaultdict(list)
        for pk, festival_id in links.values_list("person", "festival"):
            festivals_of[pk].append(festival_id)
        apart = set(Person.objects.filter(different_from__in=self._ids).values_list("pk", flat=True))
        merged = _people_of_merged_entrants(self._person) | self._people_entered_under_the_name()
        for one in Person.objects.filter(pk__in=links.values("person")).order_by("pk"):
            if one.pk in self._ids:
                kept = one.merged_into_id if one.merged_into_id in self._ids else None
                self.known_in |= dict.fromkeys(festivals_of[one.pk], kept or one.pk)
            elif not one.is_anonymous:
                profile = profile_of(one)
                for festival_id in festivals_of[one.pk]:
                    self._others[festival_id].append(profile)
                if one.pk in apart or one.merged_into_id:
                    continue
                if one.pk in merged or self._may_be_them(profile):
                    where = festivals_of[one.pk][-1]
                    self._doubts.add(where, "doubtful person", one.pk, one.name, [one.name], is_anothers=True)

    def _people_entered_under_the_name(self) -> set[int]:
        """Find those whom an entry gave the person's name, which leaves no spelling once it is put back."""
        keys = {name_key(str(name)) for name in self._names}
        entries = Member.objects.filter(person__festivals__in=self._festivals, merged_from=None)
        names = entries.filter(differences__has_key="name").values_list("person", "differences")
        return {pk for pk, stored in names if name_key(str(read_differences(stored)["name"][1])) in keys}

    def _may_be_them(self, profile: Profile) -> bool:
        """Whether a profile may be the person's.

        That includes a pair entered under one name, such as "Odile Marchais & Luc Blanc", and "Mme Marchais".
        """
        traits = traits_of(profile)
        match = _best_match((one for one in self._profiles if may_be_one(traits_of(one), traits)), profile)
        words = {*name_key(str(profile.name)).split()}
        holds_the_name = any(one.given and {*name_key(str(one)).split()} < words for one in self._names)
        is_part_of_it = any(is_short_for(profile.name, one) for one in self._names)
        return holds_the_name or is_part_of_it or bool(match and match.verdict != Sameness.DIFFERENT)

    def _drop_applications(self) -> None:
        """Take the person off every open application. Their partners keep it, and its place in the queue."""
        for application in self._open_applications():
            applying, festival_id = applicant(application), application.tournament.festival_id
            partners = tuple(one for one in applying.players if not self._is_them(one))
            for one in partners:
                self._others[festival_id].append(profile_of(one))
                if not one.person_id and self._may_be_them(profile_of(one)):
                    place = festival_id, "doubtful applicant", application.pk
                    self._doubts.add(*place, one.name, [one.name], is_anothers=True)
            if len(partners) < len(applying.players):
                leave_only(application, partners, self._names)
                self._change.other_festivals.add(festival_id)

    def _list_applicants_contacts(self, searches: dict[int, Search]) -> None:
        """List the person's traces in the contacts of those who still wait, which only they can correct."""
        for application in self._open_applications():
            festival_id = application.tournament.festival_id
            players = applicant(application).players
            for detail in (getattr(one, name) for one in players for name in SEARCHED_DETAILS):
                if passages := searches[festival_id].in_doubt(detail):
                    place = festival_id, "doubtful applicant", application.pk
                    self._doubts.add(*place, detail, passages, is_anothers=True)

    def _open_applications(self) -> QuerySet[Application]:
        reached = Application.objects.filter(tournament__festival__in=self._festivals)
        return reached.filter(status__in=Application.OPEN).select_related("tournament")

    def _is_them(self, typed: NewPlayer) -> bool:
        """Whether an applicant is this person, and fits nobody else as well."""
        if typed.person_id:
            return typed.person_id in self._ids
        match = _best_match(self._profiles, profile_of(typed))
        if not match or not (match.verdict == Sameness.SAME or _is_proven_by_a_contact(match)):
            return False
        rival = _best_match(self._namesakes, profile_of(typed))
        return not rival or rival.weight < match.weight

    @cached_property
    def _namesakes(self) -> list[Profile]:
        """The organisation's other people who have one of the person's names."""
        keys = {name_key(str(name)) for name in self._names}
        people = Person.objects.filter(organisation=self._person.organisation_id).exclude(pk__in=self._ids)
        alike = {one for key in keys for one in with_words(people, key.split())}
        return [profile_of(one) for one in alike if name_key(one.name) in keys]

    def _erase_own_details(self) -> None:
        Member.objects.filter(person__in=self._ids).update(differences={}, filed={})
        for one in self._selves:
            if not one.is_anonymous:
                one.call(PersonName("", _("Anonymous %(number)s") % {"number": self._person.pk}))
                one.club = one.licence = one.email = one.phone = ""
                one.birth_year, one.is_anonymous, one.replacements = None, True, []
                one.save()

    def _erase_own_notes(self, searches: dict[int, Search]) -> None:
        """Erase the private notes on the person's entrants.

        A team's note may be about a partner, so it only loses the name, and becomes a leftover.
        """
        entrants = Entrant.objects.filter(members__person__in=self._ids, tournament__festival__in=searches)
        for entrant in entrants.exclude(note="").select_related("tournament").distinct():
            festival_id = entrant.tournament.festival_id
            if not entrant.members.exclude(person__in=self._ids).exclude(person__is_anonymous=True).exists():
                entrant.note = ""
            elif note := searches[festival_id].scrubbed(entrant.note, Wording.SENTENCE, None):
                keep_note_listed(festival_id, entrant.pk, entrant.note, note)
                entrant.note = note
                self._doubts.add(festival_id, "entrant.note", entrant.pk, note, [note], is_anothers=False)
            entrant.save(update_fields=["note"])

    def _list_photos_with_no_game(self) -> None:
        """Note as leftovers the photos with no game, in the gatherings that the person entered.

        Such a photo may show their sheet: it waits to be read, could not be read, or its game was removed.
        """
        entered = Tournament.objects.filter(entrants__members__person__in=self._ids)
        photos = Photo.objects.filter(pairing=None, tournament__festival__in=self._festivals)
        holders = Tournament.objects.filter(pk__in=photos.values("tournament"))
        photos = photos.filter(tournament__in=[one for one in holders if {*events_with(one)} & {*entered}])
        for pk, festival_id, name in photos.values_list("pk", "tournament__festival", "tournament__name"):
            self._doubts.add(festival_id, "doubtful photo", pk, name, [name], is_anothers=True)

    def _searches(self) -> dict[int, Search]:
        keys = {name_key(str(name)) for name in self._names}
        theirs = _one_per_contact([*self._profiles, *self._former_contacts])
        details = {getattr(one, name) for one in theirs for name in SEARCHED_DETAILS} - {""}
        everyone = _one_per_contact({one for others in self._others.values() for one in others})
        shared = {
            getattr(own, name) for own in theirs for other in everyone for name in shared_details(own, other)
        }
        own_games, team_names = self._games_with_no_namesake(keys), self._team_names()
        staff: dict[int, list[PersonName]] = defaultdict(list)
        posts = Staff.objects.filter(festival__in=self._festivals).values_list("festival", "user__username")
        for festival_id, username in posts:
            # An account under the whole name is most likely the person's own.
            if name_key(username) not in keys:
                staff[festival_id] += [PersonName("", part) for part in split_name(username)]
        searches = {}
        for pk in self._festivals:
            names, is_known = {one.name for one in self._others[pk]}, pk in self.known_in
            namesakes = {name for name in names if name_key(str(name)) in keys}
            searches[pk] = Search(
                names=self._names,
                details=details,
                shared_details=shared,
                others=[*names - namesakes, *staff[pk]],
                namesakes=namesakes if is_known else {*namesakes, *(one.name for one in self._namesakes)},
                is_known=is_known,
                own_games=own_games,
                own_team_names=team_names,
            )
        return searches

    def _games_with_no_namesake(self, keys: Collection[str]) -> set[int]:
        games = games_that_name(self._selves)
        seated = Member.objects.filter(entrant__seats__pairing__in=games).exclude(person__in=self._ids)
        names = seated.values_list("entrant__seats__pairing", "person__name")
        return set(games.values_list("pk", flat=True)) - {pk for pk, name in names if name_key(name) in keys}

    def _team_names(self) -> set[str]:
        """List the names that their teams have or had, which a substitute may have inherited in a copy."""
        names = set(Entrant.objects.filter(members__person__in=self._ids).values_list("team_name", flat=True))
        edits = LogEntry.objects.filter(festival__in=self._festivals, code=LogEvent.ENTRANT_EDITED)
        for values in edits.values_list("values", flat=True):
            if self._ids.intersection(values["players"]):
                names.update(values["changes"].get("team_name", ()))
        return names


def _removed_entries_of(person: Person) -> list[Person]:
    """Find a person's other records, left by entries that were removed or were merged into theirs."""
    log = LogEntry.objects.filter(festival__people=person)
    removed = _people_in(log.filter(code__in=(LogEvent.ENTRANT_REMOVED, LogEvent.ENTRANT_MERGED)))
    unused = Person.objects.filter(festivals__people=person, memberships=None, merged_into=None)

    def is_them(one: Person) -> bool:
        verdict = compare(profile_of(person), profile_of(one)).verdict
        is_a_slip = one.pk in removed and name_key(one.name) == name_key(person.name)
        return verdict == Sameness.SAME or (is_a_slip and verdict == Sameness.DOUBTFUL)

    return [*filter(is_them, unused.exclude(different_from=person).distinct())]


def _people_of_merged_entrants(person: Person) -> set[int]:
    """Find those whose entrant was merged into the person's own. The desk may have picked them by mistake."""
    alone = Entrant.objects.filter(members__person=person).exclude(members__place__gt=0)
    merges = LogEntry.objects.filter(festival__people=person, code=LogEvent.ENTRANT_MERGED)
    return _people_in(merges.filter(values__entrant__in=list(alone.values_list("pk", flat=True))))


def _people_in(entries: Iterable[LogEntry]) -> set[int]:
    return {pk for entry in entries for pk in entry.values["players"]}


def _with_doubles_and_stand_ins(selves: set[Person], out_of_reach: Collection[int]) -> set[Person]:
    """Add every double and stand-in to a person's records, except in the festivals `out_of_reach`.

    A stand-in is not reached through its double, since the people whom they copy may have been parted since.
    """
    linked = Q(stand_in_for__in=selves) | Q(merged_into__in=selves) | Q(doubles__in=selves, stand_in_for=None)
    more = {*Person.objects.filter(linked).exclude(festivals__in=out_of_reach)} - selves
    return _with_doubles_and_stand_ins(selves | more, out_of_reach) if more else selves


def _one_per_contact(profiles: Iterable[Profile]) -> list[Profile]:
    return [
        one._replace(phone=phone, email=email)
        for one in profiles
        for phone, email in zip_longest(
            phone_numbers(one.phone), EMAIL.findall(one.email) or [one.email], fillvalue=""
        )
    ]


def _best_match(known: Iterable[Profile], profile: Profile) -> Comparison | None:
    matches = (compare(one, profile) for one in known)
    return max(matches, key=lambda match: (match.verdict == Sameness.SAME, match.weight), default=None)


def _is_proven_by_a_contact(match: Comparison) -> bool:
    """Whether two records share the very name and a contact, which is proof even with another club."""
    return match.names == Names.SAME and match.shares_a_contact and not match.has_a_conflict


def _erase_photos_of(games: QuerySet[Pairing]) -> None:
    """Erase the photos known to be of these games. A photo with no game yet may be anyone's, and stays."""
    is_placed_there = Q(pairing__in=games) & ~Q(problem=Photo.OTHER_GAME)
    Photo.objects.filter(is_placed_there | Q(code__in=games.values("link_code"))).delete()
