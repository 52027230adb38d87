"""The forms of a game that is followed live."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.engine import End, Side, Unreadable, read_letters
from games.engine.entries import LONGEST_ENTRY, LONGEST_RACK
from games.forms import AS_TYPED, ENDS, score_field
from games.messages import describe
from tournaments import limits
from tournaments.forms.fields import NumberField
from tournaments.selectors.evidence.live import Coverage


class LiveVersionForm(forms.Form):
    """The version of the live game that the page showed. No move is taken without it."""

    version = NumberField(widget=forms.HiddenInput)


class CorrectionForm(LiveVersionForm):
    choice = forms.CharField(max_length=LONGEST_ENTRY)


class MoveForm(LiveVersionForm):
    """A move as the volunteer typed it. `key` is the sign of the button that was pressed, if any."""

    text = forms.CharField(required=False, max_length=LONGEST_ENTRY)
    key = forms.ChoiceField(required=False, choices=[(key, key) for key in "!=-/"])
    choice = forms.CharField(required=False, max_length=LONGEST_ENTRY)

    def clean(self) -> None:
        key, text = self.cleaned_data.pop("key", ""), self.cleaned_data.get("text", "")
        self.cleaned_data["text"] = key if key in ("-", "/") else key + text.removeprefix(key)


class EndingForm(LiveVersionForm):
    """How a live game ended, with its totals by side, the starter's first.

    A field that does not apply to this game is left out.
    """

    game_version = NumberField(widget=forms.HiddenInput)
    end = forms.TypedChoiceField(
        label=_("How the game ended"), choices=ENDS[1:], coerce=End, widget=forms.RadioSelect
    )
    a_score = score_field("A", required=True)
    b_score = score_field("B", required=True)
    without_draws = forms.BooleanField(label=_("Leave the draws out, as one was mistyped"), required=False)
    reason = forms.CharField(
        label=_("Why the result changes, if it does"), required=False, max_length=limits.TEXT
    )

    def __init__(self, data: Any, coverage: Coverage, score: tuple[int, int], *, doubts_draws: bool) -> None:
        initial = {"version": coverage.live.version, "game_version": coverage.game.version}
        super().__init__(data, initial=initial | {"a_score": score[0], "b_score": score[1]})
        self.fields["a_score"].label, self.fields["b_score"].label = coverage.names.values()
        applies = {
            "end": not coverage.followed.has_a_full_board,
            "without_draws": doubts_draws,
            "reason": coverage.game.is_confirmed,
        }
        self.fields = {name: field for name, field in self.fields.items() if applies.get(name, True)}

    def ending(self) -> dict[str, Any]:
        given = dict(self.cleaned_data)
        score = given.pop("a_score"), given.pop("b_score")
        with_draws = not given.pop("without_draws", False)
        return given | {"score": score, "with_draws": with_draws}


class RackField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Rack"), required=False, max_length=LONGEST_RACK, widget=forms.TextInput(AS_TYPED)
        )

    def to_python(self, value: Any) -> str:
        try:
            return read_letters(value or "")
        except Unreadable as error:
            raise forms.ValidationError(describe(error.finding)) from None


class RacksForm(forms.Form):
    """The racks that a commentator has typed. They are kept in the address, and hold until the next move."""

    FIELDS: dict[Side, str] = {"A": "rack_a", "B": "rack_b"}

    rack_a = RackField()
    rack_b = RackField()

    def __init__(self, query: QueryDict, coverage: Coverage) -> None:
        known = {name: coverage.followed.hand(side).rack for side, name in self.FIELDS.items()}
        is_current = query.get("version") == str(coverage.live.version)
        self._typed = {name: query[name] for name in known if is_current and name in query}
        super().__init__(known | self._typed if self._typed else None, initial=known)

    @classmethod
    def changed_in(cls, sent: QueryDict) -> dict[str, str]:
        """The racks that differ from the volunteer's, as the page that sent them had them."""
        racks = {name: sent.get(name, "") for name in cls.FIELDS.values()}
        return {name: rack for name, rack in racks.items() if rack != sent.get(f"known_{name}", "")}

    @property
    def racks(self) -> dict[Side, str]:
        if not self.is_valid():
            return {}
        return {side: self.cleaned_data[name] for side, name in self.FIELDS.items() if name in self._typed}
