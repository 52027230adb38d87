"""The style sheets, scripts, typeface and pictures of a copy."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders

from publishing.copy.files import CopiedFile, Drawing, Urgency, digest

FOLDER = "static/"
PREVIEW = "online-preview.png"
# Each file costs several round trips, so what most pages need is joined. Keep the order of `base.html`.
JOINED = {
    "site.css": (
        *("typeface.css", "base.css", "tables.css", "forms.css", "game.css", "standings.css", "finals.css"),
        *("public.css", "online.css"),
    ),
    "site.js": (
        "polling.js",
        "online-updates.js",
        "online-sections.js",
        "online-replay.js",
        "online-memory.js",
    ),
}
ESSENTIAL = (*JOINED, "icon.svg", PREVIEW, "filter.js", "standings.js")
OF_THE_STAGE = ("live-boards.css", "stage.css", "ceremony.css", "stage.js", "big-screen.js", "ceremony.js")
OF_A_TOURNAMENT = ("cross-table.css", "game-page.css", *OF_THE_STAGE)
OF_A_SEASON = ("season.css",)
TYPEFACE = re.compile(r'url\("(fonts/[^"]+)"\)')


def asset_files(*names: str) -> Iterator[CopiedFile]:
    """Give these files of `static/jarnac/`, each after the typeface's files that it needs."""
    for name in names:
        yield from (asset(path.removeprefix(FOLDER)) for path in sorted(asset(name).links_to))
        yield asset(name)


def holder_of(name: str) -> str:
    """Name the file of the copy that holds a style sheet or a script."""
    return next((joined for joined, parts in JOINED.items() if name in parts), name)


@cache
def asset(name: str) -> CopiedFile:
    content = b"".join(_read(part) for part in JOINED.get(name, [name]))
    fonts = TYPEFACE.findall(content.decode()) if name.endswith(".css") else []
    urgency = Urgency.PAIRINGS if name in ESSENTIAL else Urgency.STANDINGS
    return CopiedFile.drawn(
        FOLDER + name, urgency, Drawing(content, frozenset(FOLDER + one for one in fonts))
    )


@cache
def assets_version() -> str:
    return digest([asset(name).version for name in (*ESSENTIAL, *OF_A_TOURNAMENT, *OF_A_SEASON)])


def _read(name: str) -> bytes:
    return Path(str(finders.find(f"jarnac/{name}"))).read_bytes()
