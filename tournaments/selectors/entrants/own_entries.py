"""One person's entry in one tournament, and the address by which a cached page can name it."""

import hashlib
import re
from dataclasses import dataclass
from typing import NamedTuple

from tournaments.models import Member, Tournament
from tournaments.selectors.entrants.roster import PublicPlayer, RosterEntrant
from tournaments.selectors.ranks.prizes import as_last_played
from tournaments.selectors.results import cards
from tournaments.selectors.results.cards import EntrantRound
from tournaments.selectors.state import State


def player_key(tournament: Tournament, person_id: int, name: str) -> str:
    """Give a short mark of one player in one tournament, which changes if the place goes to someone else.

    It is salted with the tournament's uid, which no page shows, so two keys never tell of one person.
    """
    return hashlib.blake2b(f"{tournament.uid} {person_id} {name}".encode(), digest_size=3).hexdigest()


def line_up_key(tournament: Tournament, entrant: RosterEntrant) -> str:
    """Give a short mark of who now plays for an entrant. Mending a name does not change it."""
    return player_key(tournament, entrant.id, str([player.id for player in entrant.players]))


class EntryAddress(NamedTuple):
    """An entry as a link names it, such as "open.12.a41f07". It holds nothing that is not public."""

    slug: str
    number: int
    key: str

    def __str__(self) -> str:
        return f"{self.slug}.{self.number}.{self.key}"

    @classmethod
    def of(cls, member: Member) -> "EntryAddress":
        tournament = member.entrant.tournament
        key = player_key(tournament, member.person_id, member.person.name)
        return cls(tournament.slug, member.entrant.number, key)

    @classmethod
    def read(cls, text: str) -> "EntryAddress | None":
        found = re.fullmatch(r"([\w-]{1,60})\.(\d{1,9})\.([0-9a-f]{6})", text, re.ASCII)
        return cls(found[1], int(found[2]), found[3]) if found else None


@dataclass(frozen=True)
class OwnEntry:
    """An entrant as one of its players lived it. `spells` has two if they left and came back."""

    state: State
    entrant: RosterEntrant
    spells: list[PublicPlayer]

    @property
    def player(self) -> PublicPlayer:
        return self.spells[-1]

    @property
    def key(self) -> str:
        return player_key(self.state.tournament, self.player.id, self.player.name)

    @property
    def was_replaced(self) -> bool:
        return all(spell.last_round is not None for spell in self.spells)

    @property
    def holds_the_place(self) -> bool:
        """Whether the entrant's place and prizes are this player's, and not a substitute's or a leaver's."""
        return any(
            one.id == self.player.id for one in as_last_played(self.state, self.entrant.number).players
        )

    @property
    def took_part(self) -> bool:
        return any(map(self.plays_in, self.state.took_part.get(self.entrant.number, ())))

    def plays_in(self, round_number: int) -> bool:
        return any(spell.plays_in(round_number) for spell in self.spells)

    def results(self) -> list[EntrantRound]:
        """List the player's own rounds that have a confirmed result."""
        rounds = cards.card(self.state, self.entrant)
        return [one for one in rounds if one.outcome and self.plays_in(one.round.number)]


def entries_of(state: State, entrant: RosterEntrant) -> list[OwnEntry]:
    """Give an entry for each person who has played for the entrant."""
    spells: dict[int, list[PublicPlayer]] = {}
    for player in entrant.members:
        spells.setdefault(player.id, []).append(player)
    return [OwnEntry(state, entrant, own) for own in spells.values()]


def entry_at(state: State, number: int, key: str) -> OwnEntry | None:
    entries = entries_of(state, entrant) if (entrant := state.entrants.get(number)) else []
    return next((entry for entry in entries if entry.key == key), None)
