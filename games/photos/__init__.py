"""Reading a scoresheet from a photo. Only `read_sheet_photo` and PDF files need the `photos` extra."""

from typing import TYPE_CHECKING

from games.lexicon import Lexicon
from games.photos.extra import is_available
from games.photos.problems import READER_PROBLEMS, PhotoProblem, UnusablePhoto
from games.photos.reading import RowReading, SheetReading, SideReading

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = [
    "READER_PROBLEMS",
    "PhotoProblem",
    "RowReading",
    "SheetReading",
    "SideReading",
    "UnusablePhoto",
    "is_available",
    "read_sheet_photo",
]


def read_sheet_photo(photo: "bytes | Image", lexicon: Lexicon) -> SheetReading:
    """Read an image, or a page that `files.pages_of` gave. Raises `UnusablePhoto`.

    A user's file must go through `pages_of` first, since nothing here caps its decoding.
    """
    if not is_available():
        raise UnusablePhoto(PhotoProblem.NEEDS_EXTRA)
    from games.photos.decoding import decoded_page, shrunk_to_grey
    from games.photos.reader import read_sheet

    return read_sheet(decoded_page(photo, 0) if isinstance(photo, bytes) else shrunk_to_grey(photo), lexicon)
