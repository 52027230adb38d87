"""The table's code, from the link in the sheet's QR code."""

import re
from collections.abc import Iterable, Iterator

import cv2
import numpy as np
import zxingcpp

from games.photos.layout import QR_CODE
from games.photos.pixels import PER_MM, Pixels, crop

_LINK = re.compile(r"/r/([\w-]{1,64})/?$", re.ASCII)
_FORMATS = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
_BINARIZERS = zxingcpp.Binarizer.LocalAverage, zxingcpp.Binarizer.GlobalHistogram
_BLURS_TRIED_MM = 0.25, 0.36, 0.47
_DEBLURRING_STEPS = 100


def code_on_page(page: Pixels) -> str | None:
    """Read the table's code on a straightened page.

    Only the QR code's own place is searched, so that the code of a sheet lying beside it is never taken.
    """
    attempts = _ever_sharper(crop(page, QR_CODE.grown(7)))
    return _only_code(
        cv2.resize(image, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC) for image in attempts
    )


def code_in_photo(photo: Pixels) -> str | None:
    """Read the table's code anywhere in a photo that could not be straightened. Two codes give None."""
    sharpened = cv2.addWeighted(photo, 3, cv2.GaussianBlur(photo, (0, 0), 2), -2, 0)
    return _only_code([photo, _stretched(sharpened)])


def _only_code(attempts: Iterable[Pixels]) -> str | None:
    for image in attempts:
        for binarizer in _BINARIZERS:
            found = zxingcpp.read_barcodes(image, formats=_FORMATS, binarizer=binarizer)
            if codes := {link[1] for barcode in found if (link := _LINK.search(barcode.text))}:
                return codes.pop() if len(codes) == 1 else None
    return None


def _ever_sharper(image: Pixels) -> Iterator[Pixels]:
    """Yield the image, then sharper and sharper versions, by Richardson–Lucy deconvolution.

    A QR code's squares are finer than handwriting, and blur first.
    """
    yield image
    seen = np.maximum(image.astype(np.float32), 1)
    paper = np.percentile(seen, 90)
    for blur in _BLURS_TRIED_MM:
        sharp = seen
        for _step in range(_DEBLURRING_STEPS):
            misfit = seen / cv2.GaussianBlur(sharp, (0, 0), blur * PER_MM)
            sharp = np.minimum(sharp * cv2.GaussianBlur(misfit, (0, 0), blur * PER_MM), paper)
        yield _stretched(sharp)


def _stretched(image: Pixels) -> Pixels:
    return cv2.normalize(image, image.copy(), 0, 255, cv2.NORM_MINMAX).astype(np.uint8)
