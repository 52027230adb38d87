from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.forms.fields import NumberField
from tournaments.forms.results.table_number import TableNumberForm, rounds_by_name
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.rounds.tables import EventGame
from tournaments.selectors.state import State
from tournaments.wording import labels


class ShownGameForm(forms.Form):
    game = NumberField()


class LeftEntrantForm(ShownGameForm):
    entrant = NumberField()


class StarterForm(forms.Form):
    starter = NumberField(required=False)


class ClearingForm(forms.Form):
    up_to = NumberField()


class PlacingForm(TableNumberForm):
    """A photo's game, by the numbers on its sheet. In a festival, it may be a game of any of the `events`."""

    ANY_EVENT = "*"

    def __init__(
        self,
        data: Any,
        state: State,
        events: Sequence[State],
        game: Game | None = None,
        offered: Game | None = None,
    ) -> None:
        super().__init__(data, state, game.round if game else None, offered)
        self._events = events
        if len(events) < 2:
            return
        choices = [(one.tournament.slug, one.tournament.name) for one in events]
        self.fields["table"].label = self.base_fields["table"].label
        # A round of the finals has one name on every event's sheets, whatever its number there.
        names = dict.fromkeys(name for one in events for _number, name in rounds_by_name(one))
        self.fields["round"] = forms.ChoiceField(
            label=_("Round"),
            choices=[("", _("The latest round")), *((name, name) for name in names)],
            required=False,
        )
        self.fields["event"] = forms.ChoiceField(
            label=_("Tournament"),
            choices=[(self.ANY_EVENT, _("The one that has this table")), *choices],
            required=False,
        )
        if game or offered:
            self.initial["event"] = state.tournament.slug
            self.initial["round"] = dict(rounds_by_name(state)).get(self.initial["round"])
        else:
            self.initial = {"event": self.ANY_EVENT}

    def clean(self) -> None:
        if "table" in self.cleaned_data and not self.found:
            self.add_error("table", _("No game has these numbers."))
        elif "table" in self.cleaned_data and len(self.found) > 1:
            names = labels.listed([one.state.tournament.name for one in self.found])
            self.add_error(
                "event", _("These numbers fit a game in %(events)s. Choose which.") % {"events": names}
            )

    @property
    def found(self) -> list[EventGame]:
        event = self.cleaned_data.get("event") or self._state.tournament.slug
        states = (one for one in self._events if event in (self.ANY_EVENT, one.tournament.slug))
        return [EventGame(state, game) for state in states if (game := self.game_in(state))]

    def _round_in(self, state: State) -> int | None:
        if len(self._events) < 2:
            return super()._round_in(state)
        if not (chosen := self.cleaned_data.get("round")):
            return len(state.published)
        return next((number for number, name in rounds_by_name(state) if name == chosen), None)
