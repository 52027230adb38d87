"""Creating, closing and deleting tournaments and festivals."""

from datetime import date
from itertools import count
from typing import Any

from django.db import IntegrityError
from django.db.models import Max, Model, ProtectedError, Value
from django.db.models.functions import Coalesce
from django.dispatch import Signal
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.errors import NotAllowed, Refusal, RefusalCode
from tournaments.models import Festival, Member, Organisation, Pairing, Prize, Role, Staff, Tournament
from tournaments.models.lock import write_lock
from tournaments.models.log_events import LogEvent
from tournaments.selectors.evidence.open_matters import open_matters
from tournaments.selectors.setup.access import festivals_of
from tournaments.selectors.state import State
from tournaments.services.consequences.foretold import left_open, photos_left_beside, prizes_made_final
from tournaments.services.people.leaving import letting_go
from tournaments.services.rounds import lifecycle, seating
from tournaments.services.setup import word_lists
from tournaments.services.setup.tournament_settings import apply_settings
from tournaments.services.validation import require_valid_fields
from tournaments.services.writing import Actor, Change, changing, changing_festival
from tournaments.text import fold_name, tidy

TABLE_BLOCK = 100
# Sent with the `tournament`, while it still has its entries and its log.
deleting_tournament = Signal()


def create_tournament(
    actor: Actor,
    *,
    slug: str = "",
    festival: Festival | None = None,
    organisation: Organisation | None = None,
    is_for_another_club: bool = False,
    festival_name: str = "",
    **settings: Any,
) -> Tournament:
    """Create a tournament with three prizes, in a festival of its own unless one is given.

    `festival_name` gives the festival a name of its own.
    """
    tournament = apply_settings(Tournament(), settings)
    try:
        with write_lock():
            tournament.slug = slug or unused_slug(Tournament, tournament.name)
            require_valid_fields(tournament)
            if not festival:
                organisation = Organisation.objects.create() if is_for_another_club else organisation
                festival = create_festival(
                    actor,
                    tournament.name,
                    slug=tournament.slug,
                    organisation=organisation,
                    has_own_name=False,
                )
            with changing_festival(actor, festival.pk) as change:
                name_on_joining(change, festival, festival_name)
                if "first_table" not in settings:
                    tournament.first_table = next_table_block(festival, tournament.date)
                tournament.festival = festival
                tournament.save()
                Prize.objects.bulk_create(Prize(tournament=tournament, place=place) for place in (1, 2, 3))
                change.tournament = tournament
                change.log(LogEvent.TOURNAMENT_CREATED)
    except IntegrityError:
        message = _("There is already a tournament with the short name “%(slug)s”.")
        raise Refusal(RefusalCode.SLUG_TAKEN, message % {"slug": tournament.slug}, field="slug") from None
    return tournament


def name_on_joining(change: Change, festival: Festival, name: str = "") -> None:
    """Give a festival its own name as a tournament joins it: `name`, or else the one that it showed."""
    first = None if name else festival.tournaments.filter(festival__has_own_name=False).first()
    if name := name or (first.name if first else ""):
        _edit(change, name=tidy(name))
        Festival.objects.filter(pk=festival.pk).update(has_own_name=True)
        festival.refresh_from_db()


@write_lock()
def create_festival(
    actor: Actor, name: str, *, slug: str = "", organisation: Organisation | None = None, **details: Any
) -> Festival:
    """Create a festival, which joins its creator's organisation unless another is given."""
    if not actor.may_create_festivals:
        raise NotAllowed
    details.setdefault("has_own_name", True)
    festival = Festival(name=tidy(name), organisation=organisation or _organisation_of(actor), **details)
    festival.slug = unused_slug(Festival, slug or name)
    require_valid_fields(festival)
    festival.save()
    if actor.user:
        Staff.objects.create(festival=festival, user=actor.user, role=Role.ORGANISER)
    return festival


