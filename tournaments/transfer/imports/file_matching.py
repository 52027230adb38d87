"""Whom each player of a tournament's file is taken for, and what must be asked. It writes nothing."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from tournaments.identity import Comparison, Sameness, compare
from tournaments.identity.entries import NewPlayer
from tournaments.identity.names import PersonName, name_key
from tournaments.models import Member, Person, Tournament
from tournaments.selectors.entrants.entries import PRIVATE_DETAILS
from tournaments.selectors.people.known import USES_OF_PEOPLE, KnownPeople, Recognition, profile_of
from tournaments.services.people.details import clashing
from tournaments.services.people.questions import PersonQuestion
from tournaments.transfer.tournament_file.tables import FileRow, licence_check


@dataclass
class FiledPlayer:
    """A player of the file. `current` is the person who has their entry here, if it is here."""

    row: FileRow
    current: Person | None
    # The fields to which no earlier file gave this value.
    unseen: set[str]
    # Whether the file has changed who this is, as far as its name, club and licence tell.
    is_changed: bool = False
    # Whether its log says that the change only mends a spelling.
    is_mended: bool = False
    # The person they are taken for unless an answer says otherwise. None means a new person.
    person: Person | None = None
    # The merged double by which `person` was recognised, if any.
    spelling: Person | None = None
    # Whether `current` is known from this tournament alone, so that its file may correct their name.
    corrects_current: bool = False
    question: PersonQuestion | None = None
    typed: NewPlayer = field(init=False)

    def __post_init__(self) -> None:
        self.typed = typed_in(self.row)


def typed_in(row: FileRow) -> NewPlayer:
    details = {name: row[name] for name in PRIVATE_DETAILS if name in row}
    name = PersonName(row["given_name"], row["surname"])
    return NewPlayer(str(name), row["club"], surname=row["surname"], **details)


class FileMatcher:
    def __init__(self, known: KnownPeople, tournament: Tournament) -> None:
        self._known, self._tournament = known, tournament

    def match(self, players: Sequence[FiledPlayer]) -> None:
        """Give each player a `person`, a `question`, both or neither."""
        taken: set[int] = set()
        for player in players:
            if player.current and not player.is_changed:
                player.person = player.current
                taken.add(player.current.pk)
        for player in players:
            if player.current and player.is_changed:
                self._match_changed(player, player.current, taken)
                taken |= {player.person.pk} if player.person else set()
        arriving = [one for one in players if not (one.current or one.row["is_anonymous"])]
        found = self._known.recognise_all([self._with_licence(one.row) for one in arriving], taken)
        for player, recognition in zip(arriving, found, strict=True):
            self._take(player, recognition)
        for player in players:
            if player.current and not player.is_changed:
                self._ask_about_details(player, player.current, taken)

    def surely(self, row: FileRow, taken: Collection[int] = ()) -> Person | None:
        found = self._known.recognise(self._with_licence(row), taken)
        return found.person if found and found.is_sure else None

    def is_known_elsewhere(self, person: Person) -> bool:
        return person.pk in self._known_elsewhere

    def nearest(self, row: FileRow, person: Person) -> Comparison:
        """Compare a row with the spelling of a person that fits it best."""
        given = profile_of(self._with_licence(row))
        matches = (compare(given, one) for one in (profile_of(person), *self._known.spellings(person)))
        return max(matches, key=lambda match: match.weight)

    def _match_changed(self, player: FiledPlayer, current: Person, taken: set[int]) -> None:
        """The file corrects the person who is here, or names another in their place."""
        match, is_free = self.nearest(player.row, current), current.pk not in taken
        is_own = not self.is_known_elsewhere(current)
        other = self._other(player, current, match, taken)
        is_correction = is_free and (match.is_a_correction or (is_own and match.has_near_names))
        if is_correction and is_own:
            player.person, player.corrects_current = current, True
            if other:
                self._take(player, other)
            else:
                self._ask_about_details(player, current, taken)
        elif other and other.is_sure and not (is_free and match.verdict == Sameness.SAME):
            self._take(player, other)
        elif is_correction or (is_free and player.is_mended):
            player.person = current
            self._ask_about_details(player, current, taken)
        elif other or is_own or not is_free:
            self._take(player, other)
        else:
            self._take(player, Recognition(current, match, False))

    def _other(
        self, player: FiledPlayer, current: Person, match: Comparison, taken: set[int]
    ) -> Recognition | None:
        """Find someone other than `current` whom the row fits.

        A person who was told apart from `current` counts only if the row is surely theirs and differs from
        `current`.
        """
        other = self._known.recognise(self._with_licence(player.row), {*taken, current.pk})
        if other and match.has_near_names and current.different_from.filter(pk=other.person.pk).exists():
            return other if other.is_sure and match.differing else None
        return other

    def _take(self, player: FiledPlayer, found: Recognition | None) -> None:
        if found and found.is_sure:
            player.person, player.spelling = found.person, found.spelling
        player.question = PersonQuestion.about(player.typed, found, self._known)

    def _ask_about_details(self, player: FiledPlayer, person: Person, taken: set[int]) -> None:
        """Ask about what contradicts the person who has the entry, unless an earlier file said it too."""
        if person.is_anonymous or player.row["is_anonymous"]:
            return
        clashes = clashing(profile_of(player.typed), profile_of(person), self._known.spellings(person))
        news = player.unseen - ({"name"} if player.corrects_current else set())
        match = self.nearest(player.row, person)
        # The details of someone who was replaced here are nothing to the person in their place.
        if news & {*clashes} and ("name" in news or match.verdict != Sameness.DIFFERENT):
            other = self._other(player, person, match, taken)
            found = Recognition(person, match, True, others=[other] if other else [])
            player.question = PersonQuestion(player.typed, found, [one for one in clashes if one in news])

    def _with_licence(self, row: FileRow) -> NewPlayer:
        """Return the row's player for matching. Without contacts, the licence is found from its digest."""
        typed = typed_in(row)
        if typed.licence or not (check := row["licence_check"]):
            return typed
        holders = (one for one in self._by_licence_check[check] if _share_a_word(one.name, row["name"]))
        # A licence that nobody holds still tells this person from a namesake who has one. It needs
        # a digit, which the digest may lack, or it would count as no licence.
        return replace(typed, licence=next((one.licence for one in holders), f"unknown 1 {check} x"))

    @cached_property
    def _by_licence_check(self) -> dict[str, list[Person]]:
        holders = defaultdict(list)
        for person in self._known.by_id.values():
            holders[licence_check(self._tournament.uid, person.licence)].append(person)
        return holders

    @cached_property
    def _known_elsewhere(self) -> set[int]:
        found: set[int] = set()
        for use in USES_OF_PEOPLE:
            rows = use().filter(person__organisation=self._tournament.festival.organisation_id)
            if rows.model is Member:
                rows = rows.exclude(entrant__tournament=self._tournament)
            found.update(rows.values_list("person", flat=True))
        return found


def _share_a_word(one: str, other: str) -> bool:
    return bool({*name_key(one).split()} & {*name_key(other).split()})
