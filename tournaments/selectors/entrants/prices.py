"""A tournament's categories and prices: which of each applies to an entry."""

from collections.abc import Sequence
from decimal import Decimal

from tournaments.identity.entries import NewEntrant
from tournaments.identity.likeness import category_key
from tournaments.models import Category, Tournament
from tournaments.text import fold_name


class Prices:
    def __init__(self, tournament: Tournament) -> None:
        self._usual, self._categories = tournament.fee, list(tournament.categories.all())
        self.by_category = {fold_name(one.name): one.fee for one in self._categories if one.fee is not None}

    @property
    def exist(self) -> bool:
        return self._usual is not None or bool(self.by_category)

    def fee(self, own: Decimal | None, category: str) -> Decimal | None:
        """Give an entry's own fee, else its category's, else the tournament's. None means no price."""
        candidates = own, self.by_category.get(fold_name(category)), self._usual
        return next((one for one in candidates if one is not None), None)

    def fee_of(self, entry: NewEntrant) -> Decimal | None:
        """Give the fee that an entry would have once it is entered."""
        category = self.of_entry(entry)
        return self.fee(entry.fee, category.name if category else "")

    def for_year(self, birth_year: int | None) -> str:
        """Give the narrowest category that takes this birth year, or "" if none does."""
        fitting = (
            ((one.born_until or 9999) - (one.born_from or 0), one.name)
            for one in self._categories
            if one.takes(birth_year)
        )
        return min(fitting, default=(0, ""))[1]

    def for_team(self, players: Sequence[tuple[str, int | None]]) -> list[str]:
        """Give each player's category, from their typed category or else their birth year.

        A player for whom neither gives one takes a partner's.
        """
        own = [typed or self.for_year(birth_year) for typed, birth_year in players]
        shared = next(filter(None, own), "")
        return [one or shared for one in own]

    def of_entry(self, entry: NewEntrant) -> Category | None:
        """Find the category that an entry's players would share, if it is in the list."""
        typed = [("" if one.is_category_derived else one.category, one.birth_year) for one in entry.players]
        found = {self.find(name) for name in self.for_team(typed) if name}
        return found.pop() if len(found) == 1 else None

    def find(self, name: str) -> Category | None:
        # The closer spelling first, since data of format 1 may hold two categories that are alike.
        for key in (fold_name, category_key):
            wanted = key(name)
            if found := next((one for one in self._categories if key(one.name) == wanted), None):
                return found
        return None
