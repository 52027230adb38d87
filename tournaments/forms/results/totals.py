"""The form that takes a table's number and its two totals, for any table of the festival."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms import score_field
from tournaments.forms.fields import NumberField, VersionForm
from tournaments.forms.results.sides import ShownSides, as_posted
from tournaments.ranking import ResultKind
from tournaments.selectors.rounds.tables import EventGame
from tournaments.services.results.claims import Claim

SCORES = "first_score", "second_score"
FORFEITS = ResultKind.FIRST_FORFEIT.value, ResultKind.SECOND_FORFEIT.value


class TotalsForm(VersionForm):
    """Totals for a game among the page's `own` or, if none has that table, among the `others`.

    Where several have it, the form is not valid, and `choices` lists them for someone to press one.
    """

    table = forms.IntegerField(
        label=_("Table"),
        widget=forms.TextInput(
            {"class": "score", "inputmode": "numeric", "autocomplete": "off", "autofocus": True}
        ),
    )
    first_score = score_field(_("First score"), required=True)
    second_score = score_field(_("Second score"), required=True)
    # The game whose names the desk saw, in case the table has since been given to another.
    game = NumberField(required=False, widget=forms.HiddenInput)
    # In place of the totals, for someone who did not come.
    forfeit = forms.ChoiceField(choices=[(kind, kind) for kind in FORFEITS], required=False)

    no_such_table = _("This round has no such table.")

    def __init__(self, data: Any, own: Sequence[EventGame] = (), others: Sequence[EventGame] = ()) -> None:
        self.choices: list[tuple[EventGame, str]] = []
        self._candidates: list[EventGame] = []
        if data is not None:
            data = data.copy()
            if choice := data.get("choice"):
                for name, value in zip(("game", "version", "sides", "forfeit"), choice.split(), strict=False):
                    data[name] = value
            self._candidates = self._meant(data, own) or self._meant(data, others)
            if len(self._candidates) == 1 and ShownSides(data, self._candidates[0].game).is_swapped:
                _change_sides(data)
        super().__init__(data)
        for name in SCORES:
            self.fields[name].required = not (data and data.get("forfeit"))

    def clean(self) -> None:
        if "table" not in self.cleaned_data:
            return
        if not self._candidates:
            self.add_error("table", self.no_such_table)
        elif self.cleaned_data.get("game") not in (None, self.chosen.game.id):
            self.add_error("table", _("This table has just been paired again. Check the names."))
        elif len(self._candidates) > 1 and not self.errors:
            likelier_first = sorted(self._candidates, key=lambda one: one.game.is_confirmed)
            self.choices = [(one, self._choice_of(one)) for one in likelier_first]
            self.add_error("table", _("Several games have this table number. Which one is it?"))

    @property
    def chosen(self) -> EventGame:
        return self._candidates[0]

    @property
    def totals(self) -> dict[str, int]:
        return {name: self.cleaned_data[name] for name in SCORES}

    def claim(self) -> Claim:
        forfeit = self.cleaned_data["forfeit"]
        return Claim(ResultKind(forfeit)) if forfeit else Claim.totals(*self.totals.values())

    def _meant(self, data: Any, games: Sequence[EventGame]) -> list[EventGame]:
        with suppress(forms.ValidationError):
            table = self.base_fields["table"].clean(data.get("table"))
            at_it = [one for one in games if one.game.table == table]
            return [one for one in at_it if str(one.game.id) == data.get("game")] or at_it
        return []

    def _choice_of(self, one: EventGame) -> str:
        game = one.game
        return f"{game.id} {game.version} {as_posted(game.entrants)} {self.cleaned_data['forfeit']}".strip()


class TablesTotalsForm(TotalsForm):
    """The same, on a page that is not about one round."""

    no_such_table = _("No game is under way at this table.")


def _change_sides(data: Any) -> None:
    """The fields follow the seats, so each total or forfeit moves with its owner."""
    data["first_score"], data["second_score"] = data.get("second_score"), data.get("first_score")
    if data.get("forfeit") in FORFEITS:
        data["forfeit"] = FORFEITS[1 - FORFEITS.index(data["forfeit"])]
