"""Tags that tell how to install the photo reader, which depends on how the program was installed."""

import os

from django import template
from django.conf import settings

from games.photos import extra

register = template.Library()


@register.simple_tag
def reader_installer() -> str:
    """Name the file that fetches the photo model. Only the download has one, since it has no `run.py`."""
    return os.environ.get("JARNAC_READER_INSTALLER", "")


@register.simple_tag
def lack_in_package() -> str:
    """Say what an installation by pip lacks to read photos: "libraries" or "model".

    It is "" in a checkout, where `run.py` installs both.
    """
    if (settings.PACKAGE_DIR.parent / "run.py").is_file():
        return ""
    return "model" if extra.has_libraries() else "libraries"
