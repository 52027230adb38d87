"""A tournament's list of categories. A name that is typed for the first time joins it."""

from dataclasses import replace
from itertools import count, groupby
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.identity.entries import NewEntrant
from tournaments.models import Application, Category, Member, Person, Prize, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.selectors.entrants import entries
from tournaments.selectors.entrants.prices import Prices
from tournaments.services.consequences.foretold import Consequence
from tournaments.services.entrants import fees
from tournaments.services.validation import require_valid_fields
from tournaments.services.writing import Actor, Change, changing
from tournaments.text import fold_name, tidy
from tournaments.wording import labels

TERMS = ("born_from", "born_until", "fee")


class CategoryList(Prices):
    """A tournament's categories, to which one can be added."""

    def __init__(self, tournament: Tournament) -> None:
        super().__init__(tournament)
        self._tournament = tournament

    def name_for(self, typed: str, birth_year: int | None = None) -> str:
        """Give the list's own spelling of a typed category, which is added if it is new.

        With nothing typed, give the category of this birth year.
        """
        if not (typed := tidy(typed)):
            return self.for_year(birth_year)
        if known := self.find(typed):
            return known.name
        self.add(Category(tournament=self._tournament, name=typed))
        return typed

    def add(self, category: Category) -> None:
        if len(self._categories) >= limits.CATEGORIES:
            message = _("A tournament has at most %(limit)s categories.") % {"limit": limits.CATEGORIES}
            raise Refusal(RefusalCode.LIMIT, message, field="category")
        require_valid_fields(category)
        category.save()
        self._categories.append(category)


def save_category(actor: Actor, tournament: Tournament, category_id: int | None, **details: Any) -> Category:
    """Add or change a category. Players whose category nobody typed are placed again."""
    with changing(actor, tournament, stays_in_it=True) as change:
        category = (
            _find(tournament, category_id) if category_id is not None else Category(tournament=tournament)
        )
        listed = CategoryList(tournament)
        # A list of entries may have brought the name already, with nothing else.
        if not category.pk and any(details.get(name) is not None for name in TERMS):
            bare = listed.find(details.get("name", ""))
            category = bare if bare and all(getattr(bare, name) is None for name in TERMS) else category
        held = {name: value for name in TERMS if (value := getattr(category, name)) is not None}
        only_adds = all(details.get(name, value) == value for name, value in held.items())
        with fees.editing_prices(change, tournament, only_adds=only_adds):
            _save(tournament, listed, category, details)
        change.log(LogEvent.CATEGORY_SAVED, category=category.name)
        return category


def _save(tournament: Tournament, listed: CategoryList, category: Category, details: dict[str, Any]) -> None:
    old_name = category.name
    for field, value in details.items():
        setattr(category, field, tidy(value) if isinstance(value, str) else value)
    if (twin := listed.find(category.name)) and twin.pk != category.pk:
        message = _("“%(name)s” is already in the list. Merge the two, if they are one.")
        raise Refusal(RefusalCode.INVALID, message % {"name": twin.name}, field="name")
    if (category.born_from or 0) > (category.born_until or 9999):
        raise Refusal(RefusalCode.INVALID, _("The first year comes after the last."), field="born_from")
    if category.pk:
        require_valid_fields(category)
        if category.name != old_name:
            _move_applicants(tournament, category, category.name)
        category.save()
        _move(tournament, old_name, category.name)
    else:
        listed.add(category)
    place_again(tournament)


def keep_category_apart(category_id: int, erased: str) -> str:
    """Give a category's name once a person's is erased from it, and move to it what bore the former one.

    It gets a number if the list has that name already, since the two would share their fees and prizes.
    """
    category = Category.objects.get(pk=category_id)
    tournament, listed = category.tournament, CategoryList(category.tournament)
    names = (f"{erased} {number}" if number > 1 else erased for number in count(1))
    name = next(one for one in names if listed.find(one) in (None, category))
    _move_applicants(tournament, category, name)
    _move(tournament, category.name, name)
    return name


def merge_categories(actor: Actor, tournament: Tournament, category_id: int, into_id: int | None) -> None:
    """Move a category's players and prizes to another, and delete it.

    With no `into_id` it is only deleted, which is refused while it has prizes.
    """
    with changing(actor, tournament, stays_in_it=True) as change:
        gone, kept = _find(tournament, category_id), _find(tournament, into_id) if into_id else None
        if gone == kept:
            raise Refusal(RefusalCode.INVALID, _("Choose two different categories."))
        if not kept and _prizes_in(tournament, gone.name):
            raise Refusal(RefusalCode.INVALID, _("This category has prizes. Remove them first."))
        # The organiser chose to move these players, so their birth years must not move them again.
        _members_of(tournament).filter(category=gone.name).update(is_category_derived=False)
        _move(tournament, gone.name, kept.name if kept else "")
        _move_applicants(tournament, gone, kept.name if kept else "", even_by_year=True)
        if kept:
            _drop_doubled_prizes(change, tournament, kept.name)
            change.log(LogEvent.CATEGORY_MERGED, category=gone.name, into=kept.name)
        else:
            change.log(LogEvent.CATEGORY_REMOVED, category=gone.name)
        gone.delete()
        place_again(tournament)
        fees.note_fees(tournament)


