"""The pages of an uploaded file, as small grey images. They are decoded in another process, under caps."""

import base64
from collections.abc import Iterator
from contextlib import closing
from typing import Literal, NamedTuple

from games.capped import Caps, answers_of
from games.photos import limits
from games.photos.decoding import is_pdf, require_pdf_reader
from games.photos.problems import PhotoProblem, UnusablePhoto

DECODER = "games.photos.decoding"


class FilePage(NamedTuple):
    """Page `number` of `out_of`, from 1. Its `content` is upright, grey, shrunk, and has no metadata."""

    number: int
    out_of: int
    content: bytes | UnusablePhoto


def pages_of(
    data: bytes, kind: Literal["JPEG", "PPM"] = "JPEG", most: int = limits.MAX_PAGES
) -> Iterator[FilePage]:
    """Yield a file's first `most` pages, stopping after a page that takes too much memory or time.

    Raises `UnusablePhoto` if the file gives no page. `kind` is the pages' format: a JPEG is small enough to
    store, and a PPM loses nothing.
    """
    if len(data) > limits.MAX_BYTES:
        raise UnusablePhoto(PhotoProblem.TOO_MANY_BYTES)
    if is_pdf(data):
        require_pdf_reader()
    stopped = {"problem": PhotoProblem.TOO_COSTLY}
    with closing(answers_of(DECODER, {"kind": kind, "most": most}, data, _caps_for(data))) as answers:
        if not (count := (opening := next(answers, stopped)).get("count")):
            raise UnusablePhoto(PhotoProblem(opening["problem"]))
        for number in range(1, min(int(count), most) + 1):
            problem = (answer := next(answers, stopped)).get("problem")
            content = UnusablePhoto(PhotoProblem(problem)) if problem else base64.b64decode(answer["image"])
            yield FilePage(number, int(count), content)
            if problem == PhotoProblem.TOO_COSTLY:
                return


def page_as_jpeg(data: bytes) -> bytes:
    """Return a file's first page as the JPEG that is stored. Raises `UnusablePhoto`."""
    (page,) = pages_of(data, most=1)
    if isinstance(page.content, UnusablePhoto):
        raise page.content
    return page.content


def _caps_for(data: bytes) -> Caps:
    """Return the decoder's caps, which grow with the file's size, as a real scan's needs do."""
    megabytes = len(data) / 2**20
    return Caps(
        memory=int((limits.MEGABYTES_OF_MEMORY + limits.MORE_MEMORY_A_MEGABYTE * megabytes) * 2**20),
        seconds=limits.SECONDS_A_FILE + limits.MORE_SECONDS_A_FILE_A_MEGABYTE * megabytes,
        seconds_an_answer=limits.SECONDS_A_PAGE + limits.MORE_SECONDS_A_PAGE_A_MEGABYTE * megabytes,
    )
