"""Ending the wait for photos and live moves that a tournament's file left on another laptop."""

from tournaments.models import Pairing, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.selectors.evidence import photo_evidence
from tournaments.selectors.evidence.carried_evidence import doubted_here_too, games_doubted_elsewhere
from tournaments.selectors.evidence.open_matters import MatterKind, open_matters
from tournaments.selectors.state import State
from tournaments.services.consequences.foretold import left_open
from tournaments.services.writing import Actor, changing


def waive(actor: Actor, tournament: Tournament) -> None:
    """Let the results stand without the evidence left elsewhere, once the desk has seen what it affects."""
    with changing(actor, tournament, stays_in_it=True) as change:
        for matter in open_matters(state := State(tournament)):
            if matter.kind == MatterKind.ELSEWHERE:
                change.foretell(left_open(state, matter))
        if games_doubted_elsewhere(tournament).update(doubt_elsewhere=None) or tournament.photos_elsewhere:
            tournament.photos_elsewhere = 0
            tournament.save(update_fields=["photos_elsewhere"])
            change.log(LogEvent.EVIDENCE_WAIVED)


def forget_what_is_here(tournament: Tournament) -> None:
    """Drop a file's doubts about evidence that this laptop holds itself, as when the file comes back."""
    state = State(tournament)
    Pairing.objects.filter(pk__in=[game.id for game in doubted_here_too(state)]).update(doubt_elsewhere=None)
    if tournament.photos_elsewhere:
        here = photo_evidence.count_without_a_game(state)
        tournament.photos_elsewhere = max(tournament.photos_elsewhere - here, 0)
        tournament.save(update_fields=["photos_elsewhere"])
