"""Matching each row of a list of entries with an entrant who is already in, or reporting the doubt."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from operator import attrgetter

from django.utils.translation import gettext as _

from tournaments.identity import Agreement, Comparison, Profile, Register, Sameness, club_key
from tournaments.identity.entries import EntryStatus, NewEntrant
from tournaments.identity.index import MOST_COMPARED
from tournaments.identity.likeness import category_key
from tournaments.identity.matcher import Names
from tournaments.identity.names import name_key
from tournaments.selectors.people.known import profile_of
from tournaments.wording.match_words import reasons

Spellings = Mapping[int, Sequence[Profile]]
AreTwo = Callable[[NewEntrant, NewEntrant], bool]


@dataclass
class RowMatch:
    """What the matching found for one row: `known` is the entrant whom the row is, if that was settled.

    Otherwise `rivals` are the entrants whom it may be, and `is_unsure` means that someone must be asked.
    `repeats` is set when the row is a former spelling of an entrant whom another row has already matched.
    """

    row: NewEntrant
    known: NewEntrant | None = None
    rivals: list[NewEntrant] = field(default_factory=list)
    is_unsure: bool = False
    repeats: NewEntrant | None = None
    # The row's comparison with the first rival.
    match: Comparison | None = None


def match_rows(
    rows: Sequence[NewEntrant],
    entered: Sequence[NewEntrant],
    spellings: Spellings,
    *,
    guesses: bool = True,
    is_restated: bool = False,
    are_two: AreTwo = lambda row, known: False,
) -> list[RowMatch]:
    """Match each row with one of the `entered`, and return what was found, in the rows' order.

    Without `guesses`, only sure matches are made. `is_restated` says that the list gives the whole field
    again, so a small slip may be taken for a correction. `are_two` tells a row from an entrant whom it
    resembles, by what other tournaments know of both.
    """
    matching = _Matching([RowMatch(row) for row in rows], EntrantRegister(entered, spellings), are_two)
    matching.take_the_sure()
    if guesses:
        matching.weigh_the_rest(is_restated)
    return matching.matches


def entrant_key(entrant: NewEntrant) -> str:
    return name_key(entrant.team_name) or " & ".join(sorted(name_key(one.name) for one in entrant.players))


@dataclass(frozen=True)
class Fit:
    """How well a row fits one entrant.

    `matches` has a comparison for each of the row's players who may be one of the entrant's. `place` is the
    entrant's index in the register.
    """

    row: NewEntrant
    known: NewEntrant
    place: int
    matches: Sequence[Comparison]
    is_by_a_spelling: bool

    @property
    def is_whole(self) -> bool:
        """Whether the row and the entrant have as many players, and each has a counterpart."""
        return len(self.matches) == len(self.row.players) == len(self.known.players)

    @property
    def is_sure(self) -> bool:
        """Whether the row is surely this entrant. A team's name or an entrant's number is evidence too."""
        if (self.row.team_name or self.known.team_name) and entrant_key(self.row) == entrant_key(self.known):
            clubs = [{club_key(one.club) for one in each.players} - {""} for each in (self.row, self.known)]
            if self.matches or not all(clubs) or clubs[0] & clubs[1]:
                return True
        if self.row.number and self.row.number == self.known.number and self.is_whole:
            return all(one.is_likely for one in self.matches)
        return self.is_whole and all(map(_is_the_same_entry, self.matches))

    @property
    def is_a_slip(self) -> bool:
        """Whether a list that restates the field may correct the entrant by this row, unasked."""
        return self.is_whole and all(map(_is_a_slip, self.matches))

    @property
    def must_be_asked(self) -> bool:
        """Whether entering the row as someone new would be a guess, even in a list of newcomers."""
        return self.is_whole and all(
            one.agrees("licence")
            or (one.names == Names.SAME and one.is_likely and not _has_another(one, "club"))
            for one in self.matches
        )

    @property
    def evidence(self) -> tuple[float, ...]:
        """A key that sorts a row's fits, with the likeliest highest."""
        ours, theirs = self.row.players[0], self.known.players[0]
        return (
            bool(self.row.number) and self.row.number == self.known.number,
            sum(one.weight for one in self.matches),
            not self.is_by_a_spelling,
            ours.rating is not None and ours.rating == theirs.rating,
            bool(ours.category) and category_key(ours.category) == category_key(theirs.category),
        )

    @property
    def why(self) -> str:
        return " ; ".join(map(reasons, self.matches)) or _("same team name")

    @property
    def rating_gap(self) -> float:
        ours, theirs = self.row.players[0].rating, self.known.players[0].rating
        return math.inf if ours is None or theirs is None else abs(ours - theirs)

    @property
    def changes_something(self) -> bool:
        """Whether the row says anything that the entrant lacks, so that taking the wrong one would matter."""
        ours, theirs = self.row.players[0], self.known.players[0]
        details = ("licence", "birth_year", "club", "email", "phone", "rating", "category")
        is_news = any(getattr(ours, name) not in ("", None, getattr(theirs, name)) for name in details)
        is_moved = self.row.status == EntryStatus.WAITING and bool(self.known.number)
        loses_a_place = is_moved or self.row.status == EntryStatus.CANCELLED
        return is_news or loses_a_place or bool(self.row.withdrawn or self.row.holds_money)


