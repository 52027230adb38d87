"""What an organiser decides about a publication. The job then does it."""

import secrets
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from publishing import copy, store
from publishing.checking import try_out
from publishing.copy import HEARTBEAT, Subject
from publishing.hosts.base import ABOUT_THE_ADDRESS, SOMEONES_CHOICE, Destination, Hitch, HostTrouble
from publishing.store import Intent, Outlook, Publication
from publishing.subjects import festival_id_of, is_hosted
from tournaments.errors import NotAllowed, Refusal, RefusalCode
from tournaments.models import Festival, Role
from tournaments.models.log_events import LogEvent
from tournaments.services.writing import Actor, Change, changing_festival

ABOUT_THE_KEY = Hitch.NEW_KEY, Hitch.CHANGED_KEY


def may_set_destination(actor: Actor) -> bool:
    """A destination makes the server connect and write, so on a hosted site it is the owner's to set."""
    return not is_hosted() or bool(actor.user and actor.user.is_superuser)


def set_destination(
    actor: Actor,
    subject: Subject,
    destination: Destination,
    *,
    address: str,
    language: str,
    may_be_indexed: bool,
) -> None:
    """Save the details. An empty password keeps the stored one, for the same server and user alone."""
    if not may_set_destination(actor):
        raise NotAllowed
    key = store.key_of(subject)
    with _deciding(actor, subject):
        known = store.publication(key) or Publication(key, subject.name, destination, address, language)
        old = known.destination
        if known.intent != Intent.OFF and old.place != destination.place:
            message = _("The pages are online at the present place. Take them offline before you change it.")
            raise Refusal(RefusalCode.USED, message)
        if not destination.password and replace(old, password="", folder=destination.folder) == destination:
            destination = replace(destination, password=old.password)
        if destination.server and not destination.password:
            raise Refusal(RefusalCode.INVALID, _("Give the password."), field="password")
        changes = {"address": address, "language": language, "may_be_indexed": may_be_indexed}
        _save(known, name=subject.name, destination=destination, **changes)


def check_destination(actor: Actor, subject: Subject) -> bool:
    """Test the destination, and tell whether all is well. If not, `wording.hitch_of` says why."""
    actor.require(Role.ORGANISER, festival_id_of(subject))
    known = _publication_of(subject)
    outline = copy.build(subject, known.options, is_outline=True)
    address_hitch = None
    try:
        try_out(known, [HEARTBEAT, *(file.path for file in outline)])
    except HostTrouble as trouble:
        if trouble.hitch not in ABOUT_THE_ADDRESS:
            with store.locked():
                store.save_outlook(known.key, store.outlook(known.key).troubled_by(trouble))
            return False
        address_hitch = trouble.hitch
    with _deciding(actor, subject):
        now = _publication_of(subject)
        _clear_trouble(now, is_afresh=now.intent == Intent.OFF)
        if now.address == known.address:
            _save(now, address_hitch=address_hitch)
    return not address_hitch


def awaits_a_test(known: Publication) -> bool:
    """Whether the details have failed their test. Once published to, they could no longer be corrected."""
    return known.intent == Intent.OFF and store.outlook(known.key).hitch not in (None, *SOMEONES_CHOICE)


def accept_key(actor: Actor, subject: Subject, fingerprint: str) -> None:
    """Trust the key that the server last showed. `fingerprint` is the one that the organiser was shown."""
    if not may_set_destination(actor):
        raise NotAllowed
    with _deciding(actor, subject):
        known = _publication_of(subject)
        _require_shown(known, ABOUT_THE_KEY, fingerprint)
        store.accept_key(known.destination, fingerprint)
        _save(known)


def go_online(actor: Actor, subject: Subject, *, replacing: str = "") -> None:
    """Start publishing, or start again after a restore. `replacing` agrees to take another's site over."""
    with _deciding(actor, subject) as change:
        known = _publication_of(subject)
        if awaits_a_test(known):
            raise Refusal(RefusalCode.INVALID, _("Nothing can be published until the test passes."))
        if replacing:
            _require_shown(known, [Hitch.OTHER_SITE], replacing)
        # After a restore, the site that is online bears our earlier mark.
        earlier = known.replacing or known.owner or None
        owner = store.owner_of(known.key)
        # First, since the job reads without the lock, and would expect the earlier pages to be there.
        _clear_trouble(known, is_afresh=not known.is_live)
        _save(known, name=subject.name, intent=Intent.LIVE, owner=owner, replacing=replacing or earlier)
        change.log(LogEvent.HALL_PUT_ONLINE, name=subject.name)


