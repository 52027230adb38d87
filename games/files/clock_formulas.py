"""Finds =TODAY() or =NOW() in an xlsx or an ods. The reader of workbooks sees only the day that it gave."""

import io
import re
import zipfile
import zlib

from games.files.limits import MEGABYTE
from games.files.workbooks import ZIP

_SHEETS = re.compile(r"xl/worksheets/[^/]+\.xml|content\.xml")
_CLOCK = re.compile(rb"(TODAY|NOW)\(\)")


def has_a_clock_formula(data: bytes) -> bool:
    """Search a file that `read_tables` has accepted, and whose size is therefore bounded."""
    if not data.startswith(ZIP):
        return False
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for name in filter(_SHEETS.fullmatch, archive.namelist()):
                with archive.open(name) as sheet:
                    tail = b""
                    while chunk := sheet.read(MEGABYTE):
                        if _CLOCK.search(tail + chunk):
                            return True
                        tail = chunk[-len("TODAY()") :]
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        return True  # A sheet that cannot be searched may have one.
    return False
