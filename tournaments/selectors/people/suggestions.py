"""The known people whom the desk can pick by name, when it enters someone."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from tournaments.identity.entries import NewPlayer
from tournaments.models import Member, Person, Tournament
from tournaments.selectors.entrants.seeding import listed_ratings
from tournaments.selectors.people.known import KnownPeople, by_surname, with_words
from tournaments.selectors.people.namesakes import told_apart
from tournaments.text import fold_name

# With more people than this, a page lists none, and fetches those that match as a name is typed.
MOST_IN_A_PAGE = 200
MOST_NAMES_MATCHED = 50


class Suggestion(NamedTuple):
    """Someone known, with their latest entry's category, and its rating or else that of a list of ratings."""

    person: Person
    category: str
    rating: int | None
    is_here: bool


class Suggestions:
    """The `known` people who can be suggested: entered elsewhere or rated, and not entered here.

    Each has a label, from `told_apart`. It stays the same when a namesake is entered here.
    """

    def __init__(self, known: QuerySet[Person], tournament: Tournament, *, shows_private: bool) -> None:
        here = Member.objects.filter(entrant__tournament=tournament).values("person")
        self.tournament, self._shows_private = tournament, shows_private
        self._known, self._here = known.filter(is_anonymous=False), here
        self._people = self._known.exclude(pk__in=here)

    @cached_property
    def are_too_many(self) -> bool:
        return self._people[MOST_IN_A_PAGE:].exists()

    def for_a_page(self) -> list[str]:
        return [] if self.are_too_many else self._offered(self._labelled(self._known))

    def matching(self, typed: str) -> list[str]:
        """List the labels of the names that hold every typed word, or of the newest of them."""
        words = fold_name(typed.partition("(")[0].replace(",", " ")).split()
        found = with_words(self._people, words).order_by("-pk").values_list("name", flat=True)
        return self._offered(self._called(found[:MOST_NAMES_MATCHED])) if words else []

    def find(self, label: str) -> Suggestion | None:
        """Find whom a label means. An old page may still offer someone who has been entered since."""
        cuts = (place for place in range(len(label)) if label.startswith((" (", " · "), place))
        found = self._called([label, *(label[:place] for place in cuts)]).get(label)
        return None if found and found.is_here and label == found.person.name else found

    def name_and_club(self, typed: str) -> tuple[str, str]:
        """Read a label that was edited by hand. Brackets with no known club, as "(père)", are kept."""
        name, _bracket, rest = typed.partition("(")
        inside, _bracket, after = rest.rpartition(")")
        if name.strip() and inside.strip() and after.strip()[:1] in ("", "·"):
            for club in self._known.order_by("club").values_list("club", flat=True).distinct():
                if fold_name(club) == fold_name(inside):
                    return name.strip(), club
        return typed, ""

    def surely(self, typed: NewPlayer) -> Suggestion | None:
        """Find the person, not entered here, whom a player who was not picked is with no question asked."""
        found = KnownPeople(self._known, expected=[typed]).recognise(typed)
        if not (found and found.is_sure) or found.match.differing:
            return None
        same = self._labelled(self._known.filter(pk=found.person.pk)).values()
        return next((one for one in same if not one.is_here), None)

    def _offered(self, labelled: dict[str, Suggestion]) -> list[str]:
        return [label for label, one in labelled.items() if not one.is_here]

    def _called(self, names: Iterable[str]) -> dict[str, Suggestion]:
        """Give the suggestions for everyone with one of these names, by label.

        Namesakes are always read together, since each one's label depends on the others.
        """
        names = list(names)
        return self._labelled(
            self._known.filter(Q(name__in=names) | Q(folded_name__in=[*map(fold_name, names)]))
        )

    def _labelled(self, people: QuerySet[Person]) -> dict[str, Suggestion]:
        latest = Member.objects.filter(person=OuterRef("pk")).order_by("-pk").values("pk")[:1]
        is_here = Exists(self._here.filter(person=OuterRef("pk")))
        found = {person.pk: person for person in people.annotate(latest=Subquery(latest), is_here=is_here)}
        if not found:
            return {}
        members = Member.objects.filter(pk__in=[person.latest for person in found.values()])
        entered = {row[0]: row[1:] for row in members.values_list("person", "category", "rating")}
        listed, labelled = listed_ratings(Person.objects.filter(pk__in=found)), dict[str, Suggestion]()
        in_use = by_surname(found[pk] for pk in found if pk in entered or pk in listed)
        labels = told_apart(in_use, shows_private=self._shows_private)
        for person in in_use:
            category, rating = entered.get(person.pk, ("", None))
            rating = listed.get(person.pk) if rating is None else rating
            labelled[labels[person.pk]] = Suggestion(person, category, rating, found[person.pk].is_here)
        return labelled