def set_closed(actor: Actor, tournament: Tournament, closed: bool) -> None:
    with changing(actor, tournament, even_closed=True) as change:
        if tournament.closed != closed:
            is_ending_play = closed and (state := State(tournament)).published
            for photos in photos_left_beside([tournament]) if is_ending_play else ():
                change.foretell(photos)
            if is_ending_play and open_matters(state):
                for matter in open_matters(state):
                    change.foretell(left_open(state, matter))
                lifecycle.unpublish_the_unplayed(change, actor, state)
                # Closing decides the unfinished matches of the finals.
                tournament.closed = True
                for prize in prizes_made_final(State(tournament)):
                    change.foretell(prize)
            tournament.closed = closed
            tournament.save(update_fields=["closed"])
            change.log(LogEvent.TOURNAMENT_CLOSED if closed else LogEvent.TOURNAMENT_REOPENED)


def delete_tournament(actor: Actor, tournament: Tournament) -> None:
    """Delete a tournament, and its festival if it was the last."""
    with changing(actor, tournament, even_closed=True) as change:
        festival = tournament.festival
        deleting_tournament.send(Tournament, tournament=tournament)
        seating.delete_pairings(Pairing.objects.filter(round__tournament=tournament))
        tournament.log.all().delete()
        with letting_go(Member.objects.filter(entrant__tournament=tournament)):
            tournament.delete()
        word_lists.delete_if_unused(tournament.word_list_id)
        change.tournament = None
        if festival.tournaments.exists():
            change.log(LogEvent.TOURNAMENT_DELETED, name=tournament.name)
        else:
            change.touch()
            delete_festival_if_empty(festival)


def delete_festival_if_empty(festival: Festival) -> None:
    """Delete a festival that has no tournament left, with the people whom no other festival knows.

    A festival that is home to a season stays.
    """
    if festival.tournaments.exists():
        return
    organisation = festival.organisation
    try:
        festival.delete()
    except ProtectedError:
        return
    organisation.people.filter(festivals=None, merged_into=None).delete()
    if not organisation.festivals.exists():
        organisation.delete()


def change_festival(actor: Actor, festival: Festival, *, name: str, listed: bool) -> None:
    with changing_festival(actor, festival.pk) as change:
        _edit(change, name=tidy(name), listed=listed)


def _edit(change: Change, **wanted: object) -> None:
    stored = Festival.objects.get(pk=change.festival_id)
    changes = {field: (old, new) for field, new in wanted.items() if (old := getattr(stored, field)) != new}
    for field, (_old, new) in changes.items():
        setattr(stored, field, new)
    require_valid_fields(stored)
    if changes:
        stored.has_own_name = stored.has_own_name or "name" in changes
        stored.save(update_fields=[*changes, "has_own_name"])
        change.log(LogEvent.FESTIVAL_CHANGED, changes=changes)


def unused_slug(model: type[Model], name: str) -> str:
    stem = slugify(name if name.isascii() else fold_name(name))[:50].strip("-") or "jarnac"
    taken = set(model._default_manager.filter(slug__startswith=stem).values_list("slug", flat=True))
    return next(slug for n in count(1) if (slug := stem if n == 1 else f"{stem}-{n}") not in taken)


def _organisation_of(actor: Actor) -> Organisation:
    """Find the organisation that an actor's new festival joins: that of the first that they organise.

    For the site's owner, that is the site's first festival. Someone who has none gets a new organisation.
    """
    festivals = festivals_of(actor.user, Role.ORGANISER) if actor.user else Festival.objects.all()
    first = festivals.filter(is_rehearsal=False).order_by("pk").first()
    return first.organisation if first else Organisation.objects.create()


def next_table_block(festival: Festival, day: date | None) -> int:
    """Choose a new tournament's first table: 1, then 101, then 201, so that two in one hall never clash."""
    last_day = Coalesce("last_date", "date", Value(date.max))
    in_the_hall = festival.tournaments.alias(last_day=last_day).filter(last_day__gte=day or date.min)
    in_the_hall = in_the_hall.exclude(date__gt=day or date.max).exclude(is_over=True, date=None)
    highest = in_the_hall.aggregate(highest=Max("first_table"))["highest"]
    return min((highest // TABLE_BLOCK + 1) * TABLE_BLOCK + 1, limits.TABLE) if highest else 1
