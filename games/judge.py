"""The word judge's form."""

from enum import StrEnum
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games import engine
from games.engine import Code, Finding, Unreadable
from games.engine.fields import read_word
from games.engine.rules import LAST_LINE, NEW_ROOT
from games.forms import AS_TYPED
from games.messages import RULE_NAMES, describe
from games.rule_book import RuleBook


class WordVerdict(StrEnum):
    ALLOWED = "allowed"
    NOT_LISTED = "not-listed"
    AGAINST_RULES = "against-rules"


HEADINGS = {
    WordVerdict.ALLOWED: _("✓ allowed as a word"),
    WordVerdict.NOT_LISTED: _("not in this list"),
    WordVerdict.AGAINST_RULES: _("✗ against the rules"),
}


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
    def verdict(self) -> WordVerdict:
        """Tell a word that the list merely lacks, and that may well exist, from one that a rule refuses."""
        if self._against_rules:
            return WordVerdict.AGAINST_RULES
        return WordVerdict.NOT_LISTED if self._faults else WordVerdict.ALLOWED

    @property
    def heading(self) -> str:
        """Give the verdict after the words that it is about, which may be the base alone."""
        blamed = _words_of(self._against_rules or self._faults) or [self.cleaned_data["word"]]
        return f"{', '.join(blamed)} — {HEADINGS[self.verdict]}"

    @property
    def judged_words(self) -> list[str]:
        """The word, and its base if anything is held against that."""
        return list(dict.fromkeys([self.cleaned_data["word"], *_words_of(self._faults)]))

    @property
    def advice(self) -> list[str]:
        """Say what the verdict does not settle, so that it cannot seem to contradict a referee."""
        if self.verdict == WordVerdict.AGAINST_RULES:
            return []
        if self.verdict == WordVerdict.NOT_LISTED:
            lacks = _("This list lacks about one official word in eight, so the word may well exist.")
            ask = _("Ask the referee, who can accept it.")
            return [str(ask)] if self.book.lexicon.has_own_list else [str(lacks), str(ask)]
        # A word that grows from another takes no new line, and has had its root checked.
        unchecked = () if self.cleaned_data["base"] else (LAST_LINE, NEW_ROOT)
        rules = [str(RULE_NAMES[option]) for option in unchecked if option in self.book.rules.options]
        return [" ".join([str(_("The referee can still refuse the move that plays it.")), *rules])]

    @property
    def _faults(self) -> list[Finding]:
        return [finding for finding in self._findings if not finding.is_note]

    @property
    def _against_rules(self) -> list[Finding]:
        return [
            one for one in self._faults if one.code != Code.UNKNOWN_WORD or one.params["why"] != "missing"
        ]

    @property
    def objections(self) -> list[str]:
        """Why the word is not allowed, with no hint of another word."""
        return [describe(finding) for finding in self._faults]

    @property
    def notes(self) -> list[str]:
        return [describe(finding) for finding in self._findings if finding.is_note]

    @cached_property
    def _findings(self) -> tuple[Finding, ...]:
        word, base = self.cleaned_data["word"], self.cleaned_data["base"] or None
        return engine.judge(word, base, self.book.rules, self.book.lexicon)


def _words_of(findings: list[Finding]) -> list[str]:
    return list(dict.fromkeys(one.word for one in findings if one.word))
