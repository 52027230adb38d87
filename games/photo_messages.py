"""What is wrong with a photo and what to do about it, in the reader's language."""

from django.utils.translation import gettext_lazy as _

from games.photos import PhotoProblem, limits
from games.photos.model import model_folder

PROBLEMS = {
    PhotoProblem.NO_FILE: _("This file cannot be opened. Check its name and its folder."),
    PhotoProblem.NOT_AN_IMAGE: _("This file is not a photo. Send a JPEG, PNG, WebP, TIFF or PDF file."),
    PhotoProblem.HEIC: _(
        "This photo is in the HEIC format. Send it as a JPEG: on an iPhone, choose Settings, Camera, "
        "Formats, Most Compatible."
    ),
    PhotoProblem.DAMAGED: _("This file is damaged or incomplete. Send it again, or take another photo."),
    PhotoProblem.TOO_MANY_BYTES: _("This file is over %(megabytes)s MB. Send a smaller one, or fewer pages."),
    PhotoProblem.TOO_MANY_PIXELS: _(
        "This image has too many pixels: at most %(jpeg)s million in a JPEG, %(pdf)s million on a PDF’s page "
        "and %(other)s million otherwise. Use the camera’s usual size, or scan at 300 dpi."
    ),
    PhotoProblem.TOO_MANY_PAGES: _("This file has over %(pages)s pages. Scan the pile in several parts."),
    PhotoProblem.TOO_COSTLY: _(
        "This file takes too much memory or time to open, so the rest of it was not read. "
        "Send photos, or scan at 300 dpi."
    ),
    PhotoProblem.LOCKED_PDF: _("This PDF has a password. Save it without one."),
    PhotoProblem.PDF_NEEDS_EXTRA: _(
        "A PDF needs the photo reader, which is not installed. Send the pages as JPEG photos."
    ),
    PhotoProblem.NEEDS_EXTRA: _(
        "The photo reader is not installed. With a connection to the internet, run this in the program’s "
        "folder: python3 run.py install photos. If it was installed by pip, install it again with its extra "
        "“photos”, then run: jarnac install_photo_model"
    ),
    PhotoProblem.BROKEN_MODEL: _(
        "The photo reader’s model is damaged. Remove the folder %(folder)s, and install the reader again."
    ),
    PhotoProblem.READER_FAILED: _("The reader stopped on this photo. Try again, or type the sheet from it."),
    PhotoProblem.NO_SHEET: _(
        "No scoresheet was found in this photo. Photograph the whole sheet, with its six black squares."
    ),
    PhotoProblem.CUT: _(
        "Part of the sheet is missing or hidden. Step back until all six black squares show."
    ),
    PhotoProblem.BENT: _(
        "The sheet’s boxes cannot be made out. Lay it flat, away from glare, and photograph it from above."
    ),
    PhotoProblem.BLURRED: _("This photo is blurred. Hold the phone still, let it focus, and try again."),
    PhotoProblem.DARK: _("This photo is too dark. Take it again with more light."),
    PhotoProblem.BLACK_AND_WHITE: _(
        "This image is in pure black and white, which loses thin strokes. Scan in grey or in colour, "
        "with no filter."
    ),
    PhotoProblem.TOO_SMALL: _(
        "The sheet is too small in this image. Come closer, or send the photo at full size."
    ),
}
_LIMITS = {
    "megabytes": limits.MAX_BYTES // 2**20,
    "pages": limits.MAX_PAGES,
    "jpeg": limits.MAX_JPEG_PIXELS // 10**6,
    "pdf": limits.MAX_PDF_PAGE_PIXELS // 10**6,
    "other": limits.MAX_PIXELS // 10**6,
}


def describe(problem: PhotoProblem) -> str:
    return str(PROBLEMS[problem]) % {**_LIMITS, "folder": model_folder()}
