"""The word judge's form."""

from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games import engine
from games.engine import Finding, Unreadable
from games.engine.fields import read_word
from games.forms import AS_TYPED
from games.messages import describe
from games.rule_book import RuleBook


class JudgeForm(forms.Form):
    word = forms.CharField(label=_("Word"), max_length=30, widget=forms.TextInput(AS_TYPED))
    base = forms.CharField(
        label=_("The word that it grows from, if any"),
        required=False,
        max_length=30,
        widget=forms.TextInput(AS_TYPED),
    )

    def __init__(self, data: Any, book: RuleBook) -> None:
        super().__init__(data)
        self.book = book

    def clean(self) -> None:
        for name in ("word", "base"):
            try:
                if text := self.cleaned_data.get(name):
                    self.cleaned_data[name] = read_word(text)
            except Unreadable as error:
                self.add_error(name, describe(error.finding))

    @property
    def objections(self) -> list[str]:
        """Why the word is not allowed, with no hint of another word."""
        return [describe(finding) for finding in self._findings if not finding.is_note]

    @property
    def notes(self) -> list[str]:
        return [describe(finding) for finding in self._findings if finding.is_note]

    @cached_property
    def _findings(self) -> tuple[Finding, ...]:
        word, base = self.cleaned_data["word"], self.cleaned_data["base"] or None
        return engine.judge(word, base, self.book.rules, self.book.lexicon)
