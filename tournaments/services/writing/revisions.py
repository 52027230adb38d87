"""Renewing the revisions under which pages are cached, so that a write shows at once."""

from django.db import transaction

from tournaments.models import Festival, Tournament
from tournaments.models.festival import new_revision
from tournaments.services.writing.change import Change


def renew_every_revision(database: str) -> None:
    """Outdate every page that was built from a database's rows."""
    for model in (Festival, Tournament):
        rows = model.objects.using(database)
        with transaction.atomic(database):  # noqa: TID251  A copy that nobody else has open.
            for pk in list(rows.values_list("pk", flat=True)):
                rows.filter(pk=pk).update(revision=new_revision())


def renew_revisions(change: Change) -> None:
    revision, festivals = new_revision(), {change.festival_id, *change.other_festivals}
    tournaments = Tournament.objects.filter(festival__in=festivals)
    Festival.objects.filter(pk__in=festivals).update(revision=revision)
    if change.tournament:
        change.tournament.revision = revision
        if change.aftermath and change.aftermath.tournament:
            change.aftermath.tournament.revision = revision
        if change.stays_in_tournament:
            tournaments = tournaments.filter(pk=change.tournament.pk)
    tournaments.update(revision=revision)
