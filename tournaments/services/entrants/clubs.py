"""Answering whether two names are of one club."""

from tournaments.identity import club_key
from tournaments.models import Member, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.services.writing import Actor, changing
from tournaments.text import tidy


def join_clubs(actor: Actor, tournament: Tournament, usual: str, other: str) -> None:
    """Rename the club `other` to `usual`, in this tournament's entries only."""
    with changing(actor, tournament) as change:
        if _are_both_entered(tournament, usual, other):
            members = Member.objects.filter(entrant__tournament=tournament)
            spellings = {club for club in _clubs(tournament) if club_key(club) == club_key(other)}
            members.filter(club__in=spellings).update(club=tidy(usual))
            change.log(LogEvent.CLUBS_JOINED, left=tidy(other), into=tidy(usual))


def tell_clubs_apart(actor: Actor, tournament: Tournament, usual: str, other: str) -> None:
    """Note that two similar names are two clubs.

    The answer is kept in the log, so that it travels in the tournament's file.
    """
    with changing(actor, tournament) as change:
        if _are_both_entered(tournament, usual, other):
            change.log(LogEvent.CLUBS_TOLD_APART, left=tidy(usual), name=tidy(other))


def _clubs(tournament: Tournament) -> set[str]:
    return set(Member.objects.filter(entrant__tournament=tournament).values_list("club", flat=True))


def _are_both_entered(tournament: Tournament, usual: str, other: str) -> bool:
    """Whether both clubs still have players here. An old tab may ask about a name since corrected."""
    return len({club_key(usual), club_key(other)} & {*map(club_key, _clubs(tournament))} - {""}) == 2
