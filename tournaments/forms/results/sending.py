"""The forms with which a table sends its result."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine import Code, Finding
from games.forms import AS_TYPED, SheetForm
from games.messages import without_hints
from tournaments.forms.results.sides import ShownSides
from tournaments.models import Tournament
from tournaments.selectors.evidence.live import is_judge_open
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.selectors.state_cache import state_of
from tournaments.services.results.claims import Claim


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("The code on your scoresheet"), max_length=40, widget=forms.TextInput(AS_TYPED)
    )


class TableSheetForm(SheetForm):
    """The sheet that players fill in at their table.

    It can be opened in mid-game, so it tells no more about a word than the players' word judge would.
    """

    other_started = forms.BooleanField(required=False)

    def __init__(self, data: Any, game: Game, tournament: Tournament) -> None:
        self.judges_words = is_judge_open(state_of(tournament))
        self.sides = ShownSides(data, game)
        super().__init__(data, names=self.sides.names, book=rule_book(tournament))
        self.fields["other_started"].label = _("It was %(name)s who started") % {
            "name": self.sides.names["B"]
        }

    @property
    def shown_findings(self) -> list[Finding]:
        # The finding that the last line came too soon is hidden: it would reveal that a word can grow.
        return [
            without_hints(finding)
            for finding in super().shown_findings
            if finding.is_error or (self.judges_words and finding.code != Code.LAST_LINE)
        ]

    @property
    def is_all_right(self) -> bool:
        return False

    @property
    def adds_up(self) -> bool:
        return bool(self.case and self.case.report.boards and not (self.errors or self.awaits_referee))

    def claim(self) -> Claim:
        sides = self.sides.numbers
        return Claim(sheet=self.sheet, sides=sides, starter=sides[self.cleaned_data["other_started"]])
