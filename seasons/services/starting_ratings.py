"""Replacing or removing the list of ratings from which a season starts."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.db.models import F, Q

from seasons.models import Season, StartingRating
from seasons.selectors.starting import list_in_force, rows_of
from seasons.services.rating_plans import RatingPlan, plan_ratings
from seasons.services.seasons import changing_season
from tournaments.errors import Refusal, RefusalCode
from tournaments.identity.entries import NewEntrant
from tournaments.models import Person
from tournaments.models.log_events import LogEvent
from tournaments.selectors.people.known import profile_of
from tournaments.services.people.details import (
    are_two_names,
    keep_replacement,
    read_differences,
    remember_spelling,
)
from tournaments.services.people.leaving import forget_unused_spellings
from tournaments.services.people.recognising import Recognised, Recogniser
from tournaments.services.writing import Actor
from tournaments.transfer.imports.file_problems import NOT_AS_SHOWN


def import_list(
    actor: Actor,
    season: Season,
    rows: Sequence[NewEntrant],
    answers: Mapping[str, str] | None = None,
    shown: Collection[str] = (),
) -> RatingPlan:
    """Replace a season's starting ratings, and return what that changed.

    After a preview, pass its `answers`, and in `shown` the marks of `RatingPlan.overwritten` that it showed.
    The import is refused if it would overwrite more. With no preview, each difference becomes a remark.
    """
    with changing_season(actor, season) as change:
        plan = plan_ratings(actor, season, rows, answers)
        if plan.problems:
            raise Refusal(RefusalCode.BAD_FILE, "\n".join(plan.problems))
        if answers is None:
            for sentence in plan.in_words():
                change.remark(sentence)
        elif plan.overwritten - {*shown} or not all(one.given_answer for one in plan.questions):
            raise Refusal(RefusalCode.CONFLICT, str(NOT_AS_SHOWN))
        everyone = Recogniser(change, season.festival, asks=False).people_for(
            one.player for one in plan.lines
        )
        for one in everyone:
            keep_replacement(one.person, one.differences)
        if _store(
            season, [(one, line.player.rating or 0) for one, line in zip(everyone, plan.lines, strict=True)]
        ):
            change.log(LogEvent.RATINGS_IMPORTED, name=season.name, count=len(plan.lines))
        return plan


def clear_list(actor: Actor, season: Season) -> None:
    with changing_season(actor, season) as change:
        holders = list(season.starting_ratings.values_list("person", flat=True))
        if season.starting_ratings.all().delete()[0]:
            forget_unused_spellings(holders)
            change.log(LogEvent.RATINGS_IMPORTED, name=season.name, count=0)


def _store(season: Season, ratings: Sequence[tuple[Recognised, int]]) -> bool:
    """Write only the rows that differ, and return whether any did."""
    left, added, changed = list_in_force(season), [], []
    holders = set(season.starting_ratings.exclude(person__merged_into=None).values_list("person", flat=True))
    of_doubles = season.starting_ratings.filter(person__in=holders, person__festivals__isnull=False)
    # A row that renamed its person holds the rating for as long as they bear that name.
    renaming = Q(person__name=F("person__merged_into__name"))
    staying = Q(pk__in=of_doubles) | Q(pk__in=season.starting_ratings.filter(renaming))
    movable = dict(season.starting_ratings.exclude(staying).values_list("pk", "person"))
    for one, rating in ratings:
        if not (listed := left.pop(one.person.pk, None)):
            added.append(StartingRating(season=season, person=_holder(one), rating=rating))
        elif listed.rating != rating:
            # A merged double's own row stays theirs, so that parting the two gives it back.
            holder = _holder(one) if listed.row in movable else None
            changed.append(StartingRating(pk=listed.row, rating=rating))
            if holder and holder.pk != movable[listed.row] and holder.pk not in holders:
                season.starting_ratings.filter(pk=listed.row).update(person=holder)
    rows_of(list(left)).filter(season=season).delete()
    StartingRating.objects.bulk_update(changed, ["rating"], batch_size=200)
    StartingRating.objects.bulk_create(added)
    forget_unused_spellings(holders)
    return bool(left or added or changed)


def _holder(one: Recognised) -> Person:
    """Choose whose row holds a rating: the merged double or the other name that the list gave, or the person.

    The rating then follows that name if the two are parted, and an answer that took it for the person is
    forgotten with the rating. A mere slip holds none.
    """
    if one.spelling and (
        one.spelling.festivals.exists() or are_two_names(one.spelling.parts, one.person.parts)
    ):
        return one.spelling
    names = read_differences(one.differences).get("name")
    if names and are_two_names(*names) and names[1] == one.person.parts:
        return remember_spelling(one.person, profile_of(one.person)._replace(**_brought(one)))
    return one.person


def _brought(one: Recognised) -> dict[str, Any]:
    """Blank the details that a renaming row did not bring, since they are the renamed person's."""
    blanks = {"licence": "", "birth_year": None, "email": "", "phone": ""}
    return {field: blank for field, blank in blanks.items() if field not in one.differences}
