"""Splitting a field into divisions by rating. A cut is a rating, so equal ratings are never parted."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.identity.entries import EntryStatus, NewEntrant
from tournaments.models import Tournament
from tournaments.selectors.entrants import entries, moves
from tournaments.services.entrants.entry_matching import entrant_key


@dataclass
class Division:
    """A division, the lowest rating that it takes, and the ratings of the rows that go to it."""

    tournament: Tournament
    cut: int
    ratings: list[int] = field(default_factory=list)

    @property
    def sentence(self) -> str:
        values = {"tournament": self.tournament, "count": len(self.ratings), "cut": self.cut}
        if not self.cut:
            return _("“%(tournament)s” takes the other rated players: %(count)s.") % values
        sentence = _("“%(tournament)s” takes those rated %(cut)s or more: %(count)s.") % values
        if (tied := self.ratings.count(self.cut)) > 1:
            tie = _("%(tied)s are rated exactly %(cut)s, and stay together.")
            return f"{sentence} {tie % (values | {'tied': tied})}"
        return sentence


class Split:
    """The division of each row. `tournaments` come strongest first, with a cut for all but the last."""

    def __init__(
        self, tournaments: Sequence[Tournament], cuts: Sequence[int | None], rows: Sequence[NewEntrant]
    ) -> None:
        self._fields = [
            [*entries.as_new_entrants(one), *map(entries.applicant, entries.open_applications(one))]
            for one in tournaments
        ]
        self._tournaments = tournaments
        self._places = defaultdict[str, set[Tournament]](set)
        for tournament, entrants in zip(tournaments, self._fields, strict=True):
            for entrant in entrants:
                self._places[entrant_key(entrant)].add(tournament)
        playing = [row for row in rows if row.status == EntryStatus.ENTERED]
        proposed = self._present_cuts(rows) or _even_cuts(tournaments, [*map(rating_of, playing)])
        if cuts and len(cuts) != len(proposed):
            raise Refusal(RefusalCode.INVALID, _("Give one cut for each division but the last."))
        chosen = [own if own else cut for own, cut in zip(cuts or proposed, proposed, strict=True)]
        if any(upper < lower for upper, lower in pairwise(chosen)):
            raise Refusal(RefusalCode.INVALID, _("The cuts must go down, from the strongest division."))
        self.divisions = [Division(*both) for both in zip(tournaments, [*chosen, 0], strict=True)]
        for rating in filter(None, map(rating_of, playing)):
            self._division(rating).ratings.append(rating)

    def place_of(self, row: NewEntrant) -> Tournament | None:
        """Give a row's division. With no rating, that is the one where they are already, if any."""
        places = self._places.get(entrant_key(row), set())
        present = next(iter(places)) if len(places) == 1 else None
        if row.status == EntryStatus.CANCELLED and present:
            return present
        if rating := rating_of(row):
            return self._division(rating).tournament
        if len(self.divisions) == 1 or row.status == EntryStatus.CANCELLED:
            return self.divisions[-1].tournament
        return present

    def _division(self, rating: int) -> Division:
        return next(one for one in self.divisions if rating >= one.cut)

    def _present_cuts(self, rows: Sequence[NewEntrant]) -> list[int]:
        """Find the cuts that best fit those who are entered, so that a longer list moves nobody by itself."""
        listed = defaultdict[str, list[int]](list)
        for row in rows:
            listed[entrant_key(row)] += filter(None, [rating_of(row)])

        def rating(entrant: NewEntrant) -> int:
            # A season may have given them another rating than the list's.
            own, given = rating_of(entrant), listed[entrant_key(entrant)]
            return min(given, key=lambda one: abs(one - own), default=own)

        # Those whom the desk moved, as to play up, are exceptions to the cut.
        moved = set[int]().union(*map(moves.moved_out_by_hand, self._tournaments))
        fields = []
        for some in self._fields:
            playing = [one for one in some if not one.withdrawn]
            usual = [one for one in playing if one.players[0].person_id not in moved and rating(one)]
            fields.append([*map(rating, usual or playing)])
        if not all(map(any, fields)):
            return []
        cuts = []
        for place in range(1, len(fields)):
            upper, lower = (
                [one for some in part for one in some if one] for part in (fields[:place], fields[place:])
            )
            misplaced = {
                cut: sum(one < cut for one in upper) + sum(one >= cut for one in lower) for cut in set(upper)
            }
            cuts.append(min(misplaced, key=lambda cut: (misplaced[cut], -cut)))
        return list(accumulate(cuts, min))


def rating_of(entrant: NewEntrant) -> int:
    """Give the rating of a row's first player, or 0 if they have none."""
    return entrant.players[0].rating or 0


def _even_cuts(tournaments: Sequence[Tournament], ratings: Sequence[int]) -> list[int]:
    """Propose cuts that make divisions of one size, as nearly as ties and their numbers of places allow."""
    left, cuts = sorted(ratings, reverse=True), list[int]()
    for place, tournament in enumerate(tournaments[:-1]):
        room = tournament.capacity or len(left)
        share = min(len(left) / (len(tournaments) - place), room)
        sizes = {rating: count for count, rating in enumerate(left, 1) if rating}
        distances = {rating: (size > room, abs(size - share)) for rating, size in sizes.items()}
        cuts.append(min(distances, key=distances.__getitem__, default=min(cuts, default=limits.RATING)))
        left = left[sizes.get(cuts[-1], 0) :]
    return cuts
