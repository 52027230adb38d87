"""Makes the rows of a festival's list agree on each person's own details, since all events share them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Person, Tournament
from tournaments.selectors.people.known import profile_of
from tournaments.services.people.details import CONTACTS, IDENTITY, differing
from tournaments.transfer.imports.festival_people import Seat, Shares
from tournaments.wording.match_words import both_versions


class AgreedRows(NamedTuple):
    """Each tournament's rows, and in words what was taken out of each seat."""

    shares: Shares
    unapplied: dict[Seat, list[str]]


def agreed_rows(shares: Shares, seats_by_person: Mapping[int, Sequence[Seat]]) -> AgreedRows:
    """Where a person's rows differ, give them all the detail that the site has, or else the first row's."""
    players = {
        (tournament.pk, row.row, place): player
        for tournament, rows in shares.items()
        for row in rows
        for place, player in enumerate(row.players)
    }
    several = {pk: seats for pk, seats in seats_by_person.items() if len(seats) > 1}
    stored, unapplied = Person.objects.in_bulk(several), dict[Seat, list[str]]()
    sentence = _("Not applied, since row %(row)s gives otherwise: %(change)s")
    for (pk, seats), field in product(several.items(), (*IDENTITY, *CONTACTS)):
        giving = [one for one in seats if one in players and getattr(profile_of(players[one]), field)]
        giving.sort(key=lambda one: (pk in stored and _differ(players[one], stored[pk], field), one[1]))
        for seat in giving[1:]:
            kept, other = players[giving[0]], players[seat]
            if _differ(other, kept, field):
                (change,) = both_versions(profile_of(kept), profile_of(other), [field])
                unapplied.setdefault(seat, []).append(sentence % {"row": giving[0][1], "change": change})
                names = ("name", "surname") if field == "name" else (field,)
                players[seat] = replace(other, **{name: getattr(kept, name) for name in names})

    def agreed(tournament: Tournament, row: NewEntrant) -> NewEntrant:
        seats = ((tournament.pk, row.row, place) for place in range(len(row.players)))
        own = (players[seat] if seat in unapplied else row.players[seat[2]] for seat in seats)
        return replace(row, players=tuple(own))

    return AgreedRows({one: [agreed(one, row) for row in rows] for one, rows in shares.items()}, unapplied)


def _differ(one: NewPlayer, other: NewPlayer | Person, field: str) -> bool:
    return field in differing(profile_of(one), profile_of(other))
