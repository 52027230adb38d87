from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine import OPTIONS, PRESETS, STANDARD_BAG, parse_rules
from games.messages import RULE_NAMES
from tournaments import limits
from tournaments.errors import Refusal
from tournaments.forms.merging import MergingForm
from tournaments.models import Festival, Prize, Tournament
from tournaments.models.tournament import finalists_choices
from tournaments.ranking import TIE_BREAKS
from tournaments.selectors.state import State
from tournaments.services.setup.tournament_settings import SETTINGS, read_caps
from tournaments.text import fold_name
from tournaments.wording import labels

OF_FREE_PLAY = ("ranks_by_win_rate", "minimum_games")
OF_ROUNDS = ("gibson", "planned_rounds", "club_rounds", "ruling_deadline")
MAIN = ("name", "date", "preset", "format", "planned_rounds", *OF_FREE_PLAY, "finalists")
SECTIONS = (
    (_("Days and venue"), ("last_date", "venue")),
    (
        _("Rounds and tables"),
        (
            "round_minutes",
            "table_entry",
            "compact_sheets",
            "first_table",
            "club_rounds",
            "gibson",
            "finals_match",
            "third_place_game",
        ),
    ),
    (
        _("Ranking"),
        (
            *("bye_worth", "bye_spread", "forfeit_spread", "spread_caps", "match_points"),
            *(f"tie_break_{place}" for place in range(len(TIE_BREAKS))),
            "one_prize_each",
        ),
    ),
    (_("Rules"), ("options", "strike_policy", "ruling_deadline", "judge_is_public", "steal_limit", "bag")),
)


class _TournamentForm(forms.ModelForm):  # type: ignore[type-arg]
    preset = forms.ChoiceField(
        label=_("Rule set"),
        choices=[(name, label) for name, label in RULE_NAMES.items() if name in PRESETS],
        initial="festival",
        widget=forms.RadioSelect,
    )
    field_order = MAIN

    class Meta:
        model = Tournament
        fields = ["name", "date", "format", "planned_rounds", "finalists"]
        widgets: dict[str, Any] = {
            name: forms.DateInput({"type": "date"}, "%Y-%m-%d") for name in ("date", "last_date")
        }
        help_texts: dict[str, Any] = {
            "planned_rounds": _("Leave it empty to follow the number suggested for the field.")
        }

    def settings(self) -> dict[str, Any]:
        rules = ", ".join([self.cleaned_data["preset"], *self.cleaned_data.get("options", [])])
        return {name: value for name, value in self.cleaned_data.items() if name in SETTINGS} | {
            "rules": rules
        }


class NewTournamentForm(_TournamentForm):
    """The short form that creates a tournament.

    It offers only finals with a full bracket: 2, 4, 8 or 16. The settings offer every number of finalists.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].widget.attrs["autofocus"] = not self.is_bound
        self.fields["finalists"].widget.choices = [
            (count, label) for count, label in finalists_choices() if count.bit_count() <= 1
        ]


class HostedTournamentForm(NewTournamentForm):
    """The form for a new tournament as a shared site's owner sees it, who may create one for another club."""

    is_for_another_club = forms.BooleanField(
        label=_("It is for another club: keep its people apart from mine"), required=False
    )

    def settings(self) -> dict[str, Any]:
        return super().settings() | {"is_for_another_club": self.cleaned_data["is_for_another_club"]}


class SecondTournamentForm(NewTournamentForm):
    """The form for the tournament that makes a festival of a lone one, and so must name the whole."""

    festival_name = forms.CharField(
        label=_("Name of the festival"),
        help_text=_("Your tournaments now make a festival. Its name goes on the poster and the projector."),
        max_length=limits.NAME,
        required=False,
    )
    field_order = ("name", "festival_name", *MAIN[1:])  # type: ignore[assignment]

    def settings(self) -> dict[str, Any]:
        name = self.cleaned_data["festival_name"] or self.initial["festival_name"]
        return super().settings() | {"festival_name": name}


