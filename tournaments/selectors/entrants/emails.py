"""The addresses by which an organiser writes to everyone, in one tournament or in several."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tournaments.identity.entries import NewPlayer
from tournaments.models import Tournament
from tournaments.selectors.entrants import entries


class MailingList(NamedTuple):
    """The addresses of those who are entered and of those who wait, and the names of entrants with none."""

    entered: list[str]
    waiting: list[str]
    unreachable: list[str]


def mailing_list(tournaments: Sequence[Tournament]) -> MailingList:
    """List each address once. Those who withdrew, cancelled or were declined are left out."""
    entrants = (one for event in tournaments for one in entries.as_new_entrants(event) if not one.withdrawn)
    players = {player.person_id: player for entrant in entrants for player in entrant.players}.values()
    applicants = (entries.applicant(one) for event in tournaments for one in entries.open_applications(event))
    return MailingList(
        _addresses(players),
        _addresses(player for applicant in applicants for player in applicant.players),
        [player.name for player in players if not player.email],
    )


def _addresses(players: Iterable[NewPlayer]) -> list[str]:
    return list({player.email.casefold(): player.email for player in players if player.email}.values())
