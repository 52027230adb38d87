"""The forms with which the desk enters and confirms results, and the referee rules on them."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine import SIDES
from games.forms import DeskSheetForm
from games.refereeing import Case
from games.rule_book import RuleBook
from tournaments import limits
from tournaments.forms.fields import NumberField, VersionForm
from tournaments.forms.results.sides import ShownSides
from tournaments.ranking import ResultKind
from tournaments.selectors.rounds.games import Game
from tournaments.services.results.claims import Claim
from tournaments.wording import labels


def _reason_field() -> forms.CharField:
    return forms.CharField(
        label=_("Reason, if this changes the result"), required=False, max_length=limits.TEXT
    )


class ResultForm(DeskSheetForm):
    reason = _reason_field()

    def __init__(self, data: Any, files: Any, game: Game, book: RuleBook, earlier: Case | None) -> None:
        self.sides = ShownSides(data, game)
        super().__init__(
            data, files, names=self.sides.names, book=book, earlier=None if self.sides.is_swapped else earlier
        )

    def claim(self) -> Claim:
        return Claim(sheet=self.sheet, sides=self.sides.numbers)


class UnplayedForm(forms.Form):
    kind = forms.ChoiceField(label=_("Result"), widget=forms.RadioSelect)
    spread = forms.IntegerField(
        label=_("Spread, if not the usual one"),
        required=False,
        min_value=-limits.SCORE,
        max_value=limits.SCORE,
    )
    reason = _reason_field()

    def __init__(self, data: Any, game: Game) -> None:
        initial = {"kind": game.kind, "spread": None if game.second else game.first_score}
        super().__init__(data, prefix="unplayed", initial=initial)
        choices: list[Any] = [
            (kind.value, labels.KINDS[kind])
            for kind in (ResultKind.BYE, ResultKind.ABSENT, ResultKind.FORFEIT, ResultKind.FORFEIT_WIN)
        ]
        self.sides = ShownSides(data, game)
        if game.second:
            first, second = self.sides.names.values()
            del self.fields["spread"]
            choices = [
                (ResultKind.FIRST_FORFEIT.value, _("Forfeit by %(name)s") % {"name": first}),
                (ResultKind.SECOND_FORFEIT.value, _("Forfeit by %(name)s") % {"name": second}),
                (ResultKind.DOUBLE_FORFEIT.value, labels.KINDS[ResultKind.DOUBLE_FORFEIT]),
            ]
        self.fields["kind"].choices = choices  # type: ignore[attr-defined]
        if not game.is_confirmed:
            del self.fields["reason"]

    def claim(self) -> Claim:
        return Claim(
            self.cleaned_data["kind"], spread=self.cleaned_data.get("spread"), sides=self.sides.numbers
        )


class ConfirmationForm(VersionForm):
    """The confirmation of a table's result. In a dispute, `submission` chooses between the sheets."""

    submission = NumberField(required=False)


class DecisionForm(VersionForm):
    """A referee's decision. `seen` holds the marks of the findings that the page showed."""

    seen = forms.CharField(required=False)

    def clean_seen(self) -> list[str] | None:
        return self.cleaned_data["seen"].split() or None


class RulingForm(DecisionForm):
    """A ruling. One on a word gives `side` and `word`, and one on a move gives `line`."""

    line = NumberField(required=False)
    side = forms.CharField(required=False)
    word = forms.CharField(required=False)
    previous_word = forms.CharField(required=False)
    reason = forms.CharField(required=False)


class SlipForm(VersionForm):
    side = forms.ChoiceField(choices=[(side, side) for side in SIDES])
    word = forms.CharField()


class CleanSheetsForm(forms.Form):
    """The ids of the clean sheets' games that the page counted, so that no later arrival is confirmed."""

    games = forms.RegexField(r"^\d{1,10}( \d{1,10})*$", required=False)

    def clean_games(self) -> set[int] | None:
        return set(map(int, self.cleaned_data["games"].split())) or None
