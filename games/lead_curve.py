"""The curve of a game's lead, as a page draws it and puts it in words."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine import SIDES
from games.engine.lead import Moment, TurningPoint, TurnKind, leads, turning_point
from games.engine.replay import MadeMove
from games.messages import Names, describe_move
from games.refereeing import Case

# In the units of the drawing's viewBox, which templates/games/lead.html sets.
LEFT, RIGHT, TOP, BOTTOM = 46, 308, 16, 144


@dataclass(frozen=True)
class LeadCurve:
    """The lead after each word, and the turning point. A is drawn above the level line, and B below."""

    moments: Sequence[Moment]
    turn: TurningPoint
    made: Sequence[MadeMove]
    names: Names
    is_ruled: bool

    @classmethod
    def of(cls, case: Case, made: Sequence[MadeMove], names: Names) -> "LeadCurve | None":
        moments = leads(made, case.score[0] - case.score[1], case.book.rules, case.book.lexicon)
        turn = turning_point(moments) if any(one.step for one in moments) else None
        return turn and cls(moments, turn, made, names, any(one.moved_points for one in case.rulings))

    @property
    def sentence(self) -> str:
        """Tell the turning point."""
        kind, (step, _lead) = self.turn
        if step is None:
            if self.is_ruled:
                return _("The game turned after the last move, on the referee’s ruling.")
            return _("The signed score, which is the one that counts, differs from what the moves give.")
        sentences = {
            TurnKind.OVERTOOK: _("%(name)s takes the lead at move %(step)s, and keeps it."),
            TurnKind.PULLED_AWAY: _("%(name)s pulls away at move %(step)s, and stays ahead."),
            TurnKind.LEVELLED: _("The scores become level at move %(step)s."),
        }
        return sentences[kind] % {"name": self.names[SIDES[self.moments[-1].lead < 0]], "step": step}

    @property
    def move(self) -> str:
        step = self.turn.moment.step
        return describe_move(self.made[step - 1].move, self.names) if step else ""

    @property
    def description(self) -> str:
        """Say what the curve shows, for those who cannot see it."""
        return " ".join(self._described())

    def _described(self) -> Iterator[str]:
        leaders = [one.lead > 0 for one in self.moments if one.lead]
        if changes := sum(one != other for one, other in pairwise(leaders)):
            sentence = ngettext(
                "The lead changed hands %(count)s time.", "The lead changed hands %(count)s times.", changes
            )
            yield sentence % {"count": changes}
        for side, widest in zip(SIDES, (self.widest_a, self.widest_b), strict=True):
            if widest:
                yield _("%(name)s led by up to %(points)s points.") % {
                    "name": self.names[side],
                    "points": widest,
                }
        if self.moments[-1].step is None:
            yield _("The curve follows the moves as they were played, and ends on the score that counts.")

    @property
    def widest_a(self) -> int:
        return max(one.lead for one in self.moments)

    @property
    def widest_b(self) -> int:
        return -min(one.lead for one in self.moments)

    @property
    def drawing(self) -> dict[str, object]:
        """The coordinates of the curve, of the areas above and below the level line, and of the marks."""
        high, low = self.widest_a, self.widest_b

        def x(place: int) -> int:
            return LEFT + (RIGHT - LEFT) * place // len(self.moments)

        def y(lead: int) -> int:
            return TOP + (BOTTOM - TOP) * (high - lead) // (high + low)

        def steps(clamp: Callable[[int], int]) -> str:
            return f"M{LEFT} {y(0)}" + "".join(
                f"V{y(clamp(one.lead))}H{x(place)}" for place, one in enumerate(self.moments, 1)
            )

        # A figure too near the level line would be printed over its 0.
        marks = [(y(lead), abs(lead)) for lead in (high, -low) if abs(y(lead) - y(0)) > TOP]
        return {
            "line": steps(lambda lead: lead),
            "above": f"{steps(lambda lead: max(lead, 0))}V{y(0)}Z",
            "below": f"{steps(lambda lead: min(lead, 0))}V{y(0)}Z",
            "level": f"M{LEFT} {y(0)}H{RIGHT}",
            "marks": [(y(0), 0), *marks],
            "turn": (x(self.moments.index(self.turn.moment)), y(self.turn.moment.lead)),
        }
