"""The forms that pair a round, edit its tables, and replace a finalist."""

from django import forms

from tournaments.forms.fields import NumberField, NumberListField, VersionForm
from tournaments.models import Round
from tournaments.ranking import LONE_KINDS


class PairingForm(forms.Form):
    """How to pair the round with this `number`."""

    METHODS = (
        Round.Method.FORMAT,
        Round.Method.KING_OF_THE_HILL,
        Round.Method.KING_WITH_REMATCHES,
        Round.Method.BY_HAND,
    )

    number = NumberField()
    method = forms.TypedChoiceField(
        choices=[(method.value, method.value) for method in METHODS],
        required=False,
        empty_value=Round.Method.FORMAT.value,
    )
    one_more = forms.BooleanField(required=False)
    despite_missing = forms.BooleanField(required=False)


class SwapForm(VersionForm):
    one = NumberField()
    other = NumberField()


class ByeForm(VersionForm):
    entrant = NumberField()


class LeaverForm(forms.Form):
    leaver = NumberField()


class ReplacementForm(LeaverForm):
    substitute = NumberField()


class FreeTablesForm(VersionForm):
    table = NumberListField()


class MoveTableForm(VersionForm):
    old = NumberField()
    new = NumberField()


class SeatForm(VersionForm):
    """A seating by hand. `second` is the opponent's number or, with no opponent, a kind of result."""

    first = NumberField()
    second = forms.CharField()
    first_starts = forms.BooleanField(required=False)

    def clean_second(self) -> int | None:
        second = self.cleaned_data["second"]
        if second in LONE_KINDS:
            self.cleaned_data["kind"] = second
            return None
        return int(NumberField().clean(second))
