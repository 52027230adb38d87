from django import forms
from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.forms.fields import NumberField
from tournaments.models import Role


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(
        label=_("Role"), choices=Role.choices, coerce=int, initial=Role.SCOREKEEPER, widget=forms.RadioSelect
    )


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What it is for"), max_length=limits.NAME)


class RoleChangeForm(RoleForm):
    seen = NumberField(required=False)


class VolunteerForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        help_text=_("The log shows it beside what you enter."),
        max_length=limits.VOLUNTEERS_NAME,
        widget=forms.TextInput({"autocomplete": "name"}),
    )

    def clean_name(self) -> str:
        # An account's name is stored in this form, which can be longer than what was typed.
        name: str = User.normalize_username(self.cleaned_data["name"])
        self.fields["name"].run_validators(name)
        return name