def take_offline(actor: Actor, subject: Subject) -> None:
    with _deciding(actor, subject) as change:
        if (known := _publication_of(subject)).intent != Intent.OFF:
            _start_removing(known)
            change.log(LogEvent.HALL_TAKEN_OFFLINE, name=subject.name)


def forget(actor: Actor, subject: Subject, *, even_online: bool) -> None:
    """Stop, and erase the details and the password. Whatever is online stays there, as an archive."""
    with _deciding(actor, subject) as change:
        if (known := _publication_of(subject)).intent != Intent.OFF:
            if not even_online:
                raise Refusal(
                    RefusalCode.CONFLICT, _("The pages have been published meanwhile. Nothing was changed.")
                )
            change.log(LogEvent.HALL_LEFT_ONLINE, name=subject.name)
        store.forget(known.key)


def stranded() -> list[Publication]:
    """List the sites that are online although a restore has removed their subject."""
    held = (one for one in store.publications() if one.intent != Intent.OFF and not one.is_live)
    return [one for one in held if not one.subject()]


def stalled(organisation_id: int) -> list[Publication]:
    """List an organisation's sites that are online, and are not being updated: they are held, or failing."""
    festivals = set(Festival.objects.filter(organisation=organisation_id).values_list("pk", flat=True))
    return [
        one
        for one in store.publications()
        if one.intent != Intent.OFF and (one.is_held or store.outlook(one.key).hitch)
        if (subject := one.subject()) and festival_id_of(subject) in festivals
    ]


def settle_stranded(key: str, *, is_removed: bool) -> None:
    with store.locked():
        if not (known := next((one for one in stranded() if one.key == key), None)):
            raise Refusal(RefusalCode.NOT_FOUND, _("Nothing is online."))
        if is_removed:
            _start_removing(known)
        else:
            store.forget(key)


def refuse_to_strand(instance: Subject, **_signal: Any) -> None:
    """Refuse to delete what is online, since nothing could then update or remove its pages."""
    if not (known := store.publication(store.key_of(instance))):
        return
    if known.intent != Intent.OFF:
        message = _(
            "“%(name)s” is on the club’s website. Under “Publish on the club’s website”, take it offline or "
            "leave it there for good. Then delete it."
        )
        raise Refusal(RefusalCode.USED, message % {"name": instance.name})
    transaction.on_commit(partial(store.forget, known.key))


def follow_slug(sender: type[Subject], pk: int, old: str, new: str, **_signal: Any) -> None:
    keys = (store.key_of(sender(pk=pk, slug=slug)) for slug in (old, new))
    transaction.on_commit(partial(store.move, *keys))


@contextmanager
def _deciding(actor: Actor, subject: Subject) -> Iterator[Change]:
    with changing_festival(actor, festival_id_of(subject)) as change, store.locked():
        # The projectors' pages are cached with their QR codes.
        change.touch()
        yield change


def _publication_of(subject: Subject) -> Publication:
    if known := store.publication(store.key_of(subject)):
        return known
    raise Refusal(RefusalCode.NOT_FOUND, _("No destination is set."))


def _require_shown(known: Publication, hitches: Collection[Hitch], proof: str) -> None:
    outlook = store.outlook(known.key)
    if outlook.hitch not in hitches or outlook.proof != proof:
        raise Refusal(RefusalCode.CONFLICT, _("The host’s answer has changed since. Test it again."))


def _clear_trouble(known: Publication, *, is_afresh: bool) -> None:
    """Forget the hitch and, to start afresh, that the site was ever published."""
    store.save_outlook(known.key, Outlook() if is_afresh else store.outlook(known.key).untroubled)


def _start_removing(known: Publication) -> None:
    _save(known, intent=Intent.REMOVING)
    store.save_outlook(known.key, Outlook())


def _save(known: Publication, **changes: Any) -> None:
    store.save(replace(known, attempt=secrets.token_hex(4), **changes))
