"""Fields and forms that several subjects share."""

import re
from decimal import Decimal
from typing import Any

from django import forms

from tournaments import limits
from tournaments.wording import money

# Above any id, version or number, and within every database's integers.
LARGEST_NUMBER = 2**31 - 1


class NumberField(forms.IntegerField):
    """An id, a version, or the number of an entrant, a round or a table."""

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=LARGEST_NUMBER, **options)


class AmountField(forms.DecimalField):
    """A sum of money, typed with a comma or a point."""

    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
        super().__init__(
            min_value=0, max_value=limits.FEE, decimal_places=2, required=False, widget=widget, **options
        )

    def prepare_value(self, value: Any) -> Any:
        return money.figure(value) if isinstance(value, Decimal) else value

    def to_python(self, value: Any) -> Any:
        return super().to_python(re.sub(r"[\s€$£]", "", str(value or "")).replace(",", "."))


class TextListField(forms.Field):
    """Every value sent under one name, as by a group of tick-boxes."""

    widget = forms.MultipleHiddenInput

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> list[Any]:
        return list(value or ())


class NumberListField(TextListField):
    def to_python(self, value: Any) -> list[Any]:
        return [NumberField().clean(one) for one in value or ()]


class VersionForm(forms.Form):
    """The version of the round or the game that the page showed."""

    version = NumberField(required=False, widget=forms.HiddenInput)


class AnswersField(TextListField):
    """The answers that `desk/people/people_questions.html` posts, by each question's key."""

    def clean(self, value: Any) -> dict[str, str]:
        return {key: answer for key, _space, answer in (one.partition(" ") for one in super().clean(value))}
