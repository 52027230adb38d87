"""One write to several tournaments of a festival, whose consequences are weighed at once."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import TypeVar

from tournaments.errors import Refusal
from tournaments.models import Tournament
from tournaments.services.consequences.asking import Lookout
from tournaments.services.consequences.foretold import Consequence, of_event
from tournaments.services.writing.actors import Actor
from tournaments.services.writing.change import Change
from tournaments.services.writing.frame import changing, changing_festival

L = TypeVar("L", bound=Lookout)


@contextmanager
def changing_together(actor: Actor, tournaments: Sequence[Tournament]) -> Iterator[list[Change]]:
    """Open a write to each tournament. A service that is called within must be given that change's actor."""
    with changing_festival(actor, tournaments[0].festival_id):
        found = {tournament: list[Consequence]() for tournament in tournaments}
        with ExitStack() as writes:
            changes = []
            for tournament, own in found.items():
                try:
                    changes.append(writes.enter_context(changing(putting_off(actor, own), tournament)))
                except Refusal as refusal:
                    raise Refusal(refusal.code, f"{tournament.name} · {refusal.message}") from refusal
            yield changes
        if actor.lookout:
            actor.lookout.weigh([one for event, own in found.items() for one in of_event(event, own)])


def putting_off(actor: Actor, found: list[Consequence]) -> Actor:
    """Copy an actor for one tournament's write, which is to leave its consequences in `found`."""
    return replace(actor, press=_putting_off(actor.press, found), guard=_putting_off(actor.guard, found))


def _putting_off(lookout: L | None, found: list[Consequence]) -> L | None:
    return lookout and replace(lookout, named=set(), foretold=[], put_off=found)
