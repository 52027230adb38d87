"""A player or a team as a form, a file or a call describes them, before anyone is recognised or stored."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from decimal import Decimal
from enum import StrEnum
from functools import cached_property

from tournaments.identity.names import PersonName, split_name
from tournaments.text import tidy


class EntryStatus(StrEnum):
    ENTERED = "entered"
    WAITING = "waiting"
    CANCELLED = "cancelled"


class Takes(StrEnum):
    """What a known person takes from a record that contradicts them, once an organiser has seen both."""

    NOTHING = "keep"
    CONTACTS = "person"
    EVERYTHING = "correct"


@dataclass(frozen=True)
class NewPlayer:
    """`name` is the given name, then the surname. `surname` is empty unless the source keeps it apart.

    An empty detail is one that is not known. `is_unrated` says that there is no rating, as "NC" does.
    """

    name: str
    club: str = ""
    category: str = ""
    rating: int | None = None
    _: KW_ONLY
    surname: str = ""
    is_unrated: bool = False
    # Nobody typed the rating: it is that of their last entry, or of a season.
    is_rating_recalled: bool = False
    # Whether the category follows the birth year or a partner's. None where the source cannot tell.
    is_category_derived: bool | None = None
    licence: str = ""
    birth_year: int | None = None
    # It is not stored, but tells two rows of a file apart.
    birth_date: str = ""
    email: str = ""
    phone: str = ""
    person_id: int | None = None
    # An organiser's answer: it is `person_id`, who `takes` this much, or it is none of `differs_from`.
    takes: str = ""
    differs_from: Sequence[int] = ()

    @cached_property
    def parts(self) -> PersonName:
        name, surname = tidy(self.name), tidy(self.surname)
        if surname and f" {name}".endswith(f" {surname}"):
            return PersonName(name.removesuffix(surname).rstrip(), surname)
        return split_name(name)


@dataclass(frozen=True)
class NewEntrant:
    """`withdrawn`, `fee` and `has_paid` are None where the source does not say."""

    players: tuple[NewPlayer, ...]
    team_name: str = ""
    number: int | None = None
    withdrawn: bool | None = None
    row: int = field(default=0, compare=False)
    _: KW_ONLY
    status: EntryStatus = EntryStatus.ENTERED
    fee: Decimal | None = None
    has_paid: bool | None = None
    # The sum received, where the source gives it. With none, `has_paid` means the whole fee.
    paid: Decimal | None = None
    note: str = ""
    # Of a cancellation: the money was given back.
    is_refunded: bool = False

    @property
    def name(self) -> str:
        return self.team_name or " & ".join(player.name for player in self.players)
