"""The forms for a tournament's word list, and for the words that it accepts or refuses."""

import gzip
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games.files.limits import WORD_LISTS
from games.lexicon import SortedWords, as_tiles
from tournaments.forms.fields import TextListField
from tournaments.forms.merging import MergingForm, Posted
from tournaments.models import Tournament


class WordListForm(forms.Form):
    file = forms.FileField(
        label=format_lazy(
            _("A text file or a workbook with one word on each line, up to {limit} MB"),
            limit=WORD_LISTS.megabytes,
        )
    )
    replaces = forms.BooleanField(
        label=_("Use it in place of the default dictionary, not on top of it"), required=False
    )


class CarriedListForm(forms.Form):
    """An uploaded list's words, posted back by the page that asked about it, which cannot resend the file."""

    list_name = forms.CharField(required=False)
    list_words = forms.CharField()
    replaces = forms.BooleanField(required=False)

    @staticmethod
    def carrying(name: str, words: SortedWords) -> dict[str, str]:
        """Return the fields to post back. The words are gzipped, or the longest lists would not fit."""
        packed = gzip.compress(words.text, compresslevel=4, mtime=0)
        return {"list_name": name, "list_words": urlsafe_b64encode(packed).decode()}

    def clean_list_words(self) -> bytes:
        """Return the gzipped list, which the reader of word lists unpacks within its limits."""
        try:
            return urlsafe_b64decode(self.cleaned_data["list_words"])
        except ValueError:
            raise forms.ValidationError(self.fields["list_words"].error_messages["required"]) from None


class OwnWordsForm(MergingForm, forms.Form):
    accepted = forms.CharField(label=_("Accepted words"), required=False, widget=forms.Textarea({"rows": 4}))
    refused = forms.CharField(label=_("Refused words"), required=False, widget=forms.Textarea({"rows": 4}))

    def __init__(self, data: Any, tournament: Tournament) -> None:
        stored = Tournament.objects.get(pk=tournament.pk)
        initial = {"accepted": " ".join(stored.accepted_words), "refused": " ".join(stored.refused_words)}
        super().__init__(data, initial=initial)

    def combine(self, seen: Posted, typed: Posted, stored: Posted) -> Posted:
        """Apply the user's additions and removals to the words that are stored now."""
        was, now, theirs = ({*map(as_tiles, _words_in(" ".join(text)))} for text in (seen, typed, stored))
        return [" ".join(sorted(theirs - (was - now) | (now - was)))]

    def words(self) -> dict[str, list[str]]:
        return {name: _words_in(text) for name, text in self.cleaned_data.items()}


class TickedWordsForm(forms.Form):
    word = TextListField()


def _words_in(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)
