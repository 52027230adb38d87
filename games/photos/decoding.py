"""Decodes the pages of an image or a PDF. `files.py` runs it as a program, since a file may be a bomb.

Images need Pillow alone, and a PDF the extra.
"""

import base64
import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import ModuleType

from PIL import ExifTags, Image, ImageOps

from games.capped import receive, say
from games.photos.extra import has_libraries
from games.photos.limits import LONGEST_SIDE, MAX_JPEG_PIXELS, MAX_PAGES, MAX_PIXELS
from games.photos.problems import PhotoProblem, UnusablePhoto

_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF")
_SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"II*\0", b"MM\0*")
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
_EXIF_OF_A_JPEG = re.compile(rb"\xff\xe1(..)Exif\0\0", re.DOTALL)
# A file's own EXIF is at its start. One further on is that of a preview.
_EXIF_WITHIN = 2**16
_TURNS_BY_ORIENTATION = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def count_pages(data: bytes) -> int:
    """Count a file's pages from its headers.

    Only a PDF or a TIFF has several: the extra frames of other formats are previews or animations.
    """
    if is_pdf(data):
        return int(_pdf_pages().count_pages(data))
    with _opened(data) as image:
        _require_few_pixels(image)
        return _count_frames(image)


def decoded_page(data: bytes, index: int) -> Image.Image:
    """Decode one page, counted from 0, as an upright and shrunk grey image."""
    if is_pdf(data):
        return shrunk_to_grey(_pdf_pages().render_page(data, index))
    with _opened(data) as image:
        image.seek(index)
        _require_few_pixels(image)
        # A little under the usual size is worth decoding four times fewer pixels.
        scale = min(1, 0.8 * LONGEST_SIDE / max(image.size))
        image.draft("L", (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
        grey = shrunk_to_grey(image)
        turn = _turn_to_upright(image)
        return grey if turn is None else grey.transpose(turn)


def shrunk_to_grey(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I;16"):
        image = image.convert("I").point(lambda level: level / 257)
    grey = image.convert("L")
    if image.has_transparency_data:
        opacity = (image if "A" in image.getbands() else image.convert("RGBA")).getchannel("A")
        grey.paste(255, mask=ImageOps.invert(opacity))
    grey.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
    # Pillow would copy a comment from here into the JPEG.
    grey.info = {}
    return grey


def as_jpeg(image: Image.Image, quality: int = 80) -> bytes:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=quality, optimize=True)
    return file.getvalue()


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024] and not data.startswith(_SIGNATURES)


def require_pdf_reader() -> None:
    if not has_libraries():
        raise UnusablePhoto(PhotoProblem.PDF_NEEDS_EXTRA)


def _turn_to_upright(image: Image.Image) -> Image.Transpose | None:
    """Return the turn that the image's EXIF orientation calls for, if any.

    `ImageOps.exif_transpose` is not used, as it rewrites every tag and fails on a bad one.
    """
    # Pillow raises errors of every kind on bad metadata, which say nothing of the pixels.
    with suppress(Exception):
        return _TURNS_BY_ORIENTATION.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    return None


def _pdf_pages() -> ModuleType:
    from games.photos import pdf_pages

    return pdf_pages


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    if data[4:8] == b"ftyp" and data[8:12] in _HEIC_BRANDS:
        raise UnusablePhoto(PhotoProblem.HEIC)
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            _open(data) as image,
        ):
            yield image
    except UnusablePhoto:
        raise
    except Image.DecompressionBombError:
        raise UnusablePhoto(PhotoProblem.TOO_MANY_PIXELS) from None
    except MemoryError:
        raise UnusablePhoto(PhotoProblem.TOO_COSTLY) from None
    except Exception as error:
        # Pillow's decoders raise errors of every kind on a damaged file.
        is_image = data.startswith(_SIGNATURES) or data[8:12] == b"WEBP"
        raise UnusablePhoto(PhotoProblem.DAMAGED if is_image else PhotoProblem.NOT_AN_IMAGE) from error


def _open(data: bytes) -> Image.Image:
    """Open an image, hiding a JPEG's EXIF until it is open: Pillow fails on a mistyped resolution there."""
    exif = _EXIF_OF_A_JPEG.search(data, 0, _EXIF_WITHIN) if data.startswith(b"\xff\xd8") else None
    if not exif:
        return Image.open(io.BytesIO(data), formats=_FORMATS)
    start, end = exif.end(1), exif.start(1) + int.from_bytes(exif[1])
    image = Image.open(io.BytesIO(data[:start] + b"Hide" + data[start + 4 :]), formats=["JPEG"])
    image.info["exif"] = data[start:end]
    return image


def _require_few_pixels(image: Image.Image) -> None:
    if image.width * image.height > (MAX_JPEG_PIXELS if image.format in ("JPEG", "MPO") else MAX_PIXELS):
        raise UnusablePhoto(PhotoProblem.TOO_MANY_PIXELS)


def _count_frames(image: Image.Image) -> int:
    if image.format != "TIFF":
        return 1
    # Pillow's own count would follow the chain of pages to its end, however long.
    for count in range(1, MAX_PAGES + 1):
        try:
            image.seek(count)
        except EOFError:
            return count
    raise UnusablePhoto(PhotoProblem.TOO_MANY_PAGES)


def main() -> None:
    """Say how many pages there are, then give each as an image or a problem."""
    asked, data = receive()
    try:
        say(count=(count := count_pages(data)))
    except UnusablePhoto as error:
        return say(problem=error.problem)
    for index in range(min(count, asked["most"])):
        try:
            page = decoded_page(data, index)
        except UnusablePhoto as error:
            say(problem=error.problem)
        else:
            say(image=base64.b64encode(as_jpeg(page) if asked["kind"] == "JPEG" else _as_ppm(page)).decode())
    return None


def _as_ppm(image: Image.Image) -> bytes:
    image.save(file := io.BytesIO(), "PPM")
    return file.getvalue()


if __name__ == "__main__":
    main()
