"""Free play's forms, in which a name is enough to enter someone."""

from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms import score_field
from tournaments import limits
from tournaments.forms.entrants.players import as_last_entered
from tournaments.forms.results.totals import SCORES
from tournaments.identity.entries import NewPlayer
from tournaments.selectors.people.suggestions import Suggestions
from tournaments.selectors.state import State
from tournaments.services.entrants.on_the_spot import Named
from tournaments.services.results.claims import Claim
from tournaments.services.writing import Actor


def _name_field(label: Any, *, required: bool = True) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "off", "list": "names"})
    return forms.CharField(
        label=label, max_length=(limits.NAME + 3) * limits.TEAM_SIZE, widget=widget, required=required
    )


class NamesForm(forms.Form):
    """The base of the forms that take names. It offers those of the `entrants` and of `suggested` people."""

    def __init__(self, data: Any, actor: Actor, state: State) -> None:
        super().__init__(data)
        self._actor, self._tournament = actor, state.tournament
        self.entrants = {str(entrant): entrant.number for entrant in state.entrants.values()}

    @cached_property
    def suggested(self) -> Suggestions:
        return self._actor.suggestions_for(self._tournament)

    def named(self, field: str) -> Named:
        name = self.cleaned_data[field]
        return self.entrants.get(name) or as_last_entered(NewPlayer(name), self.suggested)


class StandForm(NamesForm):
    """The one form of free play. What is filled in tells what is meant.

    A table's number takes the totals of its game. Two names record a game or, with no totals, seat it. One
    name alone is someone who arrives.
    """

    prefix = "game"

    first = _name_field(_("Table, or who started"))
    first_score = score_field(_("Their score"))
    second = _name_field(_("Opponent"), required=False)
    second_score = score_field(_("Their score"))

    @property
    def names_a_table(self) -> bool:
        return (
            str(self["first"].data or "").strip().isdecimal() and not str(self["second"].data or "").strip()
        )

    def as_totals(self) -> dict[str, Any]:
        """Give what was posted as the totals form would have it."""
        return {name: self.data.get(name) for name in ("game", "version", "sides", "choice")} | {
            "table": self["first"].data,
            **{name: self[name].data for name in SCORES},
        }

    def take_errors_of(self, totals: forms.BaseForm) -> None:
        for name, errors in totals.errors.items():
            field = "first" if name == "table" else name if name in SCORES else None
            for error in errors:
                self.add_error(field, str(error))

    def clean(self) -> None:
        missing = [name for name in SCORES if self.cleaned_data.get(name) is None]
        if len(missing) == 1 and missing[0] not in self.errors:
            self.add_error(missing[0], _("Give both totals."))
        is_a_game = len(missing) < len(SCORES) or "with_sheet" in self.data
        if is_a_game and self.cleaned_data.get("second") == "" and not self.names_a_table:
            self.add_error("second", _("Give the opponent’s name."))
        for side in () if self.names_a_table else ("first", "second"):
            if (name := self.cleaned_data.get(side, "")).isdecimal() and name not in self.entrants:
                self.add_error(side, _("This is a number. Give two names, or a table with no opponent."))

    def claim(self) -> Claim | None:
        first, second = self.cleaned_data["first_score"], self.cleaned_data["second_score"]
        return None if first is None else Claim.totals(first, second)
