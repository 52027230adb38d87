"""Pairing, publishing and timing several events of a festival in one write: all of them, or none."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.errors import Conflict, Refusal, RefusalCode
from tournaments.models import Festival, Role, Tournament
from tournaments.services.consequences.foretold import Consequence, of_event
from tournaments.services.hall import clock
from tournaments.services.rounds import lifecycle
from tournaments.services.writing import Actor, changing_festival
from tournaments.services.writing.together import putting_off

CLOCK_ORDERS = {
    "start": clock.start_clock,
    "pause": clock.pause_clock,
    "extend": clock.extend_clock,
    "reset": clock.reset_clock,
}


class EventRound(NamedTuple):
    """A round of one event, as the caller saw it."""

    slug: str
    number: int
    version: int | None = None


def pair_together(actor: Actor, festival: Festival, rounds: Sequence[EventRound]) -> None:
    def pair(actor: Actor, event: Tournament, seen: EventRound) -> None:
        lifecycle.pair_round(actor, event, number=seen.number)

    _for_each(actor, festival, rounds, pair)


def publish_together(actor: Actor, festival: Festival, rounds: Sequence[EventRound]) -> None:
    def publish(actor: Actor, event: Tournament, seen: EventRound) -> None:
        lifecycle.publish(actor, event, seen.number, seen.version)

    _for_each(actor, festival, rounds, publish)


def time_together(actor: Actor, festival: Festival, rounds: Sequence[EventRound], order: str) -> None:
    """Give each event's clock one of the `CLOCK_ORDERS`, unless an event has moved on to another round."""

    def time(actor: Actor, event: Tournament, seen: EventRound) -> None:
        if (latest := event.rounds.filter(published=True).last()) and latest.number != seen.number:
            raise Conflict(_("Someone else has just changed this round. Look at it again first."))
        CLOCK_ORDERS[order](actor, event)

    _for_each(actor, festival, rounds, time, Role.SCOREKEEPER)


def _for_each(
    actor: Actor,
    festival: Festival,
    rounds: Sequence[EventRound],
    write: Callable[[Actor, Tournament, EventRound], None],
    role: Role = Role.ORGANISER,
) -> None:
    """Make each event's own write, then weigh all their consequences at once, each under its event's name."""
    with changing_festival(actor, festival.pk, role):
        events = festival.tournaments.in_bulk([seen.slug for seen in rounds], field_name="slug")
        if len({seen.slug for seen in rounds}) < len(rounds):
            raise Refusal(RefusalCode.INVALID, _("Name each tournament once."))
        found: list[Consequence] = []
        for seen in rounds:
            if not (event := events.get(seen.slug)):
                message = _("This festival has no tournament “%(slug)s”.") % {"slug": seen.slug}
                raise Refusal(RefusalCode.NOT_FOUND, message)
            own: list[Consequence] = []
            acting = putting_off(actor, own)
            try:
                write(acting, event, seen)
            except Refusal as refusal:
                message = f"{event.name} · {refusal.message} {_('Nothing was changed.')}"
                raise Refusal(refusal.code, message) from refusal
            found += of_event(event, own)
        if actor.lookout:
            actor.lookout.weigh(found)
