import re

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.forms.fields import TextListField


class WordListForm(forms.Form):
    file = forms.FileField(label=_("A text file with one word on each line, up to 20 MB"))
    replaces = forms.BooleanField(
        label=_("Use it in place of the default dictionary, not on top of it"), required=False
    )


class OwnWordsForm(forms.Form):
    accepted = forms.CharField(label=_("Accepted words"), required=False, widget=forms.Textarea({"rows": 4}))
    refused = forms.CharField(label=_("Refused words"), required=False, widget=forms.Textarea({"rows": 4}))

    def words(self) -> dict[str, list[str]]:
        return {name: re.findall(r"[^\s,;]+", text) for name, text in self.cleaned_data.items()}


class TickedWordsForm(forms.Form):
    word = TextListField()
