from datetime import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.forms.merging import MergingForm
from tournaments.selectors.progress import start_times
from tournaments.selectors.state import State


class AnnouncementForm(forms.Form):
    text = forms.CharField(label=_("Announcement"), max_length=limits.TEXT)
    whole_festival = forms.BooleanField(label=_("For the whole festival"), required=False)


class TimetableForm(MergingForm, forms.Form):
    def __init__(self, data: Any, state: State) -> None:
        super().__init__(data, prefix="start")
        finals_rounds = max(state.tournament.finalists.bit_length() - 1, 0)
        for number in range(1, state.planned_rounds + finals_rounds + 1):
            self.fields[str(number)] = forms.DateTimeField(
                label=f"{_('Round')} {number}",
                required=False,
                initial=start_times(state).get(number),
                widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
            )

    def times(self) -> dict[int, datetime]:
        return {int(number): time for number, time in self.cleaned_data.items() if time}
