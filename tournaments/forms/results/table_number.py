"""Finding a game by the numbers that are printed on its sheet."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.forms.fields import NumberField
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State


class TableNumberForm(forms.Form):
    """A game, by the numbers on its sheet. In free play, `table` is the game's own number."""

    round = NumberField(
        label=_("Round"), required=False, widget=forms.TextInput({"inputmode": "numeric", "size": 3})
    )
    table = NumberField(
        label=_("Table"), widget=forms.TextInput({"inputmode": "numeric", "size": 4, "autocomplete": "off"})
    )

    def __init__(
        self, data: Any, state: State, round_number: int | None = None, offered: Game | None = None
    ) -> None:
        self._state, self._round = state, round_number or len(state.published)
        super().__init__(data, initial={"round": self._round}, auto_id="go_%s")
        if offered:
            self.initial = {
                "round": offered.round,
                "table": offered.round if offered.is_free else offered.table,
            }
        if state.tournament.is_free_play:
            del self.fields["round"]
            self.fields["table"].label = _("Game")

    def clean(self) -> None:
        if "table" in self.cleaned_data and not self.game:
            self.add_error("table", _("No game has these numbers."))

    @property
    def game(self) -> Game | None:
        return self.game_in(self._state)

    def game_in(self, state: State) -> Game | None:
        given, games = self.cleaned_data, (game for game in state.games if game.second)
        if state.tournament.is_free_play:
            return next((game for game in games if game.round == given["table"]), None)
        usual = self._round if state.tournament == self._state.tournament else len(state.published)
        place = given.get("round") or usual, given["table"]
        return next((game for game in games if (game.round, game.table) == place), None)
