"""A round whose first table has a filled sheet, and the ways in for its photo."""

from functools import cache

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.day import Day
from tournaments.models import Pairing, Photo
from tournaments.photos.services import reading, receiving
from tournaments.services import jobs

paper = pytest.importorskip("tests.photos.paper", reason="the photos extra is not installed")
# MAISOM is misspelt on the paper itself.
BOARDS = {"A": ["TRACE", "MAISOM"], "B": ["BUTS", "PAPE"]}


@cache
def sheet(link=f"http://127.0.0.1/r/{paper.CODE}/"):
    return paper.photograph(
        paper.fill_in(paper.blank_sheet(link), BOARDS, {"A": 61, "B": 32}, stolen=[("B", 1)])
    )


def round_with_a_sheet(monkeypatch, readings={}):  # noqa: B006
    """Each image is read once, however many tests send it."""
    read = reading.read_sheet_photo

    def remembered(jpeg, lexicon):
        return readings.get(jpeg) or readings.setdefault(jpeg, read(jpeg, lexicon))

    monkeypatch.setattr(reading, "read_sheet_photo", remembered)
    day = Day(4, planned_rounds=2)
    day.game, day.other = day.open_round()
    Pairing.objects.filter(pk=day.game.id).update(link_code=paper.CODE)
    return day


def dropped(day, data=None):
    [photo] = day.do(receiving.add_photos, data or sheet(), name="pile.jpg").photos
    jobs.run_waiting()
    return Photo.objects.get(pk=photo.pk)


def sent_from(client, game, data):
    address = f"/r/{Pairing.objects.get(pk=game.id).link_code}/"
    client.post(f"{address}photo/", {"photos": SimpleUploadedFile("image.jpg", data)})
    jobs.run_waiting()
    return client.get(address)
