"""Replacing a finalist who leaves. Nobody else moves in the bracket."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Round, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.selectors.finals import replacing
from tournaments.selectors.finals.replacing import Replacement
from tournaments.selectors.state import State
from tournaments.services.entrants.attendance import set_withdrawn
from tournaments.services.finals.brackets import refit_latest_round
from tournaments.services.writing import Actor, Change, changing


def replace_finalist(
    actor: Actor, tournament: Tournament, leaver: int, substitute: int | None = None
) -> None:
    """Withdraw a finalist, and give their place to the next in line.

    If `substitute` is given and the next in line is someone else, the write is refused.
    """
    with changing(actor, tournament) as change:
        if not (chosen := _find(replacing.on_offer(State(tournament)), leaver, substitute)):
            message = _(
                "This finalist cannot be replaced so. Their match has begun, or the next in line has changed."
            )
            raise Refusal(RefusalCode.FINALS_BEGUN, message)
        pairs = [*chosen.round.replacements, [leaver, chosen.substitute.number]]
        _store(change, tournament, chosen, pairs, LogEvent.FINALIST_REPLACED)
        # Whoever hands over a semi-final is left with the game for third place.
        set_withdrawn(actor, tournament, leaver, forfeits=True)


def restore_finalist(actor: Actor, tournament: Tournament, leaver: int) -> None:
    """Undo a replacement, and bring the finalist back."""
    with changing(actor, tournament) as change:
        if not (chosen := _find(replacing.undoable(State(tournament)), leaver, None)):
            message = _("There is no replacement to undo for this finalist, or their substitute has played.")
            raise Refusal(RefusalCode.FINALS_BEGUN, message)
        set_withdrawn(actor, tournament, leaver, withdrawn=False)
        pairs = [pair for pair in chosen.round.replacements if pair != [leaver, chosen.substitute.number]]
        _store(change, tournament, chosen, pairs, LogEvent.FINALIST_RESTORED)


def _find(among: Iterable[Replacement], leaver: int, substitute: int | None) -> Replacement | None:
    own = (one for one in among if one.leaver.number == leaver)
    return next((one for one in own if substitute in (None, one.substitute.number)), None)


def _store(
    change: Change, tournament: Tournament, chosen: Replacement, pairs: list[list[int]], event: LogEvent
) -> None:
    change.names(chosen.leaver.number, chosen.substitute.number)
    # Nobody else moves, so only their own game can be called off, and only its opponent's result change.
    change.asks_for("called-off")
    change.asks_for("unplayed", chosen.round.number)
    change.log(event, entrant=chosen.leaver.id, other=chosen.substitute.id)
    Round.objects.filter(pk=chosen.round.pk).update(replacements=pairs)
    refit_latest_round(change, State(tournament))
