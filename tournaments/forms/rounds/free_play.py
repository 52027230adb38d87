"""Free play's forms, in which a name is enough to enter someone."""

from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms import score_field
from tournaments import limits
from tournaments.forms.entrants.players import as_last_entered
from tournaments.identity.entries import NewPlayer
from tournaments.selectors.people.suggestions import Suggestions
from tournaments.selectors.state import State
from tournaments.services.entrants.on_the_spot import Named
from tournaments.services.results.claims import Claim
from tournaments.services.writing import Actor


def _name_field(label: Any) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "off", "list": "names"})
    return forms.CharField(label=label, max_length=(limits.NAME + 3) * limits.TEAM_SIZE, widget=widget)


class NamesForm(forms.Form):
    """The base of the forms that take names. It offers those of the `entrants` and of `suggested` people."""

    def __init__(self, data: Any, actor: Actor, state: State) -> None:
        super().__init__(data)
        self._actor, self._tournament = actor, state.tournament
        self.entrants = {str(entrant): entrant.number for entrant in state.entrants.values()}

    @cached_property
    def suggested(self) -> Suggestions:
        return Suggestions(self._actor.people_known_to(self._tournament.festival), self._tournament)

    def named(self, field: str) -> Named:
        name = self.cleaned_data[field]
        return self.entrants.get(name) or as_last_entered(NewPlayer(name), self.suggested.find(name))


class ArrivalForm(NamesForm):
    name = _name_field(_("Someone arrives"))


class FreeGameForm(NamesForm):
    prefix = "game"

    first = _name_field(_("Who started"))
    first_score = score_field(_("Their score"))
    second = _name_field(_("Opponent"))
    second_score = score_field(_("Their score"))

    def clean(self) -> None:
        missing = [name for name in ("first_score", "second_score") if self.cleaned_data.get(name) is None]
        if len(missing) == 1 and missing[0] not in self.errors:
            self.add_error(missing[0], _("Give both totals."))

    def claim(self) -> Claim | None:
        first, second = self.cleaned_data["first_score"], self.cleaned_data["second_score"]
        return None if first is None else Claim.totals(first, second)
