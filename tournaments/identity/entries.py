"""A player or a team as a form, a file or a call describes them, before anyone is recognised or stored."""

import datetime
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from decimal import Decimal
from enum import StrEnum
from functools import cached_property

from tournaments.identity.names import PersonName, split_name, without_civility
from tournaments.identity.payments import Ledger, Payment, holds_money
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
    # The details that the desk left empty, and that were filled in from the person `recalled_from`.
    recalled: Sequence[str] = ()
    recalled_from: int | None = None
    # Whether the category follows the birth year or a partner's. None where the source cannot tell.
    is_category_derived: bool | None = None
    licence: str = ""
    birth_year: int | None = None
    # The full date is not stored, but tells two rows of a file apart.
    birth_date: str = ""
    email: str = ""
    phone: str = ""
    # An e-mail and a phone that help to recognise the player, from a source whose contacts are not stored.
    unstored_contacts: tuple[str, str] = ("", "")
    person_id: int | None = None
    # The name only stands for one that was erased.
    is_anonymous: bool = False
    # An organiser's answer to "is this a known person?". Either it is `person_id`, and `takes` is a `Takes`,
    # or it is none of the people in `differs_from`.
    takes: str = ""
    differs_from: Sequence[int] = ()

    @cached_property
    def parts(self) -> PersonName:
        name, surname = tidy(self.name), tidy(self.surname)
        if surname and f" {name}".endswith(f" {surname}"):
            return without_civility(PersonName(name.removesuffix(surname).rstrip(), surname))
        return split_name(name)

    def as_person(self, person_id: int | None) -> "NewPlayer":
        """Drop the details that were filled in from anyone but this person. None means someone new."""
        if self.recalled_from in (None, person_id):
            return self
        return replace(
            self,
            club="" if "club" in self.recalled else self.club,
            category="" if "category" in self.recalled else self.category,
            rating=None if "rating" in self.recalled else self.rating,
            is_rating_recalled=False,
        )


@dataclass(frozen=True)
class NewEntrant:
    """A player or a team to enter, as a form, a file or a call describes them.

    `withdrawn`, `fee` and `has_paid` are None where the source does not say. A list's row tells of money by
    `has_paid`, `paid`, `means` and `paid_on`. Someone who is entered or waits has `payments` instead.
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
    means: str = ""
    paid_on: datetime.date | None = None
    payments: Ledger | None = None
    note: str = ""
    # For a cancelled entry: whether the money was given back.
    is_refunded: bool = False

    @property
    def name(self) -> str:
        return self.team_name or " & ".join(player.name for player in self.players)

    @property
    def ledger(self) -> Ledger:
        """The recorded payments or, for a list's row, the one that it tells of."""
        if self.payments is not None:
            return self.payments
        is_paid = self.has_paid if self.paid is None else self.paid > 0
        return (Payment(self.paid, self.means, self.paid_on, is_from_a_list=True),) if is_paid else ()

    @property
    def holds_money(self) -> bool:
        return holds_money(self.ledger)

    @property
    def tells_of_payment(self) -> bool:
        """Whether a list's row says paid, unpaid or a sum."""
        return self.has_paid is not None or self.paid is not None
