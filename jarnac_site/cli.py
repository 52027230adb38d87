"""The `jarnac` command, which `manage.py` also runs."""

import gc
import os
import sys
from contextlib import ExitStack
from tempfile import TemporaryDirectory

from jarnac_site import __version__
from jarnac_site.translations import compile_catalogues

COMMANDS = (
    *("serve", "demo", "signin_link", "create", "import_players", "import_results"),
    *("import_tournament", "import_ratings", "pair", "export", "export_season"),
    *("rate", "recheck", "read_photo", "install_photo_model", "backup", "restore"),
)


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "jarnac_site.settings")
    compile_catalogues()
    with ExitStack() as stack:
        if sys.argv[1:2] == ["demo"]:
            _use_throwaway_folder(stack)
        _run(sys.argv[1:])


def _use_throwaway_folder(stack: ExitStack) -> None:
    """Point the demo at a temporary folder, before the settings are read."""
    folder = TemporaryDirectory(prefix="jarnac-demo-", ignore_cleanup_errors=True)
    os.environ["JARNAC_DATA_DIR"] = stack.enter_context(folder)
    for name in ("DATABASE_URL", "REDIS_URL", "JARNAC_BACKUP_DIR"):
        os.environ.pop(name, None)


def _run(arguments: list[str]) -> None:
    _load_the_program()
    from django.core.management import execute_from_command_line

    if arguments in ([], ["--help"], ["-h"], ["help"]):
        _list_commands()
    elif arguments == ["--version"]:
        print(__version__)
    else:
        execute_from_command_line()


def _load_the_program() -> None:
    # What is loaded here is never garbage. Searching it, now and at the exit, is a fifth of a short command.
    gc.disable()
    import django
    from django.core.exceptions import ImproperlyConfigured

    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    gc.freeze()
    gc.enable()


def _list_commands() -> None:
    from django.core.management import get_commands, load_command_class
    from django.utils.translation import gettext as _

    from tournaments.management.base import prepare_terminal

    prepare_terminal()
    print(_("Usage: jarnac COMMAND. For a command’s options: jarnac COMMAND --help"), end="\n\n")
    for name in COMMANDS:
        print(f"  {name:21}{load_command_class(get_commands()[name], name).help}")
