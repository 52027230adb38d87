"""Why a file or a photo is of no use. `games/photo_messages.py` puts it in words."""

from enum import StrEnum


class PhotoProblem(StrEnum):
    NO_FILE = "no-file"
    NOT_AN_IMAGE = "not-an-image"
    HEIC = "heic"
    DAMAGED = "damaged"
    TOO_MANY_BYTES = "too-many-bytes"
    TOO_MANY_PIXELS = "too-many-pixels"
    TOO_MANY_PAGES = "too-many-pages"
    TOO_COSTLY = "too-costly"
    LOCKED_PDF = "locked-pdf"
    PDF_NEEDS_EXTRA = "pdf-needs-extra"
    NEEDS_EXTRA = "needs-extra"
    BROKEN_MODEL = "broken-model"
    READER_FAILED = "reader-failed"
    NO_SHEET = "no-sheet"
    CUT = "cut"
    BENT = "bent"
    BLURRED = "blurred"
    DARK = "dark"
    BLACK_AND_WHITE = "black-and-white"
    TOO_SMALL = "too-small"


# With these problems the photo itself may be fine, and can be read again.
READER_PROBLEMS = (PhotoProblem.NEEDS_EXTRA, PhotoProblem.BROKEN_MODEL, PhotoProblem.READER_FAILED)


class UnusablePhoto(Exception):
    """Raised for a file or a photo that cannot be read. `code` is the table's, if its QR code was legible."""

    def __init__(self, problem: PhotoProblem, code: str | None = None) -> None:
        super().__init__(problem, code)
        self.problem = problem
        self.code = code
