"""Compiles the French catalogue at start, since a laptop has no gettext to run `compilemessages`."""

from contextlib import suppress
from pathlib import Path

from games.whole_files import write_whole

CATALOGUE = Path(__file__).parent / "locale" / "fr" / "LC_MESSAGES" / "django.po"
COMPILED = CATALOGUE.with_suffix(".mo")


def compile_catalogue() -> None:
    """Compile the catalogue if it has changed. A wheel holds only the compiled file."""
    # On a full or read-only disk a backup must still be possible, in whatever language.
    with suppress(OSError):
        if not COMPILED.exists() or COMPILED.stat().st_mtime <= CATALOGUE.stat().st_mtime:
            import polib

            # Several processes may start at once, and none must read half a file.
            write_whole(polib.pofile(str(CATALOGUE)).to_binary(), COMPILED)
