import base64
import zlib

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.forms.fields import AnswersField
from tournaments.transfer.tournament_file.tables import MOST_BYTES, SUFFIX


def packed(data: bytes) -> str:
    """Compress a file into text for its preview to carry, so that the server keeps nothing meanwhile."""
    return base64.b64encode(zlib.compress(data)).decode()


class TournamentFileForm(forms.Form):
    file = forms.FileField(
        label=_("The tournament’s .jarnac file"), widget=forms.FileInput({"accept": SUFFIX})
    )

    def content(self) -> bytes:
        return bytes(self.cleaned_data["file"].read(MOST_BYTES + 1))


class PreviewedFileForm(forms.Form):
    file_data = forms.CharField()
    agreement = forms.CharField(required=False)
    who = AnswersField()

    def clean_file_data(self) -> bytes:
        try:
            return zlib.decompressobj().decompress(
                base64.b64decode(self.cleaned_data["file_data"]), MOST_BYTES + 1
            )
        except (ValueError, zlib.error):
            raise forms.ValidationError(_("This value is not allowed.")) from None
