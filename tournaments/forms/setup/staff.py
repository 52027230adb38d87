from django import forms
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
