"""Photos as the reader would leave them, made without running it."""

from games.photos import RowReading, SheetReading, SideReading
from tests.day import plain_image
from tournaments.models import Pairing, Photo, PhotoImage
from tournaments.services.writing import COMMAND, changing


def photo_of(day, game=None, totals=None, boards=("", ""), **fields):
    """Store a photo of a game's own sheet, with the first seat on the left. With no totals, it is unread."""
    code = Pairing.objects.get(pk=game.id).link_code if game else ""
    if totals:
        rows = ([RowReading(index, word, True) for index, word in enumerate(one.split())] for one in boards)
        sides = (SideReading(total, True, tuple(own)) for total, own in zip(totals, rows, strict=True))
        reading = SheetReading(code, dict(zip("AB", sides, strict=True)))
        fields = {"state": "read", "stored_reading": reading.to_json(), "code": code, **fields}
    with changing(COMMAND, day.fresh) as change:
        fields = {"state": "unread", "problem": "" if totals else "blurred", **fields}
        photo = Photo.objects.create(tournament=day.tournament, pairing_id=game and game.id, **fields)
        PhotoImage.objects.create(photo=photo, content=plain_image())
        change.touch()
    return photo
