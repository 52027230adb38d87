"""The `jarnac` command, which `manage.py` also runs."""

import os

from jarnac_site.translations import compile_catalogues


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "jarnac_site.settings")
    compile_catalogues()
    from django.core.management import execute_from_command_line

    execute_from_command_line()
