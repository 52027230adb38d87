"""The pages of a scanner's PDF, as images."""

import math
from collections.abc import Iterator
from contextlib import closing, contextmanager

import pypdfium2 as pdfium
from PIL import Image

from games.photos.limits import LONGEST_SIDE, MAX_PAGES, MAX_PDF_PAGE_PIXELS
from games.photos.problems import PhotoProblem, UnusablePhoto


def count_pages(data: bytes) -> int:
    with _opened(data) as document:
        count = len(document)
    if count > MAX_PAGES:
        raise UnusablePhoto(PhotoProblem.TOO_MANY_PAGES)
    if not count:
        raise UnusablePhoto(PhotoProblem.DAMAGED)
    return count


def render_page(data: bytes, index: int) -> Image.Image:
    with _opened(data) as document:
        page = document[index]
        images = page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_IMAGE])
        if sum(math.prod(image.get_px_size()) for image in images) > MAX_PDF_PAGE_PIXELS:
            raise UnusablePhoto(PhotoProblem.TOO_MANY_PIXELS)
        # The size is rounded up, and a pixel too many would have the page resampled again.
        scale = (LONGEST_SIDE - 0.5) / max(page.get_size())
        with closing(page.render(scale=scale, grayscale=True, draw_annots=False)) as bitmap:
            image: Image.Image = bitmap.to_pil().copy()
        return image


@contextmanager
def _opened(data: bytes) -> Iterator[pdfium.PdfDocument]:
    try:
        with closing(pdfium.PdfDocument(data)) as document:
            yield document
    except (pdfium.PdfiumError, ValueError) as error:
        is_locked = getattr(error, "err_code", None) == pdfium.raw.FPDF_ERR_PASSWORD
        raise UnusablePhoto(PhotoProblem.LOCKED_PDF if is_locked else PhotoProblem.DAMAGED) from error
