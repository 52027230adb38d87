"""What the desk's and the table's uploads share. Their script sends one file at a time, and reads JSON."""

from collections.abc import Callable

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from games import photo_messages
from games.photos import READER_PROBLEMS, PhotoProblem
from games.photos.limits import MAX_BYTES
from tournaments.errors import Refusal
from tournaments.models import Photo

# A function that takes a file's content and name, and returns what to say and whether all of it was taken.
Take = Callable[[bytes, str], tuple[str, bool]]


def take_files(request: HttpRequest, take: Take) -> HttpResponse | None:
    """Pass each uploaded file to `take`, and report the outcome.

    The upload script gets it as JSON. For a plain form, messages are left for the next page.
    """
    outcomes = [_outcome(file, take) for file in request.FILES.getlist("photos")]
    outcomes = outcomes or [(_("Choose a photo first."), False)]
    if request.headers.get("Accept") == "application/json":
        sentences, taken = zip(*outcomes, strict=True)
        return JsonResponse({"message": " ".join(sentences), "is_taken": all(taken)})
    for sentence, is_taken in outcomes:
        (messages.success if is_taken else messages.error)(request, sentence)
    return None


def problem_of(photo: Photo) -> str:
    if photo.problem == Photo.OTHER_GAME and photo.pairing_id:
        return _("This is another game’s sheet. Check its table’s number, and send the right one.")
    if photo.problem == Photo.OTHER_GAME:
        return _(
            "This sheet’s QR code is of a closed tournament, or of no game in this festival. "
            "Say which table it is, or delete the photo."
        )
    if photo.problem in ("", *READER_PROBLEMS):
        return ""
    return photo_messages.describe(PhotoProblem(photo.problem))


def _outcome(file: "UploadedFile[bytes]", take: Take) -> tuple[str, bool]:
    try:
        return take(file.read(MAX_BYTES + 1), file.name or "")
    except Refusal as refusal:
        return f"{file.name} · {refusal.message}", False
