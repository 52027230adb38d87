"""Fields and forms that several subjects share."""

from typing import Any

from django import forms

# Above any id, version or number, and within every database's integers.
LARGEST_NUMBER = 2**31 - 1


class NumberField(forms.IntegerField):
    """An id, a version, or the number of an entrant, a round or a table."""

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=LARGEST_NUMBER, **options)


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
