"""The desk's forms for a season."""

import re
from collections import Counter
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from seasons.models import Season
from seasons.selectors.regulars import Regular, events_on, latest_events
from seasons.selectors.unfinished import UnfinishedEvening, unfinished_evenings
from seasons.services.seasons import SEASON_SETTINGS, bad_scale
from tournaments import limits
from tournaments.forms.fields import NumberField, TextListField
from tournaments.forms.merging import MergingForm
from tournaments.models import Festival, Person, Tournament
from tournaments.wording.days import day_beside_name, event_name

EVENINGS_OFFERED = 20


def _with_its_day(tournament: Tournament) -> str:
    return " · ".join(filter(None, (event_name(tournament), day_beside_name(tournament))))


class SeasonNameForm(forms.Form):
    name = forms.CharField(label=_("Name of the season"), max_length=limits.NAME)


class NewSeasonForm(SeasonNameForm):
    tournaments: "forms.ModelMultipleChoiceField[Tournament]" = forms.ModelMultipleChoiceField(
        None, label=_("Its first events"), widget=forms.CheckboxSelectMultiple, required=False
    )
    started_from = NumberField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, tournaments: QuerySet[Tournament], **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["tournaments"].queryset = tournaments  # type: ignore[attr-defined]
        self.fields["tournaments"].label_from_instance = _with_its_day  # type: ignore[attr-defined]

    def offer_only(self, tournaments: list[Tournament]) -> None:
        """List only these tournaments on the page. The form still accepts the others."""
        self.fields["tournaments"].widget.choices = [(one.pk, _with_its_day(one)) for one in tournaments]

    def home(self) -> Festival | None:
        """Return the festival that will own the season, or None if no tournament is ticked.

        It is the festival of the tournament from which the season was started, or else of the latest one
        ticked.
        """
        chosen: list[Tournament] = list(self.cleaned_data["tournaments"])
        started_from = [one for one in chosen if one.pk == self.cleaned_data["started_from"]]
        return (started_from or chosen)[0].festival if chosen else None


class SeasonForm(MergingForm, forms.ModelForm):  # type: ignore[type-arg]
    scale = forms.CharField(
        label=_("Points for each place"),
        required=False,
        help_text=_(
            "Such as 10, 6, 4, 1: the last is for everyone after. Empty, they follow the size of the field."
        ),
    )

    class Meta:
        model = Season
        fields = SEASON_SETTINGS
        help_texts = {"best_results": _("Empty to count them all.")}

    def __init__(self, data: Any, season: Season) -> None:
        initial = {"scale": ", ".join(map(str, season.scale))}
        super().__init__(data, initial=initial, instance=Season.objects.get(pk=season.pk))

    def clean_scale(self) -> list[int]:
        parts = re.findall(r"[^\s,;]+", text := self.cleaned_data["scale"])
        # Where spaces or semicolons separate the numbers, "7,5" is a decimal and not two numbers.
        has_decimal = re.search(r"\d,\d", text) and re.search(r"\d;?\s|;", text)
        if has_decimal or not all(re.fullmatch("[0-9]{1,4}", part) for part in parts):
            raise forms.ValidationError(bad_scale().message)
        return [int(part) for part in parts]


class EventForm(forms.Form):
    tournament = NumberField()


class EveningForm(forms.Form):
    name = forms.CharField(
        label=_("Name"), max_length=limits.NAME, required=False, help_text=_("Empty to name it by its date.")
    )
    date = forms.DateField(
        label=_("Date"), initial=timezone.localdate, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    like: "forms.ModelChoiceField[Tournament]" = forms.ModelChoiceField(
        None, label=_("Same settings as"), required=False, empty_label=None, widget=forms.RadioSelect
    )
    present = TextListField()
    # The id of that day's event, once the organiser was warned of it, so an old tab starts no second evening.
    despite = NumberField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, season: Season) -> None:
        super().__init__(data)
        events = latest_events(season)
        self._season, self.already_there = season, list[Tournament]()
        offered = list(events.values_list("pk", flat=True)[:EVENINGS_OFFERED])
        self.fields["like"].queryset = events.filter(pk__in=offered)  # type: ignore[attr-defined]
        self.fields["like"].label_from_instance = _with_its_day  # type: ignore[attr-defined]
        if offered:
            self.initial["like"] = offered[0]
        else:
            del self.fields["like"]
        self.has_a_long_past = len(offered) == EVENINGS_OFFERED
        self.usual_model = events.first()
        self._unfinished = unfinished_evenings(season)

    def questions(self) -> list[tuple[UnfinishedEvening, str, bool]]:
        """List each unfinished evening, the value that gives up its games, and whether that is ticked."""
        asked = []
        for evening in self._unfinished:
            answer = self.data.get(f"unfinished_{evening.tournament.pk}")
            games = " ".join(str(game.id) for game in evening.games)
            asked.append((evening, games, evening.looks_abandoned if answer is None else answer != "kept"))
        return asked

    def _abandoned(self) -> list[int]:
        """Return the ids of the games that the organiser chose to give up."""
        answers = (self.data.get(f"unfinished_{one.tournament.pk}", "") for one in self._unfinished)
        return [int(game) for game in re.findall("[0-9]{1,18}", " ".join(answers))]

    def clean(self) -> None:
        if day := self.cleaned_data.get("date"):
            self.already_there = events_on(self._season, day)
        if self.already_there and self.already_there[-1].pk != self.cleaned_data.get("despite"):
            self.add_error(None, _("That day has its evening already. Send this again for a second one."))

    def ticks(self, regulars: list[Regular], known: QuerySet[Person]) -> list[tuple[Regular, str, bool]]:
        """List each regular, their club if they have a `known` namesake, and whether they are ticked."""
        ticked, names = self["present"].value() or (), Counter(one.entrant.name for one in regulars)
        # A shortened list leaves out the namesakes who have not come lately.
        names |= Counter(known.filter(name__in=list(names)).values_list("name", flat=True))
        return [
            (one, one.entrant.players[0].club if names[one.entrant.name] > 1 else "", one.key in ticked)
            for one in regulars
        ]

    def evening(self) -> dict[str, Any]:
        given = self.cleaned_data
        return {
            "name": given["name"],
            "date": given["date"],
            "present": given["present"],
            "like": given.get("like"),
            "abandoned": self._abandoned(),
        }
