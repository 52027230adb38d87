"""Files that are small on disk and outsize once opened, beside a real scan that is large on disk."""

import io
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
import requests
from PIL import Image

from games.photos import UnusablePhoto, limits
from games.photos.extra import has_libraries
from games.photos.files import page_as_jpeg, pages_of
from tests.day import Day, plain_image, refused
from tests.laptop import Laptop
from tests.photos.drawings import STROKE, pdf
from tests.programs import wait_for
from tests.tournament_file.laptops import add, another_laptop, saved
from tournaments.models import Logo, Photo
from tournaments.photos.services import receiving
from tournaments.services.setup.entry_settings import set_logo

needs_extra = pytest.mark.skipif(not has_libraries(), reason="the photos extra is not installed")


def image_file(kind, size, **options):
    Image.new("L", size).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def jpeg_of_endless_scans():
    """A progressive JPEG whose last scan is repeated, each time over all its pixels."""
    data = image_file("JPEG", (4000, 4000), progressive=True)
    return data[:-2] + data[data.rindex(b"\xff\xda") : -2] * 9000 + data[-2:]


@needs_extra
def test_a_pdf_of_ten_million_strokes_is_refused(db):
    with refused("bad-photo", "too much memory or time"):
        Day().do(receiving.add_photos, pdf(STROKE * 10**7))


@needs_extra
def test_memory_alone_stops_a_page(monkeypatch):
    data = pdf(b"0 0 m 0 0 l S\n" * 300_000)
    assert page_as_jpeg(data)
    monkeypatch.setattr(limits, "MEGABYTES_OF_MEMORY", 90)
    with pytest.raises(UnusablePhoto, match="too-costly"):
        page_as_jpeg(data)


@needs_extra
def test_a_slow_page_ends_the_file_and_those_before_it_are_kept(db, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_A_PAGE", 2)
    received = Day().do(receiving.add_photos, pdf(STROKE, STROKE * 200_000, b""))
    assert Photo.objects.get().file_name == "page 1"
    (refusal,) = received.refusals
    assert refusal.startswith("page 2 · This file takes too much memory or time")


@needs_extra
def test_pages_that_each_stay_under_the_cap_do_not_add_up_without_end(monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_A_FILE", 2)
    *taken, last = pages_of(pdf(*[STROKE * 2000] * limits.MAX_PAGES))
    assert (last.content.problem, 0 < len(taken) < limits.MAX_PAGES - 1) == ("too-costly", True)


def test_a_jpeg_of_endless_scans_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_A_PAGE", 1)
    with pytest.raises(UnusablePhoto, match="too-costly"):
        page_as_jpeg(jpeg_of_endless_scans())


@needs_extra
def test_a_scan_of_twenty_megabytes_is_read_whole():
    grain = Image.frombytes("RGB", (1240, 1754), Random(1).randbytes(3 * 1240 * 1754))
    page = grain.resize((2480, 3508))
    page.save(
        file := io.BytesIO(), "PDF", resolution=300, save_all=True, append_images=[page] * 4, quality=80
    )
    assert 20 * 10**6 < len(file.getvalue()) < limits.MAX_BYTES
    assert [page.content[:3] for page in pages_of(file.getvalue())] == [b"\xff\xd8\xff"] * 5


def png_said_to_be(side):
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0)
    data = image_file("PNG", (1, 1))
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"\x89PNG\r\n\x1a\njunk", "damaged or incomplete"),
        (lambda: plain_image()[:-400], "damaged or incomplete"),
        (lambda: png_said_to_be(20_000), "4000 pixels"),
        (lambda: image_file("JPEG", (4001, 8)), "4000 pixels"),
    ],
)
def test_a_logo_must_be_a_whole_image_of_a_modest_size(db, make, cause):
    (day := Day()).do(set_logo, sound := image_file("PNG", (4000, 8)))
    with refused("bad-file", cause):
        day.do(set_logo, make())
    assert bytes(Logo.objects.get().content) == sound


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: png_said_to_be(20_000), "too large"),
        (lambda: b"\x89PNG\r\n\x1a\njunk", "damaged"),
        (lambda: b"\xff\xd8\xffjunk", "damaged"),
    ],
)
def test_a_tournaments_file_opens_without_a_logo_that_cannot_be_shown(db, make, cause):
    day = Day(2)
    Logo.objects.create(tournament=day.tournament, content=make(), content_type="image/png")
    file = saved(day)
    with another_laptop():
        added = add(file)
        assert (added.tournament.entrants.count(), Logo.objects.count()) == (2, 0)
        assert f"logo was left out, since it is {cause}" in added.warnings[0]


@needs_extra
@pytest.mark.drill
def test_a_photo_is_taken_while_a_costly_file_is_still_being_opened(tmp_path):
    laptop = Laptop(tmp_path).with_a_tournament()
    desk = laptop.api(laptop.token())
    # Each page stays under its cap, so the file goes on for as long as a file may.
    costly = pdf(*[STROKE * 4000] * limits.MAX_PAGES)

    def send(content):
        return requests.post(f"{desk.root}photos/add/", content, headers=desk.headers, timeout=300)

    with laptop.serving(), ThreadPoolExecutor(1) as another_desk:
        slow = another_desk.submit(send, costly)
        wait_for(lambda: desk.call("GET", "photos/").json()["count"])
        assert (send(plain_image()).status_code, slow.done()) == (202, False)
        assert len(slow.result().json()["refusals"]) == 1
