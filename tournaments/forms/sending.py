"""The forms with which a table sends its result."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms import AS_TYPED, SheetForm
from games.refereeing import RuleBook
from tournaments.selectors.games import Game
from tournaments.services.results.claims import Claim


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("The code on your scoresheet"), max_length=40, widget=forms.TextInput(AS_TYPED)
    )


class TableSheetForm(SheetForm):
    other_started = forms.BooleanField(required=False)
    # The entrants as the phone showed them, in case the desk has since changed who started.
    sides = forms.RegexField(r"^\d{1,9},\d{1,9}$", required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, game: Game, book: RuleBook) -> None:
        self.seated = tuple(entrant.number for entrant in game.entrants)
        initial = {"sides": ",".join(map(str, self.seated))}
        super().__init__(data, names=game.names, book=book, initial=initial)
        self.fields["other_started"].label = _("It was %(name)s who started") % {"name": game.second}

    def claim(self) -> Claim:
        shown = self.cleaned_data["sides"]
        sides = tuple(map(int, shown.split(","))) if shown else self.seated
        return Claim(sheet=self.sheet, sides=sides, starter=sides[self.cleaned_data["other_started"]])