def place_again(tournament: Tournament, **of_some: Any) -> list[tuple[Member, str]]:
    """Work out again every category that nobody typed. Return each member who moved, with the old category.

    `of_some` filters the entrants, as in `number=3`. Someone who was anonymised has no birth year any more,
    and keeps their category.
    """
    listed, moved = CategoryList(tournament), []
    members = _members_of(tournament).filter(entrant__in=tournament.entrants.filter(**of_some))
    in_order = members.select_related("person").order_by("entrant_id", "place", "first_round")
    for _entrant, group in groupby(in_order, lambda member: member.entrant_id):
        team = list(group)
        typed = [
            "" if one.is_category_derived and not one.person.is_anonymous else one.category for one in team
        ]
        years = (one.person.birth_year for one in team)
        for member, name in zip(team, listed.for_team([*zip(typed, years, strict=True)]), strict=True):
            if member.category != name:
                moved.append((member, member.category))
                member.category, member.is_category_derived = name, bool(name)
    fields = ["category", "is_category_derived"]
    Member.objects.bulk_update([member for member, _old in moved], fields, batch_size=500)
    return moved


def follow_birth_year(change: Change, person: Person) -> None:
    """Move the categories that came from a person's birth year, in the tournaments that are not closed."""
    by_age = Category.objects.exclude(born_from=None, born_until=None).values("tournament")
    entered = Tournament.objects.filter(pk__in=by_age, entrants__members__person=person, closed=False)
    for tournament in entered.distinct():
        if tournament.festival_id in change.lost_festivals:
            continue
        for member, old in place_again(tournament, members__person=person):
            changes = {"category": [old, member.category]}
            change.log_in(
                tournament.festival_id, LogEvent.ENTRANT_EDITED, players=[member.person_id], changes=changes
            )
            change.log_entries[-1].tournament = tournament
        fees.note_fees(tournament, members__person=person)


def _members_of(tournament: Tournament) -> QuerySet[Member]:
    return Member.objects.filter(entrant__tournament=tournament)


def _find(tournament: Tournament, category_id: int) -> Category:
    if category := tournament.categories.filter(pk=category_id).first():
        return category
    raise Refusal(RefusalCode.NOT_FOUND, _("This category is no longer in the list."))


def _move(tournament: Tournament, old: str, new: str) -> None:
    for rows in (_members_of(tournament), tournament.prizes.all()):
        spellings = {
            name for name in rows.values_list("category", flat=True) if fold_name(name) == fold_name(old)
        }
        rows.filter(category__in=spellings).update(category=new)


def _move_applicants(tournament: Tournament, old: Category, new: str, *, even_by_year: bool = False) -> None:
    """Give the name `new` to those who wait in `old`, which must still be stored under its former name."""
    listed = CategoryList(tournament)
    for application in entries.open_applications(tournament):
        applying = entries.applicant(application)
        players = []
        for one in applying.players:
            name = one.category or (listed.for_year(one.birth_year) if even_by_year else "")
            players.append(replace(one, category=new) if name and listed.find(name) == old else one)
        if tuple(players) != applying.players:
            _store(application, replace(applying, players=tuple(players)))


def _prizes_in(tournament: Tournament, name: str) -> list[Prize]:
    return [prize for prize in tournament.prizes.all() if fold_name(prize.category) == fold_name(name)]


def _drop_doubled_prizes(change: Change, tournament: Tournament, name: str) -> None:
    firsts: dict[tuple[str, int], Prize] = {}
    for prize in _prizes_in(tournament, name):
        if (first := firsts.setdefault((prize.kind, prize.place), prize)) is not prize:
            first.reward = first.reward or prize.reward
            if prize.reward not in ("", first.reward):
                sentence = _("%(prize)s keeps the reward “%(kept)s”. The reward “%(lost)s” is removed.")
                words = {"prize": labels.prize_name(first), "kept": first.reward, "lost": prize.reward}
                change.foretell(Consequence(("reward", prize.pk, prize.reward), sentence % words))
            first.save()
            prize.delete()


def _store(application: Application, applying: NewEntrant) -> None:
    application.details = entries.to_details(applying)
    application.save(update_fields=["details"])
