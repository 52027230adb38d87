import io
import struct
import sys
from itertools import product

import pytest
from PIL import Image, ImageOps

from games.lexicon import french
from games.photos import UnusablePhoto, is_available, read_sheet_photo
from games.photos.decoding import count_pages, decoded_page
from games.photos.files import page_as_jpeg, pages_of
from games.photos.limits import LONGEST_SIDE, MAX_BYTES, MAX_PAGES

needs_extra = pytest.mark.skipif(not is_available(), reason="the photos extra is not installed")
WITH_PAGES = ["TIFF", pytest.param("PDF", marks=needs_extra)]


def file_of(kind, first, *others, **options):
    file = io.BytesIO()
    first.save(file, kind, **options, **({"save_all": True, "append_images": others} if others else {}))
    return file.getvalue()


def grey(level=128, size=(60, 40)):
    return Image.new("L", size, level)


def stored(data):
    return Image.open(io.BytesIO(page_as_jpeg(data)))


def problem_of(data):
    with pytest.raises(UnusablePhoto) as raised:
        page_as_jpeg(data)
    return raised.value.problem


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
def test_a_page_is_upright_grey_and_stripped(kind):
    image, exif = Image.new("RGB", (60, 40), "white"), Image.Exif()
    image.paste("black", (0, 0, 20, 20))
    exif[0x0112], exif[0x010F] = 6, "secret"
    data = file_of(kind, image, exif=exif, comment=b"secret", xmp=b"secret", icc_profile=b"secret")
    page = stored(data)
    assert (page.format, page.mode, page.size) == ("JPEG", "L", (40, 60))
    assert page.getpixel((30, 10)) < 30
    assert b"secret" in data
    assert b"secret" not in page_as_jpeg(data)


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_each_orientation_is_followed_once(kind, orientation):
    (exif := Image.Exif())[0x0112] = orientation
    data = file_of(kind, Image.frombytes("L", (3, 2), b"abcdef"), exif=exif)
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(data)))
    assert decoded_page(data, 0).tobytes() == upright.tobytes()


def exif_turned_right(*other_tags):
    """Each other tag is its number, type, count and four bytes, which need not go together."""
    tags = [struct.pack("<HHI4s", *tag) for tag in [(0x0112, 3, 1, b"\6"), *other_tags]]
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(tags)) + b"".join(tags) + bytes(4)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_mistyped_tag_spoils_no_photo(kind):
    make, resolution, unit, date, exif_block, position = 0x010F, 0x011A, 0x0128, 0x0132, 0x8769, 0x8825
    for tag, type_, count in product((make, resolution, date, exif_block, position), range(14), (1, 2, 4)):
        exif = exif_turned_right((unit, 3, 1, b"\2"), (tag, type_, count, b"7"))
        page = decoded_page(file_of(kind, grey(), exif=exif, dpi=(0, 0)), 0)
        assert page.size == (40, 60)


@pytest.mark.parametrize("exif", [b"Exif\0\0junk", b"Exif\0\0II*\0\xff\xff\xff\x7f"])
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_unreadable_metadata_leaves_a_photo_as_it_lies(kind, exif):
    assert decoded_page(file_of(kind, grey(), exif=exif), 0).size == (60, 40)


def test_a_large_photo_is_shrunk():
    assert stored(file_of("JPEG", grey(size=(3200, 1600)))).size == (LONGEST_SIDE, LONGEST_SIDE / 2)


@pytest.mark.parametrize(("mode", "colour", "level"), [("RGBA", (0, 0, 0, 0), 255), ("I;16", 128 * 257, 128)])
def test_transparent_and_deep_images_keep_their_tones(mode, colour, level):
    assert stored(file_of("PNG", Image.new(mode, (8, 8), colour))).getpixel((4, 4)) == level


@pytest.mark.parametrize("kind", WITH_PAGES)
def test_pages_come_in_order_up_to_the_limit(kind):
    data = file_of(kind, grey(0), grey(128), grey(255))
    assert count_pages(data) == 3
    pages = [Image.open(io.BytesIO(page.content)) for page in pages_of(data)]
    assert [round(page.getpixel((9, 9)) / 128) for page in pages] == [0, 1, 2]
    assert count_pages(file_of(kind, *[grey()] * MAX_PAGES)) == MAX_PAGES
    assert problem_of(file_of(kind, *[grey()] * (MAX_PAGES + 1))) == "too-many-pages"


def test_a_phones_second_frame_is_no_page():
    assert count_pages(file_of("MPO", grey(), grey())) == 1


@pytest.mark.parametrize("side", [9000, 60000])
def test_too_many_pixels_are_refused_from_the_header(side):
    data = file_of("JPEG", grey()).replace(struct.pack(">HH", 40, 60), struct.pack(">HH", side, side))
    with pytest.raises(UnusablePhoto, match="too-many-pixels"):
        count_pages(data)


@needs_extra
def test_a_pdf_is_refused_for_its_images_or_its_damage():
    data = file_of("PDF", grey())
    huge = data.replace(b"/Width 60\n/Height 40", b"/Width 9000/Height 9000")
    assert [problem_of(huge), problem_of(data[:200])] == ["too-many-pixels", "damaged"]


def test_other_files_each_have_their_reason():
    assert problem_of(b"") == problem_of(b"name,club") == problem_of(file_of("GIF", grey())) == "not-an-image"
    assert problem_of(b"\0\0\0\x18ftypheic" + bytes(40)) == "heic"
    assert problem_of(file_of("JPEG", Image.radial_gradient("L"))[:-900]) == "damaged"
    assert problem_of(bytes(MAX_BYTES + 1)) == "too-many-bytes"


def test_without_the_extra_a_photo_is_kept_but_not_read(monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    assert stored(file_of("PNG", grey())).size == (60, 40)
    assert problem_of(file_of("PDF", grey())) == "pdf-needs-extra"
    with pytest.raises(UnusablePhoto, match="needs-extra"):
        read_sheet_photo(grey(), french())
