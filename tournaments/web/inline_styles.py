"""Style sheets as text, for a page that must need no other file."""

import re
from base64 import b64encode
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders


@cache
def whole_style(*names: str) -> str:
    """Join these style sheets, with any typeface that they name inside them."""
    style = "".join(_static_file(name).decode() for name in names)
    return re.sub(
        r'url\("(fonts/.+?)"\)',
        lambda found: f'url("data:font/woff2;base64,{b64encode(_static_file(found[1])).decode()}")',
        style,
    )


def _static_file(name: str) -> bytes:
    return Path(str(finders.find(f"jarnac/{name}"))).read_bytes()
