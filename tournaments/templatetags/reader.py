import os

from django import template

register = template.Library()


@register.simple_tag
def reader_installer() -> str:
    """The file that fetches the photo model, in a download, which has no `run.py`."""
    return os.environ.get("JARNAC_READER_INSTALLER", "")
