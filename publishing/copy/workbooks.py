"""The workbook of a copy, whose bytes depend only on its cells."""

import io
import re
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from publishing.copy.files import Drawing

PROPERTIES = "docProps/core.xml"
TIMES = re.compile(rb"<dcterms:(created|modified)\b.*?</dcterms:\1>")


def timeless(workbook: bytes) -> Drawing:
    """Take out of a workbook the times at which it was written."""
    file = io.BytesIO()
    with ZipFile(io.BytesIO(workbook)) as written, ZipFile(file, "w") as copied:
        for name in written.namelist():
            part = written.read(name)
            copied.writestr(ZipInfo(name), TIMES.sub(b"", part) if name == PROPERTIES else part, ZIP_DEFLATED)
    return Drawing(file.getvalue())
