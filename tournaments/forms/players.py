from dataclasses import asdict
from typing import Any

from django import forms

from tournaments.forms.fields import NumberField
from tournaments.forms.merging import MergingForm
from tournaments.models import Entrant, Player
from tournaments.spreadsheets.records import NewEntrant, NewPlayer

DETAILS = ("name", "club", "category", "rating", "contact")


class EntrantForm(MergingForm, forms.ModelForm):  # type: ignore[type-arg]
    """One player's fields for each of `places`. Those after the first may stay empty."""

    class Meta:
        model = Entrant
        fields = ["team_name", "fixed_table"]

    def __init__(self, data: Any, places: int, entrant: Entrant | None = None) -> None:
        super().__init__(data, instance=entrant)
        self.places = range(places)
        members = entrant.members.select_related("player") if entrant else []
        for place, member in enumerate(members):
            self.initial.update({f"{name}{place or ''}": getattr(member.player, name) for name in DETAILS})
        for place in self.places:
            for name, field in forms.fields_for_model(Player, DETAILS).items():
                field.required = field.required and not place
                field.widget.attrs |= {"autocomplete": "off"} if name == "name" else {}
                self.fields[f"{name}{place or ''}"] = field

    def players(self) -> list[list[forms.BoundField]]:
        return [[self[f"{name}{place or ''}"] for name in DETAILS] for place in self.places]

    def new_entrant(self) -> NewEntrant:
        typed = (
            NewPlayer(*(self.cleaned_data[f"{name}{place or ''}"] for name in DETAILS))
            for place in self.places
        )
        return NewEntrant(
            tuple(one for one in typed if any(asdict(one).values())), self.cleaned_data["team_name"]
        )


class SitOutForm(forms.Form):
    round = NumberField()


class OtherEntrantForm(forms.Form):
    other = NumberField()


class WithdrawalForm(forms.Form):
    forfeits = forms.BooleanField(required=False)
