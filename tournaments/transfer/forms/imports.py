import base64
import binascii

from django import forms
from django.utils.translation import gettext_lazy as _

from games.files.limits import IMPORTS
from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.forms.fields import AnswersField, NumberListField, TextListField
from tournaments.transfer.imports.event_rows import Directions
from tournaments.transfer.imports.result_settings import KeptSettings
from tournaments.transfer.spreadsheets.dates import DateOrder


class UploadForm(forms.Form):
    file = forms.FileField(label=_("A file: xlsx, xls, ods or CSV"), required=False)
    text = forms.CharField(
        label=_("Or paste the rows"),
        required=False,
        strip=False,
        max_length=limits.ENTRANTS * limits.TEXT,
        widget=forms.Textarea({"rows": 8}),
    )

    def clean(self) -> None:
        if not self.errors and not (self.cleaned_data["file"] or self.cleaned_data["text"].strip()):
            raise forms.ValidationError(_("Choose a file, or paste the rows."))

    def content(self) -> bytes:
        """The file's bytes, read one past the limit so that an outsize file is still noticed."""
        file = self.cleaned_data["file"]
        return bytes(
            file.read(IMPORTS.most_bytes + 1) if file else self.cleaned_data["text"].encode(errors="replace")
        )


class PreviewForm(forms.Form):
    """The choices made on a preview. It carries the file, so the server keeps nothing meanwhile."""

    file_data = forms.CharField(required=False)
    sheet = forms.CharField(required=False, strip=False)
    shown_sheet = forms.CharField(required=False, strip=False)
    event = forms.CharField(required=False)
    shown_event = forms.CharField(required=False)
    sheets = TextListField()
    column = TextListField()
    no_header = forms.BooleanField(required=False)
    surname_first = forms.NullBooleanField(required=False)
    add_players = forms.BooleanField(required=False)
    kept_settings = forms.ChoiceField(
        choices=[(kept.value, kept.value) for kept in KeptSettings], required=False
    )
    date_order = forms.ChoiceField(
        choices=[(order.value, order.value) for order in DateOrder], required=False
    )
    choice = TextListField()
    who = AnswersField()
    dropped = NumberListField()
    # The marks of what the preview said would be overwritten, with spaces between them.
    shown = TextListField()

    def clean_shown(self) -> set[str]:
        return {*" ".join(self.cleaned_data["shown"]).split()}

    def clean_file_data(self) -> bytes:
        try:
            return base64.b64decode(self.cleaned_data["file_data"].encode())
        except binascii.Error:
            raise forms.ValidationError(_("Choose a file, or paste the rows.")) from None


class DirectionsForm(forms.Form):
    """Where a festival's preview sends the rows. `meaning` and `unrated` tie a slug to a cell or row."""

    division = TextListField()
    cut = TextListField()
    # The divisions for which the cuts were shown.
    cut_for = TextListField()
    meaning = TextListField()
    unrated = AnswersField()

    def directions(self) -> Directions:
        self.full_clean()
        given = self.cleaned_data
        divisions = [*dict.fromkeys(filter(None, given["division"]))]
        field = forms.IntegerField(min_value=1, max_value=limits.RATING, required=False)
        try:
            cuts = [*map(field.clean, given["cut"])] if given["cut_for"] == divisions else []
        except forms.ValidationError:
            raise Refusal(
                RefusalCode.INVALID, _("Nothing was changed: a choice or a number is missing.")
            ) from None
        rows = {int(row): slug for row, slug in given["unrated"].items() if row.isdecimal() and len(row) < 10}
        meanings = {cell: slug for slug, _space, cell in (one.partition(" ") for one in given["meaning"])}
        return Directions(divisions, cuts, rows, meanings=meanings)
