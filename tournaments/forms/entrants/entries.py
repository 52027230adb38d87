"""The forms of the entry desk: its settings, categories, bulk actions, and the public sign-up."""

import secrets
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.forms.entrants.players import fields_of
from tournaments.forms.fields import AmountField, NumberField, NumberListField
from tournaments.forms.merging import MergingForm
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.identity.names import PersonName
from tournaments.models import Category, Person, Tournament
from tournaments.models.festival import Currency
from tournaments.selectors.entrants.prices import Prices
from tournaments.services.setup.entry_settings import ENTRY_SETTINGS
from tournaments.wording import money


class EntrySettingsForm(MergingForm, forms.ModelForm):  # type: ignore[type-arg]
    fee = AmountField(label=_("Entry fee"), help_text=_("For a player, or a team. No payment is taken here."))
    currency = forms.ChoiceField(label=_("Currency"), choices=Currency.choices, required=False)
    field_order = ["capacity", "fee", "currency"]

    class Meta:
        model = Tournament
        fields = ENTRY_SETTINGS
        help_texts = {
            "capacity": _("Those who come after go on a waiting list. Empty for no limit."),
            "sign_up": _("It closes by itself when the first round is published."),
        }

    def __init__(self, data: Any, tournament: Tournament) -> None:
        stored = Tournament.objects.select_related("festival").get(pk=tournament.pk)
        super().__init__(data, instance=stored, initial={"currency": stored.festival.currency})
        if not Prices(stored).exist:
            del self.fields["currency"]


class CategoryForm(MergingForm, forms.ModelForm):  # type: ignore[type-arg]
    fee = AmountField(label=_("Entry fee"))

    class Meta:
        model = Category
        fields = ["name", "born_from", "born_until", "fee"]

    def __init__(self, data: Any, category: Category | None) -> None:
        super().__init__(data, instance=category, auto_id=f"id_%s_{category.pk if category else 'new'}")


class CategoryMergeForm(forms.Form):
    into = NumberField(required=False)


class LogoForm(forms.Form):
    logo = forms.FileField(label=_("A PNG or JPEG image, of 500 kB at most"))


class TickedForm(forms.Form):
    ticked = NumberListField()
    category = forms.CharField(required=False, max_length=limits.NAME)


class MeansForm(forms.Form):
    means = forms.ChoiceField(
        label=_("Means of payment"), choices=[("", "–"), *money.MEANS.items()], required=False
    )


class ShownSumForm(MeansForm):
    shown = AmountField()


class ArrivalForm(ShownSumForm):
    amount = AmountField()


class PaymentForm(MeansForm):
    amount = AmountField(label=_("Sum"))
    date = forms.DateField(
        label=_("Date"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    field_order = ["amount"]


class PositionForm(forms.Form):
    position = NumberField()


class PaymentMeansForm(MeansForm, PositionForm):
    pass


class SearchForm(forms.Form):
    q = forms.CharField(required=False, max_length=limits.NAME)


class SignUpForm(forms.Form):
    """The public sign-up form, for a player or a pair.

    A hidden secret is drawn with the form, so that sending it twice signs up once.
    """

    secret = forms.RegexField(r"^[-\w]{24,64}$", widget=forms.HiddenInput, initial=secrets.token_urlsafe)

    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data)
        categories = list(tournament.categories.all())
        self.is_for_pairs = tournament.sign_up == Tournament.SignUp.PAIRS
        self.places = ["", "1"] if self.is_for_pairs else [""]
        self._details = list(self._player_fields(categories))
        for place in self.places:
            self.fields |= {name + place: field for name, field in self._player_fields(categories).items()}

    def players(self) -> list[list[forms.BoundField]]:
        return [[self[name + place] for name in self._details] for place in self.places]

    def new_entrant(self) -> NewEntrant:
        players = []
        for place in self.places:
            given = {name: self.cleaned_data[name + place] for name in self._details}
            players.append(NewPlayer(str(PersonName(given.pop("given_name"), given["surname"])), **given))
        return NewEntrant(tuple(players))

    def _player_fields(self, categories: list[Category]) -> dict[str, forms.Field]:
        """Build one player's fields.

        The birth year is asked only if a category goes by it, and only the other categories are offered.
        """
        fields = fields_of(Person, "given_name", "surname", "club", "licence")
        fields["given_name"].required = True
        if any(one.born_from or one.born_until for one in categories):
            fields |= fields_of(Person, "birth_year")
        if chosen := [(one.name, one.name) for one in categories if not (one.born_from or one.born_until)]:
            fields["category"] = forms.ChoiceField(
                label=_("Category"), choices=[("", "–"), *chosen], required=False
            )
        fields["email"] = forms.EmailField(label=_("E-mail"), max_length=limits.NAME, required=False)
        fields["phone"] = forms.CharField(
            label=_("Phone"), max_length=40, required=False, widget=forms.TelInput
        )
        return fields
