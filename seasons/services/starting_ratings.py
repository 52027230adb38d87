"""Replacing or removing the list of ratings from which a season starts."""

from collections.abc import Collection, Mapping, Sequence

from django.utils.translation import gettext as _

from seasons.models import Season, StartingRating
from seasons.selectors.starting import list_in_force, rows_of
from seasons.services.rating_plans import RatingPlan, plan_ratings
from seasons.services.seasons import changing_season
from tournaments.errors import Refusal, RefusalCode
from tournaments.identity.entries import NewEntrant
from tournaments.models import Person
from tournaments.models.log_events import LogEvent
from tournaments.services.people.details import keep_replacement
from tournaments.services.people.recognising import Recognised, Recogniser
from tournaments.services.writing import Actor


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
            message = _("Nothing is saved yet: the differences are not those that you saw. Check them again.")
            raise Refusal(RefusalCode.CONFLICT, message)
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
        if season.starting_ratings.all().delete()[0]:
            change.log(LogEvent.RATINGS_IMPORTED, name=season.name, count=0)


def _store(season: Season, ratings: Sequence[tuple[Recognised, int]]) -> bool:
    """Write only the rows that differ, and return whether any did."""
    left, added, changed = list_in_force(season), [], []
    for one, rating in ratings:
        if not (listed := left.pop(one.person.pk, None)):
            added.append(StartingRating(season=season, person=_holder(one), rating=rating))
        elif listed.rating != rating:
            changed.append(StartingRating(pk=listed.row, rating=rating))
    rows_of(list(left)).filter(season=season).delete()
    StartingRating.objects.bulk_update(changed, ["rating"], batch_size=200)
    StartingRating.objects.bulk_create(added)
    return bool(left or added or changed)


def _holder(one: Recognised) -> Person:
    """Choose whose row holds a rating: the merged double that the list named, or else the person.

    The rating then follows the double if the two are parted. A mere other spelling has no festival.
    """
    return one.spelling if one.spelling and one.spelling.festivals.exists() else one.person
