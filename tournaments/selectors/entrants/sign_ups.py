"""Where a sign-up stands today, whatever the desk has done since it was answered."""

from enum import StrEnum
from typing import NamedTuple

from tournaments.models import Application, Entrant, Member, Person, Tournament
from tournaments.selectors.entrants.entries import free_places

Status = Application.Status


class LinkStanding(StrEnum):
    PENDING = "pending"
    WAITING = "waiting"
    ENTERED = "entered"
    # The sign-up was cancelled, but a second one for the same entrant still holds.
    SPARE = "spare"
    WITHDRAWN = "withdrawn"
    CANCELLED = "cancelled"
    DECLINED = "declined"
    REPLACED = "replaced"


class LinkState(NamedTuple):
    """What a sign-up's link shows. `entrant` is the entry that the link may cancel, if any."""

    standing: LinkStanding
    entrant: Entrant | None = None


def state_of_link(application: Application) -> LinkState:
    """Work out where a sign-up stands.

    The list of entrants decides. The application's stored status counts only for someone who is not on it.
    """
    if application.status in Application.OPEN:
        return LinkState(LinkStanding(application.status))
    entrant = application.entrant or _entry_of(application)
    if entrant and not entrant.withdrawn:
        if application.status == Status.CANCELLED and has_another_link(application, entrant):
            return LinkState(LinkStanding.SPARE)
        # A team that the desk has made since is not this link's to cancel.
        is_theirs = application.entrant or not entrant.members.filter(place__gt=0).exists()
        if is_theirs or application.status != Status.REPLACED:
            # Anyone can sign up under an entrant's name, so a declined sign-up shows the entry but cannot
            # cancel it.
            may_cancel = is_theirs and application.status != Status.DECLINED
            return LinkState(LinkStanding.ENTERED, entrant if may_cancel else None)
    if application.status == Status.ENTERED:
        return LinkState(LinkStanding.WITHDRAWN if entrant else LinkStanding.DECLINED)
    return LinkState(LinkStanding(application.status))


def has_another_link(application: Application, entrant: Entrant) -> bool:
    return (
        Application.objects.filter(entrant=entrant, status=Status.ENTERED).exclude(pk=application.pk).exists()
    )


def present_players(entrant: Entrant) -> list[int]:
    return list(entrant.members.filter(last_round=None).values_list("person", flat=True))


def players_of(application: Application) -> set[int]:
    """Give the ids that the players of a settled sign-up have today. An older one kept only its first."""
    people = Person.objects.filter(pk__in=application.former_players or [application.person_id or 0])
    return {one.merged_into_id or one.pk for one in people}


def count_passed_over(tournament: Tournament, *, newcomers: int = 0) -> int:
    """Count the waiting list, or return 0 if there would be room for all of it after the `newcomers`."""
    if (free := free_places(tournament)) is None:
        return 0
    waiting = tournament.applications.filter(status=Status.WAITING).count()
    return waiting if free - newcomers < waiting else 0


def _entry_of(application: Application) -> Entrant | None:
    """Find the entrant in which all of a sign-up's players play together."""
    players = players_of(application)
    playing = Member.objects.filter(person__in=players, last_round=None)
    entrants = application.tournament.entrants.filter(members__in=playing).order_by("withdrawn", "number")
    return next((one for one in entrants if players <= {*present_players(one)}), None)
