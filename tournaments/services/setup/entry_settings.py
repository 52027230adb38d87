"""Changing the capacity, the fee, the currency, the sign-up form and the logo.

These are kept apart from the other settings, which are public.
"""

from typing import Any

from tournaments.models import Festival, Logo, Role, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.services.entrants import fees
from tournaments.services.setup.logos import image_type, require_sound_logo
from tournaments.services.validation import require_valid_fields
from tournaments.services.writing import Actor, Change, changing

ENTRY_SETTINGS = ("capacity", "fee", "sign_up")


def change_entry_settings(actor: Actor, tournament: Tournament, currency: str = "", **settings: Any) -> None:
    """Change the given settings. The `currency` is that of the whole festival, and converts no sum."""
    with changing(actor, tournament, stays_in_it=not currency) as change:
        if currency:
            _set_currency(change, currency)
        stored, changes = Tournament.objects.get(pk=tournament.pk), {}
        for name in ENTRY_SETTINGS:
            old = getattr(stored, name)
            if (new := settings.get(name, old)) != old:
                setattr(stored, name, new)
                changes[name] = [None if one is None else str(one) for one in (old, new)]
        if changes:
            require_valid_fields(stored)
            with fees.editing_prices(change, tournament, only_adds=False):
                stored.save(update_fields=list(changes))
                tournament.refresh_from_db()
            change.log(LogEvent.TOURNAMENT_CHANGED, changes=changes)


def _set_currency(change: Change, currency: str) -> None:
    festival = Festival.objects.get(pk=change.festival_id)
    if (old := festival.currency) != currency:
        festival.currency = currency
        require_valid_fields(festival)
        festival.save(update_fields=["currency"])
        change.log(LogEvent.TOURNAMENT_CHANGED, changes={"currency": [old, currency]})


def set_logo(actor: Actor, tournament: Tournament, content: bytes | None) -> None:
    if content is not None:
        # Before the lock, since decoding takes a moment.
        actor.require(Role.ORGANISER, tournament.festival_id)
        require_sound_logo(content)
    with changing(actor, tournament, even_closed=True, stays_in_it=True) as change:
        Logo.objects.filter(tournament=tournament).delete()
        if content is not None:
            Logo.objects.create(
                tournament_id=tournament.pk, content=content, content_type=image_type(content)
            )
        change.log(LogEvent.LOGO_CHANGED)
