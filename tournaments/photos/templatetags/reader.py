import os

from django import template
from django.conf import settings

from games.photos import extra

register = template.Library()


@register.simple_tag
def reader_installer() -> str:
    """The file that fetches the photo model, in a download, which has no `run.py`."""
    return os.environ.get("JARNAC_READER_INSTALLER", "")


@register.simple_tag
def lack_in_package() -> str:
    """What an installation by pip lacks: "libraries" or "model". Nothing where `run.py` sees to both."""
    if (settings.PACKAGE_DIR.parent / "run.py").is_file():
        return ""
    return "model" if extra.has_libraries() else "libraries"