class EntrantRegister:
    """Entrants, to be found by any of their players or by their team's name."""

    def __init__(self, entered: Sequence[NewEntrant], spellings: Spellings) -> None:
        self.entered: list[NewEntrant] = []
        self._spellings, self._players = spellings, Register[tuple[int, int]]()
        self._by_key: dict[str, list[int]] = defaultdict(list)
        self._taken: set[tuple[int, int]] = set()
        for entrant in entered:
            self.add(entrant)

    def add(self, entrant: NewEntrant) -> None:
        self._by_key[entrant_key(entrant)].append(place := len(self.entered))
        self.entered.append(entrant)
        for seat, player in enumerate(entrant.players):
            for profile in (profile_of(player), *self._spellings.get(player.person_id or 0, ())):
                self._players.add((place, seat), profile)

    def take(self, place: int) -> None:
        self._taken |= {(place, seat) for seat in range(len(self.entered[place].players))}

    def is_taken(self, place: int) -> bool:
        return (place, 0) in self._taken

    def fits(self, row: NewEntrant, *, with_the_taken: bool = False) -> list[Fit]:
        """The entrants whom a row may be, or share a player with, the likeliest first."""
        without = () if with_the_taken else self._taken
        named = (place for place in self._by_key.get(entrant_key(row), ()) if (place, 0) not in without)
        seats: dict[int, dict[int, Comparison]] = {
            place: {}
            for place in islice(named, MOST_COMPARED)
            if row.team_name or self.entered[place].team_name
        }
        by_a_spelling = set()
        for player in row.players:
            best = {}
            for (place, seat), profile, match in self._players.candidates(profile_of(player), without):
                if place not in best and seat not in seats.setdefault(place, {}):
                    best[place] = seats[place][seat] = match
                    if profile != profile_of(self.entered[place].players[seat]):
                        by_a_spelling.add(place)
        found = (
            Fit(row, self.entered[place], place, [*matches.values()], place in by_a_spelling)
            for place, matches in seats.items()
        )
        return sorted(found, key=attrgetter("evidence"), reverse=True)


