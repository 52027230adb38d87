"""What a button that acts on several events at once posts."""

from collections.abc import Iterable
from typing import Any

from django import forms

from tournaments.forms.fields import NumberField
from tournaments.selectors.setup.festivals import MOST_IN_PLAY
from tournaments.services.rounds.together import CLOCK_ORDERS, EventRound


class RoundsField(forms.CharField):
    """A round of each event, as in "open-a:3:17 open-b:3:52": its event, its number, perhaps its version."""

    def clean(self, value: Any) -> list[EventRound]:
        given = [one.split(":") for one in super().clean(value).split()]
        if len(given) > MOST_IN_PLAY or any(len(parts) not in (2, 3) for parts in given):
            raise forms.ValidationError(self.error_messages["required"])
        return [EventRound(slug, *map(NumberField().clean, numbers)) for slug, *numbers in given]

    @staticmethod
    def written(rounds: Iterable[EventRound]) -> str:
        return " ".join(":".join(str(part) for part in one if part is not None) for one in rounds)


class TogetherForm(forms.Form):
    rounds = RoundsField()


class ClocksForm(TogetherForm):
    order = forms.ChoiceField(choices=[(order, order) for order in CLOCK_ORDERS])
