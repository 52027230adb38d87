import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def temporary_files_beside(path: Path) -> Iterator[None]:
    """Keep temporary files in the same folder as `path`, while a workbook is written.

    The library writes each sheet to a temporary file first, and the usual disk for those may be full.
    """
    usual = tempfile.tempdir
    if os.access(path.parent, os.W_OK):
        tempfile.tempdir = str(path.parent)
    try:
        yield
    finally:
        tempfile.tempdir = usual
