"""Style sheets as text, for a page that must need no other file."""

from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders


@cache
def whole_style(*names: str) -> str:
    return "".join(Path(str(finders.find(f"jarnac/{name}"))).read_text(encoding="utf-8") for name in names)
