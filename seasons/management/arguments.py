"""The arguments that the seasons' commands share."""

import re

from django.utils.translation import gettext as _

from seasons.models import Season
from seasons.services import events
from seasons.services.seasons import create_season
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Organisation, Tournament
from tournaments.services.setup.tournaments import create_festival
from tournaments.services.writing import Actor
from tournaments.text import tidy


def season_named(named: str) -> Season | None:
    """Find a season by its short name, or else by its name."""
    seasons = Season.objects.select_related("festival")
    return seasons.filter(slug=tidy(named)).first() or seasons.filter(name=tidy(named)).first()


def find_season(named: str) -> Season:
    if season := season_named(named):
        return season
    raise Refusal(
        RefusalCode.NOT_FOUND, _("There is no season with the short name “%(slug)s”.") % {"slug": named}
    )


def organisation_of(named: str | None) -> Organisation | None:
    season = season_named(named) if named else None
    return season.festival.organisation if season else None


def join_or_start(actor: Actor, named: str, tournament: Tournament) -> None:
    if season := season_named(named):
        events.join(actor, season, tournament)
    else:
        events.start_season(actor, tournament, named, slug=_as_a_slug(named))


def find_or_create_season(actor: Actor, named: str) -> Season:
    return season_named(named) or create_season(
        actor, create_festival(actor, named), name=named, slug=_as_a_slug(named)
    )


def _as_a_slug(named: str) -> str:
    return named if re.fullmatch(r"[-\w]{1,60}", named, re.ASCII) else ""
