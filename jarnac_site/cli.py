"""The `jarnac` command, which `manage.py` also runs."""

import gc
import logging
import os
import shutil
import sys
from contextlib import ExitStack
from tempfile import mkdtemp

from jarnac_site import __version__
from jarnac_site.memory import loading_for_good
from jarnac_site.translations import compile_catalogue

COMMANDS = (
    *("serve", "demo", "signin_link", "create", "import_players", "import_results"),
    *("import_tournament", "import_ratings", "import_history", "pair", "export", "export_season"),
    *("rate", "recheck", "read_photo", "install_photo_model", "backup", "restore"),
)


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):  # Django would answer with its own.
        print(__version__)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "jarnac_site.settings")
    compile_catalogue()
    with ExitStack() as stack:
        if sys.argv[1:2] == ["demo"]:
            _use_throwaway_folder(stack)
        _run(sys.argv[1:])


def _use_throwaway_folder(stack: ExitStack) -> None:
    """Point the demo at a temporary folder, before the settings are read."""
    os.environ["JARNAC_DATA_DIR"] = folder = mkdtemp(prefix="jarnac-demo-")
    stack.callback(_remove, folder)
    for name in ("DATABASE_URL", "REDIS_URL", "JARNAC_BACKUP_DIR"):
        os.environ.pop(name, None)


def _remove(folder: str) -> None:
    """Windows deletes no file that is open: the log, and the database in each of the server's threads."""
    from django.db import connections

    logging.shutdown()
    connections.close_all()
    gc.collect()
    shutil.rmtree(folder, ignore_errors=True)


def _run(arguments: list[str]) -> None:
    _load_the_program()
    from django.core.management import execute_from_command_line

    if arguments in ([], ["--help"], ["-h"], ["help"]):
        _list_commands()
    else:
        execute_from_command_line()


@loading_for_good()
def _load_the_program() -> None:
    import django
    from django.core.exceptions import ImproperlyConfigured

    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(str(error))


def _list_commands() -> None:
    from django.core.management import get_commands, load_command_class
    from django.utils.translation import gettext as _

    from tournaments.management.base import prepare_terminal

    prepare_terminal()
    usage = _("Usage: jarnac COMMAND. For a command’s options: jarnac COMMAND --help")
    lines = (f"  {name:21}{load_command_class(get_commands()[name], name).help}\n" for name in COMMANDS)
    # In one write, since a reader such as `head` may not wait for a second.
    sys.stdout.write(f"{usage}\n\n{''.join(lines)}")
