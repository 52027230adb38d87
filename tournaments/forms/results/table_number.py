"""Finding a game by the numbers that are printed on its sheet."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.forms.fields import NumberField
from tournaments.selectors.finals.finalists import finals_rounds
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State
from tournaments.wording import labels


class TableNumberForm(forms.Form):
    """A game, by the numbers on its sheet. For a game of free play, `table` is its own number."""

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
        shown = offered.round if offered else self._round
        super().__init__(data, initial={"round": 1 if _is_free(state, shown) else shown}, auto_id="go_%s")
        if offered:
            self.initial["table"] = offered.round if offered.is_free else offered.table
        is_free_play = state.tournament.is_free_play
        if finals_rounds(state):
            # A sheet of the finals bears its round's name, and no number.
            self.fields["round"].widget = forms.Select(choices=rounds_by_name(state))
            if is_free_play:
                self.fields["table"].label = _("Game, or table of the finals")
        elif is_free_play:
            del self.fields["round"]
            self.fields["table"].label = _("Game")

    def clean(self) -> None:
        if "table" in self.cleaned_data and not self.game:
            self.add_error("table", _("No game has these numbers."))

    @property
    def game(self) -> Game | None:
        return self.game_in(self._state)

    def game_in(self, state: State) -> Game | None:
        games = (game for game in state.games if game.second)
        if (number := self._round_in(state)) is None:
            return None
        table = self.cleaned_data["table"]
        if _is_free(state, number):
            return next((game for game in games if game.is_free and game.round == table), None)
        return next((game for game in games if (game.round, game.table) == (number, table)), None)

    def _round_in(self, state: State) -> int | None:
        return self.cleaned_data.get("round") or self._round


def _is_free(state: State, number: int) -> bool:
    return state.tournament.is_free_play and all(one.number != number for one in finals_rounds(state))


def rounds_by_name(state: State) -> list[tuple[int, str]]:
    """The published rounds. The first game of free play stands for them all."""
    named = [(one.number, labels.round_name(state, one)) for one in state.published if not one.is_free]
    return [(1, str(_("Free play"))), *named] if state.tournament.is_free_play else named