class _Matching:
    def __init__(self, matches: list[RowMatch], register: EntrantRegister, are_two: AreTwo) -> None:
        self.matches, self._register, self._are_two = matches, register, are_two

    def take_the_sure(self) -> None:
        for some in self._in_batches():
            pairs = [(match, fit) for match in some for fit in self._sure_fits(match.row)]
            pairs.sort(key=lambda pair: (*pair[1].evidence, -pair[1].rating_gap), reverse=True)
            of_row = defaultdict[int, list[Fit]](list)
            for match, fit in pairs:
                of_row[id(match)].append(fit)
            for match, fit in pairs:
                if not _is_open(match) or self._register.is_taken(fit.place):
                    continue
                namesakes = [one for one in of_row[id(match)] if not self._register.is_taken(one.place)]
                if self._is_clear(fit, [one for one in namesakes if one is not fit]):
                    self._take(match, fit)
                else:
                    match.rivals, match.is_unsure = (
                        [one.known for one in sorted(namesakes, key=attrgetter("place"))],
                        True,
                    )

    def weigh_the_rest(self, is_restated: bool) -> None:
        """Deal with the rows that match nobody for sure: take each as a slip, ask, or leave it as new.

        Only a list that restates most of the field is taken to correct it. Any other list adds to the field.
        """
        doubtful = []
        for match in filter(_is_open, self.matches):
            spelt = (
                one for one in self._register.fits(match.row, with_the_taken=True)[:1] if one.is_by_a_spelling
            )
            if own := next(
                (one for one in spelt if one.is_sure and self._register.is_taken(one.place)), None
            ):
                match.repeats = own.known
            elif fits := [*filter(_is_a_rival, self._fits(match.row))]:
                match.rivals, match.match = [one.known for one in fits], next(iter(fits[0].matches), None)
                doubtful.append((match, fits))
        recognised = sum(bool(match.known or match.rivals) for match in self.matches)
        is_restated = is_restated or (recognised > 1 and 2 * recognised > len(self._register.entered))
        claims = Counter(fit.place for _match, fits in doubtful for fit in fits)
        for match, (fit, *others) in doubtful:
            if is_restated and fit.is_a_slip and not others and claims[fit.place] == 1:
                self._take(match, fit)
            else:
                match.is_unsure = is_restated or fit.must_be_asked

    def _fits(self, row: NewEntrant) -> list[Fit]:
        return [one for one in self._register.fits(row) if not self._are_two(row, one.known)]

    def _sure_fits(self, row: NewEntrant) -> list[Fit]:
        """List the entrants whom a row surely fits, or none if a doubtful fit has stronger evidence."""
        fits = self._fits(row)
        sure = [one for one in fits if one.is_sure]
        return sure if sure and (row.team_name or sure[0].evidence >= fits[0].evidence) else []

    def _is_clear(self, fit: Fit, namesakes: Sequence[Fit]) -> bool:
        if namesakes and any(one.has_a_conflict for one in fit.matches):
            return False
        level = [one for one in namesakes if one.evidence == fit.evidence]
        return not level or 2 * fit.rating_gap < level[0].rating_gap or not fit.changes_something

    def _in_batches(self) -> Iterator[list[RowMatch]]:
        """Split the rows so that no batch has one name more often than can be compared.

        Most lists make a single batch.
        """
        seen, batches = Counter[str](), defaultdict[int, list[RowMatch]](list)
        for match in self.matches:
            batches[seen[key := entrant_key(match.row)] // MOST_COMPARED].append(match)
            seen[key] += 1
        return iter(batches.values())

    def _take(self, match: RowMatch, fit: Fit) -> None:
        match.known, match.rivals = fit.known, []
        self._register.take(fit.place)


def is_a_lookalike(match: Comparison) -> bool:
    """Whether a row's player may be an entered one, but is too far from them to be taken for them."""
    is_near = (match.has_near_names or match.agrees("licence")) and match.verdict == Sameness.DOUBTFUL
    return is_near and not (_is_the_same_entry(match) or _is_a_slip(match))


def _is_open(match: RowMatch) -> bool:
    return not (match.known or match.is_unsure)


def _is_a_rival(fit: Fit) -> bool:
    """Whether a row may be this entrant.

    A team with a new partner may be the old team. One that only has a lookalike in common with it is not.
    """
    return fit.is_whole or not fit.matches or any(map(_is_the_same_entry, fit.matches))


def _is_the_same_entry(match: Comparison) -> bool:
    is_uncontested = (
        match.names == Names.SAME and not match.has_a_conflict and not _has_another(match, "club")
    )
    return match.verdict == Sameness.SAME or is_uncontested


def _is_a_slip(match: Comparison) -> bool:
    if match.names == Names.MISSPELT:
        differs = match.has_a_conflict or _has_another(match, "club") or _has_another(match, "email")
        return match.is_likely and not differs
    return match.verdict == Sameness.SAME or (match.names == Names.SAME and match.is_likely)


def _has_another(match: Comparison, detail: str) -> bool:
    return match.details.get(detail) == Agreement.OTHER
