"""Making a season, changing its settings, and deleting it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.utils.translation import gettext as _

from seasons.models import Season
from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Festival
from tournaments.models.lock import write_lock
from tournaments.models.log_events import LogEvent
from tournaments.services.setup.tournaments import delete_festival_if_empty, unused_slug
from tournaments.services.validation import require_valid_fields
from tournaments.services.writing import Actor, Change, changing_festival
from tournaments.text import tidy

SEASON_SETTINGS = ("name", "ranking", "scale", "best_results", "seeds_by_rating", "starts_from_entry_ratings")
MOST_POINTS = 9999


@contextmanager
def changing_season(actor: Actor, season: Season) -> Iterator[Change]:
    """Open a write to a season, which is read again under the lock."""
    with changing_festival(actor, season.festival_id) as change:
        try:
            season.refresh_from_db()
        except Season.DoesNotExist:
            raise Refusal(RefusalCode.NOT_FOUND, _("This season no longer exists.")) from None
        yield change


def create_season(
    actor: Actor, festival: Festival, *, slug: str = "", follows: Season | None = None, **settings: Any
) -> Season:
    with changing_festival(actor, festival.pk) as change:
        if festival.is_rehearsal:
            raise Refusal(RefusalCode.INVALID, _("A rehearsal counts in no season."))
        season = _with_settings(Season(festival=festival, follows=follows), settings)
        season.slug = slug or unused_slug(Season, season.name)
        require_valid_fields(season)
        ours = Season.objects.filter(festival__organisation=festival.organisation_id)
        # Most often the back button, or an old tab.
        if not slug and ours.filter(name=season.name).exists():
            message = _("There is already a season called “%(name)s”. It is on the home page.")
            raise Refusal(RefusalCode.SLUG_TAKEN, message % {"name": season.name}, field="name")
        if Season.objects.filter(slug=season.slug).exists():
            message = _("There is already a season with the short name “%(slug)s”.")
            raise Refusal(RefusalCode.SLUG_TAKEN, message % {"slug": season.slug}, field="slug")
        season.save()
        change.touch()
        return season


def start_next_season(actor: Actor, season: Season, name: str) -> Season:
    """Create the season that follows this one: an empty table, with its settings, regulars and ratings."""
    with changing_season(actor, season):
        settings = {setting: getattr(season, setting) for setting in SEASON_SETTINGS} | {"name": name}
        return create_season(actor, season.festival, follows=season, **settings)


def change_season(actor: Actor, season: Season, **settings: Any) -> None:
    with changing_season(actor, season) as change:
        edited = _with_settings(Season.objects.get(pk=season.pk), settings)
        require_valid_fields(edited)
        if any(getattr(season, name) != getattr(edited, name) for name in settings):
            edited.save()
            _renew_events(change, season)
            change.log(LogEvent.SEASON_CHANGED, name=edited.name)


@write_lock()
def delete_season(actor: Actor, season: Season) -> None:
    """Delete a season, and its festival if that leaves it empty. Its tournaments are kept."""
    with changing_season(actor, season) as change:
        _renew_events(change, season)
        season.followers.update(follows=season.follows)
        season.delete()
        change.log(LogEvent.SEASON_DELETED, name=season.name)
    delete_festival_if_empty(season.festival)


def _renew_events(change: Change, season: Season) -> None:
    """Have the write renew the cached pages of the season's events, since they name the season."""
    change.other_festivals.update(season.events.values_list("tournament__festival", flat=True))


def _with_settings(season: Season, settings: dict[str, Any]) -> Season:
    for name, value in settings.items():
        if name not in SEASON_SETTINGS:
            raise TypeError(f"{name} is not a setting of a season.")
        setattr(season, name, tidy(value) if isinstance(value, str) else value)
    scale = season.scale
    if len(scale) > limits.ENTRANTS or not all(0 <= points <= MOST_POINTS for points in scale):
        raise bad_scale()
    if scale != sorted(scale, reverse=True):
        raise Refusal(
            RefusalCode.INVALID, _("A place cannot be worth more than the one above it."), field="scale"
        )
    return season


def bad_scale() -> Refusal:
    message = _("Give whole numbers from 0 to 9999, first place first, such as 10, 6, 4, 1.")
    return Refusal(RefusalCode.INVALID, message, field="scale")
