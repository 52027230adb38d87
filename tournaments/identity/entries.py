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
    """Which details of a new record replace a known person's own, as an organiser chose on seeing both."""

    NOTHING = "keep"
    CONTACTS = "person"
    EVERYTHING = "correct"


@dataclass(frozen=True)
class NewPlayer:
    """A player as a form, a file or a call describes them. An empty detail is one that is not known.

    `name` is the given name, then the surname. `surname` is empty unless the source keeps it apart.
    `is_unrated` means that the source says there is no rating, as "NC" does.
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
    # The full date is not stored, but tells two rows of a file apart.
    birth_date: str = ""
    email: str = ""
    phone: str = ""
    person_id: int | None = None
    # An organiser's answer to "is this a known person?". Either it is `person_id`, and `takes` is a `Takes`,
    # or it is none of the people in `differs_from`.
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
    """A player or a team to enter, as a form, a file or a call describes them.

    `withdrawn`, `fee` and `has_paid` are None where the source does not say.
    """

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
    # Whether `paid` covered the fee, which may have risen since.
    paid_an_earlier_fee: bool = False
    note: str = ""
    # For a cancelled entry: whether the money was given back.
    is_refunded: bool = False

    @property
    def name(self) -> str:
        return self.team_name or " & ".join(player.name for player in self.players)
