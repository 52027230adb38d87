import io
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from PIL import Image

from games import photo_messages
from games.lexicon import french
from games.photos import PhotoProblem, SheetReading, SideReading, UnusablePhoto, read_sheet_photo
from games.photos.files import pages_of
from games.photos.limits import MAX_BYTES
from tournaments.management.base import ProductCommand
from tournaments.management.photo_model import require_reader
from tournaments.management.wildcards import named_files

Attempt = SheetReading | UnusablePhoto


class Command(ProductCommand):
    help = _("Read scoresheets from photos or scans.")
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE")
        parser.add_argument("--json", action="store_true", help=gettext("one line of JSON for each sheet"))

    def run(self, **options: Any) -> None:
        require_reader(self)
        has_failed = False
        for name in named_files(options["files"]):
            for page, attempt in enumerate(_read_file(name), 1):
                has_failed |= isinstance(attempt, UnusablePhoto)
                if options["json"]:
                    self.stdout.write(json.dumps({"file": name, "page": page, **_for_scripts(attempt)}))
                else:
                    self.stdout.write(f"{name}{f' ({page})' if page > 1 else ''}: {_in_words(attempt)}")
                self.stdout.flush()
        if has_failed:
            sys.exit(1)


def _read_file(name: str) -> Iterator[Attempt]:
    try:
        with Path(name).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError:
        yield UnusablePhoto(PhotoProblem.NO_FILE)
        return
    try:
        yield from (_read_page(page.content) for page in pages_of(data, "PPM"))
    except UnusablePhoto as error:
        yield error


def _read_page(content: bytes | UnusablePhoto) -> Attempt:
    if isinstance(content, UnusablePhoto):
        return content
    try:
        return read_sheet_photo(Image.open(io.BytesIO(content)), french())
    except UnusablePhoto as error:
        return error


def _for_scripts(attempt: Attempt) -> dict[str, Any]:
    if isinstance(attempt, UnusablePhoto):
        nothing = _for_scripts(SheetReading(None, {"A": SideReading(), "B": SideReading()}))
        message = photo_messages.describe(attempt.problem)
        return nothing | {"error": attempt.problem, "message": message, "code_seen": attempt.code}
    sides = attempt.to_json()["sides"]
    fields = {"totals": "total", "boards": "rows", "totals_sure": "total_is_sure", "struck": "struck"}
    by_side = {name: {side: sides[side][key] for side in sides} for name, key in fields.items()}
    return {"code": attempt.code, **by_side}


def _in_words(attempt: Attempt) -> str:
    if isinstance(attempt, UnusablePhoto):
        return photo_messages.describe(attempt.problem)
    sides = (f"{side} {_side_in_words(read)}" for side, read in attempt.sides.items())
    return " | ".join([attempt.code or "?", *sides])


def _side_in_words(side: SideReading) -> str:
    """Write one side's total and words. A "?" follows what is doubtful, and a "*" a stolen row."""
    total = f"{'' if side.total is None else side.total}{'' if side.total_is_sure else '?'}"
    return " ".join([total, *(f"{row.word}{'*' * row.stolen}{'' if row.sure else '?'}" for row in side.rows)])
