"""What seasons add to anonymising someone, and to giving festivals people of their own."""

from collections.abc import Collection, Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from seasons.models import Season, StartingRating
from tournaments.selectors.typed_texts import TextField

TYPED_TEXTS = (
    TextField(Season, "name", _("Name of the season"), "festival", ("desk:season", "slug")),
    TextField(Season, "slug", _("Short name in the address"), "festival", ("desk:season", "slug")),
)


def rate_the_stand_ins(festivals: Collection[int], stand_ins: Mapping[int, int], **_signal: Any) -> None:
    """Hand the starting ratings of these festivals' seasons to those who stand in for their people."""
    ratings = list(StartingRating.objects.filter(season__festival__in=festivals, person__in=stand_ins))
    for rating in ratings:
        rating.person_id = stand_ins[rating.person_id]
    StartingRating.objects.bulk_update(ratings, ["person"], batch_size=200)
