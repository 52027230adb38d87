"""A result as someone states it, before it is checked and saved."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from games.engine import Sheet
from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.ranking import LONE_KINDS, MIRRORED_KINDS, ResultKind


@dataclass(frozen=True)
class Claim:
    """A game's result as someone states it: its kind and, for a played game, its sheet.

    `sides` gives the entrants' numbers in the claim's own order, which by default is that of the seats. Side
    A of the sheet, and the "first" of a forfeit, is the first of them. With `keeps_words`, new totals join
    the words already typed.
    """

    kind: str = ResultKind.PLAYED
    sheet: Sheet | None = None
    spread: int | None = None
    sides: tuple[int, ...] | None = None
    starter: int | None = None
    keeps_words: bool = False

    @classmethod
    def totals(cls, first: int, second: int) -> "Claim":
        return cls(sheet=Sheet(score=(first, second)), keeps_words=True)

    def seen_from(self, seats: tuple[int, ...]) -> "Claim":
        """Return the same claim with its sides in the order of `seats`."""
        if self.sides in (None, seats):
            return replace(self, sides=seats)
        kind = MIRRORED_KINDS.get(self.kind, self.kind)
        return replace(self, kind=kind, sheet=self.sheet and self.sheet.mirrored(), sides=seats)


def validated_claim(claim: Claim, seated: tuple[int, ...]) -> Claim:
    """Refuse a claim that does not fit the `seated` entrants, or return it with its sides named."""
    sides = claim.sides or seated
    if sorted(sides) != sorted(seated) or claim.starter not in (None, *sides):
        raise Refusal(
            RefusalCode.WRONG_ENTRANTS, _("These entrants were not paired with each other in this game.")
        )
    if claim.kind not in set(ResultKind) or (claim.kind in LONE_KINDS) != (len(sides) == 1):
        raise Refusal(RefusalCode.INVALID, _("This kind of result does not fit this game."), field="kind")
    if (claim.kind == ResultKind.PLAYED) != bool(claim.sheet):
        raise Refusal(
            RefusalCode.INVALID,
            _("A played game needs its totals or its words, and no other result has any."),
        )
    if claim.spread is not None and (len(sides) > 1 or abs(claim.spread) > limits.SCORE):
        message = _("A spread, from −999 to 999, is only for an entrant with no opponent.")
        raise Refusal(RefusalCode.INVALID, message, field="spread")
    mover = claim.sheet and claim.sheet.starter
    return replace(claim, sides=sides, starter=sides[mover == "B"] if mover else claim.starter)
