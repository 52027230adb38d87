"""Keeping a ceremony on its slide while a correction adds or removes others."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from tournaments.models import Tournament
from tournaments.selectors.aftermath import Aftermath
from tournaments.selectors.rounds.schedule import is_all_played
from tournaments.selectors.state import State
from tournaments.services.consequences.foretold import Consequence
from tournaments.stage.selectors.ceremony import ceremony_slides


@contextmanager
def keeping_the_ceremonys_place(
    tournament: Tournament, before: State | None, after: Aftermath, foretell: Callable[[Consequence], None]
) -> Iterator[None]:
    """Keep the ceremony on the same slide through a write that adds or removes slides.

    The step is a position, so one slide fewer before it would reveal the next winner unasked. If the slide on
    show is itself gone, the ceremony goes back to the last that the hall has seen. If a game is to be played
    again, the ceremony ends, since it could crown someone who has not won. In the festival's prize-giving,
    only this event's part ends.
    """
    step = tournament.ceremony_step
    if step is None and not tournament.is_in_festival_ceremony:
        yield
        return
    before = before or State(tournament)
    old, was_over = [slide.subject for slide in ceremony_slides(before)], _is_play_over(before)
    yield
    if not (now := after.tournament) or (now.ceremony_step is None and not now.is_in_festival_ceremony):
        return
    if was_over and not _is_play_over(after.state):
        sentence = _("The ceremony ends, since a game is still to be decided.")
        if now.is_in_festival_ceremony:
            sentence = _(
                "This event leaves the festival’s prize-giving, since a game is still to be decided."
            )
        now.is_in_festival_ceremony = False
        _move(now, None)
        foretell(Consequence(("ceremony-ends",), sentence))
    elif step is not None and (new := [slide.subject for slide in ceremony_slides(after.state)]) != old:
        seen = (new.index(subject) for subject in reversed(old[: step + 1]) if subject in new)
        _move(now, next(seen, 0))


def _move(tournament: Tournament, step: int | None) -> None:
    tournament.ceremony_step = step
    tournament.save(update_fields=["ceremony_step", "is_in_festival_ceremony"])


def _is_play_over(state: State) -> bool:
    """Whether no game is left to play. Closing gives up those that were, and reopening brings them back."""
    return state.tournament.closed or is_all_played(state)