class SettingsForm(MergingForm, _TournamentForm):
    options = forms.MultipleChoiceField(
        label=_("Add to the rule set"),
        choices=[(name, RULE_NAMES[name]) for name in OPTIONS],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    spread_caps = forms.CharField(
        label=_("Spread cap"),
        required=False,
        help_text=_(
            "The most that one game counts for: 150, or round by round, 150, 150, 100. Empty for no cap."
        ),
    )

    class Meta(_TournamentForm.Meta):
        fields = [name for name in SETTINGS if name not in ("rules", "tie_breaks", "spread_caps")]
        # These choices are sentences, which a phone's drop-down list would cut.
        widgets = _TournamentForm.Meta.widgets | dict.fromkeys(
            ("table_entry", "strike_policy"), forms.RadioSelect()
        )
        help_texts = {
            "ruling_deadline": _("Empty for no deadline. With 0, until the next round is published."),
            "steal_limit": _("Empty for no limit."),
            "bye_spread": _("Only where a bye is worth a win."),
            "bag": STANDARD_BAG,
        }

    def __init__(self, data: Any, tournament: Tournament) -> None:
        rules = parse_rules(tournament.rules)
        initial = {
            "preset": rules.preset,
            "options": list(rules.options - parse_rules(rules.preset).options),
            "spread_caps": ", ".join(map(str, tournament.spread_caps)),
            **{f"tie_break_{place}": code for place, code in enumerate(tournament.tie_breaks)},
        }
        # A copy, since a model form writes what was typed on its instance.
        super().__init__(data, initial=initial, instance=Tournament.objects.get(pk=tournament.pk))
        for name in OF_ROUNDS if tournament.is_free_play else OF_FREE_PLAY:
            del self.fields[name]
        choices = [("", "–"), *((code, labels.CRITERIA[code]) for code in TIE_BREAKS)]
        for place in range(len(TIE_BREAKS)):
            label = f"{_('Tie-break')} {place + 1}"
            self.fields[f"tie_break_{place}"] = forms.ChoiceField(
                label=label, choices=choices, required=False
            )

    def clean_spread_caps(self) -> list[int]:
        try:
            return read_caps(self.cleaned_data["spread_caps"])
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None

    def settings(self) -> dict[str, Any]:
        chosen = (self.cleaned_data[f"tie_break_{place}"] for place in range(len(TIE_BREAKS)))
        return super().settings() | {"tie_breaks": list(dict.fromkeys(filter(None, chosen)))}

    def main_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in MAIN if name in self.fields]

    def sections(self) -> list[tuple[object, list[forms.BoundField]]]:
        return [(title, [self[name] for name in names if name in self.fields]) for title, names in SECTIONS]


class FestivalForm(MergingForm, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Festival
        fields = ["name", "listed"]

    def __init__(self, data: Any, festival: Festival) -> None:
        super().__init__(data, instance=Festival.objects.get(pk=festival.pk))


class CopyForm(forms.Form):
    name = forms.CharField(label=_("Name of the copy"), max_length=limits.NAME)
    with_players = forms.BooleanField(label=_("Copy the players too"), required=False, initial=True)


class DeletionForm(forms.Form):
    """The tournament's name, typed to confirm its deletion. A rehearsal can be deleted without it."""

    name = forms.CharField(required=False)

    def confirms(self, tournament: Tournament) -> bool:
        is_named = self.is_valid() and fold_name(self.cleaned_data["name"]) == fold_name(tournament.name)
        return is_named or tournament.festival.is_rehearsal


class PrizeForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Prize
        fields = ["kind", "place", "category", "reward"]

    def __init__(self, data: Any, state: State) -> None:
        super().__init__(data)
        choices = [("", _("Everyone")), *((one.name, one.name) for one in state.tournament.categories.all())]
        self.fields["category"].widget = forms.Select(choices=choices)
        if len(choices) == 1 and not self["category"].value():
            del self.fields["category"]


class ClubPairForm(forms.Form):
    usual = forms.CharField(max_length=limits.NAME)
    other = forms.CharField(max_length=limits.NAME)


class RewardForm(MergingForm, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Prize
        fields = ["reward"]

    def __init__(self, data: Any, prize: Prize) -> None:
        super().__init__(data, initial={"reward": prize.reward}, auto_id=f"id_%s_{prize.pk}")
        self.fields["reward"].widget.attrs["aria-label"] = f"{_('Reward')} · {labels.prize_name(prize)}"
