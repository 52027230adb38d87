"""A tournament's logo. Every phone and printout shows it, so it must be a whole image of a modest size."""

import io

from django.utils.translation import gettext as _
from PIL import Image

from games.photos import PhotoProblem, UnusablePhoto
from games.photos.files import page_as_jpeg
from tournaments import limits
from tournaments.errors import Refusal, RefusalCode

# No SVG, which could hold a script.
IMAGE_TYPES = {b"\x89PNG\r\n\x1a\n": "image/png", b"\xff\xd8\xff": "image/jpeg"}

TOO_LARGE = PhotoProblem.TOO_MANY_PIXELS, PhotoProblem.TOO_COSTLY


def image_type(content: bytes) -> str:
    """Tell a logo's type from its first bytes, or refuse it."""
    kind = next((kind for start, kind in IMAGE_TYPES.items() if content.startswith(start)), None)
    if not kind or len(content) > limits.LOGO_BYTES:
        raise _refusal(_("A logo is a PNG or JPEG image of 500 kB at most."))
    return kind


def _problem_of(content: bytes) -> PhotoProblem | None:
    """Decode a logo whole, as a photo is, and tell what is wrong with it."""
    try:
        page_as_jpeg(content)
    except UnusablePhoto as error:
        return error.problem
    with Image.open(io.BytesIO(content)) as image:
        return PhotoProblem.TOO_MANY_PIXELS if max(image.size) > limits.LOGO_SIDE else None


def why_left_out(content: bytes) -> str:
    """Give the warning for a logo that cannot be imported from a tournament's file, or "" if it is sound."""
    problem = _problem_of(content)
    if problem in TOO_LARGE:
        return _("The logo was left out, since it is too large to show. Send a smaller one in the settings.")
    return _("The logo was left out, since it is damaged. Send it again in the settings.") if problem else ""


def require_sound_logo(content: bytes) -> None:
    image_type(content)
    problem = _problem_of(content)
    if problem in TOO_LARGE:
        message = _("A logo may be %(limit)s pixels wide and high at most. Make it smaller.")
        raise _refusal(message % {"limit": limits.LOGO_SIDE})
    if problem:
        raise _refusal(_("This image is damaged or incomplete. Save it again, as a PNG or a JPEG."))


def _refusal(message: str) -> Refusal:
    return Refusal(RefusalCode.BAD_FILE, message, field="logo")
